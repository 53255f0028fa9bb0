"""Requirements as the options or stand.toml state them. What they leave open is absent."""

import math
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from stand.common.errors import StandError
from stand.model.kinds import Rates

MOST_GALLERY, MOST_POLICIES = 10**10, 20


class Stated(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    rates: Annotated[Rates, BeforeValidator(Rates.named)] | None = None
    far_max: float | None = None
    gallery: int | None = None
    threshold: float | None = None
    frr_max: float | None = None
    group_ratio_max: float | None = None
    confidence: float | None = None
    as_measured: bool | None = None
    references_per_person: tuple[int, ...] = ()
    fuse: Literal["best", "mean"] | None = None
    faces: bool | None = None

    @model_validator(mode="after")
    def _check_ranges(self) -> Self:
        counts = self.references_per_person
        if self.gallery is not None and not 1 <= self.gallery <= MOST_GALLERY:
            raise StandError(f"gallery is {self.gallery}; give from 1 to {MOST_GALLERY:,} people.")
        if min(counts, default=1) < 1 or len(counts) > MOST_POLICIES:
            raise StandError(
                f"references_per_person takes up to {MOST_POLICIES} counts of 1 or more, as 1,3,5."
            )
        if self.group_ratio_max is not None and not self.group_ratio_max >= 1:
            raise StandError(f"group_ratio_max is {self.group_ratio_max:g}; give 1 or more.")
        if self.threshold is not None and not math.isfinite(self.threshold):
            raise StandError(
                f"The threshold is {self.threshold}. Give a number in the algorithm's own units."
            )
        if self.confidence is not None and self.confidence < 0.5:
            raise StandError(f"confidence is {self.confidence:g}. Give 0.5 or more, as in 0.95.")
        if self.confidence and self.as_measured:
            raise StandError(
                "confidence judges limits on their bounds, and as_measured on the measured rates. "
                "Leave one out."
            )
        return self
