"""What every kind of rates can say about a run's comparisons."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

import numpy as np

from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.confidence import (
    CONFIDENCE,
    Support,
    Trials,
    effective_by_person,
    interval,
    upper_bound,
)
from stand.metrics.identification import BestScores
from stand.metrics.sweep import Gap, Sweep
from stand.model.figures import OperatingPoint, Rate
from stand.model.kinds import Rates
from stand.model.lacks import Lack, Lacking
from stand.scores.comparisons import Comparisons
from stand.scores.summary import Records

_OUTCOMES = np.array(["success", "false-accept", "false-reject", "both-errors"], object)


class Outcomes(NamedTuple):
    """For each test: its best similarities, its genuine trials, and its errors."""

    own: Floats
    other: Floats
    genuine_trials: Ints
    false_rejects: Ints
    falsely_accepted: Bools

    @property
    def names(self) -> list[str]:
        return list(_OUTCOMES[self.falsely_accepted + 2 * (self.false_rejects > 0)])


@dataclass(frozen=True)
class Counting(ABC):
    """A `level` is a threshold as a similarity. Points have it in the algorithm's own units."""

    comparisons: Comparisons
    rates: ClassVar[Rates]
    no_impostors: ClassVar[Lack] = Lack.NO_IMPOSTORS

    @property
    @abstractmethod
    def trials(self) -> Trials: ...

    @abstractmethod
    def outcomes(self, level: float) -> Outcomes: ...

    @abstractmethod
    def errors(self, level: float | None, genuine: bool, most: int) -> Records:
        """The pairs behind the false rejects or accepts, with -inf for those that got no score.

        Without a level, all of that kind. Where they are very many, it has the `most` worst.
        """

    @classmethod
    @abstractmethod
    def sweep_of(cls, best: BestScores) -> tuple[Rates, Sweep]:
        """The nearest to this kind that each test's best scores alone can give."""

    @property
    def tested(self) -> "Counting":
        """The kind by which single images and groups are judged."""
        return self

    def false_accepts(self, level: float) -> Ints:
        """For each test."""
        return self.outcomes(level).falsely_accepted.astype(np.int64)

    def success(self, level: float) -> float | None:
        return None

    def is_cheap(self, far: float) -> bool:
        """Whether the rates at this FAR can be had without another costly pass."""
        return True

    def deciding(self, far: float) -> tuple[Trials, float]:
        """The trials that set the threshold for this FAR, and the share that may be errors."""
        return self.decidable, far

    @property
    def decidable(self) -> Trials:
        """The trials, provided that they have both a FAR and an FRR."""
        trials = self.trials
        if not trials.sweep.impostor_total:
            raise Lacking(self.no_impostors)
        if not trials.sweep.genuine_total:
            raise Lacking(Lack.NO_GENUINE)
        return trials

    def at(self, level: float) -> OperatingPoint:
        accepts, rejects = rates_at(self.trials, level)
        lack = None if rejects.trials else Lack.NO_GENUINE
        point = point_of(self.rates, level * self.comparisons.sign, accepts, rejects)
        lack = lack if accepts.trials else self.no_impostors
        return replace(point, success=self.success(level), lack=lack)

    def in_gap(self, gap: Gap | None, lack: Lack = Lack.NO_THRESHOLD) -> OperatingPoint:
        return replace(self.at(gap.middle), digits=gap.digits()) if gap else self.without(lack)

    def without(self, lack: Lack) -> OperatingPoint:
        """A point that has trials, but no threshold."""
        sweep = self.trials.sweep
        point = OperatingPoint(self.rates, lack=lack, impostor_trials=sweep.impostor_total)
        return replace(point, genuine_trials=sweep.genuine_total)

    def for_far(self, far: float) -> OperatingPoint:
        trials = self.decidable
        point, effective = self.in_gap(trials.sweep.for_far(far)), trials.support(far).effective
        return replace(point, far_max=far, effective_trials=effective)

    def for_frr(self, frr: float) -> OperatingPoint:
        return self.in_gap(self.decidable.sweep.for_frr(frr), Lack.TOO_MANY_FAILURES)

    def for_ratio(self, ratio: float) -> OperatingPoint:
        return self.in_gap(self.decidable.sweep.for_ratio(ratio))

    def proved(self, far: float, confidence: float) -> OperatingPoint:
        """The laxest point whose bound on the FAR is within the target."""
        support = self._support(far, confidence)
        if support.allowed is None:
            point = self.without(Lack.NOT_PROVABLE)
        else:
            point = self.in_gap(self._allowing(support.allowed, far))
        return replace(point, far_max=far, effective_trials=support.effective)

    def bounds(self, level: float, confidence: float, worth: float | None) -> tuple[float, float]:
        """Upper bounds on the FAR and the FRR. The impostor trials count as at most `worth`."""
        accepts, rejects = rates_at(self.decidable, level, confidence)
        return bound_of(accepts, confidence, worth), bound_of(rejects, confidence)

    def floors(self, level: float, confidence: float) -> tuple[float, float]:
        """Lower bounds on the FAR and the FRR."""
        accepts, rejects = rates_at(self.decidable, level, confidence)
        return floor_of(accepts, confidence), floor_of(rejects, confidence)

    def _support(self, far: float, confidence: float) -> Support:
        return self.decidable.support(far, confidence)

    def _allowing(self, false_accepts: int, far: float) -> Gap | None:
        return self.trials.sweep.for_false_accepts(false_accepts)


def rates_at(trials: Trials, level: float, confidence: float = CONFIDENCE) -> tuple[Rate, Rate]:
    """The false accepts and the false rejects."""
    errors, total = trials.sweep.false_accepts(level), trials.sweep.impostor_total
    accepts = rate_of(errors, total, trials.effective_impostors(level, confidence) if total else 0)
    return accepts, rejects_at(trials, level, confidence)


def rejects_at(trials: Trials, level: float, confidence: float = CONFIDENCE) -> Rate:
    errors, total = trials.sweep.false_rejects(level), trials.sweep.genuine_total
    return rate_of(errors, total, trials.effective_genuine(level, confidence) if total else 0)


def rate_of(errors: int, trials: int, effective: float) -> Rate:
    if not trials:
        return Rate(0, 0, None)
    return Rate(errors, trials, errors / trials, *interval(errors / trials, effective), effective)


def bound_of(rate: Rate, confidence: float, worth: float | None = None) -> float:
    trials = min(rate.effective or 1, worth or math.inf)
    return 1 if rate.rate is None else upper_bound(rate.rate, trials, confidence)


def floor_of(rate: Rate, confidence: float) -> float:
    """A one-sided lower bound."""
    return 0 if not rate.rate else 1 - upper_bound(1 - rate.rate, rate.effective or 1, confidence)


def rate_by_person(people: Ints, errors: Bools) -> Rate:
    """Of trials that each belong to one person."""
    made = np.bincount(people)
    wrong = np.bincount(people[errors], minlength=len(made))
    return rate_of(int(wrong.sum()), len(people), effective_by_person(made, wrong))


def point_of(rates: Rates, threshold: float, accepts: Rate, rejects: Rate) -> OperatingPoint:
    return OperatingPoint(
        rates,
        threshold=threshold,
        far=accepts.rate,
        frr=rejects.rate,
        false_accepts=accepts.errors,
        impostor_trials=accepts.trials,
        false_rejects=rejects.errors,
        genuine_trials=rejects.trials,
        far_low=accepts.low,
        far_high=accepts.high,
        frr_low=rejects.low,
        frr_high=rejects.high,
        effective_trials=accepts.effective,
    )
