"""Groups at the one deployed threshold."""

import numpy as np
import pytest
from support import checks, facts

import stand
from benchmarks.gallery import doubled_fnmr, random_labels, simulated
from stand.metrics.disparity import gini, worst_over_mean


def sites(people=240):
    """The north's photos are poor, and people of the south look alike."""
    rng, subjects = np.random.default_rng(0), np.arange(people).repeat(3)
    site = np.array(["east", "north", "south"])[subjects % 3]
    vectors = rng.standard_normal((people, 32))[subjects] + 0.5 * (site == "south")[:, None]
    vectors += rng.standard_normal(vectors.shape) * np.where(site == "north", 1, 0.5)[:, None]
    vectors[4] = np.nan
    role = np.where(np.arange(len(subjects)) % 3, "test", "reference")
    return vectors, {"subject": subjects, "role": role, "site": site}


@pytest.mark.parametrize("all_pairs", [False, True])
def test_each_groups_rates_equal_a_brute_force(folder, all_pairs):
    vectors, labels = sites()
    ranking = stand.run(embeddings=vectors, labels=labels, rates="per-pair", all_pairs=all_pairs)
    (found,), site = ranking.standings[0].disparities, labels["site"]
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    scores, same = units @ units.T, labels["subject"][:, None] == labels["subject"]
    made = (labels["role"] == "test")[:, None] & (labels["role"] == "reference")
    made = (~np.eye(len(site), dtype=bool) if all_pairs else made) & ~np.isnan(scores)
    for group in found.groups:
        within = made & (site == group.value)[:, None] & (site == group.value)
        genuine, impostors = scores[within & same], scores[within & ~same]
        assert (group.fnmr.errors, group.fnmr.trials) == (
            (genuine <= ranking.threshold).sum(),
            len(genuine),
        )
        assert (group.fmr.errors, group.fmr.trials) == (
            (impostors > ranking.threshold).sum(),
            len(impostors),
        )
        assert group.fmr.low < group.fmr.rate == group.against[group.value] < group.fmr.high
        assert np.mean(impostors > found.threshold_for_all) <= 0.01
    if not all_pairs:
        across = scores[made & (site == "east")[:, None] & (site == "south")]
        assert found.groups[0].against["south"] == np.mean(across > ranking.threshold)
    assert (found.frr.worst, found.frr.differs) == ("north", True)
    assert (found.fmr.worst, found.fmr.differs) == ("south", True)
    assert found.threshold_for_all > ranking.threshold


def test_a_group_that_is_far_worse_off_is_named_and_can_fail_a_gate(folder):
    vectors, labels = sites()
    ranking = stand.run(embeddings=vectors, labels=labels, far_max=0.2)
    assert facts(ranking, "groups-differ")["group"] == "north"
    assert ranking.decision.status == "doubtful"
    folder.stand("compare", "--group-ratio-max", 1000)
    assert checks(folder.json("compare", "--group-ratio-max", 1.5, code=1))["group-ratio"] == "fail"


def test_a_site_whose_camera_finds_no_face_is_the_worst_and_fails_the_gate(folder):
    vectors, labels = sites()
    vectors[labels["site"] == "north"] = vectors[labels["site"] == "east"] * -1
    blind = (labels["site"] == "east") & (labels["role"] == "test")
    vectors[np.flatnonzero(blind)[:108]] = np.nan
    ranking = stand.run(embeddings=vectors, labels=labels, far_max=0.2, group_ratio_max=2)
    (found,) = ranking.standings[0].disparities
    east = found.groups[0]
    assert (east.unanswered, found.frr.worst) == (108, "east") and east.frr.rate >= 108 / 160
    assert east.fnmr.rate < 0.1 and checks(ranking)["group-ratio"] == "fail"


def test_no_fmr_is_claimed_of_groups_with_too_few_pairs_to_show_it(folder):
    vectors, labels = sites(60)
    ranking = stand.run(embeddings=vectors, labels=labels, gallery=1000, far_max=0.1)
    (found,) = ranking.standings[0].disparities
    assert (found.short_of_pairs, found.threshold_for_all) == (("east", "north", "south"), None)


def test_the_measures_of_spread():
    assert (gini(np.array([0.1, 0.1])), gini(np.array([0, 0, 0.3]))) == (0, 1)
    assert gini(np.array([1, 2, 3])) == pytest.approx(1 / 3)
    assert worst_over_mean(np.array([1, 4]), np.array([100, 100])) == pytest.approx(2)


@pytest.mark.slow
def test_random_labels_are_seldom_flagged_and_a_doubled_fnmr_mostly_is():
    assert random_labels(simulated(3000), (0.8, 0.1, 0.1), True, 100) <= 0.07
    assert doubled_fnmr(500, 15) > 0.8


def test_one_tiny_group_hides_no_difference_between_the_others(folder):
    assert worst_over_mean(np.array([2, 20, 0]), np.array([500, 500, 1])) == pytest.approx(10**0.5)
    vectors, labels = sites()
    labels["site"][:3] = "west"
    (found,) = (
        stand.run(embeddings=vectors, labels=labels, rates="per-pair").standings[0].disparities
    )
    assert (found.frr.worst, found.frr.differs) == ("north", True)


def test_a_reference_keeps_a_group_that_no_test_is_in(folder):
    vectors = np.random.default_rng(0).normal(size=(40, 8))
    labels = {"subject": np.arange(40) // 2, "role": ["reference", "test"] * 20}
    labels["camera"] = ["passport", "gate", "passport", "yard"] * 10
    (disparity,) = (
        stand.run(embeddings=vectors, labels=labels, threshold=0.0).standings[0].disparities
    )
    assert not any(group.fmr.trials for group in disparity.groups)
