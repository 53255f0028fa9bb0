"""Searches that list only their best candidates: NIST's 1:N log, or a table with a rank."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from stand.common.errors import StandError
from stand.common.numbers import number_in
from stand.common.text import counted
from stand.data.databases.subjects import merged
from stand.data.tables import parse_label
from stand.jobs.exchange.formats.columns import Columns
from stand.metrics.arrays import Floats

_CHANCE = 1e-6
_NO_MATE = ("", "-", "-1", "none", "nan", "null", "unknown")


def without_gaps(log: Columns) -> Columns:
    """A row with no candidate shows that its search was made. It borrows a name, to stay."""
    flags = log.cells.get("assigned", ["1"] * len(log.lines))
    if (names := log.cells.get("reference") or log.cells.get("reference_subject")) is None:
        raise StandError(
            f"No column of {log.path} names the candidates. Say which, as in --columns "
            "reference=NAME."
        )
    for line, rank in zip(log.lines, log.cells["rank"], strict=True):
        if math.isnan(number_in(rank)):
            raise StandError(
                f'{log.path}, line {line}: the rank is "{rank}". Mend the line, or remove it.'
            )
    filled = [bool(name and parse_label(flag)) for name, flag in zip(names, flags, strict=True)]
    if not any(filled):
        raise StandError(f"{log.path} lists no candidate. Check that it is the right file.")
    cells = log.cells | {"assigned": ["1" if each else "0" for each in filled]}
    for role in cells.keys() & {"reference", "reference_subject", "score", "distance"}:
        other = cells[role][filled.index(True)]
        cells[role] = [
            cell if each else other for cell, each in zip(cells[role], filled, strict=True)
        ]
    return replace(log, cells=cells)


def with_mates(log: Columns, key: Columns) -> Columns:
    """The key needs only each search's mates. A search that has none is a stranger's."""
    if "reference" not in log.cells or "reference" not in key.cells:
        raise StandError(
            f"{key.path} must name each search and its mate, as {log.path} names its candidates."
        )
    searches, templates = set(log.cells["test"]), set(log.cells["reference"])
    sides = key.cells["reference"], key.cells["test"]
    # NIST puts the search first, which settles it where both readings fit alike.
    first, second = max(
        (sides[::-1], sides) if key.header else (sides, sides[::-1]),
        key=lambda s: (
            sum(map(searches.__contains__, s[0])) + sum(map(templates.__contains__, s[1]))
        ),
    )
    genuine = key.labels() if "label" in key.cells else [True] * len(first)
    mates = [
        (s, t)
        for s, t, mated in zip(first, second, genuine, strict=True)
        if mated and t.lower() not in _NO_MATE
    ]
    if lacking := [search for search, _ in mates if search not in searches]:
        raise StandError(
            f"{log.path} lacks {counted(len(lacking), 'search', 'searches')} of {key.path}, "
            "such as "
            f"{lacking[0]}. Check that the two belong together; a failed search needs a row."
        )
    if not templates.intersection(template for _, template in mates):
        raise StandError(
            f"No mate in {key.path} is a candidate in {log.path}, such as {min(templates)}. Use "
            "the same names in both."
        )
    by_search: dict[str, list[str]] = {}
    for search, template in mates:
        by_search.setdefault(search, []).append(template)
    person = merged(by_search.values())
    listed = set(zip(log.cells["test"], log.cells["reference"], strict=True))
    missed = [mate for mate in dict.fromkeys(mates) if mate not in listed]
    more = {"test": [s for s, _ in missed], "reference": [t for _, t in missed]}
    cells: dict[str, Sequence[str]] = {
        role: [*c, *more.get(role, ["0"] * len(missed))]
        for role, c in log.cells.items()
        if role != "label"
    }
    owner = {search: person.get(own[0], own[0]) for search, own in by_search.items()}
    cells["test_subject"] = [owner.get(s, f"stranger {s}") for s in cells["test"]]
    cells["reference_subject"] = [person.get(t, t) for t in cells["reference"]]
    return replace(log, lines=[*log.lines, *[0] * len(missed)], cells=cells)


def looks_like_shortlists(probes: Sequence[object], references: int, similarities: Floats) -> bool:
    """Chosen pairs do not come in equal runs for each probe, best first."""
    runs = [len(list(rows)) for _, rows in groupby(probes)]
    if len(set(runs)) != 1 or len(runs) != len(set(probes)) or not 2 < runs[0] < references:
        return False
    # The first of each is passed over, since a list may well start with the genuine pair.
    steps = np.diff(similarities.reshape(len(runs), -1)[:, 1:], axis=1)
    falling = np.count_nonzero((steps < 0).all(axis=1))
    return not (steps > 0).any() and bool(falling * math.lgamma(runs[0]) > -math.log(_CHANCE))
