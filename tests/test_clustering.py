"""`stand cluster` gives DBSCAN's own clusters, and judges them by BCubed."""

import json
import shutil

import numpy as np
import pytest
from sklearn.cluster import DBSCAN

import stand
from stand.jobs.library import dbscan
from stand.scores import product
from stand.scores.sources import InMemory
from stand.worker.metrics import row_scores, sign_of


def library(seed, faces=150, length=8):
    rng = np.random.default_rng(seed)
    people = rng.zipf(1.5, faces) % 25
    return rng.normal(size=(25, length))[people] + 0.5 * rng.normal(size=(faces, length)), people


def all_scores(vectors, metric):
    first, second = np.divmod(np.arange(len(vectors) ** 2), len(vectors))
    scores = sign_of(metric) * row_scores(metric, vectors[first], vectors[second])
    return scores.reshape(len(vectors), -1)


def by_scikit_learn(scores, threshold, min_faces):
    """It gives a border face to the first core that reaches it, and the stand to the best."""
    matches = (scores > threshold) | np.eye(len(scores), dtype=bool)
    found = DBSCAN(0.5, min_samples=min_faces, metric="precomputed").fit(1.0 - matches)
    clusters, cores = found.labels_.copy(), found.core_sample_indices_
    for border in np.setdiff1d(np.flatnonzero(clusters >= 0), cores):
        clusters[border] = clusters[cores[scores[border, cores].argmax()]]
    return clusters


def together(clusters):
    return (clusters[:, None] == clusters) & (clusters >= 0) | np.eye(len(clusters), dtype=bool)


@pytest.mark.parametrize("metric", ["cosine", "euclidean", "dot", "angular", "stored"])
@pytest.mark.parametrize("min_faces", [1, 2, 3, 6])
def test_the_clusters_equal_scikit_learns_at_every_threshold(monkeypatch, metric, min_faces):
    monkeypatch.setattr(product, "TILE_SHAPE", (32, 24))
    monkeypatch.setattr(dbscan, "_MOST_WAITING", 50)
    vectors, rows = library(min_faces)[0], np.arange(150)
    scores = all_scores(vectors, metric.replace("stored", "cosine"))
    source = (
        InMemory(scores) if metric == "stored" else product.Product(vectors, rows, rows, metric)
    )
    # Each threshold is one of the scores, so that rounding or a wrong tie rule shows.
    pairs = scores[np.triu_indices(150, 1)]
    thresholds = np.quantile(pairs, np.linspace(0.7, 0.999, 12), method="lower")
    graph = dbscan.Graph(source, 150, thresholds, min_faces)
    assert len(graph.matches.scores) <= 150 * min_faces
    for level, threshold in enumerate(thresholds):
        ours, theirs = graph.clusters(level), by_scikit_learn(scores, threshold, min_faces)
        assert (together(ours) == together(theirs)).all() and ((ours < 0) == (theirs < 0)).all()


def test_faces_without_a_name_join_clusters_but_are_not_scored(folder):
    vectors, people = library(7, 300, 16)
    named = np.arange(300) % 3 == 0
    rows = (
        f'f{at},{f"p{person}" if named[at] else ""},"{json.dumps(vector.tolist())}"\n'
        for at, (person, vector) in enumerate(zip(people, vectors, strict=True))
    )
    folder.write("library.csv", "image,subject,embedding\n" + "".join(rows))
    found = stand.cluster("library.csv", precision_min="90%")
    assert (found.faces, found.named_faces) == (300, 100)
    same = people[named, None] == people[named]
    for point in found.curve[::4]:
        clusters = by_scikit_learn(all_scores(vectors, "cosine"), point.threshold, 3)
        joined = together(clusters)[named][:, named]
        assert point.precision == pytest.approx(((joined & same).sum(1) / joined.sum(1)).mean())
        assert point.recall == pytest.approx(((joined & same).sum(1) / same.sum(1)).mean())
        assert point.clusters == clusters.max() + 1
    assert found.precision >= 0.9
    assert found.recall == max(each.recall for each in found.curve if each.precision >= 0.9)

    stand.run(embeddings="library.csv")
    stored = folder.json("cluster", "--at", found.threshold)
    assert (stored["faces"], stored["recall"]) == (300, pytest.approx(found.recall))
    assert stored["immich_distance"] == pytest.approx(1 - found.threshold)


def test_the_match_that_merges_two_people_is_named_and_forget_removes_its_page(folder):
    vectors = np.eye(4)[[0, 0, 0, 1, 1, 1, 2, 2, 2]] + np.random.default_rng(0).normal(
        0, 0.01, (9, 4)
    )
    vectors[2, 1] = 0.9
    names = [name for name in ("<b>Ann", "Bob", "Cy") for _ in range(3)]
    stand.run(embeddings=vectors, labels={"subject": names})
    found = stand.cluster(at=0.6)
    ((join,), page) = found.joins, found.page.read_text(encoding="utf-8")
    assert (found.mixed, found.most_people, found.advised.mixed) == (1, 2, 0)
    assert set(join.people) == {"<b>Ann", "Bob"} and "row 3" in join.images
    assert "&lt;b&gt;Ann" in page and "<b>Ann" not in page
    stand.forget("Bob", yes=True)
    assert not found.page.exists()


def test_an_algorithm_without_vectors_needs_all_pairs(folder):
    folder.faces()
    folder.run(only=["lbp"])
    assert "--all-pairs" in folder.refusal("cluster")
    stand.run(images="test_db", all_pairs=True, only="lbp")
    assert stand.cluster(min_faces=2).recall > 0
    for wrong in (("--min-faces", 0), ("--precision-min", "most"), ("--at", "nan")):
        assert wrong[0] in folder.refusal("cluster", *wrong)


@pytest.mark.slow
def test_two_models_on_lfw(folder, data):
    shutil.copy(data / "embeddings/lfw.npy", "mobileface.npy")
    shutil.copy(data / "edgeface/lfw.npy", "edgeface.npy")
    best = stand.cluster("mobileface.npy", "edgeface.npy", labels=data / "embeddings/lfw.csv")
    assert [each.algorithm for each in (best, *best.others)] == ["edgeface", "mobileface"]
    figures = [
        (c.clusters, c.mixed, c.most_people, round(c.precision, 4), round(c.recall, 4))
        for tuning, thresholds in ((best.others[0], (0.45, 0.6)), (best, (0.35, 0.5)))
        for c in tuning.curve
        if c.threshold in thresholds
    ]
    assert figures == [
        (211, 111, 691, 0.43, 0.9448),
        (328, 9, 4, 0.9949, 0.8219),
        (355, 143, 143, 0.6958, 0.9581),
        (422, 9, 2, 0.9939, 0.9295),
    ]


def test_vectors_that_tell_nobody_apart_get_no_setting(folder):
    np.save("noise.npy", np.random.default_rng(0).normal(size=(300, 256)) + 1e3)
    folder.write("names.csv", "subject\n" + "".join(f"p{at % 100}\n" for at in range(300)))
    command = "cluster", "noise.npy", "--labels", "names.csv"
    assert "Immich" not in folder.stand(*command, code=1).stdout
    assert "--at" in folder.refusal(*command, "--at", 5)
