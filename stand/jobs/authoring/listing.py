"""What plugins there are, and whether each can run."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from rich.text import Text

from stand.common.text import printable
from stand.engine.discovery import named_faults, offers, settings_of, unused_in_folder
from stand.engine.environments import NotBuilt
from stand.engine.preprocessing import TRIED
from stand.engine.session import AlgorithmFailed, start_engine
from stand.engine.tasks import Algorithm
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


def describe_plugins(project: Project) -> list[PluginInfo]:
    found_here = offers(project)
    algorithms = [each.algorithm for each in found_here]
    untouched = {each.algorithm.name for each in found_here if not each.is_users}
    algorithms += [Algorithm(source.name, source, {}, "") for source in named_faults(project)]

    def describe(algorithm: Algorithm) -> PluginInfo:
        name, origin = algorithm.name, algorithm.source.origin
        if name != algorithm.source.name:
            origin = f"variant of {algorithm.source.name}"
        try:
            with engine.session(name) as session:
                found = session.load(algorithm, None)
        except AlgorithmFailed as reason:
            if isinstance(reason.__cause__, NotBuilt):
                return PluginInfo(name, origin, (), str(reason), {}, is_built=False)
            return PluginInfo(name, origin, (), "", {}, str(reason))
        settings = found.settings
        if found.preprocessing:  # a run finds those that were left out
            settings |= dict.fromkeys(TRIED - settings_of(algorithm)[0].keys(), "null")
        return PluginInfo(
            name,
            origin,
            found.kinds,
            found.summary,
            settings,
            found.problem,
            is_bundled=name in untouched,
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


def show_plugins(plugins: Sequence[PluginInfo], details: bool) -> None:
    """What comes with the stand but is not set up is only named."""
    idle = [] if details else [each for each in plugins if each.problem and each.is_bundled]
    for plugin in (each for each in plugins if each not in idle):
        if not plugin.is_plugin:
            say(printable(f"Not a plugin: {plugin.source}. {plugin.problem}"), "dim")
            continue
        about = "; ".join(filter(None, (", ".join(plugin.kinds), plugin.source)))
        verdict = "fail" if plugin.problem else "pass" if plugin.is_built else None
        name = marked(verdict, plugin.name, "bold")
        show(name + Text(printable(f" ({about})"), "dim"))
        if plugin.summary:
            say(printable(f"    {plugin.summary}"))
        if plugin.settings and details:
            settings = (
                f"{k} = {'unset' if v == 'null' else v}" for k, v in plugin.settings.items()
            )
            say(printable(f"    {', '.join(settings)}"), "dim")
        if plugin.problem:
            say(printable(f"    Unavailable: {plugin.problem}"), "yellow")
    if idle:
        names = ", ".join(each.name for each in idle)
        say(f"Not set up: {names}. `stand list --details` says what each needs.", "dim")
