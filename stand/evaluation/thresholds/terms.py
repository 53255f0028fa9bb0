"""The rates that tenders ask for, all at one threshold."""

from stand.evaluation.evaluation import Evaluation
from stand.evaluation.measures import Part, parts_of
from stand.model.answers import Term
from stand.model.decision import Code
from stand.model.figures import NO_ESTIMATE, OperatingPoint
from stand.model.requirements import Requirements

_MEASURES = (Code.FMR, Code.FNMR, Code.FPIR, Code.FNIR, Code.FTE, Code.FTA)


def terms_at(evaluation: Evaluation, point: OperatingPoint, asked: Requirements) -> list[Term]:
    def term(measure: Code) -> Term:
        (part,) = parts_of(measure, evaluation, asked, evaluation.level(point)) or [
            Part(NO_ESTIMATE)
        ]
        names = evaluation.run.algorithm, point.printed_threshold, measure.upper()
        return Term(
            *names, part.estimate, part.gallery, part.estimate.basis, asked.bound_confidence
        )

    return list(map(term, _MEASURES))
