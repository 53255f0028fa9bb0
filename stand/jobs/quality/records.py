"""What `stand quality` finds out about one run."""

from dataclasses import dataclass

from stand.model.decision import Decision
from stand.model.figures import OperatingPoint
from stand.model.requirements import Floor


@dataclass(frozen=True)
class DiscardCurve:
    """One error rate against the share of comparisons discarded, thinned for drawing.

    Its `area` up to 20% stands beside the `best` possible one, and that of discarding at `random`.
    """

    area: float
    best: float
    random: float
    discarded: tuple[float, ...]
    rates: tuple[float, ...]
    chance: float
    """That a measure of pure noise would do as well."""


@dataclass(frozen=True)
class Measure:
    name: str
    fnmr: DiscardCurve
    fmr: DiscardCurve | None


@dataclass(frozen=True)
class Gate:
    """The best gate for half of the people, with the points of the other half."""

    floor: Floor
    without: OperatingPoint
    gated: OperatingPoint
    worth_it: bool
    discarded: float
    """The share of all attempts that it leaves with no answer."""
    discarded_by_group: dict[str, float]


@dataclass(frozen=True)
class SizeBand:
    """Enrolled people's frames with a face from `smallest` to `largest` pixels wide."""

    smallest: int
    largest: int
    frames: int
    no_face: int
    rejected: int

    @property
    def frr(self) -> float:
        return self.rejected / self.frames


@dataclass(frozen=True)
class Retake:
    """A reference, with the false matches that it draws and its owner's refusals on good tries."""

    image: str
    subject: str
    index: int
    false_matches: int
    rejections: int
    measures: dict[str, float]
    reason: str = ""


@dataclass(frozen=True)
class Quality:
    """The `measures` stand best first. The curves are of single pairs, at `threshold`."""

    answer: str
    algorithm: str
    created: str
    threshold: str
    measures: tuple[Measure, ...]
    gate: Gate | None
    retakes: tuple[Retake, ...]
    decision: Decision | None = None
    sizes: tuple[SizeBand, ...] = ()
    least_size: int | None = None
    """The smallest face, in pixels, from which errors stop falling."""
