"""On `auto`, a hero with no hit points left withdraws from the fight, and so do the turned."""

from collections.abc import Sequence

from bot.core.effects.conditions import TURNED
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve.approach import cannot_walk
from bot.core.rules import initiative
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.morale import flee
from bot.core.systems.hit_points.turn import TurnAction


class Retreated(Event):
    members: Sequence[Combatant]


class Retreat(TurnAction):
    kind = "retreat"
    strenuous = False
    repeatable = False

    def hindrance(self, fight: Fight, who: Combatant) -> str:
        return super().hindrance(fight, who) or cannot_walk(fight, who)

    def lapse(self, fight: Fight, who: Combatant) -> str:
        if wants_to_leave(who):
            return super().lapse(fight, who)
        return "healed" if who.in_party else "no longer turned"

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        return initiative.OTHER

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return "withdraw"

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        # A blow on the same segment may have felled them.
        if able := [who for who in members if not fight.stats(who.id).out]:
            fight.emit(Retreated(able))
        for who in able:
            flee(fight, who)


def is_spent(who: Combatant) -> bool:
    return who.in_party and who.hp is not None and who.hp <= 0


def wants_to_leave(who: Combatant) -> bool:
    return is_spent(who) or who.effect(TURNED) is not None


@tells(Retreated)
def _retreated(card: CardWriter, event: Retreated) -> None:
    card.opening(event.members, "withdraws from the fight")
