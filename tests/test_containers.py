"""One set of vectors in every container, order and encoding."""

import json
import os
import pickle
import zipfile
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import save_file
from scipy.io import savemat
from support import errors, exported

import stand


def sample(seed):
    """In a shuffled order. The values have few digits, so that text holds them exactly."""
    rng = np.random.default_rng(seed)
    people = rng.permutation(np.arange(8).repeat(4))
    vectors = (rng.normal(size=(8, 12))[people] + rng.normal(size=(32, 12))).round(3)
    subjects = [f"Pé {person}" for person in people]
    return vectors, subjects, [f"{name}/{n}.jpg" for n, name in enumerate(subjects)]


def by_brute_force(similarities, subjects, counted=True):
    same = np.equal.outer(subjects, subjects)
    once = np.triu(np.ones_like(same), 1)
    genuine, impostors = similarities[same & once & counted], similarities[~same & once]
    cut = np.sort(impostors)[-1 - len(impostors) // 20]
    accepted = genuine[genuine > cut]
    return len(genuine) - len(accepted), len(genuine), len(impostors)


def cosines(vectors):
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit @ unit.T


def measured(embeddings, **options):
    found = errors(stand.run(embeddings=embeddings, far_max=0.05, name="m", **options))
    return found[0], found[1], found[3]


def dumped(value, protocol=4):
    return lambda path: path.write_bytes(pickle.dumps(value, protocol))


def forms(vectors, subjects, names):
    """Each names the people itself."""
    wide = pd.DataFrame(vectors, columns=[f"dim_{n}" for n in range(12)])
    listed = pd.DataFrame({"path": names, "name": subjects, "embedding": vectors.tolist()})
    records = [
        {"identity": f"C:\\db\\{n}", "embedding": list(v)}
        for n, v in zip(names, vectors.tolist(), strict=True)
    ]
    by_name = dict(zip(names, vectors, strict=True))
    by_person = {s: list(vectors[np.equal(subjects, s)]) for s in subjects}

    def in_folders(path):
        for name, vector in by_name.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            np.save(path / f"{name}.npy", vector[None])

    def as_a_spreadsheet(path):
        text = wide.assign(Person=subjects).to_csv(sep=";", decimal=",", index=False)
        path.write_text(f"My vectors\n\n{text};;\n", "utf-8-sig", newline="\r\n")

    return {
        "dict.npz": lambda path: np.savez(path, **by_name),
        "paths.npz": lambda path: np.savez_compressed(path, feats=vectors, paths=names),
        "xy.npz": lambda path: np.savez(path, X=vectors, y=np.array(subjects, object)),
        "unnamed.npz": lambda path: np.savez(path, vectors, subjects),
        "dict.npy": lambda path: np.save(path, by_name),
        "folder": in_folders,
        "wide.csv": lambda path: wide.assign(pid=subjects).to_csv(path),
        "index.csv": lambda path: pd.DataFrame(vectors, index=names).to_csv(path),
        "bare.tsv": lambda path: wide.set_axis(names).to_csv(path, sep="\t", header=False),
        "excel.csv": as_a_spreadsheet,
        "cell.csv": lambda path: listed.to_csv(path, index=False),
        "printed.csv": lambda path: listed.assign(embedding=list(vectors)).to_csv(path),
        "lines.jsonl": lambda path: listed.to_json(path, orient="records", lines=True),
        "records.json": lambda path: path.write_text(json.dumps(records, indent=1)),
        "names.json": lambda path: path.write_text(
            json.dumps({n: v.tolist() for n, v in by_name.items()})
        ),
        "cell.parquet": listed.to_parquet,
        "wide.parquet": wide.assign(label=subjects).to_parquet,
        "names.safetensors": lambda path: save_file(by_name, path),
        "v.mat": lambda path: savemat(
            path, {"features": vectors, "labels": np.unique(subjects, return_inverse=True)[1]}
        ),
        "encodings.pickle": dumped({"encodings": list(vectors), "names": subjects}, 2),
        "people.pkl": dumped(defaultdict(list, by_person), 5),
        "each.pkl": dumped(list(zip(subjects, vectors, strict=True))),
        "frame.json": listed.to_json,
        "any.npz": lambda path: np.savez(path, feats=vectors, whatever=names),
        "represent.pkl": dumped(
            {n: [{"embedding": list(map(float, v))}] for n, v in by_name.items()}
        ),
        "both.pkl": dumped((subjects, vectors)),
        "deepface.pkl": dumped(records),
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_every_container_gives_the_figures_of_brute_force(folder, seed):
    vectors, subjects, names = sample(seed)
    expected = by_brute_force(cosines(vectors), subjects)
    table = pd.DataFrame({"image": names, "subject": subjects}).sample(frac=1, random_state=seed)
    table.to_csv("labels.csv", index=False)
    for name, save in forms(vectors, subjects, names).items():
        save(folder / name)
        joined = seed and name in ("dict.npz", "paths.npz", "folder", "cell.csv", "deepface.pkl")
        assert measured(name, labels="labels.csv" if joined else None) == expected, name


def test_names_that_do_not_join_are_refused(folder):
    vectors, subjects, names = sample(0)
    np.savez("v.npz", embeddings=vectors, paths=names)
    for images, cause in ((names[1:], "does not list"), ([*names[1:], "x.jpg"], "no vector for 1")):
        with pytest.raises(stand.StandError, match=cause):
            measured("v.npz", labels={"image": images, "subject": subjects[: len(images)]})
    with pytest.raises(stand.StandError, match="disagree on who"):
        measured({"embeddings": vectors, "labels": subjects}, labels=sorted(subjects))


def test_training_and_test_arrays_are_references_and_tests(folder):
    vectors, subjects, _ = sample(0)
    np.savez("a.npz", vectors[:16], subjects[:16], vectors[16:], subjects[16:])
    sides = {
        "X_train": vectors[:16],
        "y_train": subjects[:16],
        "X_test": vectors[16:],
        "y_test": subjects[16:],
    }
    table = {"name": subjects, "split": ["train"] * 16 + ["test"] * 16}
    assert measured("a.npz") == measured(sides) == measured(vectors, labels=table)
    assert folder.result("m").kind == "identification"


@pytest.mark.parametrize("callable", [os.mkdir, Counter, np.load, eval])
def test_a_pickle_that_names_a_callable_is_refused_unrun_wherever_it_lies(folder, callable):
    class Trap:
        def __reduce__(self):
            return callable, ("ran",)

    dumped({"encodings": Trap()})(folder / "v.pkl")
    np.save("v.npy", {"a": Trap()})
    np.savez("v.npz", embeddings=np.ones((1, 2)), names=np.array([Trap()]))
    for name in ("v.pkl", "v.npy", "v.npz"):
        assert "It was not run" in folder.refusal("run", "--embeddings", name)
    assert not (folder / "ran").exists()


def test_other_formats_are_named_and_a_bomb_is_not_unpacked(folder):
    with zipfile.ZipFile("v.pt", "w") as archive:
        archive.writestr("v/data.pkl", b"")
    with zipfile.ZipFile("v.npz", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        archive.writestr("embeddings.npy", bytes(140_000_000))
    folder.write("v.ark", b"utt1 \0BFV \4")
    folder.write("v.csv", 'image,embedding\na/1.jpg,"[0.1 ... 0.2]"')
    folder.write("w.csv", "1,0.5,0.25\n2,0.1,0.7")
    causes = {"v.pt": "torch.load('v.pt'", "v.ark": "kaldiio", "v.npz": "would unpack to"}
    for name, cause in (causes | {"v.csv": "shortened", "w.csv": "may be labels"}).items():
        assert cause in folder.refusal("run", "--embeddings", name)


def test_bytes_bits_and_mirrored_halves_must_be_stated(folder):
    vectors, subjects, _ = sample(0)
    wide = vectors @ np.random.default_rng(1).normal(size=(12, 64))
    packed, halves = np.packbits(wide > 0, axis=1), np.hstack([wide, wide + np.sin(wide)])
    for given, option in (
        (packed, "--metric hamming"),
        ((wide + 128).astype(np.uint8), "zero point"),
        (halves, "--mirror"),
    ):
        with pytest.raises(stand.StandError, match=option):
            measured(given, labels=subjects)
    differing = ((wide > 0)[:, None] != (wide > 0)).sum(axis=2)
    for bits in (packed, (packed - 128).view(np.int8), packed.view(np.uint64), np.sign(wide)):
        assert measured(bits, labels=subjects, metric="hamming") == by_brute_force(
            -differing, subjects
        )
    assert sorted(-exported(folder.result("m"))) == sorted(differing[np.triu_indices(32, 1)])
    added = by_brute_force(cosines(2 * wide + np.sin(wide)), subjects)
    assert measured(halves, labels=subjects, mirror=True) == added
    assert measured(halves, labels=subjects, mirror=False) == by_brute_force(
        cosines(halves), subjects
    )


@pytest.mark.parametrize("metric", ["cosine", "dot", "euclidean"])
def test_zeros_and_none_are_failures_under_every_metric(folder, metric):
    vectors, subjects, _ = sample(0)
    rows = [np.zeros(12), None, [], *vectors[3:]]
    (failure,) = stand.run(embeddings=rows, labels=subjects, metric=metric).results[0].failures
    assert (failure.kind, failure.count) == ("no-template", 3)


def test_a_label_that_is_no_person_must_be_stated(folder):
    vectors, subjects, _ = sample(0)
    known = np.array([name not in ("Pé 0", "Pé 1") for name in subjects])
    for label in ("Unknown", -1, "None"):
        labels = [name if own else label for name, own in zip(subjects, known, strict=True)]
        with pytest.raises(stand.StandError, match=r"--strangers.*--not-people"):
            measured(vectors, labels=labels)
    each = np.where(known, subjects, np.arange(32).astype(str))
    assert measured(vectors, labels=labels, strangers="none") == by_brute_force(
        cosines(vectors), each
    )
    assert measured(vectors, labels=labels, not_people="None") == by_brute_force(
        cosines(vectors[known]), each[known]
    )
    assert len(folder.result("m").left_out) == 8
    with pytest.raises(stand.StandError, match="no label or folder here"):
        measured(vectors, labels=subjects, not_people="junk")


@pytest.mark.parametrize("seed", range(3))
def test_pairs_of_one_session_are_skipped_in_every_protocol(folder, seed):
    vectors, subjects, names = sample(seed)
    cameras, scores = np.random.default_rng(seed).choice(["a", "b", ""], 32), cosines(vectors)
    fair = np.not_equal.outer(cameras, cameras) | (cameras == "")
    labels = {"image": names, "subject": subjects, "Camera": cameras}
    expected = by_brute_force(scores, subjects, fair)
    assert measured(vectors, labels=labels, skip_same="camera") == expected
    assert len(exported(folder.result("m"))) == expected[1] + expected[2]
    assert stand.threshold("m", far=0.05).measured.false_rejects == expected[0]
    pairs = [f"{names[a]},{names[b]}" for a, b in zip(*np.triu_indices(32, 1), strict=True)]
    folder.write("pairs.csv", "\n".join(["first,second", *pairs]))
    assert measured(vectors, labels=labels, skip_same="camera", pairs="pairs.csv") == expected

    labels["role"] = ["gallery"] * 20 + ["query"] * 12
    found = stand.run(embeddings=vectors, labels=labels, skip_same="camera", threshold=0.4)
    same = np.equal.outer(subjects, subjects)[20:, :20]
    own = np.where(same & fair[20:, :20], scores[20:, :20], -np.inf).max(axis=1)
    other, own = np.where(same, -np.inf, scores[20:, :20]).max(axis=1), own[own > -np.inf]
    assert errors(found) == ((own <= 0.4).sum(), len(own), (other > 0.4).sum(), 12)
