"""What a live system's log shows."""

from dataclasses import dataclass
from enum import StrEnum

from stand.model.decision import Decision
from stand.model.figures import Estimate


@dataclass(frozen=True)
class Traffic:
    """The searches of one week or group. `score` is the mean of the accepted ones.

    `floor` has the runner-up matches over all searches, and `estimate` over the accepted ones.
    Of those, `alone` list no second person, and so could hide one.
    """

    column: str
    value: str
    searches: int
    accepted: int
    score: float | None
    score_error: float | None
    floor: Estimate | None
    estimate: Estimate | None
    alone: int = 0


LAST_DAYS = "last days"


class ServiceCode(StrEnum):
    RECHECK_FAR = "recheck-far"
    RECHECK_FRR = "recheck-frr"
    MODEL = "model"
    REUSED_TESTS = "reused-tests"
    SHIPPED_FAILING = "shipped-failing"
    FALSE_MATCHES = "false-matches"
    FALSE_MATCHES_IN_PART = "false-matches-in-part"
    FEW_ACCEPTED = "few-accepted"
    FOR_PAIRS = "for-pairs"
    DRIFT = "drift"
    FALL = "fall"
    ENROLLED_TWICE = "enrolled-twice"
    GALLERY_GREW = "gallery-grew"


@dataclass(frozen=True)
class Fall:
    """The share accepted `before` the day `start`, and in so many `days` from it.

    With a `column`, it is of the searches that have this `value` there.
    """

    start: str
    days: int
    lasts: bool
    before: float
    since: float
    column: str | None = None
    value: str | None = None


@dataclass(frozen=True)
class Twice:
    """Two names that `match` together in most `searches` that accept either."""

    people: tuple[str, str]
    matches: int
    searches: int


@dataclass(frozen=True, kw_only=True)
class Monitoring:
    """There are no runner-ups in a log that lists only the best candidate."""

    answer: str = ""
    decision: Decision
    threshold: float
    searches: int
    accepted: int
    runner_up_matches: int | None
    floor: Estimate | None
    estimate: Estimate | None
    parts: tuple[Traffic, ...]
    enrolled_twice: tuple[Twice, ...]
