"""Copies are no evidence, and a crowd stands for strangers only if it went the same way."""

import shutil

import cv2
import numpy as np
import pandas as pd
import pytest
from support import checks, crowd, errors, face, facts, png

import stand


def edited(image, number):
    """Cropped and brightened, as a phone's gallery does it, or else only saved again."""
    if number % 3:
        height, width = image.shape[:2]
        image = cv2.convertScaleAbs(
            image[height // 12 : -height // 17, width // 20 :], None, 1.1, 15
        )
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def album(folder, home, twins):
    for person in range(1, 7):
        for shot in range(1, 5):
            folder.write(f"{home}/s{person}/{shot}.png", png(face(person, shot)))
            if twins:
                twin = edited(face(person, shot), person + shot) if (person + shot) % 3 else None
                folder.write(f"{home}/s{person}/x{shot}.jpg", twin or png(face(person, shot)))


@pytest.mark.parametrize("all_pairs", [False, True])
def test_edited_twins_give_the_figures_of_the_originals(folder, all_pairs):
    found = []
    for home in ("originals", "twins"):
        album(folder, home, home == "twins")
        terms = {"only": "pixels", "far_max": 0.1, "all_pairs": all_pairs, "out": f"{home}-results"}
        found.append(stand.run(images=home, **terms))
    assert found[0].decision.point == found[1].decision.point
    assert facts(found[1], "copies")["count"] == 24


def test_a_test_that_is_an_edited_reference_is_left_out_and_named(folder):
    folder.faces().write("test_db/s2/again.jpg", edited(face(2, 1), 1))
    printed = folder.run(only=["pixels"])
    (gone,) = folder.result("pixels").left_out
    assert (gone.image, gone.outcome, gone.message) == (
        "s2/again.jpg",
        "copy",
        "it is a copy of s2/1.pgm",
    )
    assert "s2/again.jpg (of s2/1.pgm)" in printed.stderr and "s2/again.jpg" in printed.stdout
    shutil.rmtree(folder / "test_db")
    shutil.copytree(folder / "reference_db", folder / "test_db")
    assert "is a copy of a reference" in folder.refusal("run", "--only", "pixels")


@pytest.mark.parametrize("of_vectors", [False, True])
def test_a_pair_list_gains_nothing_from_files_that_repeat_under_other_names(folder, of_vectors):
    faces = {f"s{p}/{n}.png": face(p, n) for p in range(1, 9) for n in (1, 2, 3)}
    pairs = [(a, b, a[:2] == b[:2]) for a in faces for b in faces if a < b]
    again = {f"t{name[1:]}": image for name, image in faces.items()}
    more = [(f"t{a[1:]}", f"t{b[1:]}", same) for a, b, same in pairs]
    more += [(name, f"t{name[1:]}", True) for name in faces]
    found = []
    for home, images, rows in (("once", faces, pairs), ("twice", faces | again, pairs + more)):
        for name, image in images.items():
            folder.write(f"{home}/{name}", png(image))
        listed = pd.DataFrame(rows, columns=["first", "second", "same"]).to_csv(index=False)
        source = {"images": home, "only": "pixels"}
        if of_vectors:
            vectors = np.array([image[::8, ::8, 0].ravel() for image in images.values()], float)
            source = {"embeddings": vectors, "labels": {"image": [*images]}, "metric": "cosine"}
        file = folder.write(f"{home}.csv", listed)
        found.append(stand.run(pairs=file, far_max=0.1, out=f"{home}-results", **source))
    assert found[0].decision.point == found[1].decision.point and errors(found[0])[1] == 24


def household(people=5):
    """Real faces share a few directions, in which another model's vectors do not lie."""
    rng, owners = np.random.default_rng(0), np.arange(people).repeat(8)
    spread = np.r_[np.full(8, 4.0), np.ones(120)]
    faces = rng.normal(size=(people + 400, 128)) * spread
    vectors = faces[owners] + 0.5 * rng.normal(size=(len(owners), 128))
    roles = np.where(np.arange(len(owners)) % 8 < 3, "reference", "test")
    return {"embeddings": vectors, "labels": {"subject": owners, "role": roles}}, faces[people:]


def test_snapshots_of_one_face_are_one_stranger(folder):
    home, strangers = household()
    snapshots = strangers[:16].repeat(20, axis=0)
    np.save("crowd.npy", snapshots + 0.2 * np.random.default_rng(1).normal(size=snapshots.shape))
    decision = stand.run(**home, crowd="crowd.npy").decision
    assert (decision.point.crowd, decision.status) == (16, "unproved")
    np.save("crowd.npy", strangers)
    decision = stand.run(**home, crowd="crowd.npy").decision
    assert (decision.point.crowd, decision.status) == (400, "pass")


def test_a_crowd_of_photos_that_were_saved_again_counts_each_face_once(folder):
    folder.faces()
    for person in range(20, 30):
        for number in range(4):
            folder.write(
                f"crowd/{person}-{number}.jpg", edited(face(person, 1), 3 * number + number)
            )
    found = stand.run(only="lbp", crowd="crowd")
    assert len(found.results[0].probe_sets[0].tests) == 10
    assert stand.verify("lbp").decision.status == "pass"
    folder.write(f"crowd/{found.results[0].probe_sets[0].tests[0].image}", png(face(35)))
    assert checks(stand.verify("lbp"))["images"] == "fail"


@pytest.mark.parametrize("people", [2, 5])
def test_another_models_vectors_are_no_crowd(folder, people):
    home, strangers = household(people)
    np.save("crowd.npy", strangers[:, ::-1])
    found = stand.run(**home, crowd="crowd.npy")
    assert found.decision.point.crowd is None and checks(found)["far"] == "unproved"
    assert "clearly less than it matches itself" in found.answer


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_a_crowd_that_is_partly_of_another_model_is_to_be_mended(folder, data, share):
    labels = pd.read_csv(data / "embeddings/lfw.csv")
    sizes, place = (labels.groupby("subject").subject.transform(w) for w in ("size", "cumcount"))
    ours, theirs = (np.load(data / e / "lfw.npy")[:, :256] for e in ("embeddings", "edgeface"))
    chosen = labels.subject.isin(labels.subject[place == 7][:6]) & (place < 8)
    own = labels.assign(role=np.where(place < 3, "reference", "test"))[chosen]
    strangers, count = ours[sizes == 1][:500], int(500 * share)
    strangers[:count] = theirs[sizes == 1][:count]
    np.save("crowd.npy", strangers)
    decision = stand.run(embeddings=ours[own.index], labels=own, crowd="crowd.npy").decision
    assert (decision.point.crowd, decision.status) == (None, "unproved")
    assert decision.next_step.advice == "mend-crowd"


def test_vectors_that_are_equal_but_for_slight_noise_are_copies(folder):
    vectors, labels = crowd(0, 60)
    before = stand.run(embeddings=vectors, labels=labels, far_max=0.2)
    noisy = vectors + 0.08 * np.random.default_rng(1).normal(size=vectors.shape)
    again = labels.assign(role="test", image="again-" + labels.image)
    both = {"embeddings": np.vstack([vectors, noisy]), "labels": pd.concat([labels, again])}
    after = stand.run(**both, far_max=0.2, out="after")
    assert len(after.results[0].left_out) == 480 and errors(after) == errors(before)


def test_a_recheck_knows_tests_that_were_saved_again_and_vectors_of_another_length(folder):
    vectors, labels = crowd(0, 100)
    stand.policy(stand.run(embeddings=vectors, labels=labels, far_max=0.2), out="policy.json")
    noisy = vectors + 0.08 * np.random.default_rng(1).normal(size=vectors.shape)
    again = stand.run(embeddings=noisy, labels=labels, policy="policy.json", out="a")
    assert checks(again)["reused-tests"] == "unproved" and checks(again)["model"] == "pass"
    longer = np.hstack([vectors, np.random.default_rng(2).normal(0, 0.01, vectors.shape)])
    other = stand.run(embeddings=longer, labels=labels, policy="policy.json", out="b")
    assert checks(other)["model"] == "fail"


@pytest.mark.slow
@pytest.mark.parametrize("people", [1, 6])
def test_real_strangers_are_a_crowd_only_for_their_own_model(folder, data, people):
    labels = pd.read_csv(data / "embeddings/lfw.csv")[["image", "subject"]]
    sizes, place = (
        labels.groupby("subject").subject.transform(way) for way in ("size", "cumcount")
    )
    ours, theirs = (
        np.load(data / each / "lfw.npy")[:, :256] for each in ("embeddings", "edgeface")
    )
    rng, used = np.random.default_rng(0), {"ours": 0, "theirs": 0}
    for name, vectors in (("ours", ours), ("theirs", theirs)):
        np.save(f"{name}.npy", vectors[sizes == 1][:600])
    for _ in range(12):
        chosen = labels.subject.isin(rng.choice(labels.subject[place == 7], people, replace=False))
        own = labels.assign(role=np.where(place < 3, "reference", "test"))[chosen & (place < 8)]
        for name in used:
            point = stand.run(
                embeddings=ours[own.index], labels=own, crowd=f"{name}.npy"
            ).decision.point
            used[name] += bool(point and point.crowd)
    assert used["ours"] >= 11 and used["theirs"] == 0


def test_one_person_with_a_crowd_gets_a_threshold_from_every_command(folder):
    home, strangers = household(1)
    np.save("crowd.npy", strangers)
    found = stand.run(**home, crowd="crowd.npy", name="v")
    units = strangers / np.linalg.norm(strangers, axis=1, keepdims=True)
    own = home["embeddings"][:3] / np.linalg.norm(home["embeddings"][:3], axis=1, keepdims=True)
    assert ((units @ own.T).max(axis=1) > found.threshold).sum() <= 1
    assert (found.decision.status, found.decision.point.frr) == ("pass", 0)
    for command in "compare --details", "threshold v --details", "policy", "terms", "verify v":
        folder.stand(*command.split())
    for command in "report", "audit", "diff v v", "table ranking":
        folder.stand(*command.split())
    for terms in ({"gallery": 1}, {"gallery": 3}, {"rates": "per-pair"}, {"fuse": "mean"}):
        assert stand.compare(**terms).threshold, terms
    np.save("crowd.npy", strangers[:, ::-1])
    assert stand.run(**home, crowd="crowd.npy", name="v").threshold is None
    with pytest.raises(stand.StandError, match="--crowd lfw"):
        stand.run(**home)


def test_a_household_is_not_told_to_test_more_people(folder):
    home, strangers = household()
    np.save("crowd.npy", strangers)
    answer = stand.run(**home, crowd="crowd.npy", frr_max=0.2).answer
    assert "Test more photos of each person" in answer and "people, not 5" not in answer


def test_a_model_that_gives_one_vector_for_all_has_no_copies_and_no_threshold(folder):
    vectors, labels = crowd(0, 5)
    found = stand.run(embeddings=vectors * 0 + 1, labels=labels)
    assert found.threshold is None and not found.results[0].left_out


def test_edits_of_a_strangers_photo_prove_no_more_than_the_photo(folder):
    vectors, labels = crowd(0, 156)
    own, strangers = labels.subject < 6, vectors[labels.subject >= 6][::8]
    edits = strangers.repeat(6, axis=0)
    edits = edits + 0.5 * edits.std() * np.random.default_rng(0).normal(size=edits.shape)
    np.savez("crowd.npz", embeddings=edits, labels=np.arange(len(edits)) // 6)
    found = stand.run(embeddings=vectors[own], labels=labels[own], crowd="crowd.npz")
    assert found.decision.point.far_high >= 1 - 0.05 ** (1 / len(strangers)) - 1e-9
