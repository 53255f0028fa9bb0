"""Every command of every guide runs as it is written, and the manual's links lead somewhere."""

import json
import re
import shlex
import shutil

import cv2
import numpy as np
import pytest
from support import ROOT, blocks

import stand


def follow(folder, guide, before=lambda line: None, failing=()):
    """LFW cannot be fetched in a test, so a folder of strangers stands in for it."""
    for tender in blocks(f"guides/{guide}.md", "toml"):
        folder.write("tender.toml" if "[require]" in tender else "stand.toml", tender)
    for line in "".join(blocks(f"guides/{guide}.md", "sh")).splitlines():
        before(line)
        code, out, err = folder.call(*shlex.split(line.replace("lfw", "strangers"))[1:])
        assert code == 0 or (code == 1 and any(part in line for part in failing)), line + out + err


@pytest.fixture
def people(folder, data):
    for name, source in (("mine", "edgeface"), ("yunet", "yunet")):
        folder.write(f"plugins/{name}.onnx", next(data.glob(f"{source}/*.onnx")).read_bytes())
    return [sorted(each.iterdir()) for each in sorted((data / "lfw_subset").iterdir())]


def lay_out(folder, people, *places):
    """Each person's photos go to these places, in turn."""
    for own in people:
        for at, (place, photo) in enumerate(zip(places, own, strict=False)):
            folder.write(place.format(own[0].parent.name, at), photo.read_bytes())


@pytest.mark.slow
def test_a_home(folder, people):
    lay_out(folder, people[:6], *["photos/{}/{}.jpg"] * 6)
    for at, own in enumerate(people):
        home, guess = (own[0].parent.name, "{0}-0.95") if at < 6 else ("strangers", "unknown-0.5")
        lay_out(folder, [own], f"events/{home}/17180{at}.1-abc-1718000001.5-{guess}.webp")
    lay_out(folder, people[6:], "strangers/{}.jpg")
    follow(folder, "home")
    assert stand.compare().decision.point.crowd == 74
    assert stand.compare("results-frigate").decision.status == "pass"


@pytest.mark.slow
def test_a_photo_library(folder, people, data):
    lay_out(folder, people[:6], *["Pictures/{}-{}.jpg"] * 6)
    names = (data / "embeddings/lfw.csv").read_text().split()[1:400]
    rows = (
        f'{at},{name.split(",")[1] if at % 3 else ""},"{json.dumps(vector.tolist())}"\n'
        for at, (name, vector) in enumerate(
            zip(names, np.load(data / "edgeface/lfw.npy"), strict=False)
        )
    )
    folder.write("faces.csv", "image,subject,embedding\n" + "".join(rows))
    follow(folder, "library")
    assert stand.cluster().recall > 0.9


@pytest.mark.slow
def test_a_door(folder, people):
    frames = ["test_db/{}/monday/{}.jpg"] * 2 + ["later/{}/friday/{}.jpg"] * 2
    lay_out(folder, people[:40], *["reference_db/{}/{}.jpg"] * 2, *frames)

    def log(line):
        if "monitor" in line:
            rows = stand.table("scores").rename(
                columns={"test": "search", "reference_subject": "person"}
            )
            rows[["search", "person", "score"]].to_csv("door.csv", index=False)

    follow(folder, "door", log)
    assert folder.result("mine", "results-later").run.recheck


@pytest.mark.slow
def test_a_training_team(folder, data):
    header, *rows = (data / "embeddings/lfw.csv").read_text().split()
    kept = [at for at, row in enumerate(rows) if re.search("/[1-4].jpg", row)][:2000]
    folder.write("labels.csv", "\n".join([header, *(rows[at] for at in kept)]))
    for name, source in (("old", "embeddings"), ("new", "edgeface")):
        np.save(name, np.load(data / source / "lfw.npy")[kept])
    follow(folder, "training")
    assert stand.diff("old", "new").verdict == "better"
    assert len(re.findall("FAR 1e-", (folder / "tar.tex").read_text())) > 3


@pytest.mark.slow
def test_replacing_a_model(folder, people, data):
    lay_out(folder, people[:40], *["photos/{}/{}.jpg"] * 3)
    (folder / "plugins/mine.onnx").rename("plugins/new.onnx")
    folder.write("plugins/old.onnx", next(data.glob("mobileface/*.onnx")).read_bytes())
    follow(folder, "replacing")
    assert stand.diff("old", "new", at=0.45).same_far_threshold < 0.45


@pytest.mark.slow
def test_choosing_a_camera(folder, people):
    lay_out(folder, people[:40], *["photos/{}/{}.jpg"] * 4)
    follow(folder, "camera")
    assert [event.verdict for event in folder.result("mine", "gate").fault_tree.events] == [
        "pass"
    ] * 3


@pytest.mark.slow
def test_a_laboratory(folder, people):
    lay_out(folder, people[:40], "reference_db/{}/{}.jpg", *["test_db/{}/{}.jpg"] * 2)
    for at, own in enumerate(people[:30]):
        blurred = cv2.GaussianBlur(cv2.imread(str(own[5])), (0, 0), 30 if at else 1)
        folder.write(
            f"attacks/print/{own[0].parent.name}/1.png", cv2.imencode(".png", blurred)[1].tobytes()
        )
    follow(folder, "laboratory")
    sheet, page = (
        (folder / "results" / name).read_text("utf-8") for name in ("sheet.html", "report.html")
    )
    assert "2026-117" in sheet and "Deploy" not in sheet and "1 of 30" in sheet
    attacks = page.partition('<section id="attacks">')[2].partition("</section>")[0]
    assert attacks.count("<img") == 2 and people[0][0].parent.name in attacks


@pytest.mark.slow
def test_an_algorithm_of_ones_own(folder):
    def variant(line):
        if line == "stand run":
            shutil.move("later.toml", "stand.toml")
        elif line == "stand demo":
            shutil.move("stand.toml", "later.toml")

    follow(folder, "algorithm", variant, failing=("--faults", "--gallery"))
    assert folder.result("mine-coarse").run and folder.result("mine").fault_tree


def test_every_link_of_the_manual_leads_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall("^#+ (.*)", page.read_text("utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    broken = []
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/*.md")):
        for file, anchor in re.findall(
            r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")
        ):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []
