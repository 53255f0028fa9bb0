"""What plugins there are, and whether each can run."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from rich.text import Text

from stand.common.text import printable
from stand.data.models.known import KNOWN, Known, known_by
from stand.engine.command import start_engine
from stand.engine.descriptions import Algorithm
from stand.engine.discovery import named_faults, offers, settings_of, unused_in_folder
from stand.engine.environments import NotBuilt
from stand.engine.session import AlgorithmFailed
from stand.project import Project
from stand.reports.terminal.console import marked, say, show


@dataclass(frozen=True)
class PluginInfo:
    """A line of `stand list`. `problem` says why the plugin is unavailable."""

    name: str
    source: str
    kinds: tuple[str, ...]
    summary: str
    settings: dict[str, str]
    problem: str | None = None
    is_plugin: bool = True
    """If not, it only lies in the plugins folder, and `problem` says why it is not used."""
    is_bundled: bool = False
    """Whether it comes with the stand, and has no settings of the user's."""
    is_built: bool = True
    """If not, its own environment has yet to be built, and so its code has not been looked at."""
    megabytes: int | None = None
    licence: str | None = None
    """Of the weights, for a public model that the stand knows."""


def describe_plugins(project: Project) -> list[PluginInfo]:
    found_here = offers(project)
    algorithms = [each.algorithm for each in found_here]
    untouched = {each.algorithm.name for each in found_here if not each.is_users}
    algorithms += [Algorithm(source.name, source, {}, "") for source in named_faults(project)]

    def describe(algorithm: Algorithm) -> PluginInfo:
        name, origin = algorithm.name, algorithm.source.origin
        if name != algorithm.source.name:
            origin = f"variant of {algorithm.source.name}"
        if name in untouched and name in KNOWN:  # it is fetched only when it is asked for
            summary = "A public model, which --only fetches and runs."
            facts = _facts_of(KNOWN[name])
            return PluginInfo(name, origin, (), summary, {}, is_bundled=True, **facts)
        try:
            with engine.session(name) as session:
                found = session.load(algorithm, None)
        except AlgorithmFailed as reason:
            if isinstance(reason.__cause__, NotBuilt):
                return PluginInfo(
                    name, origin, (), str(reason), {}, is_bundled=name in untouched, is_built=False
                )
            return PluginInfo(name, origin, (), "", {}, str(reason))
        settings = found.settings
        if found.pipeline:  # a run finds those that were left out
            tried = {"detector", "align", *(key for own in found.alternatives for key in own[0])}
            settings |= dict.fromkeys(tried - settings_of(algorithm)[0].keys(), "null")
        return PluginInfo(
            name,
            origin,
            found.kinds,
            found.summary,
            settings,
            found.problem,
            is_bundled=name in untouched,
            **_facts_of(known_by([*found.models.values(), *settings.values()])),
        )

    with (
        start_engine(project.changed(install=False), downloads=False) as engine,
        ThreadPoolExecutor(engine.executor.workers) as threads,
    ):
        found = list(threads.map(describe, algorithms))
    return found + [
        PluginInfo(printable(each.path.name), printable(each.path), (), "", {}, each.reason, False)
        for each in unused_in_folder(project)
    ]


def _facts_of(known: Known | None) -> dict[str, Any]:
    return {"megabytes": known.megabytes, "licence": known.licence} if known else {}


def show_plugins(plugins: Sequence[PluginInfo], details: bool) -> None:
    """What comes with the stand but is not set up is only named."""
    by_name = [each for each in plugins if each.is_bundled and each.licence]
    bundled = [] if details else [each for each in plugins if each.is_bundled]
    idle = [each for each in bundled if each.problem or not each.is_built]
    for plugin in (each for each in plugins if each not in (*idle, *by_name)):
        if not plugin.is_plugin:
            say(printable(f"Not a plugin: {plugin.source}. {plugin.problem}"), "dim")
            continue
        about = "; ".join(filter(None, (", ".join(plugin.kinds), plugin.source)))
        verdict = "fail" if plugin.problem else "pass" if plugin.is_built else None
        name = marked(verdict, plugin.name, "bold")
        show(name + Text(printable(f" ({about})"), "dim"))
        if plugin.summary:
            say(printable(f"    {plugin.summary}"))
        if plugin.licence:
            say(f"    Its weights: {plugin.megabytes} MB, {plugin.licence}.")
        if plugin.settings and details:
            settings = (
                f"{k} = {'unset' if v == 'null' else v}" for k, v in plugin.settings.items()
            )
            say(printable(f"    {', '.join(settings)}"), "dim")
        if plugin.problem:
            say(printable(f"    Unavailable: {plugin.problem}"), "yellow")
    if by_name:
        say("Public models, which --only NAME fetches and runs:")
    for each in by_name:
        say(f"    {each.name}: {each.megabytes} MB, {each.licence}")
    if idle:
        names = ", ".join(each.name for each in idle)
        say(f"Not set up: {names}. `stand list --details` says what each needs.", "dim")
