"""Each round of dying, helping the dying, and the switch that adds dying to the wound rules."""

from collections.abc import Sequence
from typing import Self

from bot.core.actions.roles import Role
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import BLOW_LABELS, Event, RuleSet
from bot.core.fight.stats import HealthState
from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.resolve import approach
from bot.core.resolve.aftermath import ConditionsChanged
from bot.core.resolve.damage import Damaged, WoundThreshold
from bot.core.resolve.dying import Bleeding, Stabilised, stabilise, while_down
from bot.core.resolve.healing import Healed
from bot.core.rules import initiative
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.rules.weapons import UNARMED
from bot.core.state.combatant import Combatant, Dying
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.turns.clock import TimePassed
from bot.core.turns.order import Movement

RULES = RuleSet("dying", "the party is down at 0 hp, and dying until helped", on=False)


class HelpFailed(Event):
    helper: Combatant
    patient: Combatant
    why: str


@RULES.modifies(HealthState)
def drop_at_zero(state: HealthState) -> None:
    """Death comes where the wound rules put it, if the rules in force had not left them dying."""
    stats = state.stats
    if state.hp > 0 or state.settled or not stats.who.in_party:
        return
    if c.DEAD not in state.conditions or -state.hp < stats.ask(WoundThreshold(stats)).death:
        state.conditions = while_down(stats.who)


def is_dying(fight: Fight, who: int) -> bool:
    stats = fight.stats(who)
    return c.DYING in stats.conditions and c.DEAD not in stats.conditions


@RULES.after(TimePassed, "always")
def play_rounds_of_dying(fight: Fight, event: TimePassed) -> None:
    rounds = initiative.rounds_ended(event.before, event.now, fight.rules[ROUND_SEGMENTS])
    fallen = [who.id for who in fight.present() if (who.hp or 0) <= 0] if rounds else []
    for who in fallen:
        for _ in range(rounds):
            if not is_dying(fight, who):
                break
            fight.game.round_of_dying(fight, fight.stats(who))


@RULES.after(Damaged, "always")
def resume_dying_when_hurt(fight: Fight, event: Damaged) -> None:
    if event.after.dying.stabilised and event.damage.amount:
        who = fight.get(event.after.id)
        fight.update(who.id, dying=who.dying.but(stabilised=False))


@RULES.after(Healed, "always")
def stop_by_healing(fight: Fight, event: Healed) -> None:
    if event.regained and c.DYING in fight.stats(event.after.id).injuries():
        stabilise(fight, Stabilised(event.after))


@RULES.after(ConditionsChanged, "always")
def clear_count_once_healed(fight: Fight, event: ConditionsChanged) -> None:
    for who, _, _ in event.changes:
        if (who.hp or 0) > 0:
            fight.update(who.id, dying=Dying())


class HelpDying(TurnAction):
    """Go to someone who is dying, and stabilise them. It needs no roll."""

    kind = "help"
    repeatable = False
    labels = BLOW_LABELS

    target: Role = Role()
    feet: int = 0
    """Set by `check`: the way to them."""

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        helper, target = members[0], self.target.bound(fight)
        friends = (who.id for who in fight.present() if who.team == helper.team)
        dying = [who for who in target.ids or friends if is_dying(fight, who)]
        if not dying:
            raise Refusal("Nobody there is dying, so there is no need.")
        if len(dying) > 1 and not target.ids:
            raise Refusal("Several are dying. Name the target.")
        patient = (dying[0],)
        feet = approach.feet_needed(fight, [helper], [UNARMED], [patient], False, self.timed)
        approach.check_movement(fight, [helper], (), feet or 0, running=False)
        return self.but(who=Role(ids=(helper.id,)), target=Role(ids=patient), feet=feet or 0)

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        walk = approach.segments_to_move(fight, members, self.feet, False) if self.feet else 0
        return walk + initiative.OTHER

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        present = [fight.get(who).name for who in self.target.ids if fight.is_present(who)]
        return f"help {present[0] if present else 'a friend'}"

    def movement(self, fight: Fight, members: Sequence[Combatant]) -> Movement:
        return Movement(self.feet)

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        helper, patient = members[0], self.target.one(fight, "Target")
        if not is_dying(fight, patient.id):
            dead = c.DEAD in fight.stats(patient.id).conditions
            fight.emit(HelpFailed(helper, patient, "is too late" if dead else "is not needed"))
            return
        reached, moved = approach.close_in(
            fight, [helper], [UNARMED], [(patient.id,)], self.feet, self.timed
        )
        if approach.announce(fight, moved) or not reached[0]:
            fight.emit(HelpFailed(helper, patient, "does not get there"))
            return
        fight.lift(patient.id, c.DYING)
        stabilise(fight, Stabilised(patient, helper))


@tells(Bleeding)
def _bleeding(card: CardWriter, event: Bleeding) -> None:
    card.cause = "bleeding"
    card.cite("dying")
    if event.roll:
        card.detail("Dying", secret(event.who, f"{event.who.name}: {event.roll.text}, over 10"))


@tells(Stabilised)
def _stabilised(card: CardWriter, event: Stabilised) -> None:
    who = event.who
    card.cite("dying")
    card.leaves(who, c.STABILISED, "is out of danger, though still down")
    if event.roll:
        card.detail("Dying", secret(who, f"{who.name}: {event.roll.text}, 10 or less"))
    if event.helper:
        card.opening([event.helper], f"tends to {who.name}")
        card.tone = "good"


@tells(HelpFailed)
def _help_failed(card: CardWriter, event: HelpFailed) -> None:
    card.opening([event.helper], f"goes to help {event.patient.name}, but {event.why}")
    card.tone = "miss"
