"""Weapons: the catalogue, and made-up ones."""

import re
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field

import data
from bot.core.dice import parse_amount
from bot.core.errors import Refusal
from bot.core.model import Frozen
from bot.core.rules.damage_types import DAMAGE_TYPES, MATERIAL_WORDS, DamageType, read_damage_type
from bot.core.words import fold, one_line, signed

SPEEDS: dict[str, int] = data.load("speeds")["weapons"]
DEFAULT_RANGE = 60
_TYPE_IN_WORDS = re.compile(rf"([^\[]{{1,200}}) ({'|'.join(DAMAGE_TYPES)})(?: damage)?", re.I)


def _checked_amount(text: str) -> str:
    """`7 fire` becomes `7[fire]`."""
    if typed := _TYPE_IN_WORDS.fullmatch(text.strip()):
        amount = f"({typed[1]})" if re.search("[*x×/÷]", typed[1]) else typed[1]
        text = f"{amount}[{typed[2].lower()}]"
    parse_amount(text)
    return text.strip()


Amount = Annotated[str, AfterValidator(_checked_amount)]
"""A number or dice."""


class Critical(Frozen):
    threat: int = Field(default=20, ge=2, le=20)
    """The lowest die that threatens."""
    multiplier: int = Field(default=2, ge=2, le=10)


class ExtraDice(Frozen):
    dice: Amount
    type: DamageType | None = None
    """With none, it is more of the weapon's own."""


class Weapon(Frozen):
    name: str = Field(min_length=1, max_length=40)
    damage: Amount = "1d6"
    complete: bool = False
    """The damage was typed as on a sheet, with Strength already in it."""
    speed: int = Field(default=SPEEDS["medium one-handed"], ge=1, le=100)
    bonus: int = Field(default=0, ge=-100, le=100)
    range: int = Field(default=0, ge=0, le=10_000)
    own_short_range: int = Field(default=0, ge=0, le=10_000)
    """The first figure of `range 80/320`."""
    reach: bool = False
    light: bool = False
    two_handed: bool = False
    natural: bool = False
    mobile: bool = False
    siege: bool = False
    energy: bool = False
    """Not kinetic, so never massive."""
    spell: bool = False
    touch_attack: bool = False
    """It rolls against touch AC."""
    own_type: DamageType | None = None
    own_critical: Critical | None = None
    own_materials: tuple[str, ...] = ()
    """These three are only what was typed. The properties below add what the name implies."""
    extra: tuple[ExtraDice, ...] = Field(default=(), max_length=3)

    @property
    def melee(self) -> bool:
        return not self.range

    @property
    def short_range(self) -> int:
        """How far it goes with no penalty. Unless given, a third of its range."""
        return self.own_short_range or max(5, self.range // 3)

    @property
    def damage_type(self) -> DamageType | None:
        return self.own_type or _implied(self.name)[0]

    @property
    def critical(self) -> Critical:
        return self.own_critical or _implied(self.name)[1]

    @property
    def materials(self) -> tuple[str, ...]:
        return self.own_materials + _implied(self.name)[2]

    @property
    def sort(self) -> str:
        """All that a foe's immunities go by, as in `magic slashing weapons`."""
        return " ".join(filter(None, (*sorted(self.materials), self.damage_type, "weapons")))


def _catalogued(name: str, row: dict[str, Any]) -> Weapon:
    kind = row["class"]
    return Weapon(
        name=name,
        speed=SPEEDS[kind],
        light=kind in ("unarmed", "light one-handed"),
        two_handed="two-handed" in kind or kind in ("short bow", "longbow", "long gun", "crossbow"),
        **{key: value for key, value in row.items() if key in Weapon.model_fields},
    )


_ROWS = data.load("weapons")
CATALOGUE = {name: _catalogued(name, row) for name, row in _ROWS.items()}
UNARMED = CATALOGUE["unarmed"]
PLAIN = Weapon(name="weapon")
_BY_LETTERS = {re.sub(r"[ -]", "", name): weapon for name, weapon in CATALOGUE.items()}

_FLAGS = (
    "reach",
    "light",
    "two_handed",
    "natural",
    "mobile",
    "siege",
    "energy",
    "spell",
    "touch_attack",
)
_POOL = r"\d*d\d+(?:[a-w!]{1,3}[<>=]{0,2}\d+|!|[kd][hl]\b|-[lh]\b)*"
"""With what explodes, keeps or rerolls its dice."""
_ROLL = rf"(?:{_POOL}|(?:max|min)\([^()]*\)|\{{[^{{}}]*\}}k[hl]1?)"
_DAMAGE = re.compile(
    rf"\(?(?<!\w)({_ROLL}(?:\s*[-+−*]\s*(?:{_ROLL}|\d+))*)\)?|\bdamage (\S+)", re.I
)
_TYPE = r"(?: ?\[[a-z]+\])?"
_TYPED_SUM = re.compile(rf"\b\d*d\d+{_TYPE}(?: ?[-+−] ?(?:\d*d)?\d+{_TYPE})*", re.I)
_TWO_RANGES = re.compile(r"\brange\s*(\d{1,5}) ?/ ?(\d{1,5})\b", re.I)
_FIGURE = re.compile(r"\b(speed|range|hit)\s*([-+−]?\d{1,6})\b", re.I)
NATURAL_NAME = re.compile(
    r"\b(bite|claw|tail|horn|gore|sting|hoof|hoove|tusk|talon|beak|tentacle|fist|slam|butt|kick"
    r"|pincer|touch|trample|wing|fang|mandible)s?\b",
    re.I,
)
_NATURAL_TYPES = {
    DamageType.SLASHING: ("claw", "talon", "pincer"),
    DamageType.PIERCING: ("bite", "horn", "gore", "sting", "tusk", "beak", "fang", "mandible"),
}
_CRITICAL = re.compile(
    r"(?:(?<=\s)|/|crit |(?<=\d)(?=[x×]))"
    r"(?:(\d\d?)[-–]20(?:/[x×](\d\d?))?|(?:20/)?[x×](\d\d?))(?=[\s)]|$)",
    re.I,
)
_EXTRA = re.compile(r"\bplus (\d*d\d+(?:[-+]\d+)?|\d+)(?: (?!plus\b)([a-z]+))?", re.I)
_QUALITY = re.compile(rf"\b({'|'.join([*MATERIAL_WORDS, *DAMAGE_TYPES])})\b", re.I)
_PLUS = re.compile(r"^[-+−]\d\b|[-+−]\d$")
_LAST_FLAG = re.compile(rf"\s({'|'.join(_FLAGS).replace('_', '-')}|missile)$", re.I)


def _described(name: str) -> Weapon | None:
    """The catalogue's weapon that a longer name ends with: `silver long sword of kings`."""
    words = _split_flags(fold(name).partition(" of ")[0])[0].replace("-", " ").split()
    endings = ("".join(words[start:]) for start in range(len(words)))
    return next((_BY_LETTERS[each] for each in endings if each in _BY_LETTERS), None)


def _split_flags(text: str) -> tuple[str, list[str]]:
    """The text without the flag words that end it, and those words."""
    text, flags = one_line(text), []
    while found := _LAST_FLAG.search(text):
        text = text[: found.start()]
        flags.append(found[1].lower().replace("-", "_"))
    return text, flags


@lru_cache(maxsize=1024)
def _model(name: str) -> tuple[str, Weapon]:
    """The catalogue's name, if any, and the weapon that a name alone gives: `long sword +1`."""
    plus = _PLUS.search(name)
    bare = name.replace(plus[0], "") if plus else name
    exact = _BY_LETTERS.get(re.sub(r"[ -]", "", fold(bare)))
    model = exact or _described(bare)
    if model is None:
        return "", PLAIN.but(name=name)
    if plus is None:
        return model.name, model if exact else model.but(name=name)
    bonus = int(plus[0].replace("−", "-"))
    magic = f"{model.name if exact else bare.strip()} {signed(bonus)}"
    return model.name, model.but(name=magic, bonus=bonus, damage=f"{model.damage}{bonus:+}")


@lru_cache(maxsize=1024)
def _implied(name: str) -> tuple[DamageType | None, Critical, tuple[str, ...]]:
    """The damage type, critical figures and materials that a name gives."""
    catalogued, model = _model(name)
    # A plain `axe` or `bow` cuts and threatens as the catalogue's first of that family.
    family = (row for each, row in _ROWS.items() if each.split()[-1] in fold(name).split()[-1:])
    row: dict[str, Any] = _ROWS.get(catalogued) or next(family, {})
    kind = DamageType(row["type"]) if row else None
    if not row and (limb := NATURAL_NAME.search(name)):
        kinds = (kind for kind, limbs in _NATURAL_TYPES.items() if limb[1].lower() in limbs)
        kind = next(kinds, DamageType.BLUDGEONING)
    words = [word.lower() for word in _QUALITY.findall(name)]
    materials = [MATERIAL_WORDS[word] for word in words if word in MATERIAL_WORDS]
    if model.bonus > 0 or re.search(r"^\+[1-9]\b|\+[1-9]$", name):
        materials.append("magic")
    critical = Critical(threat=row.get("threat", 20), multiplier=row.get("multiplier", 2))
    return kind, critical, tuple(materials)


def is_catalogued(weapon: Weapon) -> bool:
    return bool(_model(weapon.name)[0])


def _read_details(text: str) -> tuple[str, dict[str, Any]]:
    """What follows the name, less its extra dice, critical figures, type and materials."""
    changes: dict[str, Any] = {}
    if extra := _EXTRA.findall(text):
        changes["extra"] = [
            {"dice": dice, "type": read_damage_type(word) if word else None} for dice, word in extra
        ]
        text = _EXTRA.sub(" ", text)
    if found := _CRITICAL.search(text):
        changes["own_critical"] = {
            "threat": found[1] or 20,
            "multiplier": found[2] or found[3] or 2,
        }
        text = text.replace(found[0], " ", 1)
    for word in map(str.lower, _QUALITY.findall(text)):
        if word in MATERIAL_WORDS:
            changes.setdefault("own_materials", []).append(MATERIAL_WORDS[word])
        elif changes.setdefault("own_type", DAMAGE_TYPES[word]) != DAMAGE_TYPES[word]:
            raise Refusal("A weapon has one damage type. Give another as in plus 1d6 fire.")
    return re.sub(r" +\)", ")", _QUALITY.sub(" ", text)), changes


def _without_brackets(text: str) -> str:
    """`1d8[slashing]+2d6[fire]+3` is `1d8+3 slashing plus 2d6 fire`."""
    found = _TYPED_SUM.search(text)
    if not found or "[" not in found[0]:
        return text
    terms = re.findall(r"([-+−]?[\dd]+)(?:\[([a-z]+)\])?", found[0].lower().replace(" ", ""))
    first = next(word for _, word in terms if word)
    own = "".join(dice for dice, word in terms if word in ("", first))
    extra = (f" plus {dice.lstrip('+')} {word}" for dice, word in terms if word not in ("", first))
    return text.replace(found[0], f"{own} {read_damage_type(first)}{''.join(extra)}", 1)


def read_weapon(text: str) -> Weapon:
    """`long sword`, `scimitar 1d6+2 18-20/x2 hit +1`, or `tail 2d6 plus 1d6 fire speed 6 reach`."""
    text = _without_brackets(text)
    ranges = _TWO_RANGES.search(text)
    text = _TWO_RANGES.sub(r"range \2", text)
    numbers = (_FIGURE, _DAMAGE, _CRITICAL, _EXTRA)
    starts = [found.start() for each in numbers if (found := each.search(text))]
    name_ends = min(starts, default=len(text))
    before_numbers = one_line(text[:name_ends]) if starts else ""
    details, changes = _read_details(f" {text[name_ends:]}")
    text = text[:name_ends] + details
    if ranges:
        if not 0 < int(ranges[1]) <= int(ranges[2]):
            raise Refusal("Give the short range and then the longest, as in range 80/320.")
        changes["own_short_range"] = int(ranges[1])
    for word, number in _FIGURE.findall(text):
        changes["bonus" if word.lower() == "hit" else word.lower()] = int(number.replace("−", "-"))
    text = _FIGURE.sub(" ", text)
    if found := _DAMAGE.search(text):
        changes |= {"damage": found[1] or found[2], "complete": True}
        text = text.replace(found[0], " ", 1)
    name, flags = _split_flags(text)
    # A flag word before the numbers is also part of the name, as in `magic missile 1d6`.
    name = max(name, before_numbers, key=len)
    if fold(name) == "magic" and "missile" in flags:
        name = one_line(text)[: len("magic missile")]
    for flag in flags:
        if flag == "missile":
            changes.setdefault("range", DEFAULT_RANGE)
        else:
            changes[flag] = True
    if not name:
        raise Refusal("Each weapon needs a name, as in claw 1d6.")
    if NATURAL_NAME.fullmatch(name.split()[-1]):
        changes["natural"] = True
    return Weapon.model_validate(_model(name)[1].model_dump() | changes)


def write_weapon(weapon: Weapon) -> str:
    """The text that `read_weapon` turns back into this weapon."""
    model = _model(weapon.name)[1]
    words = [weapon.name]
    if weapon.complete:
        plain_dice = _DAMAGE.fullmatch(weapon.damage)
        words.append(weapon.damage if plain_dice else f"damage {weapon.damage.replace(' ', '')}")
    if critical := weapon.own_critical:
        words.append(write_critical(critical))
    if weapon.speed != model.speed:
        words.append(f"speed {weapon.speed}")
    if weapon.own_short_range:
        words.append(f"range {weapon.own_short_range}/{weapon.range}")
    elif weapon.range != model.range:
        words.append(f"range {weapon.range}")
    qualities = [word for word in (weapon.own_type, *weapon.own_materials) if word]
    if len(words) == 1 and (qualities or _LAST_FLAG.search(weapon.name)):
        words.append(f"speed {weapon.speed}")  # A number marks where the name ends.
    if weapon.bonus != model.bonus:
        words.append(f"hit {signed(weapon.bonus)}")
    words += qualities
    words += [f.replace("_", "-") for f in _FLAGS if getattr(weapon, f) and not getattr(model, f)]
    words += [f"plus {each.dice} {each.type or ''}".strip() for each in weapon.extra]
    return " ".join(words)


def write_critical(critical: Critical) -> str:
    threat = f"{critical.threat}-20/" if critical.threat < 20 else ""
    return f"{threat}x{critical.multiplier}"


def reach_switch(weapon: Weapon) -> str:
    """The name of the switch that would give it reach, if there is one."""
    return str(_ROWS.get(_model(weapon.name)[0], {}).get("may_reach", ""))
