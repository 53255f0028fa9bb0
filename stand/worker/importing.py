"""Importing a plugin, finding its hooks, and saying what is wrong with them."""

from __future__ import annotations

import importlib.util
import inspect
import os
import pkgutil
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from stand.common.errors import StandError, suggestion
from stand.worker.hooks import ELSEWHERE, HOOKS, KINDS

NAMESPACE = "stand_plugins"
"""Folder plugins live under this name, so that one called dlib does not hide the library."""


class Location(NamedTuple):
    """Where a plugin's code is: the `path` of a file or folder, or an entry point's target."""

    name: str
    path: str | None
    entry: str | None


def import_plugin(source: Location) -> tuple[ModuleType, Any]:
    """The plugin's module, and the class or module that holds its hooks."""
    try:
        target = pkgutil.resolve_name(source.entry) if source.entry else _import_path(source)
    except ModuleNotFoundError as error:
        raise StandError(missing_module(error, source)) from None
    if isinstance(target, ModuleType):
        return target, _hook_holder(target)
    return sys.modules[target.__module__], target


def missing_module(error: ModuleNotFoundError, source: Location) -> str:
    name = (error.name or "").partition(".")[0]
    folders = (Path(source.path), Path(source.path).parent) if source.path else ()
    if any((folder / f"{name}.py").exists() for folder in folders):
        return f'it imports its own file {name}.py by that name. Write "from . import {name}".'
    return f'it needs the module "{error.name}", which is not installed. ' + (
        "Add the package that provides it to the plugin's own environment."
        if ELSEWHERE in os.environ
        else "Install the package that provides it, with pip, into the stand's environment."
    )


def kinds_of(holder: Any) -> tuple[str, ...]:
    hooks = marked_hooks(holder)
    for name, function in hooks.items():
        if name not in HOOKS:
            raise StandError(f'"{name}" is not a hook. {suggestion(name, HOOKS)}')
        offered = list(inspect.signature(HOOKS[name]).parameters)[1:]
        for argument in inspect.signature(function).parameters.values():
            if argument.name not in ("self", *offered) and argument.default is argument.empty:
                raise StandError(
                    f'{name} asks for "{argument.name}", which the stand does not pass. '
                    f"{suggestion(argument.name, offered)}"
                )
            if argument.kind is argument.KEYWORD_ONLY and argument.default is argument.empty:
                raise StandError(
                    f'{name} takes "{argument.name}" by keyword only, but hooks get their '
                    "arguments by position. Remove the * before it."
                )
    if "embed" in hooks and (twin := hooks.keys() & (KINDS["recogniser"] | KINDS["matcher"])):
        raise StandError(
            f"it has both embed and {min(twin)}, which the stand supplies for embed. Remove one."
        )
    kinds = tuple(kind for kind, needed in KINDS.items() if needed <= hooks.keys())
    if kinds and hooks.keys() <= set().union(*(KINDS[kind] for kind in kinds)):
        return ("recogniser", "matcher", *kinds) if "embed" in hooks else kinds
    lacking = (
        sorted(KINDS["recogniser"] - hooks.keys()) if hooks else sorted(HOOKS, key="embed".__eq__)
    )
    if bare := [name for name in lacking if callable(getattr(holder, name, None))]:
        raise StandError(f"{bare[0]} has no decorator. Put @hookimpl on the line above it.")
    if hooks:
        raise StandError(f"it lacks the hook {' and '.join(lacking)}. Add it, with @hookimpl.")
    raise StandError(
        "it has no hooks. Mark them with @hookimpl, or start the file's name with _ if it is "
        "only a helper."
    )


def _import_path(source: Location) -> ModuleType:
    assert source.path
    path = Path(source.path)
    namespace = sys.modules.setdefault(NAMESPACE, ModuleType(NAMESPACE))
    namespace.__path__ = [*getattr(namespace, "__path__", ()), str(path.parent)]
    name = f"{NAMESPACE}.{source.name.replace('.', '_')}"
    file = path / "__init__.py" if path.is_dir() else path
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    # Registered before it runs, or instances of its classes could not be pickled.
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _hook_holder(module: ModuleType) -> Any:
    if marked_hooks(module):
        return module
    classes = {value for value in vars(module).values() if inspect.isclass(value)}
    marked = {cls for cls in classes if marked_hooks(cls)}
    final = [cls for cls in marked if not any(cls in other.__mro__[1:] for other in marked)]
    if len(final) > 1:
        names = " and ".join(sorted(cls.__name__ for cls in final))
        raise StandError(f"both {names} have hooks. Give each a plugin of its own.")
    undecorated = (cls for cls in classes if any(hasattr(cls, name) for name in HOOKS))
    return final[0] if final else next(undecorated, module)


def marked_hooks(holder: Any) -> dict[str, Any]:
    members = inspect.getmembers(holder, inspect.isroutine)
    return {
        function.stand_impl.get("specname") or name: function
        for name, function in members
        if hasattr(function, "stand_impl")
    }
