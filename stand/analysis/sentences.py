"""Sentences that a ranking and a chosen threshold share, in a door owner's words."""

import math

from stand.common.text import counted, percent
from stand.metrics.confidence import trials_needed
from stand.metrics.gallery import ENOUGH_MATCHES, share_for
from stand.model.figures import OperatingPoint
from stand.model.kinds import Basis, Rates, RunKind
from stand.model.runs import RecognitionRun

SETTLED = 2
"""A FAR is settled when its interval ends within this many times its target."""
_ERRORS_THAT_SETTLE = 10


def one_in(share: float, noun: str = "stranger") -> str:
    if share > 0.25:
        return f"{share:.0%} of {noun}s"
    return f"1 {noun} in {float(f'{1 / max(share, 1e-15):.2g}'):,.0f}"


def at_threshold(run: RecognitionRun, point: OperatingPoint) -> str:
    rule = "distances below" if run.setup.sign < 0 else "scores above"
    return f"{run.algorithm} at threshold {point.printed_threshold} (accept {rule} it)"


def verdict(run: RecognitionRun, point: OperatingPoint, confidence: float) -> str:
    """Recommend a threshold only if the data settles its FAR. Otherwise lead with what is known."""
    if is_settled(point, confidence):
        return f"Use {at_threshold(run, point)}. {outcome(run, point)}"
    noun, name = who(point), _far_name(point)
    known = f"as many as {one_in(point.far_high or 1, noun)} may get in"
    known += f" ({name} up to {percent(point.far_high)})"
    if point.basis is Basis.EXTRAPOLATED:
        lead, seen = "Only an estimate", f"An extrapolation suggests {at_threshold(run, point)}"
        seen += f", for about {one_in(point.far or 0, noun)}"
    else:
        lead, seen = "Not settled", f"The best on this data is {at_threshold(run, point)}"
        seen += f", which let in {point.false_accepts:,} of {point.impostor_trials:,}"
        seen += " comparisons" if point.gallery or point.rates is Rates.PER_PAIR else " tries"
    return (
        f"{lead}: {_scene(run, point)}, {known}.{_what_settles(run, point, confidence)} {seen}; "
        f"{_turned_away(point)}."
    )


def outcome(run: RecognitionRun, point: OperatingPoint, bounded: bool = False) -> str:
    """What a threshold does, with the end of its interval unless a proved bound will follow."""
    scene, noun, name = _scene(run, point), who(point), _far_name(point)
    most = one_in(point.far_high or 1, noun)
    let_in = f"no {noun} got in, but as many as {most} may ({name} up to {percent(point.far_high)})"
    if point.basis is Basis.EXTRAPOLATED and (point.far or 0) < (point.far_high or 0) / 100:
        let_in = f"the data cannot show how few {noun}s get in, but as many as {most} may"
        let_in += f" ({name} up to {percent(point.far_high)})"
    elif point.far:
        about = {Basis.PROJECTED: "at most about", Basis.EXTRAPOLATED: "an estimated"}
        upper = "" if bounded else f", and perhaps up to {percent(point.far_high)}"
        gets = "gets" if point.far <= 0.25 else "get"
        let_in = f"{about.get(point.basis or Basis.MEASURED, 'about')} {one_in(point.far, noun)}"
        let_in += f" {gets} in ({name} {percent(point.far)}{upper})"
    elif bounded:
        let_in = f"no {noun} got in"
    return f"{scene[0].upper()}{scene[1:]}, {let_in}; {_turned_away(point)}."


def is_settled(point: OperatingPoint, confidence: float) -> bool:
    if point.basis is Basis.EXTRAPOLATED:
        return False
    if point.far_max is None:  # no FAR was asked for, so its own value is the claim
        return (point.far_high or 1) <= max(SETTLED * (point.far or 0), 0.01)
    lacking = shortfall(point, point.far_max, confidence)
    return not lacking and (point.far_high or 1) <= SETTLED * point.far_max


def _scene(run: RecognitionRun, point: OperatingPoint) -> str:
    if point.gallery:
        return f"with {counted(point.gallery, 'person', 'people')} enrolled ({point.basis})"
    if point.rates is Rates.PER_PAIR:
        return "in one-to-one checks"
    return f"with the {counted(run.enrolled, 'person', 'people')} enrolled here"


def who(point: OperatingPoint) -> str:
    return "impostor" if point.rates is Rates.PER_PAIR else "stranger"


def _far_name(point: OperatingPoint) -> str:
    return "FPIR" if point.gallery else f"{point.rates} FAR"


def _turned_away(point: OperatingPoint) -> str:
    if point.frr is None:
        return "no test shows an enrolled person"
    name = "FNIR" if point.gallery else "FRR"
    return (
        f"the right people are turned away in {percent(point.frr)} of tries ({name}, and perhaps "
        f"up to {percent(point.frr_high)})"
    )


def _what_settles(run: RecognitionRun, point: OperatingPoint, confidence: float) -> str:
    if not (point.far_max and point.effective_trials):
        return ""
    share, lead = (
        share_for(point.far_max, point.gallery or 1),
        f" Settling {percent(point.far_max)}",
    )
    errors = ENOUGH_MATCHES if point.gallery else _ERRORS_THAT_SETTLE
    factor, about = max(1.5, errors / share / point.effective_trials), "about"
    if point.gallery and run.enrolled:
        return f"{lead} would take about {_more_people(run, factor)}."
    if shortfall(point, point.far_max, confidence):
        factor, about = (trials_needed(share, confidence) or 0) / point.effective_trials, "at least"
    more = "pairs" if point.rates is Rates.PER_PAIR or point.gallery else "people"
    return f"{lead} would take {about} {_times(factor)} times as many {more}."


def _more_people(run: RecognitionRun, factor: float) -> str:
    """Comparisons grow with the tested people times all who are enrolled."""
    extra, people = run.distractors, run.enrolled - run.distractors
    needed = (math.sqrt(extra**2 + 4 * factor * people * run.enrolled) - extra) / 2
    more, added = (math.ceil(float(f"{n:.2g}")) for n in (needed, (factor - 1) * run.enrolled))
    text = f"{max(more, people + 1):,} people instead of {people:,}"
    if run.kind is RunKind.IDENTIFICATION:
        text += f", or {added:,} {'more ' * bool(extra)}distractors"
    return text


def _times(factor: float) -> str:
    factor = math.ceil(10 * factor) / 10
    return f"{factor:,.{int(factor < 10)}f}"


def gallery_shortfall(run: RecognitionRun, point: OperatingPoint, confidence: float) -> str:
    assert point.far_max is not None and point.gallery and point.effective_trials
    needed = trials_needed(share_for(point.far_max, point.gallery), confidence)
    if needed is None:
        return "No amount of data can show that a FAR is 0; it can only show a small one."
    factor = needed / point.effective_trials
    more = f"{_times(factor)} times as many scores"
    return (
        f"To prove an FPIR of {percent(point.far_max)} for {point.gallery:,} enrolled people, with "
        f"{percent(confidence)} confidence, takes {needed:,} independent comparisons with no false "
        f"match. This test's {point.impostor_trials:,} tell as much as "
        f"{math.floor(point.effective_trials):,}. It needs at least "
        f"{_more_people(run, factor) if run.enrolled else more}."
    )


def reservations(run: RecognitionRun, point: OperatingPoint) -> list[str]:
    """Sentences for what nobody should miss who reads only the closing sentence."""
    sentences = []
    if run.setup.partial and point.rates is Rates.PER_TEST:
        sentences.append(
            "Its real FAR may be far higher, since its answers leave candidates out "
            "(--rates open-set is exact)."
        )
    if run.setup.leaked:
        tests = counted(run.setup.leaked, "test")
        sentences.append(
            f"These figures are flattered by {tests} whose picture is also a reference."
        )
    if left_out := [
        f"{verb} {counted(count, noun)}{rest}"
        for verb, count, noun, rest in (
            ("leave out", run.setup.excluded, "image", ""),
            ("join", run.setup.joined, "subject", " to others"),
        )
        if count
    ]:
        sentences.append(f"These figures {' and '.join(left_out)}, as --exclude asked.")
    if (point.frr or 0) > 0.5:
        sentences.append("That turns the right people away more often than not.")
    return sentences


def shortfall(point: OperatingPoint, far: float, confidence: float) -> str | None:
    """Say so if not even a test without one false accept would prove the target."""
    if point.effective_trials is None or point.impostor_trials is None or point.gallery:
        return None
    needed = trials_needed(far, confidence)
    if needed is None:
        return "No amount of data can show that a FAR is 0; it can only show a small one."
    if point.effective_trials >= needed:
        return None
    have = f"This test has {counted(point.impostor_trials, 'impostor trial')}"
    if (effective := math.floor(point.effective_trials)) < point.impostor_trials:
        have += (
            ", but one person's trials are alike, so they tell only as much as "
            f"{counted(effective, 'independent one')}"
        )
    # Pairs grow faster than people do.
    more = "trials, from more people" if point.rates is Rates.PER_PAIR else "people"
    return (
        f"The data cannot show {'an' if point.rates is Rates.OPEN_SET else 'a'} {point.rates} FAR "
        f"of {percent(far)} with {percent(confidence)} "
        f"confidence: that takes {needed:,} independent trials with no error. {have}. It needs "
        f"at least {_times(needed / point.effective_trials)} times as many {more}."
    )
