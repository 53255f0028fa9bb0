"""Notices and progress bars, both on standard error."""

import logging
import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from stand.common.machine import cores
from stand.common.text import near_twins, printable

T = TypeVar("T")
R = TypeVar("R")
LOGGER = logging.getLogger("stand")


def notice(message: str) -> None:
    """Tell the user something. Programs receive it as a warning of the logger "stand"."""
    LOGGER.warning("%s", printable(message))


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar, which only a terminal shows, and only with a label."""
    if not (label and sys.stderr.isatty()):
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


def in_threads(
    work: Callable[[T], R], items: Sequence[T], label: str = ""
) -> Generator[R, None, None]:
    """Each item's answer, in order, from all cores and with a bar."""
    threads = ThreadPoolExecutor(cores())
    # Decoding silences warnings for a moment, which is safe in threads only if all are silent.
    with warnings.catch_warnings(action="ignore"), progress(label, len(items)) as advance:
        try:
            for answer in threads.map(work, items):
                yield answer
                advance(1)
        finally:
            threads.shutdown(cancel_futures=True)


@contextmanager
def notices_off() -> Iterator[None]:
    """For a look ahead at input that will be read again."""
    LOGGER.addFilter(silence := lambda _: False)
    try:
        yield
    finally:
        LOGGER.removeFilter(silence)
