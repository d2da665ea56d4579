"""What `/undo` and `/fix` leave alone, keep, and tell."""

import pytest

from tests.club import text
from tests.play.skirmish import skirmish
from tests.play.tavern import tavern


async def test_undo_passes_over_a_plan_and_keeps_it(club):
    await skirmish(club, rolled="")
    await club.gm("wound", target="Kit", damage="9")
    await club.ann("guard", plan="low high")
    await club.gm("undo")
    assert "Kit: 200/200" in club.tracker
    assert "low then high" in text(await club.ann("guard"))


async def test_fix_passes_over_a_plan_and_keeps_it(club):
    await skirmish(club, rolled="")
    await club.gm("wound", target="Kit", damage="9")
    await club.ann("guard", plan="low high")
    await club.gm("fix", what="damage", value="4", confirm=True)
    assert "Kit: 196/200" in club.tracker
    assert "low then high" in text(await club.ann("guard"))
    await club.gm("undo")
    assert "low then high" in text(await club.ann("guard"))


async def test_fix_reaches_a_miss_and_not_the_action_before_it(club):
    await skirmish(club, rolled="")
    await club.gm("attack", attacker="Orc", target="Kit", rolled="attack 19, damage 5")
    await club.gm("attack", attacker="Orc", target="Kit", rolled="attack 2")
    await club.ann("roll", expression="d20")
    club.dice.load(3)
    await club.gm("fix", what="attack", value="18", confirm=True)
    assert "Kit: 192/200" in club.tracker
    await club.gm("undo")
    assert "Kit: 195/200" in club.tracker


async def test_undo_takes_back_a_stopped_blow_and_not_the_action_before_it(club):
    await skirmish(club, rolled="", guards=True)
    await club.gm("wound", target="Kit", damage="9")
    await club.ann("guard", plan="high")
    await club.gm("attack", attacker="Orc", target="Kit", strike="high")
    assert "stops" in text(await club.gm("undo"))
    assert "Kit: 191/200" in club.tracker


async def test_fix_replays_with_the_plans_of_that_moment(club):
    await skirmish(club, rolled="", guards=True)
    await club.ann("guard", plan="low")
    await club.gm("attack", attacker="Orc", target="Kit", strike="high", rolled="attack 15")
    await club.ann("guard", plan="high")
    preview = text(await club.gm("fix", what="attack", value="16"))
    assert "[16]" in preview and "guards high" not in preview and "stops" not in preview


async def test_undoing_a_handover_gives_back_the_first_players_plan(club):
    await skirmish(club, rolled="")
    await club.ann("guard", plan="low")
    await club.gm("gm assign", name="Kit", player=club.bob)
    await club.bob("guard", plan="high")
    await club.gm("undo")
    assert "Guards: low" in text(await club.ann("guard"))


async def test_undo_keeps_an_exalted_defence(club):
    await tavern(club, held=False)
    await club.gm("wound", target="Ruby", damage="1")
    await club.ann("brawl defend", how="nothing")
    assert "Ruby" in text(await club.gm("undo"))
    await club.gm("brawl attack", attacker="Thug", target="Ruby")
    assert "Waiting for" not in club.tracker


async def test_undoing_a_rule_keeps_the_trackers_picture(club):
    await skirmish(club)
    await club.gm("gm rules", rule="massive", value="off")
    await club.gm("tracker", picture=True)
    assert "massive is off" in text(await club.gm("undo"))
    assert club.with_control("My view").attachments


@pytest.mark.parametrize("command", ["undo", "fix"])
async def test_the_gm_is_told_privately_what_private_action_is_taken_back(club, command):
    await skirmish(club, rolled="")
    await club.gm("combatant edit", name="Orc", hp=77)
    options = {"what": "hp", "value": "78", "confirm": True} if command == "fix" else {}
    await club.gm(command, **options)
    assert "hp 200 → 77" in text(*club.gm.seen).partition("Taken back: Orc is updated")[2]
    await club.ann("details")
    assert "Something done in private" in text(*club.public)
    assert "77" not in text(*club.ann.seen)


async def test_a_hit_fixed_into_a_miss_and_back_has_the_same_damage(club):
    await skirmish(club, rolled="")
    club.dice.load(15, 5)
    await club.gm("attack", attacker="Orc", target="Kit")
    for miss in ("2", "3"):
        await club.gm("fix", what="attack", value=miss, confirm=True)
    assert "Kit: 200/200" in club.tracker
    await club.restart()
    club.dice.load(1, 1)
    await club.gm("fix", what="attack", value="15", confirm=True)
    assert "Kit: 195/200" in club.tracker


async def test_fixing_one_blow_leaves_the_others_their_own_damage(club):
    await skirmish(club, rolled="", attacks="3")
    club.dice.load(15, 1, 15, 2, 15, 4)
    await club.gm("attack", attacker="Orc", target="Kit")
    await club.gm("fix", what="attack", value="2", confirm=True)
    assert "Kit: 194/200" in club.tracker
    await club.gm("fix", what="attack", value="15", confirm=True)
    assert "Kit: 193/200" in club.tracker


async def test_undoing_a_corrected_landing_winds_the_blow_up_as_it_was_declared(club):
    await skirmish(club, "1 2")
    await club.ann("attack", target="Orc", damage="9", rolled="attack 15")
    await club.gm("act wait", segments=9)
    await club.gm("fix", what="damage", value="4", confirm=True)
    assert "Kit hits Orc for 4" in text(*club.public[-3:])
    await club.gm("undo")
    await club.gm("act wait", segments=9)
    assert "191/200" in text(await club.gm("tracker"))
