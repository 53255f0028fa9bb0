"""The comparisons of another tool's file, and who is in each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, file_digest
from stand.common.text import name_key, plain_spaces, printable
from stand.metrics.arrays import Bools, Floats
from stand.model.result import Note

MOST_BYTES = 1000 * MEGABYTE

TemplateId = tuple[str, str]
"""A template's subject and its name."""


@dataclass(frozen=True)
class ScoreFile:
    """One entry per comparison, with NaN for a failure. Some formats name nobody."""

    scores: Floats
    genuine: Bools
    probes: Sequence[TemplateId] = ()
    references: Sequence[TemplateId] = ()
    groups: dict[TemplateId, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    folds: Sequence[str] = ()
    distances: bool = False
    source: str | None = None
    """The digests of the files that were read."""
    trials: bool = False
    """Whether these are chosen pairs, which are no search of a gallery even if none is lacking."""
    doubts: Sequence[str] = ()
    path: Path | None = None
    lines: Sequence[int] = ()
    listed: Bools | None = None
    """Given for searches with a shortlist: the rows that hold a candidate's score."""
    has_mates: bool = False
    """Whether a key has said which of those searches are strangers'."""
    attacks: "dict[str, ScoreFile]" = field(default_factory=dict)
    """The rows of each kind of attack, which are no trials."""
    verdicts: str | None = None
    """What the file calls its labels, if they may be the matcher's own answers."""

    of_a_door: bool = False
    """Whether the scores are those of the names that a door gave, and of no others."""
    notes: Sequence[Note] = ()

    def rows(self, kept: Bools) -> "ScoreFile":
        lists: dict[str, Any] = {
            name: list(compress(getattr(self, name), kept))
            for name in ("probes", "references", "folds", "lines")
        }
        listed = None if self.listed is None else self.listed[kept]
        return replace(
            self, scores=self.scores[kept], genuine=self.genuine[kept], listed=listed, **lists
        )


def folder_at(name: str, level: int) -> str:
    return "".join(
        [part for part in re.split(r"[\\/]", name) if part not in ("", ".")][:-1][level - 1 : level]
    )


def source_digest(path: Path) -> str:
    return file_digest(path)[:16]


class Templates:
    """Hands out one object per template, and refuses a subject that is spelled in two ways."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._parties: dict[tuple[str, str | None], TemplateId] = {}
        self._spellings: dict[str, str] = {}

    def party(self, line: int, subject: str, name: str | None) -> TemplateId:
        if (subject, name) not in self._parties:
            if not subject:
                raise StandError(f"{self._path}, line {line}: a subject is empty. Fill it in.")
            own = plain_spaces(normalize("NFC", subject))
            if (first := self._spellings.setdefault(name_key(own), own)) != own:
                raise StandError(
                    f'{self._path}, line {line}: the subjects "{first}" and "{subject}" differ '
                    "only in letter case. Spell one person in one way."
                )
            self._parties[subject, name] = (
                printable(own),
                printable(normalize("NFC", name or own)),
            )
        return self._parties[subject, name]


def same_subject(probes: Sequence[TemplateId], references: Sequence[TemplateId]) -> Bools:
    return np.array([a[0] == b[0] for a, b in zip(probes, references, strict=True)], np.bool_)
