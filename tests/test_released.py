"""What each release offered and stored still works. tests/release.py recorded it."""

import json
import re
import shutil

import pytest
import release as tour
from lxml import etree
from support import ROOT

import stand
from stand.store.mapping import as_xml

RELEASES = {
    "0.1.0": (tour.MAKING, tour.READING),
    "0.2.0": (tour.MAKING | tour.MAKING_SINCE_0_2, tour.READING | tour.READING_SINCE_0_2),
    "0.3.0": (
        tour.MAKING | tour.MAKING_SINCE_0_2 | tour.MAKING_SINCE_0_3,
        tour.READING | tour.READING_SINCE_0_2 | tour.READING_SINCE_0_3,
    ),
}
RELEASES["0.4.0"] = (
    RELEASES["0.3.0"][0] | tour.MAKING_SINCE_0_4,
    RELEASES["0.3.0"][1] | tour.READING_SINCE_0_4,
)
each_release = pytest.mark.parametrize("release", RELEASES)

# These differ from run to run, or are sentences for people, which may be worded better.
UNCOMPARED = {
    *("created", "stand", "seconds", "timings", "libraries", "code", "picture", "path"),
    *("reference_folder", "test_folder", "results_folder", "folders", "bytes", "freed", "seal"),
    *("command", "folder"),
    *(
        "answer",
        "explanation",
        "covers",
        "reason",
        "note",
        "evidence",
        "tested",
        "format",
        "digits",
    ),
}
# Bounds were the ends of two-sided intervals, and statuses followed other rules. The tests of the
# judge hold today's to brute force.
JUDGED = re.compile(r"(.*_)?(low|high|bound)|effective.*|checks|status|confidence")
# These are taken at the threshold to deploy, which has moved.
AT_THE_THRESHOLD = {
    *("threshold", "groups", "outcome", "disparities", "at_old_threshold", "point", "value"),
    *("larger_galleries", "scores", "frr_cost", "people", "far", "frr", "gallery_curve", "notes"),
    *("loss", "measured", "recognized", "success", "tree", "verdict", "next_step"),
}
# CHANGELOG.md says what has taken the place of each.
REMOVED = {
    *("caution", "frr_max", "group_ratio_max", "gate", "group_gate", "basis", "failures"),
    *("trials_needed", "note", "fnmr", "slope", "intercept", "lowest", "highest", "frigate"),
}
# The first run stores a limit on the FRR that too few people leave unproved, and `threshold` now
# exits as `compare` does.
CORRECTED_EXITS = dict.fromkeys(
    (
        next(iter(tour.MAKING)),
        "compare",
        "threshold levels --far 50% --confidence 0.6 --rates per-pair",
        "threshold doubled --frr 20% --held-out 50% --seed 2",
        "threshold given/levels --at -5",
    ),
    1,
)
# Such a tree has a verdict at this threshold too.
WITH_A_TREES_SCORES = {"threshold levels --far 50% --confidence 0.6 --rates per-pair": 0}
CORRECTED = "|".join(
    (
        r"(open|all) > results > tests > outcome",  # they follow the kind of rates
        r"^compare all > (far_max|standings)",  # the run's --far-max outlasts stand.toml's
        r"^compare door .* > enrolments",  # they are stored with the run
        r"--baseline .* > (diffs > old|warnings|results > run > baseline)",  # a time and a path
        r"--out bare > results > warnings",  # a sentence that became a check
        r"^policy .* > likelihood_ratio",  # a curve has taken the place of the line
        r"^terms vectors > value",  # vectors record no failure to enrol or to acquire
        r"^table thresholds vectors",  # it gives those to deploy
        r"^compare --rates .* > (fault_tree > threshold|standings > tree)",  # it is judged anew
        r"> fault_tree > scores_file",  # it holds more
        r"--out given > results > warnings",  # a sentence that became a fact of the tree's check
        r"recheck > .*(measured|point|deployment)",  # it is at the threshold of a new policy
        r"recheck > .*(polic|enrolments|chosen|choices)",  # it enrols as many as were tested
        r"^policy .* > references",  # it gives that number
        r"> overlap lacks references",  # each run keeps its own
    )
)


def stored(release):
    return ROOT / "tests/stored" / release


def recorded(release, name):
    return json.loads((stored(release) / f"{name}.json").read_text())


def differences(new, old, where, may_move):
    """Later versions may add keys, but every earlier one keeps its value."""
    if isinstance(old, dict) and isinstance(new, dict):
        yield from (f"{where} lacks {key}" for key in old.keys() - new.keys() - REMOVED)
        # A tree's fingerprint takes in the perturbations' code.
        skipped = UNCOMPARED | ({"fingerprint"} if "events" in old else set())
        skipped |= set(filter(JUDGED.fullmatch, old))
        # Fitted thresholds were not monotone, and few pairs were taken to show any FMR.
        skipped |= set(old) if new.get("basis") == "extrapolated" else set()
        skipped |= {"threshold_for_all"} if new.get("short_of_pairs") else set()
        if may_move and "origin" not in new:
            is_standing = "deployment" in new and "beats_next" in new
            skipped |= AT_THE_THRESHOLD ^ ({"point", "deployment"} if is_standing else set())
            skipped -= {"measured"} if isinstance(new.get("measured"), dict) else set()
        if isinstance(new.get("measured"), dict):
            # What was deployed is now the measured point.
            key = "deployment" if "deployment" in old else "point"
            skipped |= {key}
            if old.get(key) and "measured" not in old:
                yield from differences(new["measured"], old[key], f"{where} > {key}", False)
        for key in old.keys() & new.keys() - skipped:
            yield from differences(new[key], old[key], f"{where} > {key}", may_move)
    elif isinstance(old, list) and isinstance(new, list) and len(new) == len(old):
        for pair in zip(new, old, strict=True):
            yield from differences(*pair, where, may_move)
    elif new != (pytest.approx(old, rel=1e-9) if isinstance(old, float) else old):
        yield where


def unexpected(folder, release, commands, corrected=CORRECTED_EXITS):
    printed, found = recorded(release, "printed"), set()
    exits = {command: corrected.get(command, code) for command, code in commands.items()}
    for command, answer in tour.answers(folder, exits).items():
        found.update(differences(answer, printed[command], command, "given" not in command))
    return "\n".join(sorted(each for each in found if not re.search(CORRECTED, each)))


@each_release
def test_every_released_name_keyword_field_and_flag_is_still_there(release):
    new, old = tour.interface(), recorded(release, "interface")
    assert set(old["names"]) <= set(new["names"])
    old["functions"].pop("hookimpl", None)  # it is pluggy's marker, which takes the same options
    for name, parameters in old["functions"].items():
        # A default became None where leaving an option out now differs from stating it.
        wanted = [
            re.sub(r"( faces|mirror|histogram|strangers)=.*", r"\1=None", p) for p in parameters
        ]
        # A parameter may gain a default.
        now = [
            p.partition("=")[0] if p.partition("=")[0] in wanted else p
            for p in new["functions"][name]
        ]
        positional = [p for p in wanted if not p.startswith("KEYWORD_ONLY")]
        assert now[: len(positional)] == positional and set(wanted) <= set(now), name
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    for name, fields in old["records"].items():
        promised = {field for field in fields if f"`{field}`" in manual} - REMOVED
        assert any(promised <= set(now) for now in new["records"].values()), name
    for command, flags in old["flags"].items():
        assert set(flags) <= set(new["flags"][command]), command


def test_the_changelog_names_every_field_that_has_gone():
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert {name for name in REMOVED if f"{name}`" not in changelog} == set()


@pytest.mark.slow
@each_release
def test_released_plugins_and_commands_give_the_released_figures(folder, release):
    tour.lay_out(folder, stored(release))
    making, reading = RELEASES[release]
    corrected = CORRECTED_EXITS | WITH_A_TREES_SCORES
    assert unexpected(folder, release, making | reading, corrected) == ""


@pytest.mark.slow
@each_release
def test_released_results_of_every_kind_give_the_released_answers(folder, release):
    tour.lay_out(folder, stored(release))
    for results in {path.parent for path in stored(release).glob("*/*.xml")}:
        shutil.copytree(results, folder / results.name)
    # Earlier releases stored no limits with a run, and no scores by which a tree could be heeded.
    earlier = {"threshold given/levels --at -5": 1, "compare": 1}
    corrected = CORRECTED_EXITS if release >= "0.3.0" else earlier
    if release == "0.4.0":  # its trees lack what a bound on an event's FAR takes
        corrected = corrected | WITH_A_TREES_SCORES | {"compare everything": 1}
    assert unexpected(folder, release, RELEASES[release][1], corrected) == ""


@pytest.mark.parametrize("release", [*RELEASES, "format-1"])
def test_released_results_open_with_every_value_that_they_hold(release):
    def values(root):
        root.attrib.pop("format", None), root.attrib.pop("digest", None)
        return {(e.tag, *each) for e in root.iter("*") for each in e.items()}

    paths = sorted(stored(release).rglob("*.xml"))
    for path in paths:
        read = etree.fromstring(as_xml(stand.load(path), "result"))
        assert values(etree.parse(path).getroot()) - values(read) == set(), path
    assert len(paths) > 2


def test_results_of_the_first_release_have_a_table_of_tar(folder):
    shutil.copytree(stored("0.1.0") / "results", folder / "results")
    assert set(stand.table("tar").far_max) == {0.1, 0.01}
