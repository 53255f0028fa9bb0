"""What a job is told of the page, and how it adds to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from stand.model.answers import Ranking
from stand.reports.html.pictures import Album
from stand.reports.html.sections import Section


class Place(StrEnum):
    FIGURES = "figures"
    HEADER = "header"
    BEFORE_GROUPS = "before-groups"
    AFTER_GROUPS = "after-groups"
    END = "end"


@dataclass(frozen=True)
class PagePart:
    """The `template`, by its path from `stand/jobs`, gets the page's names and the `context`."""

    place: Place
    template: str
    context: Mapping[str, Any]
    link: tuple[str, str] | None = None
    """The id and the title of its section, for the list at the top."""
    folders: Sequence[Path] = ()
    """Those that its text may name. The page does not say where they lie."""


@dataclass(frozen=True)
class Page:
    """`folder` holds the results. `finding` is what the command that writes the page has found."""

    ranking: Ranking
    sections: Sequence[Section]
    album: Album
    folder: Path
    finding: object

    def has_finding(self, name: str) -> bool:
        return (self.folder / f"{name}.json").is_file()
