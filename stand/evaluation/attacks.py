"""How often each kind of attack is accepted as the person whom it shows."""

from dataclasses import replace

import numpy as np

from stand.evaluation.estimates import accepts_at, trials_by_person
from stand.evaluation.evaluation import Evaluation, confidence_of
from stand.metrics.confidence import Trials
from stand.metrics.people import numbered
from stand.model.answers import AttackRate
from stand.model.figures import Estimate, OperatingPoint


def attack_trials(evaluation: Evaluation) -> dict[str, Trials]:
    """By kind. There are none under a policy that the attacks were not tried with."""

    def of_kind(kind: str) -> Trials:
        setup = evaluation.run.setup
        own = [attack for attack in evaluation.attacks if attack.kind == kind]
        scores = np.array([attack.score for attack in own], np.float64) * setup.sign
        people = numbered([attack.subject or at for at, attack in enumerate(own)])
        trials = trials_by_person(scores, people, evaluation.choices or 1)
        is_named = all(attack.subject for attack in own)
        return replace(trials, named=is_named, independent=bool(setup.independent))

    def by_kind() -> dict[str, Trials]:
        return {kind: of_kind(kind) for kind in sorted({a.kind for a in evaluation.attacks})}

    return evaluation.remembered(attack_trials, by_kind)


def attack_rates(evaluation: Evaluation, point: OperatingPoint) -> tuple[AttackRate, ...]:
    if point.threshold is None:
        return ()
    return tuple(
        AttackRate(
            kind,
            accepts_at(trials, evaluation.level(point), confidence_of(point)),
            refused=trials.sweep.impostor_total - trials.sweep.impostors.size,
            people=len(trials.impostors.made),
        )
        for kind, trials in attack_trials(evaluation).items()
    )


def worst_attack(evaluation: Evaluation, point: OperatingPoint) -> tuple[str, Estimate] | None:
    """The kind that gets in most often, and how often."""
    kinds = ((each.kind, each.accepted) for each in attack_rates(evaluation, point))
    return max(kinds, key=lambda each: (each[1].rate, each[1].high), default=None)
