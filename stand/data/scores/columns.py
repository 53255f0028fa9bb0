"""The columns of a score file or a key, by the roles that a header or the user gives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stand.common.errors import StandError, suggestion
from stand.data.scores.headerless import infer_column_roles, mostly_labels
from stand.data.scores.lines import data_rows, numbers, transposed
from stand.data.tables import (
    PAIR_ALIASES,
    TITLE_LINES,
    CsvTable,
    column_names,
    find_table,
    fold_name,
    is_labels,
    parse_label,
    split_lines,
)
from stand.metrics.arrays import Bools, Floats

ROLES = (
    *("reference", "test", "label", "score", "distance", "fold"),
    *("reference_subject", "test_subject"),
)
_PAIR_ROLES = {"first": "reference", "second": "test", "same": "label"}
_ALIASES = {
    **{name: _PAIR_ROLES[role] for name, role in PAIR_ALIASES.items()},
    **_PAIR_ROLES,
    **dict.fromkeys(("enrol", "enroll", "enrollment", "enrolment", "gallery"), "reference"),
    **dict.fromkeys(
        ("enrolltempl", "modelid", "model_id", "reference_id", "enrol_id"), "reference"
    ),
    **dict.fromkeys(("probe", "probe_id", "query", "segment", "segmentid", "test_id"), "test"),
    **dict.fromkeys(("id1", "subject1", "reference_subject_id", "claimed_id"), "reference_subject"),
    **dict.fromkeys(("id2", "subject2", "probe_subject", "real_id"), "test_subject"),
    **dict.fromkeys(("targettype", "labels"), "label"),
    **dict.fromkeys(
        ("scores", "similarity", "sim", "cosine_similarity", "llr", "y_score"), "score"
    ),
    **{"veriftempl": "test", "simscore": "score"},
    **dict.fromkeys(("distances", "dist", "cosine_distance", "euclidean_distance"), "distance"),
}
_DECISIONS = ("decision", "match", "is_match")
"""Names for the true label in some tools, and for the algorithm's answer in others."""


@dataclass(frozen=True)
class Columns:
    """A file's cells by their roles, and the line of each row."""

    path: Path
    lines: Sequence[int]
    cells: dict[str, Sequence[str]]

    def scores(self) -> Floats:
        cells = self.cells["distance" if "distance" in self.cells else "score"]
        return numbers(self.path, list(zip(self.lines, cells, strict=True)))

    def labels(self) -> Bools:
        cells = self.cells["label"]
        meaning = {cell: parse_label(cell) for cell in dict.fromkeys(cells)}
        for cell in (cell for cell, genuine in meaning.items() if genuine is None):
            raise StandError(
                f'{self.path}, line {self.lines[cells.index(cell)]}: the label is "{cell}". '
                "Write 1 for genuine, and 0 or -1 for an impostor."
            )
        return np.array([meaning[cell] for cell in cells], np.bool_)

    def folds(self) -> list[str]:
        cells, names = self.cells.get("fold", ()), dict[str, str]()
        for line, cell in zip(self.lines, cells, strict=False):
            if cell not in names:
                names[cell] = fold_name(cell, cells[0], f"{self.path}, line {line}")
        return [names[cell] for cell in cells]

    def pairs(self) -> list[tuple[str, str]] | None:
        if not {"reference", "test"} <= self.cells.keys():
            return None
        return list(zip(self.cells["reference"], self.cells["test"], strict=True))


def score_columns(path: Path, text: str, stated: str | None, keyed: bool) -> Columns:
    """`stated` gives the roles in order, or as role=header. With a key, no label is looked for."""
    if stated and "=" in stated:
        pairs = [item.partition("=") for item in stated.split(",")]
        roles = _roles([role for role, _, _ in pairs])
        own = dict(zip(column_names([name for _, _, name in pairs], {}), roles, strict=True))
        if found := _by_header(path, text, [list(own)], own):
            return found
        raise StandError(
            f"{path} has no header with the columns {', '.join(own)}. Check --columns."
        )
    beside = ("label", "test", "test_subject")
    needs = [[value, other] for value in ("score", "distance") for other in beside]
    if not stated and (found := _by_header(path, text, needs, {})):
        return found
    roles = _roles(stated.split(",")) if stated else []
    if roles and not {"score", "distance"} & {*roles}:
        raise StandError(f'--columns is "{stated}", which has no "score". Add it in its place.')
    lines, columns = transposed(path, list(data_rows(path, text)))
    if len(roles) > len(columns):
        raise StandError(f"--columns names {len(roles)}, but {path} has {len(columns)}. Mend it.")
    roles = roles or infer_column_roles(path, lines[0], columns, keyed)
    return Columns(path, lines, {r: c for r, c in zip(roles, columns, strict=False) if r})


def key_columns(path: Path, text: str) -> Columns:
    if found := _by_header(path, text, [["label", "test"]], {}):
        return found
    rows = list(split_lines(text.splitlines()))
    start = next(
        (n for n, (_, row) in enumerate(rows) if {*map(parse_label, row)} != {None}), len(rows)
    )
    if not rows[start:] or rows[start][0] > TITLE_LINES:
        raise StandError(f'{path} is no key. Write lines such as "model probe target".')
    lines, columns = transposed(path, rows[start:])
    labelled = [at for at, column in enumerate(columns) if mostly_labels(column)]
    labelled = [at for at in labelled if is_labels(columns[at])] or labelled
    if len(labelled) != 1 or len(columns) not in (1, 3):
        raise StandError(
            f"The columns of {path} cannot be told apart. Start it with a header such as "
            '"reference test label".'
        )
    roles = ["reference", "test"][: len(columns) - 1]
    roles.insert(labelled[0], "label")
    return Columns(path, lines, dict(zip(roles, columns, strict=True)))


def _roles(typed: Sequence[str]) -> list[str]:
    roles = [name.strip("_") for name in column_names(typed, _ALIASES)]
    for role in filter(None, roles):
        if role not in ROLES:
            raise StandError(f'--columns has the unknown name "{role}". {suggestion(role, ROLES)}')
        if roles.count(role) > 1:
            raise StandError(f'--columns has "{role}" twice. Write - for a column to pass over.')
    return roles


def _by_header(
    path: Path, text: str, needs: Sequence[Sequence[str]], own: dict[str, str]
) -> Columns | None:
    """`own` are the user's names for columns, which go before the usual ones."""
    start = "\n".join(text[:1_000_000].splitlines()[:TITLE_LINES])
    aliases = {n: r for n, r in _ALIASES.items() if n not in own and r not in own.values()}
    for needed in needs:
        try:
            if not find_table(path, start, needed, aliases, spaces=True):
                continue
        except StandError as twice:
            raise StandError(f"{twice} Or choose, as in --columns label=NAME.") from None
        table = find_table(path, text, needed, aliases, spaces=True)
        assert table
        replaced = {
            *own.values(),
            *("score", "distance") * bool({"score", "distance"} & {*own.values()}),
        }
        names = {n: n for n in table.columns if n in ROLES and n not in replaced} | own
        if "model" in table.columns and "reference" not in names.values():
            names["model"] = "reference"
        lines, cells = [], {role: list[str]() for role in names.values()}
        others = {name: set[str]() for name in table.columns if name not in names}
        for line, row in table.rows:
            lines.append(line)
            for name, role in names.items():
                cells[role].append(row[name])
            for name, seen in others.items():
                if len(seen) < 20:
                    seen.add(row[name])
        _require_one_reading(table, others, labelled="label" in own.values())
        return Columns(path, lines, dict(cells))
    return None


def _require_one_reading(table: CsvTable, others: dict[str, set[str]], labelled: bool) -> None:
    """`others` are the columns that were not read, with some of their values."""
    for name in others.keys() & {"model", "algorithm", "system"}:
        if len(others[name]) > 1:
            raise StandError(
                f'{table.path} holds the scores of several algorithms, by its column "{name}". '
                "Give each a file of its own."
            )
    typed = dict(zip(table.names, column_names(table.header, {}), strict=True))
    rivals = [name for name, seen in others.items() if is_labels(seen)]
    if rivals and not labelled and typed.get("label") in _DECISIONS:
        raise StandError(
            f'{table.path}: "{typed["label"]}" or "{rivals[0]}" could be the true label. Say '
            f"which, as in --columns label={rivals[0]}."
        )
