"""Agrippa's segment initiative: counts, speeds, ties and interruptions."""

import pytest

from bot.core.actions.answers import Hurry
from bot.core.actions.combatants.roster import Remove
from bot.core.actions.encounters.lifecycle import Pause, Resume
from bot.core.actions.roles import role
from bot.core.auto.declaring import DeclaredAhead
from bot.core.errors import Refusal
from bot.core.resolve.aftermath import ConditionsChanged, Interrupted, SideLeftStanding
from bot.core.resolve.blows import AttackRolled, VolleyBegan
from bot.core.rules import initiative
from bot.core.rules.weapons import SPEEDS, read_weapon
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.wounds.actions import Wound
from bot.core.systems.hit_points.acts import Abort, Again, Deed, Recover, Wait, Walk
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.events import ActedOutOfTurn, Retargeted, TargetGone, WoundUp
from bot.core.systems.hit_points.health.actions import Heal
from bot.core.systems.hit_points.timing import Initiative, Next
from bot.core.turns.current import order_of
from bot.core.turns.order import repeatable
from tests.arena import ANN, BOB, Arena

HIT, MISS = "attack 15, damage 4", "attack 1"


def duel(rolled="1 1", ann=None, orc=None, **rules):
    """Both have swords, of speed 4."""
    arena = Arena(**rules)
    arena.add("Ann", ANN, **{"weapons": "sword"} | (ann or {}))
    arena.add("Orc", **{"weapons": "sword"} | (orc or {}))
    arena.start(rolled)
    return arena


def test_the_speeds_are_the_authors():
    by_speed = {
        3: ["light one-handed", "sling", "pistol", "throwing knife", "dart"],
        4: ["medium one-handed", "light two-handed", "short bow", "chakram"],
        5: ["heavy one-handed", "medium two-handed", "longbow", "thrown spear", "long gun"],
        6: ["heavy two-handed"],
    }
    for speed, kinds in by_speed.items():
        assert {SPEEDS[kind] for kind in kinds} == {speed}
    assert read_weapon("long sword").speed == 5


@pytest.mark.parametrize(
    ("score", "adjustment"),
    [(3, 2), (4, 1), (8, 1), (9, 0), (12, 0), (13, -1), (17, -1), (18, -2), (25, -2)],
)
def test_quick_combatants_subtract(score, adjustment):
    assert initiative.dexterity_adjustment(score) == adjustment


@pytest.mark.parametrize(
    ("action", "segments"),
    [
        (Deed(sort="spell", level=1), 5),
        (Deed(sort="spell", level=2), 6),
        (Deed(sort="spell", level=9), 9),
        (Deed(sort="mutation"), 5),
        (Deed(what="reload"), 5),
        (Walk(feet=30), 10),
        (Walk(feet=10), 4),
        (Walk(feet=30, running=True), 5),
        (Walk(feet=10, running=True), 2),
        (Attack(targets=(role("Orc"),), move=5), 4),
        (Attack(targets=(role("Orc"),), move=30), 10),
        (Attack(targets=(role("Orc"),), move=60, charge=True), 10),
        (Attack(targets=(role("Orc"),), weapon="unarmed"), 3),
    ],
)
def test_an_action_lands_after_its_speed(action, segments):
    arena = duel()
    arena.do(action, ANN)
    assert arena["Ann"].turn.at == segments


@pytest.mark.parametrize(("one_after_the_other", "lands"), [(False, 4), (True, 7)])
def test_steffans_charge(one_after_the_other, lands):
    steffan = {"weapons": "long sword", "speed": 40, "initiative": -1}
    arena = duel("2 7", steffan, run_then_swing=one_after_the_other)
    arena.attack("Ann", "Orc", move=20, charge=True)
    assert arena["Ann"].turn.since == 0
    assert (arena.now, arena.up) == ((4, ["Ann"]) if lands == 4 else (5, ["Orc"]))
    assert arena["Ann"].turn.at == lands


def test_runners_and_some_archers_cannot_shoot_on_the_way():
    arena = duel(ann={"weapons": "short bow, longbow"})
    for options in ({"weapon": "longbow"}, {"weapon": "short bow", "charge": True}):
        with pytest.raises(Refusal, match="can't be used while"):
            arena.attack("Ann", "Orc", move=10, **options)
    assert arena.attack("Ann", "Orc", move=10).one(WoundUp).lands == 4


def test_dexterity_counts_once_and_empty_segments_are_skipped():
    arena = duel("1 10", {"dexterity": 18})
    seen = []
    for _ in range(3):
        arena.attack("Ann", "Orc", MISS)
        seen.append((arena.now, arena.up))
    assert seen == [(2, ["Ann"]), (6, ["Ann"]), (9, ["Orc"])]


def test_a_first_action_takes_at_least_a_segment():
    arena = duel("1 10", {"dexterity": 18})
    arena.do(Walk(feet=3), ANN)
    assert arena.now == 1


def test_aborting_loses_the_time_but_does_not_shed_slowness():
    arena = duel("1 3", {"dexterity": 3})
    arena.attack("Ann", "Orc", HIT)
    arena.do(Abort(), ANN)
    assert (arena.now, arena.up) == (2, ["Ann", "Orc"])
    arena.attack("Ann", "Orc")
    assert (arena["Ann"].turn.at, arena["Orc"].hp) == (2 + 4 + 2, 100)


@pytest.mark.parametrize("order", [("Ann", "Orc"), ("Orc", "Ann")])
def test_two_who_fell_each_other_on_one_segment_both_land(order):
    frail = {"max_hp": 4, "minion": True}
    arena = duel(ann=frail, orc=frail)
    arena.attack(*order, HIT)
    happened = arena.attack(*reversed(order), HIT)
    assert (arena["Ann"].hp, arena["Orc"].hp, arena.up) == (0, 0, [])
    assert happened.all(SideLeftStanding)[-1].side is None
    with pytest.raises(Refusal, match="Nobody is able to act"):
        arena.do(Next())


def test_a_blow_keeps_the_conditions_that_its_segment_began_with():
    arena = duel(ann={"level": 2}, orc={"max_hp": 8}, free_strikes=False)
    arena.attack("Ann", "Orc", "attack 20, damage 4")
    happened = arena.attack("Orc", "Ann", "attack 11, damage 3")
    assert arena.conditions("Orc") == {"prone", "fatigued"}
    check = happened.all(AttackRolled)[-1].check
    assert (check.total, check.target) == (11, 10)
    assert arena["Ann"].hp == 97


def test_someone_felled_while_their_blow_waits_for_a_pick_still_lands_it():
    arena = duel(orc={"max_hp": 4}, guards=True)
    arena.do(SetGuard(name="Orc", plan="low"))
    arena.attack("Ann", "Orc", HIT, picks="high")
    arena.attack("Orc", "Ann", HIT, picks="high")
    assert arena.conditions("Orc") == {"down"}
    assert arena.up == [] and [q.question.name for q in arena.questions] == ["Ann"]
    arena.answer("low")
    assert (arena["Ann"].hp, arena.up) == (96, ["Ann"])


def test_blows_of_one_segment_all_reach_the_foe_that_they_were_aimed_at():
    arena = duel(orc={"max_hp": 4})
    arena.add("Bob", BOB, weapons="sword", rolled="1")
    arena.add("Imp", rolled="10")
    arena.do(Wait(who=role("Orc"), segments=20))
    arena.attack("Ann", "Orc", HIT)
    arena.attack("Bob", "Orc", HIT)
    assert (arena["Orc"].hp, arena["Imp"].hp) == (-4, 100)


@pytest.mark.parametrize("condition", ["dazed", "stunned", "prone", "helpless"])
def test_being_stopped_or_floored_cancels_what_is_wound_up(condition):
    arena = duel("1 2")
    arena.attack("Ann", "Orc", HIT)
    assert arena.condition("Ann", condition, segments=1).has(Interrupted)
    arena.do(Wait(who=role("Orc"), segments=20))
    assert (arena.now, arena.up, arena["Orc"].hp) == (4, ["Ann"], 100)


def test_plain_damage_does_not_spoil_a_spell():
    arena = duel()
    arena.do(Deed(sort="spell", what="sleep", lasts=1), ANN)
    arena.attack("Orc", "Ann", HIT)
    arena.attack("Orc", "Ann")
    assert arena["Ann"].effect("sleep active")
    assert (arena.now, arena["Ann"].hp) == (5, 96)


def test_the_stunned_are_passed_over_and_are_up_as_soon_as_it_ends():
    arena = duel("3 1")
    arena.condition("Ann", "stunned", segments=6)
    arena.attack("Orc", "Ann", MISS)
    assert (arena.now, arena.up) == (4, ["Orc"])
    arena.attack("Orc", "Ann", MISS)
    assert arena.conditions("Ann") == set()
    assert (arena.now, arena.up) == (6, ["Ann"])


def test_the_wheel_runs_on_when_everyone_is_dazed():
    arena = duel()
    arena.condition("Ann", "dazed", rounds=2)
    arena.condition("Orc", "dazed", rounds=3)
    assert (arena.now, arena.up) == (20, ["Ann"])


def test_the_revived_are_up_at_once_and_once_only():
    arena = duel("1 2", orc={"max_hp": 4})
    arena.do(Wound(target=role("Orc"), damage="4"))
    arena.do(Deed(), ANN)
    arena.do(Heal(target=role("Orc"), amount="4"))
    assert (arena.now, arena.up) == (5, ["Ann", "Orc"])
    arena.attack("Orc", "Ann")
    assert (arena.up, arena["Orc"].turn.at) == (["Ann"], 9)


def test_waiting_ends_at_the_next_thing_even_if_that_is_declared_later():
    arena = duel()
    arena.add("Imp", rolled="10")
    arena.do(Wait(), ANN)
    assert arena.up == ["Orc"]
    arena.attack("Orc", "Ann", MISS)
    assert (arena.now, arena.up) == (4, ["Ann", "Orc"])


def test_when_everyone_passes_one_segment_goes_by():
    arena = duel()
    arena.do(Next())
    assert (arena.now, arena.up) == (1, ["Ann", "Orc"])


def test_a_player_passes_only_for_their_own_and_can_think_again():
    arena = duel()
    with pytest.raises(Refusal, match="waiting for Ann and Orc"):
        arena.do(Next(), BOB)
    arena.do(Next(), ANN)
    assert arena.attack("Ann", "Orc", user=ANN).has(DeclaredAhead)
    arena.do(Abort(), ANN)
    assert (arena.now, arena.up) == (0, ["Ann", "Orc"])


def test_only_the_gm_acts_out_of_turn_and_it_costs_no_time():
    arena = duel("5 1")
    assert arena.attack("Ann", "Orc", user=ANN).has(DeclaredAhead)
    assert arena.attack("Ann", "Orc", HIT).has(ActedOutOfTurn)
    assert (arena["Orc"].hp, arena["Ann"].turn.at, arena.up) == (96, 4, ["Orc"])


def test_a_latecomer_starts_at_now_plus_a_d10_less_one():
    arena = duel("1 10")
    arena.attack("Ann", "Orc", MISS)
    arena.add("Imp", rolled="3")
    arena.add("Bat", rolled="1")
    assert (arena["Imp"].turn.at, arena.up) == (6, ["Ann", "Bat"])


def test_a_latecomer_to_a_block_takes_the_time_of_its_living_members():
    arena = duel("1 3", orc={"max_hp": 4})
    arena.add("Wolf", block="Orc")
    arena.do(Wound(target=role("Orc"), damage="4"))
    arena.do(Initiative(name="Wolf", segment=8))
    arena.add("Cub", block="Wolf")
    assert arena["Cub"].turn.at == 8


def test_removing_whoever_is_up_skips_nobody():
    arena = duel("1 3")
    arena.add("Bob", BOB, rolled="3")
    arena.do(Remove(name="Ann"))
    assert (arena.now, arena.up) == (2, ["Orc", "Bob"])
    arena.do(Remove(name="Orc"))
    assert (arena.now, arena.up) == (2, ["Bob"])


def test_a_pause_holds_the_wheel_until_it_ends():
    arena = duel("1 3")
    arena.do(Pause())
    arena.do(Remove(name="Ann"))
    assert arena.now == 0
    arena.do(Resume())
    assert (arena.now, arena.up) == (2, ["Orc"])


@pytest.mark.parametrize("way_out", ["cancel", "random", "remove"])
def test_a_blow_that_waits_holds_the_wheel_until_the_gm_settles_it(way_out):
    arena = duel("10 1", guards=True)
    arena.attack("Orc", "Ann", HIT, picks="high")
    assert (arena.now, arena.up) == (4, [])
    with pytest.raises(Refusal, match="waiting for an answer"):
        arena.do(Next())
    ticket = arena.questions[0].ticket
    arena.do(Remove(name="Ann") if way_out == "remove" else Hurry(ticket=ticket, how=way_out))
    assert (arena.now, arena.up, arena.questions) == (4, ["Orc"], [])


def test_three_effects_on_one_segment_run_out_together():
    arena = duel("1 10")
    arena.add("Bob", BOB, rolled="10")
    for name in ("Ann", "Orc", "Bob"):
        arena.condition(name, "blessed", segments=3)
    changes = arena.do(Deed(), ANN).one(ConditionsChanged).changes
    assert [(was, now) for _, was, now in changes] == [(("blessed",), ())] * 3


@pytest.mark.parametrize(("segments", "ends"), [(10, 25), (6, 17)])
def test_a_spell_lasts_its_rounds_from_when_it_is_cast(segments, ends):
    arena = duel("1 10", round_segments=segments)
    arena.do(Deed(sort="spell", what="haste", lasts=2), ANN)
    assert arena["Ann"].effect("haste active").until == ends


def test_the_gm_sets_a_time_by_hand_but_never_backward():
    arena = duel("1 10")
    arena.attack("Ann", "Orc", MISS)
    with pytest.raises(Refusal, match="only runs backward"):
        arena.do(Initiative(name="Orc", segment=3))
    arena.do(Initiative(name="Orc", segment=4))
    assert arena.up == ["Ann", "Orc"]


def warband():
    arena = Arena()
    arena.add("Ann", ANN, weapons="sword")
    arena.add("Knight", weapons="long sword")
    arena.add("Goblin", count=3, block="Knight", max_hp=4, weapons="dagger")
    assert len(arena.start("10 1").step.rolls) == 2
    return arena


def test_a_block_lands_together_at_its_slowest_speed_on_one_card():
    arena = warband()
    happened = arena.attack(None, "Ann", "attack 15 15 1 15, damage 8, damage 1, damage 2")
    assert (arena.now, len(arena.up), arena["Ann"].hp) == (5, 4, 89)
    assert happened.one(VolleyBegan).blows == 4


def test_members_who_do_something_else_split_off_and_merge_when_they_meet_again():
    arena = warband()
    arena.attack("Goblin", "Ann", count=2)
    assert arena.up == ["Knight", "Goblin 3"]
    arena.do(Deed(segments=6))
    assert (arena.now, arena.up) == (3, ["Goblin 1", "Goblin 2"])
    arena.do(Again(who=role("Goblin")))
    assert (arena.now, len(order_of(arena.table).up_groups(arena.table)), len(arena.up)) == (
        6,
        1,
        4,
    )


def test_blows_at_a_unit_go_to_its_next_standing_member():
    arena = warband()
    for _ in range(2):
        arena.attack("Ann", "Goblin", HIT)
    assert [arena[f"Goblin {n}"].hp for n in (1, 2, 3)] == [0, 0, 4]


def ambush(*foes):
    """Ann winds up a blow at Orc, who falls before it lands."""
    arena = duel("1 2", orc={"max_hp": 4})
    for name, count in foes:
        arena.add(name, count=count, max_hp=4, rolled="10")
    arena.attack("Ann", "Orc", HIT)
    return arena, arena.do(Wound(target=role("Orc"), damage="4"))


def test_with_the_target_gone_the_only_other_foe_is_struck():
    arena, happened = ambush(("Imp", 1))
    assert happened.one(Retargeted).foe[0].name == "Imp" and arena["Imp"].hp == 0


def test_with_no_foe_left_the_blow_is_lost_and_the_wheel_goes_on():
    arena, happened = ambush()
    assert happened.has(TargetGone) and (arena.now, arena.up) == (4, ["Ann"])


def test_a_new_target_holds_though_its_unit_thins_meanwhile():
    arena, _ = ambush(("Imp", 1), ("Rat", 3))
    assert arena.offered == [str(arena["Imp"].id), str(arena["Rat 1"].id), "none"]
    arena.do(Wound(target=role("Rat 1"), damage="4"))
    arena.choose(arena["Rat 1"].id)
    assert arena["Rat 2"].hp == 0


def test_a_new_target_that_has_fallen_too_is_asked_for_again():
    arena, _ = ambush(("Imp", 1), ("Rat", 1), ("Bat", 1))
    arena.do(Wound(target=role("Imp"), damage="4"))
    arena.choose(arena["Imp"].id)
    assert arena.offered == [str(arena["Rat"].id), str(arena["Bat"].id), "none"]
    arena.choose("none")
    assert (arena["Rat"].hp, arena["Bat"].hp, arena.up) == (4, 4, ["Ann"])


def test_same_again_never_guesses_among_foes_nor_strikes_the_fallen():
    arena = duel("1 10", orc={"max_hp": 4})
    arena.add("Imp", rolled="10")
    arena.add("Bat", rolled="10")
    arena.attack("Ann", "Orc", HIT)
    assert repeatable(arena.table, arena["Ann"]) == ""
    with pytest.raises(Refusal, match="Choose another"):
        arena.do(Again(), ANN)
    arena.do(Remove(name="Bat"))
    assert arena.do(Again(), ANN).one(AttackRolled).target.name == "Imp"


def test_same_again_keeps_the_weapon_and_drops_the_dice_and_the_charge():
    arena = duel("1 10", {"weapons": "sword, dagger"})
    arena.attack("Ann", "Orc", HIT, weapon="dagger", move=10, charge=True)
    assert arena.do(Again(), ANN).one(WoundUp).speed == read_weapon("dagger").speed
    assert (arena.now, arena["Orc"].hp) == (6, 96)


def test_standing_up_and_picking_up_take_five_segments_each():
    arena = duel("1 10")
    arena.do(Initiative(name="Orc", segment=50))
    arena.condition("Ann", "prone")
    arena.condition("Ann", "disarmed")
    arena.do(Recover(what="stand"), ANN)
    assert (arena.now, arena.conditions("Ann")) == (5, {"disarmed"})
    arena.do(Recover(what="pick up"), ANN)
    assert (arena.now, arena.conditions("Ann")) == (10, set())
