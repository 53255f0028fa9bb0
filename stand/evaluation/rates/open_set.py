"""Open-set rates: only strangers are impostors, and one who is taken for another is rejected."""

from stand.evaluation.rates.per_test import PerTest
from stand.metrics.arrays import Bools, Floats
from stand.metrics.identification import BestScores
from stand.model.kinds import Rates
from stand.model.lacks import Lack


class OpenSet(PerTest):
    rates = Rates.OPEN_SET
    no_impostors = Lack.NO_STRANGERS

    @staticmethod
    def _sides(best: BestScores) -> tuple[Bools, Floats]:
        return ~best.enrolled, best.own_if_first
