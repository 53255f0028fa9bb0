"""Gallery and probes: enrol the references, and search them for every test image."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

import numpy as np

from stand.common.errors import StandError
from stand.data.databases.database import fingerprint, require_common_subject
from stand.engine.algorithms import Loaded
from stand.model.dataset import Databases, Photo
from stand.model.entries import Entry
from stand.model.kinds import Rates, RunKind
from stand.model.protocol import Protocol
from stand.model.result import Run
from stand.project import Project
from stand.protocols.probes import CleanRun, Side
from stand.protocols.products import EmbeddingScorer, stacked
from stand.protocols.recording import Scored, record_photos
from stand.protocols.searches import Gallery, Search
from stand.protocols.templates import (
    BuildTemplates,
    ImageSet,
    require_a_template,
    require_an_answer,
    require_readable,
)
from stand.scores.product import Product
from stand.scores.stored import open_matrix


def recognise(algorithm: Loaded, databases: Databases) -> CleanRun:
    references = ImageSet(databases.reference_folder, databases.references)
    tests = ImageSet(databases.test_folder, databases.tests)
    scored, gallery = search(
        algorithm, references, tests, partial(_protocol, algorithm, references, tests)
    )
    sides, seed = {"reference": references, "test": tests}, algorithm.workspace.project.seed
    run = record_photos(algorithm, scored, sides, seed=seed, divided=databases.is_divided or None)
    return searched(algorithm, run, gallery, tests)


def searched(algorithm: Loaded, run: Run, gallery: Gallery, tests: ImageSet) -> CleanRun:
    """The tests' templates were never all in memory, so they come from the cache if needed."""
    readable = ImageSet(tests.folder, [tests.photos[index] for index in tests.readable])
    return CleanRun(
        run,
        Side.of(
            gallery.photos, lambda: [gallery.set_base.templates.get(p.name) for p in gallery.photos]
        ),
        Side.of(readable.photos, lambda: BuildTemplates(algorithm, readable, "test").in_order()),
        gallery,
    )


def search(
    algorithm: Loaded, references: ImageSet, tests: ImageSet, protocol_of: Callable[[], Protocol]
) -> tuple[Scored, Gallery]:
    """Every test against every reference. The protocol comes last: it needs their outcomes."""
    gallery, templates = _enrol(
        algorithm, references, "image" if tests is references else "reference"
    )
    if metric := algorithm.description.metric:
        reference_rows = test_rows = np.arange(len(templates))
        if tests is not references:
            tested = BuildTemplates(algorithm, tests, "test").in_order()
            templates += [tested[index] for index in tests.readable]
            test_rows = np.arange(len(reference_rows), len(templates))
        protocol = protocol_of()
        product = Product(stacked(templates), test_rows, reference_rows, metric)
        return EmbeddingScorer(algorithm.workspace, algorithm.name).score(
            protocol, product
        ), gallery
    with ExitStack() as files:
        (step := Search(algorithm, gallery, tests, files, algorithm.name)).fill()
        protocol, matrix = protocol_of(), step.finish()
    return Scored(open_matrix(protocol, matrix, algorithm.description.sign), matrix.name), gallery


def require_impostors(
    references: Sequence[Photo | Entry],
    tests: Sequence[Photo | Entry],
    rates: Rates,
    project: Project,
) -> None:
    enrolled, tested = ({image.subject for image in side} for side in (references, tests))
    if len(enrolled | tested) < 2 and not project.crowd:
        raise StandError(
            "All images show one subject, so there is no FAR. Add other people, or strangers with "
            "--crowd lfw."
        )
    if rates is Rates.OPEN_SET and tested <= enrolled and not project.crowd:
        raise StandError(
            "Open-set rates need strangers, but every test subject has a reference. "
            "Give --crowd lfw, add tests of people who are not enrolled, or use --rates per-test."
        )


def _enrol(
    algorithm: Loaded, references: ImageSet, role: str
) -> tuple[Gallery, list[bytes | None]]:
    """The gallery of the readable references, and their templates."""
    every = BuildTemplates(algorithm, references, role).in_order()
    require_a_template(references, role)
    templates = [every[index] for index in references.readable]
    photos = [references.photos[index] for index in references.readable]
    return Gallery.of(algorithm, photos, templates), templates


def _protocol(algorithm: Loaded, references: ImageSet, tests: ImageSet) -> Protocol:
    """Of the readable images, provided that they can give an answer."""
    require_readable(tests)
    sides = references, tests
    enrolled, tested = ([side.photos[index] for index in side.readable] for side in sides)
    require_common_subject(enrolled, tested)
    require_impostors(
        enrolled,
        tested,
        algorithm.workspace.asked[algorithm.name].rates,
        algorithm.workspace.project,
    )
    require_an_answer((photo.name, outcome.status, outcome.message) for photo, outcome in tests)
    entries = [[e for e in side.entries() if e.outcome != "unreadable"] for side in sides]
    return Protocol(RunKind.IDENTIFICATION, fingerprint(enrolled, tested), entries[0], entries[1])
