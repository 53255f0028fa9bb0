"""The one place where requirements are resolved: options, stand.toml, the stored run, defaults."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import first_few
from stand.model.kinds import Rates, RunKind
from stand.model.requirements import Baseline, Requirements
from stand.model.result import UNREADABLE, Result
from stand.project import Project
from stand.project.policies import FIELDS, policies_of

_LIMITS = ("frr_max", "group_ratio_max", "confidence", "as_measured", "require")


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
    values |= _stored(runs) if runs else {}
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
    if tender and (tender.fpir or tender.fmr) and "far_max" not in stated_keys:
        if runs and "require" not in edited | options and runs[-1].setup.require:
            return Requirements(**values)
        # The clauses then take the place of the usual FAR.
        values["far_max"] = tender.fpir or tender.fmr
        if not (tender.fpir or values.get("gallery") or "rates" in stated_keys):
            values["rates"] = Rates.PER_PAIR
    return Requirements(**values)


def _stored(runs: Sequence[Result]) -> dict[str, Any]:
    """The newest run's terms. A later run with no limit does not lift an earlier one's."""
    setups = [run.setup for run in reversed(runs)]
    limited = next((setup for setup in setups if setup.limits_rates), setups[0]).by_name()
    return (
        setups[0].by_name()
        | {name: limited[name] for name in _LIMITS}
        | {
            "faults": next(filter(None, (setup.faults for setup in setups)), None),
            "faces": all(setup.faces for setup in setups),
            "threshold": None,
            "baseline": None,
            "recheck": None,
        }
    )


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
