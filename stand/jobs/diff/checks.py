"""What a baseline adds to the decision."""

from collections.abc import Iterator
from dataclasses import replace

from stand.common.errors import StandError
from stand.common.text import moment
from stand.decision.checking import Case, JobChecks
from stand.decision.deploying import deployment
from stand.evaluation.evaluation import Evaluation
from stand.jobs.diff.verdict import diff_runs, load_baseline
from stand.jobs.diff.wording import AgainstBaseline, NoBaseline, OldThreshold, worded_diff
from stand.model.changes import Diff, Trend
from stand.model.decision import Cause, Check, Code, Decision, Status, worst
from stand.model.figures import OperatingPoint
from stand.model.requirements import Requirements

_LEAST_RISE = 0.01


def against_baseline(case: Case) -> JobChecks:
    run = case.evaluation.run
    assert case.asked.baseline
    try:
        old = load_baseline(case.asked.baseline, run)
        name = f"{old.algorithm} of {moment(old.created, seconds=True)} UTC"
        diff = diff_of(case.evaluations.of(old), case.evaluation, (name, run.algorithm), case.asked)
    except StandError as error:
        return JobChecks(
            [Check(Code.BASELINE, Status.FAIL, NoBaseline(str(error)), Cause.NO_FIGURE, limit=True)]
        )
    return JobChecks(diff.decision.checks if diff.decision else (), diff=diff)


def diff_of(old: Evaluation, new: Evaluation, names: tuple[str, str], asked: Requirements) -> Diff:
    """Its decision is on the change alone, whatever else was asked of the new run."""
    setup, deployed = old.run.setup, old.run.point_to_deploy
    terms = ("rates", "far_max", "gallery")
    if deployed is None or any(getattr(setup, name) != getattr(asked, name) for name in terms):
        deployed = deployment(old, replace(asked, threshold=setup.threshold))
    diff = diff_runs(old, new, names, asked, deployed)
    checks = _baseline(diff), *_old_threshold(diff, deployed)
    decision = Decision(worst(checks), checks, diff.new, deployment(new, asked))
    return worded_diff(replace(diff, decision=decision))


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
    return Check(Code.BASELINE, Status.FAIL if is_lost else Status.PASS, facts, limit=True)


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
        yield Check(Code.OLD_THRESHOLD, Status.DOUBTFUL, facts)
