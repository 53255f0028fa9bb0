"""The rates that tenders ask for, all at one threshold."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from stand.analysis.evaluation import Evaluation
from stand.analysis.rates import PerPair
from stand.analysis.rates.counting import rate_of, rates_at
from stand.model.answers import Term
from stand.model.figures import OperatingPoint, Rate
from stand.model.lacks import Lacking
from stand.model.result import DISTRACTOR

_NAMES = ("FMR", "FNMR", "FPIR", "FNIR", "FTE", "FTA")


def terms_at(evaluation: Evaluation, point: OperatingPoint) -> list[Term]:
    run, enrolled = evaluation.run, evaluation.enrolled
    term = partial(Term, run.algorithm, point.printed_threshold)
    found = {name: term(name, Rate(None, None, None)) for name in _NAMES}
    with suppress(Lacking):
        fmr, fnmr = _of_pairs(PerPair(evaluation.comparisons), evaluation.level(point))
        found |= {"FMR": term("FMR", fmr), "FNMR": term("FNMR", fnmr)}
    terms = replace(evaluation.search_terms(point.gallery), threshold=point.threshold)
    if (searches := point if point.gallery else evaluation.point(terms)).threshold is not None:
        size = searches.gallery or enrolled.people
        for name, rate in (("FPIR", searches.accepts), ("FNIR", searches.rejects)):
            found[name] = term(name, rate, size, searches.basis)
    subjects = {entry.subject for entry in run.references}
    if people := sum(not subject.startswith(DISTRACTOR) for subject in subjects):
        lacking = people - enrolled.people + enrolled.distractors
        found["FTE"] = term("FTE", rate_of(lacking, people, people))
        # Images of one person fail together, so only a share of people gets an interval.
        failed = sum(entry.failed for entry in run.tests)
        found["FTA"] = term("FTA", Rate(failed, len(run.tests), failed / len(run.tests)))
    return list(found.values())


def _of_pairs(pairs: PerPair, level: float) -> tuple[Rate, Rate]:
    (accepts, rejects), completed = rates_at(pairs.decidable, level), pairs.completed
    fmr, fnmr = (
        rate_of(errors, total, (every.effective or 1) * total / (every.trials or 1))
        for every, errors, total in (
            (accepts, completed.false_accepts(level), completed.impostor_total),
            (rejects, completed.false_rejects(level), completed.genuine_total),
        )
    )
    return fmr, fnmr
