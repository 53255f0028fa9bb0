"""Frozen records as XML: plain fields are attributes, records are child elements."""

import dataclasses
import math
import types
import typing
from collections.abc import Callable, Sequence
from functools import cache
from itertools import compress, repeat
from operator import attrgetter, is_not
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
    _fill([root := etree.Element(tag, attributes)], [record])
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _fill(elements: Sequence[etree._Element], records: Sequence[Any]) -> None:
    """The records are of one type, and may be very many. Each field is done for all at once."""
    for slot in slots(type(records[0])):  # type: ignore[arg-type]
        values = list(map(attrgetter(slot.field), records))
        given = values if slot.many else list(map(is_not, values, repeat(None)))
        if not any(given):
            continue
        filled = zip(compress(elements, given), compress(values, given), strict=True)
        if not slot.nested:
            name, write = slot.name.encode(), _WRITERS.get(slot.kind, printable)
            for element, value in filled:
                element.set(name, write(value))
            continue
        made, inner = list[etree._Element](), list[Any]()
        for element, value in filled:
            parent = etree.SubElement(element, slot.within) if slot.within else element
            inner += (own := value if slot.many else (value,))
            made += map(etree.SubElement, repeat(parent, len(own)), repeat(slot.name))
        _fill(made, inner)
    if isinstance(records[0], HoldsParts):
        for element, record in zip(elements, records, strict=True):
            for part in record.parts:
                _fill([etree.SubElement(element, part.tag)], [part])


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
