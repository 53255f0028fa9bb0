"""Testing one algorithm on a fault tree: first rounds under each policy, and then the retests."""

from dataclasses import replace
from functools import partial
from itertools import chain, compress

from stand.common.errors import StandError
from stand.decision.candidates import candidates_of, choices_of
from stand.engine.algorithms import Loaded
from stand.engine.session import AlgorithmFailed
from stand.evaluation.evaluation import Evaluations
from stand.jobs.faults.judging import judged_tree
from stand.jobs.faults.plan import ReadyTree, check_input, prepare, specify
from stand.jobs.faults.records import FaultTree, SeverityCurve
from stand.jobs.faults.round_scores import RoundScores, prefix_of
from stand.jobs.faults.rounds import possible_rounds
from stand.jobs.faults.samples import Samples
from stand.jobs.faults.severity import severity_curves
from stand.jobs.faults.spoiling import Trials
from stand.model.kinds import RunKind
from stand.model.parts import joined
from stand.model.requirements import Policy
from stand.model.result import INCOMPLETE, Run
from stand.protocols.probes import CleanRun, FurtherTest, RunPlan
from stand.store.results import scores_path
from stand.store.scores import write_arrays


def tree_test(plan: RunPlan) -> FurtherTest:
    file = plan.engine.project.faults
    assert file
    if file.is_dir():
        raise StandError(f"{file} is for answers from outside. For a plugin, name the tree's file.")
    ready = prepare(file, plan.engine)
    if plan.kind is RunKind.PAIRS and ready.tree.verification.correct == "rank-1":
        raise StandError(
            f'{file} asks who ranks first, and a pair list ranks nobody. Set correct = "success".'
        )
    check_input(ready.tree, plan.photos)
    specify(ready.tree, plan.genuine_trials)  # refuses what cannot be sampled, before any work
    return partial(_with_tree, ready=ready)


def _with_tree(algorithm: Loaded, clean: CleanRun, ready: ReadyTree) -> Run:
    try:
        return _Tester(algorithm, clean, ready).tested()
    except AlgorithmFailed as reason:
        message = f"The clean figures stand, but the fault tree has no verdict. {reason}"
        return replace(clean.run, status=INCOMPLETE, reason=message)


class _Tester:
    """Policies, events and rounds go by their indices."""

    def __init__(self, algorithm: Loaded, clean: CleanRun, ready: ReadyTree) -> None:
        self._algorithm, self._ready, self._run = algorithm, ready, clean.run
        self._asked = clean.run.setup.asked
        choices = choices_of(clean.run, self._asked, Evaluations(algorithm.workspace.scores))
        self._policies = [evaluation.policy for evaluation in choices.evaluations]
        self._trials = [Trials(algorithm, clean, ready, policy) for policy in self._policies]
        self._base_images = int(self._trials[0].is_genuine.sum())
        self._events = [event for event, _ in ready.tree.top.walk()]
        self._scores: dict[tuple[int, int], list[RoundScores]] = {}
        self._curves: dict[int, dict[str, SeverityCurve]] = {}

    def tested(self) -> Run:
        for policy in range(len(self._policies)):
            for index, event in enumerate(self._events):
                if event.tested:
                    self._next_round(policy, index)
        while due := self._retests_due():
            for policy, index in due:
                self._next_round(policy, index)
        return self._run_with_tree("faults")

    def _next_round(self, policy: int, index: int) -> None:
        event, trials, ready = self._events[index], self._trials[policy], self._ready
        done = self._scores.setdefault((policy, index), [])
        current = possible_rounds(event, ready.tree.verification, self._base_images)[len(done)]
        tried = trials.tried(event, current)
        base = [own[0] for own in compress(trials.photos, trials.is_genuine) if own]
        samples = Samples(ready, event, base)
        picture = samples.name if self._asked.faces else lambda _: None
        methods = tried.methods[tried.best.enrolled]
        found = list(severity_curves(event, methods, ready.plugins, picture))
        samples.write(self._algorithm)
        self._curves.setdefault(index, {}).update({curve.parameter: curve for curve, _ in found})
        levels = {curve.parameter: at for curve, at in found}
        done.append(RoundScores(current.record, tried.best, levels, tried.pairs, tried.trials))

    def _retests_due(self) -> list[tuple[int, int]]:
        """Those of the best candidate, at its threshold. A failure may make another best."""
        if all(done[-1].specification.tolerance is None for done in self._scores.values()):
            return []
        run = self._run_with_tree("faults-so-far")
        tree = run.part(FaultTree)
        assert tree
        try:
            choices = choices_of(run, self._asked, Evaluations(self._algorithm.workspace.scores))
            best = candidates_of(choices, self._asked)[0]
            events = judged_tree(tree, best.evaluation, self._asked, best.level).events
        finally:
            scores_path(run, tree.scores_file).unlink()
        policy = self._policies.index(best.evaluation.policy)
        due = (at for at, e in enumerate(events) if e.rounds and e.rounds[-1].verdict == "retest")
        return [(policy, index) for index in due]

    def _run_with_tree(self, ending: str) -> Run:
        """The tree has its specifications and its scores. The assessment gives the verdicts."""
        arrays = (
            scores.arrays(prefix_of(*indices, number))
            for indices, done in self._scores.items()
            for number, scores in enumerate(done)
        )
        algorithm, tree = self._algorithm, specify(self._ready.tree, self._base_images)
        out = algorithm.workspace.project.out
        file = write_arrays(out, f"{algorithm.name}.{ending}", chain.from_iterable(arrays))
        events = (
            replace(event, severities=tuple(self._curves.get(index, {}).values()))
            for index, event in enumerate(tree.events)
        )
        tree = replace(
            tree,
            events=tuple(events),
            fingerprint=self._ready.fingerprint,
            rates=self._asked.rates,
            scores_file=file.name,
            tested_policies=tuple(policy or Policy() for policy in self._policies),
        )
        return replace(self._run, parts=joined(self._run.parts, [tree]))
