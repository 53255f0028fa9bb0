"""`stand stress`: a run, with every algorithm's breaking points."""

import inspect
import json
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from stand.api.public import project_for
from stand.api.run import run
from stand.common.errors import StandError, suggestion
from stand.common.options import Option, Panel
from stand.jobs.faults.stress.records import StressRanking, breaking_points, stressed
from stand.project import Project
from stand.store.outputs import exporting

_Conditions = Annotated[
    Sequence[str] | None, Option("Test only this; repeatable.", "NAME", Panel.DATA, "all")
]
_CONDITION = inspect.Parameter(
    "condition", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_Conditions
)
_OF_RUN = inspect.signature(run)


def stress(*databases: Any, condition: _Conditions = None, **options: Any) -> StressRanking:
    """As `run`, and find how much of each bad condition every algorithm can take."""
    # These are late, so that the help page need not wait for OpenCV.
    from stand.jobs.faults.perturbations.conditions import CONDITIONS
    from stand.jobs.faults.stress.wording import stress_lines

    named = [condition] if isinstance(condition, str) else condition or CONDITIONS
    wanted = {each.strip().lower().replace("_", "-") for name in named for each in name.split(",")}
    for name in sorted(wanted - CONDITIONS.keys()):
        raise StandError(f'There is no condition "{name}". {suggestion(name, CONDITIONS)}')
    if options.get("embeddings") is not None:
        raise StandError("Conditions spoil photos, and --embeddings has none. Give a plugin.")
    call = inspect.signature(stress).bind(*databases, condition=condition, **options)
    project = project_for("stress", call)
    project = project.changed(conditions=tuple(name for name in CONDITIONS if name in wanted))
    ranking = inspect.unwrap(run)(project, *databases, **options)
    found = StressRanking(**vars(ranking), breaking_points=(*breaking_points(ranking),), tree=None)
    tree = _write_tree(found, project)
    answer = "\n".join((ranking.answer, *stress_lines(found)))
    return replace(found, tree=str(tree) if tree else None, answer=answer)


stress.__signature__ = _OF_RUN.replace(  # type: ignore[attr-defined]
    parameters=[*_OF_RUN.parameters.values(), _CONDITION], return_annotation=StressRanking
)


def _write_tree(ranking: StressRanking, project: Project) -> Path | None:
    """At the strengths that the chosen algorithm held. A tree counts false matches too."""
    from stand.data.models.settings import from_home
    from stand.jobs.faults.stress.climbing import detector_for_conditions

    found, file = stressed(ranking).get(ranking.winner or ""), project.out / "stress.toml"
    ladders = found.ladders if found else ()
    held = {each.condition: rung for each in ladders if (rung := each.at(each.holds_to))}
    if not (found and held):
        if file.exists():  # an earlier run's would pass what this one has not shown
            with exporting(file, project.out, "utf-8") as text:
                text.write("# The last `stand stress` found no strength that holds.\n")
        return None
    most = {
        name: max(found.frr_max, math.ceil(1000 - 1000 * rung.succeeded / rung.tests) / 1000)
        for name, rung in held.items()
    }
    where = "cropped = true"
    if detector := detector_for_conditions(project):
        out, path = project.out.absolute(), from_home(detector, project.home)
        if not Path(path).is_absolute() and out.is_relative_to(project.home):
            path = "../" * len(out.relative_to(project.home).parts) + path
        else:
            path = detector
        where = f"detector = {json.dumps(path, ensure_ascii=False)}"
    lines = [
        f"# For {ranking.winner} at the threshold {found.threshold}. False matches are errors too.",
        f"[input]\n{where}",
        f"[events.any]\nany_of = {json.dumps([*held])}\nmax_error = {max(most.values())}",
        *(
            f'[events.{n}]\nfault = "{n}"\nstrength = {rung.strength:g}\nmax_error = {most[n]}'
            for n, rung in held.items()
        ),
    ]
    with exporting(file, project.out, "utf-8") as text:
        text.write("\n\n".join(lines) + "\n")
    return file
