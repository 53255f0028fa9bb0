"""Stopping a run, carrying on, and never paying twice or trusting stale work."""

import math
import os
import random
import signal
import time

import pytest
from support import PATIENCE, figures, outcomes, wait_until

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")

TREE = """
[events.dim]
max_error = 0.5
fault = "brightness"
factor = [0.99, 0.9]
"""
SLOW_AND_HELD = """
time.sleep(0.01)
while Path(f"hold-{level}").exists():
    Path("held").touch()
    time.sleep(0.01)
"""
MID_CLEAN_RUN, LATE_IN_THE_TREE = 125, 219  # grey levels; only a dimmed image has the second


def crowd(folder):
    """Enough slow work to be stopped in the middle of."""
    for person in range(12):
        levels = range(20 * person + 1, 20 * person + 9)
        folder.levels("reference_db", **{f"p{person}": [20 * person]})
        folder.levels("test_db", **{f"p{person}": levels})
    folder.plugin(build=SLOW_AND_HELD)
    folder.write("tree.toml", TREE)
    return "run", "--only", "levels", "--faults", "tree.toml", "--workers", 2


def hold(folder, level):
    """No run gets past this level until the file goes, so a test never races a run to its end."""
    return folder.write(f"hold-{level}", "")


def log_size(folder):
    log = folder / "results/stand.log"
    return log.stat().st_size if log.exists() else 0


def fresh_calls(folder, *options, **keywords):
    """Run again, and give the images on which each hook was really called."""
    (folder / "results/stand.log").unlink()
    folder.run(*options, **keywords)
    calls = {}
    for line in folder.log():
        if line["event"] not in ("load", "set_base") and not {"cached", "check"} & line.keys():
            calls.setdefault(line["event"], set()).add(line.get("image"))
    return calls


@pytest.mark.slow
def test_a_run_killed_at_random_moments_ends_with_the_uninterrupted_figures(folder):
    command, rng = crowd(folder), random.Random(0)
    folder.stand(*command, "--out", "whole")
    barrier, held = hold(folder, LATE_IN_THE_TREE), folder / "held"
    # A run that finds all its work up to the hold in the cache flushes no new log line.
    for new_log_bytes in (1, 1, 1, math.inf):
        enough = log_size(folder) + new_log_bytes
        held.unlink(missing_ok=True)
        with folder.start(*command) as process:
            wait_until(lambda enough=enough: held.exists() or log_size(folder) >= enough)
            time.sleep(rng.uniform(0.1, 0.5))
            assert process.poll() is None
            process.kill()
    barrier.unlink()
    folder.stand(*command)
    assert figures(folder.result()) == figures(folder.result(out="whole"))
    assert any(line.get("cached") for line in folder.log())
    assert not list((folder / "results").glob(".*.part"))


@posix_only
@pytest.mark.slow
def test_ctrl_c_says_how_to_carry_on_and_charges_no_image(folder):
    command, barrier = crowd(folder), hold(folder, MID_CLEAN_RUN)
    with folder.start(*command, start_new_session=True) as process:
        wait_until(lambda: (folder / "held").exists() and log_size(folder) > 5000)
        os.killpg(process.pid, signal.SIGINT)
        errors = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 130
    assert "The same command carries on" in errors and "Traceback" not in errors
    barrier.unlink()
    folder.stand(*command)
    assert {line["outcome"] for line in folder.log()} == {"ok"}
    assert any(line.get("cached") for line in folder.log() if line["event"] == "build_template")


@posix_only
@pytest.mark.parametrize("most_bytes", [8_000, 110_000, 200_000])
@pytest.mark.slow
def test_a_full_disk_is_a_message_and_the_same_command_carries_on(folder, most_bytes):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    command = crowd(folder)
    folder.plugin()
    folder.stand(*command, "--out", "whole")
    assert "carr" in folder.stand(*command, code=2, preexec_fn=limit).stderr
    folder.stand(*command)
    assert figures(folder.result()) == figures(folder.result(out="whole"))
    assert {line["outcome"] for line in folder.log()} == {"ok"}


@pytest.mark.slow
def test_two_runs_into_one_folder_take_turns(folder):
    command, barrier = crowd(folder), hold(folder, MID_CLEAN_RUN)
    with folder.start(*command) as first:
        wait_until((folder / "held").exists)
        with folder.start(*command) as second:
            assert "Another run is writing" in second.stderr.readline()
            assert first.poll() is None
            barrier.unlink()
            answers = [run.communicate(timeout=PATIENCE)[0] for run in (first, second)]
    assert first.returncode == second.returncode == 0
    assert answers[0].splitlines()[-1] == answers[1].splitlines()[-1]
    (earlier,) = (folder / "results/history").glob("*.xml")
    assert figures(folder.result(earlier.stem, "results/history")) == figures(folder.result())


@pytest.mark.slow
def test_only_new_work_is_done(folder):
    folder.people().write("tree.toml", TREE)
    folder.run("--faults", "tree.toml")
    first = folder.result()
    assert fresh_calls(folder, "--faults", "tree.toml") == {}
    assert figures(folder.result()) == figures(first)
    again, before = ({t.operation: t for t in r.timings} for r in (folder.result(), first))
    assert again.keys() == before.keys()
    assert all(again[hook] == before[hook] for hook in ("build_template", "recognize"))

    folder.level("test_db/ann/new.png", 12)
    new = {"ann/new.png"}
    assert fresh_calls(folder) == {"build_template": new, "recognize": new}

    folder.level("reference_db/dee/1.png", 151)
    calls = fresh_calls(folder, code=1)  # the stranger is now taken for dee
    assert calls["build_template"] == {"dee/1.png"} and len(calls["recognize"]) == 7
    assert len(fresh_calls(folder, "--no-cache", code=1)["build_template"]) == 11


@pytest.mark.slow
def test_a_change_to_anything_that_an_answer_depends_on_is_seen(folder):
    """Each step moves the scores by another amount, which the threshold must follow."""
    more = """
        model_files = ["weights.txt"]
        def __init__(self, bonus: int = 0):
            from ._helper import EXTRA
            self.bonus = bonus + EXTRA + int(Path("weights.txt").read_text())
    """
    folder.people().plugin(recognize="scores += self.bonus", more=more)
    changes = [
        ("weights.txt", "0", 0),
        ("weights.txt", "1", 1),
        ("plugins/_helper.py", "EXTRA = 2", 3),
        ("stand.toml", "[algorithms.levels]\nbonus = 4", 7),
    ]
    folder.write("plugins/_helper.py", "EXTRA = 0")
    for name, text, moved in changes:
        folder.write(name, text)
        folder.run()
        assert folder.result().operating_point().threshold == -27.5 + moved

    folder.plugin(recognize="scores -= self.bonus", more=more)
    folder.run()
    assert folder.result().operating_point().threshold == -27.5 - 7

    photo = folder / "test_db/ann/11.png"
    stamp = photo.stat()
    folder.level("test_db/ann/11.png", 60)
    os.utime(photo, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    folder.run()
    assert outcomes(folder.result())["ann/11.png"] == "false-reject"


def test_an_error_is_tried_again_because_it_may_be_the_machines(folder):
    folder.people().plugin(build="assert level != 11 or Path('mended').exists()")
    folder.run()
    assert outcomes(folder.result())["ann/11.png"] == "error"
    folder.write("mended", "")
    folder.run()
    assert outcomes(folder.result())["ann/11.png"] == "success"


def test_a_damaged_cache_is_named_with_the_mend(folder):
    folder.people().run()
    folder.write("results/cache/work.sqlite", b"not a database" * 100)
    assert "no result depends on it" in folder.refusal("run", "--only", "levels")
