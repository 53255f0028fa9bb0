"""The least script that does the stand's work: no log, no cache, no containment.

Usage: python benchmarks/bare_loop.py DATA thumbnails MILLISECONDS | DATA digits
It prints a count, and the seconds of its work without its own start.
"""

import sys
import time
from pathlib import Path

import cv2
import numpy as np
from plugins._matchers import Centroids, Thumbnails


def read(path):
    return cv2.imread(str(path))


def enrol(algorithm, data):
    paths = sorted(data.glob("reference_db/*/*"))
    subjects = {f"{path.parent.name}/{path.name}": path.parent.name for path in paths}
    templates = [algorithm.build_template(read(path)) for path in paths]
    algorithm.set_base(dict(zip(subjects, templates, strict=True)), subjects)
    return np.array(list(subjects.values()))


def thumbnails(data, milliseconds):
    algorithm = Thumbnails(milliseconds=float(milliseconds))
    subjects, tests = enrol(algorithm, data), sorted(data.glob("test_db/*/*"))
    scores = np.array([algorithm.recognize(algorithm.build_template(read(p))) for p in tests])
    print(false_rejects(scores, tests, subjects))


def false_rejects(scores, tests, subjects):
    same = np.array([path.parent.name for path in tests])[:, None] == subjects
    impostors = np.sort(scores[~same])
    threshold = impostors[-1 - len(impostors) // 100]
    return np.count_nonzero(scores[same] <= threshold)


def digits(data):
    """The exhaustive events of the digits tree: 600,000 of its 608,480 first-round images."""
    algorithm = Centroids()
    enrol(algorithm, data)
    turns = [cv2.getRotationMatrix2D((13.5, 13.5), -degrees, 1) for degrees in range(10, 50)]
    right = 0
    for path in sorted(data.glob("test_db/*/*")):
        image, digit = read(path), path.parent.name
        spoiled = [cv2.convertScaleAbs(image, alpha=percent / 100) for percent in range(50, 70)]
        for each in spoiled + [cv2.warpAffine(image, turn, (28, 28)) for turn in turns]:
            scores = algorithm.recognize(algorithm.build_template(each))
            right += max(scores, key=scores.get).startswith(digit)
    print(right)


if __name__ == "__main__":
    start = time.perf_counter()
    work = {"thumbnails": thumbnails, "digits": digits}[sys.argv[2]]
    work(Path(sys.argv[1]), *sys.argv[3:])
    print(time.perf_counter() - start)
