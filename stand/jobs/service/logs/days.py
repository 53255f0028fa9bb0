"""The days in a log's column of times."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from dateutil import parser

from stand.common.errors import StandError

DATE_ORDERS = ("day-first", "month-first")
_LEADING_NUMBER = re.compile(r"([0-9]{1,2})([-/.])[0-9]")
_SHORT_YEAR = re.compile(r"[0-9]{2}[-/.]?[0-9]{2}[-/.]?[0-9]{2}")
_SERIAL = re.compile(r"[0-9]{5}")
_SPREADSHEETS_DAY_0 = date(1899, 12, 30).toordinal()
_NO_DATE = datetime(1, 1, 1)


def ordinals(path: Path, days: Sequence[str], order: str | None) -> list[int]:
    """Of dates without their time of day. 0 stands for none."""
    readings = set()
    if not order and (short := next(filter(_SHORT_YEAR.fullmatch, days), None)):
        raise StandError(
            f'The dates in {path}, such as "{short}", have years of two digits. If the year is '
            "last, give --dates day-first or month-first. Otherwise write them like 2026-03-01."
        )
    for each in [order] if order else DATE_ORDERS:
        with suppress(ValueError, OverflowError):
            readings.add(tuple(_ordinal(text, each == DATE_ORDERS[0]) for text in days))
    if len(readings) > 1:
        raise StandError(
            f'The dates in {path}, such as "{max(days)}", could have the day or the month first. '
            "Say which: --dates day-first, or --dates month-first."
        )
    if not readings:
        odd = next((text for text in days if not _is_day(text, order)), max(days))
        raise StandError(
            f'{path} has the date "{odd[:40]}", which cannot be read like the others. Write '
            "times like 2026-03-01 08:15, or in seconds since 1970."
        )
    return list(readings.pop())


def _is_day(text: str, order: str | None) -> bool:
    for each in [order] if order else DATE_ORDERS:
        with suppress(ValueError, OverflowError):
            return _ordinal(text, each == DATE_ORDERS[0]) >= 0
    return False


def _ordinal(text: str, day_first: bool) -> int:
    if not text:
        return 0
    if _SERIAL.fullmatch(text):
        return _SPREADSHEETS_DAY_0 + int(text)
    leading = _LEADING_NUMBER.match(text)
    day_first = bool(leading and (day_first or leading[2] == "."))
    day = parser.parse(text, default=_NO_DATE, ignoretz=True, dayfirst=day_first)
    # The parser would fill in a missing year, and swap a day and a month that do not fit.
    if day.year == 1 or (leading and int(leading[1]) != (day.day if day_first else day.month)):
        raise ValueError(text)
    return day.toordinal()
