"""What changed most between two runs on the same images, and what else differs."""

from collections.abc import Iterator, Sequence

import numpy as np

from stand.analysis.operating_points import CONFIDENCE, group_rates
from stand.analysis.outcomes import Outcomes
from stand.common.text import counted, percent
from stand.metrics.arrays import Ints
from stand.metrics.confidence import interval
from stand.model.changes import Change
from stand.model.figures import OperatingPoint
from stand.model.runs import RecognitionRun
from stand.scores.comparisons import Comparisons

_MOST_LISTED = 10


def _most_changed(change: Ints, tie_break: Ints) -> list[int]:
    """The largest losses first, and then the largest gains."""
    order = np.lexsort((-tie_break, -change))
    losses, gains = order[change[order] > 0].tolist(), order[change[order] < 0][::-1].tolist()
    shown_gains = gains[: max(_MOST_LISTED // 3, _MOST_LISTED - len(losses))]
    return [*losses[: _MOST_LISTED - len(shown_gains)], *shown_gains]


def of_images(
    old: Comparisons, new: Comparisons, before: Outcomes, after: Outcomes
) -> Iterator[Change]:
    def text(fared: Outcomes, sign: int, at: int) -> str:
        rejects, accepts = int(fared.false_rejects[at]), int(fared.false_accepts[at])
        errors = [
            counted(n, f"false {noun}")
            for n, noun in ((rejects, "reject"), (accepts, "accept"))
            if n
        ]
        whose, score = ("own", fared.own[at])
        if not rejects and (accepts or not fared.genuine_trials[at]):
            whose, score = "other", fared.other[at]
        best = f"best {whose} score {score * sign:.4g}" if score > -np.inf else "no score"
        return f"{', '.join(errors) or 'right'} ({best})"

    # Two algorithms' scores are on two scales, so their ranks are compared.
    fall = before.own.argsort().argsort() - after.own.argsort().argsort()
    for at in _most_changed(after.errors - before.errors, fall):
        name = new.protocol.tests[at].image
        yield Change("image", name, text(before, old.sign, at), text(after, new.sign, at))


def of_people(new: Comparisons, before: Outcomes, after: Outcomes) -> Iterator[Change]:
    people = new.protocol.people.on_tests
    old_errors, new_errors = (
        np.bincount(people, each.errors).astype(int) for each in (before, after)
    )
    for person in _most_changed(new_errors - old_errors, new_errors):
        name = new.protocol.tests[int((people == person).argmax())].subject
        yield Change(
            "person", name, *(counted(int(e[person]), "error") for e in (old_errors, new_errors))
        )


def of_groups(
    old: Comparisons, new: Comparisons, points: Sequence[OperatingPoint]
) -> Iterator[Change]:
    pairs = [
        (f"{a.column} = {a.value}", a.operating_point, b.operating_point)
        for a, b in zip(*map(group_rates, (old, new), points), strict=False)
    ]
    for name, *both in sorted(pairs, key=lambda each: (each[1].frr or 0) - (each[2].frr or 0)):
        before, after = (f"FRR {percent(p.frr)}, FAR {percent(p.far)}" for p in both)
        if before != after:
            yield Change("group", name, before, after)


def of_events(old: RecognitionRun, new: RecognitionRun) -> Iterator[Change]:
    before, after = (
        {
            event.id: (event.recognized / event.samples, event.verdict)
            for event in (run.fault_tree.events if run.fault_tree else ())
            if event.recognized is not None and event.samples
        }
        for run in (old, new)
    )
    changed = [name for name in after if before.get(name, after[name]) != after[name]]
    for name in sorted(changed, key=lambda name: after[name][0] - before[name][0]):
        texts = (
            f"{percent(each[name][0])} recognised, {each[name][1]}" for each in (before, after)
        )
        yield Change("event", name, *texts)


def differences(old: RecognitionRun, new: RecognitionRun) -> Iterator[Change]:
    before, after = _facts(old), _facts(new)
    one_plugin = before.get(("code", "plugin")) == after.get(("code", "plugin"))
    for key in {**before, **after}:
        if before.get(key) != after.get(key) and (one_plugin or key[0] != "setting"):
            yield Change(*key, before.get(key, "–"), after.get(key, "–"))


def _facts(run: RecognitionRun) -> dict[tuple[str, str], str]:
    setup, plugin, tree = run.setup, run.plugin, run.fault_tree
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
    return {key: str(value) for key, value in facts.items() if value is not None}


def broken_conditions(old: RecognitionRun, new: RecognitionRun) -> list[str]:
    """The events of one tree that passed and now fail, by more than chance."""
    before, after = old.fault_tree, new.fault_tree
    if not (before and after):
        return []
    # One photo's spoilt versions fail together, so only the photos count as trials.
    passed = {
        event.id: (
            event.perturbation,
            interval(event.recognized / event.samples, before.base_images, CONFIDENCE)[0],
        )
        for event in before.events
        if event.verdict == "pass" and event.recognized is not None and event.samples
    }
    return [
        event.id
        for event in after.events
        if event.verdict == "fail" and event.recognized is not None and event.samples
        for how, lowest in [passed.get(event.id, (None, 0))]
        if how == event.perturbation
        and interval(event.recognized / event.samples, after.base_images, CONFIDENCE)[1] < lowest
    ]
