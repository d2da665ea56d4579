"""Ordinary rounds: by side on classic, and by d20 on d20."""

import pytest

from bot.core.actions.encounters.settings import SetRules
from bot.core.actions.roles import role
from bot.core.auto.declaring import DeclaredAhead, Withdraw
from bot.core.errors import Refusal
from bot.core.rulesets.wounds.actions import Wound
from bot.core.systems.hit_points.acts import Abort, Again, Deed, Recover, Wait, Walk
from bot.core.systems.hit_points.health.actions import Heal
from bot.core.systems.hit_points.timing import Initiative, Next
from bot.core.turns.rounds import RoundBegan
from tests.arena import ANN, BOB, Arena

HIT, MISS = "attack 15, damage 4", "attack 2"


def party(base, rolled, orcs=1, **rules):
    """Ann, Bob and the orcs, who roll in that order. On classic Ann and Bob share a roll."""
    arena = Arena(base, wheel=False, **rules)
    arena.add("Ann", ANN, weapons="long sword", dexterity=14)
    arena.add("Bob", BOB, weapons="long sword")
    arena.add("Orc", count=orcs, weapons="long sword")
    if rolled:
        arena.start(rolled)
    return arena


def round_of(arena):
    return arena.table.clock.round


def test_on_classic_the_higher_side_goes_first_and_sides_roll_again_each_round():
    arena = party("classic", "5 2")
    assert (round_of(arena), arena.up) == (1, ["Ann", "Bob"])
    arena.attack("Bob", "Orc", HIT, user=BOB)
    assert (arena["Orc"].hp, arena.up) == (96, ["Ann"])
    assert arena.attack("Bob", "Orc", HIT, user=BOB).has(DeclaredAhead)
    arena.do(Withdraw(), BOB)
    arena.attack("Ann", "Orc", MISS, user=ANN)
    assert arena.up == ["Orc"]
    arena.dice.load(1, 6)
    began = arena.attack("Orc", "Ann", MISS).one(RoundBegan)
    assert [(each.side, each.score) for each in began.entrants] == [("Foes", 6), ("Players", 1)]
    assert (round_of(arena), arena.up) == (2, ["Orc"])


def test_a_tie_between_sides_goes_to_the_players():
    arena = Arena(wheel=False)
    arena.add("Orc")
    arena.add("Ann", ANN)
    arena.start("3 3")
    assert arena.up == ["Ann"]


def test_on_d20_dexterity_counts_and_breaks_ties_and_the_order_stands():
    arena = party("d20", "10 19 12")
    seen = []
    for _ in range(6):
        seen.append((round_of(arena), *arena.up))
        assert not arena.do(Next()).step.rolls
    assert seen == [(n, name) for n in (1, 2) for name in ("Bob", "Ann", "Orc")]


@pytest.mark.parametrize(("base", "rolled"), [("classic", "7 1"), ("d20", "21 1 1")])
def test_a_real_die_must_fit_the_order(base, rolled):
    with pytest.raises(Refusal, match="impossible"):
        party(base, rolled)


def test_an_effect_ends_at_the_place_where_it_began():
    arena = party("d20", "20 15 10")
    arena.do(Next())
    arena.condition("Ann", "dazed", rounds=1)
    arena.do(Next())
    arena.do(Next())
    assert (round_of(arena), arena.up, arena.conditions("Ann")) == (2, ["Bob"], set())


def test_rounds_in_which_nobody_can_act_go_by():
    arena = party("classic", "5 2")
    arena.condition("Orc", "dazed", rounds=900)
    arena.condition("Bob", "dazed", rounds=900)
    arena.condition("Ann", "dazed", rounds=500)
    assert (round_of(arena), arena.up) == (501, ["Ann"])


def test_someone_who_recovers_after_their_place_waits_for_the_next_round():
    arena = party("d20", "20 15 10")
    arena.condition("Ann", "dazed")
    arena.condition("Ann", "dazed", clear=True)
    assert arena.up == ["Bob"]


@pytest.mark.parametrize(
    ("roll", "turns"), [("18", ["Bob", "Orc", "Ann", "Imp"]), ("12", ["Bob", "Imp", "Orc", "Ann"])]
)
def test_a_latecomer_rolls_for_a_place(roll, turns):
    arena = party("d20", "20 15 10")
    arena.do(Next())
    arena.add("Imp", rolled=roll)
    for name in turns:
        assert arena.up == [name]
        arena.do(Next())


def test_a_latecomer_acts_with_their_side():
    arena = party("classic", "2 5")
    assert not arena.add("Imp").step.rolls
    assert arena.up == ["Orc", "Imp"]


def test_part_of_a_unit_can_act_and_the_rest_stay_up():
    arena = party("d20", "1 1 20", orcs=3)
    arena.attack("Orc", "Ann", count=2)
    assert arena.up == ["Orc 3"]


def test_waiting_gives_up_the_turn_until_it_is_taken_back():
    arena = party("d20", "20 15 10")
    arena.do(Wait(), ANN)
    arena.do(Next(), BOB)
    arena.do(Abort(), ANN)
    assert arena.up == ["Ann", "Orc"]
    arena.attack("Ann", "Orc", HIT, user=ANN)
    with pytest.raises(Refusal, match="nothing to abort"):
        arena.do(Abort(), ANN)
    arena.do(Next())
    arena.do(Again(rolled=HIT), ANN)
    assert (arena["Orc"].hp, arena.up) == (92, ["Bob"])


def test_the_gm_can_give_a_turn_and_must_ask_for_an_extra_attack():
    arena = party("d20", "20 15 10")
    with pytest.raises(Refusal, match="now:True"):
        arena.attack("Orc", "Ann", HIT)
    arena.attack("Orc", "Ann", HIT, now=True)
    arena.do(Initiative(name="Orc"))
    assert (arena["Ann"].hp, arena.up) == (96, ["Ann", "Orc"])


def test_a_turn_holds_a_move_and_an_attack():
    arena = party("d20", "20 15 10")
    arena.do(Walk(feet=20), ANN)
    with pytest.raises(Refusal, match="can go 10 ft and still attack"):
        arena.attack("Ann", "Orc", HIT, user=ANN, move=15)
    arena.attack("Ann", "Orc", HIT, user=ANN, move=10)
    with pytest.raises(Refusal, match="can go 60 ft this turn"):
        arena.do(Walk(feet=65), BOB)
    arena.do(Walk(feet=60), BOB)
    assert (arena["Orc"].hp, arena.up) == (96, ["Orc"])


def test_standing_up_takes_the_move_on_a_map_too():
    arena = party("d20", "")
    arena.on_map(Ann="A1", Bob="A2", Orc="E1")
    arena.condition("Ann", "prone")
    arena.start("20 15 10")
    arena.do(Recover(what="stand"), ANN)
    assert (arena.up, arena.conditions("Ann")) == (["Ann"], set())
    with pytest.raises(Refusal, match="out of reach"):
        arena.attack("Ann", "Orc", HIT, user=ANN)
    arena.do(Next(), ANN)
    arena.attack("Bob", "Orc", HIT, user=BOB)
    assert arena["Orc"].hp == 96


def test_a_blow_that_waits_holds_the_round_and_guards_are_renewed_by_a_turn():
    arena = party("classic", "1 6", guards=True)
    arena.attack("Orc", "Ann", MISS, picks="high")
    assert arena.up == []
    arena.answer("low")
    assert (arena.up, arena["Ann"].turn.guards_used) == (["Ann", "Bob"], 1)
    arena.do(Next())
    assert (round_of(arena), arena["Ann"].turn.guards_used) == (2, 1)
    while "Ann" not in arena.up:
        arena.do(Next())
    arena.attack("Ann", "Orc", MISS, user=ANN)
    assert arena["Ann"].turn.guards_used == 0


def test_a_push_needs_superior_initiative_and_costs_the_rounds_attack():
    arena = party("d20", "20 5 10")
    arena.attack("Ann", "Orc", "attack 19, save 2", shove="back")
    while arena.questions:
        arena.do(Next())
    with pytest.raises(Refusal, match="lost this round's attack"):
        arena.attack("Orc", "Bob", HIT)
    arena.do(Next())
    with pytest.raises(Refusal, match="superior initiative"):
        arena.attack("Bob", "Orc", HIT, user=BOB, shove="back")
    for _ in range(2):
        arena.do(Next())
    arena.attack("Orc", "Bob", HIT)
    assert arena["Bob"].hp == 96


def test_a_wound_before_the_turn_costs_that_rounds_spell_alone():
    arena = party("classic", "1 6")
    arena.attack("Orc", "Ann", "attack 15", damage="45")
    assert arena["Ann"].wounds == 1
    with pytest.raises(Refusal, match="can cast no spell"):
        arena.do(Deed(sort="spell"), ANN)
    arena.dice.load(6, 1)
    arena.do(Next())
    arena.do(Deed(sort="spell"), ANN)
    arena.choose("works")
    assert arena.up == ["Bob"]


def test_a_reach_weapon_has_one_free_attack_in_a_round():
    arena = Arena("d20", wheel=False)
    arena.add("Ann", ANN, weapons="pike 1d6 reach")
    for name in ("Imp", "Rat"):
        arena.add(name, weapons="dagger")
    arena.start("1 20 10")

    def free_attacks(name):
        rolls = arena.attack(name, "Ann", MISS, move=10).step.rolls
        return sum((each.label, each.roller) == ("attack", arena["Ann"].id) for each in rolls)

    assert (free_attacks("Imp"), free_attacks("Rat")) == (1, 0)
    arena.do(Next())
    assert free_attacks("Imp") == 1


def test_switching_the_wheel_in_a_fight_rolls_the_other_order_and_keeps_effects():
    arena = party("classic", "5 2")
    arena.condition("Orc", "sickened", rounds=3)
    arena.dice.load(1, 1, 9)
    arena.do(SetRules(changes={"wheel": True}))
    assert (round_of(arena), arena.up) == (0, ["Ann", "Bob"])
    arena.attack("Ann", "Orc", HIT, user=ANN)
    arena.dice.load(1, 6)
    arena.do(SetRules(changes={"wheel": False}))
    assert (round_of(arena), arena.up, arena["Ann"].turn.plan) == (1, ["Orc"], None)
    assert (arena["Orc"].hp, arena.conditions("Orc")) == (100, {"sickened"})
    arena.do(Wait(who=role("Orc")))
    assert arena.up == ["Ann", "Bob"]


def test_someone_who_is_revived_after_their_place_waits_for_the_next_round():
    arena = Arena("d20", wheel=False, wounds=False)
    for name in ("Orc", "Kit", "Cleric"):
        arena.add(name)
    arena.start("20 15 10")
    arena.do(Wound(target=role("Kit"), damage="100"))
    arena.do(Wait(who=role("Orc")))
    arena.do(Heal(target=role("Kit"), amount="5"))
    assert arena.up == ["Cleric"]
