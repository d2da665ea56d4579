"""A block's attacks as the weapons, routines and riders of a sheet."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from bot.core.fields import changed
from bot.core.reading.attacks import (
    DICE,
    UNKNOWN_RANGE,
    Choices,
    PrintedAttack,
    range_as_dice,
    split,
)
from bot.core.reading.powers import AMOUNT, TYPES, clauses_read, read_power
from bot.core.rules.damage_types import DAMAGE_TYPES, PHYSICAL
from bot.core.rules.routines import MAX_ATTACKS, MAX_ROUTINES, Routine, RoutineAttack, default_name
from bot.core.rules.weapons import (
    DEFAULT_RANGE,
    NATURAL_NAME,
    Critical,
    Weapon,
    is_catalogued,
    read_weapon,
)
from bot.core.state.abilities import Ability
from bot.core.state.sheet import MAX_WEAPONS
from bot.core.words import clip, fold

_CRITICAL = re.compile(
    r"(?:[/,;] ?|\bcrit )(?:crit )?(?:(1\d) ?- ?20(?: ?/? ?[x×]? ?([2-6])\b)?"
    r"|(?:20 ?/ ?)?[x×] ?([2-6])|([2-6])$|(?<=\d/)20\b)",
    re.I,
)
CONDITIONAL = re.compile(r",? \(?(?:if|when|while|unless|against|vs|versus|to|on|at the)\b", re.I)
"""After extra damage, words by which not every hit deals it."""
_EXTRA = re.compile(
    rf"(?:\b(?:plus|and) ({AMOUNT})|\+ ?(\d{{1,3}}d\d{{1,3}}))"
    rf"(?: points? of)?(?: ({TYPES})\b(?: energy)?(?: damage)?|(?= plus| and|$))(?! ?/)",
    re.I,
)
_OWN_TYPE = re.compile(
    rf"(?: points? of)? ({TYPES})\b(?<!poison)(?: damage)?| (poison) damage", re.I
)
_FIXED = re.compile(rf"\d{{1,3}}(?= (?:{TYPES}|nonlethal)\b)", re.I)
_NOT_HIT_POINTS = re.compile(
    r" (?:points of )?(?:str|dex|con|int|wis|cha)(?:\b|ength|terity|stit|dom|ris|ell)", re.I
)
_MISSILE = re.compile(r"\b(?:rock|boulder|thrown|hurled|bow|tail spike)\b", re.I)
_NOT_AN_ATTACK = re.compile(r"(?:none|nil|n/a|-+|see (?:below|text)|but .*|each)?", re.I)
_RIDER_BEGINS = r"\+(?! ?\d+\b)|\b(?:plus|and)\b|&"
_FOLLOWS_A_HIT = re.compile(r"\b(?:hug|defensive)\b|/ ?(?:round|rd)\b", re.I)
MOST_PLAIN_ATTACKS = 8


@dataclass(slots=True)
class PrintedArms:
    modern: bool = False
    """A weapon's critical is as printed, and every attack should have a bonus."""
    of_character: bool = False
    """What a weapon does not give is the catalogue's, and the bonus may come from a class."""
    unused: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    weapons: dict[Weapon, Weapon] = field(default_factory=dict)
    """Each as it was read, and then under a name of its own."""
    weapon_names: dict[str, str] = field(default_factory=dict)
    """By the attack's name as printed."""
    routines: list[list[RoutineAttack]] = field(default_factory=list)
    riders: dict[str, list[str]] = field(default_factory=dict)
    """The weapons that carry each."""
    powers: list[Ability] = field(default_factory=list)
    understood: list[str] = field(default_factory=list)
    """The text that the powers were read from."""

    printed: list[str] = field(default_factory=list)
    """The words that a block may have used for each weapon: its count, name and types."""

    def add_power(self, power: Ability | None, text: str) -> None:
        if power:
            self.powers.append(power)
            has_figures = power.save or power.effect
            self.understood += [power.name, *(clauses_read(text) if has_figures else ())]
            self.understood += ["recharge"] if power.recharge else []

    def take(self, choices: Choices) -> None:
        for attacks in choices:
            blows: dict[bool, list[RoutineAttack]] = {}
            for attack in attacks:
                self.warnings += [attack.doubt] if attack.doubt else []
                self.unused += [f"{attack.name}: {attack.remark}"] if attack.remark else []
                if weapon := self._carried(attack):
                    own = split(f"_ {attack.name} {attack.damage}", _RIDER_BEGINS)[0]
                    if _FOLLOWS_A_HIT.search(own) and blows:
                        self.warnings.append(f"Its {weapon.name} is left out of the routine.")
                    else:
                        blows.setdefault(weapon.melee, []).extend(_blows(attack, weapon))
            if len(blows) > 1:
                self.warnings.append("A routine mixes melee and missiles, so I made it two.")
            for routine in blows.values():
                if len(routine) > MAX_ATTACKS:
                    self.warnings.append(f"I kept {MAX_ATTACKS} of its {len(routine)} attacks.")
                if routine and routine[:MAX_ATTACKS] not in self.routines:
                    self.routines.append(routine[:MAX_ATTACKS])

    def _carried(self, attack: PrintedAttack) -> Weapon | None:
        """None for an attack that is no blow, such as a gaze."""
        printed = f"{attack.name} {attack.damage}".strip()
        if _NOT_AN_ATTACK.fullmatch(attack.name) and not attack.damage and attack.name:
            return None
        if "breath" in attack.name.lower() and not attack.bonuses:
            dice = DICE.search(attack.damage)
            power = read_power("breath", f"{_as_dice(dice)} damage") if dice else None
            self.add_power(power, printed)
            self.warnings += [] if power else ["Its breath has no damage, so it is a note."]
            self.unused.append(printed)
            return None
        modern = bool(_CRITICAL.search(attack.damage)) if self.of_character else self.modern
        weapon, rest, has_damage = _weapon(attack.name, attack.damage, attack.range, modern)
        if self.of_character and not attack.bonuses and _has_catalogue_dice(weapon, attack.damage):
            weapon = read_weapon(weapon.name)  # So that Strength and its magic are added.
        if not weapon.melee:
            weapon = weapon.but(own_short_range=attack.short_range)
        if not has_damage:
            if attack.bonuses or (rest and NATURAL_NAME.search(attack.name) and "see" not in rest):
                weapon = weapon.but(damage="0", complete=True)
                self.warnings.append(f"I found no damage to hit points for its {weapon.name}.")
                rest = f"plus {rest.removeprefix('plus ')}" if rest else ""
            elif not (is_catalogued(weapon) or re.match(r"weapon\b", weapon.name, re.I)):
                self.warnings.append(f"“{clip(attack.name, 40)}” has no damage, so it is a note.")
                self.unused.append(printed)
                return None
            elif not self.of_character:
                self.warnings.append(f"{weapon.name} has no damage, so I gave it {weapon.damage}.")
        if attack.touch:
            weapon = weapon.but(touch_attack=True)
        if weapon not in self.weapons:
            if len(self.weapons) == MAX_WEAPONS:
                self.warnings.append(f"A sheet has {MAX_WEAPONS} weapons. The rest are notes.")
                self.unused.append(printed)
                return None
            self.weapons[weapon] = _renamed(weapon, [*self.weapons.values()])
        weapon = self.weapons[weapon]
        self.weapon_names[attack.name] = weapon.name
        types = {weapon.damage_type, *(each.type for each in weapon.extra)}
        self.printed.append(f"{attack.count} {clip(attack.name, 36)}")
        self.printed += [word for word, kind in DAMAGE_TYPES.items() if kind in types]
        self._take_rest(weapon.name, rest)
        if self.modern and not (attack.bonuses or self.of_character):
            self.warnings.append(f"{weapon.name} has no attack bonus of its own.")
        return weapon

    def _take_rest(self, weapon: str, rest: str) -> None:
        if not rest or rest.lower() == weapon.lower():
            return
        self.unused.append(f"{weapon}: {rest}")
        first, *riders = split(f"_ {rest}", _RIDER_BEGINS)
        if re.search(r"\dd\d|^_ (?:or|/) ?\d", first):
            self.warnings.append(f"{weapon} has more than one damage. I took the first.")
        for rider in riders:
            # The table sees a rider's name, so its figures stay in the notes.
            words = re.split(r"[(\[,;]", rider)[0].lower().strip(" .").split()
            name = " ".join(word for word in words if not re.search(r"[\d/]", word))
            if name and weapon not in self.riders.setdefault(name, []):
                self.riders[name].append(weapon)

    def numbers(self) -> dict[str, Any]:
        """The sheet's fields. A routine is kept only where a number of attacks can't say it."""
        weapons = {each.name: each for each in self.weapons.values()}
        if not self.routines:
            return {}
        routines = sorted(
            self.routines, key=lambda each: all(weapons[a.weapon].damage == "0" for a in each)
        )
        numbers: dict[str, Any] = {}
        bonuses: dict[str, int] = {}
        for blow in (blow for routine in routines for blow in routine):
            if blow.printed is not None and blow.weapon not in bonuses:
                weapon, bonuses[blow.weapon] = weapons[blow.weapon], blow.printed
                usual = numbers.setdefault("attack" if weapon.melee else "ranged", blow.printed)
                weapons[blow.weapon] = changed(weapon, {"bonus": blow.printed - usual})
        first = routines[0]
        numbers["weapons"] = (weapons.pop(first[0].weapon), *weapons.values())
        alike = all(len(set(each)) == 1 and len(each) == len(first) for each in routines)
        if self.of_character and all(len(each) == 1 for each in routines):
            return numbers  # Its class says how many attacks it makes.
        if alike and len(first) <= MOST_PLAIN_ATTACKS and not bonuses:
            return numbers | {"attacks": len(first)}
        if len(routines) > MAX_ROUTINES:
            routines = [first, *(each for each in routines[1:] if len(each) > 1)]
        if len(routines) > MAX_ROUTINES:
            self.warnings.append(f"I kept {MAX_ROUTINES} of its {len(routines)} routines.")
        named: dict[str, Routine] = {}
        for attacks in routines[:MAX_ROUTINES]:
            name = default_name(attacks)
            name = f"{clip(name, 36)} {len(named) + 1}" if name in named else name
            named[name] = Routine(name=name, attacks=tuple(attacks))
        return numbers | {"routines": tuple(named.values())}


def _has_catalogue_dice(weapon: Weapon, damage: str) -> bool:
    return is_catalogued(weapon) and damage == read_weapon(weapon.name).damage.partition("+")[0]


def _renamed(weapon: Weapon, others: list[Weapon]) -> Weapon:
    """A second `bite` is `bite 2`, and keeps what its name implied."""
    taken, name, number = {fold(each.name) for each in others}, weapon.name, 1
    while fold(name) in taken:
        number += 1
        name = f"{clip(weapon.name, 37)} {number}"
    renamed = weapon.but(name=name)
    if (renamed.damage_type, renamed.critical) == (weapon.damage_type, weapon.critical):
        return renamed
    return renamed.but(own_type=weapon.damage_type, own_critical=weapon.critical)


def _blows(attack: PrintedAttack, weapon: Weapon) -> list[RoutineAttack]:
    bonuses: tuple[int | None, ...] = attack.bonuses or (None,)
    # `2 claws +9/+9` prints each blow's bonus, where `2 swords +9/+4` is two blows with each.
    blow_count = 1 if len(bonuses) == attack.count and len(set(bonuses)) == 1 else attack.count
    blows = [RoutineAttack(weapon=weapon.name, printed=each) for each in bonuses] * blow_count
    return [*blows[:-1], blows[-1].but(alternate=True)] if attack.alternate else blows


def _as_dice(found: re.Match[str]) -> str:
    dice = (range_as_dice(int(found[1]), int(found[2])) or "") if found[1] else found[0]
    dice = re.sub("[x×]", "*", dice.lower().replace(" ", ""))
    return f"{dice}+{found[3]}" if dice and found[3] else dice


@lru_cache(maxsize=1024)
def _weapon(name: str, text: str, reach: int | None, modern: bool) -> tuple[Weapon, str, bool]:
    """The weapon, what is left of the text of its damage, and whether that gave any."""
    name = re.sub(r"^(?:by|mwk|masterwork) |[,;:]", "", name, flags=re.I).strip()
    name = name.lower() if modern else name
    weapon = read_weapon(clip(name if re.search(r"[^\W\d_]", name) else "weapon", 36))
    changes: dict[str, Any] = {"natural": True} if NATURAL_NAME.search(name) else {}
    if reach == UNKNOWN_RANGE or (reach is None and _MISSILE.search(name)):
        reach = weapon.range or DEFAULT_RANGE
    changes["range"] = weapon.range if reach is None else reach
    critical = Critical() if modern else weapon.critical
    if modern and (found := _CRITICAL.search(text)):
        times = found[2] or found[3] or found[4] or 2
        critical = Critical(threat=int(found[1] or 20), multiplier=int(times))
        text = text.replace(found[0], "", 1)
    if critical != weapon.critical:
        changes["own_critical"] = critical
    extras = [each for each in _EXTRA.finditer(text) if each.start() and (each[1] or each[3])]
    extras = [each for each in extras if not CONDITIONAL.match(text, each.end())][:3]
    changes["extra"] = [
        {
            "dice": (each[1] or each[2]).replace(" ", ""),
            "type": DAMAGE_TYPES.get(fold(each[3] or "")),
        }
        for each in extras
    ]
    for each in extras:
        text = text.replace(each[0], "", 1)
    text = text.strip()
    fixed, found = _FIXED.match(text), DICE.search(text)
    dice = fixed[0] if fixed else _as_dice(found) if found else ""
    found = fixed or found
    if found and (_NOT_HIT_POINTS.match(text, found.end()) or "plus" in text[: found.start()]):
        dice = ""
    if found and dice:
        changes |= {"damage": dice, "complete": True}
        typed = _OWN_TYPE.match(text, found.end())
        if typed and (kind := DAMAGE_TYPES[fold(typed[1] or typed[2])]) != weapon.damage_type:
            changes |= {"own_type": kind, "energy": kind not in PHYSICAL}
        text = text[: found.start()] + text[(typed or found).end() :]
    return changed(weapon, changes), " ".join(text.strip(" ,.").split()), bool(dice)
