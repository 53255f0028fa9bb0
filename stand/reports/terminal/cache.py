"""The cache, as `stand cache` shows it."""

from rich.filesize import decimal

from stand.common.text import moment
from stand.model.answers import CacheUse
from stand.reports.tables.table import Column, Table, count, text
from stand.reports.terminal.console import say, show_table


def show_cache(use: CacheUse) -> None:
    used, size = (
        Column("last used (UTC)", "used", moment, left=True),
        Column("size", "bytes", decimal),
    )
    title = "A row for each version of an algorithm"
    show_table(Table.of(title, use.shares, text("algorithm"), used, count("entries"), size))
    freed = f"Freed {decimal(use.freed)}. " if use.freed else ""
    say(f"{freed}The cache takes {decimal(use.bytes)}, of a limit of {decimal(use.limit)}.", "bold")
