"""Ends a worker with all that it started, and removes its folder, when the stand dies.

Run as a script, in a process of its own: a thread inside the worker would never get its turn
while native code hangs with the interpreter's lock held.
"""

import os
import sys

MARK = "STAND_WORKER"
"""A variable that a worker's descendants inherit, even those that leave its process group."""


def kill_tree(pid: int) -> None:
    if sys.platform == "win32":
        import subprocess

        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        try:
            os.killpg(pid, 9)
        except (ProcessLookupError, PermissionError):  # macOS says the latter of a dead group
            return


def kill_strays(folder: str) -> None:
    from contextlib import suppress

    import psutil

    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(MARK) == folder:
                process.kill()


if __name__ == "__main__":
    os.read(0, 1)  # returns when the stand's end of the pipe closes
    if worker := int(sys.argv[1]):
        kill_tree(worker)
    import shutil
    import time

    shutil.rmtree(sys.argv[2], ignore_errors=True)
    if worker:
        sys.path += sys.argv[3:]  # it starts without them, to be small and quick
        kill_strays(sys.argv[2])
    time.sleep(1)  # a process that was being killed may have written another file
    shutil.rmtree(sys.argv[2], ignore_errors=True)
