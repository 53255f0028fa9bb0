"""Records of fault-tree verification and of detector certification."""

from dataclasses import dataclass

from stand.model.figures import Curve
from stand.model.kinds import Rates
from stand.model.records import Displayed, children
from stand.model.requirements import Policy


@dataclass(frozen=True)
class RoundResult:
    """The first test of an event, or a retest."""

    method: str
    samples: int
    target: int
    recognized: int
    verdict: str
    epsilon: float | None = None
    tolerance: int | None = None


@dataclass(frozen=True)
class Level:
    """The images that had one value of a parameter."""

    value: str
    images: int
    recognized: int
    picture: str | None = None
    """A sample, by its path from the results folder."""


@dataclass(frozen=True)
class SeverityCurve:
    """Recognition against one parameter, and the breaking point in words."""

    parameter: str
    unit: str | None = None
    breaking_point: str | None = None
    levels: tuple[Level, ...] = children("level")
    neutral: float | None = None
    """The value from which the others grow harsher, if they have such an order."""


@dataclass(frozen=True)
class EventResult:
    """An event's specification and, once tested, the counts of its last round.

    An OR gate has a budget and a verdict, but no images of its own.
    """

    id: str
    name: str
    occurrence: float
    max_error: float
    budget: float
    parent: str | None = None
    gate: str | None = None
    requirement: str | None = None
    perturbation: str | None = None
    method: str | None = None
    creatable: int | None = None
    samples: int | None = None
    target: int | None = None
    tolerance: int | None = None
    most_samples: int | None = None
    """The images of all rounds together, should every retest happen."""
    wrong_pass_bound: float | None = None
    recognized: int | None = None
    verdict: str | None = None
    measured: float | None = None
    """The measured counterpart of `budget`."""
    far: float | None = None
    frr: float | None = None
    success: float | None = None
    far_exceeded: bool | None = None
    failures: int | None = None
    rounds: tuple[RoundResult, ...] = children("round")
    severities: tuple[SeverityCurve, ...] = children("severity")
    sweep: Curve | None = None
    loss: float | None = None
    """The tree's `clean` share, less the share that is recognised under this fault."""
    on: str | None = None
    """Given unless the tests alone are spoilt."""
    max_far: float | None = None
    over_max_far: bool | None = None

    @property
    def share(self) -> float | None:
        """Of its images that were recognised."""
        return (
            None if self.recognized is None or not self.samples else self.recognized / self.samples
        )


@dataclass(frozen=True)
class FaultTree:
    """The events, each gate before its children. A plan has no verdicts."""

    source: str
    correct: str
    seed: int
    epsilon: float
    delta: float
    base_images: int
    wrong_pass_bound: float
    covers: str
    fingerprint: str | None = None
    verdict: str | None = None
    rates: Rates | None = None
    threshold: float | None = None
    reason: str | None = None
    events: tuple[EventResult, ...] = children("event")
    clean: float | None = None
    """The share of the base images that is recognised with no fault."""
    policy: Policy | None = None
    scores_file: str | None = None
    """Holds what it takes to judge the events at another threshold."""

    @property
    def weakest(self) -> EventResult | None:
        """The event under which the smallest share is recognised."""
        tested = [event for event in self.events if event.share is not None]
        return min(tested, key=lambda event: event.share or 0, default=None)


@dataclass(frozen=True)
class Counts:
    """A confusion matrix and its ratios, for one class, one confidence cut, or everything."""

    tp: int
    fp: int
    fn: int
    precision: float | None = None
    recall: float | None = None
    f_beta: float | None = None
    label: str | None = None
    min_score: float | None = None


@dataclass(frozen=True)
class Trial:
    """A drawn object, or a stray box that was assigned to the drawn object of its `number`."""

    number: int
    image: str
    label: str
    box: str
    outcome: str
    detection: str | None = None
    iou: float | None = None
    picture: str | None = None


@dataclass(frozen=True)
class Certification(Displayed):
    """A detector's certificate. `before` and `after` count all objects, around redefinition."""

    verdict: str
    trials: int
    allowed: int
    beta: float
    iou: float
    f_target: float
    confidence: float
    minimum_chance: float
    seed: int
    objects: int
    images: int
    failed_images: int
    fingerprint: str
    covers: str
    all_objects: Counts
    before: Counts
    after: Counts
    wrong: int | None = None
    missing: int | None = None
    min_score: float | None = None
    label: str | None = None
    trials_before: Counts | None = None
    trials_after: Counts | None = None
    classes: tuple[Counts, ...] = children("class")
    cuts: tuple[Counts, ...] = children("cut")
    drawn: tuple[Trial, ...] = children("trial")
    diagnosis: str | None = None
    """Why next to nothing matched, if that is so."""
