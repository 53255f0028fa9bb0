"""Ends a worker and all that it started when the stand dies, however it dies.

Run as a script, in a process of its own: a thread inside the worker would never get its turn
while native code hangs with the interpreter's lock held.
"""

import os
import sys


def kill_tree(pid: int) -> None:
    if sys.platform == "win32":
        import subprocess

        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        try:
            os.killpg(pid, 9)
        except (ProcessLookupError, PermissionError):  # macOS says the latter of a dead group
            return


if __name__ == "__main__":
    os.read(0, 1)  # returns when the stand's end of the pipe closes
    kill_tree(int(sys.argv[1]))
    import shutil

    shutil.rmtree(sys.argv[2], ignore_errors=True)
