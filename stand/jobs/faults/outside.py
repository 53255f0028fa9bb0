"""Judging a tree whose images were answered outside the stand, as vectors or as scores."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, digest, file_digest, read_text
from stand.common.progress import notice
from stand.common.text import counted, first_few
from stand.common.validation import checked
from stand.data.tables import FileIndex
from stand.jobs.faults.plan import specify
from stand.jobs.faults.round_scores import RoundScores, prefix_of
from stand.jobs.faults.rounds import define
from stand.jobs.faults.severity import severity_curves
from stand.jobs.faults.spoiling import pair_scores
from stand.jobs.faults.tree import Event
from stand.jobs.faults.treefile import read_tree
from stand.model.entries import Entry
from stand.model.parts import joined
from stand.model.requirements import Policy
from stand.model.result import Run
from stand.scores.comparisons import Searches
from stand.scores.stored import OpenScores, scan_of_answers
from stand.store.scores import write_arrays

TREE_FILE, MANIFEST = "tree.toml", "generated.json"
_LARGEST_MANIFEST = 1000 * MEGABYTE


class Generated(NamedTuple):
    image: str
    subject: str
    source: str
    method: int


@dataclass(frozen=True)
class Manifest:
    """What `stand generate` wrote. The `plugins` are the perturbations that are not built in."""

    source: str
    base_images: int
    plugins: list[str]
    events: dict[str, list[Generated]]


class OutsideTree:
    def __init__(self, folder: Path) -> None:
        if not (file := folder / MANIFEST).is_file():
            raise StandError(f"{folder} has no {MANIFEST}. Write the folder with `stand generate`.")
        try:
            stored = json.loads(read_text(file, _LARGEST_MANIFEST))
        except ValueError:
            raise StandError(f"{file} is damaged. Run `stand generate` again.") from None
        self._folder, self._manifest = folder, checked(Manifest, stored, str(file))
        tree = read_tree(folder / TREE_FILE, self._manifest.plugins)
        self._tree = replace(tree, source=self._manifest.source)
        for event in tree.tested:
            if event.on != "tests":
                raise StandError(
                    f'{folder}: "{event.id}" spoils references, which takes a plugin. Leave it out '
                    "of the tree, and generate again."
                )
            wanted = define(event, tree.verification, self._manifest.base_images).samples
            if (count := len(self._manifest.events.get(event.id, ()))) != wanted:
                raise StandError(
                    f'{folder} has {count:,} of the {wanted:,} images of "{event.id}". Generate '
                    "it again, without --limit."
                )
        self._known = {_key(each.image) for own in self._manifest.events.values() for each in own}

    def owns(self, image: str) -> bool:
        return _key(image) in self._known

    def completed(
        self, run: Run, images: Sequence[str], answers: NDArray[Any], scores: OpenScores, out: Path
    ) -> Run:
        if run.setup.frames or run.kind != "identification":
            raise StandError(
                f"The images of {self._folder} are each searched for among the references. Give "
                "references and single tests, with every test scored against every reference."
            )
        if not images:
            example = next(iter(self._manifest.events.values()))[0].image
            raise StandError(
                f"No answer is for an image of {self._folder}. Name them like {example}."
            )
        rows = {_key(image): row for row, image in enumerate(images)}
        if len(rows) < len(images):
            raise StandError(f"An image of {self._folder} has two answers. Give each one.")
        if missing := len(self._known - rows.keys()):
            notice(f"{counted(missing, 'image')} of {self._folder} had no answer, which is wrong.")
        padded = np.vstack([answers, np.full((1, answers.shape[1]), np.nan, answers.dtype)])
        tree, arrays, events = specify(self._tree, self._manifest.base_images), [], []
        for index, (event, _) in enumerate(self._tree.top.walk()):
            record = tree.events[index]
            if event.tested:
                own = self._manifest.events[event.id]
                answered = padded[[rows.get(_key(each.image), -1) for each in own]]
                methods = np.array([each.method for each in own])
                curves = list(
                    severity_curves(event, methods, self._manifest.plugins, lambda _: None)
                )
                found = self._scores(event, own, _searched(run, own, answered, scores), run)
                found = replace(found, levels={curve.parameter: at for curve, at in curves})
                arrays.append(found.arrays(prefix_of(0, index, 0)))
                record = replace(record, severities=tuple(curve for curve, _ in curves))
            events.append(record)
        settings = self._tree.verification
        file = write_arrays(out, f"{run.algorithm}.faults", chain.from_iterable(arrays))
        tree = replace(
            tree,
            events=tuple(events),
            fingerprint=digest(*(file_digest(self._folder / n) for n in (TREE_FILE, MANIFEST)))[
                :16
            ],
            rates=run.setup.rates,
            scores_file=file.name,
            tested_policies=(Policy(),),
            retest_epsilon=max(0.0, float(settings.epsilon - settings.retest_step)),
        )
        return replace(run, parts=joined(run.parts, [tree]))

    def _scores(
        self, event: Event, images: Sequence[Generated], searches: Searches, run: Run
    ) -> RoundScores:
        first = define(event, self._tree.verification, self._manifest.base_images)
        places = {test.image: at for at, test in enumerate(run.tests)}
        index = FileIndex(list(places))
        trials = np.array([places.get(index.find(each.source) or "", -1) for each in images])
        pairs = None
        if run.setup.rates.by_pair:
            pairs = pair_scores(searches, 0, 1, max(run.setup.far_max, event.max_far or 0))
        return RoundScores(
            first.record, searches.best, {}, pairs, trials if min(trials) >= 0 else None
        )


def _searched(
    run: Run, images: Sequence[Generated], answers: NDArray[Any], scores: OpenScores
) -> Searches:
    clean = scores.of(run)
    assert isinstance(clean, Searches)
    if absent := sorted({each.subject for each in images} - {r.subject for r in run.references}):
        raise StandError(
            f"The tree's images show {first_few(absent)}, whom no reference does. Use the names "
            "that the photos had."
        )
    is_missing = np.isnan(answers).all(axis=1).tolist()
    entries = (
        Entry(each.image, each.subject, "failed" if missing else "ok")
        for each, missing in zip(images, is_missing, strict=True)
    )
    scan = scan_of_answers(tuple(entries), answers, clean)
    return Searches.of(scan, clean.sign)


def _key(image: str) -> tuple[str, str]:
    """Another system may put a folder before the name, or drop its ending."""
    path = PurePosixPath(image.replace("\\", "/"))
    return path.parent.name, path.stem
