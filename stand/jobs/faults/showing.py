"""Fault trees and their plans in the terminal."""

import shlex
from itertools import chain

from rich.text import Text
from rich.tree import Tree

from stand.common.text import counted, printable
from stand.jobs.faults.records import FaultTree
from stand.jobs.faults.stress.records import StressRanking
from stand.jobs.faults.stress.wording import stress_lines, stress_table
from stand.jobs.faults.wording import NOT_TESTED, event_summary, event_verdict, side_by_side
from stand.model.answers import Ranking
from stand.reports.tables.table import Table, count, share, text
from stand.reports.terminal.console import marked, say, show, show_table


def show_plan(plan: FaultTree) -> None:
    tested = [event for event in plan.events if event.method]
    for event in tested:
        say(f"{event.id}: {event.requirement}")
        say(f"  {event.perturbation}", "dim")
    say()
    show_table(tree_plan_table(plan))
    first, most = sum(e.samples or 0 for e in tested), sum(e.most_samples or 0 for e in tested)
    say(plan.covers, "dim")
    retests = f", or {most:,} with every retest" if most > first else ""
    say(f"Each algorithm will see {counted(first, 'image')}{retests}, besides strangers'.", "bold")


def tree_plan_table(plan: FaultTree) -> Table:
    return Table.of(
        "Generation specifications",
        [event for event in plan.events if event.method],
        text("event", "id"),
        share("occurs", "occurrence"),
        share("max error", "max_error"),
        count("creatable"),
        text("method"),
        count("images", "samples"),
        count("target"),
        count("retest at", "tolerance"),
    )


def show_stress(ranking: StressRanking) -> None:
    if ranking.breaking_points:
        say()
        show_table(stress_table(ranking))
    for line in stress_lines(ranking):
        say(printable(line))
    if ranking.tree:
        say(printable(f"To keep these strengths as a gate: `{_gate(ranking)}`"), "bold")


def _gate(ranking: StressRanking) -> str:
    """A run on the same photos and limits, with the tree in place of the conditions."""
    point = ranking.decision.point
    options = {
        "--only": ranking.winner,
        "--threshold": point and point.printed_threshold,
        "--faults": ranking.tree,
        "--out": "gate",
    }
    given, kept = iter(shlex.split(ranking.runs[0].setup.command or "")[2:]), []
    for word in given:
        if word in (*options, "--condition"):
            next(given)
        else:
            kept.append(word)
    return shlex.join(["stand", "run", *kept, *map(str, chain.from_iterable(options.items()))])


def show_trees(ranking: Ranking) -> None:
    if table := side_by_side(ranking):
        show_table(table)
    for run, standing in zip(ranking.runs, ranking.standings, strict=True):
        if run.fault_tree and standing.tree != NOT_TESTED:
            _show_tree(run.algorithm, run.fault_tree)


def _show_tree(algorithm: str, tree: FaultTree) -> None:
    root = Tree(marked(tree.verdict, f"{algorithm}: fault tree {tree.source}", "bold"))
    nodes: dict[str | None, Tree] = {None: root}
    if tree.reason:
        root.add(Text(tree.reason))
    for event in () if tree.reason else tree.events:
        name = f"{event.id} ({event.gate.upper()})" if event.gate else event.id
        summary = Text(f"  {printable(event_summary(event))}", "dim")
        nodes[event.id] = nodes[event.parent].add(marked(event_verdict(event), name) + summary)
    show(root)
    say(f"{tree.covers}\n", "dim")
