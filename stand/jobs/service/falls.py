"""Finding the week from which a door has accepted fewer of its searches, and where."""

from collections.abc import Iterator

import numpy as np
from scipy import special

from stand.jobs.service.logs.log import SearchLog
from stand.jobs.service.records import Fall
from stand.jobs.service.traffic import WEEK, columns_of
from stand.metrics.arrays import Bools, Floats, Ints

LEAST_FALL = 0.03
"""The share of strangers varies too, so less than this says little about the door."""
_FEWEST_WEEKS, _CHANCE = 2, 0.005


def fall_in(log: SearchLog) -> Fall | None:
    """One that lasts to the latest week comes before one that is over."""
    columns = columns_of(log)
    if WEEK not in columns:
        return None
    weeks, of_search = columns.pop(WEEK)
    is_dated, accepted = np.array([bool(week) for week in weeks]), log.best >= 0
    whole = _by_week(of_search, accepted, 1, len(weeks))[:, 0, is_dated]
    places: dict[tuple[str | None, str | None], Floats] = {(None, None): whole}
    for column, (values, numbers) in columns.items():
        cells = numbers.astype(np.int64) * len(weeks) + of_search
        counts = _by_week(cells, accepted, len(values), len(weeks))
        if sum(map(bool, values)) > 1:
            places |= {(column, v): counts[:, at, is_dated] for at, v in enumerate(values) if v}
    mondays = [week for week in weeks if week]
    found = [
        (span[1] == len(mondays), surprise, place, span)
        for place, counts in places.items()
        for surprise, span in _clearest(counts[0], counts[1], len(places))
    ]
    if not found:
        return None
    # A fall at one site shows in the whole log too, but more clearly at that site.
    lasts, _, place, (start, end) = max(found, key=lambda each: each[:2])
    searches, taken = places[place]
    before, since = (
        taken[at].sum() / searches[at].sum() for at in (slice(start), slice(start, end))
    )
    return Fall(mondays[start], end - start, lasts, float(before), float(since), *place)


def _by_week(cells: Ints, accepted: Bools, groups: int, weeks: int) -> Floats:
    """The searches and the accepted ones, for each group and week."""
    counts = [np.bincount(each, minlength=groups * weeks) for each in (cells, cells[accepted])]
    return np.array(counts, np.float64).reshape(2, groups, weeks)


def _clearest(
    searches: Floats, taken: Floats, places: int
) -> Iterator[tuple[float, tuple[int, int]]]:
    """The span of weeks that a fall explains best, if it is large and beyond chance.

    It comes with its distance from no fall, in standard errors.
    """
    weeks = len(searches)
    starts, ends = np.triu_indices(weeks + 1, _FEWEST_WEEKS)
    made, won = (np.append(0, each.cumsum()) for each in (searches, taken))
    usable = (made[starts] > 0) & (made[ends] > made[starts])
    if not usable.any():
        return
    starts, ends = starts[usable], ends[usable]
    inside = made[ends] - made[starts], won[ends] - won[starts]
    outside = made[-1] - inside[0], won[-1] - inside[1]
    # The likeliest span has one share inside it, and another in all the other weeks.
    fits = _likelihood(*inside) + _likelihood(*outside)
    fits[inside[1] / inside[0] >= outside[1] / outside[0]] = -np.inf
    start, end = int(starts[at := fits.argmax()]), int(ends[at])
    before, during = won[start] / made[start], inside[1][at] / inside[0][at]
    shares = taken / searches.clip(1)
    low_weeks = np.count_nonzero(((shares < before - LEAST_FALL / 2) & (searches > 0))[start:end])
    if before - during < LEAST_FALL or low_weeks < _FEWEST_WEEKS:
        return
    # One visitor's searches are alike, which shows as weeks that differ by more than chance.
    expected = np.where(np.arange(end) < start, before, during)
    pooled = won[end] / made[end]
    squares = (taken[:end] - expected * searches[:end]) ** 2 / searches[:end].clip(1)
    spread = max(
        pooled * (1 - pooled), squares.sum() / max(1, np.count_nonzero(searches[:end]) - 2)
    )
    surprise = (before - during) / np.sqrt(spread * (1 / made[start] + 1 / inside[0][at]))
    if surprise > -special.ndtri(_CHANCE / places / len(starts)):
        # A last week or two that cannot be told from the fall do not end it.
        later = (won[-1] - won[end]) / max(1, made[-1] - made[end])
        error = np.sqrt(spread / max(1, made[-1] - made[end]))
        is_over = end < weeks and later > (before + during) / 2 and later - during > 2 * error
        yield float(surprise), (start, end if is_over else weeks)


def _likelihood(made: Floats, won: Floats) -> Floats:
    return np.asarray(special.xlogy(won, won / made) + special.xlogy(made - won, 1 - won / made))
