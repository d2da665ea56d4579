"""Where two features meet."""

import pytest

from tests.club import refused, text

FLIGHT = {"in_the_way": "Bob at 5", "rolled": "attack 15, damage 2, check 20"}


@pytest.fixture
async def fight(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("combatant add", name="Ann", hp=60, strength=18, weapons="long sword, longbow")
    await club.bob("combatant add", name="Bob", hp=30, weapons="dagger")
    await club.gm("combatant add", name="Gob", count=4, hp=5, size="Small")
    return club


async def test_a_block_does_not_name_its_staged_leader(fight):
    await fight.gm("combatant add", name="Lich", staged=True)
    for name in ("Skeleton", "Zombie"):
        await fight.gm("combatant add", name=name, count=2, block="Lich")
    offered = await fight.ann.suggestions("attack", "target")
    assert "Skeleton block" in offered
    assert "Lich" not in " ".join(offered) + refused(await fight.ann("attack", target="qq"))


async def test_showing_a_behemoths_numbers_does_not_show_its_weak_spots(fight):
    await fight.gm(
        "behemoth create",
        name="Wyrm",
        size="Large",
        type="beast",
        hit_dice=6,
        weak_spots="neck, rune",
    )
    await fight.gm("gm reveal", name="Wyrm")
    assert "Weak spot" in text(await fight.gm("combatant show", name="Wyrm"))
    assert "Weak spot" not in text(await fight.ann("combatant show", name="Wyrm"))
    odds = [
        text(await fight.ann("odds attack", target="Wyrm", weapon="longbow", location=place))
        for place in ("neck", "head")
    ]
    assert odds[0].lower().replace("neck", "head") == odds[1].lower()


async def test_a_flight_keeps_its_victim_when_a_simultaneous_blow_fells_him(fight):
    await fight.gm("initiative", rolled="1 3 10")
    await fight.ann("knockback", target="Gob", **FLIGHT)
    await fight.bob("attack", target="Gob", damage="9", rolled="attack 18")
    fight.dice.load(15)
    await fight.bob.press(fight.with_control("Dodge"), "Dodge")
    assert fight.find("Gob 1 flying 13 ft")
    assert "Gob 2" not in text(*fight.public[-3:])


async def test_those_in_a_waiting_flight_cannot_be_used_for_anything_else(fight):
    await fight.ann("knockback", target="Gob 1", **FLIGHT)
    assert "waiting" in refused(await fight.ann("attack", target="Gob 4", weapon="longbow"))
    await fight.gm("wound", target="Gob 1", damage="5")
    fight.dice.load(15)
    await fight.bob.press(fight.with_control("Dodge"), "Dodge")
    assert fight.find("Gob 1 flying 13 ft")


async def test_a_later_member_of_the_struck_unit_can_be_in_the_way(fight):
    waiting = await fight.ann("knockback", target="Gob", **FLIGHT | {"in_the_way": "Gob 4 at 5"})
    assert "Gob 4" in text(*fight.public[-1:]) and waiting.acknowledged


async def test_another_players_edits_do_not_reach_a_saved_character(fight):
    await fight.ann("character save")
    await fight.gm("gm assign", name="Ann", player=fight.bob)
    await fight.bob("combatant edit", name="Ann", max_hp=99, hp=60)
    assert "99" not in text(await fight.ann("character list"))


async def test_a_new_gm_is_sent_the_open_pick(fight):
    await fight.gm("gm rules", rule="guards", value="on")
    await fight.gm("combatant add", name="Ogre")
    await fight.ann("strike-guard", defender="Ogre")
    await fight.ann.pick("High")
    await fight.gm("gm handover", member=fight.boss)
    await fight.boss.pick("High")
    assert fight.find("Ogre stops Ann's strike")


async def test_a_name_with_a_comma_can_stand_in_a_list(fight):
    await fight.gm("combatant add", name="Bors, the Bold")
    card = await fight.read(await fight.gm("save", targets="Bob, bors, the bold, Ann"))
    assert all(f"{name}: d20" in card for name in ("Bob", "Bors, the Bold", "Ann"))


async def test_a_renamed_unit_keeps_its_numbers(fight):
    await fight.gm("combatant remove", name="Gob 1")
    await fight.gm("combatant edit", name="Gob", rename="Hob")
    assert await fight.ann.suggestions("attack", "target", "Hob ") == [
        "Hob — unit",
        "Hob 2",
        "Hob 3",
        "Hob 4",
    ]


async def test_an_ended_tracker_waits_for_nobody(fight):
    await fight.gm("initiative")
    await fight.gm("encounter end", confirm=True)
    assert "Waiting" not in fight.tracker


async def test_a_flight_keeps_the_guard_that_it_met(fight):
    await fight.gm("gm rules", rule="guards", value="on")
    await fight.gm("combatant add", name="Ogre", strength=18)
    await fight.gm("combatant add", name="Orc")
    await fight.ann("guard", plan="high, low")
    await fight.gm("guard", combatant="Ogre", strikes="low")
    await fight.gm("initiative", rolled="10 10 10 1 1")
    await fight.gm("knockback", attacker="Ogre", target="Ann", **FLIGHT)
    await fight.gm("attack", attacker="Orc", target="Ann", strike="left", rolled="attack 1")
    fight.dice.load(15)
    await fight.bob.press(fight.with_control("Dodge"), "Dodge")
    assert "Ann guards high: open" in await fight.read(fight.find("Ann flying 9 ft"))


@pytest.mark.parametrize("change", ["felled", "staged"])
async def test_a_bystander_who_is_out_of_it_is_no_longer_asked(fight, change):
    await fight.ann("knockback", target="Gob 1", **FLIGHT | {"in_the_way": "Gob 2 at 5"})
    if change == "felled":
        await fight.gm("wound", target="Gob 2", damage="5")
    else:
        await fight.gm("gm hide", name="Gob 2", stage=True)
    assert "dodges" not in await fight.read(fight.find("Gob 1 flying 13 ft"))


async def test_a_fix_keeps_its_options_private_and_within_the_rules(fight):
    await fight.gm("wound", target="Gob 1", damage="1", hp=3)
    assert "5 hp at most" in refused(await fight.gm("fix", what="hp", value="5000"))
    assert (await fight.gm("fix", what="hp", value="4", confirm=True)).ephemeral


async def test_a_fix_preview_does_not_show_a_pick_that_has_yet_to_land(fight):
    await fight.gm("gm rules", rule="guards", value="on")
    await fight.gm("initiative", rolled="1 10 1")
    await fight.ann("attack", target="Gob", strike="left feint low")
    await fight.gm("act wait", combatant="Gob", segments=1)
    preview = text(await fight.gm("fix", what="segments", value="30"))
    assert "The wheel turns on" in preview
    assert "left" not in preview


async def test_a_staged_member_of_a_block_is_never_named(fight):
    await fight.gm("initiative", rolled="1 10 10")
    roster = b"name,block,staged\nWolf,pack,no\nWerewolf,pack,yes\n"
    await fight.gm("combatant import", file=("pack.csv", roster))
    assert "Wolf" in text(*fight.ann.seen)
    assert "Werewolf" not in text(*fight.ann.seen)


async def test_a_hidden_blow_that_is_lost_names_no_new_weapon(fight):
    await fight.gm("combatant add", name="Orc", weapons="club, dagger")
    await fight.gm("initiative", rolled="1 10 10 1")
    await fight.gm("attack", attacker="Orc", target="Ann", weapon="club")
    await fight.gm("combatant edit", name="Orc", weapons="death ray 1d6")
    await fight.ann("act wait", segments=20)
    assert fight.find("without that weapon")
    assert "death ray" not in text(*fight.ann.seen)


async def test_an_action_too_big_for_one_moment_is_refused(fight):
    await fight.gm("combatant add", name="Horde", count=300, attacks="2")
    assert "500 blows" in refused(await fight.gm("attack", attacker="Horde", target="Ann"))
    heavy = await fight.gm("attack", attacker="Horde", target="Ann", count=200, damage="999d6/999")
    assert "20,000 dice" in refused(heavy)
    assert "50 names" in refused(await fight.ann("attack", target=",".join(["Gob"] * 51)))
