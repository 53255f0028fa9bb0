"""What records share: how they are laid out in XML, and how they show in a notebook."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

T = TypeVar("T")


def children(tag: str, within: str | None = None) -> Any:
    """Declare a tuple of records: one `tag` element each, optionally inside a `within` element."""
    return dataclasses.field(default=(), repr=False, metadata={"tag": tag, "within": within})


def job_parts() -> Any:
    """Declare the records of jobs: one element each, which has that record's own tag."""
    return dataclasses.field(default=(), repr=False, metadata={"of_jobs": True})


class Displayed:
    """A record that shows itself as tables. Until it is given a renderer, it shows its repr."""

    _renderers: ClassVar[list[Callable[[object], str]]] = []

    @classmethod
    def render_with(cls, renderer: Callable[[object], str]) -> None:
        cls._renderers[:] = [renderer]

    def _repr_html_(self) -> str | None:
        return self._renderers[0](self) if self._renderers else None


class Rows(Displayed, list[T]):
    pass


@dataclass(frozen=True)
class Named:
    """A name and its value."""

    name: str
    value: str
