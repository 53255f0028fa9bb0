"""A perturbation."""

from stand import hookimpl


class Lift:
    def __init__(self, by: int):
        self.by = by

    @hookimpl
    def perturb(self, image, rng):
        assert self.by != 13, "unlucky"
        return image + self.by + int(rng.integers(2))
