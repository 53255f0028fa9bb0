"""The stand as a wheel and as a git URL, far from this checkout."""

import shutil
import subprocess

import pytest
from support import OFFLINE, ROOT, figures, needs_onnx_runtime
from test_dropping_in import check_every_shape
from test_models import drop, lay_out_lfw, zip_pack

pytestmark = pytest.mark.slow


@pytest.fixture
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for name in ("stand", "plugins"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    (copy / "plugins/private.py").write_text("")
    return copy


def install(folder, package):
    site = folder.install(package)
    assert str(site) in folder.python("-c", "import stand; print(stand.__file__)")


def test_from_a_wheel_the_demo_and_a_new_plugin_work_in_an_empty_folder(folder, source):
    folder.python("-m", "pip", "wheel", *OFFLINE, "--wheel-dir", source / "dist", source)
    install(folder, next(source.glob("dist/*.whl")))
    demo = folder.stand("demo")
    assert "Olivetti" in demo.stderr and "  lbp at threshold" in demo.stdout
    assert len(demo.stdout.splitlines()) < 25
    verdicts = {n: folder.result(n).fault_tree.verdict for n in ("eigenfaces", "lbp", "pixels")}
    assert verdicts == {"eigenfaces": "fail", "lbp": "pass", "pixels": "fail"}
    result = folder.result("lbp")
    enrolled, tested = ({e.subject for e in side} for side in (result.references, result.tests))
    assert (len(enrolled), len(tested), len(result.references)) == (30, 40, 150)

    folder.stand("new", "mine")
    assert "✗" not in folder.stand("check", "mine").stdout
    folder.python("-m", "pytest", "plugins")
    assert "mine" in {standing["algorithm"] for standing in folder.json("run")["standings"]}
    assert folder.result("mine").cmc[0].rate > 0.85


@needs_onnx_runtime
def test_from_a_wheel_one_run_ranks_a_pack_an_onnx_file_a_tflite_file_and_a_package(
    folder, source, data
):
    folder.python("-m", "pip", "wheel", *OFFLINE, "--wheel-dir", source / "dist", source)
    install(folder, next(source.glob("dist/*.whl")))
    lay_out_lfw(folder, data, people=8)
    drop(folder, data, "mobileface", "yunet")
    zip_pack(folder, data)
    folder.write("plugins/phone.tflite", next(data.glob("tflite/*.tflite")).read_bytes())
    folder.stand("new", "mine")
    ranking = folder.json("run", "--far-max", "5%")
    frr = {each["algorithm"]: each["point"]["frr"] for each in ranking["standings"]}
    assert frr.keys() == {"pack", "mobileface", "phone", "mine"}
    assert max(frr["pack"], frr["mobileface"], frr["phone"]) < 0.2 < (frr["mine"] or 1)


def test_from_a_wheel_every_shape_of_plugin_gives_the_counts_of_brute_force(folder, source):
    folder.python("-m", "pip", "wheel", *OFFLINE, "--wheel-dir", source / "dist", source)
    install(folder, next(source.glob("dist/*.whl")))
    check_every_shape(folder)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_git_url_the_bundled_algorithms_come_along(folder, source):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Test"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    install(folder.faces(), f"git+{source.as_uri()}")
    ranked = {standing["algorithm"] for standing in folder.json("run")["standings"]}
    assert ranked == {"eigenfaces", "lbp", "pixels"}


def test_from_a_wheel_one_run_ranks_plugins_that_need_numpy_1_and_numpy_2(folder, source):
    folder.python("-m", "pip", "wheel", *OFFLINE, "--wheel-dir", source / "dist", source)
    install(folder.people(), next(source.glob("dist/*.whl")))
    for name, wanted in (("old", "numpy==1.26.*"), ("new", "numpy>=2")):
        plugin = folder.plugin(name)
        block = f"# /// script\n# requires-python = '<3.13'\n# dependencies = ['{wanted}']\n# ///\n"
        plugin.write_text(block + plugin.read_text())
    assert "installing numpy==1.26.*" in folder.run(only=["new", "old"]).stderr
    again = folder.run("--no-install", only=["new", "old"])
    assert "installing" not in again.stderr
    assert figures(folder.result("old")) == figures(folder.result("new"))
    used = [
        {each.name: each.value for each in folder.result(n).plugin.libraries}
        for n in ("old", "new")
    ]
    assert [each["numpy"][:2] for each in used] == ["1.", "2."]
