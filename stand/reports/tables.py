"""The tables that the terminal and the page both show, as plain text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from stand.common.text import counted, percent
from stand.store.answers import Ranking, Standing, TrialPlan
from stand.store.figures import OperatingPoint
from stand.store.records import Result
from stand.store.verdicts import Certification, Counts, EventResult, FaultTree


@dataclass(frozen=True)
class Table:
    """The `text_columns` are set to the left. A cell's second line is an aside to its first."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: Sequence[int] = (0,)


def ranking_table(ranking: Ranking) -> Table:
    accuracy = {r.algorithm: r.accuracy for r in ranking.results if r.accuracy}

    def cells(standing: Standing) -> dict[str, str]:
        folds = accuracy.get(standing.algorithm)
        return {
            "#": str(standing.rank or "–"),
            "algorithm": standing.algorithm,
            "threshold": standing.point.printed_threshold,
            **_rates(standing.point),
            "EER": percent(standing.eer),
            "rank-1": percent(standing.rank_1),
            "accuracy": f"{folds.mean:.2%}\n± {folds.standard_error:.2%}" if folds else "–",
            "failed": f"{standing.failures:,}" if standing.failures else "–",
            "ms": milliseconds(standing.seconds),
            "tree": standing.tree or "–",
            "gate": standing.gate or "–",
        }

    title = (
        f"Ranked by {ranking.rates} FRR at FAR ≤ {percent(ranking.far_max)}; 95% intervals below"
    )
    return _table(title, [cells(standing) for standing in ranking.standings], (0, 1), keep=5)


def comparisons(ranking: Ranking) -> list[str]:
    lines = []
    for better, worse in pairwise(s for s in ranking.standings if s.rank):
        if better.beats_next:
            lines.append(f"{better.algorithm} beats {worse.algorithm} (95% confidence).")
        elif better.beats_next is None:
            lines.append(
                f"{better.algorithm} and {worse.algorithm}: too few known subjects to test."
            )
        else:
            lines.append(f"{better.algorithm} and {worse.algorithm}: too close to call.")
    lines += [f"{s.algorithm} has {s.point.reason}." for s in ranking.standings if not s.rank]
    return lines + [f"{each.algorithm} is not ranked. {each.reason}" for each in ranking.unranked]


def groups_table(ranking: Ranking) -> Table:
    rows = [
        {
            "algorithm": standing.algorithm,
            "group": f"{group.column} = {group.value}",
            "images": f"{group.images:,}",
            **_rates(group.operating_point),
        }
        for standing in ranking.standings
        for group in standing.groups
    ]
    return _table(
        f"Groups: {ranking.rates} rates at each algorithm's one threshold", rows, (0, 1), 5
    )


def points_table(title: str, points: Sequence[tuple[str, OperatingPoint]]) -> Table:
    rows = [
        {
            "rates": name,
            "threshold": point.printed_threshold,
            **_rates(point),
            "false accepts": _fraction(point.false_accepts, point.impostor_trials),
            "false rejects": _fraction(point.false_rejects, point.genuine_trials),
            "FMR": percent(point.fmr),
            "FNMR": percent(point.fnmr),
            "why not": point.reason or "–",
        }
        for name, point in points
    ]
    return _table(title, rows, (0,), keep=4)


def kinds_table(result: Result) -> Table:
    assert result.run
    title = f"Each kind of rates at its own threshold for FAR ≤ {percent(result.run.far_max)}"
    return points_table(title, [(point.rates, point) for point in result.operating_points])


def events_table(tree: FaultTree) -> Table:
    rows = [
        (e.id, *map(percent, (e.far, e.frr, e.success)), e.perturbation or "")
        for e in tree.events
        if e.success is not None
    ]
    title = f"{tree.rates} rates under each fault, at the threshold of the clean images"
    return Table(title, ("event", "FAR", "FRR", "success", "perturbation"), rows, (0, 4))


def timings_table(result: Result) -> Table:
    rows = [
        (t.operation, f"{t.calls:,}", milliseconds(t.median), milliseconds(t.p95))
        for t in result.timings
    ]
    return Table("Time per call", ("operation", "calls", "median ms", "95th percentile ms"), rows)


def failures_table(result: Result) -> Table:
    rows = [(f.role, f.kind, _fraction(f.count, f.of), f.example or "") for f in result.failures]
    return Table("Failures", ("of", "kind", "count", "example"), rows, (0, 1, 3))


def event_summary(event: EventResult) -> list[str]:
    """What to say beside an event's name, most important first."""
    parts = []
    if event.recognized is not None and event.samples:
        parts.append(
            f"{event.recognized:,} of {event.samples:,}"
            f"{' sampled' * (event.method == 'statistical')}, target {event.target:,}"
        )
    if len(event.rounds) > 1:
        parts.append(f"after {counted(len(event.rounds) - 1, 'retest')}")
    if event.gate and event.measured is not None:
        parts.append(f"error {percent(event.measured)} of a budget of {percent(event.budget)}")
    breaking = [curve for curve in event.severities if curve.breaking_point and not event.gate]
    parts += [f"{curve.parameter} {curve.breaking_point}" for curve in breaking]
    if event.far_exceeded:
        parts.append(f"FAR rises to {percent(event.far)}")
    if event.failures:
        parts.append(f"{event.failures:,} without an answer")
    return parts


def certificate_verdict(name: str, certificate: Certification) -> str:
    claim = (
        f"F{certificate.beta:g} ≥ {certificate.f_target:g} at IoU {certificate.iou:g} with "
        f"{percent(certificate.confidence)} confidence"
    )
    claim += f' for the class "{certificate.label}"' if certificate.label else ""
    if certificate.wrong is None:
        return (
            f"{name}: not enough data. {claim} takes {counted(certificate.trials, 'object')}, and "
            f"the truth has {certificate.objects:,}; add {certificate.missing:,} more."
        )
    verdict = (
        f"{name}: {certificate.verdict}. {counted(certificate.wrong, 'wrong answer')} in "
        f"{certificate.trials:,} trials, with {certificate.allowed:,} allowed, so it is "
        f"{'' if certificate.verdict == 'pass' else 'not '}certified for {claim}."
    )
    after, usual = certificate.after.f_beta or 0, certificate.all_objects.f_beta or 0
    if certificate.verdict != "pass" or min(after, usual) >= certificate.f_target:
        return verdict
    if after < certificate.f_target:
        return (
            f"{verdict} Do not rely on it: the draw was lucky, since over all objects "
            f"F{certificate.beta:g} is {after:.4f}."
        )
    return (
        f"{verdict} That is after redefinition; by the usual counts F{certificate.beta:g} is "
        f"{usual:.4f}."
    )


def certificate_conditions(certificate: Certification) -> str:
    cut = "no confidence cut" if certificate.min_score is None else f"cut {certificate.min_score:g}"
    failed = f", on {certificate.failed_images:,} of which it failed" * bool(
        certificate.failed_images
    )
    return (
        f"Seed {certificate.seed}; {cut}; minimum chance of a right answer "
        f"{certificate.minimum_chance:.6f}; {counted(certificate.images, 'image')}{failed}. "
        f"{certificate.covers}"
    )


def counts_table(certificate: Certification) -> Table:
    rows = [
        ("trials, before redefinition", certificate.trials_before),
        ("trials, after redefinition", certificate.trials_after),
        ("all, before redefinition", certificate.before),
        ("all, after redefinition", certificate.after),
        ("all, usual counts", certificate.all_objects),
    ]
    if len(certificate.classes) > 1:
        rows += [(f"class {counts.label}", counts) for counts in certificate.classes]
    return _counts_table("Confusion matrices", "objects", rows, certificate.beta)


def cuts_table(certificate: Certification, most: int = 6) -> Table:
    cuts = certificate.cuts if len(certificate.cuts) > 1 else ()
    places = sorted({step * (len(cuts) - 1) // (most - 1) for step in range(most)} if cuts else ())
    rows = [(f"{cuts[place].min_score}", cuts[place]) for place in places]
    return _counts_table("Usual counts against the confidence cut", "cut", rows, certificate.beta)


def trials_table(certificate: Certification) -> Table:
    rows = [
        (
            str(t.number),
            t.image,
            t.label,
            t.box,
            t.outcome,
            "–" if t.iou is None else f"{t.iou:.3f}",
        )
        for t in certificate.drawn
    ]
    return Table("Trials", ("#", "image", "class", "box", "outcome", "IoU"), rows, (1, 2, 3, 4))


def trial_plan_table(plan: TrialPlan) -> Table:
    allowed = sorted({other.allowed for other in plan.alternatives})
    rows: dict[float, list[str]] = {}
    for other in plan.alternatives:
        rows.setdefault(other.confidence, [percent(other.confidence)]).append(f"{other.trials:,}")
    header = ("confidence", *(f"{count:,} wrong" for count in allowed))
    return Table("Trials needed, by the wrong answers allowed", header, list(rows.values()))


def milliseconds(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    return f"{seconds * 1000:.2g}" if seconds < 0.01 else f"{seconds * 1000:,.0f}"


def _counts_table(
    title: str, first: str, rows: Sequence[tuple[str, Counts | None]], beta: float
) -> Table:
    cells = [
        (
            name,
            *(f"{count:,}" for count in (c.tp, c.fp, c.fn)),
            *(
                "–" if ratio is None else f"{ratio:.3f}"
                for ratio in (c.precision, c.recall, c.f_beta)
            ),
        )
        for name, c in rows
        if c
    ]
    return Table(title, (first, "TP", "FP", "FN", "precision", "recall", f"F{beta:g}"), cells)


def _rates(point: OperatingPoint) -> dict[str, str]:
    def with_interval(rate: float | None, low: float | None, high: float | None) -> str:
        if low is None or high is None:
            return percent(rate)
        # Rounded outwards, to the second digit of the upper end.
        unit = min(0.01, 10 ** (math.floor(math.log10(high)) - 1))
        low, high = math.floor(low / unit) * unit, min(1, math.ceil(high / unit) * unit)
        return f"{percent(rate)}\n{percent(low)[:-1]}–{percent(high)}"

    return {
        "FAR": with_interval(point.far, point.far_low, point.far_high),
        "FRR": with_interval(point.frr, point.frr_low, point.frr_high),
        "success": percent(point.success),
    }


def _fraction(count: int | None, total: int | None) -> str:
    return "–" if count is None else f"{count:,} of {total:,}"


def _table(title: str, rows: list[dict[str, str]], text: Sequence[int], keep: int) -> Table:
    """Columns after the first `keep` are dropped if they are empty throughout."""
    names = list(rows[0]) if rows else []
    header = names[:keep] + [name for name in names[keep:] if any(r[name] != "–" for r in rows)]
    return Table(title, header, [[row[name] for name in header] for row in rows], text)
