"""Trying attacks at the door. They never enter the FAR or the FRR."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from stand.common.errors import StandError
from stand.common.text import name_key, printable
from stand.data.databases.attacks import victim_of
from stand.data.databases.attempts import attempt_of
from stand.data.scores.rows import ScoreFile
from stand.data.vectors.containers import open_container
from stand.decision.figures import after_attacks, entry_failures
from stand.engine.algorithms import Loaded
from stand.engine.step import Step
from stand.engine.tasks import Outcome, Recognize, Task
from stand.model.dataset import Photo
from stand.model.kinds import RunKind
from stand.model.lacks import Lacking
from stand.model.protocol import Protocol
from stand.model.requirements import Policy
from stand.model.result import ATTEMPT, Attack, Attacks, Entry, Named, Result
from stand.policies.door import applied
from stand.protocols.gallery import Recognition
from stand.protocols.products import stacked
from stand.protocols.searches import Gallery
from stand.protocols.templates import BuildTemplates, ImageSet, data_warnings
from stand.protocols.vectors import mark_failures
from stand.scores.product import Product
from stand.scores.scan import Scan
from stand.scores.sources import InMemory, ScoreSource
from stand.worker.messages import PackedScores, unpack_scores


def with_attack_photos(
    algorithm: Loaded, clean: Recognition, folder: Path, photos: Sequence[Photo]
) -> Recognition:
    side, gallery, run = ImageSet(folder, photos), clean.gallery, clean.run
    templates = BuildTemplates(algorithm, side, "test").in_order()
    source: ScoreSource
    if metric := algorithm.description.metric:
        enrolled = [gallery.set_base.templates.get(photo.name) for photo in gallery.photos]
        rows = np.arange(len(enrolled) + len(templates))
        source = Product(
            stacked(enrolled + templates), rows[len(enrolled) :], rows[: len(enrolled)], metric
        )
    else:
        scores = _Search(algorithm, gallery, side, templates).scores()
        source = InMemory(scores * run.setup.sign)
    entries, readable = side.entries(), np.array(side.readable, np.int64)
    kinds = {entry.image.partition("/")[0] for entry in entries}
    if lost := kinds - {entries[at].image.partition("/")[0] for at in side.readable}:
        first = next(entry for entry in entries if entry.image.partition("/")[0] == min(lost))
        raise StandError(
            f'No attack of the kind "{min(lost)}" can be read, so nothing would show how it fares. '
            f"{folder / first.image}: {first.message}."
        )
    source = source.part(readable, np.arange(len(gallery.photos)))
    run = replace(
        run,
        attacks=_under_policies(run, [entries[at] for at in side.readable], source),
        failures=(*run.failures, *entry_failures("attack", entries)),
        warnings=(*run.warnings, *data_warnings(algorithm, side)),
    )
    return replace(clean, run=after_attacks(run, algorithm.workspace.scores.of(run)))


def read_attack_vectors(
    folder: Path, enrolled: set[str], length: int, way: str | None
) -> tuple[list[Entry], Any]:
    files = open_container(folder) if folder.is_dir() else {}
    if not files or any(np.size(vector) != length for vector in files.values()):
        raise StandError(
            f"With --embeddings, {folder} must hold a vector of {length:,} values for each "
            "attack, as print/ann/1.npy."
        )
    vectors = np.array([np.ravel(vector) for vector in files.values()], np.float64)
    failed, entries = mark_failures(vectors), []
    spelling = {name_key(subject): subject for subject in enrolled}
    for row, name in enumerate(files):
        subject = victim_of(folder, name, spelling)
        attempt = (Named(ATTEMPT, attempt_of(printable(name), subject, way)),) if way else ()
        entries.append(Entry(printable(name), subject, failed.get(row, ("ok",))[0], groups=attempt))
    return entries, vectors


def with_attack_vectors(run: Result, tested: Product, entries: list[Entry], vectors: Any) -> Result:
    return replace(run, attacks=_under_policies(run, entries, tested.with_vectors(tests=vectors)))


def with_imported_attacks(
    run: Result, kinds: dict[str, ScoreFile], groups: dict[Any, Any]
) -> Result:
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
    plain = run.setup.chosen in (None, Policy(), Policy(rule="any"))
    return replace(
        run, attacks=(Attacks(run.setup.chosen if plain else None, tuple(found)),) if found else ()
    )


def _under_policies(
    run: Result, tests: Sequence[Entry], source: ScoreSource
) -> tuple[Attacks, ...]:
    scan = Scan.of(Protocol(RunKind.IDENTIFICATION, "", run.references, tests), source)
    found = []
    policies: list[Policy | None] = [row.policy for row in run.enrolments if row.people]
    for policy in policies or [None]:
        with suppress(Lacking):
            door = applied(policy, scan) if policy else scan
            scores = door.summarise().searches["own"] * run.setup.sign
            attacks = (
                Attack(
                    test.image.partition("/")[0],
                    test.image,
                    test.subject,
                    score if np.isfinite(score) else None,
                )
                for test, score in zip(door.protocol.tests, scores.tolist(), strict=True)
            )
            found.append(Attacks(policy, tuple(attacks)))
    return tuple(found) or (Attacks(),)


class _Search(Step[int, PackedScores]):
    """Attacks are few, so the cache holds their scores whole."""

    def __init__(
        self, algorithm: Loaded, gallery: Gallery, side: ImageSet, templates: list[bytes | None]
    ) -> None:
        super().__init__(algorithm)
        self._gallery, self._side, self._templates = gallery, side, templates

    def scores(self) -> Any:
        self.session.set_base(self._gallery.set_base)
        count, outcomes = len(self._templates), self._side.outcomes
        scores = np.full((count, len(self._gallery.photos)), np.nan)
        for at, (outcome,) in self.run(
            [n for n in range(count) if self._templates[n]], "attacks", count
        ):
            outcomes[at] = outcomes[at]._replace(status=outcome.status, message=outcome.message)
            if outcome.value is not None:
                scores[at, self._gallery.has_template] = unpack_scores(outcome.value)
        return scores

    def task(self, item: int) -> Task[PackedScores] | Outcome[PackedScores]:
        return Recognize(self._templates[item] or b"")

    def key(self, item: int) -> str:
        return f"attack {self._gallery.key} {self._side.photos[item].digest[:32]}"

    def context(self, item: int) -> dict[str, Any]:
        return {"role": "test", "image": self._side.photos[item].name}

    def comparable(self, value: PackedScores) -> Any:
        return unpack_scores(value)
