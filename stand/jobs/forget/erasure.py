"""What `stand forget` removes."""

from dataclasses import dataclass
from pathlib import Path

from stand.common.text import counted, printable
from stand.reports.terminal.console import say


@dataclass(frozen=True)
class Erasure:
    """Until it is `done`, it says what would go.

    The `changed` files lose the person, and the `removed` ones go whole. Those that are `left` name
    or show the person too, but are not the stand's to change.
    """

    person: str
    images: int
    changed: tuple[Path, ...]
    removed: tuple[Path, ...]
    left: tuple[Path, ...] = ()
    done: bool = False


def show_erasure(erasure: Erasure) -> None:
    change, remove = ("Changed", "Removed") if erasure.done else ("To change", "To remove")
    lists = {change: erasure.changed, remove: erasure.removed, "Yours to look at": erasure.left}
    for title, paths in lists.items():
        for path in paths:
            say(printable(f"{title}: {path}"))
    whom = erasure.person + f", with {counted(erasure.images, 'image')}," * bool(erasure.images)
    if erasure.done:
        yours = f", but not from {counted(len(erasure.left), 'file')} of yours" * bool(erasure.left)
        ending = (
            f"is erased from what the stand wrote{yours}. Take them out of your inputs too, or the "
            "next run brings them back."
        )
    else:
        ending = "would go from these, their scores and the cache. The figures are worked out anew."
    say(printable(f"{whom} {ending}"), "bold")
