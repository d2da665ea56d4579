"""Areas that stay on the map, such as a web. Each is kept as an effect on its caster."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.core import work
from bot.core.actions.base import Action
from bot.core.dice import Labels
from bot.core.effects.definitions import known_name
from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import BLOW_LABELS, HIT_POINT_BASES, Event
from bot.core.resolve.effects import NoRoomForEffect, apply_effect, make_effect
from bot.core.resolve.saves import roll_save, save_of
from bot.core.space import positions
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.effects import MAX_EFFECTS, EffectSpec, Zone
from bot.core.state.grid import Square, square_name
from bot.core.systems.hit_points.abilities import figures, lasting
from bot.core.systems.hit_points.abilities.affecting import later_save


class ZoneLaid(Event):
    caster: Combatant
    name: str


class ZoneEntered(Event):
    who: Combatant
    name: str


class NewZones(set[tuple[int, str]]):
    """Those laid in this run, by caster and name. Whoever was in them has had their save."""


def lay(fight: Fight, caster: int, ability: Ability, squares: Sequence[Square]) -> None:
    user = fight.stats(caster)
    spec = figures.effect_of(user, ability)
    name = f"{ability.name} at {square_name(squares[len(squares) // 2])}"
    if len(user.who.effects) >= MAX_EFFECTS:
        fight.emit(NoRoomForEffect(user.who, name))
        return
    zone = Zone(
        squares=tuple(squares),
        effect=spec.but(name=known_name(spec.name) or spec.name, rounds=None),
        save=later_save(fight, user, ability),
        save_ends=ability.save_ends,
    )
    effect = make_effect(fight, EffectSpec(name=name, rounds=spec.rounds), user.who)
    effect = effect.but(zone=zone, source=caster, concentration=ability.concentration, public=True)
    fight.put_effect(caster, effect)
    fight.notes(NewZones).add((caster, name))
    fight.emit(ZoneLaid(user.who, name))


def settle(fight: Fight) -> None:
    """Free those who are in no zone now, and catch those who have come into one."""
    if not any(_bears_on_zones(fight, was.who) for was in fight.touched.values()):
        return
    everyone = fight.present()
    zones = [(who, each, each.zone) for who in everyone for each in who.effects if each.zone]
    for who in (each for each in everyone if zones or each.effects):
        work.spend(1 + sum(5 + len(zone.squares) // 20 for _, _, zone in zones))
        around = [(caster, keeper, zone) for caster, keeper, zone in zones if _is_in(who, zone)]
        given = {zone.effect.name for _, _, zone in around}
        fight.lift(who.id, *(e.name for e in who.effects if e.from_zone and e.name not in given))
        was = fight.touched[who.id].who if who.id in fight.touched else who
        for caster, keeper, zone in around:
            if (caster.id, keeper.name) in fight.notes(NewZones):
                if not was.effect(zone.effect.name):
                    _tie_to_zone(fight, who.id, zone)
            elif who.square != was.square and not who.effect(zone.effect.name):
                _enter(fight, who, caster, keeper.name, zone)


def _bears_on_zones(fight: Fight, was: Combatant) -> bool:
    now = fight.table.combatants.get(was.id, was)
    return now.square != was.square or any(each.zone for each in (*was.effects, *now.effects))


def _is_in(who: Combatant, zone: Zone) -> bool:
    return who.square is not None and not positions.footprint(who).isdisjoint(zone.squares)


def _tie_to_zone(fight: Fight, who: int, zone: Zone) -> None:
    """From now on the zone alone says how long their effect lasts."""
    if effect := fight.get(who).effect(zone.effect.name):
        fight.put_effect(who, effect.but(from_zone=True, until=None, concentration=False))


def _enter(fight: Fight, who: Combatant, caster: Combatant, name: str, zone: Zone) -> None:
    if fight.stats(who.id).out:
        return
    if zone.save:
        lasting.queue(fight, SaveAgainstZone(who=who.id, caster=caster.id, name=name))
    else:
        apply_effect(fight, who.id, zone.effect, caster.id)
        _tie_to_zone(fight, who.id, zone)


def end_those_of(fight: Fight, caster: Combatant) -> None:
    """Nothing can keep them once their caster is out of the encounter."""
    fight.lift(caster.id, *(each.name for each in caster.effects if each.zone))


class SaveAgainstZone(Action):
    """It is an action of its own, so that it can wait for a real die."""

    kind = "save against zone"
    bases = HIT_POINT_BASES
    labels: ClassVar[Labels] = BLOW_LABELS

    who: int
    caster: int
    name: str

    def resolve(self, fight: Fight) -> None:
        if not (fight.is_present(self.who) and fight.is_present(self.caster)):
            return
        keeper, victim = fight.get(self.caster).effect(self.name), fight.stats(self.who)
        zone = keeper.zone if keeper else None
        if not (zone and zone.save and _is_in(victim.who, zone)):
            return
        fight.emit(ZoneEntered(victim.who, self.name))
        questions.ask_for_dice(fight, "save", [victim.who])
        save = save_of(victim, zone.save.kind, zone.save.dc, fight.stats(self.caster))
        if not roll_save(fight, replace(save, magical=zone.save.magical)).passed:
            again = zone.save.but(due=fight.after_rounds(1)) if zone.save_ends else None
            apply_effect(fight, self.who, zone.effect, self.caster, again)
            _tie_to_zone(fight, self.who, zone)
