"""The figures of a sheet that `/roll` can name, as in `d20+str`."""

from bot.core.errors import Refusal
from bot.core.fight.stats import Stats
from bot.core.rules.checks import Base, SaveKind, total
from bot.core.state import names
from bot.core.state.classes import on_base
from bot.core.state.combatant import Combatant
from bot.core.state.saved import SavedSheet
from bot.core.state.sheet import SCORES
from bot.core.state.table import Table
from bot.core.turns.current import order_of
from bot.core.views.cards import Viewer
from bot.core.views.table import visible

_SHORT = {each[:3]: each for each in SCORES}
_SHORT |= {"fort": "fortitude", "ref": "reflex", "init": "initiative"}
_OTHERS = ("attack", "ranged", "initiative", "level")
FIGURE_WORDS = (*_SHORT, *map(str, SaveKind), *_OTHERS)
"""A score's name is also that of a save, which it means when `save` follows it."""


def figure(stats: Stats, word: str, is_save: bool) -> tuple[str, int]:
    """Its name in full, and its value as things stand."""
    name = _SHORT.get(word, word)
    if name in _OTHERS:
        values = {
            "attack": total(stats.attack(melee=True)),
            "ranged": total(stats.attack(melee=False)),
            "initiative": stats.initiative,
            "level": stats.sheet.level,
        }
        return name, values[name]
    if name in SCORES and not is_save:
        return name.capitalize(), stats.modifier(getattr(stats.sheet, name))
    if not stats.game.saves_have_dc:
        raise Refusal(f"A {stats.base} save is a number to reach, and no bonus. Use /save.")
    kind = stats.game.nearest_save(SaveKind(name))
    return f"{kind.capitalize()} save", total(stats.save(kind)[0])


def roller_in(table: Table, viewer: Viewer, typed: str) -> Stats | None:
    """The named combatant, or the viewer's only one, or else the one of theirs who is up."""
    if table.setup.base is Base.EXALTED:
        raise Refusal("Exalted has no such figures. /brawl pools shows your dice.")
    everyone = visible(table, viewer)
    found = [who for who in everyone if who.player == viewer.user]
    if typed:
        found = names.find(everyone, typed)
    elif not (found and names.are_one(found)):
        up = (who for group in order_of(table).up_groups(table) for who in group)
        player = viewer.user if found or not viewer.gm else None
        found = [who for who in up if who.player == player] or found
    if not found:
        return None
    if not names.are_one(found):
        raise Refusal(f"That could be {names.group_name(found)}. Name one in combatant.")
    if not viewer.keeps(found[0].player):
        raise Refusal(f"{found[0].name} is not yours. Only its player or the GM can roll for it.")
    return Stats(found[0], table.setup)


def stats_of_saved(table: Table, saved: SavedSheet) -> Stats:
    """In this encounter's game. With none, in the game for which its class was filled in."""
    setup, sheet = table.setup, saved.sheet
    if sheet.from_class and not table.is_encounter:
        setup = setup.but(base=sheet.from_class.base)
    return Stats(Combatant(id=0, name=saved.name, sheet=on_base(sheet, setup.base)), setup)
