"""TOML files and settings, checked by pydantic and explained in plain words."""

import inspect
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from stand.common.errors import StandError, suggestion
from stand.common.files import MEGABYTE, read_text

T = TypeVar("T")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, limit=MEGABYTE)
    try:
        return tomllib.loads("\n".join(text.splitlines()))
    except ValueError as error:
        raise StandError(
            f"{path} is not valid TOML: {error}. Put text and percentages in straight quotes "
            '("1%"), write numbers like 5000.5 and paths with /, and use plain spaces.'
        ) from None
    except RecursionError:
        raise StandError(f"{path} nests its values too deeply. Write flat tables.") from None


def parameters(factory: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """The arguments of a class that can be given by name."""
    named = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
    found = inspect.signature(factory).parameters
    return {name: parameter for name, parameter in found.items() if parameter.kind in named}


def annotations(factory: type) -> dict[str, Any]:
    try:
        return get_type_hints(factory.__init__, include_extras=True)  # type: ignore[misc]
    except NameError:  # a name that is imported for type checkers alone
        return {}


def checked_arguments(factory: type, values: object, where: str) -> dict[str, Any]:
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
    hints = annotations(factory) if values else {}
    return {
        key: checked_value(hints.get(key, Any), value, f'{where}: "{key}"')
        for key, value in values.items()
    }


def checked(factory: type[T], values: object, where: str) -> T:
    return factory(**checked_arguments(factory, values, where))


def checked_value(annotation: Any, value: object, where: str) -> Any:
    # Imported late: a run with no settings should not wait for it.
    import pydantic

    config = pydantic.ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
    try:
        adapter = pydantic.TypeAdapter(annotation, config=config)
    except pydantic.PydanticUserError:  # a model or a dataclass brings its own configuration
        adapter = pydantic.TypeAdapter(annotation)
    try:
        return adapter.validate_python(value)
    except pydantic.ValidationError as error:
        cause = error.errors()[0]["msg"].replace("Input should", "it should", 1)
        raise StandError(f"{where} is {value!r}, but {cause}.") from None
