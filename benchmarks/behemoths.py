"""Playtests of the book's behemoths: `python -m benchmarks.behemoths 40 Roc --heroes 6`."""

import argparse
import re
from itertools import cycle, islice

from bot.core.actions.combatants.roster import Add
from bot.core.actions.maps import NewMap
from bot.core.actions.roles import role
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.rules.checks import Base
from bot.core.systems.hit_points.move import Place
from bot.library import starter_book
from bot.playtest.scenario import scenario_of
from bot.playtest.simulator import play
from tests.arena import ANN, Arena

SEED = 1
HEROES = ("Fighter", "Thief", "Cleric", "Wizard")


def encounter(behemoth, heroes, base, mapped):
    """On a map they start about 45 ft apart, on open ground."""
    arena = Arena(base, guards=True)
    setup = arena.table.setup
    book = starter_book.creatures(setup.base)
    for player, name in enumerate(islice(cycle(HEROES), heroes), ANN):
        hero = book[name].for_fight(setup).recruit(name=f"{name} of {player}")
        arena.do(Add(recruits=(hero.but(player=player),)))
    arena.do(Add(recruits=(book[behemoth].for_fight(setup).recruit(name=behemoth),)))
    if mapped:
        arena.do(NewMap(width=20, height=14))
        for who in list(arena.table.combatants.values()):
            arena.do(Place(who=role(who.name), to="D7" if who.player else "M6"))
    return arena.table


def wins(table, count):
    scenario = scenario_of(table)
    results = (play(scenario.variants[0].table, SEED, number) for number in range(count))
    return sum(each.winner == scenario.sides[0] for each in results) / count


def parties():
    """By behemoth and base, the number of heroes that the book gives for it."""
    names = [name for name, each in starter_book.creatures(Base.CLASSIC).items() if each.behemoth]
    return {
        (name, base): int(re.search(r"(\d+) heroes", starter_book.creatures(base)[name].about)[1])
        for name in names
        for base in HIT_POINT_BASES
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("behemoths", nargs="*", help="default: all")
    parser.add_argument("--heroes", type=int, help="default: as many as the book says")
    parser.add_argument("--bases", nargs="+", default=HIT_POINT_BASES)
    given = parser.parse_args()
    for (name, base), suggested in parties().items():
        if base in given.bases and name in (given.behemoths or [name]):
            heroes = given.heroes or suggested
            tables = (encounter(name, heroes, base, mapped) for mapped in (False, True))
            unmapped, mapped = (wins(table, given.count) for table in tables)
            print(f"| {name} | `{base}` | {heroes} | {unmapped:.0%} | {mapped:.0%} |", flush=True)
