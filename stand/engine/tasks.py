"""What the stand asks of a worker, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from stand.faults.methods import Grid, Methods

Kind = Literal["recogniser", "matcher", "detector", "perturbation"]

OPERATIONS = (
    *("start", "read"),  # the stand's own; the others run a plugin's code
    *("load", "build_template", "set_base", "recognize", "compare", "detect", "perturb"),
)
FATAL = ("crash", "timeout")
REPEATABLE = ("ok", "no-template", "invalid", "unreadable")
"""Outcomes that may be cached. An exception or a crash could be the machine's fault."""

DONE, ABORTED = b"stand-done", b"stand-aborted "
"""The two lines with which a worker answers a batch."""


class Outcome(NamedTuple):
    """The end of one image or pair. A failure belongs to the last of its `calls`."""

    kind: str
    message: str = ""
    calls: tuple[tuple[str, float], ...] = ()
    value: Any = None


@dataclass(frozen=True)
class Source:
    """Where a plugin's code is: a file or folder, or an entry point's target."""

    name: str
    origin: str
    path: Path | None = None
    entry: str | None = None
    problem: str | None = None


@dataclass(frozen=True)
class Algorithm:
    name: str
    source: Source
    overrides: dict[str, Any]
    overridden_in: str


@dataclass(frozen=True)
class Description:
    """What a worker found in a plugin.

    `code` must be equal in every worker. `key` adds the libraries, and keys the cache.
    """

    kinds: tuple[Kind, ...]
    summary: str
    settings: dict[str, str]
    problem: str | None = None
    unavailable: bool = False
    version: str | None = None
    scores: str = "similarity"
    code: str = ""
    key: str = ""
    libraries: dict[str, str] = field(default_factory=dict)
    models: dict[str, str] = field(default_factory=dict)


class ImageFile(NamedTuple):
    path: str
    digest: str


class Load(NamedTuple):
    """Import a plugin and, if it is of the `wanted` kind or any will do, make its instance."""

    algorithm: Algorithm
    wanted: Kind | None


class SetBase(NamedTuple):
    """`templates` are pickled, in the order of the answers' scores."""

    templates: dict[str, bytes]
    subjects: dict[str, str]
    seed: int


class Enrol(NamedTuple):
    """Gives (picture digest, pickled template)."""

    image: ImageFile


class Identify(NamedTuple):
    """Gives (picture digest, pickled template, packed scores). A known template is reused."""

    image: ImageFile
    template: bytes | None = None


class Compare(NamedTuple):
    first: bytes
    second: bytes


class Detect(NamedTuple):
    """Gives a list of (label, box, score)."""

    image: ImageFile


class TryFault(NamedTuple):
    """Checks an event's parameters against a plugin's perturbation, and gives its cache key."""

    source: Source
    grid: "Grid"


class Perturbing(NamedTuple):
    methods: "Methods"
    seed: int
    plugins: dict[str, Source]


class Perturb(NamedTuple):
    """Gives one outcome per method: (best own score, best other score), as similarities.

    `own` is the subject's span of the base, which the plugin never sees. With a `threshold`, the
    counts of genuine and impostor scores above it follow.
    """

    image: ImageFile
    how: Perturbing
    numbers: Sequence[int]
    own: tuple[int, int]
    threshold: float | None


class Render(NamedTuple):
    """Gives one PNG file per method."""

    image: ImageFile
    how: Perturbing
    numbers: Sequence[int]


Task = Load | SetBase | Enrol | Identify | Compare | Detect | TryFault | Perturb | Render


def size(task: Task) -> int:
    """How many outcomes a task has."""
    return len(task.numbers) if isinstance(task, Perturb | Render) else 1
