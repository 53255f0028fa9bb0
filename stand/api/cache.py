"""Looking at the cache, and making it smaller."""

from stand.api import PathLike
from stand.model.answers import CacheUse
from stand.project import load_project
from stand.store.cache import CACHE_FOLDER, open_cache, size_of
from stand.store.cache import clear as clear_cache
from stand.store.results import writing_to


def cache(
    *,
    limit: int | str | None = None,
    clear: bool = False,
    out: PathLike | None = None,
    config: PathLike | None = None,
) -> CacheUse:
    """What the cache holds, after clearing it or pruning it to a `limit` such as "2GB"."""
    project = load_project(config, out=out, cache_limit=limit)
    folder, most = project.out / CACHE_FOLDER, int(project.cache_limit)
    if not size_of(folder):
        return CacheUse(0, most, 0, ())
    with writing_to(project.out, ()):
        before = size_of(folder)
        if clear:
            clear_cache(folder)
            return CacheUse(0, most, before, ())
        with open_cache(project.out, enabled=True) as opened:
            if limit is not None:
                opened.prune(folder, most)
            shares = tuple(opened.shares().values())
        return CacheUse(size_of(folder), most, max(0, before - size_of(folder)), shares)
