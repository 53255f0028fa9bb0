"""The FAR under one fault, with its bounds, and an event's limit on it."""

import math
from dataclasses import replace

import numpy as np

from stand.decision.judge import FalseMatchLimit, Limit
from stand.evaluation.estimates import accepts_at
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.measures import Part
from stand.jobs.faults.records import EventResult, TreeCode
from stand.jobs.faults.round_scores import RoundScores, people_of
from stand.metrics.attempts import Listed, shares, totals
from stand.metrics.confidence import Trials
from stand.metrics.gallery import any_of
from stand.metrics.ordered import Sorted
from stand.metrics.sweep import Sweep
from stand.model.figures import Estimate
from stand.model.kinds import Basis, Rates, RunKind
from stand.model.requirements import Requirements


def deployed_far(far: float, rates: Rates, evaluation: Evaluation, gallery: int | None) -> float:
    """A fault's FAR is counted on the tested references, and grows with the gallery from there."""
    if not gallery:
        return far
    if evaluation.run.kind is RunKind.PAIRS:
        return any_of(far, gallery)
    enrolled = evaluation.enrolled
    return any_of(far, gallery * (enrolled.references if rates.by_pair else 1 / enrolled.people))


def far_limit(
    event: EventResult,
    scores: RoundScores,
    rates: Rates,
    evaluation: Evaluation,
    asked: Requirements,
) -> Limit:
    """The event's `max_far`, on its first round. Impostor pairs below a cut were not kept."""
    most, cut = event.max_far, scores.pairs.cut if scores.pairs else -math.inf
    assert most is not None
    whole = evaluation.whole
    trials = whole.remembered((far_limit, event.id), lambda: _trials(scores, rates, whole))

    def parts(level: float) -> list[Part]:
        if not (cut <= level < math.inf and trials.sweep.impostor_total):
            return []
        found = accepts_at(trials, level, asked.bound_confidence)
        if asked.gallery:
            tested = found.rate or 0, found.low or 0, found.high or 1
            rate, low, high = (deployed_far(x, rates, evaluation, asked.gallery) for x in tested)
            found = Estimate(None, None, rate, low, high, basis=Basis.PROJECTED)
        return [Part(found, event.name, asked.gallery)]

    def is_met(level: float) -> bool:
        far = deployed_far(trials.sweep.far(level) or 0, rates, evaluation, asked.gallery)
        return far <= most + 1e-12

    return FalseMatchLimit(
        code=TreeCode.EVENT_FAR,
        most=most,
        parts=parts,
        confidence=asked.bound_confidence,
        as_measured=asked.as_measured,
        scores=trials.sweep.impostors,
        floor=max(cut, trials.sweep.impostors.laxest(is_met, 0)),
        of=event.name,
    )


def _trials(scores: RoundScores, rates: Rates, evaluation: Evaluation) -> Trials:
    """The spoilt versions of one photo are together worth no more than that photo."""
    protocol, best, pairs = evaluation.comparisons.protocol, scores.best, scores.pairs
    people, none = protocol.people, np.zeros(0)
    made_from = np.zeros(len(best.own), np.int64) if scores.trials is None else scores.trials
    owners = people_of(made_from, protocol)
    if pairs is None or pairs.probes is None or pairs.made is None:
        tried = ~best.enrolled | (rates is Rates.PER_TEST)
        listed = Listed.of(best.other[tried], owners[tried], people.count)
        total, highest = (
            (pairs.impostor_pairs, pairs.highest) if pairs else (tried.sum(), listed.scores)
        )
    else:
        total, highest = pairs.impostor_pairs, pairs.highest
        listed = Listed(
            highest,
            owners[pairs.probes],
            totals(owners, pairs.made, people.count),
            people.on_references[pairs.references],
            shares(np.bincount(people.on_references, minlength=people.count)),
        )
    trials = Trials(
        Sweep(Sorted(highest), int(total), Sorted(none), 0),
        listed,
        Listed.of(none, owners[:0], 1),
        named=scores.trials is not None,
        choices=evaluation.choices or 1,
    )
    return replace(trials, repeats=(len(made_from) / len(np.unique(made_from)), 1))
