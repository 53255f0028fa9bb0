"""From a run and the requirements to every conclusion about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from stand.common.files import real
from stand.common.text import printable
from stand.decision.advice import next_step
from stand.decision.candidates import candidates_of, choices_of, policy_rows
from stand.decision.deploying import Candidate
from stand.decision.doubts import RULES, policies_not_applied
from stand.evaluation.evaluation import Evaluation, Evaluations, identity_of
from stand.evaluation.visits import visit_of
from stand.model.decision import Check, Day, Decision, Status, worst
from stand.model.entries import DISTRACTOR, Attacks
from stand.model.figures import PolicyRow
from stand.model.kinds import RunKind
from stand.model.parts import JobPart
from stand.model.requirements import Requirements
from stand.model.result import Run
from stand.project.settings import USUAL_RESULTS
from stand.registry import jobs
from stand.store.results import results_folder


@dataclass(frozen=True)
class Findings:
    """What a job adds for the chosen candidate. Its `verdict` gets a column of the ranking."""

    checks: Sequence[Check] = ()
    ranking_parts: Sequence[JobPart] = ()
    verdict: str | None = None


@dataclass(frozen=True)
class Assessment:
    """The conclusions about one run. It has a candidate for each policy, the best first."""

    candidates: Sequence[Candidate]
    policies: tuple[PolicyRow, ...]
    checks: tuple[Check, ...]
    findings: Sequence[Findings]

    @property
    def chosen(self) -> Candidate:
        return self.candidates[0]

    @property
    def attacks(self) -> tuple[Attacks, ...]:
        """As they fared under each policy that they could be tried with."""
        evaluations = (candidate.evaluation for candidate in self.candidates)
        return tuple(Attacks(each.policy, (*each.attacks,)) for each in evaluations if each.attacks)

    def decision(self, *more: Check) -> Decision:
        """With `more` checks, of how it stands among other algorithms. They stand worst first."""
        chosen = self.chosen
        evaluation, asked, point, run = chosen.evaluation, chosen.asked, chosen.point, self._run
        checks = sorted((*self.checks, *more), key=lambda check: -list(Status).index(check.status))
        home = results_folder(run.path) if run.path else USUAL_RESULTS
        visit = day = None
        if point.far is not None and point.frr is not None:
            if (tries := asked.tries or 1) > 1:
                visit = visit_of(evaluation, point, tries)
            if count := asked.attempts_per_day:
                day = Day(count, count * point.far, count * point.frr)
        return Decision(
            worst(checks),
            tuple(checks),
            algorithm=run.algorithm,
            point=point,
            enrolled=asked.gallery or (None if point.by_pair else evaluation.enrolled.people),
            scores=run.setup.scores,
            folder=None if real(home) == real(USUAL_RESULTS) else printable(home),
            policy=evaluation.policy,
            frames=run.setup.frames,
            visit=visit,
            day=day,
            measured=chosen.measured,
            window=self.window,
            next_step=next_step(evaluation, asked, point, checks),
            references=_references(evaluation),
            has_vectors=run.setup.metric is not None,
        )

    @property
    def window(self) -> tuple[float, float] | None:
        """There is none where a job's limit is not passed, which no threshold would mend."""
        added = (check for each in self.findings for check in each.checks if check.limit)
        return self.chosen.window if worst(added) is Status.PASS else None

    @property
    def _run(self) -> Run:
        return self.chosen.evaluation.run


def assess(run: Run, asked: Requirements, evaluations: Evaluations) -> Assessment:
    """Judge the run under each policy against every limit, and look for doubts about the best.

    A command does so once for each run, however many of its outputs ask.
    """

    def conclude() -> Assessment:
        choices = choices_of(run, asked, evaluations)
        candidates = candidates_of(choices, asked)
        chosen = candidates[0]
        checks = list(chosen.checks)
        findings = jobs().findings(candidate=chosen, evaluations=evaluations)
        if chosen.measured.impostor_trials is not None:
            checks += policies_not_applied(choices)
            checks += (check for rule in RULES for check in rule(chosen))
        checks += (check for each in findings for check in each.checks)
        return Assessment(candidates, policy_rows(choices, candidates), tuple(checks), findings)

    return evaluations.remembered((assess, identity_of(run), asked), conclude)


def _references(evaluation: Evaluation) -> tuple[int, int] | None:
    run, policy = evaluation.run, evaluation.policy
    if run.kind is not RunKind.IDENTIFICATION or not run.names_references:
        return None
    subjects = (entry.subject for entry in run.references)
    counts = Counter(name for name in subjects if not name.startswith(DISTRACTOR)).values()
    most = (policy and policy.references) or max(counts, default=1)
    return min((*counts, most)), min(max(counts, default=1), most)
