"""The life of a worker or a decoder: take a request, spool each outcome, answer with one line."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from stand.common.text import printable
from stand.worker.calls import Abort, Caller
from stand.worker.messages import ABORTED, DONE, VERSION, Record
from stand.worker.spool import Spool


def serve(start: Callable[[Caller], Callable[..., Iterable[Record]]]) -> None:
    """`start` gives the function that works through each request."""
    folder = Path(sys.argv[1])
    del sys.argv[1:]
    sys.dont_write_bytecode = True  # a stale .pyc could pass for an edited plugin
    # The pipes move out of the plugin's reach; what it prints joins standard error.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    caller = Caller(folder)
    work, spool = start(caller), Spool(folder)
    while requests.peek(1):
        request = pickle.load(requests)
        try:
            if (version := request["version"]) != VERSION:
                raise Abort(
                    f"A worker speaks version {VERSION} of the stand's messages, not {version}. "
                    "Install one version of the stand everywhere."
                )
            if "home" in request:
                os.chdir(request["home"])
            for record in work(request):
                spool.append(record)
            caller.heartbeat.begin("start")
            replies.write(DONE + b"\n")
        except Abort as error:
            replies.write(ABORTED + printable(error).encode() + b"\n")
        except OSError as error:
            message = (
                f"A worker cannot write to {folder.parent}: {error.strerror}. "
                "Free some space there, and run the same command to carry on."
            )
            replies.write(ABORTED + printable(message).encode() + b"\n")
