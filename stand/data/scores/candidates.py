"""Searches that list only their best candidates: NIST's 1:N log, or a table with a rank."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from stand.common.errors import StandError
from stand.common.text import counted
from stand.data.databases.subjects import merged
from stand.data.scores.columns import Columns
from stand.data.tables import parse_label
from stand.metrics.arrays import Floats

_CHANCE = 1e-6


def without_gaps(log: Columns) -> Columns:
    """A row with no candidate shows that its search was made. It borrows a name, to stay."""
    flags = log.cells.get("assigned", ["1"] * len(log.lines))
    names = log.cells.get("reference") or log.cells["reference_subject"]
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
    mates = [(s, t) for s, t, mated in zip(first, second, genuine, strict=True) if mated]
    if lacking := [search for search, _ in mates if search not in searches]:
        raise StandError(
            f"{log.path} lacks {counted(len(lacking), 'search', 'searches')} of {key.path}, "
            "such as "
            f"{lacking[0]}. Check that the two belong together; a failed search needs a row."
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
