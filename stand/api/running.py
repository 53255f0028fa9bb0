"""A run, from its options to its ranking."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from stand.analysis.evaluation import Evaluations
from stand.api.deciding import rank
from stand.api.finding import gather
from stand.api.jobs import Given, chosen_input, require_door
from stand.api.rechecking import rechecking, shipped
from stand.api.reporting import refresh_report
from stand.api.requirements import baselines_for, resolve, say_who_has_no_baseline
from stand.common.errors import StandError, suggestion
from stand.data.databases.database import Naming
from stand.data.databases.distractors import with_distractor_vectors
from stand.data.vectors.contents import read_contents
from stand.data.vectors.encodings import as_floats
from stand.data.vectors.joining import labelled
from stand.data.vectors.labels import read_row_labels
from stand.decision.figures import after_attacks
from stand.engine.algorithms import open_workspace, report_failures, run_each
from stand.engine.discovery import candidates
from stand.engine.session import Engine
from stand.model.answers import Ranking
from stand.model.kinds import RunKind
from stand.project import Project
from stand.protocols.attacks import read_attack_vectors, with_attack_vectors
from stand.protocols.vectors import Layout, UnitVectors, judge_vectors, mark_failures
from stand.scores.product import Product
from stand.store.results import name_problem, save
from stand.worker.metrics import BY_GAPS, METRICS, is_metric


def run_with(engine: Engine, options: dict[str, Any]) -> Ranking:
    """The `options` are the arguments of `run`."""
    pairs, images, labels, embeddings, name, metric, attacks = (
        options[key]
        for key in ("pairs", "images", "labels", "embeddings", "name", "metric", "attacks")
    )
    pair_file, folder = (None if path is None else Path(path) for path in (pairs, images))
    packed = bool(pair_file and pair_file.suffix.lower() == ".bin" and labels is None)
    if packed and images:
        raise StandError(f"{pairs} holds its own images. Leave out --images.")
    job_of = chosen_input(options | {"images": images or packed}).job
    project, deployed = engine.project, shipped(options)
    if deployed and embeddings is not None:
        metric = options["metric"] = metric or deployed.metric
    elif deployed:
        project = project.model_copy(
            update={"only": project.only if options["only"] else (deployed.algorithm,)}
        )
    metric = metric or METRICS[0]
    fixed = deployed or options["threshold"] is not None
    if fixed and embeddings is None and len(project.only) != 1:
        raise StandError("--threshold is in one algorithm's own units. Name that one with --only.")
    name = name or (Path(embeddings).stem if isinstance(embeddings, Path | str) else "embeddings")
    baseline, all_pairs = options["baseline"], options["all_pairs"]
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
    if kind is not RunKind.IDENTIFICATION and any(
        map(options.get, ("attempts", "rule", "quality_min"))
    ):
        raise StandError(
            "Attempts and gates are judged on references and tests, not on pairs. Give two "
            'databases, or a column "role".'
        )
    if layout and kind is RunKind.IDENTIFICATION:
        require_door(asked, [layout.units[at] for at in layout.sides[1].tolist()])
    engine = replace(engine, project=project)
    if job_of is None:
        assert vectors is not None and layout
        names, given = [name], UnitVectors.of(layout, vectors, mark_failures(vectors))
        del vectors  # pooled templates take far less memory
    else:
        algorithms = candidates(project)
        engine.warm_up()
        job = job_of(Given(engine, asked, layout, pair_file, folder))
        job = job._replace(needs="embedder", mirror=True) if options["mirror"] else job
        if deployed and deployed.model:
            job = job._replace(shipped=deployed.model.preprocessing)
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
                judged = after_attacks(judged, workspace.scores.of(judged))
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
