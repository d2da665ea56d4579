"""The d20 SRD, version 3.5."""

from bot.core.base_game import BaseGame
from bot.core.bases.d20 import dying, figures
from bot.core.bases.d20.classes import CLASSES, class_figures
from bot.core.bases.d20.conditions import CONDITIONS, stacking_group
from bot.core.bases.d20.criticals import confirm_threat
from bot.core.bases.d20.turning import turn_undead
from bot.core.fight.hooks import RuleSet
from bot.core.rules.checks import SaveKind, d20_modifier
from bot.core.rules.creature_types import UNLIVING, UNLIVING_TRAITS
from bot.core.systems.hit_points.surprise import roll_to_notice
from bot.core.turns.rounds import D20Rounds

GAME = BaseGame(
    title="d20",
    rules=RuleSet("d20", labels={"confirm": "d20"}),
    ignores=(),
    stat_blocks="d20",
    classes=CLASSES,
    class_figures=class_figures,
    higher_slots=True,
    modifier=d20_modifier,
    base_attack=lambda stats: 0,
    finesse=lambda stats, weapon: (),
    damage_bonus=figures.damage_bonus,
    least_damage=1,
    monster_attack=lambda hit_dice, strength: hit_dice + strength,
    armor_effects=figures.armor_effects,
    decisive_tests=("attack", "save"),
    touch_attacks=True,
    descending_ac=False,
    hits_helpless=False,
    percent_skills=False,
    vulnerable=lambda damage: damage * 3 // 2,
    saves={SaveKind.FORTITUDE: "fortitude", SaveKind.REFLEX: "reflex", SaveKind.WILL: "will"},
    nearest_saves={
        SaveKind.DEATH: SaveKind.FORTITUDE,
        SaveKind.WANDS: SaveKind.REFLEX,
        SaveKind.PARALYSIS: SaveKind.FORTITUDE,
        SaveKind.BREATH: SaveKind.REFLEX,
        SaveKind.SPELLS: SaveKind.WILL,
        SaveKind.STRENGTH: SaveKind.FORTITUDE,
        SaveKind.DEXTERITY: SaveKind.REFLEX,
        SaveKind.CONSTITUTION: SaveKind.FORTITUDE,
        SaveKind.INTELLIGENCE: SaveKind.WILL,
        SaveKind.WISDOM: SaveKind.WILL,
        SaveKind.CHARISMA: SaveKind.WILL,
    },
    stun_save=SaveKind.REFLEX,
    save_modifiers=figures.save_modifiers,
    save_needs=None,
    reflex=figures.reflex,
    strength_dc=figures.strength_dc,
    ability_dc=figures.ability_dc,
    evasion_halves_failure=False,
    traits_of_type=dict.fromkeys(UNLIVING, UNLIVING_TRAITS),
    turning=turn_undead,
    critical=confirm_threat,
    weapon_criticals=True,
    conditions=CONDITIONS,
    stacking_group=stacking_group,
    feet_to_stand=lambda speed: speed,
    temp_hp_adds=True,
    rounds=D20Rounds(),
    roll_surprise=roll_to_notice,
    surprise_costs_round=True,
    dying=dying.state,
    round_of_dying=dying.one_round,
    long_range=figures.long_range,
    cover=4,
    safe_withdrawal=5,
)
