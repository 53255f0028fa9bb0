"""What smaller enrolments would give, from the same run and on the same tests."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stand.analysis.gallery import point_for
from stand.metrics.arrays import Bools
from stand.model.answers import Enrolment
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates, RunKind
from stand.model.result import Entry
from stand.scores.comparisons import Comparisons, NoSuchRates, Searches
from stand.scores.product import Product
from stand.scores.scan import Scan


def enrolments(
    comparisons: Comparisons, counts: Sequence[int], fuse: str, rates: Rates, like: OperatingPoint
) -> tuple[Enrolment, ...]:
    """Each person keeps their first references. The terms are those of the point `like`."""
    protocol = comparisons.protocol
    if protocol.kind is not RunKind.IDENTIFICATION or not isinstance(comparisons, Searches):
        raise NoSuchRates("that needs a run with references and tests")
    if comparisons.partial:
        raise NoSuchRates("its answers leave candidates out")
    starts = protocol.subject_starts
    sizes = np.diff(starts, append=len(protocol.references))
    position = np.arange(len(protocol.references)) - starts.repeat(sizes)
    found = []
    for count in sorted(set(counts)) or [int(sizes.max())]:
        fewer = (_by_mean if fuse == "mean" else _by_best)(comparisons, position < count)
        point = point_for(fewer, rates, like.far_max or 0, like.gallery)
        found.append(Enrolment(count, fuse, int(np.count_nonzero(sizes >= count)), point))
    return tuple(found)


def _by_best(searches: Searches, kept: Bools) -> Searches:
    if kept.all():
        return searches
    scan = replace(searches.scan, references=kept)
    return replace(searches, scan=scan, summary=scan.summarise())


def _by_mean(searches: Searches, kept: Bools) -> Searches:
    product, protocol = searches.scan.source, searches.protocol
    if not isinstance(product, Product):
        raise NoSuchRates("only vectors have a mean, so use --fuse best")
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
