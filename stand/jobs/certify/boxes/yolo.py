"""YOLO text: one file per image, a line of `class cx cy w h [score]` per box, in image shares.

A line may also be a box with keypoints, or a polygon. Detections may have other columns, if named.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text
from stand.common.text import counted, natural
from stand.data.tables import column_names, split_lines
from stand.jobs.certify.boxes.model import Box, Rectangle, Scene, Truth, number
from stand.jobs.certify.boxes.yolo_sets import Classes, classes_near
from stand.metrics.arrays import Floats

# IoU does not change when an axis is stretched, so an image of unknown size may have any.
UNKNOWN_SIZE = (10_000.0, 10_000.0)
SCORE_SECOND = "--columns class,score,cx,cy,w,h"

_NOT_BOXES = ("classes", "readme")
_FORMS = (("cx", "cy", "w", "h"), ("x", "y", "w", "h"), ("x1", "y1", "x2", "y2"))
_ALIASES = {
    **{"left": "x1", "top": "y1", "right": "x2", "bottom": "y2", "width": "w", "height": "h"},
    **{"xmin": "x1", "ymin": "y1", "xmax": "x2", "ymax": "y2", "label": "class"},
    **dict.fromkeys(("conf", "confidence"), "score"),
}
_MOST_SHARE, _OVERHANG = 2, 0.01


class _Row(NamedTuple):
    where: str
    cells: list[str]

    @property
    def values(self) -> list[float]:
        return [number(cell, "a value", self.where) for cell in self.cells[1:]]


def read_truth(files: dict[str, Path], pictures: dict[str, Path], classes: Classes) -> Truth:
    files = _box_files(files)
    # An image with no text file is a background image, on which every detection is false.
    listing = Truth([Scene(name, None, ()) for name in pictures or files], classes.names)
    listing = listing.with_pictures(pictures)
    rows = {listing.require(name, path).name: _rows(path) for name, path in files.items()}
    keypoints = classes.keypoints or _keypoints([row for own in rows.values() for row in own])
    scenes = [
        replace(
            scene,
            boxes=[
                Box(
                    _label(row, classes.names), _in_pixels(_shares(row, keypoints, False)[0], scene)
                )
                for row in rows.get(scene.name, ())
            ],
        )
        for scene in listing.scenes
    ]
    seen = sorted({box.label for scene in scenes for box in scene.boxes}, key=natural)
    named = bool(classes.names)
    return Truth(scenes, classes.names or seen, named, bool(pictures), keypoints=keypoints)


def read_detections(
    source: Path, files: dict[str, Path], truth: Truth, columns: str | None
) -> dict[str, list[Box]]:
    read = [(truth.require(name, path), _rows(path)) for name, path in _box_files(files).items()]
    every = [row for _, rows in read for row in rows]
    names, roles = _names_for(source, truth, every), _roles(columns) if columns else None
    keypoints = None if roles else truth.keypoints or _keypoints(every)
    if not roles:
        _require_score_last(source, every)
    pixels = bool(roles) and any(max(_stated(row, roles or ())[0]) > _MOST_SHARE for row in every)
    if pixels and not truth.in_pixels:
        raise StandError(
            f"{source} is in pixels, and YOLO truth in shares of each image. Add --images."
        )
    found: dict[str, list[Box]] = {}
    for scene, rows in read:
        if truth.in_pixels and not (pixels or scene.size or scene.picture):
            raise StandError(
                f'The truth gives no size for "{scene.name}", which YOLO needs. Add --images.'
            )
        for row in rows:
            box, score = _stated(row, roles) if roles else _shares(row, keypoints, True)
            at = roles.index("class") if roles and "class" in roles else 0
            label = _label(row, names, at) if not roles or "class" in roles else ""
            box = box if pixels else _in_pixels(box, scene)
            found.setdefault(scene.name, []).append(Box(truth.label(label), box, score))
    return found


def _names_for(source: Path, truth: Truth, rows: Sequence[_Row]) -> Sequence[str]:
    """The labels behind the detections' class numbers; none if the truth has only numbers too."""
    if not truth.numbered and all(label.isdecimal() for label in truth.labels):
        return []
    if names := classes_near(source).names:
        return names
    used = {row.cells[0] for row in rows}
    if truth.root and str(len(truth.labels)) in used and "0" not in used:  # it counts the root
        return [truth.category_ids[truth.root], *truth.labels]
    if truth.numbered or len(truth.labels) == 1 or not any(map(str.isdecimal, used)):
        return truth.labels
    raise StandError(
        f"{source} numbers its classes, and the truth only names them. "
        "Put a classes.txt beside the detections, with one name a line."
    )


def _box_files(files: dict[str, Path]) -> dict[str, Path]:
    return {
        n: path for n, path in files.items() if path.name.lower().split(".")[0] not in _NOT_BOXES
    }


def _rows(path: Path) -> list[_Row]:
    lines = split_lines(read_text(path, limit=10 * MEGABYTE).splitlines())
    return [_Row(f"{path}, line {place}", cells) for place, cells in lines]


def _label(row: _Row, names: Sequence[str], at: int = 0) -> str:
    if (cell := row.cells[at])[0].isalpha():
        return cell
    index = number(cell, "the class", row.where)
    if not index.is_integer() or index < 0 or (names and index >= len(names)):
        shifted = " These may count from 1." if index == len(names) else ""
        raise StandError(
            f"{row.where}: there is no class {cell}. Classes count from 0, in the order of "
            f"classes.txt or of the truth's categories.{shifted}"
        )
    return names[int(index)] if names else str(int(index))


def _shares(row: _Row, keypoints: int | None, scored: bool) -> tuple[Rectangle, float]:
    """A row's box, as its corner and size, and its score."""
    values = row.values
    if keypoints and len(values) - keypoints in (4, 4 + scored):
        del values[4 : 4 + keypoints]
    if len(values) < 4 or (len(values) % 2 and not scored):
        raise StandError(
            f'{row.where} has {counted(len(row.cells), "value")}; expected "class cx cy w h'
            f'{" [score]" * scored}", or a class and the corners of a polygon.'
        )
    score = values.pop() if len(values) % 2 else 1.0
    if max(values) > _MOST_SHARE:
        mend = ", or name the columns, as in --columns class,score,x1,y1,x2,y2" * scored
        raise StandError(f"{row.where} seems to be in pixels. Divide by the image's size{mend}.")
    if len(values) == 4:
        return _rectangle(_FORMS[0], values), score
    xs, ys = values[::2], values[1::2]
    return _rectangle(_FORMS[2], [min(xs), min(ys), max(xs), max(ys)]), score


def _keypoints(rows: Sequence[_Row]) -> int | None:
    """Where no data.yaml says, keypoints show by their flags, or by making no outline."""
    if len({len(row.cells) for row in rows}) != 1 or len(rows[0].cells) < 8:
        return None
    values = np.array([row.values for row in rows[:1000]])
    flags = values[:, 6::3]
    if (values.shape[1] - 4) % 3 == 0 and np.isin(flags, (0, 1, 2)).all() and flags.any():
        return int(values.shape[1] - 4)
    # A detector gives confidences for flags. Then every third value is alike, not every second.
    triples = values[:, 4 : 4 + (values.shape[1] - 4) // 3 * 3]
    if triples.shape[1] >= 9 and (values.shape[1] - 4) % 3 < 2:
        second, third = (np.abs(triples[:, lag:] - triples[:, :-lag]).mean() for lag in (2, 3))
        if third < second / 2:
            return int(triples.shape[1])
    points = values[:, : values.shape[1] // 2 * 2].reshape(len(values), -1, 2)
    # Read as a polygon's second corner, a box's size would lie far from all the others.
    others = np.delete(points, 1, axis=1)
    low, high = others.min(axis=1), others.max(axis=1)
    far = ((points[:, 1] < 2 * low - high) | (points[:, 1] > 2 * high - low)).any(axis=1)
    if points.shape[1] > 3 and (far.mean() > 0.3 or (values < -0.5).any()):
        raise StandError(
            f"{rows[0].where} is no polygon, and may be a box with keypoints. If so, put a "
            "data.yaml beside the truth's labels with their number and values, as in kpt_shape: "
            "[5, 2]."
        )
    return None


def _require_score_last(source: Path, rows: Sequence[_Row]) -> None:
    values = np.array([row.values for row in rows if len(row.cells) == 6]).reshape(-1, 5)

    def outside(boxes: Floats) -> int:
        reach = np.abs(boxes[:, :2] - 0.5) + boxes[:, 2:] / 2
        return int((reach > 0.5 + _OVERHANG).any(axis=1).sum())

    last, second = outside(values[:, :4]), outside(values[:, 1:])
    if values[:, :4].max(initial=0) <= _MOST_SHARE and last > max(2, len(values) / 10, 5 * second):
        raise StandError(
            f"Read with the score last, {counted(last, 'box', 'boxes')} of {source} reach outside "
            f"their images, and with the score second {second or 'none'}. Say which it is: "
            f"{SCORE_SECOND}, or --columns class,cx,cy,w,h,score."
        )


def _roles(columns: str) -> list[str]:
    roles = [name.strip("_") for name in column_names(columns.split(","), _ALIASES)]
    if "w" in roles:  # beside a size, a corner is just x and y
        roles = [{"x1": "x", "y1": "y"}.get(role, role) for role in roles]
    named = sorted(role for role in roles if role not in ("", "class", "score"))
    if named not in map(sorted, _FORMS):
        raise StandError(
            f'--columns is "{columns}". Give class, score and one of cx,cy,w,h or x,y,w,h or '
            "x1,y1,x2,y2, in the order of the file; - passes over a column."
        )
    return roles


def _stated(row: _Row, roles: Sequence[str]) -> tuple[Rectangle, float]:
    if len(row.cells) < len(roles):
        raise StandError(
            f"{row.where} has {len(row.cells)} of the {len(roles)} columns of --columns."
        )
    cells = dict(zip(roles, row.cells, strict=False))
    form = next(form for form in _FORMS if form[0] in cells)
    values = [number(cells[name], name, row.where) for name in form]
    return _rectangle(form, values), number(cells.get("score", 1), "the score", row.where)


def _rectangle(form: Sequence[str], values: Sequence[float]) -> Rectangle:
    x, y, third, fourth = values
    if form[0] == "x1":
        return x, y, third - x, fourth - y
    return (
        (x - third / 2, y - fourth / 2, third, fourth) if form[0] == "cx" else (x, y, third, fourth)
    )


def _in_pixels(shares: Rectangle, scene: Scene) -> Rectangle:
    # Hundredths of a pixel undo the rounding of the shares to six decimals.
    sides = (scene.size or UNKNOWN_SIZE) * 2
    x, y, width, height = (
        round(share * side, 2) for share, side in zip(shares, sides, strict=True)
    )
    return x, y, width, height
