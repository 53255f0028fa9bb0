"""Models as they are deployed: packs, detectors, phones' files, and public ones by name."""

import hashlib
import json
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper
from support import checks, evaluation, needs_onnx_runtime
from test_onnx_setup import IMAGES, graph

import stand
from plugins.onnx import Onnx
from stand.data.images.faces import Reducible, as_model_input, find_faces
from stand.data.images.scrfd import Scrfd
from stand.data.models import known
from stand.data.models.formats import graph_of, role_of
from stand.model.dataset import Cropping, Finder

pytestmark = needs_onnx_runtime


def model(data, name):
    return next(data.glob(f"{name}/*.onnx"))


def drop(folder, data, *names):
    for name in names:
        folder.write(f"plugins/{name}.onnx", model(data, name).read_bytes())


def lay_out_lfw(folder, data, people, photos=3):
    for person in sorted(path for path in data.glob("lfw_subset/*") if path.is_dir())[:people]:
        for number, path in enumerate(sorted(person.iterdir())[:photos]):
            side = "test_db" if number else "reference_db"
            folder.write(f"{side}/{person.name}/{path.name}", path.read_bytes())


def shell(takes, *gives):
    """A graph with these shapes, and nothing to run."""
    value = helper.make_tensor_value_info
    outputs = [value(str(at), TensorProto.FLOAT, shape) for at, shape in enumerate(gives)]
    made = helper.make_graph([], "shell", [value("x", TensorProto.FLOAT, takes)], outputs)
    return helper.make_model(made).SerializeToString()


OF_INSIGHTFACE = {
    "genderage.onnx": shell(["n", 3, 96, 96], [1, 3]),
    "2d106det.onnx": shell(["n", 3, 192, 192], [1, 212]),
    "1k3d68.onnx": shell(["n", 3, 192, 192], [1, 3309]),
}


def zip_pack(folder, data):
    with zipfile.ZipFile(folder.write("plugins/pack.zip", b""), "w") as pack:
        pack.write(model(data, "scrfd"), "pack/det_500m.onnx")
        pack.write(model(data, "edgeface"), "pack/w600k.onnx")
        pack.writestr("__MACOSX/pack/._w600k.onnx", "left by the Finder")
        for name, content in OF_INSIGHTFACE.items():
            pack.writestr(f"pack/{name}", content)


def pipeline(result):
    return {each.name: json.loads(each.value) for each in result.plugin.preprocessing}


def vectors_by_image(result):
    searches = evaluation(result).comparisons
    source, tests = searches.scan.source, searches.protocol.tests
    rows = source.vectors[source.test_rows]
    return {test.image: row / np.linalg.norm(row) for test, row in zip(tests, rows, strict=True)}


def test_models_are_told_apart_by_their_graphs_and_not_by_their_names(folder):
    levels = [[None, width] for width in (1, 4, 10) for _ in range(3)]
    files = OF_INSIGHTFACE | {
        "arcface.onnx": shell([1, 3, "h", "w"], *levels),
        "boxes.onnx": shell([1, 3, "h", "w"], *levels[:6]),
        "swapper.onnx": shell([1, 3, 128, 128], [1, 3, 128, 128]),
        "yunet.onnx": shell(["n", 3, 112, 112], [1, 512, 1, 1]),
        "garbage.onnx": bytes(range(256)),
    }
    roles = {name: role_of(folder.write(name, content)) for name, content in files.items()}
    assert {name: role for name, role in roles.items() if role != "other"} == {
        "arcface.onnx": "scrfd",
        "yunet.onnx": "onnx",
        "garbage.onnx": "onnx",
    }


def test_a_graph_is_read_as_the_package_onnx_reads_it(data):
    for name in ("edgeface", "mobileface", "scrfd", "yunet"):
        theirs, ours = onnx.load(model(data, name)).graph, graph_of(model(data, name))
        for values, shapes in ((theirs.input, ours.inputs), (theirs.output, ours.outputs)):
            dims = {each.name: each.type.tensor_type.shape.dim for each in values}
            assert shapes == {n: [max(0, d.dim_value) for d in own] for n, own in dims.items()}
        assert ours.first_nodes == [node.name for node in theirs.node[:8]]


@pytest.mark.slow
def test_a_file_that_cannot_run_is_named_with_the_way_on(folder):
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"
    ways = {
        "a.pth": "torch.onnx.export",
        "b.keras": "TFLiteConverter",
        "c.xml": "OpenVINO",
        "c.bin": "OpenVINO",
        "d.onnx": "git lfs pull",
        "e/saved_model.pb": "tf2onnx",
        "f/recognition/model.onnx": "git lfs pull",
    }
    for name, way in ways.items():
        folder.write(f"plugins/{name}", pointer if "lfs" in way else "weights")
    folder.write("plugins/g/genderage.onnx", OF_INSIGHTFACE["genderage.onnx"])
    for name in "12":
        folder.write(f"plugins/h/{name}.onnx", shell([1, 3, 112, 112], [1, 512]))
    problems = {each.name: each.problem for each in stand.list_plugins()}
    for name, way in (ways | {"g": "holds no recogniser", "h": "several"}).items():
        assert way in problems[name.partition("/")[0]]


def test_standardise_scales_each_image_by_its_own_levels(folder):
    weights = graph((6, 8, 3))
    fed = np.array([(image[..., ::-1] - image.mean()) / image.std() for image in IMAGES])
    vectors = Onnx(str(folder / "m.onnx"), standardise=True).embed(IMAGES)
    assert vectors == pytest.approx(fed.reshape(3, -1) @ weights, abs=1e-3)
    with pytest.raises(stand.Unavailable, match="its own mean"):
        Onnx(str(folder / "m.onnx"), standardise=True, mean=0)


def test_scrfd_gives_the_same_faces_however_an_export_orders_and_shapes_its_outputs(folder, data):
    other = onnx.load(model(data, "scrfd"))
    outputs = list(other.graph.output)[::-1]
    del other.graph.output[:]
    for at, each in enumerate(outputs):
        width = each.type.tensor_type.shape.dim[-1].dim_value
        shape = helper.make_tensor(f"shape{at}", TensorProto.INT64, [2], [-1, width])
        other.graph.initializer.append(shape)
        other.graph.node.append(helper.make_node("Reshape", [each.name, shape.name], [f"kps_{at}"]))
        flat = helper.make_tensor_value_info(f"kps_{at}", TensorProto.FLOAT, [None, width])
        other.graph.output.append(flat)
    onnx.save(other, "other.onnx")
    image = cv2.imread(str(min(data.glob("face_boxes/**/*.jpg"))))
    ours, theirs = (Scrfd(str(path))(image) for path in (model(data, "scrfd"), "other.onnx"))
    assert role_of(folder / "other.onnx") == "scrfd" and len(ours) and ours == pytest.approx(theirs)


@pytest.mark.slow
def test_a_zipped_pack_gives_insightfaces_own_vectors_and_states_its_pipeline(folder, data):
    lay_out_lfw(folder, data, people=10, photos=6)
    zip_pack(folder, data)
    for part, name in (("detection", "scrfd"), ("recognition", "edgeface")):
        folder.write(f"plugins/immich/{part}/model.onnx", model(data, name).read_bytes())
    ranking = stand.run(far_max=0.1)
    assert {each.algorithm for each in ranking.results} == {"immich", "pack"}
    names = [f"{path.parent.name}/{path.name}" for path in sorted(data.glob("lfw_subset/*/*"))]
    theirs = dict(
        zip(names, np.load(data / "scrfd/edgeface_vectors.npy").astype(float), strict=True)
    )
    for result in ranking.results:
        ours = vectors_by_image(result)
        assert min(ours[n] @ theirs[n] / np.linalg.norm(theirs[n]) for n in ours) > 0.999
    assert "det_500m.onnx finds, aligned by five points" in (
        folder / "results/report.html"
    ).read_text("utf-8")
    stated = stand.policy("pack", out="policy.json").model.preprocessing
    assert (stated["detector"], stated["align"], stated["std"]) == (
        "det_500m.onnx",
        "five-points",
        127.5,
    )
    (again,) = stand.run(policy="policy.json", out="recheck").results
    assert again.plugin.code == folder.result("pack").plugin.code
    folder.write("stand.toml", "[algorithms.app]\nplugin = 'pack'\nalign = 'box'")
    stand.run(only="app", far_max=0.1, out="app")
    stand.policy("app/app.xml", out="policy.json")
    other = stand.run(policy="policy.json", only="pack", out="recheck")
    assert pipeline(other.results[0])["align"] == "five-points" and checks(other)["model"] != "pass"


@pytest.mark.slow
def test_loose_files_of_a_pack_are_one_recogniser_and_one_detector_to_certify(folder, data):
    lay_out_lfw(folder, data, people=5)
    drop(folder, data, "edgeface")
    folder.write("plugins/det_500m.onnx", model(data, "scrfd").read_bytes())
    for name, content in OF_INSIGHTFACE.items():
        folder.write(f"plugins/{name}", content)
    (result,) = stand.run().results
    assert pipeline(result)["detector"] == "det_500m.onnx" and result.cmc[0].rate == 1
    (certified,) = stand.certify(data / "face_boxes/truth.json", only=["det_500m"])
    assert certified.certification.all_objects.f_beta > 0.85


@pytest.mark.slow
def test_each_pipeline_has_the_threshold_and_the_false_rejects_of_the_method(folder, data):
    drop(folder, data, "edgeface", "yunet")
    folder.write("plugins/phone.tflite", next(data.glob("tflite/*.tflite")).read_bytes())
    folder.write("stand.toml", "[algorithms.app]\nplugin = 'edgeface'\nalign = 'box'")
    ranking = stand.run(images=data / "lfw_subset", all_pairs=True, far_max=0.001)
    points = {each.algorithm: each.point for each in ranking.standings}
    for name, threshold, rejects in (("app", 0.398, 800), ("phone", 0.432, 75)):
        assert points[name].threshold == pytest.approx(threshold, abs=0.005)
        assert points[name].false_rejects == pytest.approx(rejects, abs=10)
    assert points["edgeface"].false_rejects == 3
    at_first = stand.threshold("app", at=0.271).point
    assert at_first.false_accepts == pytest.approx(2295, rel=0.05)


@pytest.mark.slow
def test_the_embedding_is_found_among_outputs_with_no_names(folder, data):
    if not (source := data.parent / "inputs/onnx-logits-first").is_dir():
        pytest.skip("the exports are not beside the data")
    for file in filter(lambda path: path.is_file(), source.rglob("*")):
        folder.write(file.relative_to(source), file.read_bytes())
    drop(folder, data, "yunet")
    (standing,) = stand.run(only=["mine"], far_max=0.1, as_measured=True).standings
    assert (
        pipeline(folder.result("mine"))["output"]
        == onnx.load("plugins/mine.onnx").graph.output[1].name
    )
    assert standing.point.false_rejects == 1


@pytest.mark.slow
@pytest.mark.parametrize(("people", "photos"), [(1, 6), (5, 2)])
def test_very_few_people_get_a_set_up_model_which_is_not_blamed(folder, data, people, photos):
    lay_out_lfw(folder, data, people, photos)
    drop(folder, data, "mobileface", "yunet")
    for person in sorted(data.glob("lfw_subset/*/"))[40:]:
        folder.write(f"crowd/{person.name}.jpg", min(person.iterdir()).read_bytes())
    ranking = stand.run(crowd="crowd", far_max=0.1)
    stated = pipeline(ranking.results[0])
    assert (stated["std"], stated["channels"], stated["align"]) == (1, "rgb", "five-points")
    assert ranking.standings[0].point.frr == 0 and "better algorithm" not in ranking.answer


@pytest.mark.slow
def test_a_face_gets_one_score_as_a_crop_at_home_and_as_a_photo_in_the_crowd(folder, data):
    """Law 6: every image goes through one pipeline, wherever it comes in."""
    drop(folder, data, "edgeface", "yunet")
    cropping = Cropping(Finder(str(model(data, "yunet"))), (112, 112))

    def crop(path):
        picture = Reducible(path.read_bytes())
        face = find_faces(picture, cropping.finder)[0].ravel()
        return cv2.imencode(".png", as_model_input(picture, face, cropping))[1].tobytes()

    people = sorted(data.glob("lfw_subset/*/"))
    for person in people[:6]:
        for number, path in enumerate(sorted(person.iterdir())[:3]):
            folder.write(
                f"{'test' if number else 'reference'}_db/{person.name}/{number}.png", crop(path)
            )
    for person in people[40:]:
        path = min(person.iterdir())
        small = cv2.resize(cv2.imread(str(path)), (112, 112), interpolation=cv2.INTER_AREA)
        folder.write(f"photos/{person.name}.jpg", path.read_bytes())
        folder.write(f"crops/{person.name}.png", crop(path))
        folder.write(f"thumbnails/{person.name}.png", cv2.imencode(".png", small)[1].tobytes())
    best = {}
    for crowd in ("crops", "photos", "thumbnails"):
        (result,) = stand.run(crowd=crowd, far_max=0.1).results
        best[crowd] = evaluation(result).comparisons.crowd.searches.best.other
    assert best["photos"] == pytest.approx(best["crops"], abs=1e-4)
    assert np.corrcoef(best["thumbnails"], best["crops"])[0, 1] > 0.7


@pytest.mark.slow
def test_pictures_of_other_things_go_in_whole_though_a_detector_is_at_hand(folder, data):
    graph((3, 6, 8))
    drop(folder, data, "yunet")
    shutil.copy("m.onnx", "plugins/mine.onnx")
    (result,) = stand.run(only="mine", reference=folder.people() / "reference_db").results
    assert pipeline(result)["align"] == "none" and not result.failures


@pytest.fixture
def hub(folder, data):
    """Hugging Face on loopback, with small models under the public ones' addresses."""
    files, asked = {}, []
    for name, stand_in in (("buffalo_l", "edgeface"), ("sface", "mobileface")):
        public = known.KNOWN[name]
        detector = "yunet" if public.detector == known.YUNET else "scrfd"
        for address, own in ((public.model, stand_in), (public.detector, detector)):
            path = address.removeprefix("hf:/").replace("@", "/resolve/")
            files[path] = model(data, own).read_bytes()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if (content := files.get(self.path, b"")) else 404)
            self.send_header("X-Repo-Commit", self.path.partition("/resolve/")[2][:40])
            self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            asked.append(self.path)
            self.wfile.write(files.get(self.path, b""))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        folder.environment |= {
            "HF_HUB_OFFLINE": "0",
            "HF_HOME": str(folder / "hub"),
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "NO_PROXY": "127.0.0.1",
        }
        yield files, asked
        server.shutdown()


@pytest.mark.slow
def test_public_models_are_fetched_once_by_name_and_their_licences_are_said(folder, data, hub):
    files, asked = hub
    lay_out_lfw(folder, data, people=30)
    assert "buffalo_l: 191 MB, non-commercial" in folder.stand("list", launch=True).stdout
    for _ in range(2):
        names = "--only", "sface", "--only", "buffalo_l"
        printed = folder.stand("run", *names, "--far-max", "1%", "--as-measured", launch=True)
        assert sorted(path for path in asked if path in files) == sorted(files)
    assert "best here for commercial use is sface" in " ".join(printed.stdout.split())
    assert "Set up" not in printed.stderr and not any("trial" in line for line in folder.log())


@pytest.mark.slow
def test_a_known_file_needs_no_trial_wherever_it_comes_from(folder, data, monkeypatch):
    lay_out_lfw(folder, data, people=2)
    drop(folder, data, "mobileface", "yunet")
    content = hashlib.sha256(model(data, "mobileface").read_bytes()).hexdigest()
    public = known.KNOWN["buffalo_s"]._replace(digest=content, mean=0, std=1)
    monkeypatch.setitem(known.KNOWN, "buffalo_s", public)
    ranking = stand.run()
    assert pipeline(ranking.results[0])["std"] == 1 and not any(
        "trial" in line for line in folder.log()
    )
    assert "licence" in checks(ranking) and "preprocessing" not in checks(ranking)


@pytest.mark.slow
def test_the_old_algorithms_run_unasked_only_when_there_is_nothing_else(folder):
    folder.faces()
    assert {each.algorithm for each in stand.run().results} == {"eigenfaces", "lbp", "pixels"}
    folder.plugin()
    assert {each.algorithm for each in stand.run().results} == {"levels"}
    stand.table("ranking", out="table.md")
    head = (folder / "table.md").read_text("utf-8").splitlines()[0]
    assert head.startswith("| ") and "| FRR |" in head and "_" not in head
