"""The odds of one attack, through every rule set that is on."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.core.actions.roles import Role
from bot.core.effects import conditions as c
from bot.core.odds.answer import (
    NUMBERS_USED,
    Answer,
    Bar,
    Chart,
    Line,
    answer,
    bars,
    percent,
    span_and_mean,
)
from bot.core.odds.distributions import Distribution
from bot.core.odds.feints import BlowOdds, guard_checkpoint, was_guarded, with_and_without_feint
from bot.core.odds.outcomes import UnknownDice, gathered
from bot.core.odds.trial_blow import Fact, TrialBlow, cast, seated, set_up
from bot.core.odds.visible_table import VisibleTable
from bot.core.resolve.blows import BlowResolved, DamageBoost, Deflected, Struck
from bot.core.resolve.damage import Damage
from bot.core.resolve.forced_moves import Displaced
from bot.core.rules.checks import Base, total
from bot.core.rulesets import behemoths, shoves, wounds
from bot.core.rulesets.behemoths import locations
from bot.core.rulesets.shoves.hooks import save_against
from bot.core.rulesets.shoves.switches import TRADE_DAMAGE
from bot.core.state.combatant import Combatant
from bot.core.state.sheet import save_fields
from bot.core.systems.hit_points.attack import Attack
from bot.core.words import signed


class AttackResult(NamedTuple):
    """What befell the target."""

    guarded: bool
    hits: bool
    damage: int
    """From every source, after every reduction."""
    wounds: bool
    drops: bool
    back: bool
    down: bool
    critical: bool
    massive: bool
    shield_lost: bool


def attack_chances(
    known: VisibleTable, action: Attack, hp: int | None = None
) -> BlowOdds[AttackResult]:
    return with_and_without_feint(_set_up(known, action, hp).but(waypoints=()), _play)


def _play(trial: TrialBlow, dice: UnknownDice) -> AttackResult:
    fight, who = trial.fight(dice), trial.target.who.id
    dice.checkpoint = partial(guard_checkpoint, fight, dice)
    if fight.shortcuts:
        fight.map_ends_at = Struck, Deflected
    trial.play(fight)
    after, hits = fight.stats(who), fight.all(Struck)
    return AttackResult(
        guarded=was_guarded(fight, who),
        hits=fight.all(BlowResolved)[0].verdict == "hit",
        damage=sum(each.amount for each in fight.all(Damage) if each.target == who),
        wounds=_wounds(after.who) > _wounds(trial.target.who),
        drops=after.out,
        back=any(each.who.id == who for each in fight.all(Displaced)),
        down=fight.gained(who, c.PRONE),
        critical=any(each.critical for each in fight.all(DamageBoost)),
        massive=any(each.hit.overwhelming for each in hits if each.hit.target.who.id == who),
        shield_lost=fight.gained(who, c.SHIELD_LOST) or fight.gained(who, c.SHIELD_BROKEN),
    )


def _wounds(who: Combatant) -> int:
    limbs = who.behemoth.locations if who.behemoth else ()
    return who.wounds + sum(limb.wounds for limb in limbs)


def _set_up(known: VisibleTable, action: Attack, hp: int | None) -> TrialBlow:
    table, action = seated(*cast(known, action))
    targets = tuple(_with_saves(each, table.setup.base) for each in action.targets)
    if hp is not None:
        for who in [table.combatants[each] for role in targets for each in role.ids]:
            blank = who.id in known.guessed or who.id not in known.table.combatants
            most = hp if blank else max(hp, who.sheet.max_hp or 0)
            hurt = who.but(hp=hp, sheet=who.sheet.but(max_hp=most))
            table = table.but(combatants=table.combatants | {who.id: hurt})
    return set_up(known, table, action.but(targets=targets))


def _with_saves(role: Role, base: Base) -> Role:
    """One option stands for whichever save this table makes against a shove."""
    numbers = dict(role.numbers)
    if "save" not in numbers:
        return role
    save = numbers.pop("save")
    return role.but(numbers=numbers | dict.fromkeys(save_fields(base), save))


def attack_odds(known: VisibleTable, action: Attack, hp: int | None = None) -> Answer:
    odds = attack_chances(known, action, hp)
    trial, target = odds.trial, odds.trial.target
    can_shove = target.rules[shoves.RULES.module] and trial.blow.weapon.melee
    can_drop = (hp is not None or not trial.is_blank(target)) and not target.out
    figures: list[tuple[str, Callable[[AttackResult], bool], bool]] = [
        ("Critical", lambda result: result.critical, False),
        ("Wound", lambda result: result.wounds, target.rules[wounds.RULES.module]),
        ("Pushed", lambda result: result.back, can_shove),
        ("Knocked down", lambda result: result.down, can_shove),
        ("Massive", lambda result: result.massive, False),
        ("Shield torn or broken", lambda result: result.shield_lost, False),
        ("Out of the fight", lambda result: result.drops and can_drop, False),
    ]
    lines = [
        (label, odds.both(test)) for label, test, always in figures if always or odds.chance(test)
    ]
    on_a_hit = gathered((result.damage, p) for result, p in odds.plain.items() if result.hits)
    chart, hits = None, odds.once_past(lambda result: result.hits)
    if on_a_hit:
        taken = Distribution.of(on_a_hit)
        lines.append(("Damage on a hit", span_and_mean(taken)))
        bands = [Bar(bar.label, bar.chance * hits) for bar in bars(taken.ways, most=9)]
        title = "Damage, once past the guard" if odds.guarded else "Damage"
        chart = Chart(title, (Bar("No hit", 1 - hits), *bands))
    lines += odds.guard_lines()
    if odds.guarded:
        lines.append(("Hits once past it", percent(hits)))
    if trial.blows > 1:
        lines.append(("", f"These are the odds of the first of {trial.blows} blows."))
    headline = f"{trial.attacker.who.name} hits {target.who.name}: "
    lines += [NUMBERS_USED, *_numbers_used(odds, hp), *trial.footnotes()]
    return answer(headline + odds.both(lambda result: result.hits), lines, chart)


def _numbers_used(odds: BlowOdds[AttackResult], hp: int | None) -> list[Line]:
    trial = odds.trial
    attacker, target, blow = trial.attacker, trial.target, trial.blow
    sheet, melee = target.sheet, blow.weapon.melee
    ours: list[Fact] = [
        trial.attack_fact(),
        trial.damage_fact(),
        ("attacker_level", "level", attacker.sheet.level),
    ]
    theirs: list[Fact] = [
        ("ac", "ac", target.sheet_ac),
        ("level", "level", sheet.level),
        ("constitution", "constitution", sheet.constitution),
        ("armor", "armor", target.armor),
        ("warrior", "warrior", "yes" if sheet.warrior else "no"),
    ]
    odds.add_feint_facts(ours, theirs)
    if sheet.prot or trial.is_guessed(target):
        theirs.append(("prot", "prot", sheet.prot))
    if odds.chance(lambda result: result.massive):
        theirs.append(("strength", "strength", sheet.strength))
        theirs.append(("shield", "shield", signed(target.shield) if target.shield else "none"))
    if melee and target.rules[shoves.RULES.module]:
        save, has_dc = save_against(target, attacker), target.game.saves_have_dc
        shown = f"{signed(total(save.modifiers))} vs DC {save.needs}" if has_dc else save.needs
        theirs.append(("save", save_fields(target.base)[0], shown))
    if hp is not None or not trial.is_blank(target):
        theirs.append(("hp", "", target.who.hp))
        if target.minion:
            theirs.append(("minion", "minion", "yes"))
    else:
        theirs.append(("hp", "hp", "enough to stay up"))
    lines = [trial.numbers_used(attacker, *ours), trial.numbers_used(target, *theirs)]
    if target.who.behemoth and target.rules[behemoths.RULES.module] and len(blow.targets) == 1:
        place = locations.aim_at(attacker, blow.weapon, target.who, blow.location)
        lines.append(("Aimed at", f"{place.name} ({locations.meaning(place, sheet.size)})"))
    if target.rules[TRADE_DAMAGE] and melee:
        lines.append(("", f"{target.who.name} is taken to give no ground."))
    return lines
