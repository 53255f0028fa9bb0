"""Which algorithm to deploy: the best that fails no limit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from stand.analysis.attacks import attack_rates
from stand.analysis.diff.verdict import lead_margin
from stand.analysis.evaluation import Evaluations
from stand.analysis.figures import with_policy
from stand.analysis.groups.disparity import disparities
from stand.analysis.groups.members import group_rates
from stand.analysis.rates import OpenSet
from stand.analysis.thresholds.curves import gallery_curve
from stand.common.errors import StandError
from stand.decision import limits
from stand.decision.judging import Judged, judge
from stand.decision.outcome import stops_a_gate
from stand.model.answers import NOT_TESTED, Obstacle, Ranking, Standing, Unranked
from stand.model.decision import Cause, Check, Code, Decision, Status, worst
from stand.model.kinds import Basis, RunKind
from stand.model.requirements import Baseline, Requirements
from stand.model.result import COMPLETE, UNREADABLE, Result


def decide(
    results: Sequence[Result],
    peers: Sequence[Result],
    asked: Requirements,
    evaluations: Evaluations,
    baselines: Mapping[str, Baseline] | None = None,
) -> Ranking:
    """Rank the `peers`: those of the `results` that share the data of the newest, which is last."""
    newest_tree = next((run.fault_tree for run in reversed(peers) if run.fault_tree), None)
    judged: list[Judged] = []
    unranked: list[Unranked] = []
    results = list(results)
    for at, run in enumerate(results):
        if run.kind is RunKind.CERTIFICATE:
            continue
        own, tree = _own_terms(asked, run, baselines or {}), run.fault_tree
        if not (left_out := _obstacle(run, peers, own, evaluations)):
            run = results[at] = with_policy(run, own, evaluations)
            if (point := evaluations.of(run).point(own)).impostor_trials is None:
                left_out = Unranked(run.algorithm, Obstacle.NO_RATES, lack=point.lack)
        if left_out:
            checks = tuple(limits.of_unranked(run, own, left_out.obstacle is Obstacle.UNREADABLE))
            unranked.append(replace(left_out, checks=checks))
        else:
            is_current = tree and newest_tree and tree.fingerprint == newest_tree.fingerprint
            judged.append(
                judge(evaluations.of(run), own, tree if is_current else None, evaluations)
            )
    judged.sort(key=_merit)
    standings = _standings(judged)
    decision = _decision(judged, standings, unranked)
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
        diffs=tuple(each.diff for each in judged if each.diff),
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


def _merit(judged: Judged) -> tuple[bool, bool, float, float, str]:
    """A given threshold may have bought its low FRR with a FAR over the limit."""
    point = judged.evaluation.point(judged.asked)
    over = any(check.code is Code.FAR and check.misses_limit for check in judged.checks)
    return point.frr is None, over, point.cost, point.far or 0, judged.evaluation.run.algorithm


def _standings(judged: Sequence[Judged]) -> list[Standing]:
    standings = [_standing(each) for each in judged]
    usable = sum(standing.point.threshold is not None for standing in standings)
    for at, (first, second) in enumerate(pairwise(judged[:usable])):
        better, worse = standings[at].point, standings[at + 1].point
        if Basis.EXTRAPOLATED not in (better.basis, worse.basis):
            margin = lead_margin(first.evaluation, second.evaluation, first.asked)
            beats = None if margin is None else worse.cost - better.cost > margin
            standings[at] = replace(standings[at], beats_next=beats)
    return [replace(s, rank=at + 1) if at < usable else s for at, s in enumerate(standings)]


def _standing(judged: Judged) -> Standing:
    evaluation, asked, run = judged.evaluation, judged.asked, judged.evaluation.run
    point, curve = evaluation.point(asked), run.sweep(asked.rates)
    tree = next((check for check in judged.checks if check.code is Code.FAULT_TREE), None)
    verdict = tree.status.value if tree else None
    return Standing(
        algorithm=run.algorithm,
        status=worst(judged.checks),
        checks=judged.checks,
        point=point,
        eer=curve.eer if curve else None,
        eer_sampled=bool(curve and curve.eer_sampled),
        rank_1=run.cmc[0].rate if run.cmc else None,
        seconds=sum(step.median for step in steps) if (steps := run.timings_of_a_test) else None,
        tree=NOT_TESTED if verdict == Status.UNPROVED else verdict,
        attacks=attack_rates(run, point),
        groups=group_rates(evaluation, point),
        disparities=disparities(evaluation, point),
        gallery_curve=gallery_curve(evaluation, asked.far_max, asked.gallery)
        if asked.gallery
        else (),
        enrolments=tuple(
            replace(row, point=point) if row.chosen else row for row in run.enrolments
        ),
    )


def _decision(
    judged: Sequence[Judged], standings: Sequence[Standing], unranked: Sequence[Unranked]
) -> Decision:
    more = []
    for each in unranked:
        if each.obstacle is Obstacle.UNREADABLE:
            status = Status.FAIL if each.checks else Status.DOUBTFUL
            more.append(
                Check(Code.UNREADABLE, status, {"name": each.algorithm, "error": each.reason})
            )
    if not judged:
        return Decision(
            Status.FAIL, (Check(Code.THRESHOLD, Status.FAIL, cause=Cause.NO_FIGURE), *more)
        )
    fit = (
        at for at, s in enumerate(standings) if s.rank and not any(c.misses_limit for c in s.checks)
    )
    at = next(fit, 0)
    others: list[Standing | Unranked] = [*standings[:at], *standings[at + 1 :], *unranked]
    if failing := {
        each.algorithm: [check.code for check in each.checks if stops_a_gate(check)]
        for each in others
        if any(map(stops_a_gate, each.checks))
    }:
        better = [standing.algorithm for standing in standings[:at]]
        more.append(Check(Code.OTHERS_FAIL, Status.PASS, {"failing": failing, "better": better}))
    unfinished = [each.algorithm for each in unranked if each.obstacle is Obstacle.FAILED]
    unfinished += [
        j.evaluation.run.algorithm for j in judged if j.evaluation.run.status != COMPLETE
    ]
    if unfinished:
        more.append(Check(Code.UNFINISHED, Status.PASS, {"names": unfinished}))
    if standings[at].beats_next is False:
        more.append(Check(Code.CLOSE_CALL, Status.PASS, {"next": standings[at + 1].algorithm}))
    return judged[at].decision(*more)
