"""Groups above people, tables of identities, wrapper folders, and files that are no pictures."""

import pytest

import stand

VIDEO = b"\0\0\0\x18ftypmp42" + bytes(40)


def test_groups_above_people_must_be_stated(folder):
    folder.plugin()
    for group, people in (("north", {"ann": 10, "bob": 60}), ("south", {"cy": 110, "di": 160})):
        folder.levels(f"reference_db/{group}", **{name: [n] for name, n in people.items()})
        folder.levels(f"test_db/{group}", **{name: [n + 1] for name, n in people.items()})
    assert "--subject-level 2" in folder.refusal("run")
    assert "look like" not in folder.run("--subject-level", 1).stderr
    folder.run("--subject-level", 2)
    result = folder.result()
    assert [test.subject for test in result.tests] == ["ann", "bob", "cy", "di"]
    assert [(group.value, group.images) for group in result.groups] == [("north", 2), ("south", 2)]
    folder.level("test_db/loose.png", 1)
    assert "above level 2" in folder.refusal("run", "--subject-level", 2)


def test_folders_for_days_raise_no_doubt(folder):
    folder.people()
    (folder / "test_db").rename(folder / "unused")
    for name, level in (("ann", 10), ("bob", 100)):
        folder.levels(f"test_db/{name}", monday=[level + 1], friday=[level + 2])
    assert "look like" not in folder.run().stderr


@pytest.mark.parametrize("line", ["{}.png {}", "{1},{0}.png", "{}.jpg\t{}"])
def test_a_table_of_identities_needs_no_header(folder, line):
    for number in range(6):
        folder.level(f"flat/{number:03d}.png", number)
    lines = [line.format(f"{number:03d}", 900 + number % 3) for number in range(8)]
    folder.write("identity.txt", "\n".join(lines))
    assert "--labels" in folder.refusal("split", "flat")
    done = folder.stand("split", "flat", "--labels", "identity.txt", "--strangers", 0)
    assert "3 photos of 3 people" in done.stdout and "lists 2 images that flat lacks" in done.stderr
    folder.plugin()
    folder.run(code=1)
    assert sorted(test.subject for test in folder.result().tests) == ["900", "901", "902"]


def test_a_wrapper_folder_is_named_before_anything_is_copied(folder):
    folder.levels("faces/faces", ann=[1, 2], bob=[3, 4])
    assert "name faces/faces instead" in folder.refusal("split", "faces").replace("\\", "/")
    assert not (folder / "reference_db").exists()
    assert stand.split("faces", subject_level=2, strangers=0).enrolled == 2


def test_videos_and_a_person_who_has_nothing_else_are_named_everywhere(folder):
    folder.people()
    names = "test_db/ann/walk.mp4", "test_db/loose.zip", "reference_db/stranger/only.mov"
    for name in names:
        folder.write(name, b"PK\3\4" if name.endswith("zip") else VIDEO)
    printed, result = folder.run().stderr, folder.result()
    assert "walk.mp4: it is a video" in printed and "no readable image of stranger" in printed
    assert len(result.left_out) == 3 and result.operating_point().genuine_trials == 5
    for text in (printed, str(folder.log()), (folder / "results/report.html").read_text("utf-8")):
        assert all(name.rpartition("/")[2] in text for name in names)


def test_labels_and_names_that_are_unlikely_to_be_meant_are_questioned(folder):
    folder.people()
    (folder / "test_db/ann").rename(folder / "test_db/A_nn")
    assert '"A_nn" and "ann"' in folder.run(code=1).stderr
    rows = "A_nn/11.png,bob\nbob/102.png,bob\ncy/205.png,cy\nstranger/150.png,cy"
    folder.write("test_db/labels.csv", f"image,label\n{rows}")
    assert "make 4 folders into 2 subjects" in folder.refusal("run")
    for part, level in (("train", 1), ("val", 2)):
        folder.levels(f"set/{part}", ann=[level], bob=[level + 5])
    printed = folder.refusal("split", "set", "--reference", "r", "--test", "t")
    assert "--subject-level 2" in printed
