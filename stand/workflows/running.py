"""Testing algorithms on two databases or on a pair list."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from stand.common.errors import StandError
from stand.data.database import read_databases
from stand.data.pairs import read_pairs
from stand.data.settings import load_project
from stand.engine.discovery import candidates
from stand.engine.session import Engine, start_engine
from stand.jobs.algorithms import Loaded, open_workplace, run_each
from stand.jobs.pairs import compare_pairs
from stand.jobs.ranking import rank
from stand.jobs.recognition import recognise, require_impostors
from stand.store.answers import Ranking
from stand.store.records import Result
from stand.workflows import Place, Share
from stand.workflows.stored import refresh_report


def run(
    reference: Place | None = None,
    test: Place | None = None,
    *,
    plugins: Place | None = None,
    only: Sequence[str] | None = None,
    config: Place | None = None,
    out: Place | None = None,
    far_max: Share | None = None,
    frr_max: Share | None = None,
    rates: str | None = None,
    faults: Place | None = None,
    pairs: Place | None = None,
    images: Place | None = None,
    seed: int | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    cache: bool | None = None,
    faces: bool = True,
) -> Ranking:
    """Test every algorithm, write the results, the log and the report, and rank them.

    Bad input raises StandError. An algorithm that fails does not: its result says so.
    """
    if (pairs is None) != (images is None):
        raise StandError(
            "A pair list needs its images: give --pairs FILE and --images DIR together."
        )
    if pairs and (reference or test or faults or rates not in (None, "per-pair")):
        raise StandError(
            "A pair list has no databases, no fault tree and only per-pair rates. "
            "Leave out --reference, --test, --faults and --rates."
        )
    project = load_project(
        config,
        reference=reference,
        test=test,
        plugins=plugins,
        only=only or None,
        out=out,
        far_max=far_max,
        frr_max=frr_max,
        rates="per-pair" if pairs else rates,
        faults=faults,
        seed=seed,
        workers=workers,
        timeout=timeout,
        scheduler=scheduler,
        cache=cache,
    )
    settings, algorithms = project.settings, candidates(project)
    with start_engine(project) as engine:
        job: Callable[[Loaded], Result]
        if pairs and images:
            job = partial(compare_pairs, listed=read_pairs(Path(pairs), Path(images)))
        else:
            job = _identification(engine)
        with open_workplace(engine) as place:
            results = run_each(place, algorithms, "matcher" if pairs else "recogniser", job)
            ranking = rank(results, settings.rates, settings.far_max, settings.frr_max)
            refresh_report(settings.out, ranking, faces)
    return ranking


def _identification(engine: Engine) -> Callable[[Loaded], Result]:
    """Read and check all input, so that nothing is refused after work has begun."""
    settings = engine.project.settings
    databases = read_databases(settings.reference, settings.test, settings.subject_pattern)
    require_impostors(databases.references, databases.tests, settings.rates)
    if settings.faults is None:
        return lambda algorithm: recognise(algorithm, databases).result
    # Imported late: a run without a fault tree should not wait for the perturbations.
    from stand.jobs.planning import check_input, prepare, specify
    from stand.jobs.verification import verify_tree

    ready = prepare(settings.faults, engine)
    check_input(ready.tree, databases.references + databases.tests)
    enrolled = {photo.subject for photo in databases.references}
    specify(ready.tree, sum(photo.subject in enrolled for photo in databases.tests))
    return lambda algorithm: verify_tree(algorithm, recognise(algorithm, databases), ready)
