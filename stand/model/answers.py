"""Records that are worked out from results whenever they are asked for, and never stored."""

from dataclasses import dataclass, field

from stand.model.figures import GroupRates, OperatingPoint
from stand.model.kinds import Rates
from stand.model.result import Result

NOT_TESTED = "not tested"


@dataclass(frozen=True)
class Standing:
    """An algorithm's row in a ranking."""

    algorithm: str
    rank: int | None
    """None for an algorithm with no usable threshold."""
    point: OperatingPoint
    eer: float | None
    rank_1: float | None
    failures: int
    seconds: float | None
    """The median times of building a template and of scoring it, together."""
    tree: str | None = None
    """The fault tree's verdict, or "not tested" if that was another tree or threshold."""
    gate: str | None = None
    beats_next: bool | None = None
    """False means too close to call; None, that the data allows no test."""
    groups: tuple[GroupRates, ...] = ()
    eer_sampled: bool = False
    """Whether `eer` is an estimate from a sample of the impostor scores."""


@dataclass(frozen=True)
class Unranked:
    algorithm: str
    reason: str


@dataclass(frozen=True)
class Ranking:
    """Algorithms from best to worst, and the answer in one sentence."""

    answer: str
    winner: str | None
    threshold: float | None
    rates: Rates
    far_max: float
    frr_max: float | None
    caution: str | None
    standings: tuple[Standing, ...]
    unranked: tuple[Unranked, ...]
    results: tuple[Result, ...] = field(repr=False)


@dataclass(frozen=True)
class Choice:
    """A threshold chosen from a stored result. `verdict` is "found" or says what is lacking."""

    answer: str
    algorithm: str
    verdict: str
    point: OperatingPoint
    caution: str | None = None
    confidence: float | None = None
    far_bound: float | None = None
    frr_cost: float | None = None
    trials_needed: int | None = None
    held_out: OperatingPoint | None = None


@dataclass(frozen=True)
class TrialPlan:
    """The trials that a certificate takes."""

    beta: float
    f_target: float
    confidence: float
    allowed: int
    minimum_chance: float
    trials: int
    alternatives: tuple["TrialPlan", ...] = ()


@dataclass(frozen=True)
class PluginInfo:
    """A line of `stand list`. `problem` says why the plugin is unavailable."""

    name: str
    source: str
    kinds: tuple[str, ...]
    summary: str
    settings: dict[str, str]
    problem: str | None = None


@dataclass(frozen=True)
class Finding:
    """One thing that `stand check` tried: "pass", "fail" or "skipped"."""

    check: str
    verdict: str
    explanation: str


@dataclass(frozen=True)
class Split:
    """How many people, and how many photos, `stand split` put where."""

    enrolled: int
    strangers: int
    references: int
    tests: int
