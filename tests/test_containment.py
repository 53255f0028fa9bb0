"""A plugin that fails costs only itself."""

import json

import psutil
import pytest
from support import checks, clip, outcomes, wait_until

CLEAN = {
    "ann/11.png": "success",
    "ann/13.png": "success",
    "bob/102.png": "success",
    "bob/104.png": "success",
    "cy/205.png": "success",
    "stranger/150.png": "success",
}


def test_plugins_that_cannot_load_are_explained_and_the_others_run(folder):
    good = folder.people().plugin().read_text()
    broken = {
        "raises": ("1 / 0", "ZeroDivisionError: division by zero (raises.py, line 1)"),
        "exits": ("import sys; sys.exit(0)", "sys.exit(0)"),
        "dies": ("import os; os._exit(0)", "exited with code 0"),
        "syntax": ("def f(:", "SyntaxError"),
        "needy": ("import not_on_this_machine", 'needs the module "not_on_this_machine"'),
        "misspelt": (good.replace("def recognize", "def recognise"), 'Did you mean "recognize"?'),
        "omits": (
            good.partition("    @hookimpl\n    def recognize")[0],
            "lacks the hook recognize",
        ),
        "bare": (good.replace("@hookimpl", ""), "Put @stand.hookimpl above it"),
        "argument": (good.replace("(self, image)", "(self, img)"), 'asks for "img"'),
        "twin": (good, "share one name"),
    }
    for name, (source, _) in broken.items():
        folder.write(f"plugins/{name}.py", source)
    folder.write("plugins/twin/__init__.py", good)
    done = folder.run(only=[*broken, "levels"], code=3)
    for name, (_, cause) in broken.items():
        result = folder.result(name)
        assert result.status == "failed" and cause in result.reason
        assert f"{name} is not ranked. {result.reason}" in done.stdout
    assert outcomes(folder.result()) == CLEAN


@pytest.mark.parametrize("hook", ["build", "recognize"])
def test_each_failure_is_charged_to_its_own_image(folder, hook):
    folder.people().levels("test_db", ann=[14, 15, 16, 17, 18])
    accident = """
        level = LEVEL
        if level == 14: raise KeyError("oops")
        if level == 15: ctypes.string_at(0)
        if level == 16: os._exit(0)
        if level == 17: ctypes.PyDLL(None).sleep(600) if os.name == "posix" else time.sleep(600)
        if level == 18: sys.exit(1)
    """
    folder.plugin(**{hook: accident.replace("LEVEL", "level" if hook == "build" else "template")})
    folder.run("--timeout", 3)
    failed = {14: "error", 15: "crash", 16: "crash", 17: "timeout", 18: "error"}
    failed = {f"ann/{level}.png": kind for level, kind in failed.items()}
    result = folder.result()
    assert outcomes(result) == CLEAN | failed
    assert result.operating_point().frr == 5 / 10
    operation = "build_template" if hook == "build" else "recognize"
    logged = {(s["event"], s["image"], s["outcome"]) for s in folder.log() if "message" in s}
    assert logged == {(operation, image, kind) for image, kind in failed.items()}


@pytest.mark.slow
def test_the_timeout_also_bounds_import_and_set_base(folder):
    folder.people().plugin("trains", base="time.sleep(600)")
    folder.write("plugins/imports.py", "import time; time.sleep(600)")
    folder.run("--timeout", 2, only=["imports", "levels", "trains"], code=3)
    assert "could not be loaded: no answer within 2 s" in folder.result("imports").reason
    assert "failed in set_base: no answer within 2 s" in folder.result("trains").reason
    assert outcomes(folder.result()) == CLEAN


@pytest.mark.slow
def test_an_algorithm_that_keeps_crashing_is_given_up(folder):
    folder.people().levels("test_db", ann=range(20, 60))
    folder.plugin("crashes", recognize="os._exit(9)")
    folder.run(only=["crashes", "levels"], code=3)
    assert "10 crashes or timeouts in a row" in folder.result("crashes").reason
    assert folder.result().status == "complete"


def test_a_subject_whose_reference_is_refused_stays_enrolled(folder):
    folder.people().plugin(build="if level == 10: raise NoTemplate('no face found')")
    folder.run()
    result = folder.result()
    rejected = dict.fromkeys(["ann/11.png", "ann/13.png"], "false-reject")
    assert outcomes(result) == CLEAN | rejected
    assert [(f.role, f.kind, f.count) for f in result.failures] == [("reference", "no-template", 1)]
    pairs = result.operating_point("per-pair")
    assert (pairs.frr, pairs.fnmr) == (2 / 5, 0)


def test_a_doubtful_answer_is_invalid_and_never_a_hit(folder):
    answers = [
        "[float('nan'), 0, 0]",
        "[float('inf'), -90, -90]",
        "{'ann/10.png': float('-inf')}",
        "'ann'",
        "['0', '-90', '-90']",
        "{'ann': 0}",
        "[0, -90]",
        "np.zeros((3, 3))",
        "None",
    ]
    levels = range(20, 20 + len(answers))
    folder.people().levels("test_db", ann=levels)
    lines = [f"if template == {n}: return {a}" for n, a in zip(levels, answers, strict=True)]
    folder.plugin(recognize="\n".join(lines))
    folder.run(code=1)
    result = folder.result()
    assert outcomes(result) == CLEAN | {f"ann/{level}.png": "invalid" for level in levels}
    assert result.cmc[-1].rate == 5 / 14


def test_one_score_for_everything_gives_no_threshold_and_no_rank(folder):
    folder.people().plugin(recognize="scores = np.ones(3)")
    folder.run(code=1)
    assert checks(folder.json("compare", code=1))["threshold"] == "fail"
    result = folder.result()
    assert result.operating_point().threshold is None
    assert "no usable threshold" in result.operating_point().reason
    assert result.cmc[0].rate == 0


def test_distances_must_be_declared_and_then_keep_their_own_units(folder):
    folder.people().plugin("silent", recognize="scores = -scores")
    folder.plugin("declared", recognize="scores = -scores", more="scores = 'distance'")
    notices = folder.run(only=["declared", "levels", "silent"]).stderr
    assert [line[:6] for line in notices.splitlines() if "look inverted" in line] == ["silent"]
    # The worst genuine distance is 5, the best impostor's 50.
    assert folder.result("declared").operating_point().threshold == 27.5
    assert folder.result().operating_point().threshold == -27.5
    assert outcomes(folder.result("declared")) == CLEAN


def test_writing_into_an_argument_reaches_no_other_call(folder):
    folder.people()
    folder.write(
        "plugins/vandal.py",
        """
        import numpy as np
        from stand import hookimpl

        base = []

        @hookimpl
        def build_template(image):
            template = np.array([float(image[0, 0, 0])])
            image[:] = 0
            return template

        @hookimpl
        def set_base(templates):
            for template in templates.values():
                base.append(template[0])
                template[:] = 0

        @hookimpl
        def recognize(template):
            scores = -np.abs(np.array(base) - template[0])
            template[:] = 0
            return scores

        @hookimpl
        def compare(first, second):
            first -= second
            second[:] = 0
            return -abs(first[0])
        """,
    )
    tree = '[events.dim]\nmax_error = 0\nfault = "brightness"\nfactor = [1, 0.99, 0.98]'
    folder.run("--faults", folder.write("faults.toml", tree), only=["vandal"])
    assert outcomes(folder.result("vandal")) == CLEAN
    pairs = ["ann/11.png,ann/13.png", "ann/11.png,bob/102.png", "bob/102.png,ann/13.png"]
    folder.write("pairs.csv", "\n".join(["first,second", *pairs]))
    folder.run("--pairs", "pairs.csv", "--images", "test_db", only=["vandal"])
    assert sorted(pair.score for pair in folder.result("vandal").extremes) == [-91, -89, -2]


def test_printing_and_colour_codes_leave_every_output_valid(folder):
    noisy = r"""
        print("stand-done"); os.write(1, b"\xff\x00 native\n")
        if level == 13: raise RuntimeError("\x1b[31mred\x00\ud800")
    """
    folder.people().plugin(build=noisy)
    done = folder.run("--json")
    assert json.loads(done.stdout)["winner"] == "levels" and "\x1b" not in done.stderr
    assert "\\x1b[31mred\\x00" in folder.result().failures[0].example
    assert "stand-done" in {line.get("text") for line in folder.log()}


def test_the_test_is_blind_and_the_users_files_are_safe(folder):
    source = folder.people().plugin(build="print(path); path.write_bytes(b'')")
    source.write_text(source.read_text().replace("(self, image)", "(self, image, path)"))
    before = {path: path.read_bytes() for path in folder.path.glob("*_db/*/*")}
    folder.run()
    paths = [line["text"] for line in folder.log() if line["event"] == "output"]
    assert len(paths) == 9 and not any("_db" in path for path in paths)
    assert before == {path: path.read_bytes() for path in before}


@pytest.mark.slow
def test_no_worker_and_nothing_it_started_outlives_a_killed_stand(folder):
    busy = """
        import subprocess
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        Path("busy").touch()
        ctypes.PyDLL(None).sleep(600) if os.name == "posix" else time.sleep(600)
    """
    folder.people().plugin(build=busy)
    with folder.start("run", "--only", "levels", "--workers", 2) as process:
        wait_until((folder / "busy").exists)
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()

    def gone(member):
        try:
            return member.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len(family) >= 3
    wait_until(lambda: all(map(gone, family)))


@pytest.mark.parametrize(
    ("library", "function", "options"),
    [("av", "open", ["--attempts", "videos"]), ("cv2", "cvtColor", [])],
)
def test_an_error_of_the_stands_reader_is_not_laid_on_the_file(folder, library, function, options):
    """As when a new version of a library no longer takes an argument."""
    clip(folder.people() / "test_db/ann/walk.avi", [11, 12])
    folder.write("site/sitecustomize.py", f"import {library}; {library}.{function} = lambda: 0")
    folder.environment["PYTHONPATH"] = str(folder / "site")
    message = folder.run(*options, code=2).stderr
    assert "an error of its own" in message and "TypeError" in message
    assert "damaged" not in message and "in common" not in message


def test_where_no_test_can_be_read_the_cause_is_named(folder):
    for test in (folder.people() / "test_db").rglob("*.png"):
        test.write_bytes(test.read_bytes()[:40])
    assert "cut short" in folder.run(code=2).stderr.splitlines()[-1]


def test_an_installed_plugins_error_names_its_own_file_and_line(folder):
    folder.people().plugin(build="import json; level == 11 and json.loads('{')")
    (site := folder / "site-packages").mkdir()
    (folder / "plugins/levels.py").rename(site / "vendor.py")
    folder.write("site-packages/vendor-1.dist-info/METADATA", "Name: vendor\nVersion: 1\n")
    folder.write(
        "site-packages/vendor-1.dist-info/entry_points.txt", "[stand.algorithms]\nlevels = vendor"
    )
    folder.environment["PYTHONPATH"] = str(site)
    assert "(vendor.py, line 13)" in folder.run().stderr
    assert any("(vendor.py, line 13)" in line.get("message", "") for line in folder.log())
