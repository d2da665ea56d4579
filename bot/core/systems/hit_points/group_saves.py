"""`/save`: one's own save, or a spell, a trap or a breath that catches many at once."""

from typing import ClassVar, Literal

from pydantic import Field

from bot.core.actions.base import Action
from bot.core.actions.combatants.set_condition import condition_named
from bot.core.actions.roles import Role, find_own, ids_of
from bot.core.dice import Labels
from bot.core.effects.conditions import NEAR_DEATH
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.fight.stats import Stats
from bot.core.resolve.damage import UNTYPED, Damage, deal
from bot.core.resolve.effects import apply_effect
from bot.core.resolve.saves import Save, roll_save, save_or_suffer
from bot.core.rules.checks import NO_EDGE, Edge, SaveKind, modifiers
from bot.core.rules.damage_types import DamageType
from bot.core.rules.weapons import Amount
from bot.core.state.effects import EffectSpec
from bot.core.systems.hit_points.events import HazardRolled, SavesCalled, SavesSettled, SaveTotalled


class CrowdSave(Action):
    kind = "save"
    bases = HIT_POINT_BASES
    labels: ClassVar[Labels] = {
        "save": "d20",
        "damage": None,
        "daze": "1d4",
        "fall": None,
        "bless": "1d4",
        "bane": "1d4",
    }

    caught: Role
    count: int | None = Field(default=None, ge=1)
    """At most so many of each unit that is named."""
    needs: int | None = Field(default=None, ge=1, le=100)
    against: SaveKind = SaveKind.PARALYSIS
    bonus: int = 0
    roll_with: Literal["advantage", "disadvantage"] | None = None
    damage: Amount | None = None
    type: DamageType | None = None
    halves: bool = True
    condition: str = ""
    rounds: int | None = Field(default=None, ge=1, le=10_000)

    def prepare(self, fight: Fight) -> Action:
        caught = self.caught
        if not caught.named:
            caught = Role(ids=ids_of(find_own(fight, "", "roll saves for")))
        roles = caught.each_bound(fight)
        everyone = [fight.get(who) for role in roles for who in role.ids]
        for who in everyone:
            fight.user.require_control(who, "roll saves for")
        own = all(who.player == fight.actor.id for who in everyone)
        if self._lacks_dc(fight) and (self.damage or self.condition or not own):
            raise Refusal(f"A {fight.base} save is against a DC. Give it as needs.")
        if self.rounds and not self.condition:
            raise Refusal("rounds is how long a condition lasts. Name the condition too.")
        if self.type and self.damage is None:
            raise Refusal("type is the kind of damage. Give the damage too.")
        ids: list[int] = []
        for role in roles:
            ids += [who for who in role.ids if _can_be_caught(fight.stats(who))][: self.count]
        if not ids:
            raise Refusal("None of them is still standing.")
        condition = self.condition and condition_named(self.condition)
        return self.but(caught=Role(ids=tuple(dict.fromkeys(ids))), condition=condition)

    def _lacks_dc(self, fight: Fight) -> bool:
        return fight.game.saves_have_dc and self.needs is None

    def _save_of(self, victim: Stats) -> Save:
        terms, own = victim.save(self.against)
        terms += modifiers((self.bonus, "bonus"))
        edge = Edge(**{self.roll_with: ("the GM's call",)}) if self.roll_with else NO_EDGE
        kind = victim.game.nearest_save(self.against)
        owner = None if self.needs else victim.who
        return Save(victim.who, terms, self.needs or own, owner, kind=kind, edge=edge)

    def resolve(self, fight: Fight) -> None:
        caught = [fight.get(who) for who in self.caught.cast(fight)]
        if not caught:
            raise Refusal("They are no longer in the encounter.")

        if self._lacks_dc(fight):
            for who in caught:
                roll_save(fight, self._save_of(fight.stats(who.id)), SaveTotalled)
            return

        by_type: list[tuple[str, int]] = []

        def roll_damage() -> int:
            if self.damage is None:
                return 0
            roll = fight.dice.roll("damage", self.damage)
            by_type.extend(roll.by_type)
            fight.emit(HazardRolled(roll, self.halves))
            return max(0, roll.total)

        def suffer(victim: Stats, damage: int, failed: bool) -> None:
            if damage:
                deal(fight, Damage(victim.who.id, damage, self.type or UNTYPED, by_type=by_type))
            if failed and self.condition:
                rounds = str(self.rounds) if self.rounds else None
                apply_effect(fight, victim.who.id, EffectSpec(name=self.condition, rounds=rounds))

        fight.emit(SavesCalled(caught))
        save_or_suffer(fight, caught, self._save_of, roll_damage, suffer, self.halves)
        fight.emit(SavesSettled())


def _can_be_caught(stats: Stats) -> bool:
    return not stats.out or not NEAR_DEATH.isdisjoint(stats.conditions)
