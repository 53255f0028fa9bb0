"""Fault trees on the page: each algorithm's verdicts, and a chart for each bad condition."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from stand.jobs.faults import wording
from stand.jobs.faults.records import EventResult, FaultTree, SeverityCurve, TreeCode
from stand.jobs.faults.wording import NOT_TESTED
from stand.model.answers import Standing
from stand.model.result import Result
from stand.reports.charts.chart import Axis, Chart, Series
from stand.reports.html.parts import Page, PagePart, Place
from stand.reports.html.pictures import Album
from stand.reports.tables.table import Table, share, text
from stand.reports.wording.phrases import with_unit


@dataclass(frozen=True)
class Verified:
    """An algorithm with a tree."""

    run: Result
    standing: Standing
    is_chosen: bool

    @property
    def tree(self) -> FaultTree | None:
        """If its figures hold at this threshold."""
        checks = (check for check in self.standing.checks if check.code is TreeCode.FAULT_TREE)
        return self.run.fault_tree if any(check.cause is None for check in checks) else None

    @property
    def at_trees_threshold(self) -> bool:
        return bool(self.tree and self.tree.threshold == self.standing.deployment.threshold)

    @property
    def weakest(self) -> EventResult | None:
        if self.tree is None or self.standing.tree == NOT_TESTED:
            return None
        return self.tree.weakest


def parts_of_page(page: Page) -> list[PagePart]:
    every = [
        Verified(run, section.standing, section.is_chosen)
        for run, section in zip(page.ranking.runs, page.sections, strict=True)
    ]
    chosen = next((each for each in every if each.is_chosen), None)
    context = {
        "verified": [each for each in every if each.run.setup.faults],
        "chosen": chosen,
        "conditions": conditions_of(every, page.album),
        "trees": wording,
        "side_by_side": wording.side_by_side(page.ranking),
        "events_table": events_table,
    }
    parts = [
        PagePart(
            Place.BEFORE_GROUPS,
            "faults/conditions.html",
            context,
            ("fault-trees", "Bad conditions"),
        )
    ]
    if chosen and (chosen.weakest or chosen.standing.tree == "fail"):
        parts.append(PagePart(Place.FIGURES, "faults/weakest.html", context))
    return parts


@dataclass
class Condition:
    """One parameter of an event: its curves, and a sample at each severity."""

    event: EventResult
    samples: list[tuple[str, str]]
    curves: list[tuple[int, str, SeverityCurve]] = field(default_factory=list)

    @property
    def chart(self) -> Chart:
        return severity_chart(self.curves, 1 - self.event.max_error)


def conditions_of(sections: Sequence[Verified], album: Album) -> list[Condition]:
    """Algorithms share a chart where their trees have the same event."""
    found: dict[tuple[object, ...], Condition] = {}
    for place, section in enumerate(sections):
        run = section.run
        for event in section.tree.events if section.tree else ():
            for curve in event.severities:
                key = event.name, curve.parameter, event.max_error, event.perturbation
                if key not in found:
                    pictures = ((n.value, album.stored(run.path, n.picture)) for n in curve.levels)
                    samples = [(with_unit(value, curve.unit), p) for value, p in pictures if p]
                    found[key] = Condition(event, samples)
                found[key].curves.append((place, run.algorithm, curve))
    return list(found.values())


def severity_chart(curves: Sequence[tuple[int, str, SeverityCurve]], required: float) -> Chart:
    """One parameter of one event, with a line for each algorithm in the style of its rank."""
    first = curves[0][2]
    names = [level.value for level in max((curve.levels for _, _, curve in curves), key=len)]
    series = [
        Series(
            name,
            [names.index(level.value) for level in levels],
            [level.recognized / level.images for level in levels],
            [
                f"{level.recognized:,} of {level.images:,} at {with_unit(level.value, curve.unit)}"
                for level in levels
            ],
            style,
        )
        for style, name, curve in curves
        for levels in [[level for level in curve.levels if level.value in names]]
    ]
    x = Axis(
        first.parameter + (f" ({first.unit})" if first.unit else ""),
        -0.3,
        len(names) - 0.7,
        names=names,
    )
    return Chart(series, x, Axis("recognised", -0.03, 1.03, shares=True), y_rule=required)


def events_table(tree: FaultTree) -> Table:
    return Table.of(
        f"{tree.rates} rates under each fault, with the tested references",
        [event for event in tree.events if event.success is not None],
        text("event", "name"),
        share("FAR", "far"),
        share("FRR", "frr"),
        share("success"),
        text("perturbation"),
    )
