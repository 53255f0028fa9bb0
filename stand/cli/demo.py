from pathlib import Path

import stand
from stand.cli import options as o
from stand.cli import output
from stand.common.progress import notice


def demo(workers: o.Workers = None, no_faces: o.NoFaces = False, as_json: o.Json = False) -> None:
    """Lay out sample faces, and run every algorithm and a fault tree on them."""
    from stand.data.orl import CREDIT
    from stand.jobs.samples import lay_out_demo

    home, tree = lay_out_demo(Path())
    reference, test = home / "reference_db", home / "test_db"
    notice(f"{CREDIT} They are in {reference} and {test}; the fault tree is {tree}.")
    ranking = stand.run(
        reference, test, out=home / "results", faults=tree, workers=workers, faces=not no_faces
    )
    output.print_location(ranking.results)
    output.print_ranking(ranking, as_json, junit=None, trees=True)
    output.finish((), ranking.results)
