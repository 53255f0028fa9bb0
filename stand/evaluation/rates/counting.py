"""What every kind of rates can say about a run's comparisons."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

import numpy as np

from stand.evaluation.estimates import accepts_at, rejects_at
from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.confidence import Trials
from stand.metrics.identification import BestScores
from stand.metrics.ordered import Ordered
from stand.metrics.sweep import Gap, Sweep
from stand.model.figures import Estimate, OperatingPoint, Origin
from stand.model.kinds import Rates
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import CONFIDENCE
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
    confidence: float = field(default=CONFIDENCE, kw_only=True)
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
        return self.require_both_rates(), far

    @property
    def sweep(self) -> Sweep:
        """The scores that its rates count."""
        return self.trials.sweep

    def false_scores(self, far: float) -> Ordered:
        """The impostor scores at which the FAR changes, at least down to where it is this high."""
        return self.sweep.impostors

    def floor(self, far: float) -> float:
        """The laxest level that meets the FAR as measured."""
        return self.sweep.floor(far)

    def margin(self, far: float) -> float:
        """The laxest level that is safe where the FAR is beyond the data. Elsewhere it is -inf."""
        return -math.inf

    def require_both_rates(self) -> Trials:
        """The trials, provided that they have both a FAR and an FRR."""
        trials = self.trials
        if not trials.sweep.impostor_total:
            raise Lacking(self.no_impostors)
        if not trials.sweep.genuine_total:
            raise Lacking(Lack.NO_GENUINE)
        return trials

    def accepts(self, level: float) -> Estimate:
        return accepts_at(self.trials, level, self.confidence)

    def rejects(self, level: float) -> Estimate:
        return rejects_at(self.trials, level, self.confidence)

    def at(self, level: float) -> OperatingPoint:
        accepts, rejects = self.accepts(level), self.rejects(level)
        lack = None if rejects.trials else Lack.NO_GENUINE
        return OperatingPoint(
            self.rates,
            threshold=level * self.comparisons.sign,
            far=accepts.rate,
            frr=rejects.rate,
            success=self.success(level),
            false_accepts=accepts.errors,
            impostor_trials=accepts.trials,
            false_rejects=rejects.errors,
            genuine_trials=rejects.trials,
            far_low=accepts.low,
            far_high=accepts.high,
            frr_low=rejects.low,
            frr_high=rejects.high,
            effective_trials=accepts.effective,
            basis=accepts.basis,
            lack=lack if accepts.trials else self.no_impostors,
            confidence=self.confidence,
        )

    def in_gap(self, gap: Gap | None, lack: Lack = Lack.NO_THRESHOLD) -> OperatingPoint:
        return replace(self.at(gap.middle), digits=gap.digits()) if gap else self.without(lack)

    def without(self, lack: Lack) -> OperatingPoint:
        """A point that has trials, but no threshold."""
        sweep = self.trials.sweep
        point = OperatingPoint(self.rates, lack=lack, impostor_trials=sweep.impostor_total)
        return replace(point, genuine_trials=sweep.genuine_total)

    def for_far(self, far: float) -> OperatingPoint:
        """The threshold that meets the FAR as measured."""
        point = self.in_gap(self.require_both_rates().sweep.for_far(far))
        return replace(point, far_max=far, origin=Origin.MEASURED)

    def just_above(self, far: float, *sweeps: Sweep) -> OperatingPoint:
        """As measured, below the next score of the `sweeps`.

        It is not raised to the next genuine score, since new people's would lie in between.
        """
        margin = self.margin(far)
        level = max(self.floor(far), margin)
        above = [score for each in sweeps if (score := each.next_above(level)) is not None]
        point = self.in_gap(Gap(level, min(above)) if self.sweep.genuine.above(level) else None)
        return replace(
            point, far_max=far, origin=Origin.MEASURED, margin=margin > -math.inf or None
        )

    def for_frr(self, frr: float) -> OperatingPoint:
        return self.in_gap(self.require_both_rates().sweep.for_frr(frr), Lack.TOO_MANY_FAILURES)

    def for_ratio(self, ratio: float) -> OperatingPoint:
        return self.in_gap(self.require_both_rates().sweep.for_ratio(ratio))
