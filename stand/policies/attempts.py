"""Frames as attempts: which frames a quality gate lets through, and the rule over them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.frames import counts
from stand.metrics.people import numbered
from stand.model.dataset import Photo
from stand.model.entries import ATTEMPT, DISTRACTOR, Entry
from stand.model.protocol import Protocol
from stand.model.records import Named
from stand.model.requirements import BEST_QUALITY, Policy
from stand.policies.enrolment import kept_by, mean_vectors, references_each
from stand.scores.attempts import AttemptScores
from stand.scores.product import Product
from stand.scores.scan import Scan

_OVERALL = ("quality", "unifiedqualityscore", "sharpness")


class Attempts(NamedTuple):
    """The indices of the `frames`, attempt by attempt, and where each attempt `starts` in those."""

    frames: Ints
    starts: Ints


def attempts_in(tests: Sequence[Entry]) -> Attempts:
    """In the order in which they first come. A frame of no named attempt is one of its own."""
    names = ((test.subject, test.columns.get(ATTEMPT)) for test in tests)
    numbers = numbered([name if name[1] else at for at, name in enumerate(names)])
    return Attempts(numbers.argsort(kind="stable"), np.append(0, np.bincount(numbers).cumsum()))


def attempts_under(policy: Policy, protocol: Protocol) -> Attempts:
    if policy.rule:
        return protocol.remembered(Attempts, lambda: attempts_in(protocol.tests))
    return Attempts(np.arange(len(protocol.tests)), np.arange(len(protocol.tests) + 1))


def values_of(entries: Sequence[Entry], measure: str) -> Floats:
    """NaN where an image has none."""
    return np.array([entry.measure(measure) for entry in entries])


def overall_measure(tests: Sequence[Photo | Entry]) -> str:
    measures = {each.name for test in tests for each in test.measures}
    known = measures.union(*(test.columns for test in tests))
    if len(measures) == 1 and _OVERALL[0] not in known:
        return measures.pop()
    return next((name for name in _OVERALL if name in known), _OVERALL[0])


def apply_rule(policy: Policy, scan: Scan) -> Scan:
    if not (policy.rule or policy.gate):
        return scan
    protocol, source = scan.protocol, scan.source
    attempts = frames, starts = attempts_under(policy, protocol)
    usable, k = _usable(policy, protocol, attempts), policy.agreeing
    people = _people(protocol) if policy.rule else np.arange(len(protocol.references) + 1)
    tests = _entries(protocol.tests, attempts, usable, k or 1)
    if k is None and isinstance(source, Product):
        source = source.with_vectors(
            tests=mean_vectors(source, source.test_rows[frames], starts, usable)
        )
        frames, starts, usable, k = (
            np.arange(len(tests)),
            np.arange(len(tests) + 1),
            np.ones(len(tests), np.bool_),
            1,
        )
    source = source.part(frames, np.arange(len(protocol.references)))
    references, every = protocol.references, np.arange(len(protocol.references))
    if len(people) <= len(references):
        whole = np.array([not entry.failed for entry in references])
        references = _entries(references, Attempts(every, people), whole, 1)
    if not (
        len(frames) == len(tests) and len(references) == len(every) and usable.all() and k == 1
    ):
        source = AttemptScores(source, starts, people, usable, k)
    return Scan.of(replace(protocol, tests=tests, references=references), source)


def _usable(policy: Policy, protocol: Protocol, attempts: Attempts) -> Bools:
    """For the frames in the attempts' order. One whose quality is unknown does not pass a gate."""

    def values(measure: str) -> Floats:
        return values_of(protocol.tests, measure)[attempts.frames]

    usable = np.array([not test.failed for test in protocol.tests])[attempts.frames]
    for floor in policy.gate:
        usable &= values(floor.measure) >= floor.least
    if policy.rule == BEST_QUALITY:
        quality = np.nan_to_num(values(overall_measure(protocol.tests)), nan=-np.inf)
        owners = np.arange(len(attempts.starts) - 1).repeat(np.diff(attempts.starts))
        best = np.lexsort((-quality, ~usable, owners))[attempts.starts[:-1]]
        usable &= np.isin(np.arange(len(usable)), best)
    return np.asarray(usable)


def _people(protocol: Protocol) -> Ints:
    """A distractor has one photo, so as many of them make a person as a real one has photos."""
    starts, sizes = protocol.subject_starts, references_each(protocol)
    absent = np.array(
        [protocol.references[at].subject.startswith(DISTRACTOR) for at in starts.tolist()]
    )
    follows = absent & np.append(False, absent[:-1])
    joined = follows & ((absent.cumsum() - 1) % math.ceil(sizes[~absent].mean()) > 0)
    return np.append(starts[~joined], len(protocol.references))


def _entries(images: Sequence[Entry], spans: Attempts, usable: Bools, needed: int) -> list[Entry]:
    """A span of several images goes by its attempt's name, or else by its person's."""
    order, enough, found = spans.frames.tolist(), counts(usable, spans.starts) >= needed, []
    for (start, end), answered in zip(
        pairwise(spans.starts.tolist()), enough.tolist(), strict=True
    ):
        own = [images[at] for at in order[start:end]]
        outcome, message = "ok", None
        if not answered:
            outcome, message = own[0].outcome, own[0].message
            if not all(image.failed for image in own):
                outcome, message = "no-template", "too few of its frames can be used"
        if len(own) == 1:
            found.append(own[0] if answered else replace(own[0], outcome=outcome, message=message))
            continue
        subject, name = own[0].subject, own[0].columns.get(ATTEMPT, "")
        name = name if subject in name.split("/") else f"{subject}/{name}".rstrip("/")
        found.append(Entry(name, subject, outcome, message, None, _groups(own), own[0].digest))
    return found


def _groups(images: Sequence[Entry]) -> tuple[Named, ...]:
    """Those that all share, the median of each column of numbers, and else "mixed"."""
    groups = images[0].groups
    if all(image.groups == groups for image in images):
        return groups
    found = []
    for group in groups:
        if all(group in image.groups for image in images):
            found.append(group)
        elif not np.isnan(values := values_of(images, group.name)).any():
            found.append(Named(group.name, f"{np.sort(values)[(len(values) - 1) // 2]:.15g}"))
        elif group.name != ATTEMPT:
            found.append(Named(group.name, "mixed"))
    return tuple(found)


def fair_references(protocol: Protocol, frames: Ints, references: Ints) -> tuple[int, ...]:
    """Those that share a session with none of an attempt's frames."""
    if protocol.sessions is None:
        return tuple(references.tolist())
    of_tests, of_references = protocol.sessions
    return tuple(references[~np.isin(of_references[references], of_tests[frames])].tolist())


def deciding_images(policy: Policy, scan: Scan, attempt: int, person: str) -> tuple[Entry, Entry]:
    """The frame and the reference that gave an attempt its score; for a mean, the best ones."""
    protocol, attempts = scan.protocol, attempts_under(policy, scan.protocol)
    span = slice(*attempts.starts[attempt : attempt + 2])
    usable = protocol.remembered((_usable, policy), lambda: _usable(policy, protocol, attempts))
    frames, kept = attempts.frames[span], kept_by(policy, protocol)
    own = kept[[protocol.references[at].subject == person for at in kept.tolist()]]
    own = np.array(fair_references(protocol, frames, own) or own)
    rows, columns = np.indices((len(frames), len(own))).reshape(2, -1)
    scores = scan.source.strip(frames).exact(rows, own[columns]).reshape(len(frames), -1)
    scores = np.where(usable[span, None], np.fmax(scores, -np.inf), -np.inf)
    row = np.argsort(-scores.max(axis=1), kind="stable")[: policy.agreeing or 1][-1]
    return protocol.tests[frames[row]], protocol.references[own[scores[row].argmax()]]
