"""Comparing the policies that were asked for, and picking one with its threshold."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stand.decision import limits
from stand.evaluation.evaluation import Evaluation
from stand.metrics.frames import kth_highest
from stand.model.decision import Code
from stand.model.figures import OperatingPoint, PolicyRow
from stand.model.kinds import Basis
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import Policy, Requirements
from stand.model.result import Result
from stand.policies.attempts import attempts_under
from stand.policies.door import comparisons_under, protocol_under, scan_under
from stand.policies.enrolment import references_each
from stand.scores.attempts import AttemptScores
from stand.scores.comparisons import Comparisons, Searches
from stand.scores.parts import summary_of
from stand.scores.summary import cells, concatenated


def compare_policies(
    frames: Comparisons, asked: Requirements, run: Result
) -> tuple[PolicyRow, ...]:
    """The chosen one is the best that fails no limit or, if all do, the best one.

    Attempts always get some rule.
    """
    has_attempts = bool(run.setup.frames)
    usual = Policy(rule="any" if has_attempts else None)
    policies = policies_to_compare(frames, asked, run)
    rows = [_row(policy, frames, asked, has_attempts, len(policies)) for policy in policies]
    if has_attempts and all(row.point.impostor_trials is None for row in rows):
        rows.append(_row(usual, frames, asked, has_attempts, 1))
    if len(fuses := {policy.fuse for policy in asked.policies}) == 1:
        rows = [replace(row, fuse=min(fuses)) for row in rows]  # as asked, even of one photo each
    applied = [at for at, row in enumerate(rows) if row.people]
    # With sessions, fewer references leave some tests without a fair one, and so without a trial.
    tried = {at: _tests_tried(rows[at].policy, frames) for at in applied}
    for at in [at for at in applied if tried[at] < max(tried.values())]:
        rows[at] = replace(rows[at], fails=Code.POLICY.value)
        applied.remove(at)
    applied.sort(key=lambda at: _merit(rows[at].point, asked))
    best = next(iter(applied), None)
    for at in applied if len(applied) > 1 and asked.limits_rates else ():
        if not (failed := _failed_limit(rows[at].policy, len(rows), frames, asked, run)):
            best = at
            break
        rows[at] = replace(rows[at], fails=failed.value)
    return tuple(replace(row, chosen=at == best) for at, row in enumerate(rows))


def policies_to_compare(frames: Comparisons, asked: Requirements, run: Result) -> list[Policy]:
    most = int(references_each(frames.protocol).max(initial=1))
    return distinct_policies(asked.policies, most, "any" if run.setup.frames else None)


def _tests_tried(policy: Policy, frames: Comparisons) -> int:
    return int(protocol_under(Policy(policy.references), frames).enrolled.sum())


def _failed_limit(
    policy: Policy, choices: int, frames: Comparisons, asked: Requirements, run: Result
) -> Code | None:
    """At the threshold that this policy would be deployed with."""
    door = comparisons_under(policy, frames, choices)
    tests, references = tuple(door.protocol.tests), tuple(door.protocol.references)
    shown = replace(run, run=replace(run.setup, chosen=policy), tests=tests, references=references)
    checks = limits.rates(Evaluation.of(door, shown), asked)
    return next((check.code for check in checks if check.misses_limit), None)


def distinct_policies(
    policies: Sequence[Policy], most: int, usual_rule: str | None
) -> list[Policy]:
    """Those that differ where nobody has more than `most` references."""

    def plain(policy: Policy) -> Policy:
        count = min(policy.references or most, most)
        fuse, rule = policy.fuse if count > 1 else "best", policy.rule or usual_rule
        return Policy(count if count < most else None, fuse, rule, policy.gate)

    return list(dict.fromkeys(map(plain, policies)))


def chosen_of(rows: Sequence[PolicyRow]) -> tuple[Policy | None, int | None]:
    """The policy, and how many it was picked from."""
    policy = next((row.policy for row in rows if row.chosen), None)
    return policy, len(rows) if policy else None


def _merit(point: OperatingPoint, asked: Requirements) -> tuple[bool, bool, float, float]:
    """One that a crowd cannot speak for would look better only for having met no strangers."""
    over = asked.threshold is not None and (point.far or 0) > asked.far_max
    return over, not point.crowd, point.far or 0 if over else point.cost, point.far or 0


def _row(
    policy: Policy, frames: Comparisons, asked: Requirements, has_attempts: bool, choices: int
) -> PolicyRow:
    try:
        if policy.rule and not has_attempts:
            raise Lacking(Lack.NO_ATTEMPTS)
        point = _from_summary(policy, frames, asked) if choices > 1 else None
        point = point or Evaluation.of(comparisons_under(policy, frames, choices)).point(asked)
    except Lacking as error:
        lacking = OperatingPoint(asked.rates, asked.far_max, lack=error.lack)
        return PolicyRow(policy.references or 0, policy.fuse, 0, policy, lacking)
    sizes = references_each(frames.protocol)
    count = policy.references or int(sizes.max())
    return PolicyRow(count, policy.fuse, int((sizes >= count).sum()), policy, point)


def _from_summary(
    policy: Policy, frames: Comparisons, asked: Requirements
) -> OperatingPoint | None:
    """Spares a costly pass. Above its cut, the summary has all that K frames can agree on."""
    scan = scan_under(policy, frames)
    ruled = scan.source
    assert isinstance(frames, Searches)
    plain = (
        policy.references is None and policy.fuse == "best" and not (asked.require or frames.crowd)
    )
    if not (plain and isinstance(ruled, AttemptScores) and ruled.costly and ruled.k):
        return None
    order, known = attempts_under(policy, frames.protocol).frames, frames.summary
    found = concatenated([known.genuine, known.highest])
    places = order.argsort()[found["test"]]
    found, places = (each[ruled.usable[places]] for each in (found, places))
    people = len(ruled.people) - 1
    person = ruled.people.searchsorted(found["reference"], "right") - 1
    keys = (ruled.attempts.searchsorted(places, "right") - 1) * people + person
    by_key = np.lexsort((places, keys))
    keys, places, scores = keys[by_key], places[by_key], found["score"][by_key]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1) | np.diff(places, prepend=-1))
    keys, scores = keys[firsts], np.maximum.reduceat(scores, firsts)
    starts = np.flatnonzero(np.diff(keys, prepend=-1, append=-1))
    agreed = cells(kth_highest(scores, starts, ruled.k), *divmod(keys[starts[:-1]], people))
    summary = summary_of(scan.protocol, agreed.compress(agreed["score"] > -np.inf))
    point = Evaluation.of(Searches(scan.protocol, frames.sign, scan, summary)).point(asked)
    if (
        point.threshold is None
        or point.threshold * frames.sign <= known.cut
        or point.basis is Basis.EXTRAPOLATED
    ):
        return None
    counts = {name: getattr(point, name) for name in _COUNTS}
    return OperatingPoint(point.rates, point.far_max, point.threshold, **counts)


_COUNTS = (
    "digits",
    "far",
    "frr",
    "false_accepts",
    "impostor_trials",
    "false_rejects",
    "genuine_trials",
    "gallery",
    "basis",
    "origin",
)
