"""WIDER FACE's text: an image's name, a count, and a row that starts with x y w h for each face.

RetinaFace's form of it starts the name with # and has no count.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import open_text, read_text
from stand.common.text import counted
from stand.data.tables import split_line
from stand.jobs.certify.boxes.model import MOST_BYTES, Box, Scene, Truth, number

LABEL = "face"
_START = re.compile(
    r"^[^\s#]*[A-Za-z/_][^\n]*\n\s*[0-9]+[ \t]*(\n|\Z)|^# ?\S+\.(jpe?g|png)\s*$", re.M
)
_INVALID = 7


def is_wider(path: Path) -> bool:
    with open_text(path, MOST_BYTES) as file:
        return _START.search(file.read(2000)) is not None


def read_truth(path: Path) -> Truth:
    scenes = [
        Scene(
            name, None, [_box(row, ignored=len(row) == 10 and row[_INVALID] == 1) for row in rows]
        )
        for name, rows in _images(path)
    ]
    return Truth(scenes, [LABEL])


def read_detections(paths: list[Path], truth: Truth) -> dict[str, list[Box]]:
    label, found = truth.label("" if len(truth.labels) == 1 else LABEL), dict[str, list[Box]]()
    for path in paths:
        images = list(_images(path))
        column = _score_column(path, [row for _, rows in images for row in rows])
        for name, rows in images:
            boxes = [_box(row, label, 1 if column is None else row[column]) for row in rows]
            found.setdefault(truth.require(name, path).name, []).extend(boxes)
    return found


def _score_column(path: Path, rows: list[list[float]]) -> int | None:
    """With landmarks, some detectors write the score before them and some after."""
    if (lengths := {len(row) for row in rows}) <= {5}:
        return 4
    if lengths <= {4, 10, 14}:  # bare boxes, WIDER's attributes, or five landmarks
        return None
    fitting = [at for at in (4, -1) if all(len(row) > 4 and 0 <= row[at] <= 1 for row in rows)]
    if len(fitting) != 1:
        raise StandError(
            f"{path} does not show which value is the score. Write x y w h and the score alone."
        )
    return fitting[0]


def _box(row: list[float], label: str = LABEL, score: float = 1, ignored: bool = False) -> Box:
    return Box(label, (row[0], row[1], row[2], row[3]), score, ignored)


def _images(path: Path) -> Iterator[tuple[str, list[list[float]]]]:
    text = "\n".join(read_text(path, MOST_BYTES).splitlines())
    if (start := _START.search(text)) is None:
        raise StandError(f"{path} must start with an image's name, and its count of faces below.")
    blocks: list[tuple[str, str, list[list[float]]]] = []
    title_lines = text.count("\n", 0, start.start())
    for place, line in enumerate(text[start.start() :].splitlines(), start=title_lines + 1):
        where, cells = f"{path}, line {place}", split_line(line)
        if cells and (
            not blocks
            or (len(cells) < 4 and not cells[-1][-1].isdecimal())
            or "_" in line
            or "/" in line
        ):
            blocks.append((line.strip().removeprefix("#").strip(), where, []))
        elif cells:
            blocks[-1][2].append([number(cell, "a value", where) for cell in cells])
    for name, where, rows in blocks:
        count = rows.pop(0)[0] if rows and len(rows[0]) == 1 else None
        if count == 0 and len(rows) == 1 and not any(rows[0]):
            rows = []  # a row of zeros stands for no face
        if (count is None) != start.group().startswith("#") or count not in (None, len(rows)):
            promised = "no count" if count is None else f"the count {count:g}"
            raise StandError(
                f"{where}: {name} has {promised} and {counted(len(rows), 'row')}. Make them agree."
            )
        if odd := next((row for row in rows if len(row) not in (4, 5) and len(row) < 10), None):
            raise StandError(
                f"{where}: a row of {name} has {counted(len(odd), 'value')}. Write x y w h, and "
                "then a score or WIDER's six attributes. Ellipses are not read."
            )
        yield name, rows
