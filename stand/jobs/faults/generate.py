"""Writing a fault tree's images to disk, with a label table and contact sheets."""

import csv
import json
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from stand.common.errors import StandError
from stand.common.files import filling
from stand.common.numbers import spread
from stand.common.progress import notice, progress
from stand.common.text import spreadsheet_safe
from stand.data.databases.folders import SHEET_PREFIX, files
from stand.data.databases.labels import LABELS_FILE
from stand.data.images.decoding import decode, encode, load
from stand.engine.command import Engine
from stand.engine.session import AlgorithmFailed, Session
from stand.engine.tasks import ImageFile, Render
from stand.jobs.faults.outside import MANIFEST, TREE_FILE, Generated, Manifest
from stand.jobs.faults.plan import ReadyTree
from stand.jobs.faults.rounds import define, draw_for, require_images
from stand.jobs.faults.tree import Event
from stand.metrics.arrays import Image
from stand.model.dataset import Photo

_SHEET_ROWS, _SHEET_COLUMNS, _TILE, _CAPTION_LINE = 4, 8, 150, 14


Unit = tuple[Photo, Sequence[int]]
"""A source image and the numbers of some methods to apply to it."""


def write_images(
    engine: Engine,
    file: Path,
    ready: ReadyTree,
    photos: Sequence[Photo],
    out: Path,
    limit: int | None,
) -> dict[str, int]:
    """Write each event's first round, or `limit` images of it. Returns the counts by event."""
    if out.exists() and files(out):
        raise StandError(
            f"{out} is not empty, and images are never overwritten. Name a new folder."
        )
    with filling(out) as draft:
        shutil.copyfile(file, draft / TREE_FILE)
        return _write_events(engine, ready, photos, draft, limit)


def _write_events(
    engine: Engine, ready: ReadyTree, photos: Sequence[Photo], out: Path, limit: int | None
) -> dict[str, int]:
    written: dict[str, list[Generated]] = {}
    with (
        (out / LABELS_FILE).open("x", encoding="utf-8-sig", newline="") as file,
        engine.session("generate") as session,
    ):
        table = csv.writer(file)
        table.writerow(("image", "subject", "event", "method", "source"))
        for index, event in enumerate(ready.tree.tested, start=1):
            if event.on == "references":
                notice(f'"{event.id}" spoils only references, and just tests are written.')
                continue
            folder = f"{index:02d}-{re.sub(r'[^A-Za-z0-9_-]+', '_', event.id)[:60]}"
            (out / folder).mkdir()
            work = _first_round(ready, event, photos, limit)
            with progress(event.id, sum(len(numbers) for _, numbers in work)) as advance:
                for count, (photo, number, png) in enumerate(
                    _render(session, ready, event, work), 1
                ):
                    name = f"{folder}/{count:07d}.png"
                    (out / name).write_bytes(png)
                    method = " + ".join(map(str, event.methods[number]))
                    row = (name, photo.subject, event.id, method, photo.name)
                    table.writerow(map(spreadsheet_safe, row))
                    made = Generated(name, photo.subject, photo.name, int(number))
                    written.setdefault(event.id, []).append(made)
                    advance(1)
            sheet = _contact_sheet(session, ready, event, photos)
            (out / f"{SHEET_PREFIX}{folder}.png").write_bytes(encode(sheet))
    manifest = Manifest(ready.tree.source, len(photos), [*ready.plugins], written)
    (out / MANIFEST).write_text(json.dumps(vars(manifest)), encoding="utf-8")
    return {event: len(images) for event, images in written.items()}


def _first_round(
    ready: ReadyTree, event: Event, photos: Sequence[Photo], limit: int | None
) -> list[Unit]:
    settings = ready.tree.verification
    drawn = draw_for(
        [[p] for p in photos], event, define(event, settings, len(photos)), settings.seed
    )
    work = [(photos[at], numbers) for at, numbers in drawn]
    if limit is None:
        return work
    kept: list[Unit] = []
    for photo, numbers in work:
        if limit > 0:
            kept.append((photo, numbers[:limit]))
            limit -= len(numbers)
    return kept


def _render(
    session: Session, ready: ReadyTree, event: Event, work: list[Unit]
) -> Iterator[tuple[Photo, int, bytes]]:
    how = ready.perturbing(event)
    tasks = ((unit, Render(ImageFile.of(unit[0]), how, unit[1])) for unit in work)
    try:
        for (photo, numbers), outcomes in session.map(tasks):
            require_images(event, outcomes)
            for number, outcome in zip(numbers, outcomes, strict=True):
                assert outcome.value
                yield photo, number, outcome.value
    except AlgorithmFailed as reason:
        raise StandError(str(reason)) from None


def _contact_sheet(
    session: Session, ready: ReadyTree, event: Event, photos: Sequence[Photo]
) -> Image:
    """A row for each of a few images: the original, then methods from the first to the last."""
    chosen = [photos[index] for index in spread(len(photos), _SHEET_ROWS)]
    numbers = spread(event.methods.count, _SHEET_COLUMNS)
    rows = {photo: [_tile(load(photo.path))] for photo in chosen}
    for photo, _, png in _render(session, ready, event, [(photo, numbers) for photo in chosen]):
        rows[photo].append(_tile(decode(png)))
    captions = [["original"]] + [" ".join(map(str, event.methods[n])).split() for n in numbers]
    height = _CAPTION_LINE * max(map(len, captions)) + 8
    header = np.full((height, _TILE * len(captions), 3), 255, np.uint8)
    for column, words in enumerate(captions):
        for line, word in enumerate(words, start=1):
            origin = (column * _TILE + 4, line * _CAPTION_LINE)
            cv2.putText(header, word[:22], origin, cv2.FONT_HERSHEY_SIMPLEX, 0.4, 0, 1, cv2.LINE_AA)
    return np.vstack([header, *map(np.hstack, rows.values())])


def _tile(image: Image) -> Image:
    scale = (_TILE - 4) / max(image.shape[:2])
    size = [max(1, round(side * scale)) for side in image.shape[1::-1]]
    # Enlarging keeps the pixels square, so that what the algorithm saw is what shows.
    method = cv2.INTER_NEAREST if scale > 2 else cv2.INTER_AREA
    tile = np.full((_TILE, _TILE, 3), 255, np.uint8)
    tile[2 : 2 + size[1], 2 : 2 + size[0]] = cv2.resize(image, size, interpolation=method)
    return tile
