"""Services by their URL: their units, their bad days, and their keys."""

import os
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from services import KEY, one_in_five, serving, vector_of
from support import exported, figures, png, wait_until

import stand
from stand.scores import product, scan

UNITS = {
    "deepface-server": lambda cosines: cosines - 1,  # an export holds similarities
    "insightface-server": lambda cosines: cosines,
    "compreface": lambda cosines: (
        (np.tanh((1.1817961 - np.sqrt(2 - 2 * cosines)) * 5.291995557) + 1) / 2
    ),
}


@pytest.fixture
def photos(folder, monkeypatch):
    """Gives the cosines of the tests with the references."""
    for variable in ("DEEPFACE_AUTH_TOKEN", "COMPREFACE_API_KEY", "INSIGHTFACE_API_KEY"):
        monkeypatch.setenv(variable, KEY)
    rng = np.random.default_rng(0)
    levels = rng.integers(30, 170, (8, 1, 4)) + rng.integers(-25, 25, (8, 5, 4))
    images = np.uint8(levels)[:, :, None, :, None].repeat(4, axis=2).repeat(3, axis=4)
    images[7, 4] = 0
    for person, shot in np.ndindex(8, 5):
        folder.write(
            f"{'test_db' if shot else 'reference_db'}/p{person}/{shot}.png",
            png(images[person, shot]),
        )
    unit = np.array(
        [
            [
                np.full(4, np.nan) if (v := vector_of(i)) is None else v / np.linalg.norm(v)
                for i in own
            ]
            for own in images
        ]
    )
    return (unit[:, 1:].reshape(-1, 4) @ unit[:, 0].T).ravel()


def run(folder, url, name="compreface", **options):
    folder.write("stand.toml", f"[algorithms.{name}]\nurl = '{url}'")
    return stand.run(only=[name], far_max=0.3, **options).results[0]


@pytest.mark.slow
@pytest.mark.parametrize("name", UNITS)
def test_a_service_gives_scores_in_its_own_units_whatever_its_day(folder, photos, name, caplog):
    with serving() as calm, serving(one_in_five()) as busy:
        first, second = run(folder, calm.url, name), run(folder, busy.url, name)
    assert exported(first) == pytest.approx(UNITS[name](photos), nan_ok=True)
    assert figures(first) == figures(second) and [f.kind for f in second.failures] == [
        "no-template"
    ]
    assert (
        len(calm.asked) == 40 < len(busy.asked) and f"sends the photos to {calm.url}" in caplog.text
    )
    assert first.tests[0].face == ("1 1 5 5" if name == "deepface-server" else None)


@pytest.mark.slow
def test_a_run_waits_for_a_restart_or_stops_and_resumes(folder, photos):
    with serving() as calm:
        expected = figures(run(folder, calm.url, cache=False))
    with ThreadPoolExecutor() as threads:
        with serving(lambda number: "drop" if number > 20 else None) as first:
            waiting = threads.submit(run, folder, first.url, cache=False)
            wait_until(lambda: len(first.asked) > 20)
        time.sleep(0.3)
        with serving(port=first.server_port):
            assert figures(waiting.result()) == expected
    with serving(lambda number: 503 if number > 8 else None, headers={"Retry-After": 3600}) as mock:
        stopped = run(folder, mock.url)
        assert stopped.status == "failed" and "503" in stopped.reason and len(mock.asked) <= 40
        mock.fault, mock.asked = lambda _: None, []
        assert figures(run(folder, mock.url)) == expected and len(mock.asked) < 40


@pytest.mark.slow
def test_a_key_is_stored_nowhere_and_no_other_host_is_asked(folder, photos, monkeypatch, caplog):
    folder.level("test_db/p0/poison.png", 255)
    with serving() as other, serving() as mock:
        monkeypatch.setenv("HTTP_PROXY", other.url)
        assert {f.kind: f.count for f in run(folder, mock.url).failures} == {
            "error": 1,
            "no-template": 1,
        }
        mock.fault, mock.headers = lambda _: 307, {"Location": f"{other.url}/represent"}
        assert "Check url" in run(folder, mock.url, "deepface-server").reason
        mock.fault = lambda _: 401
        assert "INSIGHTFACE_API_KEY" in run(folder, mock.url, "insightface-server").reason
        assert "environment" in run(folder, mock.url.replace("//", f"//me:{KEY}@")).reason
    stored = b"".join(
        path.read_bytes() for path in (folder / "results").rglob("*") if path.is_file()
    )
    assert not other.asked and KEY.encode() not in stored and KEY not in caplog.text


def test_any_plugin_can_ask_to_be_tried_again(folder):
    folder.people().plugin(
        build="""
        from stand import TryAgain
        self.calls = getattr(self, "calls", 0) + 1
        if self.calls % 3 == 0:
            raise TryAgain("the licence server is busy", 0.01)
    """
    )
    folder.run()
    assert not folder.result().failures and "licence server" in str(folder.log())


@pytest.mark.parametrize("metric", ["cosine-distance", "euclidean-l2", "angular", "tanh 1.2 5.5"])
def test_the_cosine_in_other_units_makes_the_same_errors(folder, monkeypatch, metric):
    monkeypatch.setattr(product, "TILE_SHAPE", (16, 7))
    monkeypatch.setattr(scan, "KEPT", 100)
    rng, people = np.random.default_rng(0), np.arange(30).repeat(4)
    labels = {"subject": people, "role": ["reference", *["test"] * 3] * 30, "attempt": ["a"] * 120}
    options = {
        "embeddings": rng.normal(size=(30, 8))[people] + 0.6 * rng.normal(size=(120, 8)),
        "labels": labels,
        "far_max": 0.2,
        "rule": "2",
    }
    plain, other = (stand.run(**options, metric=each).results[0] for each in ("cosine", metric))
    for a, b in zip(plain.operating_points, other.operating_points, strict=True):
        assert (a.false_accepts, a.false_rejects) == (b.false_accepts, b.false_rejects)
    assert plain.cmc == other.cmc


@pytest.mark.slow
def test_check_names_a_better_scale_of_pixels(folder, data):
    folder.real_model(data)
    for settings, verdict in (("mean = 127.5\nstd = 127.5", "fail"), ("", "skipped")):
        folder.write("stand.toml", f"[algorithms.sface]\nfolder = 'models'\n{settings}")
        findings = stand.check("sface", images=data / "lfw_subset")
        (found,) = (each for each in findings if each.check == "preprocessing")
        assert found.verdict == verdict
        assert verdict == "skipped" or "mean = 0, std = 1" in found.explanation


SERVER = "from deepface.api.src.app import create_app; create_app().run('127.0.0.1', {})"
DIRECTLY = """
import sys, cv2, numpy
from deepface import DeepFace
images = [cv2.imread(name) for name in sys.argv[1:]]
options = {"detector_backend": "yunet", "max_faces": 1}
found = [DeepFace.represent(i, "SFace", **options)[0]["embedding"] for i in images]
distance = DeepFace.verification.find_distance
numpy.save("direct.npy", [distance(a, b, "cosine") for a in found[1::2] for b in found[::2]])
"""


@pytest.mark.slow
def test_deepfaces_real_server_gives_the_scores_of_its_library(folder, data):
    if not (python := os.environ.get("STAND_TEST_DEEPFACE")):
        pytest.skip("STAND_TEST_DEEPFACE is not set")
    folder.real_model(data)
    shutil.copytree(folder / "models", folder / ".deepface/weights")
    names = []
    for person in sorted((data / "lfw_subset").iterdir())[:6]:
        for side, photo in zip(("reference_db", "test_db"), sorted(person.iterdir()), strict=False):
            names.append(folder.write(f"{side}/{person.name}/{photo.name}", photo.read_bytes()))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = os.environ | {
        "DEEPFACE_HOME": str(folder.path),
        "yunet_score_threshold": "0.6",
        "DEEPFACE_BACKEND_ENGINE": "onnx",
    }
    subprocess.run([python, "-c", DIRECTLY, *names], env=environment, check=True)
    settings = "model_name = 'SFace'\ndetector_backend = 'yunet'\nconcurrency = 1"
    folder.write(
        "stand.toml", f"[algorithms.deepface-server]\nurl = 'http://127.0.0.1:{port}'\n{settings}"
    )
    folder.level("test_db/nobody/blank.png", 9)
    with subprocess.Popen([python, "-c", SERVER.format(port)], env=environment) as server:
        try:
            (result,) = stand.run(only=["deepface-server"], far_max=0.5).results
        finally:
            server.kill()
    assert -exported(result)[:36] == pytest.approx(np.load("direct.npy"), abs=1e-6)
    assert result.tests[-1].outcome == "no-template"


@pytest.mark.slow
def test_a_server_that_refuses_everything_or_stalls_rejects_nobody(folder, photos):
    with serving(lambda number: 400 if number > 20 else None) as mock:
        assert run(folder, mock.url, timeout=2).status == "failed"
        mock.fault = lambda _: time.sleep(3)
        assert "--timeout" in run(folder, mock.url, timeout=1.5).reason


@pytest.mark.parametrize("key", ["", "half"])
def test_a_missing_or_malformed_compreface_key_is_named_at_once(folder, photos, monkeypatch, key):
    monkeypatch.setenv("COMPREFACE_API_KEY", key)
    with serving() as mock:
        folder.write("stand.toml", f"[algorithms.compreface]\nurl = '{mock.url}'")
        (result,) = stand.run(only=["compreface"]).results
    assert "COMPREFACE_API_KEY" in result.reason and len(mock.asked) <= 4 * bool(key)


def test_a_request_that_the_server_calls_wrong_is_not_sent_again(folder, photos):
    with serving(lambda _: 400) as mock:
        result = run(folder, mock.url)
    assert result.status == "failed" and "400" in result.reason and len(mock.asked) <= 8
