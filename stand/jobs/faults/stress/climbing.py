"""Finding one algorithm's breaking points, by bisecting each condition's ladder."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import compress
from pathlib import Path

import numpy as np

from stand.common.errors import StandError
from stand.common.progress import notice
from stand.data.models.known import YUNET
from stand.data.models.settings import fetched
from stand.decision.candidates import candidates_of, choices_of
from stand.decision.deploying import Candidate
from stand.decision.judge import status_of
from stand.engine.algorithms import Loaded
from stand.engine.discovery import detector_at_hand, offers
from stand.engine.session import AlgorithmFailed
from stand.evaluation.estimates import estimate_by_person
from stand.evaluation.evaluation import Evaluations
from stand.jobs.faults.false_accepts import far_limit
from stand.jobs.faults.parameters import read_grid
from stand.jobs.faults.perturbations.conditions import CONDITIONS
from stand.jobs.faults.plan import ReadyTree, built_in_key, loose_photo
from stand.jobs.faults.records import EventResult
from stand.jobs.faults.round_scores import RoundScores, Tried, best_scores, people_of
from stand.jobs.faults.rounds import Round
from stand.jobs.faults.samples import Samples
from stand.jobs.faults.spoiling import Trials
from stand.jobs.faults.stress.records import Ladder, Rung, Stress
from stand.jobs.faults.tree import Event, Input, Tree, Verification
from stand.metrics.people import numbered
from stand.model.decision import Status
from stand.model.facts import LimitFacts
from stand.model.kinds import RunKind
from stand.model.parts import joined
from stand.model.result import INCOMPLETE, Run
from stand.project import Project
from stand.protocols.probes import CleanRun, FurtherTest, RunPlan

_ALLOWED_LOSS = 0.1
_MOST_SHELVED = 30_000
"""Faces of 38 KB each."""
_EXHAUSTIVE = Round(1, 0, 0, 0)


def stress_test(plan: RunPlan) -> FurtherTest:
    project = plan.engine.project
    if plan.kind is RunKind.ALL_PAIRS:
        raise StandError("Breaking points count each test's rejection. Leave out --all-pairs.")
    if detector := detector_for_conditions(project):
        plan.engine.detectors.add(detector)
    elif photo := loose_photo(plan.photos):
        raise StandError(
            f"The conditions follow the face, which may be anywhere in {photo.path}. Put a YuNet "
            "or SCRFD model into the plugins folder, or name one with --detector."
        )
    # Bisection takes about five rungs of each ladder.
    images = 5 * len(project.conditions) * len(plan.photos)
    is_shared = (
        len([each for each in offers(project) if each.is_users]) > 1 and not project.scheduler
    )
    shelves = plan.engine.scratch.folder() if is_shared and images < _MOST_SHELVED else None
    return partial(_with_breaking_points, detector=detector, shelves=shelves)


def detector_for_conditions(project: Project) -> str | None:
    """One for all algorithms, so that they get the same images."""
    if found := detector_at_hand(project):
        return found
    of_packs = [each.algorithm.implied.get("detector") for each in offers(project)]
    return detector_at_hand(project, filter(None, of_packs)) or fetched(YUNET)


def breaking_rungs(status_at: Callable[[int], Status], rungs: int) -> tuple[int, int]:
    """The first rung that does not pass, and the first that fails. Either may be past the last."""
    seen: dict[int, Status] = {}

    def is_over(rung: int, *statuses: Status) -> bool:
        return seen.setdefault(rung, status_at(rung)) in statuses

    unproved = bisect_left(
        range(rungs), True, key=lambda rung: is_over(rung, Status.UNPROVED, Status.FAIL)
    )
    high = min((rung for rung, status in seen.items() if status is Status.FAIL), default=rungs)
    low = max((rung + 1 for rung in seen if rung < high), default=0)
    return unproved, bisect_left(
        range(rungs), True, low, high, key=lambda rung: is_over(rung, Status.FAIL)
    )


def _with_breaking_points(
    algorithm: Loaded, clean: CleanRun, detector: str | None, shelves: Path | None
) -> Run:
    run, asked = clean.run, clean.run.setup.asked
    if asked.rates.by_pair and run.kind is not RunKind.PAIRS:
        raise StandError("Breaking points count each test's rejection. Leave out --rates per-pair.")
    choices = choices_of(run, asked, Evaluations(algorithm.workspace.scores))
    if run.status == INCOMPLETE or (chosen := candidates_of(choices, asked)[0]).level == math.inf:
        notice(f"{algorithm.name} has no usable threshold, and so no breaking points.")
        return run
    try:
        found = _Climber(algorithm, clean, chosen, detector, shelves).stress()
    except AlgorithmFailed as reason:
        message = f"The clean figures stand, but it has no breaking points. {reason}"
        return replace(run, status=INCOMPLETE, reason=message)
    return replace(run, parts=joined(run.parts, [found]))


class _Climber:
    def __init__(
        self,
        algorithm: Loaded,
        clean: CleanRun,
        chosen: Candidate,
        detector: str | None,
        shelves: Path | None,
    ) -> None:
        self._algorithm, self._clean, self._chosen = algorithm, clean, chosen
        self._conditions: Sequence[str] = algorithm.workspace.project.conditions
        # It is a tree of which each event is made only when it is needed.
        tree = Tree("stress", Verification(), Input(), _event(self._conditions[0], 1))
        keys = dict.fromkeys(self._conditions, built_in_key(detector))
        self._ready = ReadyTree(tree, {}, keys, detector, shelves)
        self._trials = Trials(algorithm, clean, self._ready, chosen.evaluation.policy)
        best = best_scores(chosen.evaluation.comparisons)
        self._clean_frr = float(np.mean(best.own[best.enrolled] <= chosen.level))
        self._clean_far = float(np.mean(best.other > chosen.level))
        self._limit = chosen.asked.frr_max
        if self._limit is None:
            self._limit = min(1, round(self._clean_frr + _ALLOWED_LOSS, 12))

    def stress(self) -> Stress:
        assert self._limit is not None
        ladders = tuple(map(self._ladder, self._conditions))
        return Stress(self._chosen.point.printed_threshold, self._clean_frr, self._limit, ladders)

    def _ladder(self, name: str) -> Ladder:
        condition, rungs = CONDITIONS[name], dict[int, Rung]()

        @cache
        def status_at(at: int) -> Status:
            return rungs.setdefault(at, self._rung(name, condition.ladder[at])).status

        unproved, failed = breaking_rungs(status_at, len(condition.ladder))
        ends = [rungs.get(at) for at in (unproved - 1, failed)]
        for at in rungs.keys() & {unproved - 1, failed}:
            rungs[at] = self._with_far_and_picture(name, rungs[at])
        holds_to, fails_from = (end.strength if end else None for end in ends)
        tried = tuple(rungs[at] for at in sorted(rungs))
        return Ladder(name, condition.unit, holds_to, fails_from, tried)

    def _rung(self, name: str, strength: float) -> Rung:
        assert self._limit is not None
        tried, level, asked = (
            self._tried(_event(name, strength)),
            self._chosen.level,
            self._chosen.asked,
        )
        best, protocol = tried.best, self._chosen.evaluation.comparisons.protocol
        people = numbered(people_of(tried.trials[best.enrolled], protocol).tolist())
        rejected = best.own[best.enrolled] <= level
        frr = estimate_by_person(people, rejected, asked.bound_confidence)
        far, lets_in = self._far(_event(name, strength), tried)
        return Rung(
            strength,
            Status.FAIL if lets_in else status_of(frr, self._limit, asked.as_measured),
            tests=len(rejected),
            rejected=int(rejected.sum()),
            no_face=int(np.count_nonzero(~best.answered[best.enrolled])),
            succeeded=int(best.succeeded(level)[best.enrolled].sum()),
            frr_high=frr.high,
            far=far,
            lets_in=lets_in,
        )

    def _far(self, event: Event, tried: Tried) -> tuple[float | None, bool]:
        """Also says whether it is over its limit, and over that of the clean photos."""
        chosen, asked = self._chosen, self._chosen.asked
        limited = EventResult(
            f"{event.id} on {event.on}", event.name, 1, 1, 1, max_far=asked.far_max
        )
        scores = RoundScores(_EXHAUSTIVE.record, tried.best, {}, tried.pairs, tried.trials)
        check = far_limit(limited, scores, asked.rates, chosen.evaluation, asked).check(
            chosen.level
        )
        assert isinstance(check.facts, LimitFacts)
        is_more = np.mean(tried.best.other > chosen.level) > self._clean_far
        far = check.facts.estimate.rate if check.facts.estimate else None
        return far, bool(is_more and check.status is Status.FAIL)

    def _with_far_and_picture(self, name: str, rung: Rung) -> Rung:
        """Two faces that are spoilt alike can look alike, so the references are spoilt too."""
        event, asked = replace(_event(name, rung.strength), on="both"), self._chosen.asked
        far, lets_in = self._far(event, self._tried(event))
        base = [own[0] for own in compress(self._trials.photos, self._trials.is_genuine) if own]
        samples = Samples(self._ready, event, base)
        picture = samples.name(0) if asked.faces else None
        samples.write(self._algorithm)
        return replace(rung, far_on_both=far, lets_in_on_both=lets_in, picture=picture)

    def _tried(self, event: Event) -> Tried:
        return self._trials.tried(event, _EXHAUSTIVE, keeps_templates=True)


def _event(condition: str, strength: float) -> Event:
    """As a tree's file would give it, so that the two make the same images."""
    name = f"{condition} {strength:g}"
    grid = read_grid(condition, condition, {"strength": strength}, 1, (), name)
    return Event(name, name, None, Fraction(1), Fraction(1), grid)
