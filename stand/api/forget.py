"""Erasing a person from a results folder."""

from stand.analysis.evaluation import Evaluations
from stand.api import PathLike
from stand.api.reporting import refresh_report
from stand.common.errors import StandError
from stand.erasing.folder import Traces
from stand.model.erasure import Erasure
from stand.project import project_of
from stand.reports.html.page import scope_of
from stand.store.outputs import REPORT_FILE
from stand.store.results import load_folder, writing_to


def forget(
    person: str, *, yes: bool = False, out: PathLike | None = None, config: PathLike | None = None
) -> Erasure:
    """Say what the results folder holds of a person and, with `yes`, erase it. No input changes."""
    project = project_of(locals())
    if not (project.out.is_dir() and person.strip()):
        raise StandError(f'{project.out} holds nothing of "{person}". Check the name and --out.')
    with writing_to(project.out, ()):
        traces, page = Traces(project.out, person), project.out / REPORT_FILE
        found = traces.changes or traces.removed or traces.person.images
        if not found or traces.person.is_a_word_in_others_paths:
            raise StandError(f'{project.out} holds nothing of "{person}". Check the spelling.')
        changed, removed = sorted(traces.changes), sorted(traces.removed - {page})
        had_page, scope = page in traces.removed, scope_of(page)
        if yes:
            traces.erase()
            if had_page and load_folder(project.out):
                refresh_report(project.out, project, Evaluations(), scope=scope)
            elif had_page:
                page.unlink()
        changed += [page] if had_page else []
        left = tuple(traces.left())
    return Erasure(person, len(traces.person.images), tuple(changed), tuple(removed), left, yes)
