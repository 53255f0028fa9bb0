import stand
from stand.cli import options as o
from stand.cli import output


def compare(
    results: o.Results = None,
    far_max: o.StoredFarMax = None,
    frr_max: o.FrrMax = None,
    rates: o.Rates = None,
    protocol: o.Protocol = None,
    gallery: o.Gallery = None,
    group_ratio_max: o.GroupRatioMax = None,
    references_per_person: o.ReferencesPerPerson = None,
    fuse: o.Fuse = None,
    details: o.Details = False,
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
        gallery=gallery,
        group_ratio_max=group_ratio_max,
        references_per_person=references_per_person,
        fuse=fuse,
        config=config,
    )
    output.print_ranking(ranking, as_json, junit, details)
    # Without a gate, this only answers a question.
    if junit or ranking.frr_max is not None or ranking.group_ratio_max is not None:
        output.finish_by_cases(ranking.results, ranking)
