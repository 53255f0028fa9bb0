"""Certificates, plans, plugins and the cache."""

from collections.abc import Iterable, Sequence

from rich.filesize import decimal
from rich.text import Text

from stand.common.text import counted, moment, percent, printable
from stand.model.answers import CacheUse, Finding, PluginInfo, TrialPlan
from stand.model.erasure import Erasure
from stand.model.result import Result
from stand.model.verdicts import FaultTree
from stand.reports.tables import certificates as tables
from stand.reports.tables.table import Column, Table, count, text
from stand.reports.terminal.console import marked, say, show, show_table
from stand.reports.wording.certificates import certificate_conditions, certificate_verdict


def show_plan(plan: FaultTree) -> None:
    tested = [event for event in plan.events if event.method]
    for event in tested:
        say(f"{event.id}: {event.requirement}")
        say(f"  {event.perturbation}", "dim")
    say()
    show_table(tables.tree_plan_table(plan))
    first, most = sum(e.samples or 0 for e in tested), sum(e.most_samples or 0 for e in tested)
    say(plan.covers, "dim")
    retests = f", or {most:,} with every retest" if most > first else ""
    say(f"Each algorithm will see {counted(first, 'image')}{retests}, besides strangers'.", "bold")


def show_certificates(results: Iterable[Result]) -> None:
    verdicts = []
    for result in results:
        if (certificate := result.certification) is None:
            verdicts.append(f"{result.algorithm} could not finish. {result.reason}")
            continue
        say(f"Certificate of {result.algorithm}", "bold")
        say(f"{certificate_conditions(certificate)}\n")
        for table_of in (tables.trials_table, tables.counts_table, tables.cuts_table):
            show_table(table_of(certificate))
        picture = next((trial.picture for trial in certificate.drawn if trial.picture), None)
        if picture and result.path:
            say(f"Pictures of the wrong answers: {(result.path.parent / picture).parent}\n")
        verdicts.append(certificate_verdict(result.algorithm, certificate))
    for verdict in verdicts:
        say(printable(verdict), "bold")


def show_trial_plan(plan: TrialPlan) -> None:
    show_table(tables.trial_plan_table(plan))
    say(
        f"F{plan.beta:g} ≥ {plan.f_target:g} needs a chance of a right answer of at least "
        f"{plan.minimum_chance:.6f}. To show it with {percent(plan.confidence)} confidence takes "
        f"{counted(plan.trials, 'trial')} with at most {counted(plan.allowed, 'wrong answer')}.",
        "bold",
    )


def show_plugins(plugins: Sequence[PluginInfo]) -> None:
    for plugin in plugins:
        if not plugin.is_plugin:
            say(printable(f"Not a plugin: {plugin.source}. {plugin.problem}"), "dim")
            continue
        about = "; ".join(filter(None, (", ".join(plugin.kinds), plugin.source)))
        name = marked("fail" if plugin.problem else "pass", plugin.name, "bold")
        show(name + Text(printable(f" ({about})"), "dim"))
        if plugin.summary:
            say(printable(f"    {plugin.summary}"))
        if plugin.settings:
            settings = (
                f"{k} = {'unset' if v == 'null' else v}" for k, v in plugin.settings.items()
            )
            say(printable(f"    {', '.join(settings)}"), "dim")
        if plugin.problem:
            say(printable(f"    Unavailable: {plugin.problem}"), "yellow")


def show_cache(use: CacheUse) -> None:
    used, size = (
        Column("last used (UTC)", "used", moment, left=True),
        Column("size", "bytes", decimal),
    )
    title = "A row for each version of an algorithm"
    show_table(Table.of(title, use.shares, text("algorithm"), used, count("entries"), size))
    freed = f"Freed {decimal(use.freed)}. " if use.freed else ""
    say(f"{freed}The cache takes {decimal(use.bytes)}, of a limit of {decimal(use.limit)}.", "bold")


def show_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        show(marked(finding.verdict, f"{finding.check}: {finding.explanation}"))


def show_erasure(erasure: Erasure) -> None:
    change, remove = ("Changed", "Removed") if erasure.done else ("To change", "To remove")
    lists = {change: erasure.changed, remove: erasure.removed, "Yours to look at": erasure.left}
    for title, paths in lists.items():
        for path in paths:
            say(printable(f"{title}: {path}"))
    whom = f"{erasure.person}, with {counted(erasure.images, 'image')},"
    if erasure.done:
        ending = "is erased. Take them out of your inputs too, or the next run brings them back."
    else:
        ending = "would go from these, their scores and the cache. The figures are worked out anew."
    say(printable(f"{whom} {ending}"), "bold")
