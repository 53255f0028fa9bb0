"""What plugins there are, and whether each can run."""

from concurrent.futures import ThreadPoolExecutor

from stand.common.text import printable
from stand.engine.discovery import candidates, named_faults, settings_of, unused_in_folder
from stand.engine.preprocessing import TRIED
from stand.engine.session import AlgorithmFailed, start_engine
from stand.engine.tasks import Algorithm
from stand.model.answers import PluginInfo
from stand.project import Project


def describe_plugins(project: Project) -> list[PluginInfo]:
    algorithms = [candidate.algorithm for candidate in candidates(project)]
    algorithms += [Algorithm(source.name, source, {}, "") for source in named_faults(project)]

    def describe(algorithm: Algorithm) -> PluginInfo:
        name, origin = algorithm.name, algorithm.source.origin
        if name != algorithm.source.name:
            origin = f"variant of {algorithm.source.name}"
        try:
            with engine.session(name) as session:
                found = session.load(algorithm, None)
        except AlgorithmFailed as reason:
            return PluginInfo(name, origin, (), "", {}, str(reason))
        settings = found.settings
        if found.preprocessing:  # a run finds those that were left out
            settings |= dict.fromkeys(TRIED - settings_of(algorithm)[0].keys(), "null")
        return PluginInfo(name, origin, found.kinds, found.summary, settings, found.problem)

    with (
        start_engine(project.model_copy(update={"install": False}), downloads=False) as engine,
        ThreadPoolExecutor(engine.executor.workers) as threads,
    ):
        found = list(threads.map(describe, algorithms))
    return found + [
        PluginInfo(printable(each.path.name), printable(each.path), (), "", {}, each.reason, False)
        for each in unused_in_folder(project)
    ]
