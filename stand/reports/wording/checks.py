"""A line for each check: one fact, and the next step."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from stand.common.text import counted, first_few, percent
from stand.model.changes import Trend
from stand.model.decision import Cause, Check, Code, Status
from stand.model.lacks import Lack
from stand.reports.wording import limits
from stand.reports.wording.phrases import people, with_unit

NAMES = {
    Code.FAULT_TREE: "the fault tree",
    Code.BASELINE: "the baseline",
    Code.UNRANKED: "the limits, since it has no figures",
    Code.CERTIFICATE: "the certificate",
    Code.RECHECK_FAR: "the recheck of its FAR",
    Code.RECHECK_FRR: "the recheck of its FRR",
} | {code: f"the limit on the {limits.name_of(code)}" for code in limits.LIMITS}


INDEPENDENCE = "The bounds take every score as an independent trial, as --independent stated."


def line_of(check: Check, folder: str | None = None) -> str:
    return _LINES[check.code](SimpleNamespace(**check.facts, there=as_argument(folder)), check)


def as_argument(folder: str | None) -> str:
    return "" if folder is None else f' "{folder}"' if " " in folder else f" {folder}"


def _threshold(facts: Any, check: Check) -> str:
    if check.cause is Cause.NO_FIGURE:
        return "No algorithm has figures to judge."
    if facts.lack is Lack.TOO_FEW_SCORES:
        more = limits.more_people(facts, facts.far_max)
        return f"There are too few impostor scores to answer for that gallery. {more}"
    if getattr(facts, "unanswered", 0) > 0.5:
        return (
            f"{percent(facts.unanswered)} of the tests have no answer. Check the rule and the "
            "gate, and see stand.log."
        )
    if facts.lack is Lack.NO_THRESHOLD and hasattr(facts, "far_max"):
        mend = f" Try a better algorithm, or look for wrong labels: `stand audit{facts.there}`"
        return f"Only turning everyone away keeps the FAR within {percent(facts.far_max)}." + (
            "" if check.cause is Cause.PREPROCESSING else mend
        )
    return f"It has {facts.lack.reason}."


def _fault_tree(facts: Any, check: Check) -> str:
    if check.cause is Cause.NOT_RUN:
        return (
            f"The fault tree {facts.source} was not run on it. That takes a plugin and two "
            "databases."
        )
    if getattr(facts, "by_quality", False):
        return (
            f"It has no verdict on {facts.source}, since a tree cannot test a policy that uses "
            "quality."
        )
    if check.status is Status.UNPROVED:
        return (
            f"It has no verdict on {facts.source} at this threshold. Run it again on these terms."
        )
    if check.status is Status.PASS:
        return (
            f'It passes the fault tree. It is weakest under "{facts.weakest}", with '
            f"{percent(facts.share)} recognised."
        )
    if not facts.failed:
        return "It fails the fault tree, since no image can succeed without a threshold."
    failed = first_few([f'"{name}"' for name in facts.failed], 2)
    if check.cause is Cause.OTHER_TERMS:
        return f"It fails the fault tree at this threshold, by its rejections under {failed}."
    return f"It fails the fault tree under {failed}: `stand compare{facts.there} --details`"


def _baseline(facts: Any, check: Check) -> str:
    if check.cause is Cause.NO_FIGURE:
        return f"It cannot be held to its baseline. {facts.error}"
    old, new = ("no threshold" if frr is None else percent(frr) for frr in (facts.old, facts.new))
    moved = f"the FRR stays at {old}" if old == new else f"the FRR goes from {old} to {new}"
    if facts.new_far is not None:
        moved += f", and the FAR from {percent(facts.old_far)} to {percent(facts.new_far)}"
    if facts.broken:
        moved = f"it no longer passes {first_few(facts.broken)} in the fault tree"
    lead = {
        Trend.TOO_CLOSE: f"Against {facts.baseline} it is too close to call",
        Trend.UNTESTABLE: f"There are too few people to test it against {facts.baseline}",
    }.get(facts.verdict, f"It is {facts.verdict} than {facts.baseline}")
    if facts.broken or facts.new_far is not None:
        return f"{lead}: {moved}."
    gallery = " with the tested gallery" if facts.at_tested_gallery else ""
    return f"{lead}: at one measured FAR{gallery}, {moved}."


def _tree_raises_far(facts: Any, _: Check) -> str:
    tested = f"with the {facts.tested:,} enrolled for the test" if facts.tested else "for each pair"
    lead = f'Under "{facts.event}" the FAR rises to {percent(facts.tested_far)} {tested}'
    if not facts.gallery or (facts.gallery == facts.tested):
        return f"{lead}."
    return f"{lead}, which is about {percent(facts.far)} with {facts.gallery:,}."


def _old_threshold(facts: Any, check: Check) -> str:
    effect = f"turn away {percent(facts.frr)}, up from {percent(facts.old_frr)}"
    if facts.lets_in:
        effect = f"let in {percent(facts.far)}"
    return f"Do not keep the old threshold {facts.threshold}: it would {effect}."


def _groups_differ(facts: Any, check: Check) -> str:
    what = "turned away" if facts.rate == "frr" else "mistaken for each other"
    return (
        f"People with {facts.column} = {facts.group} are {what} more often: {percent(facts.value)} "
        f"against {percent(facts.others)}."
    )


def _excluded(facts: Any, check: Check) -> str:
    parts = []
    if facts.images:
        parts.append(f"left out {counted(len(facts.images), 'image')} ({first_few(facts.images)})")
    if facts.joined:
        parts.append(f"joined {counted(facts.joined, 'subject')} to others")
    return f"--exclude {' and '.join(parts)}."


def _changed(facts: Any, check: Check) -> str:
    def text(name: str, value: Any) -> str:
        if value is None or value is False:
            return "none"
        if name in ("far_max", "frr_max", "confidence"):
            return percent(value)
        if name == "require":
            return ", ".join(f"{clause} {limit:g}" for clause, limit in value.clauses.items())
        if name in ("baseline", "as_measured"):
            return "given"
        return f"{value:.6g}" if isinstance(value, float) else str(value)

    changes = (
        f"{name} {text(name, new)} (the run had {text(name, old)})"
        for name, (old, new) in check.facts.items()
    )
    return f"Asked anew: {', '.join(changes)}."


def _others_fail(facts: Any, check: Check) -> str:
    def named(name: str) -> str:
        rank = ", which ranks higher," if name in facts.better else ""
        return f"{name}{rank} fails {' and '.join(NAMES[c] for c in facts.failing[name])}"

    names = list(facts.failing)
    more = f"; so do {len(names[2:]):,} more" if names[3:] else ""
    return f"{'; '.join(map(named, names[: 2 if more else 3]))}{more}."


_LINES: dict[Code, Callable[[Any, Check], str]] = limits.LINES | {
    Code.THRESHOLD: _threshold,
    Code.MOST_REJECTED: lambda _, check: (
        "It turns most of the right people away."
        if check.cause is Cause.PREPROCESSING
        else "It turns most of the right people away. Try a better algorithm, more photos a "
        "person, or a laxer FAR."
    ),
    Code.FAULT_TREE: _fault_tree,
    Code.BASELINE: _baseline,
    Code.UNRANKED: lambda *_: "It has no figures here, so it has not met the limits.",
    Code.UNREADABLE: lambda facts, _: f"The result of {facts.name} cannot be read. {facts.error}",
    Code.MISREAD: lambda facts, _: str(facts.warning),
    Code.PREPROCESSING: lambda facts, _: str(facts.warning),
    Code.SUSPECT_LABELS: lambda facts, _: (
        f"{counted(facts.count, 'label looks', 'labels look')} wrong; put right, "
        f"{percent(facts.frr_without)} might be turned away: `stand audit{facts.there}`"
    ),
    Code.ONE_PAIR: lambda facts, _: (
        f"One pair of people, {' and '.join(facts.names)}, sets this threshold; without them "
        f"{percent(facts.frr_without)} might be turned away: `stand audit{facts.there}`"
    ),
    Code.COPIES: lambda facts, _: (
        f"The figures may be flattered by at least {counted(facts.count, 'copied photo')}: "
        f"`stand audit{facts.there}`"
    ),
    Code.FAILED_CALLS: lambda facts, _: (
        f"{counted(facts.count, 'call')} ended in {' or '.join(facts.kinds)}, and counted as "
        "rejections. See stand.log."
    ),
    Code.ONE_PERSON: lambda facts, _: (
        f"One person, {facts.name}, has {facts.share:.0%} of the {facts.side} trials. Test more "
        "people, or fewer photos of this one."
    ),
    Code.POLICY: lambda facts, _: (
        f"{counted(facts.count, 'policy', 'policies')} could not be applied: {facts.lack.reason}."
    ),
    Code.GROUPS_DIFFER: _groups_differ,
    Code.TREE_ON_AVERAGE: lambda facts, _: (
        f'It passes "{facts.event}" only on average, with {facts.recognized:,} of {facts.images:,} '
        f"at {facts.parameter} {with_unit(facts.value, facts.unit)}."
    ),
    Code.TREE_RAISES_FAR: _tree_raises_far,
    Code.OLD_THRESHOLD: _old_threshold,
    Code.CHANGED: _changed,
    Code.EXCLUDED: _excluded,
    Code.FORGOTTEN: lambda facts, _: (
        f"Since the run, `stand forget` took out {people(facts.people)}."
    ),
    Code.UNUSED_DISTRACTORS: lambda facts, _: str(facts.warning),
    Code.CLOSE_CALL: lambda facts, _: f"Its lead over {facts.next} is too close to call.",
    Code.OTHERS_FAIL: _others_fail,
    Code.OTHERS_UNPROVED: lambda facts, _: (
        f"The limits are not proved for {first_few(facts.names)}."
    ),
    Code.OTHERS_SET_UP_WRONGLY: lambda facts, _: f"{facts.name} may rank too low. {facts.warning}",
    Code.INDEPENDENT: lambda *_: INDEPENDENCE,
    Code.UNFINISHED: lambda facts, _: f"{first_few(facts.names)} could not finish.",
}
