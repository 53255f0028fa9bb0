"""Matching detections to true boxes, within one image and one class. Boxes are x, y, w, h."""

from dataclasses import dataclass

import numpy as np

from stand.metrics.arrays import Bools, Floats, Ints

# Decimal coordinates can put an IoU that equals the criterion a rounding error below it.
_ROUNDING = 1e-12

NOBODY = -1


@dataclass(frozen=True)
class Matching:
    """`found` and `near` hold a detection's index for each true box, or NOBODY."""

    found: Ints
    near: Ints
    """The spare detection on an object that was found but badly placed."""
    iou: Floats
    hit: Bools
    """For each detection, whether it is a true positive."""
    ignored: Bools
    """For each detection, whether it fell on a crowd or a difficult object."""

    @property
    def strays(self) -> Ints:
        """The detections that belong to no object at all."""
        missed = np.flatnonzero(~self.hit & ~self.ignored)
        return np.asarray(np.setdiff1d(missed, self.near), np.int64)


def overlaps(detections: Floats, truth: Floats, crowd: Bools) -> Floats:
    """IoU, detections × true boxes. Against a crowd it is the share of the detection inside."""
    found, true = detections.reshape(-1, 1, 4), truth.reshape(1, -1, 4)
    low = np.maximum(found[..., :2], true[..., :2])
    high = np.minimum(found[..., :2] + found[..., 2:], true[..., :2] + true[..., 2:])
    shared = (high - low).clip(min=0).prod(axis=-1)
    area = found[..., 2:].prod(axis=-1)
    union = np.where(crowd, area, area + true[..., 2:].prod(axis=-1) - shared)
    return np.asarray(np.divide(shared, union, out=np.zeros_like(shared), where=shared > 0))


def match(
    detections: Floats,
    scores: Floats,
    truth: Floats,
    skipped: Bools,
    crowd: Bools,
    criterion: float,
) -> Matching:
    """Most confident first, each detection takes the free box that it overlaps most.

    As in COCO, equal scores keep their order and equal overlaps go to the later box. A `skipped`
    box counts for nothing, nor does a detection that meets only such a one.
    """
    table = overlaps(detections, truth, crowd)
    meets = (table > 0) & (table >= criterion - _ROUNDING)
    order = np.argsort(-scores, kind="stable")
    found = _assign(order, np.where(meets & ~skipped, table, 0))
    hit = np.isin(np.arange(len(scores)), found)
    ignored = ~hit & (meets & skipped).any(axis=1)
    spare = order[~(hit | ignored)[order]]
    near = _assign(spare, np.where(~skipped & (found == NOBODY), table, 0))
    taken = np.maximum(found, near)
    iou = np.zeros(len(crowd))
    iou[taken >= 0] = table[taken[taken >= 0], np.flatnonzero(taken >= 0)]
    return Matching(found, near, iou, hit, ignored)


def _assign(order: Ints, table: Floats) -> Ints:
    owner = np.full(table.shape[1], NOBODY)
    for detection in order:
        free = np.where(owner == NOBODY, table[detection], 0)
        if free.any():
            owner[len(free) - 1 - free[::-1].argmax()] = detection
    return owner
