"""Locks by key, which take no memory while nobody needs them."""

import asyncio
from collections.abc import Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

K = TypeVar("K", bound=Hashable)


class Locks(Generic[K]):
    """A lock for each key, which lives as long as someone holds it or waits for it."""

    def __init__(self, holders: int = 1) -> None:
        self._holders = holders
        self._locks: WeakValueDictionary[K, asyncio.Semaphore] = WeakValueDictionary()

    def __getitem__(self, key: K) -> asyncio.Semaphore:
        lock = self._locks.get(key)
        if lock is None:
            lock = self._locks[key] = asyncio.Semaphore(self._holders)
        return lock
