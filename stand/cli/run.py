from pathlib import Path
from typing import Annotated

from typer import Option

import stand
from stand.cli import options as o
from stand.cli import output


def run(
    reference: o.Reference = None,
    test: o.Test = None,
    plugins: o.Plugins = None,
    only: o.Only = None,
    config: o.Config = None,
    out: o.Out = None,
    far_max: o.FarMax = None,
    frr_max: o.FrrMax = None,
    rates: o.Rates = None,
    faults: Annotated[Path | None, o.file("Also verify this fault tree.")] = None,
    pairs: Annotated[Path | None, o.file("Run a 1:1 pair list instead of the databases.")] = None,
    images: Annotated[Path | None, o.folder("The photos for --pairs or --all-pairs.")] = None,
    all_pairs: Annotated[
        bool, Option("--all-pairs", help="Compare each with every other.")
    ] = False,
    embeddings: Annotated[Path | None, o.file("Judge ready-made vectors: .npy or .npz.")] = None,
    labels: Annotated[Path | None, o.file("A row for each vector or photo: CSV, or IJB's.")] = None,
    name: Annotated[str | None, Option(help="A name for the result of --embeddings.")] = None,
    metric: Annotated[
        str | None,
        Option(help="For --embeddings: cosine, dot or euclidean.", show_default="cosine"),
    ] = None,
    mirror: Annotated[bool, Option("--mirror", help="Add each mirror image's vector.")] = False,
    gallery: o.Gallery = None,
    group_ratio_max: o.GroupRatioMax = None,
    references_per_person: o.ReferencesPerPerson = None,
    fuse: o.Fuse = None,
    details: o.Details = False,
    distractors: Annotated[
        Path | None,
        Option(metavar="PATH", help="Also enrol these absent people: photos, or vectors."),
    ] = None,
    threshold: Annotated[
        float | None, Option(metavar="T", help="Test one algorithm at this threshold.")
    ] = None,
    subject_level: o.SubjectLevel = None,
    exclude: o.Exclude = None,
    baseline: o.Baseline = None,
    seed: o.Seed = None,
    workers: o.Workers = None,
    timeout: o.Timeout = None,
    scheduler: o.Scheduler = None,
    no_cache: o.NoCache = False,
    no_install: o.NoInstall = False,
    no_faces: o.NoFaces = False,
    junit: o.Junit = None,
    as_json: o.Json = False,
) -> None:
    """Test the algorithms, rank them and name the threshold."""
    output.check_junit(junit)
    ranking = stand.run(
        reference,
        test,
        plugins=plugins,
        only=only,
        config=config,
        out=out,
        far_max=far_max,
        frr_max=frr_max,
        rates=rates,
        faults=faults,
        pairs=pairs,
        images=images,
        all_pairs=all_pairs,
        embeddings=embeddings,
        labels=labels,
        name=name,
        metric=metric,
        mirror=mirror,
        gallery=gallery,
        group_ratio_max=group_ratio_max,
        references_per_person=references_per_person,
        fuse=fuse,
        distractors=distractors,
        threshold=threshold,
        subject_level=subject_level,
        exclude=exclude or None,
        baseline=baseline,
        seed=seed,
        workers=workers,
        timeout=timeout,
        scheduler=scheduler,
        cache=False if no_cache else None,
        install=False if no_install else None,
        faces=not no_faces,
    )
    output.print_location(ranking.results)
    output.print_ranking(ranking, as_json, junit, details)
    output.finish_by_cases(ranking.results, ranking)
