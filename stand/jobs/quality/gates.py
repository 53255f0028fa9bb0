"""The gate that is worth setting, if one is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stand.evaluation.evaluation import Evaluation
from stand.evaluation.groups.members import MOST_GROUPS, columns_of
from stand.evaluation.margins import lead_margin
from stand.evaluation.thresholds.held_out import held_out_people
from stand.jobs.quality.curves import ranked_measures
from stand.jobs.quality.records import Gate
from stand.metrics.arrays import Bools
from stand.model.requirements import Floor, Policy, Requirements
from stand.policies.attempts import values_of
from stand.policies.door import apply_policy, protocol_under
from stand.scores.comparisons import Searches

_SHARES = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5)
_MEASURES_TRIED = 3


def best_gate(
    frames: Searches, policy: Policy, asked: Requirements, names: Sequence[str], level: float
) -> Gate | None:
    """Only the first half of the people choose it, so one test on the others is a fair one."""
    held, people = held_out_people(frames.protocol, 0.5, 0), frames.protocol.people.on_tests
    asked, policy = (
        replace(asked, threshold=None, require=None),
        replace(policy, gate=()),
    )

    def of(gate: tuple[Floor, ...], side: Bools) -> Evaluation:
        scan = apply_policy(replace(policy, gate=gate), frames.scan)
        scan = replace(scan, tests=side[scan.protocol.people.on_tests])
        return Evaluation.of(Searches.of(scan, frames.sign))

    if not (held[people].any() and (~held)[people].any()):
        return None
    floors = []
    for measure in ranked_measures(frames.among(~held[people]), names, level)[:_MEASURES_TRIED]:
        values = values_of(frames.protocol.tests, measure.name)[~held[people]]
        if len(values := values[np.isfinite(values)]):
            least = np.quantile(values, _SHARES, method="higher")
            floors += [
                Floor(measure.name, float(f"{each:.3g}")) for each in least if each > values.min()
            ]
    if not floors:
        return None
    floor = min(dict.fromkeys(floors), key=lambda each: of((each,), ~held).point(asked).cost)
    plain, gated = of((), held), of((floor,), held)
    without, with_it = plain.point(asked), gated.point(asked)
    if without.impostor_trials is None:
        return None
    margin = lead_margin(plain, gated, asked)
    worth_it = margin is not None and without.cost - with_it.cost > margin
    before, after = (
        protocol_under(replace(policy, gate=gate), frames).tests for gate in ((), (floor,))
    )
    lost = np.array([new.failed and not old.failed for old, new in zip(before, after, strict=True)])
    by_group = {
        f"{column} = {value}": float(lost[members].mean())
        for column, values in columns_of(before).items()
        if 1 < len(values) <= MOST_GROUPS and column != floor.measure
        for value, members in values.items()
    }
    return Gate(floor, without, with_it, worth_it, float(lost.mean()), by_group)
