"""`stand forget` leaves no byte of the person, and every byte of the user's files."""

import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from support import checks, contents, figures

import stand

TREE = "[events.dim]\nmax_error = 0.9\nfault = 'brightness'\nfactor = [0.99, 0.9]"
TEMPLATE = np.array(61.0625, ">f8").tobytes()
# Dies, as by a kill, just before its n-th change to a file.
KILLED = """
import os, sys
import stand.jobs.forget.api
left = int(sys.argv[1])
def watch(event, arguments):
    global left
    changes = event in ("os.rename", "os.remove", "sqlite3.connect")
    if changes and "results" in str(arguments[0]) and os.path.exists(arguments[0]):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(watch)
stand.forget("Zoë Quill", yes=True)
"""


def staff(folder, name="Zoë Quill"):
    folder.people().levels("reference_db", **{name: [60]})
    folder.levels("test_db", **{name: [61, 63]})
    folder.write(f"test_db/{name}/cut.png", b"\x89PNG")
    folder.plugin(build="if level == 63: raise NoTemplate('no face')\nlevel = level + 0.0625")
    return name


@pytest.mark.slow
def test_a_forgotten_person_is_in_no_file_and_the_rest_is_as_a_run_without_them(folder):
    name = staff(folder)
    pairs = [f"ann/11.png,{name}/61.png", f"{name}/61.png,{name}/63.png", "ann/11.png,ann/13.png"]
    folder.write("pairs.csv", "\n".join(["first,second", *pairs, "ann/13.png,bob/102.png"]))
    folder.run("--pairs", "pairs.csv", "--images", "test_db")
    folder.run("--all-pairs", "--images", "test_db")
    for _ in range(2):
        folder.run("--faults", folder.write("tree.toml", TREE), "--far-max", "20%")
    folder.stand("audit")
    folder.stand("scores", "export", "levels", "--out", "results/all.csv")
    folder.write("results/notes.txt", f"ask {name}")
    inputs, before = contents(folder / "test_db"), contents(folder / "results")
    with folder.start("forget", name.upper(), stdin=subprocess.PIPE) as asking:
        assert "levels.xml" in asking.communicate("n\n")[0] and asking.returncode == 1
    assert contents(folder / "results") == before

    assert folder.json("forget", name, "--yes")["left"] == [str(Path("results/notes.txt"))]
    template = np.array(61.0625, ">f8").tobytes()
    for path, content in contents(folder / "results").items():
        assert path.name == "notes.txt" or not (b"Quill" in content or template in content), path
    assert template in before[folder / "results/cache/work.sqlite"]
    assert contents(folder / "test_db") == inputs and not list(folder.path.glob("results/**/*.jpg"))
    assert "forgotten" in checks(stand.compare()) and len(stand.history()) == 4
    for past in stand.history():
        assert stand.threshold(past, far=0.2).point.threshold

    for side in ("reference_db", "test_db"):
        (folder / side / name).rename(folder / f"gone-{side}")
    forgotten, built = folder.result(), len(folder.log())
    folder.run("--far-max", "20%")
    assert figures(folder.result())[:6] == figures(forgotten)[:6]
    calls = [line for line in folder.log()[built:] if line["event"] == "build_template"]
    assert all(line.get("cached") or line.get("check") for line in calls)
    assert "holds nothing of" in folder.refusal("forget", name)


def test_a_forgotten_persons_vectors_are_gone(folder):
    rng, people = np.random.default_rng(0), np.arange(20).repeat(3)
    vectors = rng.normal(size=(20, 16))[people] + 0.3 * rng.normal(size=(60, 16))
    for name in ("a", "a", "b"):
        stand.run(embeddings=vectors, labels={"subject": [f"p{n}x" for n in people]}, name=name)
    assert stand.forget("p1x", yes=True).images == 3
    everything = b"".join(contents(folder / "results").values())
    assert [row.tobytes() in everything for row in vectors[2:7]] == [
        True,
        False,
        False,
        False,
        True,
    ]
    assert b"p1x" not in everything and b"p11x" in everything
    assert [s.point.genuine_trials for s in stand.compare().standings] == [57, 57]


def test_forgetting_takes_whole_names_and_finds_misfiled_photos_and_deep_pages(folder):
    folder.people().levels("reference_db", ann_lee=[60])
    for name, level in (("ann_lee/night/a", 61), ("bob/night/b", 103), ("cy/ann_lee_7", 62)):
        folder.level(f"test_db/{name}.png", level)
    folder.run("--far-max", "30%")
    folder.stand("report", "--out", "results/deep/page.html")
    folder.stand("scores", "export", "levels", "--out", "results/deep/all.dat")
    (folder / "results/report.html").chmod(0o640)
    for nobody in ("lee", "night"):
        assert "holds nothing of" in folder.refusal("forget", nobody, "--yes")
    assert stand.forget("ann", yes=True).images == 3
    assert sum(b"ann_lee" in test.image.encode() for test in folder.result().tests) == 2
    assert stand.forget("ann_lee", yes=True).images == 3
    assert b"ann_lee" not in b"".join(contents(folder / "results").values())
    assert os.name == "nt" or (folder / "results/report.html").stat().st_mode & 0o777 == 0o640

    cut = folder.write("results/levels.xml", (folder / "results/levels.xml").read_bytes()[:-20])
    assert Path("results/levels.xml") in stand.forget("bob", yes=True).left
    assert cut.exists() and not list(folder.path.glob("results/*.npy"))


def users_files(folder):
    page = (folder / "results/report.html").read_text("utf-8")
    files = {"DONE": "", "deep/er/zeros.bin": bytes(70_000) + b"mine", "notes.txt": "Zoë Quill"}
    files["signed.html"] = page.replace("</main>", "<p>Seen.</p></main>")
    return {(p := folder.write(f"results/{n}", text)): p.read_bytes() for n, text in files.items()}


def assert_forgotten(folder, mine):
    found = contents(folder / "results")
    assert mine.items() <= found.items()
    for path in found.keys() - mine.keys():
        assert b"Quill" not in found[path] and TEMPLATE not in found[path], path
        assert not path.name.endswith(".part") and "forgetting" not in path.name
        if path.suffix == ".npy":
            assert np.load(path).shape == (6, 3)
    assert b"levels" in found[folder / "results/report.html"]


def test_the_users_files_stay_and_those_that_hold_the_person_are_listed(folder):
    name = staff(folder)
    folder.run("--far-max", "20%")
    mine = users_files(folder)
    folder.write("results/history/.stand-levels.xml.1.part", name)
    left = stand.forget(name, yes=True).left
    assert left == (Path("results/notes.txt"), Path("results/signed.html"))
    assert_forgotten(folder, mine)


@pytest.mark.slow
def test_a_forget_that_is_killed_at_any_step_can_be_finished(folder):
    name = staff(folder)
    for _ in range(2):
        folder.run("--faults", folder.write("tree.toml", TREE), "--far-max", "20%")
    folder.stand("audit")
    folder.stand("scores", "export", "levels", "--out", "results/all.csv")
    mine = users_files(folder)
    shutil.copytree(folder / "results", folder / "before")
    for step in count():
        shutil.rmtree(folder / "results")
        shutil.copytree(folder / "before", folder / "results")
        ended = subprocess.run([sys.executable, "-c", KILLED, str(step)], check=False).returncode
        if ended == 9:
            stand.forget(name, yes=True)
        assert_forgotten(folder, mine)
        if ended != 9:
            break
    assert ended == 0 and step > 10


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_forget_that_fills_the_disk_can_be_finished(folder):
    import resource

    name = staff(folder)
    folder.run("--far-max", "20%")
    mine = users_files(folder)
    for most in (1_000, 20_000):
        cap = lambda n=most: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n))  # noqa: E731
        folder.stand("forget", name, "--yes", code=2, preexec_fn=cap)
    folder.stand("forget", name, "--yes")
    assert_forgotten(folder, mine)


@pytest.mark.parametrize("name", ["Ida_Quill", "Ida Quill", "O'Quill & Sön", 'Ida\n"Quill"'])
def test_a_name_is_found_however_an_output_spells_it(folder, name):
    subjects = np.repeat([name, "ann", "bob", "cy"], 3)
    vectors = np.eye(4).repeat(3, axis=0) + np.random.default_rng(0).normal(0, 0.1, (12, 4))
    stand.run(embeddings=vectors, labels={"subject": subjects}, name="v")
    for ending in ("tex", "csv"):
        stand.table("images", out=f"results/images.{ending}")
    stand.export_scores("v", "results/scores.txt", format="four-column")
    assert sum(b"Quill" in text for text in contents(folder / "results").values()) >= 4
    assert not stand.forget(name, yes=True).left
    assert b"Quill" not in b"".join(contents(folder / "results").values())
