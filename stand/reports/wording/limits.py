"""A line for each limit, however it was stated, and for attacks."""

import math

from stand.common.text import percent
from stand.model.decision import CLAUSES, Cause, Check, Code, Status
from stand.model.facts import AttacksLetIn, LimitFacts
from stand.model.figures import Estimate
from stand.reports.wording.phrases import (
    NONE_SEEN,
    at_least,
    at_most,
    basis_note,
    people,
    rounded,
    value_of,
    with_bound,
)

LIMITS = [Code.FAR, Code.FRR, Code.GROUP_RATIO, *CLAUSES]
MEASURES: dict[str, str] = {
    Code.GROUP_RATIO: "group ratio",
    Code.ATTACK: "share of attacks let in",
    Code.GROUP_EXCESS: "gap between groups",
    Code.MILLISECONDS: "time for a test",
}
"""The names of those that are not known by their codes. A job adds its own."""
_FOR_A_GALLERY = {"FAR": "FPIR", "FRR": "FNIR"}
_IN_FULL = {
    "FAR": "false accept rate",
    "FRR": "false reject rate",
    "FMR": "false match rate",
    "FNMR": "false non-match rate",
    "FPIR": "false positive identification rate: strangers let in",
    "FNIR": "false negative identification rate: enrolled people turned away",
    "FTE": "failure to enrol",
    "FTA": "failure to acquire",
}
_WITHIN_REACH = 3
_NO_GROUPS = "There are no groups. Add a column to the labels."
_NO_SEARCH = "These scores show no search. Give --gallery."
_NO_FAILURES = "Ready-made vectors and scores show it only if they record failures. Run a plugin."
_LACKS: dict[str, str] = {
    Code.ATTACK: "No attacks were tried. Run it with --attacks.",
    Code.GROUP_RATIO: _NO_GROUPS,
    Code.GROUP_EXCESS: _NO_GROUPS,
    Code.MILLISECONDS: "Nothing was timed. That takes a plugin.",
    Code.FPIR: _NO_SEARCH,
    Code.FNIR: _NO_SEARCH,
    Code.FTE: _NO_FAILURES,
    Code.FTA: _NO_FAILURES,
}
_OTHER_POLICY = "The attacks were not tried under this policy. Run it again on these terms."
_UNNAMED = (
    "The scores name nobody, so nothing shows how many trials they are. Import them with names "
    "or, if each is of other people, with --independent."
)


def name_of(code: str, gallery: object = None) -> str:
    name = MEASURES.get(code, code.upper())
    return _FOR_A_GALLERY.get(name, name) if gallery else name


NAMES: dict[str, str] = {
    Code.UNRANKED: "the limits, since it has no figures",
    Code.MOST_REJECTED: "the rule that at most half are turned away",
    **{code: f"the limit on the {name_of(code)}" for code in LIMITS},
}
"""Each limit as a sentence names it. A job adds its own."""


def limit_named(code: str, gallery: object = None, of: str | None = None) -> str:
    name = f"the limit on the {name_of(code, gallery)}" if code in LIMITS else NAMES[code]
    return f'{name} ("{of}")' if of else name


def spelled_out(name: str) -> str:
    """A table's cell, with the full name as its second line."""
    return f"{name}\n{_IN_FULL[name]}" if name in _IN_FULL else name


def amount(code: str, value: float | None) -> str:
    if value is None or not math.isfinite(value):
        return "–"
    if code is Code.MILLISECONDS:
        return f"{value:,.0f} ms" if value >= 100 else f"{value:.3g} ms"
    return f"{value:.3g}" if code is Code.GROUP_RATIO else percent(max(value, 0))


def printed(code: str, estimate: Estimate) -> tuple[str, str, str]:
    """The value, the lower bound and the upper bound, as every output prints them."""
    if code not in (Code.MILLISECONDS, Code.GROUP_RATIO, Code.GROUP_EXCESS):
        return value_of(estimate), at_least(estimate.low), at_most(estimate.high)
    low, high = estimate.low, estimate.high
    if code is not Code.MILLISECONDS:
        low, high = low and rounded(low, up=False), high and rounded(high, up=True)
    return amount(code, estimate.rate), amount(code, low), amount(code, high)


def scope_of(facts: LimitFacts) -> str:
    if facts.gallery and facts.estimate:
        size = f"{facts.gallery:,} enrolled{basis_note(facts.estimate.basis)}"
        return f"{facts.of}, {size}" if facts.of else size
    return facts.of or ""


def more_people(facts: LimitFacts) -> str:
    """How many more would prove a limit, where that is within anyone's reach."""
    if not facts.people:
        return "There are too few trials."
    if facts.is_household and facts.people > 1:
        return "Test more photos of each person, from other days."
    if _is_within_reach(facts):
        return f"That would take about {facts.people_needed:,} people, not {facts.people:,}."
    return f"{people(facts.people)} {'is' if facts.people == 1 else 'are'} too few for that."


def limit_line(facts: LimitFacts, check: Check, _: str) -> str:
    name, limit = (
        name_of(check.code, facts.gallery),
        amount(check.code, facts.limit),
    )
    if facts.estimate is None:
        return _without_a_value(facts, check, f"limit of {limit} on the {name}")
    value, _low, high = printed(check.code, facts.estimate)
    measure = f"The {name}{f' ({scope})' if (scope := scope_of(facts)) else ''}"
    lead = f"{measure} shows no error" if value == NONE_SEEN else f"{measure} is {value}"
    if check.status is Status.FAIL:
        mend = " Use a stricter threshold." if check.code is Code.FAR else ""
        over = f"{measure} is just over" if value == limit else f"{lead}, over"
        return f"{over} its limit of {limit}.{mend}"
    if check.cause is Cause.AS_MEASURED:
        return f"{lead}, within {limit} as measured. That shows nothing about new people."
    if check.status is Status.PASS:
        sure = f", with {percent(facts.confidence)} confidence"
        proof = (
            ""
            if check.code is Code.MILLISECONDS
            else f", and {'is ' * (value == NONE_SEEN)}at most {high}{sure}"
        )
        return f"{lead}{proof}. Its limit is {limit}."
    could_be = "" if high in ("–", "100%") else f", but could be {high}"
    return f"{lead}{could_be}, so its limit of {limit} is not proved. {_way_to_proof(facts, check)}"


def only_the_bound(check: Check) -> str | None:
    """A shorter line, for a limit that lacks nothing but people."""
    facts = check.facts
    assert isinstance(facts, LimitFacts)
    if check.cause is not Cause.BOUND or not (facts.estimate and facts.people and facts.limit):
        return None
    if (
        facts.of
        or facts.is_given
        or facts.is_household
        or check.code is Code.MILLISECONDS
        or check.status is not Status.UNPROVED
    ):
        return None
    name, limit = name_of(check.code, facts.gallery), amount(check.code, facts.limit)
    if _is_within_reach(facts):
        few = f"It takes about {facts.people_needed:,} people, not {facts.people:,},"
    else:
        few = f"{people(facts.people)} {'is' if facts.people == 1 else 'are'} too few"
    return f"{few} to prove the limit of {limit} on the {name}."


def _is_within_reach(facts: LimitFacts) -> bool:
    have = facts.people or 0
    return have < (facts.people_needed or 0) <= _WITHIN_REACH * have


def _without_a_value(facts: LimitFacts, check: Check, limit: str) -> str:
    if check.status is Status.FAIL:
        return f"With no usable threshold, it misses the {limit}."
    if check.cause is Cause.OTHER_TERMS:
        why = _OTHER_POLICY
    elif not facts.has_threshold:
        why = "There is no threshold to judge it at."
    else:
        why = _LACKS.get(check.code, "These scores cannot show it.")
    return f"The {limit} is not proved. {why}"


def _way_to_proof(facts: LimitFacts, check: Check) -> str:
    if check.cause is Cause.UNNAMED:
        return _UNNAMED
    if check.cause is Cause.PARTIAL:
        return "Its answers leave candidates out, which hides impostors. Use --rates open-set."
    if check.cause is Cause.COSTLY and facts.threshold is None:
        return "Only turning everyone away would prove it."
    if check.cause is Cause.COSTLY:
        return (
            f"The threshold {facts.threshold} would prove it, but turns away {percent(facts.frr)}, "
            f"which {NAMES[facts.forbidden_by or Code.MOST_REJECTED]} forbids."
        )
    if facts.is_given:
        return "A stricter threshold would prove it."
    if facts.limit == 0:
        return "No data can prove a limit of 0."
    if check.code is Code.MILLISECONDS:
        return "It was timed on too few calls. Use 20 tests or more."
    return more_people(facts)


def attacks_line(facts: AttacksLetIn, *_: object) -> str:
    if facts.estimate is None:
        return _OTHER_POLICY
    if not facts.estimate.errors:
        high = at_most(facts.estimate.high)
        return f'No attack got in, though up to {high} of the kind "{facts.of}" could.'
    return (
        f'Of the attacks of the kind "{facts.of}", the share that gets in is '
        f"{with_bound(facts.estimate)}. Add a liveness check, or allow for it under [require]."
    )
