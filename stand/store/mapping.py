"""Frozen records as XML: plain fields are attributes, records are child elements."""

import dataclasses
import math
import types
import typing
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from lxml import etree

from stand.common.text import printable
from stand.model.parts import HoldsParts
from stand.registry import jobs

R = TypeVar("R")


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
        # A field that is not compared only says where a record was read from.
        if field.compare and not field.metadata.get("of_jobs"):
            hint = hints[field.name]
            many = typing.get_origin(hint) is tuple
            kind = typing.get_args(hint)[0] if many or isinstance(hint, types.UnionType) else hint
            name = field.metadata.get("tag", field.name.replace("_", "-"))
            within, nested = field.metadata.get("within"), dataclasses.is_dataclass(kind)
            found.append(Slot(field.name, name, kind, many, within, nested))
    return found


def as_xml(record: Any, tag: str, **attributes: str) -> bytes:
    root = etree.Element(tag, attributes | _attributes(record))
    _add_children(root, record)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _attributes(record: Any) -> dict[str, str]:
    return {
        name: write(value)
        for field, name, write in _writers(type(record))[0]  # type: ignore[arg-type]
        if (value := getattr(record, field)) is not None
    }


def _add_children(element: etree._Element, record: Any) -> None:
    for slot in _writers(type(record))[1]:  # type: ignore[arg-type]
        if (value := getattr(record, slot.field)) is None or (slot.many and not value):
            continue
        parent = etree.SubElement(element, slot.within) if slot.within else element
        for child in value if slot.many else (value,):
            _add_children(etree.SubElement(parent, slot.name, _attributes(child)), child)
    for part in record.parts if isinstance(record, HoldsParts) else ():
        _add_children(etree.SubElement(element, part.tag, _attributes(part)), part)


@cache
def _writers(record: type) -> tuple[list[tuple[str, str, Callable[[Any], str]]], list[Slot]]:
    """Each attribute's field, name and the function that writes it; and the child elements."""
    plain = [
        (s.field, s.name, _WRITERS.get(s.kind, printable)) for s in slots(record) if not s.nested
    ]
    return plain, [slot for slot in slots(record) if slot.nested]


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
    if issubclass(record, HoldsParts):
        owned = ((jobs().record(tag=str(child.tag)), child) for child in element)
        values["parts"] = tuple(from_element(kind, child) for kind, child in owned if kind)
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
