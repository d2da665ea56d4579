"""A combatant's numbers. A field left as None has a default that `Stats` works out."""

import re
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from bot.core.base_game import game_of
from bot.core.errors import Refusal
from bot.core.fields import described as _
from bot.core.model import Frozen
from bot.core.rules.checks import Base
from bot.core.rules.creature_types import CreatureType
from bot.core.rules.routines import MAX_ROUTINES, Routine, find_weapon, read_routines
from bot.core.rules.sizes import Size
from bot.core.rules.traits import MAX_TRAITS, Trait, read_traits
from bot.core.rules.weapons import Amount, Weapon, read_weapon
from bot.core.state.abilities import MAX_ABILITIES, Ability

MAX_HP = 100_000
MAX_WEAPONS = 10
MAX_NOTES = 2000
SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


def _weapon_list(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    texts = re.split(r"[;\n]|,(?![^(){}]*[)}])", value)  # Not at the comma of `max(1d8, 1d6)`.
    return tuple(read_weapon(text) for text in texts if text.strip())


def _trait_list(value: Any) -> Any:
    return read_traits(value) if isinstance(value, str) else value


def _classic_save(title: str) -> Any:
    return _(title, "Classic. Default: as Save, or by level", 1, 40)


def _fifth_save(score: str) -> Any:
    return _bonus(f"{score} save", "Fifth. The whole bonus. Default: the modifier")


def _slot_list(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    counts = re.split(r"[,;/ ]+", value.strip()) if value.strip() else []
    if not all(re.fullmatch("[0-9]{1,2}", count) for count in counts):
        raise Refusal("Give the number of slots at each spell level from 1 up, as in 4, 3, 2.")
    return tuple(map(int, counts))


def _score(title: str) -> Any:
    return _(title, "The score, not the modifier", 1, 999)


def _bonus(title: str, hint: str = "") -> Any:
    return _(title, hint, -100, 100)


Weapons = Annotated[
    tuple[Weapon, ...], BeforeValidator(_weapon_list), Field(max_length=MAX_WEAPONS)
]
Routines = Annotated[tuple[Routine, ...], Field(max_length=MAX_ROUTINES)]
Traits = Annotated[tuple[Trait, ...], BeforeValidator(_trait_list), Field(max_length=MAX_TRAITS)]
Slots = Annotated[
    tuple[Annotated[int, Field(ge=0, le=99)], ...], BeforeValidator(_slot_list), Field(max_length=9)
]
ShieldMaterial = Literal["leather", "metal", "thick wood", "thin wood", "bone"]


class Defender(StrEnum):
    ORDINARY = "ordinary"
    MASTER = "master"
    GUARDING = "master guarding another"


class FromClass(Frozen):
    """What a sheet's class has filled in. `state/classes.py` keeps it."""

    base: Base
    filled: tuple[str, ...] = ()
    declined: tuple[str, ...] = ()
    """What the user took away or set to its default, so that the class leaves it so."""


class Sheet(Frozen):
    max_hp: Annotated[int | None, _("Maximum hp", "Default: 4.5 a level", 1, MAX_HP)] = None
    ac: Annotated[int | None, _bonus("AC", "Ascending, with the shield. Default: 10")] = None
    touch_ac: Annotated[int | None, _bonus("Touch AC", "Default: AC less armour and shield")] = None
    level: Annotated[int, _("Level", "Or whole Hit Dice", 0, 999)] = 1
    character_class: Annotated[
        str, _("Class", "With the level, it fills in what is not given"), Field(max_length=40)
    ] = ""
    from_class: Annotated[FromClass | None, _("From its class")] = None
    size: Annotated[Size, _("Size", "Fine to Colossal")] = Size.MEDIUM
    creature_type: Annotated[CreatureType | None, _("Creature type", "Default: by its name")] = None
    speed: Annotated[int, _("Speed", "Feet in a round of combat", 1, 1000)] = 30
    fly: Annotated[int, _("Flying speed", "Feet in a round. 0 if it can't fly", 0, 1000)] = 0

    strength: Annotated[int, _score("Strength")] = 10
    dexterity: Annotated[int, _score("Dexterity")] = 10
    constitution: Annotated[int, _score("Constitution")] = 10
    intelligence: Annotated[int, _score("Intelligence")] = 10
    wisdom: Annotated[int, _score("Wisdom")] = 10
    charisma: Annotated[int, _score("Charisma")] = 10

    attack: Annotated[int | None, _bonus("Attack", "Whole melee bonus. Default: Strength's")] = None
    ranged: Annotated[int | None, _bonus("Ranged attack", "Default: as melee, by Dexterity")] = None
    damage: Annotated[Amount | None, _("Damage", "First weapon, with Strength: 1d8+2")] = None
    attacks: Annotated[int, _("Attacks", "In one action", 1, 8)] = 1
    iterative: Annotated[bool, _("Iterative", "Each attack is at 5 less than the last")] = False
    weapons: Annotated[Weapons, _("Weapons", "long sword, dagger, tail 2d6 speed 6 natural")] = ()
    routines: Annotated[Routines, _("Routines", "claw, claw, bite at -5; bow +11/+6")] = ()
    traits: Annotated[Traits, _("Traits", "regeneration 3, resist fire 10, DR 10/silver")] = ()
    abilities: Annotated[tuple[Ability, ...], _("Abilities"), Field(max_length=MAX_ABILITIES)] = ()
    slots: Annotated[Slots, _("Spell slots", "At each level from 1 up: 4, 3, 2")] = ()
    morale: Annotated[int | None, _("Morale", "From 2 to 12, which never checks", 2, 12)] = None
    notes: Annotated[str, _("Notes", "Never shown to the table"), Field(max_length=MAX_NOTES)] = ""

    warrior: Annotated[bool, _("Warrior", "Fighter, dwarf, elf or halfling")] = False
    minion: Annotated[bool | None, _("Minion", "Drops at 0 hp. Default: GM's non-warriors")] = None
    armor: Annotated[int | None, _("Armour bonus", "Plate is 6. Default: from AC", 0, 100)] = None
    bracers: Annotated[int, _("Bracers", "Their bonus; does not stack with armour", 0, 100)] = 0
    rings: Annotated[int, _("Rings", "Other magic AC bonuses, shields aside", 0, 100)] = 0
    prot: Annotated[int, _("PROT", "Taken off each blow", 0, 1000)] = 0

    shield: Annotated[int, _("Shield bonus", "Its share of AC; 0 for no shield", 0, 100)] = 0
    shield_material: Annotated[ShieldMaterial, _("Shield material", "Wood, metal…")] = "thick wood"
    shield_magic: Annotated[int, _bonus("Shield magic", "Its plus, for its save")] = 0
    shield_save: Annotated[int | None, _("Shield save", "Default: by material", 1, 40)] = None
    defender: Annotated[Defender, _("Defender", "Ordinary or master")] = Defender.ORDINARY

    save: Annotated[int | None, _("Save", "Classic: vs paralysis. Default: by level", 1, 40)] = None
    breath: Annotated[int | None, _classic_save("Save vs breath")] = None
    death_save: Annotated[int | None, _classic_save("Save vs death")] = None
    wands_save: Annotated[int | None, _classic_save("Save vs wands")] = None
    spells_save: Annotated[int | None, _classic_save("Save vs spells")] = None
    fortitude: Annotated[int | None, _bonus("Fortitude", "d20. Default: by Constitution")] = None
    reflex: Annotated[int | None, _bonus("Reflex", "d20. Default: by Dexterity")] = None
    will: Annotated[int | None, _bonus("Will", "d20. Default: by Wisdom")] = None
    strength_save: Annotated[int | None, _fifth_save("Strength")] = None
    dexterity_save: Annotated[int | None, _fifth_save("Dexterity")] = None
    constitution_save: Annotated[int | None, _fifth_save("Constitution")] = None
    intelligence_save: Annotated[int | None, _fifth_save("Intelligence")] = None
    wisdom_save: Annotated[int | None, _fifth_save("Wisdom")] = None
    charisma_save: Annotated[int | None, _fifth_save("Charisma")] = None
    proficiency: Annotated[
        int | None, _("Proficiency bonus", "Fifth. Default: by level", 0, 20)
    ] = None
    hit_die: Annotated[int | None, _("Hit Die", "Fifth. Its sides. Default: by size", 2, 20)] = None
    own_dice: Annotated[bool, _("Rolls own saves", "Asked for real dice")] = False

    lifting: Annotated[int, _("Lifting", "Strength added by powers", -999, 999)] = 0
    weight: Annotated[Size | None, _("Weight class", "The size it weighs as")] = None
    immune: Annotated[bool, _("Immune", "Intangible, or cannot be knocked back")] = False
    stable: Annotated[bool, _("Stable", "Four legs or a dwarf: +4 to block")] = False
    reaction: Annotated[
        Literal["ask", "dodge", "block"], _("When a body flies at it", "Ask, dodge or block")
    ] = "ask"

    deception: Annotated[int | None, _bonus("Deception", "Default: best modifier + level")] = None
    bluff_defense: Annotated[
        int | None, _("Bluff Defense", "Default: Wisdom or Intelligence + level", 0, 2000)
    ] = None
    mindless: Annotated[bool, _("Mindless", "Cannot be feinted")] = False
    cleave: Annotated[bool, _("Cleave", "Granted by the GM")] = False
    hurler: Annotated[bool, _("Practised hurler", "No −4 to aim a flying foe")] = False

    initiative: Annotated[
        int | None, _bonus("Initiative adjustment", "Negative is quicker. Default: by Dexterity")
    ] = None
    acrobatics: Annotated[int | None, _bonus("Acrobatics", "Percent, or d20 Tumble bonus")] = None
    climb: Annotated[int | None, _("Climb Sheer Surfaces", "Percent", 0, 200)] = None
    base_attack: Annotated[int | None, _bonus("Base attack", "Default: attack less Strength")] = (
        None
    )
    backlash: Annotated[Amount | None, _("Backlash", "Damage to those who strike it in melee")] = (
        None
    )

    @model_validator(mode="before")
    @classmethod
    def _read_routines(cls, values: Any) -> Any:
        """Typed routines are read against the weapons, and may add to them."""
        if not isinstance(values, dict) or not isinstance(values.get("routines"), str):
            return values
        weapons = [*map(Weapon.model_validate, _weapon_list(values.get("weapons", ())))]
        routines = read_routines(values["routines"], weapons)
        return values | {"routines": routines, "weapons": tuple(weapons)}

    @model_validator(mode="after")
    def _routines_are_armed(self) -> Self:
        for routine in self.routines:
            melee = set()
            for attack in routine.attacks:
                weapon = find_weapon(attack.weapon, self.weapons)
                if weapon is None:
                    raise Refusal(
                        f"A routine uses {attack.weapon}, which would not be among the weapons. "
                        "Change the routine too."
                    )
                melee.add(weapon.melee)
            if len(melee) > 1:
                raise Refusal(
                    f"The routine “{routine.name}” mixes melee and missiles. "
                    "Make it two, with a semicolon between."
                )
        return self


FORMS: dict[str, tuple[str, ...]] = {
    "Basics": ("max_hp", "ac", "level", "size", "speed"),
    "Attack": ("weapons", "attack", "damage", "ranged", "attacks"),
    "Kind": ("character_class", "iterative", "creature_type"),
    "Body": ("strength", "dexterity", "constitution", "warrior", "minion"),
    "Mind": ("intelligence", "wisdom", "charisma", "mindless", "bluff_defense"),
    "Armour": ("armor", "bracers", "rings", "prot", "touch_ac"),
    "Shield": ("shield", "shield_material", "shield_magic", "shield_save", "defender"),
    "Saves": ("death_save", "wands_save", "save", "breath", "spells_save"),
    "d20 saves": ("fortitude", "reflex", "will"),
    "Fifth: body": ("strength_save", "dexterity_save", "constitution_save", "hit_die"),
    "Fifth: mind": ("intelligence_save", "wisdom_save", "charisma_save", "proficiency"),
    "Special": ("routines", "traits", "slots", "morale", "notes"),
    "Knock-back": ("lifting", "weight", "immune", "stable", "reaction"),
    "Skills": ("deception", "acrobatics", "climb", "hurler", "cleave"),
    "Other": ("initiative", "base_attack", "backlash", "own_dice", "fly"),
}
"""Every field that can be typed, once and five to a form, which is all that Discord allows."""


def save_fields(base: Base) -> tuple[str, ...]:
    """In the order that the base game prints them."""
    return tuple(game_of(base).saves.values())


def forms_on(base: Base) -> dict[str, tuple[str, ...]]:
    """With those that are most used first."""
    saves = (name for name, fields in FORMS.items() if fields[0] in save_fields(base))
    first = ("Basics", "Attack", "Special", *saves)
    return {name: FORMS[name] for name in (*first, *FORMS)}


def most_attacks(sheet: Sheet) -> int:
    """In one action."""
    if not sheet.routines:
        return sheet.attacks
    return max((sheet.attacks, *(len(each.attacks) for each in sheet.routines)))


def max_hp_of(sheet: Sheet) -> int:
    return sheet.max_hp or max(1, sheet.level * 9 // 2)


def hp_after_edit(hp: int | None, old: Sheet, new: Sheet) -> int:
    """The unhurt stay unhurt, and anyone else keeps their hit points up to the new maximum."""
    if hp is None or hp >= max_hp_of(old):
        return max_hp_of(new)
    return min(hp, max_hp_of(new))
