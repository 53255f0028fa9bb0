"""Each built-in perturbation does what its parameters say, and only from its seed."""

import cv2
import numpy as np
import pytest
from support import ROOT, face, png

from stand.common.arguments import parameters
from stand.data.images.decoding import load
from stand.data.images.faces import central_landmarks
from stand.jobs.faults.parameters import read_grid
from stand.jobs.faults.perturbations import BUILT_IN
from stand.jobs.faults.perturbing import Perturber

# The parameter that sets the severity: harmless, mild and harsh.
SEVERITIES = {
    "fade": ("percent", 100, 80, 30),
    "thicken": ("pixels", 0, 1, 4),
    "dots": ("count", 0, 5, 200),
    "rotate": ("degrees", 0, 2, 20),
    "shift": ("x", 0, 2, 20),
    "scale": ("factor", 1, 1.05, 1.5),
    "brightness": ("factor", 1, 0.9, 0.3),
    "contrast": ("factor", 1, 0.9, 0.3),
    "gamma": ("gamma", 1, 1.2, 3),
    "side-light": ("strength", 0, 0.1, 0.8),
    "glare": ("radius", 0, 0.1, 0.4),
    "defocus": ("radius", 0, 1, 5),
    "motion-blur": ("length", 0, 2, 12),
    "noise": ("sigma", 0, 2, 30),
    "jpeg": ("quality", 100, 60, 3),
    "low-resolution": ("factor", 1, 0.6, 0.1),
    "patch": ("area", 0, 0.05, 0.5),
    "mask": ("cover", 0, 0.2, 0.5),
    "sunglasses": ("opacity", 0, 0.3, 1),
    "rain": ("amount", 0, 0.1, 1),
    "snow": ("amount", 0, 0.1, 1),
    "fog": ("density", 0, 0.1, 0.8),
}


def spoil(image, fault, seed=0, **settings):
    how = Perturber(read_grid("event", fault, settings, 1, (), ""), seed, {})
    return how.perturbed(image, 0, "digest")


def stroke(paper, ink):
    image = np.full((29, 29, 3), paper, np.uint8)
    image[3:12, 13:16] = ink
    return image


@pytest.mark.parametrize("fault", BUILT_IN)
def test_harm_grows_with_the_parameter_and_follows_from_the_seed_alone(fault):
    name, *values = SEVERITIES[fault]
    for source in (face(), cv2.applyColorMap(face(), cv2.COLORMAP_PINK)):
        before = source.copy()
        images = [spoil(source, fault, **{name: value}) for value in values]
        none, mild, harsh = (cv2.absdiff(image, source).mean() for image in images)
        assert none < mild < harsh and none <= (2 if fault == "jpeg" else 0)
        assert (spoil(source, fault, **{name: values[1]}) == images[1]).all()
        assert (source == before).all()
    reseeded = spoil(source, fault, seed=1, **{name: values[1]})
    random = {"dots", "glare", "noise", "patch", "rain", "snow", "fog"}
    assert (reseeded != images[1]).any() == (fault in random)
    for shape in ((1, 1, 3), (2, 300, 3)):
        assert spoil(np.zeros(shape, np.uint8), fault, **{name: values[2]}).shape == shape


def test_positive_is_clockwise_right_and_down():
    image = stroke(0, 255)
    assert (spoil(image, "rotate", degrees=90) == np.rot90(image, -1)).all()
    moved = spoil(image[:20, :20], "shift", x=10, y=5)
    assert (moved == np.roll(image[:20, :20], (1, 2), (0, 1))).all()


@pytest.mark.parametrize(("paper", "ink", "faded"), [(0, 200, 120), (250, 50, 130)])
def test_stroke_faults_tell_ink_from_paper_either_way_round(paper, ink, faded):
    image = stroke(paper, ink)
    assert (spoil(image, "fade", percent=60) == stroke(paper, faded)).all()
    assert (spoil(image, "thicken", pixels=2)[..., 0] == ink).sum() == 11 * 5
    for region, was, becomes in (("background", paper, ink), ("strokes", ink, paper)):
        dotted = spoil(image, "dots", count=7, region=region)
        changed = (dotted != image).any(axis=2)
        assert changed.sum() == 7
        assert (image[changed] == was).all() and (dotted[changed] == becomes).all()


def test_units_are_as_documented():
    grey = np.full((200, 200, 3), 128, np.uint8)
    assert spoil(grey, "noise", sigma=10).std() == pytest.approx(10, rel=0.02)
    assert (spoil(grey, "patch", area=0.25) == 0).mean() == 0.25
    assert (spoil(grey, "glare", radius=0.2) == 255).any()
    point = np.zeros((21, 21, 3), np.uint8)
    point[10, 10] = 255
    assert np.count_nonzero(spoil(point, "motion-blur", length=5)[..., 0], axis=1).max() == 5


def test_every_parameter_is_documented():
    rows = (ROOT / "docs/reference/perturbations.md").read_text(encoding="utf-8").splitlines()
    for fault, perturbation in BUILT_IN.items():
        (row,) = [row for row in rows if row.startswith(f"| `{fault}` ")]
        assert all(f"`{name}`" in row for name in parameters(perturbation)), fault


def test_with_a_detector_occlusions_land_on_the_face(data):
    model = str(next(data.glob("yunet/*.onnx")))
    for path in sorted(data.glob("lfw_subset/*/*"))[::60]:
        image = cv2.warpAffine(load(path), cv2.getRotationMatrix2D((90, 90), 15, 0.9), (300, 260))
        x, y = np.reshape(central_landmarks(image, model), (5, 2)).round().astype(int).T
        for fault, settings, hidden in (
            ("mask", {"cover": 0.4}, [False, False, True, True]),
            ("sunglasses", {"opacity": 1}, [True, True, False, False]),
        ):
            how = Perturber(read_grid("event", fault, settings, 1, (), ""), 0, {}, model)
            changed = (how.perturbed(image, 0, "digest") != image).any(axis=2)
            assert list(changed[y, x][[0, 1, 3, 4]]) == hidden, (path, fault)


def test_without_a_detector_occlusions_need_cropped_faces(folder):
    mask = "[events.masked]\nmax_error = 0.5\nfault = 'mask'\ncover = 0.3"
    folder.people().write("tree.toml", mask)
    for name in ("ann", "bob", "cy"):
        folder.write(f"test_db/{name}/scene.png", png(np.full((300, 400), 11, np.uint8)))
    for small in folder.path.glob("test_db/*/[0-9]*.png"):
        small.unlink()
    assert "cropped = true" in folder.refusal("plan", "tree.toml")
    folder.write("tree.toml", f"[input]\ncropped = true\n{mask}")
    assert not folder.stand("plan", "tree.toml").stderr
    folder.write("tree.toml", f"[input]\ndetector = 'tree.toml'\n{mask}")
    assert "no face detector" in folder.refusal("plan", "tree.toml")
