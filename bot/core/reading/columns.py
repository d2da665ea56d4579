"""What a roster's headers mean."""

import re

from bot.core.state.creature import SHEET_FIELDS, field_title
from bot.core.words import fold

_SYNONYMS = {
    "name": "name, names, combatant, monster, creature, character, npc, pc, enemy, foe, unit, who,"
    "character name, monster name, creature name, combatant name, npc name, unit name",
    "count": "count, number, no, num, qty, quantity, amount, how many, no appearing",
    "hp": "hp, hps, hit points, hits, health",
    "current_hp": "current hp, hp current, cur hp, hp now, hp left, current hit points",
    "max_hp": "max hp, hp max, maximum hit points, max hit points, total hp",
    "wounds": "wounds",
    "side": "side, team, faction",
    "block": "block",
    "staged": "staged",
    "ac": "armor class",
    "ascending_ac": "aac, ascending ac, ac ascending, asc ac, ac asc, ascending armor class",
    "descending_ac": "dac, descending ac, ac descending, desc ac, ac desc, descending armor class",
    "hit_dice": "hd, hit dice, hit die",
    "level": "lvl, lv, lev, level/hd, hd/level",
    "thac0": "thac0, thaco",
    "attack": "attack bonus, atk bonus, to hit, hit bonus, ab, atk, melee",
    "attacks": "att, at, no of attacks, number of attacks, num attacks",
    "damage": "dmg, dam, dg, damage dice",
    "weapons": "weapon",
    "routines": "routine, attack routine",
    "traits": "trait",
    "morale": "ml",
    "speed": "mv, move, movement",
    "save": "sv, saves, saving throw, saving throws",
    "size": "sz",
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha, chr",
    "fortitude": "fort",
    "reflex": "ref",
    "base_attack": "bab",
}


def _letters(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(header)).replace("armour", "armor")


_MEANINGS = {
    **{_letters(field_title(field)): field for field in SHEET_FIELDS},
    **{_letters(field): field for field in SHEET_FIELDS},
    **{_letters(word): key for key, words in _SYNONYMS.items() for word in words.split(",")},
}
# A sheet's "Initiative" is nearly always a roll or a d20 bonus, where ours is a delay.
del _MEANINGS["initiative"]
del _MEANINGS["abilities"], _MEANINGS["fromclass"], _MEANINGS["fromitsclass"]  # No text form.


def meaning(header: str) -> str | None:
    """Case, spaces and punctuation don't matter, nor does a remark in brackets."""
    header = header[:100]
    return _MEANINGS.get(_letters(header)) or _MEANINGS.get(
        _letters(re.sub(r"\(.*\)|\[.*\]", "", header))
    )


def is_vague(header: str) -> bool:
    """Whether it gives way to a plainer header of the same meaning, as Monster does to Name."""
    return meaning(header) in ("name", "count") and not re.search(
        "name|count|qty|quantity", _letters(header)
    )
