"""Rates and thresholds in a door owner's words."""

import math
from collections.abc import Callable

from stand.common.text import counted, percent
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates


def one_in(share: float, rounded: Callable[[float], int] = round) -> str:
    if share > 0.25:
        return percent(rounded(100 * share) / 100)
    return f"1 in {float(f'{1 / max(share, 1e-15):.2g}'):,.0f}"


def span(low: float | None, high: float | None) -> str:
    """An interval, rounded outwards to the second digit of its upper end."""
    if low is None or not high:
        return "–"
    unit = min(0.01, 10 ** (math.floor(math.log10(high)) - 1))
    low, high = math.floor(low / unit) * unit, min(1, math.ceil(high / unit) * unit)
    return f"{percent(low).removesuffix('%')}–{percent(high)}"


def people(count: int) -> str:
    return counted(count, "person", "people")


def rate_names(rates: Rates, gallery: int | None) -> tuple[str, str]:
    return ("FPIR", "FNIR") if gallery else (f"{rates} FAR", "FRR")


def kind_of(point: OperatingPoint) -> str:
    basis = f", {point.basis}" if point.basis else ""
    return f"{point.gallery:,} enrolled{basis}" if point.gallery else point.rates


def terms_of(rates: Rates, far_max: float, gallery: int | None) -> str:
    if gallery:
        return f"FNIR at FPIR ≤ {percent(far_max)} with {people(gallery)} enrolled"
    return f"{rates} FRR at FAR ≤ {percent(far_max)}"


def with_unit(value: object, unit: str | None) -> str:
    return f"{value}{unit or ''}" if len(unit or "") < 2 else f"{value} {unit}"


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.2g}" if seconds < 0.01 else f"{seconds * 1000:,.0f}"
