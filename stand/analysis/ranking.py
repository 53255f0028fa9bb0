"""Which algorithm to deploy: lowest FRR within the FAR, then lowest FAR."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Self

from stand.analysis.answer import closing_answer
from stand.analysis.enrolment import enrolments
from stand.analysis.gallery import Galleries, point_for
from stand.analysis.groups import disparities
from stand.analysis.operating_points import CONFIDENCE, group_rates
from stand.analysis.peers import peers_of_newest
from stand.analysis.sentences import shortfall
from stand.common.progress import notice
from stand.metrics.comparison import as_independent, frr_margin
from stand.metrics.gallery import share_for
from stand.model.answers import NOT_TESTED, Ranking, Standing, Unranked
from stand.model.figures import OperatingPoint
from stand.model.kinds import Basis, Rates, RunKind
from stand.model.result import Result
from stand.model.runs import FailedRun, RecognitionRun, as_result, recognition_runs, runs_of
from stand.model.verdicts import FaultTree
from stand.project import Project
from stand.scores.comparisons import Comparisons, NoSuchRates
from stand.scores.stored import keeping_scores_open, open_scores


@dataclass(frozen=True)
class Question:
    """What a ranking is asked. The newest run supplies `rates` and `far_max` if they are None,
    and with the `rates` its `gallery`."""

    rates: Rates | None = None
    far_max: float | None = None
    frr_max: float | None = None
    protocol: RunKind | None = None
    gallery: int | None = None
    threshold: float | None = None
    group_ratio_max: float | None = None
    references_per_person: tuple[int, ...] = ()
    fuse: str | None = None

    @classmethod
    def of(
        cls, project: Project, rates: Rates | None, far: float | None, kind: RunKind | None
    ) -> Self:
        asked = project.gallery, project.threshold, project.group_ratio_max
        return cls(
            rates, far, project.frr_max, kind, *asked, project.references_per_person, project.fuse
        )


def contenders(
    results: Sequence[Result], protocol: RunKind | None
) -> dict[str, RecognitionRun | FailedRun]:
    """Each algorithm's run under `protocol` (by default the newest run's), or else its newest."""
    attempts = [runs for runs in map(recognition_runs, results) if runs]
    if protocol is None and attempts:
        every = (run for runs in attempts for run in runs)
        protocol = max(every, key=lambda run: run.created).kind
    chosen = (next((run for run in runs if run.kind is protocol), runs[0]) for runs in attempts)
    return {run.algorithm: run for run in chosen}


@keeping_scores_open()
def rank(results: Sequence[Result], question: Question | None = None) -> Ranking:
    """Rank the runs that share the newest one's data."""
    question = question or Question()
    entered = contenders(results, question.protocol)
    runs = {name: run for name, run in entered.items() if isinstance(run, RecognitionRun)}
    peers = peers_of_newest([run for run in runs.values() if question.protocol in (None, run.kind)])
    newest = peers[-1].setup if peers else None
    rates = question.rates or (newest.rates if newest else Rates.PER_TEST)
    far_max = (newest.far_max if newest else 0.01) if question.far_max is None else question.far_max
    gallery = question.gallery or (newest.gallery if newest and not question.rates else None)
    question = replace(question, rates=rates, far_max=far_max, gallery=gallery)
    trees = [run.fault_tree for run in peers if run.fault_tree]

    def comparisons(name: str) -> Comparisons:
        return open_scores(runs[name])

    standings, unranked = [], []
    for name, run in entered.items():
        if isinstance(run, FailedRun):
            unranked.append(Unranked(name, run.reason))
        elif reason := _obstacle(run, peers, rates):
            unranked.append(Unranked(name, reason))
        else:
            asked = rates, far_max, gallery, question.threshold
            point = _stored_point(run, *asked) or point_for(comparisons(name), *asked)
            if point.impostor_trials is None:
                lacking = f"rates for a gallery of {gallery:,}" if gallery else f"{rates} rates"
                unranked.append(Unranked(name, f"It has no {lacking}: {point.reason}."))
                continue
            standing = _standing(run, point, question, _tree_verdict(run, point, trees))
            standings.append(_in_detail(standing, run, question, partial(comparisons, name)))
    standings.sort(key=lambda s: (s.point.frr is None, s.point.frr, s.point.far, s.algorithm))
    usable = [s for s in standings if s.point.threshold is not None]
    for index, (better, worse) in enumerate(pairwise(usable)):
        if Basis.EXTRAPOLATED not in (better.basis, worse.basis):
            pair = comparisons(better.algorithm), comparisons(worse.algorithm)
            if (margin := lead_margin(*pair, rates, far_max, gallery)) is not None:
                lead = (worse.point.frr or 0) - (better.point.frr or 0)
                usable[index] = replace(better, beats_next=lead > margin)
    usable = [replace(standing, rank=number) for number, standing in enumerate(usable, start=1)]
    standings[: len(usable)] = usable
    ranking = Ranking(
        "",
        usable[0].algorithm if usable else None,
        usable[0].point.threshold if usable else None,
        rates,
        far_max,
        question.frr_max,
        shortfall(standings[0].point, far_max, CONFIDENCE) if standings else None,
        tuple(standings),
        tuple(unranked),
        tuple(_led_by(result, entered.get(result.algorithm)) for result in results),
        gallery,
        question.group_ratio_max,
    )
    given = question.threshold is not None
    return replace(ranking, answer=closing_answer(ranking, runs, comparisons, given))


def ranked_runs(ranking: Ranking) -> list[RecognitionRun]:
    """The run behind each standing. A ranking's results are led by the runs that it ranked."""
    leading = {result.algorithm: runs_of(result)[0] for result in ranking.results}
    runs = (leading[standing.algorithm] for standing in ranking.standings)
    return [run for run in runs if isinstance(run, RecognitionRun)]


def lead_margin(
    first: Comparisons,
    second: Comparisons,
    rates: Rates,
    far_max: float,
    gallery: int | None,
    anonymous: bool = False,
) -> float | None:
    """How far apart two FRRs must be to differ beyond chance. None if the data allows no test.

    With `anonymous`, each score that names nobody stands for a person of its own.
    """
    ours, theirs = (
        Galleries(each).reaching(far_max, gallery).trials if gallery else each.trials(rates)
        for each in (first, second)
    )
    if anonymous and not (ours.named or theirs.named):
        ours, theirs = map(as_independent, (ours, theirs))
    return frr_margin(ours, theirs, share_for(far_max, gallery) if gallery else far_max, CONFIDENCE)


def _stored_point(
    run: RecognitionRun, rates: Rates, far_max: float, gallery: int | None, at: float | None
) -> OperatingPoint | None:
    setup, point = run.setup, run.operating_point(rates)
    if gallery or at is not None:
        same = (setup.rates, setup.far_max, setup.gallery, setup.threshold) == (
            rates,
            far_max,
            gallery,
            at,
        )
        return run.deployment if same else None
    return point if point.far_max == far_max and point.impostor_trials is not None else None


def _in_detail(
    standing: Standing, run: RecognitionRun, question: Question, opened: Callable[[], Comparisons]
) -> Standing:
    """Add what needs the scores themselves. They are opened only if something does."""
    point = standing.point
    if any(test.groups for test in run.tests):
        groups = run.groups if point == run.operating_point() else group_rates(opened(), point)
        standing = replace(standing, groups=groups, disparities=disparities(opened(), point))
    if question.group_ratio_max is not None:
        ratios = [s.ratio for each in standing.disparities for s in (each.fnmr, each.fmr) if s]
        met = bool(ratios) and max(ratios) <= question.group_ratio_max
        standing = replace(standing, group_gate="pass" if met else "fail")
    if point.gallery:
        curve = Galleries(opened()).curve(point.far_max or 0, point.gallery)
        standing = replace(standing, gallery_curve=curve)
    if question.rates and (question.references_per_person or question.fuse):
        asked = question.references_per_person, question.fuse or "best", question.rates
        try:
            standing = replace(standing, enrolments=enrolments(opened(), *asked, point))
        except NoSuchRates as reason:
            notice(f"{run.algorithm} has no table of enrolments: {reason}.")
    return standing


def _led_by(result: Result, run: RecognitionRun | FailedRun | None) -> Result:
    if run is None or run.kind is result.kind:
        return result
    return as_result(
        [run, *(other for other in runs_of(result) if other.kind is not run.kind)], run
    )


def _obstacle(run: RecognitionRun, peers: Sequence[RecognitionRun], rates: Rates) -> str | None:
    if not any(run is peer for peer in peers):
        if not peers or run.kind is not peers[-1].kind:
            return f"It has only a {run.kind.noun}. To rank that, give --protocol {run.kind}."
        if run.setup.imported != peers[-1].setup.imported:
            return (
                "An import is ranked beside a run only if both name the same subjects and images, "
                "and these do not."
            )
        return "It was tested on other data than the newest result. Run it again to rank it here."
    if (
        run.setup.partial
        and rates is not Rates.OPEN_SET
        and not all(p.setup.partial for p in peers)
    ):
        return (
            "Its answers leave candidates out, so it is ranked against full answers only with "
            "--rates open-set."
        )
    return None


def _tree_verdict(
    run: RecognitionRun, point: OperatingPoint, trees: Sequence[FaultTree]
) -> str | None:
    """A verdict counts only on the newest of the `trees`, and at the threshold that earned it."""
    if (tree := run.fault_tree) is None:
        return NOT_TESTED if run.status == "incomplete" else None
    moved = tree.correct == "success" and tree.threshold != point.threshold
    return NOT_TESTED if moved or tree.fingerprint != trees[-1].fingerprint else tree.verdict


def _standing(
    run: RecognitionRun, point: OperatingPoint, question: Question, verdict: str | None
) -> Standing:
    curve, frr_max = run.sweep(question.rates or point.rates), question.frr_max
    medians = {timing.operation: timing.median for timing in run.timings}
    steps = ["build_template", "compare" if "compare" in medians else "recognize"]
    if run.setup.metric:  # comparing vectors takes next to nothing
        steps = ["embed"]
    met = point.frr is not None and frr_max is not None and point.frr <= frr_max
    # An estimate proves nothing, and a threshold that was given need not meet the FAR.
    met &= point.basis is not Basis.EXTRAPOLATED
    met &= question.threshold is None or (point.far or 0) <= (question.far_max or 0)
    return Standing(
        run.algorithm,
        None,
        point,
        curve.eer if curve else None,
        run.cmc[0].rate if run.cmc else None,
        sum(f.count for f in run.failures if f.kind != "unreadable"),
        sum(medians[step] for step in steps) if medians.keys() >= set(steps) else None,
        verdict,
        None if frr_max is None else "pass" if met else "fail",
        basis=point.basis,
        eer_sampled=bool(curve and curve.eer_sampled),
    )
