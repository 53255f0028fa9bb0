"""The messages between the stand and a worker. They hold only built-in types.

The stand sends a pickled `Request`. The worker appends a pickled `Record` to its spool for each
outcome, and answers with one line.
"""

from __future__ import annotations

from typing import Any, Literal, TypedDict

from stand.worker.hooks import HOOKS

VERSION = 4
PICKLE_PROTOCOL = 4

DONE, ABORTED = b"stand-done", b"stand-aborted "

OPERATIONS = ("start", "read", "find_face", "load", *HOOKS)
"""The first three are the stand's own. The others run a plugin's code."""

Status = Literal[
    "ok", "no-template", "invalid", "unreadable", "error", "crash", "timeout", "stopped"
]
"""The last is no image's fault, and ends the algorithm's run."""
Calls = tuple[tuple[str, float], ...]
"""The operations that an outcome took, each with its seconds."""

Record = tuple[Status, str, Calls, Any]
"""A status, the message of a failure, the calls, and the value."""

Place = tuple[str, int, int]
"""A file of decoded images, and the bytes at which some of them start and end."""


class Request(TypedDict, total=False):
    version: int
    home: str
    """The folder to work in, if it has not been given yet."""
    name: str
    """The method of `Runner` that does the tasks."""
    tasks: list[Any]
    """For a worker, the keyword arguments of each. A decoder gets the stand's own records."""
    skip: int
    """This many outcomes are known already."""
    images: list[Place] | None
    singly: int
    """This many images must go through `embed` one at a time, since a batch of them crashed."""
    as_png: bool
    """Whether the decoder also gives each image as a file."""
