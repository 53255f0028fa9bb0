"""The report: one HTML page that holds its script, its style and its pictures."""

import re
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from stand._version import __version__
from stand.analysis.conditions import limits
from stand.analysis.ranking import ranked_runs
from stand.common.files import replacing
from stand.common.text import counted, moment, percent
from stand.model.answers import NOT_TESTED, Ranking
from stand.model.runs import CertificateRun, now, runs_of
from stand.model.suspects import Audit
from stand.reports import certificates, charts, deployment, reviews, sections, svg, tables
from stand.reports.decision import decide
from stand.reports.glossary import Glossary
from stand.reports.pictures import Album

REPORT_FILE = "report.html"
_TEMPLATES = Path(__file__).with_name("templates")


def write_page(
    ranking: Ranking, path: Path, faces: bool, audit: Audit | None = None, errors: int | None = None
) -> None:
    """`errors` is how many of each algorithm's worst errors of each kind the page holds."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        bytecode_cache=jinja2.FileSystemBytecodeCache(),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters |= {"percent": percent, "counted": counted, "day": _day, "prose": _prose}
    modules = (certificates, charts, deployment, reviews, svg, tables)
    environment.globals |= {module.__name__.rpartition(".")[2]: module for module in modules}
    runs, album = ranked_runs(ranking), Album(faces)
    environment.globals |= {"glossary": Glossary(), "album": album, "limits": limits}
    parts = [
        sections.section_of(ranking, run, place, album, errors) for place, run in enumerate(runs)
    ]
    every = [run for result in ranking.results for run in runs_of(result)]
    page = environment.get_template("report.html").stream(
        ranking=ranking,
        decision=decide(ranking, runs),
        runs=runs,
        sections=parts,
        curves={part.run.algorithm: part.curve for part in parts},
        explorer=sections.explorer(ranking, parts),
        conditions=sections.conditions_of(parts, album),
        certified=[run for run in every if isinstance(run, CertificateRun)],
        audit=audit,
        audited=next((r for r in runs if audit and r.setup.fingerprint == audit.fingerprint), None),
        in_sight=sections.ERRORS_IN_SIGHT,
        not_tested=NOT_TESTED,
        made=now(),
        version=__version__,
    )
    with replacing(path) as draft:
        page.dump(str(draft), encoding="utf-8")


def _prose(text: str) -> Markup:
    """Messages put commands in backquotes."""
    return Markup(re.sub(r"`(stand [a-z -]+)`", r"<code>\1</code>", str(escape(text))))


def _day(stamp: str) -> str:
    return f"{moment(stamp)} UTC"
