"""Which of a log's columns is which."""

from collections.abc import Sequence
from itertools import islice, pairwise
from pathlib import Path

from stand.common.columns import NO_COLUMN, Chosen, no_column, require_chosen, with_chosen
from stand.common.files import MEGABYTE, open_text
from stand.common.progress import notice
from stand.data.tables import CsvTable, column_names, find_table, header_of

ROLES = ("search", "person", "score", "time")
PLACES = {"camera", "door", "device", "gate", "reader", "site"}
"""Each may count its own searches."""
_MOST_BYTES = 20_000 * MEGABYTE
_ALIASES = {
    **dict.fromkeys(("search_id", "searchid", "event", "event_id", "request_id"), "search"),
    **dict.fromkeys(("person_id", "subject", "subject_id", "candidate", "name"), "person"),
    **dict.fromkeys(("similarity", "distance"), "score"),
    **dict.fromkeys(("timestamp", "date", "datetime", "day", "created_at", "event_time"), "time"),
}
_SAMPLE_ROWS = 1000
_MOST_AT_ONE_TIME = 0.2


def table_of_log(path: Path, chosen: Chosen) -> CsvTable:
    """Its rows are not yet read. Without a column "search", each is a search of its own."""
    headers = header_of(path)
    names, is_by_row = column_names(headers, {}), chosen.get("search") == NO_COLUMN
    chosen = {role: header for role, header in chosen.items() if header != NO_COLUMN}
    require_chosen(path, headers, chosen, ROLES)
    if "date" in names:  # beside it, "time" has only the hour
        chosen = {"time": "date"} | chosen
    if "confidence" in names and "score" not in column_names(names, _ALIASES):
        chosen = {"score": "confidence"} | chosen
    table, rows = _opened(path, chosen, headers, _SAMPLE_ROWS)
    if "time" not in table.columns:
        notice(f"{path} has no times, so no fall can be seen. If it has, give --columns time=NAME.")
    if "search" not in table.columns and not is_by_row:
        chosen |= _search_among(path, table, rows)
    return _opened(path, chosen, headers, 0)[0]


def _opened(
    path: Path, chosen: Chosen, headers: Sequence[str], most: int
) -> tuple[CsvTable, list[dict[str, str]]]:
    with open_text(path, _MOST_BYTES, in_lines=False) as text:
        if (table := find_table(path, text, ("person", "score"), _ALIASES, chosen=chosen)) is None:
            known = column_names(with_chosen(column_names(headers, {}), chosen), _ALIASES)
            raise no_column(path, "score" if "person" in known else "person", headers)
        return table, [row for _, row in islice(table.rows, most)]


def _search_among(path: Path, table: CsvTable, rows: Sequence[dict[str, str]]) -> dict[str, str]:
    """The candidates of one search are neighbours with one time and place."""

    def shared(*columns: str) -> list[bool]:
        return [all(a.get(n) == b.get(n) for n in columns) for a, b in pairwise(rows)]

    together = shared("time", "other_time", *PLACES)
    if "time" in table.columns:
        if "id" in table.columns and shared("id") in (together, shared("time", "other_time")):
            return {"search": "id"}
        if sum(together) <= _MOST_AT_ONE_TIME * len(together):
            notice(f"{path} has no column for the search, so each row counts as one.")
            return {}
    mend = f"If each row is a search of its own, give --columns search={NO_COLUMN}."
    raise no_column(path, "search", table.header, mend)
