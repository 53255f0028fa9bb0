"""A line for each clause of a tender, for attacks, and for a recheck."""

import math
from collections.abc import Callable
from typing import Any

from stand.common.text import percent
from stand.model.decision import CLAUSES, Cause, Check, Code, Status
from stand.reports.wording.phrases import span

CLAUSE_NAMES = {code: code.upper() for code in CLAUSES} | {
    Code.ATTACK: "attacks let in",
    Code.GROUP_EXCESS: "a group's excess",
    Code.MILLISECONDS: "time for a test",
}
_LACKS = {
    Code.ATTACK: "No attacks were tried. Run it with --attacks.",
    Code.GROUP_EXCESS: "There are no groups. Add a column to the labels.",
    Code.MILLISECONDS: "Nothing was timed. That takes a plugin.",
    Code.FPIR: "These scores show no search. Give --gallery.",
    Code.FNIR: "These scores show no search. Give --gallery.",
}
_OTHER_POLICY = "The attacks were not tried under this policy. Run it again on these terms."


def amount(code: Code, value: float | None) -> str:
    if value is None or not math.isfinite(value):
        return "–"
    if code is Code.MILLISECONDS:
        return f"{value:,.0f} ms" if value >= 100 else f"{value:.3g} ms"
    return percent(max(value, 0))


def scope_of(check: Check) -> str:
    if size := check.facts.get("gallery"):
        return ", ".join(filter(None, (f"{size:,} enrolled", check.facts["basis"])))
    return str(check.facts.get("of") or "")


def _clause(facts: Any, check: Check) -> str:
    name, scope = CLAUSE_NAMES[check.code], scope_of(check)
    lead = f"{name[0].upper()}{name[1:]} ≤ {amount(check.code, facts.limit)}"
    if not hasattr(facts, "value"):
        if check.status is Status.FAIL:
            return f"{lead} is missed, since there is no threshold."
        lack = _LACKS.get(check.code, "These scores cannot show it.")
        return (
            f"{lead} is not proved. {_OTHER_POLICY if check.cause is Cause.OTHER_TERMS else lack}"
        )
    measured = amount(check.code, facts.value) + (f" ({scope})" if scope else "")
    if check.status is Status.FAIL:
        return f"{lead} is missed: it is {measured}."
    if check.status is Status.PASS:
        return f"{lead} is {'met as measured' if check.cause else 'proved'}: it is {measured}."
    if check.code is Code.MILLISECONDS:
        return f"{lead} is not proved: it is {measured}, on too few calls. Use 20 tests or more."
    more = "Test more people."
    if facts.people_needed:
        more = f"About {facts.people_needed:,} people would settle it; it has {facts.people:,}."
    return (
        f"{lead} is not proved: it is {measured}, and could be "
        f"{amount(check.code, facts.high)}. {more}"
    )


def _attacks(facts: Any, check: Check) -> str:
    if check.cause:
        return _OTHER_POLICY
    rate = facts.rate
    if not rate.errors:
        return (
            f'No attack got in, though up to {percent(rate.high)} of the kind "{facts.of}" could.'
        )
    return (
        f'Attacks of the kind "{facts.of}" get in {percent(rate.rate)} of the time '
        f"({span(rate.low, rate.high)}). Add a liveness check, or allow for it under [require]."
    )


def _recheck(facts: Any, check: Check) -> str:
    if check.cause is Cause.OTHER_TERMS:
        return (
            "These tests were not judged as the policy's were. Give attempts only if it has a rule."
        )
    limit = "" if facts.limit is None else f", with a limit of {percent(facts.limit)}"
    lead = (
        f"The {'FAR' if check.code is Code.RECHECK_FAR else 'FRR'} is {percent(facts.value)}, "
        f"where the policy expects {percent(facts.expected)}{limit}."
    )
    if check.status is Status.FAIL:
        return f"{lead} That is a real loss."
    more = ". Test more people" if check.cause else ""
    return f"{lead} No loss is shown, though the rate could be up to {percent(facts.high)}{more}."


LINES: dict[Code, Callable[[Any, Check], str]] = {
    **dict.fromkeys(CLAUSES, _clause),
    **dict.fromkeys((Code.RECHECK_FAR, Code.RECHECK_FRR), _recheck),
    Code.ATTACKS: _attacks,
    Code.MODEL: lambda _, check: (
        "Nothing here shows that the model is the policy's. Make sure of that yourself."
        if check.cause
        else "The model, its code or its settings differ from the policy's. Sign it off anew."
    ),
    Code.SHIPPED_FAILING: lambda *_: "The policy was written from a decision that failed.",
}
