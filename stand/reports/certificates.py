"""A certificate's sentences and tables, as plain text."""

from collections.abc import Sequence

from stand.common.numbers import spread
from stand.common.text import counted, percent
from stand.model.answers import TrialPlan
from stand.model.verdicts import Certification, Counts
from stand.reports.tables import TextTable


def certificate_verdict(name: str, certificate: Certification) -> str:
    return " ".join(filter(None, (_verdict(name, certificate), certificate.diagnosis)))


def _verdict(name: str, certificate: Certification) -> str:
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
        f"{counted(certificate.trials, 'trial')}, with {certificate.allowed:,} allowed, so it is "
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


def facts(certificate: Certification, day: str) -> list[tuple[str, str, str]]:
    counts, wrong = certificate.all_objects, certificate.wrong
    return [
        (
            f"F{certificate.beta:g} on all objects",
            "–" if counts.f_beta is None else f"{counts.f_beta:.3f}",
            f"the target is {certificate.f_target:g}; 1 is perfect",
        ),
        (
            "Objects found",
            f"{counts.tp:,} of {certificate.objects:,}",
            f"with {counted(counts.fp, 'false alarm')}",
        ),
        (
            "Wrong answers",
            "not drawn" if wrong is None else f"{wrong:,}",
            f"in {counted(certificate.trials, 'trial')}; {certificate.allowed:,} allowed",
        ),
        ("Tested on", day[:10], f"{day[11:]}; {counted(certificate.images, 'image')}"),
    ]


def claim_in_words(certificate: Certification) -> str:
    beta = certificate.beta
    return (
        f"F{beta:g} is a mark from 0 to 1 for finding objects, in which one miss counts as much as "
        f"{beta**2:g} false alarms. An object is found if the detector's box overlaps the true one "
        f"by at least {percent(certificate.iou)} of their joint area (IoU {certificate.iou:g}). "
        f"{counted(certificate.trials, 'object')} are drawn at random. A detector just below "
        f"F{beta:g} = {certificate.f_target:g} would pass such a draw at most "
        f"{percent(round(1 - certificate.confidence, 12))} of the time."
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


def counts_table(certificate: Certification) -> TextTable:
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


def cuts_table(certificate: Certification, most: int = 6) -> TextTable:
    cuts = certificate.cuts if len(certificate.cuts) > 1 else ()
    indices = spread(len(cuts), most)
    rows = [(f"{cuts[index].min_score}", cuts[index]) for index in indices]
    return _counts_table("Usual counts against the confidence cut", "cut", rows, certificate.beta)


def trials_table(certificate: Certification) -> TextTable:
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
    return TextTable("Trials", ("#", "image", "class", "box", "outcome", "IoU"), rows, (1, 2, 3, 4))


def trial_plan_table(plan: TrialPlan) -> TextTable:
    allowed = sorted({other.allowed for other in plan.alternatives})
    rows: dict[float, list[str]] = {}
    for other in plan.alternatives:
        rows.setdefault(other.confidence, [percent(other.confidence)]).append(f"{other.trials:,}")
    header = ("confidence", *(f"{count:,} wrong" for count in allowed))
    return TextTable("Trials needed, by the wrong answers allowed", header, list(rows.values()))


def _counts_table(
    title: str, first: str, rows: Sequence[tuple[str, Counts | None]], beta: float
) -> TextTable:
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
    return TextTable(title, (first, "TP", "FP", "FN", "precision", "recall", f"F{beta:g}"), cells)
