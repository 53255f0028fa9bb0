"""FPIR and FNIR for a gallery of any size. A probe *matches* each other person who is accepted."""

import math
from dataclasses import dataclass

import numpy as np

from stand.common.memory import Remembering
from stand.metrics.arrays import Floats, Ints
from stand.metrics.attempts import Listed
from stand.metrics.confidence import Trials
from stand.metrics.ordered import Sorted
from stand.metrics.sweep import Sweep

_TAIL_SCORES, _FEWEST_TAIL_SCORES, _MOST_TAIL_SHARE = 50, 5, 0.1


def any_of(share: float, people: float) -> float:
    """The chance that one of `people` matches, if each does with the chance `share`."""
    return 1.0 if share >= 1 else 0.0 - math.expm1(people * math.log1p(-share))


def share_for(fpir: float, people: float) -> float:
    return any_of(fpir, 1 / people)


def margin(sweep: Sweep, share: float, repeats: int = 1) -> float:
    """The least threshold for a share of matches too small to be counted well, or else -inf.

    The highest impostor scores are taken to go on as an exponential tail, which errs on the strict
    side. Where each comparison stands in the sweep twice, `repeats` is 2.
    """
    scores, total = sweep.impostors, sweep.impostor_total
    # Most of a small sample is no tail, and would give a slope that rejects everyone.
    count = min(_TAIL_SCORES * repeats, max(int(_MOST_TAIL_SHARE * total), _FEWEST_TAIL_SCORES))
    count, allowed = min(count, scores.size - 1), share * total
    if allowed >= count:
        return -math.inf
    start = scores.from_top(count)
    excess = sum(scores.from_top(at) - start for at in range(count)) / count
    return start + excess * math.log(count / allowed) if allowed else math.inf


@dataclass(frozen=True, eq=False)
class Matches(Remembering):
    """Each probe's best score against each other person: all that lie above `floor`.

    `trials` counts one attempt for each probe and other person. `searches` is None for a list of
    pairs, which shows no whole search.
    """

    trials: Trials
    impostors: Listed
    floor: float
    rival_shares: Floats
    """For each genuine attempt, the share of the other people who score as well or better."""
    searches: "Searched | None"
    repeats: int = 1
    """With all pairs, two images meet twice."""

    def can_measure(self, size: int) -> bool:
        return self.searches is not None and size <= self.searches.enrolled

    def fpir(self, threshold: float, size: int) -> float:
        """It never falls as the gallery grows, nor rises with the threshold."""
        tested = self.measured_fpir(threshold, size) if self.searches else 0
        if self.can_measure(size):
            return tested
        return max(tested, self.projected_fpir(threshold, size))

    def projected_fpir(self, threshold: float, size: int) -> float:
        """An upper bound by Jensen's inequality, and a close one at low rates."""
        return any_of(self.trials.sweep.far(threshold) or 0, size)

    def measured_fpir(self, threshold: float, size: int) -> float:
        """Beyond the tested size, that of the whole tested gallery."""
        searches = self.searches
        assert searches
        matches = self.trials.sweep.false_accepts(threshold)
        drawn = min(size, searches.enrolled + 1)
        return self.remembered((matches, drawn), lambda: searches.fpir(matches, drawn))

    def laxest(self, fpir: float, size: int) -> float:
        """The highest score that a threshold must reject to keep the FPIR within a target."""
        sweep = self.trials.sweep
        near = math.floor(share_for(fpir, size) * sweep.impostor_total)
        return sweep.impostors.laxest(lambda level: self.fpir(level, size) <= fpir + 1e-12, near)

    def fnir(self, threshold: float, size: int) -> float:
        """The own person must be accepted, and score above the `size` - 1 others.

        It never falls as the gallery grows, or as the threshold rises.
        """
        genuine = self.trials.genuine
        assert isinstance(genuine, Listed)
        accepted = genuine.scores > threshold
        if not accepted.any():
            return 1.0
        if self.searches and self.can_measure(size):
            others = self.searches.others_of_mated[accepted]
            rivals = np.rint(self.rival_shares[accepted] * others).astype(np.int64)
            return 1 - float(none_drawn(rivals, others, size - 1).sum()) / len(accepted)
        # Few tests have a rival, so each takes the share of all comparisons that reach its score.
        own, sweep = genuine.scores[accepted], self.trials.sweep
        assert isinstance(sweep.impostors, Sorted)
        shares = (
            sweep.impostors.size - sweep.impostors.scores.searchsorted(own)
        ) / sweep.impostor_total
        still_first = (1 - shares) ** (size - (self.searches.enrolled if self.searches else 1))
        if self.searches:
            still_first *= self.rival_shares[accepted] == 0
        return 1 - math.fsum(still_first.tolist()) / len(accepted)


@dataclass(frozen=True, eq=False)
class Searched:
    """The `probes` of the matches, best first, and how many `others` each probe met."""

    enrolled: int
    probes: Ints
    others: Ints
    others_of_mated: Ints

    def fpir(self, matches: int, size: int) -> float:
        """With so many of the best matches accepted, in a gallery of `size` drawn from these."""
        counts = np.bincount(self.probes[:matches])
        probes = np.flatnonzero(counts > 0)
        missed = none_drawn(counts[probes], self.others[probes], size)
        return float((1 - missed).sum()) / len(self.others)


def none_drawn(marked: Ints, others: Ints, size: int) -> Floats:
    """C(others - marked, size) / C(others, size). Where `size` is too many, all are drawn."""
    chances, left = np.ones(len(marked)), marked > 0
    while left.any():
        own = left & (others == (count := others[left.argmax()]))
        left ^= own
        factors = 1 - size / (count - np.arange(marked[own].max()))
        chances[own] = factors.clip(0).cumprod()[marked[own] - 1]
    return chances
