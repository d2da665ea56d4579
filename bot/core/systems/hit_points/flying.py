"""Taking off, swooping, and falling out of the air."""

from collections.abc import Sequence

from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import BLOW_LABELS, Event, Intent, RuleSet
from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve.aftermath import ConditionsGained
from bot.core.resolve.blows import Swing
from bot.core.resolve.forced_moves import fall
from bot.core.rules import initiative
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.turns.order import Movement

RULES = RuleSet("flying")
_GROUNDING = {c.DEAD, c.STUNNED, "incapacitated"}
"""Besides whatever holds a flyer fast or makes it helpless."""


class TakingOff(Intent):
    who: int


class Flew(Event):
    members: Sequence[Combatant]
    up: bool


class Swooped(Event):
    who: Combatant


class Fly(TurnAction):
    """Take off, or land. It takes the place of a move."""

    kind = "fly"
    repeatable = False
    strenuous = False
    labels = BLOW_LABELS

    up: bool = True

    def hindrance(self, fight: Fight, who: Combatant) -> str:
        if bool(who.effect(c.AIRBORNE)) == self.up:
            return "in the air already" if self.up else "on the ground already"
        if self.up and not who.sheet.fly:
            return "without a flying speed"
        if any(other.climbs(who) for other in fight.present()):
            return "being climbed"
        held = "climbing" if who.climb else fight.stats(who.id).prevented("walk")
        return super().hindrance(fight, who) or held

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        return initiative.OTHER

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return "take off" if self.up else "land"

    def movement(self, fight: Fight, members: Sequence[Combatant]) -> Movement:
        """The climb costs as much of the move as it is high."""
        speed = min(fight.stats(who.id).speed for who in members)
        return Movement(min(speed, positions.ALTITUDE), alone=True)

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        if self.up:
            for who in _able_to_fly(fight, members):
                fight.propose(TakingOff(who.id))
        able = _able_to_fly(fight, members)
        for who in able:
            if self.up:
                fight.impose(who.id, c.AIRBORNE)
            else:
                fight.lift(who.id, c.AIRBORNE)
        if able:
            fight.emit(Flew(able, self.up))


def _able_to_fly(fight: Fight, members: Sequence[Combatant]) -> list[Combatant]:
    return [who for who in members if not fight.stats(who.id).prevented("fight", "walk")]


@RULES.before(Swing)
def swoop(fight: Fight, swing: Swing) -> None:
    if not (swing.attacker.who.effects and swing.blow.weapon.melee and swing.targets):
        return
    who, foe = fight.get(swing.blow.attacker), swing.targets[0].who
    if positions.swooping(who, foe) is not who:
        fight.lift(who.id, c.AIRBORNE)
        fight.emit(Swooped(who))


@RULES.after(ConditionsGained)
def fall_from_the_air(fight: Fight, event: ConditionsGained) -> None:
    """Only what flies by its own speed. Whatever else holds someone up is the GM's to judge."""
    who = event.who
    if not (who.sheet.fly and who.effect(c.AIRBORNE)) or c.FLED in event.gained:
        return
    if c.SURRENDERED in event.gained:
        fight.lift(who.id, c.AIRBORNE)
    elif fight.stats(who.id).prevented("defend", "walk") or event.gained & _GROUNDING:
        fight.lift(who.id, c.AIRBORNE)
        fall(fight, who.id, positions.ALTITUDE)


@tells(Flew)
def _flew(card: CardWriter, event: Flew) -> None:
    card.cite("flying")
    card.opening(event.members, f"flies up {positions.ALTITUDE} ft" if event.up else "lands")
    for who in event.members:
        card.experience(who).conditions.add(c.AIRBORNE)


@tells(Swooped)
def _swooped(card: CardWriter, event: Swooped) -> None:
    card.cite("flying")
    card.lead = "swoops down"
    card.experience(event.who).conditions.add(c.AIRBORNE)
