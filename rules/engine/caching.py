"""A cache for what is worked out from a part and its tables. An edit, a hint or a search changes one part of many."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Concatenate, ParamSpec, TypeVar

from rules.engine.tables import Tables

# Few, because a cache keeps its edition in memory, and a ship file may bring its own.
_MAX_EDITIONS = 8
_MAX_RESULTS = 512

TablesT = TypeVar("TablesT", bound=Tables)
ResultT = TypeVar("ResultT")
Arguments = ParamSpec("Arguments")


def cached_per_edition(
    function: Callable[Concatenate[TablesT, Arguments], ResultT],
) -> Callable[Concatenate[TablesT, Arguments], ResultT]:
    """For a pure function whose first argument is the tables, and whose result is immutable."""

    @lru_cache(maxsize=_MAX_EDITIONS)
    def cache_for(tables: TablesT) -> Callable[..., ResultT]:
        return lru_cache(maxsize=_MAX_RESULTS)(partial(function, tables))

    def cached(tables: TablesT, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> ResultT:
        return cache_for(tables)(*arguments, **keywords)

    return cached
