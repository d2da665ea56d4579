"""What a creature's traits make of one lot of damage, type by type."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.core.base_game import BaseGame
from bot.core.rules.damage_types import DAMAGE_TYPES, PHYSICAL, DamageType
from bot.core.rules.traits import Trait, TraitKind
from bot.core.rules.weapons import Weapon


class Portion(NamedTuple):
    """The part of some damage that is of one type."""

    amount: int
    type: str | None
    qualities: frozenset[str]
    """Its type and materials. Anything typed that no weapon deals counts as magic."""
    physical: bool
    """A weapon's own force, which is all that DR lessens."""


class Defence(NamedTuple):
    trait: Trait
    type: str | None
    before: int
    after: int


def shares(by_type: Sequence[tuple[str, int]], amount: int) -> dict[DamageType, int]:
    """An amount that came of a roll such as `1d8[slashing]+2d6[fire]`, shared among its types.

    Each has its share of the roll, rounded down, and the first takes the remainder.
    """
    rolled: Counter[DamageType] = Counter()
    for word, part in by_type:
        if word in DAMAGE_TYPES:
            rolled[DAMAGE_TYPES[word]] += max(0, part)
    if len(rolled) < 2:
        return dict.fromkeys(rolled, amount)
    if rolled.total() == amount:
        return dict(rolled)
    first, *others = rolled
    parts = {kind: rolled[kind] * amount // max(1, rolled.total()) for kind in others}
    return {first: amount - sum(parts.values())} | parts


def portions(
    amount: int, kind: str, weapon: Weapon | None, extra: Mapping[DamageType, int]
) -> list[Portion]:
    """There are none for falls, collisions and numbers that the GM gives with no type."""
    if weapon is None:
        typed = extra or ({DAMAGE_TYPES[kind]: amount} if kind in DAMAGE_TYPES else {})
        return [Portion(n, each, frozenset((each, "magic")), False) for each, n in typed.items()]
    own = weapon.damage_type
    made_of = frozenset((*weapon.materials, "magic") if weapon.spell else weapon.materials)
    kinetic, left = not (weapon.spell or weapon.energy), amount - sum(extra.values())
    qualities = made_of | {own} if own else made_of
    return [
        Portion(left, own, qualities, kinetic and (own is None or own in PHYSICAL)),
        *(
            # DR comes off a blow once, so off these only where they replace the weapon's own.
            Portion(more, each, made_of | {each}, kinetic and each in PHYSICAL and not left)
            for each, more in extra.items()
        ),
    ]


def _left_by(game: BaseGame, trait: Trait, portion: Portion, amount: int) -> int | None:
    """None if the trait has no bearing on it."""
    named, met = portion.type in trait.words, portion.qualities.intersection(trait.words)
    if portion.physical and portion.type is None:  # Whichever of the three it is.
        named = all(each in trait.words for each in PHYSICAL)
    match trait.kind:
        case TraitKind.IMMUNE if named:
            return 0
        case TraitKind.HARMED_ONLY if not met:
            return 0
        case TraitKind.VULNERABLE if named:
            return game.vulnerable(amount)
        case TraitKind.RESIST if named and portion.qualities.isdisjoint(trait.unless):
            return max(0, amount - trait.amount) if trait.amount else amount // 2
        case TraitKind.REDUCTION if portion.physical:
            bypassed = len(met) == len(trait.words) if trait.needs_all else met
            return None if bypassed else max(0, amount - trait.amount)
    return None


_ORDER = (
    *(TraitKind.IMMUNE, TraitKind.HARMED_ONLY),
    *(TraitKind.REDUCTION, TraitKind.RESIST, TraitKind.VULNERABLE),
)


def defend(game: BaseGame, traits: Sequence[Trait], portion: Portion) -> list[Defence]:
    """Each step that changes it. Of several traits of one kind, only the best counts."""
    steps, amount = [], portion.amount
    for kind in _ORDER:
        of_kind = (each for each in traits if each.kind is kind)
        results = ((_left_by(game, each, portion, amount), each) for each in of_kind)
        bearing = [(left, trait) for left, trait in results if left is not None]
        if bearing and amount:
            left, trait = min(bearing, key=lambda pair: pair[0])
            steps.append(Defence(trait, portion.type, amount, left))
            amount = left
    return steps
