"""Going through a run's scores one by one, with their images."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from stand.model.entries import Entry
from stand.scores.comparisons import Comparisons, ListedPairs, Searches


class Comparison(NamedTuple):
    test: Entry
    reference: Entry
    genuine: bool
    similarity: float
    fold: int = -1


def each_comparison(comparisons: Comparisons) -> Iterator[Comparison]:
    protocol = comparisons.protocol
    if isinstance(comparisons, Searches):
        columns = np.arange(len(protocol.references))
        for tests in comparisons.scan.strips:
            strip = comparisons.scan.source.strip(tests)
            for row, test in enumerate(protocol.tests[index] for index in tests):
                cells = tests[row : row + 1], columns
                counted = columns[protocol.counts_as_pair(*cells) & ~protocol.too_easy(*cells)]
                scores = strip.exact(np.full(len(counted), row), counted).tolist()
                for column, score in zip(counted.tolist(), scores, strict=True):
                    reference = protocol.references[column]
                    yield Comparison(test, reference, test.subject == reference.subject, score)
    elif isinstance(comparisons, ListedPairs):
        nobody, pairs = [Entry("", "")], comparisons.pairs
        entries = protocol.tests or nobody, protocol.references or nobody
        for start in range(0, len(pairs), 100_000):
            for score, genuine, test, reference, fold in pairs[start : start + 100_000].tolist():
                sides = entries[0][test], entries[1][reference]
                yield Comparison(*sides, genuine, score * comparisons.sign, fold)
