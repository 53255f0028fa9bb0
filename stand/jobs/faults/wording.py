"""A fault tree's events in words."""

from collections.abc import Callable

from stand.common.numbers import exact
from stand.common.text import counted, percent
from stand.jobs.faults.records import EventResult, FaultTree, SeverityCurve
from stand.jobs.faults.weak_spots import Reach, hidden_weak_spot, reaches, weak_spot
from stand.model.answers import Ranking
from stand.reports.tables.table import Table, share, text
from stand.reports.wording.phrases import ON_AVERAGE, with_unit

NOT_TESTED = "not tested"


def tree_verdict(tree: FaultTree) -> str | None:
    return ON_AVERAGE if tree.verdict == "pass" and hidden_weak_spot(tree) else tree.verdict


def event_verdict(event: EventResult) -> str | None:
    return ON_AVERAGE if event.verdict == "pass" and weak_spot(event) else event.verdict


def side_by_side(ranking: Ranking) -> Table | None:
    """Events down, and across the algorithms that have the first one's tree."""
    pairs = zip(ranking.runs, ranking.standings, strict=True)
    trees: dict[str, FaultTree] = {
        run.algorithm: run.fault_tree
        for run, own in pairs
        if run.fault_tree and own.tree != NOT_TESTED
    }
    first = next(iter(trees.values()), None)
    trees = {name: tree for name, tree in trees.items() if first and tree.terms == first.terms}
    if first is None or len(trees) < 2:
        return None

    def errors(tree: FaultTree) -> Callable[[EventResult], float | None]:
        shares = {event.id: 1 - event.share for event in tree.events if event.share is not None}
        return lambda event: shares.get(event.id)

    return Table.of(
        "Errors under each fault, each algorithm at its own threshold",
        [event for event in first.events if event.share is not None],
        text("event", "name"),
        share("limit", "max_error"),
        *(share(name, errors(tree)) for name, tree in trees.items()),
    )


def event_summary(event: EventResult, with_far: bool = True) -> str:
    """What to say beside an event's name, most important first."""
    parts = []
    if event.share is not None:
        sampled = " sampled" if event.method == "statistical" else ""
        parts.append(f"{percent(1 - event.share)} errors, limit {percent(event.max_error)}")
        parts.append(f"{event.recognized:,} of {event.samples:,}{sampled}, target {event.target:,}")
    if event.on:
        parts.append("on both sides" if event.on == "both" else "on the references")
    if event.verdict == "pass" and (spot := weak_spot(event)):
        at = f"{spot.curve.parameter} {with_unit(spot.level.value, spot.curve.unit)}"
        parts.append(
            f"that is on average, with {spot.level.recognized:,} of {spot.level.images:,} at {at}"
        )
    if len(event.rounds) > 1:
        parts.append(f"after {counted(len(event.rounds) - 1, 'retest')}")
    if event.gate and event.measured is not None:
        parts.append(f"error {percent(event.measured)} of a budget of {percent(event.budget)}")
    breaking = [curve for curve in event.severities if curve.breaking_point]
    if event.loss is not None and event.share is not None:
        clean, change = event.share + event.loss, "loses" if event.loss >= 0 else "gains"
        parts.append(f"{change} {abs(event.loss) * 100:.2g} points from the clean {percent(clean)}")
        if round(1 - clean, 12) > event.max_error:  # so no breaking point is the fault's doing
            breaking = []
            parts.append("clean images already miss the target")
    parts += [f"{curve.parameter} {breaking_point(curve, event)}" for curve in breaking]
    if event.far_exceeded and with_far:
        parts.append(
            f"its FAR of {percent(event.far)} with the tested references is too high for the limit"
        )
    if event.failures:
        parts.append(f"{event.failures:,} gave no template, as when no face is found")
    return "; ".join(parts)


def breaking_point(curve: SeverityCurve, event: EventResult) -> str:
    """It says whether the curve broke there, or was tested no further."""
    if curve.neutral is None:
        return curve.breaking_point or ""
    levels = {float(level.value): level for level in curve.levels}

    def at(value: float) -> str:
        return with_unit(levels[value].value, curve.unit)

    def in_words(side: Reach) -> str:
        if side.breaks is None:
            direction = "up" if side.rising else "down"
            return f"passes as far as tested, {direction} to {at(side.holds or 0)}"
        if side.holds is None:
            return f"fails already at {at(side.breaks)}"
        return f"passes at {at(side.holds)} and fails at {at(side.breaks)}"

    return ", and ".join(map(in_words, reaches(levels, curve.neutral, exact(event.max_error))))
