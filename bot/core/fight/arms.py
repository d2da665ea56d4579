"""Which weapons a combatant strikes with in one action."""

from itertools import cycle, islice
from typing import NamedTuple

from bot.core.fight.hooks import Query
from bot.core.fight.stats import Stats, remembered
from bot.core.rules.checks import total
from bot.core.rules.routines import MAX_ATTACKS, Routine, RoutineAttack, find_weapon
from bot.core.rules.traits import TraitKind
from bot.core.rules.weapons import Weapon
from bot.core.words import fold, listed, match

ITERATIVE_STEP = -5
SNEAKS = (TraitKind.BACKSTAB, TraitKind.SNEAK_ATTACK)
"""Each is chosen by its name, as a routine is, to say that the foe is off guard."""


class UsableAttacks(Query):
    """Those of a routine, or of one weapon's attacks, that its body can still make."""

    stats: Stats
    attacks: tuple[tuple[Weapon, RoutineAttack | None], ...]


class Arms(NamedTuple):
    name: str
    attacks: tuple[tuple[Weapon, RoutineAttack | None], ...]
    """With a single weapon, each is made at the sheet's bonus."""
    sneak: bool = False

    def first_only(self) -> "Arms":
        return Arms(self.attacks[0][0].name, self.attacks[:1], self.sneak)

    @property
    def alternates(self) -> bool:
        return any(part and part.alternate for _, part in self.attacks)

    def made_now(self, stats: Stats) -> list[tuple[Weapon, RoutineAttack | None, str]]:
        """Extra attacks repeat them from the first, and each names the effects that give it."""
        due = stats.who.extra_attack_due
        own = [(w, part, "") for w, part in self.attacks if due or not (part and part.alternate)]
        changes = () if self.name == TraitKind.BACKSTAB else stats.extra_attacks(len(own))
        extra = total(changes)
        if extra <= 0:
            return own[: max(1, len(own) + extra)]
        effects = listed(name for value, name in changes if value > 0)
        repeated = islice(cycle(own), min(extra, MAX_ATTACKS))
        return own + [(weapon, part, effects) for weapon, part, _ in repeated]

    def as_one_weapon(self, stats: Stats) -> Weapon:
        """For timing and closing in: as slow as the slowest, and as short as the shortest."""
        if len(self.attacks) == 1:
            return self.attacks[0][0]
        weapons = [weapon for weapon, _ in self.attacks]
        if all(each is weapons[0] for each in weapons):
            return weapons[0]
        return min(weapons, key=lambda each: each.range or stats.reach(each)).but(
            speed=max(each.speed for each in weapons),
            mobile=all(each.mobile for each in weapons),
            two_handed=any(each.two_handed for each in weapons),
        )


@remembered
def choices(stats: Stats) -> tuple[str, ...]:
    """What `weapon` may name: routines first, then sneaks, then single weapons."""
    routines = (each.name for each in stats.sheet.routines)
    sneaks = (each.kind.value for each in stats.sheet.traits if each.kind in SNEAKS)
    return tuple(dict.fromkeys((*routines, *sneaks, *(w.name for w in stats.weapons), "unarmed")))


def arms_of(stats: Stats, name: str = "") -> Arms:
    """The named routine or weapon. By default the first routine, or else the weapon in hand."""
    return _usable_arms(stats, name) if name else _usual_arms(stats)


@remembered
def _usual_arms(stats: Stats) -> Arms:
    return _usable_arms(stats, "")


def _usable_arms(stats: Stats, name: str) -> Arms:
    """The first attack is kept if none is left, so that the rule which took them can refuse it."""
    arms = _arms(stats, name)
    if arms.sneak:
        return arms
    usable = stats.ask(UsableAttacks(stats, arms.attacks)).attacks
    return arms._replace(attacks=usable or arms.attacks[:1])


def _arms(stats: Stats, name: str) -> Arms:
    routines = stats.sheet.routines
    if name and (routines or stats.sheet.traits):
        name = match(name, {each: each for each in choices(stats)}, f"weapon of {stats.who.name}")
    for routine in routines:
        if not name or fold(routine.name) == fold(name):
            if attacks := _armed(stats, routine):
                return Arms(routine.name, attacks)
            if name:
                stats.weapon(stats.dropped_weapon)  # Refuses, and says why.
    if any(each.kind == name for each in stats.sheet.traits):
        usual = arms_of(stats)
        usual = usual.first_only() if name == TraitKind.BACKSTAB else usual
        return Arms(name, usual.attacks, sneak=True)
    weapon = stats.weapon(name)
    if not stats.sheet.iterative:
        return Arms(weapon.name, ((weapon, None),) * stats.sheet.attacks)
    first = RoutineAttack(weapon=weapon.name, printed=printed_bonus(stats, weapon))
    parts = (first.but(adjust=ITERATIVE_STEP * earlier) for earlier in range(stats.sheet.attacks))
    return Arms(weapon.name, tuple((weapon, part) for part in parts))


def _armed(stats: Stats, routine: Routine) -> tuple[tuple[Weapon, RoutineAttack], ...]:
    """Without the attacks of a weapon that has been dropped."""
    carried, lost = stats.weapons, stats.dropped_weapon
    found = ((find_weapon(each.weapon, carried), each) for each in routine.attacks)
    return tuple((weapon, each) for weapon, each in found if weapon and weapon.name != lost)


def printed_bonus(stats: Stats, weapon: Weapon) -> int | None:
    """For a lone blow, where only a routine says how well the weapon hits."""
    if stats.sheet.attack is not None:
        return None
    attacks = (attack for routine in stats.sheet.routines for attack in _armed(stats, routine))
    return next((part.printed for each, part in attacks if each.name == weapon.name), None)


def usable_choices(stats: Stats) -> list[str]:
    """The choices that need no opening, as a sneak attack does. None while disarmed."""
    if stats.dropped_weapon:
        return []
    return [name for name in choices(stats) if name not in SNEAKS]


def sheathed_weapon(stats: Stats) -> str:
    """The first choice on the sheet, if that is for melee and a shot has taken its place."""
    first = next(iter(usable_choices(stats)), "")
    in_hand, usual = (arms_of(stats, name).as_one_weapon(stats) for name in ("", first))
    return first if usual.melee and not in_hand.melee else ""
