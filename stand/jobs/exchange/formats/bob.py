"""bob's CSV, which the stand also writes."""

from dataclasses import replace

from stand.common.text import printable
from stand.data.tables import CsvTable
from stand.jobs.exchange.formats.columns import Columns
from stand.jobs.exchange.formats.rows import ScoreFile, Templates, same_subject

BOB_COLUMNS = (
    "probe_template_id",
    "probe_subject_id",
    "bio_ref_subject_id",
    "bio_ref_template_id",
    "score",
)

BOB_ROLES = {"probe_attack_type": "attack"}

BOB_NEEDS = ("probe_subject_id", "bio_ref_subject_id", "score")


def bob_columns(table: CsvTable) -> Columns:
    lines, cells = [], {name: list[str]() for name in table.columns}
    for line, row in table.rows:
        lines.append(line)
        for name, column in cells.items():
            column.append(row[name])
    return Columns(table.path, lines, dict(cells))


def from_bob_columns(read: Columns) -> ScoreFile:
    """The stand's own export adds the distances, the folds and the labels of a list."""
    cells, names, blank = read.cells, Templates(read.path), [""] * len(read.lines)
    typed = zip(
        read.lines, cells.get(BOB_COLUMNS[0], blank), cells.get("probe_key", blank), strict=True
    )
    images = [name or key or f"line {line}" for line, name, key in typed]
    probes = list(map(names.party, read.lines, cells[BOB_COLUMNS[1]], images))
    references = list(
        map(names.party, read.lines, cells[BOB_COLUMNS[2]], cells.get(BOB_COLUMNS[3], blank))
    )
    grouping = [n for n in cells if n.startswith("probe_") and n not in (*BOB_COLUMNS, "probe_key")]
    groups = {
        probe: tuple(
            (printable(n.removeprefix("probe_")), printable(cells[n][row]))
            for n in grouping
            if cells[n][row]
        )
        for probe, row in dict(zip(probes[::-1], range(len(probes))[::-1], strict=True)).items()
    }
    stated = "genuine" in cells and replace(read, cells={"label": cells["genuine"]})
    genuine = stated.labels() if stated else same_subject(probes, references)
    return ScoreFile(read.scores(), genuine, probes, references, groups, read.folds())
