"""A line for each check: one fact, and the next step."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from functools import singledispatch
from typing import Any

from stand.common.text import counted, first_few, percent
from stand.model.decision import Cause, Check, Code
from stand.model.facts import (
    AttacksLetIn,
    BestOfPolicies,
    ChangedRequirements,
    CloseCall,
    Collision,
    Copies,
    CopiesLeftOut,
    CrowdNotUsed,
    DecidingPair,
    DecidingPhoto,
    EnrolledInCrowd,
    Excluded,
    Facts,
    FailedCalls,
    Forgotten,
    GroupsDiffer,
    LimitFacts,
    MoreReferences,
    MostRejected,
    NoFigures,
    NotCommercial,
    NoThreshold,
    OnePerson,
    OthersFail,
    OthersUnproved,
    PassedOver,
    PoliciesNotApplied,
    RestsOnMargin,
    SetByAttacks,
    StatedIndependent,
    StoredWarning,
    SuspectLabels,
    Unfinished,
    UnreadableResult,
)
from stand.model.lacks import Lack
from stand.reports.wording import limits
from stand.reports.wording.limits import limit_named
from stand.reports.wording.phrases import people


def line_of(check: Check, folder: str | None = None) -> str:
    return describe(check.facts, check, as_argument(folder))


def brief_line_of(check: Check, folder: str | None) -> str:
    is_limit = isinstance(check.facts, LimitFacts)
    return (is_limit and limits.only_the_bound(check)) or line_of(check, folder)


@singledispatch
def describe(facts: Facts, check: Check, where: str) -> str:
    """Each kind of facts registers its line here. `where` names the results in a command."""
    raise TypeError(f"{type(facts).__name__} has no wording")


describe.register(LimitFacts, limits.limit_line)
describe.register(AttacksLetIn, limits.attacks_line)


def as_argument(folder: str | None) -> str:
    return "" if folder is None else f' "{folder}"' if " " in folder else f" {folder}"


@describe.register
def _threshold(facts: NoThreshold, check: Check, where: str) -> str:
    if facts.lack is None:
        return "No algorithm has figures to judge."
    if facts.by_margin:
        return "No threshold is safe for a gallery so far beyond the data. Test more people."
    if facts.unanswered > 0.5:
        return (
            f"{percent(facts.unanswered)} of the tests have no answer. Check the rule and the "
            "gate, and see stand.log."
        )
    if facts.lack is Lack.NO_THRESHOLD and facts.far_max is not None:
        mend = f" Try a better algorithm, or look for wrong labels: `stand audit{where}`"
        kept = f"keeps the FAR within {percent(facts.far_max)}"
        if facts.needs not in (None, Code.FAR):
            kept = f"meets {limit_named(facts.needs or Code.FAR)}"
        return f"Only turning everyone away {kept}." + (
            "" if check.cause is Cause.PREPROCESSING else mend
        )
    return f"It has {facts.lack.reason}."


@describe.register
def _most_rejected(facts: MostRejected, check: Check, _: str) -> str:
    mend = " Try a better algorithm, more photos a person, or a laxer FAR."
    is_set_up_wrongly = check.cause is Cause.PREPROCESSING
    lead = f"To meet {limit_named(facts.needs)}, it" if facts.needs else "It"
    return f"{lead} turns most of the right people away.{'' if is_set_up_wrongly else mend}"


@describe.register
def _collision(facts: Collision, *_: object) -> str:
    strict, lax = (limit_named(p.code, facts.gallery, p.of) for p in (facts.strict, facts.lax))
    # Each is rounded away from the other, so that the printed number still does what is said.
    needed, allowed = (
        _rounded(pull.threshold, up=(pull is facts.strict) != facts.is_distance)
        for pull in (facts.strict, facts.lax)
    )
    more, less = ("or less", "over") if facts.is_distance else ("or more", "under")
    return (
        f"No threshold meets all limits: {strict} needs {needed} {more}, and {lax} needs one "
        f"{less} {allowed}."
    )


def _rounded(threshold: float, up: bool) -> str:
    digits = Context(4, ROUND_CEILING if up else ROUND_FLOOR).create_decimal(repr(threshold))
    return f"{float(digits):g}"


@describe.register
def _margin(facts: RestsOnMargin, *_: object) -> str:
    return (
        "This gallery is beyond the data, so the threshold has a margin beyond the highest scores "
        "that were seen."
    )


@describe.register
def _set_by_attacks(facts: SetByAttacks, *_: object) -> str:
    cost = ""
    if facts.frr > facts.frr_without:
        cost = f", which turns away {percent(facts.frr)} in place of {percent(facts.frr_without)}"
    return (
        f"The limit on attacks sets this threshold{cost}. A matcher is a weak defence against "
        "attacks: add a liveness check."
    )


@describe.register
def _one_photo(facts: DecidingPhoto, _: Check, where: str) -> str:
    effect = f"turn away {percent(facts.frr_without)}, not {percent(facts.frr)}"
    if facts.name:
        return (
            f"One photo, {facts.image}, decides the ranking. Without it, {facts.name} would rank "
            f"higher than this one, and {effect}. Check whom it shows."
        )
    return (
        f"One photo, {facts.image}, sets this threshold. Without it, the threshold "
        f"{facts.threshold_without} would {effect}. Check whom it shows."
    )


@describe.register
def _passed_over(facts: PassedOver, *_: object) -> str:
    return (
        f"{facts.name} ranks higher as measured, but at its own threshold to deploy it turns away "
        f"{percent(facts.frr)}."
    )


@describe.register
def _no_figures(facts: NoFigures, *_: object) -> str:
    return "It has no figures here, so it has not met the limits."


@describe.register
def _unreadable(facts: UnreadableResult, *_: object) -> str:
    return f"The result of {facts.name} cannot be read. {facts.error}"


@describe.register
def _warning(facts: StoredWarning, *_: object) -> str:
    return f"{facts.name} may rank too low. {facts.warning}" if facts.name else facts.warning


@describe.register
def _suspect_labels(facts: SuspectLabels, _: Check, where: str) -> str:
    return (
        f"{counted(facts.count, 'label looks', 'labels look')} wrong; put right, "
        f"{percent(facts.frr_without)} might be turned away: `stand audit{where}`"
    )


@describe.register
def _one_pair(facts: DecidingPair, _: Check, where: str) -> str:
    return (
        f"One pair of people, {' and '.join(facts.names)}, sets this threshold; without them "
        f"{percent(facts.frr_without)} might be turned away: `stand audit{where}`"
    )


@describe.register
def _copies_left_out(facts: CopiesLeftOut, *_: object) -> str:
    count = counted(facts.count, "copy of another image is", "copies of other images are")
    return f"{count} left out, such as {facts.example}."


@describe.register
def _copies(facts: Copies, _: Check, where: str) -> str:
    return (
        f"The figures may be flattered by at least {counted(facts.count, 'copied photo')}: "
        f"`stand audit{where}`"
    )


@describe.register
def _failed_calls(facts: FailedCalls, *_: object) -> str:
    return (
        f"{counted(facts.count, 'call')} ended in {' or '.join(facts.kinds)}, and counted as "
        "rejections. See stand.log."
    )


@describe.register
def _one_person(facts: OnePerson, *_: object) -> str:
    return (
        f"One person, {facts.name}, has {facts.share:.0%} of the trials behind the "
        f"{'FRR' if facts.side == 'genuine' else 'FAR'}, so it says little about the others."
    )


@describe.register
def _not_applied(facts: PoliciesNotApplied, *_: object) -> str:
    return (
        f"{counted(facts.count, 'policy', 'policies')} could not be applied: {facts.lack.reason}."
    )


@describe.register
def _groups_differ(facts: GroupsDiffer, *_: object) -> str:
    what = "turned away" if facts.rate == "frr" else "mistaken for each other"
    return (
        f"People with {facts.column} = {facts.group} are {what} more often: {percent(facts.value)} "
        f"against {percent(facts.others)}."
    )


@describe.register
def _excluded(facts: Excluded, *_: object) -> str:
    parts = []
    if facts.images:
        parts.append(f"left out {counted(len(facts.images), 'image')} ({first_few(facts.images)})")
    if facts.joined:
        parts.append(f"took {counted(facts.joined, 'subject')} for other names of someone else")
    return f"--exclude {' and '.join(parts)}."


@describe.register
def _changed(facts: ChangedRequirements, *_: object) -> str:
    def text(name: str, value: Any) -> str:
        if value is None or value is False:
            return "none"
        if name in ("far_max", "frr_max", "confidence"):
            return percent(value)
        if name == "require":
            return ", ".join(
                f"{n} {limits.amount(Code(n.replace('_', '-')), most)}"
                for n, most in value.clauses.items()
            )
        if name in ("baseline", "as_measured"):
            return "given"
        return f"{value:.6g}" if isinstance(value, float) else str(value)

    changes = (
        f"--{name.replace('_', '-')}"
        + ("" if new is True else f" {text(name, new)} (the run had {text(name, old)})")
        for name, (old, new) in facts.changes.items()
    )
    return f"Using {', '.join(changes)}."


@describe.register
def _forgotten(facts: Forgotten, *_: object) -> str:
    return f"Since the run, `stand forget` took out {people(facts.people)}."


@describe.register
def _independent(facts: StatedIndependent, *_: object) -> str:
    return "The bounds take every score as an independent trial, as --independent stated."


@describe.register
def _best_of(facts: BestOfPolicies, *_: object) -> str:
    return f"Taking the best of {facts.policies} policies has widened the bounds."


@describe.register
def _close_call(facts: CloseCall, *_: object) -> str:
    where = " with the tested gallery" * facts.is_beyond_the_data
    return f"Its lead over {facts.next} is too close to call{where}."


@describe.register
def _others_fail(facts: OthersFail, *_: object) -> str:
    def missed(name: str) -> str:
        return " and ".join(limit_named(code, facts.gallery) for code in facts.failing[name])

    def named(name: str) -> str:
        rank = ", which ranks higher," if name in facts.better else ""
        return f"{name}{rank} fails {missed(name)}"

    names = list(facts.failing)
    if names[1:] and not facts.better and len({tuple(c) for c in facts.failing.values()}) == 1:
        return f"{first_few(names)} fail {missed(names[0])}."
    more = f"; so do {len(names[2:]):,} more" if names[3:] else ""
    return f"{'; '.join(map(named, names[: 2 if more else 3]))}{more}."


@describe.register
def _not_commercial(facts: NotCommercial, *_: object) -> str:
    instead = "For commercial use, compare --only auraface --only sface."
    if facts.instead:
        instead = (
            f"The best here for commercial use is {facts.instead}, with FRR {percent(facts.frr)}."
        )
    return f"Its weights are licensed for {facts.licence} alone. {instead}"


@describe.register
def _others_unproved(facts: OthersUnproved, *_: object) -> str:
    return (
        f"The limits are not proved for {first_few(facts.names)}, which stops a gate in CI. To "
        "judge one algorithm alone, name it."
    )


@describe.register
def _unfinished(facts: Unfinished, *_: object) -> str:
    return f"{first_few(facts.names)} could not finish."


@describe.register
def _crowd_not_used(facts: CrowdNotUsed, *_: object) -> str:
    if facts.is_apart:
        return (
            "The crowd is not used. All or part of it matches your people clearly less than it "
            "matches itself."
        )
    if facts.own is None:
        return "The crowd is not used: a rule that averages frames needs strangers with frames too."
    return (
        f"The crowd is not used. Where {percent(facts.strangers)} of it is taken for one of your "
        f"people, {percent(facts.own)} of your own photos are. Poor photos or relatives do that."
    )


@describe.register
def _enrolled_in_crowd(facts: EnrolledInCrowd, *_: object) -> str:
    named = first_few([f"{image} may be {person}" for image, person in facts.images.items()])
    return f"In the crowd, {named}. If so, take them out of it."


@describe.register
def _more_references(facts: MoreReferences, *_: object) -> str:
    if not facts.have_helped:
        return f"Enrolling more than {facts.most} photos of each person is unlikely to help."
    return (
        f"Enrolling {facts.most} photos of each, and not 1, cut the rejections from "
        f"{percent(facts.frr_with_one)}. To try more: --references-per-person {facts.most + 2}"
    )
