"""A digest that a result or a sheet carries of its own text, so that any change to it shows."""

import hashlib
import re

from stand.model.result import Seal

BLANK = "0" * 64
"""What the attribute `digest` holds until the text is sealed."""
_STATED = re.compile(rb' digest="([0-9a-f]{64})"')
_HEAD_BYTES = 1 << 12


def sealed(text: bytes) -> bytes:
    return text.replace(
        f' digest="{BLANK}"'.encode(), f' digest="{seal_in(text).digest}"'.encode(), 1
    )


def seal_in(text: bytes) -> Seal:
    """The digest is the SHA-256 of the text, with zeros in its own place."""
    if b"\r" in text:  # as git may leave it on Windows
        text = text.replace(b"\r\n", b"\n")
    if not (stated := _STATED.search(text, 0, _HEAD_BYTES)):
        return Seal(hashlib.sha256(text).hexdigest(), None)
    content = hashlib.sha256(text[: stated.start(1)] + BLANK.encode())
    content.update(memoryview(text)[stated.end(1) :])
    return Seal(content.hexdigest(), content.hexdigest() == stated[1].decode())
