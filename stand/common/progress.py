"""Notices and progress bars, both on standard error."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from stand.common.text import near_twins, printable

LOGGER = logging.getLogger("stand")


def notice(message: str) -> None:
    """Tell the user something. Programs receive it as a warning of the logger "stand"."""
    LOGGER.warning("%s", printable(message))


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar, which only a terminal shows."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as display:
        task = display.add_task(printable(label), total=total)
        yield lambda done: display.advance(task, done)


def notice_near_twins(column: str, values: Iterable[str]) -> None:
    if twins := near_twins(values):
        notice(f'The column "{column}" has both {twins}. If they are one, spell them alike.')
