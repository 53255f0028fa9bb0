"""Score files of other tools: bob's, lists of trials with a label or a key, and pyeer's two."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

import numpy as np

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, file_digest, read_text
from stand.common.progress import notice
from stand.common.text import counted, name_key, printable
from stand.data.databases.subjects import people_by_pairs, subjects_in_pairs
from stand.data.scores.columns import Columns, key_columns, score_columns
from stand.data.scores.lines import data_rows, lone_scores, numbers
from stand.data.tables import CsvTable, find_table, parse_label
from stand.metrics.arrays import Bools, Floats
from stand.model.protocol import pair_array

BOB_COLUMNS = (
    "probe_template_id",
    "probe_subject_id",
    "bio_ref_subject_id",
    "bio_ref_template_id",
    "score",
)
MOST_BYTES = 1000 * MEGABYTE

MOST_COUNTED = 100_000_000
_NEEDED_COLUMNS = ("probe_subject_id", "bio_ref_subject_id", "score")

TemplateId = tuple[str, str]
"""A template's subject and its name."""


@dataclass(frozen=True)
class ScoreFile:
    """One entry per comparison, with NaN for a failure. Some formats name nobody."""

    scores: Floats
    genuine: Bools
    probes: Sequence[TemplateId] = ()
    references: Sequence[TemplateId] = ()
    groups: dict[TemplateId, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    folds: Sequence[str] = ()
    distances: bool = False
    source: str | None = None
    """The digests of the files that were read."""
    trials: bool = False
    """Whether these are chosen pairs, which are no search of a gallery even if none is lacking."""
    doubts: Sequence[str] = ()
    misread: str | None = None
    """A sign that the file is of another kind than it was taken for."""


def read_scores(path: Path, columns: str | None = None, key: Path | None = None) -> ScoreFile:
    text = read_text(path, MOST_BYTES)
    if not (columns or key) and (table := find_table(path, text, _NEEDED_COLUMNS)):
        return replace(_from_bob_table(path, table), source=source_digest(path))
    read, doubts = score_columns(path, text, columns, keyed=key is not None), list[str]()
    if not {"score", "distance"} & read.cells.keys():
        raise StandError(f"{path} has no column of scores. Name it, as in --columns score=NAME.")
    if key:
        read = _with_key(read, key_columns(key, read_text(key, MOST_BYTES)), doubts)
    source = " ".join(source_digest(each) for each in (path, key) if each)
    found = _from_columns(read, doubts, encoded="%" in text)
    return replace(found, distances="distance" in read.cells, source=source, doubts=doubts)


def source_digest(path: Path) -> str:
    return file_digest(path)[:16]


def read_genuine_and_impostor(genuine: Path, impostor: Path, histogram: bool = False) -> ScoreFile:
    sides, headings = [], set()
    for path in (genuine, impostor):
        text = read_text(path, MOST_BYTES)
        mixed = find_table(path, text, _NEEDED_COLUMNS) is not None
        rows = [] if mixed else list(data_rows(path, text, lone=True))
        firsts, lasts = ({cells[at] for _, cells in rows if len(cells) > 1} for at in (0, -1))
        if mixed or any(
            len(each) == 2 and {*map(parse_label, each)} == {True, False}
            for each in (firsts, lasts)
        ):
            raise StandError(
                f"{path} holds both genuine and impostor scores. Import it alone, without "
                "--genuine and --impostor."
            )
        sides.append(lone_scores(path, rows))
        headings.add(name_key(text[:100].partition("\n")[0]).rpartition(",")[2])
    misread = None
    if histogram:
        sides[1] = _from_histogram(impostor, sides[1])
    elif _looks_like_histogram(*sides):
        misread = (
            f"{impostor} looks like a histogram, whose line n counts the scores equal to n, but "
            "was read as scores. If it is one, these figures are wrong: give --histogram."
        )
    labels = np.repeat([True, False], [len(side) for side in sides])
    source = " ".join(map(source_digest, (genuine, impostor)))
    found = ScoreFile(np.concatenate(sides), labels, source=source, misread=misread)
    return replace(found, distances=headings == {"distance"})


def _are_counts(values: Floats) -> Bools:
    return np.asarray(np.isfinite(values) & (values >= 0) & (values == np.floor(values)))


def _from_histogram(path: Path, counts: Floats) -> Floats:
    if not _are_counts(counts).all():
        wrong = counts[_are_counts(counts).argmin()]
        raise StandError(
            f"{path} holds {wrong:g}, but a histogram has only counts. Leave out --histogram."
        )
    if counts.sum() > MOST_COUNTED:
        raise StandError(
            f"{path} counts {counts.sum():,.0f} scores; the limit is {MOST_COUNTED:,}."
        )
    return np.arange(len(counts), dtype=float).repeat(counts.astype(np.int64))


def _looks_like_histogram(genuine: Floats, impostor: Floats) -> bool:
    """Counts are whole, and each is like its neighbour. Scores in a file's order are not."""
    if len(impostor) < 5 or not (
        _are_counts(impostor).all() and _are_counts(genuine[genuine == genuine]).all()
    ):
        return False
    heights = np.log1p(impostor)
    return bool(np.mean(np.diff(heights) ** 2) < 0.6 * heights.var())


def _from_bob_table(path: Path, table: CsvTable) -> ScoreFile:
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
                (printable(name.removeprefix("probe_")), printable(row[name]))
                for name in grouping
                if row[name]
            )
        if "fold" in row:
            folds.append(row["fold"])
        if "genuine" in row:
            stated.append(row["genuine"])
    scores = numbers(path, cells)
    read = Columns(path, [line for line, _ in cells], {"label": stated, "fold": folds})
    genuine = read.labels() if stated else _same_subject(probes, references)
    found = ScoreFile(
        scores, genuine, probes, references, groups, read.folds(), column == "distance"
    )
    if attacks := sum("attack_type" in dict(own) for own in groups.values()):
        return replace(
            found,
            doubts=[
                f"{counted(attacks, 'probe')} with an attack type count as the people whom they "
                "imitate. Leave those rows out."
            ],
        )
    return found


def _with_key(scores: Columns, key: Columns, doubts: list[str]) -> Columns:
    """The key's trials, each with its score, joined by name where both files have names."""
    scored, asked = scores.pairs(), key.pairs()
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
    cells = {role: [column[row] for row in order] for role, column in scores.cells.items()}
    return Columns(scores.path, [scores.lines[row] for row in order], cells | key.cells)


def _from_columns(read: Columns, doubts: list[str], encoded: bool) -> ScoreFile:
    cells, scores, pairs = read.cells, read.scores(), read.pairs()
    genuine = read.labels() if "label" in cells else None
    if pairs and genuine is not None and [a == b for a, b in pairs] == genuine.tolist():
        # The names are people's, since they are equal in just the genuine rows.
        cells = {"reference_subject": cells["reference"], "test_subject": cells["test"]}
    folds = read.folds()
    if {"reference_subject", "test_subject"} <= cells.keys():
        # An export percent-encodes the names, since bob's formats cannot hold spaces.
        decoded = partial(unquote, errors="surrogateescape") if encoded else str
        names, lines = _Names(read.path), read.lines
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
        same = _same_subject(probes, references)
        if genuine is not None and (same != genuine).any():
            raise StandError(
                f"{read.path}, line {lines[int((same != genuine).argmax())]}: the label and the "
                "two subjects disagree. If the label is an algorithm's answer, remove its column."
            )
        return ScoreFile(scores, same, probes, references, folds=folds, trials="test" not in cells)
    if genuine is None:
        raise StandError(
            f"{read.path} does not say which comparisons are genuine. Name the file that does with "
            "--key, or its own column with --columns."
        )
    if pairs is None:
        return ScoreFile(scores, genuine, folds=folds)
    return _from_trials(read, pairs, scores, genuine, doubts)


def _from_trials(
    read: Columns,
    pairs: Sequence[tuple[str, str]],
    scores: Floats,
    genuine: Bools,
    doubts: list[str],
) -> ScoreFile:
    """The names are files'. Who is on them follows from their folders and from the labels."""
    index: dict[str, int] = {}
    sides = np.array([[index.setdefault(name, len(index)) for name in pair] for pair in pairs])
    if "" in index:
        line = read.lines[int((sides == index[""]).any(axis=1).argmax())]
        raise StandError(f"{read.path}, line {line}: a name is empty. Fill it in.")
    if (own := sides[:, 0] == sides[:, 1]).any():
        doubts.append(
            f"{counted(int(own.sum()), 'self-pair')}, first on line {read.lines[int(own.argmax())]}"
            ": a file compared with itself flatters the FRR. Leave such lines out."
        )
    names = [printable(normalize("NFC", name)) for name in index]
    listed = pair_array(sides[:, 0], sides[:, 1], genuine)
    people = people_by_pairs(subjects_in_pairs(names, listed), listed)
    parties = list(zip(people, names, strict=True))
    references, probes = ([parties[n] for n in side] for side in sides.T.tolist())
    return ScoreFile(scores, genuine, probes, references, folds=read.folds(), trials=True)


class _Names:
    """Hands out one object per template, and refuses a subject that is spelled in two ways."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._parties: dict[tuple[str, str | None], TemplateId] = {}
        self._spellings: dict[str, str] = {}

    def party(self, line: int, subject: str, name: str | None) -> TemplateId:
        if (subject, name) not in self._parties:
            if not subject:
                raise StandError(f"{self._path}, line {line}: a subject is empty. Fill it in.")
            own = normalize("NFC", subject)
            if (first := self._spellings.setdefault(name_key(own), own)) != own:
                raise StandError(
                    f'{self._path}, line {line}: the subjects "{first}" and "{subject}" differ '
                    "only in letter case or spaces. Spell one person in one way."
                )
            self._parties[subject, name] = (
                printable(own),
                printable(normalize("NFC", name or own)),
            )
        return self._parties[subject, name]


def _same_subject(probes: Sequence[TemplateId], references: Sequence[TemplateId]) -> Bools:
    return np.array([a[0] == b[0] for a, b in zip(probes, references, strict=True)], np.bool_)
