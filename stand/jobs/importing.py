"""Another tool's scores, made into a result like any other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.progress import notice
from stand.common.text import counted
from stand.data.scorefiles import Party, ScoreFile
from stand.jobs.assessment import assess, warned
from stand.store.records import Entry, Failure, Named, Result, Run
from stand.store.results import name_problem, new_result, save, writing_to
from stand.store.scores import PAIR, write_array


def import_scores(
    file: ScoreFile, name: str, out: Path, far_max: float, rates: str | None, distance: bool
) -> Result:
    """Scores that cover every probe against every reference give all rates; others, per-pair."""
    if problem := name_problem(name):
        raise StandError(problem)
    if file.genuine.all() or not file.genuine.any():
        lacking = "impostor" if file.genuine.all() else "genuine"
        raise StandError(f"There are no {lacking} scores, so there are no rates. Check the labels.")
    distance = distance or file.distances
    tests, references = sorted(set(file.probes)), _numbered_repeats(file)
    columns = sorted(set(references))
    pairs = np.empty(len(file.scores), PAIR)
    pairs["score"], pairs["genuine"] = file.scores, file.genuine
    pairs["test"], pairs["reference"] = _places(file.probes, tests), _places(references, columns)
    pairs["fold"] = _places(file.folds, list(dict.fromkeys(file.folds)))
    same = [a[0] == b[0] for a, b in zip(file.probes, references, strict=True)]
    whole = len(pairs) == len(tests) * len(columns) and same == file.genuine.tolist()
    whole = whole and not file.folds
    _check_infinities(file, distance, whole)
    if rates not in (None, "per-pair") and not whole:
        raise StandError(
            f"{rates} rates need every probe scored against every reference. Use --rates per-pair."
        )
    scores: Any = pairs
    if whole:
        scores = np.empty((len(tests), len(columns)))
        scores[pairs["test"], pairs["reference"]] = pairs["score"]
    failed = int(np.isnan(file.scores).sum())
    identity = (
        sorted(zip(file.probes, references, strict=True)),
        int(file.genuine.sum()),
        len(pairs),
    )
    with writing_to(out):
        run = Run(
            "identification" if whole else "pairs",
            digest(identity)[:16],
            write_array(out, name, scores).name,
            rates or ("per-test" if whole else "per-pair"),
            far_max,
            "distance" if distance else "similarity",
        )
        result = new_result(
            name,
            path=out / f"{name}.xml",
            run=run,
            failures=(Failure("comparison", "failed", failed, len(pairs)),) if failed else (),
            references=tuple(Entry(image, subject) for subject, image in columns),
            tests=tuple(_test(party, file) for party in tests),
        )
        if whole:
            silent = np.isnan(scores).all(axis=1)
            marked = zip(result.tests, silent, strict=True)
            result = replace(
                result, tests=tuple(replace(t, outcome="failed") if s else t for t, s in marked)
            )
        for doubt in _doubts(file, whole):
            result = warned(result, f"{name}: {doubt}")
        return save(assess(result), out)


def _doubts(file: ScoreFile, whole: bool) -> Iterator[str]:
    if not file.probes:
        yield "the scores name no subjects, so the intervals take every score as independent."
    elif not (whole or file.folds):
        yield "not every probe is scored against every reference, so there are only per-pair rates."
    pairs = zip(file.probes, file.references, strict=True)
    if twice := sum(a == b and a[0] != a[1] for a, b in pairs):
        yield (
            f"the probe has the reference's name in {counted(twice, 'row')}. If that is an image "
            "compared with itself, it flatters the FRR: leave those rows out."
        )


def _numbered_repeats(file: ScoreFile) -> list[Party]:
    """Formats without reference names repeat a pair once for each of the subject's references."""
    seen = Counter[tuple[Party, Party]]()
    references, repeats = [], 0
    for probe, reference in zip(file.probes, file.references, strict=True):
        seen[probe, reference] += 1
        if (count := seen[probe, reference]) > 1:
            repeats += reference[0] != reference[1]
            reference = reference[0], f"{reference[1]} #{count}"
        references.append(reference)
    if repeats:
        notice(f"{counted(repeats, 'row')} repeat an earlier pair; each counts as a trial.")
    return references


def _places(items: Sequence[Any], order: Sequence[Any]) -> list[int] | int:
    place = {item: number for number, item in enumerate(order)}
    return [place[item] for item in items] or -1


def _test(party: Party, file: ScoreFile) -> Entry:
    groups = tuple(Named(*group) for group in file.groups.get(party, ()))
    return Entry(party[1], party[0], groups=groups)


def _check_infinities(file: ScoreFile, distance: bool, whole: bool) -> None:
    """Only the worst infinity has a meaning, and only in a search: a candidate left out."""
    left_out = np.inf if distance else -np.inf
    wrong = np.isinf(file.scores) & ((file.scores != left_out) | (not whole))
    if wrong.any():
        place = int(wrong.argmax())
        raise StandError(
            f"Score number {place + 1:,} is {file.scores[place]}. Write nan for a failure."
        )
