"""Mangled stat blocks, under caps: `python -m benchmarks.fuzz_stat_blocks [SECONDS] [SEED]`.

It stops at any error but a refusal, and at any text that takes too long or too much memory.
"""

import random
import resource
import signal
import sys
from contextlib import suppress
from time import process_time

from bot.core.errors import Refusal
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.reading.collection import MAX_BLOCK, read_blocks
from bot.core.reading.statline import MAX_LINE, read_recruit
from tests.core.reading.blocks import mangled

MOST_SECONDS = 1
MOST_BYTES = 1_000_000_000


def _too_slow(*_):
    raise TimeoutError


def main(seconds=60, seed=0):
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGVTALRM, _too_slow)
    draw, tried, slowest, end = random.Random(seed), 0, 0, process_time() + seconds
    while process_time() < end:
        text = mangled(draw, most_repeats=draw.choice([5, 200, 5000]))[:MAX_BLOCK]
        base, began = draw.choice(HIT_POINT_BASES), process_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
        try:
            with suppress(Refusal):
                read_recruit(text[:MAX_LINE], base, {}, None)
            with suppress(Refusal):
                read_blocks(text, base)
        except Exception:
            print(f"Text {tried} of seed {seed} begins {text[:1000]!r}")
            raise
        tried, slowest = tried + 1, max(slowest, process_time() - began)
    print(f"{tried} texts, the slowest in {slowest:.3f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
