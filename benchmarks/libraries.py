"""How well `stand sort` groups real faces, and how it and `stand cluster` scale.

Usage: python benchmarks/libraries.py DATA [piles] [cluster] [sort]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import workloads
from measuring import peak_memory

from stand.jobs.library.linkage import linked, natural_threshold

PILES = (6, 25, 50), (40, 8, 200), (2, 25, 10)
"""People, the photos of each, and passers-by."""


def with_peak(*command: object) -> tuple[float, float]:
    return peak_memory(list(command))


def piles(data: Path, _scratch: Path) -> None:
    lines = (data / "embeddings/lfw.csv").read_text().split()[1:]
    people = np.unique([line.split(",")[1] for line in lines], return_inverse=True)[1]
    counts = np.bincount(people)
    for model in ("edgeface", "embeddings"):
        vectors = np.load(data / model / "lfw.npy").astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        for size, photos, passers_by in PILES:
            rng, found = np.random.default_rng(0), []
            for _ in range(20):
                chosen = rng.choice(np.flatnonzero(counts >= photos), size, replace=False)
                rows = [rng.choice(np.flatnonzero(people == p), photos, False) for p in chosen]
                rows.append(rng.choice(np.flatnonzero(counts[people] == 1), passers_by, False))
                rows = np.concatenate(rows)
                each = np.arange(len(rows))
                groups = linked(vectors[rows], each, each, 0, natural_threshold(vectors[rows]))
                placed = np.bincount(groups)[groups] >= 3
                folders = [Counter(people[rows][groups == g]) for g in set(groups[placed])]
                wrong = sum(own.total() - max(own.values()) for own in folders)
                found.append((len(folders), wrong / placed.sum(), placed[: size * photos].mean()))
            print(
                model,
                (size, photos, passers_by),
                "folders {:.1f}, misplaced {:.1%}, placed {:.1%}".format(*np.mean(found, axis=0)),
            )


def cluster(_data: Path, scratch: Path) -> None:
    """A few people have thousands of faces, as in a family's library. A third have a name."""
    rng = np.random.default_rng(0)
    people = np.append(rng.integers(5, size=20_000), rng.integers(5, 30_000, size=180_000))
    rng.shuffle(people)
    np.save(scratch / "v.npy", workloads.face_vectors(rng, people, 512, 0.9))
    for name, step in (("all", 1), ("some", 3)):
        rows = (f"f{n},{'' if n % step else f'p{p}'}\n" for n, p in enumerate(people))
        (scratch / f"{name}.csv").write_text("image,subject\n" + "".join(rows))
    own, peak = with_peak(
        "-m",
        "stand",
        "cluster",
        scratch / "v.npy",
        "--labels",
        scratch / "some.csv",
        "--out",
        scratch,
    )
    run, _ = with_peak(
        "-m",
        "stand",
        "run",
        "--embeddings",
        scratch / "v.npy",
        "--labels",
        scratch / "all.csv",
        "--out",
        scratch,
    )
    print(f"cluster: {own:.0f} s and {peak:,.0f} MB; all pairs {run:.0f} s: {own / run:.2f}×")


def sort(data: Path, scratch: Path) -> None:
    """12,500 photos of four faces each. The few LFW faces come again under other tints."""
    rng, faces = np.random.default_rng(0), sorted(data.glob("lfw_subset/*/*"))
    faces = [cv2.imread(str(path))[50:200, 65:185] for path in faces]
    (scratch / "pile").mkdir()
    for number in range(12_500):
        photo = np.hstack([faces[at] for at in rng.integers(len(faces), size=4)])
        tint = cv2.resize(rng.normal(0, 15, (3, 8, 3)), photo.shape[1::-1])
        cv2.imwrite(
            str(scratch / f"pile/{number}.jpg"), (photo + tint).clip(0, 255).astype(np.uint8)
        )
    config = workloads.edgeface_settings(scratch, data)
    seconds, peak = with_peak(
        "-m", "stand", "sort", scratch / "pile", "--out", scratch / "people", "--config", config
    )
    crops = len(list(scratch.glob("people/*/*")))
    print(f"sort: {crops:,} faces in {seconds:.0f} s and {peak:,.0f} MB")


if __name__ == "__main__":
    for part in sys.argv[2:] or ("piles", "cluster", "sort"):
        with tempfile.TemporaryDirectory() as folder:
            globals()[part](Path(sys.argv[1]).absolute(), Path(folder))
