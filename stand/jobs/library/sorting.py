"""`stand sort`: from a pile of photos to a folder of faces for each person."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np

from stand.api.public import Config, PathLike, public
from stand.common.errors import StandError
from stand.common.files import private_folder, real
from stand.common.options import Option
from stand.common.progress import in_threads
from stand.common.text import name_key, printable
from stand.data.databases.database import read_photo
from stand.engine.algorithms import open_workspace
from stand.engine.command import start_engine
from stand.engine.discovery import detector_at_hand
from stand.engine.session import AlgorithmFailed
from stand.jobs.library.crops import Face
from stand.jobs.library.folder import BY_TAG, UNSURE, People, Row, key_of, photo_key
from stand.jobs.library.forgetting import remember
from stand.jobs.library.linkage import Vectors, linked, natural_threshold
from stand.jobs.library.pile import Pile, read_pile, staged_faces
from stand.jobs.library.records import Sorting
from stand.jobs.library.review import review_of
from stand.jobs.library.showing import write_review
from stand.jobs.library.sorter import Sorter, first_sorter
from stand.jobs.library.wording import sorting_answer
from stand.metrics.people import numbered
from stand.model.dataset import Photo
from stand.project import Project
from stand.store.outputs import Output

FEWEST_OF_A_PERSON = 3
_PAGE = "sort.html"


@public("sort")
def sort(
    project: Project,
    /,
    pile: Annotated[PathLike, Option("Photos, in any folders.", "PILE", is_argument=True)],
    *,
    out: Annotated[PathLike, Option("Gets a folder for each person.", "DIR")] = "people",
    only: Sequence[str] | None = None,
    plugins: PathLike | None = None,
    detector: PathLike | None = None,
    workers: int | None = None,
    config: Config = None,
) -> Sorting:
    """Cut out every face of a pile of photos, and put each person's into a folder.

    The pile is only read, and what has been moved or named in `out` stays so.
    """
    source, folder, page = Path(pile), Path(out), project.out / _PAGE
    if real(source).is_relative_to(real(folder)):
        raise StandError(f"{source} would lie in --out {folder}. Name a new folder for the faces.")
    Output.REPORT.require_place(page)
    photos, project = read_pile(source, folder, project.out), project.changed(scheduler=None)
    with (
        start_engine(project) as engine,
        open_workspace(engine, {}) as workspace,
        first_sorter(workspace) as sorter,
    ):
        people, model = (
            People(folder),
            detector_at_hand(project) or (sorter.detector if sorter else None),
        )
        _require_means(photos, sorter, model)
        new, tagged = staged_faces(workspace, photos, model, people)
        rows = _rows(source, new, tagged, people)
        if not (rows or people.placed):
            raise StandError(f"No face was found in the photos of {source}. Nothing was written.")
        homes = people.placed | {path: row.folder for path, row in rows.items()}
        vectors = _vectors(sorter, list(homes)) if sorter else None
        threshold = None
        if sorter and vectors is not None:
            threshold, found = _grouped(vectors, homes, rows, people)
            rows |= {
                p: rows[p]._replace(folder=to, placed_by=sorter.name) for p, to in found.items()
            }
        private_folder(folder)
        remember(folder, project.out)
        people.place(
            {p: r for p, r in rows.items() if p in tagged or r.folder != people.placed.get(p)}
        )
        homes |= {path: row.folder for path, row in rows.items()}
        files = [
            folder / home / path.name if path in rows else path for path, home in homes.items()
        ]
        counts = Counter(people.placed.values())
        unsure = counts.pop(UNSURE, 0)
        done = Sorting(
            folder,
            len(photos.photos),
            len(new),
            dict(sorted(counts.items())),
            unsure,
            sorter.name if sorter else None,
            threshold,
            tuple(photos.without_faces),
            tuple(photos.copies),
            photos.unreadable,
            page,
        )
        done = replace(done, answer=sorting_answer(done))
        write_review(done, review_of(files, list(homes.values()), vectors, threshold), project)
    return done


def _require_means(pile: Pile, sorter: Sorter | None, detector: str | None) -> None:
    """Face tags alone are enough."""
    if not (pile.tags or sorter):
        raise StandError(
            "No algorithm here can sort faces. Put a face model in ONNX form into the plugins "
            "folder."
        )
    if not (pile.tags or detector):
        raise StandError(
            "There is no detector to find the faces. Put OpenCV's "
            "face_detection_yunet_2023mar.onnx into the plugins folder, or name it with --detector."
        )


def _rows(
    pile: Path, new: Mapping[Path, tuple[Photo, Face]], tagged: Mapping[Path, str], people: People
) -> dict[Path, Row]:
    """For each face that may be placed now: by its tag, or else as unsure until it is grouped."""

    def by_tag(row: Row, tag: str) -> Row:
        if name_key(tag) in ("", UNSURE):
            return row
        return row._replace(folder=people.folder_for(tag), placed_by=BY_TAG, tag=printable(tag))

    rows = {}
    for path in people.placed:
        key = key_of(path.name) or ""
        if path in tagged or (people.unclaimed(key) == path and people.placed[path] == UNSURE):
            rows[path] = by_tag(people.listed[key], tagged.get(path, ""))
    for path, (photo, face) in new.items():
        left, top, width, height = (f"{side:.0f}" for side in face.box.clip(0))
        row = Row(path.name, printable(pile / photo.name), left, top, width, height, UNSURE, "", "")
        rows[path] = by_tag(row._replace(look=face.look), face.name)
    return rows


def _vectors(sorter: Sorter, crops: Sequence[Path]) -> Vectors:
    faces = list(in_threads(lambda path: read_photo(path, path.name, ""), crops, "crops"))
    try:
        return sorter.vectors(faces)
    except AlgorithmFailed as reason:
        raise StandError(f"{sorter.name} could not sort the faces. {reason}") from None


def _grouped(
    vectors: Vectors, homes: Mapping[Path, str], rows: Mapping[Path, Row], people: People
) -> tuple[float | None, dict[Path, str]]:
    """The threshold, and a folder for each face of the `rows` that has none and is sure enough."""
    is_usable = ~np.isnan(vectors[:, 0])
    if is_usable.sum() < FEWEST_OF_A_PERSON:
        return None, {}
    threshold, paths = natural_threshold(vectors[is_usable]), list(homes)
    settled = [at for at, path in enumerate(paths) if is_usable[at] and homes[path] != UNSURE]
    open_ = [at for at, p in enumerate(paths) if is_usable[at] and p in rows and homes[p] == UNSURE]
    if not open_:
        return threshold, {}
    numbers = {name: n for n, name in enumerate(dict.fromkeys(homes[paths[at]] for at in settled))}
    given = [numbers[homes[paths[at]]] for at in settled]
    groups = np.array([*given, *range(len(numbers), len(numbers) + len(open_))])
    photos = numbered([photo_key(paths[at].name) for at in settled + open_])
    groups = linked(vectors[settled + open_], groups, photos, len(numbers), threshold)
    folders = dict(enumerate(numbers))
    for group, size in Counter(groups.tolist()).most_common():
        if size >= FEWEST_OF_A_PERSON and group not in folders:
            folders[group] = people.new_folder()
    found = zip(open_, groups[len(settled) :].tolist(), strict=True)
    return threshold, {paths[at]: folders[group] for at, group in found if group in folders}
