"""What an audit finds."""

from dataclasses import dataclass, field
from typing import Any

from stand.evaluation.labels.suspects import SuspectKind
from stand.model.decision import Decision
from stand.model.records import Displayed


@dataclass(frozen=True)
class Effect:
    """One algorithm's printed threshold and its FRR, before and after acting on suspects."""

    algorithm: str
    threshold: str
    frr: float | None
    new_threshold: str
    new_frr: float | None


@dataclass(frozen=True)
class Suspect(Displayed):
    """Acting on it leaves out the `images`, or for "same-person" joins the `subjects`.

    Of copies, the first stays. `beside` are the images to compare with, and `algorithms` those
    that agree. `evidence` words the `facts`.
    """

    kind: SuspectKind
    images: tuple[str, ...]
    subjects: tuple[str, ...]
    facts: dict[str, Any] = field(default_factory=dict)
    beside: tuple[str, ...] = ()
    algorithms: tuple[str, ...] = ()
    effect: Effect | None = None
    likely: bool = False
    """Whether it is listed for --exclude at once. The rest may be an algorithm's own errors."""
    evidence: str = ""
    also: tuple["Suspect", ...] = ()
    """What else is wrong with the same photo."""

    @property
    def left_out(self) -> tuple[str, ...]:
        return {SuspectKind.SAME_PERSON: (), SuspectKind.COPY: self.images[1:]}.get(
            self.kind, self.images
        )

    @property
    def to_join(self) -> tuple[str, ...]:
        return (self.subjects[0], self.subjects[-1]) if self.kind is SuspectKind.SAME_PERSON else ()


@dataclass(frozen=True)
class Audit(Displayed):
    """The `findings` stand most suspect first. `effect` is that of all that `file` acts on."""

    answer: str
    findings: tuple[Suspect, ...]
    images: int
    algorithms: tuple[str, ...]
    notes: tuple[str, ...]
    created: str
    fingerprint: str | None = None
    effect: Effect | None = None
    file: str | None = None
    folders: tuple[str, ...] = ()
    """Where the pictures are, as URLs: the tests' folder and the references', or the only one."""
    decision: Decision | None = None
    """On the audited results, as they stand."""
