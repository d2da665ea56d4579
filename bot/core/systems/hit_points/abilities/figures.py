"""An ability's numbers for the combatant who uses it."""

from bot.core.errors import Refusal
from bot.core.fight.stats import Stats
from bot.core.rules import initiative
from bot.core.rules.scaling import at_level
from bot.core.state.abilities import OWN_HP, Ability
from bot.core.state.combatant import Combatant
from bot.core.state.effects import EffectSpec
from bot.core.systems.hit_points.abilities.events import CasterLevel
from bot.core.words import fold, match

MAX_MISSILES = 20


def ability_named(who: Combatant, typed: str) -> Ability:
    if not who.sheet.abilities:
        raise Refusal(f"{who.name} has no abilities. Give it one with /ability add.")
    return match(typed, {each.name: each for each in who.sheet.abilities}, f"ability of {who.name}")


def is_on_sheet(who: Combatant, typed: str) -> bool:
    return any(fold(each.name).startswith(fold(typed)) for each in who.sheet.abilities)


def caster_level(user: Stats, ability: Ability) -> int:
    if ability.caster_level:
        return ability.caster_level
    level = max(1, user.sheet.level)
    return user.ask(CasterLevel(user, level)).level if ability.is_spell else level


def scaled(user: Stats, ability: Ability, text: str) -> str:
    """One of the ability's amounts as a plain number or dice."""
    if text == OWN_HP:
        return str(max(0, user.hp_in_all))
    return at_level(text, caster_level(user, ability), user.casting_modifier)


def amount(user: Stats, ability: Ability) -> str:
    """Its damage or healing, if it has either."""
    return scaled(user, ability, ability.damage or ability.healing or "")


def effect_of(user: Stats, ability: Ability) -> EffectSpec:
    """Its effect, with plain numbers or dice for what grows with level."""
    assert ability.effect
    spec = ability.effect
    return spec.but(
        rounds=scaled(user, ability, ability.lasts) if ability.lasts else spec.rounds,
        temp_hp=spec.temp_hp and scaled(user, ability, spec.temp_hp),
    )


def most_targets(user: Stats, ability: Ability) -> int | None:
    """None is as many as it catches."""
    if ability.missiles:
        return min(MAX_MISSILES, int(scaled(user, ability, ability.missiles)))
    if ability.targets:
        return int(scaled(user, ability, ability.targets))
    only_a_name = ability.needs_ruling and not (ability.attack or ability.save)
    return None if ability.area or ability.hit_dice or only_a_name else 1


def save_dc(user: Stats, ability: Ability) -> int:
    return ability.dc or user.game.ability_dc(user, ability)


def speed(ability: Ability) -> int:
    usual = initiative.spell_speed(ability.level) if ability.is_spell else initiative.OTHER
    return ability.speed or usual
