"""Each option of each command changes the result, or is named as not used, or is refused.

Commands and options are read from the bot, so new ones are tried. Each option is added to each of
its command's rows in `USES`, or to the command's required options if it has no row. A new option
of text needs a value in `WORDS`, unless its name is there already.
"""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

import discord
import pytest
from discord import AppCommandOptionType as Type

from bot.core.engine.unused import LABEL, NEVER_NAMED
from bot.core.errors import Refusal
from bot.storage import tables
from bot.ui.discord_api.message import Message
from bot.ui.interactions import context
from tests.club import Person, controls, open_club, text
from tests.files import attached

WORDS = {
    "name combatant attacker climber healer around caught": ("Kit", "Ogre", "Kit, Ogre"),
    "target targets defender surprised": ("Ogre", "Bo", "Kit"),
    "bystander aim_at second_defender": ("Bo",),
    "behemoth": ("Grond", "Ogre"),
    "called rename save_as block side what": ("Other", "stand"),
    "damage amount healing temp_hp expression": ("3d6+1",),
    "rounds targets recharge attacks": ("3",),
    "rolled": ("attack 9", "damage 5", "check 9", "save 9", "9", "hp 50", "attack 9 9 9 9 9 9"),
    "weapon weapons on_hit routine": ("dagger", "club"),
    "at to": ("F6", "B2", "B5"),
    "type": ("fire",),
    "condition cures": ("prone", "dazed"),
    "area": ("burst 10",),
    "bonuses": ("attack +1",),
    "each_round": ("1d4 fire",),
    "more": ("speed 3",),
    "traits": ("immune fire",),
    "plan strike strikes choice": ("low",),
    "question": ("1",),
    "weak_spots location": ("neck", "head"),
    "wall_of material": ("door", "stone"),
    "in_the_way": ("door at 5",),
    "body": ("child", "horse"),
    "ability": ("fireball", "sleep"),
    "rule compare topic": ("wounds", "wounds off"),
    "value": ("off",),
    "remind auto": ("2 days",),
    "table": ("Cellar", "Attic"),
}
"""Values for options of text, by the options' names. The first that is accepted is taken."""


async def nothing(club):
    await club.gm("roll")
    await club.gm("character save", name="Spare", hp=9)
    await club.gm("character save", name="Spare", hp=8)
    await club.gm("character save", name="Spare", hp=7)
    await club.gm("character save", name="Kit", hp=9)


async def fight(club):
    await nothing(club)
    await club.gm("encounter start", name="Cellar")
    await club.gm("gm rules", rule="guards", value="off")
    await club.gm("combatant add", name="Kit", hp=90, weapons="sword, dagger", player=club.gm)
    await club.gm("combatant add", name="Bo", hp=90, player=club.bob)
    await club.gm("combatant add", name="Ogre", hp=90, size="Large", level=4)
    await club.gm("behemoth create", name="Grond", size="Large", type="beast", hit_dice=9, hp=500)
    await club.gm("combatant add", name="Rat", count=3, hp=30)
    await club.gm("combatant add", name="Lurker", staged=True)
    await club.gm("gm channels", allow=club.channel)
    await club.gm("ability add", combatant="Kit", name="fireball")
    await club.gm("ability add", combatant="Kit", name="sleep")
    await club.gm("encounter save", name="Cellar")
    club.file = await attached(await club.gm("encounter export"))
    await club.gm("wound", target="Kit", damage="2d6")


async def mapped(club):
    await fight(club)
    await club.gm("map new", width=20, height=20)
    for name, square in {"Kit": "C2", "Bo": "C3", "Ogre": "D2", "Grond": "J9"}.items():
        await club.gm("move", name=name, to=square)
    await club.gm("move", name="Rat", to="F2")
    await club.gm("initiative", rolled="10 10 10 10 1")
    await club.gm("map door", at="B2")
    await club.gm("map door", at="B5", open=True)


async def turns(club):
    await fight(club)
    await club.gm("initiative", rolled="1 10 10 10 10")


async def busy(club):
    await fight(club)
    await club.gm("condition", target="Bo", condition="prone")
    await club.gm("initiative", rolled="1 10 2 10 10")
    await club.gm("attack", attacker="Kit", target="Ogre")
    await club.gm("act other", combatant="Ogre", segments=20)


async def rescue(club):
    await fight(club)
    await club.gm("condition", target="Bo", condition="dying")
    await club.gm.fill_in("Kit", "Other", fly=60)


async def ended(club):
    await fight(club)
    await club.gm("encounter end", confirm=True)


async def asked(club):
    await fight(club)
    await club.gm("gm rules", rule="guards", value="on")
    await club.gm("attack", attacker="Kit", target="Bo")


async def brawl(club):
    await club.gm("encounter start", base="exalted")
    await club.gm("brawl add", name="Kit", strength=5, dexterity=5, brawl=5, player=club.gm)
    await club.gm("brawl add", name="Ogre", extra=True)
    await club.gm("brawl add", name="Bo", extra=True)


async def holding(club):
    await brawl(club)
    await club.gm("condition", target="Ogre", condition="prone")
    await club.gm("brawl grab", attacker="Kit", target="Bo", held=True)


SAY_WHAT_IS_ASSUMED = (NEVER_NAMED | {"table", "behemoth", "numbers"}) - {"rolled"}
"""These need to matter in only one row. Any other option has to in each row that is accepted."""
BLOW = {"attacker": "Kit", "target": "Ogre"}
AIM = {"strength": 25, "aim_distance": 5, "aim_ac": 12}
HURT = {"hp": 5, "max_hp": 30}
DOTS = {"dexterity": 5, "brawl": 5}
USES = {
    "ability add": [(fight, {"name": "zap", "damage": "1d6", "save": "spells"})],
    "ability remove": [(fight, {"name": "fireball"})],
    "ability save": [(fight, {"name": "fireball"})],
    "act abort": [(busy, {"combatant": "Ogre"})],
    "act again": [(busy, {"combatant": "Kit"})],
    "act charge": [(turns, {"feet": 20})],
    "act fly": [(rescue, {"combatant": "Kit"})],
    "act help": [(rescue, {"combatant": "Kit"})],
    "act recover": [(busy, {"combatant": "Bo", "what": "stand"})],
    "answer": [(asked, {"choice": "low"})],
    "attack": [(fight, {"attacker": "Kit"}), (turns, {})],
    "behemoth climb": [(fight, {}), (turns, {})],
    "behemoth convert": [(fight, {"name": "Ogre"})],
    "behemoth create": [(fight, {"name": "Ur"})],
    "behemoth edit": [(fight, {"name": "Grond"})],
    "behemoth location": [(fight, {"name": "Grond"})],
    "behemoth slam": [(fight, {"name": "Grond"}), (busy, {"name": "Grond"})],
    "behemoth sweep": [
        (fight, {"name": "Grond"}),
        (mapped, {"name": "Grond"}),
        (busy, {"name": "Grond"}),
    ],
    "brawl add": [(brawl, {"name": "Newt"})],
    "brawl drop": [(holding, {})],
    "brawl rise": [(holding, {"combatant": "Ogre"})],
    "brawl shield": [(holding, {})],
    "brawl struggle": [(holding, {"combatant": "Bo"})],
    "brawl swing": [(nothing, DOTS), (holding, BLOW)],
    "brawl throw": [(nothing, DOTS), (holding, BLOW)],
    "character delete": [(nothing, {"everything": True})],
    "character lend": [(nothing, {}), (nothing, {"stop": True})],
    "character restore": [(nothing, {"name": "Spare"})],
    "character save": [(nothing, {"name": "Newt", "hp": 9})],
    "combatant add": [(fight, {"name": "Newt"})],
    "combatant import": [(fight, {"paste": True})],
    "encounter load": [(nothing, {})],
    "encounter start": [(nothing, {})],
    "fix": [(fight, {"what": "damage", "value": "5"})],
    "heal": [(nothing, HURT)],
    "join": [(fight, {"name": "Spare"})],
    "knockback": [(nothing, {}), (nothing, AIM), (fight, BLOW), (turns, BLOW)],
    "map clear": [(mapped, {"at": "A1:C3"})],
    "map furniture": [(mapped, {"at": "F6:H8"})],
    "map ledge": [(mapped, {"at": "F6:H8"})],
    "map new": [(fight, {})],
    "map wall": [(mapped, {"at": "F6:H8"})],
    "massive": [(nothing, {"damage": "33"}), (turns, BLOW)],
    "move": [(mapped, {"name": "Rat"})],
    "save": [(fight, {"targets": "Rat"})],
    "encounter delete": [(ended, {})],
    "gm reveal": [(fight, {"name": "Lurker"})],
    "odds attack": [(nothing, {"ac": 12}), (fight, BLOW)],
    "odds brawl": [(nothing, DOTS)],
    "odds knockback": [(nothing, {}), (nothing, AIM), (fight, BLOW)],
    "odds massive": [(nothing, {"damage": "33"})],
    "roll": [(nothing, {}), (nothing, {"pool": 6}), (fight, {"expression": "d20+str"})],
    "rest": [(nothing, HURT)],
    "strike-guard": [(asked, {"attacker": "Ogre", "defender": "Grond"})],
    "use": [
        (fight, {"targets": "Ogre"}),
        (mapped, {"combatant": "Kit", "at": "J9"}),
        (turns, {"targets": "Ogre"}),
    ],
    "waiting": [(asked, {})],
    "wound": [(nothing, {"damage": "7"})],
}
"""A command's scenes, each with the options that it is given there before any is tried."""
SCENES = tuple(dict.fromkeys(scene for rows in USES.values() for scene, _ in rows))


class Result(NamedTuple):
    shown: str
    """All that the command stored and showed."""
    refused: bool


class Trials:
    """Runs commands as the GM, with the same dice each time, and takes back what they store."""

    def __init__(self, club, monkeypatch):
        self.club, self.service = club, club.env.bot.service
        self.stored, self.refusal = [], None
        self._last_id = club.guild.create_role("Newest").id
        self._write, self._explain = club.database.write, context.explain
        monkeypatch.setattr(club.database, "write", self._take_back)
        monkeypatch.setattr(context, "explain", self._note_refusal)
        monkeypatch.setattr(club.env.bot.scheduler, "deliver", self._answer)
        monkeypatch.setattr(club.env.bot.playtests, "run", self._refuse_to_play)

    async def _take_back(self, work, *args, **kwargs):
        if work is tables.commit:
            (change,) = args
            cards = change.entry and change.entry.cards
            parts = {key: without_last_plan(part) for key, part in change.parts.items()}
            self.stored.append((cards, parts, change.seats, change.owed))
            return None
        results = []

        def work_and_fail(connection):
            results.append(work(connection, *args, **kwargs))
            raise InterruptedError

        self.stored.append((work.__name__, args, kwargs))
        with suppress(InterruptedError):
            await self._write(work_and_fail)
        return results[0]

    async def _note_refusal(self, interaction, error):
        self.refusal = str(error) if isinstance(error, Refusal) else repr(error)
        await self._explain(interaction, error)

    async def _answer(self, outcome, reply=None, private=None):
        self.stored.append((outcome.public, outcome.private, outcome.discreet))
        await reply.private(private or Message("Done."))

    async def _refuse_to_play(self, key, actor, playtest, show):
        """Worker processes are slow to start, so what they would be given is the result."""
        raise Refusal(repr((playtest.scenario, playtest.fights)))

    async def run(self, command, options):
        self.stored, self.refusal = [], None
        tenths = cycle((8, 7, 9))
        self.service.draw = lambda sides: max(1, sides * next(tenths) // 10)
        cached = dict(self.service._tables)
        result = await self.club.gm(command, **options)
        self.service._tables.clear()
        self.service._tables.update(cached)
        self.service._servers.clear()
        if self.refusal:
            return Result(self.refusal, refused=True)
        shown = [result.modal] if result.modal else [result.ephemeral, text(result)]
        if result.response:
            shown += [getattr(each, "custom_id", "") for each in controls(result)]
            shown += [await each.read() for each in result.response.message.attachments]
        return Result(re.sub(r"\d{15,}", self._known_id, repr((self.stored, shown))), refused=False)

    def _known_id(self, found):
        """Discord's new ids differ from run to run."""
        return found[0] if int(found[0]) <= self._last_id else "new"


def without_last_plan(part):
    """It holds a copy of the options, used or not."""
    return part.but(last_plan=None) if getattr(part, "last_plan", None) else part


def is_text(parameter):
    return parameter.type is Type.string and not parameter.choices


def values_for(club, parameter):
    if parameter.choices:
        return [each.value for each in reversed(parameter.choices)][:3]
    if parameter.type is Type.boolean:
        return [True, False]
    if parameter.type is Type.integer:
        low, high = parameter.min_value or 0, parameter.max_value or 100
        return [*dict.fromkeys(max(low, min(high, each)) for each in (18, 3, 1))]
    others = {
        Type.user: [club.ann, club.bob],
        Type.channel: [club.spare_channel, club.channel],
        Type.role: [club.spare_role],
        Type.attachment: [("rat.txt", b"Rat: AC 7, HD 1"), getattr(club, "file", None)],
    }
    name = parameter.display_name
    words = [word for names, words in WORDS.items() if name in names.split() for word in words]
    assert words or parameter.type in others, f"Give WORDS a value for the option {name}."
    return [each for each in others.get(parameter.type, words) if each]


def uses_of(club, command):
    scene = {"map": mapped, "act": turns, "brawl": brawl}.get(
        command.qualified_name.split()[0], fight
    )
    required = {p.display_name: values_for(club, p)[0] for p in command.parameters if p.required}
    rows = USES.get(command.qualified_name, [(scene, {})])
    return [(scene, required | options) for scene, options in rows]


async def verdict(trials, command, options, before, parameter):
    """What comes of adding the option, or of changing it if it is among the `options`."""
    name, found = parameter.display_name, "ignored"
    for value in (*values_for(trials.club, parameter), *(["Zed"] if is_text(parameter) else [])):
        if value == options.get(name) or (value == "Zed" and name not in options):
            continue
        after = await trials.run(command, options | {name: value})
        if after.shown != before.shown and not after.refused:
            return "named" if after.shown.count(LABEL) > before.shown.count(LABEL) else "used"
        if after.shown != before.shown:
            found = "refused"
    return found


async def verdicts_in(club, scene):
    """For each row in this scene, and each option of its command."""
    club.spare_channel = club.guild.create_text_channel("spare")
    club.spare_role = club.guild.create_role("Spare")
    manager = discord.Permissions(manage_guild=True)
    club.gm = Person(club, "Gil", [club.guild.create_role("Admin", permissions=manager)])
    await scene(club)
    commands = club.env.bot.tree.walk_commands()
    with pytest.MonkeyPatch.context() as monkeypatch:
        trials = Trials(club, monkeypatch)
        for command in (each for each in commands if getattr(each, "parameters", ())):
            name = command.qualified_name
            for options in (options for where, options in uses_of(club, command) if where is scene):
                before = await trials.run(name, options)
                assert before == await trials.run(name, options), f"/{name} varies by itself"
                for parameter in command.parameters:
                    found = await verdict(trials, name, options, before, parameter)
                    yield name, parameter.display_name, found, before.refused


async def test_no_option_is_ignored(tmp_path):
    verdicts, faults = defaultdict(set), []
    for scene in SCENES:
        async with open_club(tmp_path / f"{scene.__name__}.sqlite3") as club:
            async for command, option, found, refused in verdicts_in(club, scene):
                verdicts[command, option].add(found)
                if found == "ignored" and not (refused or option in SAY_WHAT_IS_ASSUMED):
                    faults.append(f"/{command} {option}: ignored in the scene {scene.__name__}")
            commands = club.env.bot.tree.walk_commands()
            every = {
                (command.qualified_name, parameter.display_name)
                for command in commands
                for parameter in getattr(command, "parameters", ())
            }
    faults += [
        f"/{command} {option}: no row of USES shows what it does"
        for command, option in sorted(every)
        if verdicts[command, option] <= {"ignored"}
    ]
    assert not faults, "\n".join(faults)
