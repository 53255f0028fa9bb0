"""Rates and thresholds in a door owner's words."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context

from stand.common.text import counted, percent
from stand.model.figures import Estimate, OperatingPoint, Origin
from stand.model.kinds import Basis, Rates

ON_AVERAGE = "pass on average"
NONE_SEEN = "none seen"


def value_of(estimate: Estimate) -> str:
    """A rate of 0 for a gallery that was never tested would claim too much."""
    is_unseen = estimate.basis is Basis.PROJECTED and estimate.rate == 0
    return NONE_SEEN if is_unseen else percent(estimate.rate)


def rounded(bound: float, up: bool) -> float:
    """Outwards, to the three digits that every rate is printed with."""
    return float(Context(3, ROUND_CEILING if up else ROUND_FLOOR).create_decimal(f"{bound:.12g}"))


def at_most(high: float | None) -> str:
    return percent(None if high is None else rounded(high, up=True))


def at_least(low: float | None) -> str:
    return percent(None if low is None else rounded(low, up=False) if low > 1e-7 else 0)


def span(low: float | None, high: float | None) -> str:
    return (
        "–" if low is None or high is None else f"{at_least(low).removesuffix('%')}–{at_most(high)}"
    )


def basis_note(basis: Basis | None) -> str:
    """A measured rate needs no remark, and the word would be taken for the kind of threshold."""
    return "" if basis in (None, Basis.MEASURED) else f", {basis}"


def with_bound(estimate: Estimate) -> str:
    return f"{value_of(estimate)}, at most {at_most(estimate.high)}"


def bounds_note(confidence: float | None) -> str:
    """For a table's title. The points of earlier formats have no confidence of their own."""
    if confidence is None:
        return "95% intervals below"
    return f"bounds below, each with {percent(confidence)} confidence"


def origin_of(point: OperatingPoint) -> str | None:
    words = {
        Origin.PROVED: "proved",
        Origin.UNPROVED: "not proved",
        Origin.MEASURED: "as measured",
        Origin.GIVEN: "given",
    }
    return words[point.origin] if point.origin and point.threshold is not None else None


def people(count: int) -> str:
    return counted(count, "person", "people")


def rate_names(rates: Rates, gallery: int | None) -> tuple[str, str]:
    return ("FPIR", "FNIR") if gallery else (f"{rates} FAR", "FRR")


def kind_of(point: OperatingPoint) -> str:
    return f"{point.gallery:,} enrolled{basis_note(point.basis)}" if point.gallery else point.rates


def terms_of(rates: Rates, far_max: float, gallery: int | None) -> str:
    if gallery:
        return f"FNIR at FPIR ≤ {percent(far_max)} with {people(gallery)} enrolled"
    return f"{rates} FRR at FAR ≤ {percent(far_max)}"


def with_unit(value: object, unit: str | None) -> str:
    return f"{value}{unit or ''}" if len(unit or "") < 2 else f"{value} {unit}"


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.2g}" if seconds < 0.01 else f"{seconds * 1000:,.0f}"


def let_in(point: OperatingPoint) -> str:
    """What its FAR counts, in plain words."""
    if point.by_pair:
        return "Impostors let in"
    is_of_strangers = point.crowd or point.rates is Rates.OPEN_SET
    return "Strangers let in" if is_of_strangers else "Taken for someone else"
