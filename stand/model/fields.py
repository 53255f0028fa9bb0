"""How a record says which XML elements hold its children."""

import dataclasses
from typing import Any


def each(tag: str, within: str | None = None) -> Any:
    """Declare a tuple of records: one `tag` element each, optionally inside a `within` element."""
    return dataclasses.field(default=(), repr=False, metadata={"tag": tag, "within": within})
