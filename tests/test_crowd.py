"""One folder of a few people, and a crowd of strangers who prove its threshold."""

import hashlib
import io
import shutil
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import EMBEDDER, checks, contents, errors, face, facts, png

import stand
from stand.data.databases import lfw


def household(seed=0, people=6, strangers=600, shared=0.0):
    """Three references and four tests each. `shared` makes the household's photos alike."""
    rng, owners = np.random.default_rng(seed), np.arange(people).repeat(7)
    vectors = rng.normal(size=(people, 64))[owners] + 0.6 * rng.normal(size=(len(owners), 64))
    place = np.arange(len(owners)) % 7
    labels = pd.DataFrame({"subject": owners, "role": np.where(place < 3, "reference", "test")})
    np.save("crowd.npy", crowd := rng.normal(size=(strangers, 64)))
    return vectors + shared * rng.normal(size=64), labels, crowd


def unit(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def most_let_in(trials, far):
    errors = np.arange(trials)
    return int((stats.beta.ppf(0.95, errors + 1, trials - errors) <= far).sum()) - 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "policy",
    [{}, {"references_per_person": 1}, {"fuse": "mean"}, {"rates": "open-set"}, {"gallery": 6}],
)
def test_the_window_starts_at_the_laxest_threshold_that_the_crowd_proves(folder, policy):
    vectors, labels, crowd = household()
    crowd[:50] = np.nan  # no face, and so no trial
    np.save("crowd.npy", crowd)
    found = stand.run(embeddings=vectors, labels=labels, crowd="crowd.npy", name="v", **policy)
    enrolled = unit(vectors.reshape(6, 7, -1)[:, : policy.get("references_per_person", 3)])
    enrolled = unit(enrolled.mean(axis=1)) if "fuse" in policy else enrolled.reshape(-1, 64)
    best = np.sort((unit(crowd[50:]) @ enrolled.T).max(axis=1))[::-1]
    point, allowed = found.decision.point, most_let_in(550, 0.01)
    assert best[allowed] <= found.decision.window[0] < best[allowed - 1]
    assert (found.decision.status, point.crowd, point.impostor_trials) == ("pass", 550, 550)
    assert point.false_accepts == (best > point.threshold).sum()
    assert stand.threshold("v", far=0.01).point.threshold == point.threshold
    assert stand.policy().far.high == point.far_high <= 0.01
    assert stand.verify("v").decision.status == "pass"
    stand.forget("5", yes=True)
    assert stand.compare().decision.point.crowd == 550


def test_the_users_own_people_must_meet_the_far_as_measured(folder):
    vectors, labels, _ = household()
    vectors[3] = unit(vectors[3]) + 1.0 * unit(vectors[7])
    found = stand.run(embeddings=vectors, labels=labels, crowd="crowd.npy", name="v")
    lookalike = (unit(vectors[3]) @ unit(vectors[7:10]).T).max()
    assert found.threshold > lookalike > 0.55
    assert checks(stand.threshold("v", at=0.55))["far"] == "fail"


def test_a_crowd_does_not_speak_for_people_who_are_more_alike_than_it_is(folder):
    vectors, labels, _ = household(shared=0.8)
    found = stand.run(embeddings=vectors, labels=labels, crowd="crowd.npy")
    assert checks(found)["far"] == "unproved" and facts(found, "crowd")["own"] > 0.5


def test_single_photos_bound_any_frame_but_not_the_mean(folder):
    vectors, labels, _ = household(strangers=1500)
    labels["attempt"] = (np.arange(42) % 7 - 1) // 2
    found = stand.run(embeddings=vectors, labels=labels, crowd="crowd.npy", rule="mean,any")
    point, share = found.decision.point, found.decision.point.false_accepts / 1500
    assert found.decision.policy.rule == "any" and point.far == pytest.approx(1 - (1 - share) ** 2)
    assert checks(stand.compare(rule="mean"))["far"] == "unproved"


def test_a_crowd_that_holds_an_enrolled_person_names_them(folder):
    vectors, labels, crowd = household()
    crowd[9] = vectors[14:21].mean(axis=0) + np.random.default_rng(1).normal(0, 0.6, 64)
    np.save("crowd.npy", crowd)
    found = stand.run(embeddings=vectors, labels=labels, crowd="crowd.npy")
    assert facts(found, "enrolled-in-crowd")["images"] == {"row 10": "2"}


def test_the_next_step_is_a_crowd_and_then_a_far_that_can_be_proved(folder):
    vectors, labels, _ = household(strangers=100)
    step = stand.run(embeddings=vectors, labels=labels).decision.next_step
    assert (step.advice, step.people) == ("add-crowd-vectors", 299)
    step = stand.run(embeddings=vectors, labels=labels.subject, far_max=1e-4).decision.next_step
    assert step.advice == "ask-provable-far"
    assert checks(stand.compare(far_max=step.far))["far"] == "pass"


@pytest.mark.parametrize(("people", "level", "rejects"), [(6, 0.38968, 1), (40, 0.46141, 10)])
def test_lfws_single_photos_give_the_known_thresholds(folder, data, people, level, rejects):
    table, vectors = pd.read_csv(data / "embeddings/lfw.csv"), np.load(data / "embeddings/lfw.npy")
    table["place"], sizes = table.groupby("subject").cumcount(), table.subject.value_counts()
    own = table[table.subject.isin(sorted(sizes.index[sizes >= 8])[:people]) & (table.place < 8)]
    np.save("crowd.npy", vectors[table.subject.map(sizes) == 1])
    labels = {"subject": own.subject, "role": np.where(own.place < 3, "reference", "test")}
    found = stand.run(embeddings=vectors[own.index], labels=labels, crowd="crowd.npy")
    laxest = found.decision.window[0]
    assert laxest == pytest.approx(level, abs=1e-4) and checks(found)["far"] == "pass"
    # Of the 1,995 people, two share one picture.
    assert errors(stand.threshold(found, at=laxest)) == (rejects, 5 * people, 12, 1994)
    assert found.threshold > laxest and found.decision.point.false_rejects == rejects


@pytest.mark.slow
def test_a_sharp_crowd_gives_poor_photos_no_pass(folder, data):
    folder.real_model(data)
    for number, person in enumerate(sorted((data / "lfw_subset").iterdir())):
        for path in sorted(person.iterdir())[: 6 if number < 6 else 1]:
            photo = cv2.imread(path)
            poor = cv2.resize(cv2.resize(photo, (31, 31), interpolation=cv2.INTER_AREA), (250, 250))
            folder.write(
                f"{'sharp' if number < 6 else 'crowd'}/{person.name}/{path.stem}.png", png(photo)
            )
            if number < 6:
                folder.write(f"poor/{person.name}/{path.stem}.png", png(poor))
    options = {"crowd": "crowd", "only": "sface", "far_max": 0.05}
    assert stand.run(images="sharp", **options).decision.status == "pass"
    assert checks(stand.run(images="poor", **options))["far"] == "unproved"


def lay_out(folder, people=range(1, 5)):
    for person in people:
        for shot in range(1, 2 * person):
            folder.write(f"photos/s{person}/{shot}.png", png(face(person, shot)))


def enrolled_by(folder):
    folder.call("run", "photos", "--only", "pixels")
    return {entry.image for entry in folder.result("pixels").references}


@pytest.mark.slow
def test_one_folder_is_divided_by_content_and_nothing_is_copied(folder):
    lay_out(folder)
    before, enrolled = contents(folder / "photos"), enrolled_by(folder)
    assert sorted(image[:2] for image in enrolled) == ["s2", "s3", "s3", "s4", "s4", "s4"]
    assert len(folder.result("pixels").tests) == 10 and contents(folder / "photos") == before
    assert {path.name for path in folder.path.iterdir()} == {"photos", "results"}
    assert facts(stand.compare(), "more-references")["most"] == 3
    lay_out(folder, [5])
    assert enrolled < enrolled_by(folder)


def test_of_the_copies_of_one_photo_the_largest_is_taken(folder):
    lay_out(folder)
    for path in list(folder.path.glob("photos/*/*.png")):
        larger = cv2.resize(cv2.imread(path), None, fx=1.5, fy=1.5, interpolation=cv2.INTER_CUBIC)
        cv2.imwrite(path.with_suffix(".jpg"), larger)
    enrolled = enrolled_by(folder)
    assert len(enrolled) == len({image[:-4] for image in enrolled}) == 6
    assert {image[-4:] for image in enrolled} == {".jpg"}


def test_each_wrong_first_try_names_the_command_that_works(folder):
    assert "stand run photos" in folder.refusal("run")
    lay_out(folder)
    for option in ("--test", "--reference"):
        assert "`stand run photos`" in folder.refusal("run", option, "photos")
    assert "stand sort photos/s4" in folder.refusal("run", "photos/s4")


@pytest.fixture
def mirror(folder, monkeypatch, tmp_path_factory):
    """An archive in LFW's form on a server of this machine, and an empty cache for the user."""
    site, rng = tmp_path_factory.mktemp("mirror"), np.random.default_rng(0)
    with tarfile.open(site / "lfw.tgz", "w:gz") as archive:
        for name in (f"lfw/P_{n}/P_{n}_000{shot}.jpg" for n in range(400) for shot in (1, 2)):
            photo = cv2.imencode(".jpg", rng.integers(1, 256, (8, 8), np.uint8))[1].tobytes()
            (member := tarfile.TarInfo(name)).size = len(photo)
            archive.addfile(member, io.BytesIO(photo))
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(lfw, "URL", f"http://127.0.0.1:{server.server_port}/lfw.tgz")
        monkeypatch.setattr(
            lfw, "SHA256", hashlib.sha256((site / "lfw.tgz").read_bytes()).hexdigest()
        )
        monkeypatch.setattr(lfw, "users_cache", lambda: site / "cache")
        folder.write("plugins/grid.py", EMBEDDER.format(more=""))
        for person, picture in enumerate(rng.integers(20, 236, (5, 8, 8))):
            for shot in range(4):
                folder.write(f"photos/s{person}/{shot}.png", png((picture + shot).astype(np.uint8)))
        yield site
        server.shutdown()


@pytest.mark.slow
def test_lfw_is_fetched_once_and_its_templates_serve_every_project(folder, mirror, monkeypatch):
    stand.run(images="photos", only="grid", far_max=0.05)
    assert not (mirror / "cache").exists()
    tree = folder.write(
        "t.toml", "[events.dim]\nmax_error = 0.9\nfault = 'brightness'\nfactor = [0.99]"
    )
    found = stand.run(images="photos", only="grid", crowd="lfw", far_max=0.05, faults=tree)
    assert (
        found.decision.point.crowd == 300
        and found.results[0].fault_tree.threshold == found.threshold
    )
    laxer = stand.compare(threshold=found.decision.window[0])
    page = stand.report(laxer).read_text("utf-8")
    assert page.count("test: P_") == laxer.decision.point.false_accepts > 0

    (mirror / "lfw.tgz").unlink()
    shutil.copytree(folder.path, other := mirror / "other", ignore=lambda *_: ["results"])
    monkeypatch.chdir(other)
    (other / "stand.toml").write_text("crowd = 'lfw'")
    assert stand.run(images="photos", only="grid", far_max=0.05).threshold == found.threshold
    lines = pd.read_json("results/stand.log", lines=True).query("event == 'embed'")
    assert lines[lines.image.str.startswith("P_")].cached.sum() == 300


def test_an_archive_that_is_not_lfw_is_refused(folder, mirror):
    (mirror / "lfw.tgz").write_bytes(b"other")
    assert "SHA-256" in folder.refusal("run", "photos", "--only", "grid", "--crowd", "lfw")


def test_a_plugin_with_no_vectors_meets_the_crowd_too(folder):
    folder.people().levels("crowd", **{f"p{n}": [n] for n in range(20, 90)})
    found = stand.run(only="levels", crowd="crowd", far_max=0.1)
    # The next two strangers are tied, and the weakest right score is -5.
    assert (found.decision.window[0], found.threshold, found.decision.point.far) == (-11, -8, 0)


@pytest.mark.slow
def test_real_snapshots_of_a_few_faces_are_no_large_crowd(folder, data):
    names = np.array(
        [row.split(",")[1] for row in (data / "embeddings/lfw.csv").read_text().split()[1:]]
    )
    people, counts = np.unique(names, return_counts=True)
    rows = np.array([np.flatnonzero(names == each)[:8] for each in people[counts >= 8][:56]])
    vectors = np.load(data / "embeddings/lfw.npy")
    np.save("crowd.npy", vectors[rows[6:].ravel()])
    labels = {"subject": names[rows[:6].ravel()], "role": (["reference"] * 4 + ["test"] * 4) * 6}
    decision = stand.run(
        embeddings=vectors[rows[:6].ravel()], labels=labels, crowd="crowd.npy"
    ).decision
    assert 40 < decision.point.crowd < 120 and decision.status == "unproved"
