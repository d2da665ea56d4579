"""Riders on a hit, a spell that is lost, and abilities on a sheet."""

from bot.core.fight.fight import Fight
from bot.core.fight.hooks import RuleSet
from bot.core.resolve.aftermath import Interrupted
from bot.core.resolve.blows import Struck
from bot.core.rules.damage_types import PHYSICAL, DamageType
from bot.core.rules.weapons import Weapon
from bot.core.state.abilities import Ability
from bot.core.systems.hit_points.abilities import uses
from bot.core.systems.hit_points.abilities.affecting import Casting, has_already
from bot.core.systems.hit_points.abilities.events import RiderBegan, SpellLost
from bot.core.systems.hit_points.abilities.shown import ability_text
from bot.core.systems.hit_points.abilities.use import UseAbility, spend
from bot.core.systems.hit_points.abilities.views import usable
from bot.core.views.queries import AbilityOffers, SheetLines
from bot.core.words import fold

RULES = RuleSet("abilities", labels={"rider": None, "rounds": None})
ANY_WEAPON = "any"


def names_weapon(name: str, weapon: Weapon) -> bool:
    """`claw` names `claws` and `left claw` too."""
    words = f" {fold(weapon.name)} "
    stem = name.removesuffix("s")
    return name == ANY_WEAPON or any(f" {each} " in words for each in (stem, f"{stem}s"))


def rides_on(ability: Ability, weapon: Weapon) -> bool:
    return any(names_weapon(name, weapon) for name in ability.on_hit)


def _needs_injury(ability: Ability) -> bool:
    """Fire and other energy need only the touch."""
    return ability.damage_type in (None, DamageType.POISON, *PHYSICAL)


@RULES.after(Struck, "always")
def fire_riders(fight: Fight, event: Struck) -> None:
    hit = event.hit
    for ability in () if hit.blow.ability else hit.attacker.sheet.abilities:
        if not rides_on(ability, hit.blow.weapon) or (event.harmless and _needs_injury(ability)):
            continue
        user, target = fight.stats(hit.attacker.who.id), fight.stats(hit.target.who.id)
        out = target.beaten if ability.damage else target.out
        pointless = out or has_already(fight, ability, target.who)
        if not (pointless or uses.unavailable(fight.table, user, ability)):
            fight.emit(RiderBegan(user.who, ability, target.who))
            Casting(fight, user, ability).ride(target.who)
            uses.spend(fight, user.who.id, ability)


@RULES.after(Interrupted, "always")
def lose_spell(fight: Fight, event: Interrupted) -> None:
    plan = event.who.turn.plan if event.who.turn else None
    if plan and plan.purpose == "spell" and plan.order.kind == UseAbility.kind:
        name = UseAbility.model_validate(plan.order.options).ability
        for ability in event.who.sheet.abilities:
            if ability.name == name and ability.uses:
                fight.emit(SpellLost(event.who, ability))
                spend(fight, event.who.id, ability)


@RULES.modifies(SheetLines, "always")
def list_on_sheet(sheet: SheetLines) -> None:
    sheet.lines += [(a.name, ability_text(sheet.stats, a)) for a in sheet.stats.sheet.abilities]


@RULES.modifies(AbilityOffers, "always")
def offer_on_turn(turn: AbilityOffers) -> None:
    turn.offers += usable(turn.table, turn.stats)
