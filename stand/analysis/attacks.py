"""How often each kind of attack is accepted as the person whom it shows."""

from dataclasses import replace

import numpy as np

from stand.analysis.estimates import estimate_by_person
from stand.analysis.evaluation import confidence_of
from stand.data.databases.subjects import numbered
from stand.model.answers import AttackRate
from stand.model.figures import OperatingPoint
from stand.model.result import Result


def attack_rates(run: Result, point: OperatingPoint) -> tuple[AttackRate, ...]:
    """There are none under a policy that the attacks were not tried with."""
    if point.threshold is None:
        return ()
    tried = next((each.attacks for each in run.attacks if each.policy == run.setup.chosen), ())
    found, sign = [], run.setup.sign
    for kind in sorted({attack.kind for attack in tried}):
        own = [attack for attack in tried if attack.kind == kind]
        scores = np.array([attack.score for attack in own], np.float64)
        people = numbered([attack.subject or at for at, attack in enumerate(own)])
        is_accepted = scores * sign > point.threshold * sign
        accepted = estimate_by_person(people, is_accepted, confidence_of(point))
        if not all(attack.subject for attack in own) and not run.setup.independent:
            accepted = replace(accepted, low=0.0, high=1.0, effective=0)  # they name nobody
        found.append(AttackRate(kind, accepted, int(np.isnan(scores).sum()), int(people.max()) + 1))
    return tuple(found)
