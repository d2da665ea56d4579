"""The simulator's speed and memory, on four heroes against six orcs under the default rules."""

import gc
import os
import pickle
import random
import time
from functools import partial
from statistics import median

from benchmarks import battler
from benchmarks.wire import peak_megabytes
from bot.core.actions.combatants.roster import Add, Recruit
from bot.core.actions.encounters.lifecycle import Start
from bot.core.engine import run
from bot.core.state.people import Actor, Server
from bot.core.state.sheet import Sheet
from bot.core.state.table import Seats, Table
from bot.playtest.counting import BLOWS
from bot.playtest.pool import WorkerPool
from bot.playtest.running import Playtest
from bot.playtest.scenario import scenario_of
from bot.playtest.simulator import finished
from bot.playtest.tally import tallying
from bot.playtest.worker import OBJECTS_BETWEEN_COLLECTIONS

ROUNDS = 5
FIGHTS = 100
GM = Actor(1, "GM", 1, (1,))
HERO = Sheet(max_hp=27, ac=16, attack=4, damage="1d8+2")
ORC = Sheet(max_hp=15, ac=13, attack=5, damage="1d12+3")


def scenario(times=1, in_units=True):
    """So many times four heroes and six orcs. Orcs who are not in units each roll initiative."""
    recruits = [Recruit(name=f"Hero {n}", sheet=HERO, player=2 + n) for n in range(4 * times)]
    count = 6 if in_units else 1
    recruits += [Recruit(name=f"Orc{n}", sheet=ORC, count=count) for n in range(6 * times // count)]
    table = Table(seats=Seats(id=1, guild=1, channel=1, status="open"))
    for action in (Start(), Add(recruits=tuple(recruits))):
        table = run.apply(table, action, GM, Server(), partial(random.randint, 1)).table
    return scenario_of(table)


def _play(scenario, fights):
    """Returns the attack rolls that were made."""
    return finished(tallying(scenario, 1, range(fights))).tallies[0].counts[BLOWS]


def each_attack_roll(battler_folder):
    """Median microseconds of processor time, by case. Cases are interleaved to share any noise."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # As in a worker, for both sides.
    cases = {
        "battler": partial(battler.player(battler_folder), 10 * FIGHTS),
        "unit": partial(_play, scenario(), FIGHTS),
        "ten units": partial(_play, scenario(10), FIGHTS // 10),
        "apart": partial(_play, scenario(in_units=False), FIGHTS),
        "sixty apart": partial(_play, scenario(10, in_units=False), FIGHTS // 10),
    }
    times = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, play in cases.items():
            began = time.process_time()
            rolls = play()
            times[name].append((time.process_time() - began) / rolls * 1e6)
    return {name: median(each) for name, each in times.items()}


async def _fights_a_second(pool, fights):
    playtest, began = Playtest(scenario(), fights, seed=1), time.perf_counter()
    await playtest.run(pool)
    return playtest.results.fights / (time.perf_counter() - began)


async def two_workers_and_one():
    """Median fights a second, once the workers have started."""
    pools = {WorkerPool(2): [], WorkerPool(1): []}
    try:
        for pool in pools:
            await _fights_a_second(pool, FIGHTS)
        for _ in range(3):
            for pool, rates in pools.items():
                rates.append(await _fights_a_second(pool, 5 * FIGHTS))
    finally:
        for pool in pools:
            await pool.close()
    return [median(rates) for rates in pools.values()]


def _own_peak():
    yield  # A worker runs generators.
    return peak_megabytes(os.getpid())


async def memory():
    """A worker's peak megabytes after ten times the fights, and after the first tenth."""
    pool, peaks = WorkerPool(1), []
    try:
        for seed, fights in enumerate((3 * FIGHTS, 27 * FIGHTS)):
            await Playtest(scenario(), fights, seed).run(pool)
            peaks.append(await pool.run(0, 0, pickle.dumps(_own_peak)))
    finally:
        await pool.close()
    return peaks[::-1]
