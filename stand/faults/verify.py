"""Fault-tree verification of one algorithm, after its clean run."""

from dataclasses import replace

import numpy as np

from stand.analysis.conditions import CLEAN
from stand.analysis.figures import warned
from stand.analysis.operating_points import curve
from stand.analysis.warnings import deployed_far
from stand.common.text import first_few, percent
from stand.engine.algorithms import Loaded
from stand.engine.session import AlgorithmFailed
from stand.faults.observe import Observed, Observer
from stand.faults.plan import ReadyTree, specify
from stand.faults.rounds import Round, possible_rounds, verify
from stand.faults.samples import Samples
from stand.faults.severity import severity_curves
from stand.faults.tree import Event, Verification
from stand.metrics.arrays import Bools
from stand.model.kinds import Rates
from stand.model.runs import RecognitionRun
from stand.model.verdicts import EventResult, FaultTree, RoundResult
from stand.protocols.gallery import Recognition

_CURVE_POINTS = 90


def verify_tree(algorithm: Loaded, clean: Recognition, ready: ReadyTree) -> RecognitionRun:
    try:
        tree = _Verifier(algorithm, clean, ready).verdict()
    except AlgorithmFailed as reason:
        message = f"The clean figures stand, but the fault tree has no verdict. {reason}"
        return replace(clean.run, reason=message)
    return _with_clean_baseline(clean, tree, ready.tree.verification)


def _with_clean_baseline(
    clean: Recognition, tree: FaultTree, settings: Verification
) -> RecognitionRun:
    """Give each event's loss, and say so where its failure is not the doing of its fault."""
    run = clean.run
    if settings.correct == "rank-1":
        right = run.cmc[0].rate
    else:
        outcomes = [test.outcome for test in run.tests if test.subject in clean.gallery.subjects]
        right = outcomes.count("success") / len(outcomes)
    events = tuple(
        replace(e, loss=right - e.recognized / e.samples)
        if e.recognized is not None and e.samples
        else e
        for e in tree.events
    )
    run = replace(run, fault_tree=replace(tree, clean=right, events=events))
    failed = (event for event in tree.events if event.rounds and event.verdict == "fail")
    if doomed := [event.id for event in failed if round(1 - right, 12) > event.max_error]:
        return warned(
            run,
            f"{run.algorithm}: {CLEAN} only {percent(right)} are "
            f"{settings.correct_in_words}, which is too few for {first_few(doomed)}.",
        )
    return run


class _Verifier:
    def __init__(self, algorithm: Loaded, clean: Recognition, ready: ReadyTree) -> None:
        setup, point = clean.run.setup, clean.run.operating_point()
        self._run, self._setup, self._point, self._ready = clean.run, setup, point, ready
        self._settings = ready.tree.verification
        self._threshold = None if point.threshold is None else point.threshold * setup.sign
        pair_threshold = self._threshold if setup.rates is Rates.PER_PAIR else None
        self._observer = Observer(algorithm, ready, clean.gallery, clean.tests, pair_threshold)

    def verdict(self) -> FaultTree:
        plan = specify(self._ready.tree, len(self._observer.enrolled))
        plan = replace(
            plan,
            fingerprint=self._ready.fingerprint,
            rates=self._setup.rates,
            threshold=self._point.threshold,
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
            latest[:] = [self._observer.observe(event, current)]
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
        curves = tuple(severity_curves(event, methods, correct, self._ready.plugins, samples.name))
        samples.write(self._observer.algorithm)
        return replace(
            self._with_rates(record, observed),
            method=last.method,
            samples=last.samples,
            target=last.target,
            tolerance=last.tolerance,
            recognized=last.recognized,
            verdict=last.verdict,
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
        best, threshold = observed.best, self._threshold
        # A sweep of pairs would need every score of every image, so that one is per test.
        rates = Rates.OPEN_SET if self._setup.rates is Rates.OPEN_SET else Rates.PER_TEST
        sweep = best.open_set() if rates is Rates.OPEN_SET else best.per_test()
        record = replace(
            record, sweep=curve(sweep, rates, self._setup.sign, best.success, _CURVE_POINTS)
        )
        if threshold is None:
            return record
        far, frr = sweep.far(threshold), sweep.frr(threshold)
        if self._setup.rates is Rates.PER_PAIR:
            far, frr = observed.pair_rates
        exceeded = deployed_far(far or 0, self._run, self._setup.gallery) > self._setup.far_max
        return replace(
            record, far=far, frr=frr, success=best.success(threshold), far_exceeded=exceeded
        )
