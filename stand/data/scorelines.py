"""The lines of a score file or a key, and what each of their columns means."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stand.common.errors import StandError, suggestion
from stand.common.progress import notice
from stand.common.text import counted, folded
from stand.data.tables import (
    PAIR_ALIASES,
    TITLE_LINES,
    CsvTable,
    answer,
    column_names,
    find_table,
    is_labels,
    split_lines,
)
from stand.metrics.arrays import Bools, Floats

ROLES = (
    *("reference", "test", "label", "score", "distance", "fold"),
    *("reference_subject", "test_subject"),
)
ASK = "Name them with --columns, as in --columns reference,test,label,score (- passes over one)."

_BOB = {
    4: ("reference_subject", "test_subject", "test", "score"),
    5: ("reference_subject", "reference", "test_subject", "test", "score"),
}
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
_OTHER_WAY = re.compile(r"is_?(impost.r|diff|different|non_?target)", re.IGNORECASE)
_FAILURES = frozenset({"", "nan", "na", "n/a", "#n/a", "none", "null"})
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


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
        meaning = {cell: answer(cell) for cell in dict.fromkeys(cells)}
        for cell in (cell for cell, genuine in meaning.items() if genuine is None):
            raise StandError(
                f'{self.path}, line {self.lines[cells.index(cell)]}: the label is "{cell}". '
                "Write 1 for genuine, and 0 or -1 for an impostor."
            )
        return np.array([meaning[cell] for cell in cells], np.bool_)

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
    lines, columns = _transposed(path, list(data_rows(path, text)))
    if len(roles) > len(columns):
        raise StandError(f"--columns names {len(roles)}, but {path} has {len(columns)}. Mend it.")
    roles = roles or _told_apart(path, lines[0], columns, keyed)
    return Columns(path, lines, {r: c for r, c in zip(roles, columns, strict=False) if r})


def key_columns(path: Path, text: str) -> Columns:
    if found := _by_header(path, text, [["label", "test"]], {}):
        return found
    rows = list(split_lines(text.splitlines()))
    start = next((n for n, (_, row) in enumerate(rows) if {*map(answer, row)} != {None}), len(rows))
    if not rows[start:] or rows[start][0] > TITLE_LINES:
        raise StandError(f'{path} is no key. Write lines such as "model probe target".')
    lines, columns = _transposed(path, rows[start:])
    labelled = [at for at, column in enumerate(columns) if _mostly_labels(column)]
    labelled = [at for at in labelled if is_labels(columns[at])] or labelled
    if len(labelled) != 1 or len(columns) not in (1, 3):
        raise StandError(
            f"The columns of {path} cannot be told apart. Start it with a header such as "
            '"reference test label".'
        )
    roles = ["reference", "test"][: len(columns) - 1]
    roles.insert(labelled[0], "label")
    return Columns(path, lines, dict(zip(roles, columns, strict=True)))


def data_rows(path: Path, text: str, lone: bool = False) -> Iterator[tuple[int, list[str]]]:
    """The rows of cells. Words above the first row with a score are a title."""
    lines = text.splitlines()
    rows = [(line, _parted(lines[line - 1], cells, lone)) for line, cells in split_lines(lines)]
    last, started = rows[-1][1] if rows else [], False
    # pandas heads unnamed columns with 0 and 1, which among fractions are no scores.
    numbered = len(rows) > 2 and rows[0][0] == 1 and lines[0].strip() in ("0", "0,1")
    numbered = numbered and all(any("." in cell for cell in cells) for _, cells in rows[1:])
    for line, cells in rows:
        if (
            not started
            and line <= TITLE_LINES
            and (_is_title(cells, last, lone) or (numbered and line == 1))
        ):
            if inverse := next(filter(_OTHER_WAY.fullmatch, cells), None):
                raise StandError(
                    f'{path}: "{inverse}" marks impostors. Write 1 for genuine instead.'
                )
            notice(f"{path}, line {line} holds no score, and was taken for a title.")
        else:
            started = True
            yield line, cells


def lone_scores(path: Path, rows: Sequence[tuple[int, list[str]]]) -> Floats:
    """A file of one kind of scores. As in pyeer, a line's last cell is its score."""
    if len(rows) == 1 and len(cells := rows[0][1]) > 2 and None not in map(number, cells):
        rows = [(rows[0][0], [cell]) for cell in cells]
    lines, columns = _transposed(path, rows)
    if (
        len(columns) == 1
        and len(lines) > 2
        and all(c.startswith(f"{n},") for n, c in enumerate(columns[0]))
    ):
        columns = [[cell.partition(",")[2] for cell in columns[0]]]  # row numbers, not whole parts
    fractions = [column for column in columns if _has_fractions(column)]
    if len(fractions) == 1 and len(set(columns[-1])) == 1 and answer(columns[-1][0]) is not None:
        columns = fractions  # the last is the label
    elif fractions and [columns[-1]] != fractions:
        notice(f"{path} has several columns of numbers, and the last was taken for the score.")
    return numbers(path, list(zip(lines, columns[-1], strict=True)))


def _has_fractions(column: Sequence[str]) -> bool:
    return any(
        value % 1 > 0 for value in map(number, column[:1000]) if value and math.isfinite(value)
    )


def _require_one_width(path: Path, rows: Sequence[tuple[int, list[str]]]) -> None:
    for line, cells in rows:
        if len(cells) != len(rows[0][1]):
            raise StandError(
                f"{path}, line {line} has {counted(len(cells), 'column')} where the lines before "
                f"have {len(rows[0][1])}. Mend the line, or start it with # if it is a remark."
            )


def number(text: str) -> float | None:
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return math.nan if text.lower() in _FAILURES else None


def numbers(path: Path, cells: Sequence[tuple[int, str]]) -> Floats:
    if not cells:
        raise _no_scores(path)
    commas = [(line, text) for line, text in cells if "," in text]
    if commas and (
        all(_THOUSANDS.fullmatch(text) for _, text in commas) or any("." in t for _, t in cells)
    ):
        raise StandError(
            f'{path}, line {commas[0][0]}: the comma in "{commas[0][1]}" could mark decimals or '
            "thousands. Write all scores with a decimal point and no grouping."
        )
    scores = np.empty(len(cells))
    for index, (line, text) in enumerate(cells):
        if (value := number(text)) is None:
            raise StandError(
                f'{path}, line {line}: the score "{text}" is not a number. Write nan for a failure.'
            )
        scores[index] = value
    return scores


def _no_scores(path: Path) -> StandError:
    return StandError(f'{path} holds no scores. Expected lines such as "1 0.93" or "a b 1 0.93".')


def _parted(line: str, cells: list[str], lone: bool) -> list[str]:
    if lone and len(cells) == 2 and number(bare := line.strip(' \t,;|"')) is not None:
        return [bare]  # its comma is a decimal one
    # Spaces may part the names, and a tab only the score.
    return [*cells[0].split(), *cells[1].split()] if len(cells) == 2 and " " in line else cells


def _is_title(cells: list[str], last_row: list[str], lone: bool) -> bool:
    if lone or number(last_row[-1]) is not None:
        dated = number(cells[0]) is None and re.fullmatch(r"(19|20)[0-9]{2}", cells[-1])
        return number(cells[-1]) is None or bool(dated and (lone or len(cells) != len(last_row)))
    return len(cells) != len(last_row) or all(number(cell) is None for cell in cells)


def _transposed(
    path: Path, rows: Sequence[tuple[int, list[str]]]
) -> tuple[list[int], list[Sequence[str]]]:
    if not rows:
        raise _no_scores(path)
    _require_one_width(path, rows)
    return [line for line, _ in rows], list(zip(*(cells for _, cells in rows), strict=True))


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
            "which, "
            f"as in --columns label={rivals[0]}."
        )


def _told_apart(path: Path, line: int, columns: list[Sequence[str]], keyed: bool) -> list[str]:
    """Each column's role, where only one reading makes sense."""
    width = len(columns)
    if keyed and width in (1, 3):
        if found := _around_score(columns, None):
            return found
    elif width == 1:
        raise StandError(
            f"{path}, line {line} has a score and no label. Give files of bare scores as "
            "--genuine and --impostor, or name the file of labels with --key."
        )
    elif width == 2:
        labels = [_mostly_labels(column) for column in columns]
        return ["score", "label"] if labels == [False, True] else ["label", "score"]
    else:
        labelled = [at for at, column in enumerate(columns) if is_labels(column)]
        trials = [(at, roles) for at in labelled if (roles := _around_score(columns, at))]
        trials = [(at, roles) for at, roles in trials if _agrees(columns, roles)]
        bob = width in _BOB and _is_bobs(columns)
        # bob's third column names tests, and a name is never only a label's two words.
        if len(trials) == 1 and (not bob or trials[0][0] >= 2):
            return trials[0][1]
        if bob and not trials:
            return list(_BOB[width])
        if width == 3 and not labelled:
            raise StandError(
                f"{path}, line {line} has two names and a score, but no label. Name the file that "
                "says which pairs are genuine with --key. If the names are people's, give "
                "--columns reference-subject,test-subject,score."
            )
        # A mistyped label is best named by its line.
        for at in (at for at, column in enumerate(columns) if _mostly_labels(column)):
            if at not in labelled and (roles := _around_score(columns, at)):
                return roles
    raise StandError(f"The {width} columns of {path} cannot be told apart. {ASK}")


def _around_score(columns: list[Sequence[str]], label: int | None) -> list[str] | None:
    """The score is the one other column of numbers, or of fractions. The rest are names."""
    samples = {at: [*map(number, c[:1000])] for at, c in enumerate(columns) if at != label}
    numeric = [at for at, values in samples.items() if 2 * values.count(None) < len(values)]
    if len(numeric) > 1:
        numeric = [at for at in numeric if _has_fractions(columns[at])]
    if len(numeric) != 1 or len(samples) > 3:
        return None
    names = iter(("reference", "test") if len(samples) == 3 else ("",))
    return [
        "label" if at == label else "score" if at in numeric else next(names)
        for at in range(len(columns))
    ]


def _agrees(columns: list[Sequence[str]], roles: list[str]) -> bool:
    """Whether no pair of names has both labels, and nothing is an impostor of itself."""
    if "test" not in roles:
        return True
    first, second, labels = (columns[roles.index(role)] for role in ("reference", "test", "label"))
    meaning = {cell: answer(cell) for cell in set(labels)}
    said = set(zip(first, second, map(meaning.get, labels), strict=True))
    return not any(a == b or (a, b, True) in said for a, b, genuine in said if not genuine)


def _is_bobs(columns: list[Sequence[str]]) -> bool:
    """A trial list with a few self-pairs would pass for one in which few people have a test."""
    claimed, real = columns[0], columns[-3]
    tested = {
        name
        for name, other in set(zip(claimed, real, strict=True))
        if folded(name) == folded(other)
    }
    two_words = any(1 < len(set(column)) <= 3 < len(column) / 2 for column in columns[-2:])
    if len(set(columns[-1])) == 1 and _has_fractions(columns[-2]):
        return False
    return bool(tested) and not (two_words and 2 * len(tested) < len(set(claimed)))


def _mostly_labels(column: Sequence[str]) -> bool:
    counts = Counter(column).most_common(20)
    return sum(count for cell, count in counts if answer(cell) is not None) > 0.8 * len(column)
