"""pyeer's two files: one of genuine scores, and one of impostor scores or their histogram."""

from pathlib import Path

import numpy as np

from stand.common.errors import StandError
from stand.common.files import read_text
from stand.common.text import name_key
from stand.data.tables import find_table, parse_label
from stand.jobs.exchange.formats.bob import BOB_NEEDS
from stand.jobs.exchange.formats.lines import data_rows, lone_scores
from stand.jobs.exchange.formats.rows import MOST_BYTES, ScoreFile, source_digest
from stand.metrics.arrays import Bools, Floats

MOST_COUNTED = 100_000_000


def read_genuine_and_impostor(
    genuine: Path, impostor: Path, histogram: bool | None = None
) -> ScoreFile:
    sides, headings = [], set()
    for path in (genuine, impostor):
        text = read_text(path, MOST_BYTES)
        mixed = find_table(path, text, BOB_NEEDS) is not None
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
    if histogram:
        sides[1] = _from_histogram(impostor, sides[1])
    elif histogram is None and _looks_like_histogram(*sides):
        raise StandError(
            f"{impostor} looks like a histogram, whose line n counts the scores equal to n. If it "
            "is one, give --histogram. If its lines are scores, give --no-histogram."
        )
    labels = np.repeat([True, False], [len(side) for side in sides])
    source = " ".join(map(source_digest, (genuine, impostor)))
    return ScoreFile(
        np.concatenate(sides), labels, distances=headings == {"distance"}, source=source
    )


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
