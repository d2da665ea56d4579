"""A hit in the weapon's threat range is a critical if a second attack roll hits too."""

from dataclasses import replace

from bot.core.fight.fight import Fight
from bot.core.resolve.blows import DamageBoost, Threatened
from bot.core.rules.traits import CRITICALS, is_immune


def confirm_threat(fight: Fight, boost: DamageBoost) -> None:
    attack, critical, check = boost.attack, boost.blow.weapon.critical, None
    if attack is None or attack.natural < critical.threat:
        return
    if not is_immune(boost.target.sheet.traits, CRITICALS):
        check = replace(attack, roll=fight.dice.roll("confirm", "d20", boost.attacker.who.id))
        if check.passed:
            boost.rolls = critical.multiplier
    fight.emit(Threatened(boost.attacker.who, boost.target.who, check, critical.multiplier))
