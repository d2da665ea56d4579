import pytest

from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.fight.stats import Stats
from bot.core.resolve.healing import Healed
from bot.core.rules.checks import total
from bot.core.rulesets.wounds.actions import Wound
from bot.core.rulesets.wounds.events import WoundDealt, Wounded, WoundsHealed, WoundsKept
from bot.core.rulesets.wounds.hooks import threshold
from bot.core.state.combatant import Combatant
from bot.core.state.table import Setup
from bot.core.systems.hit_points.health.actions import Heal, Rest
from bot.core.systems.hit_points.health.events import Rested
from bot.upgrades import walk1
from tests.arena import ANN, BOB, GM, Arena

LEO = role("Leo")


def with_leonard(**rules):
    """His threshold is 27."""
    arena = Arena(**rules)
    arena.add("Leo", ANN, max_hp=100, constitution=14, level=4, warrior=True, armor=6)
    return arena


@pytest.mark.parametrize(("damage", "count"), [(0, 0), (26, 0), (27, 1), (53, 1), (54, 2), (81, 3)])
@pytest.mark.parametrize("one_wound", [False, True])
def test_one_wound_for_each_full_threshold(damage, count, one_wound):
    arena = with_leonard(one_wound=one_wound)
    arena.do(Wound(target=LEO, damage=str(damage)))
    assert arena["Leo"].wounds == (min(count, 1) if one_wound else count)


def test_steffans_foes_take_a_wound_only_as_minions():
    arena = Arena()
    for name, minion in (("Thug", True), ("Captain", False)):
        arena.add(name, max_hp=17, constitution=13, armor=2, warrior=True, minion=minion)
        arena.do(Wound(target=role(name), damage="16"))
    assert (arena["Thug"].wounds, arena["Captain"].wounds) == (1, 0)
    assert arena.conditions("Thug") == {"fatigued", "sickened"}


@pytest.mark.parametrize(
    ("hp", "amount", "magic", "regained", "healed"),
    [
        (99, 40, True, 1, 3),
        (90, 40, True, 10, 3),
        (90, 19, True, 10, 0),
        (50, 40, True, 40, 0),
        (100, 11, True, 0, 2),
        (100, 99, True, 0, 5),
        (99, 40, False, 1, 0),
    ],
)
def test_a_cure_restores_hit_points_and_then_heals_wounds(hp, amount, magic, regained, healed):
    arena = with_leonard()
    happened = arena.do(Heal(target=LEO, hp=hp, wounds=5, amount=str(amount), magic=magic))
    assert happened.one(Healed).regained == regained
    assert [each.wounds for each in happened.all(WoundsHealed)] == ([healed] if healed else [])
    assert bool(happened.all(WoundsKept)) == (not healed)
    assert (arena["Leo"].hp, arena["Leo"].wounds) == (hp + regained, 5 - healed)


@pytest.mark.parametrize(
    ("hp", "options", "gains"),
    [
        (100, {}, (0, 1)),
        (100, {"length": "long", "care": 2}, (0, 6)),
        (-5, {"length": "long"}, (105, 0)),
        (99, {"amount": "40"}, (1, 0)),
        (99, {}, (0, 0)),
    ],
)
def test_a_rest_heals_wounds_only_if_it_begins_at_full_hit_points(hp, options, gains):
    arena = with_leonard()
    rested = arena.do(Rest(target=LEO, hp=hp, wounds=7, **options)).one(Rested)
    assert (rested.hp, rested.wounds) == gains
    assert (arena["Leo"].hp, arena["Leo"].wounds) == (hp + gains[0], 7 - gains[1])


@pytest.mark.parametrize("action", [Heal(amount="8", hp=10, wounds=1), Rest(hp=10, wounds=1)])
def test_hit_points_alone_are_not_taken_to_be_full(action):
    with pytest.raises(Refusal, match="max_hp"):
        Arena().do(action)


def test_with_no_target_a_player_wounds_and_heals_their_own_combatant():
    arena = with_leonard()
    arena.do(Wound(damage="3"), ANN)
    assert arena["Leo"].hp == 97
    arena.do(Heal(amount="2"), ANN)
    assert arena["Leo"].hp == 99
    assert arena.do(Wound(damage="3", hp=20), ANN).one(WoundDealt).who.stand_in


@pytest.mark.parametrize("user", [GM, ANN, BOB])
def test_someone_with_no_combatant_or_with_two_is_asked_for_a_target(user):
    arena = with_leonard()
    arena.add("Mule", ANN)
    with pytest.raises(Refusal, match="Name a target"):
        arena.do(Wound(damage="3"), user)


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ({"ac": 16}, 27),
        ({"ac": 19, "shield": 1, "dexterity": 16}, 27),
        ({"ac": 17, "rings": 1}, 28),
        ({"ac": 14, "bracers": 4}, 25),
        ({"ac": 16, "armor": 0}, 21),
        ({"ac": 8}, 21),
        ({"dexterity": 3}, 21),
    ],
    ids=str,
)
def test_armour_is_worked_out_from_ac_unless_given(numbers, expected):
    arena = Arena()
    arena.add("Leo", ANN, constitution=14, level=4, warrior=True, **numbers)
    arena.do(Wound(target=LEO, damage=str(expected - 1)))
    assert arena["Leo"].wounds == 0
    assert total(arena.do(Wound(target=LEO, damage="0")).one(Wounded).threshold) == expected


def test_a_sheet_stored_with_no_armour_keeps_its_threshold():
    stored = {"id": 1, "name": "Leo", "sheet": {"ac": 16, "constitution": 14, "level": 4}}
    who = Combatant.model_validate(walk1.combatant(stored))
    assert total(threshold(Stats(who, Setup()))) == 14 + 4


@pytest.mark.parametrize("action", [Heal(amount="8", wounds=1), Rest(wounds=1)])
def test_wounds_alone_are_not_taken_for_full_hit_points(action):
    with pytest.raises(Refusal, match="hp and max_hp"):
        Arena().do(action)
