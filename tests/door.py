"""A small door in every form that the stand reads, and all its counts by brute force."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations, groupby

import numpy as np
import pandas as pd
from support import png

# A picture's first row is its vector, and its last pixel its quality.
PLUGINS = {
    "embedder": """
        import numpy as np
        from stand import hookimpl

        @hookimpl
        def embed(images):
            return [image[0, :, 0] - 128.0 if image[1, 0, 0] else [np.nan] * 8 for image in images]
    """,
    "searcher": """
        import numpy as np
        from stand import NoTemplate, hookimpl

        class Searcher:
            scores = "distance"

            @hookimpl
            def build_template(self, image):
                if not image[1, 0, 0]:
                    raise NoTemplate("no face")
                return (row := image[0, :, 0] - 128.0) / np.linalg.norm(row)

            @hookimpl
            def set_base(self, templates):
                self.base = np.array(list(templates.values()))

            @hookimpl
            def recognize(self, template):
                return -self.base @ template

            @hookimpl
            def compare(self, first, second):
                return -first @ second
    """,
    "quality": """
        from stand import hookimpl

        @hookimpl
        def assess(image):
            return float(image[-1, -1, 0])
    """,
    "smudge": """
        from stand import hookimpl

        class Smudge:
            def __init__(self, by: int = 0):
                self.by = by

            @hookimpl
            def perturb(self, image):
                image[0, 0] += self.by
                image[-1, -1] -= self.by
                return image
    """,
}
SMUDGES = 13, 55
TREE = f"[events.smudge]\nmax_error = 0.5\nfault = 'smudge'\nby = {list(SMUDGES)}\non = '{{}}'"


@dataclass(frozen=True, eq=False)
class Shot:
    name: str
    person: str
    vector: np.ndarray
    quality: int
    camera: str
    attempt: str
    has_face: bool = True

    def spoilt(self, by):
        return replace(self, vector=self.vector + by * np.eye(8)[0], quality=self.quality - by)

    @property
    def picture(self):
        pixels = np.random.default_rng(list(self.name.encode())).integers(1, 255, (8, 8))
        pixels[0], pixels[-1, -1] = self.vector + 128, self.quality
        pixels[1, 0] *= self.has_face
        return png(pixels.astype(np.uint8))

    @property
    def embedding(self):
        return self.vector if self.has_face else np.full(8, np.nan)


class Door:
    """Six people have three references and two attempts of three frames. Two more are strangers."""

    def __init__(self):
        rng = np.random.default_rng(3)
        faces = {f"p{n}": rng.integers(-45, 45, 8) for n in range(12)}
        qualities = iter(rng.permutation(np.arange(60, 255)).tolist())

        def shot(name, person, camera="", attempt=""):
            vector = (faces[person] + rng.integers(-17, 18, 8)).astype(float)
            return Shot(name, person, vector, next(qualities), camera, attempt)

        def frames(folder, person, event, cameras):
            # As Frigate names them.
            attempt = f"17001{event}.1-{person}"
            names = (f"{folder}{person}/{attempt}-17002.{n}-x.png" for n in range(3))
            return [shot(name, person, c, attempt) for name, c in zip(names, cameras, strict=True)]

        people = list(faces)
        self.references = [
            shot(f"{person}/r{n}.png", person, camera)
            for person in people[:6]
            for n, camera in enumerate("aaa" if person == "p5" else "abc")
        ]
        self.tests = [
            frame
            for person in people[:8]
            for event, cameras in enumerate(("aaa", "bbd"))
            for frame in frames("", person, event, cameras)
        ]
        self.tests[4] = replace(self.tests[4], has_face=False)
        self.distractors = [
            replace(shot(f"{person}.png", person), person=f"distractor/{n}")
            for n, person in enumerate(people[8:])
        ]
        self.attacks = [
            frame
            for event, kind in enumerate(("mask", "print"))
            for person in people[:3]
            for frame in frames(f"{kind}/", person, 5 + event, "xyz")
        ]
        self.every = sorted(self.references + self.tests, key=lambda each: each.name)
        self.pairs = [
            (a, b)
            for n, (a, b) in enumerate(combinations(self.every, 2))
            if n % (3 if a.person == b.person else 23) == 0
        ]

    def lay_out(self, folder):
        for name, source in PLUGINS.items():
            folder.write(f"plugins/{name}.py", source)
        folders = {
            "reference_db": self.references,
            "test_db": self.tests,
            "photos": self.every,
            "absent": self.distractors,
            "attacks": self.attacks,
        }
        for home, shots in folders.items():
            for each in shots:
                folder.write(f"{home}/{each.name}", each.picture)
            if home not in ("absent", "attacks"):
                self._table(shots).to_csv(folder / home / "labels.csv", index=False)
        roles = ["reference" if each in self.references else "test" for each in self.every]
        self._table(self.every).assign(role=roles).to_csv(folder / "labels.csv", index=False)
        for each in self.attacks:
            path = folder.write(f"attack-vectors/{each.name[:-4]}.npy", b"")
            np.save(path, each.embedding)
        np.save(folder / "absent.npy", [each.embedding for each in self.distractors])
        np.save(folder / "vectors.npy", [each.embedding for each in self.every])
        rated = {each.name: each.quality for each in self.every + self.attacks}
        rated |= {f"{each.name[:-4]}.npy": each.quality for each in self.attacks}
        pd.DataFrame(rated.items(), columns=["image", "quality"]).to_csv(
            folder / "quality.csv", index=False
        )
        rows = [(a.name, b.name, int(a.person == b.person)) for a, b in self.pairs]
        pd.DataFrame(rows, columns=["first", "second", "same"]).to_csv(
            folder / "pairs.csv", index=False
        )
        folder.write("exclude.txt", f"{self.tests[7].name}\n{self.references[3].name}")
        for on in ("tests", "references", "both"):
            folder.write(f"on-{on}.toml", TREE.format(on))
        folder.write("tender.toml", "[require]\nfnmr = '90%'\nattack = '99%'")
        return self

    @staticmethod
    def _table(shots):
        rows = [(each.name, each.person, each.camera) for each in shots]
        return pd.DataFrame(rows, columns=["image", "subject", "camera"])


@dataclass
class Trial:
    """An attempt's or a listed pair's scores, with NaN for a comparison that failed."""

    genuine: list
    impostor: list
    is_answered: bool

    @property
    def own(self):
        return np.fmax.reduce([-np.inf, *self.genuine])

    @property
    def other(self):
        return np.fmax.reduce([-np.inf, *self.impostor])

    def succeeds(self, level):
        return self.is_answered and self.own > level >= self.other


class BruteForce:
    """`settings` are those of a run. Scores are cosines."""

    def __init__(self, door, settings):
        self.door, self.settings, self.get = door, settings, settings.get
        self.has_vectors = self.get("only") != "searcher"
        self.rule = self.get("rule") or ("any" if self.get("attempts") else None)
        self.is_fused = self.get("fuse") == "mean" and self.has_vectors
        gone = (door.tests[7], door.references[3]) if self.get("exclude") else ()
        self.pairs = [(a, b) for a, b in door.pairs if a not in gone and b not in gone]
        sides = (door.every,) * 2 if self.get("all_pairs") else (door.references, door.tests)
        self.references, self.tests = ([e for e in side if e not in gone] for side in sides)
        self.references += door.distractors if self.get("distractors") else []

    def trials(self, tests=None, on_tests=0, on_references=0):
        if self.get("pairs"):
            return [
                Trial(*(([score], []) if a.person == b.person else ([], [score])), score == score)
                for a, b in self.pairs
                if not self.is_too_easy([b], a)
                for score in [self.score([b.spoilt(on_tests)], [a.spoilt(on_references)])]
            ]
        columns = [[each.spoilt(on_references) for each in own] for own in self.columns()]
        return [
            self.trial([frame.spoilt(on_tests) for frame in frames], columns)
            for frames in self.attempts(tests or self.tests)
        ]

    def attempts(self, tests):
        together = groupby(tests, lambda each: each.attempt if self.rule else each.name)
        return [list(frames) for _, frames in together]

    def columns(self):
        """The references that count as one."""
        most = self.get("references_per_person")
        people = [list(own)[:most] for _, own in groupby(self.references, lambda e: e.person)]
        if self.is_fused:
            return people
        if not self.rule:
            return [[each] for own in people for each in own]
        real = [own for own in people if own[0] not in self.door.distractors]
        absent = [own[0] for own in people[len(real) :]]
        size = math.ceil(np.mean([len(own) for own in real]))
        return real + [absent[start : start + size] for start in range(0, len(absent), size)]

    def trial(self, frames, columns):
        genuine, impostor = [], []
        for column in columns:
            if column[0].person != frames[0].person:
                impostor.append(self.score(frames, column))
            elif fair := [each for each in column if not self.is_too_easy(frames, each)]:
                genuine.append(self.score(frames, fair))
        return Trial(genuine, impostor, not np.isnan(impostor).all())

    def is_too_easy(self, frames, reference):
        return frames[0].person == reference.person and any(
            frame.name == reference.name
            or (self.get("skip_same") and frame.camera == reference.camera)
            for frame in frames
        )

    def score(self, frames, references):
        floor = float(self.get("quality_min", "=0").partition("=")[2])
        frames = [each for each in frames if each.has_face and each.quality >= floor]
        enrolled = [self.unit(each) for each in references if each.has_face]
        needed = int(self.rule) if str(self.rule).isdecimal() else 1
        if len(frames) < needed or not enrolled:
            return np.nan
        if self.rule == "best-quality":
            frames = [max(frames, key=lambda each: each.quality)]
        probes = [self.unit(each) for each in frames]
        if self.is_fused:
            enrolled = [unit(np.sum(enrolled, axis=0))]
        if self.rule == "mean" and self.has_vectors:
            probes = [unit(np.sum(probes, axis=0))]
        scores = (np.array(probes) @ np.array(enrolled).T).max(axis=1)
        return scores.mean() if self.rule == "mean" else np.sort(scores)[-needed]

    def unit(self, shot):
        return unit(shot.vector + shot.vector[::-1] if self.get("mirror") else shot.vector)

    def attacks(self):
        """Each one's score for its person."""
        return [trial.own for trial in self.trials(self.door.attacks)]

    def spoilt_trials(self):
        on = self.settings["faults"].removeprefix("on-").removesuffix(".toml")
        sides = on != "references", on != "tests"
        return [t for by in SMUDGES for t in self.trials(None, *(by * side for side in sides))]


def unit(vector):
    return vector / np.linalg.norm(vector)


def counts(trials, rates, level):
    """False rejects of the genuine trials, and false accepts of the impostor trials."""
    found = Counter()
    for trial in trials:
        if rates == "per-pair":
            genuine, impostor = trial.genuine, trial.impostor
        elif rates == "per-test":
            genuine, impostor = [trial.own][: len(trial.genuine)], [trial.other]
        else:
            first = trial.own if trial.own > trial.other else -np.inf
            genuine, impostor = ([first], []) if trial.genuine else ([], [trial.other])
        found["rejects"] += sum(not score > level for score in genuine)
        found["accepts"] += sum(score > level for score in impostor)
        found["genuine"] += len(genuine)
        found["impostor"] += len(impostor)
    return found["rejects"], found["genuine"], found["accepts"], found["impostor"]
