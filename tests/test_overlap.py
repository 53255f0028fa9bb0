"""Stages that overlap, so that no core waits. No figure may depend on that."""

from collections import Counter

import psutil
import pytest
from support import exported, figures, needs_onnx_runtime, wait_until
from test_embed import embedder
from test_models import drop, lay_out_lfw

import stand
from stand.api import plans
from stand.engine import environments, pool, tasks
from stand.protocols import templates


def nobody_in_common(folder):
    folder.levels("reference_db", ann=[10])
    folder.levels("test_db", bob=[20])


@pytest.fixture
def loads(monkeypatch):
    """The plugins that workers have been asked to load."""
    send, seen = pool.Pool._send, []

    def counting(own, member, context, request, batch):
        if request.get("name") == tasks.Load.operation:
            seen.append(request["tasks"][0]["source"]["name"])
        return send(own, member, context, request, batch)

    monkeypatch.setattr(pool.Pool, "_send", counting)
    return seen


@needs_onnx_runtime
def test_a_model_loads_while_the_photos_are_read_and_ends_if_they_are_refused(
    folder, data, loads, monkeypatch
):
    drop(folder, data, "mobileface")
    nobody_in_common(folder)
    read, before = plans.read_databases, set(psutil.Process().children())

    def slowly(*arguments):
        wait_until(lambda: loads)
        return read(*arguments)

    monkeypatch.setattr(plans, "read_databases", slowly)
    with pytest.raises(stand.StandError, match="no subject in common"):
        stand.run(only="mobileface")
    assert set(loads) == {"onnx"}
    assert set(psutil.Process().children()) <= before and not (folder / "results").exists()


def test_no_code_of_the_users_runs_before_the_input_is_checked(folder, loads):
    nobody_in_common(folder)
    folder.plugin()
    with pytest.raises(stand.StandError, match="no subject in common"):
        stand.run(only="levels")
    assert not loads


def test_nothing_is_installed_before_the_input_is_checked(folder, data, monkeypatch):
    drop(folder, data, "mobileface")
    nobody_in_common(folder)
    folder.write("stand.toml", "[environments.mobileface]\nrequires = ['no-such-package']")
    with pytest.raises(stand.StandError, match="no subject in common"):
        stand.run(only="mobileface")
    assert not (folder / environments.ENVIRONMENTS).exists()


@needs_onnx_runtime
def test_a_model_that_fails_to_load_early_costs_only_itself_and_is_logged(folder):
    folder.people().plugin()
    folder.write("plugins/broken.onnx", b"no model" * 200)
    folder.run(only=["broken", "levels"], code=3)
    assert "is damaged" in folder.result("broken").reason and folder.result().tests
    assert {"load", "given-up"} <= {e["event"] for e in folder.log() if e["algorithm"] == "broken"}


@needs_onnx_runtime
def test_faces_that_are_found_a_few_at_a_time_give_the_same_scores(folder, data, monkeypatch):
    lay_out_lfw(folder, data, 5)
    files = (next(data.glob(f"{name}/*.onnx")) for name in ("mobileface", "yunet"))
    # With `face`, nothing is found ahead.
    settings = "plugin = 'onnx'\nmodel = '{}'\ndetector = '{}'\nface = 'largest'".format(*files)
    folder.write("stand.toml", f"[algorithms.m]\n{settings}")
    found = []
    for faces in (100, 1):
        monkeypatch.setattr(templates, "_FACES_PER_WORKER", faces)
        (result,) = stand.run(only="m", out=f"by-{faces}", workers=2).results
        looks = (e for e in folder.log(f"by-{faces}") if e["event"] == "find_face")
        assert list(Counter(e["image"] for e in looks if not e.get("cached")).values()) == [1] * 15
        found.append((figures(result), exported(result).tolist()))
        (folder / "m-scores.csv").unlink()
    assert found[0] == found[1]


def test_the_last_batches_are_short_but_whole(folder, monkeypatch):
    folder.faces(20, 18, 1, 11)
    embedder(folder, "batch_size = 4")
    run, sizes = pool.Pool.run, []

    def counting(own, context, work):
        if work and getattr(work[0], "role", None) == "test":
            sizes.append(len(work))
        return run(own, context, work)

    monkeypatch.setattr(pool.Pool, "run", counting)
    monkeypatch.setattr("stand.engine.session._next_length", lambda *_: 1000)
    (result,) = stand.run(only="grid", workers=2).results
    assert sum(sizes) == len(result.tests) > 150
    assert max(sizes) > 40 and max(sizes[-2:]) <= 8
    assert sum(size % 4 != 0 for size in sizes) <= 1


def test_a_trees_scores_are_one_file_whatever_the_cache_held(folder):
    folder.faces()
    tree = "[events.dim]\nmax_error = 0.9\nfault = 'brightness'\nfactor = {}"
    for factors, out in (([0.6], "partly"), ([0.3, 0.6], "partly"), ([0.3, 0.6], "fresh")):
        folder.write("tree.toml", tree.format(factors))
        stand.run(only="pixels", faults="tree.toml", out=out, workers=1)
    (fresh,) = (folder / "fresh").glob("*.faults.*.npz")
    assert (folder / "partly" / fresh.name).exists()
