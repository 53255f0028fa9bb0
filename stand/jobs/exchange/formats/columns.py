"""The columns of a score file or a key, by the roles that a header or the user gives them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from pathlib import Path

import numpy as np

from stand.common.columns import no_column
from stand.common.errors import StandError, suggestion
from stand.common.progress import notice
from stand.common.text import first_few
from stand.data.tables import (
    ALGORITHM_COLUMNS,
    PAIR_ALIASES,
    TITLE_LINES,
    TOTALS,
    CsvTable,
    column_names,
    find_table,
    fold_name,
    header_of,
    is_labels,
    parse_label,
    split_lines,
)
from stand.jobs.exchange.formats.headerless import infer_column_roles, mostly_labels
from stand.jobs.exchange.formats.lines import data_rows, numbers, transposed
from stand.metrics.arrays import Bools, Floats

ROLES = (
    *("reference", "test", "label", "score", "distance", "fold"),
    *("reference_subject", "test_subject", "code", "rank", "assigned", "attack", "algorithm"),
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
    **{"veriftempl": "test", "simscore": "score", "isassigned": "assigned"},
    **dict.fromkeys(("searchid", "search_id", "search"), "test"),
    **dict.fromkeys(
        ("templateid", "candidate", "template_id", "candidate_id", "gallery_id", "mate"),
        "reference",
    ),
    **dict.fromkeys(("candidaterank", "candidate_rank"), "rank"),
    **dict.fromkeys(
        ("returncode", "return_code", "retcode", "searchretcode", "error_code"), "code"
    ),
    **dict.fromkeys(("attack_type", "probe_attack_type", "is_attack", "spoof_type"), "attack"),
    **dict.fromkeys(("spoof", "is_spoof", "pai", "pai_species", "attack_kind"), "attack"),
    **dict.fromkeys(("distances", "dist", "cosine_distance", "euclidean_distance"), "distance"),
}
DECISIONS = ("decision", "match", "is_match")
"""Names for the true label in some tools, and for the algorithm's answer in others."""


_SUCCESS = ("", "0", "0.0", "200", "ok", "success")
_MOST_ALGORITHMS = 50
_TWINS = ("{}1", "{}2", "{}_1", "{}_2", "reference_{}", "test_{}", "bio_ref_{}", "probe_{}")


@dataclass(frozen=True)
class Columns:
    """A file's cells by their roles, and the line of each row."""

    path: Path
    lines: Sequence[int]
    cells: dict[str, Sequence[str]]
    header: dict[str, str] = field(default_factory=dict)
    """What the file calls each role, unless the user has named it."""

    def rows(self, kept: Sequence[int]) -> "Columns":
        cells: dict[str, Sequence[str]] = {r: [c[n] for n in kept] for r, c in self.cells.items()}
        return replace(self, lines=[self.lines[n] for n in kept], cells=cells)

    def without_total(self) -> "Columns":
        """A spreadsheet's last row may sum up the others."""
        for *above, last in filter(None, self.cells.values()):
            if above and last.lower().rstrip(":") in TOTALS and last not in above:
                notice(f'{self.path}, line {self.lines[-1]} says "{last}", and is left out.')
                return self.rows(range(len(above)))
        return self

    def by_algorithm(self) -> dict[str, "Columns"]:
        rows: dict[str, list[int]] = {}
        columns = [self.cells.get(name, ()) for name in ALGORITHM_COLUMNS]
        for row, names in enumerate(zip(*(c for c in columns if len(set(c)) > 1), strict=True)):
            rows.setdefault(" ".join(names).strip(), []).append(row)
        if len(rows) > _MOST_ALGORITHMS or (len(rows) > 1 and "" in rows):
            raise StandError(
                f"{self.path} must name an algorithm in every row, and at most {_MOST_ALGORITHMS}. "
                "If that column means something else, rename it."
            )
        return {name: self.rows(own) for name, own in rows.items()} if len(rows) > 1 else {"": self}

    def scores(self) -> Floats:
        """A row with a return code has failed, whatever its score."""
        cells = self.cells["distance" if "distance" in self.cells else "score"]
        scores = numbers(self.path, list(zip(self.lines, cells, strict=True)))
        scores[
            [
                row
                for row, code in enumerate(self.cells.get("code", ()))
                if code.lower() not in _SUCCESS
            ]
        ] = np.nan
        if np.isnan(scores).all():
            coded = " and the return code 0" if "code" in self.cells else ""
            raise StandError(
                f"No row of {self.path} has a score{coded}. Check the file and its header."
            )
        return scores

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


def score_columns(
    path: Path, text: str, stated: str | None, keyed: bool, twin: str | None
) -> Columns:
    """`stated` gives the roles in order, or as role=header. With a key, no label is looked for."""
    if stated and "=" in stated:
        pairs = [item.partition("=") for item in stated.split(",")]
        roles = _roles([role for role, _, _ in pairs])
        own = dict(zip(column_names([name for _, _, name in pairs], {}), roles, strict=True))
        if found := _by_header(path, text, [list(own)], own, twin):
            return found
        raise StandError(
            f"{path} has no header with the columns {', '.join(own)}, but has "
            f"{first_few(header_of(path), 12)}. Check --columns."
        )
    beside = ("label", "test", "test_subject")
    needs = [[value, other] for value in ("score", "distance") for other in beside]
    if not stated and (found := _by_header(path, text, needs, {}, twin)):
        return found
    if not stated and _by_header(path, text[:100_000].rpartition("\n")[0], [["label", "test"]], {}):
        raise no_column(path, "score", header_of(path))
    roles = _roles(stated.split(",")) if stated else []
    if roles and not {"score", "distance"} & {*roles}:
        raise StandError(f'--columns is "{stated}", which has no "score". Add it in its place.')
    lines, columns = transposed(path, list(data_rows(path, text)))
    if len(roles) > len(columns):
        raise StandError(f"--columns names {len(roles)}, but {path} has {len(columns)}. Mend it.")
    roles = roles or infer_column_roles(path, lines[0], columns, keyed)
    return Columns(path, lines, {r: c for r, c in zip(roles, columns, strict=False) if r})


def key_columns(path: Path, text: str, of_searches: bool) -> Columns:
    if found := _by_header(path, text, [["label", "test"], ["reference", "test"]], {}):
        return found
    rows = list(split_lines(text.splitlines()))
    if of_searches and rows and len(rows[-1][1]) == 2:
        lines, columns = transposed(path, list(dropwhile(lambda row: len(row[1]) != 2, rows)))
        return Columns(path, lines, dict(zip(("reference", "test"), columns, strict=True)))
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
    path: Path,
    text: str,
    needs: Sequence[Sequence[str]],
    own: dict[str, str],
    twin: str | None = None,
) -> Columns | None:
    """`own` are the user's names for columns, which go before the usual ones."""
    start = "\n".join(text[:1_000_000].splitlines()[:TITLE_LINES])
    aliases = {n: r for n, r in _ALIASES.items() if n not in own and r not in own.values()}
    for needed in needs:
        if not find_table(path, start, needed, aliases, spaces=True):
            continue
        table = find_table(path, text, needed, aliases, spaces=True)
        assert table
        replaced = {
            *own.values(),
            *("score", "distance") * bool({"score", "distance"} & {*own.values()}),
        }
        names = {n: n for n in table.columns if n in ROLES and n not in replaced} | own
        names |= {n: n for n in table.columns if n in ALGORITHM_COLUMNS and n not in own}
        names |= {n: n for n in table.columns if twin and n in session_columns(twin)}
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
        if "model" in cells and "test" in cells and "reference" not in cells and _enrols(cells):
            cells["reference"] = cells.pop("model")
        typed = zip(table.names, column_names(table.header, {}), strict=True)
        return Columns(
            path, lines, dict(cells), {n: t for n, t in typed if n not in own and n not in replaced}
        )
    return None


def session_columns(name: str) -> list[str]:
    """How a table may call a column of the reference and its twin of the test."""
    (name,) = column_names([name], {})
    return [form.format(name) for form in _TWINS]


def _enrols(cells: dict[str, list[str]]) -> bool:
    """Kaldi's "model" is an enrolled speaker, against whom some of the labels of a test differ."""
    if "label" not in cells:
        return "test_subject" not in cells
    said: dict[str, dict[str, set[str]]] = {}
    for model, test, label in zip(cells["model"], cells["test"], cells["label"], strict=True):
        said.setdefault(test, {}).setdefault(model, set()).add(label)
    return any(len(set(map(frozenset, each.values()))) > 1 for each in said.values()) or all(
        len(each) == 1 for each in said.values()
    )


def _require_one_reading(table: CsvTable, others: dict[str, set[str]], labelled: bool) -> None:
    """`others` are the columns that were not read, with some of their values."""
    typed = dict(zip(table.names, column_names(table.header, {}), strict=True))
    rivals = [name for name, seen in others.items() if is_labels(seen)]
    if rivals and not labelled and typed.get("label") in DECISIONS:
        raise StandError(
            f'{table.path}: "{typed["label"]}" or "{rivals[0]}" could be the true label. Say '
            f"which, as in --columns label={rivals[0]}."
        )
