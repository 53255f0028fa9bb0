"""What is kept of a round's images: enough to judge them at any threshold, and little more."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from stand.jobs.faults.records import FaultTree, RoundResult
from stand.metrics.arrays import Floats, Ints
from stand.metrics.identification import BestScores
from stand.model.protocol import Protocol
from stand.model.requirements import Policy
from stand.scores.comparisons import Comparisons, ListedPairs, Searches


@dataclass(frozen=True, eq=False)
class PairScores:
    """For per-pair rates: the genuine scores, and the `highest` impostors', which lie above `cut`.

    Those are of the images at the places `probes` in the round, and of the `references`. Each
    image `made` so many impostor pairs. Files of earlier releases lack these three.
    """

    genuine: Floats
    highest: Floats
    cut: float
    genuine_pairs: int
    impostor_pairs: int
    probes: Ints | None = None
    references: Ints | None = None
    made: Ints | None = None

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        def whole(name: str) -> NDArray[Any]:
            return np.concatenate([getattr(each, name) for each in parts])

        cut = max(each.cut for each in parts)
        kept = whole("highest") > cut
        return cls(
            whole("genuine"),
            whole("highest")[kept],
            cut,
            sum(each.genuine_pairs for each in parts),
            sum(each.impostor_pairs for each in parts),
            whole("probes")[kept],
            whole("references")[kept],
            whole("made"),
        )


class Levels(NamedTuple):
    """The `values` of one parameter, and for each base image the index of its own, or -1."""

    values: Sequence[str]
    of_images: Ints


@dataclass(frozen=True, eq=False)
class RoundScores:
    """Scores are similarities. `levels` are by the name of the parameter.

    `trials` has the clean test or pair that each image was made from, unless the file is older.
    """

    specification: RoundResult
    best: BestScores
    levels: Mapping[str, Levels]
    pairs: PairScores | None
    trials: Ints | None

    def arrays(self, prefix: str) -> Iterator[tuple[str, NDArray[Any]]]:
        named = {each.name: getattr(self.best, each.name) for each in fields(BestScores)}
        named |= {"parameters": np.array(list(self.levels), np.str_), "trials": self.trials}
        for at, levels in enumerate(self.levels.values()):
            named |= {f"values-{at}": levels.values, f"levels-{at}": levels.of_images}
        named |= vars(self.pairs) if self.pairs else {}
        named |= {name: getattr(self.specification, name) for name in _SPECIFIED}
        return ((prefix + name, np.asarray(v)) for name, v in named.items() if v is not None)

    @classmethod
    def read(cls, file: NpzFile, prefix: str, stated: Sequence[RoundResult]) -> Self:
        """An older file lacks the specification, which is then the first of those `stated`."""

        def array(name: str) -> Any:
            found = file.get(prefix + name)
            return found if found is None or found.ndim else found.item()

        levels = {
            parameter: Levels(array(f"values-{at}").tolist(), array(f"levels-{at}"))
            for at, parameter in enumerate(array("parameters").tolist())
        }
        pairs = None
        if array("cut") is not None:
            pairs = PairScores(*(array(each.name) for each in fields(PairScores)))
        best = BestScores(*(array(each.name) for each in fields(BestScores)))
        specified = {name: array(name) for name in _SPECIFIED}
        specification = (
            RoundResult(**specified, recognized=0, verdict="fail")
            if specified["samples"]
            else stated[0]
        )
        return cls(specification, best, levels, pairs, array("trials"))


_SPECIFIED = "method", "samples", "target", "epsilon", "tolerance"


def prefix_of(policy: int, event: int, number: int) -> str:
    """Of a round's arrays, by the indices of the tested policy, the event and the round."""
    return f"{f'policy-{policy}.' if policy else ''}{event}.{number}."


def read_rounds(
    tree: FaultTree, path: Path, policy: Policy | None
) -> dict[str, list[RoundScores]] | None:
    """By the id of each tested event. None if the tree was not tested under this policy."""
    tested = tree.tested_policies or (tree.policy or Policy(),)
    if (policy or Policy()) not in tested:
        return None
    at, found = tested.index(policy or Policy()), dict[str, list[RoundScores]]()
    with np.load(path) as file:
        for index, event in enumerate(tree.events):
            number = 0
            while (prefix := prefix_of(at, index, number)) + "own" in file:
                read = RoundScores.read(file, prefix, event.rounds[number:])
                found.setdefault(event.id, []).append(read)
                number += 1
    return found


def best_scores(comparisons: Comparisons) -> BestScores:
    """In a list, each pair is a trial. One of two people stands for a stranger's try."""
    if isinstance(comparisons, Searches):
        return comparisons.best
    assert isinstance(comparisons, ListedPairs)
    scores, genuine = comparisons.similarities, comparisons.genuine
    own, other = np.where(genuine, scores, -np.inf), np.where(genuine, -np.inf, scores)
    return BestScores(own, other, genuine, scores > -np.inf)


def people_of(trials: Ints, protocol: Protocol) -> Ints:
    """The number of the person who tried, in each of these clean tests or listed pairs."""
    tests = trials if protocol.pairs is None else protocol.pairs["test"][trials]
    return np.asarray(protocol.people.on_tests[tests])


class Tried(NamedTuple):
    """For each image of a round: its best scores, its method and the trial it was made from."""

    best: BestScores
    methods: Ints
    trials: Ints
    pairs: PairScores | None
