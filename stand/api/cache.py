"""Looking at the cache, and making it smaller."""

from typing import Annotated

from stand.api.public import Config, PathLike, public
from stand.common.options import Option
from stand.model.answers import CacheUse
from stand.project import Project
from stand.store.cache import CACHE_FOLDER, open_cache, size_of
from stand.store.cache import clear as clear_cache
from stand.store.results import writing_to


@public("cache")
def cache(
    project: Project,
    /,
    *,
    limit: Annotated[
        int | str | None,
        Option("Remove the oldest work until 2GB, say, is left.", "SIZE", setting="cache_limit"),
    ] = None,
    clear: Annotated[bool, Option("Remove all of it.")] = False,
    out: PathLike | None = None,
    config: Config = None,
) -> CacheUse:
    """What the cache holds, after clearing it or pruning it to a `limit` such as "2GB"."""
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
