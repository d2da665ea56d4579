"""Fifth edition's rolls, conditions and rests, against the figures of the SRD 5.2."""

import pytest

from bot.core.actions.roles import role
from bot.core.resolve.blows import AttackRolled, CriticalHit, Struck
from bot.core.resolve.saves import Saved
from bot.core.rules.checks import total
from bot.core.rulesets.behemoths.area_attacks import Slam
from bot.core.rulesets.behemoths.making import CreateBehemoth
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.acts import Recover
from bot.core.systems.hit_points.group_saves import CrowdSave
from bot.core.systems.hit_points.health.actions import Rest
from bot.core.systems.hit_points.timing import Initiative
from tests.arena import Arena


def duel(orc=None, rules=None, **kit):
    arena = Arena("fifth", **{"not_just_damage": False, "wheel": False} | (rules or {}))
    kit = {"attack": 5, "ranged": 5, "weapons": "sword 1d8+3, bow 1d6+3 range 80"} | kit
    arena.add("Kit", side="Us", **kit)
    arena.add("Orc", side="Them", **{"ac": 13, "fortitude": None} | (orc or {}))
    return arena


def attack(arena, rolled="", **options):
    return arena.attack("Kit", "Orc", rolled, **options).one(AttackRolled).check


def save(arena, against, needs, rolled="", **options):
    action = CrowdSave(caught=role("Orc"), against=against, needs=needs, rolled=rolled, **options)
    return arena.do(action).one(Saved).check


@pytest.mark.parametrize(
    ("kit", "orc", "weapon", "kept"),
    [
        ((), ("prone",), "sword", 15),
        ((), ("prone",), "bow", 6),
        (("prone",), (), "sword", 6),
        (("poisoned",), (), "sword", 6),
        (("frightened",), (), "bow", 6),
        (("blinded",), (), "sword", 6),
        (("restrained",), (), "sword", 6),
        (("invisible",), (), "sword", 15),
        (("advantage",), (), "sword", 15),
        ((), ("restrained",), "bow", 15),
        ((), ("stunned",), "sword", 15),
        ((), ("blinded",), "sword", 15),
        ((), ("invisible",), "sword", 6),
        ((), ("dodging",), "sword", 6),
        (("invisible",), ("stunned", "restrained"), "sword", 15),
    ],
)
def test_conditions_give_a_second_die_and_no_number(kit, orc, weapon, kept):
    arena = duel()
    for name, conditions in (("Kit", kit), ("Orc", orc)):
        for condition in conditions:
            arena.condition(name, condition)
    check = attack(arena, "attack 6, attack 15", weapon=weapon)
    assert (check.total, check.target, check.roll.faces) == (kept + 5, 13, (6, 15))


def test_one_cause_of_disadvantage_cancels_any_number_of_advantage():
    arena = duel()
    arena.condition("Orc", "prone")
    arena.condition("Orc", "restrained")
    arena.condition("Kit", "poisoned")
    check = attack(arena, "attack 6")
    assert check.roll.faces == (6,)
    assert check.edge == (("prone target", "restrained target"), ("poisoned",))


@pytest.mark.parametrize("wheel", [True, False])
def test_granted_advantage_is_for_one_attack(wheel):
    arena = duel(attacks=2, rules={"wheel": wheel})
    arena.start("initiative 1 10" if wheel else "initiative 20 1")
    arena.condition("Kit", "advantage")
    rolls = arena.attack("Kit", "Orc").all(AttackRolled)
    assert [len(each.check.roll.faces) for each in rolls] == [2, 1]


@pytest.mark.parametrize(("square", "dice"), [("B1", 2), ("C1", 1)])
def test_a_foe_beside_a_shooter_gives_disadvantage(square, dice):
    arena = duel()
    arena.on_map(Kit="A1", Orc=square)
    assert len(attack(arena, weapon="bow").roll.faces) == dice


def test_a_reach_weapon_has_disadvantage_on_the_prone_from_10_ft():
    arena = duel(weapons="longspear")
    arena.on_map(Kit="A1", Orc="C1")
    arena.condition("Orc", "prone")
    assert attack(arena).edge.disadvantage == ("prone target",)


@pytest.mark.parametrize(("square", "causes"), [("C1", ("pack tactics",)), ("F1", ())])
def test_pack_tactics_needs_an_ally_beside_the_foe(square, causes):
    arena = duel(traits="pack tactics")
    arena.add("Pup", side="Us")
    arena.on_map(Kit="A1", Orc="B1", Pup=square)
    assert attack(arena).edge.advantage == causes


def test_a_critical_rolls_every_die_twice_and_adds_modifiers_once():
    arena = duel(weapons="sword 1d8+3 plus 1d6 fire", traits="sneak attack 1d4")
    arena.condition("Orc", "prone")
    rolled = "attack 20 2, damage 5, damage 7, extra 1, extra 2, sneak 3, sneak 4"
    assert arena.attack("Kit", "Orc", rolled).one(Struck).hit.damage == 12 + 3 + 3 + 7


@pytest.mark.parametrize(
    ("weapons", "die", "condition", "critical"),
    [
        ("long sword", 19, "", False),
        ("long sword 1d8 19-20", 19, "", True),
        ("long sword", 12, "paralysed", True),
        ("longbow", 12, "paralysed", False),
        ("long sword", 12, "stunned", False),
        ("long sword", 2, "paralysed", False),
    ],
)
def test_what_is_a_critical(weapons, die, condition, critical):
    arena = duel(weapons=weapons)
    if condition:
        arena.condition("Orc", condition)
    arena.dice.load(die, *([die] if condition else []))
    assert arena.attack("Kit", "Orc").has(CriticalHit) == critical


def test_a_knock_back_can_be_a_critical():
    arena, rolled = duel(), "attack 20, damage 5, damage 7, check 1"
    happened = arena.do(Knockback(who=role("Kit"), targets=(role("Orc"),), rolled=rolled))
    assert happened.one(Struck).hit.damage == 15


@pytest.mark.parametrize(
    ("weapons", "to_hit", "damage"),
    [
        ("mace", 3 + 1, 2 + 1),
        ("dagger", 3 + 4, 2 + 4),
        ("longbow", 3 + 4, 2 + 4),
        ("javelin", 4, 3),
    ],
)
def test_a_blank_attack_is_proficiency_and_the_weapons_score(weapons, to_hit, damage):
    arena = duel(attack=None, ranged=None, level=5, strength=12, dexterity=18, weapons=weapons)
    hit = arena.attack("Kit", "Orc", "attack 15, damage 2").one(Struck).hit
    assert (total(hit.attack.modifiers), hit.damage) == (to_hit, damage)


def test_a_hit_can_deal_nothing():
    arena = duel(weapons="bite 1d4-2")
    arena.attack("Kit", "Orc", "attack 15, damage 1")
    assert arena["Orc"].hp == 100


@pytest.mark.parametrize(
    ("traits", "taken"),
    [("resist fire", 5), ("vulnerable fire", 22), ("resist fire, vulnerable fire", 10)],
)
def test_resistance_halves_and_then_vulnerability_doubles(traits, taken):
    arena = duel({"traits": traits})
    save(arena, "dexterity", 30, damage="11", type="fire")
    assert arena["Orc"].hp == 100 - taken


def test_six_saves():
    scores = {"strength": 18, "dexterity": 8, "constitution": 14, "intelligence": 6, "wisdom": 12}
    arena = duel(scores | {"charisma_save": 7})
    kinds = [*scores, "charisma"]
    assert [total(save(arena, kind, 15).modifiers) for kind in kinds] == [4, -1, 2, -2, 1, 7]


def test_a_natural_1_or_20_does_not_decide_a_save():
    arena = duel({"wisdom_save": 10})
    assert save(arena, "wisdom", 11, "save 1").passed
    assert not save(arena, "strength", 21, "save 20").passed


def test_conditions_on_saves():
    arena = duel()
    arena.condition("Orc", "restrained")
    assert save(arena, "dexterity", 10, "save 18, save 4").natural == 4
    assert save(arena, "dexterity", 10, "save 18", roll_with="advantage").roll.faces == (18,)
    arena.condition("Orc", "stunned")
    assert not save(arena, "strength", 1, bonus=50).passed
    assert save(arena, "wisdom", 10, "save 10").passed


def test_bless_and_bane_roll_a_d4():
    arena = duel()
    arena.condition("Kit", "bless")
    arena.condition("Orc", "bane")
    assert attack(arena, "attack 5, bless 3").total == 5 + 5 + 3
    assert save(arena, "wisdom", 10, "save 12, bane 4").total == 8


def test_a_sneak_attack_comes_once_and_needs_an_opening():
    arena = duel(attacks=2, traits="sneak attack 2d6")
    arena.attack("Kit", "Orc", "attack 15 15")
    assert arena["Orc"].hp == 100 - 2 * 5
    arena.condition("Orc", "restrained")
    arena.attack("Kit", "Orc", "attack 15 15 15 15")
    assert arena["Orc"].hp == 90 - 2 * 5 - 4


def test_a_spell_uses_the_casting_score_against_the_whole_ac():
    bolt = {"name": "bolt", "level": 0, "attack": "ranged touch", "damage": "1d10 per tier"}
    flame = {"name": "flame", "save": "dexterity", "damage": "1d8"}
    orc = {"ac": 18, "armor": 8, "traits": "magic resistance"}
    arena = duel(orc, level=5, wisdom=18, abilities=[bolt, flame])
    use = UseAbility(who=role("Kit"), ability="bolt", targets=role("Orc"))
    check = arena.do(use.but(rolled="attack 20, damage 3 4, damage 5 6")).one(AttackRolled).check
    assert (check.total, check.target, arena["Orc"].hp) == (27, 18, 100 - 18)
    check = arena.do(use.but(ability="flame")).one(Saved).check
    assert (check.target, check.edge.advantage) == (8 + 3 + 4, ("magic resistance",))


def test_exhaustion_adds_up_and_a_long_rest_ends_a_level():
    arena = duel()
    for _ in range(3):
        arena.condition("Kit", "exhaustion")
    assert (total(attack(arena).modifiers), arena.stats("Kit").speed) == (5 - 6, 15)
    arena.do(Rest(target=role("Kit")))
    arena.do(Rest(target=role("Kit"), length="long"))
    assert total(attack(arena).modifiers) == 5 - 4
    for _ in range(4):
        assert "dead" not in arena.conditions("Kit")
        arena.condition("Kit", "exhaustion")
    assert "dead" in arena.conditions("Kit")


def test_a_short_rest_spends_hit_dice_and_a_long_one_restores_them():
    arena = duel({"level": 3, "hit_die": 10, "constitution": 14}, rules={"wounds": False})
    rest = Rest(target=role("Orc"))
    save(arena, "wisdom", 30, damage="15")
    arena.do(rest.but(rolled="healing 4, healing 3"))
    assert arena["Orc"].hp == 85 + 6 + 5  # A third die would mostly be wasted.
    save(arena, "wisdom", 30, damage="50")
    arena.do(rest.but(rolled="healing 10"))
    arena.do(rest)
    assert arena["Orc"].hp == 46 + 12
    arena.do(rest.but(length="long"))
    assert (arena["Orc"].hp, arena["Orc"].spent) == (100, ())


def test_the_surprised_roll_initiative_with_disadvantage_and_keep_their_turn():
    arena = duel()
    arena.do(Initiative(surprised="Kit", rolled="initiative 19 3 10"))
    assert (arena.up, arena["Kit"].turn.score) == (["Orc"], 3)
    arena.attack("Orc", "Kit")
    assert (arena.up, arena.table.clock.round) == (["Kit"], 1)


def test_on_the_wheel_the_surprised_start_2_segments_late():
    arena = duel(rules={"wheel": True})
    arena.do(Initiative(surprised="Kit", rolled="initiative 4 4"))
    assert (arena.up, arena["Kit"].turn.at, arena.conditions("Kit")) == (["Orc"], 2, set())


def test_getting_up_takes_half_a_move():
    arena = duel()
    arena.condition("Kit", "prone")
    arena.start("initiative 20 1")
    arena.do(Recover(who=role("Kit"), what="stand"))
    assert (arena.up, arena["Kit"].feet_moved) == (["Kit"], 15)


def test_a_shove_is_resisted_with_strength():
    arena = duel(
        {"strength": 16, "level": 5}, rules={"not_just_damage": True}, level=5, strength=18
    )
    check = arena.attack("Kit", "Orc", "attack 8").one(Saved).check
    assert (check.modifiers[0], check.target) == ((3, "Strength"), 8 + 3 + 4)


def test_a_made_behemoth_attacks_by_proficiency_and_its_slam_is_dodged():
    arena = duel({"dexterity": 14})
    giant = {"size": "huge", "type": "beast", "hit_dice": 13, "numbers": {"strength": 24}}
    arena.do(CreateBehemoth(name="Titan", **giant))
    titan = arena.stats("Titan")
    assert (titan.base_attack, titan.melee_bonus) == (5, 5 + 7)
    arena.condition("Orc", "restrained")
    check = arena.do(Slam(who=role("Titan"), caught=role("Orc"))).one(Saved).check
    assert (check.modifiers[0], check.target) == ((2, "Dexterity"), 8 + 5)
    assert check.edge.disadvantage == ("restrained",)


@pytest.mark.parametrize(
    ("condition", "dodges"),
    [("poisoned", True), ("stunned", False), ("incapacitated", False), ("grappled", False)],
)
def test_dodging_needs_the_freedom_to_act_and_move(condition, dodges):
    arena = Arena("fifth")
    arena.add("Kit")
    arena.add("Orc")
    arena.condition("Kit", "dodging")
    arena.condition("Kit", condition)
    check = arena.attack("Orc", "Kit").one(AttackRolled).check
    assert bool(check.edge.disadvantage) is dodges
