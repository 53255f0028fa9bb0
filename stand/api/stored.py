"""Answers from stored results alone: no plugin runs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from stand.analysis.evaluation import Evaluations
from stand.analysis.gallery.sample_size import PHOTOS, people_for, plan_sample
from stand.analysis.thresholds.terms import terms_at
from stand.api import PathLike, Share
from stand.api.deciding import rank_named
from stand.api.finding import Stored, find_run, home_of
from stand.api.requirements import resolve
from stand.common.errors import StandError
from stand.common.numbers import error_rate, share
from stand.common.progress import notice
from stand.decision.choosing import Aim, choose
from stand.model.answers import Choice, Ranking, SampleSize, Term
from stand.model.display import Rows
from stand.model.lacks import Lacking
from stand.project import load_project, project_of
from stand.project.conditions import check_seed
from stand.reports.files.sheets import write_table
from stand.reports.tables.points import terms_frame, terms_table
from stand.reports.wording.answer import answer_of_choice, worded_sample_size, worded_tender_size


def compare(
    *results: Stored,
    far_max: Share | None = None,
    frr_max: Share | None = None,
    rates: str | None = None,
    protocol: str | None = None,
    gallery: int | str | None = None,
    group_ratio_max: float | None = None,
    confidence: Share | None = None,
    as_measured: bool | None = None,
    baseline: Stored | None = None,
    require: PathLike | dict[str, Any] | None = None,
    references_per_person: Sequence[int] | str | None = None,
    fuse: str | Sequence[str] | None = None,
    rule: str | int | Sequence[str | int] | None = None,
    quality_min: str | Sequence[str] | dict[str, float] | None = None,
    quality: PathLike | None = None,
    detector: PathLike | None = None,
    tries: int | None = None,
    attempts_per_day: int | str | None = None,
    config: PathLike | None = None,
) -> Ranking:
    """Rank results: records, files, folders or algorithms' names; by default, all in results/."""
    return rank_named(results, project_of(locals()), Evaluations(), protocol, baseline)


def threshold(
    result: Stored,
    *,
    far: Share | None = None,
    frr: Share | None = None,
    ratio: float | None = None,
    at: float | None = None,
    gallery: int | str | None = None,
    confidence: Share | None = None,
    as_measured: bool | None = None,
    held_out: Share | None = None,
    rates: str | None = None,
    protocol: str | None = None,
    seed: int = 0,
    config: PathLike | None = None,
) -> Choice:
    """Choose a threshold for a target FAR, a target FRR, or FAR = `ratio` × FRR.

    For a FAR it is the proved one wherever the data allows, unless `as_measured` is given. With
    `at`, give the rates at that threshold instead.
    """
    if sum(goal is not None for goal in (far, frr, ratio, at)) != 1:
        raise StandError("Give exactly one of --far, --frr, --ratio and --at, as in --far 1%.")
    sized = frr is None and ratio is None and held_out is None
    if (gallery is not None and not sized) or (held_out is not None and at is not None):
        raise StandError(
            "--gallery goes with --far or --at, and --held-out with neither --gallery nor --at."
        )
    check_seed(seed)
    far, frr = (
        None if v is None else error_rate(v, n) for v, n in ((far, "--far"), (frr, "--frr"))
    )
    held = None if held_out is None else share(held_out, "--held-out", zero=False, one=False)
    terms = {"rates": rates, "gallery": gallery, "confidence": confidence, "threshold": at}
    project = load_project(config, far_max=far, as_measured=as_measured, **terms)
    run = find_run(result, project, protocol)
    asked = replace(resolve(project, run.kind, [run]), baseline=run.setup.baseline)
    try:
        choice = choose(
            run, asked if sized else replace(asked, gallery=None), Aim(frr, ratio, held, seed)
        )
    except Lacking as error:
        others = [curve.rates for curve in run.sweeps if curve.rates != asked.rates]
        mend = f"Try --rates {others[-1]}." if others and held is None else "Add more people."
        what = "rates for that gallery" if asked.gallery and sized else f"{asked.rates} rates"
        raise StandError(f"{run.algorithm} has no {what}: {error}. {mend}") from None
    return replace(choice, answer=str(answer_of_choice(choice)))


def terms(
    *results: Stored,
    out: PathLike | None = None,
    far_max: Share | None = None,
    rates: str | None = None,
    gallery: int | str | None = None,
    at: float | None = None,
    protocol: str | None = None,
    config: PathLike | None = None,
) -> list[Term]:
    """FMR, FNMR, FPIR, FNIR, FTE and FTA at each ranked algorithm's threshold, or `at` one.

    `out` may name a .csv or .md file for them.
    """
    project = load_project(config, far_max=far_max, rates=rates, gallery=gallery, threshold=at)
    ranking = rank_named(results, project, evaluations := Evaluations(), protocol)
    if at is not None and len(ranking.standings) != 1:
        raise StandError("--at takes a number in one algorithm's own units. Name one result.")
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


def sample_size(
    far: Share | None = None,
    *,
    gallery: int | str | None = None,
    confidence: Share = 0.95,
    people: int | None = None,
    require: PathLike | dict[str, Any] | None = None,
    config: PathLike | None = None,
) -> SampleSize:
    """How many people a target or a tender takes. With `people`, how many distractors they need."""
    if people is not None and people < 2:
        raise StandError(f"--people is {people}. Give 2 or more.")
    project = load_project(config, gallery=gallery, require=require)
    stated = project.asked_in_file | project.asked_by_options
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
