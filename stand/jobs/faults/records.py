"""A fault tree's specifications and verdicts, as a result holds them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from stand.model.figures import Curve
from stand.model.kinds import Rates
from stand.model.parts import Erased, JobPart
from stand.model.records import children
from stand.model.requirements import Policy


class TreeCode(StrEnum):
    FAULT_TREE = "fault-tree"
    EVENT_FAR = "event-far"
    ON_AVERAGE = "tree-on-average"
    RAISES_FAR = "tree-raises-far"
    LEAD = "tree-lead"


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
class FaultTree(JobPart):
    """The events, each gate before its children. A plan has no verdicts."""

    tag = "fault-tree"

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
    """The one that the verdicts are for."""
    scores_file: str | None = None
    """Holds what it takes to judge the events at another threshold."""
    tested_policies: tuple[Policy, ...] = children("tested-policy")
    """Those whose scores the file holds. With none, it holds those of `policy`."""
    retest_epsilon: float | None = None
    """That of the second round, if the images were answered outside the stand."""

    @property
    def weakest(self) -> EventResult | None:
        """The event under which the smallest share is recognised."""
        tested = [event for event in self.events if event.share is not None]
        return min(tested, key=lambda event: event.share or 0, default=None)

    @property
    def outcome(self) -> str | None:
        return self.verdict

    @property
    def terms(self) -> str | None:
        return self.fingerprint

    @property
    def score_files(self) -> Iterable[str]:
        return [self.scores_file] if self.scores_file else []

    @property
    def pictures(self) -> Iterable[str]:
        curves = (curve for event in self.events for curve in event.severities)
        return [level.picture for curve in curves for level in curve.levels if level.picture]

    def without(self, person: Erased, is_in_the_run: bool) -> Self:
        """The result does not say whose photo a sample shows, nor whose each of its scores is."""

        def unseen(curve: SeverityCurve) -> SeverityCurve:
            return replace(curve, levels=tuple(replace(n, picture=None) for n in curve.levels))

        events = (replace(e, severities=tuple(map(unseen, e.severities))) for e in self.events)
        return replace(self, events=tuple(events), scores_file=None) if is_in_the_run else self
