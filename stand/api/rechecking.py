"""A shipped policy as the requirements of a new run."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from stand.common.errors import StandError
from stand.model.deployment import Deployment
from stand.model.kinds import RunKind
from stand.model.requirements import Floor, Policy, Recheck, Requirements
from stand.store.policies import load_policy

_FIXED = (
    "threshold",
    "far_max",
    "rates",
    "gallery",
    "rule",
    "references_per_person",
    "fuse",
    "quality_min",
)


def shipped(options: dict[str, Any]) -> Deployment | None:
    if options["policy"] is None:
        return None
    for name in (name for name in _FIXED if options[name] is not None):
        raise StandError(f"The policy sets --{name.replace('_', '-')}. Leave that option out.")
    policy = load_policy(Path(options["policy"]))
    if options["metric"] not in (None, policy.metric or options["metric"]):
        raise StandError(
            f"The policy's threshold is for the metric {policy.metric}. Leave out --metric."
        )
    return policy


def rechecking(
    policy: Deployment, asked: Requirements, typed: dict[str, Any], kind: RunKind
) -> Requirements:
    """The limits of stand.toml were for the sign-off, so only those that were `typed` stay."""
    gate = tuple(Floor(*each) for each in policy.quality_min.items())
    door = Policy(policy.references, policy.fuse, policy.rule, gate)
    if kind is RunKind.PAIRS and not (policy.rates.by_pair or policy.basis):
        raise StandError(
            "The policy is for searches, which a pair list cannot recheck. Give two databases."
        )
    names = "frr_max", "group_ratio_max", "confidence", "require"
    limits: dict[str, Any] = {name: typed.get(name) for name in names}
    code = policy.model.code if policy.model else None
    return replace(
        asked,
        **limits,
        rates=asked.rates if policy.basis else policy.rates,  # a gallery needs no strangers
        far_max=policy.far.high if policy.far.limit is None else policy.far.limit,
        gallery=policy.gallery if policy.basis else None,
        threshold=policy.threshold,
        policies=() if door == Policy() else (door,),
        far_from_clause=False,
        recheck=Recheck(
            policy.far,
            policy.frr,
            policy.status,
            policy.sign,
            policy.gallery,
            code,
            confidence=policy.confidence,
            marks=" ".join(policy.test_marks) or None,
        ),
    )
