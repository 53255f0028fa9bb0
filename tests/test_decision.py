"""One decision: every output shows the same, and only a new requirement changes it."""

import json
import re

import numpy as np
import pytest
from lxml import etree, html
from support import checks, facts

import stand

LABELS = {"PASS": "pass", "DOUBTFUL": "doubtful", "NOT PROVED": "unproved", "FAIL": "fail"}
BOXES = [{"image_id": 1, "category_id": 1, "bbox": [1, 1, 5, 5]}]
TRUTH = {"images": [{"id": 1, "file_name": "a"}], "annotations": BOXES}
TREE = "[events.dim]\nmax_error = 0.2\nfault = 'brightness'\nfactor = [0.99, 0.5]"


def crowd(folder, name="v", people=400, noise=0.5, seed=0, subjects=None):
    """Writes vectors with a reference and two tests a person, and gives the command for them."""
    rng = np.random.default_rng(seed)
    subjects = np.arange(people).repeat(3) if subjects is None else subjects
    faces = np.random.default_rng(people).normal(size=(people, 32))[subjects]
    np.save(folder / f"{name}.npy", faces + noise * rng.normal(size=faces.shape))
    roles = np.where(np.diff(subjects, prepend=-1), "reference", "test")
    rows = (f"{n}.jpg,p{s},{roles[n]},{'ab'[s % 2]}" for n, s in enumerate(subjects))
    folder.write("labels.csv", "\n".join(["image,subject,role,site", *rows]))
    return "run", "--embeddings", f"{name}.npy", "--labels", "labels.csv"


def on_page(folder, name="results/report.html"):
    return html.parse(folder / name).find(".//*[@id='decision']").get("data-status")


def in_terminal(printed):
    return LABELS[re.search(rf"^({'|'.join(LABELS)})  ", printed, re.MULTILINE)[1]]


def drawn_requirements(rng):
    choices = {
        "--far-max": ["20%", "5%", "0.01%"],
        "--frr-max": [None, "1%", "40%"],
        "--gallery": [None, None, 50, 100_000],
        "--group-ratio-max": [None, None, 1.01, 9],
        "--threshold": [None, None, None, 0.2, 0.65],
        "--baseline": [None, None, "before"],
        "--confidence": [None, None, 0.9],
    }
    drawn = {flag: values[rng.integers(len(values))] for flag, values in choices.items()}
    words = [word for flag, value in drawn.items() if value is not None for word in (flag, value)]
    return words + (["--as-measured"] if not drawn["--confidence"] and rng.random() < 0.3 else [])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_every_output_agrees_and_no_command_changes_the_verdict_unasked(folder, seed):
    rng = np.random.default_rng(seed)
    people, noise = int(rng.choice([20, 150])), rng.choice([0.3, 0.5, 1.2])
    folder.call(*crowd(folder, people=people, seed=99), "--out", "before")
    command = (*crowd(folder, people=people, noise=noise, seed=seed), *drawn_requirements(rng))
    code, printed, _ = folder.call(*command, "--no-faces", "--junit", "run.xml")
    decision = json.loads(folder.call(*command, "--json", "--out", "again")[1])["decision"]
    status, limits = decision["status"], [c for c in decision["checks"] if c["limit"]]
    to_prove = {"far", "frr"} if "--frr-max" in command else set()
    to_prove |= {"far", "frr", "group-ratio"} if "--confidence" in command else set()
    missed = [c["code"] for c in limits if c["status"] == "fail"]
    missed += [c["code"] for c in limits if c["code"] in to_prove and c["status"] == "unproved"]
    if any(c["status"] == "fail" and not c["limit"] for c in decision["checks"]):
        missed.append("decision")

    def assert_junit_agrees(name):
        junit = etree.parse(folder / name)
        assert junit.find(".//property[@name='decision']").get("value") == status
        failures = [case.get("name") for case in junit.iterfind(".//failure/..")]
        assert sorted(failures) == sorted(missed)

    assert (in_terminal(printed), on_page(folder), code) == (status, status, int(bool(missed)))
    assert_junit_agrees("run.xml")
    folder.write("t.json", json.dumps(TRUTH))
    folder.write("d.json", json.dumps(BOXES))
    later = ["report", "audit", "compare --junit later.xml", "terms", "table ranking"]
    later.append("certify --truth t.json --detections d.json")
    for line in rng.permutation(later)[:4]:
        ended, printed, _ = folder.call(*line.split())
        if line.startswith(("report", "audit", "compare")):
            assert in_terminal(printed) == status, line
        if line.startswith("compare"):
            assert ended == code
            assert_junit_agrees("later.xml")
        assert on_page(folder) == status, line
        assert "stand-no-faces" in (folder / "results/report.html").read_text("utf-8")
    assert (
        json.loads(folder.call("compare", "--json")[1])["decision"] | {"folder": "again"}
        == decision
    )


@pytest.mark.parametrize(
    ("data", "options", "status", "code", "deploy"),
    [
        ({}, "--far-max 10% --frr-max 5%", "pass", 0, True),
        ({}, "--far-max 10%", "pass", 0, False),
        ({"noise": 0.85}, "--far-max 10%", "pass", 0, False),
        ({"noise": 2}, "--far-max 10%", "fail", 1, False),
        ({}, "--far-max 10% --threshold -0.5", "fail", 1, False),
        ({}, "--far-max 10% --frr-max 0 --threshold 0.9", "fail", 1, False),
        ({"people": 20}, "--far-max 1e-4", "unproved", 0, False),
        ({"people": 20}, "--far-max 1e-4 --frr-max 40%", "unproved", 1, False),
        ({"people": 20}, "--far-max 1e-4 --frr-max 40% --as-measured", "pass", 0, False),
        ({}, "--far-max 10% --frr-max 1.5% --confidence 0.99", "unproved", 1, False),
        (
            {"subjects": np.append([0] * 1600, np.arange(400).repeat(3))},
            "--far-max 50%",
            "doubtful",
            0,
            False,
        ),
    ],
)
def test_each_status(folder, data, options, status, code, deploy):
    printed = folder.stand(*crowd(folder, **data), *options.split(), code=code).stdout
    assert (in_terminal(printed), on_page(folder)) == (status, status)
    page = (folder / "results/report.html").read_text("utf-8")
    assert ("Deploy v" in printed, "Deploy v" in page) == (deploy, deploy)


def test_one_person_with_most_of_the_trials_is_named(folder):
    folder.stand(*crowd(folder, people=50, subjects=np.append([0] * 199, np.arange(50).repeat(3))))
    assert facts(stand.compare(), "one-person") == {
        "name": "p0",
        "share": pytest.approx(0.67, abs=0.01),
        "side": "genuine",
        "keep": 6,
    }


def test_a_new_requirement_is_said_and_changes_no_stored_one(folder):
    folder.stand(*crowd(folder), "--far-max", "10%", "--frr-max", "0", code=1)
    assert facts(stand.compare(frr_max=0.4), "changed") == {"changes": {"frr_max": (0, 0.4)}}
    assert stand.compare().decision.status == "fail"


def test_a_cut_file_passes_no_gate_and_no_other_takes_its_place_as_the_baseline(folder):
    folder.stand(*crowd(folder, "good"), "--far-max", "10%")
    folder.stand(*crowd(folder, "bad", noise=1), "--far-max", "10%", code=1)
    folder.stand("compare", "--frr-max", "10%", code=1)
    cut = folder / "results/bad.xml"
    cut.write_bytes(cut.read_bytes()[:3000])
    assert checks(folder.json("compare", "--frr-max", "10%", code=1))["unreadable"] == "fail"
    assert folder.json("compare")["decision"]["status"] == "doubtful"
    again = (*crowd(folder, "bad"), "--far-max", "10%", "--baseline", "results", "--out", "new")
    (check,) = [c for c in folder.json(*again, code=1)["decision"]["checks"] if c["limit"]]
    assert (check["code"], check["cause"]) == ("baseline", "no-figure")


def test_a_baseline_is_kept_through_the_history_and_a_lost_one_fails(folder):
    folder.stand(*crowd(folder), "--far-max", "10%", "--out", "old")
    folder.stand(*crowd(folder, seed=1), "--far-max", "10%", "--baseline", "old")
    folder.stand(*crowd(folder, noise=0.1), "--far-max", "10%", "--out", "old")
    assert checks(stand.compare())["baseline"] == "pass"
    (folder / "old").rename(folder / "gone")
    assert checks(folder.json("compare", code=1))["baseline"] == "fail"


@pytest.mark.slow
def test_a_baseline_is_compared_at_the_gallery_of_the_headline(folder):
    terms = ("--far-max", "10%", "--gallery", 100)
    for name in ("same", "worse"):
        folder.stand(*crowd(folder, name), *terms, "--out", "old")
        folder.stand(*crowd(folder, name, noise=0.5 if name == "same" else 0.9), *terms)
    ranking = stand.compare(baseline="old")
    assert [diff.new_point for diff in ranking.diffs] == [s.point for s in ranking.standings]
    opened = html.parse(stand.report(baseline="old")).findall(".//*[@id='diff']/details[@open]")
    assert [each.findtext("summary/b") for each in opened] == ["worse"]


def test_the_kind_of_rates_in_the_settings_keeps_the_stored_gallery(folder):
    folder.stand(*crowd(folder, people=60), "--far-max", "10%", "--gallery", 500)
    folder.write("stand.toml", 'rates = "per-test"')
    assert stand.compare().gallery == 500


def test_what_stand_toml_asks_of_a_run_is_not_passed_over_by_an_import(folder):
    folder.write("tree.toml", TREE), folder.write("s.txt", "a a 1 0.9\nb a 1 0.1")
    folder.write(
        "stand.toml", 'faults = "tree.toml"\ndistractors = "absent.npy"\nattacks = "masks"'
    )
    ranking = stand.import_scores("s.txt")
    assert checks(ranking)["fault-tree"] == "unproved" and "unused-distractors" in checks(ranking)
    assert any("attacks in stand.toml" in note.text for note in ranking.results[0].warnings)


def test_a_failed_tree_has_failed_at_a_stricter_threshold_too(folder):
    folder.people().levels("test_db", ann=[45, 70])
    folder.run("--faults", folder.write("tree.toml", TREE), "--far-max", "30%", code=1)
    stricter = folder.json("report", "--far-max", "1%")
    assert stricter["decision"]["point"]["threshold"] > folder.result().fault_tree.threshold
    assert checks(stricter)["fault-tree"] == on_page(folder) == "fail"


def test_a_far_that_fell_under_a_fault_is_not_said_to_rise(folder):
    folder.people().levels("test_db", stranger=[103])
    tree = "[events.dim]\nmax_error = 0.9\nfault = 'brightness'\nfactor = [0.99, 0.8]"
    folder.run("--faults", folder.write("t.toml", tree), "--threshold", -5, code=1)
    result = folder.result()
    assert 0.01 < result.fault_tree.events[0].far < result.deployment.far
    assert "tree-raises-far" not in checks(stand.compare())
    assert "rises" not in (folder / "results/report.html").read_text("utf-8")


def test_broken_calls_are_a_doubt_and_honest_refusals_are_not(folder):
    folder.people().plugin(build="if level == 13: raise NoTemplate('no face')")
    folder.run()
    assert "failed-calls" not in checks(stand.compare())
    folder.plugin(build="if level == 13: raise KeyError")
    folder.run()
    assert checks(stand.compare())["failed-calls"] == "doubtful"


def test_an_open_set_result_marks_as_many_errors_as_its_point_has(folder):
    rng, subjects = np.random.default_rng(0), np.arange(100).repeat(3)
    vectors = rng.normal(size=(100, 8))[subjects] + 0.4 * rng.normal(size=(300, 8))
    roles = np.where((np.arange(300) % 3 == 0) & (subjects < 70), "reference", "test")
    labels = {"subject": subjects, "role": roles}
    (result,) = stand.run(embeddings=vectors, labels=labels, rates="open-set", far_max=0.3).results
    marked, point = [test.outcome for test in result.tests], result.deployment
    assert marked.count("false-accept") == point.false_accepts > 0
    assert marked.count("false-reject") == point.false_rejects > 0


def test_the_options_of_run_are_grouped_by_purpose(folder):
    titles = re.findall(r"─ (\w[\w ]*) ─", folder.stand("run", "--help").stdout)
    assert {"Data", "Algorithms", "The question", "Limits", "Output"} <= set(titles)


def test_a_baseline_with_a_strict_threshold_of_its_own_makes_no_worse_model_better(folder):
    folder.stand(*crowd(folder), "--far-max", "10%", "--threshold", 0.9, "--out", "old", code=1)
    worse = (*crowd(folder, noise=0.7), "--far-max", "10%", "--baseline", "old")
    assert checks(folder.json(*worse, code=1))["baseline"] == "fail"


def test_a_threshold_with_a_margin_proves_nothing(folder):
    terms = ("--gallery", 3000, "--confidence", 0.95, "--frr-max", "90%")
    ranking = folder.json(*crowd(folder, people=60, noise=0.2), *terms, code=1)
    point = ranking["decision"]["point"]
    assert checks(ranking)["far"] == "unproved" and point["margin"] and point["far"] == 0
    assert point["origin"] == "unproved" and point["far_high"] > 0.5


def test_a_suggested_command_names_the_folder_that_it_is_about(folder):
    tree = folder.people().write("tree.toml", TREE)
    printed = folder.run("--faults", tree, "--out", "night", code=1).stdout
    assert "`stand compare night --details`" in printed
