"""The page's first screen: what to do, and the few facts that it rests on, in plain words."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from stand.analysis.conditions import hidden_weak_spot, weak_spot
from stand.analysis.diff import needs_new_threshold, passes
from stand.analysis.operating_points import CONFIDENCE
from stand.analysis.sentences import is_settled, one_in, who
from stand.analysis.warnings import far_rise
from stand.common.errors import MISREAD
from stand.common.text import counted, first_few, percent
from stand.model.answers import NOT_TESTED, Ranking, Standing
from stand.model.kinds import Basis, Rates
from stand.model.runs import RecognitionRun

_BASES = {
    Basis.MEASURED: "measured on the tested people",
    Basis.PROJECTED: "projected from the tested people",
    Basis.EXTRAPOLATED: "an estimate beyond what was tested",
}


class Fact(NamedTuple):
    label: str
    value: str
    note: str = ""


class Decision(NamedTuple):
    status: Literal["pass", "unsure", "fail"]
    label: str
    headline: str
    reason: str
    facts: Sequence[Fact] = ()
    trust: Sequence[str] = ()


def decide(ranking: Ranking, runs: Sequence[RecognitionRun]) -> Decision | None:
    """`runs` are those of the standings."""
    if not ranking.standings:
        if not ranking.unranked:
            return None
        names = first_few([each.algorithm for each in ranking.unranked])
        return Decision(
            "fail", "No answer", f"There are no figures for {names}", ranking.unranked[0].reason
        )
    best, run = ranking.standings[0], runs[0]
    if best.rank is None:
        size = (
            f" with {counted(ranking.gallery, 'person', 'people')} enrolled"
            if ranking.gallery
            else ""
        )
        limit = one_in(ranking.far_max, who(best.point)) if ranking.far_max else "none"
        if "too few" in (best.point.reason or ""):
            return Decision(
                "unsure", "Not enough data", f"No threshold can be given{size}", "Test more people."
            )
        reason = f"To let in at most {limit}{size}, each would have to turn everyone away."
        return Decision("fail", "Do not deploy", "No algorithm qualifies", reason)
    at, objection = _at(best), _objection(ranking, best, run)
    facts, (doubts, remarks) = list(_facts(best, run)), _trust(ranking, best, run)
    rule = f"Accept {'distances below' if run.setup.sign < 0 else 'scores above'} the threshold."
    if objection:
        pairs = zip(ranking.standings[1:], runs[1:], strict=True)
        other = next((s for s, own in pairs if s.rank and not _objection(ranking, s, own)), None)
        instead = (
            f" The best that passes is {_at(other)}, which turns away {percent(other.point.frr)}."
            if other
            else ""
        )
        lead = "The most accurate here is" if ranking.standings[1:] else "That is"
        return Decision(
            "fail",
            "Do not deploy",
            f"{best.algorithm} {objection}",
            f"{lead} {at}.{instead}",
            facts,
            doubts + remarks,
        )
    if doubts:
        label = (
            "Not enough data"
            if doubts[0].startswith(("Not settled", "Only an estimate"))
            else "Check first"
        )
        return Decision("unsure", label, f"Best so far: {at}", rule, facts, doubts + remarks)
    settled = (
        f"The data supports the limit of {percent(ranking.far_max)}, for people and photos like "
        "these."
    )
    return Decision("pass", "Deploy", f"Use {at}", rule, facts, [settled, *remarks])


def _at(standing: Standing) -> str:
    return f"{standing.algorithm} at threshold {standing.point.printed_threshold}"


def _objection(ranking: Ranking, standing: Standing, run: RecognitionRun) -> str | None:
    point = standing.point
    if (point.far or 0) > ranking.far_max + 1e-12 and run.setup.threshold is not None:
        return f"lets in more than the limit of {percent(ranking.far_max)}"
    if standing.gate == "fail" and (point.frr or 0) > (ranking.frr_max or 0):
        return f"turns away more than the limit of {percent(ranking.frr_max)}"
    if (point.frr or 0) > 0.5:
        return "turns the right people away more often than not"
    if standing.tree == "fail":
        return "does not hold up in bad conditions"
    if standing.group_gate == "fail":
        return "is not shown to treat all groups alike"
    if any(diff.new == standing.algorithm and not passes(diff) for diff in ranking.diffs):
        return "has lost against the baseline"
    return None


def _facts(standing: Standing, run: RecognitionRun) -> Iterator[Fact]:
    point, noun = standing.point, who(standing.point)
    if point.gallery:
        yield Fact("People enrolled", f"{point.gallery:,}", _BASES[point.basis or Basis.MEASURED])
    elif point.rates is Rates.PER_PAIR:
        yield Fact(
            "People enrolled", "any number", "if each is checked against their own photo only"
        )
    else:
        yield Fact(
            "People enrolled", f"{run.enrolled:,}", "as tested; with more, more strangers get in"
        )
    far, frr = ("FPIR", "FNIR") if point.gallery else ("false accept rate", "false reject rate")
    let_in = (
        one_in(point.far, noun).replace(f" {noun} ", " ").removesuffix(f" of {noun}s")
        if point.far
        else "none seen"
    )
    yield Fact(
        f"{noun.capitalize()}s let in",
        let_in,
        f"{far} {percent(point.far)}, perhaps up to {percent(point.far_high)}",
    )
    yield Fact(
        "Right people turned away",
        f"{percent(point.frr)} of tries",
        f"{frr}; perhaps up to {percent(point.frr_high)}",
    )
    tree = run.fault_tree
    if standing.tree == NOT_TESTED:
        yield Fact(
            "Weakest condition", "not tested", "at this threshold; run it again with --faults"
        )
    elif tree is None or (event := tree.weakest) is None:
        yield Fact(
            "Weakest condition", "not tested", "a fault tree would test bad light, blur and more"
        )
    else:
        spot = hidden_weak_spot(tree) if tree.verdict == "pass" else weak_spot(event)
        event = spot.event if spot else event
        share = percent((event.recognized or 0) / (event.samples or 1))
        yield Fact(
            "Weakest condition",
            event.name,
            f"{share} recognised" + (f", and {spot}" if spot else ""),
        )


def _trust(
    ranking: Ranking, standing: Standing, run: RecognitionRun
) -> tuple[list[str], list[str]]:
    """Doubts, which withhold a plain yes, and remarks, which do not."""
    point, setup, doubts, remarks = standing.point, run.setup, list[str](), list[str]()
    worst = f"as many as {one_in(point.far_high or 1, who(point))} may get in"
    if point.basis is Basis.EXTRAPOLATED:
        doubts.append(f"Only an estimate: {worst}. Test more people.")
    elif (point.far_low or 0) > ranking.far_max:
        doubts.append("The data shows clearly that it is over the limit.")
    elif not is_settled(point, CONFIDENCE):
        doubts.append(
            f"Not settled: {worst}, against a limit of {percent(ranking.far_max)}. Test more "
            "people."
        )
    if setup.partial and point.rates is Rates.PER_TEST:
        doubts.append("Its answers leave candidates out, so far more strangers may get in.")
    if setup.leaked:
        serious = setup.leaked > 0.02 * (point.genuine_trials or 0)
        (doubts if serious else remarks).append(
            f"Flattered by {counted(setup.leaked, 'test photo')} copied from the enrolled ones."
        )
    if setup.suspects:
        doubts.append(
            f"{counted(setup.suspects, 'label')} may be wrong, and would move the figures; see "
            "`stand audit`."
        )
    if any(MISREAD in note.text for note in run.warnings):
        doubts.append("The input may have been misread; see the warning below.")
    if standing.tree == NOT_TESTED:
        doubts.append("It has no verdict on bad conditions at this threshold.")
    elif standing.tree == "pass" and run.fault_tree:
        if hidden_weak_spot(run.fault_tree):
            doubts.append("It passes bad conditions only on average.")
        doubts += far_rise(run, point, by_name=True)
    for diff in ranking.diffs:
        if diff.new == run.algorithm and diff.at_old_threshold and needs_new_threshold(diff):
            remarks.append(
                "Do not keep the old threshold: it would let in "
                f"{percent(diff.at_old_threshold.far)}."
            )
    if setup.excluded or setup.joined:
        remarks.append(
            f"{counted(setup.excluded or 0, 'image')} left out and "
            f"{counted(setup.joined or 0, 'subject')} joined on request."
        )
    if any(s and s.differs for each in standing.disparities for s in (each.fnmr, each.fmr)):
        remarks.append("Some groups of people fare worse than others.")
    if standing.beats_next is False:
        remarks.append(f"Its lead over {ranking.standings[1].algorithm} is too close to call.")
    return doubts, remarks
