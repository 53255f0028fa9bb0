"""All the checks of one run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from stand.analysis.diff.verdict import diff_runs, load_baseline
from stand.analysis.evaluation import Evaluation, Evaluations
from stand.analysis.visits import visit_of
from stand.common.errors import StandError
from stand.common.files import real
from stand.common.text import moment, printable
from stand.decision import doubts, limits, recheck, tender
from stand.model.changes import Diff
from stand.model.decision import Cause, Check, Code, Day, Decision, Status, worst
from stand.model.requirements import Requirements
from stand.model.verdicts import Certification, FaultTree
from stand.project import USUAL_RESULTS
from stand.store.results import results_folder

Rule = Callable[[Evaluation, Requirements], Iterator[Check]]

RULES: tuple[Rule, ...] = (
    limits.false_accepts,
    limits.false_rejects,
    limits.group_ratio,
    tender.clauses,
    tender.attacks,
    recheck.recheck,
    doubts.policies,
    doubts.misread,
    doubts.labels,
    doubts.copies,
    doubts.failed_calls,
    doubts.one_person,
    doubts.groups,
    doubts.exclusions,
    doubts.changed_requirements,
)


@dataclass(frozen=True)
class Judged:
    evaluation: Evaluation
    asked: Requirements
    checks: tuple[Check, ...]
    diff: Diff | None = None

    def decision(self, *more: Check) -> Decision:
        """The checks stand worst first."""
        evaluation, point = self.evaluation, self.evaluation.point(self.asked)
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
        return Decision(worst(checks), (*checks,), *about, folder, *door)


def judge(
    evaluation: Evaluation, asked: Requirements, tree: FaultTree | None, evaluations: Evaluations
) -> Judged:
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
            diff = diff_runs(evaluations.of(old), evaluation, (name, run.algorithm), asked)
            checks += of_diff(diff)
        except StandError as error:
            facts = {"error": str(error)}
            checks.append(Check(Code.BASELINE, Status.FAIL, facts, Cause.NO_FIGURE, limit=True))
    return Judged(evaluation, asked, tuple(checks), diff and with_decision(diff))


def of_diff(diff: Diff) -> tuple[Check, ...]:
    return limits.baseline(diff), *doubts.old_threshold(diff)


def with_decision(diff: Diff) -> Diff:
    """On the change alone, whatever else was asked of the new run."""
    checks = of_diff(diff)
    return replace(diff, decision=Decision(worst(checks), checks, diff.new, diff.new_point))


def of_certificate(certificate: Certification) -> Check:
    """The verdict is that of the draw, which the whole set may contradict."""
    drawn = {"pass": Status.PASS, "fail": Status.FAIL}.get(certificate.verdict, Status.UNPROVED)
    reaches = (certificate.after.f_beta or 0) >= certificate.f_target
    if drawn is Status.PASS and not reaches:
        return Check(Code.CERTIFICATE, Status.DOUBTFUL, cause=Cause.DRAW, limit=True)
    by_draw = drawn is Status.FAIL and reaches
    return Check(Code.CERTIFICATE, drawn, cause=Cause.DRAW if by_draw else None, limit=True)
