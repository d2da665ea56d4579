"""Riders on a hit, spells that are lost or cut short, and abilities on a sheet."""

from bot.core.effects import conditions as c
from bot.core.effects.definitions import NOTE
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import RuleSet
from bot.core.resolve.aftermath import Departed, Interrupted, Settling
from bot.core.resolve.blows import Struck
from bot.core.resolve.damage import Damage
from bot.core.rules.damage_types import PHYSICAL, DamageType
from bot.core.rules.switches import WHEEL
from bot.core.rules.weapons import Weapon
from bot.core.state.abilities import Ability
from bot.core.systems.hit_points.abilities import lasting, slots, uses, zones
from bot.core.systems.hit_points.abilities.affecting import Casting, has_already, is_plainly_proof
from bot.core.systems.hit_points.abilities.events import AbilityAimed, RiderBegan, SpellLost
from bot.core.systems.hit_points.abilities.shown import ability_text
from bot.core.systems.hit_points.abilities.use import UseAbility, spend
from bot.core.systems.hit_points.abilities.views import usable
from bot.core.systems.hit_points.events import WoundUp
from bot.core.turns.clock import TimePassed, TurnsEnded
from bot.core.views.queries import AbilityOffers, SheetLines
from bot.core.words import fold

RULES = RuleSet("abilities", labels={"rider": None, "rounds": None, "turning": None})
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
        pointless = pointless or is_plainly_proof(ability, target.who)
        if not (pointless or uses.unavailable(fight.table, user, ability)):
            fight.emit(RiderBegan(user.who, ability, target.who))
            Casting(fight, user, ability).ride(target.who)
            uses.spend(fight, user.who.id, ability)


@RULES.after(Interrupted, "always")
def lose_spell(fight: Fight, event: Interrupted) -> None:
    plan = event.who.turn.plan if event.who.turn else None
    if plan and plan.purpose == "spell" and plan.order.kind == UseAbility.kind:
        use = UseAbility.model_validate(plan.order.options)
        for ability in event.who.sheet.abilities:
            if ability.name == use.ability and uses.uses_left(event.who, ability):
                fight.emit(SpellLost(event.who, ability))
                spend(fight, event.who.id, ability, use.slot)


@RULES.after(WoundUp, "always")
def renew_bonus_action(fight: Fight, event: WoundUp) -> None:
    for who in event.members:
        if who.effects:
            fight.lift(who.id, c.BONUS_SPENT, c.SLOT_SPENT)


@RULES.after(AbilityAimed, "always")
def concentrate(fight: Fight, event: AbilityAimed) -> None:
    if event.ability.concentration:
        lasting.begin_concentrating(fight, event.user.id, event.ability)


@RULES.after(AbilityAimed, "always")
def end_what_a_spell_ends(fight: Fight, event: AbilityAimed) -> None:
    for effect in event.user.effects if event.ability.is_spell else ():
        if fight.game.conditions.get(effect.name, NOTE).spells_end_it:
            fight.lift(event.user.id, effect.name)


@RULES.after(AbilityAimed, "always")
def lay_zone(fight: Fight, event: AbilityAimed) -> None:
    if event.ability.lingers and event.squares:
        zones.lay(fight, event.user.id, event.ability, event.squares)


@RULES.before(Damage, "always")
def shake_concentration(fight: Fight, damage: Damage) -> None:
    who, taken = fight.get(damage.target), damage.amount + damage.on_temp_hp
    if who.effect(c.CONCENTRATING) and taken:
        lasting.queue(fight, lasting.KeepConcentration(who=who.id, damage=taken))


@RULES.before(Settling, "always")
def settle_concentration(fight: Fight, settling: Settling) -> None:
    casters = []
    for who, was in fight.touched.items():
        now = fight.table.combatants.get(who, was.who)
        for effect in (*was.who.effects, *now.effects):
            if effect.name == c.CONCENTRATING:
                casters.append(who)
            elif effect.concentration and effect.source:
                casters.append(effect.source)
    for caster in dict.fromkeys(casters):
        lasting.settle_concentration(fight, caster)


@RULES.before(Settling, "always")
def settle_zones(fight: Fight, settling: Settling) -> None:
    if fight.table.grid or fight.start.grid:
        zones.settle(fight)


@RULES.after(Departed, "always")
def take_spell_away(fight: Fight, event: Departed) -> None:
    if event.who.effect(c.CONCENTRATING):
        lasting.end_concentration(fight, event.who.id)
    zones.end_those_of(fight, event.who)


@RULES.after(TurnsEnded, "always")
def save_as_turns_end(fight: Fight, event: TurnsEnded) -> None:
    lasting.call_for_saves(fight, event.members)


@RULES.after(TimePassed, "always")
def save_each_round_on_the_wheel(fight: Fight, event: TimePassed) -> None:
    if fight.rules[WHEEL]:
        lasting.call_for_saves(fight, fight.present(), due_by=event.now)


@RULES.modifies(SheetLines, "always")
def list_on_sheet(sheet: SheetLines) -> None:
    if (who := sheet.stats.who).sheet.slots:
        counts = zip(slots.slots_left(who).items(), who.sheet.slots, strict=True)
        text = ", ".join(f"level {n}: {left} of {most}" for (n, left), most in counts if most)
        sheet.lines.append(("Slots", text))
    sheet.lines += [(a.name, ability_text(sheet.stats, a)) for a in sheet.stats.sheet.abilities]


@RULES.modifies(AbilityOffers, "always")
def offer_on_turn(turn: AbilityOffers) -> None:
    turn.offers += usable(turn.table, turn.stats)
