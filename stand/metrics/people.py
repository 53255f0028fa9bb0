"""Working out who is who from the pairs that are known to show one person."""

from collections.abc import Sequence

import numpy as np

from stand.metrics.arrays import Ints


def linked_people(count: int, first: Ints, second: Ints) -> Ints:
    """A person's number for each of `count` items, where `first[i]` and `second[i]` are one.

    People are numbered in the order of their first items.
    """
    # Not scipy's connected_components, which takes longer to import than most runs spend here.
    roots = np.arange(count)
    while (apart := roots[first] != roots[second]).any():
        first, second = roots[first[apart]], roots[second[apart]]
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        while (roots[roots] != roots).any():
            roots = roots[roots]
    return np.asarray(np.cumsum(roots == np.arange(count))[roots] - 1)


def numbered(names: Sequence[object]) -> Ints:
    """From 0, in the order in which they first come."""
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    return np.fromiter(map(numbers.__getitem__, names), np.int64, len(names))
