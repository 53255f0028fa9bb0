"""Which algorithm to deploy: the best that fails no limit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from stand.common.errors import StandError
from stand.decision import limits
from stand.decision.checking import Case, Checked, check_run
from stand.decision.figures import with_policy
from stand.evaluation.attacks import attack_rates
from stand.evaluation.evaluation import Evaluations
from stand.evaluation.groups.disparity import disparities
from stand.evaluation.groups.members import group_rates
from stand.evaluation.margins import is_beyond_the_data, lead_margin
from stand.evaluation.rates import OpenSet
from stand.evaluation.thresholds.curves import gallery_curve, tar_points
from stand.model.answers import NOT_TESTED, Obstacle, Ranking, Standing, Unranked
from stand.model.decision import Cause, Check, Code, Decision, Status, worst
from stand.model.facts import (
    CloseCall,
    NoThreshold,
    OthersFail,
    OthersUnproved,
    StoredWarning,
    Unfinished,
    UnreadableResult,
)
from stand.model.kinds import RunKind
from stand.model.requirements import Baseline, Requirements
from stand.model.result import COMPLETE, UNREADABLE, Result, Topic
from stand.registry import jobs


def decide(
    results: Sequence[Result],
    peers: Sequence[Result],
    asked: Requirements,
    evaluations: Evaluations,
    baselines: Mapping[str, Baseline] | None = None,
) -> Ranking:
    """Rank the `peers`: those of the `results` that share the data of the newest, which is last."""
    checked: list[Checked] = []
    unranked: list[Unranked] = []
    results = list(results)
    for at, run in enumerate(results):
        if run.kind is RunKind.CERTIFICATE:
            continue
        own = _own_terms(asked, run, baselines or {})
        if not (left_out := _obstacle(run, peers, own, evaluations)):
            run = results[at] = with_policy(run, own, evaluations)
            if (point := evaluations.of(run).point(own)).impostor_trials is None:
                left_out = Unranked(run.algorithm, Obstacle.NO_RATES, lack=point.lack)
        case = Case(run, own, evaluations, peers, is_ranked=not left_out)
        if left_out:
            checks = list(limits.of_unranked(own, left_out.obstacle is Obstacle.UNREADABLE))
            checks += (check for added in jobs().checks(case=case) for check in added.checks)
            unranked.append(replace(left_out, checks=tuple(checks)))
        else:
            checked.append(check_run(case))
            results[at] = checked[-1].run
    checked.sort(key=_merit)
    standings = _standings(checked)
    decision = _decision(checked, standings, unranked)
    usable = decision.point is not None and decision.point.threshold is not None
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
        diffs=tuple(each.diff for each in checked if each.diff),
        results=tuple(results),
    )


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


def _merit(checked: Checked) -> tuple[bool, bool, float, float, str]:
    """A given threshold may have bought its low FRR with a FAR over the limit."""
    point = checked.evaluation.point(checked.asked)
    over = any(check.code is Code.FAR and check.misses_limit for check in checked.checks)
    return point.frr is None, over, point.cost, point.far or 0, checked.evaluation.run.algorithm


def _standings(checked: Sequence[Checked]) -> list[Standing]:
    standings = [_standing(each) for each in checked]
    usable = sum(standing.point.threshold is not None for standing in standings)
    for at, (first, second) in enumerate(pairwise(checked[:usable])):
        standings[at] = replace(standings[at], beats_next=_beats(first, second))
    return [replace(s, rank=at + 1) if at < usable else s for at, s in enumerate(standings)]


def _beats(first: Checked, second: Checked) -> bool | None:
    """Beyond chance. None if the data allows no test."""
    both, terms = (first.evaluation, second.evaluation), [first.asked, second.asked]
    if is_beyond_the_data((both[0].point(terms[0]), both[1].point(terms[1]))):
        terms = [replace(each, gallery=None) for each in terms]
    better, worse = both[0].point(terms[0]), both[1].point(terms[1])
    if None in (better.impostor_trials, worse.impostor_trials):
        return None
    margin = lead_margin(*both, terms[0])
    return None if margin is None else worse.cost - better.cost > margin


def _standing(checked: Checked) -> Standing:
    evaluation, asked, run = checked.evaluation, checked.asked, checked.evaluation.run
    point, curve = checked.point, run.sweep(asked.rates)
    tree = next((check for check in checked.checks if check.code is Code.FAULT_TREE), None)
    verdict = tree.status.value if tree else None
    return Standing(
        algorithm=run.algorithm,
        status=worst(checked.checks),
        checks=checked.checks,
        point=evaluation.point(asked),
        deployment=point,
        eer=curve.eer if curve else None,
        eer_sampled=bool(curve and curve.eer_sampled),
        rank_1=run.cmc[0].rate if run.cmc else None,
        seconds=sum(step.median for step in steps) if (steps := run.timings_of_a_test) else None,
        tree=NOT_TESTED if verdict == Status.UNPROVED else verdict,
        attacks=attack_rates(run, point),
        groups=group_rates(evaluation, point),
        disparities=disparities(evaluation, point),
        gallery_curve=gallery_curve(evaluation, asked),
        tar_table=tar_points(evaluation, asked.bound_confidence),
        enrolments=tuple(
            replace(row, point=evaluation.point(asked)) if row.chosen else row
            for row in run.enrolments
        ),
    )


def _decision(
    checked: Sequence[Checked], standings: Sequence[Standing], unranked: Sequence[Unranked]
) -> Decision:
    more = []
    for each in unranked:
        if each.obstacle is Obstacle.UNREADABLE:
            status = Status.FAIL if each.checks else Status.DOUBTFUL
            more.append(
                Check(Code.UNREADABLE, status, UnreadableResult(each.algorithm, each.reason))
            )
    if not checked:
        return Decision(
            Status.FAIL, (Check(Code.THRESHOLD, Status.FAIL, NoThreshold(), Cause.NO_FIGURE), *more)
        )
    fit = (
        at for at, s in enumerate(standings) if s.rank and not any(c.misses_limit for c in s.checks)
    )
    at = next(fit, 0)
    more += _of_the_others(checked, [*standings, *unranked], at)
    unfinished = [each.algorithm for each in unranked if each.obstacle is Obstacle.FAILED]
    unfinished += [each.run.algorithm for each in checked if each.run.status != COMPLETE]
    if unfinished:
        more.append(Check(Code.UNFINISHED, Status.PASS, Unfinished(unfinished)))
    if standings[at].beats_next is False:
        more.append(Check(Code.CLOSE_CALL, Status.PASS, CloseCall(standings[at + 1].algorithm)))
    return checked[at].decision(*more)


def _of_the_others(
    checked: Sequence[Checked], every: Sequence[Standing | Unranked], chosen: int
) -> Iterator[Check]:
    """What stops a gate, or may have cost another algorithm its place."""
    others = [each for at, each in enumerate(every) if at != chosen]
    better = [each.algorithm for each in every[:chosen]]
    failing = {o.algorithm: [c.code for c in o.checks if c.misses_limit] for o in others}
    if failing := {name: codes for name, codes in failing.items() if codes}:
        yield Check(Code.OTHERS_FAIL, Status.PASS, OthersFail(failing, better))
    stopping = (each for each in others if any(check.stops_a_gate for check in each.checks))
    if unproved := [each.algorithm for each in stopping if each.algorithm not in failing]:
        yield Check(Code.OTHERS_UNPROVED, Status.PASS, OthersUnproved(unproved))
    for at, each in enumerate(checked):
        for note in each.evaluation.run.warnings if at != chosen else ():
            if note.code is Topic.PREPROCESSING:
                facts = StoredWarning(note.text, each.run.algorithm)
                yield Check(Code.OTHERS_SET_UP_WRONGLY, Status.PASS, facts)
