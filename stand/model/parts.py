"""The one slot through which a job adds a record of its own to a run or a ranking."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

from stand.model.kinds import RunKind


class Erased(Protocol):
    """A person who is to be forgotten."""

    images: set[str]

    def is_called(self, name: str) -> bool: ...

    def is_named(self, text: str) -> bool: ...

    def blanked(self, text: str) -> str: ...


@dataclass(frozen=True)
class JobPart:
    """A job's record. `tag` names its element of the XML.

    One with an `own_kind` is all that a run of that kind holds, and stands in the file's root.
    """

    tag: ClassVar[str]
    own_kind: ClassVar[RunKind | None] = None

    @property
    def outcome(self) -> str | None:
        """Its verdict as one word, if it has one."""
        return None

    @property
    def terms(self) -> str | None:
        """A digest of what was asked. Parts that differ in it cannot be compared."""
        return None

    @property
    def score_files(self) -> Iterable[str]:
        return ()

    @property
    def pictures(self) -> Iterable[str]:
        """By their paths from the results folder."""
        return ()

    def without(self, person: Erased, is_in_the_run: bool) -> Self:
        """With nothing that names the person, or may show them."""
        return self


P = TypeVar("P", bound=JobPart)


class HoldsParts:
    parts: tuple[JobPart, ...]
    shown_parts: ClassVar[tuple[str, ...]] = ()
    """The properties by which programs read the parts, and under which JSON has them."""

    def part(self, record: type[P]) -> P | None:
        return next((each for each in self.parts if isinstance(each, record)), None)

    def parts_tagged(self, tag: str) -> list[Any]:
        """For a job that reads another's part, and may not import it."""
        return [each for each in self.parts if each.tag == tag]


def joined(parts: Iterable[JobPart], newer: Iterable[JobPart]) -> tuple[JobPart, ...]:
    """Each newer one takes the place of the one with its tag."""
    return tuple({each.tag: each for each in (*parts, *newer)}.values())


class Elsewhere(NamedTuple):
    """A person's `images`, the user's `files` of them, and how to erase them from the job's own."""

    images: Sequence[str]
    files: Sequence[Path]
    edits: Mapping[Path, Callable[[], None]]
