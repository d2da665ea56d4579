"""The option types that several commands share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from discord.app_commands import Choice, Range, Transform

from bot.core.effects.definitions import CONDITIONS, WORDS
from bot.core.errors import Refusal
from bot.core.narrate.effects import describe
from bot.core.rules.objects import OBJECTS
from bot.core.rules.weapons import CATALOGUE
from bot.core.state.sheet import MAX_HP
from bot.core.views.table import CombatantView, TableView
from bot.core.words import fold
from bot.ui.interactions.context import Context
from bot.ui.options.suggestions import DASH, Suggested, Suggestions

NAMES_BEFORE_SIDES = 15


def names_of(everyone: Iterable[CombatantView]) -> Suggestions:
    """Units and lone combatants first, then units' members, and the fallen last."""
    ordered = sorted(everyone, key=lambda who: who.out)
    groups = [(who.unit, "unit") if who.unit else (who.name, "") for who in ordered if not who.out]
    blocks = [(f"{who.block} block", "") for who in ordered if who.block and not who.out]
    return [
        *groups,
        *blocks,
        *((who.name, who.notes[0] if who.out and who.notes else "") for who in ordered),
    ]


def sides_of(everyone: Sequence[CombatantView]) -> Suggestions:
    """Those with more than one member. A side that shares a name is offered as `Orcs side`."""
    taken = {fold(name) for who in everyone for name in (who.name, who.unit)}
    sizes = Counter(who.team for who in everyone if not who.staged)
    sides = (side for side, size in sizes.items() if size > 1)
    return [(f"{side} side" if fold(side) in taken else side, "the whole side") for side in sides]


def _with_sides(everyone: Sequence[CombatantView]) -> Suggestions:
    """The sides come after the first few names, so that a long list does not push them off."""
    names = list(dict(names_of(everyone)).items())
    return [*names[:NAMES_BEFORE_SIDES], *sides_of(everyone), *names[NAMES_BEFORE_SIDES:]]


def named_in(table: TableView, typed: object) -> CombatantView | None:
    """The combatant that another option of the same command names."""
    text = str(typed or "")
    # While a command is being typed, its other options may still be labels.
    readings = filter(None, map(fold, (text, text.rpartition(DASH)[0])))
    found = (
        who for each in readings for who in table.combatants if fold(who.name).startswith(each)
    )
    return next(found, None)


class _Anyone(Suggested):
    hints_change = True

    async def suggestions(self, ctx: Context) -> Suggestions:
        return names_of((await ctx.table()).combatants)


class _Foes(Suggested):
    several = True
    hints_change = True

    async def suggestions(self, ctx: Context) -> Suggestions:
        present = (who for who in (await ctx.table()).combatants if not who.staged)
        return _with_sides(sorted(present, key=lambda who: who.player == ctx.actor.id))


class _Several(Suggested):
    several = True
    hints_change = True

    async def suggestions(self, ctx: Context) -> Suggestions:
        return _with_sides(sorted((await ctx.table()).combatants, key=lambda who: not who.mine))


class _Mine(Suggested):
    async def suggestions(self, ctx: Context) -> Suggestions:
        mine = (who for who in (await ctx.table()).combatants if who.mine)
        return names_of(sorted(mine, key=lambda who: not who.up))


class _Carried(Suggested):
    async def suggestions(self, ctx: Context) -> Suggestions:
        table = await ctx.table()
        named = named_in(table, ctx.interaction.namespace.attacker)
        holders = [named] if named else [who for who in table.combatants if who.mine]
        return [(name, "") for who in holders for name in who.weapons or ("unarmed",)]


class _Catalogue(Suggested):
    several = True

    async def suggestions(self, ctx: Context) -> Suggestions:
        return [(name, f"{w.damage}, speed {w.speed}") for name, w in CATALOGUE.items()]


class _Locations(Suggested):
    hints_change = True

    async def suggestions(self, ctx: Context) -> Suggestions:
        options = ctx.interaction.namespace
        target = named_in(await ctx.table(), options.target or options.defender or options.name)
        return target.locations if target else ()


class _Objects(Suggested):
    async def suggestions(self, ctx: Context) -> Suggestions:
        known = (
            (name, "hardness {hardness}, {hp} hp".format(**row)) for name, row in OBJECTS.items()
        )
        return [("wall", "does not break"), *known]


class _InTheWay(Suggested):
    several = True

    async def suggestions(self, ctx: Context) -> Suggestions:
        try:
            names = [
                name
                for name, _ in names_of(w for w in (await ctx.table()).combatants if not w.staged)
            ]
        except Refusal:
            names = ["small creature", "medium creature", "large creature"]
        things = [*dict.fromkeys(names), "wall", *OBJECTS, "ledge"]
        return [(f"{thing} at {feet} ft", "") for feet in range(5, 45, 5) for thing in things]


class _Conditions(Suggested):
    hints_change = True

    async def suggestions(self, ctx: Context) -> Suggestions:
        table = await ctx.table()
        named = named_in(table, ctx.interaction.namespace.target)
        held = dict.fromkeys(named.conditions if named else (), "has it now")
        known = {name: describe(name, table.base) for name in CONDITIONS if name not in held}
        return (held | known).items()

    def matching(self, typed: str, values: Iterable[str]) -> list[str]:
        """Any spelling or form of a name finds it."""
        values = list(values)
        spelt = (name for word, name in WORDS.items() if word.startswith(fold(typed)))
        found = [*super().matching(typed, values), *(name for name in spelt if name in values)]
        return list(dict.fromkeys(found))


Anyone = Transform[str, _Anyone]
Foes = Transform[str, _Foes]
Several = Transform[str, _Several]
Mine = Transform[str, _Mine]
Carried = Transform[str, _Carried]
Weapons = Transform[str, _Catalogue]
Location = Transform[str, _Locations]
Solid = Transform[str, _Objects]
Path = Transform[str, _InTheWay]
Condition = Transform[str, _Conditions]

Size = Literal[
    "Fine", "Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal"
]
Defender = Literal["ordinary", "master", "master guarding another"]
ShieldMaterial = Literal["leather", "metal", "thick wood", "thin wood", "bone"]
Direction = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
]
MANOEUVRES = [
    # The value of a push is its earlier name, which commands that were saved or copied still send.
    Choice(name="push", value="knock back"),
    Choice(name="knock down", value="knock down"),
    Choice(name="cleave", value="cleave"),
]
SHOVES = {"knock back": "back", "knock down": "down"}
Score = Range[int, 1, 999]
Level = Range[int, 0, 999]
Bonus = Range[int, -100, 100]
Points = Range[int, 0, 100]
Feet = Range[int, 0, 10_000]
Distance = Range[int, 1, 10_000]
Count = Range[int, 1, 500]
HitPoints = Range[int, -MAX_HP, MAX_HP]
MaxHitPoints = Range[int, 1, MAX_HP]
Wounds = Range[int, 0, 1000]


def given(**options: Any) -> dict[str, Any]:
    """The options that the user filled in. The action's defaults apply to the rest."""
    return {name: value for name, value in options.items() if value is not None}
