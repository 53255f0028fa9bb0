"""Whether a new run is better or worse than an old one, and where it has changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from stand.analysis.gallery import point_for
from stand.analysis.operating_points import group_rates
from stand.analysis.outcomes import Outcomes, outcomes_at
from stand.analysis.ranking import Question, contenders, lead_margin
from stand.analysis.shared import shared
from stand.common.errors import StandError
from stand.common.text import counted, percent
from stand.model.answers import Ranking
from stand.model.changes import Change, Diff
from stand.model.figures import OperatingPoint
from stand.model.kinds import Basis, Rates
from stand.model.result import Result
from stand.model.runs import RecognitionRun
from stand.scores.comparisons import Comparisons
from stand.scores.stored import open_scores

BETTER, WORSE, TOO_CLOSE = "better", "worse", "too close to call"
_MOST_LISTED = 10


def against_baselines(ranking: Ranking, baselines: Sequence[Result], question: Question) -> Ranking:
    """Each algorithm meets the baseline of its own name, or else the only one there is."""
    if not baselines:
        return ranking
    runs = contenders(ranking.results, question.protocol)
    asked = replace(question, rates=ranking.rates, far_max=ranking.far_max, gallery=ranking.gallery)
    named = {result.algorithm: result for result in baselines}
    if len(named) == 1 and not named.keys() & runs.keys():
        named = dict.fromkeys(runs, baselines[0])
    if not named.keys() & runs.keys():
        raise StandError("The baseline has no result of these algorithms. Name one result in it.")
    diffs = []
    for name, new in runs.items():
        if name in named and isinstance(new, RecognitionRun):
            old = next(iter(contenders([named[name]], new.kind).values()), None)
            if not isinstance(old, RecognitionRun):
                raise StandError(f"The baseline {named[name].path} holds no scores. Name another.")
            diffs.append(diff_runs(old, new, ("the baseline", name), asked))
    return replace(ranking, diffs=tuple(diffs))


def diff_runs(
    old: RecognitionRun, new: RecognitionRun, names: tuple[str, str], question: Question
) -> Diff:
    """What the question leaves open is taken from the new run."""
    if old.kind is not new.kind:
        raise StandError(
            f"{names[0]} is a {old.kind.noun}, and {names[1]} a {new.kind.noun}. Run both in one "
            "way."
        )
    rates = question.rates or new.setup.rates
    far_max = new.setup.far_max if question.far_max is None else question.far_max
    gallery = question.gallery or (None if question.rates else new.setup.gallery)
    whole = open_scores(old)
    before, after, remark = shared(whole, open_scores(new))
    points, margin, verdict = judged(before, after, rates, far_max, gallery)
    # A deployed system keeps the threshold that the old run gave it, as it was printed.
    deployed = points[0]
    if before is not whole or old.setup.threshold is not None:
        deployed = point_for(whole, rates, far_max, gallery, old.setup.threshold)
    kept = None
    if deployed.threshold is not None and old.setup.sign == new.setup.sign:
        kept = point_for(after, rates, far_max, gallery, float(deployed.printed_threshold))
    lost, gained, images, people = 0, 0, [], []
    if after.protocol.tests:
        fared = list(map(outcomes_at, (before, after), points))
        if rates is Rates.PER_PAIR and not gallery:  # a test's false accepts would drown the rest
            fared = [each._replace(false_accepts=0 * each.false_accepts) for each in fared]
        change = fared[1].errors - fared[0].errors
        lost, gained = int((change > 0).sum()), int((change < 0).sum())
        images, people = list(_images(before, after, *fared)), list(_people(after, *fared))
    found = Diff(
        "",
        verdict,
        *names,
        points[0],
        points[1],
        kept,
        margin,
        lost,
        gained,
        tuple(images),
        tuple(people),
        tuple(_groups(before, after, points)),
        tuple(_events(old, new)),
        tuple(_differences(old, new)),
    )
    return replace(found, answer=" ".join(filter(None, (*_sentences(found, far_max), remark))))


def judged(
    old: Comparisons, new: Comparisons, rates: Rates, far_max: float, gallery: int | None
) -> tuple[list[OperatingPoint], float | None, str]:
    """Each one's point on the same images, the margin of chance, and the verdict on the new."""
    points = [point_for(each, rates, far_max, gallery) for each in (old, new)]
    for name, point in zip(("old", "new"), points, strict=True):
        if point.impostor_trials is None:
            raise StandError(
                f"The {name} run has no {rates} rates on the shared data: {point.reason}."
            )
    margin = None
    if not any(point.basis is Basis.EXTRAPOLATED for point in points):
        margin = lead_margin(old, new, rates, far_max, gallery, anonymous=True)
    loss = _frr(points[1]) - _frr(points[0])
    # From recognising most people to having no threshold at all needs no test.
    plain = (points[0].threshold is None) != (points[1].threshold is None) and abs(loss) > 0.5
    differs = plain or (margin is not None and abs(loss) > margin)
    return points, margin, (WORSE if loss > 0 else BETTER) if differs else TOO_CLOSE


def _frr(point: OperatingPoint) -> float:
    return 1 if point.frr is None else point.frr


def _sentences(diff: Diff, far_max: float) -> Iterator[str]:
    gallery, rates = diff.new_point.gallery, diff.new_point.rates
    far, frr = ("FPIR", "FNIR") if gallery else (f"{rates} FAR", "FRR")
    old, new = (
        "no usable threshold" if point.threshold is None else percent(point.frr)
        for point in (diff.old_point, diff.new_point)
    )
    lead = f"{diff.new} is {diff.verdict} than {diff.old}"
    if diff.verdict == TOO_CLOSE:
        lead = f"{diff.new} against {diff.old} is {TOO_CLOSE}"
    moved = f"stays at {old}" if old == new else f"goes from {old} to {new}"
    size = f" with {counted(gallery, 'person', 'people')} enrolled" if gallery else ""
    yield f"{lead}: at {far} ≤ {percent(far_max)}{size}, the {frr} {moved}."
    if diff.margin is not None:
        yield f"Chance explains a change of up to {diff.margin * 100:.2g} points (95% confidence)."
    elif diff.verdict == TOO_CLOSE:
        estimate = Basis.EXTRAPOLATED in (diff.old_point.basis, diff.new_point.basis)
        why = "Extrapolations allow no test" if estimate else "There are too few people for a test"
        yield f"{why}, so even a large loss would pass."
    if (kept := diff.at_old_threshold) and kept.threshold is not None:
        yield (
            f"At the old threshold {kept.printed_threshold} it has {far} {percent(kept.far)} and "
            f"{frr} {percent(kept.frr)}."
        )
        if (kept.far or 0) > far_max and diff.new_point.threshold is not None:
            yield (
                "That is above the limit, so move the threshold to "
                f"{diff.new_point.printed_threshold}."
            )
    if broken := sum(e.old.endswith("pass") and e.new.endswith("fail") for e in diff.events):
        yield f"It fails {counted(broken, 'condition')} of the fault tree that it used to pass."


def _most_changed(change: np.ndarray, tie_break: np.ndarray) -> list[int]:
    """The largest losses first, and then the largest gains."""
    order = np.lexsort((-tie_break, -change))
    losses, gains = order[change[order] > 0].tolist(), order[change[order] < 0][::-1].tolist()
    shown_gains = gains[: max(_MOST_LISTED // 3, _MOST_LISTED - len(losses))]
    return [*losses[: _MOST_LISTED - len(shown_gains)], *shown_gains]


def _images(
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


def _people(new: Comparisons, before: Outcomes, after: Outcomes) -> Iterator[Change]:
    people = new.protocol.people.on_tests
    old_errors, new_errors = (
        np.bincount(people, each.errors).astype(int) for each in (before, after)
    )
    for person in _most_changed(new_errors - old_errors, new_errors):
        name = new.protocol.tests[int((people == person).argmax())].subject
        yield Change(
            "person", name, *(counted(int(e[person]), "error") for e in (old_errors, new_errors))
        )


def _groups(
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


def _events(old: RecognitionRun, new: RecognitionRun) -> Iterator[Change]:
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


def _differences(old: RecognitionRun, new: RecognitionRun) -> Iterator[Change]:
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
