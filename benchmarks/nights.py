"""How often the monitor raises a false alarm, when an unchanged door is checked every night.

Usage: python benchmarks/nights.py [YEARS]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

from stand.jobs.service.logs.log import SearchLog
from stand.jobs.service.monitoring import alarms
from stand.jobs.service.policy_record import Deployment
from stand.model.decision import Status
from stand.model.kinds import Rates
from stand.model.requirements import Expected

LIMIT = 0.01


def policy_at(threshold: float, limit: float) -> Deployment:
    rates = {"far": Expected(limit, limit, limit), "frr": Expected(0, 1), "rates": Rates.PER_TEST}
    return Deployment(
        tested="",
        algorithm="a",
        status=Status.PASS,
        threshold=threshold,
        accept="above",
        gallery=200,
        fpir_max=limit,
        confidence=0.95,
        proved=True,
        **rates,
    )


def year_of_a_door(rng: np.random.Generator, people: int, fpir: float) -> SearchLog:
    """Nothing changes. A visit's searches are alike, days differ, and weekends are quiet.

    Some people draw far more false matches than others, and one visit in ten is a stranger's.
    """
    days = np.arange(365)
    day = days.repeat(rng.poisson(np.where(days % 7 < 5, 1, 0.3) * max(12, people)))
    prone = rng.gamma(2, size=people)
    who, lengths = rng.integers(people, size=len(day)), rng.geometric(0.5, len(day))
    of_the_day = rng.lognormal(-0.125, 0.5, (2, 365))[:, day]
    matched = rng.random(len(day)) < fpir * prone[who] / prone.mean() * of_the_day[0]
    refused = rng.random(len(day)) < 0.1 * of_the_day[1]
    day, who, matched, refused = (each.repeat(lengths) for each in (day, who, matched, refused))
    refused |= rng.random(len(day)) < 0.03
    best = np.where(refused, -1, who + 1)
    other = (who + rng.integers(1, people, len(day))) % people + 1
    names, dated = list(map(str, range(people + 1))), {"time": ([*738_000 + days], day)}
    runner_up = np.where(matched & ~refused, other, -1)
    return SearchLog(best, runner_up, np.ones(len(day)), names, np.ones(len(day), bool), dated)


def raises_an_alarm(log: SearchLog, policy: Deployment, every: int = 1) -> bool:
    """On any night, with the log up to that night."""
    days, day = log.columns["time"]
    for night in range(1, len(days) + 1, every):
        so_far = slice(day.searchsorted(night))
        arrays = {name: v[so_far] for name, v in vars(log).items() if isinstance(v, np.ndarray)}
        part = replace(log, **arrays, columns={"time": (days[:night], day[so_far])})
        if len(part.best) and any(c.status is Status.FAIL for c in alarms(policy, part)):
            return True
    return False


def one_year(people: int, fpir: float, seed: int) -> bool:
    log = year_of_a_door(np.random.default_rng([people, seed, 1]), people, fpir)
    return raises_an_alarm(log, policy_at(0, LIMIT))


def main() -> None:
    """A proved threshold is truly within its limit, and mostly well within it."""
    years = int(sys.argv[1]) if sys.argv[1:] else 100
    with ProcessPoolExecutor() as pool:
        for people in (6, 200):
            for fpir in (0.005, 0.009):
                count = sum(pool.map(partial(one_year, people, fpir), range(years)))
                print(f"{people} people at {fpir:.1%}: an alarm in {count} of {years} years")


if __name__ == "__main__":
    main()
