"""The checks of an algorithm, and the one decision that every output shows."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any

from stand.model.figures import OperatingPoint
from stand.model.requirements import Policy, Tender


class Status(StrEnum):
    """From best to worst."""

    PASS = "pass"
    DOUBTFUL = "doubtful"
    UNPROVED = "unproved"
    FAIL = "fail"


class Code(StrEnum):
    """What a check is about. docs/decision.md gives each one's rule."""

    THRESHOLD = "threshold"
    FAR = "far"
    FRR = "frr"
    MOST_REJECTED = "most-rejected"
    GROUP_RATIO = "group-ratio"
    FAULT_TREE = "fault-tree"
    BASELINE = "baseline"
    UNRANKED = "unranked"
    UNREADABLE = "unreadable"
    CERTIFICATE = "certificate"
    FMR = "fmr"
    FNMR = "fnmr"
    FPIR = "fpir"
    FNIR = "fnir"
    FTE = "fte"
    FTA = "fta"
    ATTACK = "attack"
    GROUP_EXCESS = "group-excess"
    MILLISECONDS = "milliseconds"
    RECHECK_FAR = "recheck-far"
    RECHECK_FRR = "recheck-frr"
    FALSE_MATCHES = "false-matches"
    FIGURES = "figures"
    IMAGES = "images"
    MODELS = "models"

    MISREAD = "misread"
    PREPROCESSING = "preprocessing"
    SUSPECT_LABELS = "suspect-labels"
    ONE_PAIR = "one-pair"
    COPIES = "copies"
    FAILED_CALLS = "failed-calls"
    ONE_PERSON = "one-person"
    GROUPS_DIFFER = "groups-differ"
    POLICY = "policy"
    TREE_ON_AVERAGE = "tree-on-average"
    TREE_RAISES_FAR = "tree-raises-far"
    OLD_THRESHOLD = "old-threshold"
    ATTACKS = "attacks"
    MODEL = "model"
    SHIPPED_FAILING = "shipped-failing"
    FALSE_MATCHES_IN_PART = "false-matches-in-part"
    FEW_ACCEPTED = "few-accepted"
    FOR_PAIRS = "for-pairs"
    DRIFT = "drift"
    ENROLLED_TWICE = "enrolled-twice"
    GALLERY_GREW = "gallery-grew"

    CHANGED = "changed"
    EXCLUDED = "excluded"
    FORGOTTEN = "forgotten"
    UNUSED_DISTRACTORS = "unused-distractors"
    CLOSE_CALL = "close-call"
    OTHERS_FAIL = "others-fail"
    UNFINISHED = "unfinished"
    AS_STATED = "as-stated"


CLAUSES = [Code(each.name.replace("_", "-")) for each in fields(Tender) if each.default is None]
ON_REJECTIONS = (Code.FRR, Code.FNMR, Code.FNIR)


class Cause(StrEnum):
    """Why a check has its status, where its code leaves that open."""

    UNSETTLED = "unsettled"
    EXTRAPOLATED = "extrapolated"
    BOUND = "bound"
    PARTIAL = "partial"
    NO_FIGURE = "no-figure"
    NOT_RUN = "not-run"
    OTHER_TERMS = "other-terms"
    DRAW = "draw"
    PREPROCESSING = "preprocessing"
    AS_MEASURED = "as-measured"


@dataclass(frozen=True)
class Check:
    """It is a `limit` if the user stated it. `facts` are its numbers and names."""

    code: Code
    status: Status
    facts: dict[str, Any] = field(default_factory=dict)
    cause: Cause | None = None
    limit: bool = False

    @property
    def misses_limit(self) -> bool:
        return self.limit and self.status is Status.FAIL


@dataclass(frozen=True)
class Visit:
    """Rates for several tries: on so many `measured` visits, or else upper bounds and a lower."""

    tries: int
    far: float
    frr: float
    frr_least: float | None = None
    measured: int | None = None


@dataclass(frozen=True)
class Day:
    attempts: int
    false_accepts: float
    refusals: float


@dataclass(frozen=True)
class Decision:
    """`enrolled` is the gallery that the rates are for, and None for one-to-one checks."""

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

    @property
    def deploy(self) -> bool:
        """Without a limit on rejections, nobody has said that the cost is acceptable."""
        limited = any(check.code in ON_REJECTIONS for check in self.checks)
        shown = all(check.cause is not Cause.AS_MEASURED for check in self.checks)
        return self.status is Status.PASS and limited and shown


def worst(checks: Iterable[Check]) -> Status:
    return max((check.status for check in checks), key=list(Status).index, default=Status.PASS)
