"""Other tools' scores, in and out."""

import csv
import re
from dataclasses import replace

import numpy as np
import pytest
from support import checks, read_scores

import stand
from stand.jobs.exchange.formats.pyeer import read_genuine_and_impostor

HEADER = "probe_template_id,probe_subject_id,bio_ref_subject_id,bio_ref_template_id,score"


def test_bobs_published_figures_come_out_exactly(folder, data):
    folder.stand("scores", "import", data / "scores/bob/dev-1.txt", "--name", "bob", code=1)
    result = folder.result("bob")
    point = stand.threshold(result, at=-0.008025286).point
    assert (point.fmr, point.fnmr) == (31 / 495, 28 / 451)
    assert (point.far, point.frr, result.failures[0].count) == (31 / 521, 56 / 479, 54)


@pytest.mark.parametrize(("name", "frr"), [("exp1", 360 / 2793), ("exp2", 16 / 180)])
def test_pyeers_figures_come_out_exactly(folder, data, name, frr):
    genuine, impostor = (data / f"scores/pyeer/{name}_{side}.txt" for side in ("true", "false"))
    ranking = folder.json("scores", "import", "--genuine", genuine, "--impostor", impostor)
    assert ranking["standings"][0]["point"]["frr"] == frr


def test_an_export_and_an_import_change_no_figure(folder):
    folder.faces(8, 6, 2, 5).write("test_db/labels.csv", "image,site\ns1/3.pgm,=a\ns7/1.pgm,b")
    folder.level("test_db/s2/flat.png", 9)
    (folder / "test_db/s8").rename(folder / "test_db/-s 8")
    stand.run(only=["lbp", "pixels"], far_max=0.1, workers=1)

    def again(name, *form):
        folder.stand("scores", "export", name, "--out", "scores.txt", *form)
        folder.stand("scores", "import", "scores.txt", "--far-max", 0.1, "--out", "again")
        return folder.result("scores", "again")

    def figures(result):
        return result.operating_points, result.sweeps, result.cmc, result.histogram

    for name in ("lbp", "pixels"):
        first, second = folder.result(name), again(name)
        assert figures(first) == figures(second) and first.groups == second.groups != ()
    assert first.failures and "\n'-s 8/1.pgm" in (folder / "scores.txt").read_text()
    for form in ("four-column", "five-column"):
        assert figures(again("pixels", "--format", form)) == figures(first)

    def without_intervals(result):
        unknown = dict.fromkeys(("far_low", "far_high", "frr_low", "frr_high", "effective_trials"))
        return replace(result.operating_point("per-pair"), **unknown), result.sweep("per-pair")

    assert without_intervals(again("pixels", "--format", "two-column")) == without_intervals(first)
    files = ("--genuine", "true.txt", "--impostor", "false.txt")
    folder.stand("scores", "export", "pixels", *files)
    folder.stand("scores", "import", *files, "--far-max", 0.1, "--out", "again")
    assert without_intervals(folder.result("true", "again")) == without_intervals(first)


def test_the_exported_sweep_has_a_row_for_every_observed_score(folder):
    folder.write("a.txt", "-1 .1\n-1 .2\n1 .2\n1 .5\n1 nan")
    folder.stand("scores", "import", "a.txt", code=1)
    folder.stand("scores", "export", "a", "--format", "sweep", "--out", "sweep.csv")
    with (folder / "sweep.csv").open() as file:
        rows = [
            [float(row[n]) for n in ("threshold", "far", "frr")] for row in csv.DictReader(file)
        ]
    assert rows[0][1:] == [1, 1 / 3]
    assert rows[1:] == [[0.1, 0.5, 1 / 3], [0.2, 0, 2 / 3], [0.5, 0, 1]]


def test_five_impostor_scores_cannot_show_one_in_a_million(folder):
    folder.write("a.txt", "1 9\n" + "".join(f"-1 {score}\n" for score in range(5)))
    printed = folder.stand("scores", "import", "a.txt", "--far-max", "1e-6").stdout
    assert "NOT PROVED" in printed and checks(stand.compare())["far"] == "unproved"


def test_distances_are_noticed_and_then_keep_their_own_units(folder):
    folder.write("a.txt", "1 .1\n1 .2\n-1 .6\n-1 .7")
    assert "look inverted" in folder.stand("scores", "import", "a.txt", code=1).stderr
    assert folder.json("scores", "import", "a.txt", "--distance")["threshold"] == 0.4


@pytest.mark.parametrize(
    "text",
    [
        "1 0.9\n-1 0.25\n-1 nan\n",
        "\ufeffScores of the gate\r\n\r\n+1\t0,9\r\n-1\t0,25\r\n-1\tNaN\r\n",
        "label,score\n1,0.9\n0,0.25\n0,NA\n",
        "# remark\na a x 0.9\nb a x 0.25\nc a x nan",
        "a m1 a x 9e-1\nb m2 a x .25\nc m3 a x nan",
        f"{HEADER}\nx,a,a,1,0.9\nx,a,b,2,0.25\nx,a,c,3,\n",
        f"Title;;;;\n{HEADER.upper().replace(',', ';')}\nx;a;a;1;0,9\n;;;;\nx;a;b;2;0,25\nx;a;c;3;",
    ],
)
def test_scores_as_people_save_them_read_alike(folder, text):
    read = read_scores(folder.write("scores.txt", text))
    np.testing.assert_array_equal(read.scores, [0.9, 0.25, np.nan])
    assert read.genuine.tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no scores"),
        ("1 0.9\n-1 high", 'line 2: the score "high" is not a number'),
        ("1 0.9\n2 0.1", 'line 2: the label is "2"'),
        ("1 0.9\n-1 0.1 0.2", "line 2 has 3 columns"),
        ("0.9\n0.1", "--genuine and --impostor"),
        ("1 1,234\n-1 12", "could mark decimals or thousands"),
        ("a a x 1\nb A x 0", 'the subjects "a" and "A" differ only'),
    ],
)
def test_a_bad_score_file_is_refused_with_the_line(folder, text, cause):
    with pytest.raises(stand.StandError, match=re.escape(cause)):
        read_scores(folder.write("scores.txt", text))


def test_pyeers_score_is_the_last_column(folder):
    files = folder.write("true.txt", "a b 7\nc d 8"), folder.write("false.txt", " 1\r\n 2,5\r\n")
    assert read_genuine_and_impostor(*files).scores.tolist() == [7, 8, 1, 2.5]


@pytest.mark.parametrize("text", [f"{HEADER}\na1,a,a,a0,0.9\na1,a,b,b0,0.1", "1 0.9\n-1 0.1"])
def test_a_file_of_both_kinds_is_not_taken_for_genuine_scores(folder, text):
    with pytest.raises(stand.StandError, match="both genuine and impostor"):
        read_genuine_and_impostor(folder.write("all.txt", text), folder.write("i.txt", "0.2"))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"{HEADER}\na1,a,a,a0,0.9\na2,a,b,b0,0.1", "only per-pair rates"),
        (f"{HEADER}\na1,a,a,a1,1\na1,a,a,a0,0.8\na1,a,b,b1,0.1", "an image with itself"),
    ],
)
def test_an_import_says_what_its_figures_rest_on(folder, text, doubt):
    assert doubt in folder.stand("scores", "import", folder.write("x.txt", text)).stderr
    assert doubt in folder.result("x").warnings[0].text


def test_a_subject_is_one_person_however_its_accent_is_stored(folder):
    file = read_scores(folder.write("x.txt", "Jos\u00e9 Jose\u0301 t1 0.9\nb Jos\u00e9 t1 0.1"))
    assert file.genuine.tolist() == [True, False] and len(set(file.probes)) == 1
