"""The kinds of rates. Each is a file here and a row of `KINDS`."""

from stand.evaluation.rates.counting import Counting
from stand.evaluation.rates.open_set import OpenSet
from stand.evaluation.rates.per_pair import PerPair
from stand.evaluation.rates.per_test import PerTest
from stand.model.kinds import Rates

__all__ = ["KINDS", "OpenSet", "PerPair", "PerTest"]

KINDS: dict[Rates, type[Counting]] = {kind.rates: kind for kind in (PerTest, PerPair, OpenSet)}
