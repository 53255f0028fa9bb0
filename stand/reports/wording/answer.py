"""The answer: a status, a headline, the two rates, and a line for each thing that matters."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from stand.common.text import percent
from stand.metrics.confidence import CONFIDENCE, rarest_seen
from stand.metrics.gallery import ENOUGH_MATCHES
from stand.model.answers import Choice, Obstacle, Ranking, SampleSize, Unranked
from stand.model.decision import ON_REJECTIONS, Check, Code, Decision, Status
from stand.model.figures import OperatingPoint
from stand.model.kinds import Basis, Rates
from stand.model.lacks import Lack
from stand.model.requirements import Tender
from stand.reports.wording.changes import worded_diff
from stand.reports.wording.checks import line_of
from stand.reports.wording.door import door_lines
from stand.reports.wording.phrases import one_in, people, rate_names, span

LABELS = {
    Status.PASS: "PASS",
    Status.DOUBTFUL: "DOUBTFUL",
    Status.UNPROVED: "NOT PROVED",
    Status.FAIL: "FAIL",
}
MARKS = {Status.PASS: "✓", Status.DOUBTFUL: "!", Status.UNPROVED: "!", Status.FAIL: "✗", None: "·"}
_LET_IN = {
    Rates.PER_TEST: "Taken for someone else",
    Rates.PER_PAIR: "Impostors let in",
    Rates.OPEN_SET: "Strangers let in",
}
_FEWEST_ENROLLED = 10


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""


class Line(NamedTuple):
    """One with no status is a remark."""

    status: Status | None
    text: str
    code: Code | None = None


class Answer(NamedTuple):
    status: Status
    headline: str
    figures: Sequence[Figure]
    lines: Sequence[Line]
    word: str = ""
    """In place of the status's own, where that could be taken for a verdict on the algorithm."""

    @property
    def label(self) -> str:
        return self.word or LABELS[self.status]

    def __str__(self) -> str:
        width = max((len(figure.label) for figure in self.figures), default=0)
        figures = (f"  {f.label:{width}}  {f.value} ({f.note})" for f in self.figures)
        lines = (f"  {MARKS[line.status]} {line.text}" for line in self.lines)
        return "\n".join((f"{self.label}  {self.headline}", *figures, *lines))


def answer_of(decision: Decision, remarks: Sequence[str] = ()) -> Answer:
    point, codes = decision.point, {check.code for check in decision.checks}
    lines = [_line(check, decision.folder) for check in decision.checks]
    lines.sort(key=lambda line: line.status is None)
    lines += [Line(None, remark) for remark in remarks]
    scene = f"for {decision.enrolled:,} enrolled" if decision.enrolled else "in one-to-one checks"
    if point is None:
        return Answer(decision.status, "There is nothing to choose from", (), lines)
    if point.threshold is None:
        what = (
            "threshold that can be proved"
            if point.lack is Lack.NOT_PROVABLE
            else "usable threshold"
        )
        headline = f"{decision.algorithm} has no {what}"
        return Answer(
            decision.status, f"{headline} {scene}" if point.gallery else headline, (), lines
        )
    door = [Line(None, text) for text in door_lines(decision)] if point.frr is not None else []
    lines = [*door[: bool(decision.policy)], *lines, *door[bool(decision.policy) :]]
    if decision.status is Status.PASS and not codes & {*ON_REJECTIONS, Code.RECHECK_FRR}:
        lines.append(Line(None, "Is that many rejections acceptable? Say so with --frr-max."))
    advises = decision.status is not Status.FAIL and Code.RECHECK_FAR not in codes
    if decision.enrolled and not point.gallery and advises:
        lines.append(Line(None, "More enrolled people let more strangers in: give your --gallery."))
    clause = {Rates.OPEN_SET: Code.FPIR, Rates.PER_PAIR: Code.FMR}.get(point.rates)
    for check in decision.checks:
        if check.code is clause and "high" in check.facts:  # one rate should have one bound
            point = replace(point, far_high=max(check.facts["high"], point.far or 0))
    rule = "below" if decision.scores == "distance" else "above"
    at = f"{decision.algorithm} at threshold {point.printed_threshold} (accept {rule}), {scene}"
    return Answer(
        decision.status,
        f"Deploy {at}" if decision.deploy else at,
        _figures(point, "attempts" if decision.frames else "tries"),
        lines,
    )


def _line(check: Check, folder: str | None) -> Line:
    stated = check.limit or check.code is Code.FAR
    status = check.status if stated or check.status is not Status.PASS else None
    return Line(
        Status.FAIL if check.code is Code.OTHERS_FAIL else status,
        line_of(check, folder),
        check.code,
    )


def _figures(point: OperatingPoint, trials: str) -> list[Figure]:
    assert point.far is not None and point.far_high is not None
    far, frr = rate_names(point.rates, point.gallery)
    let_in = f"about {one_in(point.far)}" if point.far else "none seen"
    if point.basis is Basis.EXTRAPOLATED and point.far < point.far_high / 100:
        let_in = "too few to estimate"
    if point.far < 1:
        let_in += f"; could be {one_in(point.far_high, math.ceil)}"
    basis = f", {point.basis}" if point.basis else ""
    tries = f"{percent(point.frr)} of {trials}"
    return [
        Figure(_LET_IN[point.rates], let_in, f"{far} {percent(point.far)}{basis}"),
        Figure("Right people turned away", tries, f"{frr}; {span(point.frr_low, point.frr_high)}"),
    ]


def worded_ranking(ranking: Ranking) -> Ranking:
    kinds = {result.algorithm: result.kind for result in ranking.results}

    def reason(each: Unranked) -> str:
        kind, lack = kinds[each.algorithm], each.lack.reason if each.lack else ""
        size = f"rates for a gallery of {ranking.gallery:,}" if ranking.gallery else None
        return {
            Obstacle.OTHER_PROTOCOL: (
                f"It has only a {kind.noun}. To rank that, give --protocol {kind}."
            ),
            Obstacle.OTHER_NAMES: "An import is ranked beside a run only if both name the same "
            "subjects and images, and these do not.",
            Obstacle.OTHER_DATA: "It was tested on other data than the newest result. Run it again "
            "to rank it here.",
            Obstacle.PARTIAL: "Its answers leave candidates out, so it is ranked against full "
            "answers only with --rates open-set.",
            Obstacle.NO_RATES: f"It has no {size or f'{ranking.rates} rates'}: {lack}.",
        }.get(each.obstacle, each.reason)

    return replace(
        ranking,
        answer=str(answer_of(ranking.decision)),
        unranked=tuple(replace(each, reason=reason(each)) for each in ranking.unranked),
        diffs=tuple(map(worded_diff, ranking.diffs)),
    )


def ranking_notes(ranking: Ranking) -> Iterator[str]:
    """Who beats whom, and why the rest have no rank."""
    for better, worse in pairwise(s for s in ranking.standings if s.rank):
        both = f"{better.algorithm} and {worse.algorithm}"
        if better.beats_next:
            yield f"{better.algorithm} beats {worse.algorithm} ({percent(CONFIDENCE)} confidence)."
        elif Basis.EXTRAPOLATED in (better.point.basis, worse.point.basis):
            yield f"{both}: estimates allow no verdict."
        elif better.beats_next is None:
            yield f"{both}: too few known subjects to test."
        else:
            yield f"{both}: too close to call."
    yield from (f"{s.algorithm} has {s.point.reason}." for s in ranking.standings if not s.rank)
    yield from (f"{each.algorithm} is not ranked. {each.reason}" for each in ranking.unranked)


def answer_of_choice(choice: Choice) -> Answer:
    remarks = []
    if choice.frr_cost is not None:
        remarks.append(f"That confidence costs {choice.frr_cost * 100:.3g} points of FRR.")
        remarks.append(_reach(choice))
    if held := choice.held_out:
        remarks.append(
            f"That is on everyone. Those who were held out of the choice have FAR "
            f"{percent(held.far)} and FRR {percent(held.frr)}."
        )
    return answer_of(choice.decision, remarks)


def _reach(choice: Choice) -> str:
    """Whom a bound speaks for. Those who try and those who are enrolled are both samples."""
    if choice.people is None:
        return "The scores name no subjects, so the bound takes every trial as independent."
    if (enrolled := choice.people[1]) < _FEWEST_ENROLLED:
        return (
            f"With {people(enrolled)} enrolled, the bound holds against this very base, and says "
            "nothing of others whom you enrol."
        )
    fewer = min(choice.people)
    rarest = percent(rarest_seen(fewer, choice.confidence or CONFIDENCE))
    return f"The bound rests on {people(fewer)}, who may lack a kind of person rarer than {rarest}."


def worded_sample_size(plan: SampleSize, have: int | None) -> SampleSize:
    target = f"a FAR of {percent(plan.far)} in one-to-one checks"
    if plan.gallery > 1:
        target = f"an FPIR of {percent(plan.far)} with {plan.gallery:,} people enrolled"
    lines = [
        f"Test {plan.people:,} people for {target}.",
        f"They would show about {ENOUGH_MATCHES} false matches at the target, which settles it.",
        "Take 3 photos of each, on different days: one to enrol and two to test.",
        f"With luck, {plan.fewest_people:,} could prove it with {percent(plan.confidence)} "
        f"confidence: by {plan.comparisons:,} comparisons with no false match.",
    ]
    if have:
        need = f"would need {plan.distractors:,} distractors" if plan.distractors else "are enough"
        lines.append(f"Your {people(have)} {need}.")
    return replace(plan, answer="\n  ".join(lines))


def worded_tender_size(plan: SampleSize, tender: Tender) -> SampleSize:
    lines = [f"Test {plan.people:,} people, with 3 photos of each, for these requirements."]
    for name, count in plan.clauses.items():
        why = (
            f"for about {ENOUGH_MATCHES} false matches"
            if name in ("fmr", "fpir")
            else "if the true rate is half of that"
        )
        each = " for each kind" if name == "attack" else ""
        lines.append(f"{name} ≤ {percent(tender.clauses[name])}: {people(count)}{each}, {why}.")
    if tender.group_excess:
        lines.append("group_excess can take far more: some hundreds of errors in every group.")
    return replace(plan, answer="\n  ".join(lines))
