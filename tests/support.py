"""A user's working folder, with the real command line in it."""

import csv
import io
import json
import os
import re
import subprocess
import sys
import time
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from textwrap import dedent, indent
from unittest.mock import patch

import cv2
import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

import stand
from stand.cli import main
from stand.data.images.orl import orl_faces
from stand.evaluation.evaluation import Evaluations
from stand.jobs.exchange.formats import files

ROOT = Path(__file__).parents[1]
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")
PATIENCE = 500  # seconds for a command: it ends a hang, and is far above a slow machine's need
needs_onnx_runtime = pytest.mark.skipif(
    not find_spec("onnxruntime"), reason="ONNX Runtime has no wheel for this Python"
)

# An image of one grey level stands for that number, so a test can work out every score by hand.
LEVELS = '''
import ctypes, os, sys, time
from pathlib import Path
import numpy as np
from stand import Detection, NoTemplate, Unavailable, hookimpl

class Levels:
    """Nearness of grey levels."""

    @hookimpl
    def build_template(self, image):
        level = int(image[0, 0, 0])
{build}
        return level

    @hookimpl
    def set_base(self, templates, subjects):
{base}
        self.names, self.base = list(templates), np.array(list(templates.values()))

    @hookimpl
    def recognize(self, template):
        scores = -np.abs(self.base - template)
{recognize}
        return scores

    @hookimpl
    def compare(self, first, second):
        return -abs(first - second)
{more}
'''

# A vector of sixteen pixels. A test adds its own lines with `more`.
EMBEDDER = """
import ctypes, os, time
import numpy as np
from stand import hookimpl

class Grid:
    def look(self, images):
        pass

    @hookimpl
    def embed(self, images):
        self.look(images)
        grids = [i[:: len(i) // 4, :: i.shape[1] // 4, 0][:4, :4] for i in images]
        return [np.where(grid.any(), grid.ravel() - 128.0, np.nan) for grid in grids]
{more}
"""


class Folder:
    def __init__(self, path):
        self.path = path
        self.environment = {"HF_HUB_OFFLINE": "1", "PYTHONUTF8": "1"}

    def __truediv__(self, name):
        return self.path / name

    @contextmanager
    def start(self, *arguments, **options):
        with subprocess.Popen(
            [sys.executable, "-m", "stand", *map(str, arguments)],
            cwd=self.path,
            env=os.environ | self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def stand(self, *arguments, code=0, launch=False, **options):
        """The command line is called in this process, unless the test needs it launched."""
        if launch or options or "PYTHONPATH" in self.environment:
            with self.start(*arguments, **options) as process:
                out, err = process.communicate(timeout=PATIENCE)
            ended = process.returncode
        else:
            ended, out, err = self.call(*arguments)
        assert "Traceback" not in err, err
        assert ended == code, f"{arguments} ended with {ended}\n{out}{err}"
        return subprocess.CompletedProcess(arguments, code, out, err)

    def call(self, *arguments):
        """Gives the exit code and what was printed."""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in "12")
        with (
            chdir(self.path),
            patch.dict(os.environ, self.environment),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as ending,
        ):
            main(list(map(str, arguments)))
        return ending.value.code, *(stream.buffer.getvalue().decode() for stream in (out, err))

    def python(self, *arguments):
        command, environment = [sys.executable, *arguments], os.environ | self.environment
        return subprocess.check_output(command, cwd=self.path, env=environment, encoding="utf-8")

    def install(self, package):
        """With pip, but only for the commands of this folder."""
        site = self.path.with_name(f"{self.path.name}-site")
        self.python("-m", "pip", "install", *OFFLINE, "--target", site, package)
        self.environment["PYTHONPATH"] = str(site)
        return site

    def json(self, *arguments, code=0):
        return json.loads(self.stand(*arguments, "--json", code=code).stdout)

    def either(self, *arguments):
        """The JSON of a command that may pass or fail."""
        code, out, err = self.call(*arguments, "--json")
        assert code in (0, 1), err
        return json.loads(out)

    def refusal(self, *arguments):
        return self.stand(*arguments, code=2).stderr

    def run(self, *options, only=("levels",), code=0):
        return self.stand("run", *named(only), "--workers", 1, *options, code=code)

    def result(self, name="levels", out="results"):
        return stand.load(self / out / f"{name}.xml")

    def log(self, out="results"):
        lines = (self / out / "stand.log").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines]

    def write(self, name, content):
        path = self / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dedent(content).encode() if isinstance(content, str) else content)
        return path

    def level(self, name, level):
        return self.write(name, png(np.full((8, 8), level, np.uint8)))

    def levels(self, database, **people):
        for person, levels in people.items():
            for level in levels:
                self.level(f"{database}/{person}/{level}.png", level)

    def people(self):
        """Three enrolled people and a stranger, whom the levels plugin tells apart."""
        self.levels("reference_db", ann=[10], bob=[100], cy=[200])
        self.levels("test_db", ann=[11, 13], bob=[102, 104], cy=[205], stranger=[150])
        self.plugin()
        return self

    def plugin(self, name="levels", build="", base="", recognize="", more=""):
        """Write the levels plugin, with lines of the test's own in its hooks."""
        hooks = {"build": build, "base": base, "recognize": recognize}
        lines = {hook: indent(dedent(code), " " * 8) for hook, code in hooks.items()}
        source = LEVELS.format(**lines, more=indent(dedent(more), " " * 4))
        return self.write(f"plugins/{name}.py", source)

    def real_model(self, data):
        """Set up `sface` with a small real face model in the place of its own."""
        for part, name in (
            ("yunet", "detection_yunet_2023mar"),
            ("mobileface", "recognition_sface_2021dec"),
        ):
            self.write(f"models/face_{name}.onnx", next((data / part).glob("*.onnx")).read_bytes())
        self.write("stand.toml", "[algorithms.sface]\nfolder = 'models'")

    def faces(self, people=6, enrolled=5, references=1, shots=4):
        for (person, shot), data in orl().items():
            if person <= people and shot <= shots:
                side = "reference_db" if person <= enrolled and shot <= references else "test_db"
                self.write(f"{side}/s{person}/{shot}.pgm", data)
        return self


orl = cache(orl_faces)


def face(person=1, shot=1):
    return cv2.imdecode(np.frombuffer(orl()[person, shot], np.uint8), cv2.IMREAD_COLOR)


def png(image):
    return cv2.imencode(".png", image)[1].tobytes()


def named(algorithms):
    return [word for name in algorithms for word in ("--only", name)]


def outcomes(result):
    return {test.image: test.outcome for test in result.tests}


def exported(result):
    """Every score, test by test."""
    (file,) = stand.export_scores(result, f"{result.algorithm}-scores.csv")
    with file.open(encoding="utf-8", newline="") as lines:
        return np.array([float(row["score"]) for row in csv.DictReader(lines)])


def figures(result):
    """What must not depend on how, where or in how many goes a result was computed."""
    return (
        result.status,
        result.run.scores_file.split(".")[1],
        result.operating_points,
        result.sweeps,
        result.cmc,
        result.tests,
        result.fault_tree and replace(result.fault_tree, scores_file=None, tested_policies=()),
    )


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def mangled(text):
    """A strategy for `text` with a few characters cut out, repeated or replaced."""
    place = st.integers(0, len(text))
    insert = st.sampled_from(
        ["", "\n", " ", ",", ";", "\t", '"', "#", "-", "0", "1e999", "é", "[", "<"]
    )

    def edit(edits):
        changed = text
        for at, length, new in edits:
            changed = changed[:at] + new + changed[at + length :]
        return changed

    return st.lists(
        st.tuples(place, st.sampled_from([0, 1, 3, 40]), insert), min_size=1, max_size=3
    ).map(edit)


def checks(answer):
    """The status of each check of a decision, by its code. `answer` is a record or its JSON."""
    if isinstance(answer, dict):
        return {check["code"]: check["status"] for check in answer["decision"]["checks"]}
    return {check.code: check.status for check in answer.decision.checks}


def facts(answer, code):
    return next(vars(check.facts) for check in answer.decision.checks if check.code == code)


def evaluation(result):
    return Evaluations().of(result.recognition_runs[0])


def read_scores(path, columns=None, key=None):
    (scores,) = files.read_scores(path, files.Reading(columns, key)).values()
    return scores


def errors(answer, rates=None):
    """False rejects of the genuine trials, and false accepts of the impostor trials.

    They are as measured, or at the threshold that was given.
    """
    point = answer.results[0].operating_point(rates) if rates else answer.decision.measured
    return point.false_rejects, point.genuine_trials, point.false_accepts, point.impostor_trials


def crowd(seed, people, noise=0.75, attempts=False):
    """Vectors and labels: each person has two references and six tests, in two attempts."""
    rng, owners = np.random.default_rng(seed), np.arange(people).repeat(8)
    vectors = rng.normal(size=(people, 32))[owners] + noise * rng.normal(size=(len(owners), 32))
    place = np.arange(len(owners)) % 8
    labels = pd.DataFrame({"image": [f"{n}.jpg" for n in range(len(owners))], "subject": owners})
    labels["role"] = np.where(place < 2, "reference", "test")
    return vectors, labels.assign(attempt=np.where(place < 5, "a", "b")) if attempts else labels


def clip(path, levels, per_second=4):
    path.parent.mkdir(parents=True, exist_ok=True)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"FFV1"), per_second, (16, 16))
    for level in levels:
        writer.write(np.full((16, 16, 3), level, np.uint8))
    writer.release()
    return path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def blocks(page, language):
    """The code of a page of the manual."""
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)
