"""The core works without its jobs, and each option is declared once."""

import inspect
import shutil

import pytest
from support import ROOT

import stand
from stand.api.public import declaration_of, setting_of
from stand.project.settings import DECLARED

JOBS = [path.parent.name for path in (ROOT / "stand/jobs").glob("*/__init__.py")]


@pytest.mark.slow
def test_the_three_main_uses_work_without_the_folders_of_the_jobs(folder, tmp_path_factory):
    tree = folder.write("t.toml", "[events.dim]\nmax_error = 0.9\nfault = 'noise'\nsigma = 1")
    folder.faces().run(*(terms := ("--far-max", "20%")), "--faults", tree, only=["lbp"])
    stand.quality(), stand.audit(detector="none")  # whose findings the page would show
    home = tmp_path_factory.mktemp("less")
    shutil.copytree(ROOT / "stand", home / "stand")
    for job in JOBS:
        shutil.rmtree(home / "stand/jobs" / job)
    shutil.copytree(ROOT / "plugins", home / "plugins")
    folder.environment["PYTHONPATH"] = str(home)
    folder.run(*terms, only=["lbp"])
    for command in ("compare", "threshold lbp --far 20%"):
        assert "lbp at threshold" in folder.stand(*command.split()).stdout
    (page := folder / "results/report.html").unlink()
    folder.stand("report")
    assert "lbp at threshold" in page.read_text("utf-8")
    assert "No such command" in folder.refusal("quality")


def test_a_run_imports_only_the_hooks_and_commands_of_jobs_that_it_does_not_use(folder):
    code = "import stand, sys; stand.run(only='levels'); print(*sys.modules)"
    loaded = [name for name in folder.people().python("-c", code).split() if ".jobs." in name]
    assert loaded and max(name.count(".") for name in loaded) == 2


def test_every_parameter_has_a_declaration_and_every_setting_is_in_the_manual():
    functions = filter(inspect.isfunction, (getattr(stand, name) for name in stand.__all__))
    parameters = [
        parameter
        for function in functions
        if function is not stand.load
        for parameter in inspect.signature(function).parameters.values()
    ]
    assert all(declaration_of(each).help or each.name == "ax" for each in parameters)
    assert {setting_of(each) for each in parameters} - {None} <= DECLARED.keys()
    manual = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    assert [key for key in DECLARED if f"`{key}`" not in manual and f"`[{key}" not in manual] == []


@pytest.mark.slow
def test_every_benchmark_still_finds_what_it_imports(folder):
    names = sorted(path.stem for path in (ROOT / "benchmarks").glob("*.py"))
    folder.environment["PYTHONPATH"] = str(ROOT / "benchmarks")
    scripts = {"own_script", "gpu_script"}  # not every Python has ONNX Runtime
    assert folder.python("-c", f"import {', '.join(set(names) - scripts)}; print('ok')") == "ok\n"


def test_a_command_does_not_wait_for_the_parts_of_numpy_that_it_never_uses(folder):
    folder.people()
    folder.plugin()
    folder.run()
    code = """
import sys
from stand.__main__ import start
sys.argv[1:] = ["compare"]
try:
    start()
except SystemExit:
    print("scipy.special" in sys.modules, "numpy.f2py.rules" in sys.modules)
import numpy
print(numpy.testing.assert_equal(1, 1))
"""
    assert folder.python("-c", code).split()[-3:] == ["True", "False", "None"]
