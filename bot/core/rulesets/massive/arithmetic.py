"""The arithmetic of massive attacks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import data
from bot.core.dice import Hand, Roll
from bot.core.rules.checks import Check, modifiers
from bot.core.rules.sizes import Size
from bot.core.state.sheet import Defender, Sheet

THRESHOLD = 25
SIZE_GAP = 2
TUMBLE_DC = 15
DISTANCE = "2d10"
IMPACT = "2d8"
SHIELD_SAVES: dict[str, int] = data.load("materials")["shields"]


_GRIP_RATES = {Defender.ORDINARY: 5, Defender.MASTER: 4, Defender.GUARDING: 6}

Requirement = Literal["damage", "size gap", "size", "melee", "kinetic"]
Stance = Literal["up", "down", "thrown"]


def unmet(
    damage: int,
    attacker: Size,
    target: Size,
    *,
    melee: bool = True,
    kinetic: bool = True,
    smallest: Size = Size.LARGE,
) -> list[Requirement]:
    """Why a blow is not massive. Empty if it is."""
    met: dict[Requirement, bool] = {
        "damage": damage >= THRESHOLD,
        "size gap": attacker.above(target) >= SIZE_GAP,
        "size": attacker.above(smallest) >= 0,
        "melee": melee,
        "kinetic": kinetic,
    }
    return [requirement for requirement in met if not met[requirement]]


def deflected(attack: Check, shield_bonus: int) -> bool:
    """Whether only the shield kept the attack from hitting."""
    return not attack.passed and attack.natural != 1 and attack.margin + shield_bonus >= 0


def shield_save_needed(sheet: Sheet) -> int:
    return sheet.shield_save or SHIELD_SAVES[sheet.shield_material]


def shield_save(roll: Roll, damage: int, needs: int, magic: int = 0) -> Check:
    penalty = -((damage - THRESHOLD) // 4)
    return Check(roll, modifiers((magic, "magic"), (penalty, "the blow")), needs)


def tear_chance(damage: int, defender: Defender) -> int:
    return min(100, 25 + _GRIP_RATES[defender] * (damage - THRESHOLD))


def stay_up_target(damage: int, strength: int) -> int:
    return 4 * strength - 4 * (damage - THRESHOLD)


def stance(roll: int, target: int) -> Stance:
    if roll <= target:
        return "up"
    return "down" if roll - target <= 10 else "thrown"


@dataclass(frozen=True, slots=True)
class ShieldTest:
    save: Check
    chance: int
    grip: Roll | None = None
    distance: Roll | None = None
    direction: Roll | None = None

    @property
    def result(self) -> Literal["kept", "torn", "broken"]:
        if not self.save.passed:
            return "broken"
        return "torn" if self.distance else "kept"


def try_shield(
    hand: Hand, damage: int, needs: int, magic: int = 0, defender: Defender = Defender.ORDINARY
) -> ShieldTest:
    save = shield_save(hand.roll("shield"), damage, needs, magic)
    chance = tear_chance(damage, defender)
    if not save.passed:
        return ShieldTest(save, chance)
    grip = hand.roll("grip", "d100")
    if grip.total > chance:
        return ShieldTest(save, chance, grip)
    anyone = hand.dice.of(None)
    flight = anyone.roll("distance", DISTANCE), anyone.roll("direction", "1d8")
    return ShieldTest(save, chance, grip, *flight)


@dataclass(frozen=True, slots=True)
class Stagger:
    roll: Roll
    target: int
    stance: Stance
    distance: Roll | None
    acrobatics: Roll | None
    prone: bool


def stagger(
    hand: Hand,
    damage: int,
    strength: int,
    acrobatics: int | None = None,
    tumbles: Callable[[], Check] | None = None,
) -> Stagger:
    """Acrobatics is a percentage, unless the game has a check for it, which `tumbles` makes."""
    roll, target = hand.roll("strength", "d100"), stay_up_target(damage, strength)
    result = stance(roll.total, target)
    distance = hand.dice.roll("distance", DISTANCE) if result == "thrown" else None
    if result == "up" or acrobatics is None:
        return Stagger(roll, target, result, distance, None, prone=result != "up")
    if tumbles:
        check = tumbles()
        return Stagger(roll, target, result, distance, check.roll, prone=not check.passed)
    tumble = hand.roll("acrobatics", "d100")
    return Stagger(roll, target, result, distance, tumble, prone=tumble.total > acrobatics)
