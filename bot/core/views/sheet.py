"""A combatant's sheet, for those who may know it."""

import re
from dataclasses import dataclass
from typing import Any

from bot.core.base_game import game_of
from bot.core.errors import Refusal
from bot.core.fight.arms import printed_bonus
from bot.core.fight.stats import Stats
from bot.core.model import Frozen
from bot.core.narrate import rolls
from bot.core.narrate.effects import describe
from bot.core.rules.checks import Base, flip_ac, total
from bot.core.rules.creature_types import CreatureType
from bot.core.rules.routines import Routine, write_routines
from bot.core.rules.traits import Trait, write_trait, write_traits
from bot.core.rules.weapons import Critical, Weapon, write_critical, write_weapon
from bot.core.state import names
from bot.core.state.abilities import Ability
from bot.core.state.classes import filled_parts
from bot.core.state.combatant import Combatant
from bot.core.state.creature import SHEET_FIELDS, field_title
from bot.core.state.sheet import FORMS, SCORES, Sheet, forms_on, save_fields
from bot.core.state.table import Table
from bot.core.views.cards import CardView, Viewer
from bot.core.views.queries import SheetLines, SheetPage, SheetSummary
from bot.core.views.table import knows, see_combatant, visible
from bot.core.words import listed, plural, signed

_SUMMARISED = {*FORMS["Basics"], "attack", "damage", "weapons", "abilities", *SCORES}
_SUMMARISED |= {
    "creature_type",
    "routines",
    "traits",
    "slots",
    "notes",
    "character_class",
    "from_class",
}


@dataclass(frozen=True, slots=True)
class SheetView:
    table: int
    id: int
    name: str
    """The combatant's, or the unit's."""
    whole_unit: bool
    ids: tuple[int, ...]
    card: CardView
    forms: dict[str, dict[str, str]]
    """Each form's fields and their values. Empty unless the viewer may edit."""


def value_text(value: object) -> str:
    if isinstance(value, tuple) and value and isinstance(value[0], Ability):
        return ", ".join(each.name for each in value)
    if isinstance(value, tuple) and value and isinstance(value[0], Routine):
        return write_routines(value)
    if isinstance(value, tuple) and value and isinstance(value[0], Trait):
        return write_traits(value)
    if isinstance(value, tuple) and value and isinstance(value[0], int):
        return ", ".join(map(str, value))
    if isinstance(value, tuple):
        return "\n".join(map(write_weapon, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _weapon_text(stats: Stats, weapon: Weapon) -> str:
    strength = 0 if weapon.complete else stats.strength_damage(weapon)
    printed = printed_bonus(stats, weapon)
    to_hit = total(stats.attack(weapon.melee, printed) + stats.weapon_bonus(weapon, printed))
    reach = ", reach" if stats.has_reach(weapon) else ""
    if not weapon.melee:
        reach += f", {weapon.range} ft"
    damage = _with_bonus(weapon.damage, strength)
    if stats.game.weapon_criticals and weapon.critical != Critical():
        damage += f" {write_critical(weapon.critical)}"
    damage += "".join(f" plus {each.dice} {each.type or ''}".rstrip() for each in weapon.extra)
    # A name such as "sword +1" would run into the attack bonus.
    gap = " at " if weapon.name[-1:].isdigit() else " "
    return f"{weapon.name}{gap}{signed(to_hit)} ({damage}, speed {weapon.speed}{reach})"


def _with_bonus(dice: str, bonus: int) -> str:
    """`1d8+1` with 2 more is `1d8+3`."""
    if bonus and (ending := re.fullmatch(r"(\d*d\d+)([+-]\d+)", dice)):
        dice, bonus = ending[1], bonus + int(ending[2])
    return dice + (signed(bonus) if bonus else "")


def _saves_text(stats: Stats) -> str:
    saves = {kind: stats.save(kind) for kind in stats.game.saves}
    if stats.game.saves_have_dc:
        return ", ".join(f"{kind} {signed(total(terms))}" for kind, (terms, _) in saves.items())
    return ", ".join(f"{kind} {needs}" for kind, (_, needs) in saves.items())


def level_text(sheet: Sheet) -> str:
    return f"level {sheet.level} {sheet.character_class.lower()}".rstrip()


def filled_text(sheet: Sheet) -> str:
    """What its class filled in: `base attack +2; warrior; saves of death 10, wands 11`."""
    if sheet.from_class is None:
        return ""
    parts, game = filled_parts(sheet), game_of(sheet.from_class.base)
    shown = signed if game.saves_have_dc else str
    saves = [f"{kind} {shown(parts.pop(key))}" for kind, key in game.saves.items() if key in parts]
    texts = [_filled_part_text(key, part) for key, part in parts.items()]
    return "; ".join([*texts, f"saves of {', '.join(saves)}"] if saves else texts)


def _filled_part_text(key: str, part: Any) -> str:
    if isinstance(part, Ability):
        return f"{part.name} ({plural(part.uses, 'use')})" if part.uses else part.name
    if isinstance(part, Trait):
        return write_trait(part)
    if key == "slots":
        return slots_text(part)
    value = signed(part) if key in ("base_attack", "ranged") else value_text(part)
    return field_title(key).lower() + ("" if part is True else f" {value}")


def slots_text(slots: tuple[int, ...]) -> str:
    counts = [f"{count} of level {level}" for level, count in enumerate(slots, 1) if count]
    return f"spell slots, {listed(counts)}" if counts else "no spell slots yet"


def summary(stats: Stats) -> str:
    """The main numbers in a line, with defaults marked as such."""
    sheet, kind = stats.sheet, stats.sheet.creature_type
    descending = f" [{flip_ac(stats.sheet_ac)}]" if stats.game.descending_ac else ""
    facts = (
        f"{stats.who.hp}/{stats.max_hp} hp" + (" (default)" if sheet.max_hp is None else ""),
        f"AC {stats.sheet_ac}{descending}" + (" (default)" if sheet.ac is None else ""),
        level_text(sheet),
        sheet.size.label + (f" {kind}" if kind and kind is not CreatureType.HUMANOID else ""),
        _weapon_text(stats, stats.weapon()),
    )
    text = ", ".join(facts)
    if sheet.armor is None and stats.armor:
        text += f", armour {stats.armor} (from AC)"
    return stats.ask(SheetSummary(stats, text)).text


def _known_lines(stats: Stats) -> list[tuple[str, str]]:
    sheet = stats.sheet
    scores = ", ".join(f"{name[:3].capitalize()} {getattr(sheet, name)}" for name in SCORES)
    kind = f"{level_text(sheet)}, {sheet.size.label} {stats.creature_type}, speed {stats.speed} ft"
    kind += f", flies {sheet.fly} ft" if sheet.fly else ""
    lines = [
        ("Is", kind + (", drops at 0 hp" if stats.minion else "")),
        ("AC", rolls.summed(stats.armor_class(melee=True))),
        ("Scores", scores),
        *(("Weapon", _weapon_text(stats, weapon)) for weapon in stats.weapons),
        *(("Routine", write_routines([each])) for each in sheet.routines),
        ("Saves", _saves_text(stats)),
        *([("Traits", write_traits(stats.traits))] if stats.traits else []),
        *([("From its class", filled)] if (filled := filled_text(sheet)) else []),
    ]
    shown = {*_SUMMARISED, *save_fields(stats.base), *filled_parts(sheet)}
    if not sheet.armor:
        shown.add("armor")
    return stats.ask(SheetLines(stats, lines)).lines + other_fields(sheet, shown)


def other_fields(sheet: Frozen, shown: set[str]) -> list[tuple[str, str]]:
    """A line for the fields that are neither shown already nor at their defaults."""
    rest = [
        f"{field_title(field)} {value_text(value)}"
        for field, value in sheet
        if field not in shown and value != SHEET_FIELDS[field].default
    ]
    return [("Also", ", ".join(rest))] if rest else []


def _effect_lines(stats: Stats, known: bool) -> list[tuple[str, str]]:
    lines = []
    for each in stats.who.effects:
        figures = each if known else each.but(temp_hp=0) if each.public else None
        if text := describe(each.name, stats.base, figures):
            lines.append(("Effect", f"{each.name}: {text}"))
    return lines


def _see(table: Table, viewer: Viewer, members: list[Combatant]) -> SheetView:
    first = members[0]
    seen = [see_combatant(table, who, viewer) for who in members]
    lines = [
        (
            each.name if len(seen) > 1 else "Health",
            ", ".join(filter(None, (each.health, *each.notes))),
        )
        for each in seen
    ]
    stats = Stats(first, table.setup)
    forms = forms_on(stats.base)
    page = stats.ask(SheetPage(first, [first.sheet.size.label], _known_lines(stats), [], forms))
    side = [first.team, *page.looks, "staged"] if first.staged else [first.team, *page.looks]
    known = page.known_lines if knows(viewer, first) else []
    lines = [("Side", ", ".join(side)), *known, *page.public_lines, *lines]
    if all(who.effects == first.effects for who in members) and stats.base is not Base.EXALTED:
        lines += _effect_lines(stats, all(knows(viewer, who) for who in members))
    numbers = first.numbers
    editable = all(viewer.keeps(who.player) for who in members)
    if editable and first.sheet.notes:
        lines.append(("Notes", first.sheet.notes))
    title = first.name if len(members) == 1 else names.group_name(members)
    return SheetView(
        table=table.seats.id,
        id=first.id,
        name=names.target_name(members),
        whole_unit=len(members) > 1,
        ids=tuple(who.id for who in members),
        card=CardView(title, tuple(lines)),
        forms={
            form: {field: value_text(numbers[field]) for field in fields}
            for form, fields in page.forms.items()
            if editable
        },
    )


def see_sheet(table: Table, viewer: Viewer, typed: str) -> SheetView:
    members = names.find(visible(table, viewer), typed)
    if len({who.unit or who.id for who in members}) > 1:
        raise Refusal(
            f"That is {plural(len(members), 'combatant')} with different sheets. Name one."
        )
    return _see(table, viewer, members)


def see_sheet_by_id(table: Table, viewer: Viewer, who: int, whole_unit: bool) -> SheetView:
    everyone = visible(table, viewer)
    first = next((each for each in everyone if each.id == who), None)
    if first is None:
        raise Refusal("That combatant is no longer in the encounter.")
    unit = [each for each in everyone if whole_unit and first.unit and each.unit == first.unit]
    return _see(table, viewer, unit or [first])
