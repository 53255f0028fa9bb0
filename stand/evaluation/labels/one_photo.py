"""One photo that alone sets a threshold, which often means a wrong label or a stray frame."""

from dataclasses import replace

import numpy as np

from stand.evaluation.evaluation import Evaluation
from stand.evaluation.thresholds.mistakes import lowest
from stand.model.entries import Entry
from stand.model.figures import OperatingPoint
from stand.policies.door import comparisons_under
from stand.scores.comparisons import Comparisons, ListedPairs, Searches
from stand.scores.parts import Selection, pairs_of, searches_of

_MOST_ERRORS, _SPARE = 100, 20
_LEAST_GAIN = 0.05


def is_a_large_gain(frr: float, frr_without: float) -> bool:
    return frr - frr_without >= max(_LEAST_GAIN, frr / 2)


def suspect_photo(evaluation: Evaluation, point: OperatingPoint) -> Entry | None:
    """The photo behind most of the highest impostor scores, if the FRR may fall far without it."""
    frames = evaluation.frames
    is_costly = isinstance(frames, Searches) and frames.scan.source.costly
    if is_costly or not evaluation.tests or point.cost < _LEAST_GAIN:
        return None
    counting, level = evaluation.counting(point).tested, evaluation.level(point)
    sweep = counting.sweep
    # With no threshold, it is the scores above the best right one that stand in the way.
    errors = 0 if point.threshold is None else sweep.false_accepts(level)
    if errors > _MOST_ERRORS:
        return None
    found = counting.errors(None, False, errors + _SPARE)
    highest = lowest(found.compress(found["score"] > -np.inf), errors + _SPARE, -1).tolist()
    photos = [evaluation.images_behind(test, reference) for _, test, reference in highest]
    if len(photos) <= errors:
        return None

    def frr_without(photo: Entry) -> float:
        others = [cell[0] for cell, pair in zip(highest, photos, strict=True) if photo not in pair]
        return sweep.frr([*others, highest[-1][0]][min(errors, len(others))]) or 0

    # Imported scores may name a person in place of a photo.
    deciding = [p for pair in photos[: errors + 1] for p in pair if p.image != p.subject]
    best = min(dict.fromkeys(deciding), key=frr_without, default=None)
    return best if best and is_a_large_gain(sweep.frr(level) or 0, frr_without(best)) else None


def without_photo(evaluation: Evaluation, photo: Entry) -> Evaluation:
    """The same candidate, as if that image had not been among the tests or the references."""
    frames = evaluation.frames

    def others(entries: list[Entry]) -> Selection:
        kept = [at for at, each in enumerate(entries) if not _is_same(each, photo)]
        return Selection(np.array(kept, np.int64), [entries[at] for at in kept])

    tests, references = others([*frames.protocol.tests]), others([*frames.protocol.references])
    part: Comparisons
    if isinstance(frames, ListedPairs):
        part = pairs_of(frames, tests, references)
    else:
        assert isinstance(frames, Searches)
        part = replace(searches_of(frames, tests, references), crowd=frames.crowd)
    return evaluation.on_part(comparisons_under(evaluation.policy, part, evaluation.choices))


def _is_same(first: Entry, second: Entry) -> bool:
    """References and tests may have one name in two folders, but then differ in their content."""
    return all(getattr(first, n) == getattr(second, n) for n in ("image", "subject", "digest"))
