"""The odds of an ability against one target."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.core.actions.roles import Role
from bot.core.errors import Refusal
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.fight.stats import Stats
from bot.core.odds.answer import (
    NUMBERS_USED,
    Answer,
    Chart,
    Line,
    answer,
    bars,
    percent,
    span_and_mean,
)
from bot.core.odds.distributions import Distribution
from bot.core.odds.outcomes import UnknownDice, chance_of, every_outcome, gathered
from bot.core.odds.trial_blow import opened
from bot.core.odds.trial_fight import TrialFight
from bot.core.odds.visible_table import HIDDEN_NOTE, VisibleTable
from bot.core.resolve.damage import Damage
from bot.core.resolve.healing import Healing
from bot.core.resolve.saves import Saved
from bot.core.rules.checks import Base, total
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.sheet import MAX_HP, Sheet, save_fields
from bot.core.state.table import Table
from bot.core.systems.hit_points.abilities import figures
from bot.core.systems.hit_points.abilities.affecting import Casting, attack_against, save_against
from bot.core.systems.hit_points.abilities.events import (
    AbilityAimed,
    AbilityBegan,
    AbilityEnded,
    Affected,
)
from bot.core.systems.hit_points.abilities.shown import ability_text
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.words import signed


@dataclass(frozen=True, slots=True)
class Guesses:
    """The asker's figures for the target."""

    ac: int | None = None
    save: int | None = None
    level: int | None = None
    hp: int | None = None


class AbilityResult(NamedTuple):
    hits: bool
    fails: bool
    amount: int
    gains: bool
    drops: bool


def ability_chances(
    known: VisibleTable, table: Table, user: int, ability: Ability, target: int
) -> Mapping[AbilityResult, Fraction]:
    """With every missile at the one target. A rider is taken to have hit."""
    if ability.effect and TrialFight(known, table).shortcuts:
        # Only whether the effect takes hold is asked, so its own dice are left out.
        ability = ability.but(effect=ability.effect.but(rounds=None, temp_hp=None), lasts=None)
    who = table.combatants[target]
    unasked = who.but(sheet=who.sheet.but(own_dice=False))
    table = table.but(combatants=table.combatants | {target: unasked})

    was_out = Stats(who, table.setup).out

    def use(fight: TrialFight) -> None:
        stats = fight.stats(user)
        if ability.on_hit:
            Casting(fight, stats, ability).ride(unasked)
            return
        fight.emit(AbilityBegan([stats.who], ability))
        fight.emit(AbilityAimed(stats.who, ability, [unasked], []))
        missiles = figures.most_targets(stats, ability) if ability.missiles else None
        for _ in range(missiles or 1):
            if was_out or not fight.stats(target).out:
                Casting(fight, stats, ability).affect([fight.get(target)])
        fight.emit(AbilityEnded(ability))

    def play(dice: UnknownDice) -> AbilityResult:
        fight = TrialFight(known, table, dice)
        fight.play(lambda: use(fight))
        affected = fight.all(Affected)
        return AbilityResult(
            hits=bool(affected or fight.all(Saved)),
            fails=any(not each.check.passed for each in fight.all(Saved)),
            amount=_amount(fight, ability, target),
            gains=any(each.gained for each in affected),
            drops=fight.stats(target).out and not was_out,
        )

    return every_outcome(play)


def _amount(fight: TrialFight, ability: Ability, target: int) -> int:
    """All the healing or damage that the target gets, whichever rule it comes from."""
    if ability.healing:
        return sum(each.amount for each in fight.all(Healing) if each.target == target)
    return sum(each.amount + each.on_temp_hp for each in fight.all(Damage) if each.target == target)


def _guessed(who: Combatant, base: Base, guesses: Guesses, blank: bool) -> Combatant:
    numbers = {"ac": guesses.ac, "touch_ac": guesses.ac, "level": guesses.level}
    numbers |= dict.fromkeys(save_fields(base), guesses.save)
    who = who.with_numbers({name: value for name, value in numbers.items() if value is not None})
    if guesses.hp is None:
        return who
    most = guesses.hp if blank else max(guesses.hp, who.sheet.max_hp or 0)
    return who.but(hp=guesses.hp, sheet=who.sheet.but(max_hp=most))


def ability_odds(known: VisibleTable, action: UseAbility, guesses: Guesses) -> Answer:
    table = opened(known, action.who.name, action.targets.name)
    if table.setup.base not in HIT_POINT_BASES:
        raise Refusal("This encounter has no abilities. Use /odds brawl.")
    fight = TrialFight(known, table)
    who = (action.who.bound(fight) if action.who.named else action.default_actor(fight)).one(fight)
    if who.id in known.guessed:
        raise Refusal(f"{who.name}'s abilities are hidden. Ask /odds roll about a guess.")
    ability = figures.ability_named(who, action.ability)
    if ability.needs_ruling and not (ability.attack or ability.save):
        raise Refusal(f"{ability.name} rolls no dice. The GM rules on it.")
    if action.targets.named:
        target = Role(name=action.targets.name).bound(fight).one(fight)
    else:
        unused = max((table.seats.serial, *table.combatants)) + 1
        target = Combatant(id=unused, name="Target", sheet=Sheet(max_hp=MAX_HP), hp=MAX_HP)
    blank = target.id in known.guessed or not action.targets.named
    target = _guessed(target, table.setup.base, guesses, blank)
    table = table.but(combatants=table.combatants | {target.id: target})
    user, victim = Stats(who, table.setup), Stats(target, table.setup)

    chances = ability_chances(known, table, who.id, ability, target.id)
    lines, chart = _chance_lines(ability, chances)
    if (drops := chance_of(chances, lambda result: result.drops)) and (guesses.hp or not blank):
        lines.append(("Out of the fight", percent(drops)))
    headline = f"{who.name}'s {ability.name} on {target.name}"
    if lines:
        headline += f": {lines[0][0].lower()} {lines[0][1]}"
    lines += [NUMBERS_USED, (ability.name, ability_text(user, ability))]
    if facts := _target_facts(user, ability, victim):
        lines.append((f"Assumed for {target.name}" if blank else target.name, facts))
    if target.id in known.guessed:
        lines.append(HIDDEN_NOTE)
    return answer(headline, lines, chart)


def _chance_lines(
    ability: Ability, chances: Mapping[AbilityResult, Fraction]
) -> tuple[list[Line], Chart | None]:
    lines: list[Line] = []
    if ability.attack:
        label = "Hit at least once" if ability.missiles else "Hit"
        lines.append((label, percent(chance_of(chances, lambda result: result.hits))))
    if ability.save:
        lines.append(("Fails the save", percent(chance_of(chances, lambda result: result.fails))))
    if ability.effect:
        gains = chance_of(chances, lambda result: result.gains)
        lines.append((ability.effect.name.capitalize(), percent(gains)))
    if not (ability.damage or ability.healing):
        return lines, None
    spread = Distribution.of(gathered((result.amount, p) for result, p in chances.items()))
    title = "Damage" if ability.damage else "Healing"
    return [*lines, (title, span_and_mean(spread))], Chart(title, tuple(bars(spread.ways)))


def _target_facts(user: Stats, ability: Ability, target: Stats) -> str:
    facts = []
    if ability.attack:
        attack = attack_against(user, ability, target)
        facts.append(f"ac {attack.needs}, attacked at {signed(total(attack.modifiers))}")
    if ability.save:
        save = save_against(user, ability, target)
        facts.append(f"save d20 {signed(total(save.modifiers))} vs {save.needs}")
    if ability.hit_dice or ability.max_level is not None:
        facts.append(f"level {target.sheet.level}")
    return ", ".join(facts)
