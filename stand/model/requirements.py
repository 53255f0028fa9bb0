"""All that the user asked of an algorithm."""

from dataclasses import dataclass, fields
from typing import Any

from stand.model.kinds import Rates
from stand.model.records import Named, children

BEST_QUALITY = "best-quality"
FACE_SIZE, IMAGE_SIZE = "face_size", "image_size"
OF_PIXELS, OF_FACES = ("sharpness", "exposure", IMAGE_SIZE), ("eye_distance", "pose", FACE_SIZE)
"""The built-in measures of quality."""
CONFIDENCE = 0.95
"""With which each bound holds, unless the user states another."""


@dataclass(frozen=True)
class Floor:
    """A frame with less of this measure is ignored."""

    measure: str
    least: float


@dataclass(frozen=True)
class Policy:
    """How scores become a decision at the door.

    Each person enrols their first `references`, or all, and counts by the best or the mean. The
    `rule` joins the frames of an attempt that pass the `gate`. Without one, tests count singly.
    """

    references: int | None = None
    fuse: str = "best"
    rule: str | None = None
    gate: tuple[Floor, ...] = children("floor")

    @property
    def agreeing(self) -> int | None:
        """How many frames must agree on a person. None where their mean counts."""
        return (
            None
            if self.rule == "mean"
            else int(self.rule)
            if self.rule and self.rule.isdecimal()
            else 1
        )


@dataclass(frozen=True)
class Baseline:
    """The run that a new one must not fall behind. `file` is a URL."""

    file: str
    created: str


@dataclass(frozen=True)
class Tender:
    """Limits by a tender's names. All are judged at one threshold, on their bounds."""

    fmr: float | None = None
    fnmr: float | None = None
    fpir: float | None = None
    fnir: float | None = None
    fte: float | None = None
    fta: float | None = None
    attack: float | None = None
    group_excess: float | None = None
    milliseconds: float | None = None
    confidence: float = CONFIDENCE

    @property
    def clauses(self) -> dict[str, float]:
        return {name: limit for name, limit in vars(self).items() if limit and name != "confidence"}


@dataclass(frozen=True)
class Expected:
    """A rate in the test, its upper bound, its limit and its lower bound."""

    rate: float
    high: float
    limit: float | None = None
    low: float | None = None


@dataclass(frozen=True)
class Recheck:
    """What a shipped policy expects, and the `status` and the plugin's `code` that it had."""

    far: Expected
    frr: Expected
    status: str
    sign: int
    enrolled: int | None = None
    code: str | None = None
    confidence: float = 0.975
    """Of each of its bounds. Those of policy format 1 end a two-sided 95% interval."""
    marks: str | None = None
    """The policy's `test_marks`, with spaces between them."""
    models: str | None = None
    """The digests of its model files, likewise."""
    vector_length: int | None = None
    frames: int | None = None


@dataclass(frozen=True, kw_only=True)
class Requirements:
    """With a `gallery`, the rates are FPIR and FNIR whatever `rates` says.

    With a `threshold`, nothing is chosen, and `far_max` is a limit like the others.
    """

    rates: Rates = Rates.PER_TEST
    far_max: float = 0.01
    gallery: int | None = None
    threshold: float | None = None
    frr_max: float | None = None
    group_ratio_max: float | None = None
    confidence: float | None = None
    as_measured: bool = False
    far_from_clause: bool = False
    """Whether `far_max` only repeats a tender's clause, and is no limit of its own."""
    faults: str | None = None
    """The name of the fault tree that must be passed."""
    baseline: Baseline | None = None
    require: Tender | None = None
    recheck: Recheck | None = None
    policies: tuple[Policy, ...] = children("policy")
    """Those to choose from."""
    sheet: tuple[Named, ...] = children("sheet")
    """The user's own lines for the page to sign."""
    tries: int | None = None
    attempts_per_day: int | None = None
    faces: bool = True

    @property
    def limits_rates(self) -> bool:
        return self.frr_max is not None or self.group_ratio_max is not None or bool(self.require)

    @property
    def bound_confidence(self) -> float:
        """With which every bound holds: the highest that was stated, or else the usual one."""
        stated = self.confidence, self.require.confidence if self.require else None
        return max(filter(None, stated), default=CONFIDENCE)

    @property
    def has_limit(self) -> bool:
        return self.limits_rates or self.threshold is not None or bool(self.faults or self.baseline)

    def by_name(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(Requirements)}
