"""Scores as a matrix: the references' ids across, and the tests' ids down."""

import io
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from stand.common.errors import StandError
from stand.common.numbers import cell_value
from stand.common.text import name_key
from stand.data.databases.folders import without_suffix
from stand.data.tables import TITLE_LINES, split_lines
from stand.jobs.exchange.formats.columns import Columns

_FEWEST = 3
_MARGINS = ("all", "total", "sum", "mean", "average", "max", "min")


def matrix_columns(path: Path, text: str) -> Columns | None:
    """None if the file is no such matrix."""
    start = [
        cells
        for _, cells in islice(split_lines(io.StringIO(text[:10_000_000], None)), 2 * TITLE_LINES)
    ]
    at = next(
        (n for n in range(min(TITLE_LINES, len(start))) if _heads(start[n], start[n + 1 :])), None
    )
    if at is None:
        return None
    rows = list(split_lines(text.splitlines()))[at + 1 :]
    # A filled corner is no id.
    across = start[at][-(max(len(cells) for _, cells in rows) - 1) :]
    for line, own in rows:
        if len(own) != len(across) + 1:
            raise StandError(
                f"{path}, line {line} has {len(own) - 1:,} scores under {len(across):,} ids. "
                "Write nan for a comparison that failed."
            )
    down, scores = [cells[0] for _, cells in rows], [cells[1:] for _, cells in rows]
    if margin := next(
        (name for name in (across[-1], down[-1]) if name_key(name) in _MARGINS), None
    ):
        raise StandError(f'{path} ends in "{margin}", which would count as a person. Remove it.')
    # One set against itself has each pair twice, and each image with itself.
    is_one_set = down == across and scores == list(map(list, zip(*scores, strict=True)))
    are_images = is_one_set or any("/" in name or without_suffix(name) != name for name in across)
    cells_at = [
        (row, column)
        for row, test in enumerate(down)
        for column, reference in enumerate(across)
        if (column < row if is_one_set else not (are_images and test == reference))
    ]
    kind = "" if are_images else "_subject"
    cells: dict[str, Sequence[str]] = {
        f"reference{kind}": [across[column] for _, column in cells_at],
        f"test{kind}": [down[row] for row, _ in cells_at],
        "score": [scores[row][column] for row, column in cells_at],
    }
    return Columns(path, [rows[row][0] for row, _ in cells_at], cells)


def _heads(ids: list[str], below: list[list[str]]) -> bool:
    """Whether these cells head rows of numbers that start with some of the same ids."""
    below = below[:-1] or below  # the last may be cut
    shared = {name_key(cells[0]) for cells in below}.intersection(map(name_key, ids))
    return (
        len(set(ids)) == len(ids) > _FEWEST - 1
        and len(shared) >= min(_FEWEST, len(below)) > 1
        and all(len(cells) - len(ids) in (0, 1) for cells in below[:_FEWEST])
        and all(cell_value(cell) is not None for cells in below[:_FEWEST] for cell in cells[1:])
        and not any((cell_value(name) or 0) % 1 for name in ids)
    )
