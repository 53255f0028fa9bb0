"""How a person is recognised in what the stand has stored."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath

from stand.common.text import name_key
from stand.model.result import Entry, Result

_BLANK = "[forgotten]"


class Person:
    def __init__(self, name: str, runs: Iterable[Result]) -> None:
        runs = list(runs)
        self._key = name_key(name)
        entries = {
            (e.image, e.subject) for r in runs for e in (*r.references, *r.tests, *r.left_out)
        }
        entries |= {(a.image, a.subject) for r in runs for each in r.attacks for a in each.attacks}
        entries |= {(e.image, e.subject) for r in runs for each in r.probe_sets for e in each.tests}
        subjects = {subject for _, subject in entries}
        # "Andy" is no mention of Andy where it is a part of another subject, Andy_Roddick.
        self._longer = [s for s in subjects if self._key in name_key(s) != self._key]
        names = {unicodedata.normalize(form, name.strip()) for form in ("NFC", "NFD")}
        self._named = self._finder(names)
        self._by_file_name = self._key in map(name_key, subjects) and any(
            map(str.isalpha, name[2:])
        )
        self.images = {image for image, subject in entries if self._shows(image, subject)}
        self._of_others = {image for image, _ in entries} - self.images
        # Bare numbers and row names would be found in every message.
        self._named = self._finder(names | {i for i in self.images if "/" in i or "." in i})

    @property
    def is_a_word_in_others_paths(self) -> bool:
        """Such as "night", which is then no person."""
        return not self.images and any(map(self.is_named, self._of_others))

    def is_on(self, entry: Entry) -> bool:
        return entry.image in self.images and self._shows(entry.image, entry.subject)

    def is_logged(self, image: str) -> bool:
        """The log also has runs that gave no result."""
        return image in self.images or (image not in self._of_others and self._shows(image, ""))

    def is_named(self, text: str) -> bool:
        return any(match["own"] for match in self._named.finditer(text))

    def blanked(self, text: str) -> str:
        return self._named.sub(lambda match: _BLANK if match["own"] else match[0], text)

    def _shows(self, image: str, subject: str) -> bool:
        """Their folder may have been joined to another subject, or their photo misfiled."""
        path = PurePosixPath(image.replace("\\", "/"))
        home = subject if subject in path.parts[:-1] else path.parent.name or path.stem
        misfiled = self._by_file_name and self.is_named(path.name)
        return misfiled or self._key in (name_key(subject), name_key(home))

    def _finder(self, names: set[str]) -> re.Pattern[str]:
        others, own = (
            "|".join(map(re.escape, sorted(each, key=len, reverse=True))) or "(?!)"
            for each in (self._longer, names)
        )
        either = f"(?:{others}|(?P<own>{own}))"
        return re.compile(rf"(?<![^\W_])(?<!\d\.){either}(?![^\W_]|\.\d)", re.IGNORECASE)
