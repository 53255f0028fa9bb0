"""What a fault tree adds to the decision, and how that is worded."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from stand.common.text import first_few, percent
from stand.decision.assessment import Findings
from stand.decision.deploying import Candidate
from stand.evaluation.evaluation import Evaluation
from stand.jobs.faults.false_accepts import deployed_far
from stand.jobs.faults.judging import judged_tree
from stand.jobs.faults.records import FaultTree, TreeCode
from stand.jobs.faults.weak_spots import hidden_weak_spot, still_fails
from stand.jobs.faults.wording import NOT_TESTED, event_summary
from stand.model.decision import Cause, Check, Status
from stand.model.facts import Facts
from stand.model.requirements import Policy, Requirements
from stand.model.result import Result
from stand.reports.junit import JunitCase, case_of, cases_of
from stand.reports.wording.checks import describe
from stand.reports.wording.limits import MEASURES, NAMES
from stand.reports.wording.phrases import with_unit

NAMES |= {TreeCode.FAULT_TREE: "the fault tree", TreeCode.EVENT_FAR: "an event's limit on the FAR"}
MEASURES[TreeCode.EVENT_FAR] = "FAR"
_MOST_NAMED = 20


@dataclass(frozen=True)
class TreeFacts(Facts):
    earns_a_tick = False  # it may be met by targets that nobody would call good

    source: str
    events: int = 0
    failed: Sequence[str] = ()
    errors: Sequence[tuple[float, float]] = ()
    """For each that failed, its share of errors and the most that it may have."""
    retest_epsilon: float | None = None
    """Where the answers came from outside, and a retest is due."""
    weakest: str | None = None
    share: float | None = None
    target: float | None = None
    clean: float | None = None
    """The share recognised with no fault, if even that misses a target."""
    at_given_threshold: bool = False
    """Whether `stand compare` would show it at another one."""


@dataclass(frozen=True)
class PassesOnAverage(Facts):
    event: str
    recognized: int
    images: int
    parameter: str
    value: str
    unit: str | None


@dataclass(frozen=True)
class RaisesFar(Facts):
    """`far` is for the `gallery`, and `tested_far` for the people who were `tested`."""

    event: str
    far: float
    gallery: int | None
    tested: int | None
    tested_far: float


def tree_check(
    stored: FaultTree | None, evaluation: Evaluation, asked: Requirements, level: float
) -> Check:
    """Whether the events reach their targets. Each `max_far` is a limit of its own."""
    run, source = evaluation.run, asked.faults or ""
    if stored is None:
        if run.setup.faults:
            return _on_other_terms(TreeFacts(source), asked)
        return Check(TreeCode.FAULT_TREE, Status.UNPROVED, TreeFacts(source), Cause.NOT_RUN, True)
    tree, sign = judged_tree(stored, evaluation, asked, level), run.setup.sign
    if (tree.policy or Policy()) != (evaluation.policy or Policy()):
        return _on_other_terms(TreeFacts(tree.source), asked)
    is_at_this_level = level == (math.inf if tree.threshold is None else tree.threshold * sign)
    by_rank_alone = tree.correct != "success" and all(e.max_far is None for e in tree.events)
    if not (is_at_this_level or by_rank_alone):
        failed = still_fails(tree, level, sign) if tree.correct == "success" else []
        return _on_other_terms(TreeFacts(tree.source, failed=[e.name for e in failed]), asked)
    lasts = {event.rounds[-1].verdict for event in tree.events if event.rounds}
    if "retest" in lasts and "fail" not in lasts:
        return _on_other_terms(TreeFacts(tree.source, retest_epsilon=tree.retest_epsilon), asked)
    return _as_tested(tree, tree is stored, asked.threshold != run.setup.threshold)


def tree_findings(chosen: Candidate) -> Findings:
    check = next(each for each in chosen.checks if each.code is TreeCode.FAULT_TREE)
    if check.cause or (tree := chosen.run.part(FaultTree)) is None:
        return Findings(verdict="fail" if check.misses_limit else NOT_TESTED)
    return Findings(list(_doubts(tree, chosen)), verdict=tree.verdict)


def _on_other_terms(facts: TreeFacts, asked: Requirements) -> Check:
    """Whoever gates on the rates must not be let through by a tree that was tested otherwise."""
    status = Status.FAIL if facts.failed else Status.UNPROVED
    return Check(TreeCode.FAULT_TREE, status, facts, Cause.OTHER_TERMS, True, asked.limits_rates)


def _as_tested(tree: FaultTree, is_as_stored: bool, at_given_threshold: bool) -> Check:
    """One that is as it was stored has no scores by which a `max_far` could be judged apart."""
    tested, weakest = [event for event in tree.events if event.rounds], tree.weakest
    missed = [
        each
        for each in tested
        if each.rounds[-1].verdict == "fail" or (is_as_stored and each.over_max_far)
    ]
    missed.sort(key=lambda each: each.share or 0)
    failed, errors = [e.name for e in missed], [(1 - (e.share or 0), e.max_error) for e in missed]
    facts = TreeFacts(
        tree.source, len(tested), failed, errors, at_given_threshold=at_given_threshold
    )
    if tree.reason:
        return Check(TreeCode.FAULT_TREE, Status.FAIL, TreeFacts(tree.source), limit=True)
    if any(round(1 - (tree.clean or 0), 12) > each.max_error for each in missed):
        facts = replace(facts, clean=tree.clean)
    if weakest:
        facts = replace(
            facts, weakest=weakest.name, share=weakest.share, target=1 - weakest.max_error
        )
    if is_as_stored and not missed and any(event.max_far is not None for event in tested):
        return Check(TreeCode.FAULT_TREE, Status.UNPROVED, facts, Cause.OTHER_TERMS, True, True)
    return Check(TreeCode.FAULT_TREE, Status.FAIL if missed else Status.PASS, facts, limit=True)


def _doubts(tree: FaultTree, chosen: Candidate) -> Iterator[Check]:
    """A tree judges only who is recognised, and pools its severities."""
    evaluation, asked, point = chosen.evaluation, chosen.asked, chosen.point
    if tree.verdict == "pass" and (spot := hidden_weak_spot(tree)):
        event, curve, level = spot
        counts = PassesOnAverage(
            event.name, level.recognized, level.images, curve.parameter, level.value, curve.unit
        )
        yield Check(TreeCode.ON_AVERAGE, Status.DOUBTFUL, counts)
    unlimited = (event for event in tree.events if event.max_far is None)
    worst = max(unlimited, key=lambda event: event.far or 0, default=None)
    if (
        worst is None
        or worst.far is None
        or tree.rates is None
        or tree.threshold != point.threshold
    ):
        return
    clean = evaluation.point(Requirements(rates=tree.rates, threshold=tree.threshold))
    far = deployed_far(worst.far, tree.rates, evaluation, asked.gallery)
    is_comparable = asked.gallery or tree.rates is asked.rates
    if is_comparable and far > asked.far_max and worst.far > (clean.far or 0):
        tested = None if tree.rates.by_pair else evaluation.enrolled.people
        yield Check(
            TreeCode.RAISES_FAR,
            Status.DOUBTFUL,
            RaisesFar(worst.name, far, asked.gallery, tested, worst.far),
        )


@describe.register
def _tree(facts: TreeFacts, check: Check, where: str) -> str:
    if check.cause is Cause.NOT_RUN:
        return f"The fault tree {facts.source} was not run on it. That takes a plugin and photos."
    if facts.retest_epsilon:
        return (
            f"An event of {facts.source} is too near its target, and needs a retest. Set epsilon = "
            f"{facts.retest_epsilon:g} in the tree, generate a new folder, and answer that."
        )
    if check.status is Status.UNPROVED:
        return f"It has no verdict on {facts.source} on these terms. Run it again with them."
    if check.status is Status.PASS:
        return (
            f'It meets the targets of the fault tree. Its worst condition is "{facts.weakest}": '
            f"{percent(facts.share)} recognised, where the tree asks for {percent(facts.target)}."
        )
    if not facts.failed:
        return "It fails the fault tree, since no image can succeed without a threshold."
    figures = [f" ({percent(own)} errors, limit {percent(most)})" for own, most in facts.errors]
    named = zip_longest(facts.failed, figures, fillvalue="")
    failed = first_few([f'"{name}"{figure}' for name, figure in named], _MOST_NAMED)
    if facts.at_given_threshold:
        return f"It fails the fault tree at this threshold, under {failed}."
    if check.cause is Cause.OTHER_TERMS:
        return f"It fails the fault tree at this threshold, by its rejections under {failed}."
    if facts.clean is not None:
        failed += f". Even with no fault it recognises only {percent(facts.clean)}"
    return f"It fails the fault tree under {failed}: `stand compare{where} --details`"


@describe.register
def _on_average(facts: PassesOnAverage, *_: object) -> str:
    return (
        f'It passes "{facts.event}" only on average, with {facts.recognized:,} of {facts.images:,} '
        f"at {facts.parameter} {with_unit(facts.value, facts.unit)}."
    )


@describe.register
def _raises_far(facts: RaisesFar, *_: object) -> str:
    tested = f"with the {facts.tested:,} enrolled for the test" if facts.tested else "for each pair"
    lead = f'Under "{facts.event}" the FAR rises to {percent(facts.tested_far)} {tested}'
    if not facts.gallery or facts.gallery == facts.tested:
        return f"{lead}."
    return f"{lead}, which is about {percent(facts.far)} with {facts.gallery:,}."


@cases_of.register
def _events(facts: TreeFacts, check: Check, run: Result) -> list[JunitCase]:
    if check.cause or not (tree := run.part(FaultTree)):
        return [case_of(check)]
    return [
        JunitCase(
            f"fault tree: {event.id}",
            "failure" if event.verdict == "fail" else "system-out",
            tree.reason or event_summary(event),
        )
        for event in tree.events
    ]
