"""Requirements as the options or stand.toml state them. What they leave open is absent."""

import math
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from stand.common.errors import StandError
from stand.model.kinds import Rates
from stand.model.requirements import Tender
from stand.project.policies import rule_named

MOST_GALLERY = 10**10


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
    require: Tender | None = None
    references_per_person: tuple[int, ...] = ()
    fuse: tuple[Literal["best", "mean"], ...] = ()
    rule: tuple[Annotated[str, BeforeValidator(rule_named)], ...] = ()
    quality_min: tuple[str, ...] = ()
    tries: Annotated[int, Field(ge=1, le=100)] | None = None
    attempts_per_day: Annotated[int, Field(ge=1)] | None = None
    faces: bool | None = None

    @model_validator(mode="after")
    def _check_ranges(self) -> Self:
        counts = self.references_per_person
        if self.gallery is not None and not 1 <= self.gallery <= MOST_GALLERY:
            raise StandError(f"gallery is {self.gallery}; give from 1 to {MOST_GALLERY:,} people.")
        if min(counts, default=1) < 1:
            raise StandError("references_per_person takes counts of 1 or more, as in 1,3,5.")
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
