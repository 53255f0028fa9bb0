"""Vectors with a table of labels. The table says which are pooled, and which are compared."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from stand.common.columns import no_column
from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.text import natural
from stand.data.databases.attempts import attempt_of, no_attempts
from stand.data.databases.database import require_common_subject, require_subjects_are_people
from stand.data.databases.exclusions import Exclusions, read_exclusions
from stand.data.databases.subjects import people_by_pairs
from stand.data.pairs.files import read_pair_file
from stand.data.pairs.listing import Listable
from stand.data.pairs.pair_list import pairs_left, pairs_of_originals
from stand.engine.algorithms import Workspace
from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.people import numbered
from stand.metrics.pooling import pooled
from stand.model.dataset import Labels
from stand.model.entries import ATTEMPT, Entry, entries_of
from stand.model.kinds import RunKind
from stand.model.protocol import PairArray, Protocol
from stand.model.records import Named
from stand.model.result import Failure, Run
from stand.project import Project
from stand.protocols.all_pairs import require_both_kinds
from stand.protocols.copies import Originals, among_vectors, groups_of, left_out
from stand.protocols.gallery import require_impostors
from stand.protocols.measuring import from_file
from stand.protocols.pair_list import pair_protocol
from stand.protocols.products import EmbeddingScorer
from stand.protocols.recording import Scored, count_failures, record
from stand.scores.product import Product
from stand.worker.embedding import LARGEST_VALUE, SMALLEST_LENGTH, flaw


@dataclass(frozen=True, eq=False)
class Layout:
    """What is compared: the `units` are the labels' rows, or the templates pooled from them."""

    labels: Labels
    units: Sequence[Entry]
    unit_of_row: Ints | None
    is_reference: Bools | None
    pairs: PairArray | None
    exclusions: Exclusions
    copies: frozenset[int] = frozenset()
    whole: "Layout | None" = None
    """As it was with its copies, which one model's vectors may show and another's not."""

    @classmethod
    def of(cls, labels: Labels, pair_file: Path | None, project: Project, all_pairs: bool) -> Self:
        """Checks all that can be checked before there are vectors."""
        labels = replace(labels, is_reference=None) if all_pairs else labels
        unit_of_row, units, is_reference = _units(labels)
        if project.quality:
            units = from_file(project, units, [unit.image for unit in units])
        if project.attempts and is_reference is not None and not pair_file:
            units = _as_frames(units, is_reference, project.attempts)
        if pair_file:
            pairs, _, groups = read_pair_file(pair_file, _listable(labels, units), project.columns)
            for index, own in groups.items() if not any(labels.groups or ()) else ():
                units[index] = replace(units[index], groups=tuple(Named(*each) for each in own))
            people = people_by_pairs([unit.subject or unit.image for unit in units], pairs)
            units = [replace(unit, subject=name) for unit, name in zip(units, people, strict=True)]
            exclusions = read_exclusions(project, (None, units))
            units = exclusions.renamed(units)
            pairs = pairs_left(pairs, units, exclusions)
            return cls(labels, units, unit_of_row, None, pairs, exclusions)
        if labels.subjects is None:
            raise no_column(
                labels.source, "subject", labels.headers, "Or give --labels or --pairs."
            )
        exclusions = read_exclusions(project, (None, units))
        units = exclusions.renamed(units)
        layout = cls(labels, units, unit_of_row, is_reference, None, exclusions)
        references, tests = ([units[index] for index in side.tolist()] for side in layout.sides)
        require_subjects_are_people(references, () if is_reference is None else tests, project)
        if is_reference is None:
            require_both_kinds(tests)
            return layout
        if not (references and tests):
            raise StandError(
                f'{labels.source} must give some rows the role "reference" and some "test".'
            )
        require_common_subject(references, tests)
        return layout

    @property
    def kind(self) -> RunKind:
        if self.pairs is not None:
            return RunKind.PAIRS
        return RunKind.ALL_PAIRS if self.is_reference is None else RunKind.IDENTIFICATION

    @property
    def are_tests(self) -> list[bool]:
        roles = (
            np.zeros(len(self.units), np.bool_) if self.is_reference is None else self.is_reference
        )
        return list((~roles).tolist())

    @property
    def groups(self) -> list[object]:
        """Those within which copies are sought. A unit that is left out stands alone."""
        subjects = [unit.subject if self.pairs is None else "" for unit in self.units]
        groups = groups_of(subjects, set(subjects) if self.is_reference is None else self.enrolled)
        gone = self.copies | self.exclusions.dropped[0]
        return [at if at in gone else group for at, group in enumerate(groups)]

    def without(self, originals: Originals) -> Self:
        if not originals:
            return self
        layout = replace(
            self,
            pairs=None if self.pairs is None else pairs_of_originals(self.pairs, originals),
            exclusions=self.exclusions.and_also(left_out(self.units, originals)),
            copies=self.copies.union(originals),
            whole=self.whole or self,
        )
        if self.pairs is None and not layout.genuine_trials:
            raise StandError("Without the copies, nobody has two images. Test other photos.")
        return layout

    def without_copied(self, given: "UnitVectors", metric: str) -> Self:
        """Codes of bits are often equal for two photos of one face."""
        if metric == "hamming":
            return self
        return self.without(among_vectors(given.vectors, self.units, self.groups, self.are_tests))

    @cached_property
    def sides(self) -> tuple[Ints, Ints]:
        """The references, with each subject's together, and the tests."""
        subjects = [unit.subject for unit in self.units]
        # Files mostly list them in order, and then sorting has little to do.
        number = {name: at for at, name in enumerate(sorted(dict.fromkeys(subjects), key=natural))}
        grouped = np.argsort([*map(number.__getitem__, subjects)], kind="stable")
        kept = ~np.isin(np.arange(len(grouped)), [*self.exclusions.dropped[0], *self.copies])
        grouped = grouped[kept[grouped]]
        if self.is_reference is None:
            return grouped, grouped
        return grouped[self.is_reference[grouped]], np.flatnonzero(~self.is_reference & kept)

    @property
    def tests(self) -> list[Entry]:
        return [self.units[at] for at in self.sides[1].tolist()]

    @property
    def enrolled(self) -> set[str]:
        return {self.units[at].subject for at in self.sides[0].tolist()}

    @property
    def genuine_trials(self) -> int:
        if self.pairs is not None:
            return int(self.pairs["genuine"].sum())
        if self.is_reference is None:
            return sum(n for n in Counter(test.subject for test in self.tests).values() if n > 1)
        enrolled = self.enrolled
        return sum(test.subject in enrolled for test in self.tests)

    @cached_property
    def pooling(self) -> tuple[Ints, Floats]:
        """Each row's media, by number, and its weight."""
        labels, rows = self.labels, np.arange(len(self.labels.images))
        # An image with no media named is a media of its own.
        media = (
            numbered([name or row for row, name in enumerate(labels.media)])
            if labels.media
            else rows
        )
        return media, np.ones(len(rows)) if labels.weights is None else labels.weights

    @cached_property
    def fingerprint(self) -> str:
        """Of the labels alone, so that the vectors of several models can be ranked together."""
        if self.whole:
            return self.whole.fingerprint
        names = [(unit.subject, unit.image) for unit in self.units], self.labels.images
        content = hashlib.sha256(digest(self.kind.value, names).encode())
        listed = (
            () if self.pairs is None else (self.pairs[n] for n in ("test", "reference", "genuine"))
        )
        for array in (self.unit_of_row, self.is_reference, *listed):
            content.update(b"" if array is None else np.ascontiguousarray(array).data)
        if any(sessions := [unit.session for unit in self.units]):
            content.update(digest(sessions).encode())
        content.update(np.array(sorted(self.exclusions.dropped[0]), np.int64).tobytes())
        return content.hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class UnitVectors:
    """A vector for each unit. The images' own vectors, which may be many more, can then go."""

    units: Sequence[Entry]
    vectors: NDArray[Any]
    image_failures: tuple[Failure, ...]
    image_bytes: int

    @classmethod
    def of(cls, layout: Layout, vectors: NDArray[Any], failed: dict[int, tuple[str, str]]) -> Self:
        """`failed` has the status and message of each row that is NaN."""
        images, units = layout.labels.images, list(layout.units)
        outcomes: list[tuple[str, str | None]] = [("ok", None)] * len(images)
        for row, (status, message) in failed.items():
            outcomes[row] = status, f"{images[row]}: {message}"
        size = vectors.shape[1] * vectors.itemsize
        if layout.unit_of_row is not None:
            usable = ~np.isin(np.arange(len(vectors)), list(failed))
            vectors = pooled(vectors, usable, layout.unit_of_row, *layout.pooling)
            empty = np.flatnonzero(np.isnan(vectors[:, 0])).tolist()
            failed = dict.fromkeys(empty, ("no-template", "none of its images has a usable vector"))
        for index, (status, message) in failed.items():
            units[index] = replace(units[index], outcome=status, message=message)
        return cls(units, vectors, tuple(count_failures("image", outcomes)), size)


def score_vectors(
    workspace: Workspace, name: str, layout: Layout, given: UnitVectors, metric: str
) -> tuple[Scored, Product]:
    units = given.units
    if layout.pairs is None:
        reference_rows, test_rows = layout.sides
        references, tests = ([units[index] for index in side.tolist()] for side in layout.sides)
        if layout.kind is RunKind.IDENTIFICATION:
            require_impostors(references, tests, workspace.asked[name].rates, workspace.project)
        protocol = Protocol(layout.kind, layout.fingerprint, references, tests)
    else:
        pairs = layout.pairs.view(np.uint8).copy().view(layout.pairs.dtype)
        protocol, reference_rows, test_rows = pair_protocol(layout.fingerprint, units, pairs)
    product = Product(given.vectors, test_rows, reference_rows, metric)
    return EmbeddingScorer(workspace, name).score(protocol, product), product


def judge_vectors(
    workspace: Workspace, name: str, layout: Layout, given: UnitVectors, metric: str
) -> Run:
    scored, _ = score_vectors(workspace, name, layout, given, metric)
    facts = {"metric": metric, "template_bytes": given.image_bytes}
    run = record(name, scored, workspace.asked[name], workspace.project, workspace.scores, **facts)
    return layout.exclusions.noted(replace(run, failures=given.image_failures))


def mark_failures(vectors: NDArray[Any]) -> dict[int, tuple[str, str]]:
    """Make each row that cannot be a template all NaN, and say why."""
    largest = np.maximum(vectors.max(axis=1), -vectors.min(axis=1))
    failed: dict[int, tuple[str, str]] = {}
    for row in np.flatnonzero(~(largest <= LARGEST_VALUE / 2) | (largest < 2 * SMALLEST_LENGTH)):
        if found := flaw(vectors[row].astype(np.float64)):
            failed[int(row)], vectors[row] = found, np.nan
    if len(failed) == len(vectors):
        raise StandError(f"No vector can be used. Of the first: {failed[0][1]}.")
    return failed


def _units(labels: Labels) -> tuple[Ints | None, list[Entry], Bools | None]:
    names = labels.templates or labels.images
    subjects, groups = labels.subjects or names, labels.groups or [()] * len(names)
    if labels.templates is None:
        units = entries_of(len(names), image=names, subject=subjects, groups=groups)
        return None, units, labels.is_reference
    templates = numbered(names)
    firsts = np.unique(templates, return_index=True)[1]
    for what, column in (("subject", numbered(subjects)), ("role", labels.is_reference)):
        if column is not None and (wrong := column != column[firsts][templates]).any():
            raise StandError(
                f'{labels.source}: the template "{names[wrong.argmax()]}" has more than one '
                f"{what}. Give every template a name of its own."
            )
    shared = [groups[row] for row in firsts.tolist()]
    for template, own in zip(templates.tolist(), labels.groups or (), strict=False):
        shared[template] = tuple(group for group in shared[template] if group in own)
    units = [
        Entry(names[row], subjects[row], groups=g) for row, g in zip(firsts, shared, strict=True)
    ]
    return templates, units, None if labels.is_reference is None else labels.is_reference[firsts]


def _as_frames(units: Sequence[Entry], is_reference: Bools, way: str) -> list[Entry]:
    names = [
        not own and attempt_of(u.image, u.subject, way)
        for u, own in zip(units, is_reference.tolist(), strict=True)
    ]
    if not any(names):
        raise no_attempts(way)
    return [
        replace(unit, groups=(*(g for g in unit.groups if g.name != ATTEMPT), Named(ATTEMPT, name)))
        if name
        else unit
        for unit, name in zip(units, names, strict=True)
    ]


def _listable(labels: Labels, units: Sequence[Entry]) -> Listable:
    names = [unit.image for unit in units]
    if len(set(names)) < len(names):
        twice = names[int(np.bincount(numbers := numbered(names))[numbers].argmax())]
        raise StandError(
            f'{labels.source} names "{twice}" twice, so no pair can name it. Rename one.'
        )
    subjects = [unit.subject or None if labels.subjects else None for unit in units]
    noun = "template" if labels.templates else "image"
    return Listable(names, subjects, noun, f'Check the column "{noun}" of {labels.source}.')
