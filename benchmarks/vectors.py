"""Ready-made vectors at full size, each beside its peers in the same run.

Usage: python benchmarks/vectors.py [--size 100000] [512] [128] [ijb]
faiss-cpu, pandas and scikit-learn must be installed.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import workloads
from measuring import peak_memory, ratio, timed

import stand
from stand.store.results import scores_path

PEERS = Path(__file__).with_name("vector_peers.py").absolute()
ROC_SIDE = 10_000
"""roc_curve holds every score, so it gets a corner of the matrix."""


def searches(scratch: Path, size: int, length: int) -> str:
    files = workloads.searches(scratch, size, length)
    seconds, peak = peak_memory(["-m", "stand", "run", *files, "--out", scratch / "results"])
    disk = sum(path.stat().st_size for path in scratch.glob("results/**/*") if path.is_file())
    page = (scratch / "results/report.html").stat().st_size
    assert stand.load(scratch / "results/v.xml").tar_table[-1].frr_high
    bare, faiss, roc = (
        float(timed(PEERS, peer, scratch / "v.npy", side)[1])
        for peer, side in (("product", size), ("faiss", size), ("roc", min(size, ROC_SIDE)))
    )
    roc *= (size / min(size, ROC_SIDE)) ** 2
    return (
        f"{ratio(seconds, bare, 'bare product')}; {peak:.0f} MB of memory, {disk / 1e6:.0f} MB of "
        f"disk, a report of {page / 1e6:.2f} MB; faiss {faiss / bare:.2f}×; product and roc_curve "
        f"{roc / bare:.0f}× for each score"
    )


def ijb(scratch: Path) -> str:
    """IJB-C's counts: 3,531 gallery templates against 19,593 others, in 15.66 million pairs."""
    rng, images, enrolled, count = np.random.default_rng(0), 469_375, 3531, 23_124
    templates = np.sort(np.append(np.arange(count), rng.integers(count, size=images - count)))
    people = np.append(np.arange(enrolled), rng.integers(enrolled, size=count - enrolled))
    media, names = templates * 4 + rng.integers(4, size=images), 1 + 7 * np.arange(count)
    np.save(scratch / "v.npy", workloads.face_vectors(rng, people[templates], 512, 6))
    listed = rng.random((enrolled, count - enrolled), np.float32) < 0.22606
    listed[people[enrolled:], np.arange(count - enrolled)] = True
    first, second = np.nonzero(listed)
    second += enrolled
    tables = {
        "face_tid_mid": (f"{n}.jpg {names[t]} {media[n]}" for n, t in enumerate(templates)),
        "name_5pts_score": (
            f"{n}.jpg {'50.125 ' * 10}{s:.3f}" for n, s in enumerate(rng.uniform(0.5, 1, images))
        ),
        "template_pair_label": map(
            "{} {} {:d}".format,
            *(a.tolist() for a in (names[first], names[second], people[first] == people[second])),
        ),
    }
    paths = [scratch / f"ijbc_{name}.txt" for name in tables]
    for path, lines in zip(paths, tables.values(), strict=True):
        path.write_text("\n".join(lines))
    files = ["--embeddings", scratch / "v.npy", "--labels", paths[0], "--pairs", paths[2]]
    seconds, peak = peak_memory(["-m", "stand", "run", *files, "--out", scratch / "results"])
    script, its_peak = peak_memory([PEERS, "ijb", scratch])
    scores = np.load(scores_path(stand.load(scratch / "results/v.xml")))["score"]
    apart = np.abs(scores - np.load(scratch / "scores.npy")).max()
    assert apart < 1e-6
    return (
        f"{len(scores):,} pairs: stand {seconds:.1f} s and {peak:.0f} MB, script {script:.1f} s "
        f"and {its_peak:.0f} MB: {script / seconds:.1f}× as fast; scores within {apart:.0e}"
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=["512", "128", "ijb"])
    parser.add_argument("--size", type=int, default=100_000)
    options = parser.parse_args()
    for name in options.names:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            found = ijb(scratch) if name == "ijb" else searches(scratch, options.size, int(name))
            print(f"{name}: {found}", flush=True)


if __name__ == "__main__":
    main()
