"""Heavy damage causes wounds, and wounds and lost hit points cause conditions."""

from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.stats import HealthState, Stats
from bot.core.resolve.damage import Damaged, WoundThreshold, wounds_from
from bot.core.resolve.healing import Healed, Healing
from bot.core.rules.checks import Modifiers, total
from bot.core.rules.traits import is_immune
from bot.core.rulesets.wounds import arithmetic
from bot.core.rulesets.wounds import events as e
from bot.core.rulesets.wounds.switches import ARMOR_DELAYS_DEATH, HARSH_STATES, RULES
from bot.core.systems.hit_points.health.events import RestingAtFull


def _toughness(stats: Stats) -> tuple[int, int, bool]:
    return stats.sheet.constitution, stats.sheet.level, stats.sheet.warrior and not stats.minion


def threshold(stats: Stats) -> Modifiers:
    sheet = stats.sheet
    worn = stats.armor, sheet.bracers, sheet.rings
    return arithmetic.threshold(*_toughness(stats), *worn, from_ac=sheet.armor is None)


def death_threshold(stats: Stats) -> int:
    armored = stats.rules[ARMOR_DELAYS_DEATH]
    return total(threshold(stats) if armored else arithmetic.threshold(*_toughness(stats)))


@RULES.modifies(WoundThreshold, "always")
def give_threshold(query: WoundThreshold) -> None:
    if not query.limbs:
        query.terms, query.death = threshold(query.stats), death_threshold(query.stats)


@RULES.modifies(HealthState)
def weaken(state: HealthState) -> None:
    stats = state.stats
    if not state.settled:
        names = arithmetic.state(
            state.hp,
            stats.max_hp,
            stats.who.wounds,
            stats.sheet.constitution,
            death_threshold(stats),
            minion=stats.minion,
            harsh=stats.rules[HARSH_STATES],
        )
        traits = stats.traits
        state.conditions = tuple(name for name in names if not (traits and is_immune(traits, name)))


@RULES.after(Damaged)
def wound(fight: Fight, event: Damaged) -> None:
    who, damage = event.after, event.damage
    if damage.absorbed or (who.stand_in and not damage.explain):
        return
    stats = fight.stats(who.id)
    terms = threshold(stats)
    wounds = wounds_from(stats, damage.amount, total(terms))
    if wounds or damage.explain:
        fight.update(who.id, wounds=who.wounds + wounds)
        fight.emit(e.Wounded(who, fight.get(who.id), wounds, terms, damage))
    if who.hp is not None and who.hp <= 0 and damage.amount and not fight.stats(who.id).out:
        fight.emit(e.FightsOn(who, who.hp + damage.amount > 0, dies_at=-death_threshold(stats)))


@RULES.before(Healing, "always")
def leave_the_dead(fight: Fight, healing: Healing) -> None:
    if c.DEAD in fight.stats(healing.target).conditions:
        healing.amount = 0


@RULES.after(Healed, "always")
def heal_wounds_by_magic(fight: Fight, event: Healed) -> None:
    who, surplus = event.after, event.healing.amount - event.regained
    if not who.wounds:
        return
    if not event.healing.magic:
        fight.emit(e.WoundsKept(who, "not magic"))
    elif not event.regained:
        heal_wounds(fight, e.WoundsHealed(who, arithmetic.healed_by_magic(surplus), "magic"))
    elif wounds := arithmetic.healed_by_surplus(surplus):
        heal_wounds(fight, e.WoundsHealed(who, wounds, "surplus"))
    else:
        fight.emit(e.WoundsKept(who, "still hurt"))


@RULES.before(RestingAtFull, "always")
def heal_wounds_by_rest(fight: Fight, rest: RestingAtFull) -> None:
    most = arithmetic.healed_by_rest(rest.length, rest.care)
    heal_wounds(fight, e.WoundsHealed(rest.who, most, rest.length, rest.care))


def heal_wounds(fight: Fight, event: e.WoundsHealed) -> None:
    """As many as the event says, or as many as there are."""
    who = event.before
    event.wounds = min(event.wounds, who.wounds)
    if event.wounds:
        fight.update(who.id, wounds=who.wounds - event.wounds)
        fight.emit(event)
