"""What `--crowd lfw` adds to a run of 150 photos, once another project has cached the crowd.

Usage: python benchmarks/crowd.py DATA
DATA holds lfw_subset, edgeface and yunet, as for the tests. Turned and moved photos of its other
people stand in for the 1,000 strangers, in a cache folder of the benchmark's own.
"""

import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import workloads
from measuring import ratio, timed

from stand.data.databases.lfw import users_cache

PEOPLE, STRANGERS, REPEATS = 25, 1000, 5


def lay_out(scratch: Path, data: Path) -> list[object]:
    """Gives the arguments of a run."""
    for number, person in enumerate(sorted((data / "lfw_subset").iterdir())):
        shutil.copytree(person, scratch / ("photos" if number < PEOPLE else "others") / person.name)
    workloads.different_photos(scratch, scratch / "others", STRANGERS)
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    if users_cache().is_relative_to(scratch):  # where it cannot be moved, LFW itself is used
        shutil.copytree(scratch / "reference_db", users_cache() / "lfw")
    config = workloads.edgeface_settings(scratch, data)
    return ["-m", "stand", "run", scratch / "photos", "--config", config, "--only", "onnx"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        run, out = lay_out(Path(folder), Path(sys.argv[1]).absolute()), Path(folder, "results")

        def seconds(*more: str) -> float:
            shutil.rmtree(out, ignore_errors=True)
            return timed(*run, "--out", out, *more)[0]

        first = seconds("--crowd", "lfw")
        rounds = [(seconds("--crowd", "lfw"), seconds()) for _ in range(REPEATS)]
        crowded, alone = map(statistics.median, zip(*rounds, strict=True))
        print(f"The first time: {first:.2f} s. Then: {ratio(crowded, alone, 'without a crowd')}")


if __name__ == "__main__":
    main()
