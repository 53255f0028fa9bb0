"""`stand sort` makes a folder for each person, and keeps what the user has done to them."""

import csv
import shutil
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import PIL.Image
import pillow_heif
import pytest
from scipy.cluster import hierarchy

import stand
from stand.common.files import file_digest
from stand.data.images.decoding import load
from stand.jobs.library import pile
from stand.jobs.library.folder import key_of, read_list
from stand.jobs.library.linkage import linked, natural_threshold

RED, BLUE = (200, 0, 0), (0, 0, 200)


def xmp(*regions):
    """One region has attributes and the next elements, as different programs write them."""
    forms = (
        '<r:li><r:Description m:Name="{}" m:Type="Face">'
        '<m:Area a:x="{}" a:y="{}" a:w="{}" a:h="{}"/></r:Description></r:li>',
        '<r:li r:parseType="Resource"><m:Name>{}</m:Name><m:Type>Face</m:Type>'
        "<m:Area><a:x>{}</a:x><a:y>{}</a:y><a:w>{}</a:w><a:h>{}</a:h></m:Area></r:li>",
    )
    items = "".join(forms[at % 2].format(*region) for at, region in enumerate(regions))
    return (
        '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        'xmlns:m="http://www.metadataworkinggroup.com/schemas/regions/" '
        f'xmlns:a="http://ns.adobe.com/xmp/sType/Area#"><r:Bag>{items}</r:Bag></r:RDF>'
    ).encode()


def tagged_photo(path, names, turn=1, shade=0, sidecar=False):
    photo, exif = PIL.Image.new("RGB", (300, 200), (shade,) * 3), PIL.Image.Exif()
    scene = np.random.default_rng(shade).integers(0, 160, (8, 12, 3), np.uint8)
    photo.paste(PIL.Image.fromarray(scene).resize((300, 200)))
    photo.paste(RED, (30, 20, 90, 80))
    photo.paste(BLUE, (180, 110, 240, 170))
    tags, exif[274] = xmp((names[0], 0.2, 0.25, 0.2, 0.3), (names[1], 0.7, 0.7, 0.2, 0.3)), turn
    path.parent.mkdir(parents=True, exist_ok=True)
    exif.update({700: tags} if path.suffix == ".tif" and not sidecar else {})
    photo.save(path, exif=exif, **{} if sidecar else {"xmp": tags})
    if sidecar:
        path.with_suffix(".xmp").write_bytes(tags)


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*") if p.is_file()
    }


def unit(vectors):
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


@pytest.mark.parametrize("seed", range(6))
def test_the_groups_equal_scipys_average_linkage(seed):
    rng = np.random.default_rng(seed)
    vectors = unit(
        rng.normal(size=(12, 10))[rng.integers(12, size=200)] + rng.normal(size=(200, 10))
    )
    ours = linked(vectors, np.arange(200), np.arange(200), 0, 0.1 * seed + 0.1)
    tree = hierarchy.linkage(vectors, "average", "cosine")
    theirs = hierarchy.fcluster(tree, 0.9 - 0.1 * seed, "distance")
    assert ((ours[:, None] == ours) == (theirs[:, None] == theirs)).all()


def test_twins_in_one_photo_and_folders_that_exist_stay_apart():
    vectors = unit(1 + np.random.default_rng(0).normal(0, 0.01, (8, 6)))
    groups = linked(vectors, np.arange(8), np.arange(8) // 2, 0, 0.5)
    assert (groups[::2] != groups[1::2]).all() and len(set(groups)) < 8
    assert set(linked(vectors, np.arange(8), np.arange(8), 3, 0.5)) == {0, 1, 2}


def test_the_threshold_stays_with_the_strangers_when_half_of_all_pairs_are_one_persons():
    rng = np.random.default_rng(0)
    vectors = unit(rng.normal(size=(2, 256))[np.arange(60) % 2] + rng.normal(size=(60, 256)))
    assert (
        len(set(linked(vectors, np.arange(60), np.arange(60), 0, natural_threshold(vectors)))) == 2
    )


def test_a_handful_of_strangers_stay_apart():
    for seed in range(50):
        vectors = unit(np.random.default_rng(seed).normal(size=(5, 256)))
        assert np.triu(vectors @ vectors.T, 1).max() < natural_threshold(vectors)


@pytest.mark.parametrize("ending", ["jpg", "tif"])
def test_face_tags_alone_sort_a_pile_in_every_orientation(folder, ending):
    for turn in range(1, 9):
        path = folder / f"pile/{2020 + turn % 2}/{turn}.{ending}"
        tagged_photo(path, ("Ann" if turn < 5 else "../Bob", f"p{turn}"), turn, turn, turn % 3 == 0)
    shutil.copy(folder / f"pile/2021/1.{ending}", folder / "pile/copy.jpg")
    folder.write("pile/cut.jpg", "no picture")
    before = contents(folder / "pile")
    assert "stand sort pile" in folder.refusal("run", "pile")
    done = stand.sort("pile", out="people")
    assert done.people == {"Ann": 4, "__Bob": 4} | {f"p{turn}": 1 for turn in range(1, 9)}
    assert (done.copies, list(done.unreadable)) == (("copy.jpg",), ["cut.jpg"])
    for crop in (folder / "people").glob("*/*.jpg"):
        middle = load(crop)[40:88, 40:88, ::-1].mean(axis=(0, 1))
        assert middle == pytest.approx(BLUE if crop.parent.name[0] == "p" else RED, abs=8)
    with (folder / "people/faces.csv").open(encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            assert (folder / row["photo"]).is_file()
            assert (folder / "people" / row["folder"] / row["crop"]).is_file()
    assert contents(folder / "pile") == before


@pytest.mark.slow
def test_sorting_again_keeps_what_was_moved_named_or_deleted(folder):
    for shade in range(3):
        tagged_photo(folder / f"pile/{shade}.jpg", ("Ann", "Bob"), shade=9 * shade)
    stand.sort("pile", out="pile/people")
    people = folder / "pile/people"
    (people / "Ann").rename(people / "Anna")
    moved, deleted, _ = sorted((people / "Bob").iterdir())
    moved.rename(people / "Anna" / moved.name)
    deleted.unlink()
    before = contents(people)
    tagged_photo(folder / "pile/new.jpg", ("Ann", "bob"), shade=50)
    (folder / "pile/0.jpg").rename(folder / "pile/renamed.jpg")
    done = stand.sort("pile", out="pile/people")
    assert (done.added, done.people) == (2, {"Anna": 5, "Bob": 2})
    assert (after := contents(people)).pop("faces.csv").startswith(before.pop("faces.csv"))
    assert before.items() <= after.items()


@pytest.mark.slow
def test_what_cannot_be_sorted_is_refused_with_the_mend(folder, monkeypatch):
    folder.faces()
    assert "no embed hook" in folder.refusal("sort", "test_db", "--only", "lbp")
    assert "--out" in folder.refusal("sort", "test_db", "--out", ".")
    tagged_photo(folder / "pile/1.jpg", ("Ann", "Bob"))
    folder.write("mine/faces.csv", "a,b\n1,2\n")
    assert "never overwritten" in folder.refusal("sort", "pile", "--out", "mine")
    monkeypatch.setattr(pile, "MOST_FACES", 1)
    assert "limit is 1" in folder.refusal("sort", "pile")
    assert not (folder / "people").exists()


@pytest.fixture
def group_photos(folder, data):
    """Five people with six faces each and two passers-by, in pairs. Each file names its two."""
    people = [sorted(each.iterdir()) for each in sorted((data / "lfw_subset").iterdir())[:7]]
    faces = [(who, own[shot]) for shot in range(6) for who, own in enumerate(people[:5])]
    faces += [(5, people[5][0]), (6, people[6][0])]
    (folder / "pile").mkdir()
    pillow_heif.register_heif_opener()
    for at, pair in enumerate(zip(faces[::2], faces[1::2], strict=True)):
        pixels = np.hstack([load(path)[25:225, 45:205, ::-1] for _, path in pair])
        name = f"{pair[0][0]}{pair[1][0]}_{at}.{'jpg' if at else 'heic'}"
        PIL.Image.fromarray(pixels).save(folder / "pile" / name)
    PIL.Image.new("RGB", (400, 300), "green").save(folder / "pile/lawn.png")
    (folder / "plugins").mkdir(exist_ok=True)
    for model in (*data.glob("yunet/*.onnx"), *data.glob("*face/*.onnx")):
        shutil.copy(model, folder / "plugins")


def who_is_in(people):
    def person(crop):
        return crop.name[int(crop.stem.split("-")[-2]) > 160]

    folders = sorted(each for each in people.iterdir() if each.is_dir())
    return {each.name: {person(crop) for crop in each.iterdir()} for each in folders}


@pytest.mark.slow
def test_from_group_photos_to_a_ranking_that_counts_once_the_folders_are_named(
    folder, group_photos
):
    done = stand.sort("pile", out="people")
    assert (done.algorithm, done.without_faces) == ("edgeface_xs", ("lawn.png",))
    found = who_is_in(folder / "people")
    assert found.pop("unsure") >= {"5", "6"} and list(done.people.values()) == [6] * 5
    assert sorted(map(sorted, found.values())) == [[who] for who in "01234"]

    def model_labels():
        ranking = stand.run(images="people", only=["edgeface_xs", "mobileface_v2"], far_max="60%")
        assert [len(run.tests) for run in ranking.runs] == [15, 15]
        (check,) = (each for each in ranking.decision.checks if each.code == "model-labels")
        assert f"{done.unsure} faces in unsure" in check.facts.warning
        return ranking.decision.status, "edgeface_xs" in check.facts.warning

    assert model_labels() == ("unproved", True)
    for name, (who,) in found.items():
        (folder / "people" / name).rename(folder / "people" / f"Name {who}")
    assert model_labels() == ("pass", False)
    assert stand.cluster().recall > 0.9


@pytest.mark.slow
def test_a_killed_sort_resumes_and_a_model_with_another_scale_sets_itself_up(folder, group_photos):
    command = "sort", "pile", "--only", "mobileface_v2"
    with folder.start(*command) as process:
        while not any((folder / "people").glob(".stand-faces/*.jpg")):
            assert process.poll() is None
            time.sleep(0.005)
    folder.stand(*command)
    found = who_is_in(folder / "people")
    assert len(found) == 6 and all(len(who) == 1 for name, who in found.items() if name != "unsure")
    assert len(list((folder / "people").glob("*/*.jpg"))) == stand.sort("pile", out="again").added


@pytest.mark.slow
def test_a_moved_crop_is_no_rename_and_tags_that_look_alike_stay_apart(folder):
    for shade, names in enumerate([("Ann", "Tom?")] * 2 + [("Tom*", "faces.csv")]):
        tagged_photo(folder / f"pile/{shade}.jpg", names, shade=9 * shade)
    assert stand.sort("pile").people == {"Ann": 2, "Tom_": 2, "Tom_ (2)": 1, "faces.csv (2)": 1}
    stray = next((folder / "people/Ann").iterdir())
    stray.rename(folder / "people/Tom_" / stray.name)
    shutil.rmtree(folder / "people/Ann")
    tagged_photo(folder / "pile/new.jpg", ("Ann", "Tom*"), shade=90)
    found = stand.sort("pile").people
    assert (found["Ann"], found["Tom_"], found["Tom_ (2)"]) == (1, 3, 2)


@pytest.mark.slow
@pytest.mark.parametrize("survived", [1, 3])
def test_tags_that_are_written_later_move_the_unsure_faces_even_across_a_kill(
    folder, monkeypatch, survived
):
    tagged_photo(folder / "pile/1.jpg", ("", ""))
    assert stand.sort("pile", out="pile/people").unsure == 2
    tagged_photo(folder / "pile/1.jpg", ("Ann", "Bob"))
    steps, rename = iter(range(survived)), Path.rename

    def until_killed(path, target):
        if next(steps, None) is None:
            raise KeyboardInterrupt
        return rename(path, target)

    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(Path, "rename", until_killed)
        stand.sort("pile", out="pile/people")
    done = stand.sort("pile", out="pile/people")
    assert (done.added, done.unsure, done.people) == (0, 0, {"Ann": 1, "Bob": 1})
    assert stand.sort("pile", out="again").photos == 1


def test_a_corrected_tag_moves_its_face_even_when_the_photo_is_saved_again(folder):
    for shade in range(3):
        tagged_photo(folder / f"pile/{shade}.jpg", ("Ann", "Bob"), shade=shade)
    stand.sort("pile")
    next((folder / "people/Bob").glob("1-*")).unlink()
    for shade, names in enumerate([("Cy", "Bob"), ("Ann", "Bob")]):
        tagged_photo(path := folder / f"pile/{shade}.jpg", names, shade=shade)
        with PIL.Image.open(path) as photo:
            photo.resize((240, 160)).save(path, quality=60, xmp=photo.info["xmp"])
    for _ in range(2):
        done = stand.sort("pile")
        assert (done.added, done.people) == (0, {"Ann": 2, "Bob": 2, "Cy": 1})


@pytest.mark.slow
def test_corrections_outlast_editing_and_copies_make_no_people(folder, group_photos, data):
    def edit(photo, way):
        with PIL.Image.open(photo) as image:
            return way(image.convert("RGB"))

    first = stand.sort("pile")
    moved, deleted, *_ = sorted((folder / "people/person-001").iterdir())
    moved.rename(folder / "people/person-002" / moved.name)
    deleted.unlink()
    before = {path.relative_to(folder.path) for path in (folder / "people").glob("*/*")}
    ways = (
        lambda image: image,
        lambda image: image.resize((480, 300)),
        lambda image: image.crop((12, 9, 320, 200)).point(lambda level: level * 0.8),
    )
    for at, photo in enumerate(sorted((folder / "pile").glob("*.jpg"))):
        edit(photo, ways[at % 3]).save(photo, quality=70)
    for width in (300, 280, 240):
        copy = edit(photo, lambda image, width=width: image.resize((width, width * 5 // 8)))
        copy.save(folder / f"pile/small-{width}.jpg")
    again = stand.sort("pile")
    assert (again.added, len(again.copies), again.people.keys()) == (0, 3, first.people.keys())
    assert {path.relative_to(folder.path) for path in (folder / "people").glob("*/*")} == before
    page = again.page.read_text("utf-8")
    assert "Move to person-001?" in page.partition(moved.name)[2].partition("</b>")[0]
    other = np.hstack([load(p)[25:225, 45:205, ::-1] for p in sorted(data.glob("lfw_s*/*/*"))[-2:]])
    PIL.Image.fromarray(other).save(min((folder / "pile").glob("*.jpg")))
    assert stand.sort("pile").added == 2


@pytest.mark.slow
@pytest.mark.parametrize("runs", [False, True])
def test_a_sorted_person_is_forgotten_under_the_folders_earlier_number_too(
    folder, group_photos, runs
):
    stand.sort("pile", out="faces")
    for name in ("person-001", "Zoë Quill") * runs:
        (folder / "faces/person-001").rename(folder / "faces" / name)
        stand.run(images="faces", only="edgeface_xs", far_max="60%")
        page = folder / "results/report.html"
        page.write_bytes(page.read_bytes() + b" " * (name == "person-001"))
    if not runs:
        (folder / "faces/person-001").rename(folder / "faces/Zoë Quill")
    keys = [key_of(crop.name) for crop in (folder / "faces/Zoë Quill").iterdir()]
    min((folder / "faces/Zoë Quill").iterdir()).rename(folder / "faces/Zoë Quill/best.jpg")
    crops = sorted((folder / "faces/Zoë Quill").iterdir())
    assert any((folder / "results").glob("*.bak")) == runs
    done = stand.forget("Zoë Quill", yes=True)
    assert sorted(folder / path for path in done.left) == crops
    marks = [b"Quill", *(key.encode() for key in keys)]
    marks += [file_digest(crop)[:16].encode() for crop in crops]
    for name, content in contents(folder / "results").items():
        assert not any(mark in content for mark in marks), name
    listed = read_list(folder / "faces")
    assert not any(listed[key].look for key in keys)
    shutil.rmtree(folder / "faces/Zoë Quill")
    assert stand.sort("pile", out="faces").added == 0
