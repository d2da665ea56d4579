"""Death saves. Hit points stop at 0 for those who make them."""

from bot.core.bases.fifth.hooks import RULES, is_critical
from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats
from bot.core.narrate import rolls
from bot.core.narrate.damage import note_not_lost
from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve.d20_tests import D20Test, roll_d20
from bot.core.resolve.damage import Damage, Damaged
from bot.core.resolve.dying import (
    FAILURES_THAT_KILL,
    Stabilised,
    dead_at_zero,
    stabilise,
    while_down,
)
from bot.core.resolve.healing import Healing, heal
from bot.core.rules.checks import Check
from bot.core.state.combatant import Combatant, Dying
from bot.core.words import plural

DC, PASSES_NEEDED = 10, 3


class DeathSaved(Event):
    who: Combatant
    check: Check
    count: Dying


class StoppedAtZero(Event):
    who: Combatant
    damage: Damage
    excess: int
    """The part of the damage that there were no hit points left for."""


class HurtWhileDown(Event):
    who: Combatant
    count: Dying
    outright: bool


def state(stats: Stats, hp: int) -> tuple[str, ...]:
    """Only the party makes death saves."""
    if hp > 0 or not stats.who.in_party:
        return dead_at_zero(stats, hp)
    return while_down(stats.who)


def one_round(fight: Fight, stats: Stats) -> None:
    who, count = stats.who, stats.who.dying
    check = roll_d20(fight, D20Test(stats, "save", "dying", stats.bonuses("saves"), DC))
    if check.natural == 20:
        fight.emit(DeathSaved(who, check, count))
        heal(fight, Healing(who.id, 1 - (who.hp or 0), magic=False))
        return
    if check.natural == 1:
        count = count.but(failed=count.failed + 2)
    elif check.passed:
        count = count.but(passed=count.passed + 1)
    else:
        count = count.but(failed=count.failed + 1)
    fight.update(who.id, dying=count)
    fight.emit(DeathSaved(who, check, count))
    if count.passed >= PASSES_NEEDED:
        stabilise(fight, Stabilised(who))


@RULES.after(Damaged)
def count_damage_at_zero(fight: Fight, event: Damaged) -> None:
    who, hit = event.after, event.damage.hit
    if who.hp is None or who.hp > 0 or not event.damage.amount:
        return
    stats = fight.stats(who.id)
    if c.NEAR_DEATH.isdisjoint(stats.injuries()):
        return
    was_down, outright = (event.before.hp or 0) <= 0, -who.hp >= stats.max_hp
    failed = who.dying.failed
    if outright:
        failed = FAILURES_THAT_KILL
    elif was_down:
        failed += 2 if hit and is_critical(hit) else 1
    count = who.dying.but(failed=failed, stabilised=False)
    fight.update(who.id, hp=0, dying=count)
    fight.emit(StoppedAtZero(who, event.damage, -who.hp))
    if was_down or outright:
        fight.emit(HurtWhileDown(who, count, outright))


def _failures(count: Dying) -> str:
    return plural(min(count.failed, FAILURES_THAT_KILL), "failure")


@tells(DeathSaved)
def _death_saved(card: CardWriter, event: DeathSaved) -> None:
    who, check, count = event.who, event.check, event.count
    card.cite("dying")
    card.detail("Death save", f"{who.name}: ", *rolls.rolled(who, check), f" vs {DC}")
    if check.natural == 20:
        card.befalls(who, "rolls a 20 on a death save")
        return
    how = "passes" if count.passed > who.dying.passed else "fails"
    card.befalls(who, f"{how} a death save ({count.passed} passed, {_failures(count)})")


@tells(StoppedAtZero)
def _stopped_at_zero(card: CardWriter, event: StoppedAtZero) -> None:
    """What a hidden combatant really lost would tell how much it had."""
    if event.excess and not event.who.hidden:
        note_not_lost(card, event.who, event.damage, event.excess)
        card.detail(event.who.name, "hit points stop at 0")


@tells(HurtWhileDown)
def _hurt_while_down(card: CardWriter, event: HurtWhileDown) -> None:
    card.cite("dying")
    if event.outright:
        card.say(f"That is enough to kill {event.who.name} outright.")
    else:
        text = f"Hurt while down, {event.who.name} has {_failures(event.count)} of 3."
        card.say(text, key=(HurtWhileDown, event.who.id))
