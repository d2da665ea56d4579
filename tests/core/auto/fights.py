"""Fights from the starter book, for tests of `auto`."""

import random

from bot.core.actions.combatants.roster import Add, Recruit
from bot.core.actions.maps import NewMap
from bot.core.actions.roles import role
from bot.core.rules.checks import Base
from bot.core.state.exalted import ExaltedSheet
from bot.core.systems.hit_points.move import Place
from bot.library.starter_book import creature_called
from tests.arena import ANN, Arena

GAMES = [(base, wheel) for base in ("classic", "d20", "fifth") for wheel in (True, False)]
GAMES += [("exalted", True)]
HEROES = ("Fighter", "Thief", "Cleric", "Wizard")


def seeded(seed):
    rolls = random.Random(seed)
    return lambda sides: rolls.randint(1, sides)


def from_book(arena, name, **more):
    saved = creature_called(name, arena.table.setup.base).for_fight(arena.table.setup)
    recruit = Recruit(name=name, sheet=saved.sheet, behemoth=saved.behemoth, **more)
    arena.do(Add(recruits=(recruit,)))


def melee(base, wheel, mapped, seed=0, foes=("Ogre", "Hell Hound")):
    """Ann's party against four orcs and some monsters, before initiative."""
    arena = Arena(base, wheel=wheel, guards=True)
    arena._draw = seeded(seed)
    if arena.table.setup.base is Base.EXALTED:
        mighty = ExaltedSheet(strength_dots=5, dexterity_dots=5, brawl=5, stamina=4, endurance=3)
        hero = Recruit(name="Fighter", player=ANN, exalted=mighty)
        arena.do(Add(recruits=(hero, Recruit(name="Orc", count=4), Recruit(name="Ogre"))))
    else:
        for name in HEROES:
            from_book(arena, name, player=ANN)
        from_book(arena, "Orc", count=4)
        for name in foes:
            from_book(arena, name)
    if mapped:
        arena.do(NewMap(width=24, height=16))
        for who in list(arena.table.combatants.values()):
            arena.do(Place(who=role(who.name), to="B8" if who.player else "R8"))
    return arena
