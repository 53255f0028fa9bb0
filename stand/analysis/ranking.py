"""Which algorithm to deploy: lowest FRR within the FAR, then lowest FAR."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from stand.analysis.operating_points import CONFIDENCE, group_rates, point_for_far
from stand.analysis.peers import peers_of_newest
from stand.analysis.sentences import deployment, reservations, shortfall
from stand.common.text import percent
from stand.metrics.comparison import frr_margin
from stand.model.answers import NOT_TESTED, Ranking, Standing, Unranked
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates, RunKind
from stand.model.result import Result
from stand.model.runs import FailedRun, RecognitionRun, as_result, recognition_runs, runs_of
from stand.model.verdicts import FaultTree
from stand.scores.comparisons import Comparisons
from stand.scores.stored import open_scores


def contenders(
    results: Sequence[Result], protocol: RunKind | None
) -> dict[str, RecognitionRun | FailedRun]:
    """Each algorithm's run under `protocol` (by default the newest run's), or else its newest."""
    attempts = [runs for runs in map(recognition_runs, results) if runs]
    if protocol is None and attempts:
        every = (run for runs in attempts for run in runs)
        protocol = max(every, key=lambda run: run.created).kind
    chosen = (next((run for run in runs if run.kind is protocol), runs[0]) for runs in attempts)
    return {run.algorithm: run for run in chosen}


def rank(
    results: Sequence[Result],
    rates: Rates | None = None,
    far_max: float | None = None,
    frr_max: float | None = None,
    protocol: RunKind | None = None,
) -> Ranking:
    """Rank the runs that share the newest one's data; its terms are the defaults."""
    entered = contenders(results, protocol)
    runs = {name: run for name, run in entered.items() if isinstance(run, RecognitionRun)}
    peers = peers_of_newest([run for run in runs.values() if protocol in (None, run.kind)])
    rates = rates or (peers[-1].setup.rates if peers else Rates.PER_TEST)
    far_max = (peers[-1].setup.far_max if peers else 0.01) if far_max is None else far_max
    trees = [run.fault_tree for run in peers if run.fault_tree]

    @lru_cache(maxsize=2)  # neighbours are compared, and summaries are large
    def comparisons(name: str) -> Comparisons:
        return open_scores(runs[name])

    standings, unranked = [], []
    for name, run in entered.items():
        if isinstance(run, FailedRun):
            unranked.append(Unranked(name, run.reason))
            continue
        reason, point = _obstacle(run, peers, rates), run.operating_point(rates)
        if not reason and (point.far_max != far_max or point.impostor_trials is None):
            point = point_for_far(comparisons(name), rates, far_max)
        if reason or point.impostor_trials is None:
            unranked.append(Unranked(name, reason or f"It has no {rates} rates: {point.reason}."))
            continue
        standing = _standing(run, point, frr_max, _tree_verdict(run, point, trees))
        if point != run.operating_point():
            standing = replace(standing, groups=group_rates(comparisons(name), point))
        standings.append(standing)
    standings.sort(key=lambda s: (s.point.frr is None, s.point.frr, s.point.far, s.algorithm))
    usable = [s for s in standings if s.point.threshold is not None]
    for index, (better, worse) in enumerate(pairwise(usable)):
        first, second = (comparisons(s.algorithm).trials(rates) for s in (better, worse))
        if (margin := frr_margin(first, second, far_max, CONFIDENCE)) is not None:
            lead = (worse.point.frr or 0) - (better.point.frr or 0)
            usable[index] = replace(better, beats_next=lead > margin)
    usable = [replace(standing, rank=number) for number, standing in enumerate(usable, start=1)]
    standings[: len(usable)] = usable
    return Ranking(
        _answer(standings, runs, rates, far_max, frr_max),
        usable[0].algorithm if usable else None,
        usable[0].point.threshold if usable else None,
        rates,
        far_max,
        frr_max,
        shortfall(standings[0].point, far_max, CONFIDENCE) if standings else None,
        tuple(standings),
        tuple(unranked),
        tuple(_led_by(result, entered.get(result.algorithm)) for result in results),
    )


def _led_by(result: Result, run: RecognitionRun | FailedRun | None) -> Result:
    if run is None or run.kind is result.kind:
        return result
    return as_result(
        [run, *(other for other in runs_of(result) if other.kind is not run.kind)], run
    )


def _obstacle(run: RecognitionRun, peers: Sequence[RecognitionRun], rates: Rates) -> str | None:
    if not any(run is peer for peer in peers):
        if not peers or run.kind is not peers[-1].kind:
            return f"It has only a {run.kind.noun}. To rank that, give --protocol {run.kind}."
        if run.setup.imported != peers[-1].setup.imported:
            return (
                "An import is ranked beside a run only if both name the same subjects and images, "
                "and these do not."
            )
        return "It was tested on other data than the newest result. Run it again to rank it here."
    if (
        run.setup.partial
        and rates is not Rates.OPEN_SET
        and not all(p.setup.partial for p in peers)
    ):
        return (
            "Its answers leave candidates out, so it is ranked against full answers only with "
            "--rates open-set."
        )
    return None


def _tree_verdict(
    run: RecognitionRun, point: OperatingPoint, trees: Sequence[FaultTree]
) -> str | None:
    """A verdict counts only on the newest of the `trees`, and at the threshold that earned it."""
    if (tree := run.fault_tree) is None:
        return NOT_TESTED if run.status == "incomplete" else None
    moved = tree.correct == "success" and tree.threshold != point.threshold
    return NOT_TESTED if moved or tree.fingerprint != trees[-1].fingerprint else tree.verdict


def _standing(
    run: RecognitionRun, point: OperatingPoint, frr_max: float | None, verdict: str | None
) -> Standing:
    curve = run.sweep(point.rates)
    medians = {timing.operation: timing.median for timing in run.timings}
    steps = ["build_template", "compare" if "compare" in medians else "recognize"]
    if run.setup.metric:  # comparing vectors takes next to nothing
        steps = ["embed"]
    met = point.frr is not None and frr_max is not None and point.frr <= frr_max
    return Standing(
        run.algorithm,
        None,
        point,
        curve.eer if curve else None,
        run.cmc[0].rate if run.cmc else None,
        sum(f.count for f in run.failures if f.kind != "unreadable"),
        sum(medians[step] for step in steps) if medians.keys() >= set(steps) else None,
        verdict,
        None if frr_max is None else "pass" if met else "fail",
        groups=run.groups,
        eer_sampled=bool(curve and curve.eer_sampled),
    )


def _answer(
    standings: Sequence[Standing],
    runs: dict[str, RecognitionRun],
    rates: Rates,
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
    choice = deployment(runs[winner.algorithm], winner.point)
    if winner.gate == "fail":
        clauses = [f"No algorithm qualifies for FRR ≤ {percent(frr_max)}: the best is {choice}"]
    else:
        clauses = [f"Use {choice}"]
    clauses += reservations(runs[winner.algorithm], winner.point)
    if winner.beats_next is False:
        clauses.append(f"its lead over {standings[1].algorithm} is too close to call")
    if winner.tree == "pass":
        clauses.append(f"it passed the fault tree{_far_rise(runs[winner.algorithm], winner)}")
    elif winner.tree or any(standing.tree for standing in standings):
        own = "it failed the fault tree"
        if winner.tree != "fail":
            own = "it has no verdict on the newest fault tree at this threshold"
        if best := next((s for s in standings if s.tree == "pass" and s.rank), None):
            at = f"{best.algorithm} at threshold {best.point.printed_threshold}"
            own += f", and the best algorithm that passed is {at}"
            own += _far_rise(runs[best.algorithm], best)
        elif len(standings) > 1 and all(standing.tree == "fail" for standing in standings):
            own += ", and no algorithm passed"
        clauses.append(own)
    return "; ".join(clauses) + "."


def _far_rise(run: RecognitionRun, standing: Standing) -> str:
    """A tree judges only who is recognised, so a pass can hide a door that opens more easily."""
    tree, point = run.fault_tree, standing.point
    if tree is None or (tree.threshold, tree.rates) != (point.threshold, point.rates):
        return ""
    worst = max(tree.events, key=lambda event: event.far or 0)
    if (worst.far or 0) <= (point.far_max or 0):
        return ""
    return f', though its FAR rises to {percent(worst.far)} under "{worst.id}"'
