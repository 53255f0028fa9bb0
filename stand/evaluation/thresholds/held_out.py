"""Dividing a run's people, to choose a threshold on some and check it on the others."""

import numpy as np

from stand.evaluation.evaluation import Evaluation
from stand.metrics.arrays import Bools
from stand.model.kinds import Rates
from stand.model.lacks import Lack, Lacking
from stand.model.protocol import Protocol


def split_held_out(
    evaluation: Evaluation, rates: Rates, share: float, seed: int
) -> tuple[Evaluation, Evaluation]:
    """Those to choose on, and the `share` that is held out."""
    comparisons = evaluation.comparisons
    on_tests = comparisons.protocol.people.on_tests
    held = held_out_people(comparisons.protocol, share, seed)
    # A search's FAR grows with the base, so searches keep the whole of it. Pairs need not.
    parts = (
        comparisons.among(side[on_tests], side if rates.by_pair else None) for side in (~held, held)
    )
    chosen_on, checked_on = map(evaluation.on_part, parts)
    return chosen_on, checked_on


def held_out_people(protocol: Protocol, share: float, seed: int) -> Bools:
    named = protocol.people
    if not named.count:
        raise Lacking(Lack.NO_NAMES)
    # Strangers and enrolled people are divided separately, so that both halves have both.
    is_enrolled = np.isin(named.on_tests, named.on_references)
    held, rng = np.zeros(named.count, np.bool_), np.random.default_rng(seed)
    strata = [np.unique(named.on_tests[side]) for side in (is_enrolled, ~is_enrolled)]
    for people in (*strata, np.setdiff1d(np.arange(named.count), named.on_tests)):
        held[rng.permutation(people)[: round(share * len(people))]] = True
    return held
