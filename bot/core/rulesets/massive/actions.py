"""`/massive`."""

from collections.abc import Sequence
from typing import Self

from bot.core.errors import Refusal
from bot.core.fight.arms import Arms
from bot.core.fight.fight import Fight, require_module
from bot.core.resolve.approach import Targets
from bot.core.resolve.blows import Blow
from bot.core.rules.sizes import Size
from bot.core.rulesets.massive.arithmetic import SIZE_GAP
from bot.core.rulesets.massive.switches import MIN_SIZE, RULES
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET
from bot.core.systems.hit_points.attack import SingleBlow


class Massive(SingleBlow):
    """A blow that is known to have hit, or to have been stopped by the shield alone."""

    kind = "massive"

    deflected: bool = False
    melee: bool = True
    kinetic: bool = True

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        require_module(fight, RULES.module)
        if members[0].stand_in and not self.damage:
            raise Refusal("Give the blow's damage, as a number or dice: damage:30 or damage:6d10.")
        action = super().check(fight, members)
        target = action.targets[0].one(fight, "Target")
        if self.deflected and target.hidden:
            fight.user.require_control(target, "say that a shield stopped a blow at")
        if self.deflected and not (target.stand_in or fight.stats(target.id).shield):
            raise Refusal(f"{target.name} has no shield in hand. Its bonus is in the Shield form.")
        if members[0].stand_in and "size" not in self.who.numbers:
            size: Size = target.sheet.size.grown(SIZE_GAP)
            if size.above(fight.rules[MIN_SIZE]) < 0:
                size = fight.rules[MIN_SIZE]
            action = action.but(who=action.who.but(numbers=action.who.numbers | {"size": size}))
        return action

    def in_effect(self, fight: Fight) -> Self:
        action = super().in_effect(fight)
        if self.deflected:
            return action
        of_a_shield = ("shield_material", "shield_magic", "shield_save", "defender")
        return action.but(targets=(self.targets[0].without(*of_a_shield),))

    def first_roll(self) -> str:
        return "shield" if self.deflected else "strength"

    def again(self) -> Self:
        return super().again().but(damage=self.damage)

    def shape(self, fight: Fight, blow: Blow, targets: Targets, arms: Arms) -> list[Blow]:
        weapon = blow.weapon.but(energy=blow.weapon.energy or not self.kinetic)
        weapon = weapon if self.melee else weapon.but(range=weapon.range or FEET)
        blow = blow._replace(weapon=weapon, explain=True)
        return [blow._replace(given="deflected" if self.deflected else "hit")]
