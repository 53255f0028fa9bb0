"""The checks of an algorithm, and the one decision that every output shows."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import StrEnum

from stand.model.facts import Facts
from stand.model.figures import OperatingPoint
from stand.model.requirements import Policy, Tender


class Status(StrEnum):
    """From best to worst."""

    PASS = "pass"
    DOUBTFUL = "doubtful"
    UNPROVED = "unproved"
    FAIL = "fail"


class Code(StrEnum):
    """What a check of the core is about. Each job has codes of its own."""

    THRESHOLD = "threshold"
    FAR = "far"
    FRR = "frr"
    MOST_REJECTED = "most-rejected"
    COLLISION = "collision"
    GROUP_RATIO = "group-ratio"
    UNRANKED = "unranked"
    UNREADABLE = "unreadable"
    FMR = "fmr"
    FNMR = "fnmr"
    FPIR = "fpir"
    FNIR = "fnir"
    FTE = "fte"
    FTA = "fta"
    ATTACK = "attack"
    GROUP_EXCESS = "group-excess"
    MILLISECONDS = "milliseconds"

    MISREAD = "misread"
    PREPROCESSING = "preprocessing"
    SUSPECT_LABELS = "suspect-labels"
    MODEL_LABELS = "model-labels"
    ONE_PHOTO = "one-photo"
    ONE_PAIR = "one-pair"
    COPIES = "copies"
    CROWD = "crowd"
    ENROLLED_IN_CROWD = "enrolled-in-crowd"
    MORE_REFERENCES = "more-references"
    CHOICES = "choices"
    FAILED_CALLS = "failed-calls"
    ONE_PERSON = "one-person"
    GROUPS_DIFFER = "groups-differ"
    POLICY = "policy"
    ATTACKS = "attacks"

    MARGIN = "margin"
    SET_BY_ATTACKS = "set-by-attacks"
    CHANGED = "changed"
    EXCLUDED = "excluded"
    FORGOTTEN = "forgotten"
    UNITS = "units"
    UNUSED_DISTRACTORS = "unused-distractors"
    INDEPENDENT = "independent"
    OTHERS_UNPROVED = "others-unproved"
    OTHERS_SET_UP_WRONGLY = "others-set-up-wrongly"
    CLOSE_CALL = "close-call"
    LICENCE = "licence"
    PASSED_OVER = "passed-over"
    OTHERS_FAIL = "others-fail"
    UNFINISHED = "unfinished"


CLAUSES = [Code(each.name.replace("_", "-")) for each in fields(Tender) if each.default is None]
ON_FALSE_MATCHES = (Code.FAR, Code.FMR, Code.FPIR)
ON_REJECTIONS = (Code.FRR, Code.FNMR, Code.FNIR)


class Cause(StrEnum):
    """Why a check has its status, where its code leaves that open."""

    BOUND = "bound"
    COSTLY = "costly"
    UNNAMED = "unnamed"
    PARTIAL = "partial"
    NO_FIGURE = "no-figure"
    NOT_RUN = "not-run"
    OTHER_TERMS = "other-terms"
    DRAW = "draw"
    PREPROCESSING = "preprocessing"
    AS_MEASURED = "as-measured"


@dataclass(frozen=True)
class Check:
    """It is a `limit` if the user stated it. `facts` are its numbers and names.

    One that `needs_proof` stops a gate when it is unproved, and not only when it fails.
    """

    code: StrEnum
    status: Status
    facts: Facts
    cause: Cause | None = None
    limit: bool = False
    needs_proof: bool = False

    @property
    def misses_limit(self) -> bool:
        return self.limit and self.status is Status.FAIL

    @property
    def stops_a_gate(self) -> bool:
        return self.misses_limit or (self.needs_proof and self.status is Status.UNPROVED)


@dataclass(frozen=True)
class Visit:
    """Rates for several tries: on so many `measured` visits, or else upper bounds and a lower."""

    tries: int
    far: float
    frr: float
    frr_least: float | None = None
    measured: int | None = None
    far_high: float | None = None


@dataclass(frozen=True)
class Day:
    attempts: int
    false_accepts: float
    refusals: float


@dataclass(frozen=True)
class Span:
    """The thresholds between which one limit is `met` as measured, and those where it `passes`."""

    code: StrEnum
    of: str | None
    most: float
    met: tuple[float, float] | None
    passes: tuple[float, float] | None


class Advice(StrEnum):
    """What to do next. The first that applies is given."""

    MEND_SETTING = "mend-setting"
    MEND_LABELS = "mend-labels"
    NAME_FOLDERS = "name-folders"
    ADD_CROWD = "add-crowd"
    ADD_CROWD_VECTORS = "add-crowd-vectors"
    MEND_CROWD = "mend-crowd"
    ADD_EVENTS = "add-events"
    EVEN_OUT = "even-out"
    ADD_ATTACKS = "add-attacks"
    ADD_LIVENESS = "add-liveness"
    ENROL_MORE = "enrol-more"
    ASK_PROVABLE_FAR = "ask-provable-far"
    WRITE_REPORT = "write-report"
    READ_REPORT = "read-report"
    WRITE_POLICY = "write-policy"


@dataclass(frozen=True)
class NextStep:
    """`command` made the run. `far` is what the data can prove, and `people` how many it takes.

    `options` state the requirements that the `result` does not hold. None if no options can.
    """

    advice: Advice
    command: str | None = None
    far: float | None = None
    photos: int | None = None
    people: int | None = None
    options: str | None = ""
    result: str | None = None
    """Its file, unless the algorithm's name stands for it."""


@dataclass(frozen=True)
class Decision:
    """`point` is the one to deploy, and `measured` only meets the FAR on this data.

    `enrolled` is the gallery that the rates are for, and None for one-to-one checks.
    """

    status: Status
    checks: tuple[Check, ...]
    algorithm: str | None = None
    point: OperatingPoint | None = None
    enrolled: int | None = None
    scores: str = "similarity"
    folder: str | None = None
    """That of the results, for the commands that an answer suggests, unless it is the usual one."""
    policy: Policy | None = None
    frames: int | None = None
    """The usual number in an attempt. With it, the point counts attempts."""
    visit: Visit | None = None
    day: Day | None = None
    measured: OperatingPoint | None = None
    window: tuple[float, float] | None = None
    """The lowest and the highest threshold at which every limit passes."""
    next_step: NextStep | None = None
    references: tuple[int, int] | None = None
    """The fewest and the most photos that a person has enrolled."""
    has_vectors: bool = False

    @property
    def deploy(self) -> bool:
        """Without a limit on rejections, nobody has said that the cost is acceptable."""
        limited = limits_rejections(self.checks)
        shown = all(check.cause is not Cause.AS_MEASURED for check in self.checks)
        return self.status is Status.PASS and limited and shown


def worst(checks: Iterable[Check]) -> Status:
    return max((check.status for check in checks), key=list(Status).index, default=Status.PASS)


def limits_rejections(checks: Iterable[Check]) -> bool:
    return any(check.code in ON_REJECTIONS for check in checks)
