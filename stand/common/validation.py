"""TOML files and settings, checked by pydantic and explained in plain words."""

import tomllib
from pathlib import Path
from textwrap import shorten
from typing import Any, TypeVar

from stand.common.arguments import keyword_arguments
from stand.common.errors import StandError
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


def checked_arguments(factory: type, values: object, where: str) -> dict[str, Any]:
    return keyword_arguments(factory, values, where, checked_value)


def checked(factory: type[T], values: object, where: str) -> T:
    return factory(**checked_arguments(factory, values, where))


def checked_value(annotation: Any, value: object, where: str) -> Any:
    # Imported late: a decoder with no perturbation plugin should not wait for it.
    import pydantic

    config = pydantic.ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
    try:
        adapter = pydantic.TypeAdapter(annotation, config=config)
    except pydantic.PydanticUserError:  # a model or a dataclass brings its own configuration
        adapter = pydantic.TypeAdapter(annotation)
    try:
        return adapter.validate_python(value)
    except pydantic.ValidationError as error:
        raise refusal(where, value, error.errors()[0]["msg"]) from None


def refusal(where: str, value: object, pydantic_message: str) -> StandError:
    cause = pydantic_message.replace("Input should", "it should", 1)
    return StandError(f"{where} is {shorten(repr(value), 200)}, but {cause}.")
