"""The kinds of rates and of runs."""

from enum import StrEnum

from stand.common.errors import StandError, suggestion


class Rates(StrEnum):
    """What FAR and FRR count: test images, comparisons, or searches of a watch list."""

    PER_TEST = "per-test"
    PER_PAIR = "per-pair"
    OPEN_SET = "open-set"

    @classmethod
    def named(cls, name: str) -> "Rates":
        if name not in list(cls):
            raise StandError(f'There are no "{name}" rates. {suggestion(str(name), cls)}')
        return cls(name)

    @property
    def by_pair(self) -> bool:
        """Only these do not depend on how many people are enrolled."""
        return self is Rates.PER_PAIR


class Basis(StrEnum):
    """How the rates for a gallery were found."""

    MEASURED = "measured"
    PROJECTED = "projected"
    EXTRAPOLATED = "extrapolated"
    """Only results and policies of earlier releases have this one."""


class RunKind(StrEnum):
    """A protocol of recognition, or the certification of a detector."""

    IDENTIFICATION = "identification"
    PAIRS = "pairs"
    ALL_PAIRS = "all-pairs"
    CERTIFICATE = "certificate"

    @classmethod
    def protocol(cls, name: str) -> "RunKind":
        protocols = [kind for kind in cls if kind is not cls.CERTIFICATE]
        if name not in protocols:
            raise StandError(f'There is no protocol "{name}". {suggestion(name, protocols)}')
        return cls(name)

    @property
    def noun(self) -> str:
        names = {"identification": "run on references and tests", "pairs": "run on a pair list"}
        return (names | {"all-pairs": "run on all pairs"}).get(self, self.value)
