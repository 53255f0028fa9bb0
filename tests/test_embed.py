"""Plugins whose one hook is `embed`."""

import subprocess
import sys
from textwrap import dedent, indent

import numpy as np
import pytest
from support import EMBEDDER, exported, figures, outcomes

import stand

TREE = """
[events.dim]
max_error = 0.9
fault = "brightness"
factor = [0.95, 0.8, 0.3]
"""
THREE_HOOKS = """
import numpy as np
from stand import hookimpl

class Grid:
    scores = "distance"

    @hookimpl
    def build_template(self, image):
        return image[:: len(image) // 4, :: image.shape[1] // 4, 0][:4, :4].ravel() - 128.0

    @hookimpl
    def set_base(self, templates):
        self.base = np.array(list(templates.values()))

    @hookimpl
    def recognize(self, template):
        return np.linalg.norm(self.base - template, axis=1)
"""


def embedder(folder, more=""):
    folder.write("plugins/grid.py", EMBEDDER.format(more=indent(dedent(more), "    ")))


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [("--faults", "tree.toml"), ("--all-pairs", "--images", "test_db")]
)
def test_one_hook_gives_the_figures_of_three(folder, options):
    folder.faces().write("tree.toml", TREE)
    folder.write("plugins/hooks.py", THREE_HOOKS)
    embedder(folder, "metric = 'euclidean'\nbatch_size = 5")
    folder.run(*options, "--far-max", 0.2, only=["grid", "hooks"])
    one, three = folder.result("grid"), folder.result("hooks")
    assert figures(one)[2:] == figures(three)[2:] and one.tar_table == three.tar_table
    assert (exported(one) == exported(three)).all()
    assert not list(folder.path.glob("results/grid.*.npy"))

    lines = len(folder.log())
    folder.run(*options, "--far-max", 0.2, only=["grid"])
    fresh = [line for line in folder.log()[lines:] if not {"cached", "check"} & line.keys()]
    assert {line["event"] for line in fresh} <= {"load", "set_base"}
    assert figures(folder.result("grid")) == figures(one)


def test_a_failure_in_a_batch_is_charged_to_its_own_image(folder):
    folder.people().levels("test_db", ann=[0, *range(20, 30)])
    embedder(
        folder,
        """
        metric = "euclidean"

        def look(self, images):
            levels = [image[0, 0, 0] for image in images]
            assert 22 not in levels
            if 25 in levels:
                ctypes.string_at(0)
        """,
    )
    folder.run(only=["grid"])
    failed = {k: v for k, v in outcomes(folder.result("grid")).items() if v != "success"}
    assert failed == {"ann/0.png": "no-template", "ann/22.png": "error", "ann/25.png": "crash"}


def test_a_plugin_gets_full_batches_in_the_one_worker_that_it_asks_for(folder):
    folder.faces(20, 18, 2, 10)
    embedder(
        folder,
        """
        workers, batch_size = 1, 16

        def look(self, images):
            with open("calls.txt", "a") as calls:
                print(os.getpid(), len(images), file=calls)
        """,
    )
    folder.stand("run", "--only", "grid", "--workers", 2, code=1)
    processes, sizes = np.loadtxt(folder / "calls.txt", int).T
    assert len(set(processes)) == 1 and sizes.max() == np.median(sizes) == 16


@pytest.mark.slow
def test_check_finds_an_answer_that_depends_on_its_batch(folder):
    embedder(folder)
    assert {finding.verdict for finding in stand.check("grid")} == {"pass"}
    embedder(folder, "def look(self, images):\n    images[0] //= len(images)")
    assert "batches" in {
        finding.check for finding in stand.check("grid") if finding.verdict == "fail"
    }


def test_a_wrong_number_of_rows_is_explained(folder):
    folder.people().write(
        "plugins/grid.py", EMBEDDER.format(more="").replace("in grids]", "in grids * 2]")
    )
    assert "row" in folder.run(only=["grid"], code=3).stderr


def test_the_worker_imports_only_numpy_and_pluggy():
    code = (
        "import sys; before = set(sys.modules); import stand.worker.loop; "
        "print(*{m.partition('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in imported if name[0] != "_"} <= {"numpy", "pluggy", "stand"}
