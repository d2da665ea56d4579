"""What runs in a worker process. It imports little, so that its priority is lowered early."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Collection, Generator
from typing import Any, NamedTuple

NICENESS = 10
"""The bot comes first, yet a playtest still gets a tenth of a busy core."""
OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Fights make many short-lived objects, and few cycles."""

_begun: dict[int, Generator[None, None, Any]] = {}


class Slice(NamedTuple):
    done: bool
    result: Any
    seconds: float


def start(low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if low_priority and sys.platform != "win32":
        os.nice(NICENESS)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def work_on(
    key: int, work: bytes, arguments: tuple[Any, ...], seconds: float, wanted: Collection[int]
) -> Slice:
    """Begin or carry on a task for so long. Tasks that are no longer `wanted` are forgotten."""
    for each in _begun.keys() - wanted:
        del _begun[each]
    steps = _begun.pop(key, None) or pickle.loads(work)(*arguments)
    began = time.perf_counter()
    try:
        while time.perf_counter() - began < seconds:
            next(steps)
    except StopIteration as end:
        return Slice(True, end.value, time.perf_counter() - began)
    _begun[key] = steps
    return Slice(False, None, time.perf_counter() - began)
