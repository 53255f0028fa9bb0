"""A run under each policy that was asked for, and the order in which candidates are preferred."""

from collections.abc import Sequence
from dataclasses import dataclass

from stand.decision.deploying import Candidate, judged
from stand.evaluation.attacks import worst_attack
from stand.evaluation.evaluation import Evaluation, Evaluations
from stand.model.decision import Check, Code, Status, limits_rejections, worst
from stand.model.figures import OperatingPoint, PolicyRow
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import Policy, Requirements
from stand.model.result import Run
from stand.policies.door import protocol_under
from stand.policies.enrolment import references_each


@dataclass(frozen=True)
class Choices:
    """The `evaluations` to compare, and why each other policy is `left_out`."""

    policies: Sequence[Policy]
    evaluations: Sequence[Evaluation]
    left_out: dict[Policy, Lack]
    is_as_asked: bool = True
    """If not, no policy that was asked for could be applied, and the usual one stands in."""


def choices_of(run: Run, asked: Requirements, evaluations: Evaluations) -> Choices:
    """Attempts always get some rule. Without any policy, tests count one by one."""
    setup, frames = run.setup, evaluations.scores.of(run)
    is_given_later = asked.threshold not in (None, setup.threshold)
    if is_given_later and setup.chosen and asked.policies == setup.policies:
        # A threshold that is given later is meant for the policy that the run chose.
        return Choices([setup.chosen], [evaluations.under(run, setup.chosen, setup.choices)], {})
    usual = "any" if setup.frames else None
    most = int(references_each(frames.protocol).max(initial=1))
    policies, left_out, tried = distinct_policies(asked.policies, most, usual), {}, {}
    for policy in policies:
        try:
            if policy.rule and not usual:
                raise Lacking(Lack.NO_ATTEMPTS)
            protocol_under(policy, frames)
            tried[policy] = int(protocol_under(Policy(policy.references), frames).enrolled.sum())
        except Lacking as error:
            left_out[policy] = error.lack
    # With sessions, fewer references leave some tests without a fair one, and so without a trial.
    left_out |= {p: Lack.FEWER_TESTS for p, count in tried.items() if count < max(tried.values())}
    usable: list[Policy | None] = [policy for policy in policies if policy not in left_out]
    if not (is_as_asked := bool(usable)):
        usable = [Policy(rule=usual) if usual else None]
        policies += filter(None, usable)
    found = [evaluations.under(run, each, len(policies) if each else None) for each in usable]
    return Choices(policies, found, left_out, is_as_asked)


def distinct_policies(
    policies: Sequence[Policy], most: int, usual_rule: str | None
) -> list[Policy]:
    """Those that differ where nobody has more than `most` references."""

    def plain(policy: Policy) -> Policy:
        count = min(policy.references or most, most)
        fuse, rule = policy.fuse if count > 1 else "best", policy.rule or usual_rule
        return Policy(count if count < most else None, fuse, rule, policy.gate)

    return list(dict.fromkeys(map(plain, policies)))


def candidates_of(choices: Choices, asked: Requirements) -> list[Candidate]:
    """Each is judged against every limit. The best comes first."""

    def order(candidate: Candidate) -> tuple[object, ...]:
        tier, *rest = preference(candidate, candidate.checks)
        # One that a crowd cannot speak for would look better only for having met no strangers.
        return not candidate.measured.crowd, tier, *rest

    return sorted((judged(each, asked) for each in choices.evaluations), key=order)


def preference(candidate: Candidate, checks: Sequence[Check]) -> tuple[object, ...]:
    """First those that prove every limit, one on rejections too; then those that fail none.

    Among each, the fewest rejections count. Where all fail, the rank does.
    """
    if any(check.status is Status.FAIL for check in checks):
        return 2, 0, *rank_of(candidate)
    limits = [check for check in checks if check.limit or check.code is Code.FAR]
    is_proved = worst(limits) is Status.PASS and limits_rejections(limits)
    return int(not is_proved), candidate.point.cost, *rank_of(candidate)


def rank_of(candidate: Candidate) -> tuple[bool, bool, float, float]:
    """By the FRR as measured. A given threshold may have bought that with a FAR over the limit."""
    point = candidate.measured
    is_over = any(check.code is Code.FAR and check.misses_limit for check in candidate.checks)
    return point.frr is None, is_over, point.cost, point.far or 0


def policy_rows(choices: Choices, candidates: Sequence[Candidate]) -> tuple[PolicyRow, ...]:
    """In the order in which they were asked for. The first of the `candidates` is the chosen."""
    asked, known = candidates[0].asked, {each.evaluation.policy: each for each in candidates}
    sizes = references_each(candidates[0].evaluation.frames.protocol)
    fuses = {policy.fuse for policy in asked.policies}

    def row(policy: Policy) -> PolicyRow:
        fuse = min(fuses) if len(fuses) == 1 else policy.fuse  # as asked, even of one photo each
        if (candidate := known.get(policy)) is None:
            lacking = OperatingPoint(asked.rates, asked.far_max, lack=choices.left_out[policy])
            return PolicyRow(policy.references or 0, fuse, 0, policy, lacking)
        count = policy.references or int(sizes.max())
        failed = (check.code for check in candidate.checks if check.status is Status.FAIL)
        attack = worst_attack(candidate.evaluation, candidate.point)
        return PolicyRow(
            count,
            fuse,
            int((sizes >= count).sum()),
            policy,
            candidate.measured,
            chosen=candidate is candidates[0],
            fails=next(map(str, failed), None),
            deployment=candidate.point,
            status=worst(candidate.checks).value,
            attacks=attack[1] if attack else None,
        )

    return tuple(map(row, choices.policies))
