"""The rates that tenders ask for, all at one threshold."""

from contextlib import suppress

from stand.analysis.gallery import point_for
from stand.analysis.operating_points import CONFIDENCE, point_at
from stand.metrics.confidence import interval
from stand.model.answers import Rate, Term
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates
from stand.model.result import DISTRACTOR
from stand.model.runs import RecognitionRun
from stand.scores.comparisons import Comparisons, NoSuchRates, Searches

NAMES = ("FMR", "FNMR", "FPIR", "FNIR", "FTE", "FTA")


def terms_at(run: RecognitionRun, comparisons: Comparisons, point: OperatingPoint) -> list[Term]:
    assert point.threshold is not None
    found = _of_pairs(comparisons, point.threshold) | _of_searches(run, comparisons, point)
    subjects = {entry.subject for entry in run.references}
    if people := sum(not subject.startswith(DISTRACTOR) for subject in subjects):
        failed = sum(entry.failed for entry in run.tests)
        found["FTE"] = _share(
            people - run.enrolled + run.distractors, people, "people with no usable reference"
        )
        found["FTA"] = _share(failed, len(run.tests), "test images with no answer", people=False)
    unknown = Rate(None, None, None, note="these scores cannot show it")
    return [Term(run.algorithm, point.printed_threshold, n, found.get(n, unknown)) for n in NAMES]


def _of_pairs(comparisons: Comparisons, threshold: float) -> dict[str, Rate]:
    try:
        trials = comparisons.decidable(Rates.PER_PAIR)
    except NoSuchRates:
        return {}
    level, sweep = threshold * comparisons.sign, trials.sweep
    impostors, genuine = comparisons.completed
    counts = {
        "FMR": (
            sweep.false_accepts(level),
            impostors,
            trials.effective_impostors,
            sweep.impostor_total,
        ),
        "FNMR": (
            genuine - sweep.genuine.above(level),
            genuine,
            trials.effective_genuine,
            sweep.genuine_total,
        ),
    }
    found = {}
    for name, (errors, total, effective, made) in counts.items():
        if total:
            worth = effective(level, CONFIDENCE) * total / made
            ends = interval(errors / total, worth, CONFIDENCE)
            found[name] = Rate(errors, total, errors / total, *ends, "pairs that got a score")
    return found


def _of_searches(
    run: RecognitionRun, comparisons: Comparisons, point: OperatingPoint
) -> dict[str, Rate]:
    assert point.threshold is not None
    if not point.gallery and isinstance(comparisons, Searches):
        with suppress(NoSuchRates):
            comparisons.decidable(Rates.OPEN_SET)
            at = point_at(comparisons, Rates.OPEN_SET, point.threshold * comparisons.sign)
            note = f"searches of {run.enrolled:,} enrolled people"
            fpir = at.false_accepts, at.impostor_trials, at.far, at.far_low, at.far_high
            fnir = at.false_rejects, at.genuine_trials, at.frr, at.frr_low, at.frr_high
            return {"FPIR": Rate(*fpir, f"strangers' {note}"), "FNIR": Rate(*fnir, note)}
        point = point_for(comparisons, Rates.PER_TEST, 0, run.enrolled, point.threshold)
    if not point.basis:
        return {}
    note = f"{point.basis} for {point.gallery:,} enrolled people; the counts are "
    fpir = point.false_accepts, point.impostor_trials, point.far, point.far_low, point.far_high
    fnir = point.false_rejects, point.genuine_trials, point.frr, point.frr_low, point.frr_high
    return {
        "FPIR": Rate(*fpir, note + "comparisons with one other person"),
        "FNIR": Rate(*fnir, note + "tests below the threshold"),
    }


def _share(errors: int, total: int, note: str, people: bool = True) -> Rate:
    """Images of one person fail together, so only a share of people gets an interval."""
    low, high = interval(errors / total, total, CONFIDENCE) if people else (None, None)
    return Rate(errors, total, errors / total, low, high, note)
