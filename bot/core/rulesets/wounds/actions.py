"""`/wound`."""

from typing import ClassVar

from bot.core.actions.base import Action
from bot.core.dice import Labels
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.resolve.damage import EXACT, Damage, WoundThreshold, deal
from bot.core.rules.weapons import Amount
from bot.core.rulesets.wounds import events as e
from bot.core.rulesets.wounds.switches import RULES
from bot.core.systems.hit_points.health.actions import HealthAction
from bot.core.systems.hit_points.health.events import HealthRolled, HealthShown


class Wound(HealthAction):
    kind = "wound"
    needs_max_hp = False
    always_used = ("damage",)
    labels: ClassVar[Labels] = {"damage": None, "daze": "1d4", "fall": None}

    damage: Amount | None = None

    def prepare(self, fight: Fight) -> Action:
        if self.damage is None and self.rolled.strip():
            raise Refusal("Give damage too: the number itself, or the dice that you rolled.")
        unlabelled = self.rolled.strip()[:1].isdigit()
        action = self.but(rolled=f"damage {self.rolled}") if unlabelled else self
        if fight.table.is_encounter and not self.has_patient:
            action = action.for_own_combatant(fight)
        return super(Wound, action).prepare(fight)

    def resolve(self, fight: Fight) -> None:
        who = self.patient(fight, self.target.one(fight, "Target"))
        stats = fight.stats(who.id)
        takes_wounds = fight.rules[RULES.module] and not stats.ask(WoundThreshold(stats)).limbs
        if self.damage is None:
            fight.reply.audience = "actor" if who.hidden else "table"
            fight.emit(e.ThresholdShown(fight.stats(who.id)))
            return
        roll = fight.dice.roll("damage", self.damage)
        fight.emit(HealthRolled("damage", roll, None))
        damage = max(0, roll.total)
        dealt = Damage(who.id, damage, EXACT, by_type=roll.by_type, explain=True)
        deal(fight, dealt)
        if roll.by_type:
            damage = dealt.amount + dealt.on_temp_hp
            # The trait that changed it is secret, so only a private card can name it.
            fight.reply.discreet |= who.hidden and fight.user.is_gm and damage != max(0, roll.total)
        fight.emit(e.WoundDealt(who, damage, takes_wounds))
        if takes_wounds:
            fight.emit(HealthShown(fight.stats(who.id)))
