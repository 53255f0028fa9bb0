"""Certify the bundled cascade detector on group photos that are put together from the demo's faces.

Usage: python examples/detection/run.py [more options for stand certify]
"""

import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np

from stand.data.images.orl import CREDIT, orl_faces

HERE = Path(__file__).parent
SCENES, COLUMNS, CELL = 30, 4, 130
# The part of an ORL portrait, 92 × 112 pixels, that runs from brow to chin.
FACE = np.array([6, 24, 80, 84])


def compose(data: Path) -> None:
    """Each face is pasted at a known place, so the true boxes need no labelling."""
    rng, faces = np.random.default_rng(0), list(orl_faces().values())
    truth = {"images": [], "annotations": [], "categories": [{"id": 1, "name": "face"}]}
    (data / "images").mkdir(parents=True, exist_ok=True)
    for number in range(SCENES):
        scene = cv2.resize(rng.integers(30, 70, (3, 6), np.uint8), (COLUMNS * CELL, CELL + 30))
        for column in rng.permutation(COLUMNS)[: number % (COLUMNS + 1)]:
            face = cv2.imdecode(np.frombuffer(faces[rng.integers(len(faces))], np.uint8), 0)
            scale = rng.uniform(0.6, 1.2)
            face = cv2.resize(face, None, fx=scale, fy=scale)
            left, top = column * CELL + rng.integers(15), rng.integers(5, 25)
            scene[top : top + face.shape[0], left : left + face.shape[1]] = face
            box = (FACE * scale + (left, top, 0, 0)).round().tolist()
            truth["annotations"].append({"image_id": number, "category_id": 1, "bbox": box})
        name = f"scene-{number:02d}.png"
        (data / "images" / name).write_bytes(cv2.imencode(".png", scene)[1].tobytes())
        truth["images"].append({"id": number, "file_name": name})
    (data / "truth.json").write_text(json.dumps(truth))


if __name__ == "__main__":
    truth = HERE / "data" / "truth.json"
    if not truth.exists():
        compose(truth.parent)
    print(CREDIT, file=sys.stderr)
    options = ["--truth", truth, "--only", "cascade", "--allowed", "2", "--out", HERE / "results"]
    sys.exit(subprocess.call([sys.executable, "-m", "stand", "certify", *options, *sys.argv[1:]]))
