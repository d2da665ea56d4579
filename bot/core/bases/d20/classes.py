"""What a class and a level fill in. The figures are in data/classes/d20.toml."""

from typing import Any

from bot.core.rules.checks import d20_modifier
from bot.core.rules.classes import Row, average_hp, load_classes
from bot.core.state.sheet import Sheet

CLASSES = load_classes("d20")
MOST_ATTACKS = 4
_SAVE_SCORES = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}


def class_figures(sheet: Sheet, row: Row) -> dict[str, Any]:
    def modifier(score: str) -> int:
        return d20_modifier(getattr(sheet, score))

    level, die, constitution = row["level"], row["hit_die"], modifier("constitution")
    base_attack = level * row["attack"] // 4 if sheet.base_attack is None else sheet.base_attack
    figures = {
        "max_hp": max(1, die + constitution) + average_hp(die, level - 1, constitution),
        "base_attack": base_attack,
        **row["sheet"],
    }
    if further := max(0, base_attack - 1) // 5:
        figures |= {"attacks": min(MOST_ATTACKS, 1 + further), "iterative": True}
    added = max(0, modifier(row["saves_add"])) if "saves_add" in row else 0
    for save, score in _SAVE_SCORES.items():
        base_save = 2 + level // 2 if save in row["good_saves"] else level // 3
        figures[save] = base_save + modifier(score) + added
    if "slots" in row:
        figures["slots"] = [
            count + row.get("domain_spells", 0) + _bonus_spells(modifier(row["casts_by"]), number)
            for number, count in enumerate(row["slots"], 1)
        ] or [0]
    if "turns_undead" in row and (uses := 3 + modifier("charisma")) > 0:
        figures["turn undead"] = {"uses": uses}
        if "turns_as_level" in row:
            figures["turn undead"]["caster_level"] = level + row["turns_as_level"]
    return figures


def _bonus_spells(modifier: int, spell_level: int) -> int:
    return 0 if modifier < spell_level else 1 + (modifier - spell_level) // 4
