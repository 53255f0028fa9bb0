"""Settings as the keyword arguments of a class."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, get_origin, get_type_hints

from stand.common.errors import StandError, suggestion


def parameters(factory: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """The arguments of a class that can be given by name."""
    named = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
    found = inspect.signature(factory).parameters
    return {name: parameter for name, parameter in found.items() if parameter.kind in named}


def type_hints(factory: type) -> dict[str, Any]:
    try:
        return get_type_hints(factory.__init__, include_extras=True)  # type: ignore[misc]
    except (NameError, TypeError):  # a name for type checkers alone, or newer syntax than Python's
        return {}


def keyword_arguments(
    factory: type, values: object, where: str, convert: Callable[[Any, object, str], Any]
) -> dict[str, Any]:
    """`values` as keyword arguments for `factory`, converted to the types that it declares."""
    if not isinstance(values, Mapping):
        raise StandError(f"{where} must be a table of keys and values, not {values!r}.")
    known = parameters(factory)
    takes_any = any(p.kind is p.VAR_KEYWORD for p in inspect.signature(factory).parameters.values())
    for key in values:
        if key not in known and not takes_any:
            raise StandError(f'{where} has the unknown key "{key}". {suggestion(key, known)}')
    for key, parameter in known.items():
        if parameter.default is parameter.empty and key not in values:
            raise StandError(f'{where} lacks the key "{key}". Give it a value.')
    hints = type_hints(factory) if values else {}
    return {
        key: convert(hints.get(key, Any), value, f'{where}: "{key}"')
        for key, value in values.items()
    }


def plainly_converted(annotation: Any, value: Any, where: str) -> Any:
    """Fit a value to one of the simplest types. Other annotations are taken on trust."""
    kind = get_origin(annotation) or annotation
    if (kind, type(value)) in ((float, int), (Path, str), (tuple, list)):
        return kind(value)
    if kind in (bool, int, float, str, list, dict) and type(value) is not kind:
        raise StandError(f"{where} is {value!r}, but must be of the type {kind.__name__}.")
    return value
