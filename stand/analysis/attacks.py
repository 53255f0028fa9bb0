"""How often each kind of attack is accepted as the person whom it shows."""

import numpy as np

from stand.analysis.rates.counting import rate_by_person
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
        accepted = rate_by_person(people, scores * sign > point.threshold * sign)
        found.append(AttackRate(kind, accepted, int(np.isnan(scores).sum()), int(people.max()) + 1))
    return tuple(found)
