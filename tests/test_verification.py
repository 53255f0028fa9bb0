"""Running a fault tree, and writing its images out."""

import csv
import subprocess
import sys

import pytest
from lxml import etree
from support import ROOT, checks, facts, named

import stand
from stand.data.images.decoding import load

# Tests of ann are 11 and 13, of bob 102 and 104, of cy 205; the stranger is 150. A test succeeds
# within 27.5 of its reference.
TREE = """
[events.top]
max_error = 0.2
occurrence = 0.5
any_of = ["dim", "both"]

[events.dim]
fault = "brightness"
factor = [0.9, 0.8, 0.7]

[events.both]
all_of = ["little", "more"]

[events.little]
fault = "brightness"
factor = 0.9

[events.more]
fault = "brightness"
factor = 0.85
"""
AT_27_5 = "--threshold", -27.5
LIFT = """
import numpy as np
from stand import hookimpl

class Lift:
    def __init__(self, by: int):
        self.by = by

    @hookimpl
    def perturb(self, image, rng):
        assert self.by != 13, "unlucky"
        return np.minimum(image.astype(int) + self.by + rng.integers(2), 255).astype(np.uint8)
"""


def events(result):
    return {event.id: event for event in result.fault_tree.events}


def test_every_figure_of_a_tree_is_what_the_images_give_by_hand(folder):
    folder.people().write("tree.toml", TREE)
    printed = folder.run("--faults", "tree.toml", "--junit", "junit.xml", *AT_27_5, code=0).stdout
    found = events(folder.result())
    dim = found["dim"]
    assert (dim.method, dim.samples, dim.target, dim.recognized) == ("exhaustive", 15, 12, 12)
    (curve,) = dim.severities
    assert [(level.value, level.recognized) for level in curve.levels] == [
        ("0.9", 5),
        ("0.8", 4),
        ("0.7", 3),
    ]
    assert curve.breaking_point == "holds down to 0.8×"
    # Dimmed to 120 and 105, the stranger passes for bob.
    assert (dim.far, dim.frr, dim.success, dim.far_exceeded) == (2 / 18, 3 / 15, 13 / 18, True)
    assert dim.sweep.points[0].far == 1 and dim.sweep.points[-1].frr == 1
    assert (found["both"].samples, found["both"].recognized) == (5, 4)
    assert found["top"].measured == pytest.approx(0.25 * 3 / 15 + 0.25 * 1 / 5)
    assert (dim.loss, folder.result().fault_tree.clean) == (pytest.approx(0.2), 1)
    assert '"dim": 80% recognised' in printed
    assert facts(stand.compare(), "tree-raises-far") == {
        "event": "both",
        "far": 1 / 6,
        "gallery": None,
        "tested": 3,
        "tested_far": 1 / 6,
    }
    line = "✓ dim  20% errors, limit 20%; 12 of 15, target 12; loses 20 points from the clean 100%"
    line += "; factor passes at"

    assert f"{line} 0.8× and fails at 0.7×; its FAR" in folder.stand("compare", "--details").stdout
    assert etree.parse(folder / "junit.xml").getroot().get("tests") == "7"
    assert sum(line.get("fault") == "dim" for line in folder.log()) == 2 * 18


def test_an_and_gate_can_fail_where_its_children_pass(folder):
    folder.people().write("tree.toml", TREE.replace("0.85", "0.75"))
    printed = folder.run("--faults", "tree.toml", "--details", *AT_27_5, code=1).stdout
    verdicts = {name: event.verdict for name, event in events(folder.result()).items()}
    assert [name for name in verdicts if verdicts[name] == "fail"] == ["top", "both"]
    assert "✗ both (AND)" in printed and checks(stand.compare())["fault-tree"] == "fail"


def test_no_breaking_point_is_given_where_clean_images_already_fail(folder):
    folder.people().levels("test_db", ann=[99, 101])
    folder.write("tree.toml", '[verification]\ncorrect = "rank-1"\n' + TREE)
    printed = folder.run("--faults", "tree.toml", "--details", code=1).stdout
    assert "from the clean 71.4%; clean images already miss" in printed
    assert "fails already at" not in printed


def test_rank_1_ignores_the_threshold_and_an_image_without_an_answer_is_wrong(folder):
    folder.people().plugin(build="if level == 9: 1 / 0")
    folder.write("tree.toml", '[verification]\ncorrect = "rank-1"\n' + TREE)
    folder.run("--faults", "tree.toml")
    dim = events(folder.result())["dim"]
    # 11 × 0.8 and 13 × 0.7 make 9, and 205 × 0.7 is nearer to bob.
    assert (dim.recognized, dim.failures) == (12, 2)


def test_per_pair_runs_report_per_pair_rates_under_each_fault(folder):
    folder.people().write("tree.toml", TREE)
    folder.run("--faults", "tree.toml", "--rates", "per-pair", *AT_27_5)
    dim = events(folder.result())["dim"]
    assert (dim.far, dim.frr) == (2 / 39, 3 / 15)


def test_the_answer_names_the_best_algorithm_that_passed(folder):
    folder.people().write("tree.toml", TREE)
    folder.plugin("brittle", build="if level in (92, 94): raise NoTemplate('too dark')")
    folder.run("--faults", "tree.toml", only=["brittle", "levels"], code=1)
    ranking = stand.compare()
    assert (ranking.standings[0].algorithm, ranking.winner) == ("brittle", "levels")
    assert facts(ranking, "others-fail")["failing"] == {"brittle": ["fault-tree"]}


def test_at_another_threshold_a_tree_is_judged_from_its_scores_or_not_at_all(folder):
    folder.people().levels("test_db", ann=[70])
    folder.write("tree.toml", TREE.replace("0.2", "0.7"))
    folder.run("--faults", "tree.toml")
    assert checks(folder.json("compare"))["fault-tree"] == "pass"
    anew = stand.compare(far_max=0.5).results[0].fault_tree
    folder.run("--faults", "tree.toml", "--far-max", "0.5", "--out", "laxer")
    assert anew == folder.result(out="laxer").fault_tree != folder.result().fault_tree

    (folder / "results" / anew.scores_file).unlink()
    assert checks(folder.json("compare", "--far-max", "0.5"))["fault-tree"] == "unproved"
    gate = ("--far-max", "0.5", "--frr-max", "90%", "--as-measured", "--junit", "junit.xml")
    folder.stand("compare", *gate, code=1)
    assert etree.parse(folder / "junit.xml").getroot().get("failures") == "1"


def test_the_exit_code_agrees_with_junit_on_a_result_that_is_not_ranked(folder):
    folder.people().plugin("twin")
    folder.write("tree.toml", TREE.replace("0.85", "0.5"))
    folder.run("--faults", "tree.toml", only=["twin"], code=1)
    folder.levels("test_db", dee=[170])
    folder.run()
    assert [unranked.algorithm for unranked in stand.compare().unranked] == ["twin"]
    folder.stand("compare", "--junit", "junit.xml", code=1)
    assert etree.parse(folder / "junit.xml").xpath("//testsuite[.//failure]/@name") == ["twin"]
    folder.stand("compare", "levels", "--junit", "junit.xml")


def test_a_pass_on_an_easier_tree_is_no_pass_on_the_newest(folder):
    folder.people().plugin("twin")
    folder.write("tree.toml", TREE)
    folder.run("--faults", "tree.toml", only=["twin"])
    folder.write("tree.toml", TREE.replace("0.85", "0.5"))
    folder.run("--faults", "tree.toml", code=1)
    ranking = stand.compare()
    assert [standing.tree for standing in ranking.standings] == ["fail", "not tested"]
    assert (ranking.winner, checks(ranking)["fault-tree"]) == ("twin", "unproved")
    assert checks(stand.threshold("levels", far=0.01))["fault-tree"] == "fail"
    folder.stand("compare", "levels", "--frr-max", "50%", code=1)
    assert "was tested on tree.toml. This one is not" in folder.run().stderr


def test_a_failure_that_the_clean_images_share_is_not_blamed_on_the_fault(folder):
    folder.people().levels("test_db", ann=[70, 71])
    folder.write("tree.toml", TREE)
    assert "only 71.4%" in folder.run("--faults", "tree.toml", code=1).stdout


def test_a_retest_happens_by_itself_on_fresh_images_and_all_algorithms_see_the_same(folder):
    folder.people().write("plugins/lift.py", LIFT)
    folder.plugin("twin")
    folder.write(
        "tree.toml",
        """
        [verification]
        max_data = 0
        epsilon = 0.15
        delta = 0.1
        retest_step = 0.05
        [events.lifted]
        max_error = 0.25
        fault = "lift"
        by = [0, 1, 2, 3, 4, 5, 6, 40]
        draws = 100
        """,
    )
    for name in ("levels", "twin"):
        folder.run("--faults", "tree.toml", *AT_27_5, only=[name])
    event = events(folder.result())["lifted"]
    assert event == events(folder.result("twin"))["lifted"]
    assert [(each.epsilon, each.samples, each.verdict) for each in event.rounds] == [
        (0.15, 67, "retest"),
        (0.1, 150, "pass"),
    ]
    assert event.severities[0].breaking_point == "holds up to 6"
    seen = {}
    for line in folder.log():
        if line["event"] == "recognize" and "round" in line:
            images = seen.setdefault((line["algorithm"], line["round"]), set())
            images.add((line["image"], line["method"]))
    assert seen["levels", 1] == seen["twin", 1] and seen["levels", 2] == seen["twin", 2]
    assert len(seen["levels", 1] & seen["levels", 2]) < 10


def test_a_perturbation_that_fails_is_not_the_algorithms_fault(folder):
    folder.people().write("plugins/lift.py", LIFT)
    tree = '[events.lifted]\nmax_error = 0.2\nfault = "lift"\n'
    folder.write("tree.toml", tree + "bye = 1")
    assert 'unknown key "bye". Did you mean "by"?' in folder.refusal("plan", "tree.toml")
    folder.write("tree.toml", tree + "by = [1, 13]")
    folder.run("--faults", "tree.toml", code=3)
    result = folder.result()
    assert (result.status, result.fault_tree, result.operating_point().frr) == (
        "incomplete",
        None,
        0,
    )
    assert 'perturbation of event "lifted" failed: AssertionError: unlucky' in result.reason


def test_generate_writes_the_very_images_that_a_run_tests(folder):
    folder.faces(3, 3, 1, 3).plugin(build="print(image.sum())")
    folder.write(
        "tree.toml",
        """
        [verification]
        max_data = 0
        epsilon = 0.3
        delta = 0.1
        retest_step = 0
        correct = "rank-1"
        [events."=snow"]
        max_error = "100%"
        fault = "snow"
        amount = [0.3, 0.6]
        draws = 1000
        """,
    )
    folder.stand("generate", "tree.toml", "--out", "made", "--workers", 2)
    with (folder / "made/labels.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 17 and {row["event"] for row in rows} == {"'=snow"}
    assert len(list((folder / "made").glob("contact-sheet-*.png"))) == 1

    folder.run("--faults", "tree.toml")
    tested = [int(line["text"]) for line in folder.log() if line["event"] == "output"][9:]
    assert tested == [load(folder / "made" / row["image"]).sum() for row in rows]

    folder.run("--test", "made", "--out", "again", code=1)
    again = folder.result(out="again")
    assert [test.subject for test in again.tests] == [row["subject"] for row in rows]
    assert again.cmc[0].rate == events(folder.result())["=snow"].recognized / 17
    assert "never overwritten" in folder.refusal("generate", "tree.toml", "--out", "made")


@pytest.mark.slow
def test_the_digits_example_lays_out_mnist_and_reads_it(folder, data):

    example = ROOT / "examples/digits"
    lay_out = [sys.executable, example / "lay_out.py", data / "mnist", "--out", "digits"]
    subprocess.run([*lay_out, "--references", "100"], check=True)
    places = ("--reference", "digits/reference_db", "--test", "digits/test_db")
    folder.stand("run", *places, "--plugins", example / "plugins", *named(["digits"]))
    result = folder.result("digits")
    assert len(result.tests) == 10_000 and result.cmc[0].rate > 0.93
