"""Writing the policy to ship, and holding a live system's log to it."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Unpack

import numpy as np

from stand.api.deciding import rank_named
from stand.api.finding import home_of
from stand.api.public import (
    ChosenResult,
    Config,
    PathLike,
    ProtocolName,
    RequirementOptions,
    Stored,
    public,
)
from stand.common.columns import chosen_columns
from stand.common.errors import StandError, suggestion
from stand.common.options import Option
from stand.common.progress import notice
from stand.common.text import printable
from stand.evaluation.evaluation import Evaluations
from stand.jobs.service.logs.days import DATE_ORDERS
from stand.jobs.service.logs.header import ROLES
from stand.jobs.service.logs.log import read_log
from stand.jobs.service.monitoring import watch
from stand.jobs.service.policy_file import policy_from, save_policy
from stand.jobs.service.policy_record import Deployment
from stand.jobs.service.records import Monitoring
from stand.jobs.service.shipping import deployment_of
from stand.jobs.service.wording import answer_of_monitoring
from stand.model.decision import Decision
from stand.policies.enrolment import most_tested
from stand.project import Project


@public("policy")
def policy(
    project: Project,
    /,
    result: ChosenResult = None,
    out: Annotated[PathLike | None, Option("The file to write.", "FILE")] = None,
    *,
    protocol: ProtocolName = None,
    config: Config = None,
    **requirements: Unpack[RequirementOptions],
) -> Deployment:
    """The policy of a result, by default the chosen one. It is written to `out`, if given."""
    return write_policy(project, result, out, protocol)[0]


def write_policy(
    project: Project, result: Stored | None, out: PathLike | None, protocol: str | None
) -> tuple[Deployment, Decision]:
    evaluations = Evaluations()
    ranking = rank_named([] if result is None else [result], project, evaluations, protocol)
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
    if (span := ranking.decision.references) and "references_per_person" not in project.options:
        most = most_tested(evaluations.of(run).frames.protocol, span[1])
        if most < span[1]:  # each further photo gives a stranger another chance
            notice(f"Too few people were tested with {span[1]} photos, so it is for {most} each.")
            fewer = project.with_options(references_per_person=most)
            return write_policy(fewer.changed(earlier=project.earlier), result, out, protocol)
    elif span and most_tested(evaluations.of(run).frames.protocol, span[1]) < span[1]:
        raise StandError(
            f"Too few people were tested with {span[1]} photos for the rates to hold if all enrol "
            "so many. Ask for fewer, or leave out --references-per-person."
        )
    found = deployment_of(ranking.decision, evaluations.of(run), ranking.requirements)
    if out:
        save_policy(found, Path(out), home_of([run], project))
    return found, ranking.decision


_MOST_COSINE = 1.01


def monitor(
    policy: Annotated[
        PathLike | Deployment, Option("The file from `stand policy`.", "POLICY", is_argument=True)
    ],
    log: Annotated[PathLike, Option("CSV with search, person and score.", "LOG", is_argument=True)],
    *,
    columns: Annotated[
        str | dict[str, str] | None,
        Option("The log's own headers, as score=Confidence.", "ROLE=NAME,…"),
    ] = None,
    dates: Annotated[str | None, Option("How to read 03/02/2026.", "day-first|month-first")] = None,
) -> Monitoring:
    """What a live system's log, with no labels, shows of its false matches and its drift."""
    shipped = policy_from(policy)
    shipped = replace(shipped, algorithm=printable(shipped.algorithm))
    if dates not in (None, *DATE_ORDERS):
        raise StandError(f'--dates is "{dates}". {suggestion(str(dates), DATE_ORDERS)}')
    chosen = chosen_columns(columns, ROLES) if columns else {}
    searches = read_log(Path(log), shipped.threshold, shipped.sign, chosen, dates)
    highest = float(np.max(searches.scores * shipped.sign))
    if highest == np.inf or (shipped.metric == "cosine" and highest > _MOST_COSINE):
        raise StandError(
            f"{log} has the score {highest * shipped.sign:g}, which the policy's algorithm cannot "
            "give. Log its own scores."
        )
    found = watch(shipped, searches)
    return replace(found, answer=str(answer_of_monitoring(found)))
