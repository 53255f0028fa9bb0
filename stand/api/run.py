"""Testing algorithms, or ready-made vectors, under one of the protocols."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from numpy.typing import ArrayLike

from stand.analysis.diff import against_baselines
from stand.analysis.ranking import Question, rank
from stand.api import PathLike, Share
from stand.api.finding import Stored, gather
from stand.api.jobs import job_for
from stand.api.stored import refresh_report
from stand.common.errors import StandError, suggestion
from stand.data.databases.distractors import with_distractor_vectors
from stand.data.vectors.embeddings import LabelSource, read_row_labels, read_vectors
from stand.engine.algorithms import Workspace, open_workspace, report_failures, run_each
from stand.engine.discovery import candidates
from stand.engine.session import Engine, start_engine
from stand.model.answers import Ranking
from stand.model.kinds import Rates, RunKind
from stand.model.result import Result
from stand.project import load_project
from stand.protocols.setup import rates_for
from stand.protocols.vectors import Layout, UnitVectors, judge_vectors, mark_failures
from stand.scores.stored import keeping_scores_open
from stand.store.results import name_problem, save
from stand.worker.embedding import METRICS

# For the option that chooses the input: those that it needs, and those that may go with it.
_INPUTS = {
    "embeddings": ({"labels"}, {"pairs", "all_pairs", "name", "metric", "distractors"}),
    "labels": ({"images"}, {"pairs", "all_pairs", "only", "mirror"}),
    "all_pairs": ({"images"}, {"only", "mirror"}),
    "pairs": ({"images"}, {"only", "mirror"}),
    "": (set(), {"reference", "test", "faults", "only", "mirror", "distractors"}),
}


@keeping_scores_open()
def run(
    reference: PathLike | None = None,
    test: PathLike | None = None,
    *,
    plugins: PathLike | None = None,
    only: Sequence[str] | None = None,
    config: PathLike | None = None,
    out: PathLike | None = None,
    far_max: Share | None = None,
    frr_max: Share | None = None,
    rates: str | None = None,
    faults: PathLike | None = None,
    pairs: PathLike | None = None,
    images: PathLike | None = None,
    all_pairs: bool = False,
    embeddings: PathLike | ArrayLike | None = None,
    labels: LabelSource | None = None,
    name: str | None = None,
    metric: str | None = None,
    mirror: bool = False,
    gallery: int | str | None = None,
    distractors: PathLike | None = None,
    threshold: float | None = None,
    group_ratio_max: float | None = None,
    references_per_person: Sequence[int] | str | None = None,
    fuse: str | None = None,
    subject_level: int | None = None,
    exclude: PathLike | Sequence[PathLike] | None = None,
    baseline: Stored | None = None,
    seed: int | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    cache: bool | None = None,
    install: bool | None = None,
    faces: bool = True,
) -> Ranking:
    """Test every algorithm, write the results, the log and the report, and rank them.

    Bad input raises StandError. An algorithm that fails does not: its result says so.
    """
    pair_file, folder = (None if path is None else Path(path) for path in (pairs, images))
    packed = bool(pair_file and pair_file.suffix.lower() == ".bin" and labels is None)
    if packed and images:
        raise StandError(f"{pairs} holds its own images. Leave out --images.")
    _check_inputs(
        rates,
        reference=reference,
        test=test,
        faults=faults,
        only=only or None,
        pairs=pairs,
        images=images or packed,
        all_pairs=all_pairs,
        embeddings=embeddings,
        labels=labels,
        name=name,
        metric=metric,
        mirror=mirror,
        distractors=distractors,
    )
    project = load_project(
        config,
        reference=reference,
        test=test,
        plugins=plugins,
        only=only or None,
        out=out,
        far_max=far_max,
        frr_max=frr_max,
        rates=rates,
        faults=faults,
        subject_level=subject_level,
        exclude=exclude,
        seed=seed,
        workers=workers,
        timeout=timeout,
        scheduler=scheduler,
        cache=cache,
        install=install,
        gallery=gallery,
        distractors=distractors,
        threshold=threshold,
        group_ratio_max=group_ratio_max,
        references_per_person=references_per_person,
        fuse=fuse,
    )
    if threshold is not None and embeddings is None and len(project.only) != 1:
        raise StandError("--threshold is in one algorithm's own units. Name that one with --only.")
    name = name or (Path(embeddings).stem if isinstance(embeddings, Path | str) else "embeddings")
    # Read now, since this run may replace it.
    before = [] if baseline is None else gather([baseline], project)
    conclude = partial(_conclude, baselines=before, faces=faces)
    layout = None
    if labels is not None:
        table = read_row_labels(labels)
        table = replace(table, is_reference=None) if all_pairs else table
        if (
            embeddings is not None
            and project.distractors
            and (distractors or table.is_reference is not None)
        ):
            if pair_file or table.is_reference is None:
                raise StandError(
                    'Distractors join the references, so they need labels with a "role", and '
                    "neither --pairs nor --all-pairs."
                )
            table, embeddings = with_distractor_vectors(table, embeddings, project.distractors)
        layout = Layout.of(table, pair_file, project)
    with start_engine(project) as engine:
        if embeddings is not None and layout:
            return _run_vectors(engine, name, layout, embeddings, metric or METRICS[0], conclude)
        algorithms = candidates(project)
        engine.warm_up()
        job = job_for(engine, layout, pair_file, folder)
        job = job._replace(needs="embedder", mirror=True) if mirror else job
        with open_workspace(engine, [each.algorithm.name for each in algorithms]) as workspace:
            return conclude(workspace, run_each(workspace, algorithms, job), job.kind)


def _check_inputs(rates: str | None, **options: object) -> None:
    def flag(option: str) -> str:
        return f"--{option.replace('_', '-')}"

    given = {
        option for option, value in options.items() if value is not None and value is not False
    }
    chosen = next((option for option in _INPUTS if option in given), "")
    needed, allowed = _INPUTS[chosen]
    for option in needed - given:
        raise StandError(f"{flag(chosen)} needs {flag(option)}. Give the two together.")
    for option in sorted(given - needed - allowed - {chosen}):
        if chosen:
            raise StandError(f"{flag(option)} does not go with {flag(chosen)}. Leave one out.")
        partners = "--pairs or --all-pairs" if option == "images" else "--embeddings"
        raise StandError(f"{flag(option)} goes with {partners}. Give the two together.")
    if {"pairs", "all_pairs"} <= given:
        raise StandError("--pairs does not go with --all-pairs. Leave one out.")
    if "pairs" in given and rates not in (None, Rates.PER_PAIR):
        raise StandError("A pair list has only per-pair rates. Leave out --rates.")


def _run_vectors(
    engine: Engine,
    name: str,
    layout: Layout,
    embeddings: PathLike | ArrayLike,
    metric: str,
    conclude: Callable[[Workspace, list[Result], RunKind], Ranking],
) -> Ranking:
    if problem := name_problem(name):
        raise StandError(f"{problem} Choose another with --name.")
    if metric not in METRICS:
        raise StandError(f'There is no metric "{metric}". {suggestion(metric, METRICS)}')
    vectors = read_vectors(embeddings, layout.labels)
    given = UnitVectors.of(layout, vectors, mark_failures(vectors, metric))
    del vectors
    with open_workspace(engine, [name]) as workspace:
        judged = judge_vectors(workspace, name, layout, given, metric)
        report_failures(judged)
        return conclude(workspace, [save(judged, engine.project.out)], layout.kind)


def _conclude(
    workspace: Workspace, results: list[Result], kind: RunKind, baselines: list[Result], faces: bool
) -> Ranking:
    project = workspace.project
    question = Question.of(project, rates_for(kind, project), project.far_max, kind)
    ranking = against_baselines(rank(results, question), baselines, question)
    refresh_report(project.out, ranking, faces, question)
    return ranking
