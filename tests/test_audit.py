"""Wrong labels, copies and useless images: finding them, and leaving them out."""

import shutil

import cv2
import numpy as np
import pytest
from support import checks, evaluation, face, facts, png

import stand
from stand.evaluation.labels.effects import WhatIf

PEOPLE, SHOTS = 40, 4


def vectors(seed=0, noise=0.7):
    rng = np.random.default_rng(seed)
    owners = np.arange(PEOPLE).repeat(SHOTS)
    return rng.normal(size=(PEOPLE, 128))[owners] + noise * rng.normal(size=(len(owners), 128))


def labels(roles=True, wrong=True):
    """p3/2 is filed under p7, and half of p10 under another name."""
    images = [f"p{n // SHOTS}/{n % SHOTS}" for n in range(PEOPLE * SHOTS)]
    subjects = [name.partition("/")[0] for name in images]
    if wrong:
        subjects[3 * SHOTS + 2], subjects[42:44] = "p7", ["twin"] * 2
    role = {"role": ["test" if n % SHOTS else "reference" for n in range(len(images))]}
    return {"image": images, "subject": subjects, **(role if roles else {})}


def jpeg(image, quality=75):
    return cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def cropped(image, left, right, top, bottom):
    h, w = image.shape[:2]
    return image[round(top * h) : h - round(bottom * h), round(left * w) : w - round(right * w)]


EDITS = {
    "resaved": lambda image: jpeg(image, 40),
    "halved": lambda image: jpeg(cv2.resize(image, None, fx=0.5, fy=0.5)),
    "cropped": lambda image: jpeg(cropped(image, *[0.05] * 4)),
    "trimmed": lambda image: jpeg(cropped(image, *[0.025] * 4)),
    "mirrored": lambda image: jpeg(image[:, ::-1]),
    "cut-left": lambda image: jpeg(cropped(image, 0.05, 0, 0, 0)),
    "cut-corner": lambda image: jpeg(cropped(image, 0, 0.05, 0, 0.05)),
}


@pytest.mark.parametrize("roles", [True, False])
def test_a_run_says_that_suspects_move_it_and_acting_on_the_audit_puts_it_right(folder, roles):
    given = {"embeddings": vectors(), "name": "mine", "far_max": "0.02%" if not roles else "1%"}
    clean = stand.run(**given, labels=labels(roles, wrong=False), out="clean")
    assert "suspect-labels" not in checks(clean) and not stand.audit("clean").findings
    assert facts(stand.run(**given, labels=labels(roles)), "suspect-labels")["count"] == 2

    audit = folder.json("audit")
    found = {each["kind"]: each for each in audit["findings"]}
    assert len(audit["findings"]) == 2 and found["same-person"]["subjects"] == ["p10", "twin"]
    assert (found["wrong-label"]["images"], found["wrong-label"]["subjects"]) == (
        ["p3/2"],
        ["p7", "p3"],
    )

    ranking = stand.run(**given, labels=labels(roles), exclude=audit["file"])
    point = ranking.standings[0].point
    assert (point.printed_threshold, point.frr) == (audit["effect"]["new_threshold"], 0)
    assert facts(ranking, "excluded") == {"images": ["p3/2"], "joined": 1}
    assert [(e.image, e.outcome) for e in ranking.results[0].left_out] == [("p3/2", "excluded")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("roles", "terms"),
    [
        (True, {"rates": "per-test", "far_max": 0.05}),
        (True, {"rates": "open-set", "far_max": 0.5}),
        (True, {"rates": "per-pair"}),
        (True, {"gallery": 20, "far_max": 0.1}),
        (False, {"far_max": 0.002}),
        (False, {"rates": "per-test", "far_max": 0.05}),
        (False, {"gallery": 30, "far_max": 0.1}),
        (False, {"pairs": "pairs.csv", "far_max": 0.05}),
    ],
)
def test_a_stated_effect_is_what_a_run_without_the_suspect_gives(folder, monkeypatch, roles, terms):
    monkeypatch.setattr("stand.evaluation.labels.effects._SPARE_PAIRS", 20)
    table, rng = labels(roles), np.random.default_rng(1)
    for stranger in range(120, 160, 4) if roles else ():
        table["role"][stranger] = "test"
    pairs = [
        (a, b)
        for a in range(0, 160, 4)
        for b in (a + 1, a + 2, a + 3, *rng.choice(160, 5))
        if a != b
    ]
    folder.write(
        "pairs.csv",
        "first,second\n" + "".join(f"{table['image'][a]},{table['image'][b]}\n" for a, b in pairs),
    )
    given = {"embeddings": vectors(noise=1.8), "labels": table, **terms}
    (run,) = stand.run(**given).results
    what_if = WhatIf(evaluation(run), run.setup)
    number = dict(
        zip([e.image for e in run.tests + run.references], np.append(*what_if.numbers), strict=True)
    )
    for gone, joins in (
        (["p3/2"], []),
        (["p5/0", "p6/1"], []),
        ([], [("p10", "twin")]),
        (["p1/1"], [("p1", "p2")]),
    ):
        lines = folder.write("x.txt", "\n".join([*gone, *map(" = ".join, joins)]))
        real = stand.run(**given, exclude=lines, out="again").standings[0].point
        foreseen = what_if.point([number[name] for name in gone], joins)
        assert (foreseen.threshold, foreseen.frr) == pytest.approx((real.threshold, real.frr))


def test_photos_are_left_out_for_every_algorithm_with_no_template_built_again(folder):
    folder.people().plugin("other")
    folder.levels("test_db", ann=[101], Cyrus=[204])
    before = {path: path.read_bytes() for path in folder.path.glob("*_db/*/*")}
    folder.run(only=["levels", "other"], code=1)
    built = len(folder.log())
    folder.write("out.txt", "Image\r\n\r\ntest_db\\ann\\101.png  # bob, really\r\ncy = cyrus\r\n")
    folder.run("--exclude", "out.txt", only=["levels", "other"])
    for result in (folder.result(), folder.result("other")):
        assert (
            result.run.excluded,
            result.run.joined,
            result.operating_point().genuine_trials,
        ) == (1, 1, 6)
    calls = [line for line in folder.log()[built:] if line["event"] == "build_template"]
    assert calls and all(line.get("cached") or line.get("check") for line in calls)
    assert before == {path: path.read_bytes() for path in folder.path.glob("*_db/*/*")}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ann/99.png", 'line 1: there is no image "ann/99.png"'),
        ("ann = bobb", 'Did you mean "bob"'),
        ("ann/10.png", "Give more of its path"),
    ],
)
def test_a_line_that_names_nothing_or_two_things_is_refused(folder, line, cause):
    folder.people().level("test_db/ann/10.png", 12)
    assert cause in folder.refusal("run", "--exclude", folder.write("out.txt", line))


def test_imported_scores_and_pair_lists_take_exclusions_too(folder):
    folder.people()
    pairs = [
        "ann/11.png ann/13.png 1",
        "bob/102.png bob/104.png 1",
        "ann/11.png bob/102.png 0",
        "cy/205.png stranger/150.png 0",
    ]
    folder.write("pairs.txt", "\n".join(pairs))
    folder.write("scores.txt", "\n".join(f"{pair} 0.{n}5" for n, pair in enumerate(pairs)))
    folder.write("out.txt", "ann/13.png\ncy = stranger")
    folder.run("--pairs", "pairs.txt", "--images", "test_db", "--exclude", "out.txt")
    folder.stand("scores", "import", "scores.txt", "--exclude", "out.txt")
    for point in (folder.result(name).operating_point() for name in ("levels", "scores")):
        assert (point.genuine_trials, point.impostor_trials) == (2, 1)


def test_copies_and_useless_images_are_found_before_any_run(folder):
    folder.faces(people=8, enrolled=8, shots=2)
    for person, (name, edit) in enumerate(EDITS.items(), start=1):
        folder.write(f"test_db/s{person}/{name}.jpg", edit(face(person)))
    folder.write("test_db/s7/tiny.png", png(cv2.resize(face(7, 5), (12, 14))))
    folder.write("test_db/s8/blank.png", png(np.full((112, 92), 7, np.uint8)))
    audit = stand.audit()
    copies = {
        ("copy", (f"reference_db/s{n}/1.pgm", f"test_db/s{n}/{name}.jpg"))
        for n, name in enumerate(EDITS, 1)
    }
    others = {("tiny", ("test_db/s7/tiny.png",)), ("blank", ("test_db/s8/blank.png",))}
    assert {(each.kind, each.images) for each in audit.findings} == copies | others
    assert (folder / "results/report.html").read_text("utf-8").count("data:image/jpeg") >= 14

    printed = folder.run(only=["pixels"])
    assert "Left out 7 copies" in printed.stderr and "7 copies of other" in printed.stdout
    printed = folder.run("--exclude", audit.file, only=["pixels"])
    assert "copies" not in printed.stderr and len(folder.result("pixels").tests) == 8


def test_the_audit_says_that_its_effects_are_not_a_policys(folder):
    folder.faces(people=3, enrolled=3, shots=2).write("test_db/s1/copy.jpg", jpeg(face()))
    for way, is_said in ((None, False), ("folders", True)):
        if way:
            folder.write("test_db/s1/visit/a.jpg", jpeg(face(1, 5)))
            folder.write("test_db/s1/visit/b.jpg", jpeg(face(1, 5)))
        stand.run(only=["pixels"], attempts=way, out=f"by-{way}")
        assert ("for single photos" in folder.stand("audit", f"by-{way}").stdout) == is_said


def test_an_edited_list_is_never_overwritten(folder):
    folder.faces(people=3, enrolled=3, shots=2).write("test_db/s1/copy.jpg", jpeg(face()))
    first = stand.audit().file
    assert stand.audit().file == first
    folder.write(first, "mine")
    assert stand.audit().file != first and (folder / first).read_text() == "mine"


def test_failures_and_several_faces_are_suspects_that_stay_unless_the_user_acts(folder):
    folder.faces(people=3, enrolled=3, shots=2)
    folder.write("test_db/s1/two.png", png(np.hstack([face(1, 3), face(2, 3)])))
    folder.plugin(build="if image.shape[1] > 92: raise NoTemplate('no face')")
    detect = (
        "@hookimpl\ndef detect(self, image):\n    return [Detection((x, 0, 92, 112)) for x in "
        "range(0, image.shape[1], 92)]"
    )
    folder.plugin("finder", more=detect)
    folder.run()
    assert [each.kind for each in stand.audit().findings] == ["failed"]
    audit = stand.audit(detector="finder")
    assert [(each.kind, each.images) for each in audit.findings] == [
        ("several-faces", ("test_db/s1/two.png",))
    ]
    assert "lists nothing" in folder.run("--exclude", audit.file).stderr


def test_suspects_on_which_algorithms_agree_come_first(folder):
    one, other = vectors(), vectors(seed=1)
    one[81] = one[120]
    for name, own in (("one", one), ("other", other)):
        stand.run(embeddings=own, labels=labels(), name=name)
    findings = stand.audit().findings
    assert [len(each.algorithms) for each in findings] == [2, 2, 1] and findings[2].images == (
        "p20/1",
    )


@pytest.mark.slow
def test_the_errors_in_lfw_lead_the_audit(folder, data):
    stand.run(
        embeddings=data / "embeddings/lfw.npy", labels=data / "embeddings/lfw.csv", far_max=1e-5
    )
    first = {each.subjects for each in stand.audit().findings[:3]}
    assert first == {("p1401", "p2685"), ("p0817", "p1384"), ("p0006", "p2592")}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["orl", "lfw_subset"])
def test_every_copy_of_real_photos_is_found_and_nothing_else(folder, data, name):
    shutil.copytree(data / name, folder / "all", copy_function=shutil.copyfile)
    # These are one frame each, cut out twice at slightly different places.
    twice = [("s16/3", "s16/10"), ("s19/3", "s19/10"), ("s27/3", "s27/10"), ("s27/4", "s27/8")]
    known = {frozenset(f"{each}.pgm" for each in pair) for pair in twice if name == "orl"}
    expected, edits = set(known), list(EDITS.values())
    for number, path in enumerate(sorted((folder / "all").glob("*/*"))):
        image = f"{path.parent.name}/{path.name}"
        if not any(image in pair for pair in known):
            folder.write(
                f"all/copies/{number}.jpg", edits[number % len(edits)](cv2.imread(str(path)))
            )
            expected.add(frozenset((image, f"copies/{number}.jpg")))
    assert {frozenset(each.images) for each in stand.audit(images="all").findings} == expected


@pytest.mark.slow
def test_a_real_model_finds_planted_faults_in_a_short_list(folder, data):
    folder.real_model(data)
    photos = sorted((data / "lfw_subset").glob("*/*.jpg"))
    for seed in range(5):
        rng, people = np.random.default_rng(seed), [photo.parent.name for photo in photos]
        subjects, start = list(people), 6 * int(rng.integers(80))
        subjects[start + 3 : start + 6] = ["Alias"] * 3
        swapped = rng.choice(
            [n for n in range(480) if people[n] != people[start]], 10, replace=False
        )
        for at in swapped:
            subjects[at] = rng.choice(sorted(set(people) - {people[at], people[start]}))
        for photo, subject in zip(photos, subjects, strict=True):
            folder.write(f"set{seed}/{subject}/{photo.name}", photo.read_bytes())
        stand.run(all_pairs=True, images=f"set{seed}", only=["sface"])
        findings = stand.audit().findings
        named = {each.images[0] for each in findings if each.kind in ("wrong-label", "outlier")}
        found = sum(f"{subjects[at]}/{photos[at].name}" in named for at in swapped)
        found += any(set(each.subjects) == {"Alias", people[start]} for each in findings)
        print(f"seed {seed}: {found} of 11 faults in a list of {len(findings)}")
        assert found >= 10 and len(findings) <= 22


def test_swapped_references_are_wrong_labels_and_look_alikes_are_not_joined_unasked(folder):
    rng, people = np.random.default_rng(0), np.arange(40).repeat(6)
    centres = rng.normal(size=(42, 128))
    centres[41] = centres[40] + 0.3 * rng.normal(size=128)
    subjects = np.append(people, [40, 41])
    rows = centres[subjects] + 0.7 * rng.normal(size=(242, 128))
    subjects[[0, 1, 6, 7]] = 1, 1, 0, 0
    roles = np.where(np.arange(242) % 6 < 2, "reference", "test")
    stand.run(embeddings=rows, labels={"subject": subjects, "role": roles})
    audit = stand.audit()
    found = {(each.kind, each.images[0], each.likely) for each in audit.findings}
    assert found == {("wrong-label", f"row {n}", True) for n in (1, 2, 7, 8)} | {
        ("same-person", "row 241", False)
    }
    assert "\n# 40 = 41" in (folder / audit.file).read_text()


def test_genuine_pairs_that_a_list_marks_as_impostors_are_found_and_put_right(folder):
    table, rng = labels(roles=False, wrong=False), np.random.default_rng(0)
    pairs = [(a, b) for a in range(160) for b in range(a + 1, a // 4 * 4 + 4)]
    pairs += [(a, b) for a, b in rng.integers(160, size=(400, 2)).tolist() if a // 4 != b // 4]
    wrong = pairs[:48:6]
    lines = (
        f"{table['image'][a]} {table['image'][b]} {int(a // 4 == b // 4 and (a, b) not in wrong)}"
        for a, b in pairs
    )
    given = {"embeddings": vectors(), "labels": {"image": table["image"]}, "far_max": 0.005}
    given["pairs"] = folder.write("pairs.txt", "\n".join(lines))
    assert facts(stand.run(**given), "suspect-labels")["count"] == 8
    ranking = stand.run(**given, exclude=stand.audit().file)
    assert ranking.standings[0].point.frr == 0 and "excluded" in checks(ranking)


def test_a_second_list_keeps_the_first_ones_lines(folder):
    given = {"embeddings": vectors(), "labels": labels()}
    stand.run(**given, exclude=folder.write("first.txt", "p3/2"))
    ranking = stand.run(**given, exclude=stand.audit().file)
    assert facts(ranking, "excluded") == {"images": ["p3/2"], "joined": 1}
    assert "<li>p3/2</li>" in (folder / "results/report.html").read_text("utf-8")


def test_of_one_photo_under_two_people_only_the_wrongly_filed_one_goes(folder):
    folder.faces(people=12, enrolled=12, references=3, shots=6)
    shutil.copyfile(folder / "test_db/s6/4.pgm", folder / "test_db/s2/copy.pgm")
    assert not any(each.likely for each in stand.audit().findings)
    assert "listing active" not in (folder / "results/report.html").read_text("utf-8")
    folder.run(only=["lbp"])
    folder.run("--exclude", stand.audit().file, only=["lbp"])
    assert [entry.image for entry in folder.result("lbp").left_out] == ["s2/copy.pgm"]


@pytest.mark.slow
@pytest.mark.parametrize("side", [40, 70, 150])
def test_people_before_a_fixed_camera_are_no_copies_of_each_other(folder, side):
    rng = np.random.default_rng(0)
    hall = cv2.resize(rng.integers(0, 256, (6, 8, 3), np.uint8), (640, 480), interpolation=0)
    for person in range(1, 21):
        frame = hall.copy()
        frame[150 : 150 + side, 280 : 280 + side] = cv2.resize(face(person), (side, side))
        frame = (frame + rng.normal(0, 2, frame.shape)).clip(0, 255).astype(np.uint8)
        folder.write(f"door/p{person}/1.jpg", jpeg(frame, 90))
    folder.write("door/p20/2.jpg", jpeg(cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=3)))
    found = stand.audit(images="door", detector="none").findings
    assert [each.images for each in found] == [("p20/1.jpg", "p20/2.jpg")]


@pytest.mark.slow
@pytest.mark.parametrize("roles", [True, False])
def test_wrong_labels_are_found_among_people_with_many_photos(folder, roles):
    rng, people = np.random.default_rng(0), np.arange(12).repeat(150)
    rows = rng.normal(size=(12, 128))[people] + 0.7 * rng.normal(size=(1800, 128))
    people[[7, 1001]] = 5, 2
    role = {"role": np.where(np.arange(1800) % 150, "test", "reference")} if roles else {}
    stand.run(embeddings=rows, labels={"subject": people, **role})
    assert {(each.kind, *each.images) for each in stand.audit().findings} == {
        ("wrong-label", "row 8"),
        ("wrong-label", "row 1002"),
    }
