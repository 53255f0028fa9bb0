import stand
from stand.cli import options as o
from stand.cli import output


def compare(
    results: o.Results = None,
    far_max: o.StoredFarMax = None,
    frr_max: o.FrrMax = None,
    rates: o.Rates = None,
    protocol: o.Protocol = None,
    config: o.Config = None,
    junit: o.Junit = None,
    as_json: o.Json = False,
) -> None:
    """Rank stored results, without running a plugin."""
    output.check_junit(junit)
    ranking = stand.compare(
        *results or (),
        far_max=far_max,
        frr_max=frr_max,
        rates=rates,
        protocol=protocol,
        config=config,
    )
    output.print_ranking(ranking, as_json, junit, trees=False)
    if junit or ranking.frr_max is not None:  # a gate; without one, this only answers a question
        output.finish_by_cases(ranking.results, ranking)
