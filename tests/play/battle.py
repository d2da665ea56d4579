"""The big battle: the siege with a player for each hero, fought by its own controls."""

import random

from tests.club import Person, controls, labels, text
from tests.scenes import steps

RECENT = 60
"""Every open call and question is among this many of the newest messages."""


class Battle:
    """`await battle.muster()`, then `await battle.fight()`. `taps` counts what people did."""

    def __init__(self, club, seed=1):
        self.club, self.random = club, random.Random(seed)
        self.people = {club.gm.id: club.gm}
        self.turns = self.taps = 0

    async def muster(self):
        """Everyone joins and initiative is rolled. Returns the last answer."""
        for by, command, options in steps("siege"):
            person = self.club.gm
            if by != "GM":
                person = Person(self.club, f"Player {len(self.people)}")
                self.people[person.id] = person
            result = await person(command, **options)
        return result

    async def fight(self, turns=2000):
        """Until one side has fallen, which returns True, or for so many more turns."""
        last = self.turns + turns
        while self.turns < last:
            message = self._next_to_answer()
            offered = labels(message)
            if "Wait" not in offered:
                await self._answer(message, offered)
            elif any(label.startswith("Attack") for label in offered):
                await self._take_turn(message, offered)
            elif "nauseated" in text(message):
                await self._press(self._addressee(message), message, "Wait")
            else:
                return True
        return False

    def _next_to_answer(self):
        for message in reversed(self.club.channel.history()[-RECENT:]):
            if "Until the GM ends it" in message.content:
                return message
            if message.content.startswith("<@") and set(labels(message)) - {"Details"}:
                return message
        raise AssertionError(f"The wheel has stalled:\n{self.club.tracker}")

    def _addressee(self, message):
        return self.people[int(message.content[2:].partition(">")[0])]

    async def _press(self, person, message, label):
        self.taps += 1
        return await person.press(message, label)

    async def _choose(self, person, message, menu, most=1):
        self.taps += 1
        found = next(c for c in controls(message) if getattr(c, "placeholder", "") == menu)
        names = [option.label for option in found.options if option.label != "Nobody"]
        chosen = self.random.sample(names, min(most, found.max_values))
        return await person.choose(message, menu, *chosen)

    async def _take_turn(self, call, offered):
        person = self._addressee(call)
        self.turns += 1
        if any(label.startswith("Stand up") for label in offered):
            await self._press(person, call, "Stand up")
        elif any(label.startswith("Same again") for label in offered) and self.turns % 3:
            await self._press(person, call, "Same again")
        elif "Attack…" in offered:
            await self._choose(person, call, "Attack…", most=3)
        else:
            attacks = [label for label in offered if label.startswith("Attack")]
            await self._press(person, call, self.random.choice(attacks))

    async def _answer(self, question, offered):
        person = self._addressee(question)
        if "Make my pick" in offered:
            await self._pick(person, await self._press(person, question, "Make my pick"))
        elif "Give my answer" in offered:
            await self._answer_privately(person, await self._press(person, question, "Give my"))
        elif "Tick them" in offered:
            await self._press(person, await self._press(person, question, "Tick them"), "Nobody")
        elif "Choose…" in offered:
            await self._choose(person, question, "Choose…")
        else:
            await self._press(person, question, offered[0])

    async def _answer_privately(self, person, picker):
        if "Lock in" in labels(picker):
            await self._pick(person, picker)
        elif "Nobody" in labels(picker):
            await self._press(person, picker, "Nobody")
        else:
            await self._choose(person, picker, "Choose…")

    async def _pick(self, person, picker):
        picker = picker.response
        for _ in range(text(picker).count("not chosen yet")):
            await self._press(person, picker, self.random.choice(["High", "Low", "Left", "Right"]))
        await self._press(person, picker, "Lock in")
