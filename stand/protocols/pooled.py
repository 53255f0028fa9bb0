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
from stand.engine.session import AlgorithmFailed
from stand.model.dataset import Labels, Photo
from stand.model.result import Result
from stand.protocols.products import stacked
from stand.protocols.recording import record_photos
from stand.protocols.templates import BuildTemplates, ImageSet, require_a_template
from stand.protocols.vectors import Layout, UnitVectors, leaked, score_vectors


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
) -> Result:
    side, metric = ImageSet(folder, photos), algorithm.description.metric
    templates = _templates(algorithm, side, layout.labels)
    require_a_template(side, "image")
    # A template's other images stand in for one that cannot be read.
    failed = {row: outcome[:2] for row, outcome in side.outcomes.items() if outcome.status != "ok"}
    vectors = UnitVectors.of(layout, stacked(templates), failed)
    del templates
    assert metric
    run = record_photos(
        algorithm,
        score_vectors(algorithm.workspace, algorithm.name, layout, vectors, metric),
        {"image": side},
        fingerprint=digest(layout.fingerprint, [photo.digest for photo in photos])[:16],
        leaked=leaked(layout, vectors),
        template_bytes=vectors.image_bytes,
    )
    return layout.exclusions.noted(run)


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
