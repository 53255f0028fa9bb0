"""`stand cluster` gives the clusters that Immich would, and judges them by BCubed."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from support import blocks

import stand
from stand.jobs.library import immich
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


def one_by_one(scores, threshold, min_faces):
    """Immich's rule, a face at a time."""
    matches = [
        [other for other in np.argsort(-own, kind="stable") if own[other] > threshold]
        for own in np.where(np.eye(len(scores)), np.inf, scores)
    ]
    people = np.full(len(scores), -1)
    for face in sorted(range(len(scores)), key=lambda face: len(matches[face]) < min_faces):
        if known := [people[other] for other in matches[face] if people[other] >= 0]:
            people[face] = known[0]
        elif len(matches[face]) >= min_faces:
            people[face] = people.max() + 1
    return people


def together(clusters):
    return (clusters[:, None] == clusters) & (clusters >= 0) | np.eye(len(clusters), dtype=bool)


@pytest.mark.parametrize("metric", ["cosine", "euclidean", "dot", "angular", "stored"])
@pytest.mark.parametrize("min_faces", [1, 2, 3, 6])
def test_the_clusters_follow_immichs_rule_at_every_threshold(monkeypatch, metric, min_faces):
    monkeypatch.setattr(product, "TILE_SHAPE", (32, 24))
    monkeypatch.setattr(immich, "_MOST_WAITING", 50)
    vectors, rows = library(min_faces)[0], np.arange(150)
    scores = all_scores(vectors, metric.replace("stored", "cosine"))
    source = (
        InMemory(scores) if metric == "stored" else product.Product(vectors, rows, rows, metric)
    )
    # Each threshold is one of the scores, so that rounding or a wrong tie rule shows.
    pairs = scores[np.triu_indices(150, 1)]
    thresholds = np.quantile(pairs, np.linspace(0.4, 0.999, 12), method="lower")
    graph = immich.Graph(source, [rows], thresholds[0], min_faces)
    assert len(graph.matches.scores) <= 150 * min_faces
    for threshold in thresholds:
        ours = immich.followed(graph.sources(threshold))
        theirs = one_by_one(scores, threshold, min_faces)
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
        clusters = one_by_one(all_scores(vectors, "cosine"), point.threshold, 3)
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
    assert "its boxes" not in page and "distance 0.4" in page
    stricter = stand.cluster(at=0.7)
    assert not stricter.joins and stricter.laxer_joins[0].people == join.people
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
        (c.clusters, round(c.precision, 4), round(c.recall, 4))
        for tuning, thresholds in ((best.others[0], (0.45, 0.6)), (best, (0.35, 0.5)))
        for c in tuning.curve
        if c.threshold in thresholds
    ]
    assert figures == [
        (568, 0.8052, 0.9220),
        (438, 0.9977, 0.7724),
        (507, 0.9167, 0.9569),
        (458, 0.9989, 0.9162),
    ]


def test_vectors_that_tell_nobody_apart_get_no_setting(folder):
    np.save("noise.npy", np.random.default_rng(0).normal(size=(300, 256)) + 1e3)
    folder.write("names.csv", "subject\n" + "".join(f"p{at % 100}\n" for at in range(300)))
    command = "cluster", "noise.npy", "--labels", "names.csv"
    assert "Immich" not in folder.stand(*command, code=1).stdout
    assert "--at" in folder.refusal(*command, "--at", 5)


def test_each_owners_faces_are_clustered_apart_in_the_order_of_the_file(folder):
    vectors, people = library(3, 240, 16)
    owners, names = np.arange(240) % 2, np.random.default_rng(0).permutation(240)
    rows = (
        f'f{name},p{person},o{owner},"{json.dumps(vector.tolist())}"\n'
        for name, person, owner, vector in zip(names, people, owners, vectors, strict=True)
    )
    folder.write("faces.csv", "image,subject,ownerId,embedding\n" + "".join(rows))
    found = stand.cluster("faces.csv")
    scores = np.where(owners[:, None] == owners, all_scores(vectors, "cosine"), -1)
    same = (people[:, None] == people) & (owners[:, None] == owners)
    for point in found.curve[::4]:
        joined = together(one_by_one(scores, point.threshold, 3))
        assert point.recall == pytest.approx(((joined & same).sum(1) / same.sum(1)).mean())
    assert found.owners == 2 and "deletes the names" in found.answer


@pytest.fixture(scope="module")
def psql():
    """Runs SQL on a new server with pgvector, and returns what psql prints."""
    if not (prefix := os.environ.get("STAND_TEST_POSTGRESQL")):
        pytest.skip("STAND_TEST_POSTGRESQL names no installation")
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses root

    def call(program, *arguments, **more):
        command = Path(prefix, "bin", program), *arguments
        return subprocess.run(command, check=True, text=True, user=user, cwd=home, **more).stdout

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    with tempfile.TemporaryDirectory() as home:
        if user:
            shutil.chown(home, user)
        call("initdb", "-D", "db", "-U", "immich", "--no-sync")
        call("pg_ctl", "-D", "db", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {home}", "start")
        to_it = "-h", "127.0.0.1", "-p", port, "-U", "immich", "-v", "ON_ERROR_STOP=1", "postgres"
        yield lambda sql: call("psql", *to_it, input=sql, stdout=subprocess.PIPE)
        call("pg_ctl", "-D", "db", "-m", "immediate", "stop")


SHARED_TABLES = """
DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE EXTENSION vector;
CREATE TABLE asset (id uuid, "ownerId" uuid, "originalFileName" text, "deletedAt" timestamptz);
CREATE TABLE face_search ("faceId" uuid, embedding vector(16));
"""
SCHEMAS = (
    """CREATE TABLE "user" (id uuid, "clusterGroupId" uuid);
    CREATE TABLE person ("personGroupId" uuid, "ownerId" uuid, name text);
    CREATE TABLE asset_face (id uuid, "assetId" uuid, "personGroupId" uuid, "deletedAt" date);""",
    """CREATE TABLE "user" (id uuid, unused uuid);
    CREATE TABLE person (id uuid, "ownerId" uuid, name text);
    CREATE TABLE asset_face (id uuid, "assetId" uuid, "personId" uuid, "deletedAt" date);""",
)


@pytest.mark.parametrize("age", [0, 1])
def test_the_guides_queries_run_on_a_server_with_two_users(folder, psql, age):
    """Both have photos of the same six people. The last has no name, and one photo is deleted."""

    def row(table, *cells):
        texts = (f"md5('{c[0]}')::uuid" if isinstance(c, list) else c or "NULL" for c in cells)
        return f"INSERT INTO {table} VALUES ({', '.join(texts)});"

    rng, sql = np.random.default_rng(0), [SHARED_TABLES, SCHEMAS[age]]
    for owner, who in np.ndindex(2, 6):
        person, user = [f"{owner} {who}"], [owner]
        sql += [row('"user"', user, user)] * (who == 0)
        sql.append(row("person", person, user, f"'O''Neil, {who}'" if who < 5 else "''"))
        for shot in range(5):
            face, vector = [f"{person[0]} {shot}"], np.eye(16)[who] + rng.normal(0, 0.1, 16)
            sql.append(row("asset", face, user, "'IMG.jpg'", "now()" if shot == 4 else None))
            sql.append(row("asset_face", face, face, person, None))
            sql.append(row("face_search", face, f"'{vector.tolist()}'"))
    psql("\n".join(sql))
    folder.write("faces.csv", psql(blocks("guides/library.md", "sql")[age]))
    found = stand.cluster("faces.csv")
    assert (found.faces, found.named_faces, found.people, found.owners) == (48, 40, 10, 2)
    assert (found.clusters, found.precision, found.recall) == (12, 1, 1)
