"""Enrolling fewer photos of each person, and counting them by their best score or their mean."""

from dataclasses import replace

import numpy as np

from stand.metrics.arrays import Floats, Ints
from stand.metrics.frames import mean
from stand.metrics.pooling import unit_rows
from stand.model.entries import DISTRACTOR
from stand.model.lacks import Lack, Lacking
from stand.model.protocol import Protocol
from stand.model.requirements import Policy
from stand.scores.product import Product
from stand.scores.scan import Scan
from stand.worker.metrics import by_angle

_ROWS_AT_ONCE = 4096

_NEARLY_ALL = 1.25


def references_each(protocol: Protocol) -> Ints:
    return np.diff(protocol.subject_starts, append=len(protocol.references))


def most_tested(protocol: Protocol, most: int | None = None) -> int:
    """The most photos a person that so many people have that the rates hold if all enrol them."""
    names = [protocol.references[at].subject for at in protocol.subject_starts.tolist()]
    counts = references_each(protocol)[[not name.startswith(DISTRACTOR) for name in names]]
    numbers = range(min(int(counts.max()), most or len(protocol.references)), 0, -1)
    return next(n for n in numbers if n <= _NEARLY_ALL * np.minimum(counts, n).mean())


def kept_by(policy: Policy, protocol: Protocol) -> Ints:
    """Each person keeps their first references."""
    starts = protocol.subject_starts.repeat(references_each(protocol))
    return np.flatnonzero(np.arange(len(starts)) - starts < (policy.references or len(starts)))


def apply_enrolment(policy: Policy, scan: Scan) -> Scan:
    """The tests stay the same."""
    protocol, source = scan.protocol, scan.source
    if len(kept := kept_by(policy, protocol)) < len(protocol.references):
        protocol = replace(protocol, references=[protocol.references[at] for at in kept.tolist()])
        scan = Scan.of(protocol, source := source.part(np.arange(len(protocol.tests)), kept))
    if policy.fuse == "best":
        return scan
    if not isinstance(source, Product):
        raise Lacking(Lack.NO_VECTORS)
    starts = np.append(protocol.subject_starts, len(kept))
    means = mean_vectors(source, source.reference_rows, starts)
    people = [
        replace(protocol.references[start], outcome="no-template" if failed else "ok")
        for start, failed in zip(starts[:-1].tolist(), np.isnan(means[:, 0]), strict=True)
    ]
    return Scan.of(replace(protocol, references=people), source.with_vectors(references=means))


def mean_vectors(
    product: Product, rows: Ints, starts: Ints, usable: np.ndarray | None = None
) -> Floats:
    """Of each span of `rows`. One with nothing to go on is NaN."""
    means = np.empty((len(starts) - 1, product.vectors.shape[1]))
    for first in range(0, len(means), _ROWS_AT_ONCE):
        own = starts[first : first + _ROWS_AT_ONCE + 1]
        vectors = product.wide(rows[own[0] : own[-1]])
        if by_angle(product.metric):  # or a long vector would outweigh the others
            vectors = unit_rows(vectors)
        if usable is not None:
            vectors[~usable[own[0] : own[-1]]] = np.nan
        means[first : first + _ROWS_AT_ONCE] = mean(vectors, own - own[0])
    if by_angle(product.metric):
        means[~means.any(axis=1)] = np.nan
    return means
