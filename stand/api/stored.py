"""Answers from stored results alone: no plugin runs."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stand.analysis.diff import against_baselines
from stand.analysis.gallery import point_for
from stand.analysis.peers import peers_of_newest
from stand.analysis.ranking import Question, contenders, rank, ranked_runs
from stand.analysis.sample_size import plan_sample
from stand.analysis.terms import terms_at
from stand.analysis.thresholds import Target, choose
from stand.api import PathLike, Share
from stand.api.finding import Stored, find_run, gather, is_folder, kind_named
from stand.common.errors import StandError
from stand.common.numbers import error_rate, share
from stand.common.progress import notice
from stand.model.answers import Choice, Ranking, SampleSize, Term
from stand.model.display import Rows
from stand.model.kinds import RunKind
from stand.model.runs import RecognitionRun
from stand.model.suspects import Audit
from stand.project import check_seed, load_project
from stand.reports.page import REPORT_FILE, write_page
from stand.reports.terms import write_terms
from stand.scores.stored import keeping_scores_open, open_scores
from stand.store.audits import load_audit
from stand.store.outputs import Output
from stand.store.results import load_folder, results_folder

MOST_ERRORS = 1000
_OTHER_FORMATS = {".pdf", ".png", ".jpg", ".svg", ".docx", ".xlsx", ".csv", ".tex", ".md", ".json"}


def compare(
    *results: Stored,
    far_max: Share | None = None,
    frr_max: Share | None = None,
    rates: str | None = None,
    protocol: str | None = None,
    gallery: int | str | None = None,
    group_ratio_max: float | None = None,
    references_per_person: Sequence[int] | str | None = None,
    fuse: str | None = None,
    config: PathLike | None = None,
) -> Ranking:
    """Rank results: records, files, folders or algorithms' names; by default, all in results/.

    Where neither the call nor stand.toml gives `far_max` or `rates`, the newest result's apply.
    """
    project = load_project(
        config,
        far_max=far_max,
        frr_max=frr_max,
        rates=rates,
        gallery=gallery,
        group_ratio_max=group_ratio_max,
        references_per_person=references_per_person,
        fuse=fuse,
    )
    found, kind = gather(results or [project.out], project), kind_named(protocol)
    runs = [run for run in contenders(found, kind).values() if isinstance(run, RecognitionRun)]
    if kind and not any(run.kind is kind for run in runs):
        raise StandError(f"None of these results holds a {kind.noun}. Leave out --protocol.")
    if results and not any(map(is_folder, results)) and len(peers_of_newest(runs)) < len(runs):
        raise StandError(
            "These results come from different data, so they cannot be ranked together. Run the "
            "algorithms on the same databases; an import must name the same subjects and images."
        )
    only_lists = runs and all(run.kind is RunKind.PAIRS for run in runs)
    stated = None if only_lists and not rates else project.stated_rates
    far = project.far_max if project.states("far_max") else None
    return rank(found, Question.of(project, stated, far, kind))


def threshold(
    result: Stored,
    *,
    far: Share | None = None,
    frr: Share | None = None,
    ratio: float | None = None,
    at: float | None = None,
    gallery: int | str | None = None,
    confidence: Share | None = None,
    held_out: Share | None = None,
    rates: str | None = None,
    protocol: str | None = None,
    seed: int = 0,
    config: PathLike | None = None,
) -> Choice:
    """Choose a threshold for a target FAR, a target FRR, or FAR = `ratio` × FRR.

    With `at`, give the rates at that threshold instead.
    """
    project = load_project(config, rates=rates, gallery=gallery)
    run = find_run(result, project, protocol)
    # The gallery of stand.toml, or else of the run, applies wherever it can.
    size = project.gallery or (None if project.stated_rates else run.setup.gallery)
    sized = gallery is not None or (frr is None and ratio is None and held_out is None)
    target = Target(
        None if far is None else error_rate(far, "--far"),
        None if frr is None else error_rate(frr, "--frr"),
        ratio,
        None if confidence is None else share(confidence, "--confidence", zero=False, one=False),
        at,
        size if sized else None,
    )
    check_seed(seed)
    held = None if held_out is None else share(held_out, "--held-out", zero=False, one=False)
    # The rates in stand.toml are for searches; a pair list has only one kind.
    stated = project.stated_rates if rates or run.kind is not RunKind.PAIRS else None
    return choose(run, open_scores(run), target, stated or run.setup.rates, held, seed)


@keeping_scores_open()
def report(
    *results: Stored,
    out: PathLike | None = None,
    far_max: Share | None = None,
    rates: str | None = None,
    protocol: str | None = None,
    gallery: int | str | None = None,
    baseline: Stored | None = None,
    errors: int | None = None,
    faces: bool = True,
    config: PathLike | None = None,
) -> Path:
    """Write one self-contained HTML page, by default beside the results, and return its path."""
    if out and Path(out).suffix.lower() in _OTHER_FORMATS:
        Output.REPORT.check(Path(out))
        raise StandError(
            f"{out} is not the name of an HTML page. Write a .html file, and print that from a "
            "browser for a PDF. `stand plot` and `stand table` write single figures and tables."
        )
    if errors is not None and not 0 <= errors <= MOST_ERRORS:
        raise StandError(f"--errors is {errors}. Give from 0 to {MOST_ERRORS:,}.")
    ranking = compare(
        *results, far_max=far_max, rates=rates, protocol=protocol, gallery=gallery, config=config
    )
    if baseline is not None:
        baselines = gather([baseline], load_project(config))
        ranking = against_baselines(ranking, baselines, Question(protocol=kind_named(protocol)))
    home = results_folder(ranking.results[0].path or Path())
    path = Path(out) if out else (ranking.results[0].path or Path()).parent
    path = path / REPORT_FILE if path.is_dir() or not path.suffix else path
    Output.REPORT.check(path)
    write_page(ranking, path, faces, _audit_of(ranking, home), errors)
    return path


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
    ranking = compare(
        *results, far_max=far_max, rates=rates, gallery=gallery, protocol=protocol, config=config
    )
    if at is not None and (len(ranking.standings) != 1 or not math.isfinite(at)):
        raise StandError("--at takes a number in one algorithm's own units. Name one result.")
    found = Rows[Term]()
    for run, standing in zip(ranked_runs(ranking), ranking.standings, strict=True):
        point, comparisons = standing.point, open_scores(run)
        if at is not None:
            point = point_for(comparisons, ranking.rates, ranking.far_max, ranking.gallery, at)
        if point.threshold is None:
            notice(f"{run.algorithm} has {point.reason}.")
        else:
            found += terms_at(run, comparisons, point)
    for each in ranking.unranked:
        notice(f"{each.algorithm} is left out. {each.reason}")
    if not found:
        raise StandError("No result has a threshold to give the terms at. Raise --far-max.")
    if out:
        write_terms(found, Path(out))
    return found


def sample_size(
    far: Share,
    *,
    gallery: int | str | None = None,
    confidence: Share = 0.95,
    people: int | None = None,
    config: PathLike | None = None,
) -> SampleSize:
    """How many people and photos a target takes. With `people`, how many distractors they need."""
    if people is not None and people < 2:
        raise StandError(f"--people is {people}. Give 2 or more.")
    size = load_project(config, gallery=gallery).gallery or 1
    level = share(confidence, "--confidence", zero=False, one=False)
    return plan_sample(error_rate(far, "--far"), size, level, people)


def refresh_report(
    folder: Path,
    latest: Ranking | None,
    faces: bool,
    question: Question | None = None,
    audit: Audit | None = None,
) -> None:
    """Report on the whole folder, on the terms of the `latest` ranking if there is one."""
    fresh = latest.results if latest else ()
    others = load_folder(folder, but=[result.path for result in fresh])
    try:
        if latest is None:
            latest = rank(others)
        elif others and not (question and question.threshold is not None):
            latest = replace(rank([*others, *fresh], question), diffs=latest.diffs)
    except StandError as error:  # an old result's damage is no reason to fail new work
        notice(f"The report leaves out earlier results: {error}")
    try:
        Output.REPORT.check(folder / REPORT_FILE)
    except StandError as error:
        notice(f"There is no report: {error}")
        return
    if latest:
        write_page(latest, folder / REPORT_FILE, faces, audit or _audit_of(latest, folder))


def _audit_of(ranking: Ranking, folder: Path) -> Audit | None:
    """The folder's audit, if it was of the data that is ranked."""
    audit = load_audit(folder)
    ranked = {run.setup.fingerprint for run in ranked_runs(ranking)}
    return audit if audit and audit.fingerprint in ranked else None
