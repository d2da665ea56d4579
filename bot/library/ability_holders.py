"""Whose abilities `/ability` changes, and where an ability that is only named comes from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from bot.core.errors import Refusal
from bot.core.reading.abilities import RESULTS, with_options
from bot.core.rules.checks import Base
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.sheet import Sheet
from bot.core.state.table import Table
from bot.core.systems.hit_points.abilities.slots import running_out
from bot.core.systems.hit_points.abilities.views import see_holders
from bot.core.views.cards import Viewer
from bot.core.words import fold, listed, match
from bot.library import starter_book
from bot.library.saved_things import SHEETS, Kept, Library
from bot.service import ENCOUNTER


@dataclass(frozen=True, slots=True)
class Holder:
    """A combatant or unit in this channel's fight, or a saved sheet."""

    name: str
    sheet: Sheet
    """With none of the abilities that the user may not know."""
    saved: Kept | None = None

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.sheet.abilities


def _in_fight(table: Table, viewer: Viewer) -> dict[str, Combatant]:
    return see_holders(table, viewer) if table.seats.status != "ended" else {}


async def _combatants(library: Library) -> dict[str, Combatant]:
    return await library.service.look(library.request, _in_fight, ("loose", *ENCOUNTER))


async def holder_names(library: Library) -> dict[str, str]:
    """Those that the user can change, each with what it is."""
    here = await library.service.look(
        library.request,
        lambda table, me: [n for n, who in _in_fight(table, me).items() if me.keeps(who.player)],
        ("loose", *ENCOUNTER),
    )
    kept = (await library.names(SHEETS)).items()
    return dict.fromkeys(here, "") | {n: f"saved {k.kind}" for n, k in kept if n not in here}


async def find_holder(library: Library, typed: str) -> Holder | None:
    """With no name: the user's own combatant, or with no fight their only saved character."""
    here, kept = await _combatants(library), await library.names(SHEETS)
    if not typed.strip():
        user = library.request.actor.id
        own = {who.unit or who.name for who in here.values() if who.player == user}
        choices = list(own if here else (n for n, key in kept.items() if key.kind == "character"))
        if len(choices) > 1:
            raise Refusal(f"Name the combatant: {listed(sorted(choices), last='or')}.")
        if not choices:
            return None
        typed = choices[0]
    in_fight = {fold(name) for name in here}
    every = [*here, *(name for name in kept if fold(name) not in in_fight)]
    # The start of a unit's name is the start of each member's too, and means the unit.
    units = [name for name in every if name not in here or here[name].unit in ("", name)]
    if any(fold(name).startswith(fold(typed)) for name in units):
        every = [name for name in every if name in units or fold(name) == fold(typed)]
    name = match(typed, {name: name for name in every}, "combatant or saved sheet")
    if name in here:
        return Holder(name, here[name].sheet)
    saved = await library.sheet(name)
    return Holder(saved.sheet.name, saved.sheet.sheet, saved)


async def base_here(library: Library) -> Base:
    """Of this channel's encounter, or else of the last one that ended here."""
    table = await library.service.latest_in(library.request.actor.channels[0])
    if table is None:
        return Base.CLASSIC
    return await library.service.peek(table, lambda found: found.setup.base)


async def ready_made(library: Library) -> dict[str, Ability]:
    """The user's saved abilities and then the starter book's, by folded name."""
    own = {fold(each.name): each for each in await library.abilities()}
    book = starter_book.spells(await base_here(library)).values()
    return own | {fold(each.name): each for each in book if fold(each.name) not in own}


async def ability_to_add(
    library: Library, holder: Holder | None, name: str, options: Mapping[str, Any]
) -> Ability:
    """A spell that is new to its holder runs out, unless `uses` says otherwise."""
    start = await _starting_point(library, holder, name, options)
    ability = with_options(start, options)
    if holder is None or "uses" in options or (options and start in holder.abilities):
        return ability
    return running_out(holder.sheet, ability)


async def _starting_point(
    library: Library, holder: Holder | None, name: str, options: Collection[str]
) -> Ability:
    """What `/ability add` puts its figures on. Figures change the one that is held already."""
    held = {fold(each.name): each for each in holder.abilities} if holder else {}
    ready, wanted = await ready_made(library), fold(name)
    known = ready | held if options else held | ready
    if wanted in known:
        return known[wanted]
    # Whole words only: `light` is a spell of its own, and not short for lightning bolt.
    longer = {each.name: each for key, each in ready.items() if key.startswith(f"{wanted} ")}
    if longer and not any(each in options for each in RESULTS):
        return match(name, longer, "ability")
    return Ability(name=name)
