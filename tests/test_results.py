"""Result files: their schema, their history, and those of earlier releases."""

import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from lxml import etree
from support import ROOT, figures

import stand
from stand.store.results import SCHEMA

XS = "{http://www.w3.org/2001/XMLSchema}"
FORMAT_1 = ROOT / "tests/stored/format-1"


def test_the_file_is_valid_and_the_scores_beside_it_are_plain_numpy(folder):
    folder.people().run()
    root = etree.parse(folder / "results/levels.xml").getroot()
    etree.XMLSchema(etree.parse(SCHEMA)).assertValid(root)
    assert (root.get("format"), root.get("status")) == ("5", "complete")
    assert root.find("operating-point[@rates='per-test']").get("threshold") == "-27.5"
    assert root.find("tests/test[@image='ann/11.png']").get("outcome") == "success"
    scores = np.load(folder / "results" / root.find("run").get("scores-file"))
    tests = np.array([11, 13, 102, 104, 205, 150])
    assert (scores == -abs(tests[:, None] - [10, 100, 200])).all()


def test_a_rerun_keeps_the_result_that_it_replaces(folder):
    folder.people().run()
    first = folder.result()
    folder.plugin(recognize="scores *= 2")
    folder.run()
    (kept,) = (folder / "results/history").glob("*.xml")
    assert stand.load(kept) == first
    assert len(list((folder / "results").glob("*.npy"))) == 1
    thresholds = {s.point.threshold for s in stand.compare(kept, "levels", far_max=0.1).standings}
    assert thresholds == {-27.5, -55}


def test_damage_is_named_and_never_becomes_a_figure(folder):
    folder.people().run()
    (scores,), xml = (folder / "results").glob("*.npy"), folder / "results/levels.xml"
    scores.write_bytes(scores.read_bytes()[:-8] + bytes(8))
    assert "has changed since it was written" in folder.refusal("threshold", "levels", "--far", 0)
    text = xml.read_text(encoding="utf-8")
    for damaged, cause in (
        (text[:2000], "is not valid XML"),
        (text.replace('far="0.0"', 'far="none"'), "Restore the file from history/"),
        (text.replace('format="5"', 'format="6"'), "has format 6"),
    ):
        xml.write_text(damaged, encoding="utf-8")
        with pytest.raises(stand.StandError, match=cause):
            stand.load(xml)


def test_no_output_option_overwrites_an_image(folder):
    folder.people().run()
    photo = folder / "test_db/ann/11.png"
    before = photo.read_bytes()
    for command in (("report", "--out"), ("compare", "--junit"), ("scores", "export", "levels")):
        options = (*command, "--out") if command[0] == "scores" else command
        assert "never overwritten" in folder.refusal(*options, photo)
    assert photo.read_bytes() == before


def test_results_stored_in_format_1_give_answers(folder):
    shutil.copytree(FORMAT_1, folder.path, dirs_exist_ok=True)
    assert stand.threshold("levels", far=0.2).point.threshold == -27.5
    assert stand.threshold("imported", frr=0.5).point.far == 0
    assert stand.report().exists()


def test_settings_and_a_tree_stored_with_format_1_give_the_same_result(folder):
    shutil.copytree(FORMAT_1, folder.people().path, dirs_exist_ok=True)
    folder.write("test_db/labels.csv", "image,site\nann/11.png,north\nbob/102.png,south")
    stored = folder.result()
    folder.stand("run", "--out", "today")
    today = folder.result(out="today")
    # A tree's fingerprint takes in the perturbations' code, so it moves with every edit of that.
    tree = today.fault_tree

    # Format 1 had no losses, no samples and no digests of images.
    def bare(curve):
        levels = tuple(replace(n, picture=None) for n in curve.levels)
        return replace(curve, levels=levels, neutral=None)

    events = tuple(
        replace(e, loss=None, severities=tuple(map(bare, e.severities))) for e in tree.events
    )
    today = replace(today, tests=tuple(replace(test, digest=None) for test in today.tests))
    # The threshold of a tree is no longer that of the clean images alone.
    earlier = {"fingerprint": None, "clean": None, "threshold": stored.fault_tree.threshold}
    today = replace(today, parts=(replace(tree, events=events, **earlier),))

    # Format 1 had two-sided intervals in the place of bounds.
    def rounded(result):
        bounds = r"(f[ar]r_(low|high)|effective_trials|confidence|origin)=[^,)]+"
        text = re.sub(bounds, "", repr(figures(result)))
        return re.sub(r"\d\.\d{9,}", lambda n: f"{float(n[0]):.8f}", text)

    assert rounded(today) == rounded(stored)


def test_every_element_and_attribute_is_documented():
    page = etree.parse(SCHEMA).findtext(f"{XS}annotation/{XS}documentation")
    page += (ROOT / "docs/reference/results.md").read_text(encoding="utf-8")
    declared = etree.parse(SCHEMA).iter(f"{XS}element", f"{XS}attribute")
    assert {name for item in declared if f"`{(name := item.get('name'))}`" not in page} == set()
