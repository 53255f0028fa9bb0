"""Vectors in a text table: a column for each value, a list in one cell, or bare rows of numbers."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from stand.common.columns import VECTOR_ROLE, Chosen, no_column
from stand.common.errors import StandError
from stand.common.files import open_text
from stand.common.numbers import cell_value
from stand.data.tables import TITLE_LINES, CsvTable, find_table, header_of, plain_cell, split_lines
from stand.metrics.arrays import Floats

VECTOR_NAMES = frozenset(
    {"embeddings", "vectors", "features", "feats", "encodings", "embs", "reps", "representations"}
    | {"embedding", "vector", "feature", "feat", "encoding", "emb", "representation"}
    | {"descriptor", "descriptors", "embeddings_json"}
)
_NUMBERED = re.compile(r"([^\W\d]*)([0-9]+)")


def value_columns(names: Sequence[str]) -> list[str]:
    """The longest family such as e0, e1, e2, in the order of its numbers."""
    matches = [match for match in map(_NUMBERED.fullmatch, names) if match]
    stem = next(iter(Counter(match[1] for match in matches).most_common(1)), [""])[0]
    family = sorted((int(match[2]), match[0]) for match in matches if match[1] == stem)
    counts = [n for n, _ in family] in ([*range(len(family))], [*range(1, len(family) + 1)])
    return [name for _, name in family] if counts and len(family) > 1 else []


def read_vector_table(path: Path, limit: int, chosen: Chosen) -> Any:
    with open_text(path, limit) as file:
        own = {role: header for role, header in chosen.items() if role == VECTOR_ROLE}
        if table := find_table(path, file, _is_header, fewest_columns=1, chosen=own):
            return _under_header(table)
        # A header, above rows that hold a list.
        if re.search(r"^[^\[{]*[,;\t|][^\[{]*\n(.*[,;\t|]\W*[\[{])", _start_of(file), re.M):
            raise no_column(path, VECTOR_ROLE, header_of(path))
        file.seek(0)
        lines = split_lines(line.replace("[", " ").replace("]", " ") for line in file)
        names, rows = list[str](), []
        for line, cells in dropwhile(
            lambda row: row[0] <= TITLE_LINES and _is_title(row[1]), lines
        ):
            if named := cell_value(cells[0]) is None or bool(names):
                names.append(cells[0])
            rows.append(_values(cells[named:], f"{path}, line {line}"))
    if not rows or len(names) not in (0, len(rows)):
        raise StandError(
            f"{path} holds no vectors. Write a row of numbers for each image, or a header such as "
            '"image,subject,e0,e1,e2".'
        )
    if len({len(row) for row in rows}) == 1:
        whole = (np.nan_to_num(rows) % 1 == 0).all(axis=0)
        if any(
            whole[at] and np.ptp([row[at] for row in rows]) for at in (0, -1) if not whole.all()
        ):
            raise StandError(
                f"{path} has a column of whole numbers beside its fractions, which may be labels. "
                'Start it with a header such as "subject,e0,e1,e2".'
            )
    return {"embeddings": rows, "image": names} if names else rows


def _start_of(file: TextIO) -> str:
    file.seek(0)
    return "".join(line[:500].rstrip() + "\n" for line in islice(file, TITLE_LINES))


def _is_header(names: Sequence[str]) -> bool:
    return bool((VECTOR_NAMES.intersection(names) and len(names) > 1) or value_columns(names))


def _is_title(cells: Sequence[str]) -> bool:
    return (
        len(cells) < 2
        or None in map(cell_value, cells[1:3])
        or (len(cells) == 2 and cell_value(cells[0]) is None)
    )


def _under_header(table: CsvTable) -> dict[str, Any]:
    names = [table.names[0] or "id", *table.names[1:]]  # pandas leaves its index unnamed
    in_a_cell = sorted(
        VECTOR_NAMES.intersection(names), key=lambda n: (n != VECTOR_ROLE, names.index(n))
    )[:1]
    place = {name: at for at, name in enumerate(names)}
    values = [place.pop(name) for name in in_a_cell or value_columns(names)]
    columns: dict[str, list[Any]] = {name: [] for name in (*filter(None, place), "embeddings")}
    with table.reading():
        for record in table.records:
            if table.is_no_row(record):
                continue
            where = f"{table.path}, line {table.line}"
            if len(record) < len(table.columns) or any(record[len(names) :]):
                raise StandError(
                    f"{where} has {len(record):,} cells under {len(names):,} names. Mend it, and "
                    "put quotes around a list."
                )
            record += [""] * (len(names) - len(record))
            cells = [record[at] for at in values]
            if in_a_cell:
                cells = re.findall(
                    r"[^\s,;\[\](){}]+", re.sub(r"\b(np\.)?[a-z]+\d*\(", "", cells[0])
                )
            columns["embeddings"].append(_values(cells, where))
            for name in filter(None, place):
                columns[name].append(plain_cell(record[place[name]].strip()))
    if not table.names[0] and all(map(str.isdecimal, columns["id"])):
        del columns["id"]
    return columns


def _values(cells: Iterable[str], where: str) -> Floats:
    try:
        return np.array(cells, np.float64)
    except ValueError:
        values = {cell: cell_value(cell.strip()) for cell in cells}
    for cell in (cell for cell, value in values.items() if value is None):
        cause = "The list was shortened when it was printed" if cell == "..." else "It is no number"
        raise StandError(f'{where}: a vector holds "{cell}". {cause}; save vector.tolist().')
    return np.array([values[cell] for cell in cells])
