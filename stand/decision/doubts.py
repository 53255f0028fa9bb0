"""The rules for what the stand itself found. One that only needs saying has the status pass."""

from collections.abc import Iterator

from stand.analysis.audit.effects import moving_suspects
from stand.analysis.audit.one_pair import deciding_pair
from stand.analysis.conditions import deployed_far, hidden_weak_spot
from stand.analysis.evaluation import Evaluation
from stand.analysis.groups.disparity import disparities
from stand.analysis.measures import pair_trials
from stand.data.images.copies import MANY_COPIES
from stand.decision.deploying import deployment
from stand.decision.policies import distinct
from stand.model.changes import Diff
from stand.model.decision import Check, Code, Status
from stand.model.figures import OperatingPoint
from stand.model.requirements import Policy, Requirements
from stand.model.result import EXCLUDED, Topic
from stand.model.verdicts import FaultTree

_BROKEN_CALLS = ("error", "crash", "timeout", "invalid")
_MOST_OF_ONE_PERSON = 0.25
_LEAST_RISE = 0.01
_NOT_JUDGED_BY = (
    "faults",
    "policies",
    "faces",
    "tries",
    "attempts_per_day",
    "recheck",
    "far_from_clause",
)


def policies(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """The figures are of another door than was asked about, if no policy could be applied."""
    rows = evaluation.run.enrolments
    if lacks := [row.point.lack for row in rows if not row.people]:
        applied = any(
            row.policy.references or row.policy in distinct(asked.policies, row.references, usual)
            for row in rows
            if row.chosen
            for usual in (None, "any")
        )
        status = Status.PASS if applied else Status.UNPROVED
        yield Check(Code.POLICY, status, {"lack": lacks[0], "count": len(lacks)})


def misread(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    for note in evaluation.run.warnings:
        if note.code is Topic.MISREAD:
            yield Check(Code.MISREAD, Status.DOUBTFUL, {"warning": note.text})
        elif note.code is Topic.PREPROCESSING:
            yield Check(Code.PREPROCESSING, Status.DOUBTFUL, {"warning": note.text})
        elif note.code is Topic.UNUSED_DISTRACTORS:
            yield Check(Code.UNUSED_DISTRACTORS, Status.PASS, {"warning": note.text})


def labels(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    setup, point = evaluation.run.setup, evaluation.point(asked)
    found = (setup.suspects, setup.frr_without_suspects) if setup.suspects else None
    if point != evaluation.point(setup):
        found = moving_suspects(evaluation, asked)
    pair = (
        deciding_pair(evaluation, point) if asked.threshold is None and not asked.require else None
    )
    if pair:
        yield Check(Code.ONE_PAIR, Status.DOUBTFUL, pair._asdict())
    if found and not (pair and found[0] == 1):
        facts = {"count": found[0], "frr_without": found[1]}
        yield Check(Code.SUSPECT_LABELS, Status.DOUBTFUL, facts)


def copies(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    if count := evaluation.run.setup.leaked:
        many = count > MANY_COPIES * len(evaluation.run.tests)
        yield Check(Code.COPIES, Status.DOUBTFUL if many else Status.PASS, {"count": count})


def failed_calls(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """An honest refusal is no doubt: it counts as a rejection, and will in service too."""
    if broken := [each for each in evaluation.run.failures if each.kind in _BROKEN_CALLS]:
        count, kinds = sum(each.count for each in broken), sorted({each.kind for each in broken})
        yield Check(Code.FAILED_CALLS, Status.DOUBTFUL, {"count": count, "kinds": kinds})


def one_person(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    kinds = evaluation.counting(asked).trials, pair_trials(evaluation, asked)
    judged = [each for each in kinds if each and each.named]
    sides = [("genuine", each.genuine.made) for each in judged]
    sides += [("impostor", each.impostors.made) for each in judged]
    if not sides:
        return
    side, made = max(sides, key=lambda each: each[1].max() / each[1].sum())
    if (share := float(made.max() / made.sum())) > _MOST_OF_ONE_PERSON:
        name = evaluation.comparisons.protocol.name_of(int(made.argmax()))
        yield Check(Code.ONE_PERSON, Status.DOUBTFUL, {"name": name, "share": share, "side": side})


def groups(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """A user who gave a limit on the ratio has said how much difference is acceptable."""
    limited = asked.group_ratio_max is not None or (asked.require and asked.require.group_excess)
    status = Status.PASS if limited else Status.DOUBTFUL
    gated = [floor.measure for floor in (evaluation.run.setup.chosen or Policy()).gate]
    for each in disparities(evaluation, deployment(evaluation, asked)):
        for rate, spread in each.spreads.items():
            if spread.differs and each.column not in gated:
                facts = {"column": each.column, "group": spread.worst, "rate": rate}
                figures = {"value": spread.rate, "others": spread.others}
                yield Check(Code.GROUPS_DIFFER, status, facts | figures)


def independence(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    if evaluation.run.setup.independent:
        yield Check(Code.INDEPENDENT, Status.PASS)


def exclusions(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    run = evaluation.run
    if run.setup.excluded or run.setup.joined:
        images = [entry.image for entry in run.left_out if entry.outcome == EXCLUDED]
        yield Check(Code.EXCLUDED, Status.PASS, {"images": images, "joined": run.setup.joined})
    if run.setup.forgotten:
        yield Check(Code.FORGOTTEN, Status.PASS, {"people": run.setup.forgotten})


def changed_requirements(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    before, now = evaluation.run.setup.by_name(), asked.by_name()
    names = [name for name in now if name not in _NOT_JUDGED_BY]
    if changed := {name: (before[name], now[name]) for name in names if before[name] != now[name]}:
        yield Check(Code.CHANGED, Status.PASS, changed)


def of_tree(evaluation: Evaluation, asked: Requirements, tree: FaultTree) -> Iterator[Check]:
    """A tree judges only who is recognised, and pools its severities."""
    if tree.verdict == "pass" and (spot := hidden_weak_spot(tree)):
        level, curve = spot.level, spot.curve
        facts = {"event": spot.event.name, "recognized": level.recognized, "images": level.images}
        at = {"parameter": curve.parameter, "value": level.value, "unit": curve.unit}
        yield Check(Code.TREE_ON_AVERAGE, Status.DOUBTFUL, facts | at)
    point, worst = deployment(evaluation, asked), max(tree.events, key=lambda event: event.far or 0)
    if worst.far is None or tree.rates is None or tree.threshold != point.threshold:
        return
    clean = evaluation.point(Requirements(rates=tree.rates, threshold=tree.threshold))
    far = deployed_far(worst.far, tree.rates, evaluation.enrolled, asked.gallery)
    comparable = asked.gallery or tree.rates is asked.rates
    allowed = asked.far_max if worst.max_far is None else worst.max_far
    if comparable and far > allowed and worst.far > (clean.far or 0):
        tested = None if tree.rates.by_pair else evaluation.enrolled.people
        facts = {"event": worst.name, "far": far, "gallery": asked.gallery}
        yield Check(
            Code.TREE_RAISES_FAR,
            Status.DOUBTFUL,
            facts | {"tested": tested, "tested_far": worst.far},
        )


def old_threshold(diff: Diff, before: OperatingPoint) -> Iterator[Check]:
    """A deployed system keeps the threshold from `before` an upgrade, unless someone is told."""
    kept, after = diff.at_old_threshold, diff.new_point
    if kept is None or kept.far is None or after.threshold is None or diff.threshold_given:
        return
    lets_in = kept.far > max(kept.far_max or 0, before.far or 0) + 1e-12
    doubles = (
        kept.cost >= max(2 * before.cost, before.cost + _LEAST_RISE) and kept.cost > after.cost
    )
    if lets_in or doubles:
        facts = {"threshold": kept.printed_threshold, "far": kept.far, "frr": kept.frr}
        more = {"old_frr": before.frr, "lets_in": lets_in}
        yield Check(Code.OLD_THRESHOLD, Status.DOUBTFUL, facts | more)
