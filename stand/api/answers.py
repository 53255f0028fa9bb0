"""Answers from stored results alone: no plugin runs."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Unpack

from stand.api.combinations import say_what_is_idle
from stand.api.deciding import (
    baselines_of,
    rank_named,
    require_threshold_in_range,
    with_needed_measures,
    with_options,
)
from stand.api.finding import find_run, home_of
from stand.api.public import (
    At,
    Config,
    OneResult,
    PathLike,
    ProtocolName,
    RequirementOptions,
    Results,
    Share,
    public,
)
from stand.api.requirements import resolve
from stand.common.errors import StandError
from stand.common.numbers import error_rate, share
from stand.common.options import Option
from stand.common.progress import notice
from stand.decision.choosing import Aim, choose
from stand.evaluation.evaluation import Evaluations
from stand.evaluation.sample_size import PHOTOS, people_for, plan_sample
from stand.evaluation.thresholds.terms import terms_at
from stand.model.answers import Choice, Ranking, SampleSize, Term
from stand.model.lacks import Lacking
from stand.model.records import Rows
from stand.project import Project
from stand.project.settings import check_seed
from stand.reports.tables.files import write_table
from stand.reports.tables.points import terms_frame, terms_table
from stand.reports.wording.answer import answer_of_choice, worded_sample_size, worded_tender_size


@public("compare")
def compare(
    project: Project,
    /,
    *results: Results,
    protocol: ProtocolName = None,
    config: Config = None,
    **requirements: Unpack[RequirementOptions],
) -> Ranking:
    """Rank results: records, files, folders or algorithms' names; by default, all in results/."""
    return rank_named(results, project, Evaluations(), protocol)


@public("threshold")
def threshold(
    project: Project,
    /,
    result: OneResult,
    *,
    far: Annotated[
        Share | None, Option("The highest FAR to accept.", "RATE", setting="far_max")
    ] = None,
    frr: Annotated[Share | None, Option("The highest FRR to accept.", "RATE")] = None,
    ratio: Annotated[float | None, Option("Where FAR is this many times FRR.", "R")] = None,
    at: At = None,
    held_out: Annotated[
        Share | None, Option("Keep this share of subjects for a check.", "RATE")
    ] = None,
    protocol: ProtocolName = None,
    seed: Annotated[int, Option("For the choice of those subjects.", "N")] = 0,
    config: Config = None,
    **requirements: Unpack[RequirementOptions],
) -> Choice:
    """Choose the threshold that all limits allow, or one for a target FRR or FAR = `ratio` × FRR.

    With `at`, give the rates at that threshold instead.
    """
    at = requirements.get("threshold") if at is None else at
    if sum(goal is not None for goal in (far, frr, ratio, at)) > 1:
        raise StandError("Give only one of --far, --frr, --ratio and --at, as in --far 1%.")
    if held_out is not None and at is not None:
        raise StandError(
            "--held-out checks a threshold that is chosen, so it does not go with --at."
        )
    check_seed(seed)
    frr = None if frr is None else error_rate(frr, "--frr")
    held = None if held_out is None else share(held_out, "--held-out", zero=False, one=False)
    run, evaluations = find_run(result, project, protocol), Evaluations()
    baseline = baselines_of(project, [run.algorithm], run.kind).get(run.algorithm)
    asked = replace(resolve(project, run.kind, [run]), baseline=baseline or run.setup.baseline)
    if (far, frr, ratio) != (None, None, None):
        asked = replace(asked, threshold=None)
    say_what_is_idle(project, [run], asked)
    require_threshold_in_range(run, asked, evaluations)
    run = with_needed_measures(run, project, asked, evaluations)
    try:
        choice = choose(run, asked, Aim(frr, ratio, held, seed), evaluations)
    except Lacking as error:
        others = [curve.rates for curve in run.sweeps if curve.rates != asked.rates]
        mend = f"Try --rates {others[-1]}." if others and held is None else "Add more people."
        what = "rates for that gallery" if asked.gallery else f"{asked.rates} rates"
        raise StandError(f"{run.algorithm} has no {what}: {error}. {mend}") from None
    options = project.typed_requirements
    if at is None and choice.requirements.threshold is not None:
        options = f"{options} --threshold {choice.point.printed_threshold}".strip()
    choice = replace(choice, decision=with_options(choice.decision, options, run))
    return replace(choice, answer=str(answer_of_choice(choice)))


@public("terms")
def terms(
    project: Project,
    /,
    *results: Results,
    out: Annotated[PathLike | None, Option("Also write the table, as .csv or .md.", "FILE")] = None,
    at: At = None,
    protocol: ProtocolName = None,
    config: Config = None,
    **requirements: Unpack[RequirementOptions],
) -> list[Term]:
    """FMR, FNMR, FPIR, FNIR, FTE and FTA at each ranked algorithm's threshold, or `at` one.

    `out` may name a .csv or .md file for them.
    """
    ranking = rank_named(results, project, evaluations := Evaluations(), protocol)
    found = Rows[Term]()
    for run, standing in zip(ranking.runs, ranking.standings, strict=True):
        if standing.deployment.threshold is None:
            notice(f"{run.algorithm} has {standing.point.reason}.")
        else:
            found += terms_at(evaluations.of(run), standing.deployment, ranking.requirements)
    for each in ranking.unranked:
        notice(f"{each.algorithm} is left out. {each.reason}")
    if not found:
        raise StandError("No result has a threshold to give the terms at. Raise --far-max.")
    if out:
        write_table(
            Path(out), home_of(ranking.runs, project), csv=terms_frame(found), md=terms_table(found)
        )
    return found


@public("sample-size")
def sample_size(
    project: Project,
    /,
    far: Annotated[Share | None, Option("The FAR to show, as 0.001 or 0.1%.", "RATE")] = None,
    *,
    gallery: int | str | None = None,
    confidence: Annotated[Share, Option("How surely.", "RATE")] = 0.95,
    people: Annotated[int | None, Option("The people whom you can photograph.", "N")] = None,
    require: PathLike | dict[str, Any] | None = None,
    config: Config = None,
) -> SampleSize:
    """How many people a target or a tender takes. With `people`, how many distractors they need."""
    if people is not None and people < 2:
        raise StandError(f"--people is {people}. Give 2 or more.")
    stated = project.stated
    if (far is None) == (require is None) and not (far is None and "require" in stated):
        raise StandError("Give either a target, as in --far 0.1%, or a tender as --require FILE.")
    if far is None:
        tender, size = stated["require"], stated.get("gallery", 0)
        if tender.fpir and not size:
            raise StandError("An FPIR depends on how many people are enrolled. Give --gallery.")
        if not (needs := people_for(tender, size or 1)):
            raise StandError(
                "These clauses limit no rate of errors, so no count follows from them."
            )
        plan = plan_sample(
            tender.fpir or tender.fmr or 1, size if tender.fpir else 1, tender.confidence, people
        )
        most = max(needs.values())
        return worded_tender_size(
            replace(plan, clauses=needs, people=most, photos=PHOTOS * most), tender
        )
    if not 0 < (target := error_rate(far, "--far")) < 1:
        raise StandError("No amount of data can show a FAR of 0. Give one such as 0.1%.")
    level = share(confidence, "--confidence", zero=False, one=False)
    return worded_sample_size(plan_sample(target, stated.get("gallery", 1), level, people), people)
