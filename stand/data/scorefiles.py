"""Score files of other tools: bob's CSV and text formats, and pyeer's pair of files."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

import numpy as np

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, file_digest, read_text
from stand.common.progress import notice
from stand.common.text import folded, shown
from stand.data.tables import TITLE_LINES, CsvTable, find_table
from stand.metrics.arrays import Bools, Floats

BOB_COLUMNS = (
    "probe_template_id",
    "probe_subject_id",
    "bio_ref_subject_id",
    "bio_ref_template_id",
    "score",
)
MOST_BYTES = 1000 * MEGABYTE

_NEEDED_COLUMNS = ("probe_subject_id", "bio_ref_subject_id", "score")
_FAILURES = frozenset({"", "nan", "na", "n/a", "#n/a", "none", "null"})
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")

Party = tuple[str, str]
"""A template's subject and its name."""


@dataclass(frozen=True)
class ScoreFile:
    """One entry per comparison, with NaN for a failure. Some formats name nobody."""

    scores: Floats
    genuine: Bools
    probes: Sequence[Party] = ()
    references: Sequence[Party] = ()
    groups: dict[Party, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    folds: Sequence[str] = ()
    distances: bool = False
    source: str | None = None
    """The digests of the files that were read."""


def read_scores(path: Path) -> ScoreFile:
    text = read_text(path, MOST_BYTES)
    table = find_table(path, text, _NEEDED_COLUMNS)
    found = _from_table(path, table) if table else _from_columns(path, text)
    return replace(found, source=source_digest(path))


def source_digest(path: Path) -> str:
    return file_digest(path)[:16]


def read_genuine_and_impostor(genuine: Path, impostor: Path) -> ScoreFile:
    sides = []
    for path in (genuine, impostor):
        text = read_text(path, MOST_BYTES)
        mixed = find_table(path, text, _NEEDED_COLUMNS) is not None
        rows = [] if mixed else list(_data_rows(path, text, lone_scores=True))
        if mixed or {_number(cells[0]) for _, cells in rows if len(cells) == 2} == {1, -1}:
            raise StandError(
                f"{path} holds both genuine and impostor scores. Import it alone, without "
                "--genuine and --impostor."
            )
        sides.append(_numbers(path, [(line, cells[-1]) for line, cells in rows]))
    labels = np.repeat([True, False], [len(side) for side in sides])
    source = " ".join(map(source_digest, (genuine, impostor)))
    return ScoreFile(np.concatenate(sides), labels, source=source)


def _from_table(path: Path, table: CsvTable) -> ScoreFile:
    # The stand's own export keeps an algorithm's distances beside the similarities that bob wants.
    column = "distance" if "distance" in table.columns else "score"
    grouping = [
        name
        for name in table.columns
        if name.startswith("probe_") and name not in (*BOB_COLUMNS, "probe_key")
    ]
    names = _Names(path)
    cells, probes, references, folds, stated, groups = [], [], [], [], [], {}
    for line, row in table.rows:
        name = row.get("probe_template_id") or row.get("probe_key") or f"line {line}"
        probe = names.party(line, row["probe_subject_id"], name)
        probes.append(probe)
        references.append(names.party(line, row["bio_ref_subject_id"], row.get(BOB_COLUMNS[3])))
        cells.append((line, row[column]))
        if probe not in groups:
            groups[probe] = tuple(
                (shown(name.removeprefix("probe_")), shown(row[name]))
                for name in grouping
                if row[name]
            )
        if "fold" in row:
            folds.append(row["fold"])
        if "genuine" in row:
            stated.append(_is_genuine(path, line, row["genuine"]))
    genuine = np.array(stated, np.bool_) if stated else _same_subject(probes, references)
    scores = _numbers(path, cells)
    return ScoreFile(scores, genuine, probes, references, groups, folds, column == "distance")


def _from_columns(path: Path, text: str) -> ScoreFile:
    rows = list(_data_rows(path, text, lone_scores=False))
    scores = _numbers(path, [(line, cells[-1]) for line, cells in rows])
    first_line, width = rows[0][0], len(rows[0][1])
    if width == 2:
        return ScoreFile(scores, np.array([_is_genuine(path, n, cells[0]) for n, cells in rows]))
    if width not in (4, 5):
        raise StandError(
            f"{path}, line {first_line}: expected bob's 2, 4 or 5 columns, but found {width}. "
            "Give files of bare scores as --genuine and --impostor."
        )
    names = _Names(path)
    # An export percent-encodes the names, since these formats cannot hold spaces.
    if "%" in text:
        rows = [
            (line, [unquote(cell, errors="surrogateescape") for cell in cells])
            for line, cells in rows
        ]
    probes = [names.party(line, cells[-3], cells[-2]) for line, cells in rows]
    references = [names.party(line, cells[0], cells[width - 4]) for line, cells in rows]
    return ScoreFile(scores, _same_subject(probes, references), probes, references)


class _Names:
    """Hands out one object per template, and refuses a subject that is spelled in two ways."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._parties: dict[tuple[str, str | None], Party] = {}
        self._spellings: dict[str, str] = {}

    def party(self, line: int, subject: str, name: str | None) -> Party:
        if (subject, name) not in self._parties:
            if not subject:
                raise StandError(f"{self._path}, line {line}: a subject is empty. Fill it in.")
            own = normalize("NFC", subject)
            if (first := self._spellings.setdefault(folded(own), own)) != own:
                raise StandError(
                    f'{self._path}, line {line}: the subjects "{first}" and "{subject}" differ '
                    "only in letter case or spaces. Spell one person in one way."
                )
            self._parties[subject, name] = (shown(own), shown(normalize("NFC", name or own)))
        return self._parties[subject, name]


def _same_subject(probes: Sequence[Party], references: Sequence[Party]) -> Bools:
    return np.array([a[0] == b[0] for a, b in zip(probes, references, strict=True)], np.bool_)


def _is_genuine(path: Path, line: int, label: str) -> bool:
    value = _number(label)
    if value not in (1, 0, -1):
        raise StandError(
            f'{path}, line {line}: the label is "{label}". Write 1 for genuine, -1 for an impostor.'
        )
    return value == 1


def _data_rows(path: Path, text: str, lone_scores: bool) -> Iterator[tuple[int, list[str]]]:
    """Rows of equal width that end in a score. Words above the first such row are a title."""
    width = 0
    for number, line in enumerate(text.splitlines(), start=1):
        cells = _cells(line, lone_scores)
        if not cells or (line.lstrip().startswith("#") and _number(cells[0]) is None):
            continue
        if not width:
            worded = lone_scores and len(cells) > 1 and _number(cells[0]) is None
            if number <= TITLE_LINES and (
                _number(cells[-1]) is None or (worded and _is_year(cells))
            ):
                notice(f"{path}, line {number} holds no score, and was taken for a title.")
                continue
            width = len(cells)
        if len(cells) != width:
            raise StandError(
                f"{path}, line {number} has {len(cells)} columns where the lines before have "
                f"{width}. Mend the line, or start it with # if it is a remark."
            )
        yield number, cells


def _is_year(cells: list[str]) -> bool:
    return re.fullmatch(r"(19|20)[0-9]{2}", cells[-1]) is not None


def _cells(line: str, lone_scores: bool) -> list[str]:
    cells = [cell.strip(',"') for cell in re.split(r"[\s;|]+", line)]
    cells = [cell for cell in cells if cell]
    # A comma parts the columns only when nothing else does, and it cannot be a decimal comma.
    if len(cells) == 1 and not (lone_scores and _number(cells[0]) is not None):
        return [cell.strip('"') for cell in re.findall(r'"[^"]*"|[^,"]+', line.strip())]
    return cells


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return math.nan if text.lower() in _FAILURES else None


def _numbers(path: Path, cells: Sequence[tuple[int, str]]) -> Floats:
    if not cells:
        raise StandError(
            f'{path} holds no scores. Expected lines such as "1 0.93" or bob\'s CSV header '
            f"{','.join(BOB_COLUMNS)}."
        )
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
        if (value := _number(text)) is None:
            raise StandError(
                f'{path}, line {line}: the score "{text}" is not a number. Write nan for a failure.'
            )
        scores[index] = value
    return scores
