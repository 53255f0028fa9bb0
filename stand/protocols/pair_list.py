"""1:1 verification on a pair list: each template is built once, and each pair compared."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest
from stand.data.pairs.pair_list import PairList, renumber
from stand.engine.algorithms import Loaded
from stand.engine.step import Step
from stand.engine.tasks import Compare, Outcome, Task
from stand.metrics.arrays import Ints
from stand.model.dataset import Photo
from stand.model.entries import Entry
from stand.model.kinds import RunKind
from stand.model.protocol import PairArray, Protocol
from stand.model.result import Failure
from stand.protocols.probes import CleanRun, Side
from stand.protocols.products import EmbeddingScorer, stacked
from stand.protocols.recording import Scored, count_failures, record_photos
from stand.protocols.templates import (
    BuildTemplates,
    ImageSet,
    require_a_template,
    require_an_answer,
)
from stand.scores.comparisons import ListedPairs
from stand.scores.product import Product
from stand.store.scores import write_array


def compare_pairs(algorithm: Loaded, listed: PairList) -> CleanRun:
    fingerprint, sides = listed.fingerprint, {"image": ImageSet(listed.folder, listed.photos)}
    if algorithm.description.wants_role:
        listed = _by_role(listed)
        count = int(listed.pairs["test"].min())
        sides = {
            "reference": ImageSet(listed.folder, listed.photos[:count]),
            "test": ImageSet(listed.folder, listed.photos[count:]),
        }
    templates = [
        t for role, side in sides.items() for t in BuildTemplates(algorithm, side, role).in_order()
    ]
    entries = [entry for side in sides.values() for entry in side.entries()]
    readable = np.array([entry.outcome != "unreadable" for entry in entries])
    pairs = listed.pairs.compress(
        readable[listed.pairs["test"]] & readable[listed.pairs["reference"]]
    )
    if pairs["genuine"].all() or not pairs["genuine"].any():
        raise StandError("Too many images are unreadable to leave both kinds of pairs. Mend them.")
    for role, side in sides.items():
        require_a_template(side, role)
    metric, workspace = algorithm.description.metric, algorithm.workspace
    failures = [] if metric else _ComparePairs(algorithm, listed.photos, templates, pairs).fill()
    protocol, reference_rows, test_rows = pair_protocol(fingerprint, entries, pairs)
    if metric:
        product = Product(stacked(templates), test_rows, reference_rows, metric)
        scored = EmbeddingScorer(workspace, algorithm.name).score(protocol, product)
    else:
        file = write_array(workspace.project.out, algorithm.name, pairs).name
        scored = Scored(ListedPairs(protocol, algorithm.description.sign, pairs), file)

    def side_of(rows: Ints) -> Side:
        chosen = rows.tolist()
        return Side.of(
            (listed.photos[at] for at in chosen), lambda: [templates[at] for at in chosen]
        )

    run = record_photos(algorithm, scored, sides, failures)
    return CleanRun(run, side_of(reference_rows), side_of(test_rows))


def _by_role(listed: PairList) -> PairList:
    """The references and then the tests, so that a photo which is both stands twice."""
    pairs = listed.pairs.copy()
    used = [
        renumber(pairs[side], len(listed.photos), pairs, [side]) for side in ("reference", "test")
    ]
    pairs["test"] += len(used[0])
    return PairList(
        listed.folder, tuple(listed.photos[at] for at in np.append(*used).tolist()), pairs
    )


def pair_protocol(
    fingerprint: str, entries: Sequence[Entry], pairs: PairArray
) -> tuple[Protocol, Ints, Ints]:
    """The protocol, and the indices in `entries` of its references and tests.

    The `pairs` are renumbered from the entries to those.
    """
    used = [renumber(pairs[side], len(entries), pairs, [side]) for side in ("reference", "test")]
    references, tests = ([entries[index] for index in side.tolist()] for side in used)
    return Protocol(RunKind.PAIRS, fingerprint, references, tests, pairs), used[0], used[1]


class _ComparePairs(Step[int, float]):
    """The items are indices of the pairs. A pair's first image is its reference."""

    def __init__(
        self,
        algorithm: Loaded,
        photos: Sequence[Photo],
        templates: Sequence[bytes | None],
        pairs: PairArray,
    ) -> None:
        super().__init__(algorithm)
        self._photos, self._templates, self._pairs = photos, templates, pairs

    def fill(self) -> list[Failure]:
        """Write the score of each pair whose images both have a template."""
        built, pairs = np.array([bool(template) for template in self._templates]), self._pairs
        wanted = np.flatnonzero(built[pairs["reference"]] & built[pairs["test"]]).tolist()
        ended: dict[int, tuple[str, str]] = {}
        # Lists keep genuine pairs together, so their own order would give the answers away.
        for index, (outcome,) in self.run(sorted(wanted, key=self.key), "pairs", len(wanted)):
            pairs["score"][index] = np.nan if outcome.value is None else outcome.value
            ended[index] = ("ok", "") if outcome.status == "ok" else outcome[:2]
        require_an_answer((self.context(index)["image"], *ended[index]) for index in wanted)
        return count_failures("comparison", [ended[index] for index in wanted])

    def task(self, item: int) -> Task[float] | Outcome[float]:
        first, second = (self._templates[image] for image in self._images(item))
        assert first and second
        return Compare(first, second)

    def key(self, item: int) -> str:
        contents = (self._photos[image].digest for image in self._images(item))
        return "compared " + digest(self.algorithm.description.key, *contents)

    def context(self, item: int) -> dict[str, Any]:
        first, second = (self._photos[image].name for image in self._images(item))
        return {"image": second, "reference": first}

    def _images(self, item: int) -> tuple[int, int]:
        _, _, test, reference, _ = self._pairs.item(item)
        return reference, test
