"""Fault trees as files: their budgets, their refusals and their plans."""

import re
from fractions import Fraction

import numpy as np
import pytest
from support import ROOT

from stand import StandError
from stand.jobs.faults.rounds import possible_rounds, until_decided, wrong_pass_bound
from stand.jobs.faults.treefile import read_tree

DIGITS = ROOT / "examples/digits/faults.toml"
TOP = "[events.top]\nmax_error = 0.1\noccurrence = 0.4\n"
DIM = '[events.dim]\nfault = "brightness"\nfactor = 0.5\n'
FOG = '[events.fog]\nfault = "fog"\ndensity = 0.5\n'
EITHER, BOTH = (f'{TOP}{gate} = ["dim", "fog"]\n' for gate in ("any_of", "all_of"))


def events(tree):
    return {event.id: event for event, _ in tree.top.walk()}


def test_budgets_are_shared_at_or_gates_and_inherited_at_and_gates(folder):
    text = f"""{TOP}any_of = ["rare", "pair", "tilt"]
        [events.rare]
        occurrence = 0.1
        max_error = "5%"
        fault = "jpeg"
        quality = 10
        [events.tilt]
        fault = "rotate"
        degrees = {{ from = 0.1, to = 0.3, step = 0.1 }}
        [events.pair]
        all_of = ["dim", "fog"]
        {DIM}{FOG}"""
    found = events(read_tree(folder.write("tree.toml", text)))
    budgets = {name: (event.occurrence, event.budget) for name, event in found.items()}
    assert budgets["rare"] == (Fraction("0.1"), Fraction("0.005"))
    for name in ("tilt", "pair", "dim", "fog"):
        assert budgets[name] == (Fraction("0.15"), Fraction("0.015"))
    assert found["tilt"].methods.values == {"degrees": (0.1, 0.2, 0.3)}
    assert [step.fault for step in found["pair"].methods[0]] == ["brightness", "fog"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'{EITHER}{DIM}[events.fog]\nany_of = ["top"]', 'event "top" is part of a cycle'),
        (f"{EITHER}{DIM}", 'event "top" names the unknown event "fog"'),
        (f"{EITHER}{DIM}{FOG}densty = 1", '"fog" has the unknown key "densty". Did you mean'),
        (f"{EITHER}colour = 1\n{DIM}{FOG}", '"top" has the unknown key "colour"'),
        (EITHER + DIM + FOG.replace('= "fog"', '= "fgo"'), '"fog" has the unknown fault "fgo"'),
        (f"{EITHER}{DIM}{FOG.replace('0.5', '2')}", '"fog": "density" is 2, but it should be'),
        (f"{EITHER}{DIM}{FOG.replace('density = 0.5', '')}", '"fog" lacks "density"'),
        (f"{EITHER}{DIM}draws = 3\n{FOG}", '"dim": "brightness" has nothing random'),
        (f"{EITHER}{DIM}occurrence = 0.3\n{FOG}occurrence = 0.3", '"top" has an occurrence of'),
        (f"{EITHER}{DIM}max_error = 0.11\n{FOG}", '"top" has an error budget'),
        (f"{BOTH}{DIM}occurrence = 0.3\n{FOG}", "an AND cannot have more"),
        (
            f'{BOTH}{DIM}[events.fog]\nfault = "gamma"\ngamma = 0.5',
            '"top" needs "dim" and "fog" at once, but they change the brightness in opposite',
        ),
        (f'{TOP}any_of = ["dim", "dim"]\n{DIM}', '"dim" is named twice'),
        (f"{DIM}max_error = 0.1\n{FOG}", 'no gate names the events "dim", "fog"'),
        (DIM, '"dim" lacks "max_error"'),
        (f"{DIM}max_error = 1", '"max_error" is 1.0, which could mean "1%" or "100%"'),
        (f"{TOP}fault = 'rotate'\ndegrees = {{ from = 0, to = 90, step = 1e-9 }}", "to 1,000 val"),
        (f"[verification]\nepsilom = 0.1\n{EITHER}{DIM}{FOG}", 'Did you mean "epsilon"?'),
        ("".join(f'[events.e{n}]\nany_of = ["e{n + 1}"]\n' for n in range(900)), "50 levels"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_tree_is_refused_with_the_events_name(folder, text, cause):
    with pytest.raises(StandError, match=re.escape(cause)):
        read_tree(folder.write("tree.toml", text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[input]\nsize = [28, 28]", "is 8 × 8, but [input] in tree.toml asks for 28 × 28"),
        ("[input]\nbits = 16", "has 8 bits"),
        ("[verification]\nmax_data = 0\nepsilon = 0.4\ndelta = 0.9", '"dim" is tested on a sample'),
    ],
)
def test_a_tree_that_does_not_suit_the_images_is_refused_before_any_work(folder, text, cause):
    folder.people().write("tree.toml", f"{text}\n{DIM}max_error = 0.1")
    assert cause in folder.refusal("run", "--faults", "tree.toml")
    assert not (folder / "results").exists()


@pytest.mark.slow
def test_the_digits_tree_has_the_patents_plan(folder):
    for number in range(10_000):
        folder.write(f"digits/{number % 10}/{number}.pgm", b"P5 28 28 255\n" + bytes(784))
    plan = folder.json("plan", DIGITS, "--test", "digits")
    columns = ("creatable", "method", "samples", "target", "tolerance")
    assert {e["id"]: tuple(e[c] for c in columns) for e in plan["events"] if e["method"]} == {
        "fade": (200_000, "exhaustive", 200_000, 190_000, None),
        "tilt": (400_000, "exhaustive", 400_000, 380_000, None),
        "dots-added": (1_500_000, "statistical", 4240, 4134, 3994),
        "dots-missing": (1_500_000, "statistical", 4240, 4134, 3994),
    }
    assert plan["wrong_pass_bound"] == 0.025


@pytest.mark.parametrize(
    ("event", "counts", "expected"),
    [
        ("fade", [195_241], [(200_000, 190_000, "pass")]),
        ("tilt", [395_675], [(400_000, 380_000, "pass")]),
        ("dots-added", [4186], [(4240, 4134, "pass")]),
        ("dots-missing", [4060, 6533], [(4240, 4134, "retest"), (6623, 6425, "pass")]),
        ("fade", [190_000], [(200_000, 190_000, "pass")]),
        ("fade", [189_999], [(200_000, 190_000, "fail")]),
        ("dots-added", [3993], [(4240, 4134, "fail")]),
        ("dots-added", [3994, 0], [(4240, 4134, "retest"), (6623, 6425, "fail")]),
    ],
)
def test_the_judge_gives_the_patents_verdicts(event, counts, expected):
    tree, given = read_tree(DIGITS), iter(counts)
    rounds = possible_rounds(events(tree)[event], tree.verification, 10_000)
    judged = until_decided((each.record for each in rounds), lambda _: next(given))
    assert [(each.samples, each.target, each.verdict) for each in judged] == expected


@pytest.mark.parametrize(
    ("settings", "max_error"),
    [
        ("", 0.05),
        # Near one half, Hoeffding's bound is at its tightest.
        ("epsilon = 0.06\ndelta = 0.2\nretest_step = 0.02", 0.5),
    ],
)
def test_a_system_below_its_specification_passes_no_more_often_than_stated(
    folder, settings, max_error
):
    text = f"[verification]\n{settings}\n{FOG}max_error = {max_error}"
    tree = read_tree(folder.write("tree.toml", text))
    rounds, rng = possible_rounds(tree.top, tree.verification, 10**7), np.random.default_rng(0)

    def passes(error):
        def count(index):
            return rng.binomial(rounds[index].samples, 1 - error)

        records = [each.record for each in rounds]
        runs = (list(until_decided(records, count)) for _ in range(20_000))
        return np.mean([run[-1].verdict == "pass" for run in runs])

    assert len(rounds) > 2
    assert passes(max_error + 1e-6) <= wrong_pass_bound(rounds, tree.verification)
    assert passes(max_error * 0.8) > 0.99
