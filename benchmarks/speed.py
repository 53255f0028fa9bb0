"""The stand's speed and memory, each beside its baseline in the same run.

Usage: python benchmarks/speed.py [--mnist FOLDER] [NAME ...]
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

import cv2
import numpy as np
from measuring import peak_memory, ratio, timed

from stand.data.images.orl import orl_faces
from stand.metrics.sweep import Sweep

HERE = Path(__file__).parent.absolute()
DIGITS = HERE.parent / "examples" / "digits"


def lay_out(data: Path, references: int, tests: int, side: int) -> Path:
    """Colour JPEGs, all different: a person is an ORL face under a tint, a photo adds noise."""
    rng = np.random.default_rng(0)
    faces = [cv2.imdecode(np.frombuffer(face, np.uint8), 1) for face in orl_faces().values()]
    for person in range(references):
        tint = cv2.resize(rng.normal(0, 20, (4, 4, 3)), (side, side))
        face = cv2.resize(faces[person % len(faces)], (side, side)) + tint
        for shot in range(1 + tests // references):
            folder = data / ("test_db" if shot else "reference_db") / f"p{person}"
            folder.mkdir(parents=True, exist_ok=True)
            light = cv2.resize(rng.normal(0, 15, (6, 6, 3)), (side, side))
            photo = face + light + rng.integers(-5, 6, (side, side, 1))
            cv2.imwrite(str(folder / f"{shot}.jpg"), photo.clip(0, 255).astype(np.uint8))
    return data


def stand_command(data: Path, name: str, *options: object, settings: str = "") -> list[object]:
    """A cold run: no results, no cache, no log."""
    shutil.rmtree(data / "results", ignore_errors=True)
    (data / "stand.toml").write_text(
        f'reference = "reference_db"\ntest = "test_db"\nout = "results"\n'
        f"[algorithms.{name}]\n{settings}"
    )
    places = ["--config", data / "stand.toml", "--plugins", HERE / "plugins"]
    return ["-m", "stand", "run", *places, "--only", name, *options]


def against_bare_loop(data: Path, milliseconds: float, repeats: int) -> str:
    bare, stand = [], []
    for _ in range(repeats):
        seconds, rejects = timed(HERE / "bare_loop.py", data, "thumbnails", milliseconds)
        bare.append(seconds)
        settings = f"milliseconds = {milliseconds}"
        options = ("--rates", "per-pair", "--json")
        seconds, printed = timed(*stand_command(data, "thumbnails", *options, settings=settings))
        stand.append(seconds)
        assert json.loads(printed)["standings"][0]["point"]["false_rejects"] == int(rejects)
    return ratio(statistics.median(stand), statistics.median(bare), "bare loop")


def cheap(scratch: Path) -> str:
    return against_bare_loop(lay_out(scratch, 1000, 2000, 250), 0, repeats=5)


def costly(scratch: Path) -> str:
    return against_bare_loop(lay_out(scratch, 500, 1500, 250), 10, repeats=3)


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


def tree(scratch: Path, mnist: Path) -> str:
    data = scratch / "digits"
    timed(DIGITS / "lay_out.py", mnist, "--out", data)
    bare, runs = [], []
    for _ in range(3):
        bare.append(timed(HERE / "bare_loop.py", data, "digits")[0])
        command = stand_command(data, "centroids", "--faults", DIGITS / "faults.toml")
        runs.append(peak_memory(command))
    own, peaks = zip(*runs, strict=True)
    speed = ratio(statistics.median(own), statistics.median(bare), "bare loop")
    return f"{speed}; at most {max(peaks):.0f} MB"


def large(scratch: Path) -> str:
    figures = []
    for count in (3162, 10_000):
        data = lay_out(scratch / str(count), count, count, 16)
        seconds, peak = peak_memory(stand_command(data, "thumbnails", settings="size = 4"))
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


def again(scratch: Path) -> str:
    data = lay_out(scratch, 1000, 2000, 250)
    command = stand_command(data, "thumbnails", settings="milliseconds = 10")
    cold, _ = timed(*command)
    (data / "results/stand.log").unlink()
    warm, _ = timed(*command)
    lines = map(json.loads, (data / "results/stand.log").read_text().splitlines())
    calls = sum("image" in line and "cached" not in line for line in lines)
    return f"{calls} answers checked; {ratio(warm, cold, 'cold')}"


def environment(scratch: Path) -> str:
    """The same plugin in the stand's Python and in one of its own, with the same libraries."""
    data, seconds = lay_out(scratch, 500, 1500, 250), {True: [], False: []}
    pins = [f"{name}=={version(name)}" for name in ("numpy", "opencv-python-headless")]
    table = f"[environments.thumbnails]\nrequires = {[*pins, 'cowsay']}"  # one that the stand lacks
    for own in (True, *(True, False) * 3):
        command = stand_command(data, "thumbnails", settings="milliseconds = 10\n" + table * own)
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
    parser.add_argument("--mnist", type=Path, help="the IDX files, for the fault tree")
    options = parser.parse_args()
    cases = {
        case.__name__.rstrip("_"): case
        for case in (cheap, costly, sweep, large, shapes, again, environment, help_)
    }
    if options.mnist:
        cases["tree"] = lambda scratch: tree(scratch, options.mnist)
    for name in options.names or cases:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"{name}: {cases[name](Path(scratch))}", flush=True)


if __name__ == "__main__":
    main()
