"""Registering a plugin with pluggy, and saying what is wrong with its hooks."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import pluggy

from stand.common.arguments import parameters
from stand.common.errors import StandError, suggestion
from stand.common.text import sentence
from stand.worker.hooks import HOOKS, KINDS, PROJECT, Hooks


class Hook(NamedTuple):
    """A hook to call with all of its arguments in order, and those that the plugin looks at."""

    call: Callable[..., Any]
    wants: frozenset[str]


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        # pluggy reads every attribute, and a property may load a model or need set_base first.
        attribute = inspect.getattr_static(plugin, name, None)
        if not (callable(attribute) or isinstance(attribute, (classmethod, staticmethod))):
            return None
        return super().parse_hookimpl_opts(plugin, name)


def has_hooks(holder: object) -> bool:
    manager = _Manager(PROJECT)
    return any(manager.parse_hookimpl_opts(holder, name) for name in dir(holder))


def registered(holders: Iterable[object]) -> dict[str, pluggy.HookCaller]:
    """The hooks that these implement. Each plugin has a manager of its own, since it has state."""
    manager = _Manager(PROJECT)
    for holder in holders:
        manager.register(holder)
    try:
        manager.add_hookspecs(Hooks)
        manager.check_pending()
    except pluggy.PluginValidationError as error:
        reason = _misspelling(manager) or sentence(str(error).splitlines()[-1])
        raise StandError(reason) from None
    callers = {name: getattr(manager.hook, name) for name in HOOKS}
    return {name: caller for name, caller in callers.items() if caller.get_hookimpls()}


def hooks_of(holders: Iterable[object]) -> dict[str, Hook]:
    return {name: _hook(caller) for name, caller in registered(holders).items()}


def kinds_of(holders: tuple[Any, ...]) -> tuple[str, ...]:
    callers = registered(holders)
    for name, caller in callers.items():
        if all(map(_is_wrapper, caller.get_hookimpls())):
            raise StandError(
                f"it only wraps {name}. A wrapper acts within its own plugin, so put it beside "
                "the hook that it wraps, or in a subclass."
            )
    hooks = callers.keys() - {"try_settings"}
    if "embed" in hooks and (twin := hooks & (KINDS["recogniser"] | KINDS["matcher"])):
        raise StandError(
            f"it has both embed and {min(twin)}, which the stand supplies for embed. Remove one."
        )
    kinds = tuple(kind for kind, needed in KINDS.items() if needed <= hooks)
    if kinds and hooks <= set().union(*(KINDS[kind] for kind in kinds)):
        return ("recogniser", "matcher", *kinds) if "embed" in hooks else kinds
    lacking = sorted(KINDS["recogniser"] - hooks) if hooks else sorted(HOOKS, key="embed".__eq__)
    if bare := [name for name in lacking if callable(getattr(holders[0], name, None))]:
        raise StandError(f"{bare[0]} has no decorator of the stand. Put @stand.hookimpl above it.")
    if hooks:
        raise StandError(f"it lacks the hook {' and '.join(lacking)}. Add it, with @hookimpl.")
    raise StandError(
        "it has no hooks. Mark them with @hookimpl, or start the file's name with _ if it is "
        "only a helper."
    )


def _offered(hook: str) -> tuple[str, ...]:
    return tuple(parameters(getattr(Hooks, hook)))[1:]


def _is_wrapper(implementation: pluggy.HookImpl) -> bool:
    return implementation.wrapper or implementation.hookwrapper


def _misspelling(manager: pluggy.PluginManager) -> str | None:
    """pluggy has refused the plugin. Where a name is the cause, offer the right one."""
    for name, caller in vars(manager.hook).items():
        for implementation in caller.get_hookimpls():
            if name in HOOKS:
                for argument in sorted(set(implementation.argnames) - set(_offered(name))):
                    return (
                        f'{name} asks for "{argument}", which the stand does not pass. '
                        f"{suggestion(argument, _offered(name))}"
                    )
            elif not implementation.optionalhook:
                return f'"{name}" is not a hook. {suggestion(name, HOOKS)}'
    return None


def _hook(caller: pluggy.HookCaller) -> Hook:
    offered, implementations = _offered(caller.name), caller.get_hookimpls()
    for implementation in implementations:
        _pass_optional_arguments(implementation, offered)
    wants = frozenset(name for each in implementations for name in each.argnames)
    function, count = implementations[0].function, len(wants)
    if len(implementations) > 1 or implementations[0].argnames != offered[:count]:
        return Hook(lambda *given: caller(**dict(zip(offered, given))), wants)
    # A lone implementation has nothing to be ordered with, and a fault tree calls it a million
    # times.
    if count == len(offered):
        return Hook(function, wants)
    return Hook(lambda *given: function(*given[:count]), wants)


def _pass_optional_arguments(implementation: Any, offered: tuple[str, ...]) -> None:
    """pluggy leaves an argument with a default at that default, so `role="test"` would lie."""
    function, required = implementation.function, implementation.argnames
    optional = [name for name in parameters(function) if name in offered and name not in required]

    def call(*given: Any) -> Any:
        return function(*given[: len(required)], **dict(zip(optional, given[len(required) :])))

    if optional:
        implementation.function, implementation.argnames = call, (*required, *optional)
