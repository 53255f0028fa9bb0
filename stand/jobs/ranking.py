"""Which algorithm to deploy: lowest FRR within the FAR, then lowest FAR."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from stand.common.text import percent
from stand.jobs.evidence import Evidence, open_evidence
from stand.jobs.points import CONFIDENCE, group_rates, point_for_far
from stand.jobs.wording import deployment, shortfall
from stand.metrics.comparison import frr_margin
from stand.store.answers import Ranking, Standing, Unranked
from stand.store.figures import OperatingPoint
from stand.store.records import Result, Run


def rank(
    results: Sequence[Result],
    rates: str | None = None,
    far_max: float | None = None,
    frr_max: float | None = None,
) -> Ranking:
    """Rank the results that share the newest one's data; its terms are the defaults."""
    by_name = {result.algorithm: result for result in results}
    runs = [result.run for result in sorted(results, key=lambda r: r.created) if result.run]
    rates = rates or (runs[-1].rates if runs else "per-test")
    far_max = (runs[-1].far_max if runs else 0.01) if far_max is None else far_max

    @lru_cache(maxsize=2)  # neighbours are compared, and sorted scores are large
    def evidence(name: str) -> Evidence:
        return open_evidence(by_name[name])

    standings, unranked = [], []
    for result in results:
        if result.certification and not result.run:
            continue
        reason = _obstacle(result, runs, rates)
        point = result.operating_point(rates)
        if not reason and not (point and point.far_max == far_max):
            point = point_for_far(evidence(result.algorithm), rates, far_max)
        if reason or point is None or point.impostor_trials is None:
            cause = reason or f"It has no {rates} rates: {point and point.reason}."
            unranked.append(Unranked(result.algorithm, cause))
            continue
        standing = _standing(result, point, frr_max)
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


def _obstacle(result: Result, runs: Sequence[Run], rates: str) -> str | None:
    if result.run is None:
        return result.reason or "It has no scores."
    if result.run.fingerprint != runs[-1].fingerprint:
        return "It was tested on other data than the newest result. Run it again to rank it here."
    peers = (run for run in runs if run.fingerprint == result.run.fingerprint)
    if result.run.partial and rates != "open-set" and not all(run.partial for run in peers):
        return (
            "Its answers leave candidates out, so it is ranked against full answers only with "
            "--rates open-set."
        )
    return None


def _standing(result: Result, point: OperatingPoint, frr_max: float | None) -> Standing:
    curve, tree = result.sweep(point.rates), result.fault_tree
    verdict = tree.verdict if tree else "not tested" if result.status == "incomplete" else None
    if tree and tree.correct == "success" and tree.threshold != point.threshold:
        verdict = "not tested"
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
    if winner.beats_next is False:
        clauses.append(f"its lead over {standings[1].algorithm} is too close to call")
    if winner.tree == "pass":
        clauses.append("it passed the fault tree")
    elif winner.tree or any(standing.tree for standing in standings):
        own = "it failed the fault tree"
        if winner.tree != "fail":
            own = "it has no fault-tree verdict at this threshold"
        if best := next((s for s in standings if s.tree == "pass" and s.rank), None):
            at = f"{best.algorithm} at threshold {best.point.printed_threshold}"
            own += f", and the best algorithm that passed is {at}"
        elif winner.tree == "fail" and len(standings) > 1:
            own += ", and no algorithm passed"
        clauses.append(own)
    return "; ".join(clauses) + "."
