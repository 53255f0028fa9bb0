"""Two runs, cut down to the images and comparisons that both have."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from stand.analysis.evaluation import Evaluation
from stand.analysis.peers import loose_name
from stand.common.errors import StandError
from stand.model.result import Entry
from stand.scores.comparisons import ListedPairs, Searches
from stand.scores.parts import Chosen, pairs_of, searches_of

_Key = Callable[[Entry], Hashable]
_KEYS: tuple[_Key, ...] = (lambda entry: entry.digest, lambda entry: entry.image, loose_name)


class Shared(NamedTuple):
    """Both have one order of images, and the new run's labels. `overlap` counts what differs."""

    old: Evaluation
    new: Evaluation
    overlap: dict[str, Any]


def shared(first: Evaluation, second: Evaluation) -> Shared:
    """Photos are paired by their content where both runs know it, and otherwise by name."""
    old, new = first.comparisons, second.comparisons
    before, after = old.protocol, new.protocol
    if not (before.tests and after.tests):
        if before.fingerprint != after.fingerprint:
            raise StandError("Scores that name no images can be compared only if they are as many.")
        return Shared(first, second, {})
    sides = (before.tests, after.tests), (before.references, after.references)
    tries = ([_paired(*side, key) for side in sides] for key in _KEYS)
    if (
        found := next((each for each in tries if all(side[0].entries for side in each)), None)
    ) is None:
        raise StandError("The two runs have no images in common. Run both on the same data.")
    (old_tests, new_tests), (old_references, new_references) = found
    pairs = [
        (side[0][a], side[1][b])
        for side, (ours, theirs) in zip(sides, found, strict=True)
        for a, b in zip(ours.indices.tolist(), theirs.indices.tolist(), strict=True)
    ]
    relabelled = {b.image for a, b in pairs if (a.subject, a.session) != (b.subject, b.session)}
    repainted = {b.image for a, b in pairs if a.digest and b.digest and a.digest != b.digest}
    whole = all(
        len(a) == len(b) == len(c[0].entries) for (a, b), c in zip(sides, found, strict=True)
    )
    overlap: dict[str, Any] = {}
    if isinstance(old, ListedPairs) and isinstance(new, ListedPairs):
        sizes = len(old.pairs), len(new.pairs)
        old, new = _same_pairs(
            pairs_of(old, old_tests, old_references), pairs_of(new, new_tests, new_references)
        )
        if {len(new.pairs)} != set(sizes):
            overlap["pairs"] = len(new.pairs), *sizes
    elif not whole or relabelled or any((np.diff(each[0].indices) < 0).any() for each in found):
        assert isinstance(old, Searches) and isinstance(new, Searches)
        old, new = (
            searches_of(old, old_tests, old_references),
            searches_of(new, new_tests, new_references),
        )
        if not whole:
            for name, side, kept in zip(("tests", "references"), sides, found, strict=True):
                overlap[name] = len(kept[1].entries), len(side[0]), len(side[1])
    else:
        return Shared(first, second, {"repainted": len(repainted)} if repainted else {})
    changed = {"relabelled": len(relabelled), "repainted": len(repainted)}
    overlap |= {name: count for name, count in changed.items() if count}
    return Shared(Evaluation.of(old, first.run), Evaluation.of(new, second.run), overlap)


def _paired(old: Sequence[Entry], new: Sequence[Entry], key: _Key) -> tuple[Chosen, Chosen]:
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
    return Chosen(before, relabelled), Chosen(after, [new[at] for at, _ in both])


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
