"""All that the user asked of an algorithm."""

from dataclasses import dataclass, fields
from typing import Any

from stand.model.fields import each
from stand.model.kinds import Rates

BEST_QUALITY = "best-quality"


@dataclass(frozen=True)
class Floor:
    """A frame with less of this measure is ignored."""

    measure: str
    least: float


@dataclass(frozen=True)
class Policy:
    """How scores become a decision at the door.

    Each person enrols their first `references`, or all, and counts by the best or the mean. The
    `rule` joins the frames of an attempt that pass the `gate`. Without one, tests count singly.
    """

    references: int | None = None
    fuse: str = "best"
    rule: str | None = None
    gate: tuple[Floor, ...] = each("floor")

    @property
    def agreeing(self) -> int | None:
        """How many frames must agree on a person. None where their mean counts."""
        return (
            None
            if self.rule == "mean"
            else int(self.rule)
            if self.rule and self.rule.isdecimal()
            else 1
        )


@dataclass(frozen=True)
class Baseline:
    """The run that a new one must not fall behind. `file` is a URL."""

    file: str
    created: str


@dataclass(frozen=True, kw_only=True)
class Requirements:
    """With a `gallery`, the rates are FPIR and FNIR whatever `rates` says.

    With a `threshold`, nothing is chosen, and `far_max` is a limit like the others.
    """

    rates: Rates = Rates.PER_TEST
    far_max: float = 0.01
    gallery: int | None = None
    threshold: float | None = None
    frr_max: float | None = None
    group_ratio_max: float | None = None
    confidence: float | None = None
    as_measured: bool = False
    faults: str | None = None
    """The name of the fault tree that must be passed."""
    baseline: Baseline | None = None
    policies: tuple[Policy, ...] = each("policy")
    """Those to choose from."""
    tries: int | None = None
    attempts_per_day: int | None = None
    faces: bool = True

    @property
    def limits_rates(self) -> bool:
        return self.frr_max is not None or self.group_ratio_max is not None

    @property
    def has_limit(self) -> bool:
        return self.limits_rates or self.threshold is not None or bool(self.faults or self.baseline)

    def by_name(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(Requirements)}
