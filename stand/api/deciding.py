"""From stored results to their ranking."""

import math
from collections.abc import Sequence
from dataclasses import replace

from stand.api.combinations import say_what_is_idle
from stand.api.finding import gather, is_folder, kind_named
from stand.api.public import Stored, flag_of
from stand.api.requirements import baselines_for, resolve, say_who_has_no_baseline
from stand.common.errors import StandError
from stand.common.text import printable
from stand.decision.assessment import assess
from stand.decision.ranking import decide
from stand.decision.results import result_of
from stand.evaluation.evaluation import Evaluations
from stand.evaluation.peers import led_by_run_to_rank, peers_of_newest
from stand.model.answers import Ranking
from stand.model.decision import Decision
from stand.model.kinds import RunKind
from stand.model.requirements import Baseline, Requirements
from stand.model.result import Result, Run, Topic
from stand.policies.measures import missing_measures, require_measures
from stand.project import Project
from stand.reports.wording.answer import worded_ranking
from stand.store.results import HISTORY


def rank(
    results: Sequence[Result],
    project: Project,
    evaluations: Evaluations,
    kind: RunKind | None = None,
    asked: Requirements | None = None,
) -> Ranking:
    """On the terms that are `asked`, or else on those that the project and the results give."""
    led = led_by_run_to_rank(results, kind)
    peers = peers_of_newest([run for run in led if run.run and kind in (None, run.kind)])
    kind = peers[-1].kind if peers else kind or RunKind.IDENTIFICATION
    if "threshold" in project.options and len(peers) > 1 and not asked:
        raise StandError("A threshold is in one algorithm's own units. Name one result.")
    baselines = baselines_of(project, [run.algorithm for run in peers], kind)
    say_who_has_no_baseline(peers, baselines)
    if not asked:
        say_what_is_idle(project, peers, asked := resolve(project, kind, peers))
    for at, run in enumerate(peers):
        require_threshold_in_range(run, asked, evaluations)
        peers[at] = with_needed_measures(run, project, asked, evaluations)
        led = [peers[at] if each is run else each for each in led]
    return worded_ranking(decide(led, peers, asked, evaluations, baselines))


def concluded(run: Run, evaluations: Evaluations) -> Result:
    """A new run with its assessment on its own terms, ready to be saved."""
    if run.run is None:
        return Result.of(run)
    return result_of(run, assess(run, run.setup.asked, evaluations))


def baselines_of(project: Project, names: Sequence[str], kind: RunKind) -> dict[str, Baseline]:
    found = [] if project.baseline is None else gather([project.baseline], project)
    return baselines_for(names, kind, found)


def require_threshold_in_range(run: Run, asked: Requirements, evaluations: Evaluations) -> None:
    """Among Frigate's scores the lowest stands for a name that it never gave."""
    if asked.threshold is None or not any(note.code is Topic.FRIGATE for note in run.warnings):
        return
    lowest = evaluations.scores.of(run).pair_trials.sweep.next_above(-math.inf)
    if lowest is not None and asked.threshold < lowest:
        raise StandError(
            f"The threshold is {asked.threshold:g}, but Frigate names nobody at or below its "
            f"unknown_score, and these scores start at {lowest:g}. Give that or more."
        )


def with_needed_measures(
    run: Result, project: Project, asked: Requirements, evaluations: Evaluations
) -> Result:
    if not (wanted := missing_measures(asked.policies, run.tests)):
        return run
    from stand.api.measures import with_measures_of  # late: it takes the whole engine

    run = with_measures_of(run, project, wanted)
    require_measures(asked.policies, run.tests)
    evaluations.scores.describe(run)
    return run


def with_options(decision: Decision, options: str | None, run: Result) -> Decision:
    """Its next step must name this very run, and repeat the `options` that no stored result has."""
    if not (decision.next_step and run.path):
        return decision
    is_latest = run.path.parent.name != HISTORY and run.algorithm == run.path.stem
    step = replace(
        decision.next_step, options=options, result=None if is_latest else printable(run.path)
    )
    return replace(decision, next_step=step)


def _options_for(run: Result, asked: Requirements, project: Project) -> str | None:
    """Those that give this run alone the terms on which it was ranked. None if none can."""
    alone = resolve(project.changed(earlier=()), run.kind, [run])
    if (alone.require, alone.policies) != (asked.require, asked.policies):
        return None
    words = [project.typed_requirements]
    for name in ("far_max", "frr_max", "rates", "gallery", "group_ratio_max", "confidence"):
        if (value := getattr(asked, name)) != getattr(alone, name):
            if value is None:
                return None
            words.append(f"{flag_of(name)} {value}")
    return " ".join(filter(None, words)) if alone.as_measured == asked.as_measured else None


def rank_named(
    given: Sequence[Stored],
    project: Project,
    evaluations: Evaluations,
    protocol: str | None,
) -> Ranking:
    """Results as a user names them; by default, all in the results folder."""
    found, kind = gather(given or [project.out], project), kind_named(protocol)
    runs = [run for run in led_by_run_to_rank(found, kind) if run.run]
    if kind and not any(run.kind is kind for run in runs):
        raise StandError(f"None of these results holds a {kind.noun}. Leave out --protocol.")
    if given and not any(map(is_folder, given)) and len(peers_of_newest(runs)) < len(runs):
        raise StandError(
            "These results come from different data, so they cannot be ranked together. Run the "
            "algorithms on the same databases; an import must name the same subjects and images."
        )
    ranking = rank(found, project, evaluations, kind)
    if (run := next((r for r in ranking.runs if r.algorithm == ranking.winner), None)) is None:
        return ranking
    options = _options_for(run, ranking.requirements, project)
    decision = with_options(ranking.decision, options, run)
    return worded_ranking(replace(ranking, decision=decision))
