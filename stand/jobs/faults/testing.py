"""Testing one algorithm on a fault tree, after its clean run."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any

from numpy.typing import NDArray

from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import first_few, percent
from stand.engine.algorithms import Loaded
from stand.engine.session import AlgorithmFailed
from stand.evaluation.evaluation import Evaluations
from stand.jobs.faults.judging import correct_among, judged_tree
from stand.jobs.faults.plan import ReadyTree, check_input, prepare, specify
from stand.jobs.faults.round_scores import RoundScores
from stand.jobs.faults.rounds import possible_rounds, until_decided
from stand.jobs.faults.samples import Samples
from stand.jobs.faults.severity import severity_curves
from stand.jobs.faults.spoiling import Trials
from stand.jobs.faults.tree import Event
from stand.model.kinds import RunKind
from stand.model.result import INCOMPLETE, Note, Result, Topic
from stand.model.verdicts import EventResult, FaultTree, RoundResult, SeverityCurve
from stand.protocols.probes import CleanRun, FurtherTest, RunPlan
from stand.store.scores import write_arrays


def tree_test(plan: RunPlan) -> FurtherTest:
    file = plan.engine.project.faults
    assert file
    ready = prepare(file, plan.engine)
    if plan.kind is RunKind.PAIRS and ready.tree.verification.correct == "rank-1":
        raise StandError(
            f'{file} asks who ranks first, and a pair list ranks nobody. Set correct = "success".'
        )
    check_input(ready.tree, plan.photos)
    specify(ready.tree, plan.genuine_trials)  # refuses what cannot be sampled, before any work
    return partial(_with_tree, ready=ready)


def _with_tree(algorithm: Loaded, clean: CleanRun, ready: ReadyTree) -> Result:
    try:
        tree = _Tester(algorithm, clean, ready).tree()
    except AlgorithmFailed as reason:
        message = f"The clean figures stand, but the fault tree has no verdict. {reason}"
        return replace(clean.run, status=INCOMPLETE, reason=message)
    run, right = replace(clean.run, fault_tree=tree), tree.clean or 0
    failed = (event for event in tree.events if event.rounds and event.verdict == "fail")
    # Their failure is then not the doing of their faults.
    if doomed := [event.id for event in failed if round(1 - right, 12) > event.max_error]:
        is_too_lax = run.setup.rates.by_pair and run.kind is not RunKind.PAIRS
        text = (
            f"{run.algorithm}: even of the clean images only {percent(right)} are "
            f"{ready.tree.verification.correct_in_words}, which is too few for {first_few(doomed)}."
        )
        if is_too_lax:
            notice(
                text
                := f"{text} A threshold for single pairs is lax for a search; try --rates per-test."
            )
        return replace(run, warnings=(*run.warnings, Note(text, Topic.CLEAN_IMAGES)))
    return run


class _Tester:
    def __init__(self, algorithm: Loaded, clean: CleanRun, ready: ReadyTree) -> None:
        run, point = clean.run, clean.run.deployment
        assert point
        self._algorithm, self._ready, self._setup, self._point = algorithm, ready, run.setup, point
        self._evaluation = Evaluations(algorithm.workspace.scores).of(run)
        self._level = self._evaluation.level(point)
        counts_pairs = run.setup.rates.by_pair and point.threshold is not None
        self._trials = Trials(algorithm, clean, ready, self._level if counts_pairs else None)

    def tree(self) -> FaultTree:
        setup, threshold = self._setup, self._point.threshold
        tree = replace(
            specify(self._ready.tree, int(self._trials.is_genuine.sum())),
            fingerprint=self._ready.fingerprint,
            rates=setup.rates,
            threshold=threshold,
            policy=setup.chosen,
        )
        if threshold is None and tree.correct == "success":
            reason = f"No image can succeed without a threshold ({self._point.reason})."
            return replace(tree, verdict="fail", reason=reason, clean=0)
        events, algorithm = list(tree.events), self._algorithm
        file = write_arrays(
            algorithm.workspace.project.out, f"{algorithm.name}.faults", self._arrays(events)
        )
        tree = replace(tree, events=tuple(events), scores_file=file.name)
        return judged_tree(tree, file, self._evaluation, threshold, setup)

    def _arrays(self, records: list[EventResult]) -> Iterator[tuple[str, NDArray[Any]]]:
        """Runs each event, and adds its rounds and curves to its record."""
        for index, (event, _) in enumerate(self._ready.tree.top.walk()):
            if event.tested:
                rounds, curves, scores = self._rounds(event)
                records[index] = replace(records[index], rounds=rounds, severities=curves)
                for number, each in enumerate(scores):
                    yield from each.arrays(index, number)

    def _rounds(
        self, event: Event
    ) -> tuple[tuple[RoundResult, ...], tuple[SeverityCurve, ...], list[RoundScores]]:
        settings, trials, plugins = self._ready.tree.verification, self._trials, self._ready.plugins
        allowed = possible_rounds(event, settings, int(trials.is_genuine.sum()))
        base = [own[0] for own in compress(trials.photos, trials.is_genuine) if own]
        samples, scores, curves = Samples(self._ready, event, base), [], dict[str, SeverityCurve]()
        picture = samples.name if self._setup.faces else lambda _: None

        def count(index: int) -> int:
            best, methods, pairs = trials.tried(event, allowed[index])
            found = list(severity_curves(event, methods[best.enrolled], plugins, picture))
            curves.update({curve.parameter: curve for curve, _ in found})
            scores.append(RoundScores(best, {curve.parameter: at for curve, at in found}, pairs))
            return int(correct_among(best, settings.correct, self._level).sum())

        rounds = tuple(until_decided((each.record for each in allowed), count))
        samples.write(self._algorithm)
        return rounds, tuple(curves.values()), scores
