"""A tour of everything public. `python tests/release.py FOLDER` records it for a new release."""

import dataclasses
import inspect
import json
import re
import shutil
import sys
import tempfile
import typing
from pathlib import Path

import numpy as np
import typer
from support import Folder

import stand
from stand.cli.building import application
from stand.jobs.certify.records import Certification
from stand.jobs.diff.records import Diff
from stand.jobs.faults.records import FaultTree
from stand.store.seals import BLANK, sealed

TREE = '[events.lifted]\nmax_error = 0.3\nfault = "lift"\nby = [1, {}]'
PEOPLE = {"ann": 10, "bob": 50, "cy": 100, "dee": 130, "eve": 170, "fay": 200}

# Each with its exit code.
MAKING = {
    "run --only levels --only doubled --faults tree.toml --frr-max 50% --seed 1": 0,
    "run --only levels --only shortlist --only needy --rates open-set --out open": 3,
    "run --only levels --faults broken.toml --no-cache --no-faces --out incomplete": 3,
    "run --only doubled --pairs pairs.csv --images test_db --out pairs": 0,
    "certify --truth truth.json --images test_db --only levels": 0,
    "certify --truth truth.json --detections found.json --name file --out certified": 1,
    "certify --plan --beta 3": 0,
    "scores export levels --out levels.csv": 0,
    "scores export doubled --genuine true.txt --impostor false.txt": 0,
    "scores import levels.csv --out imported": 0,
    "scores import --genuine true.txt --impostor false.txt --name bare --out bare": 0,
    "plan tree.toml": 0,
    "generate tree.toml --out made --limit 2": 0,
    "split test_db --reference split/a --test split/b": 0,
    "check levels": 0,
    "new mine": 0,
}
READING = {
    "compare": 0,
    "compare --rates per-pair --far-max 5% --frr-max 1%": 1,
    "compare open": 0,
    "compare incomplete": 0,
    "compare pairs --far-max 50%": 0,
    "compare imported --rates open-set": 0,
    "threshold levels --far 50% --confidence 0.6 --rates per-pair": 0,
    "threshold doubled --frr 20% --held-out 50% --seed 2": 0,
    "threshold bare/bare.xml --ratio 1": 0,
    "report certified --out page.html": 0,
}
VECTORS = "run --embeddings {0}.npy --labels vectors.csv --name v --far-max 20%"
MAKING_SINCE_0_2 = {
    "run --only levels --all-pairs --images test_db --far-max 5% --out all": 0,
    "run --only levels --threshold -10 --far-max 50% --faults tree.toml --out given": 1,
    VECTORS.format("old") + " --out vectors": 0,
    VECTORS.format("new") + " --out vectors --baseline vectors --exclude exclude.txt": 0,
    VECTORS.format("old") + " --gallery 20 --references-per-person 1 --fuse mean --out door": 0,
    VECTORS.format("old") + " --gallery 40 --distractors absent.npy --out crowd": 0,
    "audit vectors": 0,
    "cache --out vectors --clear": 0,
}
READING_SINCE_0_2 = {
    "compare all": 0,
    "compare door --group-ratio-max 100": 0,
    "compare crowd": 0,
    "threshold given/levels --at -5": 0,
    "threshold door/v --far 30% --gallery 10": 0,
    "terms vectors": 0,
    "diff vectors/v@previous vectors/v": 0,
    "history --out vectors": 0,
    "table tar all": 0,
    "table thresholds vectors": 0,
    "table findings vectors": 0,
    "sample-size --far 1% --gallery 100 --people 50": 0,
    "report given --out given.html": 0,
}
MAKING_SINCE_0_3 = {
    VECTORS.format("old") + " --require tender.toml --gallery 20 --out tender": 0,
    "run --only levels --attacks attacks --references-per-person 1,2 --tries 2 --out guarded": 0,
    "policy tender/v --out tender/policy.json": 0,
    "policy guarded/levels --out guarded/policy.json": 0,
    "run --embeddings new.npy --labels vectors.csv --policy tender/policy.json --out recheck": 0,
}
READING_SINCE_0_3 = {
    "compare tender": 0,
    "compare guarded": 0,
    "compare recheck": 0,
    "verify tender/v.xml": 0,
    "verify guarded/levels.xml": 0,
    "monitor guarded/policy.json searches.csv": 0,
}

MAKING_SINCE_0_4 = {
    VECTORS.format("old") + " --crowd absent.npy --frr-max 40% --out strangers": 0,
    "run --only levels --attacks attacks --faults limited.toml --rates per-pair --far-max 20% "
    "--references-per-person 1,2 --out everything": 0,
    "policy strangers/v --out strangers/policy.json": 0,
}
READING_SINCE_0_4 = {
    "compare strangers": 0,
    "compare everything": 0,
    "verify strangers/v.xml": 0,
    "verify everything/levels.xml": 0,
}


def lay_out(folder, release):
    shutil.copytree(release / "plugins", folder / "plugins")
    shutil.copy(release / "stand.toml", folder.path)
    folder.levels("reference_db", **{name: [n, n + 1] for name, n in PEOPLE.items()})
    tests = {name: [n + 3, n + 4, n + 17] for name, n in PEOPLE.items()} | {"guest": [75, 230]}
    folder.levels("test_db", **tests)
    names = [f"{name}/{level}.png" for name, levels in tests.items() for level in levels]
    sites = (f"{name},{'ab'[number % 2]}" for number, name in enumerate(names))
    folder.write("test_db/labels.csv", "\n".join(["image,site", *sites]))
    pairs = (f"{a},{b}" for a in names for b in names[::3] if a != b)
    folder.write("pairs.csv", "\n".join(["first,second", *pairs]))
    folder.write("tree.toml", TREE.format(2))
    folder.write("limited.toml", TREE.format(2) + "\nmax_far = 0.5")
    folder.write("broken.toml", TREE.format(13))
    boxes = [{"image_id": n, "category_id": 1, "bbox": [1, 1, 5, 5]} for n in range(6)]
    truth = {
        "images": [{"id": n, "file_name": name} for n, name in enumerate(names[:6])],
        "categories": [{"id": 1, "name": "face"}],
        "annotations": boxes,
    }
    folder.write("truth.json", json.dumps(truth))
    folder.write("found.json", json.dumps(boxes[:1]))
    lay_out_vectors(folder)
    folder.levels("attacks/print", ann=[12, 80], bob=[52, 150])
    folder.write("tender.toml", '[require]\nfpir = "30%"\nfnir = "20%"\nfmr = "5%"')
    searches = (f"{n},ann,{-(n % 9)}\n{n},bob,{-5 - n}" for n in range(40))
    folder.write("searches.csv", "\n".join(["search,subject,score", *searches]))


def lay_out_vectors(folder):
    """Thirty people with a reference and two tests each, and one test under a wrong name."""
    rng, people = np.random.RandomState(0), np.arange(90) // 3
    faces = rng.normal(size=(30, 16))[people]
    faces[4] = faces[30]
    for name in ("old", "new"):
        np.save(folder / f"{name}.npy", faces + 0.4 * rng.normal(size=faces.shape))
    np.save(folder / "absent.npy", rng.normal(size=(20, 16)))
    rows = (
        f"{n}.jpg,p{person},{'test' if n % 3 else 'reference'},{'ab'[person % 2]}"
        for n, person in enumerate(people)
    )
    folder.write("vectors.csv", "\n".join(["image,subject,role,site", *rows]))
    folder.write("exclude.txt", "7.jpg\np28 = p29")


def answers(folder, commands):
    return {line: folder.json(*line.split(), code=code) for line, code in commands.items()}


def interface():
    """The public functions' parameters, their records' fields, and every command's options."""
    functions, records = {}, {}

    def add_records(hint):
        if dataclasses.is_dataclass(hint) and (fields := dataclasses.fields(hint)):
            names = [field.name for field in fields]
            names += [name for name in dir(hint) if isinstance(getattr(hint, name), property)]
            if names not in records.values():
                records[hint.__name__] = names
                for inner in typing.get_type_hints(hint).values():
                    add_records(inner)
        for inner in typing.get_args(hint):
            add_records(inner)

    for name in stand.__all__:
        if inspect.isfunction(value := getattr(stand, name)):
            parameters = inspect.signature(value).parameters.values()
            functions[name] = [f"{p.kind.name} {p.replace(annotation=p.empty)}" for p in parameters]
            value = typing.get_type_hints(value)["return"]
        add_records(value)
    for part in (FaultTree, Certification, Diff):
        add_records(part)

    def flags(parameter):
        return *parameter.opts, *parameter.secondary_opts

    def options(command, name):
        yield name, [option for parameter in command.params for option in flags(parameter)]
        for word, inner in getattr(command, "commands", {}).items():
            yield from options(inner, f"{name} {word}")

    commands = dict(options(typer.main.get_command(application()), "stand"))
    return {"names": stand.__all__, "functions": functions, "records": records, "flags": commands}


def record(release):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch))
        lay_out(folder, release)
        making = MAKING | MAKING_SINCE_0_2 | MAKING_SINCE_0_3 | MAKING_SINCE_0_4
        reading = READING | READING_SINCE_0_2 | READING_SINCE_0_3 | READING_SINCE_0_4
        printed = {
            line: json.loads(folder.call(*line.split(), "--json")[1]) for line in making | reading
        }
        bulky = shutil.ignore_patterns("cache", "*.html", "*.log", ".stand-*", "pictures")
        for made in {path.parent for path in folder.path.glob("*/*.xml")}:
            shutil.copytree(made, release / made.name, ignore=bulky)
    for path in (*release.rglob("*.xml"), *release.rglob("audit.json")):
        moved = path.read_bytes().replace(folder.path.as_uri().encode(), b"file:///site")
        blank = re.sub(rb'digest="\w{64}"', f'digest="{BLANK}"'.encode(), moved, count=1)
        path.write_bytes(sealed(blank))
    lines = (f"{json.dumps(command)}: {json.dumps(value)}" for command, value in printed.items())
    text = "{\n" + ",\n".join(lines).replace(scratch, "/site") + "\n}\n"
    (release / "printed.json").write_text(text)
    (release / "interface.json").write_text(json.dumps(interface(), indent=1) + "\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]).absolute())
