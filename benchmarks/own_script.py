"""What a user would write: a process pool that detects once with OpenCV, and calls each model.

Usage: python benchmarks/own_script.py DATA DETECTOR MODEL:MEAN:STD ...
It prints each model's false rejects, and the seconds of its work without its own start.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from bare_loop import false_rejects

from stand.common.machine import cores
from stand.data.images.alignment import to_frame

LONGEST_SIDE = 640


@cache
def networks():
    cv2.setNumThreads(1)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    models = [each.rsplit(":", 2) for each in sys.argv[3:]]
    sessions = [
        (onnxruntime.InferenceSession(m, options), float(a), float(b)) for m, a, b in models
    ]
    return cv2.FaceDetectorYN.create(sys.argv[2], "", (320, 320), 0.6), sessions


def embed(path):
    (detector, models), image = networks(), cv2.imread(str(path))
    if (scale := LONGEST_SIDE / max(image.shape)) < 1:
        image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    detector.setInputSize(size := image.shape[1::-1])
    if (faces := detector.detect(image)[1]) is None:
        return None
    face = faces[np.linalg.norm(2 * faces[:, :2] + faces[:, 2:4] - size, axis=1).argmin()]
    crop = cv2.warpAffine(image, to_frame(face[4:14]), (112, 112))
    pixels = crop[None, ..., ::-1].transpose(0, 3, 1, 2).astype(np.float32)
    return [
        model.run(None, {model.get_inputs()[0].name: (pixels - mean) / std})[0].ravel()
        for model, mean, std in models
    ]


if __name__ == "__main__":
    start, data = time.perf_counter(), Path(sys.argv[1])
    references, tests = (sorted(data.glob(f"{side}_db/*/*")) for side in ("reference", "test"))
    with ProcessPoolExecutor(cores()) as pool:
        found = list(pool.map(embed, references + tests, chunksize=16))
    for at, known in enumerate(next(filter(None, found))):
        vectors = np.array([each[at] if each else known * np.nan for each in found])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        scores = np.nan_to_num(vectors[len(references) :] @ vectors[: len(references)].T, nan=-2)
        print(false_rejects(scores, tests, np.array([path.parent.name for path in references])))
    print(time.perf_counter() - start)
