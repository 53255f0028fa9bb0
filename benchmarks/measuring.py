"""Timing a Python command, and watching its memory."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import psutil

HERE = Path(__file__).parent.absolute()


def settings(data: Path, name: str, table: str = "") -> list[object]:
    """Write a stand.toml for the databases in `data`, and give the arguments of a run."""
    (data / "stand.toml").write_text(f"[algorithms.{name}]\n{table}")
    folders = ["--reference", data / "reference_db", "--test", data / "test_db"]
    plugins = ["--plugins", HERE / "plugins", "--only", name]
    return ["run", "--config", data / "stand.toml", *folders, *plugins]


def timed(*command: object, source: Path | None = None) -> tuple[float, str]:
    """`python -m stand` takes the package from the folder `source`, since it starts there."""
    start, words = time.perf_counter(), [sys.executable, *map(str, command)]
    done = subprocess.run(words, capture_output=True, text=True, cwd=source)
    assert done.returncode in (0, 1) and done.stdout, done.stderr
    return time.perf_counter() - start, done.stdout


def peak_memory(command: list[object]) -> tuple[float, float]:
    """Seconds, and the most megabytes that any one process held, sampled 50 times a second."""
    start, peak = time.perf_counter(), 0
    silent = {"stdout": (printed := TemporaryFile()), "stderr": subprocess.DEVNULL}  # noqa: SIM115
    process = psutil.Popen([sys.executable, *map(str, command)], **silent)
    family, looks = [process], 0
    while process.poll() is None:
        with suppress(psutil.Error):
            if (looks := looks + 1) % 20 == 0:
                family = [process, *process.children(recursive=True)]
            peak = max(peak, *(member.memory_info().rss for member in family))
        time.sleep(0.02)
    assert process.returncode == 0 or (process.returncode == 1 and printed.tell())
    printed.close()
    return time.perf_counter() - start, peak / 1e6


def ratio(own: float, peer: float, name: str) -> str:
    return f"stand {own:.2f} s, {name} {peer:.2f} s: {own / peer:.2f}×"
