"""Each attack's score for the person whom it shows, under a policy."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from stand.model.entries import ATTACK_KIND, ATTACKS, ATTEMPT, Attack, Entry
from stand.model.lacks import Lacking
from stand.model.records import Named
from stand.model.requirements import Policy
from stand.model.result import Run
from stand.policies.attempts import attempts_in, deciding_images
from stand.policies.door import apply_policy
from stand.policies.measures import require_measured
from stand.scores.comparisons import Comparisons, Searches
from stand.scores.scan import Scan
from stand.scores.stored import probe_scan
from stand.store.results import scores_path


def attacks_under(
    policy: Policy | None, run: Run, opener: Callable[[], Comparisons]
) -> Sequence[Attack]:
    """Without their probe set, they are known only under the policies that are stored."""
    for stored in run.attacks:
        if stored.attacks and (stored.policy or Policy()) == (policy or Policy()):
            return stored.attacks
    probes = run.probe_set(ATTACKS)
    if probes and scores_path(run, probes.scores_file).is_file():
        frames = opener()
        assert isinstance(frames, Searches)
        with suppress(Lacking):
            return _tried(policy, probe_scan(run, probes, frames), frames.sign)
    return ()


def images_behind(
    attacks: Sequence[Attack], policy: Policy | None, run: Run, frames: Comparisons
) -> dict[str, tuple[Entry, Entry]]:
    """By its name, the frame and the reference that gave each its score, if those are stored."""
    probes, policy = run.probe_set(ATTACKS), policy or Policy()
    if not (attacks and probes and scores_path(run, probes.scores_file).is_file()):
        return {}
    assert isinstance(frames, Searches)
    scan = probe_scan(run, probes, frames)
    places = {test.image: at for at, test in enumerate(apply_policy(policy, scan).protocol.tests)}
    return {
        attack.image: deciding_images(policy, scan, places[attack.image], attack.subject)
        for attack in attacks
        if attack.image in places
    }


def _tried(policy: Policy | None, scan: Scan, sign: int) -> Sequence[Attack]:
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
    return tuple(attacks)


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
