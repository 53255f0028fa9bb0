"""The stand's usual work beside the least that the work takes, and beside an earlier release.

Usage: python benchmarks/targets.py DATA [--short] [--against COMMIT] [NAME ...]
DATA holds lfw_subset, mnist, edgeface, mobileface and yunet, as for the tests. The command exits
with 1 if the stand is clearly slower than the release that it runs against.
"""

import argparse
import io
import json
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Callable
from functools import partial
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

import numpy as np
import workloads
from measuring import HERE, settings, timed
from packaging.requirements import Requirement

import stand

LAST_RELEASE, REPEATS = "fa66b02", 5
SLOWER = 1.15
"""Timings vary by a tenth from run to run, so less than this shows nothing."""
MODELS = {
    "edgeface": ("edgeface", 127.5, 127.5),
    "mobileface": ("mobileface", 0, 1),
    "third": ("edgeface", 127.5, 128),  # another scale, so that no template is cached
}
BARE, DIGITS = HERE / "bare_loop.py", HERE.parent / "examples" / "digits"


class Case(NamedTuple):
    """The stand's arguments, and what gives the baseline's seconds. Without that, the stand runs
    twice, and its second run is held against its first."""

    arguments: list[object]
    baseline: Callable[[], float] | None
    before: list[object] | None = None


def own_time(*command: object) -> float:
    """The seconds that a script prints last, which leave out its start."""
    return float(timed(*command)[1].split()[-1])


def photos(lay_out: Callable[..., Path], scratch: Path, data: Path, share: float) -> Case:
    lay_out(scratch, data / "lfw_subset", int(1000 * share))
    return Case(settings(scratch, "thumbnails"), partial(own_time, BARE, scratch, "thumbnails", 0))


def tree(scratch: Path, data: Path, share: float) -> Case:
    timed(DIGITS / "lay_out.py", data / "mnist", "--out", digits := scratch / "digits")
    tests = sorted(digits.glob("test_db/*/*"), key=lambda path: path.name)
    for path in tests[int(len(tests) * share / 2) :] if share < 1 else ():
        path.unlink()
    # With fewer digits, the same events must still be the sampled ones.
    most = f"max_data = {70 * len(list(digits.glob('test_db/*/*')))}"
    faults = (DIGITS / "faults.toml").read_text().replace("max_data = 700_000", most)
    (scratch / "faults.toml").write_text(faults)
    arguments = [*settings(digits, "centroids"), "--faults", scratch / "faults.toml"]
    return Case(arguments, lambda: timed(BARE, digits, "digits")[0])


def vectors(
    lay_out: Callable[..., list[object]], length: int, scratch: Path, _data: Path, share: float
) -> Case:
    files = lay_out(scratch, size := 3 * int(20_000 * share**0.5), length)
    product = partial(own_time, HERE / "vector_peers.py", "product", scratch / "v.npy", size)
    return Case(["run", *files], product)


def again(scratch: Path, _data: Path, share: float) -> Case:
    workloads.tinted_faces(scratch, int(1000 * share), int(2000 * share), 250)
    return Case(settings(scratch, "thumbnails", "milliseconds = 10"), None)


def models(
    names: str,
    lay_out: Callable[..., Path],
    people: int,
    scratch: Path,
    data: Path,
    share: float,
    on_a_gpu: bool = False,
) -> Case:
    """Those before a "+" have run already, and are not timed."""
    lay_out(scratch, data / "lfw_subset", int(people * share))
    files = {name: next(data.glob(f"{folder}/*.onnx")) for name, (folder, *_) in MODELS.items()}
    detector = next(data.glob("yunet/*.onnx"))
    tables = (
        f"[algorithms.{name}]\nplugin = 'onnx'\nmodel = '{files[name]}'\ndetector = '{detector}'\n"
        f"mean = {mean}\nstd = {std}\n" + "provider = 'CUDAExecutionProvider'\n" * on_a_gpu
        for name, (_, mean, std) in MODELS.items()
    )
    run = settings(scratch, "onnx")[:-2]
    (scratch / "stand.toml").write_text("".join(tables))
    before, _, now = names.rpartition("+")
    given = [f"{files[name]}:{MODELS[name][1]}:{MODELS[name][2]}" for name in now.split()]
    peer = HERE / ("gpu_script.py" if on_a_gpu else "own_script.py")
    script = partial(own_time, peer, scratch, detector, *given)
    first, second = ([*run, *(f"--only={name}" for name in each.split())] for each in (before, now))
    return Case(second, script, first if before else None)


ROWS = {
    "cheap": (partial(photos, workloads.different_photos), 1.7),
    "camera": (partial(photos, workloads.fixed_camera), 1.7),
    "tree": (tree, 2.5),
    "512": (partial(vectors, workloads.searches, 512), 1.3),
    "128": (partial(vectors, workloads.searches, 128), 1.8),
    "noisy512": (partial(vectors, workloads.noisy_searches, 512), 1.3),
    "noisy128": (partial(vectors, workloads.noisy_searches, 128), 1.8),
    "again": (again, 0.07),
    "one": (partial(models, "edgeface", workloads.different_photos, 1000), 1.1),
    "few": (partial(models, "edgeface", workloads.different_photos, 200), 1.3),
    "two": (partial(models, "edgeface mobileface", workloads.different_photos, 1000), 0.95),
    "third": (
        partial(models, "edgeface mobileface + third", workloads.different_photos, 1000),
        0.8,
    ),
    "phone": (partial(models, "edgeface", workloads.phone_photos, 100), 0.8),
}
"""Each with the ratio that it should reach at full size."""
GPU_ROWS = {
    f"gpu-{name}": (partial(models, name, workloads.different_photos, 1000, on_a_gpu=True), None)
    for name in ("edgeface", "mobileface")
}
"""They run only by name, and need onnxruntime-gpu."""


def one_round(case: Case, out: Path, source: Path) -> tuple[list[float], list[object]]:
    """The seconds of each run from a cold cache on, and the errors that the last one counted."""
    shutil.rmtree(out, ignore_errors=True)
    if case.before:
        timed("-m", "stand", *case.before, "--out", out, source=source)
    command = ["-m", "stand", *case.arguments, "--out", out]
    runs = [timed(*command, source=source) for _ in range(1 if case.baseline else 2)]
    ranking = timed("-m", "stand", "compare", out, "--json", source=source)[1]
    point = json.loads(ranking)["standings"][0]["point"]
    return [seconds for seconds, _ in runs], [point["false_accepts"], point["false_rejects"]]


def measure(case: Case, out: Path, sources: list[Path], repeats: int) -> list[tuple[float, float]]:
    """For each source, the medians of its seconds and of its baseline's. They take turns."""
    found, counts = [[] for _ in sources], []
    for _ in range(repeats):
        bare = case.baseline and case.baseline()
        for own, source in zip(found, sources, strict=True):
            seconds, errors = one_round(case, out, source)
            own.append((seconds[-1], bare or seconds[0]))
            counts.append(errors)
    # Another release may find a large photo's face by other steps, and so differ by a few.
    errors = np.array(counts, float)  # NaN where no threshold meets the limit
    assert np.allclose(errors, errors[0], 0.01, 3, equal_nan=True), f"The errors differ: {counts}"
    return [tuple(map(statistics.median, zip(*own, strict=True))) for own in found]


def check_out(commit: str, folder: Path) -> Path:
    """With the libraries that only it needs. The others are shared, so only the stand differs."""
    parts = ["stand", "plugins", "pyproject.toml"]
    archive = subprocess.check_output(["git", "archive", commit, *parts], cwd=HERE.parent)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    needs = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["dependencies"]
    if missing := [need for need in needs if not any(distributions(name=Requirement(need).name))]:
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
        subprocess.run([*install, *missing], check=True)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--short", action="store_true", help="a part of the work, and the release")
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("--repeats", type=int)
    options = parser.parse_intermixed_args()
    against = options.against or (options.short and LAST_RELEASE)
    share, repeats = (0.2, 1) if options.short else (1, REPEATS)
    slower = []
    with tempfile.TemporaryDirectory() as release:
        sources = [Path(stand.__file__).parents[1]]
        sources += [check_out(against, Path(release))] if against else []
        for source in sources:  # as an installation would be
            timed("-m", "compileall", source / "stand", source / "plugins")
        for name in options.names or ROWS:
            prepare, target = (ROWS | GPU_ROWS)[name]
            with tempfile.TemporaryDirectory() as scratch:
                case = prepare(Path(scratch), options.data.absolute(), share)
                rounds = partial(measure, case, Path(scratch, "results"), sources)
                (own, bare), *before = rounds(options.repeats or repeats)
                if options.short and own > SLOWER * before[0][0]:  # one round may be chance
                    (own, bare), *before = rounds(REPEATS)
            line = f"{name}: stand {own:.2f} s, baseline {bare:.2f} s: {own / bare:.2f}×"
            line += f" (to reach: {target}×)" if target and not options.short else ""
            for old, _ in before:
                line += f"; {against} {old:.2f} s, so now {own / old:.2f}× of that"
                slower += [name] * (own > SLOWER * old)
            print(line, flush=True)
    sys.exit(f"Slower than {against}: {', '.join(slower)}" if slower else 0)


if __name__ == "__main__":
    main()
