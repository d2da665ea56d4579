"""Leaving a fight by choice: fleeing and surrender."""

from collections.abc import Sequence
from typing import Self

from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve.approach import cannot_walk
from bot.core.rules import initiative
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.morale import flee
from bot.core.systems.hit_points.turn import TurnAction


class LeftTheFight(Event):
    members: Sequence[Combatant]
    condition: str


class Flee(TurnAction):
    kind = "flee"
    strenuous = False
    repeatable = False

    def hindrance(self, fight: Fight, who: Combatant) -> str:
        return super().hindrance(fight, who) or cannot_walk(fight, who)

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        return initiative.OTHER

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return "flee"

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        # A blow on the same segment may have felled them.
        if able := [who for who in members if not fight.stats(who.id).out]:
            fight.emit(LeftTheFight(able, c.FLED))
        for who in able:
            flee(fight, who)


class Surrender(TurnAction):
    """It takes no time, so it is not wound up."""

    kind = "surrender"
    strenuous = False
    repeatable = False

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        return self.but(timed=False, in_round=False, as_bonus=True)

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return "surrender"

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        fight.emit(LeftTheFight(members, c.SURRENDERED))
        for who in members:
            fight.impose(who.id, c.SURRENDERED)


@tells(LeftTheFight)
def _left_the_fight(card: CardWriter, event: LeftTheFight) -> None:
    card.opening(event.members, "flees the fight" if event.condition == c.FLED else "surrenders")
    for who in event.members:
        card.experience(who).conditions.add(event.condition)
