"""Testing algorithms, or ready-made vectors, under one of the protocols."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from numpy.typing import NDArray

from stand.analysis.evaluation import Evaluations
from stand.api import PathLike, Share
from stand.api.deciding import rank, refresh_report
from stand.api.finding import Stored, gather
from stand.api.jobs import Given, chosen_input, require_door
from stand.api.rechecking import rechecking, shipped
from stand.api.requirements import baselines_for, resolve, say_who_has_no_baseline
from stand.common.errors import StandError, suggestion
from stand.data.databases.database import Naming
from stand.data.databases.distractors import with_distractor_vectors
from stand.data.vectors.contents import VectorSource, read_contents
from stand.data.vectors.encodings import as_floats
from stand.data.vectors.joining import labelled
from stand.data.vectors.labels import LabelSource, read_row_labels
from stand.engine.algorithms import open_workspace, report_failures, run_each
from stand.engine.discovery import candidates
from stand.engine.session import start_engine
from stand.model.answers import Ranking
from stand.model.kinds import RunKind
from stand.project import Project, project_of
from stand.protocols.attacks import read_attack_vectors, with_attack_vectors
from stand.protocols.vectors import Layout, UnitVectors, judge_vectors, mark_failures
from stand.scores.product import Product
from stand.store.results import name_problem, save
from stand.worker.metrics import BY_GAPS, METRICS, is_metric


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
    embeddings: VectorSource | None = None,
    labels: LabelSource | None = None,
    name: str | None = None,
    metric: str | None = None,
    mirror: bool | None = None,
    gallery: int | str | None = None,
    distractors: PathLike | None = None,
    threshold: float | None = None,
    group_ratio_max: float | None = None,
    confidence: Share | None = None,
    as_measured: bool | None = None,
    references_per_person: Sequence[int] | str | None = None,
    fuse: str | Sequence[str] | None = None,
    rule: str | int | Sequence[str | int] | None = None,
    quality_min: str | Sequence[str] | dict[str, float] | None = None,
    quality: PathLike | None = None,
    detector: PathLike | None = None,
    tries: int | None = None,
    attempts_per_day: int | str | None = None,
    attempts: str | None = None,
    frames_per_second: float | None = None,
    subject_level: int | None = None,
    exclude: PathLike | Sequence[PathLike] | None = None,
    strangers: str | Sequence[str] | None = None,
    not_people: str | Sequence[str] | None = None,
    skip_same: str | None = None,
    baseline: Stored | None = None,
    require: PathLike | dict[str, Any] | None = None,
    attacks: PathLike | None = None,
    policy: PathLike | None = None,
    seed: int | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    cache: bool | None = None,
    install: bool | None = None,
    faces: bool | None = None,
) -> Ranking:
    """Test every algorithm, write the results, the log and the report, and rank them.

    Bad input raises StandError. An algorithm that fails does not: its result says so.
    """
    options = locals() | {"only": only or None}
    pair_file, folder = (None if path is None else Path(path) for path in (pairs, images))
    packed = bool(pair_file and pair_file.suffix.lower() == ".bin" and labels is None)
    if packed and images:
        raise StandError(f"{pairs} holds its own images. Leave out --images.")
    job_of = chosen_input(options | {"images": images or packed}).job
    project, deployed = project_of(options, "run"), shipped(options)
    if deployed and embeddings is not None:
        metric = options["metric"] = metric or deployed.metric
    elif deployed:
        project = project.model_copy(
            update={"only": project.only if only else (deployed.algorithm,)}
        )
        threshold = deployed.threshold
    metric = metric or METRICS[0]
    if threshold is not None and embeddings is None and len(project.only) != 1:
        raise StandError("--threshold is in one algorithm's own units. Name that one with --only.")
    name = name or (Path(embeddings).stem if isinstance(embeddings, Path | str) else "embeddings")
    before, layout = [] if baseline is None else gather([baseline], project), None
    kind = RunKind.PAIRS if pairs else RunKind.ALL_PAIRS if all_pairs else RunKind.IDENTIFICATION
    if embeddings is not None and (problem := name_problem(name)):
        raise StandError(f"{problem} Choose another with --name.")
    if labels is not None or embeddings is not None:
        layout, vectors = _labelled(project, options, pair_file)
        kind = layout.kind
    asked, tried = resolve(project, kind), None
    if deployed:
        asked = rechecking(deployed, asked, project.asked_by_options, kind)
    if attacks and (kind is not RunKind.IDENTIFICATION or (layout and job_of)):
        raise StandError(
            "Attacks are tried on enrolled people. Give two databases, or vectors with roles."
        )
    if project.attacks and layout and vectors is not None and kind is RunKind.IDENTIFICATION:
        enrolled = {layout.units[at].subject for at in layout.sides[0].tolist()}
        tried = read_attack_vectors(project.attacks, enrolled, vectors.shape[1], project.attempts)
    if kind is not RunKind.IDENTIFICATION and (attempts or rule or quality_min):
        raise StandError(
            "Attempts and gates are judged on references and tests, not on pairs. Give two "
            'databases, or a column "role".'
        )
    if layout and kind is RunKind.IDENTIFICATION:
        require_door(asked, [layout.units[at] for at in layout.sides[1].tolist()])
    with TemporaryDirectory() as scratch, start_engine(project) as engine:
        if job_of is None:
            assert vectors is not None and layout
            names, given = [name], UnitVectors.of(layout, vectors, mark_failures(vectors))
            del vectors  # pooled templates take far less memory
        else:
            algorithms = candidates(project)
            engine.warm_up()
            job = job_of(Given(engine, asked, layout, pair_file, folder, Path(scratch)))
            job = job._replace(needs="embedder", mirror=True) if mirror else job
            names, given = [each.algorithm.name for each in algorithms], None
        baselines = baselines_for(names, kind, before)
        with open_workspace(
            engine, {n: replace(asked, baseline=baselines.get(n)) for n in names}
        ) as workspace:
            if given and layout:
                report_failures(judged := judge_vectors(workspace, name, layout, given, metric))
                if tried:
                    product = Product(given.vectors, layout.sides[1], layout.sides[0], metric)
                    judged = with_attack_vectors(judged, product, *tried)
                results = [save(judged, project.out)]
            else:
                results = run_each(workspace, algorithms, job)
            say_who_has_no_baseline(results, baselines)
            evaluations = Evaluations(workspace.scores)
            ranking = rank(results, project, evaluations, kind, asked=asked)
            refresh_report(project.out, project, evaluations, ranking)
            return ranking


def _labelled(
    project: Project, options: dict[str, Any], pair_file: Path | None
) -> tuple[Layout, NDArray[Any] | None]:
    """The labels' layout and, unless they are of photos, the vectors with any distractors'."""
    vectors, metric = None, options["metric"]
    if metric not in (None, "hamming") and not is_metric(metric):
        raise StandError(
            f'There is no metric "{metric}". {suggestion(metric, {*METRICS, *BY_GAPS})}'
        )
    if options["embeddings"] is None:
        table = read_row_labels(options["labels"])
    else:
        contents = read_contents(options["embeddings"])
        table, vectors = labelled(contents, options["labels"], Naming.of(project))
        vectors = as_floats(contents._replace(vectors=vectors), metric, options["mirror"])
    if table.templates and metric == "hamming":
        raise StandError('Bits cannot be pooled. Remove the column "template".')
    table = replace(table, is_reference=None) if options["all_pairs"] else table
    enrols = table.is_reference is not None and not pair_file
    if project.distractors and enrols and vectors is not None:
        added = as_floats(read_contents(project.distractors), metric, options["mirror"])
        table, vectors = with_distractor_vectors(table, vectors, added, project.distractors)
    elif options["distractors"]:
        raise StandError(
            'Distractors join the references, so they need labels with a "role", and neither '
            "--pairs nor --all-pairs."
        )
    return Layout.of(table, pair_file, project), vectors
