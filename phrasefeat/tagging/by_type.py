"""Works out something slow once for each token type."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Fact = TypeVar("Fact")

_TYPES_KEPT = 1 << 17


class _Facts(dict[Key, Fact]):
    def __init__(self, work_out: Callable[[Key], Fact]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Fact:
        if len(self) >= _TYPES_KEPT:
            self.clear()
        fact = self[key] = self._work_out(key)
        return fact


def by_type(work_out: Callable[[Key], Fact]) -> Callable[[Key], Fact]:
    """``work_out`` with a bounded memory. It forgets all when full, and so is faster than ``lru_cache``."""
    return _Facts(work_out).__getitem__
