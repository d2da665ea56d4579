"""Fights in which the starter book's creatures and spells are tried."""

from bot.core.actions.roles import role
from bot.core.rules.checks import Base
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.library import starter_book
from tests.arena import ANN, Arena
from tests.core.auto.fights import from_book

BASES = ["classic", "d20", "fifth"]


def with_caster(base, spell, *foes, level=7, rules=None, **sheet):
    """Ann's Caster knows one spell. A die that is not entered shows 2, so saves fail."""
    arena = Arena(base, **rules or {})
    known = [starter_book.spell(spell, Base(base))]
    arena.add("Caster", player=ANN, level=level, abilities=known, **sheet)
    for name in foes:
        from_book(arena, name)
    return arena


def cast(arena, targets="", who="Caster", ability="", **options):
    ability = ability or arena[who].sheet.abilities[0].name
    use = UseAbility(who=role(who), ability=ability, targets=role(targets), now=True, **options)
    return arena.do(use)
