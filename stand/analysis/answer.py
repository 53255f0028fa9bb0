"""The closing answer of a ranking, which is what people act on."""

from collections.abc import Callable, Mapping

from stand.analysis.operating_points import CONFIDENCE
from stand.analysis.sentences import at_threshold, outcome, reservations, verdict
from stand.analysis.warnings import (
    breaks_in_places,
    far_rise,
    suspect_labels,
    weakest,
    worse_groups,
)
from stand.common.text import percent
from stand.model.answers import Ranking, Standing
from stand.model.kinds import Basis, Rates
from stand.model.runs import RecognitionRun
from stand.scores.comparisons import Comparisons

LARGER_GALLERY = "A larger gallery lets in more; give --gallery to answer for yours."


def closing_answer(
    ranking: Ranking,
    runs: Mapping[str, RecognitionRun],
    comparisons: Callable[[str], Comparisons],
    given_threshold: bool,
) -> str:
    if not ranking.standings:
        return f"No algorithm qualifies: none has {ranking.rates} rates to rank."
    winner, far_max = ranking.standings[0], percent(ranking.far_max)
    run, point = runs[winner.algorithm], winner.point
    if winner.rank is None:
        lead = (
            f"No algorithm qualifies: none can keep its {ranking.rates} FAR within {far_max} "
            "without rejecting everyone."
        )
        if ranking.gallery:
            lead = (
                f"No algorithm qualifies for {ranking.gallery:,} enrolled people: "
                f"{winner.algorithm} has {winner.point.reason}."
            )
        return " ".join([lead, *suspect_labels(run, point, lambda: comparisons(run.algorithm))])
    if given_threshold:
        side = "above" if (point.far or 0) > ranking.far_max else "within"
        sentences = [f"Tested {at_threshold(run, point)}.", outcome(run, point)]
        sentences.append(f"That is {side} the FAR limit of {far_max}.")
    elif unmet := _unmet(ranking, winner):
        sentences = [f"{unmet} The best is {at_threshold(run, point)}.", outcome(run, point)]
    else:
        sentences = [verdict(run, point, CONFIDENCE)]
    sentences += reservations(run, point)
    if not given_threshold:
        sentences += suspect_labels(run, point, lambda: comparisons(run.algorithm))
    sentences += worse_groups(winner.disparities)
    if winner.beats_next is False:
        sentences.append(f"Its lead over {ranking.standings[1].algorithm} is too close to call.")
    sentences += _about_trees(ranking, runs)
    if point.rates is not Rates.PER_PAIR and not point.gallery:
        sentences.append(LARGER_GALLERY)
    return " ".join(sentences)


def _unmet(ranking: Ranking, winner: Standing) -> str | None:
    if winner.gate == "fail":
        why = ", since an extrapolation passes no gate" * (winner.basis is Basis.EXTRAPOLATED)
        if any(standing.gate == "pass" for standing in ranking.standings):
            return f"The lowest FRR does not pass the gate{why}."
        return f"No algorithm qualifies for FRR ≤ {percent(ranking.frr_max)}{why}."
    if winner.group_gate == "fail":
        return f"{winner.algorithm} does not show a group ratio within {ranking.group_ratio_max:g}."
    if winner.tree == "fail":
        return "The most accurate algorithm does not hold up in bad conditions."
    return None


def _about_trees(ranking: Ranking, runs: Mapping[str, RecognitionRun]) -> list[str]:
    winner, standings = ranking.standings[0], ranking.standings
    run = runs[winner.algorithm]
    if not any(standing.tree for standing in standings):
        return []
    own = "It has no verdict on the newest fault tree at this threshold"
    if winner.tree in ("pass", "fail") and run.fault_tree:
        own = f"It {winner.tree}ed the fault tree"
        own += f", and is {phrase}" if (phrase := weakest(run.fault_tree)) else ""
    if winner.tree == "pass":
        return [f"{own}.", *breaks_in_places(run), *far_rise(run, winner.point)]
    if best := next((s for s in standings if s.tree == "pass" and s.rank), None):
        at = f"{best.algorithm} at threshold {best.point.printed_threshold}"
        passed = f"The best algorithm that passed is {at}."
        return [
            f"{own}.",
            passed,
            *breaks_in_places(runs[best.algorithm]),
            *far_rise(runs[best.algorithm], best.point),
        ]
    none = len(standings) > 1 and all(standing.tree == "fail" for standing in standings)
    return [f"{own}.", *["No algorithm passed."] * none]
