"""Results on standard output. Users' text goes in as `Text`, so it is never read as markup."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.filesize import decimal
from rich.table import Table as RichTable
from rich.text import Text
from rich.tree import Tree

from stand.common.text import counted, moment, percent, printable
from stand.model.answers import (
    NOT_TESTED,
    CacheUse,
    Choice,
    Finding,
    PluginInfo,
    Ranking,
    Standing,
    TrialPlan,
)
from stand.model.changes import Diff, PastRun
from stand.model.kinds import Rates
from stand.model.result import Result
from stand.model.suspects import Audit
from stand.model.verdicts import EventResult, FaultTree
from stand.reports import certificates, deployment, reviews, tables

_MARKS = {"pass": ("✓", "green"), "fail": ("✗", "red"), tables.ON_AVERAGE: ("!", "yellow")}
_MOST_TRIALS_SHOWN = 60
_MOST_SUSPECTS_SHOWN = 20


def say(text: str = "", style: str = "") -> None:
    _print_line(Text(printable(text), style))


def show_ranking(ranking: Ranking, details: bool) -> None:
    """The tables come first, so that the answer is what stays in sight."""
    ranked = {standing.algorithm for standing in ranking.standings}
    trees = {r.algorithm: r.fault_tree for r in ranking.results if r.fault_tree}
    for name, tree in trees.items() if details else ():
        _show_tree(name, tree)
    if details and trees:
        say(" ".join({tree.covers for tree in trees.values()}), "dim")
        say()
    wants_tar = [
        result
        for result in ranking.results
        if result.algorithm in ranked and result.run
        if details
        or (ranking.rates is Rates.PER_PAIR and not ranking.gallery)
        or (result.run.metric and result.run.imported)
    ]
    show_table(tables.tar_table(wants_tar))
    show_table(tables.groups_table(ranking))
    for standing in ranking.standings[: None if details else 1]:
        _show_deployment(standing, details)
    show_table(deployment.enrolments_table(ranking))
    show_table(tables.ranking_table(ranking))
    for line in (lines := tables.comparisons(ranking)):
        say(line)
    moved = {each.algorithm for each in ranking.standings if each.tree == NOT_TESTED}
    for name in sorted(trees, key=lambda name: _position(ranking, name)):
        text = deployment.tree_line(name, trees[name])
        if name in moved:
            text = f"{name} has no verdict on the newest fault tree at this threshold."
        _print_line(_mark(None if name in moved else trees[name].verdict) + Text(printable(text)))
    if trees and not details:
        say("`stand compare --details` shows each condition.", "dim")
    if ranking.caution:
        say(ranking.caution, "yellow")
    if lines or trees or ranking.caution:
        say()
    say(ranking.answer, "bold")
    for diff in ranking.diffs:
        say()
        (show_diff if details else _say_verdict)(diff)


def show_diff(diff: Diff) -> None:
    for table in reviews.diff_tables(diff):
        show_table(table)
    _say_verdict(diff)


def _say_verdict(diff: Diff) -> None:
    mark = {"worse": "fail", "better": "pass"}.get(diff.verdict)
    _print_line(_mark(mark) + Text(printable(diff.answer), "bold"))


def show_audit(audit: Audit, details: bool) -> None:
    listed = audit.findings[: None if details else _MOST_SUSPECTS_SHOWN]
    for number, suspect in enumerate(listed, start=1):
        say(f"{number}. {reviews.heading(suspect)}: {', '.join(suspect.images)}", "bold")
        for line in reviews.particulars(suspect):
            say(f"   {line}")
    if rest := len(audit.findings) - len(listed):
        say(f"--details shows {rest:,} more.", "dim")
    for note in audit.notes:
        say(note, "yellow")
    if listed or audit.notes:
        say()
    say(audit.answer, "bold")


def show_history(runs: Sequence[PastRun], folder: Path | None) -> None:
    show_table(reviews.history_table(runs))
    name, _, number = runs[-1].name.rpartition("@")
    # A bare name would mean a run in the project's own folder.
    name = printable(folder / name) if folder else name
    say(
        f"Name a run as {name}@{number}, {name}@previous or {name}@{runs[-1].created[:10]}, "
        "wherever a result is asked for.",
        "dim",
    )


def _position(ranking: Ranking, name: str) -> int:
    return [*(standing.algorithm for standing in ranking.standings), name].index(name)


def _show_deployment(standing: Standing, details: bool) -> None:
    show_table(deployment.gallery_table(standing))
    for disparity in standing.disparities:
        if details:
            show_table(deployment.cross_table(standing.algorithm, disparity))
        show_table(deployment.disparity_table(standing.algorithm, disparity))
        for line in deployment.disparity_lines(standing, disparity):
            say(line)
        say()


def show_choices(choices: Sequence[Choice]) -> None:
    points = [
        (name, point)
        for choice in choices
        for name, point in (
            (tables.kind_of(choice.point), choice.point),
            ("held out", choice.held_out),
        )
        if point and point.threshold is not None
    ]
    show_table(tables.points_table(f"{choices[0].algorithm}; 95% intervals below", points))
    for choice in choices:
        if choice is not choices[0]:
            say()
        if choice.caution:
            say(choice.caution, "yellow")
        say(choice.answer, "bold")


def show_plan(plan: FaultTree) -> None:
    tested = [event for event in plan.events if event.method]
    for event in tested:
        say(f"{event.id}: {event.requirement}")
        say(f"  {event.perturbation}", "dim")
    say()
    rows = [
        (
            event.id,
            *map(percent, (event.occurrence, event.max_error)),
            f"{event.creatable:,}",
            event.method or "",
            f"{event.samples:,}",
            f"{event.target:,}",
            "–" if event.tolerance is None else f"{event.tolerance:,}",
        )
        for event in tested
    ]
    header = (
        "event",
        "occurs",
        "max error",
        "creatable",
        "method",
        "images",
        "target",
        "retest at",
    )
    show_table(tables.TextTable("Generation specifications", header, rows, (0, 4)))
    first, most = sum(e.samples or 0 for e in tested), sum(e.most_samples or 0 for e in tested)
    say(plan.covers, "dim")
    retests = f", or {most:,} with every retest" * (most > first)
    say(f"Each algorithm will see {counted(first, 'image')}{retests}, besides strangers'.", "bold")


def show_certificates(results: Iterable[Result]) -> None:
    verdicts = []
    for result in results:
        if (certificate := result.certification) is None:
            verdicts.append(f"{result.algorithm} could not finish. {result.reason}")
            continue
        say(f"Certificate of {result.algorithm}", "bold")
        say(certificates.certificate_conditions(certificate))
        say()
        trials = certificates.trials_table(certificate)
        if len(trials.rows) > _MOST_TRIALS_SHOWN:
            wrong = [row for row in trials.rows if row[4] != "found"][:_MOST_TRIALS_SHOWN]
            title = "The first wrong answers (the XML file has every trial)"
            trials = tables.TextTable(title, trials.header, wrong, trials.text_columns)
        for table in (
            trials,
            certificates.counts_table(certificate),
            certificates.cuts_table(certificate),
        ):
            show_table(table)
        picture = next((trial.picture for trial in certificate.drawn if trial.picture), None)
        if picture and result.path:
            say(f"Pictures of the wrong answers: {(result.path.parent / picture).parent}")
            say()
        verdicts.append(certificates.certificate_verdict(result.algorithm, certificate))
    for verdict in verdicts:
        say(verdict, "bold")


def show_trial_plan(plan: TrialPlan) -> None:
    show_table(certificates.trial_plan_table(plan))
    say(
        f"F{plan.beta:g} ≥ {plan.f_target:g} needs a chance of a right answer of at least "
        f"{plan.minimum_chance:.6f}. To show it with {percent(plan.confidence)} confidence takes "
        f"{counted(plan.trials, 'trial')} with at most {counted(plan.allowed, 'wrong answer')}.",
        "bold",
    )


def show_plugins(plugins: Sequence[PluginInfo]) -> None:
    for plugin in plugins:
        about = "; ".join(filter(None, (", ".join(plugin.kinds), plugin.source)))
        mark = _mark("fail" if plugin.problem else "pass")
        _console().print(
            mark + Text(printable(plugin.name), "bold") + Text(printable(f" ({about})"), "dim")
        )
        if plugin.summary:
            say(f"    {plugin.summary}")
        if plugin.settings:
            settings = (
                f"{k} = {'unset' if v == 'null' else v}" for k, v in plugin.settings.items()
            )
            say(f"    {', '.join(settings)}", "dim")
        if plugin.problem:
            say(f"    Unavailable: {plugin.problem}", "yellow")


def show_cache(use: CacheUse) -> None:
    rows = [
        (
            share.algorithm,
            moment(share.used),
            f"{share.entries:,}",
            decimal(share.bytes),
        )
        for share in use.shares
    ]
    header = ("algorithm", "last used (UTC)", "entries", "size")
    show_table(tables.TextTable("A row for each version of an algorithm", header, rows, (0, 1)))
    freed = f"Freed {decimal(use.freed)}. " if use.freed else ""
    say(f"{freed}The cache takes {decimal(use.bytes)}, of a limit of {decimal(use.limit)}.", "bold")


def show_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        line = Text(printable(f"{finding.check}: {finding.explanation}"))
        _print_line(_mark(finding.verdict) + line)


def show_table(table: tables.TextTable) -> None:
    if not table.rows:
        return
    say(table.title, "italic")
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for index, name in enumerate(table.header):
        left = index in table.text_columns
        drawn.add_column(
            Text("\n".join(map(printable, name.split("\n")))),
            justify="left" if left else "right",
            overflow="fold",
        )
    for row in table.rows:
        drawn.add_row(*map(_cell, row))
    _console().print(drawn)
    say()


def _cell(text: str) -> Text:
    first, _, aside = text.partition("\n")
    cell = Text(printable(first), _MARKS.get(first, ("", ""))[1])
    return cell + Text(f"\n{printable(aside)}", "dim") if aside else cell


def _show_tree(algorithm: str, tree: FaultTree) -> None:
    root = Tree(_mark(tree.verdict) + Text(f"{algorithm}: fault tree {tree.source}", "bold"))
    nodes: dict[str | None, Tree] = {None: root}
    if tree.reason:
        root.add(Text(tree.reason))
    for event in () if tree.reason else tree.events:
        nodes[event.id] = nodes[event.parent].add(_event_line(event))
    _console().print(root)
    say()


def _event_line(event: EventResult) -> Text:
    gate = f" ({event.gate.upper()})" if event.gate else ""
    summary = Text("  " + "; ".join(tables.event_summary(event)), "dim")
    return _mark(tables.event_verdict(event)) + Text(event.id + gate) + summary


def _mark(verdict: str | None) -> Text:
    sign, colour = _MARKS.get(verdict or "", ("–", "dim"))
    return Text.assemble((sign, colour), " ")


def _print_line(line: Text) -> None:
    _console().print(line, soft_wrap=not sys.stdout.isatty())


def _console() -> Console:
    # In a pipe, nothing is wrapped: the reader's width is unknown.
    return Console(highlight=False, emoji=False, width=None if sys.stdout.isatty() else 1000)
