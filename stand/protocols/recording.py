"""The one place where scores become a run, whatever the protocol."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from stand.common.errors import StandError
from stand.common.progress import notice, notice_near_twins
from stand.common.text import first_few
from stand.engine.algorithms import Loaded
from stand.evaluation.groups.members import MOST_GROUPS, columns_of
from stand.evaluation.rates import PerPair, PerTest
from stand.model.entries import ATTEMPT, DISTRACTOR, Entry
from stand.model.kinds import RunKind
from stand.model.records import Named
from stand.model.requirements import Policy, Requirements
from stand.model.result import Failure, Note, Run, Setup, Topic
from stand.policies.attempts import attempts_under
from stand.project import Project
from stand.protocols.templates import ImageSet, data_warnings, typical_size
from stand.scores.comparisons import Comparisons, Searches
from stand.scores.stored import OpenScores, seal_of


class Scored(NamedTuple):
    """A protocol's comparisons, and the name of the file that holds them."""

    comparisons: Comparisons
    file: str


def record(
    name: str, scored: Scored, asked: Requirements, project: Project, kept: OpenScores, **facts: Any
) -> Run:
    """`facts` are more fields of its setup. The scores are `kept` open for what follows."""
    comparisons, protocol = scored.comparisons, scored.comparisons.protocol
    facts = {"fingerprint": protocol.fingerprint} | asked.by_name() | facts
    if protocol.kind is RunKind.IDENTIFICATION and any(
        g.name == ATTEMPT for t in protocol.tests for g in t.groups
    ):
        facts["frames"] = int(
            np.median(np.diff(attempts_under(Policy(rule="any"), protocol).starts))
        )
    if asked.recheck and asked.recheck.sign != comparisons.sign:
        raise StandError(
            f"The scores of {name} run the other way than the policy's. Recheck the algorithm "
            "that it was written for."
        )
    setup = Setup(
        protocol=protocol.kind,
        scores_file=scored.file,
        scores="distance" if comparisons.sign < 0 else "similarity",
        command=project.command,
        attempts=project.attempts,
        results_folder=project.out.absolute().as_uri(),
        settings=tuple(Named(k, str(v)) for k, v in sorted(project.asked_in_file.items())),
        **facts,
    )
    is_partial = isinstance(comparisons, Searches) and comparisons.partial
    seal = seal_of(setup, protocol.references, protocol.tests)
    run = Run(
        algorithm=name,
        kind=protocol.kind,
        run=replace(setup, partial=is_partial, seal=seal),
        references=tuple(protocol.references),
        tests=tuple(protocol.tests),
        path=project.out / f"{name}.xml",
    )
    kept.keep(run, comparisons)
    for column, values in (columns := columns_of(protocol.tests)).items():
        if len(values) > MOST_GROUPS:
            notice(f'The column "{column}" has over {MOST_GROUPS} values, so it gives no groups.')
        else:
            notice_near_twins(column, values)
    if unused := {g.name for e in protocol.references for g in e.groups} - {ATTEMPT, *columns}:
        notice(f"Groups are those of the tests, which lack the column {first_few(sorted(unused))}.")
    if project.distractors and not any(e.subject.startswith(DISTRACTOR) for e in run.references):
        warning = f"{name}: the distractors in {project.file} are not used. They join references."
        run = warned(run, warning, Topic.UNUSED_DISTRACTORS)
    if not looks_inverted(comparisons):
        return run
    return warned(
        run,
        f"{name}: the scores look inverted; impostors score better than the right people. "
        + _mend_for_inversion(setup),
    )


def record_photos(
    algorithm: Loaded,
    scored: Scored,
    sides: dict[str, ImageSet],
    failures: Sequence[Failure] = (),
    **facts: Any,
) -> Run:
    """`sides` are the references and the tests, or one set that is both, by their roles."""
    workspace, sets = algorithm.workspace, list(sides.values())
    distinct = sets[:1] if sets[0].photos is sets[-1].photos else sets
    warnings, entries = data_warnings(algorithm, *distinct), [each.entries() for each in sets]
    sizes = {"template_bytes": typical_size(*sets)}
    if algorithm.description.wants_role and len(sets) > 1:
        sizes = {
            "template_bytes": typical_size(sets[0]),
            "test_template_bytes": typical_size(sets[1]),
        }
    run = record(
        algorithm.name,
        scored,
        workspace.asked[algorithm.name],
        workspace.project,
        workspace.scores,
        reference_folder=sets[0].folder.absolute().as_uri(),
        test_folder=sets[-1].folder.absolute().as_uri(),
        metric=algorithm.description.metric,
        **sizes | facts,
    )
    counted = (f for side in zip(sides, entries, strict=True) for f in entry_failures(*side))
    return replace(
        run,
        warnings=warnings + run.warnings,
        failures=(*counted, *failures),
        left_out=tuple(
            e for side in entries[: len(distinct)] for e in side if e.outcome == "unreadable"
        ),
    )


def warned(run: Run, warning: str, topic: Topic | None = None) -> Run:
    notice(warning)
    return replace(run, warnings=(*run.warnings, Note(warning, topic)))


def looks_inverted(comparisons: Comparisons) -> bool:
    """Whether impostors score better than the right people."""
    partial = isinstance(comparisons, Searches) and comparisons.partial
    sweep = (PerTest if partial else PerPair)(comparisons).trials.sweep.estimate
    typical_genuine = sweep.genuine.from_top(sweep.genuine.size // 2)
    above = sweep.impostors.above(typical_genuine)
    return bool(sweep.genuine.size) and above > 0.65 * sweep.impostors.size


def count_failures(role: str, outcomes: Sequence[tuple[str, str | None]]) -> list[Failure]:
    """Count (status, message) pairs by status, with the first message as the example."""
    counts = Counter(status for status, _ in outcomes if status != "ok")
    examples = dict(reversed(outcomes))
    return [
        Failure(role, kind, counts[kind], len(outcomes), examples[kind]) for kind in sorted(counts)
    ]


def entry_failures(role: str, entries: Iterable[Entry]) -> list[Failure]:
    outcomes = [(e.outcome, f"{e.image}: {e.message}" if e.message else e.image) for e in entries]
    return count_failures(role, outcomes)


def _mend_for_inversion(setup: Setup) -> str:
    if setup.metric:
        return "Check that each vector stands beside its own label."
    if setup.imported:
        return f"Import them {'with' if setup.sign > 0 else 'without'} --distance."
    other = "distance" if setup.sign > 0 else "similarity"
    return f'Check the labels. If the plugin is yours, it may need scores = "{other}".'
