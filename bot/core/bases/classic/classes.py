"""What a class and a level fill in. The figures are in data/classes/classic.toml."""

from typing import Any

from bot.core.bases.classic.figures import SAVES, modifier
from bot.core.rules.classes import Row, average_hp, load_classes
from bot.core.state.sheet import Sheet

CLASSES = load_classes("classic")
MOST_HIT_DICE = 9


def class_figures(sheet: Sheet, row: Row) -> dict[str, Any]:
    dice = min(row["level"], MOST_HIT_DICE)
    hp = average_hp(row["hit_die"], dice, modifier(sheet.constitution))
    figures = {"max_hp": hp + (row["level"] - dice) * row.get("after_ninth", 0), **row["sheet"]}
    figures |= zip(SAVES.values(), row["saves"], strict=True)
    for against_magic in ("wands_save", "spells_save"):
        figures[against_magic] = max(1, figures[against_magic] - modifier(sheet.wisdom))
    if "missile_bonus" in row:
        trained = figures["base_attack"] if sheet.base_attack is None else sheet.base_attack
        figures["ranged"] = trained + modifier(sheet.dexterity) + row["missile_bonus"]
    if "slots" in row:
        figures["slots"] = row["slots"] or [0]
    if "turns_undead" in row:
        figures["turn undead"] = {}
    return figures
