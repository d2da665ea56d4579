"""Plays the script by taps, tells the referee how the dice fell, and compares the two."""

import random
import re
from functools import cache
from itertools import islice

import pytest

from bot.core.dice import Dice, parse
from bot.core.engine.loop import Loop
from bot.core.fight.stats import Stats
from bot.core.state.people import Actor
from bot.core.turns.current import order_of
from bot.service import Request
from tests.club import Person, controls, labels, text
from tests.play.evening import script, sheets
from tests.play.evening.fifth import TRAP_DC, Fifth
from tests.play.evening.older_games import D20, Classic
from tests.play.evening.paper import DEEDS, Record

GAMES = {"classic": Classic, "d20": D20, "fifth": Fifth}
HOUSE_RULES = ("guards", "wounds", "not_just_damage", "massive")
CHECK = re.compile(r"d20 \[(\d+)\]([^\n]*?) vs [A-Za-z ]*(-?\d+)")
TOTAL = re.compile(r"(?: =|\):) (-?\d+)")
CHANGE = re.compile(r"hp (-?\d+) → (-?\d+)")
SPENT = {"slot spent", "bonus action spent"}
"""The bot keeps these as conditions."""
ANSWERS = ("Follow", "Free strike", "Nobody: keep it", "Tick them", "Nobody")


def _offered(message):
    entries = [
        option.label for each in controls(message) for option in getattr(each, "options", ())
    ]
    return [*labels(message), *entries]


class Evening:
    def __init__(self, club, monkeypatch, base, wheel, house, seed):
        self.club, self.base, self.record = club, base, Record()
        self.paper = GAMES[base](wheel, house, self.record)
        people = club.ann, club.bob, Person(club, "Cy"), Person(club, "Di")
        self.players = dict(zip(sheets.HEROES, people, strict=True))
        self.traps = list(sheets.SCORES) if base == "fifth" else []
        self._seed_by_label(monkeypatch, seed)
        self._watch_actions(monkeypatch)

    def _seed_by_label(self, monkeypatch, seed):
        """Each label and roller has its own run of faces, so the order of dice is of no account."""
        roll, run_of = Dice.roll, cache(random.Random)

        def labelled_roll(dice, label, expression, roller=None):
            self.run = run_of(f"{seed} {label} {roller}")
            return roll(dice, label, expression, roller)

        def throw(lowest, highest):
            self.has_thrown = True
            return self.run.randint(lowest, highest)

        monkeypatch.setattr(self.club.dice.random, "randint", throw)
        monkeypatch.setattr(Dice, "roll", labelled_roll)

    def _watch_actions(self, monkeypatch):
        finish = Loop.finish

        def watched_finish(loop, fight, resolve):
            self.has_thrown = bool(fight.job.rolls)
            finish(loop, fight, resolve)
            names = {who.id: who.name for who in fight.table.combatants.values()}
            self.record.landings += [(fight.table.clock.now, names[id]) for id in fight.job.landing]
            if not self.has_thrown:  # As when a command is rerun to find unused options.
                return
            for thrown in fight.dice.thrown:
                pools = parse(thrown.dice).pools
                sizes = [pool.sides for pool in pools for _ in range(pool.count)]
                for sides, face in zip(sizes, thrown.faces, strict=True):
                    self.record.faces[thrown.label, names.get(thrown.roller), sides].append(face)

        monkeypatch.setattr(Loop, "finish", watched_finish)

    async def gather(self, foes):
        """The commands that are typed before a fight."""
        gm, paper = self.club.gm, self.paper
        paper.gather(foes)
        self.record.landings, self.entries_read = [], 0
        await gm("encounter start", base=self.base)
        for rule in () if paper.house else HOUSE_RULES:
            await gm("gm rules", rule=rule, value="off")
        if not paper.wheel:
            await gm("gm rules", rule="wheel", value="off")
        for unit in paper.units(paper.cast):
            who = unit[0]
            if who.is_hero:
                await self.person(who)("join", name=who.kind)
            elif who.kind == "Ettin":
                await gm("combatant add", **sheets.ETTIN)
            else:
                await gm("join", name=who.kind, count=len(unit))
            if self.base == "fifth" and who.kind in sheets.FIFTH_TRAITS:
                await gm("combatant edit", name=who.kind, traits=sheets.FIFTH_TRAITS[who.kind])
            if who.kind == "Wolf":  # Beside its pack tactics, so that the two cancel.
                await gm("condition", target=unit[-1].name, condition="poisoned")
                paper.give(unit[-1], "poisoned")
            if paper.house and len(unit) == 1:
                await self.person(who)("guard", combatant=who.kind, plan="random")

    async def fight(self):
        paper, gm = self.paper, self.club.gm
        await gm("initiative")
        await self.compare(paper.begin)
        moves = 0
        while not paper.decided:
            moves += 1
            assert moves < 400, "The fight does not end."
            foes = [who for who in paper.cast if not who.is_hero]
            shaken = any(who.out for who in foes) and any(who.can_act for who in foes)
            if shaken and not paper.morale_checked and self.base != "fifth":
                await gm.press(self.club.with_control("Morale"), "Morale")
                await self.compare(paper.check_morale)
            elif self.traps and moves % 5 == 0:
                await self.spring_trap(self.traps.pop())
            else:
                move = script.next_move(paper)
                await self.take_turn(move)
                await self.compare(paper.play, move)
        ending = await gm.press(self.club.with_control("GM: end the fight"), "GM: end the fight")
        foes = [who for who in paper.cast if not who.is_hero]
        assert f"Foes: {sum(not who.out for who in foes)} of {len(foes)} standing" in text(ending)

    async def rest(self, length):
        label = f"{length.capitalize()} rest"
        await self.club.gm.press(self.club.with_control(label), label)
        self.paper.rest(length)
        assert not self.record.unused, self.record.unused
        self.paper.changes = []

    async def spring_trap(self, score):
        paper = self.paper
        caught = [who for who in paper.cast if who.is_hero and "dead" not in who.state]
        caught += [who for who in paper.foes_of(caught[0]) if not who.can_act]
        names = ", ".join(who.name for who in caught)
        await self.club.gm("save", targets=names, against=score, needs=TRAP_DC, damage="2d6")
        await self.compare(paper.spring_trap, caught, score)

    def person(self, who):
        return self.players.get(who.kind, self.club.gm)

    async def tap(self, person, message, verb, name):
        """A button if there is one, and otherwise an entry in the verb's menu."""
        label = f"{verb} {name}".strip()
        if found := [each for each in labels(message) if each.startswith(label)]:
            return found[0], await person.press(message, label)
        for menu in controls(message):
            entries = [each.label for each in getattr(menu, "options", ())]
            found = [each for each in entries if each.startswith(name)]
            if found and menu.placeholder.startswith(verb):
                return found[0], await person.choose(message, menu.placeholder, found[0])
        pytest.fail(f"No {label} among {labels(message)} in {text(message)}")

    async def take_turn(self, move):
        """Three taps at most."""
        who = move.members[0]
        person = self.person(who)
        up = re.compile(rf"<@{person.id}>[^\n]*{who.kind}[^\n]* up")
        step = next(m for m in self.club.newest_first() if up.search(m.content) and m.components)
        if move.what == "attack":
            await self.tap(person, step, "Attack", move.targets[0].kind)
            return
        if move.what not in DEEDS and not who.is_hero:
            step = await person.press(step, "Routines and abilities")
        label, step = await self.tap(person, step, "", move.what.capitalize())
        if left := re.search(r"(\d+) left", label):
            assert int(left[1]) == self.paper.uses_left(who, move.what), (
                f"{label}, after {who.spent}"
            )
        if step.response and any(each.custom_id.startswith("use on") for each in controls(step)):
            await self.aim(person, step, [unit[0].kind for unit in self.paper.units(move.targets)])

    async def aim(self, person, step, kinds):
        if len(kinds) == 1:
            await self.tap(person, step, "", kinds[0])
        elif kinds[0] in sheets.HEROES and person is not self.club.gm:
            await person.choose(step, "Tick", *kinds)
        else:
            await person.press(step, "All foes")

    async def answer_questions(self):
        while question := self._open_question():
            message, offered = question
            people = {each.id: each for each in (self.club.gm, *self.players.values())}
            person = people[int(re.search(r"<@(\d+)>", message.content)[1])]
            if "Give my answer" in offered:
                message = (await person.press(message, "Give my answer")).response
                offered = _offered(message)
            answer = next(each for each in ANSWERS if each in offered)
            if answer == "Tick them":
                await person.press(await person.press(message, answer), "Nobody")
            elif answer == "Nobody":
                await self._turn_on_another(person, message, offered)
            else:
                await self.tap(person, message, "", answer)

    def _open_question(self):
        for message in islice(self.club.newest_first(), 8):
            if set(offered := _offered(message)) & {*ANSWERS, "Give my answer"}:
                return message, offered
        return None

    async def _turn_on_another(self, person, message, offered):
        asked = next(line for line in text(message).splitlines() if "instead?" in line)
        kind = max((each for each in script.PREY if each in asked), key=len)
        prey = next(each for each in script.PREY[kind] if any(x.startswith(each) for x in offered))
        self.record.new_targets.append((kind, prey))
        await self.tap(person, message, "", prey)

    async def compare(self, referee_plays, *arguments):
        """The bot has had its tap. Once its questions are answered, the referee does the same."""
        await self.answer_questions()
        club, paper = self.club, self.paper
        service = club.env.bot.service
        as_gm = Request(0, Actor(club.gm.id, "", club.guild.id, (club.channel.id,)))
        said = await self._said_since(as_gm)
        try:
            referee_plays(*arguments)
        except (AssertionError, ValueError) as error:
            raise AssertionError(f"{error}\n{said}") from error
        assert not self.record.unused, f"{self.record.unused}\n{said}"
        checks = [
            (int([die, *TOTAL.findall(rest)][-1]), int(needs))
            for die, rest, needs in CHECK.findall(said)
        ]
        changes = [(int(a), int(b)) for a, b in CHANGE.findall(said) if a != b]
        assert sorted(checks) == sorted(paper.checks), f"{checks} {paper.checks}\n{said}"
        assert changes == paper.changes, f"{changes} {paper.changes}\n{said}"
        paper.checks, paper.changes = [], []

        table = await service.look(as_gm, lambda table, _: table)
        for who, on_paper in zip(table.combatants.values(), paper.cast, strict=True):
            bots = who.name, who.hp, who.wounds, {*Stats(who, table.setup).conditions} - SPENT
            papers = on_paper.name, on_paper.hp, on_paper.wounds, on_paper.conditions
            if "dead" in on_paper.state:  # Nothing else about the dead matters.
                bots, papers = ("dead" in bots[3], who.hp), (True, on_paper.hp)
            assert bots == papers, f"{bots} {papers}\n{said}"
        if not paper.decided:
            up = {who.name for group in order_of(table).up_groups(table) for who in group}
            papers = paper.now, {who.name for who in paper.up}
            assert (table.clock.now, up) == papers, f"{table.clock.now} {up} {papers}\n{said}"

    async def _said_since(self, as_gm):
        count = 2
        while True:
            entries = await self.club.env.bot.service.log(as_gm, count)
            if len(entries) < count or entries[-1].number <= self.entries_read + 1:
                break
            count *= 4
        cards = [c for e in reversed(entries) if e.number > self.entries_read for c in e.cards]
        self.entries_read = entries[0].number
        cards = [card for card in cards if card.tone != "waiting"]  # Each is told again in full.
        lines = [line for card in cards for line in (("", card.headline), *card.lines)]
        return "\n".join(f"{label}: {words}" for label, words in lines).replace("−", "-")
