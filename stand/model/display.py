"""Records that show themselves as tables in a notebook."""

from importlib import import_module
from typing import TypeVar

T = TypeVar("T")


class Displayed:
    def _repr_html_(self) -> str:
        # By name, since the renderers import the records, and only a notebook asks.
        return str(import_module("stand.reports.notebook").as_html(self))


class Rows(Displayed, list[T]):
    pass
