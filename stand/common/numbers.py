"""Numbers as people type them."""

import math
import re
from decimal import ROUND_FLOOR, Context
from fractions import Fraction

from stand.common.errors import StandError

_GROUPING = re.compile(r"(?<=[0-9])[, _](?=[0-9]{3}\b)")
_SMALLEST_SHARE = 1e-15


def exact(number: float) -> Fraction:
    """The decimal that was typed, not the binary float nearest to it."""
    return Fraction(str(number))


def rounded_down(number: float, above: float) -> float:
    """`number` cut to four significant digits, or as many more as keep it `above`."""
    cuts = (Context(digits, ROUND_FLOOR).create_decimal(str(number)) for digits in range(4, 18))
    return next(float(cut) for cut in cuts if float(cut) > above)


def digits_of(number: float) -> int:
    """The significant digits that print it exactly."""
    return next(n for n in range(6, 18) if float(f"{number:.{n}g}") == number)


def spread(count: int, most: int) -> list[int]:
    """Up to `most` of `count` indices, evenly from the first to the last."""
    return sorted({step * (count - 1) // (most - 1) for step in range(most)} if count else ())


def share(value: float | str, name: str, *, zero: bool = True, one: bool = True) -> float:
    """Read 0.01, 1%, ≤ 1% or 1:100. `zero` and `one` say whether those ends make sense."""
    text = re.sub(r"^(?:≤|<=?)", "", str(value).strip()).strip()
    if odds := re.fullmatch(r"1(?: in | ?[:/] ?)([1-9][0-9]{0,14})", _GROUPING.sub("", text)):
        text = repr(1 / int(odds[1]))
    try:
        number = float(text.removesuffix("%").replace(",", "."))
        if text.endswith("%"):
            number = float(exact(number) / 100)
    except ValueError:
        raise StandError(f'{name} is "{text}", not a number. Write it like 0.01 or "1%".') from None
    if 1 < number <= 100 and not text.endswith("%"):
        raise StandError(
            f"{name} is {text}, but a share lies between 0 and 1. "
            f'For {number:g} percent, write {number / 100:g} or "{number:g}%".'
        )
    if not (_SMALLEST_SHARE <= number < 1 or (zero and number == 0) or (one and number == 1)):
        low, high = "at least" if zero else "above", "at most" if one else "below"
        raise StandError(f"{name} is {text}, but it must be {low} 0 and {high} 1.")
    return number


def error_rate(value: float | str, name: str) -> float:
    """A limit on errors. A bare 1 is nearly always meant as 1%, and would let everything pass."""
    rate = share(value, name)
    if rate == 1 and "%" not in str(value):
        raise StandError(f'{name} is {value}, which could mean "1%" or "100%". Write one of those.')
    return rate


def number_in(cell: str) -> float:
    """NaN unless the cell is a finite number."""
    value = cell_value(cell)
    return value if value is not None and math.isfinite(value) else math.nan


_WRAPPED = re.compile(
    r"(?:tensor\(|array\(|np\.float\d+\(|(?=\[))\[* *([^][(), ]+) *]*(?:(?:, *\w+=[^,]+)*\))?"
)
"""One number, as Python prints a tensor or a list."""
_FAILED_CELLS = frozenset({"", "nan", "na", "n/a", "#n/a", "none", "null"})


def cell_value(text: str) -> float | None:
    """NaN for a word that marks a failure, and None for any other text. 62% is 0.62."""
    plain = text.replace(",", ".").replace("−", "-")
    try:
        return float(f"{plain[:-1].rstrip()}e-2" if plain.endswith("%") else plain)
    except ValueError:
        if inner := _WRAPPED.fullmatch(text):
            return cell_value(inner[1])
        return math.nan if text.lower() in _FAILED_CELLS else None
