"""Enrolling fewer photos of each person, and counting them by their best score or their mean."""

from dataclasses import replace

import numpy as np

from stand.metrics.arrays import Bools, Ints
from stand.model.kinds import RunKind
from stand.model.lacks import Lack, Lacking
from stand.model.protocol import Protocol
from stand.model.requirements import Policy
from stand.model.result import Entry
from stand.scores.comparisons import Comparisons, Searches
from stand.scores.product import Product
from stand.scores.scan import Scan


def references_each(protocol: Protocol) -> Ints:
    return np.diff(protocol.subject_starts, append=len(protocol.references))


def under(policy: Policy, comparisons: Comparisons) -> Searches:
    """Each person keeps their first references. The tests stay the same."""
    protocol = comparisons.protocol
    if protocol.kind is not RunKind.IDENTIFICATION or not isinstance(comparisons, Searches):
        raise Lacking(Lack.NO_REFERENCES)
    if comparisons.partial:
        raise Lacking(Lack.PARTIAL)
    if protocol.sessions and (policy.references or policy.fuse == "mean"):
        raise Lacking(Lack.SESSIONS)
    starts = protocol.subject_starts.repeat(references_each(protocol))
    kept = np.arange(len(starts)) - starts < (policy.references or len(starts))
    return (_by_mean if policy.fuse == "mean" else _by_best)(comparisons, kept)


def _by_best(searches: Searches, kept: Bools) -> Searches:
    if kept.all():
        return searches
    scan = replace(searches.scan, references=kept)
    return replace(searches, scan=scan, summary=scan.summarise())


def _by_mean(searches: Searches, kept: Bools) -> Searches:
    product, protocol = searches.scan.source, searches.protocol
    if not isinstance(product, Product):
        raise Lacking(Lack.NO_VECTORS)
    vectors, starts = product.wide(product.reference_rows), protocol.subject_starts
    owners = starts.searchsorted(np.arange(len(kept)), "right") - 1
    if product.metric == "cosine":  # or a long vector would outweigh the others
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    usable = kept & ~np.isnan(vectors[:, 0])
    with np.errstate(invalid="ignore"):
        means = np.add.reduceat(np.where(usable[:, None], vectors, 0), starts)
        means /= np.bincount(owners, usable)[:, None]
    if product.metric == "cosine":
        means[~means.any(axis=1)] = np.nan
    subjects = [protocol.references[start].subject for start in starts.tolist()]
    people = [
        Entry(subject, subject, "no-template" if failed else "ok")
        for subject, failed in zip(subjects, np.isnan(means[:, 0]), strict=True)
    ]
    every = np.vstack([means, product.vectors[product.test_rows]])
    references, tests = np.split(np.arange(len(every)), [len(means)])
    protocol = replace(protocol, references=people)
    scan = Scan.of(protocol, Product(every, tests, references, product.metric))
    return Searches(protocol, searches.sign, scan, scan.summarise())
