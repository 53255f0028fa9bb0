"""The rules for what the stand itself found. One that only needs saying has the status pass."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from stand.data.images.copies import MANY_COPIES
from stand.decision.deploying import deployment
from stand.decision.policies import distinct_policies
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.groups.disparity import disparities
from stand.evaluation.labels.effects import moving_suspects
from stand.evaluation.labels.one_pair import deciding_pair
from stand.evaluation.measures import pair_trials
from stand.evaluation.rates.crowd import CrowdCounting, crowd_of, likeness, maybe_enrolled
from stand.model.decision import Check, Code, Status
from stand.model.facts import (
    ChangedRequirements,
    Copies,
    CrowdNotUsed,
    EnrolledInCrowd,
    Excluded,
    FailedCalls,
    Forgotten,
    GroupsDiffer,
    MoreReferences,
    OnePerson,
    PoliciesNotApplied,
    StatedIndependent,
    StoredWarning,
    SuspectLabels,
)
from stand.model.lacks import Lacking
from stand.model.requirements import Policy, Requirements
from stand.model.result import EXCLUDED, Topic
from stand.policies.door import comparisons_under
from stand.policies.enrolment import references_each
from stand.scores.comparisons import Searches

_BROKEN_CALLS = ("error", "crash", "timeout", "invalid")
_MOST_OF_ONE_PERSON = 0.25
_NOT_JUDGED_BY = (
    "faults",
    "policies",
    "faces",
    "sheet",
    "tries",
    "attempts_per_day",
    "recheck",
    "far_from_clause",
)


def policies(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """The figures are of another door than was asked about, if no policy could be applied."""
    rows = evaluation.run.enrolments
    if lacks := [row.point.lack for row in rows if row.point.lack and not row.people]:
        applied = any(
            row.policy.references
            or row.policy in distinct_policies(asked.policies, row.references, usual)
            for row in rows
            if row.chosen
            for usual in (None, "any")
        )
        status = Status.PASS if applied else Status.UNPROVED
        yield Check(Code.POLICY, status, PoliciesNotApplied(lacks[0], len(lacks)))


def misread(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    for note in evaluation.run.warnings:
        if note.code is Topic.MISREAD:
            yield Check(Code.MISREAD, Status.DOUBTFUL, StoredWarning(note.text))
        elif note.code is Topic.PREPROCESSING:
            yield Check(Code.PREPROCESSING, Status.DOUBTFUL, StoredWarning(note.text))
        elif note.code is Topic.MODEL_LABELS:
            is_gate = asked.frr_max is not None or bool(asked.require)
            facts = StoredWarning(note.text)
            yield Check(Code.MODEL_LABELS, Status.UNPROVED, facts, needs_proof=is_gate)
        elif note.code is Topic.SORTED:
            yield Check(Code.MODEL_LABELS, Status.PASS, StoredWarning(note.text))
        elif note.code is Topic.UNUSED_DISTRACTORS:
            yield Check(Code.UNUSED_DISTRACTORS, Status.PASS, StoredWarning(note.text))


def labels(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    setup, point = evaluation.run.setup, evaluation.point(asked)
    found = (setup.suspects, setup.frr_without_suspects) if setup.suspects else None
    if point != evaluation.point(setup):
        found = moving_suspects(evaluation, asked)
    pair = (
        deciding_pair(evaluation, point) if asked.threshold is None and not asked.require else None
    )
    if pair:
        yield Check(Code.ONE_PAIR, Status.DOUBTFUL, pair)
    if found and not (pair and found[0] == 1):
        yield Check(Code.SUSPECT_LABELS, Status.DOUBTFUL, SuspectLabels(*found))


def copies(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    if count := evaluation.run.setup.leaked:
        many = count > MANY_COPIES * len(evaluation.run.tests)
        yield Check(Code.COPIES, Status.DOUBTFUL if many else Status.PASS, Copies(count))


def crowd(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """Where it cannot stand for strangers, the FAR rests on the user's own people alone."""
    frames, door = evaluation.frames, evaluation.comparisons
    if not (isinstance(frames, Searches) and frames.crowd and isinstance(door, Searches)):
        return
    if door.crowd is None:
        yield Check(Code.CROWD, Status.PASS, CrowdNotUsed())
    elif crowd_of(door) is None:
        own, strangers = likeness(door)
        yield Check(Code.CROWD, Status.PASS, CrowdNotUsed(own.rate, strangers))
    if named := maybe_enrolled(frames):
        yield Check(Code.ENROLLED_IN_CROWD, Status.PASS, EnrolledInCrowd(dict(named)))


def more_references(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """What the second and third photo have gained shows what further ones might."""
    setup, frames = evaluation.run.setup, evaluation.frames
    if not setup.divided or len(evaluation.run.enrolments) > 1:
        return
    policy = setup.chosen or Policy()
    most = policy.references or int(references_each(frames.protocol).max())
    with suppress(Lacking):
        fewer = Evaluation.of(comparisons_under(replace(policy, references=1), frames))
        before, now = (deployment(each, asked).frr for each in (fewer, evaluation))
        if most > 1 and before is not None and now is not None:
            yield Check(Code.MORE_REFERENCES, Status.PASS, MoreReferences(before, most, now))


def failed_calls(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """An honest refusal is no doubt: it counts as a rejection, and will in service too."""
    if broken := [each for each in evaluation.run.failures if each.kind in _BROKEN_CALLS]:
        count, kinds = sum(each.count for each in broken), sorted({each.kind for each in broken})
        yield Check(Code.FAILED_CALLS, Status.DOUBTFUL, FailedCalls(count, kinds))


def one_person(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    kinds = evaluation.counting(asked).trials, pair_trials(evaluation, asked)
    judged = [each for each in kinds if each and each.named]
    sides = [("genuine", each.genuine.made) for each in judged]
    sides += [("impostor", each.impostors.made) for each in judged]
    most = _MOST_OF_ONE_PERSON
    if isinstance(evaluation.counting(asked), CrowdCounting):  # these few are all who will come
        sides, most = sides[: len(judged)], max(most, 2 / evaluation.enrolled.people)
    if not sides:
        return
    side, made = max(sides, key=lambda each: each[1].max() / each[1].sum())
    if (share := float(made.max() / made.sum())) > most:
        name = evaluation.comparisons.protocol.name_of(int(made.argmax()))
        yield Check(Code.ONE_PERSON, Status.DOUBTFUL, OnePerson(name, share, side))


def groups(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """A user who gave a limit on the ratio has said how much difference is acceptable."""
    limited = asked.group_ratio_max is not None or (asked.require and asked.require.group_excess)
    status = Status.PASS if limited else Status.DOUBTFUL
    gated = [floor.measure for floor in (evaluation.run.setup.chosen or Policy()).gate]
    for each in disparities(evaluation, deployment(evaluation, asked)):
        for rate, spread in each.spreads.items():
            if spread.differs and each.column not in gated:
                facts = GroupsDiffer(each.column, spread.worst, rate, spread.rate, spread.others)
                yield Check(Code.GROUPS_DIFFER, status, facts)


def independence(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    if evaluation.run.setup.independent:
        yield Check(Code.INDEPENDENT, Status.PASS, StatedIndependent())


def exclusions(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    run = evaluation.run
    if run.setup.excluded or run.setup.joined:
        images = [entry.image for entry in run.left_out if entry.outcome == EXCLUDED]
        yield Check(Code.EXCLUDED, Status.PASS, Excluded(images, run.setup.joined))
    if run.setup.forgotten:
        yield Check(Code.FORGOTTEN, Status.PASS, Forgotten(run.setup.forgotten))


def changed_requirements(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    before, now = evaluation.run.setup.by_name(), asked.by_name()
    names = [name for name in now if name not in _NOT_JUDGED_BY]
    if changed := {name: (before[name], now[name]) for name in names if before[name] != now[name]}:
        yield Check(Code.CHANGED, Status.PASS, ChangedRequirements(changed))
