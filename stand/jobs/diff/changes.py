"""What changed most between two runs on the same images, and what else differs."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from stand.evaluation.evaluation import Evaluation
from stand.evaluation.groups.members import group_rates
from stand.evaluation.rates.counting import Outcomes
from stand.jobs.diff.records import Change
from stand.metrics.arrays import Ints
from stand.metrics.confidence import bounds
from stand.model.figures import OperatingPoint
from stand.model.result import Run

_MOST_LISTED, _EACH_SIDE = 10, 0.975


def _most_changed(change: Ints, tie_break: Ints) -> list[int]:
    """The largest losses first, and then the largest gains."""
    order = np.lexsort((-tie_break, -change))
    losses, gains = order[change[order] > 0].tolist(), order[change[order] < 0][::-1].tolist()
    shown_gains = gains[: max(_MOST_LISTED // 3, _MOST_LISTED - len(losses))]
    return [*losses[: _MOST_LISTED - len(shown_gains)], *shown_gains]


class Tests:
    """How each test fared before and after. Scores that name no images have none."""

    def __init__(self, old: Evaluation, new: Evaluation, points: Sequence[OperatingPoint]) -> None:
        self._protocol, self._signs = (
            new.comparisons.protocol,
            [old.comparisons.sign, new.comparisons.sign],
        )
        self._outcomes: list[Outcomes] = []
        self._errors = [np.zeros(0, np.int64)] * 2
        if self._protocol.tests:
            self._outcomes = [old.outcomes(points[0]), new.outcomes(points[1])]
            if points[
                1
            ].by_pair:  # nearly every test has a false accept, which would drown the rest
                none = np.zeros(len(self._protocol.tests), np.bool_)
                self._outcomes = [each._replace(falsely_accepted=none) for each in self._outcomes]
            self._errors = [each.false_rejects + each.falsely_accepted for each in self._outcomes]
        self._change = self._errors[1] - self._errors[0]
        self.lost, self.gained = int((self._change > 0).sum()), int((self._change < 0).sum())

    def images(self) -> Iterator[Change]:
        if not self._outcomes:
            return
        # Two algorithms' scores are on two scales, so their ranks are compared.
        before, after = (each.own.argsort().argsort() for each in self._outcomes)
        for at in _most_changed(self._change, before - after):
            old, new = (_fared(*each, at) for each in zip(self._outcomes, self._signs, strict=True))
            yield Change("image", self._protocol.tests[at].image, figures=(old, new))

    def people(self) -> Iterator[Change]:
        people = self._protocol.people.on_tests
        before, after = (np.bincount(people, errors).astype(int) for errors in self._errors)
        for person in _most_changed(after - before, after):
            errors = int(before[person]), int(after[person])
            yield Change("person", self._protocol.name_of(person), figures=errors)


def _fared(outcomes: Outcomes, sign: int, at: int) -> dict[str, object]:
    rejects, accepts = int(outcomes.false_rejects[at]), int(outcomes.falsely_accepted[at])
    as_impostor = not rejects and (accepts or not outcomes.genuine_trials[at])
    whose, scores = ("other", outcomes.other) if as_impostor else ("own", outcomes.own)
    score = float(scores[at]) * sign if scores[at] > -np.inf else None
    return {"rejects": rejects, "accepts": accepts, "whose": whose, "score": score}


def of_groups(old: Evaluation, new: Evaluation, points: Sequence[OperatingPoint]) -> list[Change]:
    found = []
    for a, b in zip(*map(group_rates, (old, new), points), strict=False):
        both = a.operating_point, b.operating_point
        before, after = ({"frr": point.frr, "far": point.far} for point in both)
        if before != after:
            change = Change("group", f"{a.column} = {a.value}", figures=(before, after))
            found.append((both[0].cost - both[1].cost, change))
    return [change for _, change in sorted(found, key=lambda each: each[0])]


def _tree_of(run: Run) -> Any:
    return next(iter(run.parts_tagged("fault-tree")), None)


def of_events(old: Run, new: Run) -> Iterator[Change]:
    before, after = (
        {
            event.id: (event.share, event.verdict)
            for event in getattr(_tree_of(run), "events", ())
            if event.share is not None
        }
        for run in (old, new)
    )
    changed = [name for name in after if before.get(name, after[name]) != after[name]]
    for name in sorted(changed, key=lambda name: after[name][0] - before[name][0]):
        yield Change("event", name, figures=(before[name], after[name]))


def differences(old: Run, new: Run) -> Iterator[Change]:
    before, after = _facts(old), _facts(new)
    one_plugin = before.get(("code", "plugin")) == after.get(("code", "plugin"))
    for key in {**before, **after}:
        if before.get(key) != after.get(key) and (one_plugin or key[0] != "setting"):
            yield Change(*key, before.get(key, "–"), after.get(key, "–"))


def _facts(run: Run) -> dict[tuple[str, str], str]:
    setup, plugin, tree = run.setup, run.plugin, _tree_of(run)
    facts: dict[tuple[str, str], object] = {("package", "stand"): run.stand}
    if plugin:
        facts |= {("code", n): v for n, v in (("plugin", plugin.name), ("version", plugin.version))}
        facts["code", "digest of source, settings and models"] = plugin.code
        facts |= {("model", each.name): each.value[:12] for each in plugin.models}
        facts |= {("setting", each.name): each.value for each in plugin.settings}
        facts |= {("package", each.name): each.value for each in plugin.libraries}
    facts |= {
        ("data", "fingerprint"): setup.fingerprint,
        ("data", "tests"): len(run.tests),
        ("data", "references"): len(run.references),
        ("data", "excluded images"): setup.excluded,
        ("data", "fault tree"): tree and tree.fingerprint,
        ("run", "failures"): sum(each.count for each in run.failures),
    }
    asked = ("rates", "far_max", "gallery", "threshold", "seed", "metric", "scores")
    facts |= {("run", name): getattr(setup, name) for name in asked}
    if policy := setup.chosen:
        facts |= {
            ("policy", name): getattr(policy, name) for name in ("rule", "references", "fuse")
        }
        facts |= {("policy", f"least {floor.measure}"): floor.least for floor in policy.gate}
    return {key: str(value) for key, value in facts.items() if value is not None}


def broken_conditions(old: Run, new: Run) -> list[str]:
    """The events of one tree that passed and now fail, by more than chance."""
    before, after = _tree_of(old), _tree_of(new)
    if not (before and after):
        return []
    # One photo's spoilt versions fail together, so only the photos count as trials.
    passed = {
        (event.id, event.perturbation): bounds(event.share, before.base_images, _EACH_SIDE)[0]
        for event in before.events
        if event.verdict == "pass" and event.share is not None
    }
    return [
        event.id
        for event in after.events
        if event.verdict == "fail" and event.share is not None
        if bounds(event.share, after.base_images, _EACH_SIDE)[1]
        < passed.get((event.id, event.perturbation), 0)
    ]
