"""A detector's certificate as a check, and in words."""

from dataclasses import dataclass

from stand.common.text import counted, percent
from stand.jobs.certify.records import Certification, CertifyCode
from stand.model.answers import Entrant
from stand.model.decision import Cause, Check, Status
from stand.model.facts import Facts
from stand.model.result import Result
from stand.reports.junit import JunitCase, case_of, cases_of
from stand.reports.wording.answer import Answer, Figure, Line
from stand.reports.wording.checks import describe


@dataclass(frozen=True)
class CertificateFacts(Facts):
    name: str
    certificate: Certification


def check_of(name: str, certificate: Certification) -> Check:
    """The stored verdict is that of the draw, which the whole set may contradict."""
    drawn = {"pass": Status.PASS, "fail": Status.FAIL}.get(certificate.verdict, Status.UNPROVED)
    reaches, facts = (
        (certificate.after.f_beta or 0) >= certificate.f_target,
        CertificateFacts(name, certificate),
    )
    if drawn is Status.PASS and not reaches:
        return Check(CertifyCode.CERTIFICATE, Status.DOUBTFUL, facts, Cause.DRAW, limit=True)
    cause = Cause.DRAW if drawn is Status.FAIL and reaches else None
    return Check(CertifyCode.CERTIFICATE, drawn, facts, cause, limit=True, needs_proof=True)


def entrant_of(run: Result) -> Entrant:
    return Entrant(run, [check_of(run.algorithm, run.certification)] if run.certification else [])


@describe.register
def _line(facts: CertificateFacts, *_: object) -> str:
    return certificate_verdict(facts.name, facts.certificate)


@cases_of.register
def _case(facts: CertificateFacts, check: Check, run: Result) -> list[JunitCase]:
    return [case_of(check)._replace(name="certification")]


def certificate_answer(name: str, certificate: Certification) -> Answer:
    status, counts = check_of(name, certificate).status, certificate.after
    claim, wrong = f"F{certificate.beta:g} = {certificate.f_target:g}", certificate.wrong
    figures = [
        Figure(
            f"F{certificate.beta:g}, as judged",
            judged_score(certificate),
            f"the target is {certificate.f_target:g}; 1 is perfect",
        ),
        Figure(
            "Objects found",
            f"{counts.tp:,} of {certificate.objects:,}",
            f"with {counted(counts.fp, 'false alarm')}",
        ),
        Figure(
            "Wrong answers",
            "not drawn" if wrong is None else f"{wrong:,}",
            f"in {counted(certificate.trials, 'trial')}; {certificate.allowed:,} allowed",
        ),
    ]
    reaches = "reaches" if status is Status.PASS else "is not shown to reach"
    line = Line(status, certificate_verdict(name, certificate))
    return Answer(status, f"{name} {reaches} {claim}", figures, [line])


def judged_score(certificate: Certification) -> str:
    """After redefinition, which is how the trials count."""
    return "–" if (score := certificate.after.f_beta) is None else f"{score:.3f}"


def certificate_verdict(name: str, certificate: Certification) -> str:
    return " ".join(filter(None, (_verdict(name, certificate), certificate.diagnosis)))


def _verdict(name: str, certificate: Certification) -> str:
    check, measure = check_of(name, certificate), f"F{certificate.beta:g}"
    claim = (
        f"{measure} ≥ {certificate.f_target:g} at IoU {certificate.iou:g} with "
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
        f"{'not ' if check.status is Status.FAIL else ''}certified for {claim}."
    )
    overall = f"over all objects {measure} is {certificate.after.f_beta or 0:.4f}"
    if check.cause is Cause.DRAW and check.status is Status.FAIL:
        return (
            f"{verdict} It may have failed by the draw, since {overall}. A plan with a higher "
            "--allowed takes more trials and fails fewer good detectors; choose it before testing."
        )
    if check.cause is Cause.DRAW:
        return f"{verdict} Do not rely on it: the draw was lucky, since {overall}."
    usual = certificate.all_objects.f_beta or 0
    if check.status is Status.PASS and usual < certificate.f_target:
        return (
            f"{verdict} That is after redefinition; by the usual counts {measure} is {usual:.4f}."
        )
    return verdict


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
    images = counted(certificate.images, "image")
    if certificate.failed_images:
        images += f", on {certificate.failed_images:,} of which it failed"
    return (
        f"Seed {certificate.seed}; {cut}; minimum chance of a right answer "
        f"{certificate.minimum_chance:.6f}; {images}. {certificate.covers}"
    )
