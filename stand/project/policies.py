"""The policies to compare: every combination of what was stated, and else of what was stored."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from stand.common.errors import StandError, suggestion
from stand.common.numbers import number_in
from stand.common.text import name_key
from stand.model.requirements import BEST_QUALITY, Floor, Policy

MOST_POLICIES = 100
FIELDS = {
    "references_per_person": "references",
    "fuse": "fuse",
    "rule": "rule",
    "quality_min": "gate",
}
"""The options, and the part of a policy that each gives."""

_RULES = ("any", "mean", BEST_QUALITY)


def policies_of(stated: Mapping[str, Any], stored: Sequence[Policy]) -> tuple[Policy, ...]:
    choices = {
        f: [*dict.fromkeys(getattr(p, f) for p in stored or [Policy()])] for f in FIELDS.values()
    }
    choices |= {field: stated[key] for key, field in FIELDS.items() if stated.get(key)}
    if stated.get("references_per_person"):
        choices["references"] = sorted({*choices["references"]})
    if stated.get("quality_min"):
        choices["gate"] = gates(stated["quality_min"])
    if (count := math.prod(map(len, choices.values()))) > MOST_POLICIES:
        raise StandError(
            f"That makes {count:,} policies, and the limit is {MOST_POLICIES}. Give fewer."
        )
    return tuple(dict.fromkeys(Policy(*each) for each in product(*choices.values())))


def rule_named(typed: object) -> str:
    name = name_key(str(typed))
    if name not in _RULES and not re.fullmatch(r"[1-9][0-9]{0,2}", name):
        raise StandError(
            f'There is no rule "{typed}". Give a number of frames, or a name. '
            f"{suggestion(name, _RULES)}"
        )
    return "any" if name == "1" else name


def gates(typed: Sequence[str]) -> list[tuple[Floor, ...]]:
    """Floors on several measures apply together. Several floors on one are alternatives."""
    floors: dict[str, list[Floor | None]] = {}
    for each in typed:
        name, _, values = name_key(each).partition("=")
        measure = re.sub(r"[\s_-]+", "_", name.strip()).removesuffix(".scalar")
        typed_values = ["none"] if name == "none" else map(str.strip, values.split(","))
        least = [None if value == "none" else number_in(value) for value in typed_values]
        if any(value is not None and not math.isfinite(value) for value in least):
            raise StandError(
                f'quality_min is "{each}". Write it like sharpness=12.5, or sharpness=none,10,20 '
                "to compare."
            )
        floors.setdefault(measure, []).extend(
            None if v is None else Floor(measure, v) for v in least
        )
    return [tuple(filter(None, gate)) for gate in product(*floors.values())]
