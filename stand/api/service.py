"""From sign-off into service: the policy to ship."""

from pathlib import Path
from typing import Any

from stand.analysis.evaluation import Evaluations
from stand.api import PathLike, Share
from stand.api.deciding import rank_named
from stand.api.finding import Stored
from stand.common.errors import StandError
from stand.decision.shipping import deployment_of
from stand.model.decision import Decision
from stand.model.deployment import Deployment
from stand.project import project_of
from stand.store.policies import save_policy


def policy(
    result: Stored | None = None,
    out: PathLike | None = None,
    *,
    far_max: Share | None = None,
    gallery: int | str | None = None,
    confidence: Share | None = None,
    as_measured: bool | None = None,
    require: PathLike | dict[str, Any] | None = None,
    rule: str | int | None = None,
    references_per_person: int | str | None = None,
    fuse: str | None = None,
    quality_min: str | list[str] | dict[str, float] | None = None,
    rates: str | None = None,
    protocol: str | None = None,
    config: PathLike | None = None,
) -> Deployment:
    """The policy of a result, by default the chosen one. It is written to `out`, if given."""
    return write_policy(**locals())[0]


def write_policy(
    result: Stored | None, out: PathLike | None, protocol: str | None, **options: Any
) -> tuple[Deployment, Decision]:
    evaluations = Evaluations()
    ranking = rank_named(
        [] if result is None else [result], project_of(options), evaluations, protocol
    )
    if ranking.winner is None:
        raise StandError(
            "There is no usable threshold, and so no policy. `stand compare` says why."
        )
    run = next(run for run in ranking.runs if run.algorithm == ranking.winner)
    if run.setup.recheck:
        raise StandError(
            f"The result of {run.algorithm} is a recheck, and lacks the sign-off's limits. Keep "
            "the policy that you have, or run without --policy to sign off a new one."
        )
    found = deployment_of(ranking.decision, evaluations.of(run), ranking.requirements)
    if out:
        save_policy(found, Path(out))
    return found, ranking.decision
