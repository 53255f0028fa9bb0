"""What a fault tree adds to the decision, and how that is worded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stand.common.text import first_few, percent
from stand.decision.checking import Case, JobChecks
from stand.decision.deploying import deployment
from stand.jobs.faults.judging import judged_tree
from stand.jobs.faults.weak_spots import deployed_far, hidden_weak_spot, still_fails
from stand.jobs.faults.wording import event_summary
from stand.model.decision import Cause, Check, Code, Status
from stand.model.facts import Facts
from stand.model.figures import OperatingPoint
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import Requirements
from stand.model.result import Result
from stand.model.verdicts import FaultTree
from stand.reports.junit import JunitCase, case_of, cases_of
from stand.reports.wording.checks import describe
from stand.reports.wording.phrases import with_unit
from stand.store.results import scores_path
from stand.store.scores import is_scores_file


@dataclass(frozen=True)
class TreeFacts(Facts):
    source: str
    events: int = 0
    failed: Sequence[str] = ()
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


def tree_checks(case: Case) -> JobChecks | None:
    tree = case.run.fault_tree
    if not case.is_ranked:
        return JobChecks([_as_tested(tree, False)]) if tree and tree.verdict == "fail" else None
    newest = next((run.fault_tree for run in reversed(case.peers) if run.fault_tree), tree)
    if not (tree and newest and tree.fingerprint == newest.fingerprint):
        return JobChecks(list(_untested(case)))
    point = deployment(case.evaluation, case.asked)
    check = _verdict(tree := _at_threshold(tree, case, point), case, point)
    return JobChecks([check, *(() if check.cause else _doubts(tree, case, point))], fault_tree=tree)


def _at_threshold(tree: FaultTree, case: Case, point: OperatingPoint) -> FaultTree:
    """Judged anew from its scores, if it has them and they are enough."""
    run, is_new = (
        case.run,
        tree.threshold != point.threshold or case.asked.gallery != case.run.setup.gallery,
    )
    if not (
        is_new
        and tree.scores_file
        and point.threshold is not None
        and tree.policy == run.setup.chosen
    ):
        return tree
    if not (path := scores_path(run, tree.scores_file)).is_file() or not is_scores_file(path):
        return tree
    try:
        return judged_tree(tree, path, case.evaluation, point.threshold, case.asked)
    except Lacking:
        return tree


def _untested(case: Case) -> Iterator[Check]:
    if source := case.asked.faults:
        if case.run.fault_tree or case.run.reason:
            yield _on_other_terms(case, TreeFacts(source))
        else:
            yield Check(
                Code.FAULT_TREE, Status.UNPROVED, TreeFacts(source), Cause.NOT_RUN, limit=True
            )


def _on_other_terms(case: Case, facts: TreeFacts) -> Check:
    """Whoever gates on the rates must not be let through by a tree that was tested otherwise."""
    status = Status.FAIL if facts.failed else Status.UNPROVED
    return Check(Code.FAULT_TREE, status, facts, Cause.OTHER_TERMS, True, case.asked.limits_rates)


def _verdict(tree: FaultTree, case: Case, point: OperatingPoint) -> Check:
    setup = case.run.setup
    if (tree.reason and point.lack is Lack.TOO_FEW_SCORES) or tree.policy != setup.chosen:
        return _on_other_terms(case, TreeFacts(tree.source))
    by_rank_alone = tree.correct != "success" and all(e.max_far is None for e in tree.events)
    if by_rank_alone or tree.threshold == point.threshold:
        return _as_tested(tree, case.asked.threshold != setup.threshold)
    failed = still_fails(tree, point, setup.sign) if tree.correct == "success" else []
    return _on_other_terms(case, TreeFacts(tree.source, failed=[event.name for event in failed]))


def _as_tested(tree: FaultTree, at_given_threshold: bool) -> Check:
    tested, weakest = [event for event in tree.events if event.rounds], tree.weakest
    missed = [each for each in tested if each.rounds[-1].verdict == "fail" or each.over_max_far]
    failed = [each.name for each in sorted(missed, key=lambda each: each.share or 0)]
    facts = TreeFacts(tree.source, len(tested), failed, at_given_threshold=at_given_threshold)
    if any(round(1 - (tree.clean or 0), 12) > each.max_error for each in missed):
        facts = replace(facts, clean=tree.clean)
    if weakest:
        facts = replace(
            facts, weakest=weakest.name, share=weakest.share, target=1 - weakest.max_error
        )
    return Check(
        Code.FAULT_TREE, Status.PASS if tree.verdict == "pass" else Status.FAIL, facts, limit=True
    )


def _doubts(tree: FaultTree, case: Case, point: OperatingPoint) -> Iterator[Check]:
    """A tree judges only who is recognised, and pools its severities."""
    evaluation, asked = case.evaluation, case.asked
    if tree.verdict == "pass" and (spot := hidden_weak_spot(tree)):
        event, curve, level = spot
        counts = PassesOnAverage(
            event.name, level.recognized, level.images, curve.parameter, level.value, curve.unit
        )
        yield Check(Code.TREE_ON_AVERAGE, Status.DOUBTFUL, counts)
    worst = max(tree.events, key=lambda event: event.far or 0)
    if worst.far is None or tree.rates is None or tree.threshold != point.threshold:
        return
    clean = evaluation.point(Requirements(rates=tree.rates, threshold=tree.threshold))
    far = deployed_far(worst.far, tree.rates, evaluation, asked.gallery)
    is_comparable = asked.gallery or tree.rates is asked.rates
    allowed = asked.far_max if worst.max_far is None else worst.max_far
    if is_comparable and far > allowed and worst.far > (clean.far or 0):
        tested = None if tree.rates.by_pair else evaluation.enrolled.people
        yield Check(
            Code.TREE_RAISES_FAR,
            Status.DOUBTFUL,
            RaisesFar(worst.name, far, asked.gallery, tested, worst.far),
        )


@describe.register
def _tree(facts: TreeFacts, check: Check, where: str) -> str:
    if check.cause is Cause.NOT_RUN:
        return f"The fault tree {facts.source} was not run on it. That takes a plugin and photos."
    if check.status is Status.UNPROVED:
        return f"It has no verdict on {facts.source} on these terms. Run it again with them."
    if check.status is Status.PASS:
        return (
            f'It meets the targets of the fault tree. Its worst condition is "{facts.weakest}": '
            f"{percent(facts.share)} recognised, where the tree asks for {percent(facts.target)}."
        )
    if not facts.failed:
        return "It fails the fault tree, since no image can succeed without a threshold."
    failed = first_few([f'"{name}"' for name in facts.failed], 2)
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
    if check.cause or not (tree := run.fault_tree):
        return [case_of(check)]
    return [
        JunitCase(
            f"fault tree: {event.id}",
            "system-out" if event.verdict == "pass" else "failure",
            tree.reason or event_summary(event),
        )
        for event in tree.events
    ]
