"""The little of protocol buffers that ONNX files need. The package onnx takes a second to load."""

import mmap
from collections.abc import Iterator
from typing import Any

Data = bytes | mmap.mmap


def message(*parts: tuple[int, int | str | bytes]) -> bytes:
    """Of fields by their numbers."""
    written: list[bytes] = []
    for number, value in parts:
        if isinstance(value, int):
            written += _varint(number << 3), _varint(value)
        else:
            data = value.encode() if isinstance(value, str) else value
            written += _varint(number << 3 | 2), _varint(len(data)), data
    return b"".join(written)


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)


def contents(data: bytes) -> list[tuple[int, Any]]:
    """What `message` takes, of a message that has no fields of fixed width."""
    found = fields(data, slice(0, len(data)))
    return [(number, data[own] if isinstance(own, slice) else own) for number, own in found]


def field(data: Data, span: slice, wanted: int) -> slice:
    return next((own for number, own in fields(data, span) if number == wanted), slice(0, 0))


def fields(data: Data, span: slice) -> Iterator[tuple[int, Any]]:
    """Those of a message, each with its number, and its value or the span of its bytes."""
    at = span.start

    def varint() -> int:
        nonlocal at
        value = 0
        for shift in range(0, 70, 7):
            value, at = value | (data[at] & 127) << shift, at + 1
            if data[at - 1] < 128:
                break
        return value

    while at < span.stop:
        number, kind = divmod(varint(), 8)
        if kind == 0:
            yield number, varint()
        elif kind in (1, 2, 5):
            length = varint() if kind == 2 else 8 if kind == 1 else 4
            yield number, slice(at, at := at + length)
        else:
            raise ValueError("no protobuf")
