"""A detector's certificate, as a result holds it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from stand.model.kinds import RunKind
from stand.model.parts import Erased, JobPart
from stand.model.records import Displayed, children


class CertifyCode(StrEnum):
    CERTIFICATE = "certificate"


@dataclass(frozen=True)
class Counts:
    """A confusion matrix and its ratios, for one class, one confidence cut, or everything."""

    tp: int
    fp: int
    fn: int
    precision: float | None = None
    recall: float | None = None
    f_beta: float | None = None
    label: str | None = None
    min_score: float | None = None


@dataclass(frozen=True)
class Trial:
    """A drawn object, or a stray box that was assigned to the drawn object of its `number`."""

    number: int
    image: str
    label: str
    box: str
    outcome: str
    detection: str | None = None
    iou: float | None = None
    picture: str | None = None


@dataclass(frozen=True)
class Certification(JobPart, Displayed):
    """A detector's certificate. `before` and `after` count all objects, around redefinition."""

    tag = "certification"
    own_kind = RunKind.CERTIFICATE

    verdict: str
    trials: int
    allowed: int
    beta: float
    iou: float
    f_target: float
    confidence: float
    minimum_chance: float
    seed: int
    objects: int
    images: int
    failed_images: int
    fingerprint: str
    covers: str
    all_objects: Counts
    before: Counts
    after: Counts
    wrong: int | None = None
    missing: int | None = None
    min_score: float | None = None
    label: str | None = None
    trials_before: Counts | None = None
    trials_after: Counts | None = None
    classes: tuple[Counts, ...] = children("class")
    cuts: tuple[Counts, ...] = children("cut")
    drawn: tuple[Trial, ...] = children("trial")
    diagnosis: str | None = None
    """Why next to nothing matched, if that is so."""

    @property
    def outcome(self) -> str:
        return self.verdict

    @property
    def terms(self) -> str:
        return self.fingerprint

    @property
    def pictures(self) -> Iterable[str]:
        return [trial.picture for trial in self.drawn if trial.picture]

    def without(self, person: Erased, is_in_the_run: bool) -> Self:
        trials = (
            replace(trial, image=person.blanked(trial.image), picture=None)
            if person.is_named(trial.image)
            else trial
            for trial in self.drawn
        )
        return replace(self, drawn=tuple(trials))
