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
def detector():
    cv2.setNumThreads(1)
    return cv2.FaceDetectorYN.create(sys.argv[2], "", (320, 320), 0.6)


@cache
def models(provider="CPUExecutionProvider"):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return [
        (onnxruntime.InferenceSession(file, options, [provider]), float(mean), float(std))
        for file, mean, std in (each.rsplit(":", 2) for each in sys.argv[3:])
    ]


def crop(path):
    image = cv2.imread(str(path))
    if (scale := LONGEST_SIDE / max(image.shape)) < 1:
        image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    detector().setInputSize(size := image.shape[1::-1])
    if (faces := detector().detect(image)[1]) is None:
        return None
    face = faces[np.linalg.norm(2 * faces[:, :2] + faces[:, 2:4] - size, axis=1).argmin()]
    return cv2.warpAffine(image, to_frame(face[4:14]), (112, 112))


def vectors(crops, model, mean, std):
    pixels = crops[..., ::-1].transpose(0, 3, 1, 2).astype(np.float32)
    return model.run(None, {model.get_inputs()[0].name: (pixels - mean) / std})[0]


def embed(path):
    face = crop(path)
    return None if face is None else [vectors(face[None], *each).ravel() for each in models()]


def on_the_cores(pool, paths):
    """For each photo, the vector from each model, or None."""
    return list(pool.map(embed, paths, chunksize=16))


def main(embed_all):
    start, data = time.perf_counter(), Path(sys.argv[1])
    references, tests = (sorted(data.glob(f"{side}_db/*/*")) for side in ("reference", "test"))
    with ProcessPoolExecutor(cores()) as pool:
        found = embed_all(pool, references + tests)
    for at, known in enumerate(next(filter(None, found))):
        units = np.array([each[at] if each else known * np.nan for each in found])
        units /= np.linalg.norm(units, axis=1, keepdims=True)
        scores = np.nan_to_num(units[len(references) :] @ units[: len(references)].T, nan=-2)
        print(false_rejects(scores, tests, np.array([path.parent.name for path in references])))
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(on_the_cores)
