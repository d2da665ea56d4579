"""Each base game's rules for dying, range, cover and leaving reach, and flyers on all of them."""

import random
from fractions import Fraction

import pytest

from bot.core.actions.roles import role
from bot.core.engine.loop import Loop
from bot.core.errors import Refusal
from bot.core.odds.attack import attack_chances
from bot.core.resolve.aftermath import is_decided
from bot.core.resolve.blows import AttackRolled
from bot.core.rules.checks import total
from bot.core.rules.weapons import read_weapon, write_weapon
from bot.core.rulesets.wounds.actions import Wound
from bot.core.state.people import Server
from bot.core.systems.hit_points.acts import Wait
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.dying import HelpDying
from bot.core.systems.hit_points.events import WoundUp
from bot.core.systems.hit_points.flying import Fly
from bot.core.systems.hit_points.health.actions import Heal
from bot.core.systems.hit_points.move import Move
from bot.core.systems.hit_points.withdrawal import LeftOpen
from bot.library import starter_book
from tests.arena import ANN, BOB, Arena, play_on
from tests.core.odds.tables import known
from tests.core.odds.test_blow_odds import figure
from tests.map_arena import MapArena

BASES = ("classic", "d20", "fifth")
PLAIN = {"not_just_damage": False, "massive": False}


def hurt(arena, name, damage):
    return arena.do(Wound(target=role(name), damage=str(damage)))


def party(base, **rules):
    arena = Arena(base, **{"wounds": False} | rules)
    arena.add("Kit", ANN, max_hp=20, constitution=12)
    arena.add("Pip", BOB)
    arena.add("Orc", max_hp=20)
    return arena


def pass_a_round(arena, *faces):
    """The faces are those of the dying, as the round ends."""
    ends = arena.now // 10 + 1
    arena.dice.load(*faces)
    while arena.now // 10 < ends or arena.dice.faces:
        arena.do(Wait(who=role(arena.up[0]), segments=10 if not arena.table.clock.round else None))


def begin(arena):
    arena.start("")
    return arena


@pytest.mark.parametrize(
    ("base", "name", "damage", "state"),
    [
        ("classic", "Kit", 19, set()),
        ("classic", "Kit", 20, {"dead"}),
        ("d20", "Kit", 20, {"disabled"}),
        ("d20", "Kit", 29, {"dying"}),
        ("d20", "Kit", 30, {"dead"}),
        ("d20", "Orc", 29, {"down"}),
        ("d20", "Orc", 30, {"dead"}),
        ("fifth", "Kit", 39, {"dying"}),
        ("fifth", "Kit", 40, {"dead"}),
        ("fifth", "Orc", 20, {"dead"}),
    ],
)
def test_with_wounds_off_the_base_says_who_dies(base, name, damage, state):
    arena = party(base)
    hurt(arena, name, damage)
    assert arena.conditions(name) == state


def test_on_d20_the_dying_lose_a_hit_point_a_round_until_they_roll_ten_or_less():
    arena = begin(party("d20"))
    hurt(arena, "Kit", 23)
    pass_a_round(arena, 11)
    assert (arena["Kit"].hp, arena.conditions("Kit")) == (-4, {"dying"})
    pass_a_round(arena, 10)
    assert (arena["Kit"].hp, arena.conditions("Kit")) == (-4, {"stabilised"})
    hurt(arena, "Kit", 1)
    assert arena.conditions("Kit") == {"dying"}


@pytest.mark.parametrize("wheel", [True, False])
@pytest.mark.parametrize(
    ("faces", "hp", "state"),
    [
        ((9, 10, 9, 10, 9), 0, {"dead"}),
        ((10, 9, 19, 10), 0, {"stabilised"}),
        ((1, 2), 0, {"dead"}),
        ((1, 20), 1, {"prone"}),
    ],
)
def test_death_saves(wheel, faces, hp, state):
    arena = begin(party("fifth", wheel=wheel))
    hurt(arena, "Kit", 25)
    for face in faces:
        assert arena.conditions("Kit") == {"dying"}
        pass_a_round(arena, face)
    assert (arena["Kit"].hp, arena.conditions("Kit")) == (hp, state)


def test_on_fifth_damage_at_zero_is_a_failure_and_a_cure_counts_from_zero():
    arena = party("fifth")
    hurt(arena, "Kit", 30)
    hurt(arena, "Kit", 1)
    assert arena["Kit"].dying.failed == 1
    arena.do(Heal(target=role("Kit"), amount="3"))
    assert (arena["Kit"].hp, arena["Kit"].dying.failed, arena.conditions("Kit")) == (3, 0, set())
    hurt(arena, "Kit", 3)
    arena.attack("Orc", "Kit", "attack 15, attack 15")
    assert arena["Kit"].dying.failed == 2


@pytest.mark.parametrize("base", BASES)
def test_the_switch_drops_the_party_beside_the_wound_rules_until_a_friend_helps(base):
    usual, arena = party(base, wounds=True), party(base, wounds=True, dying=True)
    for each in (usual, arena):
        hurt(each, "Kit", 10)
        hurt(each, "Kit", 11)
    assert not usual.stats("Kit").out and arena.conditions("Kit") == {"dying"}
    arena.do(HelpDying(who=role("Pip")), BOB)
    assert arena.conditions("Kit") == {"stabilised"}
    with pytest.raises(Refusal, match="Nobody there is dying"):
        arena.do(HelpDying(who=role("Pip")), BOB)


def test_with_the_switch_a_classic_character_bleeds_to_the_wound_rules_threshold():
    arena = begin(party("classic", wounds=True, dying=True))
    hurt(arena, "Kit", 20 + 12)  # Constitution 12 and level 1 die at −13.
    assert arena.conditions("Kit") == {"dying"}
    pass_a_round(arena)
    assert arena.conditions("Kit") == {"dead"}


def played_out(arena, seed):
    dice = random.Random(seed)
    loop = Loop(arena.table, Server(), lambda sides: dice.randint(1, sides), rounds=50)
    for _ in play_on(loop):
        pass
    return loop.table


def from_the_book(arena, name, called, side):
    sheet = starter_book.creatures(arena.table.setup.base)[name].for_fight(arena.table.setup).sheet
    arena.add(called, side=side, **dict(sheet))


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(
    ("one", "other", "mapped"),
    [("Troll", "Troll", False), ("Griffon", "Ogre", True), ("Manticore", "Harpy", True)],
)
def test_fights_of_trolls_and_of_flyers_come_to_an_end(base, one, other, mapped):
    for seed in range(4):
        arena = Arena(base, wounds=False, wheel=bool(seed % 2))
        from_the_book(arena, one, "Red", "Reds")
        from_the_book(arena, other, "Blue", "Blues")
        if mapped:
            arena.on_map(Red="A1", Blue="K11")
        assert is_decided(played_out(begin(arena), seed))


def field(base, drawing, **sheets):
    arena = MapArena(drawing, rules=PLAIN, **sheets)
    arena.table = arena.table.but(
        setup=arena.table.setup.but(base=type(arena.table.setup.base)(base))
    )
    return arena


def shot(base, drawing, weapon="short bow range 30/120"):
    arena = field(base, drawing, A={"weapons": weapon})
    return arena.attack("A", "b").one(AttackRolled).check


@pytest.mark.parametrize(("squares", "penalty"), [(6, 0), (7, -2), (12, -2), (13, -4)])
def test_long_range(squares, penalty):
    drawing = "A" + "." * (squares - 1) + "b"
    assert total(shot("d20", drawing).modifiers) == penalty
    assert shot("fifth", drawing).edge.disadvantage == (("long range",) if penalty else ())
    assert total(shot("classic", drawing).modifiers) == 0


@pytest.mark.parametrize(("weapon", "feet"), [("longbow", 150), ("short bow", 80), ("sling", 30)])
def test_on_fifth_a_weapon_by_name_has_the_srds_normal_range(weapon, feet):
    within, beyond = (shot("fifth", "A" + "." * (feet // 5 - n) + "b", weapon) for n in (1, 0))
    assert (within.edge.disadvantage, beyond.edge.disadvantage) == ((), ("long range",))


def test_two_ranges_are_written_as_they_are_read():
    bow = read_weapon("longbow 1d8+2 range 150/600")
    assert (bow.short_range, bow.range) == (150, 600) and read_weapon(write_weapon(bow)) == bow
    assert read_weapon("short bow").short_range == 50
    with pytest.raises(Refusal, match="short range"):
        read_weapon("sling range 90/30")


@pytest.mark.parametrize(
    ("drawing", "covered"),
    [
        ("A..=b", True),
        ("A.c.b", True),
        ("A.... ..... ....# ...b.", False),
        ("A... .... ...# ...b", True),
        ("A=..b", False),
        ("A...b ..=..", False),
    ],
)
def test_cover(drawing, covered):
    needs = [shot(base, drawing).target - 10 for base in BASES]
    assert needs == ([0, 4, 2] if covered else [0, 0, 0])


@pytest.mark.parametrize(
    ("base", "to", "attacks"),
    [
        ("classic", "E1", 0),
        ("d20", "E1", 1),
        ("d20", "C1", 0),
        ("fifth", "C1", 1),
        ("fifth", "B2", 0),
    ],
)
def test_leaving_reach_draws_a_free_attack(base, to, attacks):
    arena = field(base, "bA.... ......")
    assert len(arena.move("A", to, ANN).all(LeftOpen)) == attacks
    assert arena.at("A") == to


def test_whoever_is_felled_in_leaving_lies_where_they_were_hit():
    arena = field("d20", "bA.... ......", b={"damage": "900"})
    arena.dice.load(15)
    arena.move("A", "F1", ANN)
    assert arena.at("A") == "B1" and arena.stats("A").out


@pytest.mark.parametrize(("damage", "ends_on"), [("1", "F2"), ("900", "D2")])
def test_someone_who_passes_through_a_friend_is_struck_there_and_falls_beside(damage, ends_on):
    arena = field("d20", "#b#### ABC...", b={"damage": damage})
    arena.dice.load(15)
    assert arena.move("A", "F2", ANN).one(LeftOpen).walker.square == arena["C"].square
    assert arena.at("A") == ends_on


@pytest.mark.parametrize(("name", "condition"), [("A", "withdrawing"), ("b", "stunned")])
def test_some_leave_reach_safely(name, condition):
    arena = field("fifth", "bA.... ......")
    arena.set(name, condition)
    assert not arena.move("A", "F1", ANN).has(LeftOpen)


@pytest.mark.parametrize("base", ["d20", "fifth"])
def test_a_withdrawal_is_safe_and_takes_the_turn(base):
    arena = Arena(base, wheel=False)
    arena.add("Kit", ANN)
    arena.add("Orc")
    arena.on_map(Kit="B1", Orc="A1")
    arena.start("initiative 20 1")
    with pytest.raises(Refusal, match="can go 30 ft"):
        arena.do(Move(to="I1", withdraws=True), ANN)
    assert not arena.do(Move(to="D1", withdraws=True), ANN).has(LeftOpen)
    assert (arena["Kit"].square, arena.up) == ((3, 0), ["Orc"])


def test_on_the_wheel_a_withdrawal_takes_five_segments_more():
    def lands(withdraws):
        arena = field("fifth", "bA.... ......")
        arena.start_wheel(A=0)
        return arena.do(Move(to="E1", withdraws=withdraws), ANN).one(WoundUp).lands

    assert lands(True) == lands(False) + 5


@pytest.mark.parametrize(("base", "running"), [("classic", False), ("fifth", True)])
def test_a_withdrawal_that_makes_no_sense_is_refused(base, running):
    with pytest.raises(Refusal, match="withdraw"):
        field(base, "bA.... ......").do(Move(to="E1", withdraws=True, running=running), ANN)


@pytest.mark.parametrize(
    ("base", "damage", "attacks", "rises"),
    [("classic", "1", 0, True), ("fifth", "1", 1, True), ("d20", "900", 1, False)],
)
def test_taking_off_beside_a_foe_leaves_its_reach(base, damage, attacks, rises):
    arena = field(base, "bA..c. ......", A={"fly": 60}, b={"damage": damage})
    arena.dice.load(15)
    assert len(arena.do(Fly(who=role("A")), ANN).all(LeftOpen)) == attacks
    assert ("airborne" in arena.conditions("A")) is rises


@pytest.mark.parametrize("condition", ["stunned", "incapacitated"])
def test_a_flyer_that_cannot_act_falls(condition):
    arena = Arena("fifth")
    arena.add("Harpy", fly=40)
    arena.do(Fly(who=role("Harpy")))
    arena.condition("Harpy", condition)
    assert (arena.conditions("Harpy"), arena["Harpy"].hp) == ({condition, "prone"}, 96)


def test_a_foe_has_one_free_attack_a_round():
    arena = field("fifth", "bA.... C.....")
    arena.start_wheel(A=0, C=0)
    walks = arena.move("A", "E1", ANN), arena.move("C", "D2", ANN)
    assert sum(len(each.all(LeftOpen)) for each in walks) == 1
    assert (arena.at("A"), arena.at("C")) == ("E1", "D2")


@pytest.mark.parametrize("mapped", [False, True])
def test_a_flyer_is_out_of_a_swords_reach_until_it_swoops(mapped):
    arena = Arena(**PLAIN)
    arena.add("Kit", ANN, weapons="sword, sling")
    arena.add("Harpy", fly=50, speed=20)
    if mapped:
        arena.on_map(Kit="A1", Harpy="B1")
    with pytest.raises(Refusal, match="without a flying speed"):
        arena.do(Fly(who=role("Kit")))
    arena.do(Fly(who=role("Harpy")))
    assert arena.stats("Harpy").speed == 50
    with pytest.raises(Refusal, match="20 ft above"):
        arena.attack("Kit", "Harpy", weapon="sword")
    assert arena.attack("Kit", "Harpy", weapon="sling").has(AttackRolled)
    assert arena.attack("Harpy", "Kit").has(AttackRolled)
    assert arena.attack("Kit", "Harpy", weapon="sword").has(AttackRolled)


def test_a_flyer_that_is_paralysed_falls():
    arena = Arena()
    arena.add("Harpy", fly=50)
    arena.do(Fly(who=role("Harpy")))
    arena.dice.load(3, 4)
    arena.condition("Harpy", "paralysed")
    assert (arena["Harpy"].hp, arena.conditions("Harpy")) == (93, {"paralysed", "prone"})


@pytest.mark.parametrize(("answer", "damage"), [("yes", 12), ("no", 4)])
def test_a_players_backstab_at_an_alert_foe_needs_the_gms_word(answer, damage):
    arena = Arena(**PLAIN)
    arena.add("Kit", ANN, weapons="dagger", traits="backstab x3")
    arena.add("Orc")
    arena.attack("Kit", "Orc", "attack 15, damage 4", ANN, weapon="backstab")
    assert arena["Orc"].hp == 100 and arena.questions[0].question.user is None
    arena.choose(answer)
    assert arena["Orc"].hp == 100 - damage


def test_a_backstab_at_an_unaware_foe_asks_nobody():
    arena = Arena(**PLAIN)
    arena.add("Kit", ANN, weapons="dagger", traits="backstab x3")
    arena.add("Orc")
    arena.condition("Orc", "surprised")
    arena.attack("Kit", "Orc", "attack 15, damage 4", ANN, weapon="backstab")
    assert arena["Orc"].hp == 88


@pytest.mark.parametrize(
    ("base", "chance"), [("d20", Fraction(5, 20)), ("fifth", Fraction(81, 400))]
)
def test_the_odds_count_cover_and_long_range(base, chance):
    """+0 against AC 10 needs a 16 on d20, and a 12 on both dice on fifth."""
    arena = field(base, "A.....=b", A={"weapons": "sling 1 range 30/120"})
    odds = attack_chances(known(arena.table), Attack(who=role("A"), targets=(role("b"),)))
    assert figure(odds, "hits") == chance
