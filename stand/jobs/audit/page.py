"""An audit on the page, and as a table."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from stand.common.errors import StandError
from stand.data.images.places import folders_of, path_of, prefixes
from stand.jobs.audit import wording
from stand.jobs.audit.exclusion_list import lines_for
from stand.jobs.audit.records import Audit
from stand.model.result import Result
from stand.project import Project
from stand.reports.html.parts import Page, PagePart, Place
from stand.reports.html.pictures import Album, Shot
from stand.reports.tables.table import Table, count, exact, share, text
from stand.store.findings import load_finding
from stand.store.outputs import Output


def parts_of_page(page: Page) -> list[PagePart]:
    """An earlier audit is shown only if it was of the data that is ranked."""
    audit = page.finding if isinstance(page.finding, Audit) else None
    if audit is None:
        audit = load_finding(Audit, Output.AUDIT, page.folder)
        if not audit or audit.fingerprint not in {
            run.setup.fingerprint for run in page.ranking.runs
        }:
            return []
    run = next(
        (run for run in page.ranking.runs if run.setup.fingerprint == audit.fingerprint), None
    )
    context = {
        "audit": audit,
        "audit_words": wording,
        "lines_for": lines_for,
        "shot_of": partial(_shot, page.album, audit, run),
    }
    folders = list(map(path_of, audit.folders))
    return [PagePart(Place.AFTER_GROUPS, "audit/audit.html", context, ("audit", "Audit"), folders)]


def _shot(album: Album, audit: Audit, run: Result | None, name: str) -> Shot:
    """`run` is one on the audited data, which knows where that has moved to."""
    folders = folders_of(run.setup, run.path) if run else None
    if not folders and audit.folders:
        folders = path_of(audit.folders[0]), path_of(audit.folders[-1])
    for folder, prefix in zip(folders or (), prefixes(folders), strict=False):
        if album.faces and name.startswith(prefix):
            return Shot(name, "", *album.photo(folder / name[len(prefix) :], None, audit.created))
    return Shot(name, "")


def findings_table(given: Sequence[object], project: Project) -> Table:
    """Of an audit, or of the one in a results folder."""
    first = given[0] if given else None
    if isinstance(first, Audit):
        return frame_of_audit(first)
    is_folder = isinstance(first, Path | str) and Path(first).is_dir()
    if audit := load_finding(Audit, Output.AUDIT, Path(str(first)) if is_folder else project.out):
        return frame_of_audit(audit)
    raise StandError("There is no audit here. Run `stand audit`, and name its results folder.")


def frame_of_audit(audit: Audit) -> Table:
    def new_threshold(suspect: Any) -> float | None:
        effect = suspect.effect
        return float(effect.new_threshold) if effect and effect.new_frr is not None else None

    columns = (
        text("kind", "kind.value"),
        *(
            text(n, lambda s, n=n: "; ".join(getattr(s, n)))
            for n in ("images", "subjects", "algorithms")
        ),
        text("evidence"),
        exact("new_threshold", new_threshold),
        share("new_frr", lambda suspect: suspect.effect and suspect.effect.new_frr),
    )
    numbered = enumerate(audit.findings, start=1)
    return Table.of("findings", numbered, count("number", 0), *(c.of(1) for c in columns))
