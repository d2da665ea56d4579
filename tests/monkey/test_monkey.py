"""Random commands, stale presses and restarts: no apology, no stuck table, and exact undo."""

import re

import pytest

from bot.core.errors import Refusal
from bot.core.state.people import Actor
from bot.playtest import simulator
from bot.playtest.scenario import scenario_of
from bot.service import Request
from tests.club import text
from tests.monkey.fights import begin, each_kind_of_table
from tests.monkey.fixing_back import fix_and_fix_back
from tests.monkey.moves import PEOPLE, Moves, plays
from tests.monkey.table import SEEDS, Command, Press, Table, Typing, controls_of, words_of

MOVES = 80
# Preferences are outside undo, and a pick that has been revealed is asked for again.
NOT_UNDONE = ("standing", "orders", "repeating", "why_asked", "defends", "wheel_picture", "picks")


def comparable(value):
    if isinstance(value, list):
        return [comparable(each) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {key: comparable(each) for key, each in value.items() if key not in NOT_UNDONE}
    return {key: each for key, each in kept.items() if each != {}}


class Monkey:
    def __init__(self, table, moves, referee):
        self.referee = referee
        self.table, self.moves, self.random = table, moves, moves.random
        self.ever_offered = []
        self.states = []
        """The GM's export after each change that still stands, and whether undo may skip it."""

    async def step(self):
        draw = self.random.random()
        if draw < 0.01:
            await self.table.club.restart()
            assert await self.state() == self.states[-1][0], self.table.story()
        elif draw < 0.08:
            for _ in range(self.random.choice((1, 1, 3))):
                if len(self.states) > 1:
                    await self.play(Command("gm", "undo", {}))
        elif draw < 0.11 and len(self.states) > 1:
            await self.fix()
        elif draw < 0.14 and len(self.states) > 1:
            await self.fix_and_fix_back()
        elif draw < 0.21 and (press := self.stale_press()):
            await self.play(press)
        else:
            move = self.moves.next(self.table)
            await self.play(move)
            if isinstance(move, Command) and move.name == "encounter pause":
                await self.play(self.moves.next(self.table))
                await self.play(Command("gm", "encounter resume", {}))

    def stale_press(self):
        who = self.random.choice(PEOPLE)
        seen = {message.id for message in self.table.seen_by(who)}
        offered = [each for each in self.ever_offered if each[0].id in seen]
        return self.moves.pressing(who, *self.random.choice(offered)) if offered else None

    async def fix(self):
        if numbers := await self.table.suggestions("gm", "fix", "what"):
            options = {"what": self.random.choice(numbers), "value": self.random.choice("1249")}
            await self.play(Command("gm", "fix", options | {"confirm": self.random.random() < 0.7}))

    async def fix_and_fix_back(self):
        club, channel = self.table.club, self.table.channel.id
        request = Request(0, Actor(club.gm.id, "Gwen", club.guild.id, (channel,)))

        async def fix(what, value):
            await self.play(Command("gm", "fix", {"what": what, "value": value, "confirm": True}))

        await fix_and_fix_back(club.env.bot.service, request, fix, self.random)

    async def state(self):
        return comparable(await self.table.export("gm"))

    async def play(self, move):
        result, changed = await self.table.play(move)
        said = "\n".join(map(words_of, changed))
        assert "that went wrong" not in said, self.table.story()
        assert not self.referee.faults, self.table.story()
        if isinstance(move, Typing):
            return
        assert result.acknowledged, self.table.story()
        self.ever_offered += [(m, each) for m in changed for each in controls_of(m) if plays(each)]
        if any(message.embeds for message in changed):
            self.follow(move, await self.state(), corrected="corrects this action" in said)

    def follow(self, move, state, corrected):
        """An undo goes back one change. That may be one that an export does not show."""
        if not isinstance(move, Press) and (move.who, move.name) == ("gm", "undo"):
            if state != self.states[-1][0]:
                undone, _ = self.states.pop()
                while self.states[-1][0] != state and (
                    self.states[-1][1] or self.states[-1][0] == undone
                ):
                    self.states.pop()
            assert state == self.states[-1][0], self.table.story()
        elif not self.states or state != self.states[-1][0]:
            if corrected:
                self.states[-1] = (self.states[-1][0], True)
            self.states.append((state, False))

    async def playtest(self):
        """Wherever the table stands, a playtest leaves no question open, or else is refused."""
        service = self.table.club.env.bot.service
        table_id = await service.latest_in(self.table.channel.id)
        try:
            scenario = await service.peek(table_id, scenario_of)
        except Refusal as refusal:
            assert "two sides" in str(refusal)
        else:
            assert not simulator.play(scenario.variants[0].table, 1, 0).table.pending
            assert not self.referee.faults, self.table.story()

    async def clock(self):
        heading = text(await self.table("gm", "tracker"))
        return re.search(r": (segment|turn|round) (\d+)", heading)

    async def require_moving_on(self):
        """With someone fit to act, the GM's own tools always get to a later segment or turn."""
        await self.play(Command("gm", "encounter resume", {}))
        await self.play(Command("gm", "combatant add", {"name": "Latecomer"}))
        began = None
        for _ in range(40):
            clock = await self.clock()
            if began and clock and int(clock[2]) > int(began[2]):
                return
            began = began or clock
            if questions := await self.table.suggestions("gm", "waiting", "question"):
                await self.play(
                    Command("gm", "waiting", {"do": "cancel", "question": questions[0]})
                )
            else:
                await self.play(Command("gm", "next" if clock else "initiative", {}))
        said = "\n".join(map(words_of, [*self.table.messages.values()][-3:]))
        pytest.fail(f"The table is stuck:\n{self.table.story()}\n{said}")


@each_kind_of_table
@pytest.mark.parametrize("seed", SEEDS)
async def test_random_play(club, referee, base, mapped, seed):
    await play_at_random(club, referee, base, mapped, seed, "on")


@pytest.mark.parametrize(("base", "mapped"), [("classic", True), ("d20", False), ("fifth", True)])
@pytest.mark.parametrize("seed", SEEDS)
async def test_random_play_in_ordinary_rounds(club, referee, base, mapped, seed):
    await play_at_random(club, referee, base, mapped, seed, "off")


async def play_at_random(club, referee, base, mapped, seed, wheel):
    table = Table(club, "fight")
    await begin(table, base, mapped)
    await table("gm", "gm rules", rule="wheel", value=wheel)
    moves = Moves(club, f"{base} {mapped} {seed}", base, mapped, leave_out=("undo", "fix"))
    monkey = Monkey(table, moves, referee)
    monkey.states.append((await monkey.state(), False))
    for number in range(MOVES):
        if number == MOVES // 4:
            await monkey.play(Command("gm", "initiative", {}))
        await monkey.step()
        if number % 20 == 10:
            await monkey.playtest()
    await monkey.require_moving_on()
