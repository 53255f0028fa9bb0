"""Photos with a table of labels, as IJB has them: embed each, then pool and compare the vectors."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest
from stand.data.databases.database import read_photo
from stand.data.databases.folders import files, image_files
from stand.data.images.clips import SUFFIXES
from stand.data.tables import FileIndex
from stand.engine.algorithms import Loaded
from stand.engine.command import Engine
from stand.engine.session import AlgorithmFailed
from stand.metrics.arrays import Ints
from stand.metrics.people import numbered
from stand.metrics.pooling import pooled
from stand.model.dataset import Labels, Photo
from stand.protocols.frames import frames_of
from stand.protocols.probes import CleanRun, Side, Templates
from stand.protocols.products import stacked, templates_of
from stand.protocols.recording import record_photos
from stand.protocols.templates import BuildTemplates, ImageSet, require_a_template
from stand.protocols.vectors import Layout, UnitVectors, score_vectors


def labelled_photos(engine: Engine, folder: Path, labels: Labels) -> tuple[Labels, list[Photo]]:
    """A photo for each row of the labels. With --attempts videos, each frame gets a row."""
    found, takes_clips = image_files(folder), engine.project.attempts == "videos"
    if takes_clips:
        found |= {
            name: path for name, path in files(folder).items() if path.suffix.lower() in SUFFIXES
        }
    index, photos = FileIndex(found), []
    for row, image in enumerate(labels.images):
        if (name := index.find(image)) is None:
            raise StandError(
                f'{labels.source}: there is no image "{image}" in {folder}. '
                'Give its path from that folder in the column "image".'
            )
        photo = read_photo(found[name], name, labels.subjects[row] if labels.subjects else "")
        points = () if labels.landmarks is None else tuple(labels.landmarks[row].tolist())
        photos.append(replace(photo, landmarks=points))
    if not takes_clips:
        return labels, photos
    frames = frames_of(engine, photos)
    rows = [row for row, own in enumerate(frames) for _ in own]
    photos = [photo for own in frames for photo in own]
    return replace(labels.rows(rows), images=[photo.name for photo in photos]), photos


def pool_and_compare(
    algorithm: Loaded, folder: Path, photos: Sequence[Photo], layout: Layout
) -> CleanRun:
    side, metric = ImageSet(folder, photos), algorithm.description.metric
    templates = _templates(algorithm, side, layout.labels)
    require_a_template(side, "image")
    # A template's other images stand in for one that cannot be read.
    failed = {row: outcome[:2] for row, outcome in side.outcomes.items() if outcome.status != "ok"}
    vectors = UnitVectors.of(layout, stacked(templates), failed)
    del templates
    assert metric
    scored, product = score_vectors(algorithm.workspace, algorithm.name, layout, vectors, metric)
    run = record_photos(
        algorithm,
        scored,
        {"image": side},
        fingerprint=digest(layout.fingerprint, [photo.digest for photo in photos])[:16],
        template_bytes=vectors.image_bytes,
    )
    rows_of: list[list[int]] = [[] for _ in layout.units]
    for row in side.readable:
        rows_of[row if layout.unit_of_row is None else layout.unit_of_row[row]].append(row)

    def side_of(units: Ints) -> Side:
        rows = [rows_of[unit] for unit in units.tolist()]
        return Side(
            [[photos[row] for row in own] for own in rows],
            cache(partial(templates_of, product.vectors, units)),
            None
            if layout.unit_of_row is None
            else lambda at, built: _pooled(layout, rows[at], built),
        )

    return CleanRun(run, side_of(product.reference_rows), side_of(product.test_rows))


def _pooled(layout: Layout, rows: list[int], built: Templates) -> bytes | None:
    if not any(built):
        return None
    (media, weights), usable = layout.pooling, np.array([bool(each) for each in built])
    one = np.zeros(len(rows), np.int64)
    vector = pooled(stacked(built), usable, one, numbered(media[rows].tolist()), weights[rows])
    return templates_of(vector, one[:1])[0]


def _templates(algorithm: Loaded, side: ImageSet, labels: Labels) -> list[bytes | None]:
    if not algorithm.description.wants_role:
        return BuildTemplates(algorithm, side, "image").in_order()
    if labels.is_reference is None:
        raise AlgorithmFailed('Its templates differ by role, so the labels need a column "role".')
    built: dict[int, bytes | None] = {}
    for role, chosen in (("reference", labels.is_reference), ("test", ~labels.is_reference)):
        rows = chosen.nonzero()[0].tolist()
        part = ImageSet(side.folder, [side.photos[row] for row in rows])
        built |= dict(zip(rows, BuildTemplates(algorithm, part, role).in_order(), strict=True))
        side.outcomes |= {rows[at]: outcome for at, outcome in part.outcomes.items()}
    return [built[row] for row in range(len(built))]
