"""Four pasted characters meet the undead on each base. After initiative, everything is a tap.

The house rules are as they come. Each character has a plan for its first turns, and otherwise
everyone taps the first thing that is offered.
"""

import re

import pytest

from tests.club import Person, controls, labels, text
from tests.play.abilities.test_casting import options
from tests.play.sheets.test_own_characters import PARTIES
from tests.play.turns.test_trying_anything import call_for, rule

MAX_TAPS = 200
ONLY_FOR_READING = ("Details", "My view", "My next turn", "Morale", "End ", "Nudge", "GM: ")
SAVES = {"classic": "Breath save", "d20": "Reflex save", "fifth": "Dexterity save"}
STUNT = "topple the brazier onto the ghouls"


def choices(message):
    usable = (each for each in controls(message) if not each.disabled)
    return [c for c in usable if not (getattr(c, "label", "") or "").startswith(ONLY_FOR_READING)]


class Evening:
    def __init__(self, club, base, players):
        self.club, self.base, self.people = club, base, [club.gm, *players]
        self.plans = {
            "Anselm": [self.turn_undead],
            "Pell": [self.try_a_stunt],
            "Ilse": [self.tap_first, self.flee],
        }

    async def play(self):
        for _ in range(MAX_TAPS):
            if any("GM: end the fight" in labels(each) for each in self.club.public[-3:]):
                return
            person, message = self.asked()
            up = re.search(r"(\w+) is up\.", text(message).partition("\n")[0])
            if "It works" in labels(message):
                await self.rule_on_it()
            elif up and self.plans.get(up[1]):
                await self.plans[up[1]].pop(0)(person, message)
            else:
                await self.tap_first(person, message)
        pytest.fail(f"The fight does not end:\n{text(*self.club.public[-4:])}")

    def asked(self):
        """The newest message that wants a choice, and whose choice it is."""
        wanting = [
            (message.id, person, message)
            for person in self.people
            for message in self.club.channel.history(viewer=person.member)[-12:]
            if message.flags.ephemeral or message.content.startswith(f"<@{person.id}>")
            if choices(message)
        ]
        assert wanting, f"Nobody has anything to tap:\n{text(*self.club.public[-4:])}"
        return max(wanting, key=lambda each: each[0])[1:]

    async def tap_first(self, person, message):
        first = choices(message)[0]
        if "Lock in" in [getattr(each, "label", "") for each in choices(message)]:
            await person.press(message, "Lock in")
        elif "Nobody" in labels(message):
            await person.press(message, "Nobody")
        elif hasattr(first, "options"):
            await person.choose(message, first.placeholder, first.options[0].label)
        else:
            await person.press(message, first.label)

    async def turn_undead(self, person, call):
        if "Cast or use…" in labels(call):
            (turning,) = (each for each in options(call, "Cast") if "turn undead" in each.lower())
            step = await person.choose(call, "Cast or use", turning)
        else:
            step = await person.press(call, "Turn undead")
        await person.press(step, "All foes")

    async def try_a_stunt(self, person, call):
        await person.submit(await person.press(call, "Try anything"), what=STUNT)

    async def rule_on_it(self):
        opened = await call_for(self.club, SAVES[self.base])
        self.club.dice.load(1, 1)
        await rule(self.club, opened, ["Ghoul ×2"], damage="4 fire", condition="prone")

    async def flee(self, person, call):
        await person.choose(call, "Something else", "Flee")


@pytest.mark.parametrize("base", PARTIES)
async def test_a_fight_with_undead_a_stunt_and_a_retreat(club, base):
    await club.gm("encounter start", base=base)
    players = club.ann, club.bob, Person(club, "Cy"), Person(club, "Di")
    for player, (pasted, *_) in zip(players, PARTIES[base], strict=True):
        await player("combatant add", name=pasted)
    await club.gm("join", name="Skeleton", count=4)
    await club.gm("join", name="Ghoul", count=2)
    await club.gm("join", name="Ogre")  # It is alive, so no turning can end the fight at once.
    await club.gm("initiative", rolled="1 2 3 4 10 10 10")

    evening = Evening(club, base, players)
    await evening.play()
    await club.gm.press(club.with_control("GM: end the fight"), "GM: end the fight")

    assert not any(evening.plans.values())
    assert club.find(f"Pell tries “{STUNT}”. Ghoul ×2 fail to save, take 4 each and are prone")
    turning = text(club.find("Anselm uses turn undead"))
    assert "destroyed" in turning or "turned" in turning, turning
    assert "undead at Skeleton" in turning and "Ogre is turned" not in turning
    assert club.find("Ilse flees the fight")
    ending = text(club.find("Encounter is over"))
    assert "Fled: Ilse" in ending and "Foes: 0 of 7 standing" in ending
