"""No run displaces another, and no command writes over what it did not write."""

import json

import numpy as np
import pytest
from support import png

import stand

DETECT = """
@hookimpl
def detect(self, image):
    return [Detection((10 + 30 * (image[0, 0, 0] == {missed}), 10, 20, 20), "face", 0.9)]
"""
CERTIFY = ("certify", "--truth", "truth.json", "--images", "images", "--only", "levels")
PAIRS = "image1,image2\nann/11.png,ann/13.png\nann/11.png,bob/102.png\nbob/102.png,bob/104.png"


def scenes(folder):
    document = {"images": [], "annotations": [], "categories": [{"id": 1, "name": "face"}]}
    for level in range(24):
        folder.write(f"images/{level}.png", png(np.full((50, 80), level, np.uint8)))
        document["images"].append({"id": level, "file_name": f"{level}.png"})
        box = {"image_id": level, "category_id": 1, "bbox": [10, 10, 20, 20]}
        document["annotations"].append(box)
    folder.write("truth.json", json.dumps(document))


def test_a_failed_recogniser_is_not_hidden_by_its_older_certificate(folder):
    scenes(folder.people())
    folder.plugin(more=DETECT.format(missed=99), base="raise ValueError('no base today')")
    folder.stand(*CERTIFY)
    folder.run(code=3)
    result = folder.result()
    assert (result.status, result.certification.verdict) == ("failed", "pass")
    assert "no base today" in stand.report().read_text(encoding="utf-8")
    assert "no base today" in folder.stand("compare", "--junit", "junit.xml", code=3).stdout
    assert b"no base today" in (folder / "junit.xml").read_bytes()


def test_runs_of_each_kind_stand_side_by_side(folder):
    scenes(folder.people())
    folder.plugin(more=DETECT.format(missed=99))
    folder.run()
    first = folder.result().operating_point()
    folder.run("--pairs", folder.write("pairs.csv", PAIRS), "--images", "test_db")
    folder.stand(*CERTIFY)
    result = folder.result()
    assert {run.kind for run in (result, *result.others)} == {
        "identification",
        "pairs",
        "certificate",
    }
    assert stand.compare(protocol="identification").standings[0].point == first
    assert stand.threshold("levels", far=0.5, protocol="pairs").point.genuine_trials == 2


def test_certificates_with_equal_counts_keep_their_own_pictures(folder):
    scenes(folder)
    pictures = []
    for missed in (3, 4):
        folder.plugin(more=DETECT.format(missed=missed))
        folder.stand(*CERTIFY, code=1)
        trial = next(t for t in folder.result().certification.drawn if t.outcome != "found")
        pictures.append(folder / "results" / trial.picture)
    assert pictures[0].parent != pictures[1].parent and all(path.exists() for path in pictures)


@pytest.mark.parametrize(
    "command",
    [("report", "--out"), ("compare", "--junit"), ("scores", "export", "levels", "--out")],
)
def test_no_output_replaces_a_result_or_an_input(folder, command):
    folder.people().run()
    inputs = [folder.write("pairs.csv", PAIRS), folder.write("stand.toml", "seed = 0")]
    written = [*folder.path.glob("results/levels.*"), folder / "results/stand.log"]
    for path in (*inputs, *written, folder / "plugins/levels.py"):
        before = path.read_bytes()
        assert "never overwritten" in folder.refusal(*command, path)
        assert path.read_bytes() == before
    for _ in range(2):
        folder.stand(*command, "own.csv" if "export" in command else "own.html")


def test_an_export_does_not_replace_the_file_that_was_imported(folder):
    file = folder.write("theirs.txt", "1 0.9\n-1 0.1\n")
    stand.import_scores(file)
    with pytest.raises(stand.StandError, match="never overwritten"):
        stand.export_scores("theirs", file, format="two-column")


def test_threshold_takes_its_rates_from_the_settings(folder):
    folder.people().run()
    folder.write("stand.toml", 'rates = "per-pair"')
    assert folder.json("threshold", "levels", "--far", 0.1)["point"]["rates"] == "per-pair"


def test_the_four_column_export_keeps_subjects_apart(folder):
    folder.plugin()
    folder.levels("reference_db", **{"ann lee": [10], "ann_lee": [100]})
    folder.levels("test_db", **{"ann lee": [11, 90], "ann_lee": [101], "stranger": [60]})
    folder.run("--far-max", 0.5)
    (file,) = stand.export_scores("levels", "four.txt", format="four-column")
    (result,) = stand.import_scores(file, far_max=0.5).results
    assert result.operating_point("per-pair") == folder.result().operating_point("per-pair")


def test_a_generate_that_fails_leaves_nothing(folder):
    folder.people().write("tree.toml", "[events.odd]\nmax_error = 0.5\nfault = 'odd'")
    spoil = "@hookimpl\ndef perturb(image):\n    assert image[0, 0, 0] < 200\n    return image"
    folder.write("plugins/odd.py", f"from stand import hookimpl\n{spoil}")
    before = set(folder.path.iterdir())
    with pytest.raises(stand.StandError, match="AssertionError"):
        stand.generate("tree.toml", "made")
    assert set(folder.path.iterdir()) == before


def test_a_flat_pair_list_joins_the_images_of_one_person(folder):
    folder.plugin()
    for level in (10, 11, 12, 100, 101):
        folder.level(f"flat/{level}.png", level)
    rows = "10.png,11.png,1\n11.png,12.png,1\n100.png,101.png,1\n10.png,100.png,0\n12.png,101.png,0"
    folder.run(
        "--pairs", folder.write("pairs.csv", f"image1,image2,same\n{rows}"), "--images", "flat"
    )
    result = folder.result()
    assert len({entry.subject for entry in result.references + result.tests}) == 2


def test_imported_scores_of_the_same_images_are_ranked_beside_a_run(folder):
    folder.people().run()
    (file,) = stand.export_scores("levels", "vendor.csv")
    header, *rows = file.read_text(encoding="utf-8").splitlines()
    file.write_text("\n".join([header, *reversed(rows)]), encoding="utf-8")
    stand.import_scores(file)
    first, second = stand.compare().standings
    assert {first.algorithm, second.algorithm} == {"levels", "vendor"}
    assert (first.point.far, first.point.frr) == (second.point.far, second.point.frr)
