"""What else the closing answer must say: about one pair of people, groups, and the fault tree."""

from collections.abc import Callable, Sequence

import numpy as np

from stand.analysis.conditions import hidden_weak_spot
from stand.analysis.gallery import Galleries
from stand.analysis.sentences import one_in, who
from stand.common.text import counted, percent
from stand.metrics.attempts import Listed
from stand.metrics.gallery import any_of
from stand.metrics.ordered import Sorted
from stand.model.answers import Disparity
from stand.model.figures import OperatingPoint
from stand.model.kinds import Basis, Rates
from stand.model.runs import RecognitionRun
from stand.model.verdicts import FaultTree
from stand.scores.comparisons import Comparisons
from stand.scores.impostors import ImpostorPairs

_MOST_ERRORS_OF_ONE_PAIR = 500


def suspect_labels(
    run: RecognitionRun, point: OperatingPoint, opened: Callable[[], Comparisons]
) -> list[str]:
    """One sentence, if labels that look wrong move this answer."""
    count, own = run.setup.suspects, run.operating_point()
    if not count or (point.threshold, point.rates, point.gallery) != (
        own.threshold,
        own.rates,
        own.gallery,
    ):
        return _one_pair(point, opened)
    named = _one_pair(point, opened)
    if named and count == 1:
        return named
    return [
        *named,
        f"{counted(count, 'suspect label')} {'moves' if count == 1 else 'move'} this answer: put "
        f"right, the FRR might be {percent(run.setup.frr_without_suspects)}. Check with `stand "
        "audit`.",
    ]


def _one_pair(point: OperatingPoint, opened: Callable[[], Comparisons]) -> list[str]:
    """Say so if two people give half of the deciding scores, and cost a good part of the FRR."""
    errors, frr = point.false_accepts, point.frr
    if errors is None or errors > _MOST_ERRORS_OF_ONE_PAIR or not frr or point.far_max is None:
        return []
    if point.basis is Basis.EXTRAPOLATED:
        return []
    comparisons = opened()
    trials = (
        Galleries(comparisons).matches.trials if point.gallery else comparisons.trials(point.rates)
    )
    attempts = trials.impostors
    listed = attempts.highest if isinstance(attempts, ImpostorPairs) else attempts
    people = comparisons.protocol.people
    if not (isinstance(listed, Listed) and listed.references is not None) or people.count < 4:
        return []
    level = trials.sweep.impostors.from_top(errors)
    top = np.flatnonzero((listed.scores >= level) & np.isfinite(listed.scores))
    if not len(top):
        return []
    first, second = (
        np.minimum(listed.probes, listed.references),
        np.maximum(listed.probes, listed.references),
    )
    pairs, counts = np.unique(np.stack([first[top], second[top]]), axis=1, return_counts=True)
    pair = pairs[:, counts.argmax()]
    if 2 * counts.max() < len(top):
        return []
    others = Sorted(listed.scores[(first != pair[0]) | (second != pair[1])])
    without = trials.sweep.frr(others.from_top(errors)) or 0
    gain = (trials.sweep.frr(level) or 0) - without
    if gain < max(0.02, frr / 4) or others.size <= errors:
        return []
    names = " and ".join(_name(comparisons, person) for person in pair.tolist())
    return [
        f"One pair of people, {names}, sets this threshold; without them the right people might be "
        f"turned away in only {percent(max(0, frr - gain))} of tries. Check that they are two "
        "people, with `stand audit`."
    ]


def worse_groups(disparities: Sequence[Disparity]) -> list[str]:
    sentences = []
    for each in disparities:
        for name, what in (("fnmr", "turned away"), ("fmr", "mistaken for each other")):
            if (spread := getattr(each, name)) and spread.differs:
                rates = {group.value: getattr(group, name) for group in each.groups}
                worst = rates.pop(spread.worst)
                rest = sum(r.errors for r in rates.values()) / sum(r.trials for r in rates.values())
                sentences.append(
                    f"People with {each.column} = {spread.worst} are {what} more often: "
                    f"{name.upper()} {percent(worst.rate)}, against {percent(rest)} for the others."
                )
    return sentences


def weakest(tree: FaultTree) -> str:
    """A phrase for the condition under which the fewest are recognised."""
    if (event := tree.weakest) is None:
        return ""
    share = percent((event.recognized or 0) / (event.samples or 1))
    clean = "" if tree.clean is None else f" against {percent(tree.clean)} on clean photos"
    return f'weakest under "{event.id}", with {share} recognised{clean}'


def breaks_in_places(run: RecognitionRun) -> list[str]:
    spot = hidden_weak_spot(run.fault_tree) if run.fault_tree else None
    return [f'It passed "{spot.event.id}" only on average: it recognised {spot}.'] if spot else []


def far_rise(run: RecognitionRun, point: OperatingPoint, by_name: bool = False) -> list[str]:
    """A tree judges only who is recognised, so a pass can hide a door that opens more easily."""
    tree = run.fault_tree
    if tree is None or tree.threshold != point.threshold:
        return []
    if not point.gallery and tree.rates != point.rates:
        return []
    worst = max(tree.events, key=lambda event: event.far or 0)
    far = deployed_far(worst.far or 0, run, point.gallery)
    if far <= (point.far_max or 0):
        return []
    noun, event = who(point), worst.name if by_name else worst.id
    odds = f": about {one_in(far, noun)}" * (far <= 0.25)
    return [f'Under "{event}", its FAR rises to {percent(far)}{odds}.']


def deployed_far(far: float, run: RecognitionRun, gallery: int | None) -> float:
    """A fault's FAR is counted on the tested references, and grows with the gallery from there."""
    if not gallery:
        return far
    per_person = len(run.references) / run.enrolled
    return any_of(
        far, gallery * (per_person if run.setup.rates is Rates.PER_PAIR else 1 / run.enrolled)
    )


def _name(comparisons: Comparisons, person: int) -> str:
    protocol = comparisons.protocol
    everyone = np.append(protocol.people.on_tests, protocol.people.on_references)
    return [*protocol.tests, *protocol.references][int((everyone == person).argmax())].subject
