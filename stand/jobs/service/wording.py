"""The facts behind the checks of a recheck and of the monitor, and their words."""

from collections.abc import Sequence
from dataclasses import dataclass

from stand.common.text import counted, percent
from stand.jobs.service.policy_record import LargerGallery
from stand.jobs.service.records import LAST_DAYS, Fall, Monitoring, ServiceCode, Traffic, Twice
from stand.model.decision import Cause, Check, Status
from stand.model.facts import Facts, LimitFacts
from stand.reports.wording.answer import Answer, Figure, lines_of
from stand.reports.wording.checks import describe
from stand.reports.wording.limits import MEASURES, NAMES, name_of, scope_of
from stand.reports.wording.phrases import at_least, at_most, with_bound

MEASURES |= {ServiceCode.RECHECK_FAR: "FAR", ServiceCode.RECHECK_FRR: "FRR"}
NAMES |= {
    ServiceCode.MODEL: "the recheck of its model",
    ServiceCode.RECHECK_FAR: "the recheck of its FAR",
    ServiceCode.RECHECK_FRR: "the recheck of its FRR",
}


@dataclass(frozen=True, kw_only=True)
class Rechecked(LimitFacts):
    expected: float
    is_worse: bool


@dataclass(frozen=True)
class OtherRule(Facts):
    pass


@dataclass(frozen=True)
class FewerReferences(Facts):
    most: int
    wanted: int


@dataclass(frozen=True)
class OtherFrames(Facts):
    found: int
    wanted: int


@dataclass(frozen=True)
class OtherModel(Facts):
    pass


@dataclass(frozen=True)
class ShippedFailing(Facts):
    pass


@dataclass(frozen=True)
class ReusedTests(Facts):
    share: float


@dataclass(frozen=True)
class FalseMatches(Facts):
    limit: float | None
    part: Traffic


@dataclass(frozen=True)
class Drift(Facts):
    """`what` is "accepted" or "score", and `before` the figure of the other weeks or groups."""

    part: Traffic
    what: str
    before: float


@dataclass(frozen=True)
class FallFound(Facts):
    fall: Fall


@dataclass(frozen=True)
class FewAccepted(Facts):
    expected: float


@dataclass(frozen=True)
class SignedForPairs(Facts):
    limit: float


@dataclass(frozen=True)
class EnrolledTwice(Facts):
    pairs: Sequence[Twice]


@dataclass(frozen=True)
class GalleryGrew(Facts):
    people: int
    gallery: int
    larger: LargerGallery | None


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
    return Answer(found.decision.status, headline, figures, lines_of(found.decision))


def _where(part: Traffic) -> str:
    return (
        "In the last two days"
        if part.column == LAST_DAYS
        else f"In the 7 days from {part.value}"
        if part.column == "week"
        else f"With {part.column} = {part.value}"
    )


@describe.register
def _recheck(facts: Rechecked, check: Check, _: str) -> str:
    assert facts.estimate
    scope = f" ({scope})" if (scope := scope_of(facts)) else ""
    lead = (
        f"The {name_of(check.code, facts.gallery)}{scope} is {with_bound(facts.estimate)}, where "
        f"the policy expects {percent(facts.expected)}."
    )
    if facts.is_worse:
        limit = "" if facts.limit is None else f" Its limit is {percent(facts.limit)}."
        return f"{lead} That is a real loss.{limit}"
    if check.status is Status.FAIL:
        return f"{lead} That is over its limit of {percent(facts.limit)}."
    if check.status is Status.UNPROVED:
        is_far = check.code is ServiceCode.RECHECK_FAR
        more = "Test more strangers, or give --crowd." if is_far else "Test more photos."
        return f"{lead} Its limit of {percent(facts.limit)} is not proved. {more}"
    return f"{lead} No loss is shown."


@describe.register
def _other_rule(facts: OtherRule, *_: object) -> str:
    return "These tests were not judged as the policy's were. Give attempts only if it has a rule."


@describe.register
def _fewer_references(facts: FewerReferences, *_: object) -> str:
    return (
        f"The policy enrols {facts.wanted} photos of a person, and too few here have over "
        f"{facts.most}. Recheck it with the references that the door has."
    )


@describe.register
def _other_frames(facts: OtherFrames, *_: object) -> str:
    return (
        f"The policy was tested on attempts of {counted(facts.wanted, 'frame')}, and these have "
        f"{facts.found}. Recheck it with as many or, if the door has changed, sign it off anew."
    )


@describe.register
def _other_model(facts: OtherModel, check: Check, _: str) -> str:
    if check.cause is Cause.NO_FIGURE:
        return "Nothing here shows that the model is the policy's. Make sure of that yourself."
    if check.status is Status.DOUBTFUL:
        return "The weights are the policy's, but their code or settings differ. Sign it off anew."
    return (
        "This is not the policy's algorithm: its model, code or settings differ. Sign it off anew."
    )


@describe.register
def _shipped_failing(facts: ShippedFailing, *_: object) -> str:
    return "The policy was written from a decision that failed."


@describe.register
def _reused(facts: ReusedTests, *_: object) -> str:
    return (
        f"About {facts.share:.0%} of these tests are those of the sign-off, and show nothing new. "
        "Recheck on new photos."
    )


@describe.register
def _false_matches(facts: FalseMatches, check: Check, _: str) -> str:
    part, limit = facts.part, percent(facts.limit)
    if check.cause is Cause.NO_FIGURE:
        if not part.accepted:
            return "No search was accepted. Check that the log has the algorithm's own scores."
        if facts.limit is None:
            return "The policy has no limit on false matches. Write it with --gallery."
        return "The log lists one person a search, which hides false matches. Log the best two."
    assert part.estimate and part.floor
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
            f"The false matches seen are not clearly over the limit of {limit}, but the FPIR "
            f"could be {at_most(part.estimate.high)}."
        )
    lead = f"{_where(part)}, false" if part.column else "False"
    return (
        f"{lead} matches are at least {at_least(part.floor.low)}, over the policy's limit "
        f"of {limit}. Choose the threshold anew."
    )


@describe.register
def _drift(facts: Drift, *_: object) -> str:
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


@describe.register
def _fall(facts: FallFound, *_: object) -> str:
    fall = facts.fall
    where = f" with {fall.column} = {fall.value}" if fall.column else ""
    rates = f"{percent(fall.since)} of the searches{where}"
    if not fall.lasts:
        return (
            f"For {fall.days // 7} weeks from {fall.start}, {rates} were accepted, against "
            f"{percent(fall.before)} before. It has since recovered."
        )
    return (
        f"Since {fall.start}, {rates} are accepted, against {percent(fall.before)} "
        "before. Look at what changed then, such as a camera or the light, and recheck the policy."
    )


@describe.register
def _twice(facts: EnrolledTwice, *_: object) -> str:
    first, more = facts.pairs[0], len(facts.pairs) - 1
    others = f", as may {counted(more, 'other pair')}" if more else ""
    return (
        f"{' and '.join(first.people)} may be one person{others}: both match in {first.matches:,} "
        f"of their {first.searches:,} searches."
    )


@describe.register
def _grew(facts: GalleryGrew, *_: object) -> str:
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


@describe.register
def _few_accepted(facts: FewAccepted, *_: object) -> str:
    return (
        f"In the test, {percent(facts.expected)} of the right people got in. So either many "
        "visitors are not enrolled, or the door turns them away. Recheck it."
    )


@describe.register
def _for_pairs(facts: SignedForPairs, *_: object) -> str:
    return (
        f"Only single pairs were signed off, and their limit lets {percent(facts.limit)} of "
        "strangers through a search. Sign off an fpir."
    )
