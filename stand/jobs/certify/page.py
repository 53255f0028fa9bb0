"""Certificates on the page."""

from stand.jobs.certify import tables, wording
from stand.jobs.certify.counts import counts_table
from stand.jobs.certify.records import Certification
from stand.reports.charts.chart import Axis, Chart, Series
from stand.reports.html.parts import Page, PagePart, Place


def parts_of_page(page: Page) -> list[PagePart]:
    certified = [run for result in page.ranking.results for run in result.runs if run.certification]
    context = {
        "certified": certified,
        "certificates": tables,
        "certificate_words": wording,
        "cuts": cuts,
        "counts_table": counts_table,
    }
    return [
        PagePart(Place.HEADER, "certify/verdicts.html", context),
        *(
            PagePart(
                Place.END, "certify/certificate.html", context | {"run": run, "number": number}
            )
            for number, run in enumerate(certified, start=1)
        ),
    ]


def cuts(certificate: Certification) -> Chart | None:
    levels = [cut.min_score or 0 for cut in certificate.cuts]
    series = [
        Series(
            name,
            levels,
            values,
            [
                f"{value:.3f} at the cut {level}"
                for value, level in zip(values, levels, strict=True)
            ],
            style,
        )
        for style, (name, field) in enumerate(
            ((f"F{certificate.beta:g}", "f_beta"), ("precision", "precision"), ("recall", "recall"))
        )
        for values in [[getattr(cut, field) or 0 for cut in certificate.cuts]]
    ]
    axes = Axis.around("confidence cut", levels), Axis("", 0, 1.03)
    return Chart(series, *axes, certificate.min_score, certificate.f_target) if levels[1:] else None
