"""Playtests of a behemoth from the book: `python -m benchmarks.behemoths 100 "Walking Oak" 4`."""

import argparse
from itertools import cycle, islice

from bot.core.actions.combatants.roster import Add
from bot.core.actions.maps import NewMap
from bot.core.actions.roles import role
from bot.core.fight.hooks import HIT_POINT_BASES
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("behemoth")
    parser.add_argument("heroes", type=int)
    parser.add_argument("--bases", nargs="+", default=HIT_POINT_BASES)
    given = parser.parse_args()
    for base in given.bases:
        tables = (encounter(given.behemoth, given.heroes, base, mapped) for mapped in (False, True))
        unmapped, mapped = (wins(table, given.count) for table in tables)
        print(f"| {given.behemoth} | {base} | {given.heroes} | {unmapped:.0%} | {mapped:.0%} |")
