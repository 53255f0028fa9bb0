"""Policy files, and the schema that is published for them."""

from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text, replacing
from stand.model.deployment import Deployment
from stand.project.policies import rule_named
from stand.store.outputs import Output

_ADAPTER = TypeAdapter(Deployment)


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | _ADAPTER.json_schema()


def save_policy(policy: Deployment, path: Path) -> None:
    Output.POLICY.check(path)
    with replacing(path, personal=False) as draft:
        draft.write_bytes(_ADAPTER.dump_json(policy, indent=2) + b"\n")


def load_policy(path: Path) -> Deployment:
    try:
        policy = _ADAPTER.validate_json(read_text(path, MEGABYTE, in_lines=False))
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
    if not (abs(policy.threshold) < float("inf") and all(0 <= share <= 1 for share in shares)):
        raise StandError(f"{path} holds an impossible number. Write it again with `stand policy`.")
    rule_named(policy.rule or "any")
    return policy
