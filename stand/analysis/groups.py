"""Whether some groups fare worse than others at the one threshold that will be deployed."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stand.analysis.operating_points import CONFIDENCE, MOST_GROUPS
from stand.common.text import natural
from stand.metrics.arrays import Floats, Ints
from stand.metrics.attempts import Listed, shares, totals
from stand.metrics.confidence import ENOUGH_ERRORS, Trials, interval
from stand.metrics.disparity import chance_of_worst, gini, worst_over_mean
from stand.metrics.gallery import share_for
from stand.metrics.ordered import Sorted
from stand.metrics.sweep import Sweep
from stand.model.answers import Disparity, GroupErrors, Rate, Spread
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates
from stand.model.result import Entry
from stand.scores.comparisons import Comparisons, ListedPairs, NoSuchRates
from stand.scores.summary import Records

# FNMR and FMR are both tested, and together may raise a false flag in 5% of columns.
_CHANCE = 0.016
_SHUFFLED_PAIRS = 20_000


def disparities(comparisons: Comparisons, point: OperatingPoint) -> tuple[Disparity, ...]:
    tests = comparisons.protocol.tests
    columns: dict[str, set[str]] = {}
    for group in (group for test in tests for group in test.groups):
        columns.setdefault(group.name, set()).add(group.value)
    found = []
    for column, values in columns.items() if point.threshold is not None else ():
        with suppress(NoSuchRates):
            if 1 < len(values) <= MOST_GROUPS:
                found.append(
                    _Column(comparisons, point, column, sorted(values, key=natural)).record()
                )
    return tuple(found)


@dataclass(frozen=True, eq=False)
class _Column:
    """Groups are numbered by `values`. An image with no label has the number after them."""

    comparisons: Comparisons
    point: OperatingPoint
    name: str
    values: list[str]

    def record(self) -> Disparity:
        trials = [self._trials(group) for group in range(len(self.values))]
        groups = tuple(
            GroupErrors(value, *self._rates(own), self._against(group))
            for (group, value), own in zip(enumerate(self.values), trials, strict=True)
        )
        return Disparity(
            self.name,
            groups,
            self._spread([group.fnmr for group in groups], self._chance_of_rejects()),
            self._spread([group.fmr for group in groups], self._chance_of_accepts()),
            self._fmr_max,
            self._threshold_for_all(trials),
        )

    @property
    def _threshold(self) -> float:
        return (self.point.threshold or 0) * self.comparisons.sign

    @cached_property
    def _labels(self) -> tuple[Ints, Ints]:
        """Of the tests and the references. A reference without one takes its person's usual one."""
        protocol, number = self.comparisons.protocol, {v: n for n, v in enumerate(self.values)}

        def label(entry: Entry) -> int:
            own = (number.get(group.value) for group in entry.groups if group.name == self.name)
            return len(number) if (found := next(own, None)) is None else found

        tests, references = ([*map(label, side)] for side in (protocol.tests, protocol.references))
        seen = Counter(zip(protocol.people.on_tests.tolist(), tests, strict=True))
        usual = {person: n for (person, n), _ in seen.most_common()[::-1] if n < len(number)}
        owners = zip(protocol.people.on_references.tolist(), references, strict=True)
        filled = [n if n < len(number) else usual.get(person, n) for person, n in owners]
        return np.array(tests), np.array(filled)

    @cached_property
    def _highest(self) -> Records:
        """The false matches, and enough pairs below them for each group's interval."""
        comparisons = self.comparisons
        errors = comparisons.trials(Rates.PER_PAIR).sweep.impostors.estimate.above(self._threshold)
        level = comparisons.level_of(min(3 * errors + 100 * len(self.values) ** 2, ENOUGH_ERRORS))
        return comparisons.impostors_above(min(level, self._threshold))

    @cached_property
    def _false_matches(self) -> Records:
        return self._highest.compress(self._highest["score"] > self._threshold)

    @cached_property
    def _completed(self) -> list[Ints]:
        """For each group of references, every test's impostor pairs between two usable images."""
        protocol = self.comparisons.protocol
        tests, references = (
            np.array([not entry.failed for entry in side])
            for side in (protocol.tests, protocol.references)
        )
        chosen = (references & (self._labels[1] == group) for group in range(len(self.values)))
        return [self.comparisons.pairs_made(each)[0] * tests for each in chosen]

    def _trials(self, group: int) -> Trials:
        people, (tests, references) = self.comparisons.protocol.people, self._labels
        own, highest = self.comparisons.genuine_cells, self._highest
        own = own.compress(tests[own["test"]] == group)
        within = (tests[highest["test"]] == group) & (references[highest["reference"]] == group)
        highest = highest.compress(within)
        probes = people.on_tests[own["test"]]
        genuine = Listed(own["score"], probes, np.bincount(probes, minlength=people.count))
        impostors = Listed(
            highest["score"],
            people.on_tests[highest["test"]],
            totals(people.on_tests, self._completed[group] * (tests == group), people.count),
            people.on_references[highest["reference"]],
            shares(totals(people.on_references, (references == group).astype(int), people.count)),
        )
        made = int(impostors.made.sum())
        sweep = Sweep(Sorted(impostors.scores), made, Sorted(genuine.scores), len(own))
        return Trials(sweep, impostors, genuine, named=True)

    def _rates(self, trials: Trials) -> tuple[Rate, Rate]:
        sweep, threshold = trials.sweep, self._threshold
        fnmr, fmr = (
            Rate(
                errors,
                total,
                errors / total,
                *interval(errors / total, effective(threshold, CONFIDENCE), CONFIDENCE),
            )
            if total
            else Rate(0, 0, None)
            for errors, total, effective in (
                (sweep.false_rejects(threshold), sweep.genuine_total, trials.effective_genuine),
                (sweep.false_accepts(threshold), sweep.impostor_total, trials.effective_impostors),
            )
        )
        return fnmr, fmr

    def _against(self, group: int) -> dict[str, float | None]:
        (tests, references), found = self._labels, self._false_matches
        met = references[found["reference"][tests[found["test"]] == group]]
        errors = np.bincount(met, minlength=len(self.values)).tolist()
        made = [int(each[tests == group].sum()) for each in self._completed]
        return {v: errors[n] / made[n] if made[n] else None for n, v in enumerate(self.values)}

    def _spread(self, rates: Sequence[Rate], chance: float) -> Spread | None:
        known = {value: rate for value, rate in zip(self.values, rates, strict=True) if rate.trials}
        if len(known) < 2:
            return None
        errors, trials = np.array([(rate.errors, rate.trials) for rate in known.values()]).T
        rest = (errors.sum() - errors) / (trials.sum() - trials)
        # Shuffling also breaks up look-alikes within groups, so a group's interval must agree.
        clear = np.array([rate.low for rate in known.values()]) > rest
        differs = bool(chance <= _CHANCE and clear.any())
        worst = list(known)[int(np.where(clear | (not differs), errors / trials, -1).argmax())]
        return Spread(worst, worst_over_mean(errors, trials), gini(errors / trials), differs)

    @cached_property
    def _units(self) -> tuple[Ints, Ints, Ints]:
        """Each unit's label, and the units of the tests and of the references.

        A unit is one person's images in one group. They are alike, so they move together.
        """
        people, width = self.comparisons.protocol.people, len(self.values) + 1
        keys = np.append(people.on_tests, people.on_references) * width + np.append(*self._labels)
        units, of_image = np.unique(keys, return_inverse=True)
        return units % width, of_image[: len(people.on_tests)], of_image[len(people.on_tests) :]

    def _chance_of_rejects(self) -> float:
        (labels, of_test, _), own = self._units, self.comparisons.genuine_cells
        units = of_test[own["test"]]
        made = np.bincount(units, minlength=len(labels))
        errors = np.bincount(units[own["score"] <= self._threshold], minlength=len(labels))
        kept = (made > 0) & (labels < len(self.values))
        errors, made = errors[kept], made[kept]
        if not errors.any():
            return 1
        return chance_of_worst(labels[kept], lambda g: (self._by(g, errors), self._by(g, made)))

    def _chance_of_accepts(self) -> float:
        (labels, of_test, of_reference), rng = self._units, np.random.default_rng(0)
        if isinstance(self.comparisons, ListedPairs):
            made = self.comparisons.pairs[~self.comparisons.genuine]
            made = made[rng.integers(len(made), size=_SHUFFLED_PAIRS)]
            tried = of_test[made["test"]], of_reference[made["reference"]]
        else:
            tried = rng.choice(of_test, _SHUFFLED_PAIRS), rng.choice(of_reference, _SHUFFLED_PAIRS)
        found = rng.permutation(self._false_matches)[:_SHUFFLED_PAIRS]
        erred = of_test[found["test"]], of_reference[found["reference"]]
        named = labels < len(self.values)

        def within(given: Ints, first: Ints, second: Ints) -> Floats:
            every = labels.copy()
            every[named] = given
            ours = every[first]
            return self._by(ours[(ours == every[second]) & (first != second)], None)

        if not len(found):
            return 1
        return chance_of_worst(labels[named], lambda g: (within(g, *erred), within(g, *tried)))

    def _by(self, labels: Ints, counts: Ints | None) -> Floats:
        return np.bincount(labels, counts, len(self.values))[: len(self.values)].astype(float)

    @cached_property
    def _fmr_max(self) -> float:
        """The FMR at which a gallery of one group alone would meet the FAR."""
        point, protocol = self.point, self.comparisons.protocol
        far = point.far if point.far_max is None else point.far_max
        if point.rates is Rates.PER_PAIR:
            return far or 0
        people = len(np.unique(protocol.people.on_references))
        each = 1 if isinstance(self.comparisons, ListedPairs) else len(protocol.references) / people
        return share_for(far or 0, (point.gallery or people) * each)

    def _threshold_for_all(self, groups: Sequence[Trials]) -> float | None:
        level = max(
            each.sweep.impostors.from_top(math.floor(self._fmr_max * each.sweep.impostor_total))
            for each in groups
        )
        if level <= self._threshold:
            return self.point.threshold
        sweep = self.comparisons.trials(Rates.PER_PAIR).sweep
        gap = sweep.for_false_accepts(sweep.false_accepts(level))
        return (
            None if gap is None else float(f"{gap.middle:.{gap.digits()}g}") * self.comparisons.sign
        )
