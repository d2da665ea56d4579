"""`/condition`."""

from collections.abc import Sequence

from pydantic import Field

from bot.core.actions.base import BookkeepingAction
from bot.core.actions.roles import find_own
from bot.core.dice import parse_amount
from bot.core.effects import conditions as c
from bot.core.effects.definitions import (
    CONDITIONS,
    COOLDOWNS,
    DEFINITIONS,
    NOTE,
    Bonuses,
    Definition,
    Stacking,
    known_name,
)
from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.resolve.effects import give_effect, make_effect
from bot.core.rules.checks import Base
from bot.core.state.combatant import Combatant
from bot.core.state.effects import MAX_EFFECTS, MAX_TEMP_HP, Effect, EffectSpec, read_each_round
from bot.core.state.names import checked_name, group_name
from bot.core.words import fold, match


def condition_named(typed: str) -> str:
    """One that the bot knows, by any of its words or its first letters, or else as typed."""
    name = checked_name(typed, "A condition")
    if known := known_name(name):
        return known
    # A whole word of its own, such as “shield”, is not short for “shield lost”.
    begun = {n: n for n in CONDITIONS if n.startswith(fold(name)) and fold(name) not in n.split()}
    return match(name, begun, "condition") if begun else name


class ConditionSet(Event):
    members: Sequence[Combatant]
    name: str
    waits_for_turns: bool
    """It counts rounds, and no turn order is running."""


class ConditionCleared(Event):
    members: Sequence[Combatant]
    name: str


class SetCondition(BookkeepingAction):
    kind = "condition"

    name: str
    condition: str
    clear: bool = False
    rounds: int | None = Field(default=None, ge=1, le=10_000)
    segments: int | None = Field(default=None, ge=1, le=10_000)
    bonuses: Bonuses = Field(default_factory=dict)
    stacking: Stacking = "untyped"
    temp_hp: str = ""
    each_round: str = ""

    @property
    def _has_figures(self) -> bool:
        return bool(self.bonuses or self.temp_hp or self.each_round)

    def resolve(self, fight: Fight) -> None:
        members = find_own(fight, self.name, "set conditions on", several=True)
        if self.clear:
            if self._has_figures or self.rounds or self.segments or self.stacking != "untyped":
                raise Refusal("To clear a condition, give only the target and the condition.")
            self._clear(fight, members)
            return
        if self._has_figures and fight.base is Base.EXALTED:
            raise Refusal("Exalted has no such bonuses or hit points. Use /brawl set for dice.")
        spec = self._spec()
        effect = make_effect(fight, spec, next((w for w in members if w.hidden), members[0]))
        if self.rounds or self.segments:
            effect = effect.but(until=fight.after_rounds(self.rounds or 0) + (self.segments or 0))
        by_gm = fight.user.is_gm
        effect = effect.but(gm_lifts=by_gm, public=not by_gm)
        is_secret = by_gm and spec.has_figures and any(who.hidden for who in members)
        fight.reply.discreet |= is_secret
        for who in members:
            self._set(fight, who, effect)
        counts_rounds = effect.until or (effect.each_round and not is_secret)
        waits = bool(counts_rounds) and not fight.table.has_turn_order
        fight.emit(ConditionSet(members, spec.name, waits))

    def _spec(self) -> EffectSpec:
        name = checked_name(self.condition, "A condition")
        # With figures of its own, “in” or “pro” is a new name and not the start of a known one.
        name = known_name(name) or (name if self._has_figures else condition_named(name))
        if self.stacking != "untyped" and not self.bonuses:
            raise Refusal("stacking is the type of a bonus. Give the bonus too.")
        values = {
            "bonuses": self.bonuses,
            "stacking": self.stacking,
            "temp_hp": self.temp_hp or None,
            "each_round": read_each_round(self.each_round) if self.each_round else None,
        }
        spec = changed(EffectSpec(name=name), values)
        low, high = parse_amount(spec.temp_hp or "1").root.bounds()
        if high < 1 or low > MAX_TEMP_HP:
            raise Refusal(f"temp_hp must be from 1 to {MAX_TEMP_HP:,}.")
        return spec

    def _set(self, fight: Fight, who: Combatant, new: Effect) -> None:
        """Setting it again changes when it ends, and its figures if any are given."""
        old = next((each for each in who.effects if fold(each.name) == fold(new.name)), None)
        if old is None and len(who.effects) >= MAX_EFFECTS:
            raise Refusal(f"{who.name} has {MAX_EFFECTS} conditions already. Clear one.")
        if old:
            _require_right_to_lift(fight, who, old.name)
            fight.lift(who.id, old.name)
            if self._has_figures:
                new = new.but(source=old.source, note=old.note)
            else:
                new = old.but(name=new.name, until=new.until, gm_lifts=new.gm_lifts)
        give_effect(fight, who.id, new)

    def _clear(self, fight: Fight, members: list[Combatant]) -> None:
        present = {name: name for who in members for name in fight.stats(who.id).conditions}
        known, exact = known_name(self.condition), fold(self.condition) in map(fold, present)
        typed = known if known and known in present and not exact else self.condition
        name = match(typed, present, f"condition on {group_name(members)}")
        affected = [who for who in members if name in fight.stats(who.id).conditions]
        for who in affected:
            _require_right_to_lift(fight, who, name)
            fight.lift(who.id, name)
            if name in fight.stats(who.id).injuries():
                fight.update(who.id, shrugged=(*who.shrugged, name))
        if all(who.staged for who in affected):
            fight.reply.audience = "gms"
        fight.emit(ConditionCleared(affected, name))


class EndEffect(BookkeepingAction):
    """A card's button. It ends the effect for those whom the user controls."""

    kind = "end effect"

    name: str
    ids: tuple[int, ...]

    def resolve(self, fight: Fight) -> None:
        present = map(fight.get, filter(fight.is_present, self.ids))
        affected = [who for who in present if who.effect(self.name)]
        if not affected:
            raise Refusal(f"“{self.name}” has ended already.")
        members = [who for who in affected if fight.user.controls(who)] or affected
        for who in members:
            fight.user.require_control(who, "set conditions on")
            _require_right_to_lift(fight, who, self.name)
            fight.lift(who.id, self.name)
        fight.emit(ConditionCleared(members, self.name))


def _definition(name: str) -> Definition:
    return DEFINITIONS.get(name, NOTE)


def _require_right_to_lift(fight: Fight, who: Combatant, name: str) -> None:
    stats = fight.stats(who.id)
    # Lifting a condition ends those that need it, too.
    ending = [each for each in stats.conditions if name in (each, _definition(each).needs)]
    protected = any(_definition(each).gm_lifts or each in COOLDOWNS for each in ending)
    imposed = any(each.gm_lifts for each in who.effects if each.name in ending)
    if protected or imposed or name in c.CANNOT_ACT or name in stats.injuries():
        fight.user.require_gm(f"lift “{name}”")
