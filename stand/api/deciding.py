"""From stored results to their ranking."""

from collections.abc import Sequence

from stand.api.finding import gather, is_folder, kind_named
from stand.api.public import Stored
from stand.api.requirements import baselines_for, resolve, say_who_has_no_baseline
from stand.common.errors import StandError
from stand.decision.ranking import decide
from stand.evaluation.evaluation import Evaluations
from stand.evaluation.peers import led_by_run_to_rank, peers_of_newest
from stand.model.answers import Ranking
from stand.model.kinds import RunKind
from stand.model.requirements import Requirements
from stand.model.result import Result
from stand.policies.measures import missing_measures, require_measures
from stand.project import Project
from stand.reports.wording.answer import worded_ranking


def rank(
    results: Sequence[Result],
    project: Project,
    evaluations: Evaluations,
    kind: RunKind | None = None,
    baseline: Stored | None = None,
    asked: Requirements | None = None,
) -> Ranking:
    """On the terms that are `asked`, or else on those that the project and the results give."""
    led = led_by_run_to_rank(results, kind)
    peers = peers_of_newest([run for run in led if run.run and kind in (None, run.kind)])
    kind = peers[-1].kind if peers else kind or RunKind.IDENTIFICATION
    found = [] if baseline is None else gather([baseline], project)
    baselines = baselines_for([run.algorithm for run in peers], kind, found)
    say_who_has_no_baseline(peers, baselines)
    asked = asked or resolve(project, kind, peers)
    for at, run in enumerate(peers):
        if wanted := missing_measures(asked.policies, run.tests):
            from stand.api.measures import with_measures_of  # late: it takes the whole engine

            peers[at] = with_measures_of(run, project, wanted)
            require_measures(asked.policies, peers[at].tests)
            evaluations.scores.describe(peers[at])
            led = [peers[at] if each is run else each for each in led]
    return worded_ranking(decide(led, peers, asked, evaluations, baselines))


def rank_named(
    given: Sequence[Stored],
    project: Project,
    evaluations: Evaluations,
    protocol: str | None,
    baseline: Stored | None = None,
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
    return rank(found, project, evaluations, kind, baseline)
