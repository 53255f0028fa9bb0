"""Scores of listed pairs of vectors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stand.metrics.arrays import Floats, Ints
from stand.scores.product import Product

_CELLS_PER_STRIP = 1 << 23
_CELLS_FOR_ONE_PAIR = 30
"""About this many cells of a matrix product take as long as one pair that is worked out alone."""


@dataclass(frozen=True, eq=False)
class PairScorer:
    """`genuine` are the scores of the list's genuine pairs, ascending.

    Where a list is dense, a float64 matrix product gives its cosines. Their last bits depend on
    the library, so any that comes that near to a genuine score is worked out again alone.
    """

    product: Product
    genuine: Floats

    @property
    def tests_per_strip(self) -> int:
        return max(64, _CELLS_PER_STRIP // len(self.product.reference_rows))

    def similarities(self, tests: Ints, references: Ints) -> Floats:
        product, first, end = self.product, int(tests.min()), int(tests.max()) + 1
        cells = (end - first) * len(product.reference_rows)
        if product.metric != "cosine" or cells > _CELLS_FOR_ONE_PAIR * len(tests):
            return product.similarities(tests, references)
        block = self._unit(product.test_rows[first:end]) @ self._references.T
        scores = block.take((tests - first).astype(np.int64) * block.shape[1] + references)
        slack = 4 * (product.vectors.shape[1] + 8) * 2.0**-53
        next_genuine = np.append(self.genuine, np.inf)[self.genuine.searchsorted(scores - slack)]
        near = np.flatnonzero(next_genuine <= scores + slack)
        scores[near] = product.similarities(tests[near], references[near])
        return np.asarray(scores)

    @cached_property
    def _references(self) -> Floats:
        return self._unit(self.product.reference_rows)

    def _unit(self, rows: Ints) -> Floats:
        vectors = self.product.wide(rows)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors
