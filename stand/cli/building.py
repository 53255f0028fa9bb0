"""The Typer application, built from the declarations of the commands and their options."""

import inspect
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import stand
from stand.cli import core
from stand.cli.commands import Call, Command, Task
from stand.common.errors import StandError
from stand.common.options import ONLY_IN_PYTHON, option_of, types_in
from stand.common.progress import notice
from stand.registry import jobs

_GROUPS = {"scores": "Exchange score files with other tools."}
_MOST_WITHOUT_PANELS = 20


def application(only: str | None = None) -> typer.Typer:
    """With `only`, the other commands get no options, which spares importing their work."""
    app = typer.Typer(
        cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    app.callback()(_main_options)
    groups = {
        name: typer.Typer(cls=_Group, no_args_is_help=True, help=text)
        for name, text in _GROUPS.items()
    }
    commands = chain(core.COMMANDS, *jobs().commands())
    for each in sorted(commands, key=lambda command: list(Task).index(command.task)):
        group, _, name = each.name.rpartition(" ")
        callback = _callback(each) if only in (None, group or name) else lambda: None
        groups.get(group, app).command(
            name,
            cls=_Command,
            help=each.show.__doc__,
            epilog=f"Example: stand {each.name} {each.example}",
            rich_help_panel=None if group else each.task,
        )(callback)
    for name, inner in groups.items():
        app.add_typer(inner, name=name, rich_help_panel=Task.PUBLISH)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"stand {stand.__version__}")
        raise typer.Exit


_VERSION = typer.Option(
    "--version", callback=_print_version, is_eager=True, help="Print the version."
)


def _main_options(version: Annotated[bool, _VERSION] = False) -> None:
    """Which recognition algorithm to deploy, at what threshold, and whether it holds up."""


def _callback(command: Command) -> Callable[..., None]:
    function = getattr(stand, command.function)
    signature = inspect.signature(function)
    shown = dict(list(inspect.signature(command.show).parameters.items())[1:])
    declared = {
        name: parameter
        for name, parameter in {**signature.parameters, **shown}.items()
        if option_of(parameter.annotation) is not ONLY_IN_PYTHON
    }

    def callback(**typed: Any) -> None:
        values = {name: _value(declared[name], value) for name, value in typed.items()}
        arguments = {
            name: None if name in shown else values.get(name) for name in signature.parameters
        }
        call = Call(command.name, function, inspect.BoundArguments(signature, arguments))
        command.show(call, **{name: values[name] for name in shown})

    in_panels = len(declared) > _MOST_WITHOUT_PANELS
    parameters = [_for_typer(parameter, in_panels) for parameter in declared.values()]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return callback


def _value(parameter: inspect.Parameter, typed: Any) -> Any:
    """What was typed, as the function takes it."""
    from stand.api.public import declaration_of

    if parameter.kind is parameter.VAR_POSITIONAL:
        return tuple(typed or ())
    if typed is None or typed == []:
        return parameter.default
    if isinstance(typed, bool) and (flag := declaration_of(parameter).flag):
        return not flag.startswith("--no-") if typed else parameter.default
    return typed


def _for_typer(parameter: inspect.Parameter, in_panels: bool) -> inspect.Parameter:
    from stand.api.public import declaration_of, flag_of
    from stand.project.settings import DECLARED

    option, is_many = declaration_of(parameter), parameter.kind is parameter.VAR_POSITIONAL
    setting = None if option_of(parameter.annotation) else DECLARED[parameter.name]
    types = set(types_in(setting.annotation if setting else parameter.annotation))
    # A setting is handed on as text, so that it is read in one way, whoever gave it.
    readable = (bool, Path) if setting else (bool, Path, str, int, float)
    kind: Any = option.typed_as or next((each for each in readable if each in types), str)
    usual = setting.default if setting else parameter.default
    has_usual = kind is not bool and usual not in (None, (), {}, parameter.empty)
    texts: dict[str, Any] = {
        "help": option.help,
        "metavar": option.metavar,
        "show_default": option.default or (has_usual and str(usual)),
        "rich_help_panel": option.panel if in_panels else None,
    }
    flag = option.flag or flag_of(parameter.name)
    if kind is bool and parameter.default is None and not option.flag:
        flag += f"/{flag_of(f'no_{parameter.name}')}"
    if is_many or (not option.typed_as and types & {tuple, list, Sequence}):
        kind = list[kind]
    about = typer.Argument(**texts) if option.is_argument else typer.Option(flag, **texts)
    is_required = parameter.default is parameter.empty and not is_many
    return parameter.replace(
        kind=parameter.KEYWORD_ONLY,
        annotation=Annotated[kind | None, about],
        default=parameter.empty if is_required else None,
    )


def _without_flag_types(parameters: list[Any]) -> list[Any]:
    """A flag takes no value, but Typer's help would show it with <bool>."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_flag_types(super().get_params(ctx))


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_flag_types(super().get_params(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Of an option that takes one value, the last counts. Say so, since the rest are lost."""
        given = Counter(word.partition("=")[0] for word in args)
        for option in self.params:
            if given[flag := option.opts[0]] > 1 and flag.startswith("--") and not option.multiple:
                notice(f"{flag} is given {given[flag]} times, and only the last counts.")
        for flag, value in pairwise(args):  # an empty path would be the current folder
            if flag.startswith("--") and flag != "--scheduler" and not value.strip():
                raise StandError(f"{flag} is given an empty value. Fill it in.")
        return super().parse_args(ctx, args)
