"""A cached run gives the figures of one with no cache, whatever has changed."""

import gzip
import json
import os
import sqlite3
import sys
from contextlib import closing
from unittest.mock import patch

import psutil
import pytest
from support import figures, wait_until

import stand
from stand.store import log

TREE = "[events.dim]\nmax_error = 0.1\nfault = 'dimmer'"
DIMMER = """
from stand import hookimpl

@hookimpl
def perturb(image):
    from ._lib.amount import VALUE
    return image // (1 + 9 * VALUE)
"""
PROGRAM = """
import json, sys
from weights import VALUE

for line in sys.stdin:
    request = json.loads(line)
    result = len(open(request["path"], "rb").read()) if "path" in request else None
    if request["hook"] == "set_base":
        base = list(request["templates"].values())
    elif request["hook"] == "recognize":
        result = [VALUE - abs(each - request["template"]) for each in base]
    print(json.dumps({"result": result}), flush=True)
"""
READ = "int(Path({}).read_text().split()[-1])"
# The file that changes, what reads its number inside `recognize`, and the plugin's constructor.
CHANGES = {
    "helper package": ("plugins/_lib/deep.py", "from ._lib.deep import VALUE", ""),
    "sibling plugin": ("plugins/sibling.py", "from .sibling import VALUE", ""),
    "file beside it": (
        "plugins/w.txt",
        "VALUE = " + READ.format("Path(__file__).with_name('w.txt')"),
        "",
    ),
    "default": ("w.txt", "VALUE = " + READ.format("self.given"), "given='w.txt'"),
    "folder": (
        "w/1.txt",
        "VALUE = " + READ.format("next(Path(self.given).iterdir())"),
        "given='w'",
    ),
    "dict": ("w.txt", "VALUE = " + READ.format("self.given['a']"), "given={'a': 'w.txt'}"),
    "library": (
        "site-packages/vendor.py",
        "sys.path.append('site-packages'); from vendor import VALUE",
        "",
    ),
    "library's data": (
        "site-packages/w.txt",
        "VALUE = " + READ.format("'site-packages/w.txt'"),
        "",
    ),
}


def rerun(folder, *options, only=("levels",), code=0):
    """Run with the cache, check that against a run without, and give what the first said."""
    said = folder.run(*options, only=only, code=code).stderr
    folder.run(*options, "--no-cache", "--out", "fresh", only=only, code=code)
    assert figures(folder.result(only[0])) == figures(folder.result(only[0], "fresh"))
    return said


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_a_file_that_one_image_needs_is_seen(folder, change):
    """Only one image's score moves, so it is not left to the answers that are checked by chance."""
    name, reading, parameter = CHANGES[change]
    more = f"def __init__(self, {parameter}):\n    self.given = given" if parameter else ""
    folder.people().plugin(recognize=f"{reading}\nscores -= VALUE * (template == 205)", more=more)
    folder.write(name, "VALUE = 0")
    folder.run()
    before = folder.result().operating_point().threshold
    folder.write(name, "VALUE = 10")
    with patch("stand.engine.step.Step._check"):
        rerun(folder)
    assert folder.result().operating_point().threshold == before - 5


def test_a_file_that_only_native_code_reads_is_seen_in_the_answers(folder):
    reading = "import cv2\nscores += cv2.imread('weights.png')[0, 0, 0]"
    folder.people().plugin(recognize=reading)
    folder.level("weights.png", 0)
    folder.run()
    assert "changed" not in folder.run().stderr
    folder.level("weights.png", 5)
    assert "levels has changed: its answer for" in rerun(folder)
    assert folder.result().operating_point().threshold == -22.5


@pytest.mark.slow
def test_a_perturbations_helper_cannot_keep_a_pass(folder):
    folder.people().write("plugins/dimmer.py", DIMMER)
    folder.write("tree.toml", TREE)
    folder.write("plugins/_lib/amount.py", "VALUE = 0")
    folder.run("--faults", "tree.toml")
    folder.write("plugins/_lib/amount.py", "VALUE = 1")
    assert "amount.py changed" in rerun(folder, "--faults", "tree.toml", code=1)


@pytest.mark.slow
def test_a_programs_own_modules_count_even_when_it_no_longer_starts(folder):
    folder.faces().write("vendor/matcher.py", PROGRAM)
    program = json.dumps([sys.executable, "-B", "vendor/matcher.py"])
    folder.write("stand.toml", f"[algorithms.command]\nprogram = {program}")
    folder.write("vendor/weights.py", "VALUE = 0")
    folder.run(only=["command"], code=1)
    folder.write("vendor/weights.py", "VALUE = 7")
    assert "has changed" in rerun(folder, only=["command"], code=1)
    folder.write("vendor/weights.py", "import no_such_module")
    folder.run(only=["command"], code=3)


def test_an_algorithm_that_is_not_repeatable_is_not_called_changed(folder):
    folder.people().plugin(recognize="scores = scores + np.random.default_rng().random(3)")
    folder.run()
    first, said = folder.result(), folder.run().stderr
    assert said.count("is not repeatable") == 1 and "has changed" not in said
    assert figures(folder.result()) == figures(first)


def test_new_files_that_the_plugin_never_reads_cost_nothing(folder):
    folder.people().plugin(build="open('notes.txt', 'a').close()\nfrom . import _lib")
    folder.write("plugins/_lib/__init__.py", "")
    folder.run()
    folder.plugin("other")
    folder.write("notes.txt", "more")
    os.utime(folder / "plugins/_lib/__init__.py")
    lines = len(folder.log())
    folder.run()
    made = [line for line in folder.log()[lines:] if "image" in line and "cached" not in line]
    assert 3 <= len(made) <= 9 and all(line["check"] for line in made)


def test_a_damaged_entry_is_worked_out_again(folder):
    folder.people().run()
    with closing(sqlite3.connect(folder / "results/cache/work.sqlite")) as database, database:
        for key, value in database.execute("SELECT key, value FROM entries").fetchall():
            if key.startswith("built") and b"K\xcd." in value:  # the pickled template 205
                changed = value.replace(b"K\xcd.", b"K\x0b.")
                database.execute("UPDATE entries SET value = ? WHERE key = ?", (changed, key))
    assert "Damaged cache entries were worked out again: 1" in rerun(folder)


def test_the_cache_is_shown_and_pruned_from_its_oldest_work(folder):
    folder.people().plugin("old", build="return np.full(50_000, level)", recognize="")
    folder.write(
        "plugins/old.py",
        (folder / "plugins/old.py")
        .read_text()
        .replace("self.base - template)", "self.base - template)[:, 0]"),
    )
    folder.run(only=["old"])
    folder.run()
    use = stand.cache()
    assert [share.algorithm for share in use.shares] == [
        "photos",
        "old",
        "levels",
    ] and use.bytes > 3e6
    assert "levels" in folder.stand("cache").stdout
    folder.write("stand.toml", "cache_limit = '1MB'")
    folder.run()
    assert [share.algorithm for share in stand.cache().shares] == ["levels"]
    assert stand.cache().bytes < 1e6 and "more cache than" in folder.run(only=["old"]).stderr
    assert folder.json("cache", "--limit", "1MB")["freed"] > 3e6
    assert (
        "Freed" in folder.stand("cache", "--clear").stdout and folder.result().status == "complete"
    )
    assert "cache_limit" in folder.refusal("cache", "--limit", "lots")


def test_a_large_log_is_packed_away_whole(folder):
    folder.people().run()
    before = (folder / "results/stand.log").read_bytes()
    with patch.object(log, "MOST_BYTES", 100):
        assert "had grown large" in folder.run().stderr
    folder.stand("cache", "--clear")
    (packed,) = folder.path.glob("results/logs/*.gz")
    assert gzip.decompress(packed.read_bytes()) == before


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs POSIX sessions")
@pytest.mark.parametrize("killed", [False, True])
def test_a_child_in_a_session_of_its_own_ends_with_the_run(folder, killed):
    start = f"""
    import subprocess
    command = [sys.executable, "-c", "import time; time.sleep(200)"]
    child = subprocess.Popen(command, start_new_session=True)
    Path("pid.part").write_text(str(child.pid))
    Path("pid.part").rename("pid")
    time.sleep({200 * killed})
    """
    folder.people().plugin(base=start)
    with folder.start("run", "--only", "levels", "--workers", 1) as process:
        wait_until((folder / "pid").exists)
        if not killed:
            process.communicate()
    pid = int((folder / "pid").read_text())
    wait_until(lambda: not is_running(pid), 20)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
