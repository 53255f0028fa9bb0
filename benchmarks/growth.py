"""How three hard cases grow at ten times the size, each beside an easy one of the same size.

Usage: python benchmarks/growth.py
"""

import tempfile
from contextlib import chdir
from pathlib import Path

import numpy as np
from measuring import peak_memory


def run(vectors: np.ndarray, people: np.ndarray, name: str, *options: str) -> tuple[float, float]:
    np.save(f"{name}.npy", vectors.astype(np.float32))
    roles = np.where(np.diff(people, prepend=-1), "reference", "test")
    rows = (f"{person},{role}" for person, role in zip(people, roles, strict=True))
    Path("labels.csv").write_text("\n".join(["subject,role", *rows]))
    given = ("--embeddings", f"{name}.npy", "--labels", "labels.csv", "--no-cache")
    return peak_memory(["-m", "stand", "run", *given, *options])


def faces(people: np.ndarray, noise: float, seed: int = 0) -> np.ndarray:
    centres = np.random.default_rng(99).normal(size=(people[-1] + 1, 128))[people]
    return centres + noise * np.random.default_rng(seed).normal(size=centres.shape)


def audit(count: int, hard: bool) -> tuple[float, float]:
    """Of 20 people, against people with four photos each."""
    people = np.arange(count) // (count // 20 if hard else 4)
    run(faces(people, 0.7), people, "v")
    return peak_memory(["-m", "stand", "audit"])


def collapsed(count: int, hard: bool) -> tuple[float, float]:
    """All pairs of identical vectors, against those of ordinary ones."""
    people = np.arange(count) // 4
    return run(faces(people * (not hard), 0 if hard else 0.7), people, "v", "--all-pairs")


def diff(count: int, hard: bool) -> tuple[float, float]:
    """Of all pairs at a FAR of 30%, against one of 0.1%."""
    people = np.arange(count) // 4
    for seed, name in enumerate("ab"):
        run(faces(people, 3, seed), people, name, "--all-pairs")
    return peak_memory(["-m", "stand", "diff", "a", "b", "--far-max", "30%" if hard else "0.1%"])


def main() -> None:
    print("| Case | Vectors | Seconds | Memory, MB | Time, to the easy case |")
    for case, largest in ((audit, 40_000), (collapsed, 4000), (diff, 10_000)):
        for count in (largest // 10, largest):
            found = []
            for hard in (True, False):
                with tempfile.TemporaryDirectory() as folder, chdir(folder):
                    found.append(case(count, hard))
            (seconds, memory), (easy, _) = found
            figures = f"{count:,} | {seconds:.1f} | {memory:.0f} | {seconds / easy:.1f}×"
            print(f"| {case.__name__} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
