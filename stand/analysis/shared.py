"""Two runs, cut down to the images and comparisons that both have."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stand.analysis.peers import loose_name
from stand.common.errors import StandError
from stand.common.text import counted
from stand.model.result import Entry
from stand.scores.comparisons import Comparisons, ListedPairs, Searches
from stand.scores.parts import Chosen, pairs_of, searches_of

_Key = Callable[[Entry], Hashable]
_KEYS: tuple[_Key, ...] = (lambda entry: entry.digest, lambda entry: entry.image, loose_name)


class Shared(NamedTuple):
    """Both have their images in one order, with the new run's labels. `remark` says what went."""

    old: Comparisons
    new: Comparisons
    remark: str | None


def shared(old: Comparisons, new: Comparisons) -> Shared:
    """Photos are paired by their content where both runs know it, and otherwise by name."""
    before, after = old.protocol, new.protocol
    if not (before.tests and after.tests):
        if before.fingerprint != after.fingerprint:
            raise StandError("Scores that name no images can be compared only if they are as many.")
        return Shared(old, new, None)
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
    relabelled = {b.image for a, b in pairs if a.subject != b.subject}
    repainted = {b.image for a, b in pairs if a.digest and b.digest and a.digest != b.digest}
    whole = all(
        len(a) == len(b) == len(c[0].entries) for (a, b), c in zip(sides, found, strict=True)
    )
    remarks = []
    if isinstance(old, ListedPairs) and isinstance(new, ListedPairs):
        sizes = len(old.pairs), len(new.pairs)
        old, new = _same_pairs(
            pairs_of(old, old_tests, old_references), pairs_of(new, new_tests, new_references)
        )
        if {len(new.pairs)} != set(sizes):
            remarks.append(
                f"only the {counted(len(new.pairs), 'pair')} that they share (of {sizes[0]:,} and "
                f"{sizes[1]:,})"
            )
    elif not whole or relabelled or any((np.diff(each[0].indices) < 0).any() for each in found):
        assert isinstance(old, Searches) and isinstance(new, Searches)
        old, new = (
            searches_of(old, old_tests, old_references),
            searches_of(new, new_tests, new_references),
        )
        if not whole:
            remarks.append(
                f"only the {counted(len(new_tests.entries), 'test')} and "
                f"{counted(len(new_references.entries), 'reference')} that they share (of "
                f"{len(before.tests):,} and {len(before.references):,} before, and "
                f"{len(after.tests):,} and {len(after.references):,} now)"
            )
    if relabelled:
        remarks.append(
            f"both by the new labels, which differ for {counted(len(relabelled), 'image')}"
        )
    if repainted:
        remarks.append(
            f"{counted(len(repainted), 'photo')} by name alone, since the files have changed"
        )
    remark = f"The data differ, so this compares {', and '.join(remarks)}." if remarks else None
    return Shared(old, new, remark)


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
        if (old[a].subject, old[a].groups) == (new[b].subject, new[b].groups)
        else replace(old[a], subject=new[b].subject, groups=new[b].groups)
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
