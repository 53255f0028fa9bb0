"""Bounds that hold on new people, and verdicts between algorithms."""

import math

import numpy as np
import pytest
from scipy.stats import binomtest
from support import checks

import stand
from benchmarks.confidence import POPULATIONS, Design, called_different, thresholds
from stand.metrics.confidence import bounds, trials_needed

REPEATS = 1000
SAMPLING_ERROR = 2 * math.sqrt(0.05 * 0.95 / REPEATS)
WOLVES = POPULATIONS[2]


def import_matrix(folder, name, scores, images, *options):
    """Person `p` has reference `p` and `images` rows."""
    lines = [
        f"p{column} p{row // images} t{row} {score}"
        for row, values in enumerate(scores.tolist())
        for column, score in enumerate(values)
    ]
    file = folder.write(f"{name}.txt", "\n".join(lines))
    # Whether the algorithm passes is beside the point here.
    assert folder.call("scores", "import", file, *options)[0] in (0, 1)


def people(rng, count=60, images=3, lead=3):
    return rng.standard_normal((count * images, count)) + lead * np.eye(count).repeat(images, 0)


@pytest.mark.parametrize(
    "design",
    [Design("per-pair", 100, 2, 100, 0.01), Design("per-test", 400, 2, 200, 0.05)],
    ids=str,
)
@pytest.mark.slow
def test_the_default_threshold_holds_on_new_people_where_the_measured_one_does_not(design):
    found = thresholds(WOLVES, design, REPEATS)
    assert found["passes that miss"] <= 0.05 + SAMPLING_ERROR
    assert found["passes"] > 0.75 and found["misses as measured"] > 0.2


@pytest.mark.parametrize(
    "design", [Design("per-pair", 40, 3, 40, 0.02), Design("per-test", 50, 3, 30, 0.1)], ids=str
)
@pytest.mark.slow
def test_equal_algorithms_are_seldom_called_different(design):
    assert called_different(WOLVES, design, REPEATS, lead=0) <= 0.05 + SAMPLING_ERROR


@pytest.mark.slow
@pytest.mark.parametrize(("rates", "far"), [("per-pair", 0.01), ("per-test", 0.1)])
def test_a_clearly_better_algorithm_is_called_better(rates, far):
    assert called_different(WOLVES, Design(rates, 100, 3, 100, far), 50, lead=2) > 0.9


@pytest.mark.parametrize(("errors", "trials"), [(0, 10), (3, 370), (188, 270), (7, 7)])
def test_independent_trials_get_the_exact_binomial_interval(errors, trials):
    expected = binomtest(errors, trials).proportion_ci(0.9, "exact")
    assert bounds(errors / trials, trials, 0.95) == pytest.approx(tuple(expected), abs=1e-9)


def test_more_copies_of_the_same_photos_do_not_narrow_an_interval(folder):
    scores = people(np.random.default_rng(0), 40, 1, lead=2)
    widths = []
    for name, copies in (("once", 1), ("copied", 10)):
        import_matrix(folder, name, scores.repeat(copies, 0), copies, "--far-max", "0.2")
        point = folder.result(name).operating_point()
        widths.append(np.array([point.far_high - point.far_low, point.frr_high - point.frr_low]))
    assert (widths[1] >= widths[0]).all()


def test_the_answer_gives_the_bound_and_its_cost_or_how_much_data_is_lacking(folder):
    import_matrix(folder, "a", people(np.random.default_rng(0)), 3, "--rates", "per-pair")
    plain = folder.json("threshold", "a", "--far", "1%", "--as-measured")["point"]
    choice = folder.json("threshold", "a", "--far", "1%")
    assert choice["measured"] == choice["decision"]["measured"] == plain
    assert choice["point"]["far"] < choice["far_bound"] <= 0.01
    assert choice["frr_cost"] == choice["point"]["frr"] - plain["frr"] > 0

    lacking = folder.json("threshold", "a", "--far", "0.01%", "--confidence", "95%", code=1)
    assert (lacking["verdict"], checks(lacking)["far"]) == ("not enough data", "unproved")
    assert trials_needed(0.001, 0.95) == 2995


def test_a_held_out_check_chooses_on_some_subjects_and_reports_on_the_others(folder):
    scores = people(np.random.default_rng(0))
    import_matrix(folder, "a", scores, 3)
    choice = stand.threshold("a", far=0.1, held_out=0.25)
    chosen, checked, cut = choice.point, choice.held_out, choice.point.threshold
    assert (chosen.genuine_trials, checked.genuine_trials) == (135, 45)
    own = np.eye(60, dtype=bool).repeat(3, 0)
    assert chosen.false_rejects + checked.false_rejects == (scores[own] <= cut).sum()
    assert chosen.false_accepts + checked.false_accepts == ((scores > cut) & ~own).any(1).sum()
    assert stand.threshold("a", far=0.1, held_out=0.25, seed=1).point != chosen

    pairs = stand.threshold("a", far=0.01, held_out=0.25, rates="per-pair")
    trials = pairs.point.impostor_trials, pairs.held_out.impostor_trials
    assert trials == (135 * 44, 45 * 14)


def test_the_ranking_says_who_beats_whom(folder):
    rng = np.random.default_rng(0)
    for name, lead in (("strong", 4), ("weak", 2), ("its-twin", 2)):
        import_matrix(folder, name, people(rng, lead=lead), 3, "--rates", "per-pair")
    ranking = stand.compare()
    assert [standing.beats_next for standing in ranking.standings] == [True, False, None]
    printed = folder.stand("compare").stdout
    printed = folder.stand("compare", "--details").stdout
    assert "strong beats " in printed and ": too close to call." in printed


def test_errors_that_come_from_one_pair_of_twins_widen_the_interval_whatever_the_target(folder):
    scores = people(np.random.default_rng(0), images=8, lead=20)
    scores[:8, 1] = scores[8:16, 0] = 30
    import_matrix(folder, "twins", scores, 8)
    lax, strict = (stand.threshold("twins", far=far, rates="per-pair") for far in (0.05, 0.001))
    assert lax.point.false_accepts == 16 and lax.point.far_high == strict.point.far_high
    # Sixteen independent errors would put the top at 1.5 times the rate.
    assert lax.point.far_high > 3 * lax.point.far
    sure = stand.threshold("twins", far=0.05, rates="per-pair", confidence=0.95)
    assert 3 * sure.point.far < sure.far_bound <= 0.05


@pytest.mark.parametrize(("enrolled", "reach"), [(3, "this very base"), (12, "on 12 people")])
def test_the_bound_says_how_few_enrolled_people_it_rests_on(folder, enrolled, reach):
    import_matrix(folder, "few", people(np.random.default_rng(0), 200, 1, 6)[:, :enrolled], 1)
    assert reach in stand.threshold("few", far=0.2, rates="open-set", confidence=0.95).answer
