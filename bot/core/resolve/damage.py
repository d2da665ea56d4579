"""All damage goes through `deal`."""

from collections.abc import Sequence
from math import inf

from bot.core.effects import conditions as c
from bot.core.effects.definitions import DEFINITIONS
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event, Intent, Query
from bot.core.fight.stats import Stats
from bot.core.resolve.blows import Hit
from bot.core.resolve.defences import Defence, defend, portions, shares
from bot.core.resolve.effects import end_effects
from bot.core.rules.checks import Modifiers
from bot.core.rules.switches import ONE_WOUND
from bot.core.rules.traits import Trait
from bot.core.rules.weapons import Weapon
from bot.core.state.combatant import Combatant

WEAPON = "weapon"
IMPACT = "impact"
"""Being thrown against something by a massive blow."""
COLLISION = "collision"
FALL = "fall"
UNTYPED = "untyped"
EXACT = "exact"
"""A cost, or a number that the GM gives. Nothing reduces it, unless its roll names a type."""

_STOPPED_BY_PROT = (WEAPON, IMPACT)


class Damage(Intent):
    target: int
    amount: int
    type: str = UNTYPED
    hit: Hit | None = None
    """The blow that deals it, if one does."""
    by_type: Sequence[tuple[str, int]] = ()
    """With no blow, the types that its roll named."""
    explain: bool = False
    """Rule sets report even that nothing follows, and judge a stand-in too."""
    absorbed: bool = False
    """A rule set has taken it off something other than hit points."""
    from_fall: int = 0
    """The part of a collision's damage that is due to falling."""
    harmed_by: frozenset[str] = frozenset()
    """The types and materials that got past the traits of a target that has any."""
    on_temp_hp: int = 0
    """The part that temporary hit points took, which is no longer in `amount`."""


class Defended(Event):
    who: Combatant
    steps: Sequence[Defence]
    weapon: Weapon | None


class TempHpLost(Event):
    before: Combatant
    after: Combatant


class Protected(Event):
    who: Combatant
    damage: Damage
    rolled: int
    prot: int


class Damaged(Event):
    before: Combatant
    after: Combatant
    damage: Damage


class Felled(Event):
    who: Combatant
    condition: str
    """Dead, down or unconscious."""


class WoundThreshold(Query):
    """The damage that causes one wound, for those who take wounds."""

    stats: Stats
    terms: Modifiers = ()
    limbs: bool = False
    """Only its limbs take wounds."""
    death: int = 0
    """How far below 0 hp it dies."""


def deal(fight: Fight, damage: Damage) -> None:
    before = fight.stats(damage.target)
    victim = damage.hit.target if damage.hit else before
    if traits := victim.traits:
        _apply_traits(fight, damage, traits)
    prot = victim.sheet.prot
    if prot and damage.type in _STOPPED_BY_PROT:
        fight.emit(Protected(before.who, damage, damage.amount, prot))
        damage.amount = max(0, damage.amount - prot)
    fight.propose(damage)
    if not damage.absorbed:
        spend_temp_hp(fight, damage)
        body = fight.get(damage.target)
        if body.hp is not None:
            fight.update(body.id, hp=body.hp - damage.amount)
        fight.emit(Damaged(body, fight.get(body.id), damage))
    if before.who.effects and (damage.amount or damage.on_temp_hp):
        end_effects(fight, damage.target, "hurt")
    after = fight.stats(damage.target)
    for name in after.conditions if after.out else ():
        if name in c.OUT and name not in before.conditions:
            fight.emit(Felled(after.who, name))
            return


def _apply_traits(fight: Fight, damage: Damage, traits: Sequence[Trait]) -> None:
    hit, steps = damage.hit, []
    weapon, extra = (
        (hit.blow.weapon, hit.extra) if hit else (None, shares(damage.by_type, damage.amount))
    )
    for portion in portions(damage.amount, damage.type, weapon, extra):
        taken = defend(fight.game, traits, portion)
        left = taken[-1].after if taken else portion.amount
        damage.amount += left - portion.amount
        if left:
            damage.harmed_by |= portion.qualities
        steps += taken
    if steps:
        fight.emit(Defended(fight.get(damage.target), steps, weapon))


def spend_temp_hp(fight: Fight, damage: Damage) -> None:
    """Temporary hit points go first, starting with those that will run out soonest."""
    who = fight.get(damage.target)
    if not (who.effects and who.temp_hp and damage.amount):
        return
    for effect in sorted(who.effects, key=lambda each: each.until or inf):
        if effect.temp_hp:
            taken = min(effect.temp_hp, damage.amount)
            damage.amount, damage.on_temp_hp = damage.amount - taken, damage.on_temp_hp + taken
            left = effect.but(temp_hp=effect.temp_hp - taken)
            fight.put_effect(who.id, left)
            if not (left.has_figures or left.name in DEFINITIONS):
                fight.lift(who.id, left.name)
    fight.emit(TempHpLost(who, fight.get(who.id)))


def wounds_from(stats: Stats, damage: int, threshold: int) -> int:
    count = damage // max(1, threshold)
    return min(count, 1) if stats.rules[ONE_WOUND] else count
