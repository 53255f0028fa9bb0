"""All the checks of one run."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from stand.common.files import real
from stand.common.text import printable
from stand.decision import doubts, limits
from stand.decision.advice import next_step
from stand.decision.deploying import deployment
from stand.evaluation.evaluation import Evaluation, Evaluations
from stand.evaluation.frigate import in_frigates_units
from stand.evaluation.visits import visit_of
from stand.model.changes import Diff
from stand.model.decision import Check, Day, Decision, Status, worst
from stand.model.figures import OperatingPoint
from stand.model.kinds import RunKind
from stand.model.requirements import Requirements
from stand.model.result import DISTRACTOR, Result
from stand.model.verdicts import FaultTree
from stand.project.settings import USUAL_RESULTS
from stand.registry import jobs
from stand.store.results import results_folder

Rule = Callable[[Evaluation, Requirements], Iterator[Check]]

RULES: tuple[Rule, ...] = (
    limits.usable_threshold,
    limits.rates,
    limits.attacks,
    doubts.policies,
    doubts.misread,
    doubts.labels,
    doubts.copies,
    doubts.crowd,
    doubts.more_references,
    doubts.failed_calls,
    doubts.one_person,
    doubts.groups,
    doubts.independence,
    doubts.exclusions,
    doubts.changed_requirements,
)


@dataclass(frozen=True)
class Case:
    """A run that is to be checked. Its `peers` are those on the same data, the newest last."""

    run: Result
    asked: Requirements
    evaluations: Evaluations
    peers: Sequence[Result] = ()
    is_ranked: bool = True
    """If not, it has no figures on these terms, and so no `evaluation`."""

    @property
    def evaluation(self) -> Evaluation:
        return self.evaluations.of(self.run)


@dataclass(frozen=True)
class JobChecks:
    """A job's checks of one run, and any record that a ranking shows beside them."""

    checks: Sequence[Check]
    fault_tree: FaultTree | None = None
    diff: Diff | None = None


@dataclass(frozen=True)
class Checked:
    """The `run` has its fault tree as judged on these terms."""

    run: Result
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
        run = evaluation.run
        home = results_folder(run.path) if run.path else USUAL_RESULTS
        visit = day = None
        if point.far is not None and point.frr is not None:
            if (tries := self.asked.tries or 1) > 1:
                visit = visit_of(evaluation, point, tries)
            if count := self.asked.attempts_per_day:
                day = Day(count, count * point.far, count * point.frr)
        return Decision(
            worst(checks),
            tuple(checks),
            algorithm=run.algorithm,
            point=point,
            enrolled=enrolled,
            scores=run.setup.scores,
            folder=None if real(home) == real(USUAL_RESULTS) else printable(home),
            policy=run.setup.chosen,
            frames=run.setup.frames,
            visit=visit,
            day=day,
            measured=evaluation.point(self.asked),
            next_step=next_step(evaluation, self.asked, point, checks),
            frigate=in_frigates_units(point, run.setup),
            references=_references(evaluation),
            has_vectors=run.setup.metric is not None,
        )


def _references(evaluation: Evaluation) -> tuple[int, int] | None:
    run = evaluation.run
    if run.kind is not RunKind.IDENTIFICATION or not run.references:
        return None
    subjects = (entry.subject for entry in evaluation.frames.protocol.references)
    counts = Counter(name for name in subjects if not name.startswith(DISTRACTOR)).values()
    most = (run.setup.chosen and run.setup.chosen.references) or max(counts, default=1)
    return min((*counts, most)), min(max(counts, default=1), most)


def check_run(case: Case) -> Checked:
    run, evaluation, diff = case.run, case.evaluation, None
    checks = [check for rule in RULES for check in rule(evaluation, case.asked)]
    for added in jobs().checks(case=case):
        checks += added.checks
        run, diff = replace(run, fault_tree=added.fault_tree or run.fault_tree), added.diff or diff
    return Checked(run, evaluation, case.asked, tuple(checks), diff)
