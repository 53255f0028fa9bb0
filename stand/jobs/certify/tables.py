"""Tables of a certificate, and of its plan."""

from stand.common.numbers import spread
from stand.jobs.certify.certificate import TrialPlan
from stand.jobs.certify.counts import table_of_counts
from stand.jobs.certify.records import Certification
from stand.reports.tables.table import Table, count, exact, ratio, share, text

_MOST_TRIALS, _MOST_CUTS = 60, 6


def cuts_table(certificate: Certification) -> Table:
    cuts = certificate.cuts if len(certificate.cuts) > 1 else ()
    rows = [(f"{cuts[at].min_score}", cuts[at]) for at in spread(len(cuts), _MOST_CUTS)]
    return table_of_counts("Usual counts against the confidence cut", "cut", rows, certificate.beta)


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
