"""How a public function gets its settings, and the parameters that several of them share."""

import inspect
import shlex
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Concatenate, ParamSpec, TypedDict, TypeVar

from stand.common.errors import StandError
from stand.common.options import Option, Panel, option_among, option_of
from stand.common.text import printable
from stand.model.answers import Choice, PastRun, Ranking
from stand.model.result import Result
from stand.project import Project, load_project
from stand.project.settings import DECLARED

P = ParamSpec("P")
R = TypeVar("R")

PathLike = Path | str
Share = float | str
"""A number such as 0.01, or text such as "1%"."""
Stored = Result | PastRun | Ranking | Choice | PathLike
"""A ranking stands for its results or, where one is wanted, for the chosen one."""

Config = Annotated[PathLike | None, Option("The settings.", "FILE", Panel.RUNNING, "stand.toml")]
ProtocolName = Annotated[
    str | None, Option("identification, pairs or all-pairs.", "KIND", Panel.QUESTION, "the newest")
]
At = Annotated[float | None, Option("Give the rates at this threshold.", "T", setting="threshold")]
RESULTS = Option("XML files, folders or names.", "[RESULT]...", default="results", is_argument=True)
Results = Annotated[Stored, RESULTS]
OneResult = Annotated[
    Stored, Option("An XML file, or an algorithm's name.", "RESULT", is_argument=True)
]
ChosenResult = Annotated[
    Stored | None,
    Option("An XML file or a name.", "[RESULT]", default="the chosen algorithm", is_argument=True),
]


class RequirementOptions(TypedDict, total=False):
    """The keywords of every function that judges."""

    far_max: Share | None
    frr_max: Share | None
    rates: str | None
    gallery: int | str | None
    threshold: float | None
    group_ratio_max: float | None
    confidence: Share | None
    as_measured: bool | None
    references_per_person: Sequence[int] | int | str | None
    fuse: str | Sequence[str] | None
    rule: str | int | Sequence[str | int] | None
    quality_min: str | Sequence[str] | dict[str, float] | None
    quality: PathLike | None
    detector: PathLike | None
    tries: int | None
    attempts_per_day: int | str | None
    baseline: Annotated[
        Stored | None, Option("It must be no worse than this result.", "RESULT", Panel.LIMITS)
    ]
    require: PathLike | dict[str, Any] | None


_REQUIREMENTS = [
    inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
    for name, annotation in RequirementOptions.__annotations__.items()
]


def public(command: str) -> Callable[[Callable[Concatenate[Project, P], R]], Callable[P, R]]:
    """The function of a `command`. It is handed the project that its settings make.

    Its `**requirements` stand for all of the `RequirementOptions`.
    """

    def decorate(function: Callable[Concatenate[Project, P], R]) -> Callable[P, R]:
        signature = inspect.signature(function)
        _, *parameters = signature.parameters.values()
        if parameters[-1].kind is inspect.Parameter.VAR_KEYWORD:
            parameters[-1:] = _REQUIREMENTS
        signature = signature.replace(parameters=parameters)

        @wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> R:
            return function(project_for(command, signature.bind(*args, **kwargs)), *args, **kwargs)

        call.__signature__ = signature  # type: ignore[attr-defined]
        return call

    return decorate


def project_for(command: str, call: inspect.BoundArguments) -> Project:
    settings: dict[str, Any] = {}
    for name, value in call.arguments.items():
        setting = setting_of(call.signature.parameters[name])
        if setting and value is not None and not (isinstance(value, list | tuple) and not value):
            if setting in settings:
                raise StandError(f"{flag_of(setting)} is given under two names. Leave one out.")
            settings[setting] = value
    given = (value for name, value in call.arguments.items() if name != "baseline")
    records = (
        each for value in given for each in (value if isinstance(value, tuple | list) else [value])
    )
    earlier = [each.requirements for each in records if isinstance(each, Ranking | Choice)]
    project = load_project(call.arguments.get("config"), **settings)
    return project.changed(
        command=printable(shlex.join(["stand", *command.split(), *_words(call)])),
        typed_requirements=printable(shlex.join(_words(call, only_requirements=True))),
        baseline=call.arguments.get("baseline"),
        earlier=tuple(earlier),
    )


def setting_of(parameter: inspect.Parameter) -> str | None:
    """The name of the setting that a parameter gives, if it gives one."""
    if option := option_of(parameter.annotation):
        return option.setting
    return parameter.name if parameter.name in DECLARED else None


def declaration_of(parameter: inspect.Parameter) -> Option:
    option = option_of(parameter.annotation) or option_among(DECLARED[parameter.name].metadata)
    assert option, f"{parameter.name} has no Option"
    return option


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _words(call: inspect.BoundArguments, only_requirements: bool = False) -> Iterator[str]:
    """A call as one would type it. What was given in memory is only named."""
    for name, given in call.arguments.items():
        parameter = call.signature.parameters[name]
        option, flag = declaration_of(parameter), flag_of(name)
        if only_requirements:
            flag = flag_of(name := option.setting or name)
        is_wanted = not only_requirements or name in (*RequirementOptions.__annotations__, "config")
        if given is parameter.default or not is_wanted:
            continue
        if isinstance(given, bool):
            if given != str(option.flag).startswith("--no-") or not option.flag:
                yield option.flag or (flag if given else flag_of(f"no_{name}"))
            continue
        for value in given if isinstance(given, list | tuple) and not option.typed_as else [given]:
            yield from () if option.is_argument else (flag,)
            is_plain = isinstance(value, str | Path | int | float)
            yield str(value) if is_plain else f"<{type(value).__name__}>"
