"""Two runs, cut down to the tests that both have. Each keeps its own references."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from stand.common.errors import StandError
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.peers import loose_name
from stand.model.entries import Entry
from stand.model.kinds import RunKind
from stand.scores.comparisons import ListedPairs, Searches
from stand.scores.parts import Selection, pairs_of, searches_of

_Key = Callable[[Entry], Hashable]
_KEYS: tuple[_Key, ...] = (lambda entry: entry.digest, lambda entry: entry.image, loose_name)


class Shared(NamedTuple):
    """Both have one order of tests, and the new run's labels. `overlap` counts what differs."""

    old: Evaluation
    new: Evaluation
    overlap: dict[str, Any]


def on_shared_tests(first: Evaluation, second: Evaluation) -> Shared:
    """Photos are paired by their content where both runs know it, and otherwise by name."""
    old, new = first.comparisons, second.comparisons
    before, after = old.protocol, new.protocol
    if not (before.tests and after.tests):
        if before.fingerprint != after.fingerprint:
            raise StandError("Scores that name no images can be compared only if they are as many.")
        return Shared(first, second, {})
    tests = _first_pairing(before.tests, after.tests)
    if not tests[0].entries:
        raise StandError("The two runs have no images in common. Run both on the same data.")
    references = _first_pairing(before.references, after.references)
    sides = (before.tests, after.tests, tests), (before.references, after.references, references)
    pairs = [
        (ours[a], theirs[b])
        for ours, theirs, paired in sides
        for a, b in zip(paired[0].indices.tolist(), paired[1].indices.tolist(), strict=True)
    ]
    relabelled = {b.image for a, b in pairs if (a.subject, a.session) != (b.subject, b.session)}
    repainted = {b.image for a, b in pairs if a.digest and b.digest and a.digest != b.digest}
    changed = {"relabelled": len(relabelled), "repainted": len(repainted)}
    overlap: dict[str, Any] = {name: count for name, count in changed.items() if count}
    if isinstance(old, ListedPairs) and isinstance(new, ListedPairs):
        sizes = len(old.pairs), len(new.pairs)
        old, new = _same_pairs(
            pairs_of(old, tests[0], references[0]), pairs_of(new, tests[1], references[1])
        )
        if {len(new.pairs)} != set(sizes):
            overlap["pairs"] = len(new.pairs), *sizes
        return Shared(first.on_part(old), second.on_part(new), overlap)
    assert isinstance(old, Searches) and isinstance(new, Searches)
    if bool(old.crowd) != bool(new.crowd):
        old, new, overlap["crowd"] = replace(old, crowd=None), replace(new, crowd=None), True
    has_all_tests = len(before.tests) == len(after.tests) == len(tests[0].entries)
    if not has_all_tests:
        overlap["tests"] = len(tests[0].entries), len(before.tests), len(after.tests)
    if relabelled or not has_all_tests or (np.diff(tests[0].indices) < 0).any():
        own = _relabelled(before.references, references[0], pairs), _all_of(after.references)
        # With all pairs the references are the tests.
        old_side, new_side = tests if after.kind is RunKind.ALL_PAIRS else own
        old = replace(searches_of(old, tests[0], old_side), crowd=old.crowd)
        if not has_all_tests or after.kind is RunKind.ALL_PAIRS:
            new = replace(searches_of(new, tests[1], new_side), crowd=new.crowd)
    enrolled = [{entry.subject for entry in each.protocol.references} for each in (old, new)]
    if others := frozenset(enrolled[0] ^ enrolled[1]):
        old, new = (
            each.with_protocol(replace(each.protocol, others=others)) for each in (old, new)
        )
    both = ((first, old), (second, new))
    ours, theirs = (e if c is e.comparisons else e.on_part(c) for e, c in both)
    return Shared(ours, theirs, overlap)


def _first_pairing(old: Sequence[Entry], new: Sequence[Entry]) -> tuple[Selection, Selection]:
    for key in _KEYS:
        if (found := _paired(old, new, key))[0].entries:
            break
    return found


def _all_of(entries: Sequence[Entry]) -> Selection:
    return Selection(np.arange(len(entries)), entries)


def _relabelled(
    references: Sequence[Entry], paired: Selection, pairs: Sequence[tuple[Entry, Entry]]
) -> Selection:
    """Under the new labels. One that the new run lacks goes where most of its person has gone."""
    moves = Counter((a.subject, b.subject) for a, b in pairs)
    names = dict(move for move, _ in reversed(moves.most_common()))
    known = dict(zip(paired.indices.tolist(), paired.entries, strict=True))
    return _all_of(
        [
            known.get(at) or replace(entry, subject=names.get(entry.subject, entry.subject))
            for at, entry in enumerate(references)
        ]
    )


def _paired(old: Sequence[Entry], new: Sequence[Entry], key: _Key) -> tuple[Selection, Selection]:
    def numbered(entries: Sequence[Entry]) -> dict[tuple[Hashable, int], int]:
        """Equal keys are paired in the order of their names."""
        seen, found = Counter[Hashable](), {}
        for at in sorted(range(len(entries)), key=lambda at: entries[at].image):
            if (own := key(entries[at])) is not None:
                seen[own] += 1
                found[own, seen[own]] = at
        return found

    ours, theirs = numbered(old), numbered(new)
    both = sorted((at, ours[name]) for name, at in theirs.items() if name in ours)
    after, before = np.array(both, np.int64).reshape(-1, 2).T
    relabelled = [
        old[a]
        if (old[a].subject, old[a].groups, old[a].session)
        == (new[b].subject, new[b].groups, new[b].session)
        else replace(old[a], subject=new[b].subject, groups=new[b].groups, session=new[b].session)
        for b, a in both
    ]
    return Selection(before, relabelled), Selection(after, [new[at] for at, _ in both])


def _same_pairs(old: ListedPairs, new: ListedPairs) -> tuple[ListedPairs, ListedPairs]:
    ours, theirs = (
        each.pairs["test"].astype(np.int64) << 32 | each.pairs["reference"] for each in (old, new)
    )
    kept = new.pairs.compress(np.isin(theirs, ours))
    order = ours.argsort(kind="stable")
    rescored = kept.copy()
    rescored["score"] = old.pairs["score"][
        order[ours[order].searchsorted(theirs[np.isin(theirs, ours)])]
    ]
    first, second = (
        replace(each, pairs=pairs, protocol=replace(each.protocol, pairs=pairs))
        for each, pairs in ((old, rescored), (new, kept))
    )
    return first, second
