"""Another tool's scores, made into a result like any other."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from stand.api.deciding import concluded
from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.progress import notice
from stand.common.text import counted
from stand.data.databases.exclusions import Exclusions, read_exclusions
from stand.data.databases.nobody import require_people
from stand.evaluation.evaluation import Evaluations
from stand.jobs.exchange.attacks import with_imported_attacks
from stand.jobs.exchange.formats.candidates import looks_like_shortlists
from stand.jobs.exchange.formats.misleading_columns import cleaned
from stand.jobs.exchange.formats.rows import ScoreFile, TemplateId
from stand.metrics.arrays import Floats
from stand.model.entries import Entry
from stand.model.kinds import Rates, RunKind
from stand.model.protocol import PAIR, PairArray, Protocol
from stand.model.records import Named
from stand.model.requirements import Requirements
from stand.model.result import Failure, Result
from stand.project import Project
from stand.protocols.recording import Scored, record, warned
from stand.registry import jobs
from stand.scores.comparisons import ListedPairs, Searches
from stand.scores.stored import open_matrix
from stand.store.results import name_problem, save, writing_to
from stand.store.scores import write_array

MOST_CELLS = 250_000_000


def import_file(
    file: ScoreFile,
    name: str,
    project: Project,
    distance: bool,
    independent: bool,
    asked_of: Callable[[str, RunKind], Requirements],
    evaluations: Evaluations,
) -> Result:
    """Scores that cover every probe against every reference give all rates; others, per-pair."""
    if problem := name_problem(name):
        raise StandError(problem)
    distance, attacks, groups = distance or file.distances, file.attacks, file.groups
    if independent and file.probes:
        raise StandError(
            "These scores name their subjects, from whom the stand works out how alike they are. "
            "Leave out --independent."
        )
    if outside := jobs().outside_test(project=project):
        is_spoilt = np.array([outside.owns(image) for _, image in file.probes], np.bool_)
        if is_spoilt.all():
            raise StandError(
                "The threshold comes from clean tests. Give their scores too, by name."
            )
        spoilt, file = file.rows(is_spoilt), file.rows(~is_spoilt)
    file, exclusions = _excluding(_without_repeats(cleaned(file, -1 if distance else 1)), project)
    if file.genuine.all() or not file.genuine.any():
        lacking = "impostor" if file.genuine.all() else "genuine"
        raise StandError(f"There are no {lacking} scores, so there are no rates. Check the labels.")
    file = _as_asked(file, project.stated.get("rates"), distance)
    tests = sorted(set(file.probes))
    references = _numbered_repeats(file) if file.listed is None else file.references
    columns = sorted(set(references))
    pairs = np.empty(len(file.scores), PAIR)
    pairs["score"], pairs["genuine"] = file.scores, file.genuine
    pairs["test"], pairs["reference"] = _indices(file.probes, tests), _indices(references, columns)
    pairs["fold"] = _indices(file.folds, list(dict.fromkeys(file.folds)))
    same = [a[0] == b[0] for a, b in zip(file.probes, references, strict=True)]
    if not file.trials:
        require_people(*([subject for subject, _ in side] for side in (columns, tests)))
    whole = len(pairs) == len(tests) * len(columns) and same == file.genuine.tolist()
    whole = (whole and not (file.folds or file.trials)) or file.listed is not None
    _check_infinities(file, distance, whole)
    kind, listed = (RunKind.IDENTIFICATION, None) if whole else (RunKind.PAIRS, pairs)
    if not (whole or (rates := asked_of(name, kind).rates).by_pair):
        raise StandError(
            f"{rates} rates need every probe scored against every reference. Use --rates per-pair."
        )
    scores: Any = pairs
    if file.listed is not None:
        scores = _shortlists(file, pairs, (len(tests), len(columns)), -1 if distance else 1)
    elif whole:
        scores = np.empty((len(tests), len(columns)))
        scores[pairs["test"], pairs["reference"]] = pairs["score"]
    failed = int(np.isnan(file.scores).sum())
    identity = (
        sorted(zip(file.probes, references, strict=True)),
        int(file.genuine.sum()),
        len(pairs),
    )
    enrolled = [Entry(image, subject) for subject, image in columns]
    entries = [_test(party, file) for party in tests]
    if whole:
        silent = zip(entries, np.isnan(scores).all(axis=1), strict=True)
        entries = [replace(test, outcome="failed") if mute else test for test, mute in silent]
    protocol = Protocol(
        kind, digest(identity)[:16], enrolled, entries, listed, independent=independent
    )
    with writing_to(project.out, [name]):
        path = write_array(project.out, name, scores)
        sign = -1 if distance else 1
        comparisons = (
            open_matrix(protocol, path, sign) if whole else ListedPairs(protocol, sign, pairs)
        )
        scored, asked = Scored(comparisons, path.name), asked_of(name, kind)
        stated = "rates" in project.stated
        names_few = isinstance(comparisons, Searches) and (comparisons.partial or file.of_a_door)
        if names_few and not (stated or protocol.enrolled.all()):
            asked = replace(asked, rates=Rates.OPEN_SET)  # the only kind that those give in full
        facts = {"source": file.source, "independent": independent or None}
        run = exclusions.noted(record(name, scored, asked, project, evaluations.scores, **facts))
        run = replace(run, warnings=(*run.warnings, *file.notes))
        run = with_imported_attacks(run, attacks, groups, project)
        if outside:
            answers = _answers(spoilt, columns, scores, sign) if whole else ([], np.empty((0, 0)))
            run = outside.completed(run, *answers, evaluations.scores, project.out)
        if failed:
            run = replace(run, failures=(Failure("comparison", "failed", failed, len(pairs)),))
        for doubt in _doubts(file, whole):
            run = warned(run, f"{name}: {doubt}")
        return save(concluded(run, evaluations), project.out)


def _answers(
    file: ScoreFile, references: Sequence[TemplateId], clean: Floats, sign: int
) -> tuple[list[str], Floats]:
    """Each probe's row of scores. One with a gap could hide a false match, and so is no answer."""
    probes, places = sorted(set(file.probes)), {each: at for at, each in enumerate(references)}
    parties = file.references if file.listed is not None else _numbered_repeats(file)
    rows = np.full((len(probes), len(references) + 1), np.nan)
    rows[_indices(file.probes, probes), [places.get(each, -1) for each in parties]] = file.scores
    rows, is_asked = rows[:, :-1], ~np.isnan(clean).all(axis=0)
    if file.listed is None:
        rows[np.isnan(rows[:, is_asked]).any(axis=1)] = np.nan
    else:
        rows[np.isnan(rows) & ~np.isnan(rows).all(axis=1, keepdims=True)] = -np.inf * sign
    return [image for _, image in probes], rows


def _excluding(file: ScoreFile, project: Project) -> tuple[ScoreFile, Exclusions]:
    parties = sorted({*file.probes, *file.references})
    project = project.changed(skip_same=None)  # the rows are gone already
    exclusions = read_exclusions(project, (None, [Entry(n, s) for s, n in parties]))
    if not (exclusions.left_out or exclusions.names or exclusions.strangers[0]):
        return file, exclusions
    gone = {parties[at] for at in exclusions.dropped[0]}
    new = {party: (exclusions.names.get(party[0], party[0]), party[1]) for party in parties}
    alone = {parties[at]: (name, parties[at][1]) for at, name in exclusions.strangers[0].items()}
    new |= alone
    mated = [
        a not in alone and b not in alone for a, b in zip(file.probes, file.references, strict=True)
    ]
    file = replace(file, genuine=file.genuine & mated)
    kept = [
        a not in gone and b not in gone for a, b in zip(file.probes, file.references, strict=True)
    ]
    probes, references = (
        [new[p] for p in compress(side, kept)] for side in (file.probes, file.references)
    )
    joined = [
        a[0] == b[0] and a[0] in exclusions.names for a, b in zip(probes, references, strict=True)
    ]
    left = replace(
        file.rows(np.array(kept)),
        genuine=file.genuine[kept] | np.array(joined, np.bool_),
        probes=probes,
        references=references,
        groups={new[party]: groups for party, groups in file.groups.items()},
    )
    return left, exclusions


def _doubts(file: ScoreFile, whole: bool) -> Iterator[str]:
    yield from file.doubts
    if file.probes and not (whole or file.folds or file.trials):
        yield "not every probe is scored against every reference, so there are only per-pair rates."


def _as_asked(file: ScoreFile, rates: Rates | None, distance: bool) -> ScoreFile:
    """Searches are asked of a file that lacks comparisons only if its rows are shortlists."""
    if file.listed is None and file.probes and not file.folds and rates is not Rates.PER_PAIR:
        similarities = -file.scores if distance else file.scores
        if looks_like_shortlists(file.probes, len(set(file.references)), similarities):
            if rates is None or file.trials:
                raise StandError(
                    f"{file.path} has as many rows for each probe, best first, as "
                    "shortlists do. If "
                    'they are, add a column "rank". If these are chosen pairs, give --rates '
                    "per-pair."
                )
            file = replace(file, listed=np.ones(len(file.scores), np.bool_))
    unlisted = {subject for subject, _ in file.probes} - {subject for subject, _ in file.references}
    if file.listed is not None and unlisted and not file.has_mates:
        raise StandError(
            f"{file.path} never lists {min(unlisted)}, who may be a stranger or may have been "
            "missed. Name each search's mates with --key."
        )
    return file


def _shortlists(file: ScoreFile, pairs: PairArray, shape: tuple[int, int], sign: int) -> Floats:
    """Whoever is not listed has the worst score, and a failed search has none."""
    if shape[0] * shape[1] > MOST_CELLS:
        raise StandError(
            f"{file.path} has {shape[0]:,} searches and {shape[1]:,} candidates; the limit "
            "for their "
            f"product is {MOST_CELLS:,}. Import fewer searches."
        )
    scores, found = np.full(shape, -np.inf), pairs[file.listed]
    np.fmax.at(scores, (found["test"], found["reference"]), found["score"] * sign)
    failed = np.unique(pairs["test"][np.isnan(pairs["score"])])
    scores[failed[scores[failed].max(axis=1) == -np.inf]] = np.nan
    scores *= sign
    return scores


def _without_repeats(file: ScoreFile) -> ScoreFile:
    """A row that repeats another, score and all, shows nothing new.

    Folds are a protocol, which is kept. Where references have no names, a repeat may be another.
    """
    if file.folds or not file.probes or file.listed is not None:
        return file
    rows = list(zip(file.probes, file.references, file.scores.tolist(), strict=True))
    first = {row: at for at, row in reversed(list(enumerate(rows)))}
    kept = np.array([first[row] == at or row[1][0] == row[1][1] for at, row in enumerate(rows)])
    if kept.all():
        return file
    notice(f"Left out {counted(int((~kept).sum()), 'row')}: each repeats an earlier one.")
    return file.rows(kept)


def _numbered_repeats(file: ScoreFile) -> list[TemplateId]:
    """Formats without reference names repeat a pair once for each of the subject's references."""
    seen = Counter[tuple[TemplateId, TemplateId]]()
    references, repeats = [], 0
    for probe, reference in zip(file.probes, file.references, strict=True):
        seen[probe, reference] += 1
        # A pair that folds list twice stays one pair, so that the bounds allow for the repeat.
        is_listed_again = file.folds and reference[0] != reference[1]
        if (count := seen[probe, reference]) > 1 and not is_listed_again:
            repeats += reference[0] != reference[1]
            reference = reference[0], f"{reference[1]} #{count}"
        references.append(reference)
    if repeats:
        notice(f"{counted(repeats, 'row')} repeat an earlier pair with another score, and count.")
    return references


def _indices(items: Sequence[Any], order: Sequence[Any]) -> list[int] | int:
    index = {item: number for number, item in enumerate(order)}
    return [index[item] for item in items] or -1


def _test(party: TemplateId, file: ScoreFile) -> Entry:
    groups = tuple(Named(*group) for group in file.groups.get(party, ()))
    return Entry(party[1], party[0], groups=groups)


def _check_infinities(file: ScoreFile, distance: bool, whole: bool) -> None:
    """Only the worst infinity has a meaning, and only in a search: a candidate left out."""
    left_out = np.inf if distance else -np.inf
    wrong = np.isinf(file.scores) & ((file.scores != left_out) | (not whole))
    if wrong.any():
        first = int(wrong.argmax())
        where = (
            f"{file.path}, line {file.lines[first]}: the score"
            if file.lines
            else f"Score number {first + 1:,}"
        )
        raise StandError(f"{where} is {file.scores[first]}. Write nan for a failure.")
