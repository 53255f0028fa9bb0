"""A worker's life: take a batch, spool each outcome, answer with one line."""

import os
import pickle
import sys
from pathlib import Path

from stand.common.text import shown
from stand.engine.tasks import ABORTED, DONE, size
from stand.engine.worker.calls import Abort, Caller
from stand.engine.worker.runner import Runner


def main() -> None:
    folder = Path(sys.argv[1])
    del sys.argv[1:]
    sys.dont_write_bytecode = True  # a stale .pyc could pass for an edited plugin
    # The pipes move out of the plugin's reach; what it prints joins standard error.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    runner = Runner(Caller(folder))
    spool = (folder / "spool").open("ab")
    while requests.peek(1):
        tasks, skip = pickle.load(requests)
        try:
            for task in tasks:
                if skip < size(task):
                    for outcome in runner.run(task, skip):
                        spool.write(pickle.dumps(outcome, pickle.HIGHEST_PROTOCOL))
                        spool.flush()
                skip = max(0, skip - size(task))
            runner.rest()
            replies.write(DONE + b"\n")
        except Abort as error:
            replies.write(ABORTED + shown(error).encode() + b"\n")
        except OSError as error:
            message = (
                f"A worker cannot write to {folder.parent}: {error.strerror}. "
                "Free some space there, and run the same command to carry on."
            )
            replies.write(ABORTED + shown(message).encode() + b"\n")
