"""Fifth edition, with the figures of the SRD 5.2. data/rules/fifth.toml credits it."""

from bot.core.base_game import BaseGame
from bot.core.bases.fifth import dying, figures, wording
from bot.core.bases.fifth.classes import CLASSES, class_figures
from bot.core.bases.fifth.conditions import CONDITIONS
from bot.core.bases.fifth.hooks import RULES, long_range, strike_critically
from bot.core.bases.fifth.turns import FifthRounds
from bot.core.rules.checks import SaveKind, d20_modifier
from bot.core.rules.creature_types import UNLIVING
from bot.core.rules.traits import read_traits
from bot.core.systems.hit_points.surprise import roll_to_notice

__all__ = ["GAME", "wording"]

GAME = BaseGame(
    title="Fifth",
    rules=RULES,
    ignores=(),
    stat_blocks="fifth",
    classes=CLASSES,
    class_figures=class_figures,
    higher_slots=True,
    modifier=d20_modifier,
    base_attack=figures.proficiency,
    finesse=figures.finesse,
    damage_bonus=figures.weapon_modifier,
    least_damage=0,
    monster_attack=lambda hit_dice, strength: figures.proficiency_at(hit_dice) + strength,
    armor_effects=figures.armor_effects,
    decisive_tests=("attack",),
    touch_attacks=False,
    descending_ac=False,
    hits_helpless=False,
    percent_skills=False,
    vulnerable=lambda damage: damage * 2,
    saves=figures.SAVES,
    nearest_saves={
        SaveKind.DEATH: SaveKind.CONSTITUTION,
        SaveKind.WANDS: SaveKind.DEXTERITY,
        SaveKind.PARALYSIS: SaveKind.CONSTITUTION,
        SaveKind.BREATH: SaveKind.DEXTERITY,
        SaveKind.SPELLS: SaveKind.WISDOM,
        SaveKind.FORTITUDE: SaveKind.CONSTITUTION,
        SaveKind.REFLEX: SaveKind.DEXTERITY,
        SaveKind.WILL: SaveKind.WISDOM,
    },
    stun_save=SaveKind.DEXTERITY,
    save_modifiers=figures.save_modifiers,
    save_needs=None,
    reflex=lambda stats: figures.save_modifiers(stats, SaveKind.DEXTERITY),
    strength_dc=figures.strength_dc,
    ability_dc=figures.ability_dc,
    evasion_halves_failure=True,
    traits_of_type=dict.fromkeys(UNLIVING, read_traits("immune poison, fatigue, sleep")),
    turning=None,
    critical=strike_critically,
    weapon_criticals=False,
    conditions=CONDITIONS,
    stacking_group=lambda name, stacking: "",  # Effects of different names all add.
    feet_to_stand=lambda speed: max(1, speed // 2),
    temp_hp_adds=False,
    rounds=FifthRounds(),
    roll_surprise=roll_to_notice,
    surprise_costs_round=False,
    dying=dying.state,
    round_of_dying=dying.one_round,
    long_range=long_range,
    cover=2,
    safe_withdrawal=0,
)
