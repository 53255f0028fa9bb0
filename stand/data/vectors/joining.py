"""Vectors and their labels, brought together by name wherever both have names."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.common.columns import LABEL_ROLES, no_column, require_chosen
from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import counted, first_few, natural, printable
from stand.data.databases.database import Naming, require_plain_layout
from stand.data.databases.subjects import folder_groups, subjects_by_pattern
from stand.data.tables import FileIndex
from stand.data.vectors.contents import Contents
from stand.data.vectors.labels import LabelSource, labels_of, read_row_labels, with_known_names
from stand.metrics.people import numbered
from stand.model.dataset import Labels


def labelled(
    contents: Contents, given: LabelSource | None, naming: Naming, in_file_order: bool = False
) -> tuple[Labels, NDArray[Any]]:
    """The labels, and a vector for each of their rows."""
    source, vectors, headers = contents.source, contents.vectors, list(contents.columns)
    own = with_known_names(contents.columns, naming.columns)
    if given is not None or "subject" in own:
        stated = {"subject_pattern": naming.pattern, "subject_level": (naming.level or 1) > 1}
        for setting in filter(stated.get, stated):
            notice(f"{setting} is not used, since these vectors have labels.")
    if given is None:
        require_chosen(source, headers, naming.columns, LABEL_ROLES)
        if not own:
            raise StandError(f"{source} does not say whose its vectors are. Give --labels.")
        if not own.keys() & {"image", "subject"}:
            raise no_column(source, "subject", headers, "Or give --labels.")
        labels, vectors = _own_labels(source, own, vectors, naming, in_file_order)
        return replace(labels, headers=headers), vectors
    labels, names = (
        read_row_labels(given, naming.columns),
        list(map(printable, own.get("image", ()))),
    )
    if names and labels.named and names != labels.images:
        return labels, vectors[_rows_by_name(source, names, labels)]
    if len(vectors) != (rows := len(labels.images)):
        mend = "Give each vector one row, in the same order; a failed image keeps a row of NaN."
        raise StandError(
            f"{source}: there are {counted(len(vectors), 'vector')}, but {labels.source} has "
            f"{counted(rows, 'row')}. "
            f"{'Transpose the array.' if vectors.shape[1] == rows else mend}"
        )
    inside = own.get("subject")
    if inside and labels.subjects and (numbered(inside) != numbered(labels.subjects)).any():
        raise StandError(
            f"{source} and {labels.source} disagree on who is in which row. Leave out --labels, or "
            "name the images in both."
        )
    return replace(labels, images=names) if names else labels, vectors


def _rows_by_name(source: str, names: Sequence[str], labels: Labels) -> list[int]:
    _require_distinct(source, names)
    index, row_of = FileIndex(names), {name: row for row, name in enumerate(names)}
    found = {image: index.find(image) for image in labels.images}
    if lacking := [image for image, name in found.items() if name is None]:
        raise StandError(
            f"{source} has no vector for {counted(len(lacking), 'image')} of {labels.source}: "
            f'{first_few(lacking)}. Its own names are like "{names[0]}". Use the same names in '
            "both; an image that failed needs a vector of NaN."
        )
    if spare := sorted(row_of.keys() - found.values()):
        raise StandError(f"{labels.source} does not list {first_few(spare)} of {source}. Add them.")
    if len(found) > len(names):
        raise StandError(f"Several images of {labels.source} fit one name in {source}. Give paths.")
    return [row_of[found[image] or ""] for image in labels.images]


def _own_labels(
    source: str,
    columns: dict[str, list[str]],
    vectors: NDArray[Any],
    naming: Naming,
    in_file_order: bool,
) -> tuple[Labels, NDArray[Any]]:
    # What differs in every row, such as a row number, is no group.
    columns = {
        name: cells
        for name, cells in columns.items()
        if name in ("image", "subject", "template", "media", "weight", "attempt")
        or len(set(cells)) < len(cells)
        or not all(cell.replace("-", "").isalnum() for cell in cells)
    }
    if "subject" not in columns:
        _require_distinct(source, columns["image"])
        columns = _from_paths(source, columns["image"], naming) | columns
    if (names := columns.get("image")) and not in_file_order:  # so no rate depends on that order
        order = sorted(range(len(names)), key=lambda row: natural(names[row]))
        if order != [*range(len(names))] and "attempt" not in columns:
            columns, vectors = (
                {n: [c[r] for r in order] for n, c in columns.items()},
                vectors[order],
            )
    return labels_of(source, columns, "row", range(1, len(vectors) + 1)), vectors


def _from_paths(source: str, names: Sequence[str], naming: Naming) -> dict[str, list[str]]:
    """As in a folder of photos, below the folder that holds them all."""
    paths = [name.replace("\\", "/").lstrip("/") for name in names]
    start = posixpath.commonprefix(paths).rfind("/") + 1
    paths, level = [path[start:] for path in paths], naming.level or 1
    by_pattern = subjects_by_pattern(paths, naming.pattern, naming.level)
    subjects = [by_pattern.get(p) or "".join(p.split("/")[:-1][level - 1 : level]) for p in paths]
    if not all(subjects):
        return {}
    require_plain_layout(source, list(zip(subjects, paths, strict=True)), naming)
    above = folder_groups(paths, dict.fromkeys(paths, level - 1))
    groups = [dict(above.get(path, ())) for path in paths]
    return {"subject": subjects} | {name: [g.get(name, "") for g in groups] for name in groups[0]}


def _require_distinct(source: str, names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        twice = names[int(np.bincount(numbers := numbered(names))[numbers].argmax())]
        raise StandError(
            f'{source} has several vectors for "{twice}". Keep one model\'s, and of a photo with '
            "several faces the one of the person whom it shows."
        )
