"""Whether a new run is better or worse than an old one, and where it has changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from stand.analysis.changes import (
    broken_conditions,
    differences,
    of_events,
    of_groups,
    of_images,
    of_people,
)
from stand.analysis.gallery import point_for
from stand.analysis.outcomes import outcomes_at
from stand.analysis.ranking import Question, contenders, lead_margin
from stand.analysis.shared import shared
from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import counted, first_few, moment, percent
from stand.model.answers import Ranking
from stand.model.changes import Diff
from stand.model.figures import OperatingPoint
from stand.model.kinds import Basis, Rates
from stand.model.result import Result
from stand.model.runs import RecognitionRun
from stand.scores.comparisons import Comparisons
from stand.scores.stored import open_scores

BETTER, WORSE, TOO_CLOSE, UNTESTABLE = "better", "worse", "too close to call", "not enough data"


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
    if without := sorted(runs.keys() - named.keys()):
        notice(f"The baseline has no result of {first_few(without)}, so nothing is asked of those.")
    diffs = []
    for name, new in runs.items():
        if name in named and isinstance(new, RecognitionRun):
            old = next(iter(contenders([named[name]], new.kind).values()), None)
            if not isinstance(old, RecognitionRun):
                raise StandError(f"The baseline {named[name].path} holds no scores. Name another.")
            if (
                old.path
                and new.path
                and old.created != new.created
                and old.path.resolve() == new.path.resolve()
            ):
                notice(
                    f"This run has replaced its baseline, which is now {name}@previous. To judge "
                    "the next run by the same one, name it as `stand history` does."
                )
            made = moment(old.created, seconds=True)
            diffs.append(
                diff_runs(old, new, (f"the baseline ({old.algorithm} of {made} UTC)", name), asked)
            )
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
    gallery = size = question.gallery or (None if question.rates else new.setup.gallery)
    whole, given = open_scores(old), (old.setup.threshold, new.setup.threshold)
    before, after, remark = shared(whole, open_scores(new))
    remarks = [remark] if remark else []
    if gallery and any(
        point_for(each, rates, far_max, gallery).basis is Basis.EXTRAPOLATED
        for each in (before, after)
    ):
        gallery = None
        remarks.append(
            "The rates for that gallery are extrapolated, so this compares the tested one."
        )
    points, margin, verdict = judged(before, after, rates, far_max, gallery, given)
    # A deployed system keeps the threshold that the old run gave it, as it was printed.
    deployed, kept = point_for(whole, rates, far_max, size, given[0]), None
    if deployed.threshold is not None and old.setup.sign == new.setup.sign:
        kept = point_for(after, rates, far_max, size, float(deployed.printed_threshold))
    lost, gained, images, people = 0, 0, [], []
    if after.protocol.tests:
        fared = list(map(outcomes_at, (before, after), points))
        if rates is Rates.PER_PAIR and not gallery:  # a test's false accepts would drown the rest
            fared = [each._replace(false_accepts=0 * each.false_accepts) for each in fared]
        change = fared[1].errors - fared[0].errors
        lost, gained = int((change > 0).sum()), int((change < 0).sum())
        images, people = list(of_images(before, after, *fared)), list(of_people(after, *fared))
    broken = broken_conditions(old, new)
    found = Diff(
        "",
        WORSE if broken else verdict,
        *names,
        points[0],
        points[1],
        kept,
        margin,
        lost,
        gained,
        tuple(images),
        tuple(people),
        tuple(of_groups(before, after, points)),
        tuple(of_events(old, new)),
        tuple(differences(old, new)),
    )
    first, *rest = _sentences(found, far_max, broken, given[1] is not None)
    return replace(found, answer=" ".join((first, *remarks, *rest)))


def judged(
    old: Comparisons,
    new: Comparisons,
    rates: Rates,
    far_max: float,
    gallery: int | None,
    given: tuple[float | None, float | None] = (None, None),
) -> tuple[list[OperatingPoint], float | None, str]:
    """Each one's point on the same images, the margin of chance, and the verdict on the new.

    A run that was `given` its threshold is judged there.
    """
    points = [
        point_for(each, rates, far_max, gallery, at)
        for each, at in zip((old, new), given, strict=True)
    ]
    for name, point in zip(("old", "new"), points, strict=True):
        if point.impostor_trials is None:
            raise StandError(
                f"The {name} run has no {rates} rates on the shared data: {point.reason}."
            )
    margin = lead_margin(old, new, rates, far_max, gallery, anonymous=True)
    loss = _frr(points[1]) - _frr(points[0])
    if (points[1].far_low or 0) > max(far_max, points[0].far or 0):
        return points, margin, WORSE
    if (points[1].far or 0) > max(far_max, points[0].far or 0):  # a lower FRR is then no gain
        loss = max(loss, 0)
    if margin is None:
        return points, None, UNTESTABLE if loss else TOO_CLOSE
    return points, margin, TOO_CLOSE if abs(loss) <= margin else WORSE if loss > 0 else BETTER


def passes(diff: Diff) -> bool:
    """A loss that cannot be tested has not been shown to be chance."""
    untested_loss = diff.verdict == UNTESTABLE and _frr(diff.new_point) > _frr(diff.old_point)
    return diff.verdict != WORSE and not untested_loss


def needs_new_threshold(diff: Diff) -> bool:
    kept = diff.at_old_threshold
    limit = max(kept.far_max or 0, diff.old_point.far or 0) if kept else 0
    return bool(kept and (kept.far or 0) > limit + 1e-12 and diff.new_point.threshold is not None)


def _frr(point: OperatingPoint) -> float:
    return 1 if point.frr is None else point.frr


def _names(point: OperatingPoint) -> tuple[str, str]:
    return ("FPIR", "FNIR") if point.gallery else (f"{point.rates} FAR", "FRR")


def _sentences(diff: Diff, far_max: float, broken: Sequence[str], given: bool) -> Iterator[str]:
    before, after = diff.old_point, diff.new_point
    far, frr = _names(after)
    old, new = (
        "no usable threshold" if p.threshold is None else percent(p.frr) for p in (before, after)
    )
    lead = {
        TOO_CLOSE: f"{diff.new} against {diff.old} is {TOO_CLOSE}",
        UNTESTABLE: f"There are too few people to test {diff.new} against {diff.old}",
    }.get(diff.verdict, f"{diff.new} is {diff.verdict} than {diff.old}")
    moved = f"the {frr} " + (f"stays at {old}" if old == new else f"goes from {old} to {new}")
    terms = f"at {far} ≤ {percent(far_max)}"
    if given:
        terms = f"at the given threshold {after.printed_threshold}"
        moved += f", and the {far} from {percent(before.far)} to {percent(after.far)}"
    terms += f" with {counted(after.gallery, 'person', 'people')} enrolled" if after.gallery else ""
    if broken:
        yield (
            f"{lead}: it no longer passes {first_few(broken)} in the fault tree. On clean photos "
            f"{terms}, {moved}."
        )
    else:
        yield f"{lead}: {terms}, {moved}."
    if before == after and not (diff.lost or diff.gained):
        yield "No test has changed its outcome."
        return
    if diff.margin is not None:
        yield f"Chance explains a change of up to {diff.margin * 100:.2g} points (95% confidence)."
    if (kept := diff.at_old_threshold) and kept.threshold not in (None, given and after.threshold):
        far, frr = _names(kept)
        yield (
            f"At the old threshold {kept.printed_threshold} it has {far} {percent(kept.far)} and "
            f"{frr} {percent(kept.frr)}."
        )
        if needs_new_threshold(diff):
            yield "That is above the limit, so the old threshold must not be kept."
