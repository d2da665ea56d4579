"""What a table is told once a side is beaten, and what the GM is spared on the way."""

import discord
import pytest

from tests.club import controls, labels, text

END = "GM: end the fight"


async def won(club, base):
    """Ann's action fells the only foe."""
    await club.gm("encounter start", base=base)
    if base == "exalted":
        await club.ann("brawl add", name="Kit", strength=5, dexterity=5, brawl=5, stamina=5)
        await club.gm("brawl add", name="Orc", strength=1, dexterity=1, brawl=0, stamina=1)
    else:
        await club.ann("combatant add", name="Kit", hp=500, attack=20)
        await club.gm("combatant add", name="Orc", hp=1)
    await club.gm("orders", do="auto", combatant="Orc")
    await club.gm("initiative")
    await club.ann("orders", do="auto")
    return club.with_control(END)


@pytest.mark.parametrize("base", ["classic", "d20", "exalted"])
async def test_a_win_calls_the_gm_and_not_the_player(club, base):
    ending = await won(club, base)
    assert (
        "The players win the fight" in ending.content and f"<@{club.ann.id}>" not in ending.content
    )
    assert f"<@{club.gm.id}>" in club.find("left standing").content
    buttons = (each for each in controls(ending) if isinstance(each, discord.Button))
    assert {each.style for each in buttons} == {discord.ButtonStyle.secondary}
    assert "Waiting for: the GM, to end the fight" in club.tracker
    assert "the GM: to end the fight" in text(await club.ann("waiting"))
    assert base == "exalted" or labels(ending)[0] == END
    await club.gm.press(ending, END)
    assert (" segments" in text(club.find("is over"))) is (base != "exalted")


async def test_once_the_fight_is_won_no_button_is_bright(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("join", name="Fighter")
    await club.gm("wound", target="Fighter", damage="3")
    await club.gm("combatant add", name="Orc", hp=1)
    await club.gm("initiative", rolled="1 10")
    await club.ann("attack", target="Orc", rolled="attack 19")
    ending = club.with_control("Potion of healing")
    assert "Only the players are left standing" in text(*club.public)
    styles = {each.style for each in controls(ending) if isinstance(each, discord.Button)}
    assert styles == {discord.ButtonStyle.secondary}


async def test_a_healing_potion_is_a_button_only_for_the_hurt(club):
    await club.gm("encounter start")
    await club.ann("join", name="Fighter")
    await club.gm("combatant add", name="Orc")
    await club.gm("initiative", rolled="1 10")
    assert not any("Potion" in each for each in labels(club.find("Fighter is up")))
    await club.gm("wound", target="Fighter", damage="3")
    assert any("Potion" in each for each in labels(club.find("Fighter is up")))


async def test_the_call_warns_of_a_slam(club):
    await club.gm("encounter start")
    await club.ann("join", name="Fighter")
    await club.gm("join", name="Walking Oak")
    await club.gm("initiative", rolled="3 1")
    await club.gm("behemoth slam")
    assert "⚠ slam in" in text(club.find("Fighter is up"))


async def test_the_call_says_why_a_fallen_troll_is_still_a_foe(club):
    await club.gm("encounter start")
    await club.ann("join", name="Fighter")
    await club.gm("join", name="Troll")
    await club.gm("initiative", rolled="1 10")
    await club.gm("combatant edit", name="Troll", hp=0)
    assert "Troll: down, may rise again" in text(club.find("Fighter is up"))


async def test_a_free_strike_at_a_foe_on_auto_does_not_wait_for_the_gm(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("combatant add", name="Kit", hp=50, level=5, weapons="dagger")
    await club.bob("combatant add", name="Pip", hp=50)
    await club.gm("combatant add", name="Orc", hp=90, level=2, ac=10)
    await club.gm("orders", do="auto", combatant="Orc")
    await club.gm("initiative", rolled="1 10 10")
    club.dice.load(20, 1, 2)
    await club.ann("attack", target="Orc")
    await club.ann.press(club.with_control("Free strike"), "Free strike")
    assert club.find("Kit takes a free strike")
    assert not any("Tick them" in labels(message) for message in club.public)


async def test_a_rule_that_is_turned_off_is_not_stated_as_holding(club):
    await club.gm("encounter start")
    card = text(await club.gm("gm rules", rule="free_strikes", value="off"))
    assert "Turned off: A knock-down allows free strikes" in card


async def test_a_magic_weapon_is_told_apart_from_its_attack_bonus(club):
    await club.gm("encounter start")
    assert "long sword +1 at +8 (1d8+3, speed 5)" in text(await club.ann("join", name="Fighter"))


async def test_a_knock_back_is_headed_with_its_wounds(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("combatant add", name="Kit", hp=50, strength=30, weapons="maul 1d4+30")
    await club.gm("combatant add", name="Orc", hp=200, constitution=18, level=2, armor=0)
    club.dice.load(15, 2, 19)
    await club.ann("knockback", target="Orc")
    assert " wound" in text(club.find("Orc flying")).splitlines()[0]


async def test_whoever_is_felled_while_getting_up_does_not_stand(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("combatant add", name="Kit", hp=50, weapons="long sword")
    await club.gm("combatant add", name="Orc", hp=1)
    await club.gm("condition", target="Orc", condition="prone")
    await club.gm("initiative", rolled="1 1")
    await club.ann("attack", target="Orc", rolled="attack 15")
    await club.gm("act recover", what="stand")
    assert club.find("left standing") and "Orc stands up" not in text(*club.public)
