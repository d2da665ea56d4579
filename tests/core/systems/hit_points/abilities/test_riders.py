"""Riders on a hit, and behemoths that cast or are cast at."""

import pytest

from bot.core.errors import Refusal
from bot.core.resolve.saves import Saved
from bot.core.state.abilities import Ability
from bot.core.state.behemoth import Behemoth, Location
from bot.core.systems.hit_points.abilities.editing import AddAbility
from bot.core.systems.hit_points.abilities.events import RiderBegan
from bot.core.systems.hit_points.health.actions import Rest
from tests.arena import ANN, Arena
from tests.core.spells import FIREBALL, hp, table, use

PARALYSIS = {
    "name": "paralysis",
    "on_hit": "claws",
    "save": "fortitude",
    "effect": {"name": "paralysed", "rounds": "1d4+1"},
}


def crypt(rider=PARALYSIS, attacks=1, **hero):
    arena = Arena("d20")
    arena.add("Hero", ANN, **hero)
    weapons = "claw 1d4, club 1d4"
    arena.add(
        "Ghoul", level=2, constitution=12, weapons=weapons, attacks=attacks, abilities=[rider]
    )
    return arena


def test_a_rider_fires_on_a_hit_with_its_weapon_alone():
    arena = crypt()
    assert not arena.attack("Ghoul", "Hero", "attack 1").has(RiderBegan)
    assert not arena.attack("Ghoul", "Hero", "attack 15", weapon="club").has(RiderBegan)
    saved = arena.attack("Ghoul", "Hero", "attack 15, save 12", weapon="claw").one(Saved)
    assert (saved.check.target, arena["Hero"].effects) == (10 + 1 + 1, ())
    arena.attack("Ghoul", "Hero", "attack 15, save 11, rounds 3", weapon="claw")
    assert arena["Hero"].effect("paralysed").until == 40
    assert not arena.attack("Ghoul", "Hero", "attack 15", weapon="claw").has(RiderBegan)


def test_a_poison_adds_its_own_damage():
    arena = crypt({"name": "venom", "on_hit": "claw", "save": "death", "damage": "2d6"})
    arena.attack("Ghoul", "Hero", "attack 15, damage 1, save 20, rider 9")
    assert hp(arena, "Hero") == [100 - 1 - 4]


def test_a_player_with_real_dice_is_asked_for_each_save():
    arena = crypt(attacks=2, own_dice=True)
    arena.attack("Ghoul", "Hero", "attack 15, attack 15")
    arena.answer("20")
    done = arena.answer("1")
    assert [each.check.natural for each in done.all(Saved)] == [20, 1]
    assert hp(arena, "Hero") == [96]


def test_a_rider_needs_a_weapon_that_is_carried_and_is_not_used_by_hand():
    arena = crypt()
    with pytest.raises(Refusal, match="no weapon called"):
        arena.do(AddAbility(name="Ghoul", ability=Ability(**PARALYSIS | {"on_hit": "sting"})))
    with pytest.raises(Refusal, match="by itself"):
        use(arena, "paralysis", "Hero", who="Ghoul")


def with_titan(casting="none", **rules):
    arena = table(FIREBALL, **rules)
    arena.add("Titan", level=12, abilities=[FIREBALL])
    torso = (Location(name="torso"),)
    giant = Behemoth(type="giant", hit_die=8, pools=1, spare_pools=0, locations=torso)
    titan = arena["Titan"].but(behemoth=giant.but(casting=casting))
    arena.table = arena.table.but(combatants=arena.table.combatants | {titan.id: titan})
    return arena


@pytest.mark.parametrize(("casting", "dice"), [("half", 6), ("three quarters", 9), ("full", 10)])
def test_a_behemoth_casts_at_its_share_of_its_level(casting, dice):
    arena = with_titan(casting)
    use(arena, "fireball", "Mage", who="Titan")
    assert hp(arena, "Mage") == [100 - 2 * dice]


def test_a_behemoth_with_no_casting_has_no_spells():
    with pytest.raises(Refusal, match="no casting"):
        use(with_titan(), "fireball", "Mage", who="Titan")


@pytest.mark.parametrize(("fifth_for_all", "taken"), [(False, 20), (True, 4)])
def test_a_spell_deals_a_behemoth_all_its_damage_unless_switched(fifth_for_all, taken):
    arena = with_titan(fifth_for_all=fifth_for_all)
    use(arena, "fireball", "Titan", "damage 20, save 1")
    assert hp(arena, "Titan") == [100 - taken]


@pytest.mark.parametrize(
    ("kind", "claw", "taken"), [("poison", 3, 0), ("poison", 4, 1 + 9), ("fire", 3, 9)]
)
def test_a_blow_that_is_wholly_stopped_carries_only_energy(kind, claw, taken):
    rider = {"name": "sting", "on_hit": "claw", "damage": "9", "damage_type": kind}
    arena = crypt(rider, traits="DR 3/-")
    arena.attack("Ghoul", "Hero", f"attack 15, damage {claw}")
    assert hp(arena, "Hero") == [100 - taken]


def test_only_the_gm_lifts_what_a_foe_imposed():
    arena = crypt({"name": "dread", "on_hit": "claw", "effect": {"name": "shaken"}})
    arena.attack("Ghoul", "Hero", "attack 15")
    for attempt in ({"clear": True}, {"rounds": 1}, {"bonuses": {"attack": 0, "saves": 1}}):
        with pytest.raises(Refusal, match="GM"):
            arena.condition("Hero", "shaken", ANN, **attempt)
    arena.do(Rest(), ANN)
    assert "shaken" in arena.conditions("Hero")
    arena.condition("Hero", "shaken", clear=True)
    assert not arena.conditions("Hero")
