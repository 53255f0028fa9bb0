"""Finding plugins, and giving them their settings."""

import shutil

import pytest
from support import ROOT, outcomes

from stand import StandError
from stand.project import load_project


def settings(result):
    return {setting.name: setting.value for setting in result.plugin.settings}


@pytest.mark.slow
def test_a_dropped_in_file_and_an_installed_package_are_in_the_next_run(folder):
    folder.faces().write("plugins/mine.py", (ROOT / "plugins/pixels/__init__.py").read_bytes())
    folder.install(shutil.copytree(ROOT / "examples/package", folder / "package"))
    ranked = {standing["algorithm"] for standing in folder.json("run")["standings"]}
    assert ranked == {"histogram", "mine"}
    assert folder.result("histogram").cmc[0].rate > 0.8


def test_settings_come_from_defaults_then_the_plugins_file_then_the_projects(folder):
    folder.faces()
    shutil.copytree(ROOT / "plugins/lbp", folder / "plugins/mine")
    folder.write("plugins/mine/config.toml", "grid = 3\nradius = 1")
    folder.write(
        "stand.toml",
        """
        [algorithms.mine]
        radius = 3
        [algorithms.mine-fine]
        plugin = "mine"
        grid = 8
        [algorithms.lbp]
        gird = 2
        [algorithms.pixels]
        size = "large"
        """,
    )
    folder.run(only=["lbp", "mine", "mine-fine", "pixels"], code=3)
    plain, fine = folder.result("mine"), folder.result("mine-fine")
    assert settings(plain) == {"grid": "3", "radius": "3", "size": "64"}
    assert settings(fine) == {"grid": "8", "radius": "1", "size": "64"}
    assert fine.run.template_bytes > 6 * plain.run.template_bytes
    assert 'unknown key "gird". Did you mean "grid"?' in folder.result("lbp").reason
    assert "\"size\" is 'large', but it should be a valid integer" in folder.result("pixels").reason


def test_a_folder_plugin_overrides_a_bundled_one_and_shadows_no_library(folder):
    folder.people().plugin("lbp")
    folder.plugin("cv2", build="import cv2; assert cv2.resize")
    folder.run(only=["cv2", "lbp"])
    for name in ("cv2", "lbp"):
        assert folder.result(name).operating_point().threshold == -27.5


def test_a_template_may_be_an_instance_of_the_plugins_own_class(folder):
    folder.people().write("plugins/own/parts.py", "class Level(int): pass")
    source = folder.plugin("own/__init__", build="from .parts import Level; level = Level(level)")
    assert source.exists()
    folder.stand("run", "--only", "own", "--workers", 2)
    assert set(outcomes(folder.result("own")).values()) == {"success"}


def test_set_base_gets_the_subjects_and_the_seed(folder):
    source = folder.people().plugin(base="print(seed, subjects)")
    source.write_text(source.read_text().replace("subjects):", "subjects, seed=None):"))
    folder.run("--seed", 7)
    (text,) = [line["text"] for line in folder.log() if line["event"] == "output"]
    assert text == "7 {'ann/10.png': 'ann', 'bob/100.png': 'bob', 'cy/200.png': 'cy'}"


@pytest.mark.slow
def test_list_shows_settings_and_why_a_plugin_is_unavailable(folder):
    folder.write("plugins/needy.py", "import not_on_this_machine")
    folder.write("plugins/_helper.py", "raise SystemExit")
    listed = {plugin["name"]: plugin for plugin in folder.json("list")}
    assert listed["pixels"]["settings"] == {"size": "32"} and not listed["pixels"]["problem"]
    assert listed["cascade"]["kinds"] == ["detector"]
    assert "not_on_this_machine" in listed["needy"]["problem"]
    assert "[algorithms.dlib]" in listed["dlib"]["problem"]
    assert not listed["_helper.py"]["is_plugin"]


@pytest.mark.slow
def test_an_unavailable_plugin_is_passed_over_unless_it_was_asked_for(folder):
    folder.faces()
    said = folder.stand("run").stderr
    assert said.count("sface is not set up") == 1 and "pip install" not in said
    assert "It needs a model" in folder.run(only=["onnx"], code=3).stderr
    assert 'Did you mean "pixels"?' in folder.refusal("run", "--only", "pixel")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("far-max = 0.01", 'Did you mean "far_max"'),
        ("far_max = 5", 'write 0.05 or "5%"'),
        ("rates = 'per-image'", 'no "per-image" rates'),
        ("workers = 0", "give a number from 1"),
        ("timeout = 'soon'", "valid number"),
        ("far_max = 1%", "not valid TOML"),
        ("plugins = 'nowhere'", "does not exist"),
        ("a = " + "[" * 5000, "too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_settings_are_refused_with_the_mend(folder, text, cause):
    with pytest.raises(StandError, match=cause):
        load_project(folder.write("stand.toml", text))


def test_paths_in_the_settings_start_from_their_file(folder):
    file = folder.write("site/stand.toml", b'\xef\xbb\xbfout = "out"\r\nfar_max = "0,1 %"\r\n')
    loaded = load_project(file)
    assert (loaded.out, loaded.asked_in_file["far_max"]) == (folder / "site/out", 0.001)


def test_every_worker_works_in_the_folder_of_the_settings(folder):
    folder.people().plugin(build="print(os.getcwd())")
    folder.write("site/stand.toml", "")
    places = ("--reference", "reference_db", "--test", "test_db", "--plugins", "plugins")
    folder.run("--config", "site/stand.toml", *places, "--out", "results")
    printed = {line["text"] for line in folder.log() if line["event"] == "output"}
    assert printed == {str(folder / "site")}


@pytest.mark.parametrize(
    ("annotation", "typed", "given"),
    [
        ("float | None", "2", "2.0"),
        ("int | float", "2", "2"),
        ("float | __import__('typing').Literal[2]", "2", "2"),
        ("Path | None", "'a'", "Path"),
    ],
)
def test_a_setting_takes_one_of_the_types_of_its_union(folder, annotation, typed, given):
    more = f"def __init__(self, value: {annotation} = None):\n    print(repr(value))"
    folder.people().plugin(more=more)
    folder.write("stand.toml", f"[algorithms.levels]\nvalue = {typed}")
    folder.run()
    (printed,) = (line["text"] for line in folder.log() if line["event"] == "output")
    assert printed.partition("(")[0].endswith(given) and printed.count(".") == given.count(".")


def test_an_argument_may_be_keyword_only(folder):
    folder.people()
    source = (folder / "plugins/levels.py").read_text()
    folder.write("plugins/levels.py", source.replace("(self, template)", "(self, *, template)"))
    folder.run()
    assert set(outcomes(folder.result()).values()) == {"success"}


def test_a_plugin_may_print_any_letter_and_keep_its_file_open(folder):
    folder.environment["PYTHONIOENCODING"] = "ascii"
    folder.people().plugin(build="print('Иванов'); Path.unlink = lambda *_, **__: open('.')")
    source = (folder / "plugins/levels.py").read_text("utf-8")
    folder.write("plugins/levels.py", source.replace("(self, image)", "(self, image, path)"))
    folder.run()
    assert not folder.result().failures


def test_help_and_messages_read_as_sentences(folder):
    for command in ((), ("run",), ("scores",), ("scores", "import")):
        assert "bool" not in folder.stand(*command, "--help").stdout.lower()
    folder.people().write("stand.toml", "[algorithms.lbp]\ngridd = 2")
    assert '"?\n' in folder.run(only=["lbp"], code=3).stderr
