"""What a detector is certified against."""

import math
from dataclasses import dataclass
from typing import Any

from stand.common.errors import StandError
from stand.common.numbers import share
from stand.common.validation import checked_arguments
from stand.project import Project
from stand.project.settings import check_seed


@dataclass(frozen=True)
class Conditions:
    beta: float = 2.0
    iou: float = 0.5
    f_target: float = 0.9
    confidence: float = 0.95
    allowed: int = 0
    min_score: float | None = None
    seed: int = 0
    label: str | None = None
    voc_origin: int = 0

    def __post_init__(self) -> None:
        if not 1 < self.beta <= 1000:
            raise StandError(
                f"beta is {self.beta:g}, but it must exceed 1 (and be at most 1000): the trial "
                "count takes a miss to cost more than a false alarm. The usual value is 2."
            )
        if not 0 <= self.iou <= 1:
            raise StandError(
                f"The IoU criterion is {self.iou:g}, but an overlap lies between 0 and 1. "
                "The usual value is 0.5."
            )
        if not 0 <= self.allowed <= 1_000_000:
            raise StandError(f"allowed is {self.allowed}; give a count from 0 to 1,000,000.")
        if self.min_score is not None and not math.isfinite(self.min_score):
            raise StandError(f"min_score is {self.min_score}; give a number, or leave it out.")
        if self.voc_origin not in (0, 1):
            raise StandError(f"voc_origin is {self.voc_origin}; pixels are counted from 0 or 1.")
        check_seed(self.seed)


def conditions_of(project: Project, **options: Any) -> Conditions:
    """Those of [certify] in stand.toml, overridden by the `options` that are not None."""
    where = f"{project.file}: [certify]"
    stored = checked_arguments(Conditions, _with_shares(project.certify), where)
    return Conditions(**stored | _with_shares(options))


def _with_shares(values: dict[str, Any]) -> dict[str, Any]:
    return {
        key: share(value, key, zero=False, one=False)
        if key in ("f_target", "confidence")
        else value
        for key, value in values.items()
        if value is not None
    }
