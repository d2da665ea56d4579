"""Agrippa's behemoths: building one, hurting one, climbing one, and its slam and sweep."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import data
from bot.core.rules.checks import Check, d20_modifier
from bot.core.rules.sizes import Size
from bot.core.state.behemoth import MAX_HEIGHT, Casting

_DATA = data.load("behemoths")
HIT_DICE: dict[str, list[int]] = _DATA["hit_dice"]
IMMUNE_TYPES: list[str] = _DATA["immune"]
WEAK_SPOTS: list[str] = _DATA["weak_spots"]
ARMLESS_ATTACKS = frozenset(_DATA["armless_attacks"])
DEFAULT_WEAPON = "blow"
MIN_HIT_DICE = 4
DEFAULT_CONSTITUTION = 16
ABILITY_DICE = "6d6kh4"
DAZE_ROUNDS = "1d4"
TOPPLE_ROUNDS = "1d4"
DISABLED, SEVERED = 2, 3
"""The wounds that do that to a limb."""
CLIMB_ROUNDS = "1d2+2"
CLIMB_FEET, FAST_CLIMB_FEET = 5, 10
SLAM_RECHARGE_ROUNDS = 3

SweepMethod = Literal["attack", "stun", "reflex", "dexterity"]
_QUARTERS = {"none": 0, "half": 2, "three quarters": 3, "full": 4}


@dataclass(frozen=True, slots=True)
class Scale:
    pools: int
    radius: int
    save: int
    prone: str
    torso: int
    head: int
    damage: str


def scale(size: Size) -> Scale:
    """Anything under Large is treated as Large, since a breach warns and does not block."""
    return Scale(**_DATA["sizes"].get(size, _DATA["sizes"]["large"]))


def type_by_name(folded_name: str) -> str:
    """By the noun that ends the name: a stone giant is humanoid, and a giant rat is a beast."""
    words = " ".join(re.findall("[a-z]+", re.split("[,(]", folded_name)[0])).removesuffix("s")
    nouns = {kind: kind for kind in HIT_DICE} | _DATA["nouns"]
    return next((nouns[noun] for noun in nouns if f" {words}".endswith(f" {noun}")), "beast")


def rescaled(height: int, old: Scale, new: Scale) -> int:
    """The same place on a body of another size, to the nearest 5 ft."""
    if height <= old.torso:
        feet = height * new.torso / old.torso
    else:
        feet = new.torso + (height - old.torso) * (new.head - new.torso) / (old.head - old.torso)
    return min(MAX_HEIGHT, 5 * round(feet / 5))


def score_breaches(scores: Sequence[int]) -> list[str]:
    """Scores are in the order Strength, Dexterity, Constitution, then the mental three."""
    tests = (
        (scores[0] >= 13, "Strength should be at least 13"),
        (sum(score >= 16 for score in scores[:3]) >= 2, "two physical scores should be 16 or more"),
        (sum(score < 7 for score in scores) <= 1, "only one score should be under 7"),
    )
    return [reason for passed, reason in tests if not passed]


def arranged(rolls: Sequence[int]) -> list[int]:
    """The best two rolls go to Strength and Constitution, the rest in the order rolled."""
    rest = list(rolls)
    strength, constitution = (rest.pop(rest.index(max(rest))) for _ in range(2))
    return [strength, rest[0], constitution, *rest[1:]]


def caster_level(pseudo_level: int, casting: Casting) -> int:
    return pseudo_level * _QUARTERS[casting] // 4


def threshold(constitution: int, hit_dice: int, ascending_ac: int) -> int:
    """As a character's is worked out."""
    return max(1, constitution + hit_dice + ascending_ac - 10)


def threshold_of_limb(whole: int) -> int:
    """One blow of the whole threshold severs a limb."""
    return max(1, whole // SEVERED)


def size_modifier(attacker: Size, target: Size) -> int:
    gap = target.above(attacker)
    step: int = _DATA["size_gap"][min(abs(gap), 5)]
    return step if gap > 0 else -step


def has_limb_wounds(size: Size) -> bool:
    return size.above(Size.LARGE) > 0


def limb_state(wounds: int) -> str:
    return ("sound", "wounded", "disabled", "severed")[min(wounds, SEVERED)]


def fifth(damage: int) -> int:
    return max(1, damage // 5) if damage else 0


def drain_pools(
    hp: int, spare_pools: int, pool_size: int, damage: int, overflow: bool
) -> tuple[int, int]:
    """The hit points and spare pools that are left."""
    hp -= damage
    while hp <= 0 and spare_pools:
        hp, spare_pools = pool_size + (hp if overflow else 0), spare_pools - 1
    return max(0, hp), spare_pools


def climb_chance(skill: int, strength: int) -> int:
    return skill - 2 * max(0, strength - 10)


def climb_speed(grapple_margin: int | None, skill_margin: int | None) -> int:
    """Feet a round, given the margin of each roll that passed. 0 if neither did."""
    if grapple_margin is None and skill_margin is None:
        return 0
    doubled = (grapple_margin or 0) >= 5 or (skill_margin or 0) >= 25
    return FAST_CLIMB_FEET if doubled else CLIMB_FEET


def wins_grapple(climber: Check, host: Check) -> bool | None:
    """A tie goes to the higher modifier. None means roll again."""
    ours, theirs = ((side.total, side.total - side.natural) for side in (climber, host))
    return None if ours == theirs else ours > theirs


def sweep_dc(method: SweepMethod, strength: int, base_attack: int, level: int) -> int:
    if method == "reflex":
        return 10 + d20_modifier(strength) + base_attack
    proficiency = 2 + max(0, level - 1) // 4
    return 8 + d20_modifier(strength) + proficiency


def cone(body: int, rows: int, facing: tuple[int, int]) -> set[tuple[int, int]]:
    """The squares swept, relative to the top left square of a body so many squares wide."""
    east, south = facing
    squares = set()
    for row in range(rows):
        ahead = body + row if east + south > 0 else -1 - row
        for across in range(-row, body + row):
            squares.add((ahead, across) if east else (across, ahead))
    return squares
