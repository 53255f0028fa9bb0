"""Files that the user names for output. One may replace only an earlier output of its own kind."""

import re
from enum import Enum
from pathlib import Path

from stand.common.errors import StandError

FIGURE_MARK = "stand, a test stand for recognition"
LATEX_MARK = "% A table from stand. It needs \\usepackage{booktabs}."

_MOST_FIGURE_BYTES = 1 << 24
_SCORE = rb"(?:-?inf|nan|[-+0-9.e]+)"


class Output(Enum):
    """What such a file is called, and how it starts."""

    REPORT = "report", rb"\s*<(?:!doctype html|html)"
    AUDIT = "audit", rb'\{\s*"answer":.*\s*"findings":'
    FIGURE = "figure", rb"(?s).*" + FIGURE_MARK.encode()
    TABLE = (
        "table",
        rb"(?:algorithm,(?:rank|test|rates|image|far_max|column)|number,kind),|"
        + re.escape(LATEX_MARK).encode(),
    )
    JUNIT = "JUnit file", rb"(?:<\?xml[^>]*>)?\s*<testsuite"
    TERMS = "table of terms", rb"algorithm,threshold,term,|\| algorithm \| threshold \| term "
    EXPORT = (
        "export",
        rb"probe_template_id,|rates,threshold,|"
        rb"(?:(?:(?:-?1 |(?:\S+ ){3,4})?%b\n){20}|(?:(?:-?1 |(?:\S+ ){3,4})?%b\n)+\Z)"
        % (_SCORE, _SCORE),
    )

    def check(self, path: Path) -> None:
        noun, pattern = self.value
        if not path.is_file():
            return
        with path.open("rb") as file:
            start = file.read(_MOST_FIGURE_BYTES if self is Output.FIGURE else 1 << 16)
        if start and not re.match(pattern, start, re.IGNORECASE):
            raise StandError(
                f"{path} is no earlier {noun}, and results, images and inputs are never "
                "overwritten. Name another file."
            )
