"""Why a detector matches next to nothing. Mostly its file was meant to be read in another way."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from stand.common.text import counted
from stand.jobs.certify.boxes.model import Box, Scene, Truth
from stand.jobs.certify.boxes.yolo import SCORE_SECOND, UNKNOWN_SIZE
from stand.metrics.arrays import Floats
from stand.metrics.boxes import overlaps

_MOST_IMAGES, _MOST_BOXES, _IMAGES_SEARCHED = 200, 100, 20
_IOU, _SAME_BOX = 0.5, 0.7

# From x, y, w, h, the score, and the image's width and height, to the box that may have been meant.
_REREADINGS: dict[str, Callable[..., tuple[Floats, ...]]] = {
    "they give two corners where a corner and a size are expected. Write x, y, width, height": (
        lambda x, y, w, h, *_: (x, y, w - x, h - y)
    ),
    "they give two corners where a centre and a size are expected. Give --columns "
    "class,x1,y1,x2,y2,score": lambda x, y, w, h, *_: (x + w / 2, y + h / 2, w / 2 - x, h / 2 - y),
    "they give a corner where the centre is expected. Give --columns class,x,y,w,h,score": (
        lambda x, y, w, h, *_: (x + w / 2, y + h / 2, w, h)
    ),
    "they give the centre where the top left corner is expected. Write x, y, width, height": (
        lambda x, y, w, h, *_: (x - w / 2, y - h / 2, w, h)
    ),
    "the truth gives two corners where a corner and a size are expected. Mend the truth": (
        lambda x, y, w, h, *_: (x, y, x + w, y + h)
    ),
    "their x and y columns are swapped. Put x first": lambda x, y, w, h, *_: (y, x, h, w),
    "their x and y columns are swapped. Give --columns class,cy,cx,h,w,score": (
        lambda x, y, w, h, _, wide, high: (
            *(y * wide / high, x * high / wide),
            *(h * wide / high, w * high / wide),
        )
    ),
    "they give corners with y first. Write x, y, width, height": (
        lambda x, y, w, h, *_: (y, x, h - y, w - x)
    ),
    "they are in shares of the image where pixels are expected. Multiply by its size": (
        lambda x, y, w, h, _, wide, high: (x * wide, y * high, w * wide, h * high)
    ),
    f"their score is the second column, not the last. Give {SCORE_SECOND}": (
        lambda x, y, w, h, score, wide, high: (
            *(y * wide / high, w * high / wide - score * high / 2),
            *(h * wide / high, score * high),
        )
    ),
}


def diagnose(truth: Truth, detections: Mapping[str, Sequence[Box]], found: int) -> str | None:
    """`found` counts the true positives. None if the detector is only as poor as it looks."""
    objects = sum(not box.ignored for scene in truth.scenes for box in scene.boxes)
    given = sum(map(len, detections.values()))
    if not objects or 2 * found >= min(objects, given or 1):
        return None
    if not given:
        return "It gave no detections at all."
    scenes = [scene for scene in truth.scenes if detections.get(scene.name)]
    sample = [
        (scene, sorted(detections[scene.name], key=lambda box: -box.score)[:_MOST_BOXES])
        for scene in scenes[:: -(-len(scenes) // _MOST_IMAGES)]
    ]
    # Of a detector that offers many unsure boxes, only the best few can be expected to match.
    sample = [(scene, boxes[: max(1, len(scene.boxes))]) for scene, boxes in sample]
    total, classes = sum(len(boxes) for _, boxes in sample), Counter[tuple[str, str]]()
    for scene, boxes in sample:
        for box, row in zip(boxes, _overlaps(_rectangles(boxes), scene), strict=True):
            if row.max(initial=0) >= _IOU:
                classes[box.label, scene.boxes[int(row.argmax())].label] += 1
    right = sum(count for (ours, theirs), count in classes.items() if ours == theirs)
    enough = max(total / 2, 3 * right, 2)
    lead = f"Only {found:,} of its" if found else "None of its"
    lead += f" {counted(given, 'box', 'boxes')} {'matches' if found < 2 else 'match'}"
    if classes.total() >= enough:
        ours, theirs = next(pair for pair, _ in classes.most_common() if pair[0] != pair[1])
        return (
            f'{lead}, but they lie on objects of other classes: its "{ours}" is the truth\'s '
            f'"{theirs}". The classes seem shifted or in another order; name them, in a '
            'classes.txt or under "categories".'
        )
    matched = {
        cause: sum(_matched(_reread(reread, boxes, scene), scene, _IOU) for scene, boxes in sample)
        for cause, reread in _REREADINGS.items()
    }
    if matched[cause := max(matched, key=matched.__getitem__)] >= enough:
        return f"{lead}, but most would if read otherwise: it seems that {cause}."
    if stray := _on_other_images(sample[:_IMAGES_SEARCHED], truth.scenes):
        return (
            f'{lead}, but those of "{stray[0]}" fit "{stray[1]}". The images seem wrongly paired; '
            'give each detection its "file_name".'
        )
    if found:
        return None
    return (
        f"{lead}, in any usual reading of them. Check that they are for these images, at this size."
    )


def _rectangles(boxes: Sequence[Box]) -> Floats:
    return np.array([box.xywh for box in boxes], float).reshape(-1, 4)


def _reread(
    reread: Callable[..., tuple[Floats, ...]], boxes: Sequence[Box], scene: Scene
) -> Floats:
    scores = np.array([box.score for box in boxes])
    return np.column_stack(reread(*_rectangles(boxes).T, scores, *(scene.size or UNKNOWN_SIZE)))


def _overlaps(rectangles: Floats, scene: Scene) -> Floats:
    return overlaps(rectangles, _rectangles(scene.boxes), np.zeros(len(scene.boxes), np.bool_))


def _matched(rectangles: Floats, scene: Scene, criterion: float) -> int:
    return int((_overlaps(rectangles, scene) >= criterion).any(axis=1).sum())


def _on_other_images(
    sample: Sequence[tuple[Scene, Sequence[Box]]], scenes: Sequence[Scene]
) -> tuple[str, str] | None:
    """An image and the one that its boxes fit, if most images have such another."""
    everything = Scene("", None, [box for scene in scenes for box in scene.boxes])
    owners = np.repeat(np.arange(len(scenes)), [len(scene.boxes) for scene in scenes])
    strays = []
    for scene, boxes in sample:
        fits = _overlaps(_rectangles(boxes[:10]), everything) >= _SAME_BOX
        counts = np.bincount(owners[fits.any(axis=0)], minlength=len(scenes))
        best = scenes[int(counts.argmax())]
        if best is not scene and counts.max() >= 0.6 * len(fits):
            strays.append((scene.name, best.name))
    return strays[0] if 2 * len(strays) > len(sample) else None
