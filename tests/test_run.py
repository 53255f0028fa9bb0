"""From two folders of faces to an algorithm and a threshold."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from lxml import etree
from support import Folder, checks, facts, figures, named

import stand

COSINE = """
import numpy as np
from stand import hookimpl

class Cosine:
    @hookimpl
    def build_template(self, image):
        vector = image[..., 0].ravel().astype(np.float64)
        return vector / np.linalg.norm(vector)

    @hookimpl
    def set_base(self, templates):
        self.base = np.stack(list(templates.values()))

    @hookimpl
    def recognize(self, template):
        return self.base @ template
"""
CLASSICAL = ("eigenfaces", "lbp", "pixels")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The classical algorithms on ORL with one reference each. Tests only read it."""
    folder = Folder(tmp_path_factory.mktemp("finished")).faces(40, 30, 1, 10)
    folder.printed = folder.stand("run", *named(CLASSICAL))
    return folder


def test_the_known_orl_figures_come_out_exactly(folder, data):
    for path in data.glob("orl/s*/*.pgm"):
        enrolled = int(path.parent.name[1:]) <= 30 and path.stem == "1"
        side = "reference_db" if enrolled else "test_db"
        folder.write(f"{side}/{path.parent.name}/{path.name}", path.read_bytes())
    folder.write("plugins/cosine.py", COSINE)
    folder.run(only=["cosine"], code=1)
    result = folder.result("cosine")
    tests, pairs = (result.operating_point(rates) for rates in ("per-test", "per-pair"))
    assert (tests.far, tests.frr) == (3 / 370, 188 / 270)
    assert (pairs.far, pairs.frr) == (91 / 10830, 112 / 270)
    assert result.cmc[0].rate == 191 / 270


def test_the_bundled_algorithms_recognise_as_their_kinds_do(finished):
    for name, usual in (("pixels", 0.707), ("eigenfaces", 0.789), ("lbp", 0.748)):
        assert usual - 0.05 < finished.result(name).cmc[0].rate < usual + 0.1, name


def test_the_answer_names_the_lowest_frr_and_its_threshold(finished):
    points = {name: finished.result(name).deployment for name in CLASSICAL}
    winner = min(points, key=lambda name: points[name].frr)
    answer = finished.printed.stdout.rpartition("\n\n")[2]
    assert f"NOT PROVED  {winner} at threshold {points[winner].printed_threshold} " in answer
    assert all(point.far <= 0.01 for point in points.values())
    assert "\x1b" not in finished.printed.stdout + finished.printed.stderr


def test_the_log_has_a_line_for_every_operation(finished):
    for name in CLASSICAL:
        result = finished.result(name)
        lines = [line for line in finished.log() if line["algorithm"] == name]
        built, recognised = (
            sorted(line["image"] for line in lines if line["event"] == operation)
            for operation in ("build_template", "recognize")
        )
        assert recognised == sorted(test.image for test in result.tests)
        assert built == sorted(entry.image for entry in result.tests + result.references)
        assert all(line["outcome"] == "ok" and line["duration"] > 0 for line in lines)
        timings = {timing.operation: timing for timing in result.timings}
        durations = sorted(line["duration"] for line in lines if line["event"] == "recognize")
        assert timings["recognize"].calls == len(durations)
        assert timings["recognize"].median == pytest.approx(sum(durations[183:185]) / 2)
        assert timings["recognize"].p95 == durations[349]
        assert timings["set_base"].calls >= 1


def test_compare_and_threshold_need_only_the_results(finished, folder):
    shutil.copytree(finished / "results", folder / "results")
    table = folder.stand("compare").stdout
    assert table.splitlines()[-1] == finished.printed.stdout.splitlines()[-1]

    looser = folder.json("compare", "--far-max", "10%", "--rates", "open-set")
    assert (looser["far_max"], looser["rates"]) == (0.1, "open-set")
    assert all(0.01 < row["point"]["far"] <= 0.1 for row in looser["standings"])

    point = folder.json("threshold", "results/lbp.xml", "--far", "1%")["point"]
    assert point["threshold"] == finished.result("lbp").deployment.threshold
    point = folder.json("threshold", "lbp", "--frr", "0.3", code=1)["point"]
    assert 0.25 < point["frr"] <= 0.3
    point = folder.json("threshold", "lbp", "--ratio", "0.1", "--rates", "per-pair", code=1)[
        "point"
    ]
    assert point["far"] == pytest.approx(0.1 * point["frr"], rel=0.05)

    assert "only one of" in folder.refusal("threshold", "lbp", "--far", "1%", "--frr", "5%")
    assert 'write 0.05 or "5%"' in folder.refusal("compare", "--far-max", "5")
    assert '"1%" or "100%"' in folder.refusal("compare", "--frr-max", "1")


def test_a_gate_sets_the_exit_code_and_writes_junit(finished, folder):
    rates = sorted(finished.result(name).operating_point().frr for name in CLASSICAL)
    options = (finished / "results", "--as-measured", "--junit", "junit.xml", "--frr-max")
    folder.stand("compare", *options, rates[0], code=1)
    suites = etree.parse(folder / "junit.xml").getroot()
    assert (suites.get("tests"), suites.get("failures")) == ("9", "2")
    folder.stand("compare", *options, rates[-1])
    assert checks(folder.json("compare", *options, "1%", code=1))["frr"] == "fail"


def test_results_from_other_data_are_not_ranked_together(finished, folder):
    folder.faces().run(only=["pixels"])
    assert "different data" in folder.refusal("compare", "pixels", finished / "results/lbp.xml")
    ranking = folder.json("compare", "results", finished / "results/lbp.xml")
    assert ranking["winner"] == "pixels" and ranking["unranked"][0]["algorithm"] == "lbp"


def test_partial_answers_are_ranked_against_full_ones_only_on_open_set_rates(folder):
    best_only = "scores = {self.names[scores.argmax()]: scores.max()}"
    folder.people().plugin("best", recognize=best_only)
    assert "best is not ranked" in folder.run(only=["best", "levels"]).stdout
    result = folder.result("best")
    pairs = result.operating_point("per-pair")
    assert result.run.partial and pairs.far is None and "leave candidates out" in pairs.reason
    assert len(folder.json("compare", "--rates", "open-set")["standings"]) == 2
    assert ("far", "partial") in [(c.code, c.cause) for c in stand.compare("best").decision.checks]
    assert "hides impostors" not in stand.compare("best", rates="open-set").answer
    choice = stand.threshold("best", far=0.9, confidence=0.95)
    assert choice.point.far_high == 1 and choice.verdict == "not enough data"


def test_a_plugin_that_fails_on_every_test_has_not_finished(folder):
    folder.people().plugin(recognize="self.typo")
    assert "No test got an answer" in folder.run("--junit", "junit.xml", code=3).stderr
    assert etree.parse(folder / "junit.xml").getroot().get("errors") == "1"


def test_the_answer_counts_the_references_that_were_among_the_tests(folder):
    folder.people().levels("test_db", ann=[10], bob=[100])
    folder.run()
    assert facts(stand.compare(), "copies")["count"] == 2


def test_compare_takes_its_far_from_the_settings_before_the_newest_result(folder):
    folder.people().run("--far-max", "50%")
    assert stand.compare().far_max == 0.5
    folder.write("stand.toml", "far_max = 0.001")
    assert stand.compare().far_max == 0.001


def test_undeclared_distances_and_a_misnamed_label_table_get_their_mends(folder):
    folder.people().plugin(recognize="scores = -scores")
    folder.write("test_db/Labels.csv.csv", "image,site")
    warnings = folder.run(code=1).stderr
    assert 'may need scores = "distance"' in warnings and "save it as labels.csv" in warnings


@pytest.mark.slow
@pytest.mark.parametrize(("direction", "sign"), [("similarity", 1), ("distance", -1)])
def test_a_shortlist_keeps_its_figures_through_the_cache(folder, direction, sign):
    best_only = f"scores = {{self.names[scores.argmax()]: {sign} * scores.max()}}"
    folder.people().plugin("best", recognize=best_only, more=f"scores = {direction!r}")
    folder.run("--rates", "open-set", only=["best"])
    cold = folder.result("best")
    point = cold.operating_point("open-set")
    # The worst genuine photo is 5 levels from its reference, and the stranger 50.
    assert (point.far, point.frr) == (0, 0) and 5 < -sign * point.threshold <= 50
    folder.run("--rates", "open-set", only=["best"])
    assert folder.log()[-1]["cached"] and figures(folder.result("best")) == figures(cold)


def test_a_rate_without_a_denominator_is_absent_with_the_reason(folder):
    shutil.rmtree(folder.people() / "test_db/stranger")
    folder.run()
    point = folder.result().operating_point("open-set")
    assert point.far is None and "no strangers" in point.reason


def test_groups_get_their_own_rates_at_the_one_threshold(folder):
    folder.people().levels("test_db", ann=[95])
    rows = ["ann/11.png,day", "bob/102.png,Day", "ann/95.png,night", "cy/205.png,night"]
    folder.write("test_db/labels.csv", "\n".join(["image,Camera", *rows]))
    assert "camera = night" in folder.run("--far-max", "20%", "--as-measured", "--details").stdout
    result = folder.result()
    day, night = (group.operating_point for group in result.groups)
    assert day.threshold == night.threshold == result.deployment.threshold
    assert (day.far, day.frr, night.far, night.frr) == (0, 0, 0.5, 0.5)


def test_python_gets_the_same_records_as_the_files_hold(folder):
    folder.people()
    ranking = stand.run("reference_db", "test_db", only=["levels"], far_max="1%", workers=1)
    assert (ranking.winner, ranking.threshold) == ("levels", -27.5)
    assert ranking.results == (stand.load("results/levels.xml"),)
    assert stand.threshold(ranking.results[0], frr=0).point.threshold == -27.5
    assert stand.compare().answer == ranking.answer
    assert stand.report(out="page.html").exists()
    with pytest.raises(stand.StandError, match="not a folder"):
        stand.run("nowhere")


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "stand", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded and not loaded & {"cv2", "numpy", "plotly", "scipy"}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.slow
def test_a_terminal_gets_progress_bars(folder):
    folder.people()
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "stand", "run", "--only", "levels"]
    environment = os.environ | {"TERM": "xterm"}
    shown = b""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal, env=environment):
        os.close(terminal)  # or the screen would wait for ever for more
        with suppress(OSError):  # how Linux says that the other side has closed
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert b"levels: tests" in shown and b"6/6" in shown
