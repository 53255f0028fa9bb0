"""What a baseline adds to the decision."""

from collections.abc import Iterator
from dataclasses import replace

from stand.common.errors import StandError
from stand.common.text import moment
from stand.decision.assessment import Findings
from stand.decision.deploying import Candidate
from stand.evaluation.evaluation import Evaluations
from stand.jobs.diff.records import Diff, DiffCode, Trend
from stand.jobs.diff.verdict import diff_runs, load_baseline
from stand.jobs.diff.wording import AgainstBaseline, NoBaseline, OldThreshold, worded_diff
from stand.model.decision import Cause, Check, Decision, Status, worst
from stand.model.figures import OperatingPoint
from stand.model.result import Result

_LEAST_RISE = 0.01


def against_baseline(new: Candidate, evaluations: Evaluations) -> Findings:
    run = new.evaluation.run
    assert new.asked.baseline
    try:
        old = load_baseline(new.asked.baseline, run)
        name = f"{old.algorithm} of {moment(old.created, seconds=True)} UTC"
        diff = diff_of(old, new, (name, run.algorithm), evaluations)
    except StandError as error:
        facts = NoBaseline(str(error))
        return Findings([Check(DiffCode.BASELINE, Status.FAIL, facts, Cause.NO_FIGURE, limit=True)])
    return Findings(diff.decision.checks if diff.decision else (), ranking_parts=[diff])


def diff_of(
    old: Result,
    new: Candidate,
    names: tuple[str, str],
    evaluations: Evaluations,
    at: float | None = None,
) -> Diff:
    """Its decision is on the change alone, whatever else was asked of the new run.

    The old threshold is `at`, or else the one that the old run gave. It is never worked out anew.
    """
    threshold, given = at, old.point_to_deploy
    if at is None and given and given.threshold is not None:
        threshold = float(given.printed_threshold)
    diff = diff_runs(old, new, names, evaluations, threshold, at_its_far=at is not None)
    checks = [_baseline(diff)]
    if diff.in_service:
        checks += _old_threshold(diff, diff.in_service)
    point = new.point if at is None else diff.new_point
    return worded_diff(replace(diff, decision=Decision(worst(checks), (*checks,), diff.new, point)))


def _baseline(diff: Diff) -> Check:
    """A loss that cannot be tested has not been shown to be chance."""
    before, after = diff.tested or (diff.old_point, diff.new_point)
    is_lost = diff.verdict is Trend.WORSE or (diff.margin is None and after.cost > before.cost)
    facts = AgainstBaseline(
        verdict=diff.verdict,
        baseline=diff.old,
        old=before.frr,
        new=after.frr,
        old_far=before.far,
        new_far=after.far if diff.threshold_given else None,
        at_tested_gallery=bool(diff.tested),
        broken=diff.broken,
    )
    return Check(DiffCode.BASELINE, Status.FAIL if is_lost else Status.PASS, facts, limit=True)


def _old_threshold(diff: Diff, before: OperatingPoint) -> Iterator[Check]:
    """A deployed system keeps the threshold from `before` an upgrade, unless someone is told."""
    kept, after = diff.at_old_threshold, diff.new_point
    if kept is None or kept.far is None or after.threshold is None or diff.threshold_given:
        return
    lets_in = kept.far > max(kept.far_max or 0, before.far or 0) + 1e-12
    doubles = (
        kept.cost >= max(2 * before.cost, before.cost + _LEAST_RISE) and kept.cost > after.cost
    )
    if lets_in or doubles:
        facts = OldThreshold(kept.printed_threshold, kept.far, kept.frr, before.frr, lets_in)
        yield Check(DiffCode.OLD_THRESHOLD, Status.DOUBTFUL, facts)
