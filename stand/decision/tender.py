"""The rules for a tender's clauses, and for attacks."""

import math
from collections.abc import Iterator
from typing import Any

from stand.analysis.attacks import attack_rates
from stand.analysis.clauses import Figure, figures_for
from stand.analysis.evaluation import Evaluation
from stand.analysis.gallery.sample_size import people_to_settle, plan_sample
from stand.model.decision import Cause, Check, Code, Status
from stand.model.kinds import Basis
from stand.model.requirements import Requirements


def clauses(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    cause: Cause | None
    usable = evaluation.point(asked).threshold is not None
    for name, limit in asked.require.clauses.items() if asked.require else ():
        code = Code(name.replace("_", "-"))
        facts: dict[str, Any] = {"limit": limit, "confidence": asked.sureness}
        if not usable:
            yield Check(code, Status.FAIL, facts, Cause.NO_FIGURE, limit=True)
        elif not (figures := figures_for(name, evaluation, asked)):
            cause = (
                Cause.OTHER_TERMS
                if code is Code.ATTACK and evaluation.run.attacks
                else Cause.NO_FIGURE
            )
            yield Check(code, Status.UNPROVED, facts, cause, limit=True)
        else:
            judged = [(*_status(each, limit, asked.as_measured), each) for each in figures]
            status, cause, figure = max(
                judged, key=lambda j: (list(Status).index(j[0]), j[2].value)
            )
            if status is Status.UNPROVED:
                facts |= _to_settle(code, figure, limit, evaluation, asked)
            yield Check(code, status, facts | figure._asdict(), cause, limit=True)


def attacks(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """Without a clause, nobody has said that any may get in."""
    run, point = evaluation.run, evaluation.point(asked)
    if not run.attacks or point.threshold is None or (asked.require and asked.require.attack):
        return
    if not (kinds := attack_rates(run, point)):
        yield Check(Code.ATTACKS, Status.DOUBTFUL, cause=Cause.OTHER_TERMS)
        return
    worst = max(kinds, key=lambda each: (each.accepted.rate, each.accepted.high))
    facts = {"of": worst.kind, "rate": worst.accepted}
    yield Check(Code.ATTACKS, Status.DOUBTFUL if worst.accepted.errors else Status.PASS, facts)


def _status(figure: Figure, limit: float, as_measured: bool) -> tuple[Status, Cause | None]:
    if figure.low > limit or (as_measured and figure.value > limit):
        return Status.FAIL, None
    if figure.basis is Basis.EXTRAPOLATED and figure.high > limit:
        return Status.UNPROVED, Cause.EXTRAPOLATED
    if figure.high <= limit:
        return Status.PASS, None
    return (Status.PASS, Cause.AS_MEASURED) if as_measured else (Status.UNPROVED, Cause.BOUND)


def _to_settle(
    code: Code, figure: Figure, limit: float, evaluation: Evaluation, asked: Requirements
) -> dict[str, int | None]:
    """The people who were tested, and about how many would settle it if the figure stayed."""
    people = len({test.subject for test in evaluation.run.tests})
    if code is Code.ATTACK:
        kinds = attack_rates(evaluation.run, evaluation.point(asked))
        people = next(each.people for each in kinds if each.kind == figure.of)
    elif code in (Code.FTE, Code.FMR, Code.FPIR):
        people = (
            evaluation.people if code is not Code.FTE else (figure.rate and figure.rate.trials) or 0
        )
    needed = None
    if code in (Code.FMR, Code.FPIR):
        needed = plan_sample(limit, figure.gallery or 1, asked.sureness, None).people
    elif code is not Code.MILLISECONDS:
        needed = people_to_settle(people, figure.value, figure.low, figure.high, limit)
    return {
        "people": people,
        "people_needed": needed if needed and people < needed < math.inf else None,
    }
