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
        self._key = name_key(name)
        entries = (e for run in runs for e in (*run.references, *run.tests, *run.left_out))
        self.images = {entry.image for entry in entries if self.is_on(entry)}
        # Bare numbers and row names would be found in every message.
        names = {unicodedata.normalize(form, name.strip()) for form in ("NFC", "NFD")}
        names |= {image for image in self.images if "/" in image or "." in image}
        words = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self._named = re.compile(rf"(?<![^\W_])(?<!\d\.)(?:{words})(?![^\W_]|\.\d)", re.IGNORECASE)

    def is_on(self, entry: Entry) -> bool:
        return name_key(entry.subject) == self._key or self.is_filed(entry.image)

    def is_filed(self, image: str) -> bool:
        """Their folder may have been joined to another subject, or have given no result."""
        path = PurePosixPath(image.replace("\\", "/"))
        return name_key(path.parent.name or path.stem) == self._key

    def is_named(self, text: str) -> bool:
        return self._named.search(text) is not None

    def blanked(self, text: str) -> str:
        return self._named.sub(_BLANK, text)
