"""Results as tables of plain values: for pandas, as CSV, and as LaTeX."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from stand.analysis.exploring import curve_points, usual_points
from stand.analysis.outcomes import outcomes_at
from stand.common.errors import StandError
from stand.common.files import replacing
from stand.common.text import percent, spreadsheet_safe
from stand.metrics.ordered import Sorted
from stand.model.answers import Standing
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates
from stand.model.runs import RecognitionRun
from stand.model.suspects import Audit
from stand.reports.export import each_comparison
from stand.scores.stored import open_scores
from stand.store.outputs import LATEX_MARK, Output

MOST_ROWS, MOST_LATEX_ROWS = 20_000_000, 2000
_POINT = ("threshold", "far", "far_low", "far_high", "frr", "frr_low", "frr_high")
_SHARES = {*_POINT[1:], "far_max", "tar", "tar_low", "tar_high", "eer", "rank_1", "new_frr"}
_HEADINGS = {word: word.upper() for word in ("far", "frr", "tar", "eer")} | {
    "max": "limit",
    "low": "from",
    "high": "to",
}
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",
    "*": "{*}",
}

Row = tuple[Any, ...]


class Frame(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Row]


def _point(point: OperatingPoint) -> Row:
    """The threshold is the printed one, which gives the same errors."""
    threshold = None if point.threshold is None else float(point.printed_threshold)
    return threshold, *(getattr(point, name) for name in _POINT[1:])


def _ranking(_: RecognitionRun, standing: Standing, __: Rates) -> Iterator[Row]:
    yield standing.rank, *_point(standing.point), standing.eer, standing.rank_1, standing.tree


def _scores(run: RecognitionRun, *_: object) -> Iterator[Row]:
    comparisons = open_scores(run)
    if (count := sum(comparisons.completed)) > MOST_ROWS:
        raise StandError(
            f"{run.algorithm} has {count:,} scores, and a table holds {MOST_ROWS:,}. "
            "`stand scores export` writes more."
        )
    for test, reference, genuine, score, _fold in each_comparison(comparisons):
        yield (
            test.image,
            test.subject,
            reference.image,
            reference.subject,
            genuine,
            score * comparisons.sign,
        )


def _sweep(run: RecognitionRun, _: Standing, rates: Rates) -> Iterator[Row]:
    """Every threshold at which a rate changes; of more scores than memory holds, the exact part."""
    comparisons = open_scores(run)
    sweep = comparisons.trials(rates).sweep
    if not (isinstance(sweep.impostors, Sorted) and isinstance(sweep.genuine, Sorted)):
        points = curve_points(run, comparisons, rates)
        yield from ((rates.value, p.at, p.far, p.frr) for p in points if p.threshold)
        return
    levels = np.append(-np.inf, np.union1d(sweep.impostors.scores, sweep.genuine.scores))
    impostors, genuine = (
        s.size - s.scores.searchsorted(levels, "right") for s in (sweep.impostors, sweep.genuine)
    )
    far, frr = (
        impostors / sweep.impostor_total,
        (sweep.genuine_total - genuine) / sweep.genuine_total,
    )
    for row in zip((levels * comparisons.sign).tolist(), far.tolist(), frr.tolist(), strict=True):
        yield rates.value, *row


def _images(run: RecognitionRun, standing: Standing, _: Rates) -> Iterator[Row]:
    if not run.tests:
        raise StandError(f"The scores of {run.algorithm} name no images.")
    fared = outcomes_at(open_scores(run), standing.point)
    own, other = (np.where(np.isfinite(s), s * run.setup.sign, np.nan).tolist() for s in fared[:2])
    names = ("success", "false-accept", "false-reject", "both-errors")
    for at, test in enumerate(run.tests):
        rejects, accepts = int(fared.false_rejects[at]), int(fared.false_accepts[at])
        outcome = test.outcome if test.failed else names[bool(accepts) + 2 * bool(rejects)]
        yield test.image, test.subject, outcome, own[at], other[at], rejects, accepts


def _tar(run: RecognitionRun, *_: object) -> Iterator[Row]:
    for point in run.tar_table:
        tars = (
            None if frr is None else 1 - frr for frr in (point.frr, point.frr_high, point.frr_low)
        )
        yield point.far_max, _point(point)[0], *tars, point.far, point.false_accepts


def _thresholds(run: RecognitionRun, _: Standing, rates: Rates) -> Iterator[Row]:
    return ((p.far_max, *_point(p)) for p in usual_points(run, open_scores(run), rates))


def _groups(_: RecognitionRun, standing: Standing, __: Rates) -> Iterator[Row]:
    return ((g.column, g.value, g.images, *_point(g.operating_point)) for g in standing.groups)


_Rows = Callable[[RecognitionRun, Standing, Rates], Iterator[Row]]
OF_RUNS: dict[str, tuple[Sequence[str], _Rows]] = {
    "ranking": (("rank", *_POINT, "eer", "rank_1", "tree"), _ranking),
    "scores": (
        ("test", "test_subject", "reference", "reference_subject", "genuine", "score"),
        _scores,
    ),
    "sweep": (("rates", "threshold", "far", "frr"), _sweep),
    "images": (
        (
            "image",
            "subject",
            "outcome",
            "own_score",
            "other_score",
            "false_rejects",
            "false_accepts",
        ),
        _images,
    ),
    "tar": (("far_max", "threshold", "tar", "tar_low", "tar_high", "far", "false_accepts"), _tar),
    "thresholds": (("far_max", *_POINT), _thresholds),
    "groups": (("column", "value", "images", *_POINT), _groups),
}


def frame_of_runs(
    name: str, ranked: Sequence[tuple[RecognitionRun, Standing]], rates: Rates
) -> Frame:
    columns, rows = OF_RUNS[name]
    every = [(each.algorithm, *row) for run, each in ranked for row in rows(run, each, rates)]
    return Frame(("algorithm", *columns), every)


def frame_of_audit(audit: Audit) -> Frame:
    columns = (
        "number",
        "kind",
        "images",
        "subjects",
        "algorithms",
        "evidence",
        "new_threshold",
        "new_frr",
    )
    rows = [
        (
            number,
            each.kind.value,
            *("; ".join(names) for names in (each.images, each.subjects, each.algorithms)),
            each.evidence,
            float(each.effect.new_threshold)
            if each.effect and each.effect.new_frr is not None
            else None,
            each.effect and each.effect.new_frr,
        )
        for number, each in enumerate(audit.findings, start=1)
    ]
    return Frame(columns, rows)


def as_text(frame: Frame) -> list[list[str]]:
    """For people: shares as percentages, and thresholds in full."""

    def text(column: str, value: Any) -> str:
        if value is None or value != value or column in _SHARES:
            return percent(None if value != value else value)
        return (
            f"{value:.6g}" if isinstance(value, float) and "threshold" not in column else str(value)
        )

    return [list(map(text, frame.columns, row)) for row in frame.rows]


def write_frame(frame: Frame, path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".tex"):
        raise StandError(f"{path} must end in .csv or .tex, which says what to write.")
    Output.TABLE.check(path)
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        if path.suffix.lower() == ".tex":
            file.write(_latex(frame))
            return
        (table := csv.writer(file, lineterminator="\n")).writerow(frame.columns)
        table.writerows(
            [spreadsheet_safe(v) if isinstance(v, str) else v for v in row] for row in frame.rows
        )


def _latex(frame: Frame) -> str:
    if len(frame.rows) > MOST_LATEX_ROWS:
        raise StandError(
            f"The table has {len(frame.rows):,} rows, which is too many for LaTeX. Write it as "
            ".csv."
        )

    def line(cells: Iterable[str]) -> str:
        escaped = (
            re.sub(r"[\\~^<>|\[*&%$#_{}]", lambda m: _LATEX.get(m[0], f"\\{m[0]}"), c)
            for c in cells
        )
        return " & ".join(escaped).replace("–", "--") + r" \\"

    sides = "".join("l" if is_text else "r" for is_text in text_columns(frame))
    names = (" ".join(_HEADINGS.get(word, word) for word in c.split("_")) for c in frame.columns)
    head = line(name.replace("rank 1", "rank-1") for name in names)
    body = map(line, as_text(frame))
    lines = LATEX_MARK, rf"\begin{{tabular}}{{{sides}}}", r"\toprule", head, r"\midrule", *body
    return "\n".join((*lines, r"\bottomrule", r"\end{tabular}", ""))


def text_columns(frame: Frame) -> list[bool]:
    return [
        any(isinstance(row[at], str) for row in frame.rows[:100])
        for at in range(len(frame.columns))
    ]
