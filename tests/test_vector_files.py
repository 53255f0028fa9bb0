"""Vectors, labels and pair lists, in the files that other tools write."""

import os
import pickle
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EMBEDDER, exported, figures, png

import stand
from stand.data.tables import find_table

VECTORS = np.array([[1, 0], [1, 0.1], [0, 1], [0.2, 1], [-1, 1], [np.nan, np.nan]], np.float32)
LABELS = "image,subject\na1,ann\na2,ann\nb1,bob\nb2,bob\nc1,cy\nc2,cy\n"
COMMAND = ("run", "--embeddings", "v.npy", "--labels", "v.csv")


@pytest.fixture
def files(folder):
    np.save(folder / "v.npy", VECTORS)
    folder.write("v.csv", LABELS)
    return folder


def test_every_form_of_the_same_vectors_gives_the_same_figures(files):
    assert "1 of 6 images ended in no-template" in files.stand(*COMMAND).stderr
    first = files.result("v")
    assert (first.operating_point().false_rejects, first.operating_point().fnmr) == (1, 0)
    np.savez(files / "v.npz", features=VECTORS[:, None], numbers=np.arange(6))
    saved = "\ufeffMy set\r\n\r\n" + LABELS.replace(",", ";").replace("subject", "Subject") + ";\n"
    columns = {"image": [t.image for t in first.tests], "subject": [t.subject for t in first.tests]}
    for vectors, labels in (("v.npz", files.write("saved.csv", saved)), (VECTORS, columns)):
        assert figures(stand.run(embeddings=vectors, labels=labels).results[0]) == figures(first)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (VECTORS[:5], "there are 5 vectors, but v.csv has 6 rows"),
        (VECTORS.T, "Transpose the array"),
        (VECTORS[:, 0], "the shape is (6,)"),
        (np.ones((6, 2, 2)), "the shape is (6, 2, 2)"),
        (np.array([{"a": 1}] * 6), "--columns embedding="),
        (VECTORS.astype(complex), "Give real numbers"),
        (np.zeros((6, 2)), "No vector can be used"),
    ],
)
def test_a_wrong_array_is_refused_with_its_cause(files, array, cause):
    np.save(files / "v.npy", array)
    assert cause in files.refusal(*COMMAND)
    assert not list(files.path.glob("results/*.xml"))


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ("a,b,c\n" * 6, "Its columns are: a, b, c"),
        (LABELS.replace("a2,ann", "a2,Ann"), "spell it in one way"),
        ("subject,role\n" + "ann,judge\n" * 6, 'Write "reference" or "test"'),
        ("subject\n" + "ann\n" * 6, "one subject"),
        ("subject,template\n" + "ann,1\nbob,1\n" * 3, "more than one subject"),
    ],
)
def test_wrong_labels_are_refused_with_their_cause(files, labels, cause):
    files.write("v.csv", labels)
    assert cause in files.refusal(*COMMAND)


def test_options_that_do_not_go_together_are_refused(files):
    assert "Give --labels" in files.refusal(*COMMAND[:3])
    assert "--only does not go with" in files.refusal(*COMMAND, "--only", "lbp")
    assert 'no metric "cosin"' in files.refusal(*COMMAND, "--metric", "cosin")


def ijb(folder, images=60):
    """Writes IJB's three files. Gives a function that scores vectors as its protocol says."""
    rng = np.random.default_rng(0)
    templates, media = 11 + np.arange(images) % 12 * 3, rng.integers(2, size=images)
    weights, names = rng.uniform(0.3, 1, images).round(3), np.unique(templates)
    pairs = [(a, b, int(a // 9 == b // 9)) for a in names[::2] for b in names[1::2]]
    points = "38.2946 51.6963 73.5318 51.5014 56.0252 71.7366 41.5493 92.3655 70.7299 92.2041"
    rows = {
        "face_tid_mid": [f"{n}.png {templates[n]} {media[n]}" for n in range(images)],
        "name_5pts_score": [f"{n}.png {points} {weights[n]}" for n in range(images)],
        "template_pair_label": [" ".join(map(str, pair)) for pair in pairs],
    }
    for name, lines in rows.items():
        folder.write(f"meta/ijbc_{name}.txt", "\n".join(lines))

    def scores(vectors):
        pooled = {}
        for name in names:
            parts = [(templates == name) & (media == each) for each in (0, 1)]
            total = sum((vectors * weights[:, None])[p].mean(axis=0) for p in parts if p.any())
            pooled[name] = total / np.linalg.norm(total)
        return [pooled[a] @ pooled[b] for a, b, _ in pairs]

    return scores


IJB = ("--labels", "meta/ijbc_face_tid_mid.txt", "--pairs", "meta/ijbc_template_pair_label.txt")


def test_ijbs_templates_are_pooled_by_media_and_weight(folder):
    scores, vectors = ijb(folder), np.random.default_rng(0).standard_normal((60, 8))
    np.save(folder / "v.npy", vectors)
    folder.stand("run", "--embeddings", "v.npy", *IJB, "--far-max", 0.5)
    assert exported(folder.result("v")) == pytest.approx(scores(vectors), abs=1e-14)
    folder.write(IJB[3], "11 14 1\n11 15 0")
    assert 'no template "15"' in folder.refusal("run", "--embeddings", "v.npy", *IJB)


def test_ijbs_photos_are_embedded_with_their_mirror_images(folder):
    scores, images = ijb(folder), np.random.default_rng(0).integers(0, 256, (60, 4, 4), np.uint8)
    for number, image in enumerate(images):
        folder.write(f"crops/{number}.png", png(image.repeat(28, axis=0).repeat(28, axis=1)))
    folder.write("plugins/grid.py", EMBEDDER.format(more=""))
    folder.run("--images", "crops", *IJB, "--mirror", "--far-max", 0.5, only=["grid"])
    vectors = (images.astype(float) + images[:, :, ::-1] - 256).reshape(60, -1)
    assert exported(folder.result("grid")) == pytest.approx(scores(vectors), abs=1e-9)


@pytest.mark.parametrize("protocol", [2, 5])
def test_insightfaces_bin_is_a_pair_list_in_contiguous_folds(folder, protocol):
    folder.plugin()
    levels = [level for n in range(20) for level in (n, n + (1 if n % 2 else 50))]
    encoded = [cv2.imencode(".png", np.full((8, 8), level, np.uint8))[1] for level in levels]
    images = encoded if protocol == 5 else [image.tobytes() for image in encoded]
    folder.write("lfw.bin", pickle.dumps((images, [n % 2 == 1 for n in range(20)]), protocol))
    folder.run("--pairs", "lfw.bin")
    result = folder.result()
    assert list(exported(result)) == [-50, -1] * 10
    assert (result.accuracy.mean, len(result.accuracy.folds)) == (1, 10)


def test_a_bin_that_would_run_code_is_refused(folder):
    class Trap:
        def __reduce__(self):
            return os.mkdir, ("ran",)

    folder.write("trap.bin", pickle.dumps(([Trap(), Trap()], [True])))
    assert "It was not run" in folder.refusal("run", "--pairs", "trap.bin")
    assert not (folder / "ran").exists()
    folder.write("cut.bin", pickle.dumps(([b"a" * 99] * 4, [True, False]))[:80])
    assert "cut short" in folder.refusal("run", "--pairs", "cut.bin")


CELLS = st.sampled_from(["", " ", "a", " b ", "'=1", "\\N", "subject", "role", "(2 rows)", '"x,y"'])


@given(
    st.sampled_from(["subject", "subject,role", ",subject", "subject,,role"]),
    st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=6),
)
def test_a_table_gives_by_column_what_it_gives_by_row(header, lines):
    def read(is_by_column):
        table = find_table(Path("t.csv"), "\n".join([header, *lines]), ["subject"], None, 1)
        try:
            if is_by_column:
                return table.by_column()
            rows = dict(table.rows)
        except stand.StandError as error:
            return str(error)
        return {name: [row[name] for row in rows.values()] for name in table.columns}, [*rows]

    assert read(True) == read(False)
