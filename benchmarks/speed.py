"""More of the stand's speed and memory, each beside its baseline in the same run.

Usage: python benchmarks/speed.py [NAME ...]
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import numpy as np
from measuring import HERE, peak_memory, ratio, settings, timed
from workloads import tinted_faces

from stand.metrics.sweep import Sweep


def cold_run(data: Path, *options: object, table: str = "") -> list[object]:
    shutil.rmtree(out := data / "results", ignore_errors=True)
    return ["-m", "stand", *settings(data, "thumbnails", table), "--out", out, *options]


def costly(scratch: Path) -> str:
    data, bare, stand = tinted_faces(scratch, 500, 1500, 250), [], []
    for _ in range(3):
        rejects, seconds = timed(HERE / "bare_loop.py", data, "thumbnails", 10)[1].split()
        bare.append(float(seconds))
        options = ("--rates", "per-pair", "--json")
        own, printed = timed(*cold_run(data, *options, table="milliseconds = 10"))
        stand.append(own)
        assert json.loads(printed)["standings"][0]["point"]["false_rejects"] == int(rejects)
    return ratio(statistics.median(stand), statistics.median(bare), "bare loop")


def sweep(_: Path) -> str:
    from sklearn.metrics import roc_curve

    rng = np.random.default_rng(0)
    genuine = rng.random(10_000_000) < 0.01
    scores = rng.standard_normal(len(genuine)) + 3 * genuine
    own, peer = [], []
    for _repeat in range(3):
        start = time.perf_counter()
        curve = Sweep.of(scores[~genuine], scores[genuine])
        points = [(curve.far(t), curve.frr(t)) for t in curve.thinned(300)]
        eer, frr = curve.eer(), curve.frr(curve.for_far(0.01).middle)
        own.append(time.perf_counter() - start)
        start = time.perf_counter()
        far, hit, _thresholds = roc_curve(genuine, scores)
        peer.append(time.perf_counter() - start)
    assert points and abs(eer - far[np.abs(far + hit - 1).argmin()]) < 1e-4
    assert abs(frr - (1 - hit[far <= 0.01].max())) < 1e-12
    own_time, peer_time = statistics.median(own), statistics.median(peer)
    return (
        f"stand {own_time:.3f} s, roc_curve {peer_time:.2f} s: {peer_time / own_time:.0f}× faster"
    )


def large(scratch: Path) -> str:
    figures = []
    for count in (3162, 10_000):
        data = tinted_faces(scratch / str(count), count, count, 16)
        seconds, peak = peak_memory(cold_run(data, table="size = 4"))
        figures.append(f"{count:,}²: {seconds / count**2 * 1e9:.0f} ns a score, {peak:.0f} MB")
    return "; ".join(figures)


def shapes(scratch: Path) -> str:
    """Ranking two results of 4 million scores, which should cost the same in any shape."""
    figures, rng = [], np.random.default_rng(0)
    for tests, references in ((2000, 2000), (40, 100_000)):
        scores, out = scratch / "scores.txt", scratch / str(tests)
        with scores.open("w") as file:
            for test in range(tests):
                row = rng.standard_normal(references) + 3 * (np.arange(references) == test)
                file.writelines(f"p{r} r{r} p{test} t{test} {s:.6f}\n" for r, s in enumerate(row))
        for name in ("first", "second"):
            timed("-m", "stand", "scores", "import", scores, "--name", name, "--out", out)
        asked = ("--rates", "per-pair", "--far-max", 0.001)
        seconds, peak = peak_memory(["-m", "stand", "compare", out, *asked])
        figures.append(f"{tests:,} × {references:,}: {seconds:.1f} s, {peak:.0f} MB")
    return "; ".join(figures)


def environment(scratch: Path) -> str:
    """The same plugin in the stand's Python and in one of its own, with the same libraries."""
    data, seconds = tinted_faces(scratch, 500, 1500, 250), {True: [], False: []}
    pins = [f"{name}=={version(name)}" for name in ("numpy", "opencv-python-headless")]
    table = f"[environments.thumbnails]\nrequires = {[*pins, 'cowsay']}"  # one that the stand lacks
    for own in (True, *(True, False) * 3):
        command = cold_run(data, table="milliseconds = 10\n" + table * own)
        seconds[own].append(timed(*command)[0])
    return ratio(statistics.median(seconds[True][1:]), statistics.median(seconds[False]), "shared")


def help_(_: Path) -> str:
    command = [sys.executable, "-X", "importtime", "-m", "stand", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    heavy = sorted(loaded & {"cv2", "scipy", "matplotlib", "pandas", "numpy"})
    return f"{timed('-m', 'stand', '--help')[0]:.2f} s; heavy imports: {heavy or 'none'}"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()
    cases = {
        case.__name__.rstrip("_"): case
        for case in (costly, sweep, large, shapes, environment, help_)
    }
    for name in options.names or cases:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"{name}: {cases[name](Path(scratch))}", flush=True)


if __name__ == "__main__":
    main()
