"""The answer: a status, a headline, the two rates, and a line for each thing that matters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from stand.common.text import percent
from stand.metrics.confidence import rarest_seen
from stand.metrics.gallery import ENOUGH_MATCHES
from stand.model.answers import Choice, Obstacle, Ranking, SampleSize, Unranked
from stand.model.decision import ON_REJECTIONS, Check, Code, Decision, Status
from stand.model.figures import OperatingPoint
from stand.model.kinds import Basis, Rates
from stand.model.lacks import Lack
from stand.model.requirements import CONFIDENCE, Tender
from stand.reports.wording.advice import next_line
from stand.reports.wording.checks import line_of
from stand.reports.wording.door import door_lines
from stand.reports.wording.phrases import basis_note, people, rate_names, with_bound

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
    next_step: str | None = None

    @property
    def label(self) -> str:
        return self.word or LABELS[self.status]

    def __str__(self) -> str:
        width = max((len(figure.label) for figure in self.figures), default=0)
        figures = (f"  {f.label:{width}}  {f.value} ({f.note})" for f in self.figures)
        lines = (f"  {MARKS[line.status]} {line.text}" for line in self.lines)
        step = [f"  Next: {self.next_step}"] if self.next_step else []
        return "\n".join((f"{self.label}  {self.headline}", *figures, *lines, *step))


def answer_of(decision: Decision, remarks: Sequence[str] = ()) -> Answer:
    point, codes = decision.point, {check.code for check in decision.checks}
    lines = lines_of(decision)
    lines.sort(key=lambda line: line.status is None)
    lines += [Line(None, remark) for remark in remarks]
    scene = f"for {decision.enrolled:,} enrolled" if decision.enrolled else "in one-to-one checks"
    if point is None:
        return Answer(decision.status, "There is nothing to choose from", (), lines)
    if point.threshold is None:
        lacking = "too little data for a" if point.lack is Lack.TOO_FEW_SCORES else "no usable"
        headline = f"{decision.algorithm} has {lacking} threshold"
        return Answer(
            decision.status,
            f"{headline} {scene}" if point.gallery else headline,
            (),
            lines,
            next_step=next_line(decision),
        )
    if (measured := decision.measured) and measured.threshold != point.threshold:
        lines.append(Line(None, _price_of_proof(point, measured)))
    door = [Line(None, text) for text in door_lines(decision)] if point.frr is not None else []
    if decision.policy and door:  # what to configure comes first
        lines.insert(0, door.pop(0))
    lines += door
    if decision.status is Status.PASS and not codes & {*ON_REJECTIONS, Code.RECHECK_FRR}:
        lines.append(Line(None, "Is that many rejections acceptable? Say so with --frr-max."))
    advises = decision.status is not Status.FAIL and Code.RECHECK_FAR not in codes
    if decision.enrolled and not point.gallery and advises:
        lines.append(Line(None, "More enrolled people let more strangers in: give your --gallery."))
    rule = "below" if decision.scores == "distance" else "above"
    at = f"{decision.algorithm} at threshold {point.printed_threshold} (accept {rule}), {scene}"
    return Answer(
        decision.status,
        f"Deploy {at}" if decision.deploy else at,
        _figures(point, "attempts" if decision.frames else "tries"),
        lines,
        next_step=next_line(decision),
    )


def _line(check: Check, folder: str | None) -> Line:
    stated = check.limit or check.code is Code.FAR
    status = check.status if stated or check.status is not Status.PASS else None
    return Line(
        Status.FAIL if check.code is Code.OTHERS_FAIL else status,
        line_of(check, folder),
        check.code,
    )


def _price_of_proof(point: OperatingPoint, measured: OperatingPoint) -> str:
    cost = (point.cost - measured.cost) * 100
    price = f"costs {cost:.3g} points more" if cost > 0 else "costs no more"
    return (
        f"The threshold {measured.printed_threshold} would meet the limit only as measured, and "
        f"turn away {percent(measured.frr)}. The proof {price}."
    )


def _figures(point: OperatingPoint, trials: str) -> list[Figure]:
    far, frr = rate_names(point.rates, point.gallery)
    basis = basis_note(point.basis)
    let_in = _LET_IN[Rates.OPEN_SET if point.crowd and not point.by_pair else point.rates]
    crowd = f", of a crowd of {point.crowd:,}" if point.crowd else ""
    return [
        Figure(let_in, with_bound(point.accepts), f"{far}{basis}{crowd}"),
        Figure("Right people turned away", with_bound(point.rejects), f"{frr}, of {trials}"),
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
    )


def ranking_notes(ranking: Ranking) -> Iterator[str]:
    """Who beats whom, and why the rest have no rank."""
    for better, worse in pairwise(s for s in ranking.standings if s.rank):
        both = f"{better.algorithm} and {worse.algorithm}"
        is_fitted = Basis.EXTRAPOLATED in (better.point.basis, worse.point.basis)
        where = " with the tested gallery" if is_fitted else ""
        if better.beats_next:
            sure = f"({percent(CONFIDENCE)} confidence)"
            yield f"{better.algorithm} beats {worse.algorithm}{where} {sure}."
        elif better.beats_next is None:
            yield f"{both}: too few known subjects to test."
        else:
            yield f"{both}: too close to call{where}."
    yield from (f"{s.algorithm} has {s.point.reason}." for s in ranking.standings if not s.rank)
    yield from (f"{each.algorithm} is not ranked. {each.reason}" for each in ranking.unranked)


def answer_of_choice(choice: Choice) -> Answer:
    remarks = []
    if choice.frr_cost is not None:
        remarks.append(_reach(choice))
    if held := choice.held_out:
        remarks.append(
            f"That is on everyone. Those who were held out of the choice have FAR "
            f"{percent(held.far)} and FRR {percent(held.frr)}."
        )
    return answer_of(choice.decision, [remark for remark in remarks if remark])


def _reach(choice: Choice) -> str:
    """Whom a bound speaks for. Those who try and those who are enrolled are both samples."""
    if choice.people is None:
        return ""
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
        f"They would show about {ENOUGH_MATCHES} false matches at the target, enough to choose by.",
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


def lines_of(decision: Decision) -> list[Line]:
    """A check that passes gets a mark only if it is of a limit."""
    return [_line(check, decision.folder) for check in decision.checks]
