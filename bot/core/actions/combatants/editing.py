"""`/combatant edit`."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from bot.core.actions.base import Action, BookkeepingAction
from bot.core.actions.combatants.arrivals import (
    Names,
    block_key,
    orders_on_joining,
    side_named,
    sides_on_auto,
)
from bot.core.actions.combatants.roster import Add
from bot.core.actions.roles import find_own, ids_of
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight import pending
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.narrate.notices import Notice
from bot.core.rules.routines import Routine, write_attacks
from bot.core.rules.weapons import Weapon
from bot.core.space import positions
from bot.core.state import names
from bot.core.state.classes import require_class
from bot.core.state.combatant import Combatant
from bot.core.state.creature import field_title
from bot.core.state.saved import EDIT
from bot.core.state.sheet import MAX_HP, hp_after_edit, max_hp_of
from bot.core.views.sheet import value_text
from bot.core.words import fold, listed


class Edit(BookkeepingAction):
    kind = EDIT
    labels = Add.labels

    name: str = ""
    ids: tuple[int, ...] = ()
    numbers: dict[str, Any] = Field(default_factory=dict)
    hp: int | None = Field(default=None, ge=-MAX_HP, le=MAX_HP)
    wounds: int | None = Field(default=None, ge=0, le=MAX_HP)
    rename: str = ""
    side: str = ""
    block: str = ""

    def prepare(self, fight: Fight) -> Action:
        members = [fight.get(who) for who in self.ids] or find_own(fight, self.name, "edit")
        for who in members:
            if who.staged and not fight.user.is_gm:
                raise Refusal("Someone it concerns is no longer in the encounter.")
            fight.user.require_control(who, "edit")
        if "cleave" in self.numbers:
            fight.user.require_gm("grant Cleave")
        require_class(self.numbers.get("character_class") or "", fight.table.setup.base)
        return self.but(name="", ids=ids_of(members))

    def resolve(self, fight: Fight) -> None:
        before = [fight.get(who) for who in self.ids]
        on_auto = sides_on_auto(fight)
        for who in before:
            fight.update(who.id, **self._changes(fight, who))
            if (edited := fight.get(who.id)).team != who.team:
                fight.update(who.id, orders=orders_on_joining(edited, on_auto))
        resized = [who.id for who in before if fight.get(who.id).sheet.size != who.sheet.size]
        positions.make_room(fight, resized)
        if self.rename:
            self._rename(fight, before)
            pending.forget(fight, set(self.ids))
        if self.block:
            self._join_block(fight)
        old = min(names.seen(before), key=lambda who: Stats(who, fight.table.setup).out)
        new = fight.get(old.id)
        fight.reply.discreet |= any(who.hidden for who in before)
        fight.reply.audience = "gms" if fight.reply.discreet else "table"
        headline = names.sentence(names.seen(before), "is updated", most=4)
        changes = list(_differences(old, new))
        if old.block != new.block:
            changes.append(self._block_in_words(fight, new))
        lines = [("", listed(changes, 30) or "nothing changed")]
        if new.sheet.routines and new.sheet.attacks != old.sheet.attacks:
            lines.append(("", _routine_overrules(new.sheet.routines[0])))
        fight.emit(Notice(headline, lines))

    def _block_in_words(self, fight: Fight, edited: Combatant) -> str:
        """Who shares its block. The block's key is not shown, as it may name someone staged."""
        private = fight.user.is_gm and fight.reply.audience == "gms"
        known = fight.table.combatants.values() if private else fight.present()
        sharing = (who for who in known if who.initiative_group == edited.initiative_group)
        others = names.group_name(who for who in sharing if who.id not in self.ids)
        if others:
            return f"now in a block with {others}"
        return "now in a new block" if edited.block else "now in no block"

    def _changes(self, fight: Fight, who: Combatant) -> dict[str, Any]:
        edited = who.with_numbers(self.numbers, fight.table.setup.base)
        sheet = edited.sheet
        if self.hp is not None and self.hp > max_hp_of(sheet):
            if "max_hp" in self.numbers:
                raise Refusal("hp can't be more than max_hp.")
            sheet = sheet.but(max_hp=self.hp)
        changes: dict[str, Any] = {
            "sheet": sheet,
            "exalted": edited.exalted,
            "hp": hp_after_edit(who.hp, who.sheet, sheet) if self.hp is None else self.hp,
            "wounds": who.wounds if self.wounds is None else self.wounds,
            "side": side_named(fight, self.side) or who.side,
        }
        if len(self.ids) > 1 and _revives(fight, who, who.but(**changes)):
            changes |= {"hp": hp_after_edit(who.hp, who.sheet, sheet), "wounds": who.wounds}
            if _revives(fight, who, who.but(**changes)):  # A tougher sheet would raise the dead.
                return {"side": changes["side"]}
        return changes

    def _rename(self, fight: Fight, members: list[Combatant]) -> None:
        taken = Names(fight, renaming=self.ids)
        name = taken.claim(names.checked_name(self.rename))
        if len(members) == 1:
            fight.update(members[0].id, name=name)
            return
        for who in members:
            numbered = who.name.startswith(f"{who.unit} ")
            renamed = name + who.name.removeprefix(who.unit) if numbered else who.name
            fight.update(who.id, name=taken.claim(renamed), unit=name)

    def _join_block(self, fight: Fight) -> None:
        key = "" if fold(self.block) == "none" else block_key(fight, self.block)
        for who in self.ids:
            fight.update(who, block=key)


def _routine_overrules(routine: Routine) -> str:
    return (
        f"Its routine, {write_attacks(routine)}, still decides how it attacks. Attacks counts only "
        "for a weapon that is named alone. Change routine, or set it to none."
    )


def _revives(fight: Fight, old: Combatant, new: Combatant) -> bool:
    """Editing a group leaves its fallen down. One of them gets up only if named alone."""
    was, now = (set(Stats(who, fight.table.setup).conditions) for who in (old, new))
    return bool((was - now) & c.OUT)


def _differences(old: Combatant, new: Combatant) -> Iterator[str]:
    basics = {
        "name": (old.name, new.name),
        "hp": (old.hp, new.hp),
        "wounds": (old.wounds, new.wounds),
        "team": (old.team, new.team),
    }
    for title, (before, after) in basics.items():
        if before != after:
            yield f"{title} {_shown(before)} → {_shown(after)}"
    for (field, was), now in zip(old.numbers.items(), new.numbers.values(), strict=True):
        if was != now and field == "notes":
            yield "new notes"
        elif was != now:
            yield f"{field_title(field)} {_shown(was)} → {_shown(now)}"


def _shown(value: object) -> str:
    if isinstance(value, tuple) and value and isinstance(value[0], Weapon):
        return "/".join(weapon.name for weapon in value)
    return "default" if value is None else value_text(value) or "none"
