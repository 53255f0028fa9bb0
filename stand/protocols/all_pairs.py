"""All pairs: every photo of one folder against every other, with no split."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np

from stand.analysis.figures import entry_failures, measure, warned
from stand.common.errors import StandError
from stand.common.text import counted
from stand.data.databases.database import fingerprint
from stand.engine.algorithms import Loaded
from stand.model.dataset import Photo
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.model.result import Entry
from stand.model.runs import RecognitionRun
from stand.protocols.gallery import enrol
from stand.protocols.products import EmbeddingScorer, stacked
from stand.protocols.searches import Search
from stand.protocols.setup import photo_setup
from stand.protocols.templates import ImageSet, data_warnings, require_an_answer
from stand.scores.product import Product
from stand.scores.stored import open_matrix


def compare_all(algorithm: Loaded, folder: Path, photos: Sequence[Photo]) -> RecognitionRun:
    """The `photos` of one subject stand together."""
    side = ImageSet(folder, photos)
    gallery, templates = enrol(algorithm, side, "image")
    warnings = data_warnings(algorithm, side)
    require_both_kinds(gallery.photos)
    if metric := algorithm.description.metric:
        protocol, rows = _protocol(side), np.arange(len(templates))
        product = Product(stacked(templates), rows, rows, metric)
        searches, file = EmbeddingScorer(algorithm.workspace, algorithm.name).search(
            protocol, product
        )
    else:
        with ExitStack() as files:
            (search := Search(algorithm, gallery, side, files)).fill()
            require_an_answer(
                (photo.name, outcome.status, outcome.message) for photo, outcome in side
            )
            protocol, matrix = _protocol(side), search.finish()
        searches, file = open_matrix(protocol, matrix, algorithm.description.sign), matrix.name
    run = measure(algorithm.name, searches, photo_setup(algorithm, protocol, file, side))
    run = replace(
        run,
        warnings=warnings + run.warnings,
        failures=tuple(entry_failures("image", side.entries())),
        left_out=tuple(entry for entry in side.entries() if entry.outcome == "unreadable"),
    )
    pictures = [(photo.subject, outcome.picture) for photo, outcome in side if outcome.picture]
    if copies := len(pictures) - len(set(pictures)):
        warning = f"{folder} repeats a person's picture {counted(copies, 'time')}"
        return warned(run, f"{warning}, which flatters the FRR. Keep one of each.")
    return run


def require_both_kinds(images: Sequence[Photo | Entry]) -> None:
    people = len({image.subject for image in images})
    if people < 2:
        raise StandError("All images show one subject, so there is no FAR. Add other people.")
    if people == len(images):
        raise StandError(
            "No subject has two images, so there is no FRR. Give one person's images one subject."
        )


def _protocol(side: ImageSet) -> Protocol:
    photos = [side.photos[index] for index in side.readable]
    entries = [entry for entry in side.entries() if entry.outcome != "unreadable"]
    return Protocol(RunKind.ALL_PAIRS, fingerprint(photos, ()), entries, entries)
