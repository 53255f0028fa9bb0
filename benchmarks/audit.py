"""How the audit's time and memory grow, beside a tiled product of all pairs in the same run.

Usage: python benchmarks/audit.py [SIZE ...]
"""

import json
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
from measuring import peak_memory, timed
from vectors import PEERS
from workloads import face_vectors

PLANTED = 20


def audited(scratch: Path, *arguments: object) -> tuple[float, float, list[dict]]:
    seconds, peak = peak_memory(["-m", "stand", "audit", *arguments, "--out", scratch / "results"])
    return seconds, peak, json.loads((scratch / "results/audit.json").read_text())["findings"]


def labels(scratch: Path, size: int) -> str:
    """Five vectors of 128 values a person, half as references, with some under another's name."""
    subjects = np.arange(size) // 5
    np.save(scratch / "v.npy", face_vectors(np.random.default_rng(0), subjects, 128, 0.7))
    subjects[:: size // PLANTED] += 1
    rows = (f"p{s},{'reference' if n % 2 else 'test'}\n" for n, s in enumerate(subjects))
    (scratch / "v.csv").write_text("subject,role\n" + "".join(rows))
    files = ["--embeddings", scratch / "v.npy", "--labels", scratch / "v.csv"]
    timed("-m", "stand", "run", *files, "--out", scratch / "results")
    seconds, peak, findings = audited(scratch)
    found = sum(each["kind"] == "wrong-label" for each in findings)
    bare = 4 * float(timed(PEERS, "product", scratch / "v.npy", size // 2)[1])
    return f"{seconds:.0f} s | {seconds / bare:.1f}× | {peak:.0f} MB | {found} of {len(findings)}"


def pictures(scratch: Path, size: int) -> str:
    """Smooth random pictures of 64 × 64 pixels, and cropped copies of some."""
    rng = np.random.default_rng(0)
    for number in range(size):
        (folder := scratch / "photos" / str(number // 5)).mkdir(parents=True, exist_ok=True)
        coarse = rng.integers(256, size=(8, 8), dtype=np.uint8)
        image = cv2.resize(coarse, (64, 64), interpolation=cv2.INTER_CUBIC)
        cv2.imwrite(str(folder / f"{number}.jpg"), image)
        if number % (size // PLANTED) == 0:
            cv2.imwrite(str(folder / "copy.jpg"), image[3:-3, 3:-3])
    seconds, peak, findings = audited(scratch, "--images", scratch / "photos", "--detector", "none")
    found = sum(each["images"][-1].endswith("copy.jpg") for each in findings)
    return f"{seconds:.0f} s | {peak:.0f} MB | {found} of {len(findings)}"


def main() -> None:
    print("| Images | Labels | To the product | Memory | Planted | Pictures | Memory | Planted |")
    for size in map(int, sys.argv[1:] or (25_000, 50_000, 100_000)):
        with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
            print(
                f"| {size:,} | {labels(Path(first), size)} | {pictures(Path(second), size)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
