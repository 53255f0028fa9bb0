"""Policy files, and the schema that is published for them."""

from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text
from stand.evaluation.calibration import Calibration
from stand.jobs.service.policy_record import Deployment
from stand.project.policies import rule_named
from stand.store.outputs import Output

_ADAPTER, _OBJECT = TypeAdapter(Deployment), TypeAdapter(dict[str, Any])


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | _ADAPTER.json_schema()


def save_policy(policy: Deployment, path: Path, home: Path) -> None:
    with Output.POLICY.writing(path, home, personal=False) as draft:
        draft.write_bytes(_ADAPTER.dump_json(policy, indent=2) + b"\n")


def policy_from(given: object) -> Deployment:
    """A file, or what `stand.policy` returned."""
    if isinstance(given, str | PathLike):
        return load_policy(Path(given))
    if not isinstance(given, Deployment):
        raise StandError(f"A {type(given).__name__} is no policy. Give what stand.policy returns.")
    return given


def load_policy(path: Path) -> Deployment:
    try:
        stored = _OBJECT.validate_json(read_text(path, MEGABYTE, in_lines=False))
        policy = _ADAPTER.validate_python(_migrated(stored))
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
        raise StandError(
            f"{path} is no policy that this stand can read ({cause}). Write one with `stand "
            "policy`."
        ) from None
    shares = (
        policy.far.rate,
        policy.far.high,
        policy.frr.rate,
        policy.frr.high,
        policy.fpir_max or 0,
    )
    if not (
        abs(policy.threshold) < float("inf")
        and all(0 <= share <= 1 for share in shares)
        and 0.5 <= policy.confidence < 1
    ):
        raise StandError(f"{path} holds an impossible number. Write it again with `stand policy`.")
    rule_named(policy.rule or "any")
    return policy


class _Line(BaseModel):
    """The likelihood ratio of format 1."""

    slope: float
    intercept: float
    lowest: float
    highest: float
    cllr: float
    minimum_cllr: float


def _migrated(stored: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had the upper ends of two-sided 95% intervals, and did not say what was proved."""
    if stored.get("format", 1) != 1:
        return stored
    if stored.get("likelihood_ratio"):
        line = _Line.model_validate(stored["likelihood_ratio"])
        points = tuple(
            (end, line.slope * end + line.intercept) for end in (line.lowest, line.highest)
        )
        stored = stored | {"likelihood_ratio": Calibration(points, line.cllr, line.minimum_cllr)}
    return stored | {"format": 2, "confidence": 0.975, "proved": False}
