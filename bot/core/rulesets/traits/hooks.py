"""Immunity to conditions, regeneration, fast healing, backstabs and sneak attacks."""

from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event, RuleSet
from bot.core.fight.stats import Stats
from bot.core.resolve.aftermath import ConditionsGained
from bot.core.resolve.attack_rolls import AttackTest, has_ally_beside
from bot.core.resolve.blows import AttackBonus, Blow, DamageBoost
from bot.core.resolve.d20_tests import D20Test
from bot.core.resolve.damage import Damaged, Defended
from bot.core.resolve.effects import Affliction
from bot.core.resolve.healing import Healing, heal
from bot.core.resolve.helpless_and_unseen import is_unaware
from bot.core.rules import initiative
from bot.core.rules.checks import modifiers
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.rules.traits import SNEAK_ATTACKS, Trait, TraitKind, is_immune, trait_of
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.turns.clock import TimePassed

RULES = RuleSet("traits", labels={"extra": None, "sneak": None})
BACKSTAB_BONUS = 4
SNEAK_RANGE = 30


class Regenerating(Event):
    who: Combatant
    trait: Trait


class RegenerationStopped(Event):
    who: Combatant
    for_good: bool


class StillRegenerating(Event):
    """It has fallen, and will get up again."""

    who: Combatant


class CaughtOffGuard(Event):
    """A backstab or a sneak attack has hit."""

    target: Combatant
    trait: Trait
    immune: bool


class ImmuneByTrait(Event):
    who: Combatant
    effect: str


@RULES.before(Affliction)
def keep_off(fight: Fight, affliction: Affliction) -> None:
    who = fight.get(affliction.target)
    if not affliction.stopped and is_immune(fight.stats(who.id).traits, affliction.spec.name):
        affliction.stopped = True
        _show_immunity(fight, who.id, affliction.spec.name)
        fight.emit(ImmuneByTrait(who, affliction.spec.name))


@RULES.after(Defended)
def note_immunity(fight: Fight, event: Defended) -> None:
    weapon = event.weapon
    for step in event.steps:
        if step.trait.kind is TraitKind.IMMUNE and step.type:
            _show_immunity(fight, event.who.id, step.type)
        if step.trait.kind is TraitKind.HARMED_ONLY and weapon and step.type == weapon.damage_type:
            _show_immunity(fight, event.who.id, weapon.sort)


def _show_immunity(fight: Fight, who: int, harm: str) -> None:
    seen = fight.get(who).seen_immune
    if harm not in seen:
        fight.update(who, seen_immune=(*seen, str(harm)))


@RULES.after(Damaged)
def stop_regeneration(fight: Fight, event: Damaged) -> None:
    """By the damage that the trait names. If it names none, by any that is dealt while down."""
    who, damage = event.after, event.damage
    trait = trait_of(who.sheet.traits, TraitKind.REGENERATION) if who.sheet.traits else None
    if trait is None or not damage.amount:
        return
    was_out = Stats(event.before, fight.table.setup).out
    if damage.harmed_by.intersection(trait.words) if trait.words else was_out:
        fight.update(who.id, regeneration_stopped=True)
        fight.emit(RegenerationStopped(who, fight.stats(who.id).out))


@RULES.after(ConditionsGained)
def warn_of_return(fight: Fight, event: ConditionsGained) -> None:
    if event.gained & c.OUT and not fight.stats(event.who.id).beaten:
        fight.emit(StillRegenerating(event.who))


@RULES.after(TimePassed)
def regenerate(fight: Fight, event: TimePassed) -> None:
    length = fight.rules[ROUND_SEGMENTS]
    rounds = initiative.rounds_ended(event.before, event.now, length)
    for who in fight.present() if rounds else ():
        for trait in who.sheet.traits:
            if trait.kind in (TraitKind.REGENERATION, TraitKind.FAST_HEALING):
                _mend(fight, fight.stats(who.id), trait, rounds)


def _mend(fight: Fight, stats: Stats, trait: Trait, rounds: int) -> None:
    who, regenerates = stats.who, trait.kind is TraitKind.REGENERATION
    if c.DEAD in stats.conditions or (stats.out and (who.regeneration_stopped or not regenerates)):
        return
    if regenerates and who.regeneration_stopped:
        fight.update(who.id, regeneration_stopped=False)
        rounds -= 1
    if rounds and who.hp is not None and who.hp < stats.max_hp:
        fight.emit(Regenerating(who, trait))
        heal(fight, Healing(who.id, trait.amount * rounds, magic=False))


def _backstab(blow: Blow, attacker: Stats, target: Stats) -> Trait | None:
    trait = trait_of(attacker.sheet.traits, TraitKind.BACKSTAB)
    plain = blow.weapon.melee and not (blow.manoeuvre or blow.weapon.spell)
    if trait and plain and len(blow.targets) == 1 and (blow.sneak or is_unaware(attacker, target)):
        return trait
    return None


def _sneak_attack(fight: Fight, boost: DamageBoost) -> Trait | None:
    blow, attacker, target = boost.blow, boost.attacker, boost.target
    trait = trait_of(attacker.sheet.traits, TraitKind.SNEAK_ATTACK)
    if boost.off_guard is not None:
        return trait if boost.off_guard else None
    who, foe = attacker.who, target.who
    if trait is None or (not blow.weapon.melee and (positions.gap(who, foe) or 0) > SNEAK_RANGE):
        return None
    flanks = blow.weapon.melee and _flanks(fight, who, foe)
    return trait if blow.sneak or flanks or is_unaware(attacker, target) else None


def _flanks(fight: Fight, who: Combatant, foe: Combatant) -> bool:
    """On a map, whether an ally who could strike the foe stands on its far side."""
    if not (who.square and foe.square):
        return False
    return any(
        positions.on_opposite_sides(who, ally.who, foe)
        and not ally.prevented("act", "attack")
        and ally.weapon().melee
        and positions.within(fight, ally.who, foe, ally.reach(ally.weapon()))
        for ally in (fight.stats(each.id) for each in fight.present() if each.team == who.team)
    )


@RULES.modifies(AttackBonus)
def aim_backstab(bonus: AttackBonus) -> None:
    if bonus.attacker.sheet.traits and _backstab(bonus.blow, bonus.attacker, bonus.target):
        bonus.modifiers += modifiers((BACKSTAB_BONUS, "backstab"))


@RULES.before(AttackTest)
def hunt_as_a_pack(fight: Fight, test: AttackTest) -> None:
    traits = test.roller.sheet.traits
    has_it = traits and trait_of(traits, TraitKind.PACK_TACTICS)
    if has_it and has_ally_beside(fight, test.roller.who, test.target.who):
        test.advantage.append(TraitKind.PACK_TACTICS)


@RULES.before(D20Test)
def resist_magic(fight: Fight, test: D20Test) -> None:
    if test.magical and trait_of(test.roller.sheet.traits, TraitKind.MAGIC_RESISTANCE):
        test.advantage.append(TraitKind.MAGIC_RESISTANCE)


@RULES.before(DamageBoost)
def strike_off_guard(fight: Fight, boost: DamageBoost) -> None:
    blow, attacker, target = boost.blow, boost.attacker, boost.target
    if not (attacker.sheet.traits and blow.is_plain):
        return
    immune = is_immune(target.sheet.traits, SNEAK_ATTACKS)
    if trait := _backstab(blow, attacker, target):
        fight.emit(CaughtOffGuard(target.who, trait, immune))
        boost.multiplier = 1 if immune else trait.amount
    if trait := _sneak_attack(fight, boost):
        fight.emit(CaughtOffGuard(target.who, trait, immune))
        boost.sneak_dice = None if immune else trait.dice
