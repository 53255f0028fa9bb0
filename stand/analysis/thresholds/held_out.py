"""Dividing a run's people, to choose a threshold on some and check it on the others."""

import numpy as np

from stand.analysis.evaluation import Evaluation
from stand.model.kinds import Rates
from stand.model.lacks import Lack, Lacking


def divided(
    evaluation: Evaluation, rates: Rates, share: float, seed: int
) -> tuple[Evaluation, Evaluation]:
    """Those to choose on, and the `share` that is held out."""
    comparisons = evaluation.comparisons
    named = comparisons.protocol.people
    everyone, on_tests = named.count, named.on_tests
    if not everyone:
        raise Lacking(Lack.NO_NAMES)
    # Strangers and enrolled people are divided separately, so that both halves have both.
    is_enrolled = np.isin(on_tests, named.on_references)
    held, rng = np.zeros(everyone, np.bool_), np.random.default_rng(seed)
    strata = [np.unique(on_tests[side]) for side in (is_enrolled, ~is_enrolled)]
    for people in (*strata, np.setdiff1d(np.arange(everyone), on_tests)):
        held[rng.permutation(people)[: round(share * len(people))]] = True
    # A search's FAR grows with the base, so searches keep the whole of it. Pairs need not.
    parts = (
        comparisons.among(side[on_tests], side if rates.by_pair else None) for side in (~held, held)
    )
    chosen_on, checked_on = (Evaluation.of(part, evaluation.run) for part in parts)
    return chosen_on, checked_on
