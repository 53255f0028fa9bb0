"""The one place where requirements are resolved: options, stand.toml, the stored run, defaults."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import first_few
from stand.metrics.gallery import share_for
from stand.model.kinds import Rates, RunKind
from stand.model.requirements import Baseline, Requirements, Tender
from stand.model.result import UNREADABLE, Result
from stand.project import Project
from stand.project.policies import FIELDS, policies_of

_TERMS_OF_A_FAR = ("far_max", "far_from_clause", "rates", "gallery")


def resolve(project: Project, kind: RunKind, runs: Sequence[Result] = ()) -> Requirements:
    """`runs` are the stored ones to be judged, the newest last. A new run has none.

    Their own thresholds and baselines are not in it, since those are no other algorithm's.
    """
    in_file, options = project.asked_in_file, project.asked_by_options
    # An option may have overridden the file in the run. The file then counts again once edited.
    known = {each.name: each.value for each in runs[-1].setup.settings} if runs else {}
    edited = {key: value for key, value in in_file.items() if known.get(key) != str(value)}
    values: dict[str, Any] = {
        "rates": Rates.PER_TEST if kind is RunKind.IDENTIFICATION else Rates.PER_PAIR,
        "faults": project.faults.name if project.faults and not runs else None,
    }
    values |= _strictest_of([(run.setup, run) for run in runs]) if runs else {}
    if project.earlier and runs:  # which has taken the file in already
        terms, edited = [(each, runs[-1]) for each in project.earlier], {}
        values = _strictest_of(terms) if terms[1:] else project.earlier[0].by_name()
    for stated in (edited, options):
        if stated.get("confidence") or stated.get("as_measured"):  # one replaces the other
            values |= {"confidence": None, "as_measured": False}
        values |= {key: value for key, value in stated.items() if key not in FIELDS}
    if (edited | options).keys() & FIELDS:
        values["policies"] = policies_of(edited | options, values.get("policies", ()))
    if rates := options.get("rates"):
        if rates.by_pair and "gallery" in options:
            raise StandError("Per-pair rates do not depend on the gallery. Leave one option out.")
        values["gallery"] = None if rates.by_pair else (in_file | options).get("gallery")
    elif kind is RunKind.PAIRS:  # a list has no other kind, whatever stand.toml asks of searches
        values["rates"] = Rates.PER_PAIR
    tender, stated_keys = values.get("require"), (in_file | options).keys()
    if "far_max" in edited | options:
        values["far_from_clause"] = False
    has_stored_far = bool(runs) and "require" not in edited | options
    if tender and (tender.fpir or tender.fmr) and not ("far_max" in stated_keys or has_stored_far):
        # The clauses then take the place of the usual FAR.
        values |= {"far_max": tender.fpir or tender.fmr, "far_from_clause": True}
        if not (tender.fpir or values.get("gallery") or "rates" in stated_keys):
            values["rates"] = Rates.PER_PAIR
    elif not (tender and (tender.fpir or tender.fmr)):
        values["far_from_clause"] = False
    return Requirements(**values)


def _strictest_of(terms: Sequence[tuple[Requirements, Result]]) -> dict[str, Any]:
    """The strictest of the runs' limits, so that a lax run into one folder lifts no other's."""
    setups = [asked for asked, _ in reversed(terms)]
    strictest = min(reversed(terms), key=lambda each: _far_of_one_comparison(*each))[0]
    tenders = [setup.require for setup in setups if setup.require]
    return setups[0].by_name() | {
        **{name: getattr(strictest, name) for name in _TERMS_OF_A_FAR},
        "frr_max": _least(setup.frr_max for setup in setups),
        "group_ratio_max": _least(setup.group_ratio_max for setup in setups),
        "confidence": max(filter(None, (setup.confidence for setup in setups)), default=None),
        "as_measured": all(setup.as_measured for setup in setups),
        "require": _strictest(tenders) if tenders else None,
        "faults": next(filter(None, (setup.faults for setup in setups)), None),
        "faces": all(setup.faces for setup in setups),
        "threshold": None,
        "baseline": None,
        "recheck": None,
    }


def _far_of_one_comparison(setup: Requirements, run: Result) -> float:
    """By this, limits in different kinds of rates, or for different galleries, can be compared."""
    people = len({entry.subject for entry in run.references}) or 1
    if setup.rates.by_pair and not setup.gallery:
        return setup.far_max
    photos_each = max(1, len(run.references) / people)
    return share_for(setup.far_max, (setup.gallery or people) * photos_each)


def _least(limits: Iterable[float | None]) -> float | None:
    return min((limit for limit in limits if limit is not None), default=None)


def _strictest(tenders: Sequence[Tender]) -> Tender:
    names = {name for tender in tenders for name in tender.clauses}
    clauses: dict[str, Any] = {n: _least(getattr(each, n) for each in tenders) for n in names}
    return Tender(**clauses, confidence=max(tender.confidence for tender in tenders))


def baselines_for(
    names: Iterable[str], kind: RunKind, found: Sequence[Result]
) -> dict[str, Baseline]:
    """Each algorithm meets the baseline of its own name, or else the only one there is."""
    wanted, named = set(names), {result.algorithm: result for result in found}
    if len(named) == 1 and not named.keys() & wanted:
        named = dict.fromkeys(wanted, found[0])
    if found and not named.keys() & wanted:
        raise StandError("The baseline has no result of these algorithms. Name one result in it.")
    return {name: _baseline(named[name], kind) for name in wanted & named.keys()}


def say_who_has_no_baseline(results: Sequence[Result], baselines: dict[str, Baseline]) -> None:
    if baselines and (without := sorted({r.algorithm for r in results} - baselines.keys())):
        notice(f"The baseline has no result of {first_few(without)}, so nothing is asked of those.")


def _baseline(result: Result, kind: RunKind) -> Baseline:
    runs = result.recognition_runs
    run = next((run for run in runs if run.kind is kind), runs[0] if runs else result)
    # A damaged one is kept, so that it fails the check and no other takes its place.
    if not (run.run or run.status == UNREADABLE):
        raise StandError(f"The baseline {result.path} holds no scores. Name another.")
    return Baseline(Path(result.path or "").absolute().as_uri(), run.created)
