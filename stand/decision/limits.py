"""The limits on one candidate, whoever stated them."""

from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from stand.decision.judge import FalseMatchLimit, Limit, RejectionLimit
from stand.evaluation.attacks import attack_trials
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.measures import counting_for, parts_of
from stand.metrics.ordered import Sorted
from stand.model.decision import ON_FALSE_MATCHES, ON_REJECTIONS, Code
from stand.model.lacks import Lacking
from stand.model.requirements import Requirements
from stand.registry import jobs

MOST_REJECTED = 0.5


def stated_limits(asked: Requirements) -> dict[Code, float]:
    """The most that each measure may be, by the options and by a tender alike."""
    far_max = None if asked.far_from_clause or asked.recheck else asked.far_max
    options = {Code.FAR: far_max, Code.FRR: asked.frr_max, Code.GROUP_RATIO: asked.group_ratio_max}
    clauses = asked.require.clauses if asked.require else {}
    stated = {code: most for code, most in options.items() if most is not None}
    return stated | {Code(name.replace("_", "-")): most for name, most in clauses.items()}


def limits_of(evaluation: Evaluation, asked: Requirements) -> list[Limit]:
    """The stated ones, the rule that at most half are turned away, and those of the jobs."""
    every = stated_limits(asked) | {Code.MOST_REJECTED: MOST_REJECTED}
    own = [_limit(code, most, evaluation, asked) for code, most in every.items()]
    return [*own, *chain(*jobs().limits(evaluation=evaluation, asked=asked))]


def _limit(code: Code, most: float, evaluation: Evaluation, asked: Requirements) -> Limit:
    """One whose measure these scores cannot show pulls no way."""
    terms: dict[str, Any] = {
        "code": code,
        "most": most,
        "parts": partial(parts_of, code, evaluation, asked),
        "confidence": asked.bound_confidence,
        "as_measured": asked.as_measured or code is Code.MOST_REJECTED,
    }
    if code is Code.FAR:
        # A low FRR can be bought with too lax a threshold, so a limit on it needs the FAR proved.
        must_prove = bool(asked.confidence or stated_limits(asked).keys() & ON_REJECTIONS)
        terms |= {"needs_proof": must_prove, "is_stated": must_prove or asked.threshold is not None}
    elif code is Code.GROUP_RATIO:
        terms["needs_proof"] = asked.confidence is not None
    with suppress(Lacking):
        if code in ON_FALSE_MATCHES:
            counting = counting_for(code, evaluation, asked)
            floor, margin = counting.floor(most), counting.margin(most)
            return FalseMatchLimit(
                **terms, scores=counting.false_scores(most), floor=floor, margin=margin
            )
        if code in (*ON_REJECTIONS, Code.MOST_REJECTED):
            sweep = counting_for(code, evaluation, asked).sweep
            return RejectionLimit(**terms, scores=sweep.genuine, ceiling=sweep.ceiling(most))
    if code is Code.ATTACK and (kinds := attack_trials(evaluation)):
        floor, kind = max((trials.sweep.floor(most), kind) for kind, trials in kinds.items())
        scores = [trials.sweep.impostors.between(-np.inf, np.inf) for trials in kinds.values()]
        return FalseMatchLimit(**terms, scores=Sorted(np.concatenate(scores)), floor=floor, of=kind)
    return Limit(**terms)
