"""The inputs of the benchmarks. Each is seeded, so that every run meets the same work."""

from pathlib import Path

import cv2
import numpy as np

from stand.data.images.orl import orl_faces


def _save(data: Path, person: int, shot: int, photo: np.ndarray) -> None:
    """A person's first shot is the reference."""
    folder = data / ("test_db" if shot else "reference_db") / f"p{person}"
    folder.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(folder / f"{shot}.jpg"), photo.clip(0, 255).astype(np.uint8))


def tinted_faces(data: Path, references: int, tests: int, side: int) -> Path:
    """Colour JPEGs, all different: a person is an ORL face under a tint, a photo adds noise."""
    rng = np.random.default_rng(0)
    faces = [cv2.imdecode(np.frombuffer(face, np.uint8), 1) for face in orl_faces().values()]
    for person in range(references):
        tint = cv2.resize(rng.normal(0, 20, (4, 4, 3)), (side, side))
        face = cv2.resize(faces[person % len(faces)], (side, side)) + tint
        for shot in range(1 + tests // references):
            light = cv2.resize(rng.normal(0, 15, (6, 6, 3)), (side, side))
            _save(data, person, shot, face + light + rng.integers(-5, 6, (side, side, 1)))
    return data


def edgeface_settings(scratch: Path, data: Path) -> Path:
    """A stand.toml that runs EdgeFace with YuNet, and keeps the results beside itself."""
    model, detector = (next(data.glob(f"{name}/*.onnx")) for name in ("edgeface", "yunet"))
    (config := scratch / "stand.toml").write_text(
        f"out = 'results'\n[algorithms.onnx]\nmodel = '{model}'\ndetector = '{detector}'\n"
    )
    return config


def different_photos(data: Path, lfw: Path, people: int) -> Path:
    """Three LFW photos a person. Where they run out, they come again, turned and moved."""
    rng = np.random.default_rng(0)
    shots = [sorted(folder.glob("*.jpg")) for folder in sorted(lfw.iterdir())]
    threes = [own[at : at + 3] for own in shots for at in range(0, len(own) - 2, 3)]
    for person in range(people):
        for shot, path in enumerate(threes[person % len(threes)]):
            photo = cv2.imread(str(path))
            if person >= len(threes):
                centre, zoom = rng.uniform(60, 190, 2), rng.uniform(0.9, 1.1)
                turn = cv2.getRotationMatrix2D(centre, rng.uniform(-15, 15), zoom)
                photo = cv2.warpAffine(photo, turn, (250, 250), borderMode=cv2.BORDER_REFLECT)
            _save(data, person, shot, photo)
    return data


def fixed_camera(data: Path, lfw: Path, people: int) -> Path:
    """One background for all, so that every frame looks like a copy of the others at first."""
    rng = np.random.default_rng(0)
    photos = [cv2.imread(str(path)) for path in sorted(lfw.glob("*/*.jpg"))]
    for person in range(people):
        frame, (x, y) = photos[-1].copy(), rng.integers(40, 90, 2)
        for shot in range(3):
            face = photos[(3 * person + shot) % len(photos)][60:190, 70:180]
            frame[y : y + 130, x : x + 110] = face
            _save(data, person, shot, frame + rng.integers(-3, 4, (250, 250, 1)))
    return data


def face_vectors(
    rng: np.random.Generator, subjects: np.ndarray, length: int, noise: float
) -> np.ndarray:
    vectors = rng.standard_normal((subjects.max() + 1, length), np.float32)[subjects]
    vectors += noise * rng.standard_normal(vectors.shape, np.float32)
    return vectors


def searches(data: Path, size: int, length: int) -> list[object]:
    """`size` people with one reference each, and as many tests, a fifth of them of strangers."""
    subjects = np.append(np.arange(size), np.arange(size) + size // 5)
    noise = 0.65 * length**0.125  # some errors at every FAR
    np.save(data / "v.npy", face_vectors(np.random.default_rng(0), subjects, length, noise))
    rows = (f"p{s},{'reference' if n < size else 'test'}\n" for n, s in enumerate(subjects))
    (data / "v.csv").write_text("subject,role\n" + "".join(rows))
    return ["--embeddings", data / "v.npy", "--labels", data / "v.csv"]


def phone_photos(data: Path, lfw: Path, people: int) -> Path:
    """Photos of 4,000 × 3,000 pixels and about 3.5 MB, with an LFW photo of 1,500 in the middle."""
    rng = np.random.default_rng(0)
    grain = cv2.GaussianBlur(rng.normal(0, 7, (3000, 4000, 3)).astype(np.float32), (0, 0), 0.6)
    shots = [sorted(folder.glob("*.jpg")) for folder in sorted(lfw.iterdir())]
    threes = [own[at : at + 3] for own in shots for at in range(0, len(own) - 2, 3)]
    for person in range(people):
        for shot, path in enumerate(threes[person]):
            photo = cv2.resize(rng.integers(0, 256, (6, 8, 3), np.uint8), (4000, 3000))
            photo[750:2250, 1250:2750] = cv2.resize(cv2.imread(str(path)), (1500, 1500))
            _save(data, person, shot, photo + grain)
    return data


def noisy_searches(data: Path, size: int, length: int) -> list[object]:
    """Three references and three tests a person, from a model that misses most pairs."""
    subjects = np.tile(np.arange(size) // 3, 2)
    np.save(data / "v.npy", face_vectors(np.random.default_rng(0), subjects, length, 1.8))
    rows = (f"p{s},{'reference' if n < size else 'test'}\n" for n, s in enumerate(subjects))
    (data / "v.csv").write_text("subject,role\n" + "".join(rows))
    files = ["--embeddings", data / "v.npy", "--labels", data / "v.csv"]
    return [*files, "--rates", "per-pair", "--far-max", "1e-5"]
