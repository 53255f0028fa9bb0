"""All pairs: every photo of one folder against every other, with no split."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from stand.common.errors import StandError
from stand.data.databases.database import fingerprint
from stand.engine.algorithms import Loaded
from stand.model.dataset import Photo
from stand.model.entries import Entry
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.protocols.gallery import search, searched
from stand.protocols.probes import CleanRun
from stand.protocols.recording import record_photos
from stand.protocols.templates import ImageSet, by_role, require_an_answer


def compare_all(algorithm: Loaded, folder: Path, photos: Sequence[Photo]) -> CleanRun:
    """The `photos` of one subject stand together."""
    sides = by_role(algorithm, folder, photos)
    references, side = sides.get("reference") or sides["image"], [*sides.values()][-1]
    scored, gallery = search(algorithm, references, side, partial(_protocol, references, side))
    run = record_photos(algorithm, scored, sides)
    return searched(algorithm, run, gallery, side)


def require_both_kinds(images: Sequence[Photo | Entry]) -> None:
    people = len({image.subject for image in images})
    if people < 2:
        raise StandError("All images show one subject, so there is no FAR. Add other people.")
    if people == len(images):
        raise StandError(
            "No subject has two images, so there is no FRR. Give one person's images one subject."
        )


def _protocol(references: ImageSet, side: ImageSet) -> Protocol:
    photos = [side.photos[index] for index in side.readable]
    require_both_kinds(photos)
    require_an_answer((photo.name, outcome.status, outcome.message) for photo, outcome in side)
    entries = [entry for entry in side.entries() if entry.outcome != "unreadable"]
    enrolled = (
        entries
        if references is side
        else [e for e in references.entries() if e.outcome != "unreadable"]
    )
    return Protocol(RunKind.ALL_PAIRS, fingerprint(photos, ()), enrolled, entries)
