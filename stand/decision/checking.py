"""All the checks of one run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from stand.analysis.diff.verdict import diff_runs, load_baseline
from stand.analysis.evaluation import Evaluation, Evaluations
from stand.analysis.visits import visit_of
from stand.common.errors import StandError
from stand.common.files import real
from stand.common.text import moment, printable
from stand.decision import doubts, limits, recheck
from stand.decision.deploying import deployment
from stand.model.changes import Diff
from stand.model.decision import Cause, Check, Code, Day, Decision, Status, worst
from stand.model.figures import OperatingPoint
from stand.model.requirements import Requirements
from stand.model.verdicts import FaultTree
from stand.project import USUAL_RESULTS
from stand.store.results import results_folder

Rule = Callable[[Evaluation, Requirements], Iterator[Check]]

RULES: tuple[Rule, ...] = (
    limits.usable_threshold,
    limits.rates,
    limits.attacks,
    recheck.recheck,
    recheck.reused_tests,
    doubts.policies,
    doubts.misread,
    doubts.labels,
    doubts.copies,
    doubts.failed_calls,
    doubts.one_person,
    doubts.groups,
    doubts.independence,
    doubts.exclusions,
    doubts.changed_requirements,
)


@dataclass(frozen=True)
class Checked:
    evaluation: Evaluation
    asked: Requirements
    checks: tuple[Check, ...]
    diff: Diff | None = None

    @property
    def point(self) -> OperatingPoint:
        return deployment(self.evaluation, self.asked)

    def decision(self, *more: Check) -> Decision:
        """The checks stand worst first."""
        evaluation, point = self.evaluation, self.point
        checks = sorted((*self.checks, *more), key=lambda check: -list(Status).index(check.status))
        enrolled = self.asked.gallery or (None if point.by_pair else evaluation.enrolled.people)
        run, home = evaluation.run, results_folder(evaluation.run.path or USUAL_RESULTS / "new")
        about = run.algorithm, point, enrolled, run.setup.scores
        folder = None if real(home) == real(USUAL_RESULTS) else printable(home)
        visit = day = None
        if point.far is not None and point.frr is not None:
            if tries := self.asked.tries:
                visit = visit_of(evaluation, point, tries) if tries > 1 else None
            if count := self.asked.attempts_per_day:
                day = Day(count, count * point.far, count * point.frr)
        door = run.setup.chosen, run.setup.frames, visit, day
        return Decision(
            worst(checks), (*checks,), *about, folder, *door, evaluation.point(self.asked)
        )


def check_run(
    evaluation: Evaluation, asked: Requirements, tree: FaultTree | None, evaluations: Evaluations
) -> Checked:
    """`tree` is the run's own, unless a newer one has replaced that."""
    checks = [check for rule in RULES for check in rule(evaluation, asked)]
    for check in limits.fault_tree(evaluation, asked, tree):
        checks.append(check)
        if tree and check.cause is None:
            checks += doubts.of_tree(evaluation, asked, tree)
    diff, run = None, evaluation.run
    if asked.baseline:
        try:
            old = load_baseline(asked.baseline, run)
            name = f"{old.algorithm} of {moment(old.created, seconds=True)} UTC"
            diff = diff_of(evaluations.of(old), evaluation, (name, run.algorithm), asked)
            checks += diff.decision.checks if diff.decision else ()
        except StandError as error:
            facts = {"error": str(error)}
            checks.append(Check(Code.BASELINE, Status.FAIL, facts, Cause.NO_FIGURE, limit=True))
    return Checked(evaluation, asked, tuple(checks), diff)


def diff_of(old: Evaluation, new: Evaluation, names: tuple[str, str], asked: Requirements) -> Diff:
    """Its decision is on the change alone, whatever else was asked of the new run."""
    setup, deployed = old.run.setup, old.run.point_to_deploy
    terms = ("rates", "far_max", "gallery")
    if deployed is None or any(getattr(setup, name) != getattr(asked, name) for name in terms):
        deployed = deployment(old, replace(asked, threshold=setup.threshold))
    diff = diff_runs(old, new, names, asked, deployed)
    checks = limits.baseline(diff), *doubts.old_threshold(diff, deployed)
    return replace(diff, decision=Decision(worst(checks), checks, diff.new, deployment(new, asked)))
