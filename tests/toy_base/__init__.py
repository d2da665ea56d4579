"""A whole base game in one folder. It shares no figure with the real ones."""

from bot.core.base_game import BaseGame
from bot.core.effects.definitions import conditions_with
from bot.core.effects.stacking import stacked
from bot.core.fight.hooks import RuleSet
from bot.core.resolve.attack_rolls import AttackTest
from bot.core.rules.checks import Modifier, SaveKind, modifiers
from bot.core.turns.rounds import D20Rounds

RULES = RuleSet("toy")


@RULES.before(AttackTest)
def favour_the_smaller(fight, test):
    if test.target.sheet.size.above(test.roller.sheet.size) > 0:
        test.advantage.append("smaller")


def critical(fight, boost):
    if boost.attack and boost.attack.margin >= 10:
        boost.rolls = 3


def luck(stats, kind=None):
    return modifiers((stats.sheet.level, "luck"))


GAME = BaseGame(
    title="Toy",
    rules=RULES,
    ignores=(),
    stat_blocks="d20",
    classes={},
    class_figures=lambda sheet, row: {},
    higher_slots=True,
    modifier=lambda score: score - 10,
    base_attack=lambda stats: 0,
    finesse=lambda stats, weapon: (),
    damage_bonus=lambda stats, weapon: Modifier(stats.sheet.charisma - 10, "Charisma"),
    least_damage=1,
    monster_attack=lambda hit_dice, strength: hit_dice // 2,
    armor_effects=lambda stats, melee, touch, unaware: stacked(stats.effects.values("ac")),
    decisive_tests=(),
    touch_attacks=True,
    descending_ac=False,
    hits_helpless=True,
    percent_skills=False,
    vulnerable=lambda damage: damage * 3,
    saves={SaveKind.WILL: "will"},
    nearest_saves=dict.fromkeys(SaveKind, SaveKind.WILL),
    stun_save=SaveKind.WILL,
    save_modifiers=luck,
    save_needs=lambda stats, kind: 11,
    reflex=luck,
    strength_dc=lambda stats: 0,
    ability_dc=lambda stats, ability: 0,
    evasion_halves_failure=False,
    traits_of_type={},
    turning=None,
    critical=critical,
    weapon_criticals=False,
    conditions=conditions_with({"prone": {"bonuses": {"ac": -7}}}),
    stacking_group=lambda name, stacking: "all",
    feet_to_stand=lambda speed: speed,
    temp_hp_adds=False,
    rounds=D20Rounds(),
    roll_surprise=lambda fight: [who for who in fight.present() if who.sheet.wisdom < 10],
    surprise_costs_round=True,
    dying=lambda stats, hp: ("dead",) if hp <= 0 else (),
    round_of_dying=lambda fight, stats: None,
    long_range=lambda test, feet: None,
    cover=1,
    safe_withdrawal=None,
)
