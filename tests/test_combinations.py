"""Every pair of a run's features gives the counts of brute force, or the one table's refusal."""

import json
import shutil
from itertools import combinations
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from door import SMUDGES, TREE, BruteForce, Door, counts, unit
from support import Folder, clip, errors, facts

import stand
from stand.project.settings import DECLARED

FEATURES = {
    "pairs": {"pairs": "pairs.csv"},
    "all-pairs": {"all_pairs": True},
    "labels": {"labels": "labels.csv"},
    "vectors": {"embeddings": "vectors.npy"},
    "searcher": {"only": "searcher"},
    "tree": {"faults": "on-tests.toml"},
    "tree-on-both": {"faults": "on-both.toml"},
    "skip-same": {"skip_same": "camera"},
    "exclude": {"exclude": "exclude.txt"},
    "distractors": {"distractors": "absent"},
    "attacks": {"attacks": "attacks"},
    "attempts": {"attempts": "frigate"},
    "two-frames": {"attempts": "frigate", "rule": "2"},
    "mean-frame": {"attempts": "frigate", "rule": "mean"},
    "best-frame": {"attempts": "frigate", "rule": "best-quality"},
    "gate": {"quality_min": "quality=90"},
    "gate-by-file": {"quality_min": "quality=90", "quality": "quality.csv"},
    "two-references": {"references_per_person": 2},
    "mean-reference": {"fuse": "mean"},
    "per-pair": {"rates": "per-pair"},
    "open-set": {"rates": "open-set"},
    "gallery": {"gallery": 4},
    "tender": {"require": "tender.toml"},
}
OF_A_DOOR = set(list(FEATURES)[9:19])
WITHOUT_MEANING = [
    ({"pairs"}, {"all-pairs", "open-set", *OF_A_DOOR}),
    ({"all-pairs"}, OF_A_DOOR),
    ({"vectors"}, {"searcher", "tree", "tree-on-both"}),
    ({"gate-by-file"}, {"tree", "tree-on-both"}),
]
# The data or the plugin lacks what these take, which other tests cover.
IMPOSSIBLE = [{"all-pairs", "open-set"}, {"labels", "searcher"}, {"per-pair", "gallery"}]
PAIRS = [
    pair
    for pair in combinations(FEATURES, 2)
    if not FEATURES[pair[0]].keys() & FEATURES[pair[1]].keys() and set(pair) not in IMPOSSIBLE
]
REFUSED = [
    pair
    for pair in PAIRS
    if any(these & {*pair} and those & {*pair} for these, those in WITHOUT_MEANING)
]
WORKING = [pair for pair in PAIRS if pair not in REFUSED]
QUICK = [
    ("tree", "skip-same"),
    ("pairs", "tree-on-both"),
    ("all-pairs", "tree"),
    ("tree", "best-frame"),
    ("labels", "attacks"),
    ("skip-same", "mean-reference"),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("site"))
    return folder, Door().lay_out(folder)


@pytest.fixture
def door(site, monkeypatch):
    monkeypatch.chdir(site[0].path)
    for old in (*site[0].path.glob("results/*.xml"), site[0] / "stand.toml"):
        old.unlink(missing_ok=True)
    shutil.rmtree(site[0] / "results/history", ignore_errors=True)
    return site


def settings_of(*features, **more):
    settings = {"far_max": 0.2, "as_measured": True, "workers": 1}
    for feature in features:
        settings |= FEATURES[feature]
    if "embeddings" in settings:
        files = {"attacks": "attack-vectors", "distractors": "absent.npy"}
        settings |= {key: file for key, file in files.items() if key in settings}
        return settings | {"labels": "labels.csv", "quality": "quality.csv"} | more
    if settings.keys() & {"pairs", "all_pairs", "labels"}:
        settings["images"] = "photos"
    return {"only": "embedder"} | settings | more


def by_options(folder, settings):
    flags = {key: f"--{key.replace('_', '-')}" for key in settings}
    words = ([flags[key]] + [value] * (value is not True) for key, value in settings.items())
    code, _, said = folder.call("run", *(word for each in words for word in each))
    if code == 2:
        raise stand.StandError(said)
    assert code in (0, 1), said


def by_file(folder, settings):
    """Only options can give a run's inputs."""
    keys = settings.keys() & DECLARED.keys() - {"only"}
    folder.write("stand.toml", "\n".join(f"{key} = {json.dumps(settings[key])}" for key in keys))
    try:
        by_options(folder, {key: settings[key] for key in settings.keys() - keys})
    finally:
        (folder / "stand.toml").unlink()


def from_python(_, settings):
    stand.run(**settings)


WAYS = by_options, by_file, from_python


def check_counts(door, settings):
    expected, result = BruteForce(door, settings), stand.load(next(iter(results_in())))
    trials, sign = expected.trials(), result.run.sign
    points = [point for point in result.operating_points if point.threshold is not None]
    assert points and result.status == "complete"
    for point in points:
        found = (
            point.false_rejects,
            point.genuine_trials,
            point.false_accepts,
            point.impostor_trials,
        )
        brute = counts(trials, point.rates, point.threshold * sign)
        # With all pairs, each pair of photos stands in the trials of both.
        twice = 1 + ("all_pairs" in settings and point.by_pair)
        assert tuple(twice * count for count in found) == brute, point.rates
    if "attacks" in settings:
        (tried,) = (each.attacks for each in result.attacks if each.policy == result.run.chosen)
        scores = [-np.inf if each.score is None else each.score * sign for each in tried]
        assert scores == pytest.approx(expected.attacks())
        assert {each.kind for each in tried} == {"mask", "print"}
    if "faults" in settings:
        check_tree(expected, result.fault_tree, sign)
        # The stored scores answer for another threshold too.
        level = result.fault_tree.threshold * sign + 0.11
        right = [trial.succeeds(level) for trial in expected.spoilt_trials() if trial.genuine]
        anew = stand.threshold(result, at=level * sign)
        assert facts(anew, "fault-tree")["share"] == np.mean(right)
        if (ranking := stand.compare(far_max=0.02)).threshold:
            assert ranking.results[0].fault_tree.threshold == ranking.threshold
            check_tree(expected, ranking.results[0].fault_tree, sign)


def check_tree(expected, tree, sign):
    (event,), trials, level = tree.events, expected.spoilt_trials(), tree.threshold * sign
    genuine = [trial for trial in trials if trial.genuine]
    right = sum(trial.succeeds(level) for trial in genuine)
    assert (event.recognized, event.samples) == (right, len(genuine))
    assert sum(each.recognized for each in event.severities[0].levels) == right
    assert tree.verdict == ("pass" if 2 * right >= len(genuine) else "fail")
    rejects, genuine, accepts, impostors = counts(trials, tree.rates, level)
    assert (event.frr, event.far) == pytest.approx((rejects / genuine, accepts / impostors))


def results_in():
    return Path("results").glob("*.xml")


@pytest.mark.parametrize("pair", REFUSED, ids="+".join)
def test_a_pair_with_no_meaning_is_refused_however_it_is_asked_for(door, pair):
    with patch("stand.engine.command.Engine.warm_up"):  # no worker is needed
        for way in WAYS:
            with pytest.raises(stand.StandError, match=r"does not go with .* Leave one out"):
                way(door[0], settings_of(*pair))
    assert not list(results_in())


@pytest.mark.parametrize(
    "pair",
    [pytest.param(pair, marks=[] if pair in QUICK else pytest.mark.slow) for pair in WORKING],
    ids="+".join,
)
def test_any_other_pair_gives_the_counts_of_brute_force(door, pair):
    settings = settings_of(*pair)
    with patch("stand.api.reporting.refresh_report"):  # it takes longer than all the rest
        WAYS[WORKING.index(pair) % len(WAYS)](door[0], settings)
    check_counts(door[1], settings)


@pytest.mark.slow
def test_the_three_ways_to_ask_make_the_same_request(door):
    """So it is enough that each pair above is run in one of them."""

    def refuse(request, _):
        project = request.project
        asked = {name: getattr(project, name, None) for name in DECLARED} | project.stated
        requests.append(vars(request) | {"project": asked})
        for name in ("labels", "embeddings"):
            requests[-1][name] = str(requests[-1][name])
        raise stand.StandError("enough")

    with patch("stand.api.running.carry_out", refuse), patch("stand.engine.command.Engine.warm_up"):
        for pair in WORKING:
            requests = []
            for way in WAYS:
                with pytest.raises(stand.StandError, match="enough"):
                    way(door[0], settings_of(*pair))
            assert requests[0] == requests[1] == requests[2], pair


@pytest.mark.slow
@pytest.mark.parametrize("plugin", ["embedder", "searcher"])
@pytest.mark.parametrize(
    "features",
    [
        ("skip-same", "two-frames", "two-references", "gate", "distractors", "attacks", "tree"),
        ("skip-same", "mean-frame", "per-pair", "attacks", "tree-on-both", "exclude"),
        ("all-pairs", "skip-same", "tree-on-both", "exclude"),
        ("pairs", "skip-same", "tree", "exclude"),
    ],
    ids="+".join,
)
def test_many_features_at_once_and_every_command_on_their_result(door, features, plugin):
    folder, settings = door[0], settings_of(*features, only=plugin)
    stand.run(**settings)
    check_counts(door[1], settings)
    for command in ("compare --details", "report", "audit", "quality", "terms", "policy"):
        assert folder.call(*command.split())[0] in (0, 1), command
    assert stand.verify(plugin).decision.status == "pass"
    assert stand.diff(plugin, plugin).verdict == "too close to call"


@pytest.mark.slow
@pytest.mark.parametrize("plugin", ["embedder", "searcher"])
def test_stored_attacks_are_judged_under_a_new_policy_with_no_plugin(door, plugin):
    settings = settings_of("attacks", "attempts", only=plugin)
    stand.run(**settings)
    log = (door[0] / "results/stand.log").read_bytes()
    for policy in ({"rule": "2", "references_per_person": 1}, {"quality_min": "quality=150"}):
        ranking = stand.compare(**policy)
        level = ranking.threshold * ranking.results[0].run.sign
        let_in = sum(score > level for score in BruteForce(door[1], settings | policy).attacks())
        assert sum(kind.accepted.errors for kind in ranking.standings[0].attacks) == let_in > 0
    assert (door[0] / "results/stand.log").read_bytes() == log


def test_imported_attacks_are_judged_under_a_new_policy(door):
    shots, expected = door[1], BruteForce(door[1], {})
    rows = [
        (test.name, test.person, each.person, each.name, expected.score([test], [each]), kind)
        for tests, is_attack in ((shots.tests, False), (shots.attacks, True))
        for test in tests
        for kind in [test.name.partition("/")[0] * is_attack]
        for each in shots.references
    ]
    names = ["probe_template_id", "probe_subject_id", "bio_ref_subject_id", "bio_ref_template_id"]
    pd.DataFrame(rows, columns=[*names, "score", "attack"]).to_csv("s.csv", index=False)
    stand.import_scores("s.csv", far_max=0.2)
    (result,) = stand.compare(references_per_person=1).results
    scores = [attack.score for attack in result.attacks[0].attacks]
    assert scores == pytest.approx(BruteForce(shots, {"references_per_person": 1}).attacks())


def test_a_tree_spoils_each_photo_of_a_pooled_template(door):
    shots, labels = door[1], pd.read_csv("labels.csv")
    labels["template"] = [each.attempt or each.person for each in shots.every]
    settings = settings_of("labels", "tree", "attacks", "distractors", labels=labels)
    (result,) = stand.run(**settings).results

    def pooled(own):
        return unit(np.sum([each.vector for each in own if each.has_face], axis=0))

    enrolled = [pooled(shots.references[3 * n : 3 * n + 3]) for n in range(6)]
    enrolled = np.array(enrolled + [unit(each.vector) for each in shots.distractors])
    accepted = [
        (enrolled @ pooled(each.spoilt(by) for each in shots.tests[3 * n : 3 * n + 3]) > level)
        for level in [result.fault_tree.threshold]
        for by in SMUDGES
        for n in range(12)
    ]
    right = sum(row[n % 12 // 2] and row.sum() == 1 for n, row in enumerate(accepted))
    assert (result.fault_tree.events[0].recognized, result.fault_tree.base_images) == (right, 12)
    scores = [enrolled[int(each.person[1:])] @ unit(each.vector) for each in shots.attacks]
    assert [attack.score for attack in result.attacks[0].attacks] == pytest.approx(scores)


def test_a_pair_list_ranks_nobody(door):
    door[0].write("rank.toml", "[verification]\ncorrect = 'rank-1'\n" + TREE.format("tests"))
    with pytest.raises(stand.StandError, match="ranks nobody"):
        stand.run(**settings_of("pairs", faults="rank.toml"))


@pytest.mark.slow
@pytest.mark.parametrize("plugin", ["embedder", "searcher"])
def test_a_forgotten_person_goes_from_every_probe_set(door, plugin):
    settings = settings_of("attacks", "tree", only=plugin, out=f"forgetting-{plugin}")
    home = door[0] / settings["out"]
    for far_max in (0.2, 0.1):  # the first goes into the history
        before = stand.run(**settings | {"far_max": far_max}).results[0].score_files
    stand.forget("p1", yes=True, out=home)
    assert len(before) == 3 and not [name for name in before if list(home.rglob(name))]
    assert not [path for path in home.rglob("*.xml") if b"p1/" in path.read_bytes()]
    (result,) = stand.compare(home, references_per_person=1).results
    expected = BruteForce(door[1], {"references_per_person": 1}).attacks()
    others = [s for s, shot in zip(expected, door[1].attacks, strict=True) if shot.person != "p1"]
    assert [each.score * result.run.sign for each in result.attacks[0].attacks] == pytest.approx(
        others
    )


def test_labels_may_name_clips(folder):
    folder.levels("photos", ann=[10], bob=[100])
    clip(folder / "photos/ann/walk.avi", [40, 0, 12, 0, 90])
    clip(folder / "photos/cy/walk.avi", [55])
    rows = "ann/10.png,ann,reference", "bob/100.png,bob,reference", "ann/walk.avi,ann,test"
    folder.write("l.csv", "\n".join(("image,subject,role", *rows, "cy/walk.avi,cy,test")))
    code = "from stand import hookimpl\nmetric = 'euclidean'\n@hookimpl\ndef embed(images):\n"
    folder.write("plugins/grey.py", code + "    return [[float(i[0, 0, 0])] for i in images]")
    options = {"images": "photos", "labels": "l.csv", "attempts": "videos", "rule": "2"}
    ranking = stand.run(only="grey", threshold=35, **options)
    # Two frames are within 35 of ann, and only one of bob. The stranger has too few frames.
    assert errors(ranking) == (0, 1, 0, 2) and len(ranking.results[0].tests) == 4
