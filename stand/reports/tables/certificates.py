"""Tables of a certificate, and of the plans of a certificate or a fault tree."""

from collections.abc import Sequence

from stand.common.numbers import spread
from stand.model.answers import TrialPlan
from stand.model.verdicts import Certification, Counts, FaultTree
from stand.reports.tables.table import Table, count, exact, ratio, share, text

_MOST_TRIALS, _MOST_CUTS = 60, 6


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


def cuts_table(certificate: Certification) -> Table:
    cuts = certificate.cuts if len(certificate.cuts) > 1 else ()
    rows = [(f"{cuts[at].min_score}", cuts[at]) for at in spread(len(cuts), _MOST_CUTS)]
    return _counts_table("Usual counts against the confidence cut", "cut", rows, certificate.beta)


def trials_table(certificate: Certification) -> Table:
    title, trials = "Trials", list(certificate.drawn)
    if len(trials) > _MOST_TRIALS:
        title = "The first wrong answers (the XML file has every trial)"
        trials = [trial for trial in trials if trial.outcome != "found"][:_MOST_TRIALS]
    names = text("image"), text("class", "label"), text("box"), text("outcome")
    return Table.of(title, trials, exact("#", "number"), *names, ratio("IoU", "iou"))


def trial_plan_table(plan: TrialPlan) -> Table:
    allowed = sorted({other.allowed for other in plan.alternatives})
    rows: dict[float, list[float]] = {}
    for other in plan.alternatives:
        rows.setdefault(other.confidence, [other.confidence]).append(other.trials)
    columns = share("confidence"), *(count(f"{wrong:,} wrong") for wrong in allowed)
    return Table("Trials needed, by the wrong answers allowed", columns, list(rows.values()))


def tree_plan_table(plan: FaultTree) -> Table:
    return Table.of(
        "Generation specifications",
        [event for event in plan.events if event.method],
        text("event", "id"),
        share("occurs", "occurrence"),
        share("max error", "max_error"),
        count("creatable"),
        text("method"),
        count("images", "samples"),
        count("target"),
        count("retest at", "tolerance"),
    )


def _counts_table(
    title: str, first: str, rows: Sequence[tuple[str, Counts | None]], beta: float
) -> Table:
    columns = (
        *(count(name.upper(), name) for name in ("tp", "fp", "fn")),
        ratio("precision"),
        ratio("recall"),
        ratio(f"F{beta:g}", "f_beta"),
    )
    known = [row for row in rows if row[1]]
    return Table.of(title, known, text(first, 0), *(column.of(1) for column in columns))
