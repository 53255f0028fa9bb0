"""Notices and progress bars, both on standard error."""

import logging
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from stand.common.text import printable

LOGGER = logging.getLogger("stand")


def notice(message: str) -> None:
    """Tell the user something. Programs receive it as a warning of the logger "stand"."""
    import structlog  # late, so that --help does not wait for it

    structlog.wrap_logger(LOGGER, [_printable], structlog.stdlib.BoundLogger).warning(message)


def _printable(_logger: object, _level: str, entry: Mapping[str, object]) -> str:
    return printable(entry["event"])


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
