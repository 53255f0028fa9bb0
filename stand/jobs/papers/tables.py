"""The tables of `stand table`: plain values, for pandas and for files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from stand.common.errors import StandError
from stand.common.text import scientific
from stand.evaluation.evaluation import Evaluation, Evaluations
from stand.evaluation.rates import KINDS
from stand.evaluation.thresholds.curves import curve_points
from stand.metrics.ordered import Sorted
from stand.model.answers import Ranking, Standing
from stand.model.figures import OperatingPoint
from stand.model.requirements import Requirements
from stand.reports.tables.table import (
    Column,
    Table,
    count,
    exact,
    lower,
    number,
    share,
    text,
    upper,
)
from stand.scores.each_comparison import each_comparison

MOST_ROWS = 20_000_000
_RATES = ("far", "far_low", "far_high", "frr", "frr_low", "frr_high")
_POINT = (
    exact("threshold"),
    *(kind(name) for kind, name in zip((share, lower, upper) * 2, _RATES, strict=True)),
)

Row = tuple[Any, ...]
_Rows = Callable[[Evaluation, Standing, Requirements], Iterator[Row]]


def _point(point: OperatingPoint) -> Row:
    """The threshold is the printed one, which gives the same errors."""
    threshold = None if point.threshold is None else float(point.printed_threshold)
    return threshold, *(getattr(point, name) for name in _RATES)


def _origin(point: OperatingPoint) -> str | None:
    return point.origin.value if point.origin else None


def _ranking(_: Evaluation, standing: Standing, __: Requirements) -> Iterator[Row]:
    figures = standing.eer, standing.rank_1, standing.tree, standing.status.value
    more = _origin(standing.deployment), standing.point.frr
    yield standing.rank, *_point(standing.deployment), *figures, *more


def _scores(evaluation: Evaluation, *_: object) -> Iterator[Row]:
    comparisons = evaluation.comparisons
    if (total := sum(comparisons.completed)) > MOST_ROWS:
        raise StandError(
            f"{evaluation.run.algorithm} has {total:,} scores, and a table holds {MOST_ROWS:,}. "
            "`stand scores export` writes more."
        )
    for test, reference, genuine, score, _fold in each_comparison(comparisons):
        names = test.image, test.subject, reference.image, reference.subject
        yield *names, genuine, score * comparisons.sign


def _sweep(evaluation: Evaluation, _: Standing, asked: Requirements) -> Iterator[Row]:
    """Every threshold at which a rate changes; of more scores than memory holds, the exact part."""
    comparisons, name = evaluation.comparisons, asked.rates.value
    sweep = KINDS[asked.rates](comparisons).trials.sweep
    if not (isinstance(sweep.impostors, Sorted) and isinstance(sweep.genuine, Sorted)):
        points = curve_points(evaluation, asked.rates)
        yield from ((name, p.at, p.far, p.frr) for p in points if p.threshold)
        return
    levels = np.append(-np.inf, np.union1d(sweep.impostors.scores, sweep.genuine.scores))
    impostors, genuine = (
        s.size - s.scores.searchsorted(levels, "right") for s in (sweep.impostors, sweep.genuine)
    )
    far = impostors / sweep.impostor_total
    frr = (sweep.genuine_total - genuine) / sweep.genuine_total
    for row in zip((levels * comparisons.sign).tolist(), far.tolist(), frr.tolist(), strict=True):
        yield name, *row


def _images(evaluation: Evaluation, standing: Standing, _: Requirements) -> Iterator[Row]:
    run, point = evaluation.run, standing.deployment
    if not evaluation.tests:
        raise StandError(f"The scores of {run.algorithm} name no images.")
    fared = evaluation.outcomes(point)
    own, other = (np.where(np.isfinite(s), s * run.setup.sign, np.nan).tolist() for s in fared[:2])
    accepts = evaluation.counting(point).false_accepts(evaluation.level(point)).tolist()
    columns = fared.names, own, other, fared.false_rejects.tolist(), accepts
    for test, outcome, *figures in zip(evaluation.tests, *columns, strict=True):
        yield test.image, test.subject, test.outcome if test.failed else outcome, *figures


def _tar(_: Evaluation, standing: Standing, __: Requirements) -> Iterator[Row]:
    for point in standing.tar_table:
        frrs = point.frr, point.frr_high, point.frr_low
        tars = (None if frr is None else 1 - frr for frr in frrs)
        yield point.far_max, _point(point)[0], *tars, point.far, point.false_accepts


def _groups(_: Evaluation, standing: Standing, __: Requirements) -> Iterator[Row]:
    return ((g.column, g.value, g.images, *_point(g.operating_point)) for g in standing.groups)


OF_RUNS: dict[str, tuple[_Rows, Sequence[Column]]] = {
    "ranking": (
        _ranking,
        (
            count("rank"),
            *_POINT,
            share("eer"),
            share("rank_1"),
            text("tree"),
            text("status"),
            text("origin"),
            share("measured_frr"),
        ),
    ),
    "scores": (
        _scores,
        (
            *map(text, ("test", "test_subject", "reference", "reference_subject")),
            exact("genuine"),
            number("score"),
        ),
    ),
    "sweep": (_sweep, (text("rates"), exact("threshold"), share("far"), share("frr"))),
    "images": (
        _images,
        (
            *map(text, ("image", "subject", "outcome")),
            *map(number, ("own_score", "other_score")),
            *map(count, ("false_rejects", "false_accepts")),
        ),
    ),
    "tar": (
        _tar,
        (
            share("far_max"),
            exact("threshold"),
            *(share("tar"), lower("tar_low"), upper("tar_high"), share("far")),
            count("false_accepts"),
        ),
    ),
    "groups": (_groups, (text("column"), text("value"), count("images"), *_POINT)),
}


def frame_of_runs(name: str, ranking: Ranking, evaluations: Evaluations) -> Table:
    rows_of, columns = OF_RUNS[name]
    rows = [
        (standing.algorithm, *row)
        for run, standing in zip(ranking.runs, ranking.standings, strict=True)
        for row in rows_of(evaluations.of(run), standing, ranking.requirements)
    ]
    return Table(name, (text("algorithm"), *columns), rows)


def for_reading(frame: Table) -> Table:
    """Papers give the TAR a column for each FAR. Programs are better off with a row for each."""
    if frame.title != "tar":
        return frame
    tars: dict[str, dict[float, float]] = {}
    for row in (dict(zip(frame.header, cells, strict=True)) for cells in frame.rows):
        tars.setdefault(row["algorithm"], {})[row["far_max"]] = row["tar"]
    fars = sorted({far for own in tars.values() for far in own})
    columns = (Column(f"FAR {scientific(far)}", show="{:.2%}".format) for far in fars)
    rows = [(name, *map(own.get, fars)) for name, own in tars.items()]
    return Table("TAR at each FAR, as measured", (text("algorithm"), *columns), rows)


def frame_of_thresholds(points: Iterable[tuple[str, OperatingPoint]]) -> Table:
    columns = text("algorithm"), share("far_max"), *_POINT, text("origin")
    rows = [(name, point.far_max, *_point(point), _origin(point)) for name, point in points]
    return Table("thresholds", columns, rows)
