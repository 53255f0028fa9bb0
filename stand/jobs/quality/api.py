"""Finding the measures of quality that predict a run's errors."""

from contextlib import suppress
from dataclasses import replace

from stand.api.deciding import rank_named
from stand.api.measures import with_measures_of
from stand.api.public import At, ChosenResult, Config, PathLike, ProtocolName, Share, public
from stand.api.reporting import refresh_report
from stand.common.errors import StandError
from stand.decision.deploying import deployment
from stand.evaluation.evaluation import Evaluations
from stand.jobs.quality.curves import measures_in, ranked_measures
from stand.jobs.quality.gates import best_gate
from stand.jobs.quality.records import Quality
from stand.jobs.quality.retakes import retakes
from stand.jobs.quality.sizes import by_size
from stand.jobs.quality.wording import summary
from stand.model.kinds import Rates, RunKind
from stand.model.lacks import Lacking
from stand.model.requirements import Policy, Requirements
from stand.project import Project
from stand.scores.comparisons import Searches
from stand.store.findings import save_finding
from stand.store.outputs import Output
from stand.store.results import results_folder, writing_to


@public("quality")
def quality(
    project: Project,
    /,
    result: ChosenResult = None,
    *,
    quality: PathLike | None = None,
    columns: str | dict[str, str] | None = None,
    detector: PathLike | None = None,
    at: At = None,
    far_max: Share | None = None,
    protocol: ProtocolName = None,
    plugins: PathLike | None = None,
    config: Config = None,
) -> Quality:
    """Which measures predict the errors of a result, by default the chosen one, and what to do."""
    evaluations = Evaluations()
    # A threshold is in one algorithm's units, so it has no say in which one is meant.
    terms = {key: value for key, value in project.asked_by_options.items() if key != "threshold"}
    named = [] if result is None else [result]
    ranking = rank_named(
        named, project.changed(asked_by_options=terms, options={}), evaluations, protocol
    )
    run = next((run for run in ranking.runs if run.algorithm == ranking.decision.algorithm), None)
    if run is None or not run.tests:
        raise StandError(
            "There are no scores with named images. Run an algorithm with `stand run`."
        )
    run, asked = (
        with_measures_of(run, project, None),
        replace(ranking.requirements, threshold=run.setup.threshold if at is None else at),
    )
    if not (names := measures_in(run.tests)):
        raise StandError(
            f"{run.algorithm} has neither photos nor a column of numbers to measure. Give a "
            "file of "
            "measures as --quality."
        )
    evaluations.scores.describe(run)
    evaluation = evaluations.frames(run)
    door = evaluations.of(run)
    frames, point = evaluation.comparisons, deployment(door, asked)
    if point.threshold is None:  # poor images may be just what stands in the way of one
        point = evaluation.point(Requirements(rates=Rates.PER_PAIR, far_max=asked.far_max))
    if point.threshold is None:
        raise StandError(
            f"{run.algorithm} has {point.reason}. Raise --far-max, or give a threshold --at."
        )
    level = evaluation.level(point)
    measures = ranked_measures(frames, names, level)
    gate, worst = None, []
    sizes, least_size = by_size(frames, level) if isinstance(frames, Searches) else ((), None)
    if isinstance(frames, Searches) and run.kind is RunKind.IDENTIFICATION:
        worst = retakes(door, point, least_size, [measure.name for measure in measures[:2]])
        with suppress(Lacking):
            gate = best_gate(frames, run.setup.chosen or Policy(), asked, names, level)
    found = Quality(
        "",
        run.algorithm,
        run.created,
        point.printed_threshold,
        tuple(measures),
        gate,
        tuple(worst),
        ranking.decision,
        sizes,
        least_size,
    )
    found = replace(found, answer=summary(found))
    with writing_to(home := results_folder(run.path) if run.path else project.out, ()):
        save_finding(found, Output.QUALITY, home)
        refresh_report(home, project, evaluations)
    return found
