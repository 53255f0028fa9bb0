"""What `stand forget` removes."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Erasure:
    """Until it is `done`, it says what would go.

    The `changed` files lose the person, and the `removed` ones go whole. Those that are `left` name
    the person too, but are not the stand's to change.
    """

    person: str
    images: int
    changed: tuple[Path, ...]
    removed: tuple[Path, ...]
    left: tuple[Path, ...] = ()
    done: bool = False
