"""What is kept of a round's images: enough to judge them at any threshold, and little more."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from stand.metrics.arrays import Floats, Ints
from stand.metrics.identification import BestScores
from stand.model.lacks import Lack, Lacking
from stand.scores.comparisons import Comparisons, ListedPairs, Searches


@dataclass(frozen=True, eq=False)
class PairScores:
    """For per-pair rates: the genuine scores, and the `highest` impostors', which lie above `cut`.

    The false accepts at the `tested` level were counted, however many they were.
    """

    genuine: Floats
    highest: Floats
    cut: float
    genuine_pairs: int
    impostor_pairs: int
    tested: float
    false_accepts: int

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        cut, highest = (
            max(each.cut for each in parts),
            np.concatenate([each.highest for each in parts]),
        )
        return cls(
            np.concatenate([each.genuine for each in parts]),
            highest[highest > cut],
            cut,
            sum(each.genuine_pairs for each in parts),
            sum(each.impostor_pairs for each in parts),
            parts[0].tested,
            sum(each.false_accepts for each in parts),
        )

    def rates(self, level: float) -> tuple[float | None, float | None]:
        """The FAR and the FRR."""
        if level < self.cut and level != self.tested:
            raise Lacking(Lack.TOO_MANY_PAIRS)
        accepts = self.false_accepts if level == self.tested else int((self.highest > level).sum())
        rejects = self.genuine_pairs - int((self.genuine > level).sum())
        return (
            accepts / self.impostor_pairs if self.impostor_pairs else None,
            rejects / self.genuine_pairs if self.genuine_pairs else None,
        )


class Levels(NamedTuple):
    """The `values` of one parameter, and for each base image the index of its own, or -1."""

    values: Sequence[str]
    of_images: Ints


@dataclass(frozen=True, eq=False)
class RoundScores:
    """Scores are similarities. `levels` are by the name of the parameter."""

    best: BestScores
    levels: Mapping[str, Levels]
    pairs: PairScores | None

    def arrays(self, event: int, number: int) -> Iterator[tuple[str, NDArray[Any]]]:
        """For the file. `event` is its index in the tree, and `number` that of the round."""
        named: dict[str, Any] = {
            each.name: getattr(self.best, each.name) for each in fields(BestScores)
        }
        named["parameters"] = np.array(list(self.levels), np.str_)
        for at, levels in enumerate(self.levels.values()):
            named |= {f"values-{at}": levels.values, f"levels-{at}": levels.of_images}
        if self.pairs:
            named |= {each.name: getattr(self.pairs, each.name) for each in fields(PairScores)}
        return ((f"{event}.{number}.{name}", np.asarray(value)) for name, value in named.items())

    @classmethod
    def read(cls, file: NpzFile, event: int, number: int) -> Self:
        def array(name: str) -> Any:
            found = file[f"{event}.{number}.{name}"]
            return found if found.ndim else found.item()

        levels = {
            parameter: Levels(array(f"values-{at}").tolist(), array(f"levels-{at}"))
            for at, parameter in enumerate(array("parameters").tolist())
        }
        pairs = None
        if f"{event}.{number}.cut" in file:
            pairs = PairScores(*(array(each.name) for each in fields(PairScores)))
        return cls(BestScores(*(array(each.name) for each in fields(BestScores))), levels, pairs)


def best_scores(comparisons: Comparisons) -> BestScores:
    """In a list, each pair is a trial. One of two people stands for a stranger's try."""
    if isinstance(comparisons, Searches):
        return comparisons.best
    assert isinstance(comparisons, ListedPairs)
    scores, genuine = comparisons.similarities, comparisons.genuine
    own, other = np.where(genuine, scores, -np.inf), np.where(genuine, -np.inf, scores)
    return BestScores(own, other, genuine, scores > -np.inf)


class Tried(NamedTuple):
    """For each trial of a round, its best scores and its method."""

    best: BestScores
    methods: Ints
    pairs: PairScores | None
