"""The policy file: all that a deployed system needs to decide as the stand did."""

from dataclasses import dataclass, field
from typing import Any, Literal

from stand.evaluation.calibration import Calibration, Meaning
from stand.model.decision import Status
from stand.model.kinds import Basis, Rates
from stand.model.requirements import Expected, Tender


@dataclass(frozen=True)
class Model:
    """What was tested. `code` covers the plugin's source, its settings and its `digests`."""

    plugin: str
    code: str
    digests: tuple[str, ...]
    preprocessing: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class LargerGallery:
    """The threshold that keeps `fpir_max` with this many people enrolled."""

    gallery: int
    threshold: float
    fnir: float
    basis: Basis | None = None
    proved: bool = False


@dataclass(frozen=True, kw_only=True)
class Deployment:
    """A stand's policy file. docs/reference/policy.md explains every field."""

    stand: Literal["policy"] = "policy"
    format: Literal[2] = 2
    tested: str
    algorithm: str
    status: Status
    checks: dict[str, Status] = field(default_factory=dict)
    model: Model | None = None
    threshold: float
    accept: Literal["above", "below"]
    metric: str | None = None
    vector_length: int | None = None
    references: int | None = None
    tested_references: int | None = None
    fuse: Literal["best", "mean"] = "best"
    rule: str | None = None
    frames: int | None = None
    quality_measure: str | None = None
    quality_min: dict[str, float] = field(default_factory=dict)
    rates: Rates
    gallery: int | None = None
    tested_gallery: int | None = None
    basis: Basis | None = None
    far: Expected
    frr: Expected
    confidence: float
    proved: bool
    independent: bool = False
    fpir_max: float | None = None
    require: Tender | None = None
    larger_galleries: tuple[LargerGallery, ...] = ()
    scores: tuple[Meaning, ...] = ()
    likelihood_ratio: Calibration | None = None
    test_marks: tuple[str, ...] = ()

    @property
    def sign(self) -> int:
        return 1 if self.accept == "above" else -1
