"""How a command is declared: a function that shows what its public function returns."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from inspect import BoundArguments
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from stand.common.errors import StandError
from stand.common.options import Option, Panel

if TYPE_CHECKING:
    from stand.project import Project

Json = Annotated[bool, Option("Print JSON instead of text.", panel=Panel.OUTPUT, flag="--json")]
Junit = Annotated[
    Path | None, Option("Also write the verdicts as JUnit XML.", "FILE", Panel.OUTPUT)
]
Folder = Annotated[
    Path | None, Option("Photos, in a sub-folder for each person.", "[FOLDER]", is_argument=True)
]
Details = Annotated[bool, Option("Show every table and check.", panel=Panel.OUTPUT)]


class Task(StrEnum):
    """The groups of the help page, in their order."""

    ADD = "Add an algorithm: put it into plugins/, or start with stand new mine"
    COMPARE = "Compare algorithms: stand run photos"
    THRESHOLD = "Choose a threshold: stand threshold mine --far 0.1%"
    PHOTOS = "Prepare and check photos: stand sort Pictures --out people"
    CONDITIONS = "Test bad conditions and detectors: stand stress photos"
    SERVICE = "Sign off and ship: stand policy mine"
    PUBLISH = "Follow changes and publish: stand diff old new"
    UPKEEP = "Keep the results tidy: stand cache"


@dataclass(frozen=True)
class Call:
    """A public function with the arguments that the user typed."""

    command: str
    function: Callable[..., Any]
    typed: BoundArguments

    def __call__(self, **more: Any) -> Any:
        call = BoundArguments(self.typed.signature, self.typed.arguments | more)
        return self.function(*call.args, **call.kwargs)

    def on_folder(self, folder: Path | None) -> Any:
        if folder and self["images"]:
            raise StandError(f"{folder} and --images each name the photos. Leave one out.")
        return self(images=folder) if folder else self()

    def __getitem__(self, name: str) -> Any:
        return self.typed.arguments[name]

    @property
    def project(self) -> "Project":
        from stand.api.public import project_for

        return project_for(self.command, self.typed)


@dataclass(frozen=True)
class Command:
    """Its options are the parameters of the public `function`, and those of `show` after its first.

    Where both have a name, it is `show` that gets the value.
    """

    name: str
    task: Task
    example: str
    function: str
    show: Callable[..., None]


def command(
    name: str, task: Task, example: str = "", function: str = ""
) -> Callable[[Callable[..., None]], Command]:
    """The docstring is the command's help. `example` has arguments for it.

    Its function has its name, unless one is given.
    """
    return partial(Command, name, task, example, function or name.replace("-", "_"))
