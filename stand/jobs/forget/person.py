"""How a person is recognised in what the stand has stored."""

import html
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import quote

import markupsafe

from stand.common.text import name_key, printable
from stand.model.entries import Entry
from stand.model.result import Result
from stand.reports.tables.files import as_latex, as_markdown

_BLANK = "[forgotten]"


class Person:
    def __init__(self, name: str, runs: Iterable[Result]) -> None:
        runs = list(runs)
        self.key = name_key(printable(name))
        entries = {entry for run in runs for entry in _images_in(run)}
        subjects = {subject for _, subject in entries}
        # "Andy" is no mention of Andy where it is a part of another subject, Andy_Roddick.
        self._longer = [s for s in subjects if self.key in name_key(s) != self.key]
        names = {unicodedata.normalize(form, name.strip()) for form in ("NFC", "NFD")}
        names |= {subject for subject in subjects if name_key(subject) == self.key}
        self._named = self._finder(names)
        self._by_file_name = any(map(self.is_subject_of, runs)) and any(map(str.isalpha, name[2:]))
        self.images = {image for image, subject in entries if self._shows(image, subject)}
        self._names, self._aliases = names, set[str]()
        self._of_others = {image for image, _ in entries}
        self.add_images((), runs)

    def add_images(self, files: Collection[str], runs: Sequence[Result]) -> None:
        """Files with these names are theirs, and so are their photos under an earlier name."""
        listed = [(run, (*run.references, *run.tests, *run.left_out)) for run in runs]
        entries = [entry for _, own in listed for entry in own]
        digests = {entry.digest for entry in entries if self.is_on(entry)} - {None}
        self._aliases |= {*files}
        for run, own in listed:
            theirs = [e for e in own if e.digest in digests or PurePosixPath(e.image).name in files]
            self._aliases |= {entry.image for entry in theirs}
            if not self.is_subject_of(run):
                sizes, shares = (Counter(e.subject for e in each) for each in (own, theirs))
                self._aliases |= {e.image for e in own if 2 * shares[e.subject] > sizes[e.subject]}
        self._aliases -= self.images
        self._by_file_name |= bool(files) and any(map(str.isalpha, self.key[2:]))
        self._of_others -= self.images | self._aliases
        # Bare numbers and row names would be found in every message.
        paths = {image for image in self.images | self._aliases if "/" in image or "." in image}
        self._named = self._finder(self._names | paths)

    @property
    def image_count(self) -> int:
        return len(self.images) or len({PurePosixPath(image).name for image in self._aliases})

    def is_called(self, name: str) -> bool:
        return name_key(name) == self.key

    @property
    def is_a_word_in_others_paths(self) -> bool:
        """Such as "night", which is then no person."""
        return not self.image_count and any(map(self.is_named, self._of_others))

    def is_subject_of(self, run: Result) -> bool:
        return any(name_key(subject) == self.key for _, subject in _images_in(run))

    def is_on(self, entry: Entry) -> bool:
        is_listed = entry.image in self.images and self._shows(entry.image, entry.subject)
        return is_listed or entry.image in self._aliases

    def is_logged(self, image: str) -> bool:
        """The log also has runs that gave no result."""
        is_listed = image in self.images or image in self._aliases
        return is_listed or (image not in self._of_others and self._shows(image, ""))

    def is_named(self, text: str) -> bool:
        return any(match["own"] for match in self._named.finditer(text))

    def blanked(self, text: str) -> str:
        return self._named.sub(lambda match: _BLANK if match["own"] else match[0], text)

    def _shows(self, image: str, subject: str) -> bool:
        """Their folder may have been joined to another subject, or their photo misfiled."""
        path = PurePosixPath(image.replace("\\", "/"))
        home = subject if subject in path.parts[:-1] else path.parent.name or path.stem
        misfiled = self._by_file_name and self.is_named(path.name)
        return misfiled or self.key in (name_key(subject), name_key(home))

    def _finder(self, names: set[str]) -> re.Pattern[str]:
        others, own = (
            "|".join(map(re.escape, sorted(_spellings(each), key=len, reverse=True))) or "(?!)"
            for each in (self._longer, names)
        )
        either = f"(?:{others}|(?P<own>{own}))"
        return re.compile(rf"(?<![^\W_])(?<!\d\.){either}(?![^\W_]|\.\d)", re.IGNORECASE)


def _images_in(run: Result) -> Iterator[tuple[str, str]]:
    """Each with its subject."""
    further = (entry for each in run.probe_sets for entry in each.tests)
    yield from (
        (e.image, e.subject) for e in (*run.references, *run.tests, *run.left_out, *further)
    )
    yield from ((a.image, a.subject) for each in run.attacks for a in each.attacks)


def _spellings(names: Iterable[str]) -> set[str]:
    """As they stand in any of the formats that the stand writes."""
    escapes: tuple[Callable[[str], str], ...] = (
        str,
        as_latex,
        as_markdown,
        html.escape,
        markupsafe.escape,
        partial(quote, errors="surrogateescape"),
        lambda text: json.dumps(text)[1:-1],
        lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
        lambda text: text.replace('"', '""'),
    )
    plain = {form for name in names for form in (name, printable(name))}
    return {str(escape(form)) for form in plain for escape in escapes}
