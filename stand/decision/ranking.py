"""Ranking the algorithms, and deciding which of them to deploy."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from stand.common.errors import StandError
from stand.data.models.known import known_in
from stand.decision.assessment import Assessment, assess
from stand.decision.candidates import preference, rank_of
from stand.decision.deploying import Candidate
from stand.decision.results import result_of
from stand.evaluation.attacks import attack_rates
from stand.evaluation.evaluation import Evaluations
from stand.evaluation.groups.disparity import disparities
from stand.evaluation.groups.members import group_rates
from stand.evaluation.labels.one_photo import suspect_photo, without_photo
from stand.evaluation.margins import is_beyond_the_data, lead_margin
from stand.evaluation.rates import OpenSet
from stand.evaluation.thresholds.curves import gallery_curve, tar_points
from stand.model.answers import Obstacle, Ranking, Standing, Unranked
from stand.model.decision import Cause, Check, Code, Decision, Status, worst
from stand.model.facts import (
    CloseCall,
    DecidingPhoto,
    NoFigures,
    NotCommercial,
    NoThreshold,
    OthersFail,
    OthersUnproved,
    PassedOver,
    StoredWarning,
    Unfinished,
    UnreadableResult,
)
from stand.model.kinds import RunKind
from stand.model.lacks import Lacking
from stand.model.requirements import Baseline, Requirements
from stand.model.result import COMPLETE, UNREADABLE, Result, Topic
from stand.registry import jobs


class _Ranked(NamedTuple):
    result: Result
    assessment: Assessment

    @property
    def chosen(self) -> Candidate:
        return self.assessment.chosen


def decide(
    results: Sequence[Result],
    peers: Sequence[Result],
    asked: Requirements,
    evaluations: Evaluations,
    baselines: Mapping[str, Baseline] | None = None,
) -> Ranking:
    """Rank the `peers`: those of the `results` that share the data of the newest, which is last."""
    ranked: list[_Ranked] = []
    unranked: list[Unranked] = []
    results = list(results)
    for at, run in enumerate(results):
        if run.kind is RunKind.CERTIFICATE:
            continue
        own = _own_terms(asked, run, baselines or {})
        if not (left_out := _obstacle(run, peers, own, evaluations)):
            run = _with_the_newest_parts(run, peers)
            assessment = assess(run, own, evaluations)
            if (point := assessment.chosen.measured).impostor_trials is not None:
                results[at] = result_of(run, assessment)
                ranked.append(_Ranked(results[at], assessment))
                continue
            left_out = Unranked(run.algorithm, Obstacle.NO_RATES, lack=point.lack)
        unranked.append(replace(left_out, checks=tuple(_of_unranked(run, left_out, own))))
    ranked.sort(key=lambda each: (rank_of(each.chosen), each.result.algorithm))
    standings = _standings(ranked)
    decision = _decision(ranked, standings, unranked)
    usable = decision.point is not None and decision.point.threshold is not None
    findings = (found for each in ranked for found in each.assessment.findings)
    return Ranking(
        decision=decision,
        winner=decision.algorithm if usable else None,
        threshold=decision.point.threshold if decision.point else None,
        rates=asked.rates,
        far_max=asked.far_max,
        gallery=asked.gallery,
        requirements=asked,
        standings=tuple(standings),
        unranked=tuple(unranked),
        parts=tuple(part for each in findings for part in each.ranking_parts),
        results=tuple(results),
    )


def _with_the_newest_parts(run: Result, peers: Sequence[Result]) -> Result:
    """A part that was made on other terms than the newest of its kind says nothing here."""
    newest = {part.tag: part.terms for peer in peers for part in peer.parts}
    kept = (part for part in run.parts if part.own_kind or part.terms == newest[part.tag])
    return replace(run, parts=tuple(kept))


def _of_unranked(run: Result, left_out: Unranked, asked: Requirements) -> Iterator[Check]:
    """One that has no figures here has not shown that it meets a limit on them."""
    is_unreadable = left_out.obstacle is Obstacle.UNREADABLE
    has_failed = any(part.outcome == Status.FAIL and not part.own_kind for part in run.parts)
    if asked.limits_rates or (is_unreadable and asked.has_limit) or has_failed:
        yield Check(Code.UNRANKED, Status.FAIL, NoFigures(), limit=True)


def _own_terms(asked: Requirements, run: Result, baselines: Mapping[str, Baseline]) -> Requirements:
    """A threshold is in one algorithm's units, and a baseline is one algorithm's past."""
    stored = run.run or Requirements()
    threshold = stored.threshold if asked.threshold is None else asked.threshold
    return replace(
        asked,
        threshold=threshold,
        recheck=stored.recheck if threshold == stored.threshold else None,
        baseline=baselines.get(run.algorithm, stored.baseline),
    )


def _obstacle(
    run: Result, peers: Sequence[Result], asked: Requirements, evaluations: Evaluations
) -> Unranked | None:
    name = run.algorithm
    if run.run is None:
        obstacle = Obstacle.UNREADABLE if run.status == UNREADABLE else Obstacle.FAILED
        return Unranked(name, obstacle, run.reason or "")
    if not any(run is peer for peer in peers):
        if not peers or run.kind is not peers[-1].kind:
            return Unranked(name, Obstacle.OTHER_PROTOCOL)
        by_name = run.setup.imported != peers[-1].setup.imported
        return Unranked(name, Obstacle.OTHER_NAMES if by_name else Obstacle.OTHER_DATA)
    beside_full_answers = not all(peer.setup.partial for peer in peers)
    if run.setup.partial and asked.rates is not OpenSet.rates and beside_full_answers:
        return Unranked(name, Obstacle.PARTIAL)
    try:
        evaluations.scores.of(run)
    except StandError as error:
        return Unranked(name, Obstacle.UNREADABLE, str(error))
    return None


def _standings(ranked: Sequence[_Ranked]) -> list[Standing]:
    standings = [_standing(each) for each in ranked]
    usable = sum(standing.point.threshold is not None for standing in standings)
    for at, (first, second) in enumerate(pairwise(ranked[:usable])):
        standings[at] = replace(standings[at], beats_next=_beats(first.chosen, second.chosen))
    return [replace(s, rank=at + 1) if at < usable else s for at, s in enumerate(standings)]


def _beats(first: Candidate, second: Candidate) -> bool | None:
    """Beyond chance. None if the data allows no test."""
    both, terms = (first.evaluation, second.evaluation), [first.asked, second.asked]
    if is_beyond_the_data((first.measured, second.measured)):
        terms = [replace(each, gallery=None) for each in terms]
    better, worse = both[0].point(terms[0]), both[1].point(terms[1])
    if None in (better.impostor_trials, worse.impostor_trials):
        return None
    margin = lead_margin(*both, terms[0])
    return None if margin is None else worse.cost - better.cost > margin


def _standing(ranked: _Ranked) -> Standing:
    result, assessment = ranked
    evaluation, asked, point = ranked.chosen.evaluation, ranked.chosen.asked, ranked.chosen.point
    curve, steps = result.sweep(asked.rates), result.timings_of_a_test
    return Standing(
        algorithm=result.algorithm,
        status=worst(assessment.checks),
        checks=assessment.checks,
        point=ranked.chosen.measured,
        deployment=point,
        window=assessment.window,
        eer=curve.eer if curve else None,
        eer_sampled=bool(curve and curve.eer_sampled),
        rank_1=result.cmc[0].rate if result.cmc else None,
        seconds=sum(step.median for step in steps) if steps else None,
        tree=next((each.verdict for each in assessment.findings if each.verdict), None),
        attacks=attack_rates(evaluation, point),
        groups=group_rates(evaluation, point),
        disparities=disparities(evaluation, point),
        gallery_curve=gallery_curve(evaluation, asked),
        tar_table=tar_points(evaluation, asked.bound_confidence),
        enrolments=assessment.policies,
    )


def _decision(
    ranked: Sequence[_Ranked], standings: Sequence[Standing], unranked: Sequence[Unranked]
) -> Decision:
    more = []
    for each in unranked:
        if each.obstacle is Obstacle.UNREADABLE:
            status = Status.FAIL if each.checks else Status.DOUBTFUL
            more.append(
                Check(Code.UNREADABLE, status, UnreadableResult(each.algorithm, each.reason))
            )
    if not ranked:
        return Decision(
            Status.FAIL, (Check(Code.THRESHOLD, Status.FAIL, NoThreshold(), Cause.NO_FIGURE), *more)
        )
    best = min(ranked, key=lambda each: preference(each.chosen, each.assessment.checks))
    at = next(at for at, each in enumerate(ranked) if each is best)
    more += _licence(best, ranked)
    others = [each.chosen for each in ranked if each is not best]
    more += chain.from_iterable(jobs().leads(chosen=best.chosen, others=others))
    more += _of_the_others(ranked, [*standings, *unranked], at)
    more += (check for each in ranked[at + 1 :] for check in _turning_photo(each, best.chosen))
    unfinished = [each.algorithm for each in unranked if each.obstacle is Obstacle.FAILED]
    unfinished += [each.result.algorithm for each in ranked if each.result.status != COMPLETE]
    if unfinished:
        more.append(Check(Code.UNFINISHED, Status.PASS, Unfinished(unfinished)))
    if standings[at].beats_next is False:
        first, second = standings[at : at + 2]
        close = CloseCall(second.algorithm, is_beyond_the_data((first.point, second.point)))
        more.append(Check(Code.CLOSE_CALL, Status.PASS, close))
    return best.assessment.decision(*more)


def _licence(best: _Ranked, ranked: Sequence[_Ranked]) -> Iterator[Check]:
    if (known := known_in(best.result.plugin)) and not known.is_commercial:
        free = (r for r in ranked if (own := known_in(r.result.plugin)) and own.is_commercial)
        other = next(free, None)
        name, frr = (other.result.algorithm, other.chosen.point.frr) if other else (None, None)
        yield Check(Code.LICENCE, Status.PASS, NotCommercial(known.licence, name, frr))


def _of_the_others(
    ranked: Sequence[_Ranked], every: Sequence[Standing | Unranked], chosen: int
) -> Iterator[Check]:
    """What stops a gate, or may have cost another algorithm its place."""
    others = [each for at, each in enumerate(every) if at != chosen]
    better = [each.algorithm for each in every[:chosen]]
    failing = {
        o.algorithm: [*dict.fromkeys(c.code for c in o.checks if c.misses_limit)] for o in others
    }
    if failing := {name: codes for name, codes in failing.items() if codes}:
        yield Check(
            Code.OTHERS_FAIL,
            Status.PASS,
            OthersFail(failing, better, ranked[chosen].chosen.asked.gallery),
        )
    stopping = (each for each in others if any(check.stops_a_gate for check in each.checks))
    if unproved := [each.algorithm for each in stopping if each.algorithm not in failing]:
        yield Check(Code.OTHERS_UNPROVED, Status.PASS, OthersUnproved(unproved))
    for at, (result, assessment) in enumerate(ranked):
        if at < chosen and result.algorithm not in failing:
            facts = PassedOver(result.algorithm, assessment.chosen.point.cost)
            yield Check(Code.PASSED_OVER, Status.PASS, facts)
        for note in result.warnings if at != chosen else ():
            if note.code is Topic.PREPROCESSING:
                warning = StoredWarning(note.text, result.algorithm)
                yield Check(Code.OTHERS_SET_UP_WRONGLY, Status.PASS, warning)


def _turning_photo(other: _Ranked, chosen: Candidate) -> Iterator[Check]:
    """A photo without which an algorithm that ranks lower would rank above the chosen one."""
    loser = other.chosen
    with suppress(Lacking):
        if loser.asked.threshold is None and (
            photo := suspect_photo(loser.evaluation, loser.measured)
        ):
            theirs, ours = (
                without_photo(each.evaluation, photo).point(each.asked) for each in (loser, chosen)
            )
            if theirs.cost < ours.cost:
                figures = loser.measured.cost, theirs.cost, theirs.printed_threshold
                facts = DecidingPhoto(photo.image, *figures, other.result.algorithm)
                yield Check(Code.ONE_PHOTO, Status.DOUBTFUL, facts)
