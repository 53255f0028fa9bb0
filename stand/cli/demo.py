import stand
from stand.cli import options as o
from stand.cli import output


def demo(
    workers: o.Workers = None,
    faces: o.Faces = None,
    details: o.Details = False,
    as_json: o.Json = False,
) -> None:
    """Lay out sample faces, and run every algorithm and a fault tree on them."""
    ranking = stand.demo(**o.forwarded(locals()))
    from stand.model.answers import Entrant

    output.print_location(ranking.results)
    output.print_ranking(ranking, as_json, details)
    output.finish([Entrant(run, checks=()) for run in ranking.results], None)
