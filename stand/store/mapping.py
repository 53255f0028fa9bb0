"""Frozen records as XML: plain fields are attributes, records are child elements."""

import dataclasses
import math
import re
import types
import typing
from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any, TypeVar

from lxml import etree

from stand.common.text import printable

R = TypeVar("R")

_MARKUP = re.compile('[&<>"]')


@dataclasses.dataclass(frozen=True)
class Slot:
    """Where one field of a record goes."""

    field: str
    name: str
    kind: type
    many: bool
    within: str | None
    nested: bool


@cache
def slots(record: type) -> list[Slot]:
    hints, found = typing.get_type_hints(record), []
    for field in dataclasses.fields(record):
        if field.compare:  # the others say where a record was read from
            hint = hints[field.name]
            many = typing.get_origin(hint) is tuple
            kind = typing.get_args(hint)[0] if many or isinstance(hint, types.UnionType) else hint
            name = field.metadata.get("tag", field.name.replace("_", "-"))
            within, nested = field.metadata.get("within"), dataclasses.is_dataclass(kind)
            found.append(Slot(field.name, name, kind, many, within, nested))
    return found


def as_xml(record: Any, tag: str, attributes: str = "") -> bytes:
    """Written as text, which is several times quicker than building a tree of a large result."""
    lines = ["<?xml version='1.0' encoding='UTF-8'?>"]
    _write(record, tag, "", lines, attributes)
    return "\n".join([*lines, ""]).encode()


def _write(record: Any, tag: str, indent: str, lines: list[str], attributes: str = "") -> None:
    plain, nested = _writers(type(record))  # type: ignore[arg-type]
    for field, name, write in plain:
        if (value := getattr(record, field)) is not None:
            attributes += f' {name}="{write(value)}"'
    filled = [slot for slot in nested if getattr(record, slot.field) not in (None, (), [])]
    lines.append(f"{indent}<{tag}{attributes}{'>' if filled else '/>'}")
    for slot in filled:
        value, inner = getattr(record, slot.field), indent + ("    " if slot.within else "  ")
        lines += [f"{indent}  <{slot.within}>"] if slot.within else []
        for child in value if slot.many else (value,):
            _write(child, slot.name, inner, lines)
        lines += [f"{indent}  </{slot.within}>"] if slot.within else []
    if filled:
        lines.append(f"{indent}</{tag}>")


@cache
def _writers(record: type) -> tuple[list[tuple[str, str, Callable[[Any], str]]], list[Slot]]:
    """Each attribute's field, name and the function that writes it; and the child elements."""
    plain = [(s.field, s.name, _WRITERS.get(s.kind, _text)) for s in slots(record) if not s.nested]
    return plain, [slot for slot in slots(record) if slot.nested]


def _text(value: object) -> str:
    text = printable(value)
    return escape(text, quote=False).replace('"', "&quot;") if _MARKUP.search(text) else text


def from_element(record: type[R], element: etree._Element) -> R:
    readers = _readers(record)  # type: ignore[arg-type]
    values = {
        reader[0]: reader[1](text)
        for name, text in element.items()
        if (reader := readers.get(name))
    }
    for slot in slots(record) if len(element) else ():  # type: ignore[arg-type]
        if slot.nested:
            path = f"{slot.within}/{slot.name}" if slot.within else slot.name
            children: list[Any] = [from_element(slot.kind, c) for c in element.iterfind(path)]
            if children:
                values[slot.field] = tuple(children) if slot.many else children[0]
    return record(**values)


@cache
def _readers(record: type) -> dict[str, tuple[str, Callable[[str], Any]]]:
    """For each attribute, its field and the function that reads its text."""
    return {
        slot.name: (slot.field, ("true", "1").__contains__ if slot.kind is bool else slot.kind)
        for slot in slots(record)
        if not slot.nested
    }


def _double(value: float) -> str:
    """The shortest text that reads back exactly, with XML Schema's words for the rest."""
    if math.isfinite(value):
        return repr(float(value))
    return "NaN" if math.isnan(value) else "INF" if value > 0 else "-INF"


_WRITERS: dict[type, Callable[[Any], str]] = {
    int: str,
    float: _double,
    bool: lambda value: "true" if value else "false",
}
