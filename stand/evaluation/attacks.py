"""How often each kind of attack is accepted as the person whom it shows."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import numpy as np

from stand.data.databases.subjects import numbered
from stand.evaluation.estimates import estimate_by_person
from stand.evaluation.evaluation import confidence_of
from stand.model.answers import AttackRate
from stand.model.figures import OperatingPoint
from stand.model.lacks import Lacking
from stand.model.records import Named
from stand.model.requirements import Policy
from stand.model.result import ATTACK_KIND, ATTACKS, ATTEMPT, Attack, Attacks, Result
from stand.policies.attempts import attempts_in
from stand.policies.door import apply_policy
from stand.policies.measures import require_measured
from stand.scores.comparisons import Comparisons, Searches
from stand.scores.scan import Scan
from stand.scores.stored import probe_scan
from stand.store.results import scores_path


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


def attacks_under(
    policies: Sequence[Policy | None], run: Result, frames: Comparisons
) -> tuple[Attacks, ...]:
    """How they fare under each policy. Without their probe set, only what is stored is known."""
    probes = run.probe_set(ATTACKS)
    if probes is None or not isinstance(frames, Searches):
        return run.attacks
    known, found = {each.policy: each for each in run.attacks if each.attacks}, []
    scan = cache(partial(probe_scan, run, probes, frames))
    for policy in dict.fromkeys(policies):
        if policy in known:
            found.append(known[policy])
        elif scores_path(run, probes.scores_file).is_file():
            with suppress(Lacking):
                found.append(_tried(policy, scan(), frames.sign))
    return tuple(found) or (Attacks(),)


def _tried(policy: Policy | None, scan: Scan, sign: int) -> Attacks:
    if policy:
        require_measured(policy, scan.protocol.tests)
        scan = apply_policy(policy, _held_up(scan, policy.agreeing or 1))
    scores = (scan.summarise().searches["own"] * sign).tolist()
    attacks = (
        Attack(
            test.columns[ATTACK_KIND],
            test.image,
            test.subject,
            score if np.isfinite(score) else None,
        )
        for test, score in zip(scan.protocol.tests, scores, strict=True)
    )
    return Attacks(policy, tuple(attacks))


def _held_up(scan: Scan, frames: int) -> Scan:
    """An attacker stays for as many frames as the rule needs, so those of a short attack repeat."""
    tests, (order, starts) = scan.protocol.tests, attempts_in(scan.protocol.tests)
    if np.diff(starts).min() >= frames:
        return scan
    rows = np.concatenate(
        [np.resize(own, max(frames, len(own))) for own in np.split(order, starts[1:-1])]
    )
    named = [
        test
        if ATTEMPT in test.columns
        else replace(test, groups=(*test.groups, Named(ATTEMPT, test.image)))
        for test in tests
    ]
    protocol = replace(scan.protocol, tests=[named[row] for row in rows.tolist()])
    return Scan.of(protocol, scan.source.part(rows, np.arange(len(protocol.references))))
