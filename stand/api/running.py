"""A run, from its request to its ranking."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import chain, compress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stand.api.combinations import require_meaningful, require_pattern_used
from stand.api.plans import plan_run, require_door
from stand.api.request import Request
from stand.api.requirements import resolve, say_who_has_no_baseline
from stand.common.errors import StandError, suggestion
from stand.common.progress import notice
from stand.data.databases.database import Naming
from stand.data.databases.distractors import with_distractor_vectors
from stand.data.vectors.contents import read_contents
from stand.data.vectors.encodings import as_floats, require_cosine
from stand.data.vectors.joining import labelled
from stand.data.vectors.labels import read_row_labels
from stand.engine.algorithms import (
    Loaded,
    Work,
    Workspace,
    load_ahead,
    open_workspace,
    report_failures,
    run_each,
)
from stand.engine.command import Engine
from stand.engine.descriptions import Kind
from stand.engine.discovery import expected_forms, offers
from stand.evaluation.evaluation import Evaluations
from stand.metrics.pooling import unit_rows
from stand.model.answers import Ranking
from stand.model.dataset import Labels
from stand.model.entries import CROWD, ProbeSet
from stand.model.kinds import RunKind
from stand.model.requirements import Requirements
from stand.model.result import Run
from stand.protocols.attacks import attack_test, read_attack_vectors, with_attack_set
from stand.protocols.crowd import crowd_photos, read_crowd_vectors, try_crowd, with_crowd_set
from stand.protocols.probes import FurtherTest
from stand.protocols.setting_up import set_up_as_shipped, set_up_for_a_run
from stand.protocols.vectors import Layout, UnitVectors, judge_vectors, mark_failures
from stand.registry import jobs
from stand.store.results import name_problem, save
from stand.store.scores import write_array
from stand.worker.metrics import BY_GAPS, METRICS, is_metric

_NEEDED_LATER = (
    "structlog",
    "filelock",
    "psutil",
    "packaging.requirements",
    "stand.api.reporting",
    "scipy.special",
)


class _Ready(NamedTuple):
    """A run whose input has all been checked. The `work` gives a run for each of the `names`."""

    kind: RunKind
    asked: Requirements
    names: list[str]
    work: Callable[[Workspace], Iterable[Run]]


def carry_out(request: Request, engine: Engine) -> Ranking:
    require_meaningful(request)
    for adjusted in jobs().adjustment(request=request):
        request = adjusted(request)
    project, on_photos = request.project, request.embeddings is None
    has_threshold = "threshold" in {**project.stated, **request.fixed}
    if has_threshold and on_photos and len(project.only) != 1:
        raise StandError("--threshold is in one algorithm's own units. Name that one with --only.")
    engine = replace(engine, project=project, to_import=[*_NEEDED_LATER])
    kind, asked, names, work = _on_photos(request, engine) if on_photos else _on_vectors(request)
    # Late, so that the photos are decoded meanwhile.
    from stand.api.deciding import baselines_of, concluded, rank
    from stand.api.reporting import refresh_report

    baselines = baselines_of(project, names, kind)
    each_asked = {name: replace(asked, baseline=baselines.get(name)) for name in names}
    with open_workspace(engine, each_asked) as workspace:
        evaluations = Evaluations(workspace.scores)
        # Each is saved as soon as it is done, so that a kill loses no finished algorithm.
        results = [save(concluded(run, evaluations), project.out) for run in work(workspace)]
        say_who_has_no_baseline(results, baselines)
        if project.detector and not engine.detectors:
            notice(f"The detector {project.detector} is not used: no model or measure takes one.")
        ranking = rank(results, project.changed(baseline=None), evaluations, kind, asked)
        refresh_report(project.out, project, evaluations, ranking)
        return ranking


def _requirements(request: Request, labels: Labels | None) -> Requirements:
    asked = replace(resolve(request.project, request.kind(labels)), **request.fixed)
    require_meaningful(request, labels, asked.policies)
    return asked


def _on_photos(request: Request, engine: Engine) -> _Ready:
    labels = (
        None if request.labels is None else read_row_labels(request.labels, request.project.columns)
    )
    asked, algorithms = _requirements(request, labels), offers(request.project)
    engine.expected.extend(expected_forms(request.project, algorithms))
    needs: Kind = "matcher" if request.pairs else "recogniser"
    needs = "embedder" if request.mirror or labels is not None else needs
    load_ahead(engine, algorithms, needs, bool(request.mirror))
    plan = plan_run(request, engine, asked, labels)
    if not request.pairs:
        require_pattern_used(request.project, ((p.subject, p.name) for p in plan.photos))
    # A job's test comes last, since a retest needs the threshold that all the others set.
    crowd = crowd_photos(plan, asked) if request.project.crowd else None
    further_tests: list[FurtherTest] = [partial(try_crowd, side=crowd)] if crowd else []
    further_tests += [attack_test(plan)] if request.project.attacks else []
    further_tests += chain.from_iterable(jobs().further_tests(plan=plan))

    def test(algorithm: Loaded) -> Run:
        clean = plan.clean_run(algorithm)
        for further_test in further_tests:
            clean = replace(clean, run=further_test(algorithm, clean))
        return plan.exclusions.noted(clean.run)

    set_up = partial(set_up_for_a_run, photos=plan.photos, strangers=crowd[1] if crowd else ())
    if request.preprocessing:
        set_up = partial(set_up_as_shipped, shipped=request.preprocessing)
    work = Work(
        plan.kind,
        needs,
        test,
        mirror=bool(request.mirror),
        set_up=set_up,
        with_baselines=request.project.is_demo,
    )
    names = [each.algorithm.name for each in algorithms]
    return _Ready(plan.kind, asked, names, lambda workspace: run_each(workspace, algorithms, work))


def _on_vectors(request: Request) -> _Ready:
    project, source, metric = request.project, request.embeddings, request.metric or METRICS[0]
    name = request.name or (Path(source).stem if isinstance(source, Path | str) else "embeddings")
    if problem := name_problem(name):
        raise StandError(f"{problem} Choose another with --name.")
    labels, vectors = _read_vectors(request)
    if outside := jobs().outside_test(project=project):
        is_spoilt = np.array([outside.owns(image) for image in labels.images])
        mark_failures(marked := vectors.copy())
        spoilt, answers = [*compress(labels.images, is_spoilt)], marked[is_spoilt]
        if is_spoilt.all():
            raise StandError("The threshold comes from clean tests. Give their vectors too.")
        labels, vectors = labels.rows(np.flatnonzero(~is_spoilt).tolist()), vectors[~is_spoilt]
    asked = _requirements(request, labels)
    if asked.threshold is not None and metric == "cosine" and not asked.recheck:
        require_cosine(asked.threshold, None if request.metric else vectors)
    if project.distractors:
        added = as_floats(
            read_contents(project.distractors, project.columns), request.metric, request.mirror
        )
        labels, vectors = with_distractor_vectors(labels, vectors, added, project.distractors)
    layout = Layout.of(labels, request.pairs, project, request.all_pairs)
    if asked.policies and layout.kind is RunKind.IDENTIFICATION:
        require_door(asked, layout.tests)
    attacks = read_attack_vectors(project, layout, vectors.shape[1]) if project.attacks else None
    floats = partial(as_floats, metric=request.metric, mirror=request.mirror)
    crowd = read_crowd_vectors(project, layout, vectors.shape[1], floats) if project.crowd else None
    units = UnitVectors.of(layout, vectors, mark_failures(vectors))
    layout = layout.without_copied(units, metric)

    def work(workspace: Workspace) -> list[Run]:
        report_failures(run := judge_vectors(workspace, name, layout, units, metric))
        if crowd:
            file = write_array(project.out, f"{name}.{CROWD}", crowd[1])
            run = with_crowd_set(run, ProbeSet(CROWD, file.name, tests=tuple(crowd[0])), workspace)
        if attacks:
            run = with_attack_set(run, project.out, *attacks)
        if outside:
            rows = answers if layout.unit_of_row is None else unit_rows(answers)
            run = outside.completed(run, spoilt, rows, workspace.scores, project.out)
        return [run]

    return _Ready(layout.kind, asked, [name], work)


def _read_vectors(request: Request) -> tuple[Labels, NDArray[Any]]:
    assert request.embeddings is not None
    if (metric := request.metric) not in (None, "hamming") and not is_metric(metric):
        raise StandError(
            f'There is no metric "{metric}". {suggestion(str(metric), {*METRICS, *BY_GAPS})}'
        )
    contents = read_contents(request.embeddings, request.project.columns)
    labels, vectors = labelled(contents, request.labels, Naming.of(request.project))
    if labels.templates and metric == "hamming":
        raise StandError('Bits cannot be pooled. Remove the column "template".')
    return labels, as_floats(contents._replace(vectors=vectors), metric, request.mirror)
