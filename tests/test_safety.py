"""Nothing of the user's is lost, and nothing leaks."""

import json
import os
import re
import stat
import subprocess
import sys

import numpy as np
import pytest
from support import contents

import stand

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
TREE = "[events.dim]\nmax_error = 0.9\nfault = 'brightness'\nfactor = [0.99, 0.9]"
BOXES = [{"image_id": 1, "category_id": 1, "bbox": [30 * n, 10, 20, 20]} for n in range(30)]
FOREIGN = {
    "report.html": "<!doctype html><html><title>Mine</title></html>",
    "levels.xml": '<?xml version="1.0"?>\n<result name="mine"/>',
    "junit.xml": '<?xml version="1.0"?>\n<testsuites name="pytest"/>',
    "stand.log": "my notes, with no end of line",
    "audit.json": '{"answer": 42, "findings": []}',
    "scores.txt": "1 0.5\n-1 0.25\n",
    "scores.csv": "probe_template_id,probe_subject_id\na,b\n",
    "table.csv": "algorithm,rank,\nmine,1\n",
    "terms.md": "| algorithm | threshold | term |\n",
    "det.svg": "<svg/>",
    **dict.fromkeys(("suspects.txt", ".lock", ".film.part", "checkpoint.toml"), "mine"),
    **dict.fromkeys(("cache/work.sqlite", "cache/notes.txt", "cache/logs/old.log"), "mine"),
    **dict.fromkeys(("cache/unfinished/levels/a.npy", "history/a.txt", "pictures/a.jpg"), "mine"),
}


def certify(folder, *options):
    truth = {"images": [{"id": 1, "file_name": "a.jpg"}], "annotations": BOXES}
    folder.write("truth.json", json.dumps(truth))
    folder.write("d.json", json.dumps(BOXES[9:]))
    return folder.call("certify", "--truth", "truth.json", "--detections", "d.json", *options)


@pytest.mark.slow
@pytest.mark.parametrize("blocking", [True, False])
def test_no_command_changes_a_foreign_file_under_any_name(folder, blocking):
    folder.people().write("stand.toml", "cache_limit = 1")
    folder.run("--faults", folder.write("tree.toml", TREE))
    for name, text in FOREIGN.items():
        if blocking or name not in ("levels.xml", "stand.log", "cache/work.sqlite"):
            folder.write(f"mine/{name}", text)
    before, run = contents(folder / "mine"), "run --only levels --workers 1"
    lines = [f"{run} --out mine --faults tree.toml", f"{run} --junit mine/junit.xml"]
    lines += ["run --only pixels --no-cache --out mine", "audit levels --out mine"]
    lines += ["scores import mine/scores.txt --name levels --out mine", "report --out mine"]
    lines += [
        "forget bob --yes --out mine",
        "cache --limit 1 --out mine",
        "cache --clear --out mine",
    ]
    lines += ["generate tree.toml --out mine", "plot det --out mine/det.svg"]
    for name in ("scores.txt", "scores.csv", "table.csv", "terms.md", "report.html"):
        lines += [f"{command} --out mine/{name}" for command in ("scores export levels", "terms")]
        lines += [f"table ranking --out mine/{name}", f"diff levels levels --junit mine/{name}"]
    codes = [folder.call(*line.split())[0] for line in lines]
    certify(folder, "--out", "mine")
    assert before.items() <= contents(folder / "mine").items()
    assert codes[0] == (2 if blocking else 0) and {0, 2} <= set(codes)


def test_an_export_replaces_itself_until_it_is_edited(folder):
    folder.people().run()
    for _ in range(2):
        folder.stand("table", "ranking", "--out", "t.csv")
    folder.write("t.csv", (folder / "t.csv").read_text() + "my note")
    assert "never overwritten" in folder.refusal("table", "ranking", "--out", "t.csv")


@posix
def test_what_holds_faces_is_private_and_a_mode_that_was_set_stays(folder):
    def mode(name):
        return stat.S_IMODE((folder / name).stat().st_mode)

    folder.people().run("--faults", folder.write("tree.toml", TREE))
    assert {mode(path) for path in contents(folder / "results") if path.stat().st_size} == {0o600}
    (folder / "results/report.html").chmod(0o640)
    folder.run()
    assert (mode("results/report.html"), mode("results/history")) == (0o640, 0o700)
    (folder / "a").mkdir(0o750)
    folder.stand("split", "test_db", "--reference", "a", "--test", "b")
    assert (mode("a"), mode("b"), *{mode(p) for p in contents(folder / "a")}) == (
        0o750,
        0o700,
        0o600,
    )


def test_without_faces_no_picture_is_written_and_no_page_says_where_things_lie(tmp_path, folder):
    folder.people().write("test_db/ann/cut.png", b"\x89PNG")
    os.renames("test_db", tests := tmp_path / "our staff" / "test_db")
    folder.plugin(build="if level == 13: open('/srv/secret/weights.bin')")
    folder.run("--faults", folder.write("tree.toml", TREE), "--no-faces", "--test", tests)
    certify(folder, "--no-faces")
    folder.stand("audit", "--out", folder / "results")
    page = (folder / "results/report.html").read_text("utf-8")
    assert not (folder / "results/pictures").exists() and "data:image" not in page
    assert "test_db/ann/cut.png" in page and "weights.bin" in page
    assert not re.search(f"{re.escape(tmp_path.name)}|our staff|secret", page)


def test_workers_tell_their_libraries_to_send_nothing_and_to_use_one_thread(folder):
    off = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")
    single = ("TF_NUM_INTRAOP_THREADS", "ORT_INTRA_OP_NUM_THREADS")
    folder.people().plugin(build=f"assert all(os.environ[n] == '1' for n in {off + single})")
    folder.environment |= dict.fromkeys(off + single, "0")
    folder.run()
    assert not folder.result().failures


def test_the_stands_own_use_of_onnx_runtime_turns_telemetry_off_before_the_import(folder):
    script = """if True:
        import os, sys
        from stand.scores import eight_bit
        def watch(event, arguments):
            if event == "import" and arguments[0] == "onnxruntime":
                print(os.environ["ORT_DISABLE_TELEMETRY"])
        os.environ["ORT_DISABLE_TELEMETRY"] = "0"
        sys.addaudithook(watch)
        eight_bit.available()
    """
    assert folder.python("-c", script).split() == ["1"]


@pytest.mark.parametrize("edit", ["cut", "cut, unsealed", "relabelled"])
def test_a_result_must_list_the_images_of_its_scores(folder, edit):
    folder.people().run()
    text = (folder / "results/levels.xml").read_text("utf-8")
    if edit == "relabelled":
        text = text.replace('subject="stranger"', 'subject="bob"')
    else:
        text = re.sub(r"<test .*/>", "", text, count=1)
    folder.write("results/levels.xml", re.sub(r' seal="\w+"', "", text) if "," in edit else text)
    assert "does not list the images" in folder.refusal("threshold", "levels", "--far", "20%")


@pytest.mark.parametrize("length", [25, 60, 200])
def test_a_cut_audit_is_made_again(folder, length):
    folder.people().run()
    folder.stand("audit")
    folder.write("results/audit.json", (folder / "results/audit.json").read_bytes()[:length])
    assert folder.json("audit")["images"] == 9


@posix
def test_a_link_to_itself_is_left_out_by_name(folder):
    (folder.people() / "test_db/ann/loop.png").symlink_to("loop.png")
    assert "loop.png" in folder.run().stderr and len(folder.result().tests) == 6


def test_names_that_some_systems_cannot_hold_are_refused(folder):
    importing = ("scores", "import", folder.write("s.txt", "1 0.9\n0 0.1"), "--name")
    folder.stand(*importing, "mine")
    for name, cause in (
        ("Mine", "only in case"),
        ("aux", "Windows"),
        ("com1.v2", "Windows"),
        ("a.", "cannot name"),
    ):
        assert cause in folder.refusal(*importing, name)


def test_tables_keep_their_letters_in_excel_and_latex(folder):
    labels = {"subject": np.arange(12) // 2, "age": ["≥ 65", "Иванов"] * 6}
    stand.run(embeddings=np.eye(6).repeat(2, axis=0), labels=labels)
    for ending in ("csv", "tex"):
        folder.stand("table", "groups", "--out", f"g.{ending}")
    assert (folder / "g.csv").read_bytes().startswith(b"\xef\xbb\xbfalgorithm")
    assert r"$\geq$ 65" in (folder / "g.tex").read_text("utf-8")


def test_the_cache_of_an_earlier_release_is_known_by_its_tables(folder):
    folder.people().run()
    (folder / "results/cache/.stand-cache").unlink()
    assert folder.json("cache", "--clear")["freed"] and not (folder / "results/cache").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the cap needs Linux")
def test_hostile_sizes_are_refused_under_a_memory_cap(folder):
    import resource
    import zipfile

    with (folder.people() / "line.txt").open("wb") as file:
        file.writelines([b"a,1 " * 250_000] * 300)
    folder.write("wide.txt", "image,subject\n" + "a" * 3_000_000)
    folder.write("labels.csv", "subject\na\na\nb\nb")
    np.save("v.npy", np.eye(4))
    header = {"descr": "<f4", "fortran_order": False, "shape": (10**30, 4)}
    with (folder / "huge.npy").open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
    with (
        zipfile.ZipFile("bomb.npz", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("embeddings.npy", "w", force_zip64=True) as file,
    ):
        np.lib.format.write_array_header_1_0(file, header | {"shape": (150_000_000, 4)})
        file.writelines([bytes(10_000_000)] * 240)
    laughs = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
    folder.write("data.yaml", f"a0: &a0 x\n{laughs}path: *a12\nval: test_db\nnames: *a12")
    vectors = "run --embeddings v.npy --labels"
    lines = [f"{vectors} {name}.txt" for name in ("line", "wide")]
    lines += [f"{vectors} labels.csv --pairs {name}.txt" for name in ("line", "wide")]
    lines += ["scores import line.txt", "scores import wide.txt", "certify --truth data.yaml"]
    lines += [f"run --embeddings {name} --labels labels.csv" for name in ("huge.npy", "bomb.npz")]
    for line in lines:
        cap = lambda: resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9,) * 2)  # noqa: E731
        assert len(folder.stand(*line.split(), code=2, preexec_fn=cap).stderr) < 1000, line


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "report --sheet --require tender.toml --out results/sheet.html",
        "report --out results/report.html",
        "policy --out policy.json",
        "plot det --out det.svg",
        "compare --junit junit.xml",
    ],
)
def test_an_output_that_was_edited_is_kept_and_one_that_was_not_is_just_replaced(folder, line):
    folder.people().write("tender.toml", "fnmr = '90%'")
    folder.run("--far-max", "20%")
    path = folder / line.split()[-1]
    for _ in range(2):
        folder.call(*line.split())
    assert not list(folder.path.rglob("*.bak"))
    path.write_bytes(edited := path.read_bytes() + b"\n\n")
    folder.call(*line.split())
    assert (
        [copy.read_bytes() for copy in folder.path.rglob("*.bak")]
        == [edited]
        != [path.read_bytes()]
    )
    for content in (b"", bytes(70_000) + b"mine"):
        path.write_bytes(content)
        assert "never overwritten" in folder.refusal(*line.split())
        assert path.read_bytes() == content


def test_a_draft_that_a_kill_left_beside_an_output_is_cleared(folder):
    folder.people().run("--far-max", "20%")
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    dead = folder.write(f"out/.stand-old.csv.{ended.pid}.part", "ann")
    live = folder.write(f"out/.stand-other.csv.{os.getppid()}.part", "ann")
    folder.stand("table", "ranking", "--out", "out/t.csv")
    assert live.exists() and not dead.exists()


@pytest.mark.slow
@posix
@pytest.mark.parametrize("module", ["typer", "pluggy", "numpy", "lxml.etree", "structlog"])
def test_ctrl_c_while_the_program_loads_gives_no_traceback(folder, module):
    script = f"""if True:
        import os, runpy, signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def watch(event, arguments):
            if event == "import" and arguments[0] == {module!r}:
                os.kill(os.getpid(), signal.SIGINT)
        sys.addaudithook(watch)
        sys.argv = "stand run --only levels".split()
        runpy.run_module("stand", run_name="__main__")
    """
    folder.people()
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert ended.returncode == 130 and b"Traceback" not in ended.stderr
