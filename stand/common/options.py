"""How an option is declared. The help, the command line and stand.toml all follow from that.

A *setting* is declared on its field in `stand.project.settings`, and a public function takes it by
naming a parameter after it. Any other option is declared on its parameter.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin


class Panel(StrEnum):
    """The groups of a long help page."""

    DATA = "Data"
    ALGORITHMS = "Algorithms"
    QUESTION = "The question"
    DOOR = "The door"
    LIMITS = "Limits"
    OUTPUT = "Output"
    RUNNING = "How to run"


@dataclass(frozen=True)
class Option:
    help: str
    metavar: str | None = None
    panel: Panel | None = None
    default: str = ""
    """In words, for the help, unless the declared default says it."""
    flag: str | None = None
    """Given where it is not the name with dashes."""
    is_argument: bool = False
    """On the command line it then stands alone, with no flag."""
    setting: str | None = None
    """The setting that this parameter gives under another name."""
    typed_as: Any = None
    """Its type on the command line, where Python also takes what cannot be typed."""


ONLY_IN_PYTHON = Option("")
"""For a parameter that the command does not have."""


def option_among(metadata: Iterable[object]) -> Option | None:
    return next((each for each in metadata if isinstance(each, Option)), None)


def option_of(annotation: Any) -> Option | None:
    return option_among(getattr(annotation, "__metadata__", ()))


def types_in(annotation: Any) -> Iterator[Any]:
    """Those that a value may have or hold, such as `tuple` and `Path` for `tuple[Path, ...]`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin not in (Annotated, Union, UnionType):
        yield origin or annotation
    for argument in arguments[:1] if origin is Annotated else arguments:
        yield from types_in(argument)
