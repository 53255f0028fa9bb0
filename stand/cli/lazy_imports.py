"""SciPy imports all of numpy, down to its Fortran wrapper. That takes a tenth of a second."""

from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader

_UNUSED = "numpy.f2py", "numpy.testing"


class LazyImports:
    """In `sys.meta_path`, it lets those parts load only if they are used."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _UNUSED else None
        if spec and spec.loader:
            spec.loader = LazyLoader(spec.loader)
        return spec
