from pathlib import Path
from typing import Annotated

from typer import Option

import stand
from stand.cli import options as o
from stand.cli import output


def run(
    reference: o.Reference = None,
    test: o.Test = None,
    pairs: Annotated[Path | None, o.file("Run a 1:1 pair list instead of the databases.")] = None,
    all_pairs: Annotated[
        bool, Option("--all-pairs", help="Compare each with every other.")
    ] = False,
    images: Annotated[Path | None, o.folder("The photos for --pairs or --all-pairs.")] = None,
    labels: Annotated[Path | None, o.file("A row for each vector or photo: CSV, or IJB's.")] = None,
    distractors: Annotated[
        Path | None,
        Option(metavar="PATH", help="Also enrol these absent people: photos, or vectors."),
    ] = None,
    subject_level: o.SubjectLevel = None,
    exclude: o.Exclude = None,
    strangers: o.Strangers = None,
    not_people: o.NotPeople = None,
    skip_same: o.SkipSame = None,
    only: o.Only = None,
    plugins: o.Plugins = None,
    embeddings: Annotated[
        Path | None, Option(metavar="PATH", help="Judge ready-made vectors: a file or folder.")
    ] = None,
    name: Annotated[str | None, Option(help="A name for the result of --embeddings.")] = None,
    metric: Annotated[
        str | None,
        Option(help="For --embeddings: cosine, dot, euclidean or hamming.", show_default="cosine"),
    ] = None,
    mirror: Annotated[
        bool | None,
        Option("--mirror/--no-mirror", help="Add each mirror image's vector.", show_default=False),
    ] = None,
    far_max: o.FarMax = None,
    gallery: o.Gallery = None,
    rates: o.Rates = None,
    threshold: Annotated[
        float | None, Option(metavar="T", help="Test one algorithm at this threshold.")
    ] = None,
    references_per_person: o.ReferencesPerPerson = None,
    fuse: o.Fuse = None,
    attempts: Annotated[
        str | None, Option(metavar="folders|frigate|videos", help="Which tests are one approach.")
    ] = None,
    frames_per_second: Annotated[
        float | None, Option(metavar="N", help="To take from videos.", show_default="2")
    ] = None,
    rule: o.Rule = None,
    quality_min: o.QualityMin = None,
    quality: o.QualityFile = None,
    detector: o.Detector = None,
    tries: o.Tries = None,
    attempts_per_day: o.AttemptsPerDay = None,
    frr_max: o.FrrMax = None,
    group_ratio_max: o.GroupRatioMax = None,
    faults: Annotated[Path | None, o.file("It must pass this fault tree.")] = None,
    baseline: o.Baseline = None,
    require: o.Require = None,
    attacks: Annotated[
        Path | None, o.folder("Prints, replays or masks: KIND/PERSON/image.")
    ] = None,
    policy: Annotated[Path | None, o.file("Recheck this shipped policy on new tests.")] = None,
    confidence: o.Confidence = None,
    as_measured: o.AsMeasured = None,
    out: o.Out = None,
    details: o.Details = False,
    faces: o.Faces = None,
    junit: o.Junit = None,
    as_json: o.Json = False,
    config: o.Config = None,
    seed: o.Seed = None,
    workers: o.Workers = None,
    timeout: o.Timeout = None,
    scheduler: o.Scheduler = None,
    no_cache: o.NoCache = False,
    no_install: o.NoInstall = False,
) -> None:
    """Test the algorithms, rank them and name the threshold."""
    output.check_junit(junit)
    ranking = stand.run(**o.forwarded(locals()))
    output.print_location(ranking.results)
    output.print_ranking(ranking, as_json, details)
    output.finish_ranking(ranking, junit, must_finish=True)
