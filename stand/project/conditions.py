"""What a detector is certified against."""

import math
from dataclasses import dataclass

from stand.common.errors import StandError

MOST_SEED = 2**32 - 1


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


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MOST_SEED:
        raise StandError(f"seed is {seed}; give a whole number from 0 to {MOST_SEED}.")
