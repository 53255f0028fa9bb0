"""What the monitor, a policy's calibration and a verification say."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from stand.common.text import counted, first_few, percent
from stand.model.decision import Cause, Check, Code, Decision, Status
from stand.model.deployment import Calibration
from stand.model.service import Monitoring, Traffic, Verification
from stand.reports.wording import limits
from stand.reports.wording.answer import Answer, Figure, Line
from stand.reports.wording.phrases import at_least, at_most, with_bound


def calibration_note(fit: Calibration | None) -> str:
    if fit is None:
        return "A likelihood ratio takes full answers, and more scores than these."
    return (
        "These scores are not thresholds to deploy. The likelihood ratio says how many times "
        "likelier a score is for the right person than for one other. It is no probability: that "
        "needs your odds. Its error (Cllr) on held-out people is "
        f"{fit.cllr:.3g}, where the best possible is {fit.minimum_cllr:.3g} and a guess has 1."
    )


def answer_of_monitoring(found: Monitoring) -> Answer:
    figures = [
        Figure("Accepted", percent(found.accepted / found.searches), f"{found.accepted:,} searches")
    ]
    if (floor := found.floor) and (estimate := found.estimate):
        second = counted(floor.errors or 0, "search", "searches")
        figures += [
            Figure(
                "False matches",
                f"{percent(floor.rate)}, at least {at_least(floor.low)}",
                f"a second person matched in {second}",
            ),
            Figure(
                "Strangers let in",
                with_bound(estimate),
                "estimated FPIR",
            ),
        ]
    headline = (
        f"{found.decision.algorithm} at threshold {found.threshold:.6g}, in "
        f"{counted(found.searches, 'search', 'searches')}"
    )
    return Answer(found.decision.status, headline, figures, _lines(found.decision))


def answer_of_verification(found: Verification) -> Answer:
    status, lines = found.decision.status, _lines(found.decision)
    if found.command:
        lines.append(Line(None, f"It was made by: {found.command}"))
    what = "agrees with its scores" if status is Status.PASS else "is not what it claims to be"
    word = "VERIFIED" if status is Status.PASS else "NOT VERIFIED"
    return Answer(status, f"The result of {found.decision.algorithm} {what}", (), lines, word)


def _lines(decision: Decision) -> list[Line]:
    return [
        Line(
            check.status if check.limit or check.status is not Status.PASS else None,
            _LINES[check.code](SimpleNamespace(**check.facts), check),
            check.code,
        )
        for check in decision.checks
    ]


def _where(part: Traffic) -> str:
    return (
        f"In the week of {part.value}"
        if part.column == "week"
        else f"With {part.column} = {part.value}"
    )


def _false_matches(facts: Any, check: Check) -> str:
    part, limit = facts.part, percent(facts.limit)
    if check.cause is Cause.NO_FIGURE:
        if not part.accepted:
            return "No search was accepted. Check that the log has the algorithm's own scores."
        if facts.limit is None:
            return "The policy has no limit on false matches. Write it with --gallery."
        return "The log lists one person a search, which hides false matches. Log the best two."
    if check.status is Status.PASS:
        return (
            f"The estimate is within the policy's limit of {limit}, if most visitors are enrolled."
        )
    if check.cause is Cause.OTHER_TERMS:
        return (
            f"Of the accepted searches, {percent(part.alone / part.accepted)} list one person, "
            "which hides false matches. Log the best two."
        )
    if check.status is Status.UNPROVED:
        return (
            f"The floor is not clearly over the policy's limit of {limit}, but the FPIR could be "
            f"{at_most(part.estimate.high)}."
        )
    lead = f"{_where(part)}, false" if part.column else "False"
    return (
        f"{lead} matches are at least {at_least(part.floor.low)}, over the policy's limit "
        f"of {limit}. Choose the threshold anew."
    )


def _drift(facts: Any, _: Check) -> str:
    part, others = facts.part, "earlier" if facts.part.column == "week" else "elsewhere"
    if facts.what == "score":
        return (
            f"{_where(part)}, accepted searches score {part.score:.3g}, against "
            f"{facts.before:.3g} {others}."
        )
    return (
        f"{_where(part)}, {percent(1 - part.accepted / part.searches)} of the searches are "
        f"refused, against {percent(1 - facts.before)} {others}."
    )


def _fall(facts: Any, _: Check) -> str:
    fall = facts.fall
    where = f" with {fall.column} = {fall.value}" if fall.column else ""
    rates = f"{percent(fall.since)} of the searches{where}"
    if not fall.lasts:
        return (
            f"For {fall.weeks} weeks from that of {fall.monday}, {rates} were accepted, against "
            f"{percent(fall.before)} before. It has since recovered."
        )
    return (
        f"Since the week of {fall.monday}, {rates} are accepted, against {percent(fall.before)} "
        "before. Look at what changed then, such as a camera or the light, and recheck the policy."
    )


def _twice(facts: Any, _: Check) -> str:
    first, more = facts.pairs[0], len(facts.pairs) - 1
    others = f", as may {counted(more, 'other pair')}" if more else ""
    return (
        f"{' and '.join(first.people)} may be one person{others}: both match in {first.matches:,} "
        f"of their {first.searches:,} searches."
    )


def _grew(facts: Any, _: Check) -> str:
    lead, larger = (
        f"The log names {facts.people:,} people, and the policy is for {facts.gallery:,}.",
        facts.larger,
    )
    if larger is None:
        return f"{lead} Write it anew with --gallery."
    return (
        f"{lead} For {larger.gallery:,} it gives the threshold {larger.threshold:.6g} "
        f"({larger.basis})."
    )


def _figures(facts: Any, check: Check) -> str:
    if hasattr(facts, "error"):
        return str(facts.error)
    if facts.count:
        return (
            f"{counted(facts.count, 'figure does', 'figures do')} not follow from the scores: "
            f"{first_few(facts.differing, 2, facts.count)}."
        )
    if facts.version:
        return (
            "Its thresholds and error counts follow from the scores. Its other figures are stand "
            f"{facts.version}'s."
        )
    return "Every figure of the scores comes out the same again."


def _files(facts: Any, check: Check) -> str:
    noun, options = (
        ("image", "--reference and --test")
        if check.code is Code.IMAGES
        else ("model file", "--models")
    )
    if facts.count:
        return (
            f"{counted(facts.count, f'{noun} differs', f'{noun}s differ')} from what was tested: "
            f"{first_few(facts.differing, of=facts.count)}."
        )
    if not facts.found:
        return f"None of its {counted(facts.of, noun)} is at hand. To check them, give {options}."
    missing = f"; {facts.of - facts.found:,} more are not at hand" if facts.found < facts.of else ""
    return f"{counted(facts.found, f'{noun} is', f'{noun}s are')} as tested{missing}."


_LINES: dict[Code, Callable[[Any, Check], str]] = limits.LINES | {
    **dict.fromkeys((Code.FALSE_MATCHES, Code.FALSE_MATCHES_IN_PART), _false_matches),
    **dict.fromkeys((Code.IMAGES, Code.MODELS), _files),
    Code.FEW_ACCEPTED: lambda facts, _: (
        f"The policy lets in {percent(facts.expected)} of the right people, so either most "
        "visitors are not enrolled, or the door turns them away. Recheck it."
    ),
    Code.FOR_PAIRS: lambda facts, _: (
        f"Only single pairs were signed off, and their limit lets {percent(facts.limit)} of "
        "strangers through a search. Sign off an fpir."
    ),
    Code.DRIFT: _drift,
    Code.FALL: _fall,
    Code.ENROLLED_TWICE: _twice,
    Code.GALLERY_GREW: _grew,
    Code.FIGURES: _figures,
    Code.AS_STATED: lambda facts, _: f"Only a new run can check {' and '.join(facts.parts)}.",
}
