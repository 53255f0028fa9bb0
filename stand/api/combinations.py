"""The features of a run that have no meaning together. Every other pair works.

It goes by the resolved settings, so it is all one whether an option or stand.toml asks.
"""

from collections.abc import Iterable, Sequence
from itertools import product

from stand.api.public import flag_of
from stand.api.request import Request
from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import name_key
from stand.data.databases.subjects import subject_by_pattern
from stand.model.dataset import Labels, Photo
from stand.model.entries import ATTACKS, CROWD, DISTRACTOR, Entry
from stand.model.kinds import Rates
from stand.model.requirements import Policy, Requirements
from stand.model.result import Run
from stand.policies.measures import given_measures, missing_measures
from stand.project import Project

_PAIRS = "pairs", "all_pairs", "no_roles"
_OF_A_DOOR = "attempts", "rule", "quality_min", "references_per_person", "fuse"
_NO_MEANING: tuple[tuple[Sequence[str], Sequence[str], str], ...] = (
    (
        ["faults"],
        ["embeddings"],
        "A fault tree spoils photos, and ready-made vectors have none. They go with "
        "a folder that `stand generate` wrote.",
    ),
    (
        ["faults"],
        ["given_measure"],
        "A fault changes a photo's quality, and a stored number cannot follow that. A built-in "
        "measure or a plugin's is taken anew.",
    ),
    (["images", "only", "reference", "test"], ["embeddings"], "No photo and no plugin takes part."),
    (["detector"], ["embeddings"], "Ready-made vectors have no faces to find."),
    (["subject_level"], ["labelled_subjects"], "The labels say who is in each image."),
    (["images"], ["packed_pairs"], "Such a list holds its own images."),
    (["reference", "test"], ["pairs", "all_pairs", "labels"], "Those photos are in --images."),
    (["reference", "test"], ["images"], "One folder is divided into references and tests."),
    (["pairs"], ["all_pairs"], "Each says which photos to compare."),
    (["rates"], ["pairs"], "A pair list has only per-pair rates."),
    (
        ["distractors", "crowd", "attacks", *_OF_A_DOOR],
        _PAIRS,
        'It takes references and tests: two databases, or a column "role".',
    ),
)
"""No feature of the first list goes with one of the second, for this reason."""

_NEEDS = {
    "name": ["embeddings"],
    "metric": ["embeddings"],
    "labels": ["images", "embeddings"],
    "pairs": ["images", "embeddings", "packed_pairs"],
    "all_pairs": ["images", "embeddings"],
    "frames_per_second": ["attempts videos"],
}
"""Each of these needs one of its list."""

_NOT_OPTIONS = {
    "no_roles": "labels that give no roles",
    "labelled_subjects": "labels that name the subjects",
    "given_measure": "a measure of quality from a file or a column",
    "packed_pairs": "a pair list in a .bin file",
}


def require_meaningful(
    request: Request,
    labels: Labels | None = None,
    policies: Sequence[Policy] = (),
    tests: Sequence[Photo | Entry] = (),
) -> None:
    """It is asked again as more of the input is known."""
    project, features = request.project, _features(request, labels, policies, tests)
    in_file = {*project.model_fields_set, *project.asked_in_file} - project.options.keys()

    def named(feature: str) -> str:
        if feature in in_file:
            return f'"{feature}" in {project.file}'
        return _NOT_OPTIONS.get(feature) or flag_of(feature)

    for these, those, reason in _NO_MEANING:
        for one, other in product(these, those):
            if {one, other} <= features:
                raise StandError(
                    f"{named(one)} does not go with {named(other)}. {reason} Leave one out."
                )
    for feature, partners in _NEEDS.items():
        if feature in features and features.isdisjoint(partners):
            options = " or ".join(flag_of(each) for each in partners if each not in _NOT_OPTIONS)
            raise StandError(f"{named(feature)} needs {options}. Give the two together.")


def require_pattern_used(project: Project, images: Iterable[tuple[str, str]]) -> None:
    """`images` are subjects and paths."""
    by_pattern = subject_by_pattern(project.subject_pattern)
    if project.subject_pattern and not any(
        name_key(by_pattern(name.rpartition("/")[2]) or "") == name_key(subject)
        for subject, name in images
    ):
        raise StandError(
            f"subject_pattern '{project.subject_pattern}' in {project.file} names the person in "
            "none of these images. Mend it, or take it out."
        )


def say_what_is_idle(project: Project, runs: Sequence[Run], asked: Requirements) -> None:
    """Stored and imported scores cannot heed the settings that ask for more images."""
    if not any(missing_measures(asked.policies, run.tests) for run in runs):
        for option in sorted(project.options.keys() & {"quality", "detector"}):
            notice(f"--{option} is not used, since no gate or rule lacks a measure.")
    has = {
        "crowd": any(run.probe_set(CROWD) for run in runs),
        "attacks": any(run.probe_set(ATTACKS) or run.attacks for run in runs),
        "faults": any(run.setup.faults for run in runs),
        "distractors": any(e.subject.startswith(DISTRACTOR) for r in runs for e in r.references),
        "attempts": any(run.setup.frames for run in runs),
    }
    if runs and (
        idle := [name for name, is_used in has.items() if getattr(project, name) and not is_used]
    ):
        notice(
            f"These results were made without the {' and '.join(idle)} of {project.file}. Only "
            "`stand run` uses that."
        )


def _features(
    request: Request,
    labels: Labels | None,
    policies: Sequence[Policy],
    tests: Sequence[Photo | Entry],
) -> set[str]:
    project, rates = request.project, request.project.stated.get("rates")
    inputs = "pairs", "images", "embeddings", "labels", "name", "metric"
    settings = "distractors", "crowd", "attacks", "attempts"
    features = {
        **{name: getattr(request, name) is not None for name in inputs},
        **{name: getattr(project, name) is not None for name in settings},
        "faults": bool(project.faults and not project.faults.is_dir()),
        # In stand.toml these only say where the usual photos and plugins are, and ask for nothing.
        **{name: name in project.options for name in ("reference", "test", "only")},
        **{name: name in project.options for name in ("detector", "subject_level")},
        "frames_per_second": "frames_per_second" in project.model_fields_set,
        "attempts videos": project.attempts == "videos",
        "labelled_subjects": bool(request.labels is not None and labels and labels.subjects),
        "all_pairs": request.all_pairs,
        "packed_pairs": request.has_packed_pairs,
        "no_roles": labels is not None and labels.is_reference is None,
        "rates": rates not in (None, Rates.PER_PAIR) and not request.policy,
        "rule": any(policy.rule for policy in policies),
        "quality_min": any(policy.gate for policy in policies),
        "references_per_person": any(p.references for p in policies) and not request.policy,
        "fuse": any(policy.fuse == "mean" for policy in policies),
        "given_measure": bool(project.faults and given_measures(policies, tests)),
    }
    return {name for name, is_used in features.items() if is_used}
