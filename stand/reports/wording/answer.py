"""The answer: a status, a headline, the two rates, and a line for each thing that matters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from stand.common.numbers import digits_of
from stand.common.text import percent
from stand.evaluation.sample_size import ENOUGH_MATCHES
from stand.metrics.confidence import rarest_seen
from stand.model.answers import Choice, Obstacle, Ranking, SampleSize, Standing, Unranked
from stand.model.decision import Check, Code, Decision, Status, limits_rejections
from stand.model.facts import CloseCall, LimitFacts
from stand.model.requirements import CONFIDENCE, Tender
from stand.reports.wording.advice import next_line
from stand.reports.wording.checks import brief_line_of, line_of
from stand.reports.wording.door import door_rules, traffic
from stand.reports.wording.limits import name_of
from stand.reports.wording.phrases import basis_note, let_in, people, with_bound

LABELS = {
    Status.PASS: "PASS",
    Status.DOUBTFUL: "DOUBTFUL",
    Status.UNPROVED: "NOT PROVED",
    Status.FAIL: "FAIL",
}
MARKS = {Status.PASS: "✓", Status.DOUBTFUL: "!", Status.UNPROVED: "!", Status.FAIL: "✗", None: "·"}
_FEWEST_ENROLLED = 10
_MARKS_OF_OTHERS: dict[str, Status] = {
    Code.OTHERS_FAIL: Status.FAIL,
    Code.OTHERS_UNPROVED: Status.UNPROVED,
}
_IN_FIGURES = (Code.FAR, Code.FRR)
_OF_OTHERS = (
    Code.OTHERS_FAIL,
    Code.OTHERS_UNPROVED,
    Code.OTHERS_SET_UP_WRONGLY,
    Code.CLOSE_CALL,
    Code.PASSED_OVER,
    Code.UNFINISHED,
    Code.MORE_REFERENCES,
)


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""


class Line(NamedTuple):
    """One with no status is a remark."""

    status: Status | None
    text: str
    code: str | None = None


class Answer(NamedTuple):
    status: Status
    headline: str
    figures: Sequence[Figure]
    lines: Sequence[Line]
    word: str = ""
    """In place of the status's own, where that could be taken for a verdict on the algorithm."""
    next_step: str | None = None
    rules: Sequence[str] = ()
    """What to configure. Unless `rules_are_news`, the headline says as much."""
    rules_are_news: bool = False

    @property
    def label(self) -> str:
        return self.word or LABELS[self.status]

    def __str__(self) -> str:
        width = max((len(figure.label) for figure in self.figures), default=0)
        figures = (f"  {f.label:{width}}  {f.value} ({f.note})" for f in self.figures)
        lines = (f"  {MARKS[line.status]} {line.text}" for line in self.lines)
        step = [f"  Next: {self.next_step}"] if self.next_step else []
        rules = [f"  Configure: {' '.join(self.rules)}"] if self.rules_are_news else []
        return "\n".join((f"{self.label}  {self.headline}", *rules, *figures, *lines, *step))


def answer_of(decision: Decision, remarks: Sequence[str] = (), brief: bool = False) -> Answer:
    """A `brief` one has what does not pass, and only names the limits that do."""
    point, lines = decision.point, _brief_lines(decision) if brief else lines_of(decision)
    lines.sort(key=lambda line: line.status is None)
    lines += [Line(None, remark) for remark in remarks]
    if point is None or point.threshold is None:
        return Answer(decision.status, _headline(decision), (), lines, "", next_line(decision))
    if window := _window(decision):
        lines.append(Line(None, window, "window"))
    if price := _price_of_proof(decision):
        lines.append(Line(None, price))
    rules = [] if point.frr is None else list(door_rules(decision))
    lines += [Line(None, text) for text in traffic(decision)]
    headline = f"Deploy {_headline(decision)}" if decision.deploy else _headline(decision)
    figures, step, is_news = (
        _figures(decision),
        next_line(decision),
        bool(rules and decision.policy),
    )
    return Answer(decision.status, headline, figures, lines, "", step, rules, is_news)


def why_not(other: Standing, decision: Decision) -> str:
    """Of an algorithm that was not chosen."""
    worst = [check for check in other.checks if check.status is other.status is not Status.PASS]
    theirs, ours = other.deployment, decision.point
    lines = [line_of(check, decision.folder) for check in worst[:2]]
    if ours and None not in (theirs.frr, ours.frr):
        lines.insert(
            0,
            f"At its own threshold it turns away {percent(theirs.frr)} of the right people, and "
            f"{decision.algorithm} {percent(ours.frr)}.",
        )
    close = (check.facts.next for check in decision.checks if isinstance(check.facts, CloseCall))
    if other.algorithm in close:
        lines.append("The gap between the two may be chance.")
    return " ".join(lines)


def status_line(decision: Decision) -> Answer:
    """One line, for a command that has a result of its own. It gives the worst check's reason."""
    worst = next((c for c in decision.checks if c.status is decision.status), None)
    if worst is None or decision.status is Status.PASS:
        return Answer(decision.status, _headline(decision), (), ())
    reason = brief_line_of(worst, decision.folder)
    return Answer(decision.status, f"{decision.algorithm or 'The results'}: {reason}", (), ())


def answer_to_sign(decision: Decision) -> Answer:
    """Of one algorithm, with no advice. Its limits stand in a table, and the signer decides."""
    lines = [
        _line(check, decision.folder)
        for check in decision.checks
        if not (check.code in _OF_OTHERS or check.facts.names_a_rival)
        if not isinstance(check.facts, LimitFacts)
    ]
    return Answer(decision.status, _headline(decision), (), lines)


def _headline(decision: Decision) -> str:
    scene = (
        f"for {people(decision.enrolled)} enrolled" if decision.enrolled else "in one-to-one checks"
    )
    if (point := decision.point) is None:
        return "There is nothing to choose from"
    if point.threshold is None:
        return f"{decision.algorithm} has no usable threshold {scene * bool(point.gallery)}".strip()
    side = "below" if decision.scores == "distance" else "above"
    return f"{decision.algorithm} at threshold {point.printed_threshold} (accept {side}), {scene}"


def _brief_lines(decision: Decision) -> list[Line]:
    met = [
        name_of(check.code, check.facts.gallery)
        for check in decision.checks
        if _is_met(check) and isinstance(check.facts, LimitFacts) and check.code not in _IN_FIGURES
    ]
    lines = [
        _line(check, decision.folder)._replace(text=brief_line_of(check, decision.folder))
        for check in decision.checks
        if not _is_met(check)
    ]
    if met:
        lines.append(Line(Status.PASS, f"Proved limits: {', '.join(met)}."))
    return lines


def _is_met(check: Check) -> bool:
    is_a_limit = isinstance(check.facts, LimitFacts) and check.facts.limit is not None
    return check.status is Status.PASS and is_a_limit and not check.cause


def _line(check: Check, folder: str | None) -> Line:
    stated = (check.limit or check.code is Code.FAR) and check.facts.earns_a_tick
    status = check.status if stated or check.status is not Status.PASS else None
    return Line(_MARKS_OF_OTHERS.get(check.code, status), line_of(check, folder), check.code)


def _price_of_proof(decision: Decision) -> str | None:
    point, measured = decision.point, decision.measured
    if not (point and measured) or point.threshold in (None, measured.threshold):
        return None
    cost = (point.cost - measured.cost) * 100
    if cost <= 0 or any(check.code is Code.SET_BY_ATTACKS for check in decision.checks):
        return None
    return (
        f"The threshold {measured.printed_threshold} turns away {cost:.3g} points fewer, but "
        "meets the FAR only as measured."
    )


def _window(decision: Decision) -> str | None:
    if decision.window is None:
        return None
    low, high = (f"{end:.{digits_of(end)}g}" for end in decision.window)
    span = f"at thresholds from {low} to {high}" if low != high else f"at the threshold {low} alone"
    unlimited = "" if limits_rejections(decision.checks) else ", with no limit on the FRR"
    return f"Every limit passes {span}{unlimited}."


def _figures(decision: Decision) -> list[Figure]:
    point = decision.point
    assert point

    def note(name: str, about: str, *codes: Code) -> str:
        facts = (check.facts for check in decision.checks if check.code in codes)
        limits = [each.limit for each in facts if isinstance(each, LimitFacts) and each.limit]
        return f"{name}{about}" + (f"; limit {percent(min(limits))}" if limits else "")

    far, frr = ("FPIR", "FNIR") if point.gallery else ("FAR", "FRR")
    on_far, on_frr = ((Code.FPIR,), (Code.FNIR,)) if point.gallery else ((), ())
    crowd = f", of a crowd of {point.crowd:,}" if point.crowd else ""
    attempts = ", of attempts" if decision.frames else ""
    return [
        Figure(
            let_in(point),
            with_bound(point.accepts),
            note(far, basis_note(point.basis) + crowd, Code.FAR, *on_far),
        ),
        Figure(
            "Right people turned away",
            with_bound(point.rejects),
            note(frr, attempts, Code.FRR, *on_frr),
        ),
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
    yield from _leads(ranking)
    yield from why_unranked(ranking)


def _leads(ranking: Ranking) -> Iterator[str]:
    for better, worse in pairwise(s for s in ranking.standings if s.rank):
        both = f"{better.algorithm} and {worse.algorithm}"
        where = " with the tested gallery" if better.point.margin or worse.point.margin else ""
        if better.beats_next:
            sure = f"({percent(CONFIDENCE)} confidence)"
            yield f"{better.algorithm} beats {worse.algorithm}{where} {sure}."
        elif better.beats_next is None:
            yield f"{both}: too few known subjects to test."
        else:
            yield f"{both}: too close to call{where}."


def why_unranked(ranking: Ranking) -> Iterator[str]:
    yield from (f"{s.algorithm} has {s.point.reason}." for s in ranking.standings if not s.rank)
    yield from (f"{each.algorithm} is not ranked. {each.reason}" for each in ranking.unranked)


def answer_of_choice(choice: Choice, brief: bool = False) -> Answer:
    remarks = []
    if choice.frr_cost is not None and not brief:
        remarks.append(_reach(choice))
    if held := choice.held_out:
        remarks.append(
            f"That is on everyone. Those who were held out of the choice have FAR "
            f"{percent(held.far)} and FRR {percent(held.frr)}."
        )
    return answer_of(choice.decision, [remark for remark in remarks if remark], brief)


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
