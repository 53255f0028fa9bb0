"""Timing a Python command, and watching its memory."""

import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryFile

import psutil


def timed(*command: object) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *map(str, command)], capture_output=True, text=True)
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
