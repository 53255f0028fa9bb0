"""Photos with a table of labels, as IJB has them: embed each, then pool and compare the vectors."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import digest
from stand.data.databases.database import read_photo
from stand.data.databases.folders import image_files
from stand.data.tables import FileIndex
from stand.engine.algorithms import Loaded
from stand.model.dataset import Labels, Photo
from stand.model.runs import RecognitionRun
from stand.protocols.products import stacked
from stand.protocols.templates import BuildTemplates, ImageSet, data_warnings, require_a_template
from stand.protocols.vectors import Layout, UnitVectors, judge_vectors


def labelled_photos(folder: Path, labels: Labels) -> list[Photo]:
    """A photo for each row of the labels."""
    files = image_files(folder)
    index, photos = FileIndex(files), []
    for row, image in enumerate(labels.images):
        if (name := index.find(image)) is None:
            raise StandError(
                f'{labels.source}: there is no image "{image}" in {folder}. '
                'Give its path from that folder in the column "image".'
            )
        photo = read_photo(files[name], name, labels.subjects[row] if labels.subjects else "")
        points = () if labels.landmarks is None else tuple(labels.landmarks[row].tolist())
        photos.append(replace(photo, landmarks=points))
    return photos


def pool_and_compare(
    algorithm: Loaded, folder: Path, photos: Sequence[Photo], layout: Layout
) -> RecognitionRun:
    side, metric = ImageSet(folder, photos), algorithm.description.metric
    templates = BuildTemplates(algorithm, side, "image").in_order()
    warnings = data_warnings(algorithm, side)
    require_a_template(side, "image")
    # A template's other images stand in for one that cannot be read.
    failed = {row: outcome[:2] for row, outcome in side.outcomes.items() if outcome.status != "ok"}
    vectors = UnitVectors.of(layout, stacked(templates), failed)
    del templates
    assert metric
    run = judge_vectors(algorithm.workspace, algorithm.name, layout, vectors, metric)
    setup = replace(
        run.setup,
        fingerprint=digest(layout.fingerprint, [photo.digest for photo in photos])[:16],
        reference_folder=folder.absolute().as_uri(),
        test_folder=folder.absolute().as_uri(),
        results_folder=algorithm.workspace.project.out.absolute().as_uri(),
    )
    left_out = tuple(entry for entry in side.entries() if entry.outcome == "unreadable")
    left_out += run.left_out
    return replace(run, setup=setup, warnings=warnings + run.warnings, left_out=left_out)
