"""The report: one HTML page that holds its script, its style and its pictures."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import jinja2

from stand._version import __version__
from stand.common.files import replacing
from stand.common.text import percent
from stand.model.answers import Ranking
from stand.model.result import Result
from stand.model.verdicts import SeverityCurve
from stand.reports import certificates, charts, deployment, pictures, tables

REPORT_FILE = "report.html"

_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class Captioned:
    caption: str
    figure: charts.Figure


def write_page(ranking: Ranking, path: Path, faces: bool) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = percent
    results = {result.algorithm: result for result in ranking.results}
    ranked = [results[standing.algorithm] for standing in ranking.standings]
    page = environment.get_template("report.html").stream(
        ranking=ranking,
        results=results,
        verified=[result for result in ranked if result.fault_tree],
        certified=[result for result in ranking.results if result.certification],
        severities=_severity_charts(ranked),
        faces=faces,
        version=__version__,
        certificates=certificates,
        charts=charts,
        deployment=deployment,
        pictures=pictures,
        tables=tables,
        plotly=_plotly_script(),
    )
    with replacing(path) as draft:
        page.dump(str(draft), encoding="utf-8")


def _severity_charts(ranked: list[Result]) -> list[Captioned]:
    """Algorithms share a chart where their trees have the same event."""
    lines: dict[tuple[str, str, float, str | None], list[tuple[int, str, SeverityCurve]]] = {}
    for place, result in enumerate(ranked):
        for event in result.fault_tree.events if result.fault_tree else ():
            for curve in (curve for curve in event.severities if len(curve.levels) > 1):
                key = event.name, curve.parameter, event.max_error, event.perturbation
                lines.setdefault(key, []).append((place, result.algorithm, curve))
    return [Captioned(key[0], charts.severity(curves, 1 - key[2])) for key, curves in lines.items()]


def _plotly_script() -> str:
    package = find_spec("plotly")
    assert package and package.origin
    return (Path(package.origin).parent / "package_data/plotly.min.js").read_text(encoding="utf-8")
