"""A photo's pixels wait for the algorithms in a temporary folder, and no figure depends on that."""

import os
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, face, figures, png, wait_until

import stand
from stand.engine import decoded, pool, process

TREE = """
[events.dim]
max_error = 0.9
fault = "brightness"
factor = [0.3, 0.6]
"""


@pytest.fixture
def memory(folder, monkeypatch):
    """It stands in for shared memory."""
    monkeypatch.setattr(decoded, "IN_MEMORY", str(path := folder / "memory"))
    monkeypatch.setattr(decoded, "MOST_BYTES_ON_DISK", 0)
    path.mkdir()
    return path


def with_two_plugins(folder):
    folder.faces().write("tree.toml", TREE)
    folder.write("test_db/s1/broken.png", png(face(1, 9))[:-400])
    for name in ("pixels", "lbp"):
        code = (ROOT / "plugins" / name / "__init__.py").read_bytes()
        folder.write(f"plugins/my-{name}.py", code)


def test_each_photo_goes_to_a_decoder_once_for_all_plugins(folder, memory, monkeypatch):
    with_two_plugins(folder)
    (folder / "test_db/s1/broken.png").unlink()
    send, seen = pool.Pool._send, Counter()

    def counting(own, member, context, request, batch):
        if member.program == process.DECODER:
            seen.update(task.image.path for task in request["tasks"] if hasattr(task, "image"))
        return send(own, member, context, request, batch)

    monkeypatch.setattr(pool.Pool, "_send", counting)
    assert len(stand.run().results) == 2
    assert list(seen.values()) == [1] * 24
    wait_until(lambda: not any(memory.iterdir()))


def test_figures_are_the_same_whether_all_some_or_none_are_kept(folder, memory, monkeypatch):
    with_two_plugins(folder)
    found = []
    for room in (10**8, 200_000, 0):
        monkeypatch.setattr(decoded, "MOST_BYTES_IN_MEMORY", room)
        ranking = stand.run(faults="tree.toml", out=f"with-{room}", workers=1)
        found.append([figures(result) for result in ranking.results])
    assert found[0] == found[1] == found[2]


def test_a_run_outlives_the_loss_of_what_was_kept(folder, memory):
    folder.people().run("--out", "usual")
    emptying = """
    import shutil
    for each in Path("memory").iterdir():
        shutil.rmtree(each)
        Path("emptied").touch()
    """
    folder.plugin(base=emptying)
    folder.run()
    assert (folder / "emptied").exists()
    assert figures(folder.result()) == figures(folder.result(out="usual"))


def test_a_plugin_that_draws_on_its_image_spoils_nothing_for_the_next(folder, memory):
    folder.people().plugin("a-vandal", build="image[:] = 0")
    folder.run("--out", "alone")
    folder.run(only=["a-vandal", "levels"])
    assert figures(folder.result()) == figures(folder.result(out="alone"))


@pytest.mark.skipif(not os.access(decoded.IN_MEMORY, os.W_OK), reason="needs shared memory")
def test_no_pixels_outlast_a_run_that_is_killed(folder):
    folder.people().plugin(base='Path("busy").touch(); time.sleep(200)')
    image = np.random.default_rng(os.getpid()).integers(256, size=(8, 8, 3), dtype=np.uint8)
    folder.write("test_db/ann/noise.png", png(image))
    folder.environment["TMPDIR"] = str(temporary := folder.write("temporary/mark", "").parent)

    def holders():
        for file in (*Path(decoded.IN_MEMORY).glob("stand-*/*"), *temporary.glob("stand-*/*")):
            try:
                if os.access(file, os.R_OK) and image.tobytes() in file.read_bytes():
                    yield file
            except FileNotFoundError:  # it was another run's
                continue

    with folder.start("run", "--only", "levels", "--workers", 1) as run:
        wait_until((folder / "busy").exists)
        kept = list(holders())
        assert kept and all(file.parent.stat().st_mode & 0o077 == 0 for file in kept)
        run.kill()
    wait_until(lambda: not any(file.parent.exists() for file in kept))
