"""Old-school play, after B/X."""

from bot.core.base_game import BaseGame
from bot.core.bases.classic import figures
from bot.core.bases.classic.classes import CLASSES, class_figures
from bot.core.bases.classic.conditions import CONDITIONS, stacking_group
from bot.core.bases.classic.turning import turn_undead
from bot.core.bases.classic.turns import SideRounds, roll_surprise
from bot.core.fight.hooks import RuleSet
from bot.core.resolve.dying import bleed, dead_at_zero
from bot.core.rules.checks import SaveKind
from bot.core.rules.creature_types import UNLIVING, UNLIVING_TRAITS

GAME = BaseGame(
    title="Classic",
    rules=RuleSet("classic"),
    ignores=("criticals",),
    stat_blocks="old",
    classes=CLASSES,
    class_figures=class_figures,
    higher_slots=False,
    modifier=figures.modifier,
    base_attack=lambda stats: 0,
    finesse=lambda stats, weapon: (),
    damage_bonus=figures.damage_bonus,
    least_damage=1,
    monster_attack=lambda hit_dice, strength: hit_dice,
    armor_effects=figures.armor_effects,
    decisive_tests=("attack", "save"),
    touch_attacks=True,
    descending_ac=True,
    hits_helpless=True,
    percent_skills=True,
    vulnerable=lambda damage: damage * 3 // 2,
    saves=figures.SAVES,
    nearest_saves={
        SaveKind.FORTITUDE: SaveKind.DEATH,
        SaveKind.REFLEX: SaveKind.BREATH,
        SaveKind.WILL: SaveKind.SPELLS,
        SaveKind.STRENGTH: SaveKind.PARALYSIS,
        SaveKind.DEXTERITY: SaveKind.BREATH,
        SaveKind.CONSTITUTION: SaveKind.DEATH,
        SaveKind.INTELLIGENCE: SaveKind.SPELLS,
        SaveKind.WISDOM: SaveKind.SPELLS,
        SaveKind.CHARISMA: SaveKind.SPELLS,
    },
    stun_save=SaveKind.PARALYSIS,
    save_modifiers=lambda stats, kind: stats.bonuses("saves"),
    save_needs=figures.save_needs,
    reflex=figures.reflex,
    strength_dc=lambda stats: 0,  # No save has a DC.
    ability_dc=lambda stats, ability: 0,
    evasion_halves_failure=False,
    traits_of_type=dict.fromkeys(UNLIVING, UNLIVING_TRAITS),
    turning=turn_undead,
    critical=lambda fight, boost: None,
    weapon_criticals=False,
    conditions=CONDITIONS,
    stacking_group=stacking_group,
    feet_to_stand=lambda speed: speed,
    temp_hp_adds=False,
    rounds=SideRounds(),
    roll_surprise=roll_surprise,
    surprise_costs_round=True,
    dying=dead_at_zero,
    round_of_dying=bleed,
    long_range=lambda test, feet: None,
    cover=0,
    safe_withdrawal=None,
)
