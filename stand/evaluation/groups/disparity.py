"""Whether some groups fare worse than others at the one threshold that will be deployed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stand.common.numbers import number_in
from stand.evaluation.estimates import accepts_at, rejects_at
from stand.evaluation.evaluation import Evaluation, confidence_of
from stand.evaluation.groups.members import MOST_GROUPS, columns_of, counting_among
from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.attempts import Listed, shares, totals
from stand.metrics.confidence import ENOUGH_ERRORS, Trials, trials_needed
from stand.metrics.disparity import gini, is_beyond_chance, worst_over_mean
from stand.metrics.gallery import share_for
from stand.metrics.ordered import Sorted
from stand.metrics.sweep import Sweep
from stand.model.answers import Disparity, GroupErrors, Spread
from stand.model.entries import Entry
from stand.model.figures import Estimate, OperatingPoint
from stand.model.lacks import Lacking
from stand.scores.comparisons import Comparisons, ListedPairs
from stand.scores.summary import Records

# FRR and FMR are both tested, and together may raise a false flag in 5% of columns.
_CHANCE = 0.016
_SHUFFLED_PAIRS = 20_000


def disparities(evaluation: Evaluation, point: OperatingPoint) -> tuple[Disparity, ...]:
    def work_out() -> tuple[Disparity, ...]:
        found = []
        for column, values in columns_of(evaluation.comparisons.protocol.tests).items():
            with suppress(Lacking):
                if 1 < len(values) <= MOST_GROUPS:
                    own = _Column(evaluation.by_both_images, point, column, list(values), values)
                    found.append(own.record())
        return tuple(found)

    terms = point.threshold, point.rates, point.gallery, point.far_max, point.confidence
    return () if point.threshold is None else evaluation.remembered((Disparity, terms), work_out)


@dataclass(frozen=True, eq=False)
class _Column:
    """Groups are numbered by `values`. An image with no label has the number after them."""

    evaluation: Evaluation
    point: OperatingPoint
    name: str
    values: list[str]
    members: dict[str, list[int]]

    def record(self) -> Disparity:
        trials = [self._trials(group) for group in range(len(self.values))]
        groups = tuple(self._errors(*each) for each in enumerate(trials))
        needed = trials_needed(self._fmr_max, confidence_of(self.point))
        short = [g.value for g in groups if needed is None or (g.fmr.trials or 0) < needed]
        return Disparity(
            self.name,
            groups,
            self._spread([group.frr for group in groups], self._rejects_differ()),
            self._spread([group.fmr for group in groups], self._accepts_differ()),
            self._fmr_max,
            tuple(short),
            None if short else self._threshold_for_all(trials),
        )

    @cached_property
    def comparisons(self) -> Comparisons:
        return self.evaluation.comparisons

    @cached_property
    def _threshold(self) -> float:
        return self.evaluation.level(self.point)

    def _errors(self, group: int, pairs: Trials) -> GroupErrors:
        members, tests = self._labels[0] == group, self.comparisons.protocol.tests
        unanswered = sum(tests[at].failed for at in np.flatnonzero(members).tolist())
        own = counting_among(self.evaluation, self.point, members).trials
        at = self._threshold, confidence_of(self.point)
        rates = rejects_at(own, *at), rejects_at(pairs, *at), accepts_at(pairs, *at)
        counts = self.values[group], int(members.sum()), unanswered
        return GroupErrors(*counts, *rates, self._against(group))

    @cached_property
    def _labels(self) -> tuple[Ints, Ints]:
        """Of the tests and the references. A reference without one takes its person's usual one."""
        protocol, number = self.comparisons.protocol, {v: n for n, v in enumerate(self.values)}

        tests = np.full(len(protocol.tests), len(number))
        for value, members in self.members.items():
            tests[members] = number[value]
        seen = Counter(zip(protocol.people.on_tests.tolist(), tests.tolist(), strict=True))
        by_count = sorted(seen, key=lambda each: (seen[each], -each[1]))
        usual = {person: n for person, n in by_count if n < len(number)}
        tops = [
            max(number_in(protocol.tests[at].columns[self.name]) for at in own)
            for own in self.members.values()
        ]
        has_bands = not number.keys() & {t.columns.get(self.name) for t in protocol.tests}

        def label(person: int, entry: Entry) -> int:
            """One of a group that no test is in stays outside them all."""
            if (value := entry.columns.get(self.name)) is None:
                return int(usual.get(person, len(number)))
            if has_bands and not np.isnan(own := number_in(value)):
                return bisect_left(tops[:-1], own)
            return number.get(value, len(number))

        references = map(label, protocol.people.on_references.tolist(), protocol.references)
        return tests, np.array([*references])

    @cached_property
    def _highest(self) -> Records:
        """The false matches, and enough pairs below them for each group's bounds."""
        comparisons = self.comparisons
        errors = comparisons.pair_trials.sweep.impostors.estimate.above(self._threshold)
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
        genuine = Listed.of(own["score"], probes, people.count)
        impostors = Listed(
            highest["score"],
            people.on_tests[highest["test"]],
            totals(people.on_tests, self._completed[group] * (tests == group), people.count),
            people.on_references[highest["reference"]],
            shares(totals(people.on_references, (references == group).astype(int), people.count)),
        )
        made = int(impostors.made.sum())
        sweep = Sweep(Sorted(impostors.scores), made, Sorted(genuine.scores), len(own))
        return Trials(sweep, impostors, genuine, True, repeats=self.comparisons.protocol.repeats)

    def _against(self, group: int) -> dict[str, float | None]:
        (tests, references), found = self._labels, self._false_matches
        met = references[found["reference"][tests[found["test"]] == group]]
        errors = np.bincount(met, minlength=len(self.values)).tolist()
        made = [int(each[tests == group].sum()) for each in self._completed]
        return {v: errors[n] / made[n] if made[n] else None for n, v in enumerate(self.values)}

    def _spread(self, rates: Sequence[Estimate], beyond_chance: bool) -> Spread | None:
        known = {value: rate for value, rate in zip(self.values, rates, strict=True) if rate.trials}
        if len(known) < 2:
            return None
        errors, trials = np.array([(rate.errors, rate.trials) for rate in known.values()]).T
        rest = (errors.sum() - errors) / (trials.sum() - trials)
        # Shuffling also breaks up look-alikes within groups, so a group's bound must agree.
        clear = np.array([rate.low for rate in known.values()]) > rest
        differs = bool(beyond_chance and clear.any())
        rates_seen = errors / trials
        at = int(np.where(clear | (not differs), rates_seen, -1).argmax())
        worst = list(known)[at], float(rates_seen[at]), float(rest[at]), int(errors.sum())
        return Spread(*worst, worst_over_mean(errors, trials), gini(rates_seen), differs)

    @cached_property
    def _units(self) -> tuple[Ints, Ints, Ints]:
        """Each unit's label, and the units of the tests and of the references.

        A unit is one person's images in one group. They are alike, so they move together.
        """
        people, width = self.comparisons.protocol.people, len(self.values) + 1
        keys = np.append(people.on_tests, people.on_references) * width + np.append(*self._labels)
        units, of_image = np.unique(keys, return_inverse=True)
        return units % width, of_image[: len(people.on_tests)], of_image[len(people.on_tests) :]

    def _rejects_differ(self) -> bool:
        (labels, of_test, _), outcomes = self._units, self.evaluation.outcomes(self.point)
        made = totals(of_test, outcomes.genuine_trials, len(labels))
        errors = totals(of_test, outcomes.false_rejects, len(labels))
        kept = (made > 0) & (labels < len(self.values))
        errors, made = errors[kept], made[kept]
        if not errors.any():
            return False
        return is_beyond_chance(
            labels[kept], lambda g: (self._by(g, errors), self._by(g, made)), _CHANCE
        )

    def _accepts_differ(self) -> bool:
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
            ours = every.take(first)
            return self._by(ours, (ours == every.take(second)) & (first != second))

        if not len(found):
            return False
        return is_beyond_chance(
            labels[named], lambda g: (within(g, *erred), within(g, *tried)), _CHANCE
        )

    def _by(self, labels: Ints, counts: Ints | Bools) -> Floats:
        return np.bincount(labels, counts, len(self.values))[: len(self.values)].astype(float)

    @cached_property
    def _fmr_max(self) -> float:
        """The FMR at which a gallery of one group alone would meet the FAR."""
        point, enrolled = self.point, self.evaluation.enrolled
        assert point.far_max is not None
        if point.by_pair:
            return point.far_max
        each = 1 if isinstance(self.comparisons, ListedPairs) else enrolled.references
        return share_for(point.far_max, (point.gallery or enrolled.people) * each)

    def _threshold_for_all(self, groups: Sequence[Trials]) -> float | None:
        level = max(each.sweep.floor(self._fmr_max) for each in groups)
        if level <= self._threshold:
            return self.point.threshold
        sweep = self.comparisons.pair_trials.sweep
        gap = sweep.for_false_accepts(sweep.false_accepts(level))
        return (
            None if gap is None else float(f"{gap.middle:.{gap.digits()}g}") * self.comparisons.sign
        )
