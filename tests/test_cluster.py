"""The same figures from one worker, from two, and from a Dask cluster on loopback."""

import json
import os
import subprocess
import sys

import numpy as np
import psutil
import pytest
from support import PATIENCE, face, figures, named, outcomes, wait_until

import stand
from stand.engine.cluster import ClusterExecutor

pytestmark = pytest.mark.slow

TREE = """
[verification]
max_data = 20
epsilon = 0.2
delta = 0.2
retest_step = 0.1
correct = "rank-1"

[events.rain]
max_error = 0.99
fault = "rain"
amount = [0.2, 0.4]
draws = 5
"""


@pytest.fixture
def scheduler(tmp_path_factory):
    """The address of a scheduler with two workers, each a process of its own."""
    pytest.importorskip("distributed")
    home, processes = tmp_path_factory.mktemp("cluster"), []
    file = home / "scheduler.json"

    def dask(*arguments):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *local, "--scheduler-file", file]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(home)}
        processes.append(subprocess.Popen(command, cwd=home, env=environment))

    try:
        dask("scheduler", "--port", "0")
        for _ in range(2):
            dask("worker", "--nthreads", "1", "--no-nanny")
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        yield json.loads(file.read_text())["address"]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_tiles_on_a_cluster_merge_into_the_same_figures(folder, scheduler):
    rng = np.random.default_rng(0)
    subjects = np.arange(1500) // 3
    vectors = rng.integers(-2, 3, (500, 8))[subjects] + rng.integers(-1, 2, (1500, 8))
    first, second = rng.integers(1500, size=(2, 500))
    lines = "".join(
        f"row {a + 1},row {b + 1}\n" for a, b in zip(first, second, strict=True) if a != b
    )
    listed = folder.write("pairs.csv", f"image1,image2\nrow 1,row 2\n{lines}")
    for pairs in (None, listed):
        here, there = (
            stand.run(embeddings=vectors, labels=subjects, pairs=pairs, **where).results[0]
            for where in ({"out": "here"}, {"out": "there", "scheduler": scheduler})
        )
        assert figures(here) == figures(there) and here.tar_table == there.tar_table


def test_a_plugin_runs_in_its_own_environment_on_a_cluster(folder, scheduler):
    folder.people().plugin(build="assert 'STAND_PLUGIN_PYTHON' in os.environ")
    folder.write("stand.toml", f"[environments.levels]\npython = '{sys.executable}'")
    folder.run("--scheduler", scheduler)
    assert set(outcomes(folder.result()).values()) == {"success"}


def test_one_worker_two_workers_and_a_cluster_that_loses_one_give_equal_results(folder, scheduler):
    folder.faces(12, 10, 2, 6).write("tree.toml", TREE)
    folder.plugin(
        build=f"""
        level = int(image.sum())
        if level == {face(1, 3).sum()}:
            ctypes.string_at(0)
        if level == {face(2, 3).sum()}:
            time.sleep(100)
        if level == {face(3, 3).sum()} and Path("armed").exists():
            Path("armed").write_text(str(os.getpid()))
            Path("armed").rename("reached")
            time.sleep(100)
        """
    )
    names = ["eigenfaces", "levels"]
    command = ("run", *named(names), "--faults", "tree.toml", "--timeout", 4, "--out")
    folder.stand(*command, "one", "--workers", 1)
    folder.stand(*command, "two", "--workers", 2)

    folder.write("armed", "")
    with folder.start(*command, "many", "--scheduler", scheduler) as process:
        wait_until((folder / "reached").exists)
        busy = psutil.Process(int((folder / "reached").read_text()))
        assert "dask" in busy.parent().cmdline()
        busy.parent().kill()
        errors = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 0, errors
    assert not busy.is_running() or busy.status() == psutil.STATUS_ZOMBIE

    for name in names:
        one, two, many = (figures(folder.result(name, out)) for out in ("one", "two", "many"))
        assert one == two == many
    found = outcomes(folder.result("levels", "many"))
    assert (found["s1/3.pgm"], found["s2/3.pgm"]) == ("crash", "timeout")
    assert found["s3/3.pgm"] not in ("crash", "timeout")

    def operations(out):
        per_image = (line for line in folder.log(out) if "image" in line)
        return sorted((e["algorithm"], e["event"], e["image"], e["outcome"]) for e in per_image)

    assert operations("many") == operations("one")


def test_workers_that_join_later_are_given_work():
    distributed = pytest.importorskip("distributed")
    options = {"processes": False, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        executor = ClusterExecutor(cluster.scheduler_address)
        assert executor.workers == 1
        cluster.scale(3)
        wait_until(lambda: executor.workers == 3)
        executor.close()
