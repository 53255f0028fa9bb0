"""Users' text and numbers, made fit to show."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_SMALLEST_PERCENTAGE, _SMALLEST_LIMIT = 1e-12, 1e-15

_SPACES = re.compile("[ \xa0\u2000-\u200a\u202f\u205f\u3000]+")
_DIGITS = re.compile(r"([0-9]{1,18})")


def printable(text: object) -> str:
    """Spell out control characters and undecodable bytes, which XML and terminals cannot hold."""
    return text if (text := str(text)).isprintable() else _UNPRINTABLE.sub(_spelled, text)


def _spelled(match: re.Match[str]) -> str:
    code = ord(match.group())
    if 0xDC80 <= code <= 0xDCFF:  # how Python carries a file name's undecodable byte
        code -= 0xDC00
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"


def plain_spaces(name: str) -> str:
    """Nobody sees the difference between one space, two, and one that does not break."""
    if not name.isascii() or "  " in name:
        name = _SPACES.sub(" ", name.replace("\u200b", "").replace("\ufeff", ""))
    return name.strip()


def name_key(name: str) -> str:
    """The form in which names that differ only in case, spaces or Unicode composition are equal."""
    return plain_spaces(unicodedata.normalize("NFC", name.casefold()))


def natural(name: str) -> tuple[str, str]:
    """A sort key that puts s2 before s10."""
    parts = _DIGITS.split(name)
    for at in range(1, len(parts), 2):
        parts[at] = parts[at].zfill(18)
    return "\0".join(parts), name


def percent(share: float | None) -> str:
    """Three significant digits, and more where those would round up to 100%."""
    if share is None:
        return "–"
    if 0 < share < _SMALLEST_PERCENTAGE:
        return scientific(share) if share >= _SMALLEST_LIMIT else "0%"
    digits = 3
    while share < 1 and float(f"{share * 100:.{digits}g}") >= 100 and digits < 17:
        digits += 1
    rounded = Decimal(f"{share * 100:.{digits}g}")
    return f"{rounded:f}%"


def scientific(share: float) -> str:
    digits, _, power = f"{share:.1e}".partition("e")
    return f"{digits.removesuffix('.0')}e{int(power)}" if share else "0"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def sentence(text: str) -> str:
    """End with a full stop, unless it has an ending of its own."""
    return text if text.endswith((".", "?", "!")) else f"{text}."


def first_few(names: Sequence[str], most: int = 3, of: int = 0) -> str:
    """The first few of many names, or `of` more than are given."""
    rest = max(len(names), of) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def spreadsheet_safe(cell: str) -> str:
    """Keep a spreadsheet from running a name as a formula. `spreadsheet_text` undoes it."""
    return "'" + cell if cell.lstrip("'").startswith(("=", "+", "-", "@")) else cell


def spreadsheet_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and spreadsheet_safe(cell) != cell else cell


def moment(stamp: str, seconds: bool = False) -> str:
    """A stored time as people write it, to the minute or the second."""
    return stamp[: 19 if seconds else 16].replace("T", " ")


def near_twins(names: Iterable[str]) -> str | None:
    """Two names that differ only by a stray mark at either end, or by the width of letters."""
    first: dict[str, str] = {}
    for name in names:
        twin = first.setdefault(
            name_key(unicodedata.normalize("NFKC", name)).strip(" .,;:。"), name
        )
        if twin != name:
            return f'"{twin}" and "{name}"'
    return None
