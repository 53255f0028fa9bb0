"""The rules for new tests at a shipped policy. They share no images with those behind it."""

import math
from collections.abc import Iterator

from stand.analysis.evaluation import SETTLED, Evaluation
from stand.metrics.gallery import any_of
from stand.model.decision import Cause, Check, Code, Status
from stand.model.figures import Rate
from stand.model.kinds import Basis
from stand.model.requirements import Expected, Requirements


def recheck(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    if (before := asked.recheck) is None:
        return
    run, setup = evaluation.run, evaluation.run.setup
    if before.code and before.code != (run.plugin and run.plugin.code):
        yield Check(Code.MODEL, Status.DOUBTFUL)
    elif not before.code:
        yield Check(Code.MODEL, Status.PASS, cause=Cause.NO_FIGURE)
    if before.status == Status.FAIL:
        yield Check(Code.SHIPPED_FAILING, Status.DOUBTFUL)
    point = evaluation.point(setup)
    same_rule = (setup.chosen and setup.chosen.rule) == (
        setup.policies[0].rule if setup.policies else None
    )
    if not (same_rule and asked.policies == setup.policies) or None in (point.far, point.frr):
        yield Check(Code.RECHECK_FAR, Status.UNPROVED, {}, Cause.OTHER_TERMS, limit=True)
        return
    accepts, size = point.accepts, evaluation.enrolled.people
    if not (point.gallery or point.by_pair) and size < (before.enrolled or 0):
        # Fewer enrolled people match fewer strangers, which would hide a loss.
        scaled = (
            any_of(x or 0, (before.enrolled or 0) / size)
            for x in (accepts.rate, accepts.low, accepts.high)
        )
        accepts = Rate(None, None, *scaled)
    yield _compared(Code.RECHECK_FAR, before.far, accepts, point.basis)
    yield _compared(Code.RECHECK_FRR, before.frr, point.rejects, None)


def _compared(code: Code, before: Expected, now: Rate, basis: Basis | None) -> Check:
    """Newcombe's test of two independent rates, from their intervals."""
    assert now.rate is not None and now.low is not None and now.high is not None
    chance = math.hypot(now.rate - now.low, before.high - before.rate)
    limit = 1 if before.limit is None else before.limit
    facts = {"value": now.rate, "high": now.high, "expected": before.rate, "limit": before.limit}
    if now.rate - before.rate > chance or now.low > limit:
        return Check(code, Status.FAIL, facts, limit=True)
    unsettled = now.rate > limit or now.high > SETTLED * limit or basis is Basis.EXTRAPOLATED
    status, cause = (Status.UNPROVED, Cause.UNSETTLED) if unsettled else (Status.PASS, None)
    return Check(code, status, facts, cause, limit=True)
