"""The `embed` hook: calling it in batches, and supplying the other hooks from its metric."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.worker import answers
from stand.worker.calls import Caller, Failed
from stand.worker.messages import Record, Status
from stand.worker.metrics import by_angle, from_cosines, row_dots, row_scores
from stand.worker.packing import Floats

SPLIT_NOTICE = "A batch failed, and is tried again in halves: "
LARGEST_VALUE, SMALLEST_LENGTH = 1e30, 1e-30
"""Within these, no product of two squared lengths overflows or vanishes."""


def flaw(vector: Floats) -> tuple[Status, str] | None:
    """Why a vector cannot be a template, if it cannot."""
    largest = np.abs(vector).max()
    if np.isnan(vector).all():
        return "no-template", "its vector is all NaN, which marks an image with no face found"
    if not largest <= LARGEST_VALUE:
        return "invalid", f"its vector holds NaN, infinity or a value above {LARGEST_VALUE:g}"
    if largest < SMALLEST_LENGTH:
        return "no-template", "its vector is all zeros, which marks an image with no face found"
    return None


class Embedder:
    """With `mirror`, an image's vector is the sum of its own and its mirror image's."""

    def __init__(self, caller: Caller, hook: Callable[..., Any], mirror: bool) -> None:
        self._caller, self._hook, self._mirror = caller, hook, mirror

    def embed(
        self, images: Sequence[NDArray[np.uint8]], faces: Sequence[list[Any]], role: str
    ) -> list[Record]:
        """A batch that fails is halved until the image at fault is found."""
        if not images:
            return []
        status, message, calls, vectors = self._caller.record(self._vectors, images, faces, role)
        share = (("embed", sum(seconds for _, seconds in calls) / len(images)),)
        if status == "ok":
            flaws = [flaw(vector) for vector in vectors]
            return [
                (*found, share, None) if found else ("ok", "", share, vectors[index])
                for index, found in enumerate(flaws)
            ]
        if len(images) == 1 or status == "stopped":
            return [(status, message, share, None)] * len(images)
        print(SPLIT_NOTICE + message)  # for the log
        half = len(images) // 2
        return self.embed(images[:half], faces[:half], role) + self.embed(
            images[half:], faces[half:], role
        )

    def _vectors(
        self, images: Sequence[NDArray[np.uint8]], faces: Sequence[list[Any]], role: str
    ) -> Floats:
        vectors = self._call(images, faces, role)
        if self._mirror:
            mirrored = self._call([image[:, ::-1] for image in images], [[] for _ in images], role)
            # A plugin may find the face in only one of the two.
            vectors += np.where(np.isnan(mirrored).all(axis=1, keepdims=True), vectors, mirrored)
        return vectors

    def _call(
        self, images: Sequence[NDArray[np.uint8]], faces: Sequence[list[Any]], role: str
    ) -> Floats:
        # Copies both ways: a batch may be tried again, and a model may reuse its output buffer.
        for found in faces:
            found.clear()
        answer = self._caller.call(
            "embed", self._hook, [image.copy() for image in images], faces, role
        )
        return answers.vectors(answer, len(images)).copy()


class VectorGallery:
    """`set_base` and `recognize` for vectors, which fault trees need."""

    def __init__(self, metric: str, vectors: Sequence[NDArray[Any]]) -> None:
        self._metric, self._vectors = metric, np.array(vectors, np.float64)
        self._squares = row_dots(self._vectors, self._vectors)

    def recognize(self, template: Floats) -> Floats:
        if template.shape != self._vectors.shape[1:]:
            raise Failed("invalid", "embed returned vectors of different lengths")
        probe = np.broadcast_to(template, self._vectors.shape)
        if not by_angle(self._metric):
            return row_scores(self._metric, probe, self._vectors)
        lengths = np.sqrt(row_dots(probe[:1], probe[:1]) * self._squares)
        return np.asarray(from_cosines(self._metric, row_dots(probe, self._vectors) / lengths))
