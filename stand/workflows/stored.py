"""Answers from stored results alone: no plugin runs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stand.common.errors import StandError
from stand.common.numbers import error_rate, share
from stand.common.progress import notice
from stand.common.text import shown
from stand.data.images import require_no_image
from stand.data.settings import Settings, check_rates, check_seed, load_project
from stand.jobs.ranking import rank
from stand.jobs.thresholds import Target, choose
from stand.reports.page import REPORT_FILE, write_page
from stand.store.answers import Choice, Ranking
from stand.store.records import Result
from stand.store.results import load, load_folder
from stand.workflows import Place, Share


def compare(
    *results: Result | Place,
    far_max: Share | None = None,
    frr_max: Share | None = None,
    rates: str | None = None,
    config: Place | None = None,
) -> Ranking:
    """Rank results: records, files, folders or algorithms' names; by default, all in results/.

    Where neither the call nor stand.toml gives `far_max` or `rates`, the newest result's apply.
    """
    project = load_project(config, far_max=far_max, frr_max=frr_max, rates=rates)
    settings = project.settings
    found = _gather(results or [settings.out], settings)
    named_singly = results and not any(map(_is_folder, results))
    if named_singly and len({result.run.fingerprint for result in found if result.run}) > 1:
        raise StandError(
            "These results come from different data (their fingerprints differ), so they cannot "
            "be ranked together. Run the algorithms on the same databases; to set a run beside "
            "an import, export its scores and import those."
        )
    return rank(
        found,
        settings.rates if "rates" in project.stated else None,
        settings.far_max if "far_max" in project.stated else None,
        settings.frr_max,
    )


def threshold(
    result: Result | Place,
    *,
    far: Share | None = None,
    frr: Share | None = None,
    ratio: float | None = None,
    confidence: Share | None = None,
    held_out: Share | None = None,
    rates: str | None = None,
    seed: int = 0,
    config: Place | None = None,
) -> Choice:
    """Choose a threshold for a target FAR, a target FRR, or FAR = `ratio` × FRR."""
    target = Target(
        None if far is None else error_rate(far, "--far"),
        None if frr is None else error_rate(frr, "--frr"),
        ratio,
        None if confidence is None else share(confidence, "--confidence", zero=False, one=False),
    )
    check_seed(seed)
    check_rates(rates or "per-test")
    held = None if held_out is None else share(held_out, "--held-out", zero=False, one=False)
    return choose(find_result(result, config), target, rates, held, seed)


def report(
    *results: Result | Place,
    out: Place | None = None,
    far_max: Share | None = None,
    rates: str | None = None,
    faces: bool = True,
    config: Place | None = None,
) -> Path:
    """Write one self-contained HTML page, by default beside the results, and return its path."""
    ranking = compare(*results, far_max=far_max, rates=rates, config=config)
    path = Path(out) if out else (ranking.results[0].path or Path()).parent
    path = path / REPORT_FILE if path.is_dir() or not path.suffix else path
    require_no_image(path)
    write_page(ranking, path, faces)
    return path


def refresh_report(folder: Path, latest: Ranking | None, faces: bool) -> None:
    """Report on the whole folder, on the terms of the `latest` ranking if there is one."""
    fresh = latest.results if latest else ()
    others = load_folder(folder, but=[result.path for result in fresh])
    try:
        if latest is None:
            latest = rank(others)
        elif others:
            latest = rank([*others, *fresh], latest.rates, latest.far_max, latest.frr_max)
    except StandError as error:  # an old result's damage is no reason to fail new work
        notice(f"The report leaves out earlier results: {error}")
    if latest:
        write_page(latest, folder / REPORT_FILE, faces)


def find_result(given: Result | Place, config: Place | None = None) -> Result:
    if _is_folder(given):
        raise StandError(f"{given} is a folder. Name one result in it, such as {given}/lbp.xml.")
    return _gather([given], load_project(config).settings)[0]


def _is_folder(given: Result | Place) -> bool:
    return not isinstance(given, Result) and Path(given).is_dir()


def _gather(given: Sequence[Result | Place], settings: Settings) -> list[Result]:
    found: list[Result] = []
    for item in given:
        if isinstance(item, Result):
            found.append(item)
        elif Path(item).is_dir():
            found += load_folder(Path(item))
        elif Path(item).exists():
            found.append(load(item))
        elif (by_name := settings.out / f"{item}.xml").exists():
            found.append(load(by_name))
        else:
            raise StandError(
                f"There is no result {item}. Check the path, or make one with `stand run`."
            )
    if not found:
        raise StandError(f"{given[0]} holds no results. Make some with `stand run`.")
    return _told_apart(list({r.path or r.algorithm: r for r in found}.values()))


def _told_apart(results: list[Result]) -> list[Result]:
    """Two runs of one algorithm, say from history/, are named by their files."""
    names = [result.algorithm for result in results]
    return [
        replace(r, algorithm=shown(r.path)) if names.count(r.algorithm) > 1 else r for r in results
    ]
