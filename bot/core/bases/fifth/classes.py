"""What a class and a level fill in. The figures are in data/classes/fifth.toml."""

from typing import Any

from bot.core.bases.fifth.figures import BASE_DC, proficiency_at
from bot.core.rules.checks import d20_modifier
from bot.core.rules.classes import Row, load_classes
from bot.core.state.sheet import SCORES, Sheet

CLASSES = load_classes("fifth")


def class_figures(sheet: Sheet, row: Row) -> dict[str, Any]:
    def modifier(score: str) -> int:
        return d20_modifier(getattr(sheet, score))

    level, die, constitution = row["level"], row["hit_die"], modifier("constitution")
    proficiency = proficiency_at(level) if sheet.proficiency is None else sheet.proficiency
    figures = {
        "max_hp": max(1, die + constitution) + (level - 1) * max(1, die // 2 + 1 + constitution),
        "hit_die": die,
        "base_attack": proficiency,
        **row["sheet"],
    }
    added = max(1, modifier(row["saves_add"])) if "saves_add" in row else 0
    for score in SCORES:
        trained = proficiency if score in row["good_saves"] else 0
        if trained or added:
            figures[f"{score}_save"] = modifier(score) + trained + added
    if "slots" in row:
        figures["slots"] = row["slots"]
    if "turns_undead" in row:
        turning = {"uses": row["turns_undead"], "dc": BASE_DC + proficiency + modifier("wisdom")}
        if "sears_undead" in row:
            turning |= {"damage": f"{max(1, modifier('wisdom'))}d8", "damage_type": "radiant"}
        figures["turn undead"] = turning
    return figures
