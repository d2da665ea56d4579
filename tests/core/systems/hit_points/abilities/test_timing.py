"""Abilities on the wheel and in rounds: speeds, uses, lost targets and rulings."""

import pytest

from bot.core.actions.combatants.editing import Edit
from bot.core.actions.combatants.roster import Add
from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.state.abilities import Ability
from bot.core.state.saved import SavedSheet
from bot.core.systems.hit_points.abilities.editing import AddAbility, RemoveAbility
from bot.core.systems.hit_points.abilities.events import NoTargetLeft, UseSpent
from bot.core.systems.hit_points.abilities.uses import uses_left
from bot.core.systems.hit_points.acts import Abort, Again, Deed, Wait
from bot.core.systems.hit_points.health.actions import Rest
from bot.core.systems.hit_points.health.events import UsesRestored
from bot.core.systems.hit_points.timing import Initiative
from tests.arena import ANN, BOB, Arena
from tests.core.spells import CURE, FIREBALL, HOLD, MISSILE, hp, table, use


def on_the_wheel(*abilities):
    """The mage is up on segment 0, and the ogre on 1."""
    arena = table(*abilities)
    arena.start("1 2 10")
    return arena


def left(arena):
    return uses_left(arena["Mage"], arena["Mage"].sheet.abilities[0])


def let_it_land(arena):
    return arena.do(Wait(who=role("Ogre"), segments=50))


def test_a_spell_winds_up_and_is_spent_as_it_lands():
    arena = on_the_wheel(FIREBALL)
    use(arena, "fireball", "Ogre", "damage 20", ANN)
    assert (arena["Mage"].turn.at, left(arena), hp(arena, "Ogre")) == (5 + 3 // 2, 1, [100])
    let_it_land(arena)
    assert (arena.now, left(arena), hp(arena, "Ogre")) == (6, 0, [80])
    assert arena["Mage"].last_plan is None


@pytest.mark.parametrize(("rolled", "cause"), [("damage 31", "impossible"), ("save 1", "own dice")])
def test_unusable_real_dice_are_refused_at_the_declaration(rolled, cause):
    with pytest.raises(Refusal, match=cause):
        use(on_the_wheel(FIREBALL), "fireball", "Ogre", rolled, ANN)


def test_same_again_casts_it_again():
    arena = on_the_wheel(MISSILE)
    use(arena, "magic", "Ogre")
    let_it_land(arena)
    arena.do(Again(), ANN)
    arena.do(Wait(who=role("Orc"), segments=50))
    assert (left(arena), hp(arena, "Ogre")) == (0, [100 - 6 * 3])


def test_an_interrupted_spell_is_lost_and_an_aborted_one_is_kept():
    arena = on_the_wheel(MISSILE)
    use(arena, "magic", "Ogre")
    arena.do(Abort(), ANN)
    assert left(arena) == 2
    use(arena, "magic", "Ogre")
    arena.condition("Mage", "prone")
    assert (left(arena), arena["Mage"].turn.plan) == (1, None)


@pytest.mark.parametrize(("kind", "lost"), [("spell", True), ("breath", False)])
def test_a_wound_costs_only_a_spell(kind, lost):
    arena = on_the_wheel(MISSILE | {"kind": kind})
    use(arena, "magic", "Ogre")
    arena.do(Edit(name="Mage", wounds=1))
    assert (arena["Mage"].turn.plan is None) is lost


@pytest.mark.parametrize("keeps", [True, False])
def test_the_caster_chooses_when_the_target_has_fallen(keeps):
    arena = on_the_wheel(HOLD | {"uses": 1})
    use(arena, "hold", "Orc 1")
    arena.do(Edit(name="Orc 1", hp=0))
    let_it_land(arena)
    assert arena.questions[0].question.user == ANN
    done = arena.choose("none" if keeps else arena["Ogre"].id)
    assert (done.has(NoTargetLeft), left(arena)) == (keeps, int(keeps))
    assert bool(arena["Ogre"].effects) is not keeps


def test_a_spell_at_a_unit_takes_its_next_member():
    arena = on_the_wheel(HOLD)
    use(arena, "hold", "Orc")
    arena.do(Edit(name="Orc 1", hp=0))
    let_it_land(arena)
    assert [bool(arena[name].effects) for name in ("Orc 2", "Orc 3")] == [True, False]


@pytest.mark.parametrize("abilities", [(), ({"name": "charm", "uses": 1},)])
def test_a_spell_that_is_only_a_name_waits_for_the_gm(abilities):
    arena = on_the_wheel(*abilities)
    arena.do(Deed(sort="spell", what="charm"), ANN)
    let_it_land(arena)
    assert (arena.now, arena.up, arena.questions[0].question.user) == (5, [], None)
    arena.condition("Ogre", "charmed")
    arena.choose("works")
    assert arena.up == ["Mage"]
    assert [each.uses for each in arena["Mage"].spent] == [1 for _ in abilities]


def test_act_spell_uses_the_one_on_the_sheet():
    arena = Arena("d20")
    arena.add("Mage", ANN, abilities=[MISSILE])
    arena.add("Ogre")
    arena.do(Deed(sort="spell", what="Magic Missile"), ANN)
    assert (hp(arena, "Ogre"), left(arena)) == ([97], 1)


@pytest.mark.parametrize(("recharge", "dice", "rounds"), [("1d4", [3], 3), ("5-6", [4, 5], 2)])
def test_a_recharge_takes_its_rounds(recharge, dice, rounds):
    arena = on_the_wheel({"name": "spit", "kind": "power", "damage": "1", "recharge": recharge})
    use(arena, "spit", "Ogre", ", ".join(f"recharge {face}" for face in dice))
    assert let_it_land(arena).one(UseSpent).rounds == rounds
    with pytest.raises(Refusal, match="recharging"):
        use(arena, "spit", "Ogre")
    arena.do(Wait(segments=10 * rounds), ANN)
    arena.do(Wait(who=role("Orc"), segments=100))
    assert use(arena, "spit", "Ogre").has(UseSpent)


def test_in_ordinary_rounds_a_spell_lands_at_once_and_takes_the_turn():
    arena = table(MISSILE, wheel=False)
    arena.do(Initiative(rolled="20 10 1"))
    use(arena, "magic", "Ogre", user=ANN)
    assert (hp(arena, "Ogre"), arena.up) == ([91], ["Ogre"])


def test_a_saved_character_keeps_spent_uses_until_a_rest_and_potions_after_it():
    arena = table(MISSILE, {"name": "draught", "kind": "potion", "healing": "1d8", "uses": 1})
    before = arena["Mage"]
    use(arena, "magic", "Ogre")
    use(arena, "draught")
    saved = SavedSheet.of(before, "character", "Mage").following(before, arena["Mage"], ANN)
    later = Arena("d20")
    later.do(Add(recruits=(saved.recruit(player=ANN),)))
    assert left(later) == 1
    later.do(Rest(length="long"))
    assert [each.name for each in later["Mage"].spent] == ["draught"]


def test_adding_replaces_by_name_and_only_a_controller_may():
    arena = table(MISSILE)
    use(arena, "magic", "Ogre")
    arena.do(AddAbility(ability=Ability(**MISSILE | {"name": "Magic Missile", "uses": 3})), ANN)
    assert (len(arena["Mage"].sheet.abilities), left(arena)) == (1, 3)
    with pytest.raises(Refusal, match="not yours"):
        arena.do(RemoveAbility(name="Mage", ability="magic"), BOB)
    arena.do(RemoveAbility(ability="magic"), ANN)
    assert arena["Mage"].sheet.abilities == ()


@pytest.mark.parametrize(("length", "left"), [("short", 1), ("long", 2)])
def test_only_a_long_rest_restores_a_spell_and_none_a_potion(length, left):
    arena = table(MISSILE, {"name": "tonic", "kind": "potion", "healing": "1", "uses": 1})
    use(arena, "magic missile", "Ogre")
    use(arena, "tonic")
    rested = arena.do(Rest(length=length), ANN)
    assert rested.has(UsesRestored) == (length == "long")
    assert [uses_left(arena["Mage"], each) for each in arena["Mage"].sheet.abilities] == [left, 0]


@pytest.mark.parametrize(("sword", "breath"), [(4, 0), (5, 30)])
def test_a_breath_deals_the_hit_points_that_its_segment_began_with(sword, breath):
    """The breath lands on 5. A blow that fells the dragon stops it only by landing sooner."""
    arena = Arena(wounds=False)
    arena.add("Kit", ANN, weapons=f"pike 1d4 speed {sword}")
    arena.add("Wyrm", max_hp=30, abilities=[{"name": "fire", "kind": "breath", "damage": "hp"}])
    arena.start("1 1")
    use(arena, "fire", "Kit", who="Wyrm")
    arena.attack("Kit", "Wyrm", "attack 19", damage="30")
    assert hp(arena, "Kit", "Wyrm") == [100 - breath, 0]


def far_from_a_patient(square, **rules):
    arena = table(CURE, **rules)
    arena.add("Kit", BOB)
    arena.do(Edit(ids=(arena["Kit"].id,), hp=50))
    arena.on_map(Mage="A1", Kit=square, Ogre="L12")
    arena.start("1 10 10 10" if rules.get("wheel", True) else "20 1 1 1")
    return arena


@pytest.mark.parametrize(("wheel", "lands"), [(True, 5 + 15 * 10 // 30), (False, None)])
def test_a_healer_walks_to_the_patient(wheel, lands):
    arena = far_from_a_patient("E1", wheel=wheel)
    use(arena, "cure", "Kit", "healing 3", ANN)
    if wheel:
        assert (arena["Mage"].turn.at, arena["Mage"].square) == (lands, (0, 0))
        for name in ("Ogre", "Orc", "Kit"):
            arena.do(Wait(who=role(name), segments=50))
    assert (arena["Mage"].square[0], hp(arena, "Kit")) == (3, [50 + 3 + 5])


def test_a_touch_goes_no_farther_than_one_move():
    arena = far_from_a_patient("I1")
    with pytest.raises(Refusal, match="Move first"):
        use(arena, "cure", "Kit", user=ANN)


def test_one_target_in_a_unit_is_the_one_that_it_matters_to():
    arena = table(HOLD, CURE)
    arena.condition("Orc 1", "asleep")
    use(arena, "hold", "Orc", "save 1")
    assert arena.conditions("Orc 2") == {"held"}
    arena.condition("Orc", "held", clear=True)
    arena.condition("Orc", "asleep", clear=True)
    arena.do(Edit(ids=(arena["Orc 3"].id,), hp=1))
    use(arena, "cure", "Orc")
    assert hp(arena, "Orc 3") == [5]


def test_entered_saves_go_to_the_targets_as_they_were_named():
    arena = table(FIREBALL)
    use(arena, "fireball", "Orc, Ogre", "damage 6, save 20 20 20 1")
    assert hp(arena, "Orc 1", "Orc 2", "Orc 3", "Ogre") == [2, 2, 2, 94]


def test_a_cure_is_kept_if_its_target_has_fled_by_the_time_it_lands():
    arena = Arena()
    arena.add("Mage", ANN, abilities=(CURE,))
    arena.add("Pip", ANN, max_hp=20)
    arena.add("Orc")
    arena.attack("Orc", "Pip", "attack 19", damage="5")
    arena.start("1 2 10")
    use(arena, "cure", "Pip")
    arena.condition("Pip", "fled")
    assert arena.choose("none").has(NoTargetLeft) and hp(arena, "Pip") == [15]
