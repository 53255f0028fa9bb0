"""A result's scores in other tools' formats, and its full sweeps as CSV."""

import csv
from collections.abc import Iterator
from contextlib import ExitStack
from enum import StrEnum
from itertools import compress
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from stand.common.errors import StandError, suggestion
from stand.common.files import real
from stand.common.progress import notice
from stand.common.text import spreadsheet_safe
from stand.evaluation.rates import KINDS
from stand.jobs.exchange.formats.bob import BOB_COLUMNS
from stand.model.kinds import RunKind
from stand.model.result import Result
from stand.scores.comparisons import Comparisons
from stand.scores.each_comparison import each_comparison
from stand.scores.stored import OpenScores
from stand.store.outputs import exporting

MOST_LINES = 1_000_000_000


class Format(StrEnum):
    BOB_CSV = "bob-csv"
    TWO_COLUMN = "two-column"
    FOUR_COLUMN = "four-column"
    FIVE_COLUMN = "five-column"
    SWEEP = "sweep"


def export(run: Result, name: str | None, path: Path, home: Path) -> None:
    if name and name not in list(Format):
        raise StandError(f'There is no format "{name}". {suggestion(name, Format)}')
    comparisons = OpenScores().of(run)
    form = Format(
        name or (Format.BOB_CSV if comparisons.protocol.people.count else Format.TWO_COLUMN)
    )
    if form not in (Format.SWEEP, Format.TWO_COLUMN) and not comparisons.protocol.people.count:
        raise StandError(f"These scores name no subjects, which {form} needs. Use two-column.")
    _check_size(comparisons)
    with exporting(path, home) as file:
        if form is Format.SWEEP:
            _write_sweeps(run, comparisons, file)
        elif form is Format.BOB_CSV:
            _write_bob_csv(run, comparisons, file)
        else:
            _check_bare(run, anonymous=form is Format.TWO_COLUMN)
            file.writelines(_lines(form, comparisons))


def export_genuine_and_impostor(run: Result, genuine: Path, impostor: Path, home: Path) -> None:
    comparisons = OpenScores().of(run)
    _check_bare(run, anonymous=True)
    _check_size(comparisons)
    if real(genuine) == real(impostor):
        raise StandError("--genuine and --impostor name one file. Give each its own.")
    with ExitStack() as stack:
        files = [stack.enter_context(exporting(path, home)) for path in (impostor, genuine)]
        for each in each_comparison(comparisons):
            files[each.genuine].write(f"{each.similarity!r}\n")


def _check_bare(run: Result, anonymous: bool) -> None:
    if anonymous and run.setup.partial:
        raise StandError(
            f"The answers of {run.algorithm} leave candidates out, so bare scores would show "
            "too low a FAR. Export them as bob-csv."
        )
    if run.setup.sign < 0:
        notice("This format holds similarities, so the distances and their thresholds change sign.")


def _check_size(comparisons: Comparisons) -> None:
    if (count := sum(comparisons.completed)) > MOST_LINES:
        raise StandError(
            f"There are {count:,} scores, and the limit for an export is {MOST_LINES:,}. "
            "The result's .npz file has the vectors that they come from."
        )


def _lines(form: Format, comparisons: Comparisons) -> Iterator[str]:
    if form is Format.TWO_COLUMN:
        for each in each_comparison(comparisons):
            yield f"{1 if each.genuine else -1} {each.similarity!r}\n"
        return
    for each in each_comparison(comparisons):
        # These formats have no label: a pair is genuine if its two subjects have one name.
        claimed, real = each.reference.subject, each.test.subject
        if each.genuine != (claimed == real):
            claimed = real if each.genuine else f"{claimed}~other"
        model = [each.reference.image] if form is Format.FIVE_COLUMN else []
        names = (claimed, *model, real, each.test.image)
        yield f"{' '.join(map(quote, names))} {each.similarity!r}\n"


def _write_bob_csv(run: Result, comparisons: Comparisons, file: TextIO) -> None:
    """Beyond bob's columns come those that an import needs to give the same figures again."""
    groups = list(dict.fromkeys(group.name for test in run.tests for group in test.groups))
    listed, distances = run.kind is not RunKind.IDENTIFICATION, comparisons.sign < 0
    wanted = distances, listed, listed
    extras = compress(("distance", "genuine", "fold"), wanted)
    table = csv.writer(file, lineterminator="\n")
    table.writerow((*BOB_COLUMNS, *extras, *(f"probe_{name}" for name in groups)))
    for each in each_comparison(comparisons):
        names = (each.test.image, each.test.subject, each.reference.subject, each.reference.image)
        values = each.test.columns
        table.writerow(
            (
                *map(spreadsheet_safe, names),
                each.similarity,
                *compress((-each.similarity, int(each.genuine), each.fold + 1), wanted),
                *(spreadsheet_safe(values.get(name, "")) for name in groups),
            )
        )


def _write_sweeps(run: Result, comparisons: Comparisons, file: TextIO) -> None:
    table = csv.writer(file, lineterminator="\n")
    table.writerow(("rates", "threshold", "far", "frr", "success"))
    for counting in (KINDS[curve.rates](comparisons) for curve in run.sweeps):
        sweep = counting.trials.sweep
        for threshold in sweep.thresholds():
            success = counting.success(threshold)
            row = threshold * comparisons.sign, sweep.far(threshold), sweep.frr(threshold), success
            table.writerow((counting.rates, *row))
