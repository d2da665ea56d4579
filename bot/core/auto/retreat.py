"""On `auto`, a hero with no hit points left withdraws from the fight, and so do the turned."""

from collections.abc import Sequence

from bot.core.effects.conditions import TURNED
from bot.core.fight.fight import Fight
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.leaving import Flee


class Retreat(Flee):
    """Unlike a flight that a person chose, it is called off if its cause ends."""

    kind = "retreat"

    def lapse(self, fight: Fight, who: Combatant) -> str:
        if wants_to_leave(who):
            return super().lapse(fight, who)
        return "healed" if who.in_party else "no longer turned"

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return "withdraw"


def is_hero_at_zero(who: Combatant) -> bool:
    return who.in_party and who.hp is not None and who.hp <= 0


def wants_to_leave(who: Combatant) -> bool:
    return is_hero_at_zero(who) or who.effect(TURNED) is not None
