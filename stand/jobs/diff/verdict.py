"""Whether a new run is better or worse than an old one, and where it has changed."""

from dataclasses import replace

from stand.common.errors import StandError
from stand.data.images.places import moved, path_of
from stand.decision.deploying import Candidate
from stand.evaluation.evaluation import Evaluation, Evaluations
from stand.evaluation.margins import Points, is_beyond_the_data, lead_margin
from stand.jobs.diff import changes
from stand.jobs.diff.pairing import on_shared_tests
from stand.jobs.diff.records import Diff, Trend
from stand.model.requirements import Baseline, Requirements
from stand.model.result import Result, Run
from stand.store.history import find_again


def load_baseline(baseline: Baseline, run: Run) -> Result:
    """It may have moved with the results, or into their history."""
    file = path_of(baseline.file)
    return find_again(
        moved(file.parent, run.setup.results_folder, run.path) / file.name, baseline.created
    )


def diff_runs(
    old: Result,
    new: Candidate,
    names: tuple[str, str],
    evaluations: Evaluations,
    in_service: float | None,
    at_its_far: bool = False,
) -> Diff:
    """Both get the threshold for one FAR, unless the new one is tested at a given threshold.

    `in_service` is the threshold of the old one's system. `at_its_far` takes the FAR from there.
    """
    asked = new.asked
    if old.kind is not new.run.kind:
        raise StandError(
            f"{names[0]} is a {old.kind.noun}, and {names[1]} a {new.run.kind.noun}. Run both "
            "in one way."
        )
    as_it_was = replace(asked, threshold=old.setup.threshold)
    before, after, overlap = on_shared_tests(evaluations.of(old), new.evaluation)
    of_old = asked if asked.threshold is None else as_it_was
    points, tested, terms = (before.point(of_old), after.point(asked)), None, asked
    today = same = None
    if in_service is not None:
        today = before.point(replace(asked, threshold=in_service))
    if today and today.far is not None and today.far < 1 and (today.frr or 0) < 1:
        equal = replace(asked, threshold=None, far_max=today.far, require=None)
        same = after.point(equal)
        if at_its_far:  # slack in the old threshold is no merit of the new algorithm
            points, terms = (before.point(equal), same), equal
    elif at_its_far:
        raise StandError(
            f"At {in_service:g}, {names[0]} lets in everyone or nobody, or has no impostors. "
            "Check that the threshold is in its units."
        )
    if is_beyond_the_data(points):
        terms = replace(terms, gallery=None)
        tested = (
            before.point(terms if at_its_far else replace(of_old, gallery=None)),
            after.point(terms),
        )
    margin, verdict = trend_between(before, after, tested or points, terms)
    kept = None
    if in_service is not None and old.setup.sign == new.run.setup.sign:
        kept = after.point(replace(asked, threshold=in_service))
    broken, tests = (
        changes.broken_conditions(old, new.run),
        changes.Tests(before, after, (today, same) if at_its_far and today and same else points),
    )
    return Diff(
        verdict=Trend.WORSE if broken else verdict,
        old=names[0],
        new=names[1],
        old_point=points[0],
        new_point=points[1],
        tested=tested,
        at_old_threshold=kept,
        same_far_threshold=float(same.printed_threshold)
        if same and same.threshold is not None
        else None,
        at_same_far=same,
        in_service=today,
        threshold_given=asked.threshold is not None,
        margin=margin,
        lost=tests.lost,
        gained=tests.gained,
        broken=tuple(broken),
        overlap=overlap,
        images=tuple(tests.images()),
        people=tuple(tests.people()),
        groups=tuple(changes.of_groups(before, after, points)),
        events=tuple(changes.of_events(old, new.run)),
        differences=tuple(changes.differences(old, new.run)),
    )


def trend_between(
    old: Evaluation, new: Evaluation, points: Points, asked: Requirements
) -> tuple[float | None, Trend]:
    """The margin of chance, and the verdict on the new point."""
    for name, point in zip(("old", "new"), points, strict=True):
        if point.impostor_trials is None:
            raise StandError(
                f"The {name} run has no such rates on the shared data: {point.reason}."
            )
    before, after = points
    margin, loss = lead_margin(old, new, asked), after.cost - before.cost
    allowed = max(asked.far_max, before.far or 0)
    if (after.far_low or 0) > allowed:
        return margin, Trend.WORSE
    if (after.far or 0) > allowed:  # a lower FRR is then no gain
        loss = max(loss, 0)
    if margin is None:
        return None, Trend.UNTESTABLE if loss else Trend.TOO_CLOSE
    if abs(loss) <= margin:
        return margin, Trend.TOO_CLOSE
    return margin, Trend.WORSE if loss > 0 else Trend.BETTER
