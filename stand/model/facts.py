"""The numbers and names behind the core's checks: a record for each. Jobs have their own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from stand.model.figures import Estimate
from stand.model.lacks import Lack


@dataclass(frozen=True)
class Facts:
    """`reports.wording.checks.describe` words each kind."""

    earns_a_tick: ClassVar[bool] = True
    """Whether a limit that passes may be shown as good news."""
    names_a_rival: ClassVar[bool] = False
    """If so, it stays off one algorithm's sheet."""


@dataclass(frozen=True, kw_only=True)
class LimitFacts(Facts):
    """The `estimate` is of the worst part: `of` a kind of attack or a group, or a `gallery`."""

    limit: float | None
    confidence: float
    estimate: Estimate | None = None
    of: str | None = None
    gallery: int | None = None
    has_threshold: bool = True
    is_given: bool = False
    """Whether the user chose the threshold, and a stricter one would prove the limit."""
    threshold: float | None = None
    frr: float | None = None
    """The threshold that would prove it, and its FRR, where another limit forbids that one."""
    forbidden_by: str | None = None
    people: int | None = None
    people_needed: int | None = None
    """The people behind the estimate, and about how many would prove the limit."""
    is_household: bool = False
    """Whether these people are all who will come, so that no more can be tested."""


@dataclass(frozen=True, kw_only=True)
class NoThreshold(Facts):
    lack: Lack | None = None
    far_max: float | None = None
    unanswered: float = 0
    """The share of the tests that got no answer."""
    needs: str | None = None
    """The code of the limit that only turning everyone away would meet."""
    by_margin: bool = False
    """Whether it is not the scores that leave no threshold, but the margin beyond them."""


@dataclass(frozen=True)
class MostRejected(Facts):
    """`needs` is the code of the limit that needs so strict a threshold, if one is to blame."""

    frr: float
    needs: str | None = None


@dataclass(frozen=True)
class Pull:
    """A limit by its code, the part of it that pulls hardest, and how far the threshold must go."""

    code: str
    of: str | None
    threshold: float


@dataclass(frozen=True)
class Collision(Facts):
    """The limit on false matches needs a stricter threshold than that on rejections allows."""

    strict: Pull
    lax: Pull
    gallery: int | None
    is_distance: bool


@dataclass(frozen=True)
class RestsOnMargin(Facts):
    pass


@dataclass(frozen=True)
class SetByAttacks(Facts):
    """The FRR, and what it would be if no limit on attacks had moved the threshold."""

    frr: float
    frr_without: float


@dataclass(frozen=True)
class DecidingPhoto(Facts):
    """What leaving out one image would do. `name` is the algorithm, if it is not the chosen one.

    The rates of another algorithm are as measured, since those are what rank it.
    """

    image: str
    frr: float
    frr_without: float
    threshold_without: str
    name: str | None = None


@dataclass(frozen=True)
class AttacksLetIn(Facts):
    """Those `of` the kind that gets in most often."""

    of: str | None = None
    estimate: Estimate | None = None


@dataclass(frozen=True)
class NoFigures(Facts):
    pass


@dataclass(frozen=True)
class UnreadableResult(Facts):
    name: str
    error: str


@dataclass(frozen=True)
class StoredWarning(Facts):
    """`name` is the algorithm, if it is not the chosen one."""

    warning: str
    name: str | None = None


@dataclass(frozen=True)
class PoliciesNotApplied(Facts):
    lack: Lack
    count: int


@dataclass(frozen=True)
class SuspectLabels(Facts):
    count: int
    frr_without: float | None


@dataclass(frozen=True)
class DecidingPair(Facts):
    names: tuple[str, str]
    frr_without: float


@dataclass(frozen=True)
class CopiesLeftOut(Facts):
    count: int
    example: str


@dataclass(frozen=True)
class Copies(Facts):
    count: int


@dataclass(frozen=True)
class FailedCalls(Facts):
    count: int
    kinds: Sequence[str]


@dataclass(frozen=True)
class OnePerson(Facts):
    """Their `share` of the genuine or the impostor trials, as `side` says."""

    name: str
    share: float
    side: str
    keep: int | None = None
    """With at most this many tests of each person, nobody would have too large a share."""


@dataclass(frozen=True)
class GroupsDiffer(Facts):
    """`rate` names what a `group` has the `value` of, where the rest have `others`."""

    column: str
    group: str
    rate: str
    value: float
    others: float


@dataclass(frozen=True)
class StatedIndependent(Facts):
    pass


@dataclass(frozen=True)
class Excluded(Facts):
    images: Sequence[str]
    joined: int | None


@dataclass(frozen=True)
class Forgotten(Facts):
    people: int


@dataclass(frozen=True)
class ChangedRequirements(Facts):
    changes: Mapping[str, tuple[Any, Any]]
    """By name: what the run had, and what is asked now."""


@dataclass(frozen=True)
class BestOfPolicies(Facts):
    policies: int


@dataclass(frozen=True)
class CloseCall(Facts):
    next: str
    is_beyond_the_data: bool = False


@dataclass(frozen=True)
class PassedOver(Facts):
    """An algorithm that ranks higher, and its FRR at its own threshold to deploy."""

    name: str
    frr: float


@dataclass(frozen=True)
class OthersFail(Facts):
    """The codes of the limits that each fails, and who among them ranks higher."""

    failing: Mapping[str, Sequence[str]]
    better: Sequence[str]
    gallery: int | None = None


@dataclass(frozen=True)
class OthersUnproved(Facts):
    names: Sequence[str]


@dataclass(frozen=True)
class NotCommercial(Facts):
    """`instead` is the best-ranked model whose weights are known to allow commercial use."""

    licence: str
    instead: str | None
    frr: float | None


@dataclass(frozen=True)
class Unfinished(Facts):
    names: Sequence[str]


@dataclass(frozen=True)
class CrowdNotUsed(Facts):
    """Where so many `strangers` match someone, the user's `own` people do so more often.

    Without those, it `is_apart` from their references, or cannot speak for the rule.
    """

    own: float | None = None
    strangers: float | None = None
    is_apart: bool = False


@dataclass(frozen=True)
class EnrolledInCrowd(Facts):
    """Each image of the crowd, with the person whom it may show."""

    images: Mapping[str, str]


@dataclass(frozen=True)
class MoreReferences(Facts):
    """The FRR with one reference of each person, and with the `most` that were enrolled."""

    frr_with_one: float
    most: int
    frr: float

    @property
    def have_helped(self) -> bool:
        return 0 < self.frr < self.frr_with_one
