"""A run's scores file, written from and opened as comparisons."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import numpy as np

from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.model.runs import RecognitionRun
from stand.scores.comparisons import Comparisons, ListedPairs, Searches
from stand.scores.product import Product
from stand.scores.scan import Scan
from stand.scores.sources import MatrixFile
from stand.scores.summary import Summary
from stand.store.results import scores_path
from stand.store.scores import verify, write_arrays

_PRODUCT = ("vectors", "test_rows", "reference_rows")


_KEPT_OPEN = 2
_open: ContextVar[dict[tuple[str, str], Comparisons]] = ContextVar("open scores")


@contextmanager
def keeping_scores_open() -> Iterator[None]:
    """A run, its ranking and its report ask for the same scores. They are large: few are kept."""
    token = _open.set(_open.get({}))
    try:
        yield
    finally:
        _open.reset(token)


def open_scores(run: RecognitionRun) -> Comparisons:
    found = _open.get({}).pop((run.setup.scores_file, run.created), None)
    return keep_open(run, found or _read(run))


def keep_open(run: RecognitionRun, comparisons: Comparisons) -> Comparisons:
    kept = _open.get({})
    while len(kept) >= _KEPT_OPEN:
        del kept[next(iter(kept))]
    kept[run.setup.scores_file, run.created] = comparisons
    return comparisons


def _read(run: RecognitionRun) -> Comparisons:
    verify(path := scores_path(run))
    setup = run.setup
    pairs = np.load(path) if run.kind is RunKind.PAIRS else None
    protocol = Protocol(run.kind, setup.fingerprint, run.references, run.tests, pairs)
    if pairs is not None:
        return ListedPairs(protocol, setup.sign, pairs)
    if path.suffix == ".npy":
        return open_matrix(protocol, path, setup.sign)
    with np.load(path) as stored:
        vectors, test_rows, reference_rows = (stored[name] for name in _PRODUCT)
        product = Product(vectors, test_rows, reference_rows, str(stored["metric"]))
        summary = Summary.from_arrays(stored)
    return Searches(protocol, setup.sign, Scan.of(protocol, product), summary)


def open_matrix(protocol: Protocol, path: Path, sign: int) -> Searches:
    """Its summary takes one reading of the file, so it is not stored."""
    scan = Scan.of(protocol, MatrixFile(path, len(protocol.references), sign))
    return Searches(protocol, sign, scan, scan.summarise())


def write_product(folder: Path, algorithm: str, product: Product, summary: Summary) -> Path:
    """The vectors stand in for all of their scores."""
    arrays = {name: np.asarray(getattr(product, name)) for name in (*_PRODUCT, "metric")}
    return write_arrays(folder, algorithm, arrays | summary.arrays())
