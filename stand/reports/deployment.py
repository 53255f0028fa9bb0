"""Tables about a deployment: the gallery's size, enrolments, groups, and each tree in a line."""

from collections.abc import Iterator

from stand.analysis.conditions import hidden_weak_spot
from stand.analysis.warnings import weakest
from stand.common.text import percent
from stand.model.answers import Disparity, Ranking, Rate, Spread, Standing
from stand.model.verdicts import FaultTree
from stand.reports.tables import TextTable, fraction, rate_cells, span, table_of

_FEWEST_ERRORS = 5
"""With fewer, a ratio between groups says nothing."""


def gallery_table(standing: Standing) -> TextTable:
    rows = [
        {
            "enrolled": f"{p.gallery:,}",
            "threshold": p.printed_threshold,
            **rate_cells(p),
            "basis": p.basis or "",
        }
        for p in standing.gallery_curve
    ]
    return table_of(f"{standing.algorithm} against the size of the gallery", rows, (4,), keep=4)


def enrolments_table(ranking: Ranking) -> TextTable:
    rows = [
        {
            "algorithm": standing.algorithm,
            "combined by": "mean vector" if each.fuse == "mean" else "best score",
            "references": f"{each.references}",
            "people with so many": f"{each.people:,}",
            "threshold": each.point.printed_threshold,
            **rate_cells(each.point),
            "basis": each.point.basis or "–",
            "why not": each.point.reason or "–",
        }
        for standing in ranking.standings
        for each in standing.enrolments
    ]
    title = (
        "Photos enrolled for each person, on the same tests (the ranking uses all, by best score)"
    )
    return table_of(title, rows, (0, 1), keep=7)


def disparity_table(algorithm: str, disparity: Disparity) -> TextTable:
    def cell(rate: Rate) -> str:
        return percent(rate.rate) + (f"\n{span(rate.low, rate.high)}" if rate.trials else "")

    rows = [
        (
            group.value,
            cell(group.fnmr),
            fraction(group.fnmr.errors, group.fnmr.trials),
            cell(group.fmr),
            fraction(group.fmr.errors, group.fmr.trials),
        )
        for group in disparity.groups
    ]
    header = (disparity.column, "FNMR", "genuine pairs", "FMR in the group", "impostor pairs")
    return TextTable(f"{algorithm} by {disparity.column}; 95% intervals below", header, rows)


def cross_table(algorithm: str, disparity: Disparity) -> TextTable:
    rows = [(group.value, *map(percent, group.against.values())) for group in disparity.groups]
    title = f"{algorithm}: FMR of each group's tests (rows) against each group's references"
    return TextTable(title, (disparity.column, *(group.value for group in disparity.groups)), rows)


def disparity_lines(standing: Standing, disparity: Disparity) -> Iterator[str]:
    def line(name: str, spread: Spread) -> str:
        verdict = "The groups differ" if spread.differs else "Chance could explain that"
        return (
            f"{name}: the worst is {spread.worst}, and the ratio to the geometric mean is "
            f"{spread.ratio:.3g} (Gini {spread.gini:.2f}). {verdict}."
        )

    for name, spread in (("FNMR", disparity.fnmr), ("FMR", disparity.fmr)):
        errors = sum(getattr(group, name.lower()).errors for group in disparity.groups)
        if spread and (spread.differs or errors >= _FEWEST_ERRORS):
            yield line(name, spread)
    aim = f"every group's FMR within {percent(disparity.fmr_max)}, which the FAR limit needs"
    if disparity.threshold_for_all is None:
        yield f"No usable threshold keeps {aim}."
    elif disparity.threshold_for_all == standing.point.threshold:
        yield f"On this data the threshold keeps {aim}."
    else:
        yield f"It takes the threshold {disparity.threshold_for_all} to keep {aim}."


def tree_line(algorithm: str, tree: FaultTree) -> str:
    if tree.reason:
        return f"{algorithm} failed {tree.source}. {tree.reason}"
    tested = [event for event in tree.events if event.rounds]
    failed = sum(event.verdict == "fail" for event in tested)
    count = f" in {failed} of {len(tested)} conditions" if failed else ""
    spot = hidden_weak_spot(tree) if tree.verdict == "pass" else None
    average = f' It passed "{spot.event.id}" only on average, with {spot}.' if spot else ""
    return f"{algorithm} {tree.verdict}ed {tree.source}{count}; {weakest(tree)}.{average}"
