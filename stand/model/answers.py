"""Records that are worked out from results whenever they are asked for, and never stored."""

from dataclasses import dataclass, field

from stand.model.changes import Diff
from stand.model.display import Displayed, Parts
from stand.model.figures import GroupRates, OperatingPoint
from stand.model.kinds import Basis, Rates
from stand.model.result import Result

NOT_TESTED = "not tested"


@dataclass(frozen=True)
class Rate:
    """`errors` of `trials`, with a 95% interval. A rate that is not a plain count has a `note`."""

    errors: int | None
    trials: int | None
    rate: float | None
    low: float | None = None
    high: float | None = None
    note: str | None = None


@dataclass(frozen=True)
class Term(Displayed):
    """A line of a tender's table."""

    algorithm: str
    threshold: str
    term: str
    value: Rate

    _columns = (
        "algorithm",
        "threshold",
        "term",
        "rate=value.rate%",
        "from=value.low%",
        "to=value.high%",
        "of what=value.note",
    )


@dataclass(frozen=True)
class GroupErrors:
    """`fmr` is within the group, and `against` has it for each group's references."""

    value: str
    fnmr: Rate
    fmr: Rate
    against: dict[str, float | None]


@dataclass(frozen=True)
class Spread:
    """How one rate varies between groups. `ratio` is the worst over the geometric mean."""

    worst: str
    ratio: float
    gini: float
    differs: bool


@dataclass(frozen=True)
class Disparity:
    """The groups of one column at the deployed threshold.

    At `threshold_for_all`, every group's FMR is within `fmr_max`.
    """

    column: str
    groups: tuple[GroupErrors, ...]
    fnmr: Spread | None
    fmr: Spread | None
    fmr_max: float
    threshold_for_all: float | None


@dataclass(frozen=True)
class Enrolment:
    """The point with at most this many `references` a person. `people` have that many."""

    references: int
    fuse: str
    people: int
    point: OperatingPoint


@dataclass(frozen=True)
class SampleSize:
    """The people who can prove a target if they make no error, and those who can settle it."""

    answer: str
    far: float
    gallery: int
    confidence: float
    comparisons: int
    fewest_people: int
    people: int
    photos: int
    distractors: int | None = None


@dataclass(frozen=True)
class Standing(Displayed):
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
    basis: Basis | None = None
    gallery_curve: tuple[OperatingPoint, ...] = ()
    disparities: tuple[Disparity, ...] = ()
    group_gate: str | None = None
    enrolments: tuple[Enrolment, ...] = ()

    _columns = (
        "rank",
        "algorithm",
        "threshold=point.printed_threshold",
        "FAR=point.far%",
        "FRR=point.frr%",
        "EER=eer%",
        "rank-1=rank_1%",
        "tree",
    )


@dataclass(frozen=True)
class Unranked:
    algorithm: str
    reason: str


@dataclass(frozen=True)
class Ranking(Displayed):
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
    gallery: int | None = None
    group_ratio_max: float | None = None
    diffs: tuple[Diff, ...] = ()
    """Each algorithm against the baseline, if one was given."""

    def _parts(self) -> Parts:
        return [self.answer, self.standings, *(diff.answer for diff in self.diffs)]


@dataclass(frozen=True)
class Choice(Displayed):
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
    basis: Basis | None = None

    def _parts(self) -> Parts:
        return [self.answer, [self.point]]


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


@dataclass(frozen=True)
class CacheShare:
    """What the cache holds of one version of an algorithm, and when that was last `used`."""

    algorithm: str
    used: str
    entries: int
    bytes: int


@dataclass(frozen=True)
class CacheUse:
    """`bytes` is all of the cache's folder, with old logs and unfinished scores."""

    bytes: int
    limit: int
    freed: int
    shares: tuple[CacheShare, ...]
