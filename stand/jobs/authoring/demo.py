"""Images to try things on: the ORL faces laid out as databases, and a few for `stand check`."""

from contextlib import suppress
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from stand.common.errors import StandError
from stand.common.files import replacing
from stand.data.databases.database import Naming, read_database, read_photo
from stand.data.databases.folders import files, image_files
from stand.data.databases.labels import LABELS_FILE
from stand.data.images.decoding import encode
from stand.data.images.orl import orl_faces
from stand.model.answers import Ranking
from stand.model.dataset import Photo
from stand.project import Project
from stand.reports.tables.ranking import brief_ranking_table
from stand.reports.terminal.console import show_answer, show_table
from stand.reports.wording.answer import answer_of

_DEMO_TREE = Path(__file__).with_name("checkpoint.toml")
_ENROLLED, _REFERENCES = 30, 5
_CHECKED = 6
_COPIES = {(16, 10), (19, 10), (27, 8), (27, 10)}
"""ORL holds these frames twice, and the other of each would be a reference."""


def lay_out_demo(here: Path) -> tuple[Path, Path]:
    """Fill reference_db and test_db, in `here` if that displaces nothing.

    Returns their folder, and a copy of the fault tree for the user to change.
    """
    wanted: dict[str, bytes] = {}
    for (person, shot), data in orl_faces().items():
        side = "reference_db" if person <= _ENROLLED and shot <= _REFERENCES else "test_db"
        if (person, shot) not in _COPIES:
            wanted[f"{side}/s{person}/{shot}.pgm"] = data
    homes = (here / f"stand_demo{number if number > 1 else ''}" for number in count(1))
    home = here if _is_free(here, wanted) else next(h for h in homes if _is_free(h, wanted))
    tree = f"results/{_DEMO_TREE.name}"
    for name, data in (wanted | {tree: _DEMO_TREE.read_bytes()}).items():
        if not (home / name).exists():
            with replacing(home / name, personal=False) as draft:
                draft.write_bytes(data)
    return home, home / tree


def show_demo(ranking: Ranking) -> None:
    """The answer with its worst line and the tree's, and then the way to the user's own test."""
    show_table(brief_ranking_table(ranking))
    answer = answer_of(ranking.decision, brief=True)
    lines = [line for at, line in enumerate(answer.lines) if at == 0 or line.code == "fault-tree"]
    step = "Add your own algorithm with `stand new mine`, or test your photos: `stand run photos`"
    show_answer(answer._replace(lines=lines, next_step=step))


def check_photos(images: Path | None, project: Project, scratch: Path) -> list[Photo]:
    """Different pictures of a few subjects: the user's, or else ORL's, or else drawn ones."""
    if images or (project.reference.is_dir() and image_files(project.reference)):
        found = read_database(images or project.reference, Naming.of(project))
        photos = [photo for photo in found if not photo.problem]
        by_subject = {photo.subject: photo for photo in reversed(photos)}
        chosen = list({photo.digest: photo for photo in by_subject.values()}.values())[-_CHECKED:]
        if len(chosen) > 1:
            return _unsorted(chosen)
        if images:
            raise StandError(f"{images} must show at least two subjects. Add another.")
    pictures = [_pattern(seed) for seed in range(_CHECKED)]
    with suppress(StandError):
        pictures = [data for (_, shot), data in orl_faces().items() if shot == 1][:_CHECKED]
    paths = [scratch / f"sample-{number}" for number in range(_CHECKED)]
    for path, data in zip(paths, pictures, strict=True):
        path.write_bytes(data)
    return _unsorted([read_photo(path, path.name, path.name) for path in paths])


def labelled_photos(images: Path | None, project: Project) -> list[Photo]:
    found: list[Photo] = []
    for folder in [images] if images else [project.reference, project.test]:
        with suppress(StandError):  # a database that is not there yet
            found += [
                photo for photo in read_database(folder, Naming.of(project)) if not photo.problem
            ]
    return found


def _unsorted(photos: list[Photo]) -> list[Photo]:
    """In neither order of names, so that a plugin which sorts its base is found out."""
    first, *rest = sorted(photos, key=lambda photo: photo.name)
    return [*rest, first]


def _is_free(home: Path, wanted: dict[str, bytes]) -> bool:
    """Whether the databases there hold nothing but what the demo itself put in."""
    for side in (home / "reference_db", home / "test_db"):
        if side.exists() and (not side.is_dir() or LABELS_FILE in map(str.lower, files(side))):
            return False
        for name, path in image_files(side).items() if side.exists() else ():
            data = wanted.get(f"{side.name}/{name}")
            if data is None or not path.exists() or path.read_bytes() != data:
                return False
    return True


def _pattern(seed: int) -> bytes:
    coarse = np.random.default_rng(seed).integers(0, 256, (8, 8, 3), np.uint8)
    return encode(np.asarray(cv2.resize(coarse, (112, 112), interpolation=cv2.INTER_CUBIC)))
