import stand
from stand.cli import options as o
from stand.cli import output


def compare(
    results: o.Results = None,
    far_max: o.StoredFarMax = None,
    rates: o.Rates = None,
    protocol: o.Protocol = None,
    gallery: o.Gallery = None,
    references_per_person: o.ReferencesPerPerson = None,
    fuse: o.Fuse = None,
    rule: o.Rule = None,
    quality_min: o.QualityMin = None,
    quality: o.QualityFile = None,
    detector: o.Detector = None,
    tries: o.Tries = None,
    attempts_per_day: o.AttemptsPerDay = None,
    frr_max: o.FrrMax = None,
    group_ratio_max: o.GroupRatioMax = None,
    baseline: o.Baseline = None,
    require: o.Require = None,
    confidence: o.Confidence = None,
    as_measured: o.AsMeasured = None,
    details: o.Details = False,
    config: o.Config = None,
    junit: o.Junit = None,
    as_json: o.Json = False,
) -> None:
    """Rank stored results, without running a plugin."""
    output.check_junit(junit)
    ranking = stand.compare(*results or (), **o.forwarded(locals()))
    output.print_ranking(ranking, as_json, details)
    # With no limit on the rates, and no CI server to tell, one that did not finish is only a row.
    output.finish_ranking(
        ranking, junit, must_finish=bool(junit) or ranking.requirements.limits_rates
    )
