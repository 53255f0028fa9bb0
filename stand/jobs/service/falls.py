"""Finding the day from which a door has accepted fewer of its searches, and where."""

from collections.abc import Iterator
from datetime import date

import numpy as np
from scipy import special

from stand.jobs.service.logs.log import SearchLog
from stand.jobs.service.records import Fall
from stand.metrics.arrays import Floats, Ints

LEAST_FALL = 0.03
"""The share of strangers varies too, so less than this says little about the door."""
_FEWEST_WEEKS, _CHANCE = 2, 0.0002
_COLLAPSE, _MOST_DAYS, _FEWEST_EARLIER_DAYS, _NIGHTLY_CHANCE = 0.2, 14, 3, 3e-7
_CHANCE_WHILE_NEW = 1e-4
"""A log has under two weeks of days on few nights, so each of those may take more risk."""

_Places = dict[tuple[str | None, str | None], Floats]
"""The searches and the accepted ones of each period: of the whole log, and by column and value."""


def fall_in(log: SearchLog) -> Fall | None:
    """One that lasts to the end of the log comes before one that is over."""
    if log.days is None or not log.days.any():
        return None
    days = np.unique(log.columns["time"][0])
    days = days[days > 0]
    places = _by_day(log, days)
    slow, sudden = _of_weeks(days, places), _of_the_last_days(days, places)
    # Days tell better when it began, unless it began long before them.
    return sudden if sudden and not (slow and slow.lasts and slow.days > _MOST_DAYS) else slow


def _by_day(log: SearchLog, days: Ints) -> _Places:
    assert log.days is not None
    of_search, accepted = days.searchsorted(log.days, "right"), log.best >= 0

    def counted(numbers: Ints | int, groups: int) -> Floats:
        cells = np.multiply(numbers, len(days) + 1, dtype=np.int64) + of_search
        counts = [
            np.bincount(c, minlength=groups * (len(days) + 1)) for c in (cells, cells[accepted])
        ]
        return np.array(counts, np.float64).reshape(2, groups, -1)[..., 1:]

    places: _Places = {(None, None): counted(0, 1)[:, 0]}
    for column, (values, numbers) in log.columns.items():
        if column != "time" and sum(map(bool, values)) > 1:
            counts = counted(numbers, len(values))
            places |= {(column, value): counts[:, at] for at, value in enumerate(values) if value}
    return places


def _of_the_last_days(days: Ints, places: _Places) -> Fall | None:
    """A collapse, too recent for weeks to show. Its days are held against how days have varied."""
    found = []
    for place, counts in places.items():
        own, (searches, taken) = days[counts[0] > 0], counts[:, counts[0] > 0]
        chance = (_CHANCE_WHILE_NEW if len(days) <= _MOST_DAYS else _NIGHTLY_CHANCE) / len(places)
        for start in range(max(_FEWEST_EARLIER_DAYS, len(own) - _MOST_DAYS), len(own) - 1):
            before, since = (taken[at].sum() / searches[at].sum() for at in _sides(start))
            # One visitor who is turned away can spoil a day, but hardly two.
            low = taken[start:] / searches[start:] < (before + since) / 2
            if before - since < _COLLAPSE or low.sum() < 2 or not low[0]:
                continue
            if surprise := _beyond_chance(searches, taken, start, chance):
                first, length = str(date.fromordinal(own[start])), int(own[-1] - own[start]) + 1
                fall = Fall(first, length, True, float(before), float(since), *place)
                found.append((surprise, fall))
    return max(found, key=lambda each: each[0])[1] if found else None


def _sides(start: int) -> tuple[slice, slice]:
    return slice(start), slice(start, None)


def _beyond_chance(searches: Floats, taken: Floats, start: int, chance: float) -> float:
    """How much better two shares explain these days than one does, or 0 if chance would do.

    The searches of a visit or a day are alike, which shows as days that differ by more than chance.
    """
    made, won = (np.array([each[at].sum() for at in _sides(start)]) for each in (searches, taken))
    shares = np.where(np.arange(len(searches)) < start, *(won + 0.5) / (made + 1))
    squares = (taken - shares * searches) ** 2 / (shares * (1 - shares) * searches.clip(1))
    if (freedom := np.count_nonzero(searches) - 2) < 1:
        return 0
    gain = 2 * (_likelihood(made, won).sum() - _likelihood(made.sum(), won.sum()))
    surprise = float(np.sqrt(max(gain, 0) / max(1, squares.sum() / freedom)))
    return surprise if surprise > -special.stdtrit(freedom, chance) else 0


def _of_weeks(days: Ints, by_day: _Places) -> Fall | None:
    firsts, starts = np.unique(days - (days - 1) % 7, return_index=True)
    mondays = [str(date.fromordinal(day)) for day in firsts.tolist()]
    places = {place: np.add.reduceat(counts, starts, axis=1) for place, counts in by_day.items()}
    found = [
        (span[1] == len(mondays), surprise, place, span)
        for place, counts in places.items()
        for surprise, span in _clearest(
            counts, by_day[place], np.append(starts, len(days)), len(places)
        )
    ]
    if not found:
        return None
    # A fall at one site shows in the whole log too, but more clearly at that site.
    lasts, _, place, (start, end) = max(found, key=lambda each: each[:2])
    searches, taken = places[place]
    before, since = (
        taken[at].sum() / searches[at].sum() for at in (slice(start), slice(start, end))
    )
    return Fall(mondays[start], 7 * (end - start), lasts, float(before), float(since), *place)


def _clearest(
    by_week: Floats, by_day: Floats, first_days: Ints, places: int
) -> Iterator[tuple[float, tuple[int, int]]]:
    """The span of weeks that a fall explains best, if it is large and beyond chance.

    It comes with its distance from no fall, in standard errors.
    """
    (searches, taken), weeks = by_week, by_week.shape[1]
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
    # Whole weeks may differ by more than their days explain.
    expected = np.where(np.arange(end) < start, before, during)
    pooled = won[end] / made[end]
    squares = (taken[:end] - expected * searches[:end]) ** 2 / searches[:end].clip(1)
    spread = max(
        pooled * (1 - pooled), squares.sum() / max(1, np.count_nonzero(searches[:end]) - 2)
    )
    surprise = (before - during) / np.sqrt(spread * (1 / made[start] + 1 / inside[0][at]))
    chance, days = _CHANCE / places / len(starts), by_day[:, : first_days[end]]
    if surprise > -special.ndtri(chance) and _beyond_chance(
        days[0], days[1], first_days[start], chance
    ):
        # A last week or two that cannot be told from the fall do not end it.
        later = (won[-1] - won[end]) / max(1, made[-1] - made[end])
        error = np.sqrt(spread / max(1, made[-1] - made[end]))
        is_over = end < weeks and later > (before + during) / 2 and later - during > 2 * error
        yield float(surprise), (start, end if is_over else weeks)


def _likelihood(made: Floats, won: Floats) -> Floats:
    return np.asarray(special.xlogy(won, won / made) + special.xlogy(made - won, 1 - won / made))
