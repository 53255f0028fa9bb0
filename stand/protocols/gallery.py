"""Gallery and probes: enrol the references, and search them for every test image."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

import numpy as np

from stand.analysis.figures import entry_failures, measure
from stand.common.errors import StandError
from stand.common.files import digest
from stand.data.database import fingerprint, require_common_subject
from stand.engine.algorithms import Loaded
from stand.engine.tasks import SetBase
from stand.model.dataset import Databases, Photo
from stand.model.kinds import Rates, RunKind
from stand.model.protocol import Protocol
from stand.model.result import Entry
from stand.model.runs import RecognitionRun
from stand.protocols.products import Multiplier, stacked
from stand.protocols.searches import Gallery, Search
from stand.protocols.setup import photo_setup
from stand.protocols.templates import (
    BuildTemplates,
    Side,
    data_warnings,
    require_a_template,
    require_an_answer,
)
from stand.scores.product import Product
from stand.scores.stored import open_matrix


@dataclass(frozen=True)
class Recognition:
    """A run on clean images, and what a fault tree needs to carry on from it."""

    run: RecognitionRun
    gallery: Gallery
    tests: Sequence[Photo]


def recognise(algorithm: Loaded, databases: Databases) -> Recognition:
    references = Side(databases.reference_folder, databases.references)
    tests = Side(databases.test_folder, databases.tests)
    gallery, templates = enrol(algorithm, references, "reference")
    if metric := algorithm.description.metric:
        tested = BuildTemplates(algorithm, tests, "test").in_order()
        warnings = data_warnings(algorithm, references, tests)
        protocol = _protocol(algorithm, references, tests)
        vectors = stacked(templates + [tested[index] for index in tests.readable])
        reference_rows, test_rows = np.split(np.arange(len(vectors)), [len(templates)])
        product = Product(vectors, test_rows, reference_rows, metric)
        searches, file = Multiplier(algorithm.workspace, algorithm.name).search(protocol, product)
    else:
        with ExitStack() as files:
            (search := Search(algorithm, gallery, tests, files)).fill()
            warnings = data_warnings(algorithm, references, tests)
            protocol, matrix = _protocol(algorithm, references, tests), search.finish()
        searches, file = open_matrix(protocol, matrix, algorithm.description.sign), matrix.name
    setup = replace(
        photo_setup(algorithm, protocol, file, references, tests),
        seed=algorithm.workspace.project.seed,
        leaked=_leaked(references, tests),
    )
    run, entries = measure(algorithm.name, searches, setup), (references.entries(), tests.entries())
    run = replace(
        run,
        warnings=warnings + run.warnings,
        failures=(*entry_failures("reference", entries[0]), *entry_failures("test", entries[1])),
        left_out=tuple(e for side in entries for e in side if e.outcome == "unreadable"),
    )
    return Recognition(run, gallery, [tests.photos[index] for index in tests.readable])


def require_impostors(
    references: Sequence[Photo | Entry], tests: Sequence[Photo | Entry], rates: Rates
) -> None:
    enrolled, tested = ({image.subject for image in side} for side in (references, tests))
    if len(enrolled | tested) < 2:
        raise StandError("All images show one subject, so there is no FAR. Add other people.")
    if rates is Rates.OPEN_SET and tested <= enrolled:
        raise StandError(
            "Open-set rates need strangers, but every test subject has a reference. "
            "Add test photos of people who are not enrolled, or use --rates per-test."
        )


def enrol(algorithm: Loaded, references: Side, role: str) -> tuple[Gallery, list[bytes | None]]:
    """The gallery of the readable references, and their templates."""
    every = BuildTemplates(algorithm, references, role).in_order()
    require_a_template(references, role)
    templates = [every[index] for index in references.readable]
    photos = [references.photos[index] for index in references.readable]
    built = {photo: template for photo, template in zip(photos, templates, strict=True) if template}
    seed, has_template = algorithm.workspace.project.seed, [bool(each) for each in templates]
    named = [(photo.name, photo.subject, photo.digest) for photo in built]
    key = digest(algorithm.description.key, seed, named, has_template)[:32]
    by_name = {photo.name: template for photo, template in built.items()}
    set_base = SetBase(by_name, {photo.name: photo.subject for photo in built}, seed)
    return Gallery(photos, np.array(has_template), key, set_base), templates


def _protocol(algorithm: Loaded, references: Side, tests: Side) -> Protocol:
    """Of the readable images, provided that they can give an answer."""
    sides = references, tests
    enrolled, tested = ([side.photos[index] for index in side.readable] for side in sides)
    require_common_subject(enrolled, tested)
    require_impostors(enrolled, tested, algorithm.workspace.project.rates)
    require_an_answer((photo.name, fate.status, fate.message) for photo, fate in tests)
    entries = [[e for e in side.entries() if e.outcome != "unreadable"] for side in sides]
    return Protocol(RunKind.IDENTIFICATION, fingerprint(enrolled, tested), entries[0], entries[1])


def _leaked(references: Side, tests: Side) -> int | None:
    enrolled = {fate.picture for _, fate in references if fate.picture}
    return sum(fate.picture in enrolled for _, fate in tests) or None
