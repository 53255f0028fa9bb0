"""1:1 verification on a pair list: each template is built once, each pair compared."""

from collections.abc import Iterator, Sequence

import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.progress import progress
from stand.data.database import Photo
from stand.data.pairs import Pair, PairList
from stand.engine.session import AlgorithmFailed
from stand.engine.tasks import REPEATABLE, Compare, Task
from stand.jobs.algorithms import Loaded
from stand.jobs.assessment import assess, count_failures, entry_failures, require_an_answer
from stand.jobs.templates import build_templates, data_warnings, entry, typical_size
from stand.store.records import Result, Run
from stand.store.results import new_result
from stand.store.scores import PAIR, write_array

_Answer = tuple[str, str, float | None]


def compare_pairs(algorithm: Loaded, listed: PairList) -> Result:
    settings, photos = algorithm.place.settings, listed.photos
    images, templates = build_templates(algorithm, photos, "image")
    warnings = data_warnings(algorithm, (listed.folder, photos, images))
    entries = [entry(p, seen, listed.folder) for p, seen in zip(photos, images, strict=True)]
    unreadable = {place for place, seen in enumerate(images) if seen.kind == "unreadable"}
    pairs = [pair for pair in listed.pairs if not {pair.first, pair.second} & unreadable]
    if len({pair.genuine for pair in pairs}) < 2:
        raise StandError("Too many images are unreadable to leave both kinds of pairs. Mend them.")
    if not any(templates):
        first = next(e for e in entries if e.outcome != "unreadable")
        raise AlgorithmFailed(f"No image got a template. {first.image}: {first.message}.")
    answers = _compare(algorithm, photos, templates, pairs)
    require_an_answer((photos[pairs[n].second].name, *answers[n][:2]) for n in sorted(answers))
    # The second image of a pair is its test, the first its reference.
    tests = {image: n for n, image in enumerate(dict.fromkeys(pair.second for pair in pairs))}
    references = {image: n for n, image in enumerate(dict.fromkeys(pair.first for pair in pairs))}
    rows = np.array(
        [(np.nan, p.genuine, tests[p.second], references[p.first], p.fold) for p in pairs], PAIR
    )
    for place, (_, _, score) in answers.items():
        rows["score"][place] = np.nan if score is None else score
    folder = listed.folder.absolute().as_uri()
    run = Run(
        "pairs",
        listed.fingerprint,
        write_array(settings.out, algorithm.name, rows).name,
        "per-pair",
        settings.far_max,
        algorithm.description.scores,
        reference_folder=folder,
        test_folder=folder,
        template_bytes=typical_size(images),
    )
    comparisons = [answers[place][:2] for place in sorted(answers)]
    result = new_result(
        algorithm.name,
        path=algorithm.result_path,
        run=run,
        warnings=warnings,
        failures=(*entry_failures("image", entries), *count_failures("comparison", comparisons)),
        references=tuple(entries[image] for image in references),
        tests=tuple(entries[image] for image in tests),
        left_out=tuple(entries[image] for image in sorted(unreadable)),
    )
    return assess(result)


def _compare(
    algorithm: Loaded,
    photos: Sequence[Photo],
    templates: Sequence[bytes | None],
    pairs: Sequence[Pair],
) -> dict[int, _Answer]:
    """The answer for each pair whose images both have a template."""
    session, cache = algorithm.session, algorithm.place.cache
    answers: dict[int, _Answer] = {}
    keys = [
        "pair " + digest(algorithm.description.key, photos[p.first].digest, photos[p.second].digest)
        for p in pairs
    ]

    def names(place: int) -> dict[str, str]:
        first, second = photos[pairs[place].first], photos[pairs[place].second]
        return {"image": second.name, "reference": first.name}

    def work() -> Iterator[tuple[int, Task]]:
        # Lists keep genuine pairs together, so their own order would give the answers away.
        for place in sorted(range(len(pairs)), key=keys.__getitem__):
            first, second = templates[pairs[place].first], templates[pairs[place].second]
            if first and second and not (stored := cache.get(keys[place])):
                yield place, Compare(first, second)
                continue
            if first and second:
                answers[place] = stored
                session.record_cached("compare", stored[0], **names(place))
            advance(1)

    with progress(f"{algorithm.name}: pairs", len(pairs)) as advance:
        for place, (outcome,) in session.map(work()):
            session.record(outcome, **names(place))
            answers[place] = outcome.kind, outcome.message, outcome.value
            if outcome.kind in REPEATABLE:
                cache.put(keys[place], answers[place])
            advance(1)
    return answers
