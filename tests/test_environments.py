"""Plugins in a Python of their own."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from support import EMBEDDER, figures

import stand

needs_index = pytest.mark.slow
USES_VENDOR = "import vendor\nscores += vendor.BONUS"


def wheel(folder, bonus):
    """A library whose version is its bonus. Gives a requirement for it."""
    path, info = folder / f"vendor-{bonus}-py3-none-any.whl", f"vendor-{bonus}.dist-info"
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("vendor.py", f"BONUS = {bonus}\n__version__ = '{bonus}'")
        file.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: vendor\nVersion: {bonus}")
        file.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any"
        )
        file.writestr(f"{info}/RECORD", "")
    return f"vendor @ {path.as_uri()}"


def declare(plugin, *requirements):
    block = f"# /// script\n# dependencies = {list(requirements)}\n# ///\n"
    plugin.write_text(block + plugin.read_text(encoding="utf-8"), encoding="utf-8")


def libraries(result):
    return {library.name: library.value for library in result.plugin.libraries}


@needs_index
def test_each_way_to_declare_builds_an_environment_once_and_again_after_a_change(folder):
    folder.people()
    source, first = folder.plugin("script", recognize=USES_VENDOR).read_text(), wheel(folder, 1)
    declare(folder / "plugins/script.py", first)
    for name in ("listed/__init__.py", "project/__init__.py", "toml.py"):
        folder.write(f"plugins/{name}", source)
    folder.write("plugins/listed/requirements.txt", f"# Ours\r\n\r\n{first}  # pinned\r\nstand\r\n")
    folder.write("plugins/project/pyproject.toml", f"[project]\ndependencies = ['{first}']")
    folder.write("stand.toml", f"[environments.toml]\nrequires = ['{first}']")
    names = ["listed", "project", "script", "toml"]
    assert "not built yet" in folder.run("--no-install", only=names, code=3).stderr
    assert not (folder / ".stand").exists()
    assert folder.run(only=names).stderr.count("installing vendor @") == 1
    assert {folder.result(name).operating_point().threshold for name in names} == {-26.5}
    assert "installing" not in folder.run("--no-install", only=names).stderr
    folder.write("stand.toml", f"[environments.toml]\nrequires = ['{wheel(folder, 2)}']")
    assert "installing" in folder.run(only=["toml"]).stderr
    assert folder.result("toml").operating_point().threshold == -25.5
    assert libraries(folder.result("toml"))["vendor"] == "2"


@needs_index
def test_an_environment_that_cannot_be_built_costs_that_plugin_alone(folder):
    declare(folder.people().plugin("impossible"), "numpy<1.22", "numpy>2")
    folder.run(only=["impossible", "levels"], code=3)
    assert "unsatisfiable" in folder.result("impossible").reason
    assert folder.result().status == "complete"


def test_needs_that_the_stand_already_meets_build_nothing(folder):
    declare(folder.people().plugin(), "numpy>=1", "stand>=0.1", "absent; python_version < '3'")
    folder.run("--no-install")
    assert libraries(folder.result())["python"] == sys.version.split()[0]


def test_faults_of_a_declaration_are_named(folder):
    folder.people()
    for table, cause in (
        ("[environments.level]\npython = 'x'", "names no algorithm"),
        ("[environments.levels]\npython = 'x'\nrequires = []", "give either python"),
    ):
        folder.write("stand.toml", table)
        assert cause in folder.refusal("run")
    folder.write("stand.toml", "[environments.levels]\npython = 'nowhere/python'")
    assert "there is no Python at nowhere" in folder.run(code=3).stderr
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "bare"], check=True)
    folder.write("stand.toml", "[environments.levels]\npython = 'bare'")
    assert "No module named 'numpy'" in folder.run(code=3).stderr


@pytest.fixture(params=["numpy alone", "old"])
def interpreter(request, tmp_path_factory):
    if request.param == "old":
        return os.environ.get("STAND_TEST_PYTHON") or pytest.skip("STAND_TEST_PYTHON is not set")
    home = tmp_path_factory.mktemp("python")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    site = next(home.rglob("site-packages"))
    for path in Path(np.__file__).parents[1].glob("numpy*"):
        (site / path.name).symlink_to(path)
    return str(home)


@pytest.mark.slow
def test_an_existing_python_with_numpy_alone_gives_the_same_figures(folder, interpreter):
    more = """
    def __init__(self, bonus: float = 0.0, shape: tuple = ()):
        assert (type(bonus), shape) == (float, (1, 2))
    """
    folder.people().plugin(build="assert level != 13", more=more)
    folder.write("tree.toml", "[events.dim]\nmax_error = 0.5\nfault = 'brightness'\nfactor = 0.9")
    folder.write("plugins/grid.py", EMBEDDER.format(more="    metric = 'euclidean'"))
    settings = "[algorithms.levels]\nbonus = 1\nshape = [1, 2]\n"
    names, options = ["grid", "levels"], ("--faults", "tree.toml")
    folder.write("stand.toml", settings)
    folder.run(*options, "--out", "shared", only=names)
    own = "".join(f"[environments.{name}]\npython = '{interpreter}'\n" for name in names)
    folder.write("stand.toml", settings + own)
    folder.run(*options, only=names)
    for name in names:
        assert figures(folder.result(name)) == figures(folder.result(name, "shared"))
    used = libraries(folder.result())
    assert interpreter in used["python"] and "pluggy" not in used
    assert {finding.verdict for finding in stand.check("grid")} == {"pass"}
    folder.write("stand.toml", own + "[algorithms.levels]\nbonus = 'much'")
    assert "must be of the type float" in folder.run(code=3).stderr


@pytest.mark.parametrize("library", ["deepface", "facenet-pytorch", "insightface"])
def test_a_ready_plugin_declares_its_library_and_names_its_licence(folder, library):
    folder.stand("new", "theirs", "--from", library)
    source = (folder / "plugins/theirs.py").read_text(encoding="utf-8")
    compile(source, "theirs.py", "exec")
    assert "licence" in source
    (problem,) = [
        f.explanation for f in stand.check("theirs", install=False) if f.verdict == "fail"
    ]
    assert f"asks for {library}" in problem
