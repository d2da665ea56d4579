"""Four players against foes on `auto` or the GM's boss, played by taps, with the cost counted.

`python -m tests.play.party` prints the figures that docs/performance.md gives.
"""

import asyncio
import random
import re
import tempfile
from collections import Counter
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path

import discord

from tests.club import Person, controls, labels, open_club, text

HEROES = ("Fighter", "Thief", "Cleric", "Wizard")
ONE_BLOW_FOES = ("Orc", "Hobgoblin", "Goblin", "Wolf", "Skeleton", "Zombie")
FOES = ("Ogre", "Bugbear", "Dire Wolf", "Bear", "Boar", "Lion")
"""Of 3 to 5 Hit Dice, against heroes of level 7."""
BOSSES = (("Troll",), ("Frost Giant",), ("Red Dragon",))
"""Each fights alone, and the GM plays it by hand."""
LINES = ("high", "low", "left", "right")
SEGMENTS_IN_A_ROUND = 10
EPHEMERAL, SILENT = discord.MessageFlags.ephemeral.flag, discord.MessageFlags.silent.flag


@dataclass
class Cost:
    rounds: float
    waits: int
    messages: int
    pings: int
    """Of whoever had the most."""


class Party:
    def __init__(self, club, keep_attacking, seed=1):
        self.club, self.keep_attacking = club, keep_attacking
        self.random = random.Random(seed)
        self.players = [club.ann, club.bob, Person(club, "Cy"), Person(club, "Di")]
        self.people = {person.id: person for person in (club.gm, *self.players)}

    async def gather(self, foes=FOES):
        await self.club.gm("encounter start")
        for player, hero in zip(self.players, HEROES, strict=True):
            await player("join", name=hero)
        for foe in foes:
            await self.club.gm("join", name=foe)
        if foes not in BOSSES:
            await self.club.gm("orders", do="auto", combatant="Foes")
        for player in self.players if self.keep_attacking else ():
            await player("orders", do="keep attacking")

    async def fight(self):
        """From initiative until a side is beaten."""
        start, waits = len(self.club.env.http_requests), 0
        await self.club.gm("initiative")
        for person in self.people.values():  # These pickers come with the first call.
            await self._make_picks(person)
        while not any(
            "GM: end the fight" in labels(m) for m in islice(self.club.newest_first(), 10)
        ):
            prompts = self.prompts()
            assert prompts and waits < 200, f"The fight has stalled:\n{self.club.tracker}"
            waits += 1
            for message in prompts:
                await self._choose_ahead(message)
            for message in prompts:
                if current := next((m for m in self.prompts() if m.id == message.id), None):
                    await self._answer(current)
        segment = int(re.search(r"segment (\d+)", self.club.tracker)[1])
        messages, pings = self._sent_since(start)
        return Cost(
            (segment + 1) / SEGMENTS_IN_A_ROUND, waits, messages, max(pings.values(), default=0)
        )

    def prompts(self):
        return [m for m in self.club.newest_first("<@") if labels(m)][::-1]

    async def _choose_ahead(self, call):
        """Those whom a call invites to choose their next turn do so."""
        for user in re.findall(r"<@(\d+)>", call.content.partition("Also to choose")[2]):
            person = self.people[int(user)]
            panel = await person.press(call, "My next turn")
            await self._choose(person, panel, labels(panel)[0])

    async def _answer(self, message):
        """Whoever is called answers, and then makes the picks that come with the turn."""
        called = [self.people[int(user)] for user in re.findall(r"<@(\d+)>", message.content)]
        offered = labels(message)
        if "Wait" in offered:
            await self._take_turn(called[0], message, offered)
            await self._make_picks(called[0])
        elif "Make my pick" in offered:
            for person in called:
                await self._make_picks(person)
        else:
            await self._answer_question(called[0], message, offered)

    async def _make_picks(self, person):
        """Every line is tapped, so that the dice pick none."""
        while pickers := [each for each in person.dms if "Lock in" in labels(each)]:
            picker = pickers[-1]
            shown = text(picker)
            if re.search("not chosen yet|Your strike.*at random", shown):
                await person.press(picker, self.random.choice(LINES).capitalize())
            elif re.search("Your guards.*at random", shown):
                await person.press(picker, f"Guard {self.random.choice(LINES)}")
            else:
                await person.press(picker, "Lock in")

    async def _take_turn(self, person, message, offered):
        if any(label.startswith("Stand up") for label in offered):
            await person.press(message, "Stand up")
        elif self.keep_attacking and "Keep attacking" in offered:
            step = await person.press(message, "Keep attacking")
            if step.response and "Foe…" in labels(step):
                await self._choose(person, step, "Foe…")
        elif same := [label for label in offered if label.startswith("Same again")]:
            await person.press(message, same[0])
        elif "Attack…" in offered:
            await self._choose(person, message, "Attack…")
        else:
            attacks = [label for label in offered if label.startswith("Attack")] or ["Wait"]
            await person.press(message, attacks[self._place(person) % len(attacks)])

    async def _answer_question(self, person, message, offered):
        if "Choose…" in offered:
            await self._choose(person, message, "Choose…")
        elif offered[0] in ("Tick them", "Give my answer"):
            picker = await person.press(message, offered[0])
            if "Nobody" in labels(picker):
                await person.press(picker, "Nobody")
            else:
                await self._choose(person, picker, "Choose…")
        else:
            await person.press(message, offered[0])

    def _place(self, person):
        return list(self.people).index(person.id)

    async def _choose(self, person, message, placeholder):
        """The players spread out over the foes."""
        menu = next(c for c in controls(message) if getattr(c, "placeholder", "") == placeholder)
        names = [option.label for option in menu.options if option.label != "Nobody"]
        await person.choose(message, placeholder, names[self._place(person) % len(names)])

    def _sent_since(self, start):
        """New messages in the channel, even if deleted since, and each person's notifications."""
        inboxes = {f"/channels/{p.user.dm_channel.id}/messages": p for p in self.people.values()}
        messages, pings = 0, Counter()
        for request in self.club.env.http_requests[start:]:
            body = request.json or {}
            if request.method != "POST" or body.get("type", 4) != 4:
                continue
            body = body.get("data") or body
            flags = body.get("flags", 0)
            if request.path in inboxes:
                pings[inboxes[request.path].id] += not flags & SILENT
            elif ("content" in body or "embeds" in body) and not flags & EPHEMERAL:
                messages += 1
                pings.update(map(int, body.get("allowed_mentions", {}).get("users", ())))
        return messages, pings


async def cost_of_a_fight(folder, seed, keep_attacking, foes=FOES):
    async with open_club(folder / f"{seed}-{keep_attacking}-{foes[0]}.db", seed) as club:
        party = Party(club, keep_attacking, seed)
        await party.gather(foes)
        return await party.fight()


def per_round(costs):
    """Waits, messages and pings, over all of the fights' rounds."""
    rounds = sum(cost.rounds for cost in costs)
    totals = zip(*((cost.waits, cost.messages, cost.pings) for cost in costs), strict=True)
    return [sum(each) / rounds for each in totals]


async def main():
    with tempfile.TemporaryDirectory() as folder:
        on_auto = product((FOES, ONE_BLOW_FOES), (True, False))
        for foes, orders in (*on_auto, *product(BOSSES, [False])):
            costs = [
                await cost_of_a_fight(Path(folder), seed, orders, foes) for seed in range(1, 6)
            ]
            worst = map(max, zip(*(per_round([cost]) for cost in costs), strict=True))
            print(
                f"{', '.join(foes)}: {'with' if orders else 'without'} orders",
                *costs,
                sep="\n  ",
            )
            print("  A round:", *(f"{each:.1f}" for each in per_round(costs)))
            print("  In the worst fight:", *(f"{each:.1f}" for each in worst))


if __name__ == "__main__":
    asyncio.run(main())
