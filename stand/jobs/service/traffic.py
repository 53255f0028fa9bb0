"""A log's figures, with no labels. At most one person is the right one, so a second is wrong."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import numpy as np

from stand.common.text import natural
from stand.evaluation.estimates import estimate_of
from stand.jobs.service.logs.log import SearchLog
from stand.jobs.service.records import LAST_DAYS, Traffic, Twice
from stand.metrics.arrays import Bools, Ints
from stand.metrics.confidence import bounds, effective_as_seen, effective_by_person
from stand.model.figures import Estimate
from stand.model.requirements import CONFIDENCE

WEEK = "week"
_GROSS = 0.1
ALARM_CONFIDENCE = 0.999
"""Of the lower bounds, which raise an alarm. They are looked at every night."""
_LONGEST_VISIT, _FEWEST_DAYS = 20, 5
_FEWEST_TOGETHER, _MOST_PAIRS = 5, 50


def traffic(
    log: SearchLog, column: str = "", value: str = "", among: Ints | slice = slice(None)
) -> Traffic:
    best = log.best[among]
    searches, accepted = len(best), best >= 0
    people, scores = best[accepted], log.scores[among][accepted]
    if not len(people):
        return Traffic(column, value, searches, 0, None, None, None, None)
    # A visitor's searches are alike, so the mean's error counts people.
    mean, sums = float(scores.mean(dtype=np.float64)), np.bincount(people, scores)
    visits = np.bincount(people)
    error = (
        float(np.linalg.norm(sums - mean * visits)) / len(people)
        if np.count_nonzero(visits) > 30
        else None
    )
    floor = estimate = None
    if (alone := int(np.count_nonzero(accepted & ~log.lists_several[among]))) < len(people):
        days = log.days[among][accepted] if log.days is not None else None
        estimate = _runner_ups(people, days, log.runner_up[among][accepted] >= 0)
        share = len(people) / searches
        rate, low, high = ((x or 0) * share for x in (estimate.rate, estimate.low, estimate.high))
        floor = Estimate(estimate.errors, searches, rate, low, high)
        estimate = replace(estimate, high=min(1, (estimate.high or 0) + alone / len(people)))
    return Traffic(column, value, searches, len(people), mean, error, floor, estimate, alone)


def _runner_ups(people: Ints, days: Ints | None, errors: Bools) -> Estimate:
    """The people are the door's own, and no sample. A visit's searches are alike, and a day's.

    A visit is one person's day or, with no times, a few of their searches in a row.
    """
    if days is None:
        starts = (np.diff(people, prepend=-1) != 0) | (np.arange(len(people)) % _LONGEST_VISIT == 0)
        clusters = [starts.cumsum()]
    else:
        days = (days - days.min()).astype(np.int64)
        visits = days * (int(people.max()) + 1) + people
        clusters = [
            visits if visits.max() < 4 * len(visits) else np.unique(visits, return_inverse=True)[1]
        ]
        clusters += [days] if np.count_nonzero(np.bincount(days)) >= _FEWEST_DAYS else []
    counts = [
        (made := np.bincount(each), np.bincount(each[errors], minlength=len(made)))
        for each in clusters
    ]
    for_high = min(effective_by_person(*each, CONFIDENCE) for each in counts)
    for_low = min(effective_as_seen(*each, ALARM_CONFIDENCE) for each in counts)
    found = estimate_of(int(errors.sum()), len(errors), for_high, CONFIDENCE)
    return replace(
        found, low=bounds(found.rate or 0, for_low, ALARM_CONFIDENCE)[0], effective=for_low
    )


def columns_of(log: SearchLog) -> dict[str, tuple[list[str], Ints]]:
    """The weeks, by their Mondays and the oldest first, and each column of groups."""

    def in_weeks(days: list[int], numbers: Ints) -> tuple[list[str], Ints]:
        mondays = [str(date.fromordinal(day - (day - 1) % 7)) if day else "" for day in days]
        weeks, of_day = np.unique(mondays, return_inverse=True)
        return weeks.tolist(), np.asarray(of_day.astype(np.uint16)[numbers])

    return {
        WEEK if column == "time" else column: in_weeks(*found) if column == "time" else found
        for column, found in log.columns.items()
    }


def latest_parts(log: SearchLog) -> list[Traffic]:
    """The last seven days, and the last two if they are far worse than chance could make them."""
    if log.days is None or not (last := int(log.days.max())):
        return []
    week, days = (
        traffic(
            log, column, str(date.fromordinal(last - n + 1)), np.flatnonzero(log.days > last - n)
        )
        for column, n in ((WEEK, 7), (LAST_DAYS, 2))
    )
    return [week, days] if days.floor and (days.floor.low or 0) > _GROSS else [week]


def parts_of(log: SearchLog) -> Iterator[Traffic]:
    for column, (values, numbers) in columns_of(log).items():
        members = np.split(numbers.argsort(kind="stable"), np.bincount(numbers).cumsum()[:-1])
        for value, own in sorted(
            zip(values, members, strict=False), key=lambda each: natural(each[0])
        ):
            if value and len(own):
                yield traffic(log, column, value, own)


def enrolled_twice(log: SearchLog) -> tuple[Twice, ...]:
    both, count = log.runner_up >= 0, len(log.people)
    first, second = log.best[both].astype(np.int64), log.runner_up[both]
    keys, together = np.unique(
        np.minimum(first, second) * count + np.maximum(first, second), return_counts=True
    )
    ones, others = divmod(keys, count)
    visits = np.bincount(log.best[log.best >= 0], minlength=count)
    either = visits[ones] + visits[others]
    likely = np.flatnonzero((together >= _FEWEST_TOGETHER) & (2 * together >= either))
    return tuple(
        Twice(
            (min(names := (log.people[ones[at]], log.people[others[at]])), max(names)),
            int(together[at]),
            int(either[at]),
        )
        for at in likely[np.argsort(-together[likely], kind="stable")][:_MOST_PAIRS].tolist()
    )
