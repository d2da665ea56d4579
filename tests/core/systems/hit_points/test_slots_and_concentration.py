"""Spell slots, bonus actions, concentration and repeated saves."""

import pytest

from bot.core.actions.combatants.roster import Remove
from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.rulesets.wounds.actions import Wound
from bot.core.systems.hit_points.abilities.events import SlotSpent
from bot.core.systems.hit_points.abilities.lasting import ConcentrationSaved, SavedAgain
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.acts import Wait
from bot.core.systems.hit_points.health.actions import Rest
from bot.playtest import simulator
from tests.arena import ANN, Arena

HOLD = {"name": "hold", "level": 2, "save": "wisdom", "dc": 15, "effect": {"name": "paralysed"}}
SPELLS = [
    {"name": "spark", "level": 0, "damage": "1"},
    {"name": "blast", "damage": "2d6", "upcast": "1d6"},
    {"name": "darts", "damage": "1", "missiles": "3", "upcast": "1"},
    {"name": "word", "healing": "1d4 + modifier", "bonus_action": True, "upcast": "1d4"},
    {"name": "bless", "effect": {"name": "blessed"}, "concentration": True, "lasts": "2"},
    HOLD | {"save_ends": True, "concentration": True, "lasts": "10", "upcast": "1"},
    {"name": "wind", "kind": "power", "healing": "1", "uses": 1, "short_rest": True},
    {"name": "gift", "damage": "1", "uses": 1},
]


def party(base="fifth", orc=None, wheel=False, **mage):
    arena = Arena(base, wheel=wheel, wounds=False, not_just_damage=False)
    own = {"slots": "2, 2, 1", "wisdom": 16, "constitution_save": 0, "abilities": SPELLS}
    arena.add("Mage", side="Us", **own | mage)
    arena.add("Orc", side="Them", **orc or {})
    return arena


def use(arena, ability, targets="Orc", **options):
    return arena.do(UseAbility(who=role("Mage"), ability=ability, targets=role(targets), **options))


def hurt(arena, damage, *dice):
    arena.dice.load(*dice)
    return arena.do(Wound(target=role("Mage"), damage=str(damage)))


@pytest.mark.parametrize("base", HIT_POINT_BASES)
def test_the_lowest_slot_is_spent_and_a_higher_one_adds_dice(base):
    arena = party(base)
    levels = [use(arena, "blast").one(SlotSpent).level for _ in range(5)]
    assert (levels, arena["Orc"].hp) == ([1, 1, 2, 2, 3], 100 - 2 * (2 + 2 + 3 + 3 + 4))
    with pytest.raises(Refusal, match="no slot left"):
        use(arena, "darts")
    assert not (use(arena, "spark").has(SlotSpent) or use(arena, "gift").has(SlotSpent))


def test_a_slot_can_be_named():
    arena = party()
    arena.add("Imp", side="Them")
    use(arena, "darts", slot=3)
    assert arena["Orc"].hp == 95
    for ability, slot, cause in (("darts", 3, "no level 3"), ("hold", 1, "level 2 or higher")):
        with pytest.raises(Refusal, match=cause):
            use(arena, ability, slot=slot)
    with pytest.raises(Refusal, match="spends no slot"):
        use(arena, "spark", slot=1)
    with pytest.raises(Refusal, match="1 target at most"):
        use(arena, "hold", "Orc, Imp")


@pytest.mark.parametrize(
    ("base", "length", "still_spent"),
    [
        ("fifth", "short", {"level 1 slots", "gift"}),
        ("fifth", "long", set()),
        ("d20", "short", {"level 1 slots", "gift"}),
        ("d20", "long", set()),
    ],
)
def test_what_a_rest_restores(base, length, still_spent):
    arena = party(base)
    for ability, target in (("blast", "Orc"), ("gift", "Orc"), ("wind", "Mage")):
        use(arena, ability, target)
    arena.do(Rest(target=role("Mage"), length=length))
    assert {each.name for each in arena["Mage"].spent} == still_spent


@pytest.mark.parametrize("wheel", [True, False])
def test_one_bonus_action_and_one_slot_in_a_turn(wheel):
    arena = party(wheel=wheel)
    hurt(arena, 20)
    arena.start("initiative 1 10" if wheel else "initiative 20 1")
    use(arena, "word", "Mage", rolled="healing 4")
    assert (arena["Mage"].hp, arena.up, arena.now) == (80 + 4 + 3, ["Mage"], 0)
    for ability, target in (("word", "Mage"), ("blast", "Orc")):
        with pytest.raises(Refusal, match="this turn"):
            use(arena, ability, target)
    use(arena, "spark")
    if not wheel:
        arena.do(Wait(who=role("Orc")))
    use(arena, "word", "Mage", rolled="healing 1 1", slot=2)
    assert (arena["Mage"].hp, arena["Orc"].hp, arena.up) == (87 + 2 + 3, 99, ["Mage"])


def test_a_bonus_action_brings_no_free_walk():
    arena = party(abilities=[{"name": "pat", "healing": "1", "range": 5, "bonus_action": True}])
    arena.add("Imp", side="Us")
    arena.on_map(Mage="A1", Imp="E1", Orc="J9")
    arena.start("initiative 20 1 1")
    with pytest.raises(Refusal, match="Move there first"):
        use(arena, "pat", "Imp")


@pytest.mark.parametrize(
    ("damage", "dc", "die", "keeps"),
    [(1, 10, 10, True), (21, 10, 9, False), (23, 11, 11, True), (80, 30, 20, False)],
)
def test_damage_calls_for_a_save_to_keep_concentrating(damage, dc, die, keeps):
    arena = party()
    use(arena, "hold")
    assert hurt(arena, damage, die).one(ConcentrationSaved).check.target == dc
    assert ("paralysed" in arena.conditions("Orc")) == keeps
    assert ("concentrating" in arena.conditions("Mage")) == keeps


@pytest.mark.parametrize(
    "end",
    [
        lambda arena: use(arena, "bless", "Mage"),
        lambda arena: arena.condition("Mage", "stunned"),
        lambda arena: arena.condition("Mage", "concentrating", clear=True),
        lambda arena: hurt(arena, 100),
        lambda arena: arena.do(Remove(name="Mage")),
    ],
    ids=["another spell", "stunned", "let go", "down", "gone"],
)
def test_what_else_ends_concentration(end):
    arena = party()
    use(arena, "hold")
    assert not end(arena).has(ConcentrationSaved)
    assert arena.conditions("Orc") == set()


def test_nobody_concentrates_on_a_spell_that_holds_nobody():
    arena = party()
    use(arena, "hold", rolled="save 20")
    assert arena.conditions("Mage") == set()


def test_a_lasting_paralysis_is_not_ended_with_the_spell():
    arena = party()
    arena.condition("Orc", "paralysed")
    use(arena, "hold")
    hurt(arena, 5, 1)
    assert arena.conditions("Orc") == {"paralysed"}


def test_a_player_with_real_dice_is_asked_for_the_save():
    arena = party(player=ANN, own_dice=True)
    use(arena, "hold")
    hurt(arena, 5)
    assert arena.answer("3").one(ConcentrationSaved).check.natural == 3
    assert arena.conditions("Orc") == set()


def test_in_rounds_the_save_comes_as_the_victims_turn_ends():
    arena = party()
    arena.add("Imp", side="Them")
    arena.start("initiative 20 10 1")
    arena.dice.load(1, 14)
    assert [each.check.natural for each in use(arena, "hold").all(SavedAgain)] == [14]
    assert (arena.up, arena.conditions("Orc")) == (["Imp"], {"paralysed"})
    assert not arena.do(Wait(who=role("Imp"))).has(SavedAgain)
    arena.dice.load(15)
    arena.do(Wait(who=role("Mage")))
    # It has lost this round's turn too.
    assert (arena.up, arena.conditions("Orc"), arena.conditions("Mage")) == (["Imp"], set(), set())


def test_on_the_wheel_the_save_comes_once_a_round():
    arena = party(wheel=True)
    arena.start("initiative 1 10")
    use(arena, "hold")
    landed = arena.now
    arena.dice.load(3, 15)
    happened = arena.do(Wait(who=role("Mage"), segments=100))
    assert [each.check.passed for each in happened.all(SavedAgain)] == [False, True]
    assert (arena.up, arena.now) == (["Orc"], landed + 20)


@pytest.mark.parametrize("wheel", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_auto_plays_them_all_to_the_end(wheel, seed):
    orc = {"abilities": SPELLS, "slots": "1, 1", "max_hp": 30}
    table = party(orc=orc, wheel=wheel, max_hp=30, attack=5).table
    on_auto = {key: who.but(orders="auto") for key, who in table.combatants.items()}
    end = simulator.play(table.but(combatants=on_auto), seed, 0)
    assert len(end.standing) < 2
    assert any("slots" in each.name for who in end.table.combatants.values() for each in who.spent)
