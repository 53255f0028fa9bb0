"""Records that are worked out from results whenever they are asked for, and never stored.

Analysis gives their numbers. The `answer` and other sentences are filled in by `reports.wording`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from stand.model.decision import Check, Decision, Status
from stand.model.figures import Estimate, GroupRates, OperatingPoint, PolicyRow
from stand.model.kinds import Basis, Rates
from stand.model.lacks import Lack
from stand.model.parts import HoldsParts, JobPart
from stand.model.records import Displayed
from stand.model.requirements import CONFIDENCE, Requirements
from stand.model.result import FAILED, INCOMPLETE, Result


@dataclass(frozen=True)
class PastRun(Displayed):
    """A line of `stand history`. `name` stands for it wherever a result is asked for.

    `verdict` is that of its fault tree or its certificate.
    """

    name: str
    created: str
    kind: str
    status: str
    path: Path
    code: str | None = None
    data: str | None = None
    point: OperatingPoint | None = None
    verdict: str | None = None

    def __fspath__(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class Term(Displayed):
    """A line of a tender's table. FPIR and FNIR are for a `gallery`, and may have a `basis`."""

    algorithm: str
    threshold: str
    term: str
    value: Estimate
    gallery: int | None = None
    basis: Basis | None = None
    confidence: float = CONFIDENCE


@dataclass(frozen=True)
class GroupErrors:
    """`frr` counts the `unanswered` images, and `fnmr` does not.

    `fmr` is within the group, and `against` has it for each group's references.
    """

    value: str
    images: int
    unanswered: int
    frr: Estimate
    fnmr: Estimate
    fmr: Estimate
    against: dict[str, float | None]


@dataclass(frozen=True)
class Spread:
    """How one rate varies between groups. `ratio` is the worst over the geometric mean."""

    worst: str
    rate: float
    others: float
    errors: int
    ratio: float
    gini: float
    differs: bool


@dataclass(frozen=True)
class Disparity:
    """The groups of one column at the deployed threshold.

    At `threshold_for_all`, every group's FMR is within `fmr_max`. There is none if the
    `short_of_pairs` groups have too few to show so low a rate.
    """

    column: str
    groups: tuple[GroupErrors, ...]
    frr: Spread | None
    fmr: Spread | None
    fmr_max: float
    short_of_pairs: tuple[str, ...]
    threshold_for_all: float | None

    @property
    def spreads(self) -> dict[str, Spread]:
        return {name: each for name, each in (("frr", self.frr), ("fmr", self.fmr)) if each}


@dataclass(frozen=True)
class AttackRate:
    """One kind of attack on so many `people`. The algorithm `refused` some outright."""

    kind: str
    accepted: Estimate
    refused: int
    people: int


@dataclass(frozen=True)
class SampleSize:
    """The people who can prove a target if they make no error, and those to plan for."""

    far: float
    gallery: int
    confidence: float
    comparisons: int
    fewest_people: int
    people: int
    photos: int
    distractors: int | None = None
    answer: str = ""
    clauses: dict[str, int] = field(default_factory=dict)
    """The people that each clause of a tender takes."""


@dataclass(frozen=True, kw_only=True)
class Standing(Displayed):
    """An algorithm's row: it is ranked by its measured `point`, and judged at its `deployment`."""

    algorithm: str
    rank: int | None = None
    """None for an algorithm with no usable threshold."""
    status: Status
    checks: tuple[Check, ...]
    point: OperatingPoint
    deployment: OperatingPoint
    window: tuple[float, float] | None
    eer: float | None
    eer_sampled: bool
    """Whether `eer` is an estimate from a sample of the impostor scores."""
    rank_1: float | None
    seconds: float | None
    """The median times of building a template and of scoring it, together."""
    tree: str | None
    """The fault tree's verdict, or "not tested" if it has none at this threshold."""
    beats_next: bool | None = None
    """False means too close to call; None, that the data allows no test."""
    groups: tuple[GroupRates, ...]
    disparities: tuple[Disparity, ...]
    gallery_curve: tuple[OperatingPoint, ...]
    enrolments: tuple[PolicyRow, ...]
    attacks: tuple[AttackRate, ...]
    tar_table: tuple[OperatingPoint, ...]


class Entrant(NamedTuple):
    """An algorithm at a gate, and its checks."""

    run: Result
    checks: Sequence[Check]

    @property
    def unfinished(self) -> bool:
        return self.run.status in (FAILED, INCOMPLETE)


class Obstacle(StrEnum):
    """What keeps a result out of a ranking."""

    FAILED = "failed"
    UNREADABLE = "unreadable"
    OTHER_PROTOCOL = "other-protocol"
    OTHER_NAMES = "other-names"
    OTHER_DATA = "other-data"
    PARTIAL = "partial"
    NO_RATES = "no-rates"


@dataclass(frozen=True)
class Unranked:
    algorithm: str
    obstacle: Obstacle
    reason: str = ""
    lack: Lack | None = None
    checks: tuple[Check, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Ranking(HoldsParts, Displayed):
    """Algorithms from best to worst at these `rates`, `far_max` and `gallery`.

    `winner` and `threshold` are those of the decision. Each result is led by the run that counts.
    """

    shown_parts = ("diffs",)

    answer: str = ""
    decision: Decision
    winner: str | None
    threshold: float | None
    rates: Rates
    far_max: float
    gallery: int | None
    requirements: Requirements
    standings: tuple[Standing, ...]
    unranked: tuple[Unranked, ...]
    parts: tuple[JobPart, ...] = field(repr=False)
    results: tuple[Result, ...] = field(repr=False)

    @property
    def diffs(self) -> tuple[Any, ...]:
        """Each algorithm against its baseline, if it has one."""
        return tuple(self.parts_tagged("diff"))

    @property
    def runs(self) -> list[Result]:
        """The run behind each standing."""
        named = {result.algorithm: result for result in self.results}
        return [named[standing.algorithm] for standing in self.standings]

    def checks_of(self, algorithm: str) -> tuple[Check, ...]:
        every: list[Standing | Unranked] = [*self.standings, *self.unranked]
        return next((each.checks for each in every if each.algorithm == algorithm), ())


@dataclass(frozen=True, kw_only=True)
class Choice(Displayed):
    """A threshold chosen from a stored result. `verdict` is "found" or says what is lacking."""

    answer: str = ""
    decision: Decision
    algorithm: str
    verdict: str
    point: OperatingPoint
    measured: OperatingPoint | None = None
    confidence: float | None = None
    far_bound: float | None = None
    frr_cost: float | None = None
    """What the proof adds to the FRR."""
    people: tuple[int, int] | None = None
    """Those who tried and those who were tried against, on whom a bound rests."""
    held_out: OperatingPoint | None = None
    requirements: Requirements
    run: PastRun | None = None
    """The run that it was chosen from, by which other functions take it."""


@dataclass(frozen=True)
class CacheShare:
    """What the cache holds of one version of an algorithm, and when that was last `used`."""

    algorithm: str
    used: str
    entries: int
    bytes: int


@dataclass(frozen=True)
class CacheUse:
    """`bytes` is all of the cache's folder, with unfinished scores."""

    bytes: int
    limit: int
    freed: int
    shares: tuple[CacheShare, ...]
