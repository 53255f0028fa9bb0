"""The answer is short, and what it says to configure or to type is what was tested."""

import re
import shlex

import numpy as np
import pytest

import stand


def door(folder, people=120, noise=0.8):
    """Each person enrols two photos, and makes two attempts of three frames at one of two sites."""
    rng, who = np.random.default_rng(0), np.arange(people).repeat(8)
    np.save("v.npy", rng.normal(size=(people, 64))[who] + noise * rng.normal(size=(len(who), 64)))
    roles = ["reference,"] * 2 + ["test,a"] * 3 + ["test,b"] * 3
    rows = (f"p{p}/{n},p{p},{roles[n % 8]},site{p % 2}\n" for n, p in enumerate(who))
    folder.write("labels.csv", "image,subject,role,attempt,site\n" + "".join(rows))
    return "run", "--embeddings", "v.npy", "--labels", "labels.csv"


def test_a_plain_run_and_a_door_fit_on_a_screen(folder):
    folder.faces()
    plain = folder.run(only=["lbp"])
    assert len((plain.stdout + plain.stderr).splitlines()) <= 15
    folder.write(
        "t.toml", '[require]\ngallery = 500\nfpir = "1%"\nfnir = "9%"\ngroup_excess = "25%"'
    )
    terms = "--rule any,2,mean --references-per-person 1,2 --tries 2 --attempts-per-day 400"
    _, out, err = folder.call(*door(folder), *terms.split(), "--require", "t.toml", "--out", "door")
    assert len((out + err).splitlines()) <= 30 and len((out + err).split()) <= 220
    assert "site" in folder.call("compare", "door", "--details")[1]


@pytest.mark.parametrize(
    ("options", "enrolled", "said"),
    [
        ({"rule": "mean"}, 2, "Average the vectors of 3 frames"),
        ({"rule": 2, "references_per_person": "1"}, 1, "2 of 3 frames"),
        ({"fuse": "mean"}, 2, "average their vectors"),
    ],
)
def test_what_to_configure_names_the_photos_and_what_is_averaged(folder, options, enrolled, said):
    door(folder, 30)
    ranking = stand.run(embeddings="v.npy", labels="labels.csv", **options)
    assert ranking.decision.references == (enrolled, enrolled)
    assert f"Enrol {enrolled} photo" in ranking.answer and said in ranking.answer


def test_the_next_step_ships_the_threshold_that_was_just_named(folder):
    folder.stand(*door(folder), "--out", "a folder")
    asked = "threshold", "a folder/v.xml", "--far", "20%"
    (command,) = re.findall("`stand (policy .*)`", folder.stand(*asked).stdout)
    shipped = folder.json(*shlex.split(command))["threshold"]
    assert shipped == folder.json(*asked)["point"]["threshold"]


def test_the_audit_names_the_pair_that_sets_a_stricter_threshold_than_the_runs(folder):
    door(folder, 60, 0.7)
    vectors = np.load("v.npy")
    vectors[8:16] += 0.8 * (vectors[:8].mean(axis=0) - vectors[8:16].mean(axis=0))
    stand.run(embeddings=vectors, labels="labels.csv", name="v", far_max="30%")
    checks = stand.threshold("v", far="0.1%").decision.checks
    (names,) = (check.facts.names for check in checks if check.code == "one-pair")
    found = stand.audit().findings
    assert set(names) in [set(each.subjects) for each in found if each.kind == "same-person"]
    alone = [each.images[0] for each in found if len(each.images) == 1]
    assert len(alone) == len(set(alone))


def test_the_help_starts_with_the_three_main_uses(folder):
    printed = folder.stand("--help").stdout
    places = [
        re.search(rf"^\W*{name} ", printed, re.M).start()
        for name in ("new", "run", "threshold", "audit")
    ]
    assert places == sorted(places)
