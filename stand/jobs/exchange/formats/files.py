"""A file with a line for each comparison, whose truth is in its labels, its names or a key."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

import numpy as np

from stand.common.columns import no_column
from stand.common.errors import StandError
from stand.common.files import read_text
from stand.common.progress import notice
from stand.common.text import counted, name_key, printable
from stand.data.databases.subjects import people_by_pairs, subjects_in_pairs
from stand.data.tables import find_table, header_of
from stand.jobs.exchange.formats.bob import BOB_NEEDS, BOB_ROLES, bob_columns, from_bob_columns
from stand.jobs.exchange.formats.candidates import with_mates, without_gaps
from stand.jobs.exchange.formats.columns import Columns, key_columns, score_columns, session_columns
from stand.jobs.exchange.formats.matrix import matrix_columns
from stand.jobs.exchange.formats.rows import (
    MOST_BYTES,
    ScoreFile,
    Templates,
    folder_at,
    same_subject,
    source_digest,
)
from stand.metrics.arrays import Bools, Floats
from stand.model.protocol import pair_array

_NO_ATTACK = (
    "",
    "none",
    "nan",
    "na",
    "0",
    "00",
    "false",
    "no",
    "noattack",
    "bonafide",
    "real",
    "live",
    "genuine",
    "impostor",
    "zeroeffort",
)


@dataclass(frozen=True)
class Reading:
    """What the user has said of a score file. A `level` of folders replaces its labels."""

    columns: str | None = None
    key: Path | None = None
    level: int | None = None
    skip_same: str | None = None


def read_scores(path: Path, reading: Reading) -> dict[str, ScoreFile]:
    """By the algorithms that the file names, or under "" if it has just one."""
    text, key = read_text(path, MOST_BYTES), reading.key
    bobs = None if reading.columns or key else find_table(path, text, BOB_NEEDS, BOB_ROLES)
    read = (
        bob_columns(bobs)
        if bobs
        else (None if reading.columns else matrix_columns(path, text))
        or score_columns(path, text, reading.columns, bool(key or reading.level), reading.skip_same)
    )
    if not {"score", "distance"} & read.cells.keys():
        raise no_column(path, "score", header_of(path))
    searched = "rank" in read.cells and "test" in read.cells
    truth = key and key_columns(key, read_text(key, MOST_BYTES), searched)
    source, found = " ".join(source_digest(each) for each in (path, key) if each), {}
    for name, part in read.without_total().by_algorithm().items():
        doubts: list[str] = []
        part = without_gaps(part) if searched else part
        if truth:
            part = with_mates(part, truth) if searched else _with_key(part, truth, doubts)
        elif reading.level:
            part = _by_folders(part, reading.level)
        file = from_bob_columns(part) if bobs else _from_columns(part, encoded="%" in text)
        listed = np.array(part.cells["assigned"]) == "1" if searched else None
        verdicts = None if truth or reading.level else part.header.get("label")
        file = replace(
            file,
            distances="distance" in part.cells,
            source=source,
            doubts=doubts,
            path=path,
            lines=part.lines,
            listed=listed,
            has_mates=bool(truth),
            verdicts=verdicts,
        )
        found[name] = _set_apart(file, part, reading.skip_same)
    return found


def _by_folders(read: Columns, level: int) -> Columns:
    cells = {role: column for role, column in read.cells.items() if role != "label"}
    for side in ("reference", "test"):
        cells[f"{side}_subject"] = [folder_at(name, level) for name in cells.get(side, [""])]
        if not all(cells[f"{side}_subject"]):
            raise StandError(
                f"Not every name in {read.path} has a folder at level {level}. Check "
                "--subject-level."
            )
    return replace(read, cells=cells)


def _set_apart(file: ScoreFile, read: Columns, skip_same: str | None) -> ScoreFile:
    """Attacks, and the genuine pairs of one session."""
    kinds = np.array([name_key(cell) for cell in read.cells.get("attack", [""] * len(read.lines))])
    kept = np.isin(kinds, [k for k in set(kinds) if re.sub(r"[\W_]", "", k) in _NO_ATTACK])
    attacks = {
        printable(kind): file.rows(kinds == kind) for kind in np.unique(kinds[~kept]).tolist()
    }
    if skip_same:
        twins = [read.cells[name] for name in session_columns(skip_same) if name in read.cells]
        if len(twins) != 2 or file.listed is not None:
            raise StandError(
                f"--skip-same needs a list of pairs with the columns {skip_same}1 and "
                f"{skip_same}2, "
                f"or reference_{skip_same} and test_{skip_same}."
            )
        kept &= ~file.genuine | np.array([not a or a != b for a, b in zip(*twins, strict=True)])
    return file if kept.all() else replace(file.rows(kept), attacks=attacks)


def _with_key(scores: Columns, key: Columns, doubts: list[str]) -> Columns:
    """The key's trials, each with its score, joined by name where both files have names."""
    scored, asked = scores.pairs(), key.pairs()
    if "label" not in key.cells:
        raise StandError(f'{key.path} has no labels. Write lines such as "model probe target".')
    key.labels()
    if scored is None or asked is None:
        if len(scores.lines) != len(key.lines):
            raise StandError(
                f"{scores.path} has {counted(len(scores.lines), 'score')}, and {key.path} has "
                f"{counted(len(key.lines), 'label')}. Without names in both, they must agree."
            )
        notice(f"{scores.path} and {key.path} are joined line by line, since one has no names.")
        return replace(scores, cells=scores.cells | key.cells)
    rows: dict[tuple[str, str], int] = {}
    values = scores.cells["distance" if "distance" in scores.cells else "score"]
    for row, pair in enumerate(scored):
        if values[rows.setdefault(pair, row)] != values[row]:
            raise StandError(
                f"{scores.path}, line {scores.lines[row]} gives {' '.join(pair)} a second score. "
                "Keep one."
            )
    order = [rows.get(pair, rows.get((pair[1], pair[0]), -1)) for pair in asked]
    if lacking := order.count(-1):
        first = order.index(-1)
        raise StandError(
            f"{scores.path} has no score for {counted(lacking, 'trial')} of the key, such as "
            f"{' '.join(asked[first])} ({key.path}, line {key.lines[first]}). Check that the two "
            "belong together; a comparison that failed needs a line with nan."
        )
    if spare := len(rows) - len(set(order)):
        doubts.append(f"left out {counted(spare, 'score')} that {key.path} does not list.")
    return replace(found := scores.rows(order), cells=found.cells | key.cells)


def _from_columns(read: Columns, encoded: bool) -> ScoreFile:
    cells, scores, pairs = read.cells, read.scores(), read.pairs()
    genuine = read.labels() if "label" in cells else None
    if pairs and genuine is not None and [a == b for a, b in pairs] == genuine.tolist():
        # The names are people's, since they are equal in just the genuine rows.
        cells = {"reference_subject": cells["reference"], "test_subject": cells["test"]}
    folds = read.folds()
    if {"reference_subject", "test_subject"} <= cells.keys():
        # An export percent-encodes the names, since bob's formats cannot hold spaces.
        decoded = partial(unquote, errors="surrogateescape") if encoded else str
        names, lines = Templates(read.path), read.lines
        references, probes = (
            [
                names.party(line, decoded(subject), decoded(name))
                for line, subject, name in zip(
                    lines, cells[f"{side}_subject"], cells.get(side, unnamed), strict=True
                )
            ]
            for side, unnamed in (
                ("reference", [""] * len(lines)),
                ("test", [f"line {n}" for n in lines]),
            )
        )
        same = same_subject(probes, references)
        if genuine is not None and (same != genuine).any():
            raise StandError(
                f"{read.path}, line {lines[int((same != genuine).argmax())]}: the label and the "
                "two subjects disagree. If the label is an algorithm's answer, remove its column."
            )
        return ScoreFile(scores, same, probes, references, folds=folds, trials="test" not in cells)
    if genuine is None:
        raise StandError(
            f"{read.path} does not say which comparisons are genuine. Name the file that does with "
            "--key, or its own column with --columns. If folders say it, give --subject-level."
        )
    if "rank" in cells and "test" in cells:
        raise StandError(
            f"{read.path} lists candidates, so its labels do not show a mate that was missed. Name "
            "each search's mates with --key."
        )
    if pairs is None:
        return ScoreFile(scores, genuine, folds=folds)
    return _from_trials(read, pairs, scores, genuine)


def _from_trials(
    read: Columns,
    pairs: Sequence[tuple[str, str]],
    scores: Floats,
    genuine: Bools,
) -> ScoreFile:
    """The names are files'. Who is on them follows from their folders and from the labels."""
    index: dict[str, int] = {}
    sides = np.array([[index.setdefault(name, len(index)) for name in pair] for pair in pairs])
    if "" in index:
        line = read.lines[int((sides == index[""]).any(axis=1).argmax())]
        raise StandError(f"{read.path}, line {line}: a name is empty. Fill it in.")
    names = [printable(normalize("NFC", name)) for name in index]
    listed = pair_array(sides[:, 0], sides[:, 1], genuine)
    people = people_by_pairs(subjects_in_pairs(names, listed), listed)
    parties = list(zip(people, names, strict=True))
    references, probes = ([parties[n] for n in side] for side in sides.T.tolist())
    return ScoreFile(scores, genuine, probes, references, folds=read.folds(), trials=True)
