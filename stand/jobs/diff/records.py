"""What changed between two runs."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from stand.model.decision import Decision
from stand.model.figures import OperatingPoint
from stand.model.parts import JobPart
from stand.model.records import Displayed


class DiffCode(StrEnum):
    BASELINE = "baseline"
    OLD_THRESHOLD = "old-threshold"


class Trend(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    TOO_CLOSE = "too close to call"
    UNTESTABLE = "not enough data"


@dataclass(frozen=True)
class Change:
    """An image, a person, a group, an event or a setting. `old` and `new` word its `figures`."""

    what: str
    name: str
    old: str = ""
    new: str = ""
    figures: tuple[Any, Any] | None = None


@dataclass(frozen=True, kw_only=True)
class Diff(JobPart, Displayed):
    """Two runs on the data that they share. `overlap` counts that, where the data differ.

    The FRRs must lie over `margin` apart to count as different; None if no test is possible.
    Where the gallery is beyond the data, the verdict rests on the `tested` gallery's.
    `lost` counts the tests that have more errors than before, and `gained` those with fewer.
    """

    tag = "diff"

    answer: str = ""
    verdict: Trend
    decision: Decision | None = None
    old: str
    new: str
    old_point: OperatingPoint
    new_point: OperatingPoint
    tested: tuple[OperatingPoint, OperatingPoint] | None
    at_old_threshold: OperatingPoint | None
    same_far_threshold: float | None = None
    """The new one's, for no more false accepts than the old one has in service."""
    at_same_far: OperatingPoint | None = None
    in_service: OperatingPoint | None = None
    threshold_given: bool
    margin: float | None
    lost: int
    gained: int
    broken: tuple[str, ...]
    """The events of the fault tree that passed, and now fail."""
    overlap: dict[str, Any] = field(default_factory=dict)
    images: tuple[Change, ...]
    people: tuple[Change, ...]
    groups: tuple[Change, ...]
    events: tuple[Change, ...]
    differences: tuple[Change, ...]

    @property
    def changed(self) -> bool:
        return bool(self.old_point != self.new_point or self.lost or self.gained or self.broken)
