"""The rows of a score file that a column marks as attacks."""

from dataclasses import replace
from typing import Any

import numpy as np

from stand.jobs.exchange.formats.rows import ScoreFile
from stand.metrics.arrays import Floats
from stand.model.entries import ATTACK_KIND, ATTEMPT, Attack, Attacks, Entry
from stand.model.kinds import RunKind
from stand.model.records import Named
from stand.model.requirements import Policy
from stand.model.result import Run
from stand.project import Project
from stand.protocols.attacks import with_attack_set
from stand.protocols.recording import warned


def with_imported_attacks(
    run: Run,
    kinds: dict[str, ScoreFile],
    groups: dict[Any, Any],
    project: Project,
) -> Run:
    if not kinds:
        if project.attacks:
            return warned(
                run,
                f"{run.algorithm}: the attacks in {project.file} are not tried. Mark them in a "
                'column "attack" of the scores.',
            )
        return run
    if run.kind is RunKind.IDENTIFICATION and (probes := _as_searches(run, kinds, groups)):
        return with_attack_set(run, project.out, *probes)
    return _each_as_scored(run, kinds, groups)


def _as_searches(
    run: Run, kinds: dict[str, ScoreFile], groups: dict[Any, Any]
) -> tuple[list[Entry], Floats] | None:
    """The attacks and their matrix, if each meets named references of its person once."""
    columns = {(entry.subject, entry.image): at for at, entry in enumerate(run.references)}
    rows: dict[Entry, dict[int, float]] = {}
    for kind, file in kinds.items():
        if not (file.genuine.any() and file.probes):
            return None
        for at in np.flatnonzero(file.genuine).tolist():
            (subject, image), column = file.probes[at], columns.get(file.references[at])
            named = dict(groups.get((subject, image), ()))
            attempt = f"{kind}/{named[ATTEMPT]}" if ATTEMPT in named else ""
            named |= {ATTACK_KIND: kind, ATTEMPT: attempt}
            entry = Entry(image, subject, groups=tuple(Named(*each) for each in named.items()))
            if column is None or column in (own := rows.setdefault(entry, {})):
                return None
            own[column] = float(file.scores[at])
    scores = np.full((len(rows), len(columns)), np.nan)
    for row, own in enumerate(rows.values()):
        scores[row, list(own)] = list(own.values())
    is_refused = np.isnan(scores).all(axis=1).tolist()
    entries = [
        replace(e, outcome="failed") if no else e for e, no in zip(rows, is_refused, strict=True)
    ]
    return entries, scores


def _each_as_scored(run: Run, kinds: dict[str, ScoreFile], groups: dict[Any, Any]) -> Run:
    """In a search an attack has its best score against its person. In a list, a row is one."""
    found: list[Attack] = []
    sign = run.setup.sign
    for kind, rows in kinds.items():
        best: dict[Any, Attack] = {}
        for at in np.flatnonzero(rows.genuine | (not rows.genuine.any())).tolist():
            subject, image = rows.probes[at] if rows.probes else ("", "")
            attempt = (
                dict(groups.get((subject, image), ())).get(ATTEMPT) if run.setup.frames else None
            )
            key = (subject, attempt or image) if run.kind is RunKind.IDENTIFICATION else at
            subject = rows.references[at][0] if rows.references else subject
            score, known = float(rows.scores[at]), best.get(key)
            if not known or known.score is None or score * sign > known.score * sign:
                best[key] = Attack(kind, image, subject, score if np.isfinite(score) else None)
        found += best.values()
    policy = Policy(rule="any") if run.setup.frames else None
    return replace(run, attacks=(Attacks(policy, tuple(found)),) if found else ())
