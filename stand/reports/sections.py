"""What the page says of each algorithm, and of each bad condition."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from stand.analysis.conditions import CLEAN, with_unit
from stand.analysis.exploring import (
    CurvePoint,
    curve_points,
    gallery_points,
    usual_points,
    worst_errors,
)
from stand.analysis.operating_points import CONFIDENCE, unasked_point
from stand.analysis.sentences import is_settled
from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import percent
from stand.model.answers import NOT_TESTED, Ranking, Standing
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates
from stand.model.runs import RecognitionRun
from stand.model.verdicts import EventResult, SeverityCurve
from stand.reports import charts
from stand.reports.axes import Chart
from stand.reports.pictures import Album, Shot
from stand.reports.tables import span
from stand.scores.stored import open_scores

ERRORS_IN_SIGHT = 6
_ERRORS_OF_THE_BEST = 24
_WITH_GALLERIES = 3


class Mistake(NamedTuple):
    genuine: bool
    score: float
    shots: tuple[Shot, Shot]


@dataclass
class Section:
    """All of it is at the ranking's terms, whatever the run's own were."""

    run: RecognitionRun
    standing: Standing
    curve: Sequence[CurvePoint]
    kinds: Sequence[OperatingPoint] = ()
    usual: Sequence[OperatingPoint] = ()
    galleries: Sequence[OperatingPoint] = ()
    mistakes: Sequence[Mistake] = ()

    @property
    def thresholds(self) -> Sequence[OperatingPoint]:
        size = self.standing.point.gallery
        return [point for point in self.galleries if point.gallery == size] if size else self.usual

    @property
    def warnings(self) -> list[str]:
        """Without what was said of a fault tree at another threshold."""
        notes = (note.text for note in self.run.warnings)
        return [text for text in notes if self.standing.tree != NOT_TESTED or CLEAN not in text]

    @property
    def at_trees_threshold(self) -> bool:
        return bool(
            self.run.fault_tree and self.run.fault_tree.threshold == self.standing.point.threshold
        )


def section_of(
    ranking: Ranking, run: RecognitionRun, place: int, album: Album, errors: int | None
) -> Section:
    standing, rates = ranking.standings[place], ranking.rates
    try:
        comparisons = open_scores(run)
    except StandError as error:
        notice(f"The report shows less of {run.algorithm}. {error}")
        return Section(run, standing, curve_points(run, None, rates))
    section = Section(run, standing, curve_points(run, comparisons, rates))
    section.kinds = [
        point
        if point.far_max == ranking.far_max
        else unasked_point(comparisons, point.rates, ranking.far_max)
        for point in run.operating_points
    ]
    section.usual = usual_points(run, comparisons, rates) if section.curve else ()
    if place < _WITH_GALLERIES or ranking.gallery:
        section.galleries = gallery_points(comparisons, ranking.far_max, ranking.gallery)
    most = (ERRORS_IN_SIGHT if place else _ERRORS_OF_THE_BEST) if errors is None else errors
    section.mistakes = [
        Mistake(
            each.genuine,
            each.score,
            (
                album.of_run(run, run.tests[each.test], False),
                album.of_run(run, run.references[each.reference], True),
            ),
        )
        for each in worst_errors(comparisons, standing.point, most)
    ]
    return section


def explorer(ranking: Ranking, sections: Sequence[Section]) -> list[dict[str, Any]]:
    """For each algorithm and size of gallery, exact points from strict to lax."""

    def entry(threshold: str, far: float, frr: float, note: str = "") -> list[object]:
        return [threshold, far, frr, percent(far), percent(frr), note]

    def in_full(point: OperatingPoint) -> list[object]:
        note = (
            f"95% intervals: {span(point.far_low, point.far_high)} let in, "
            f"{span(point.frr_low, point.frr_high)} turned away."
        )
        note += f" These rates are {point.basis}." if point.basis else ""
        note += "" if is_settled(point, CONFIDENCE) else " The data does not settle them."
        return entry(point.printed_threshold, point.far or 0, point.frr or 0, note)

    found = []
    for section in sections:
        chosen = section.standing.point
        tested = (
            "one-to-one checks"
            if ranking.rates is Rates.PER_PAIR
            else f"{section.run.enrolled:,}, as tested"
        )
        sizes: dict[int | None, dict[tuple[float, float], list[object]]] = {
            None: {
                (p.far, p.frr): entry(p.threshold, p.far, p.frr)
                for p in section.curve
                if p.threshold
            }
        }
        for point in (*section.usual, *section.galleries, chosen):
            if point.threshold is not None:
                sizes.setdefault(point.gallery, {})[point.far or 0, point.frr or 0] = in_full(point)
        sign = section.run.setup.sign
        scenes = [
            {
                "name": f"{size:,}" if size else tested,
                "terms": ["FPIR", "FNIR"] if size else [f"{ranking.rates} FAR", "FRR"],
                "start": chosen.printed_threshold if size == chosen.gallery else None,
                "points": sorted(points.values(), key=lambda each: -sign * float(str(each[0]))),
            }
            for size, points in sorted(sizes.items(), key=lambda item: item[0] or 0)
            if points
        ]
        if scenes:
            found.append(
                {
                    "name": section.run.algorithm,
                    "rule": "below" if sign < 0 else "above",
                    "scenes": scenes,
                }
            )
    return found


@dataclass
class Condition:
    """One parameter of an event: its curves, and a sample at each severity."""

    event: EventResult
    samples: list[tuple[str, str]]
    curves: list[tuple[int, str, SeverityCurve]] = field(default_factory=list)

    @property
    def chart(self) -> Chart:
        return charts.severity(self.curves, 1 - self.event.max_error)


def conditions_of(sections: Sequence[Section], album: Album) -> list[Condition]:
    """Algorithms share a chart where their trees have the same event."""
    found: dict[tuple[object, ...], Condition] = {}
    for place, section in enumerate(sections):
        run = section.run
        tested = run.fault_tree and section.standing.tree != NOT_TESTED
        for event in run.fault_tree.events if run.fault_tree and tested else ():
            for curve in event.severities:
                key = event.name, curve.parameter, event.max_error, event.perturbation
                if key not in found:
                    pictures = (
                        (with_unit(n.value, curve), album.stored(run.path, n.picture))
                        for n in curve.levels
                    )
                    found[key] = Condition(
                        event, [(value, picture) for value, picture in pictures if picture]
                    )
                found[key].curves.append((place, run.algorithm, curve))
    return list(found.values())
