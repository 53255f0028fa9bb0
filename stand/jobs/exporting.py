"""A result's scores in other tools' formats, and its full sweeps as CSV."""

import csv
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, TextIO
from urllib.parse import quote

from stand.common.errors import StandError, suggestion
from stand.common.files import replacing
from stand.common.progress import notice
from stand.common.text import spreadsheet_safe
from stand.data.images import require_no_image
from stand.data.scorefiles import BOB_COLUMNS
from stand.jobs.evidence import Evidence, Matrix, PairScores, open_evidence
from stand.store.records import Entry, Result


class Format(StrEnum):
    BOB_CSV = "bob-csv"
    TWO_COLUMN = "two-column"
    FOUR_COLUMN = "four-column"
    FIVE_COLUMN = "five-column"
    SWEEP = "sweep"


class _Comparison(NamedTuple):
    test: Entry
    reference: Entry
    genuine: bool
    similarity: float
    fold: int = -1


def export(result: Result, name: str | None, path: Path) -> None:
    if name and name not in list(Format):
        raise StandError(f'There is no format "{name}". {suggestion(name, Format)}')
    evidence = open_evidence(result)
    form = Format(name or (Format.BOB_CSV if evidence.people else Format.TWO_COLUMN))
    if form not in (Format.SWEEP, Format.TWO_COLUMN) and not evidence.people:
        raise StandError(f"These scores name no subjects, which {form} needs. Use two-column.")
    with _writing(path) as file:
        if form is Format.SWEEP:
            _write_sweeps(result, evidence, file)
        elif form is Format.BOB_CSV:
            _write_bob_csv(result, evidence, file)
        else:
            _check_bare(result, anonymous=form is Format.TWO_COLUMN)
            file.writelines(_line(form, each) for each in _comparisons(result, evidence))


def export_genuine_and_impostor(result: Result, genuine: Path, impostor: Path) -> None:
    evidence = open_evidence(result)
    _check_bare(result, anonymous=True)
    if genuine.resolve() == impostor.resolve():
        raise StandError("--genuine and --impostor name one file. Give each its own.")
    with ExitStack() as stack:
        files = [stack.enter_context(_writing(path)) for path in (impostor, genuine)]
        for each in _comparisons(result, evidence):
            files[each.genuine].write(f"{each.similarity!r}\n")


@contextmanager
def _writing(path: Path) -> Iterator[TextIO]:
    require_no_image(path)
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield file


def _check_bare(result: Result, anonymous: bool) -> None:
    assert result.run
    if anonymous and result.run.partial:
        raise StandError(
            f"The answers of {result.algorithm} leave candidates out, so bare scores would show "
            "too low a FAR. Export them as bob-csv."
        )
    if result.run.sign < 0:
        notice("This format holds similarities, so the distances and their thresholds change sign.")


def _comparisons(result: Result, evidence: Evidence) -> Iterator[_Comparison]:
    if isinstance(evidence, Matrix):
        for rows, block in evidence.blocks():
            for test, scores in zip(result.tests[rows], block.tolist(), strict=True):
                for reference, score in zip(result.references, scores, strict=True):
                    yield _Comparison(test, reference, test.subject == reference.subject, score)
    elif isinstance(evidence, PairScores):
        nobody = (Entry("", ""),)
        tests, references = result.tests or nobody, result.references or nobody
        for score, genuine, test, reference, fold in evidence.pairs.tolist():
            yield _Comparison(
                tests[test], references[reference], genuine, score * evidence.sign, fold
            )


def _line(form: Format, each: _Comparison) -> str:
    if form is Format.TWO_COLUMN:
        return f"{1 if each.genuine else -1} {each.similarity!r}\n"
    model = [each.reference.image] if form is Format.FIVE_COLUMN else []
    names = (each.reference.subject, *model, each.test.subject, each.test.image)
    return f"{' '.join(map(quote, names))} {each.similarity!r}\n"


def _write_bob_csv(result: Result, evidence: Evidence, file: TextIO) -> None:
    """Beyond bob's columns come those that an import needs to give the same figures again."""
    groups = list(dict.fromkeys(group.name for test in result.tests for group in test.groups))
    listed, distances = isinstance(evidence, PairScores), evidence.sign < 0
    extras = ["distance"] * distances + ["genuine", "fold"] * listed
    table = csv.writer(file, lineterminator="\n")
    table.writerow((*BOB_COLUMNS, *extras, *(f"probe_{name}" for name in groups)))
    for each in _comparisons(result, evidence):
        names = (each.test.image, each.test.subject, each.reference.subject, each.reference.image)
        values = {group.name: group.value for group in each.test.groups}
        table.writerow(
            (
                *map(spreadsheet_safe, names),
                each.similarity,
                *[-each.similarity] * distances,
                *[int(each.genuine), each.fold + 1] * listed,
                *(spreadsheet_safe(values.get(name, "")) for name in groups),
            )
        )


def _write_sweeps(result: Result, evidence: Evidence, file: TextIO) -> None:
    table = csv.writer(file, lineterminator="\n")
    table.writerow(("rates", "threshold", "far", "frr", "success"))
    for rates in (curve.rates for curve in result.sweeps):
        sweep = evidence.trials(rates).sweep
        for threshold in sweep.thresholds():
            success = None if rates == "per-pair" else evidence.success(threshold)
            row = threshold * evidence.sign, sweep.far(threshold), sweep.frr(threshold), success
            table.writerow((rates, *row))
