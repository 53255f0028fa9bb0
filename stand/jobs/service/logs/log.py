"""A log with a row for each candidate of each search, read in blocks so that a long one fits."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.common.columns import Chosen
from stand.common.errors import StandError
from stand.common.machine import cores
from stand.common.progress import notice, notice_near_twins
from stand.common.text import name_key, printable
from stand.data.tables import CsvTable
from stand.jobs.service.logs.days import ordinals
from stand.jobs.service.logs.header import table_of_log
from stand.metrics.arrays import Bools, Floats, Ints

MOST_GROUPS = 200
_MOST_THREADS, _NEAR_RUNS = 4, 8
_MOST_REPEATS = 1.1
_NOBODY = ("", "-", "-1", "unknown", "none", "null", "nan", "\\n")


@dataclass(frozen=True, eq=False)
class SearchLog:
    """For each search, the best two people beyond the threshold, or -1, and the best's score.

    `columns` has the days of `time` and the values of each group, and each search's place in them.
    """

    best: Ints
    runner_up: Ints
    scores: Floats
    people: list[str]
    lists_several: Bools
    columns: dict[str, tuple[list[Any], Ints]]

    @cached_property
    def days(self) -> Ints | None:
        """Each search's day as an ordinal, or 0."""
        if "time" not in self.columns:
            return None
        days, places = self.columns["time"]
        return np.asarray(np.array(days, np.int32).take(places))


def read_log(
    path: Path, threshold: float, sign: int, chosen: Chosen, dates: str | None
) -> SearchLog:
    # Imported late: no other command should wait for Arrow.
    from stand.jobs.service.logs.blocks import parsed, raw_blocks

    table = table_of_log(path, chosen)
    stated = name_key(table.header[table.names.index("score")])
    if stated == ("distance" if sign > 0 else "similarity"):
        own, others = ("distances", "similarities")[::sign]
        raise StandError(
            f"{path} has {own}, and the policy's threshold is for {others}. Log the scores that "
            "the policy was made from, or make one from scores like the log's."
        )
    gathered, count = _Gathered(table, threshold * sign), min(cores(), _MOST_THREADS)
    with ThreadPoolExecutor(count) as threads:
        sent = (
            threads.submit(parsed, table, sign, *block) for block in enumerate(raw_blocks(table))
        )
        waiting = deque(islice(sent, count + 1))
        while waiting:
            if block := waiting.popleft().result():
                gathered.add(block)
            waiting.extend(islice(sent, 1))
    return gathered.by_search(sign, dates)


class _Numbering(dict[str, int]):
    """Numbers texts as they come, and nobody as 0. Spellings that differ only in case are one."""

    def __init__(self) -> None:
        self.names, self._by_key = [""], dict.fromkeys(_NOBODY, 0)

    def __missing__(self, cell: str) -> int:
        name = printable(cell.strip().strip('"'))
        self[cell] = self._by_key.setdefault(name_key(name), len(self.names))
        self.names += [name] if self[cell] == len(self.names) else []
        return self[cell]

    def of(self, values: list[str], places: NDArray[Any]) -> NDArray[np.int32]:
        return np.array([self[value] for value in values], np.int32).take(places)


class _Gathered:
    """It keeps a few bytes for each run of a search's rows, and for each row that matches."""

    def __init__(self, table: CsvTable, level: float) -> None:
        self._path, self._level, self._runs = table.path, level, 0
        self._people = _Numbering()
        self._columns = {name: _Numbering() for name in table.columns}
        self._values: dict[str, list[NDArray[Any]]] = {}
        self._kept: dict[str, list[NDArray[Any]]] = {}

    def add(self, block: Any) -> None:
        searches, starts, scores = block.searches, block.starts, block.scores
        people = self._people.of(*block.people) * ~np.isnan(scores)
        runs, several = starts.cumsum(dtype=np.int32) - 1, np.zeros(len(searches), np.bool_)
        several[runs[1:].compress(_differ(people[1:] * ~starts[1:], people[:-1]))] = True
        for name in block.columns.keys() & self._columns.keys():
            values = self._columns[name].of(*block.columns[name])
            self._values.setdefault(name, []).append(
                values if name == "time" else values.astype(np.uint8)
            )
            if name != "time" and len(self._columns[name].names) > MOST_GROUPS + 1:
                notice(f'The column "{name}" has over {MOST_GROUPS} values, so it gives no groups.')
                del self._columns[name], self._values[name]
        matches = np.flatnonzero((scores > self._level) & (people > 0))
        kept = {
            "search": searches,
            "moment": block.moments,
            "first": people.compress(starts),
            "several": several,
            "run": runs[matches] + self._runs,
            "person": people[matches],
            "score": scores[matches].astype(np.float32),
        }
        for name, part in kept.items():
            self._kept.setdefault(name, []).append(part)
        self._runs += len(searches)

    def by_search(self, sign: int, dates: str | None) -> SearchLog:
        if not self._runs:
            raise StandError(f"{self._path} has no searches under its header.")

        def whole(name: str) -> NDArray[Any]:
            return np.concatenate(self._kept.pop(name))

        keys, columns = whole("search"), dict[str, tuple[list[Any], Any]]()
        for name in sorted(self._values, key=lambda name: (name != "time", name)):
            columns[name] = self._columns[name].names, np.concatenate(self._values.pop(name))
        for name in columns.keys() - {"time"}:
            notice_near_twins(name, columns[name][0])
        notice_near_twins("person", self._people.names)
        if "time" in columns:  # a counter may start again each day
            days, places = columns["time"] = (
                ordinals(self._path, columns["time"][0], dates),
                columns["time"][1],
            )
            keys += np.array(days, np.uint64).take(places)
        first, lists_several = whole("first"), whole("several")
        firsts, of_run = _distinct(keys, whole("moment"), stand_together=lists_several.mean() > 0.5)
        count, is_scattered = len(firsts), len(keys) > 2 * len(firsts)
        several = np.zeros(count, np.bool_)
        several[of_run.compress(lists_several | _differ(first, first[firsts][of_run]))] = True
        searches, people, scores = of_run.take(whole("run")), whole("person"), whole("score")
        del keys, of_run, first
        best, top = _best(searches, people, scores, count)
        if np.count_nonzero(people == best.take(searches)) > _MOST_REPEATS * count and is_scattered:
            raise StandError(
                f"In {self._path} the same search stands in many places, with one person several "
                "times. If its numbers start again, add a column of times, or give --columns "
                "search=- if each row is a search."
            )
        others = np.flatnonzero(people != best.take(searches))
        runner_up = _best(searches[others], people[others], scores[others], count)[0]
        several[searches[others]] = True
        columns = {
            name: (values, places.take(firsts)) for name, (values, places) in columns.items()
        }
        return SearchLog(best, runner_up, top * sign, self._people.names, several, columns)


def _differ(people: NDArray[Any], others: NDArray[Any]) -> Bools:
    return np.asarray((people != others) & (people > 0) & (others > 0))


def _distinct(
    keys: NDArray[np.uint64], moments: NDArray[np.uint32], stand_together: bool
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Where each search first stands, and each run's search. Few keys repeat, so only those are
    ordered. A counter may wrap, so runs that lie far apart are one search only if they share
    their moment, and the log does not keep a search's rows together.
    """
    ordered = np.sort(keys)
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    del ordered
    marked = np.zeros(1 << 22, np.bool_)
    marked[repeated >> np.uint64(42)] = True
    maybe, firsts = (
        np.flatnonzero(marked.take((keys >> np.uint64(42)).view(np.int64))),
        np.arange(len(keys), dtype=np.int32),
    )
    maybe = maybe[keys[maybe].argsort(kind="stable")]
    is_new = np.diff(maybe, prepend=-1) > _NEAR_RUNS
    is_new[:1], is_new[1:] = True, is_new[1:] | (keys[maybe][1:] != keys[maybe][:-1])
    leaders = maybe[is_new]
    if not stand_together:
        _, earliest, places = np.unique(
            keys[leaders] + moments[leaders], return_index=True, return_inverse=True
        )
        leaders = leaders[earliest][places]
    firsts[maybe] = leaders[is_new.cumsum() - 1]
    new = firsts == np.arange(len(keys), dtype=np.int32)
    return firsts.compress(new), (new.cumsum(dtype=np.int32) - 1).take(firsts)


def _best(searches: Ints, people: Ints, scores: NDArray[Any], count: int) -> tuple[Any, Any]:
    top, who = np.full(count, -np.inf, np.float32), np.full(count, -1, np.int32)
    np.maximum.at(top, searches, scores)
    tops = scores == top.take(searches)
    who[searches[tops]] = people[tops]
    return who, top
