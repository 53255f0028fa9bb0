"""Whether one algorithm does better than another under a fault, beyond chance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from stand.common.text import percent
from stand.decision.deploying import Candidate
from stand.jobs.faults.judging import rounds_of
from stand.jobs.faults.records import FaultTree, TreeCode
from stand.jobs.faults.round_scores import people_of
from stand.metrics.arrays import Floats
from stand.metrics.separation import FEWEST_PEOPLE
from stand.model.decision import Check, Status
from stand.model.facts import Facts
from stand.model.requirements import CONFIDENCE
from stand.reports.wording.checks import describe


@dataclass(frozen=True)
class LeadUnderFaults(Facts):
    """Each event has its name, and the shares of errors of the `better` and the `worse`."""

    names_a_rival = True

    better: str
    worse: str
    events: Sequence[tuple[str, float, float]]


def leads(chosen: Candidate, others: Sequence[Candidate]) -> Iterator[Check]:
    """Each at its own threshold. One person's images are alike, so people are the trials."""
    ours = _errors(chosen)
    for other in others:
        theirs, found = _errors(other), dict[bool, list[tuple[str, float, float]]]()
        shared = [key for key in ours if key in theirs and ours[key].shape == theirs[key].shape]
        for key in shared:
            (images, own), (_, rival) = ours[key], theirs[key]
            if (people := np.count_nonzero(images)) < FEWEST_PEOPLE:
                continue
            gap = (rival - own).sum() / images.sum()
            error = np.linalg.norm(rival - own - gap * images) / images.sum()
            sure = special.stdtrit(people - 1, 1 - (1 - CONFIDENCE) / 2 / len(shared))
            if abs(gap) > sure * error * (people / (people - 1)) ** 0.5:
                low, high = sorted(float(each.sum() / images.sum()) for each in (own, rival))
                found.setdefault(bool(gap > 0), []).append((key[1], low, high))
        names = chosen.run.algorithm, other.run.algorithm
        for is_ahead, events in found.items():
            better, worse = names if is_ahead else names[::-1]
            yield Check(TreeCode.LEAD, Status.PASS, LeadUnderFaults(better, worse, events))


def _errors(candidate: Candidate) -> dict[tuple[str | None, str], Floats]:
    """Each person's images and errors in each event's first round, by the tree and the event."""
    evaluation, found = candidate.evaluation, {}
    if (tree := evaluation.run.part(FaultTree)) is None:
        return {}
    protocol, rounds = evaluation.comparisons.protocol, rounds_of(tree, evaluation) or {}
    for event in tree.events:
        if event.id in rounds and (first := rounds[event.id][0]).trials is not None:
            best, made = first.best, first.trials[first.best.enrolled]
            people = people_of(made, protocol)
            is_right = best.first if tree.correct == "rank-1" else best.succeeded(candidate.level)
            counts = np.bincount(people), np.bincount(people, ~is_right[best.enrolled])
            found[tree.fingerprint, event.name] = np.array(counts, np.float64)
    return found


@describe.register
def _lead(facts: LeadUnderFaults, *_: object) -> str:
    events = ", ".join(
        f'"{name}" ({percent(low)} errors against {percent(high)})'
        for name, low, high in facts.events
    )
    return f"{facts.better} beats {facts.worse} under {events}."
