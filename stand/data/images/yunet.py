"""The face detector YuNet (Wu, Peng and Yu), on one image at the size that it has."""

import os
from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from stand.common.machine import NO_TELEMETRY
from stand.data.models.formats import with_any_size
from stand.metrics.arrays import Floats, Image

Detector = Callable[[Image], Floats]
"""Gives a row for each face: its corner, its size, and five landmarks, each as x and y."""

LEAST_SCORE = 0.6
_STRIDES = 8, 16, 32
_MOST_OVERLAP = 0.3


def yunet(model: str, least_score: float = LEAST_SCORE) -> Detector:
    """ONNX Runtime takes less than half of OpenCV's time, but is only an extra."""
    return (by_onnx_runtime if find_spec("onnxruntime") else by_opencv)(model, least_score)


def by_opencv(model: str, least_score: float) -> Detector:
    """It raises cv2.error for a file that is no YuNet model."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)  # it warns about its back end
    # As bytes, since OpenCV on Windows cannot open a path with other letters than ASCII.
    graph, config = np.fromfile(model, np.uint8), np.empty(0, np.uint8)
    network = cv2.FaceDetectorYN.create("onnx", graph, config, (32, 32), least_score, _MOST_OVERLAP)

    def detect(image: Image) -> Floats:
        network.setInputSize(image.shape[1::-1])
        rows = network.detect(image)[1]
        return np.empty((0, 7, 2)) if rows is None else rows[:, :14].reshape(-1, 7, 2).astype(float)

    detect(np.zeros((32, 32, 3), np.uint8))
    return detect


def by_onnx_runtime(model: str, least_score: float) -> Detector:
    os.environ.update(NO_TELEMETRY)
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    # The file fixes the input at 640 pixels, though the network takes any multiple of 32.
    network = with_any_size(Path(model).read_bytes())
    session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
    image_input = session.get_inputs()[0].name
    names = [f"{part}_{stride}" for part in ("cls", "obj", "bbox", "kps") for stride in _STRIDES]

    def detect(image: Image) -> Floats:
        height, width = image.shape[:2]
        padded = np.zeros((1, 3, height + -height % 32, width + -width % 32), np.float32)
        for plane, colour in zip(padded[0], cv2.split(image), strict=True):
            plane[:height, :width] = colour
        outputs = session.run(names, {image_input: padded})
        is_face, is_object, boxes, points = (
            np.concatenate(outputs[at : at + 3], axis=1)[0] for at in range(0, 12, 3)
        )
        scores = np.sqrt(is_face * is_object).ravel()
        if not len(cells := (scores >= least_score).nonzero()[0]):
            return np.empty((0, 7, 2))
        boxes, grid = boxes.take(cells, axis=0), _grid(*padded.shape[2:]).take(cells, axis=0)
        found, corners = np.empty((len(cells), 7, 2)), grid[:, :2]
        found[:, 1] = size = np.exp(boxes[:, 2:])
        found[:, 0] = corners + boxes[:, :2] - size / 2
        found[:, 2:] = corners[:, None] + points.take(cells, axis=0).reshape(-1, 5, 2)
        found *= grid[:, 2:, None]
        whole = found[:, :2].reshape(-1, 4).astype(int).tolist()  # as OpenCV's own YuNet has them
        kept = cv2.dnn.NMSBoxes(whole, scores.take(cells).tolist(), 0, _MOST_OVERLAP)
        return found.take(kept, axis=0)

    return detect


@lru_cache(32)
def _grid(height: int, width: int) -> Floats:
    """The column, the row and the stride of each of the network's answers."""
    levels = (np.mgrid[: height // n, : width // n, n : n + 1].reshape(3, -1) for n in _STRIDES)
    return np.ascontiguousarray(np.hstack([*levels])[[1, 0, 2]].T, float)
