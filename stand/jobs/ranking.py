"""Which algorithm to deploy: lowest FRR within the FAR, then lowest FAR."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from stand.common.text import percent
from stand.jobs.evidence import Evidence, open_evidence
from stand.jobs.points import CONFIDENCE, group_rates, point_for_far
from stand.jobs.wording import deployment, reservations, shortfall
from stand.metrics.comparison import frr_margin
from stand.store.answers import NOT_TESTED, Ranking, Standing, Unranked
from stand.store.figures import OperatingPoint
from stand.store.records import Result, Run
from stand.store.verdicts import FaultTree


def rank(
    results: Sequence[Result],
    rates: str | None = None,
    far_max: float | None = None,
    frr_max: float | None = None,
) -> Ranking:
    """Rank the results that share the newest one's data; its terms are the defaults."""
    by_name = {result.algorithm: result for result in results}
    by_age = sorted(results, key=lambda result: result.created)
    runs = [result.run for result in by_age if result.run]
    peers = [r for r in by_age if r.run and r.run.fingerprint == runs[-1].fingerprint]
    peer_runs = [result.run for result in peers if result.run]
    trees = [result.fault_tree for result in peers if result.fault_tree]
    rates = rates or (runs[-1].rates if runs else "per-test")
    far_max = (runs[-1].far_max if runs else 0.01) if far_max is None else far_max

    @lru_cache(maxsize=2)  # neighbours are compared, and sorted scores are large
    def evidence(name: str) -> Evidence:
        return open_evidence(by_name[name])

    standings, unranked = [], []
    for result in results:
        if result.certification and not result.run:
            continue
        reason = _obstacle(result, peer_runs, rates)
        point = result.operating_point(rates)
        if not reason and not (point and point.far_max == far_max):
            point = point_for_far(evidence(result.algorithm), rates, far_max)
        if reason or point is None or point.impostor_trials is None:
            cause = reason or f"It has no {rates} rates: {point and point.reason}."
            unranked.append(Unranked(result.algorithm, cause))
            continue
        standing = _standing(result, point, frr_max, _tree_verdict(result, point, trees))
        if point != result.operating_point():
            groups = group_rates(result, evidence(result.algorithm), point)
            standing = replace(standing, groups=groups)
        standings.append(standing)
    standings.sort(key=lambda s: (s.point.frr is None, s.point.frr, s.point.far, s.algorithm))
    usable = [s for s in standings if s.point.threshold is not None]
    for place, (better, worse) in enumerate(pairwise(usable)):
        first, second = (evidence(s.algorithm).trials(rates) for s in (better, worse))
        if (margin := frr_margin(first, second, far_max, CONFIDENCE)) is not None:
            lead = (worse.point.frr or 0) - (better.point.frr or 0)
            usable[place] = replace(better, beats_next=lead > margin)
    usable = [replace(standing, rank=place) for place, standing in enumerate(usable, start=1)]
    standings[: len(usable)] = usable
    return Ranking(
        _answer(standings, by_name, rates, far_max, frr_max),
        usable[0].algorithm if usable else None,
        usable[0].point.threshold if usable else None,
        rates,
        far_max,
        frr_max,
        shortfall(standings[0].point, far_max, CONFIDENCE) if standings else None,
        tuple(standings),
        tuple(unranked),
        tuple(results),
    )


def _obstacle(result: Result, peers: Sequence[Run], rates: str) -> str | None:
    """`peers` are the runs on the newest result's data, the newest last."""
    if result.run is None:
        return result.reason or "It has no scores."
    if result.run.imported != peers[-1].imported:
        return (
            "An import names no pictures, so it is not ranked with a run. To compare them, export "
            "the run's scores and import those."
        )
    if result.run.fingerprint != peers[-1].fingerprint:
        return "It was tested on other data than the newest result. Run it again to rank it here."
    if result.run.partial and rates != "open-set" and not all(run.partial for run in peers):
        return (
            "Its answers leave candidates out, so it is ranked against full answers only with "
            "--rates open-set."
        )
    return None


def _tree_verdict(result: Result, point: OperatingPoint, trees: Sequence[FaultTree]) -> str | None:
    """A verdict counts only on the newest of the `trees`, and at the threshold that earned it."""
    if (tree := result.fault_tree) is None:
        return NOT_TESTED if result.status == "incomplete" else None
    moved = tree.correct == "success" and tree.threshold != point.threshold
    return NOT_TESTED if moved or tree.fingerprint != trees[-1].fingerprint else tree.verdict


def _standing(
    result: Result, point: OperatingPoint, frr_max: float | None, verdict: str | None
) -> Standing:
    curve = result.sweep(point.rates)
    medians = {timing.operation: timing.median for timing in result.timings}
    steps = ("build_template", "compare" if "compare" in medians else "recognize")
    met = point.frr is not None and frr_max is not None and point.frr <= frr_max
    return Standing(
        result.algorithm,
        None,
        point,
        curve.eer if curve else None,
        result.cmc[0].rate if result.cmc else None,
        sum(f.count for f in result.failures if f.kind != "unreadable" and f.role != "detection"),
        sum(medians[step] for step in steps) if medians.keys() >= set(steps) else None,
        verdict,
        None if frr_max is None else "pass" if met else "fail",
        groups=result.groups,
    )


def _answer(
    standings: Sequence[Standing],
    results: dict[str, Result],
    rates: str,
    far_max: float,
    frr_max: float | None,
) -> str:
    if not standings:
        return f"No algorithm qualifies: none has {rates} rates to rank."
    winner = standings[0]
    if winner.rank is None:
        return (
            f"No algorithm qualifies: none can keep its {rates} FAR within {percent(far_max)} "
            "without rejecting everyone."
        )
    choice = deployment(results[winner.algorithm], winner.point)
    if winner.gate == "fail":
        clauses = [f"No algorithm qualifies for FRR ≤ {percent(frr_max)}: the best is {choice}"]
    else:
        clauses = [f"Use {choice}"]
    clauses += reservations(results[winner.algorithm], winner.point)
    if winner.beats_next is False:
        clauses.append(f"its lead over {standings[1].algorithm} is too close to call")
    if winner.tree == "pass":
        clauses.append(f"it passed the fault tree{_far_rise(results[winner.algorithm], winner)}")
    elif winner.tree or any(standing.tree for standing in standings):
        own = "it failed the fault tree"
        if winner.tree != "fail":
            own = "it has no verdict on the newest fault tree at this threshold"
        if best := next((s for s in standings if s.tree == "pass" and s.rank), None):
            at = f"{best.algorithm} at threshold {best.point.printed_threshold}"
            own += f", and the best algorithm that passed is {at}"
            own += _far_rise(results[best.algorithm], best)
        elif len(standings) > 1 and all(standing.tree == "fail" for standing in standings):
            own += ", and no algorithm passed"
        clauses.append(own)
    return "; ".join(clauses) + "."


def _far_rise(result: Result, standing: Standing) -> str:
    """A tree judges only who is recognised, so a pass can hide a door that opens more easily."""
    tree, point = result.fault_tree, standing.point
    if tree is None or (tree.threshold, tree.rates) != (point.threshold, point.rates):
        return ""
    worst = max(tree.events, key=lambda event: event.far or 0)
    if (worst.far or 0) <= (point.far_max or 0):
        return ""
    return f', though its FAR rises to {percent(worst.far)} under "{worst.id}"'
