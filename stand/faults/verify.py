"""Fault-tree verification of one algorithm, after its clean run."""

from dataclasses import replace
from functools import cache

import numpy as np

from stand.analysis.conditions import deployed_far
from stand.analysis.rates import KINDS
from stand.analysis.thresholds.curves import thinned
from stand.common.text import first_few, percent
from stand.engine.algorithms import Loaded
from stand.engine.session import AlgorithmFailed
from stand.faults.observe import Observed, Observer
from stand.faults.plan import ReadyTree, specify
from stand.faults.rounds import Round, possible_rounds, verify
from stand.faults.samples import Samples
from stand.faults.severity import severity_curves
from stand.faults.tree import Event, Verification
from stand.faults.whole import WholeObserver
from stand.metrics.arrays import Bools
from stand.model.result import INCOMPLETE, Result, Topic
from stand.model.verdicts import EventResult, FaultTree, RoundResult
from stand.policies.door import protocol_under, under
from stand.protocols.gallery import Recognition
from stand.protocols.recording import warned
from stand.scores.comparisons import Searches
from stand.scores.matches import enrolled_in

_CURVE_POINTS = 90


def verify_tree(algorithm: Loaded, clean: Recognition, ready: ReadyTree) -> Result:
    try:
        tree = _Verifier(algorithm, clean, ready).verdict()
    except AlgorithmFailed as reason:
        message = f"The clean figures stand, but the fault tree has no verdict. {reason}"
        return replace(clean.run, status=INCOMPLETE, reason=message)
    return _with_clean_baseline(algorithm, clean.run, tree, ready.tree.verification)


def _with_clean_baseline(
    algorithm: Loaded, run: Result, tree: FaultTree, settings: Verification
) -> Result:
    """Give each event's loss, and say so where its failure is not the doing of its fault."""
    searches = under(run.setup.chosen, algorithm.workspace.scores.of(run), run.setup.choices)
    assert isinstance(searches, Searches)
    best, right = searches.best, run.cmc[0].rate
    if settings.correct != "rank-1":
        level = np.inf if tree.threshold is None else tree.threshold * searches.sign
        right = float(best.succeeded(level)[best.enrolled].mean())
    events = tuple(e if e.share is None else replace(e, loss=right - e.share) for e in tree.events)
    run = replace(run, fault_tree=replace(tree, clean=right, events=events))
    failed = (event for event in tree.events if event.rounds and event.verdict == "fail")
    if doomed := [event.id for event in failed if round(1 - right, 12) > event.max_error]:
        return warned(
            run,
            f"{run.algorithm}: even of the clean images only {percent(right)} are "
            f"{settings.correct_in_words}, which is too few for {first_few(doomed)}.",
            Topic.CLEAN_IMAGES,
        )
    return run


class _Verifier:
    def __init__(self, algorithm: Loaded, clean: Recognition, ready: ReadyTree) -> None:
        setup, point = clean.run.setup, clean.run.deployment
        assert point
        self._setup, self._point, self._ready = setup, point, ready
        self._enrolled = enrolled_in(
            protocol_under(setup.chosen, algorithm.workspace.scores.of(clean.run))
        )
        self._settings = ready.tree.verification
        self._threshold = None if point.threshold is None else point.threshold * setup.sign
        pair_threshold = self._threshold if setup.rates.by_pair else None
        self._whole = cache(lambda: WholeObserver(algorithm, ready, clean, pair_threshold))
        self._observer = (
            self._whole()
            if setup.chosen
            else Observer(algorithm, ready, clean.gallery, clean.tests, pair_threshold)
        )

    def verdict(self) -> FaultTree:
        plan = specify(self._ready.tree, len(self._observer.enrolled))
        plan = replace(
            plan,
            fingerprint=self._ready.fingerprint,
            rates=self._setup.rates,
            threshold=self._point.threshold,
            policy=self._setup.chosen,
        )
        if self._threshold is None and self._settings.correct == "success":
            reason = f"No image can succeed without a threshold ({self._point.reason})."
            return replace(plan, verdict="fail", reason=reason)
        records = {record.id: record for record in plan.events}
        self._settle(self._ready.tree.top, records)
        return replace(
            plan, verdict=records[plan.events[0].id].verdict, events=(*records.values(),)
        )

    def _settle(self, event: Event, records: dict[str, EventResult]) -> None:
        for child in event.children:
            self._settle(child, records)
        record, below = records[event.id], [records[child.id] for child in event.children]
        if event.tested:
            record = self._tested(event, record)
        else:
            record = replace(record, verdict="pass", measured=sum(c.measured or 0 for c in below))
        if any(child.verdict == "fail" for child in below):
            record = replace(record, verdict="fail")
        records[event.id] = record

    def _tested(self, event: Event, record: EventResult) -> EventResult:
        latest: list[Observed] = []

        def recognise(current: Round) -> int:
            observer = self._observer if event.on == "tests" else self._whole()
            latest[:] = [observer.observe(event, current)]
            return int(np.count_nonzero(self._correct(latest[0])))

        allowed = possible_rounds(event, self._settings, len(self._observer.enrolled))
        rounds = tuple(
            RoundResult(
                each.method,
                each.samples,
                each.target,
                recognized,
                verdict,
                None if each.epsilon is None else float(each.epsilon),
                each.tolerance,
            )
            for each, recognized, verdict in verify(allowed, recognise)
        )
        last, (observed,) = rounds[-1], latest
        methods = observed.methods[observed.best.enrolled]
        samples, correct = (
            Samples(self._ready, event, self._observer.enrolled),
            self._correct(observed),
        )
        picture = samples.name if self._setup.faces else lambda _: None
        curves = tuple(severity_curves(event, methods, correct, self._ready.plugins, picture))
        samples.write(self._observer.algorithm)
        record = self._with_rates(record, observed)
        return replace(
            record,
            method=last.method,
            samples=last.samples,
            target=last.target,
            tolerance=last.tolerance,
            recognized=last.recognized,
            verdict="fail" if record.over_max_far else last.verdict,
            measured=float(event.occurrence * (last.samples - last.recognized) / last.samples),
            failures=int(np.count_nonzero(~observed.best.answered)),
            rounds=rounds,
            severities=curves,
        )

    def _correct(self, observed: Observed) -> Bools:
        """For the images of enrolled subjects; strangers are outside the count."""
        best = observed.best
        if self._settings.correct == "rank-1":
            return best.first[best.enrolled]
        assert self._threshold is not None
        return best.succeeded(self._threshold)[best.enrolled]

    def _with_rates(self, record: EventResult, observed: Observed) -> EventResult:
        best, threshold, setup = observed.best, self._threshold, self._setup
        rates, sweep = KINDS[setup.rates].sweep_of(best)
        record = replace(
            record, sweep=thinned(sweep, rates, setup.sign, best.success, _CURVE_POINTS)
        )
        if threshold is None:
            return replace(record, over_max_far=None if record.max_far is None else True)
        far, frr = sweep.far(threshold), sweep.frr(threshold)
        if self._setup.rates.by_pair:
            far, frr = observed.pair_rates
        deployed = deployed_far(far or 0, setup.rates, self._enrolled, setup.gallery)
        exceeded = deployed > (setup.far_max if record.max_far is None else record.max_far)
        record = replace(record, over_max_far=None if record.max_far is None else exceeded)
        return replace(
            record, far=far, frr=frr, success=best.success(threshold), far_exceeded=exceeded
        )
