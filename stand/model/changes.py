"""Earlier runs, and what changed between two of them."""

from dataclasses import dataclass
from pathlib import Path

from stand.model.display import Displayed, Parts
from stand.model.figures import OperatingPoint


@dataclass(frozen=True)
class PastRun(Displayed):
    """A line of `stand history`. `name` stands for it wherever a result is asked for."""

    name: str
    created: str
    kind: str
    status: str
    path: Path
    code: str | None = None
    data: str | None = None
    point: OperatingPoint | None = None
    verdict: str | None = None

    _columns = ("name", "created", "kind", "status", "code", "data", "verdict")

    def __fspath__(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class Change(Displayed):
    """An image, a person, a group, an event or a setting, as it was and as it is."""

    what: str
    name: str
    old: str
    new: str

    _columns = ("what", "name", "old", "new")


@dataclass(frozen=True)
class Diff(Displayed):
    """Two runs on the data that they share.

    `verdict` is "better", "worse", "too close to call" or "not enough data".
    The FRRs must lie over `margin` apart to count as different; None if no test is possible.
    `lost` counts the tests that have more errors than before, and `gained` those with fewer.
    """

    answer: str
    verdict: str
    old: str
    new: str
    old_point: OperatingPoint
    new_point: OperatingPoint
    at_old_threshold: OperatingPoint | None
    margin: float | None
    lost: int
    gained: int
    images: tuple[Change, ...]
    people: tuple[Change, ...]
    groups: tuple[Change, ...]
    events: tuple[Change, ...]
    differences: tuple[Change, ...]

    def _parts(self) -> Parts:
        changes = (*self.differences, *self.groups, *self.events, *self.people, *self.images)
        return [self.answer, changes]
