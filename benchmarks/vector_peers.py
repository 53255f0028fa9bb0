"""What one would do with vectors without the stand. `vectors.py` runs each in its own process."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

TILE = 1024


def product(references: np.ndarray, tests: np.ndarray) -> None:
    """Every score is made, on all cores, and none is looked at."""

    def strip(start: int) -> None:
        rows, tile = tests[start : start + TILE], np.empty((TILE, TILE), np.float32)
        for first in range(0, len(references), TILE):
            columns = references[first : first + TILE]
            np.matmul(rows, columns.T, out=tile[: len(rows), : len(columns)])

    with threadpool_limits(1), ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(strip, range(0, len(tests), TILE)))


def search(references: np.ndarray, tests: np.ndarray) -> None:
    import faiss

    index = faiss.IndexFlatIP(references.shape[1])
    index.add(references)
    index.search(tests, 10)


def roc(references: np.ndarray, tests: np.ndarray) -> None:
    from sklearn.metrics import roc_curve

    roc_curve(np.eye(len(tests), dtype=bool).ravel(), (tests @ references.T).ravel())


def ijb(folder: Path) -> None:
    import pandas as pd
    from sklearn.metrics import roc_curve

    def table(name: str) -> pd.DataFrame:
        return pd.read_csv(folder / f"ijbc_{name}.txt", sep=" ", header=None)

    images, pairs = table("face_tid_mid"), table("template_pair_label").to_numpy()
    vectors = np.load(folder / "v.npy") * table("name_5pts_score")[[11]].to_numpy(np.float32)
    media, members = images[2].to_numpy(), images.groupby(1).indices
    pooled, row_of = np.empty((len(members), vectors.shape[1])), np.zeros(max(members) + 1, int)
    for row, (template, own) in enumerate(members.items()):
        means = (vectors[own[media[own] == each]].mean(axis=0) for each in np.unique(media[own]))
        pooled[row], row_of[template] = sum(means), row
    pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
    scores = np.empty(len(pairs))
    for start in range(0, len(pairs), 100_000):
        first, second = (pooled[row_of[pairs[start : start + 100_000, side]]] for side in (0, 1))
        scores[start : start + 100_000] = (first * second).sum(axis=1)
    roc_curve(pairs[:, 2], scores)
    np.save(folder / "scores.npy", scores)


def main(peer: str, path: str, side: str = "") -> None:
    if peer == "ijb":
        return ijb(Path(path))
    vectors = np.load(path)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    references, tests = (half[: int(side)] for half in np.split(vectors, 2))
    start = time.perf_counter()  # reading the file is left out of a peer's time
    {"product": product, "faiss": search, "roc": roc}[peer](references, tests)
    return print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
