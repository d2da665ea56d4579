"""Taking turns by the buttons: how many taps, who is pinged, and what a stale press does."""

import pytest

from tests.club import labels, pings, refused, text
from tests.play.skirmish import calls, skirmish


async def test_a_turn_is_one_tap_and_so_is_same_again(club):
    await skirmish(club)
    club.dice.load(15, 6, 15, 2)
    await club.ann.press(calls(club)[0], "Attack Orc")
    assert club.find("Kit hits Orc for 6")
    await club.ann.press(calls(club)[0], "Same again: sword at Orc")
    assert club.find("Kit hits Orc for 2")
    assert "segment 8" in club.tracker


@pytest.mark.parametrize(
    ("what", "then", "declared"),
    [
        ("Cast a spell", [("Spell level", "Level 4")], "cast a level 4 spell\nIt will take 7"),
        ("Move", [("How far", "15 ft")], "move 15 ft\nIt will take 5"),
        ("Run", [("How far", "60 ft")], "run 60 ft\nIt will take 10"),
        ("Flee", [], "flee\nIt will take 5"),
        (
            "Another weapon",
            [("Weapon", "sling"), "Attack Orc"],
            "attack Orc with the sling\nIt will take 3",
        ),
        ("Charge", [("How far", "30 ft"), "Charge Orc"], "charge 30 ft at Orc with the sword"),
        ("Push", ["Push Orc"], "push Orc"),
        ("Knock down", ["Knock Orc down"], "knock Orc down"),
        ("Send flying", ["Send Orc flying"], "send Orc flying"),
    ],
)
async def test_any_other_turn_is_three_taps_at_most(club, what, then, declared):
    await skirmish(club)
    await club.gm("gm rules", rule="not_just_damage", value="on")
    await club.ann("ability add", name="sleep")
    club.dice.load(1)
    step = (await club.ann.choose(calls(club)[0], "Something else", what)).response
    for tap in then:
        if isinstance(tap, str):
            await club.ann.press(step, tap)
        else:
            await club.ann.choose(step, *tap)
            step = next((m for m in reversed(club.ann.seen) if m.flags.ephemeral), None)
    told = await club.read(club.with_control("Details"))
    assert len(then) <= 2 and f"Kit starts to {declared}" in told


async def test_a_secret_pick_adds_two_taps(club):
    await skirmish(club, guards=True, warrior=True)
    await club.gm("guard", combatant="Orc", plan="high")
    await club.ann.press(calls(club)[0], "Attack Orc")
    await club.ann.press(club.ann.dms[-1], "High")
    await club.ann.press(club.ann.dms[-1], "Lock in")
    assert club.find("Orc stops Kit's strike")
    assert "Segment 4: Kit is up" in text(*calls(club))


async def test_twelve_goblins_are_one_tap_and_one_card(club):
    await skirmish(club, "10 1", count=12)
    before = len(club.public)
    club.dice.load(*[15, 2] * 5, *range(1, 8))
    await club.gm.press(calls(club)[0], "Attack Kit")
    (card,) = club.public[before:]
    assert "Orc ×12 hit Kit for 10 with 5 of 12 blows" in text(card)
    assert (await club.read(card)).count(": miss") == 7 and "hp 192 → 190" in await club.read(card)
    assert "Segment 4: Orc ×12" in text(card)


async def test_the_gm_is_pinged_once_a_segment_however_many_are_up(club):
    await skirmish(club)
    for name in ("Imp", "Bat"):
        await club.gm("combatant add", name=name, rolled="10")
    assert (pings(club, club.ann), pings(club, club.gm)) == (1, 0)
    await club.ann("act wait", segments=20)
    for name in ("Orc", "Imp", "Bat"):
        (call,) = calls(club)
        assert f"Segment 9: {name} is up" in text(call)
        assert pings(club, club.gm) == 1
        await club.gm.press(call, "Attack Kit")


async def test_a_double_tap_counts_once_and_anothers_tap_not_at_all(club):
    await skirmish(club)
    call = calls(club)[0]
    assert "Kit's turn" in refused(await club.bob.press(call, "Attack Orc"))
    step = await club.ann.choose(call, "Something else", "Move")
    await club.ann.press(call, "Attack Orc")
    assert "taken or undone" in refused(await club.ann.choose(step, "How far", "15 ft"))
    assert "segment 4" in club.tracker and "▶ Kit" in club.tracker


async def test_an_open_call_keeps_up_with_the_fight(club):
    await skirmish(club)
    await club.gm("combatant add", name="Imp", rolled="10")
    await club.ann.press(calls(club)[0], "Attack Orc")
    await club.gm("condition", target="Orc", condition="dead")
    await club.gm("condition", target="Kit", condition="prone")
    (call,) = calls(club)
    assert labels(call) == [
        "Stand up (5)",
        "Keep attacking",
        "Wait",
        "Try anything… (5)",
        "Attack Imp (4)",
        "Something else…",
        "Details",
    ]
    assert pings(club, club.ann) == 1


async def test_the_call_shrinks_as_a_unit_splits(club):
    await skirmish(club, "10 1", count=4)
    await club.gm("attack", attacker="Orc 3", target="Kit")
    assert "Orc ×3" in text(*calls(club))


async def test_a_new_gm_gets_the_call(club):
    await skirmish(club, "10 1")
    await club.gm("gm handover", member=club.bob)
    (call,) = calls(club)
    assert "Orc's turn" in refused(await club.gm.press(call, "Wait"))
    await club.bob.press(call, "Wait")
    assert "▶ Orc" in club.tracker and "segment 9" in club.tracker
    assert (pings(club, club.gm), pings(club, club.bob)) == (0, 1)


async def test_a_pause_takes_the_call_away_and_a_restart_does_not(club):
    await skirmish(club)
    await club.gm("encounter pause")
    assert calls(club) == []
    assert "paused" in refused(await club.ann("act attack", target="Orc"))
    await club.gm("encounter resume")
    await club.restart()
    await club.ann.press(calls(club)[0], "Attack Orc")
    assert "segment 4" in club.tracker


@pytest.mark.parametrize(
    ("command", "options", "lands"),
    [
        ("act attack", {"target": "orc", "weapon": "sli"}, "Kit: 200/200 hp · sling at Orc in 3"),
        (
            "act charge",
            {"target": "Orc", "feet": 60},
            "Kit: 200/200 hp · charge 60 ft, sword at Orc in 10",
        ),
        ("act spell", {"level": 3, "name": "web"}, "Kit: 200/200 hp · web in 6"),
        ("act move", {"feet": 6}, "Kit: 200/200 hp · move 6 ft in 2"),
        ("act run", {"feet": 6}, "Kit: 200/200 hp · run 6 ft in 1"),
        ("act other", {"mutation": True}, "Kit: 200/200 hp · a mutation in 5"),
        ("act wait", {"segments": 7}, "Kit: 200/200 hp · up in 7"),
    ],
)
async def test_the_tracker_shows_what_each_command_winds_up(club, command, options, lands):
    await skirmish(club, "1 1")
    await club.ann(command, **options)
    assert lands in club.tracker and "Waiting for: Orc" in club.tracker


async def test_descending_armour_class_is_nineteen_less(club):
    await skirmish(club, rolled="", descending_ac=5)
    assert "misses" in text(await club.ann("attack", target="Orc", rolled="attack 13"))
    assert "hits" in text(await club.ann("attack", target="Orc", rolled="attack 14"))
