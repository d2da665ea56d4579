"""What a table at the limits does to the others: `python -m benchmarks.worst_cases [case...]`."""

import asyncio
import re
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from benchmarks.limits import CASES
from bot.ui.discord_api.delays import LIVE
from tests.wire.process import open_host
from tests.wire.server import text

WATCHED = ("-m", "benchmarks.watched")
MOST_HELD_MS, MOST_BYSTANDER_MS, MOST_GROWTH_MB = 100, 250, 100
BETWEEN_COMMANDS = 0.02
TABLES, SERVERS, PLAYERS = 40, 6, 20
DEFERRED, SECONDS_TO_ANSWER = 5, 3


class Table:
    """A channel and its GM."""

    def __init__(self, discord, channel, gm):
        self.discord, self.channel, self.gm = discord, channel, gm

    def slash(self, command, /, refused=None, **options):
        interaction = self.discord.slash(self.gm, self.channel, command, **options)
        interaction.refused = refused
        return interaction

    def typing(self, command, option):
        return self.discord.typing(self.discord.new_id(), self.channel, command, option, "")

    def upload(self, command, content):
        return self.slash(command, file=self.discord.attach("file", content))

    async def do(self, command, /, **options):
        interaction = self.slash(command, **options)
        await self.discord.together(interaction)
        _require_done(interaction)
        await asyncio.sleep(LIVE.user_gap)  # So that the GM is not throttled.


class Bystanders:
    """Two other servers. Of the two, only the mapped table with a foe on `auto` needs a thread."""

    def __init__(self, discord):
        self.discord, self.loose = discord, discord.new_channel()
        self.table = Table(discord, discord.new_channel(), discord.new_id())
        self.players = [discord.new_id() for _ in range(PLAYERS)]
        self._turns = cycle(enumerate(self.players))  # So that none is throttled.

    async def set_up(self):
        table = self.table
        await table.do("encounter start")
        await table.do("map new")
        await table.do("combatant add", name="Orc")
        await table.do("move", name="Orc", to="A1")
        await table.do("orders", do="auto", combatant="Orc")
        for number, player in enumerate(self.players):
            hero = {"name": f"Hero {number}", "hp": 100_000, "constitution": 99}
            await self.discord.do(player, table.channel, "combatant add", **hero)

    async def roll(self):
        await self.discord.do(self.discord.new_id(), self.loose, "roll", expression="1d20+5")

    async def wound(self):
        number, player = next(self._turns)
        wound = self.discord.slash(
            player, self.table.channel, "wound", target=f"Hero {number}", damage="1"
        )
        await self.discord.together(wound)
        _require_done(wound)


class Figures(NamedTuple):
    held_ms: float
    roll_ms: float
    wound_ms: float
    growth_mb: float
    own_ms: float
    in_time: bool
    """Every answer that took too long for Discord had been deferred."""

    @property
    def holds(self):
        quick = max(self.roll_ms, self.wound_ms) <= MOST_BYSTANDER_MS and self.in_time
        return quick and self.held_ms <= MOST_HELD_MS and self.growth_mb <= MOST_GROWTH_MB


def _require_done(interaction):
    """Fail on an unexpected answer, since a refusal would be misleadingly fast."""
    answer, refused = interaction.answer.result(), getattr(interaction, "refused", None)
    if refused:
        done = refused in text(answer)
    else:
        done = answer.get("choices") or answer["embeds"] or _DONE.match(answer["content"])
        done = done or answer.get("withdrawn")
    if not done:
        raise RuntimeError(f"Not the expected answer: {text(answer)}")


_DONE = re.compile("Done|This holds the hidden numbers|The log, as far")


def _resident_mb(host):
    status = Path(f"/proc/{host.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


async def _measure(host, bystanders, interactions):
    await host.settled()
    known, memory = len(host.log), [_resident_mb(host)]

    async def step():
        await host.discord.together(*interactions)
        for channel in channels:
            await host.settled(channel)  # The tracker and the calls are part of the work.

    async def slowest_ms(command):
        slowest = 0
        while not work.done():
            await asyncio.sleep(BETWEEN_COMMANDS)
            began = time.perf_counter()
            await command()
            slowest = max(slowest, time.perf_counter() - began)
            memory.append(_resident_mb(host))
        return 1000 * slowest

    channels = {each.channel for each in interactions}
    work = asyncio.create_task(step())
    waits = await asyncio.gather(slowest_ms(bystanders.roll), slowest_ms(bystanders.wound))
    await work
    for each in interactions:
        _require_done(each)
    held = max(map(float, re.findall(r"^held (\S+)", host.log[known:], re.M)), default=0)
    own = max(each.answered_at - each.sent_at for each in interactions)
    late = (each for each in interactions if each.answered_at - each.sent_at > SECONDS_TO_ANSWER)
    in_time = all(each.response == DEFERRED for each in late)
    return Figures(1000 * held, *waits, max(memory) - memory[0], 1000 * own, in_time)


async def measure(names=()):
    """Yields each step's name and figures."""
    with tempfile.TemporaryDirectory() as folder:
        async with open_host(Path(folder)) as host:
            discord = host.discord
            guild, bystanders = discord.new_id(), Bystanders(discord)
            channels = [discord.new_channel(guild) for _ in range(TABLES)]
            in_other_servers = [discord.new_channel() for _ in range(SERVERS)]
            await host.start(WATCHED)
            await bystanders.set_up()

            async def new_table(same_gm_as=None, own_server=False, **options):
                gm = same_gm_as.gm if same_gm_as else discord.new_id()
                table = Table(discord, (in_other_servers if own_server else channels).pop(), gm)
                await table.do("encounter start", **options)
                await table.do("gm rules", rule="guards", value="off")
                return table

            for case in CASES:
                if not names or case.__name__ in names:
                    async for name, interactions in case(new_table):
                        yield name, await _measure(host, bystanders, interactions)


async def report(names=()):
    print(
        "| Worst case | Longest hold, ms | Slowest `/roll`, ms | Slowest `/wound`, ms "
        "| Memory gained, MB | Its own answer, ms | |"
    )
    print("|---|---|---|---|---|---|---|")
    async for name, each in measure(names):
        hold = f"{each.held_ms:.0f}" if each.held_ms else "under 5"
        rest = (each.roll_ms, each.wound_ms, each.growth_mb, each.own_ms)
        cells = (name, hold, *(f"{n:,.0f}" for n in rest), "holds" if each.holds else "MISSED")
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    asyncio.run(report(sys.argv[1:]))
