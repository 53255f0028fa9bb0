"""Working out who is who from the pairs that are known to show one person."""

from collections.abc import Sequence

import numpy as np

from stand.metrics.arrays import Ints


def linked_people(count: int, first: Ints, second: Ints) -> Ints:
    """A person's number for each of `count` items, where `first[i]` and `second[i]` are one.

    People are numbered in the order of their first items.
    """
    if (first == second).all():
        return np.arange(count)
    from scipy.sparse import coo_array, csgraph  # late: most lists name their people rightly

    links = coo_array((np.ones(len(first), np.bool_), (first, second)), shape=(count, count))
    labels = csgraph.connected_components(links, directed=False)[1]
    first_items = np.unique(labels, return_index=True)[1]
    return np.asarray(first_items.argsort().argsort()[labels], np.int64)


def numbered(names: Sequence[object]) -> Ints:
    """From 0, in the order in which they first come."""
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    return np.fromiter(map(numbers.__getitem__, names), np.int64, len(names))
