"""Knock-backs and knock-downs from "Not Just Damage". Ann, of level 3, needs a 12 to hit Orc."""

import pytest

from bot.core.actions.combatants.roster import Remove
from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.resolve.aftermath import Interrupted
from bot.core.resolve.blows import AttackRolled, LeftReach
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.shoves import events as e
from bot.core.state.grid import square_name
from bot.core.systems.hit_points.acts import Deed, Recover, Wait, Walk
from bot.core.systems.hit_points.events import WoundUp
from bot.core.systems.hit_points.obstacles import Obstacles
from bot.core.systems.hit_points.timing import Next
from tests.arena import ANN, BOB, Arena

LOWER, EQUAL, HIGHER = 2, 3, 4


def fight(level=EQUAL, base="classic", ann=None, orc=None, **rules):
    """Orc saves on 11 in either base."""
    arena = Arena(base, **rules)
    arena.add("Ann", ANN, **{"level": 3, "attack": 2, "weapons": "sword"} | (ann or {}))
    arena.add("Orc", **{"level": level, "ac": 14, "save": 11, "weapons": "sword"} | (orc or {}))
    return arena


def result(happened):
    """What became of the foe."""
    if happened.has(e.Pushed):
        return "back"
    if happened.has(e.KnockedDown):
        return "down"
    return "firm" if happened.has(e.ShoveResisted) else ""


@pytest.mark.parametrize("base", ["classic", "d20"])
@pytest.mark.parametrize(
    ("level", "ac", "attack", "save", "expected"),
    [
        (LOWER, 14, 13, 1, ""),
        (LOWER, 14, 19, 1, ""),
        (LOWER, 14, 12, 20, "back"),
        (EQUAL, 14, 12, 10, "back"),
        (EQUAL, 14, 12, 11, "firm"),
        (HIGHER, 14, 12, 10, "back"),
        (LOWER, 14, 20, 20, "down"),
        (LOWER, 21, 20, 20, "down"),
        (EQUAL, 14, 20, 10, "down"),
        (EQUAL, 14, 20, 11, "firm"),
        (HIGHER, 14, 20, 10, "down"),
        # Only a 20 hits: a knock-back, and everyone saves, at +2 if of higher level.
        (LOWER, 22, 20, 10, "back"),
        (LOWER, 22, 20, 11, "firm"),
        (EQUAL, 40, 20, 10, "back"),
        (HIGHER, 22, 20, 8, "back"),
        (HIGHER, 22, 20, 9, "firm"),
        # A 1 always misses, so 2 is the least that is ever needed.
        (LOWER, 0, 2, 20, "back"),
    ],
)
def test_a_plain_hit_deals_its_damage_and_may_move_the_foe(base, level, ac, attack, save, expected):
    arena = fight(level, base, orc={"ac": ac})
    happened = arena.attack("Ann", "Orc", f"attack {attack}, damage 7, save {save}")
    assert (result(happened), arena["Orc"].hp) == (expected, 93)
    assert ("prone" in arena.conditions("Orc")) == (expected == "down")
    assert all(push.feet == 10 and push.unmapped for push in happened.all(e.Pushed))


@pytest.mark.parametrize(
    ("intent", "level", "attack", "save", "expected", "damage"),
    [
        ("back", EQUAL, 13, 2, "", 0),
        ("back", LOWER, 14, 12, "back", 1),
        ("back", LOWER, 14, 13, "firm", 1),
        ("back", EQUAL, 17, 10, "back", 1),
        ("back", EQUAL, 17, 11, "firm", 1),
        ("back", HIGHER, 17, 8, "back", 1),
        ("back", HIGHER, 17, 9, "firm", 1),
        ("back", LOWER, 20, 12, "down", 1),
        ("back", LOWER, 20, 13, "firm", 1),
        ("down", EQUAL, 15, 2, "", 0),
        ("down", LOWER, 16, 10, "down", 3),
        ("down", LOWER, 16, 11, "firm", 3),
        ("down", LOWER, 20, 11, "firm", 3),
        ("down", HIGHER, 17, 6, "down", 3),
        ("down", HIGHER, 17, 7, "firm", 3),
    ],
)
def test_intended_attempts(intent, level, attack, save, expected, damage):
    arena = fight(level)
    happened = arena.attack("Ann", "Orc", f"attack {attack}, damage 7, save {save}", shove=intent)
    assert (result(happened), 100 - arena["Orc"].hp) == (expected, damage)
    assert happened.one(AttackRolled).check.total == attack + 2 - (2 if intent == "back" else 4)


def test_a_push_deals_one_whatever_the_strength_and_half_of_one_is_one():
    arena = fight(ann={"strength": 18})
    arena.attack("Ann", "Orc", "attack 17, save 20", shove="back")
    arena.attack("Ann", "Orc", "attack 17, save 20", shove="down", damage="1")
    assert arena["Orc"].hp == 98


@pytest.mark.parametrize(
    "setting",
    [
        {"not_just_damage": False},
        {"ann": {"weapons": "sling", "ranged": 2}},
        {"orc": {"immune": True}},
        {"orc": {"max_hp": 2}},
    ],
)
@pytest.mark.parametrize("attack", [12, 20])
def test_missiles_the_immovable_and_the_slain_are_left_out(setting, attack):
    arena = fight(LOWER, **setting)
    assert result(arena.attack("Ann", "Orc", f"attack {attack}, damage 3")) == ""


def test_the_exact_score_takes_in_every_modifier():
    arena = fight(LOWER)
    arena.condition("Ann", "sickened")
    assert result(arena.attack("Ann", "Orc", "attack 13", bonus=1)) == "back"


@pytest.mark.parametrize(("base", "sheet"), [("classic", {"breath": 5}), ("d20", {"reflex": 6})])
@pytest.mark.parametrize(("save", "expected"), [("paralysis", "back"), ("breath", "firm")])
def test_the_gm_chooses_which_save(base, sheet, save, expected):
    arena = fight(base=base, orc=sheet, shove_save=save)
    assert result(arena.attack("Ann", "Orc", "attack 12, save 5")) == expected


@pytest.mark.parametrize(("brutality", "expected"), [(True, "firm"), (False, "down")])
@pytest.mark.parametrize("size", ["large", "huge"])
def test_the_large_save_at_four_more_on_top_of_their_level(size, brutality, expected):
    arena = fight(HIGHER, orc={"size": size}, brutality=brutality)
    assert result(arena.attack("Ann", "Orc", "attack 17, save 3", shove="down")) == expected


@pytest.mark.parametrize(
    ("setting", "save", "dropped"),
    [
        ({}, 1, True),
        ({}, 2, False),
        ({"orc": {"save": 1}}, 1, True),
        ({"brutality": False}, 1, False),
        ({"level": LOWER}, 1, False),
        ({"orc": {"weapons": "claw 1d6 natural"}}, 1, False),
    ],
)
def test_a_one_on_the_save_against_a_push_drops_the_weapon(setting, save, dropped):
    arena = fight(**setting)
    assert result(arena.attack("Ann", "Orc", f"attack 12, save {save}")) == "back"
    assert ("disarmed" in arena.conditions("Orc")) == dropped


def test_the_weapon_that_is_dropped_is_the_one_being_swung():
    arena = fight(orc={"weapons": "sword, greatclub"})
    arena.start("1 1")
    arena.attack("Orc", "Ann", weapon="greatclub")
    arena.attack("Ann", "Orc", "attack 12, save 1")
    assert arena["Orc"].effect("disarmed").note == "greatclub"
    with pytest.raises(Refusal, match="dropped that"):
        arena.attack("Orc", "Ann", weapon="greatclub")


def test_a_one_on_the_save_against_a_fall_stuns_to_the_end_of_the_next_round():
    arena = fight()
    arena.start("1 10")
    arena.attack("Ann", "Orc", "attack 20, save 1")
    assert (arena.now, arena["Orc"].effect("stunned").until) == (4, 20)
    assert arena.conditions("Orc") == {"prone", "stunned"}


def test_a_foe_who_is_pushed_loses_the_attack_and_declares_when_it_would_have_landed():
    arena = fight(LOWER, orc={"weapons": "greatclub"})
    arena.start("1 1")
    arena.attack("Orc", "Ann", "attack 19")
    assert arena.attack("Ann", "Orc", "attack 12").one(Interrupted).up_at == 6
    arena.do(Deed(), ANN)
    assert (arena.now, arena.up, arena["Ann"].hp) == (6, ["Orc"], 100)


def test_before_initiative_the_table_keeps_track_of_the_lost_attack():
    assert fight(LOWER).attack("Ann", "Orc", "attack 12").one(e.Pushed).unordered


@pytest.mark.parametrize(("waits", "lands"), [(0, 5 + 4 + 4), (5, 10 + 4)])
def test_a_foe_who_has_not_declared_loses_its_next_attack_of_that_round(waits, lands):
    arena = fight(LOWER)
    arena.start("1 6")
    assert arena.attack("Ann", "Orc", "attack 12").one(e.AttackLost).until == 10
    arena.do(Wait(segments=50), ANN)
    if waits:
        arena.do(Wait(who=role("Orc"), segments=waits))
    assert arena.attack("Orc", "Ann").one(WoundUp).lands == lands
    assert arena.attack("Orc", "Ann").one(WoundUp).lands == lands + 4


@pytest.mark.parametrize(("round_segments", "hp"), [(10, 96), (4, 98)])
def test_a_foe_who_has_attacked_this_round_loses_nothing(round_segments, hp):
    arena = fight(LOWER, orc={"weapons": "dagger"}, round_segments=round_segments)
    arena.start("1 1")
    arena.attack("Ann", "Orc", "attack 12")
    arena.attack("Orc", "Ann", "attack 15")
    arena.attack("Orc", "Ann", "attack 15")
    arena.do(Wait(segments=50), ANN)
    assert (arena.now, arena["Ann"].hp) == (6, hp)


@pytest.mark.parametrize(
    ("rolled", "damage", "lost"),
    [("attack 12", "1", False), ("attack 15", "50", True), ("attack 20", "1", True)],
    ids=["pushed", "wounded", "felled"],
)
def test_a_spell_is_lost_to_a_wound_or_a_fall_but_not_to_a_push(rolled, damage, lost):
    arena = fight(LOWER)
    arena.start("1 1")
    arena.do(Deed(who=role("Orc"), sort="spell"))
    arena.attack("Ann", "Orc", rolled, damage=damage)
    assert (arena["Orc"].turn.plan is None) == lost


def test_a_wound_costs_no_attack():
    arena = fight(orc={"weapons": "greatclub"})
    arena.start("1 1")
    arena.attack("Orc", "Ann")
    arena.attack("Ann", "Orc", "attack 15", damage="50")
    assert arena["Orc"].wounds == 1 and arena["Orc"].turn.plan


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize(("choice", "hp"), [("follow", 96), ("pass", 98)])
def test_after_a_push_the_second_blow_lands_only_by_following(mapped, choice, hp):
    arena = fight(LOWER, ann={"attacks": 2})
    if mapped:
        arena.on_map(Ann="B5", Orc="C5")
    arena.attack("Ann", "Orc", "attack 12 15")
    assert arena.choose(choice).has(LeftReach) == (choice == "pass")
    assert (arena["Orc"].hp, arena.questions) == (hp, [])


def test_nobody_is_asked_to_follow_who_still_reaches_or_is_one_of_a_unit():
    arena = fight(LOWER, ann={"attacks": 2, "size": "huge"})
    arena.add("Rat", count=2, attacks=2, level=3, attack=2)
    arena.attack("Ann", "Orc", "attack 12 15")
    arena.attack("Rat 1", "Orc", "attack 12 15")
    assert (arena["Orc"].hp, arena.questions) == (92, [])


def test_having_begun_the_fight_ahead_is_superior_initiative():
    arena = fight()
    arena.start("1 2")
    arena.attack("Ann", "Orc", "attack 1")
    arena.attack("Orc", "Ann", "attack 1")
    assert arena.attack("Ann", "Orc", shove="back").one(WoundUp).lands == 8
    with pytest.raises(Refusal, match="superior initiative"):
        arena.attack("Orc", "Ann", shove="back")


def test_a_wall_stops_the_foe_unhurt_and_a_ledge_is_a_fall():
    arena = fight(LOWER)
    happened = arena.attack("Ann", "Orc", "attack 12, damage 1", obstacles=Obstacles(wall=10))
    assert happened.one(e.Pushed).feet == 5 and arena["Orc"].hp == 99
    ledge = Obstacles(in_the_way="ledge at 10 drop 30")
    arena.attack("Ann", "Orc", "attack 12, damage 1, fall 11", obstacles=ledge)
    assert (arena["Orc"].hp, arena.conditions("Orc")) == (87, {"prone"})


@pytest.mark.parametrize(("weapon", "allowed"), [("dagger", 0), ("sword", 0), ("long sword", 1)])
@pytest.mark.parametrize("declared", [True, False])
def test_an_attempt_must_land_strictly_before_the_foes_next_action(weapon, allowed, declared):
    arena = fight(orc={"weapons": weapon})
    arena.start("1 1")
    if declared:
        arena.attack("Orc", "Ann")
    if allowed:
        assert arena.attack("Ann", "Orc", shove="back").one(WoundUp).lands == 4
    else:
        with pytest.raises(Refusal, match="superior initiative"):
            arena.attack("Ann", "Orc", shove="back")


def test_a_fighter_gets_an_attempt_a_level_against_weak_foes():
    arena = fight(ann={"warrior": True})
    arena.add("Rat", count=4, save=11)
    arena.attack("Ann", "Rat", "attack 15 2 15, save 12 13", shove="back", attempts=3)
    assert [arena[f"Rat {n}"].hp for n in range(1, 5)] == [99, 100, 99, 100]
    for target, attempts in (("Rat", 4), ("Orc", 2)):
        with pytest.raises(Refusal, match="everal attempts"):
            arena.attack("Ann", target, shove="back", attempts=attempts)
    with pytest.raises(Refusal, match="Only a warrior"):
        fight(1).attack("Ann", "Orc", shove="down", attempts=2)


def floored(**setting):
    arena = fight(LOWER, **setting)
    arena.add("Bob", BOB)
    arena.add("Imp")
    arena.attack("Ann", "Orc", "attack 20, damage 1")
    return arena


def test_the_attacker_and_allies_beside_the_fallen_each_strike_free_once():
    arena = floored(guards=False)
    arena.choose("strike")
    happened = arena.tick("Bob", dice="attack 20 10, damage 5, damage 3")
    assert [each.check.target for each in happened.all(AttackRolled)] == [10, 10]
    assert not happened.has(e.ShoveTriggered)
    assert (arena["Orc"].hp, arena.questions) == (91, [])


@pytest.mark.parametrize(
    ("state", "covered"), [("blessed", True), ("prone", False), ("down", False)]
)
def test_an_ally_on_its_feet_beside_the_fallen_prevents_free_strikes(state, covered):
    arena = floored()
    arena.condition("Imp", state)
    arena.choose("strike")
    assert arena.answer("all").has(e.Covered) == covered


@pytest.mark.parametrize(
    ("setting", "offered"),
    [
        ({}, ["strike", "stand", "both", "pass"]),
        ({"free_strikes": False}, ["stand", "pass"]),
        ({"orc": {"size": "large"}}, ["strike", "pass"]),
        ({"orc": {"size": "large"}, "free_strikes": False}, []),
    ],
)
def test_only_the_legal_follow_ups_are_offered(setting, offered):
    assert floored(**setting).offered == offered


def test_an_offer_lapses_with_the_next_blow_and_on_the_wheel_with_next():
    arena = floored()
    arena.attack("Bob", "Imp")
    assert arena.offered == []
    arena.start("1 10 10 10")
    arena.attack("Ann", "Orc", "attack 20")
    assert arena.offered and arena.up == []
    arena.do(Next())
    assert (arena.offered, arena.up) == ([], ["Ann"])


def test_a_foe_who_is_stood_over_stays_down():
    arena = floored()
    arena.choose("stand")
    with pytest.raises(Refusal, match="stood over"):
        arena.do(Recover(who=role("Orc"), what="stand"))
    arena.do(Walk(feet=5), ANN)
    arena.do(Recover(who=role("Orc"), what="stand"))
    assert arena.conditions("Orc") == set()


@pytest.mark.parametrize(
    "event",
    [
        lambda arena: arena.do(Walk(feet=5), ANN),
        lambda arena: arena.condition("Ann", "prone"),
        lambda arena: arena.condition("Ann", "disabled"),
        lambda arena: arena.attack("Imp", "Ann", "attack 10, save 2"),
        lambda arena: arena.do(Remove(name="Ann")),
    ],
)
def test_standing_over_ends_when_the_victor_moves_is_moved_or_falls(event):
    arena = floored()
    arena.choose("stand")
    assert arena.conditions("Orc") == {"prone", "stood over"}
    event(arena)
    assert arena.conditions("Orc") == {"prone"}


def test_a_second_knock_down_stops_a_foe_who_is_getting_up():
    arena = fight(LOWER, orc={"size": "large"}, free_strikes=False)
    arena.condition("Orc", "prone")
    arena.start("1 1")
    arena.do(Recover(who=role("Orc"), what="stand"))
    arena.attack("Ann", "Orc", "attack 20")
    arena.do(Wait(segments=9), ANN)
    assert (arena.now, arena.conditions("Orc")) == (5, {"prone"})


def test_trading_damage_for_distance_is_off_by_default():
    with pytest.raises(Refusal, match="trade_damage"):
        fight().do(SetGuard(name="Orc", give_ground=2))


@pytest.mark.parametrize(
    ("damage", "wall", "taken"),
    [(11, None, 1), (9, None, 4), (4, None, 4), (20, None, 10), (11, 10, 6), (11, 5, 11)],
)
def test_ground_is_given_at_five_hit_points_a_whole_open_square(damage, wall, taken):
    arena = fight(trade_damage=True)
    arena.do(SetGuard(name="Orc", give_ground=2))
    arena.attack("Ann", "Orc", "attack 15", damage=str(damage), obstacles=Obstacles(wall=wall))
    assert 100 - arena["Orc"].hp == taken


def on_a_map(**setting):
    arena = fight(LOWER, **setting)
    arena.on_map(Ann="B5", Orc="C5")
    return arena


@pytest.mark.parametrize(("choice", "square"), [("follow", "D5"), ("pass", "B5")])
def test_on_a_map_the_attacker_may_follow_for_free(choice, square):
    arena = on_a_map(ann={"weapons": "dagger"}, orc={"weapons": "longspear"})
    arena.attack("Ann", "Orc", "attack 12")
    arena.choose(choice)
    assert [square_name(arena[name].square) for name in ("Ann", "Orc")] == [square, "E5"]
    assert arena["Ann"].hp == 100


@pytest.mark.parametrize("weapon", ["dagger", "sword"])
def test_a_foe_pushed_on_the_segment_of_its_own_blow_lands_it_and_stays_pushed(weapon):
    arena = on_a_map(ann={"weapons": weapon}, orc={"weapons": weapon})
    arena.start("1 1")
    arena.attack("Ann", "Orc", "attack 12")
    arena.attack("Orc", "Ann", "attack 15, damage 3")
    assert (arena["Ann"].hp, square_name(arena["Orc"].square)) == (97, "E5")
