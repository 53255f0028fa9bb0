"""The images that a result lists: references, tests, attacks and the crowd."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import repeat
from operator import attrgetter

from stand.common.numbers import number_in
from stand.model.records import Named, children
from stand.model.requirements import Policy

DIGEST_LENGTH = 16
EXCLUDED, NO_PERSON, COPY = "excluded", "no-person", "copy"
ATTEMPT = "attempt"
"""The column that says which tests are frames of one approach."""
DISTRACTOR = "distractor/"
"""How a distractor's name starts. No folder can have this in its name, so no person does."""
_ANSWERED = {"ok", "success", "false-accept", "false-reject", "both-errors", "no-threshold"}


@dataclass(frozen=True, slots=True)
class Entry:
    """An image. `file` is its percent-encoded path, given where `image` had to be respelled."""

    image: str
    subject: str
    outcome: str = "ok"
    message: str | None = None
    file: str | None = None
    groups: tuple[Named, ...] = children("group")
    digest: str | None = None
    """The start of the file's SHA-256, by which a changed or a renamed photo is known."""
    session: str | None = None
    """Its value in the column of --skip-same. A person's images that share it are no pair."""
    measures: tuple[Named, ...] = children("measure")
    face: str | None = None
    """If the photo has several faces, the box of the one that was taken: x, y, width and height."""
    clip: str | None = None
    """For a frame, the digest of the clip that it was taken from."""

    @property
    def columns(self) -> dict[str, str]:
        return {group.name: group.value for group in self.groups}

    @property
    def numeric(self) -> list[Named]:
        """Its columns that hold numbers."""
        return [g for g in self.groups if g.name != ATTEMPT and not math.isnan(number_in(g.value))]

    def measure(self, name: str) -> float:
        """From its measures or its columns; NaN if it has none of that name."""
        found = (each.value for each in (*self.measures, *self.groups) if each.name == name)
        return number_in(next(found, ""))

    @property
    def failed(self) -> bool:
        """Whether it got no template or no answer. The other outcomes say how it was judged."""
        return self.outcome not in _ANSWERED


def entries_of(count: int, like: Sequence[Entry] = (), **columns: Iterable[object]) -> list[Entry]:
    """The fields that have no column are those of the entries that they are `like`, or the usual.

    A frozen record is slow to make one at a time.
    """
    made = list(map(object.__new__, repeat(Entry, count)))
    for field in fields(Entry):
        usual = map(attrgetter(field.name), like) if like else repeat(field.default)
        deque(map(vars(Entry)[field.name].__set__, made, columns.get(field.name, usual)), 0)
    return made


@dataclass(frozen=True, slots=True)
class Attack:
    """Its score for the person whom it shows. It has none if the algorithm refused it."""

    kind: str
    image: str
    subject: str
    score: float | None = None


@dataclass(frozen=True)
class Attacks:
    """As they fared under one policy."""

    policy: Policy | None = None
    attacks: tuple[Attack, ...] = children("attack")


ATTACKS, ATTACK_KIND = "attacks", "attack"
"""The name of the attacks' probe set, and the column that gives each one's kind."""
CROWD = "crowd"
"""The name of the probe set of strangers. Their subjects start with it, and a slash."""


@dataclass(frozen=True)
class ProbeSet:
    """Further tests against the run's references, kept so that any policy can be applied to them.

    The file has a row for each: its vector where the run has vectors, and else its scores.
    """

    name: str
    scores_file: str
    folder: str | None = None
    tests: tuple[Entry, ...] = children("test")
