"""The face detector SCRFD (Guo, Deng, Lattas and Zafeiriou), as InsightFace runs it."""

import os

import cv2
import numpy as np

from stand.common.machine import NO_TELEMETRY
from stand.metrics.arrays import Floats, Image

LEAST_SCORE = 0.5
_SIDE, _MOST_OVERLAP = 640, 0.4
_STRIDES = 8, 16, 32, 64, 128


class Scrfd:
    """It sees every image at one size: that of its graph, or else 640 pixels."""

    def __init__(self, model: str, least_score: float = LEAST_SCORE) -> None:
        os.environ.update(NO_TELEMETRY)
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._input, self._least_score = self._session.get_inputs()[0], least_score
        height, width = (
            n if isinstance(n, int) and n > 0 else _SIDE for n in self._input.shape[2:]
        )
        self._size = width, height

    def __call__(self, image: Image) -> Floats:
        return self.scored(image)[0]

    def scored(self, image: Image) -> tuple[Floats, Floats]:
        """A row for each face, with its corner, its size and five landmarks, and its score."""
        shape, (width, height) = np.array(image.shape[1::-1]), self._size
        fitted = np.maximum(1, (shape * min(self._size / shape) + 1e-9).astype(int))
        padded = np.zeros((height, width, 3), np.uint8)
        padded[: fitted[1], : fitted[0]] = cv2.resize(image, fitted.tolist())
        batch = cv2.dnn.blobFromImage(padded, 1 / 128, self._size, (127.5,) * 3, swapRB=True)
        # Exports name and order their outputs differently, but the shapes tell them apart.
        outputs = self._session.run(None, {self._input.name: batch})
        rows = sorted((o.reshape(-1, o.shape[-1]) for o in outputs), key=lambda own: -len(own))
        levels = ([own for own in rows if own.shape[1] == values] for values in (1, 4, 10))
        faces, scores = [], []
        for stride, score, box, points in zip(_STRIDES, *levels, strict=False):
            found = np.flatnonzero(score.ravel() >= self._least_score)
            anchors = len(score) // ((height // stride) * (width // stride))
            centres = np.stack(np.divmod(found // anchors, width // stride)[::-1], axis=1)
            corner, size = centres - box[found, :2], box[found, :2] + box[found, 2:]
            landmarks = centres[:, None] + points[found].reshape(-1, 5, 2)
            faces.append(np.concatenate([corner[:, None], size[:, None], landmarks], 1) * stride)
            scores += score.ravel()[found].tolist()
        every = np.concatenate(faces) * shape[1] / fitted[1]
        boxes = every[:, :2].reshape(-1, 4).tolist()
        kept = np.array(cv2.dnn.NMSBoxes(boxes, scores, 0, _MOST_OVERLAP), int)
        return every[kept], np.array(scores)[kept]
