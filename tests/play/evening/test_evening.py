"""A whole evening from the starter book, played by taps alone beside a referee with paper.

After each tap the bot must agree with the paper on the dice thrown, the total and target number of
every d20, each change of hit points, everyone's conditions, the time, and who is up.
"""

import re

import pytest

from bot.core.fight.stats import Stats
from bot.core.state.people import Actor
from bot.core.turns.current import order_of
from bot.service import Request
from tests.club import Person, controls, labels, text
from tests.play.evening import script
from tests.play.evening.paper import Dice, Paper

SEEDS = {("classic", True): 2585, ("classic", False): 177, ("d20", True): 12414, ("d20", False): 51}
"""With these dice the heroes win both fights, and everything in `HAPPENINGS` comes up."""
HAPPENINGS = {
    *("bless", "cure light wounds", "hold person"),
    *("magic missile", "sleep", "shield", "haste", "fireball"),
    *("held", "asleep", "paralysed", "breath", "regeneration", "morale"),
    *("an extra blow", "a sneak's blow", "the fallen troll regenerates"),
}
HAPPENINGS_ON_D20 = {"a critical", "an effect ends"}
HOUSE_RULES = ("guards", "wounds", "not_just_damage", "massive")
"""The paper has the base game and the wheel alone."""
CHECK = re.compile(r"d20 \[(\d+)\](?:[^\n]*? = (-?\d+))? vs (?:AC )?(-?\d+)")
CHANGE = re.compile(r"(?:takes \d+,|Healing.*\n.*:|a round\n.*:) hp (-?\d+) → (-?\d+)")


class Evening:
    def __init__(self, club, base, wheel):
        self.club, self.base, self.wheel = club, base, wheel
        self.dice, self.bots_dice = Dice(SEEDS[base, wheel]), Dice(SEEDS[base, wheel])
        club.dice.random.randint = lambda _, sides: self.bots_dice(sides)
        people = club.ann, club.bob, Person(club, "Cy"), Person(club, "Di")
        self.players = dict(zip(("Fighter", "Thief", "Cleric", "Wizard"), people, strict=True))

    async def set_up(self, foes):
        """The only commands that anyone types."""
        gm = self.club.gm
        await gm("encounter start", base=self.base)
        for rule in HOUSE_RULES if self.wheel else (*HOUSE_RULES, "wheel"):
            await gm("gm rules", rule=rule, value="off")
        if self.base == "classic":
            await gm("gm rules", rule="dying", value="on")
        for hero, player in self.players.items():
            await player("join", name=hero)
        for name, count in foes.items():
            await gm("join", name=name, count=count)
        await gm("initiative")
        self.paper, self.entries_read = Paper(self.base, self.wheel, self.dice, foes), 0
        self.paper.begin()
        await self.compare()

    async def fight(self):
        paper, gm = self.paper, self.club.gm
        while paper.undecided or not paper.decided:
            foes = [who for who in paper.cast if not who.is_hero]
            shaken = any(who.out for who in foes) and any(who.can_act for who in foes)
            if paper.undecided:
                who = paper.undecided[0][0]
                targets = script.prey(paper, who)
                question = self.club.with_control("Nobody")
                await self.tap(self.person(who), question, "", targets[0].kind)
                paper.retarget(targets)
            elif shaken and "morale" not in paper.happened:
                await gm.press(self.club.with_control("Morale"), "Morale")
                paper.check_morale()
            else:
                move = script.next_move(paper)
                await self.take_turn(move)
                paper.play(move)
            await self.compare()
        return await gm.press(self.club.with_control("GM: end the fight"), "GM: end the fight")

    def person(self, who):
        return self.players.get(who.kind, self.club.gm)

    async def tap(self, person, message, verb, name):
        """A button if there is one, and otherwise an entry in the verb's menu."""
        label = f"{verb} {name}".strip()
        if any(each.startswith(label) for each in labels(message)):
            return await person.press(message, label)
        for menu in controls(message):
            entries = [each.label for each in getattr(menu, "options", ())]
            found = [each for each in entries if each.startswith(name)]
            if found and menu.placeholder.startswith(verb):
                return await person.choose(message, menu.placeholder, found[0])
        pytest.fail(f"No {label} among {labels(message)} in {text(message)}")

    async def take_turn(self, move):
        """Three taps at most."""
        who, target = move.members[0], move.targets[0]
        person = self.person(who)
        up = re.compile(rf"<@{person.id}>[^\n]*{who.kind}[^\n]* up")
        step = next(m for m in reversed(self.club.public) if up.search(m.content) and m.components)
        if move.what == "attack":
            await self.tap(person, step, "Attack", target.kind)
            return
        if not who.is_hero:
            step = await person.press(step, "Routines and abilities")
        step = await self.tap(person, step, "", move.what.capitalize())
        if move.what in ("bless", "haste", "shield"):
            return
        several = len(self.paper.units(move.targets)) > 1
        await self.tap(person, step, "", "All foes" if several else target.kind)

    async def compare(self):
        club, paper = self.club, self.paper
        service = club.env.bot.service
        as_gm = Request(0, Actor(club.gm.id, "", club.guild.id, (club.channel.id,)))
        entries = [e for e in await service.log(as_gm, 3) if e.number > self.entries_read]
        self.entries_read = entries[0].number
        cards = [card for entry in reversed(entries) for card in entry.cards]
        said = "\n".join(
            f"{a}: {b}" for card in cards for a, b in (("", card.headline), *card.lines)
        )
        said = said.replace("−", "-")
        checks = [(int(a), int(b or a), int(c)) for a, b, c in CHECK.findall(said)]
        changes = [(int(a), int(b)) for a, b in CHANGE.findall(said)]
        assert checks == paper.checks, said
        assert changes == paper.changes, said
        paper.checks, paper.changes = [], []

        table = await service.look(as_gm, lambda table, _: table)
        everyone = [Stats(who, table.setup) for who in table.combatants.values()]
        state = {each.who.name: (each.who.hp, set(each.conditions)) for each in everyone}
        assert state == {who.name: (who.hp, who.conditions) for who in paper.cast}, said
        up = {who.name for group in order_of(table).up_groups(table) for who in group}
        assert (table.clock.now, up) == (paper.now, {who.name for who in paper.up}), said
        assert self.bots_dice.thrown == self.dice.thrown, said


@pytest.mark.parametrize("wheel", [True, False], ids=["wheel", "rounds"])
@pytest.mark.parametrize("base", ["classic", "d20"])
async def test_an_evening_with_no_paper(club, base, wheel):
    evening = Evening(club, base, wheel)
    await evening.set_up({"Orc": 5, "Ghoul": 2, "Troll": 1, "White Dragon": 1})
    ending = await evening.fight()
    assert "Foes: 0 of 9 standing" in text(ending)
    assert evening.paper.happened >= HAPPENINGS | (HAPPENINGS_ON_D20 if base == "d20" else set())

    await club.gm.press(club.with_control("Long rest"), "Long rest")
    await club.restart()

    # A fresh paper has every hit point and spell, and no effect, so the saved heroes must too.
    await evening.set_up({"Orc": 5, "Ghoul": 2})
    assert "Foes: 0 of 7 standing" in text(await evening.fight())
    assert evening.paper.happened >= {"sleep", "hold person"}
