"""The record of how a run's scores were made."""

from dataclasses import replace

from stand.engine.algorithms import Loaded
from stand.model.kinds import Rates, RunKind
from stand.model.protocol import Protocol
from stand.model.result import Setup
from stand.project import Project
from stand.protocols.templates import ImageSet, typical_size


def rates_for(kind: RunKind, project: Project) -> Rates:
    """A list has only per-pair rates, and all pairs have them unless others are asked for."""
    if kind is RunKind.IDENTIFICATION or (kind is RunKind.ALL_PAIRS and project.stated_rates):
        return project.rates
    return Rates.PER_PAIR


def file_setup(project: Project, protocol: Protocol, scores_file: str, distances: bool) -> Setup:
    rates, scores = rates_for(protocol.kind, project), "distance" if distances else "similarity"
    setup = Setup(protocol.kind, protocol.fingerprint, scores_file, rates, project.far_max, scores)
    return replace(setup, gallery=project.gallery, threshold=project.threshold)


def photo_setup(algorithm: Loaded, protocol: Protocol, scores_file: str, *sides: ImageSet) -> Setup:
    """`sides` are the references and the tests, or one side that is both."""
    description, project = algorithm.description, algorithm.workspace.project
    return replace(
        file_setup(project, protocol, scores_file, description.scores == "distance"),
        reference_folder=sides[0].folder.absolute().as_uri(),
        test_folder=sides[-1].folder.absolute().as_uri(),
        results_folder=project.out.absolute().as_uri(),
        template_bytes=typical_size(*sides),
        metric=description.metric,
    )
