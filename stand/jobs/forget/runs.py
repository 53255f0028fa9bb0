"""A run as it would have been without one person."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from stand.api.deciding import concluded
from stand.common.files import digest
from stand.evaluation.evaluation import Evaluations
from stand.jobs.forget.person import Person
from stand.model.entries import CROWD, EXCLUDED, Entry, ProbeSet
from stand.model.result import FAILED, Note, Result
from stand.protocols.pair_list import pair_protocol
from stand.scores.comparisons import Comparisons, ListedPairs, Searches
from stand.scores.parts import Selection, pairs_of, searches_of
from stand.scores.product import Product
from stand.scores.stored import OpenScores, seal_of, with_crowd, write_product
from stand.store.results import scores_path
from stand.store.scores import MatrixWriter, draft_path, write_array


def has_figures_of(person: Person, run: Result) -> bool:
    probes = (entry for each in run.probe_sets for entry in each.tests)
    return any(map(person.is_on, (*run.references, *run.tests, *probes)))


def pictures_of(run: Result) -> Iterator[str]:
    return (picture for part in run.parts for picture in part.pictures)


def unnamed(person: Person, run: Result) -> Result:
    """Without their name in its messages, and without the pictures that may show them."""

    def text(words: str | None) -> str | None:
        return words and person.blanked(words)

    def notes(listed: Sequence[Note]) -> tuple[Note, ...]:
        return tuple(replace(note, text=person.blanked(note.text)) for note in listed)

    if setup := run.run:
        lines = tuple(line for line in setup.exclusions if not person.is_named(line.text))
        excluded = sum(e.outcome == EXCLUDED and not person.is_on(e) for e in run.left_out)
        setup = replace(
            setup, exclusions=lines, excluded=excluded or None, command=text(setup.command)
        )
    return replace(
        run,
        run=setup,
        reason=text(run.reason),
        attacks=tuple(
            replace(
                each,
                attacks=tuple(
                    a for a in each.attacks if not person.is_on(Entry(a.image, a.subject))
                ),
            )
            for each in run.attacks
        ),
        warnings=notes(run.warnings),
        failures=tuple(replace(each, example=text(each.example)) for each in run.failures),
        left_out=tuple(entry for entry in run.left_out if not person.is_on(entry)),
        parts=tuple(part.without(person, has_figures_of(person, run)) for part in run.parts),
    )


def remeasured(person: Person, run: Result, folder: Path) -> Result:
    """Its new scores are written into `folder`."""
    comparisons, name = OpenScores().of(run), run.algorithm
    tests, references = (_others(person, side) for side in (run.tests, run.references))
    enrolled, tested = ({entry.subject for entry in side.entries} for side in (references, tests))
    part: Comparisons | None = None
    if isinstance(comparisons, ListedPairs):
        pairs = pairs_of(comparisons, tests, references).pairs
        if 0 < pairs["genuine"].sum() < len(pairs):
            pairs["test"] += len(references.entries)
            protocol = pair_protocol("", [*references.entries, *tests.entries], pairs)[0]
            part, file = (
                ListedPairs(protocol, comparisons.sign, pairs),
                write_array(folder, name, pairs),
            )
    elif enrolled & tested and len(enrolled | tested) > 1:
        assert isinstance(comparisons, Searches)
        searches = searches_of(comparisons, tests, references)
        if searches.protocol.enrolled.any():
            part, file = searches, _written(searches, folder, name)
    if part is None:
        reason = "Too few people are left, since one was forgotten."
        return Result(
            algorithm=name, kind=run.kind, created=run.created, status=FAILED, reason=reason
        )
    setup = replace(
        run.setup,
        scores_file=file.name,
        fingerprint=digest(run.setup.fingerprint, len(tests.entries), len(references.entries))[:16],
        forgotten=(run.setup.forgotten or 0) + 1,
    )
    probe_sets = (
        _without(person, each, run, comparisons, references, folder) for each in run.probe_sets
    )
    kept, protocol = tuple(filter(None, probe_sets)), part.protocol
    new = replace(
        run.facts(),
        run=replace(setup, seal=seal_of(setup, protocol.references, protocol.tests)),
        references=tuple(protocol.references),
        tests=tuple(protocol.tests),
        probe_sets=kept,
    )
    evaluations = Evaluations()
    evaluations.scores.keep(new, with_crowd(new, part))
    return concluded(new, evaluations)


def _without(
    person: Person,
    probes: ProbeSet,
    run: Result,
    clean: Comparisons,
    references: Selection,
    folder: Path,
) -> ProbeSet | None:
    """With its rows, and any columns, for the others alone. None if that leaves nothing."""
    tests, path = _others(person, probes.tests), scores_path(run, probes.scores_file)
    if not (path.is_file() and any(probes.name != CROWD or not e.failed for e in tests.entries)):
        return None
    assert isinstance(clean, Searches)
    rows = np.load(path)[tests.indices]
    if not isinstance(clean.scan.source, Product):
        rows = rows[:, references.by_subject().indices]
    file = write_array(folder, f"{run.algorithm}.{probes.name}", np.ascontiguousarray(rows))
    return replace(probes, scores_file=file.name, tests=tuple(tests.entries))


def _others(person: Person, entries: Sequence[Entry]) -> Selection:
    kept = [at for at, entry in enumerate(entries) if not person.is_on(entry)]
    fresh = [
        entries[at] if entries[at].failed else replace(entries[at], outcome="ok") for at in kept
    ]
    return Selection(np.array(kept, np.int64), fresh)


def _written(searches: Searches, folder: Path, name: str) -> Path:
    scan = searches.scan
    if isinstance(source := scan.source, Product):
        used = np.union1d(source.test_rows, source.reference_rows)
        tests, references = map(used.searchsorted, (source.test_rows, source.reference_rows))
        product = Product(source.vectors[used], tests, references, source.metric)
        return write_product(folder, name, product, searches.summary)
    matrix = MatrixWriter(draft_path(folder, name), len(scan.tests), len(scan.references))
    for tests in scan.strips:
        for row, scores in zip(
            tests, source.strip(tests).tile(0, len(scan.references)), strict=True
        ):
            matrix.write(row, scores * searches.sign)
    return matrix.finish(scan.tests, folder, name)
