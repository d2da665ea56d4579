"""Where work runs: small tables on the event loop, and anything that could be slow off it."""

import asyncio
import os
import threading
from collections import Counter

import pytest

from bot import system_dice, workers
from bot.core import work
from bot.core.actions.combatants.roster import Add, Recruit, Remove
from bot.core.actions.encounters.lifecycle import Start
from bot.core.actions.maps import NewMap
from bot.core.actions.roles import role
from bot.core.actions.roll import RollDice
from bot.core.engine import history, run
from bot.core.rulesets.wounds.actions import Wound
from bot.core.state.log import LogEntry
from bot.core.state.people import Actor
from bot.core.state.sheet import Sheet
from bot.service import CHANGES_AT_ONCE, Request, Service
from bot.storage.database import Database

WOUND = Wound(target=role("Rat 1"), damage="1d4")


class Tables:
    def __init__(self, service):
        self.service, self.requests = service, 100

    def request(self, channel):
        """Each hundred channels are one server's."""
        self.requests += 1
        return Request(self.requests, Actor(1, "GM", 1 + channel // 100, (channel,)))

    def act(self, channel, action):
        return self.service.act(self.request(channel), action)

    async def open(self, channel, rats, attacks=1):
        await self.service.start(self.request(channel), Start())
        sheet = Sheet(max_hp=100, attacks=attacks)
        await self.act(channel, Add(recruits=(Recruit(name="Rat", count=rats, sheet=sheet),)))


@pytest.fixture
async def tables(tmp_path):
    database = await Database.open(tmp_path / "tables.sqlite3")
    yield Tables(Service(database))
    await database.close()


def on_the_loop():
    return threading.current_thread() is threading.main_thread()


def watch(monkeypatch, module, name):
    """Whether each call was on the event loop."""
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(on_the_loop()) or real(*args))
    return calls


@pytest.mark.parametrize(
    ("rats", "attacks", "mapped", "inline"),
    [(30, 1, False, True), (30, 8, False, False), (2, 1, True, False), (400, 1, False, False)],
)
async def test_only_small_tables_play_on_the_loop(
    tables, monkeypatch, rats, attacks, mapped, inline
):
    await tables.open(1, rats, attacks)
    if mapped:
        await tables.act(1, NewMap())
    applied, undone = watch(monkeypatch, run, "apply"), watch(monkeypatch, history, "undo")
    await tables.act(1, WOUND)
    await tables.service.undo(tables.request(1))
    assert applied == undone == [inline]


async def test_a_crowd_arrives_and_comes_back_off_the_loop(tables, monkeypatch):
    applied, undone = watch(monkeypatch, run, "apply"), watch(monkeypatch, history, "undo")
    await tables.open(1, 400)
    await tables.act(1, Remove(name="Rat"))
    await tables.service.undo(tables.request(1))
    assert (applied, undone) == ([True, False, False], [False])


@pytest.mark.parametrize(("rats", "inline"), [(30, True), (400, False)])
async def test_only_small_tables_are_viewed_on_the_loop(tables, rats, inline):
    await tables.open(1, rats)
    assert await tables.service.look(tables.request(1), lambda *_: on_the_loop()) == inline


async def test_others_play_while_a_servers_large_tables_go_one_at_a_time(tables):
    for channel, rats in (*enumerate((200, 200, 200, 200, 50), 1), (101, 200)):
        await tables.open(channel, rats)
    release, begun = threading.Event(), []

    def draw(sides):
        if sides == 4:
            begun.append(threading.current_thread())
            assert not on_the_loop() and release.wait(60)
        return 1

    tables.service.draw = draw
    slow = asyncio.gather(*(tables.act(channel, WOUND) for channel in (1, 2, 3)))
    try:
        for channel in (4, 9):
            assert (await tables.act(channel, RollDice(expression="d20"))).public
        for channel in (5, 101):
            await asyncio.wait_for(tables.act(channel, WOUND.but(damage="1d6")), 30)
        assert not slow.done() and len(begun) == 1
    finally:
        release.set()
        await slow
    assert len(begun) == 3


async def test_one_servers_stalled_tables_leave_room_for_anothers(tables):
    channels = range(1, CHANGES_AT_ONCE + 2)
    for channel in (*channels, 101):
        await tables.open(channel, 2)
        await tables.act(channel, NewMap())
    release = threading.Event()
    tables.service.draw = lambda sides: int(sides != 4 or release.wait(60))
    slow = asyncio.gather(*(tables.act(channel, WOUND) for channel in channels))
    try:
        await asyncio.wait_for(tables.act(101, WOUND.but(damage="1d6")), 30)
    finally:
        release.set()
        await slow


async def test_long_jobs_of_two_servers_take_turns(monkeypatch):
    monkeypatch.setattr(workers, "MOST_SECONDS_IN_LINE", 60)
    order = []

    def until_both_have_run_often(server):
        while min(order.count(1), order.count(2)) < 20:
            work.spend(workers.SLICE)
            order.append(server)

    async def run_for(server):
        workers.SERVER.set(server)
        await workers.LARGE_TABLES.run(until_both_have_run_often, server)

    await asyncio.wait_for(asyncio.gather(run_for(1), run_for(2)), 30)
    assert order[-20:] in ([1, 2] * 10, [2, 1] * 10)


async def test_work_that_outgrows_the_loop_starts_again_on_a_thread_with_the_same_dice():
    faces, runs = iter(range(1, 100)), []

    def rules(draw):
        runs.append((on_the_loop(), draw(100), draw(100)))
        work.spend(workers.SLICE)
        return draw(100)

    assert await workers.play(workers.INLINE, rules, lambda sides: next(faces)) == 3
    assert runs == [(True, 1, 2), (False, 1, 2)]


async def test_a_log_is_parsed_off_the_loop_and_off_the_databases_thread(tables, monkeypatch):
    await tables.open(1, 2)
    busy = {
        threading.main_thread(),
        await tables.service.database.read(lambda _: threading.current_thread()),
    }
    threads, parse = [], LogEntry.model_validate_json
    monkeypatch.setattr(
        LogEntry,
        "model_validate_json",
        lambda text: threads.append(threading.current_thread()) or parse(text),
    )
    assert len(await tables.service.log(tables.request(1), 20)) == 2
    await tables.service.details(tables.request(1), None)
    await tables.service.details(tables.request(1), 1)
    assert len(threads) == 4 and busy.isdisjoint(threads)


async def test_a_crowd_is_written_and_removed_in_few_statements(tables):
    statements = []
    await tables.service.database.set_trace_callback(statements.append)
    await tables.open(1, 400)
    await tables.act(1, Remove(name="Rat"))
    assert len(statements) < 100


def test_a_thousand_dice_ask_the_system_once_or_twice(monkeypatch):
    fetches = watch(monkeypatch, os, "urandom")
    assert {system_dice.system_dice(6) for _ in range(1000)} == {1, 2, 3, 4, 5, 6}
    assert len(fetches) <= 2


def test_numbers_that_would_favour_low_faces_are_thrown_away(monkeypatch):
    # 2**64 leaves 4 over when shared among six faces.
    monkeypatch.setattr(system_dice, "_unused", list(range(2**64 - 16, 2**64)))
    faces = Counter(system_dice.system_dice(6) for _ in range(12))
    assert faces == dict.fromkeys(range(1, 7), 2)
