"""Small runs whose features are drawn at random, for the tests of the laws.

A new feature joins them by one function under `@feature`. STAND_LAW_SEEDS, as in 100-600, runs
other seeds than the few that the suite takes.
"""

import os
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pytest
from support import png

import stand

# A photo holds its vector, so that a tree can be drawn with all the rest.
PLUGIN = """
import numpy as np
from stand import hookimpl

class Pixels:
    def __init__(self, metric: str = "cosine"):
        self.metric = metric

    @hookimpl
    def embed(self, images):
        return [image[:, :, 0].ravel() - 128.0 for image in images]
"""
SIDE = 6
FEATURES = []


def seeds(quick, slow=0):
    """Parametrises a test by `seed`. The `slow` ones follow the `quick` ones."""
    if asked := os.environ.get("STAND_LAW_SEEDS"):
        first, last = map(int, asked.split("-"))
        return pytest.mark.parametrize("seed", range(first, last + 1))
    later = (pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, quick + slow))
    return pytest.mark.parametrize("seed", [*range(quick), *later])


@dataclass
class World:
    """People with a true face each. A row of `images` is a photo, or a vector."""

    rng: np.random.Generator
    people: int
    noise: float
    has_photos: bool
    all_pairs: bool
    metric: str
    faces: np.ndarray = None
    images: pd.DataFrame = None
    attacks: list = field(default_factory=list)
    crowd: np.ndarray = None
    tree: str = ""
    terms: dict = field(default_factory=dict)
    """The requirements, as every command that judges takes them."""
    settings: str = ""

    @classmethod
    def plain(cls, seed, **fixed):
        """With no feature at all."""
        world = cls.drawn(seed, without=[each.__name__ for each in FEATURES], **fixed)
        return replace(world, terms={})

    @classmethod
    def drawn(cls, seed, only=(), without=(), **fixed):
        """With the features that are named in `only` for certain, and none of `without`."""
        rng = np.random.default_rng(seed)
        basics = {
            "people": int(rng.choice([25, 60, 120])),
            "noise": rng.choice([0.45, 0.7]),
            "has_photos": "tree" in only or rng.random() < 0.3,
            "all_pairs": not only and rng.random() < 0.15,
            "metric": str(rng.choice(["cosine", "cosine", "euclidean"])),
        }
        world = cls(rng, **basics | fixed)
        world.faces = rng.normal(size=(world.people, SIDE * SIDE))
        owners, place = np.divmod(np.arange(6 * world.people), 6)
        world.images = pd.DataFrame(
            {
                "subject": [f"p{owner}" for owner in owners],
                "role": np.where(place < 2, "reference", "test"),
                "vector": list(world.photo_of(owners)),
            }
        ).assign(image=lambda rows: rows.subject + [f"/{n}.png" for n in place])
        for add in FEATURES:
            is_drawn = rng.random() < add.chance
            if add.__name__ in only or (is_drawn and add.__name__ not in without):
                add(world)
        return world

    def photo_of(self, owners, noise=None):
        return self.seen(self.faces[owners], noise)

    def seen(self, faces, noise=None):
        """Whole numbers, so that a photo and a vector hold the same."""
        noisy = faces + (noise or self.noise) * self.rng.normal(size=faces.shape)
        return (25 * noisy).clip(-127, 127).round()

    def pick(self, *choices):
        return choices[self.rng.integers(len(choices))]

    def run(self, folder, out="results", **more):
        """Lay it out under `out`'s name, and run it."""
        home, options = f"{out}-data", self.terms | {"out": out, "faces": False}
        for name, vector in self.attacks:
            self.write(folder, f"{home}/attacks/{name}", vector)
            options["attacks"] = f"{home}/attacks"
        if self.crowd is not None and self.has_photos:
            for number, vector in enumerate(self.crowd):
                self.write(folder, f"{home}/crowd/{number}.png", vector)
            options["crowd"] = f"{home}/crowd"
        elif self.crowd is not None:
            options["crowd"] = folder.write(f"{home}/crowd.npy", b"")
            np.save(options["crowd"], self.crowd)
        labels = self.images.drop(columns=["vector", "role"] if self.all_pairs else "vector")
        if not self.has_photos:
            vectors = np.stack(self.images.vector)
            options |= {"name": "v", "metric": self.metric, "labels": labels}
            return stand.run(embeddings=vectors, **options | more)
        folder.write("plugins/v.py", PLUGIN)
        folder.write("stand.toml", f"{self.settings}[algorithms.v]\nmetric = '{self.metric}'")
        sides = self.images.assign(role="test") if self.all_pairs else self.images
        for role, rows in sides.groupby("role"):
            for name, vector in zip(rows.image, rows.vector, strict=True):
                self.write(folder, f"{home}/{role}/{name}", vector)
            listed = rows.drop(columns=["vector", "role"]).to_csv(index=False)
            folder.write(f"{home}/{role}/labels.csv", listed)
        options |= {"only": "v", "workers": 1}
        if self.tree:
            options["faults"] = folder.write(f"{home}/tree.toml", self.tree)
        if self.all_pairs:
            return stand.run(images=f"{home}/test", all_pairs=True, **options | more)
        return stand.run(f"{home}/reference", f"{home}/test", **options | more)

    def later(self, each, strangers):
        """The same references, with so many new tests of each person, and of further strangers."""
        enrolled = self.images[self.images.role == "reference"]
        faces = np.vstack([self.faces, self.rng.normal(size=(strangers, SIDE * SIDE))])
        known = enrolled.subject.str[1:].astype(int).unique()
        owners = np.r_[known.repeat(each), np.arange(self.people, len(faces)).repeat(2)]
        tests = pd.DataFrame({"subject": [f"p{owner}" for owner in owners], "role": "test"})
        tests["vector"] = list(self.seen(faces[owners]))
        tests["image"] = [f"later/{n}.png" for n in range(len(tests))]
        if "attempt" in self.images:
            tests["attempt"] = [f"{n // 2}" for n in range(len(tests))]
        return replace(self, images=pd.concat([enrolled, tests]), crowd=None)

    def recheck(self, folder, policy):
        return replace(self, terms={}, attacks=[], tree="").run(folder, "recheck", policy=policy)

    def write(self, folder, name, vector):
        if self.has_photos:
            folder.write(name, png((vector + 128).reshape(SIDE, SIDE).astype(np.uint8)))
        else:
            np.save(folder.write(name.replace(".png", ".npy"), b""), vector)

    def require(self, **clauses):
        self.terms["require"] = self.terms.get("require", {}) | clauses


def feature(chance):
    def join(function):
        function.chance = chance
        FEATURES.append(function)
        return function

    return join


@feature(1)
def far_limit(world):
    by_pair = world.all_pairs or world.rng.random() < 0.2
    world.terms["far_max"] = world.pick(0.02, 0.002) if by_pair else world.pick(0.3, 0.15, 0.05)
    world.terms |= {"rates": "per-pair"} if by_pair else {}


@feature(0.6)
def frr_limit(world):
    world.terms["frr_max"] = world.pick(0.1, 0.25, 0.45)


@feature(0.3)
def strangers(world):
    if not world.all_pairs:
        is_stranger = world.images.subject.isin([f"p{n}" for n in range(world.people // 4)])
        world.images.loc[is_stranger, "role"] = "test"
        if "rates" not in world.terms and world.rng.random() < 0.5:
            world.terms["rates"] = "open-set"


@feature(0.35)
def gallery(world):
    world.terms.pop("rates", None)
    size = world.pick(world.people // 3, world.people, 2 * world.people, 1000)
    world.terms |= {"gallery": size, "far_max": world.pick(0.4, 0.2)}


@feature(0.3)
def enrolment(world):
    if not world.all_pairs:
        world.terms |= world.pick({"references_per_person": "1,2"}, {"fuse": "best,mean"})


@feature(0.25)
def attempts(world):
    if not world.all_pairs:
        names = ["ab"[at % 6 // 4] for at in range(len(world.images))]
        world.images["attempt"] = np.where(world.images.role == "test", names, "")
        world.terms["rule"] = world.pick("any", "2", "any,2", "any,mean")


@feature(0.3)
def crowd(world):
    if not world.all_pairs:
        world.crowd = world.seen(world.rng.normal(size=(world.pick(60, 250), SIDE * SIDE)))


@feature(0.4)
def attacks(world):
    if world.all_pairs:
        return
    victims = np.flatnonzero((world.images.role == "reference")[::6])
    for kind, noise in (("print", world.pick(1.3, 2)), ("mask", 2.5)):
        vectors = world.photo_of(victims, noise)
        world.attacks += [(f"{kind}/p{n}/1.png", v) for n, v in zip(victims, vectors, strict=True)]
    if world.rng.random() < 0.8:
        world.require(attack=world.pick(0.2, 0.5))


@feature(0.8)
def tree(world):
    if not world.has_photos:
        return
    far = f"max_far = {world.pick(0.3, 0.1)}" if world.rng.random() < 0.4 else ""
    world.tree = f"""
        [events.noisy]
        max_error = {world.pick(0.1, 0.3)}
        fault = "noise"
        sigma = [5, {world.pick(10, 18)}]
        {far}
        """


@feature(0.3)
def groups(world):
    world.images["site"] = ["ab"[int(name[1:]) % 2] for name in world.images.subject]


@feature(0.3)
def tender(world):
    clauses = {"fmr": world.pick(0.01, 0.002), "fnmr": 0.4, "fpir": 0.3, "fnir": 0.35}
    world.require(**{name: most for name, most in clauses.items() if world.rng.random() < 0.5})
    if not world.terms["require"]:
        del world.terms["require"]


@feature(0.15)
def as_measured(world):
    world.terms["as_measured"] = True
