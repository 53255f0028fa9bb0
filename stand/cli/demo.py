import stand
from stand.cli import options as o
from stand.cli import output


def demo(
    workers: o.Workers = None,
    no_faces: o.NoFaces = False,
    details: o.Details = False,
    as_json: o.Json = False,
) -> None:
    """Lay out sample faces, and run every algorithm and a fault tree on them."""
    ranking = stand.demo(workers=workers, faces=not no_faces)
    output.print_location(ranking.results)
    output.print_ranking(ranking, as_json, None, details)
    output.finish((), ranking.results)
