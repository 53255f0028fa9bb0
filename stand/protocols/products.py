"""Comparing vectors, on this machine's cores or on a cluster, with a cache and a log."""

import hashlib
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from stand._version import __version__
from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.progress import progress
from stand.common.threads import one_thread_each
from stand.engine.algorithms import Workspace
from stand.engine.session import AlgorithmFailed
from stand.metrics.arrays import Floats, Ints
from stand.metrics.ordered import Sorted
from stand.model.protocol import PairArray, Protocol
from stand.protocols.recording import Scored
from stand.scores.comparisons import ListedPairs, Searches
from stand.scores.listed import PairScorer
from stand.scores.product import Product
from stand.scores.scan import Reader, Scan
from stand.scores.stored import stored_summary, write_product
from stand.scores.summary import CELL, SEARCH, Summary
from stand.store.scores import write_array
from stand.worker.metrics import sign_of
from stand.worker.packing import pack_vector, unpack_vector

T = TypeVar("T")

MOST_GENUINE_PAIRS = 100_000_000


class Part(NamedTuple):
    """A part of the work, as the log shows it."""

    number: int
    comparisons: int


@dataclass(frozen=True)
class EmbeddingScorer:
    """Does one algorithm's products."""

    workspace: Workspace
    algorithm: str

    def score(self, protocol: Protocol, product: Product) -> Scored:
        """A list's scores are filled in where it stands."""
        if protocol.pairs is None:
            return self._search(protocol, product)
        self._compare(protocol.pairs, product)
        file = write_array(self.workspace.project.out, self.algorithm, protocol.pairs)
        return Scored(ListedPairs(protocol, sign_of(product.metric), protocol.pairs), file.name)

    def _search(self, protocol: Protocol, product: Product) -> Scored:
        scan = Scan.of(protocol, product)
        if (genuine := int(scan.pairs_made[1].sum())) > MOST_GENUINE_PAIRS:
            raise StandError(
                f"There are {genuine:,} genuine pairs, and the limit is {MOST_GENUINE_PAIRS:,}. "
                "Use fewer images of each subject."
            )
        sample, cut = scan.sample()
        prefix, cache = _key(protocol, product, cut), self.workspace.cache
        cache.begin(f"{self.algorithm} (tiles)", prefix)
        made, out = np.add(*scan.pairs_made), self.workspace.project.out
        tiles = [Part(n, int(made[tests].sum())) for n, tests in enumerate(scan.strips)]
        searches = partial(Searches, protocol, sign_of(product.metric), scan)
        name = cache.get(key := f"file {prefix} {self.algorithm}")
        if name and (summary := stored_summary(out / name)):
            for tile in tiles:
                self._log(tile, len(tiles), duration=0, cached=True)
            found = searches(summary)
        else:
            found = searches(replace(self._summary(scan, tiles, cut, prefix), sample=sample))
            with ThreadPoolExecutor(1) as thread:
                written = thread.submit(write_product, out, self.algorithm, product, found.summary)
                _ = found.pair_trials  # they are sorted meanwhile
            cache.put(key, name := written.result().name)
        cache.resume()
        return Scored(found, name)

    def _summary(self, scan: Scan, tiles: list[Part], cut: float, prefix: str) -> Summary:
        """Costly tiles are cached one by one, so that an interrupted run loses none."""
        cache, parts = self.workspace.cache, dict[int, Summary]()
        for tile in tiles:
            if stored := cache.get(f"tile {prefix} {tile.number}"):
                searches, own, highest = map(np.frombuffer, stored, (SEARCH, CELL, CELL))
                parts[tile.number] = Summary(searches, own, highest, np.empty(0, CELL), cut)
                self._log(tile, len(tiles), duration=0, cached=True)
        missing = [(t, (scan.strips[t.number], cut)) for t in tiles if t.number not in parts]
        for tile, part in self._each(_summarise, scan, missing, len(tiles)):
            if scan.source.costly:
                stored = [array.tobytes() for array in (part.searches, part.genuine, part.highest)]
                cache.put(f"tile {prefix} {tile.number}", stored)
            parts[tile.number] = part
        return Summary.merged([parts.pop(tile.number) for tile in tiles])

    def _compare(self, pairs: PairArray, product: Product) -> None:
        """This is quicker than reading the scores from a cache would be."""
        genuine = pairs[pairs["genuine"]]
        scores = product.similarities(genuine["test"], genuine["reference"])
        scorer = PairScorer(product, Sorted(scores).scores)
        tests, references = pairs["test"].copy(), pairs["reference"].copy()
        strips, scores = tests // scorer.tests_per_strip, np.empty(len(pairs))
        # Small numbers are sorted in one pass.
        order = strips.astype(np.min_scalar_type(strips.max())).argsort(kind="stable")
        members = np.split(order, np.bincount(strips).cumsum()[:-1])
        work = ((Part(n, len(own)), (tests[own], references[own])) for n, own in enumerate(members))
        for tile, found in self._each(_compare, scorer, work, len(members)):
            scores[members[tile.number]] = found
        pairs["score"] = scores * sign_of(product.metric)

    def _each(
        self,
        function: Callable[[Any, Any], T],
        shared: Any,
        work: Iterable[tuple[Part, Any]],
        total: int,
    ) -> Iterator[tuple[Part, T]]:
        executor = self.workspace.engine.executor
        sent = ((tile, executor.compute(_timed, shared, (function, item))) for tile, item in work)
        with one_thread_each(), progress(f"{self.algorithm}: tiles", total) as advance:
            started = deque(islice(sent, 2 * executor.workers))
            while started:
                self.workspace.engine.while_busy()
                tile, wait = started.popleft()
                found, seconds = wait()
                started.extend(islice(sent, max(0, 2 * executor.workers - len(started))))
                yield tile, found
                self._log(tile, total, duration=seconds)
                advance(1)

    def _log(self, tile: Part, total: int, **more: Any) -> None:
        logger = self.workspace.log.bound(algorithm=self.algorithm, tile=tile.number + 1, of=total)
        logger.info("tile", comparisons=tile.comparisons, outcome="ok", **more)
        self.workspace.log.flush()


def stacked(templates: Sequence[bytes | None]) -> NDArray[Any]:
    """The vectors from `embed` as rows, with NaN for an image that has none."""
    vectors = {index: unpack_vector(packed) for index, packed in enumerate(templates) if packed}
    if len(lengths := sorted({len(vector) for vector in vectors.values()})) > 1:
        raise AlgorithmFailed(
            f"embed returned vectors of {lengths[0]:,} and of {lengths[-1]:,} values. "
            "Give every image the same number."
        )
    kind = np.result_type(*{vector.dtype for vector in vectors.values()})
    rows = np.full((len(templates), lengths[0]), np.nan, kind)
    for index, vector in vectors.items():
        rows[index] = vector
    return rows


def product_of(
    references: Sequence[bytes | None], tests: Sequence[bytes | None], metric: str
) -> Product:
    rows = np.arange(len(references) + len(tests))
    return Product(
        stacked([*references, *tests]), rows[len(references) :], rows[: len(references)], metric
    )


def templates_of(vectors: NDArray[Any], rows: Ints) -> list[bytes | None]:
    """The reverse of `stacked`."""
    chosen = (vectors[row].astype(np.float64) for row in rows.tolist())
    return [None if np.isnan(vector[0]) else pack_vector(vector) for vector in chosen]


def _key(protocol: Protocol, product: Product, cut: float) -> str:
    content = hashlib.sha256()
    people = protocol.people.on_tests, protocol.people.on_references
    rows = product.test_rows, product.reference_rows
    for array in (product.vectors, *rows, *people, *(protocol.sessions or ())):
        content.update(np.ascontiguousarray(array).data)
    form = product.vectors.shape, product.vectors.dtype.str, len(product.test_rows)
    terms = protocol.kind.value, product.metric, product.tile_shape[0], cut
    return digest(__version__, np.__version__, content.hexdigest(), form, terms)[:32]


def _timed(shared: Any, item: tuple[Callable[[Any, Any], T], Any]) -> tuple[T, float]:
    start = time.perf_counter()
    return item[0](shared, item[1]), time.perf_counter() - start


def _summarise(scan: Scan, item: tuple[Ints, float]) -> Summary:
    return Reader(scan, item[0]).summary(item[1], np.empty(0, CELL))


def _compare(scorer: PairScorer, item: tuple[Ints, Ints]) -> Floats:
    return scorer.similarities(*item)
