"""The rules for what the stand itself found. One that only needs saying has the status pass."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from stand.decision.candidates import Choices
from stand.decision.deploying import Candidate, deployment
from stand.decision.limits import stated_limits
from stand.evaluation.attacks import worst_attack
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.groups.disparity import disparities
from stand.evaluation.labels.effects import moving_suspects
from stand.evaluation.labels.one_pair import deciding_pair
from stand.evaluation.labels.one_photo import is_a_large_gain, suspect_photo, without_photo
from stand.evaluation.measures import counting_for
from stand.evaluation.rates.crowd import CrowdCounting, crowd_of, is_apart, likeness, maybe_enrolled
from stand.model.decision import Cause, Check, Code, Status
from stand.model.entries import ATTACKS, COPY, EXCLUDED
from stand.model.facts import (
    AttacksLetIn,
    ChangedRequirements,
    Copies,
    CopiesLeftOut,
    CrowdNotUsed,
    DecidingPhoto,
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
from stand.model.kinds import Rates
from stand.model.lacks import Lacking
from stand.model.requirements import Policy
from stand.model.result import Topic
from stand.policies.door import comparisons_under
from stand.policies.enrolment import references_each
from stand.scores.comparisons import Searches

_BROKEN_CALLS = ("error", "crash", "timeout", "invalid")
_MOST_OF_ONE_PERSON, _MANY_COPIES = 0.25, 0.02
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


def policies_not_applied(choices: Choices) -> Iterator[Check]:
    """The figures are of another door than was asked about, if no policy could be applied."""
    if lacks := list(choices.left_out.values()):
        status = Status.PASS if choices.is_as_asked else Status.UNPROVED
        yield Check(Code.POLICY, status, PoliciesNotApplied(lacks[0], len(lacks)))


def attacks(chosen: Candidate) -> Iterator[Check]:
    """Without a clause, nobody has said that any may get in."""
    run, tender = chosen.evaluation.run, chosen.asked.require
    was_tried = run.attacks or run.probe_set(ATTACKS)
    if not was_tried or chosen.point.threshold is None or (tender and tender.attack):
        return
    if (found := worst_attack(chosen.evaluation, chosen.point)) is None:
        yield Check(Code.ATTACKS, Status.DOUBTFUL, AttacksLetIn(), Cause.OTHER_TERMS)
    else:
        status = Status.DOUBTFUL if found[1].errors else Status.PASS
        yield Check(Code.ATTACKS, status, AttacksLetIn(*found))


def misread(chosen: Candidate) -> Iterator[Check]:
    for note in chosen.evaluation.run.warnings:
        if note.code is Topic.MISREAD:
            yield Check(Code.MISREAD, Status.DOUBTFUL, StoredWarning(note.text))
        elif note.code is Topic.PREPROCESSING:
            yield Check(Code.PREPROCESSING, Status.DOUBTFUL, StoredWarning(note.text))
        elif note.code is Topic.MODEL_LABELS:
            is_gate = chosen.asked.frr_max is not None or bool(chosen.asked.require)
            facts = StoredWarning(note.text)
            yield Check(Code.MODEL_LABELS, Status.UNPROVED, facts, needs_proof=is_gate)
        elif note.code is Topic.SORTED:
            yield Check(Code.MODEL_LABELS, Status.PASS, StoredWarning(note.text))
        elif note.code is Topic.FRIGATE:
            yield Check(Code.UNITS, Status.PASS, StoredWarning(note.text))
        elif note.code is Topic.UNUSED_DISTRACTORS:
            yield Check(Code.UNUSED_DISTRACTORS, Status.PASS, StoredWarning(note.text))


def labels(chosen: Candidate) -> Iterator[Check]:
    """One photo, one pair of people or a few wrong labels may be what sets the threshold."""
    evaluation, asked = chosen.evaluation, chosen.asked
    photo = pair = None
    if asked.threshold is None:
        photo = deciding_photo(chosen)
        pair = None if asked.require else deciding_pair(evaluation, chosen.measured)
    if photo:
        yield Check(Code.ONE_PHOTO, Status.DOUBTFUL, photo)
    if pair and not (photo and photo.frr_without <= pair.frr_without):
        yield Check(Code.ONE_PAIR, Status.DOUBTFUL, pair)
    if (found := moving_suspects(evaluation, asked)) and not ((photo or pair) and found[0] == 1):
        yield Check(Code.SUSPECT_LABELS, Status.DOUBTFUL, SuspectLabels(*found))


def deciding_photo(chosen: Candidate) -> DecidingPhoto | None:
    evaluation, point = chosen.evaluation, chosen.point
    with suppress(Lacking):
        if photo := suspect_photo(evaluation, point):
            after = deployment(without_photo(evaluation, photo), chosen.asked)
            if is_a_large_gain(point.cost, after.cost):
                return DecidingPhoto(photo.image, point.cost, after.cost, after.printed_threshold)
    return None


def copies(chosen: Candidate) -> Iterator[Check]:
    if images := [each.image for each in chosen.evaluation.run.left_out if each.outcome == COPY]:
        yield Check(Code.COPIES, Status.PASS, CopiesLeftOut(len(images), images[0]))
    if count := chosen.evaluation.run.setup.leaked:
        many = count > _MANY_COPIES * len(chosen.evaluation.tests)
        yield Check(Code.COPIES, Status.DOUBTFUL if many else Status.PASS, Copies(count))


def crowd(chosen: Candidate) -> Iterator[Check]:
    """Where it cannot stand for strangers, the FAR rests on the user's own people alone."""
    frames, door = chosen.evaluation.frames, chosen.evaluation.comparisons
    if not (isinstance(frames, Searches) and frames.crowd and isinstance(door, Searches)):
        return
    if door.crowd is None:
        yield Check(Code.CROWD, Status.PASS, CrowdNotUsed())
    elif is_apart(door.crowd):
        yield Check(Code.CROWD, Status.PASS, CrowdNotUsed(is_apart=True))
    elif crowd_of(door) is None:
        own, strangers = likeness(door)
        yield Check(Code.CROWD, Status.PASS, CrowdNotUsed(own.rate, strangers))
    if named := maybe_enrolled(frames, chosen.level):
        yield Check(Code.ENROLLED_IN_CROWD, Status.PASS, EnrolledInCrowd(dict(named)))


def more_references(chosen: Candidate) -> Iterator[Check]:
    """What the second and third photo have gained shows what further ones might."""
    evaluation, policy = chosen.evaluation, chosen.evaluation.policy or Policy()
    if not evaluation.run.setup.divided or (evaluation.choices or 1) > 1:
        return
    frames = evaluation.frames
    most = policy.references or int(references_each(frames.protocol).max())
    with suppress(Lacking):
        fewer = evaluation.on_part(comparisons_under(replace(policy, references=1), frames))
        before, now = deployment(fewer, chosen.asked).frr, chosen.point.frr
        if most > 1 and before is not None and now is not None:
            yield Check(Code.MORE_REFERENCES, Status.PASS, MoreReferences(before, most, now))


def failed_calls(chosen: Candidate) -> Iterator[Check]:
    """An honest refusal is no doubt: it counts as a rejection, and will in service too."""
    if broken := [each for each in chosen.evaluation.run.failures if each.kind in _BROKEN_CALLS]:
        count, kinds = sum(each.count for each in broken), sorted({each.kind for each in broken})
        yield Check(Code.FAILED_CALLS, Status.DOUBTFUL, FailedCalls(count, kinds))


def one_person(chosen: Candidate) -> Iterator[Check]:
    evaluation, asked = chosen.evaluation, chosen.asked
    kinds = [evaluation.counting(asked).trials]
    if asked.require and asked.require.fnmr:
        with suppress(Lacking):
            kinds.append(counting_for(Code.FNMR, evaluation, asked).trials)
    judged = [each for each in kinds if each.named]
    sides = [("genuine", each.genuine.made) for each in judged]
    sides += [("impostor", each.impostors.made) for each in judged]
    most = dict.fromkeys(("genuine", "impostor"), _MOST_OF_ONE_PERSON)
    has_crowd = isinstance(evaluation.counting(asked), CrowdCounting)
    if has_crowd or asked.rates is Rates.OPEN_SET:  # those who are enrolled are all who will come
        most["genuine"] = max(_MOST_OF_ONE_PERSON, 2 / evaluation.enrolled.people)
    sides = sides[: len(judged)] if has_crowd else sides
    if over := [(made.max() / made.sum(), side, made) for side, made in sides]:
        share, side, made = max(over, key=lambda each: each[0] / most[each[1]])
        if share > most[side]:
            name = evaluation.comparisons.protocol.name_of(int(made.argmax()))
            facts = OnePerson(name, float(share), side, _photos_to_keep(evaluation, most[side]))
            yield Check(Code.ONE_PERSON, Status.DOUBTFUL, facts)


def _photos_to_keep(evaluation: Evaluation, most_share: float) -> int | None:
    """The most tests that anybody may have, if that evens out their tests and their pairs."""
    enrolled = {entry.subject for entry in evaluation.references}
    counts = np.array(
        [*Counter(t.subject for t in evaluation.tests if t.subject in enrolled).values()]
    )
    for cap in range(int(counts.max(initial=0)) - 1, 0, -1):
        kept = counts.clip(max=cap)
        if all(each.max() <= most_share * each.sum() for each in (kept, kept * (kept - 1))):
            return cap
    return None


def groups(chosen: Candidate) -> Iterator[Check]:
    """A user who gave a limit on the ratio has said how much difference is acceptable."""
    limited = stated_limits(chosen.asked).keys() & {Code.GROUP_RATIO, Code.GROUP_EXCESS}
    status = Status.PASS if limited else Status.DOUBTFUL
    gated = [floor.measure for floor in (chosen.evaluation.policy or Policy()).gate]
    for each in disparities(chosen.evaluation, chosen.point):
        for rate, spread in each.spreads.items():
            if spread.differs and each.column not in gated:
                facts = GroupsDiffer(each.column, spread.worst, rate, spread.rate, spread.others)
                yield Check(Code.GROUPS_DIFFER, status, facts)


def independence(chosen: Candidate) -> Iterator[Check]:
    if chosen.evaluation.run.setup.independent:
        yield Check(Code.INDEPENDENT, Status.PASS, StatedIndependent())


def exclusions(chosen: Candidate) -> Iterator[Check]:
    run = chosen.evaluation.run
    if run.setup.excluded or run.setup.joined:
        images = [entry.image for entry in run.left_out if entry.outcome == EXCLUDED]
        yield Check(Code.EXCLUDED, Status.PASS, Excluded(images, run.setup.joined))
    if run.setup.forgotten:
        yield Check(Code.FORGOTTEN, Status.PASS, Forgotten(run.setup.forgotten))


def changed_requirements(chosen: Candidate) -> Iterator[Check]:
    before, now = chosen.evaluation.run.setup.by_name(), chosen.asked.by_name()
    # The headline shows a threshold that was given.
    names = [n for n in now if n not in _NOT_JUDGED_BY and (n != "threshold" or before[n])]
    if changed := {name: (before[name], now[name]) for name in names if before[name] != now[name]}:
        yield Check(Code.CHANGED, Status.PASS, ChangedRequirements(changed))


RULES: tuple[Callable[[Candidate], Iterator[Check]], ...] = (
    attacks,
    misread,
    labels,
    copies,
    crowd,
    more_references,
    failed_calls,
    one_person,
    groups,
    independence,
    exclusions,
    changed_requirements,
)
