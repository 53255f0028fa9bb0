"""The tables that the terminal and the page both show, as plain text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from stand.analysis.conditions import hidden_weak_spot, limits, weak_spot
from stand.analysis.operating_points import CONFIDENCE
from stand.analysis.sentences import is_settled, shortfall
from stand.common.text import SMALLEST_PERCENTAGE, counted, moment, percent, scientific
from stand.model.answers import Ranking, Standing
from stand.model.figures import OperatingPoint
from stand.model.kinds import Basis, RunKind
from stand.model.result import Result
from stand.model.runs import RecognitionRun
from stand.model.verdicts import EventResult, FaultTree

ON_AVERAGE = "pass on average"


@dataclass(frozen=True)
class TextTable:
    """The `text_columns` are set to the left. A cell's second line is an aside to its first."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: Sequence[int] = (0,)


def ranking_table(ranking: Ranking) -> TextTable:
    accuracy = {r.algorithm: r.accuracy for r in ranking.results if r.accuracy}

    results = {result.algorithm: result for result in ranking.results}

    def cells(standing: Standing) -> dict[str, str]:
        folds, result = accuracy.get(standing.algorithm), results[standing.algorithm]
        references, tests = (
            sum(e.failed for e in side) for side in (result.references, result.tests)
        )
        pairs = sum(each.count for each in result.failures if each.role == "comparison")
        return {
            "#": str(standing.rank or "–"),
            "algorithm": standing.algorithm,
            "threshold": standing.point.printed_threshold,
            **rate_cells(standing.point),
            "basis": standing.basis or "–",
            "EER": percent(standing.eer) + "\nsampled" * standing.eer_sampled,
            "rank-1": percent(standing.rank_1),
            "accuracy": f"{folds.mean:.2%}\n± {folds.standard_error:.2%}" if folds else "–",
            "failed\nreferences": f"{references:,}" if references else "–",
            "failed\ntests": f"{tests:,}" if tests else "–",
            "failed\npairs": f"{pairs:,}" if pairs else "–",
            "ms": milliseconds(standing.seconds),
            "tree": (standing.tree or "–")
            + "\non average"
            * (standing.tree == "pass" and tree_verdict(result.fault_tree) == ON_AVERAGE),
            "gate": standing.gate or "–",
            "groups": standing.group_gate or "–",
        }

    title = f"Ranked by {ranking_terms(ranking)}; 95% intervals below"
    return table_of(title, [cells(standing) for standing in ranking.standings], (0, 1), keep=5)


def ranking_terms(ranking: Ranking, frr_limit: str = "") -> str:
    if ranking.gallery:
        far = percent(ranking.far_max)
        return (
            f"FNIR{frr_limit} at FPIR ≤ {far} with {counted(ranking.gallery, 'person', 'people')} "
            "enrolled"
        )
    return f"{ranking.rates} FRR{frr_limit} at FAR ≤ {percent(ranking.far_max)}"


def comparisons(ranking: Ranking) -> list[str]:
    lines = []
    for better, worse in pairwise(s for s in ranking.standings if s.rank):
        if better.beats_next:
            lines.append(f"{better.algorithm} beats {worse.algorithm} (95% confidence).")
        elif Basis.EXTRAPOLATED in (better.basis, worse.basis):
            lines.append(f"{better.algorithm} and {worse.algorithm}: estimates allow no verdict.")
        elif better.beats_next is None:
            lines.append(
                f"{better.algorithm} and {worse.algorithm}: too few known subjects to test."
            )
        else:
            lines.append(f"{better.algorithm} and {worse.algorithm}: too close to call.")
    lines += [f"{s.algorithm} has {s.point.reason}." for s in ranking.standings if not s.rank]
    return lines + [f"{each.algorithm} is not ranked. {each.reason}" for each in ranking.unranked]


def groups_table(ranking: Ranking) -> TextTable:
    rows = [
        {
            "algorithm": standing.algorithm,
            "group": f"{group.column} = {group.value}",
            "images": f"{group.images:,}",
            **rate_cells(group.operating_point),
        }
        for standing in ranking.standings
        for group in standing.groups
    ]
    kind = next((g.operating_point.rates for s in ranking.standings for g in s.groups), "")
    tested = ", with the tested gallery" if ranking.gallery else ""
    title = f"Groups: {kind} rates at each algorithm's one threshold{tested}"
    return table_of(title, rows, (0, 1), 5)


def tar_table(results: Sequence[Result | RecognitionRun]) -> TextTable:
    def cells(result: Result | RecognitionRun, point: OperatingPoint) -> dict[str, str]:
        tar, low, high = (
            None if frr is None else 1 - frr for frr in (point.frr, point.frr_high, point.frr_low)
        )
        proved = shortfall(point, point.far_max or 0, CONFIDENCE) is None
        return {
            "algorithm": result.algorithm,
            "FAR ≤": scientific(point.far_max or 0),
            "TAR": "–" if tar is None else f"{tar:.2%}",
            "95% interval": "–" if low is None or high is None else _outwards(low, high),
            "threshold": point.printed_threshold,
            "false accepts": "–" if point.false_accepts is None else f"{point.false_accepts:,}",
            "FAR up to": "–" if point.far_high is None else scientific(point.far_high),
            "note": point.reason or ("–" if proved else "too few people to prove this FAR"),
        }

    rows = [cells(result, point) for result in results for point in result.tar_table]
    title = 'TAR (1 − FRR) at each per-pair FAR; "FAR up to" ends its 95% interval'
    return table_of(title, rows, (0, 7), keep=7)


def runs_table(results: Sequence[Result]) -> TextTable:
    """The runs that neither the ranking nor a certificate shows."""
    rows = [
        (run.algorithm, run.kind.noun, moment(run.created), _gist(run))
        for result in results
        for run in (result, *result.others)
        if (run.status == "failed" if run.kind is RunKind.CERTIFICATE else run is not result)
    ]
    return TextTable(
        "Other runs", ("algorithm", "kind", "made (UTC)", "outcome"), rows, (0, 1, 2, 3)
    )


def _gist(run: Result) -> str:
    if (point := run.operating_point()) is None:
        return f"It could not finish. {run.reason}"
    rates = point.reason or f"{point.rates} FAR {percent(point.far)} and FRR {percent(point.frr)}"
    return f"{rates}; see it with --protocol {run.kind}"


def _outwards(low: float, high: float) -> str:
    return f"{math.floor(low * 1e4) / 100:.2f}–{math.ceil(high * 1e4) / 1e4:.2%}"


def points_table(title: str, points: Sequence[tuple[str, OperatingPoint]]) -> TextTable:
    rows = [
        {
            "rates": name,
            "threshold": point.printed_threshold,
            **rate_cells(point),
            "false matches" if point.gallery else "false accepts": fraction(
                point.false_accepts, point.impostor_trials
            ),
            "below it" if point.gallery else "false rejects": fraction(
                point.false_rejects, point.genuine_trials
            ),
            "basis": point.basis or "–",
            "FMR": percent(point.fmr),
            "FNMR": percent(point.fnmr),
            "why not": point.reason or "–",
        }
        for name, point in points
    ]
    return table_of(title, rows, (0,), keep=4)


def thresholds_table(points: Sequence[OperatingPoint]) -> TextTable:
    rows = [
        {
            "FAR limit": percent(point.far_max),
            "threshold": point.printed_threshold,
            **rate_cells(point),
            "note": point.reason
            or ("–" if is_settled(point, CONFIDENCE) else "not settled by this data"),
        }
        for point in points
    ]
    kind = f"FPIR with {points[0].gallery:,} enrolled" if points and points[0].gallery else "FAR"
    table = table_of(
        f"Thresholds at the usual limits on the {kind}; 95% intervals below", rows, (), 4
    )
    return replace(
        table,
        text_columns=[n for n, name in enumerate(table.header) if name in ("FAR limit", "note")],
    )


def kinds_table(points: Sequence[OperatingPoint]) -> TextTable:
    """Of the kinds that the data allows, if there are several."""
    known = [(point.rates.value, point) for point in points if point.impostor_trials is not None]
    limit = percent(points[0].far_max if points else None)
    title = f"With the tested people, each kind of rates at its own threshold for FAR ≤ {limit}"
    return points_table(title, known if known[1:] else [])


def events_table(tree: FaultTree) -> TextTable:
    rows = [
        (e.name, *map(percent, (e.far, e.frr, e.success)), e.perturbation or "")
        for e in tree.events
        if e.success is not None
    ]
    title = f"{tree.rates} rates under each fault, at the threshold of the clean images"
    return TextTable(title, ("event", "FAR", "FRR", "success", "perturbation"), rows, (0, 4))


def timings_table(result: RecognitionRun) -> TextTable:
    rows = [
        (t.operation, f"{t.calls:,}", milliseconds(t.median), milliseconds(t.p95))
        for t in result.timings
    ]
    return TextTable(
        "Time per call", ("operation", "calls", "median ms", "95th percentile ms"), rows
    )


def failures_table(result: RecognitionRun) -> TextTable:
    rows = [(f.role, f.kind, fraction(f.count, f.of), f.example or "") for f in result.failures]
    return TextTable("Failures", ("of", "kind", "count", "example"), rows, (0, 1, 3))


def tree_verdict(tree: FaultTree | None) -> str | None:
    if tree is None:
        return None
    return ON_AVERAGE if tree.verdict == "pass" and hidden_weak_spot(tree) else tree.verdict


def event_verdict(event: EventResult) -> str | None:
    return ON_AVERAGE if event.verdict == "pass" and weak_spot(event) else event.verdict


def event_summary(event: EventResult, with_far: bool = True) -> list[str]:
    """What to say beside an event's name, most important first."""
    parts = []
    if event.recognized is not None and event.samples:
        parts.append(
            f"{event.recognized:,} of {event.samples:,}"
            f"{' sampled' * (event.method == 'statistical')}, target {event.target:,}"
        )
    if event.verdict == "pass" and (spot := weak_spot(event)):
        parts.append(f"that is on average, with {spot}")
    if len(event.rounds) > 1:
        parts.append(f"after {counted(len(event.rounds) - 1, 'retest')}")
    if event.gate and event.measured is not None:
        parts.append(f"error {percent(event.measured)} of a budget of {percent(event.budget)}")
    breaking = [curve for curve in event.severities if curve.breaking_point and not event.gate]
    if event.loss is not None and event.recognized is not None and event.samples:
        clean = event.recognized / event.samples + event.loss
        change = "loses" if event.loss >= 0 else "gains"
        parts.append(f"{change} {abs(event.loss) * 100:.2g} points from the clean {percent(clean)}")
        if round(1 - clean, 12) > event.max_error:  # so no breaking point is the fault's doing
            breaking = []
            parts.append("clean images already miss the target")
    parts += [f"{curve.parameter} {limits(curve)}" for curve in breaking]
    if event.far_exceeded and with_far:
        parts.append(f"FAR rises to {percent(event.far)}")
    if event.failures:
        parts.append(f"{event.failures:,} without an answer")
    return parts


def milliseconds(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    return f"{seconds * 1000:.2g}" if seconds < 0.01 else f"{seconds * 1000:,.0f}"


def kind_of(point: OperatingPoint) -> str:
    return f"{point.gallery:,} enrolled" if point.gallery else point.rates


def rate_cells(point: OperatingPoint) -> dict[str, str]:
    def with_interval(rate: float | None, low: float | None, high: float | None) -> str:
        return percent(rate) + ("" if low is None else f"\n{span(low, high)}")

    far, frr = ("FPIR", "FNIR") if point.gallery else ("FAR", "FRR")
    return {
        far: with_interval(point.far, point.far_low, point.far_high),
        frr: with_interval(point.frr, point.frr_low, point.frr_high),
        "success": percent(point.success),
    }


def span(low: float | None, high: float | None) -> str:
    """An interval, rounded outwards to the second digit of its upper end."""
    if low is None or not high:
        return "–"
    unit = min(0.01, 10 ** (math.floor(math.log10(high)) - 1))
    low, high = math.floor(low / unit) * unit, min(1, math.ceil(high / unit) * unit)
    if 0 < low < SMALLEST_PERCENTAGE or high < SMALLEST_PERCENTAGE:
        return f"{scientific(low)} to {scientific(high)}"
    return f"{percent(low)[:-1]}–{percent(high)}"


def fraction(count: int | None, total: int | None) -> str:
    return "–" if count is None else f"{count:,} of {total:,}"


def table_of(title: str, rows: list[dict[str, str]], text: Sequence[int], keep: int) -> TextTable:
    """Columns after the first `keep` are dropped if they are empty throughout."""
    names = list(rows[0]) if rows else []
    header = names[:keep] + [name for name in names[keep:] if any(r[name] != "–" for r in rows)]
    return TextTable(title, header, [[row[name] for name in header] for row in rows], text)
