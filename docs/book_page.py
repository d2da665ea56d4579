"""The rows of the starter book's page."""

from collections.abc import Iterator

from bot.core.effects.definitions import Bonuses
from bot.core.fight.stats import Stats
from bot.core.rules.checks import Base
from bot.core.rules.creature_types import CreatureType
from bot.core.rules.routines import write_routines
from bot.core.rules.traits import write_traits
from bot.core.rules.weapons import write_weapon
from bot.core.state.abilities import OWN_HP, Ability
from bot.core.state.combatant import Combatant
from bot.core.state.exalted import DEFAULT_DOTS
from bot.core.state.saved import Kind
from bot.core.state.sheet import Sheet
from bot.core.state.table import Setup
from bot.core.words import signed
from bot.library import starter_book

INTRO = """\
Ready-made heroes, monsters, spells and potions for the `classic`, `d20` and `fifth` bases. An \
encounter gets the figures of its own base, and only the entries that have some. `/rules topic:conditions` says what each condition does.

| To | Use |
|---|---|
| Start a [ready-made fight](fights.md) | `/encounter load` |
| Play a hero | `/join name:Cleric called:Odo`. It becomes your [saved character](sheets.md#saved-sheets), and `/join` alone brings it to the next fight |
| Bring in monsters | `/join name:Orc count:6`, with `called`, `side` or `staged` if you like |
| Give someone a spell | `/ability add name:fireball` |
| Keep your own version of a monster | Edit it in a fight, then `/character save`. It is yours alone, and `/join` then offers the book's as `Orc (book)` |

Anyone can read these figures, and a player can join as a monster that is no behemoth. Your edits to \
a hidden monster stay hidden. To extend the book for every server, a host adds to the files in \
`data/book/`, which explain their keys, and restarts the bot."""  # noqa: E501

CREDITS = """\
The `classic` figures follow the Old-School Essentials System Reference Document, by Gavin Norman \
of Necrotic Gnome. The `d20` ones follow the 3.5 System Reference Document, by Wizards of the \
Coast. Both are published under the Open Game License 1.0a.

The `fifth` figures follow the SRD 5.2. This work includes material from the System Reference \
Document 5.2 ("SRD 5.2") by Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. \
The SRD 5.2 is licensed under the Creative Commons Attribution 4.0 International License, \
available at https://creativecommons.org/licenses/by/4.0/legalcode.

Only figures are taken from the three. The words and the heroes are ours, and so are these \
departures:

- A spell or potion that the old-school game lacks has its d20 figures there, and a range that \
grows with level is fixed at the lowest level that can cast it.
- On `classic` and `d20`, poison deals damage, where the sources kill outright or sap a score. \
Energy drain is a penalty to attacks and saves.
- Old-school hold person takes one target, at −2 to the save. Old-school shield is a bonus that \
gives its printed AC to a wizard without armour. Cure light wounds both heals and ends paralysis.
- On `classic`, the creature types and the Intelligence of clever monsters are ours. So are the \
range and length of turning, the penalties of darkness, and that harm ends a charm.
- On `fifth`, the orc and the cyclops have figures of our own. Other monsters have those of the \
SRD's nearest entry, such as its goblin warrior or young red dragon, with plainer names for their \
attacks. Thunder damage is `sonic`, and reach and initiative go by size and Dexterity.
- On `fifth`, what a Multiattack does besides its attacks is a bonus action, or is left out.
- Heroes have no feats, subclasses or weapon masteries.
- Disease, grabs, spell resistance and the like are left to the GM. An entry's notes, under \
`/combatant show` and `/ability list`, name the chief things that it leaves out."""

CREATURE_COLUMNS = ("Name", "Type", "HD", "hp", "AC", "Attack", "Weapons", "Routines", "Special")
BRAWLER_COLUMNS = ("Name", "Who", "Strength", "Dexterity", "Stamina", "Brawl", "Melee", "Dodge")
SPELL_COLUMNS = ("Name", "Level", "What it does", "Note")


def _bonuses(bonuses: Bonuses) -> str:
    return ", ".join(f"{signed(n)} {name.replace('_', ' ')}" for name, n in bonuses.items())


def _parts(ability: Ability) -> Iterator[str]:
    if ability.area:
        yield str(ability.area)
    if ability.attack:
        yield f"{ability.attack} attack"
    if ability.missiles:
        yield f"missiles: {ability.missiles}"
    if ability.damage:
        amount = "its hit points" if ability.damage == OWN_HP else ability.damage
        yield f"{ability.damage_type or ''} damage: {amount}".strip()
    if ability.healing:
        yield f"heals {ability.healing}"
    if ability.cures:
        yield f"ends {' or '.join(ability.cures)}"
    if effect := ability.effect:
        yield f"{effect.name} ({_bonuses(effect.bonuses)})" if effect.bonuses else effect.name
        if effect.temp_hp:
            yield f"{effect.temp_hp} temporary hp"
        if effect.each_round:
            yield f"{effect.each_round.amount} each round"
    if ability.hit_dice:
        yield f"{ability.hit_dice} Hit Dice"
    if ability.lasts:
        yield f"rounds: {ability.lasts}"
    if ability.save:
        yield f"save: {ability.save}" + (", repeated" if ability.save_ends else "")
    if ability.only:
        yield f"{' or '.join(ability.only)} only"
    if ability.concentration:
        yield "concentration"
    if ability.bonus_action:
        yield "bonus action"


def spell_rows(base: Base) -> Iterator[tuple[object, ...]]:
    for each in starter_book.spells(base).values():
        level = each.level if each.kind == "spell" else ""
        yield each.name, level, "; ".join(_parts(each)), each.note


def _special(sheet: Sheet) -> list[str]:
    abilities = [f"{a.name} ×{a.uses}" if a.uses else a.name for a in sheet.abilities]
    return [*abilities, write_traits(sheet.traits)] if sheet.traits else abilities


def creature_rows(kind: Kind, base: Base) -> Iterator[tuple[object, ...]]:
    setup = Setup(base=base)
    for each in starter_book.creatures(base).values():
        if each.kind == kind:
            sheet = each.sheet
            yield (
                f"{each.name} (behemoth)" if each.behemoth else each.name,
                sheet.creature_type or CreatureType.HUMANOID,
                sheet.level,
                sheet.max_hp,
                sheet.ac,
                signed(Stats(Combatant(id=0, name=each.name, sheet=sheet), setup).melee_bonus),
                ", ".join(map(write_weapon, sheet.weapons)),
                write_routines(sheet.routines),
                ", ".join(_special(sheet)),
            )


def brawler_rows() -> Iterator[tuple[object, ...]]:
    for each in starter_book.creatures(Base.EXALTED).values():
        dots = each.exalted or DEFAULT_DOTS
        attributes = dots.strength_dots, dots.dexterity_dots, dots.stamina
        yield each.name, each.about, *attributes, dots.brawl, dots.melee, dots.dodge
