"""Records of error rates. Thresholds and scores are in the algorithm's own units and direction."""

from dataclasses import dataclass
from enum import StrEnum

from stand.model.kinds import Basis, Rates
from stand.model.lacks import Lack
from stand.model.records import Displayed, children
from stand.model.requirements import Policy


@dataclass(frozen=True)
class Estimate:
    """A rate, and a lower and an upper bound that each hold with the stated confidence.

    `errors` of `trials` are given where they make the rate, and count as so many `effective`
    independent trials. A rate for a gallery has a `basis`.
    """

    errors: int | None
    trials: int | None
    rate: float | None
    low: float | None = None
    high: float | None = None
    effective: float | None = None
    basis: Basis | None = None

    def proves(self, most: float) -> bool:
        return self.high is not None and self.high <= most


NO_ESTIMATE = Estimate(None, None, None)


class Origin(StrEnum):
    """How a threshold came about."""

    MEASURED = "measured"
    PROVED = "proved"
    UNPROVED = "unproved"
    GIVEN = "given"


@dataclass(frozen=True)
class OperatingPoint(Displayed):
    """A threshold and its errors, with their bounds. What is absent, `lack` explains."""

    rates: Rates
    far_max: float | None = None
    threshold: float | None = None
    digits: int | None = None
    """Significant digits with which the threshold still gives these errors."""
    far: float | None = None
    frr: float | None = None
    success: float | None = None
    fmr: float | None = None
    fnmr: float | None = None
    false_accepts: int | None = None
    impostor_trials: int | None = None
    false_rejects: int | None = None
    genuine_trials: int | None = None
    far_low: float | None = None
    far_high: float | None = None
    frr_low: float | None = None
    frr_high: float | None = None
    effective_trials: float | None = None
    """How many independent impostor trials would tell as much."""
    reason: str | None = None
    gallery: int | None = None
    """With this many people enrolled, `far` and `frr` are FPIR and FNIR, found on this `basis`.

    The impostor trials are then comparisons of a test with another person.
    """
    basis: Basis | None = None
    lack: Lack | None = None
    confidence: float | None = None
    """With which each bound holds. The points of earlier formats have two-sided 95% intervals."""
    origin: Origin | None = None
    crowd: int | None = None
    """If the FAR is that of a crowd, how many of its strangers tried."""
    margin: bool | None = None
    """Whether the target is so far beyond the data that the threshold is given a margin."""

    def __post_init__(self) -> None:
        if self.lack and not self.reason:
            object.__setattr__(self, "reason", self.lack.reason)

    @property
    def accepts(self) -> Estimate:
        counts = self._counts(self.false_accepts, self.impostor_trials)
        bounds = self.far_low, self.far_high
        return Estimate(*counts, self.far, *bounds, self.effective_trials, self.basis)

    @property
    def rejects(self) -> Estimate:
        counts = self._counts(self.false_rejects, self.genuine_trials)
        return Estimate(*counts, self.frr, self.frr_low, self.frr_high, basis=self.basis)

    def _counts(self, errors: int | None, trials: int | None) -> tuple[int | None, int | None]:
        """A gallery's rates are worked out from its counts, and are not their ratio."""
        return (None, None) if self.gallery else (errors, trials)

    @property
    def cost(self) -> float:
        """The FRR. With no usable threshold, everyone is turned away."""
        return 1 if self.frr is None else self.frr

    @property
    def by_pair(self) -> bool:
        return self.rates.by_pair

    @property
    def printed_threshold(self) -> str:
        return "–" if self.threshold is None else f"{self.threshold:.{self.digits or 17}g}"


@dataclass(frozen=True)
class Window:
    """The thresholds at which every limit passes, both ends included."""

    low: float
    high: float


@dataclass(frozen=True)
class Point:
    """A point of a sweep."""

    threshold: float
    far: float | None = None
    frr: float | None = None
    success: float | None = None


@dataclass(frozen=True)
class Curve:
    """A sweep, thinned for drawing. The EER comes from the full one.

    With `sampled_beyond`, every FAR above that value, and the histogram, are estimates from a
    sample of the impostor scores. So is the EER if `eer_sampled` is true.
    """

    rates: Rates
    eer: float | None = None
    points: tuple[Point, ...] = children("point")
    sampled_beyond: float | None = None
    eer_sampled: bool | None = None


@dataclass(frozen=True)
class Rank:
    """The share of enrolled people's test images whose subject is at this rank or better."""

    rank: int
    rate: float


@dataclass(frozen=True)
class Bin:
    """A bar of the histogram of pair scores."""

    low: float
    high: float
    genuine: int
    impostor: int


@dataclass(frozen=True)
class Extreme:
    """One of the best impostor or worst genuine scores, with its images' indices, from 0."""

    genuine: bool
    test: int
    reference: int
    score: float


@dataclass(frozen=True)
class GroupRates:
    """The errors of the test images that share a value in a column of labels.csv."""

    column: str
    value: str
    images: int
    operating_point: OperatingPoint


@dataclass(frozen=True)
class Fold:
    """A fold's accuracy at the threshold chosen on the other folds."""

    threshold: float
    accuracy: float


@dataclass(frozen=True)
class Accuracy:
    """The cross-validated accuracy on a pair list."""

    mean: float
    standard_error: float
    folds: tuple[Fold, ...] = children("fold")


@dataclass(frozen=True)
class PolicyRow:
    """One policy, with at most this many `references`. `people` have that many.

    `point` is the measured one. The `status` of its limits is that at its `deployment`.
    """

    references: int
    fuse: str
    people: int
    policy: Policy
    point: OperatingPoint
    chosen: bool = False
    fails: str | None = None
    """The code of the first limit that it fails."""
    deployment: OperatingPoint | None = None
    status: str | None = None
    attacks: Estimate | None = None
    """Those of the kind that gets in most often."""
