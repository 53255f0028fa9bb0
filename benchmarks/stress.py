"""`stand stress` against a script that spoils, detects and embeds the same images on all cores.

Usage: python benchmarks/stress.py DATA [CONDITION ...]
DATA holds lfw_subset, edgeface, mobileface and yunet, as for the tests. The script is told which
strengths to try, and spoils and detects each image once for both models.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

import stand
from stand.common.machine import cores
from stand.data.images.alignment import to_frame
from stand.jobs.faults.perturbations.conditions import CONDITIONS, Scene
from stand.jobs.faults.stress.records import Stress

SCALES = {"edgeface": (127.5, 127.5), "mobileface": (0, 1)}


@cache
def networks(plugins):
    cv2.setNumThreads(1)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    models = {n: onnxruntime.InferenceSession(plugins / f"{n}.onnx", options) for n in SCALES}
    return cv2.FaceDetectorYN.create(str(plugins / "yunet.onnx"), "", (250, 250), 0.6), models


def central_face(detector, image):
    detector.setInputSize(size := image.shape[1::-1])
    if (faces := detector.detect(image)[1]) is None:
        return None
    central = np.linalg.norm(2 * faces[:, :2] + faces[:, 2:4] - size, axis=1).argmin()
    return faces[central, :14].reshape(7, 2).astype(float)


def embed_spoilt(plugins, wanted, path):
    """`wanted` has, for each side, the models that need each condition and strength."""
    (detector, models), image = networks(plugins), cv2.imread(str(path))
    scene, rng = Scene(image, central_face(detector, image)).reduced(), np.random.default_rng(0)
    for (condition, strength), names in wanted[path.parents[1].name].items():
        spoilt = CONDITIONS[condition](strength).spoil(scene, rng) if condition else image
        if (face := central_face(detector, spoilt)) is not None:
            crop = cv2.warpAffine(spoilt, to_frame(face[2:]), (112, 112))
            pixels = crop[None, ..., ::-1].transpose(0, 3, 1, 2).astype(np.float32)
            for name in names:
                (mean, std), model = SCALES[name], models[name]
                model.run(None, {model.get_inputs()[0].name: (pixels - mean) / std})


def main(data, home, conditions):
    for person in data.glob("lfw_subset/*/"):
        for number, path in enumerate(sorted(person.iterdir())):
            folder = home / ("test_db" if number > 1 else "reference_db") / person.name
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / path.name)
    (plugins := home / "plugins").mkdir()
    for name in (*SCALES, "yunet"):
        shutil.copyfile(next(data.glob(f"{name}/*.onnx")), plugins / f"{name}.onnx")
    options = [f"--only={name}" for name in SCALES] + [f"--condition={c}" for c in conditions]
    start = time.perf_counter()
    command = [sys.executable, "-m", "stand", "stress", "--far-max=5%", *options]
    subprocess.run(command, cwd=home, check=True, capture_output=True)
    ours = time.perf_counter() - start

    wanted = {side: defaultdict(list, {("", 0): [*SCALES]}) for side in ("test_db", "reference_db")}
    for name in SCALES:
        for ladder in stand.load(home / f"results/{name}.xml").part(Stress).ladders:
            for rung in ladder.rungs:
                key = ladder.condition, rung.strength if rung.strength % 1 else int(rung.strength)
                wanted["test_db"][key].append(name)
                if rung.strength in (ladder.holds_to, ladder.fails_from):
                    wanted["reference_db"][key].append(name)
    start = time.perf_counter()
    with ProcessPoolExecutor(cores()) as pool:
        list(pool.map(partial(embed_spoilt, plugins, wanted), home.glob("*_db/*/*"), chunksize=4))
    theirs = time.perf_counter() - start
    print(f"stand {ours:.1f} s, script {theirs:.1f} s, ratio {ours / theirs:.2f}")
    tried = sum(map(len, wanted["test_db"].values())) - len(SCALES)
    rungs = len(SCALES) * sum(len(CONDITIONS[name].ladder) for name in conditions or CONDITIONS)
    print(f"{tried} of {rungs} rungs were tried")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch), sys.argv[2:])
