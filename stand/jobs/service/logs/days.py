"""The days in a log's column of times."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from stand.common.errors import StandError

EPOCH = re.compile(r"[0-9]{10}([0-9]{3})*([.,][0-9]*)?")
_YEAR_FIRST = re.compile(r"([0-9]{4})([-/.]?)([0-9]{1,2})\2([0-9]{1,2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/.])([0-9]{1,2})\2([0-9]{4})")
_FIRST_DAY = date(1970, 1, 1).toordinal()


def ordinals(path: Path, starts: Sequence[str]) -> list[int]:
    """From the first ten characters of each time, or its count of days since 1970. 0 for none."""
    readings = set()
    for day_first in (True, False):
        with suppress(ValueError):
            readings.add(tuple(_ordinal(path, text, day_first) for text in starts))
    if len(readings) != 1:
        cause = "could have the day or the month first" if readings else "are not all real days"
        raise StandError(
            f'The times in {path}, such as "{max(starts)}", {cause}. Write them like '
            "2026-03-01 08:15."
        )
    return list(readings.pop())


def _ordinal(path: Path, text: str, day_first: bool) -> int:
    if not text:
        return 0
    if text.startswith("@"):
        return _FIRST_DAY + int(text[1:])
    if found := _YEAR_FIRST.match(text):
        return date(int(found[1]), int(found[3]), int(found[4])).toordinal()
    if found := _YEAR_LAST.match(text):
        day, month = (found[1], found[3]) if day_first or found[2] == "." else (found[3], found[1])
        return date(int(found[4]), int(month), int(day)).toordinal()
    raise StandError(
        f'{path} has a time that starts "{text}". Write it like 2026-03-01 08:15, or in seconds '
        "since 1970."
    )
