"""A fight in ordinary rounds, from surprise to the rest after it, by buttons."""

import pytest

from tests.club import labels, refused, text
from tests.files import attached


async def set_up(club, base="classic", wheel="off"):
    await club.ann("character save", name="Marra", hp=30, ac=15, attack=5, damage="1d8+4")
    await club.gm("encounter start", base=base, name="Ford")
    await club.gm("gm rules", rule="wheel", value=wheel)
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("join")
    await club.gm("combatant add", name="Orc", count=4, hp=4, ac=10)
    await club.gm("wound", target="Marra", damage="7")


async def kept(person):
    return text(await person("character list"))


@pytest.mark.parametrize("base", ["classic", "d20"])
async def test_a_fight_from_surprise_to_rest(club, base):
    await set_up(club, base)
    await club.gm("initiative", surprised="Foes", rolled="2 5")
    assert "Ford: round 1" in club.tracker
    assert "Round 1: Marra is up" in text(club.with_control("Attack Orc"))
    club.dice.load(15, 3)
    await club.ann.press(club.with_control("Attack Orc"), "Attack Orc")
    assert "Ford: round 2" in club.tracker
    await club.restart()

    offer = club.with_control("Morale: Foes")
    assert "Only this encounter's GM" in refused(await club.ann.press(offer, "Morale"))
    club.dice.load(6, 5)
    await club.gm.press(offer, "Morale")
    assert "flee" in text(club.find("Morale breaks"))
    assert "against" not in await club.read(club.find("Morale breaks"))

    call = club.with_control("Wait")
    assert labels(call)[0] == "GM: end the fight"
    await club.gm.press(call, "GM: end the fight")
    ending = club.with_control("Long rest")
    assert "Fled: Orc" in text(ending) and "23/30" in await kept(club.ann)
    assert "hp 23 → 30" in text(await club.gm.press(ending, "Long rest"))
    assert "23/30" not in await kept(club.ann)
    assert "/rest" in refused(await club.gm.press(ending, "Long rest"))


async def test_after_a_fight_a_player_rests_their_own_and_a_stranger_nobody(club):
    await set_up(club)
    await club.gm("encounter end", confirm=True)
    refused(await club.bob("rest"))
    refused(await club.bob("rest", target="Marra"))
    assert "23/30" in await kept(club.ann)
    await club.ann("rest", length="short", amount="3")
    assert "26/30" in await kept(club.ann)


async def test_an_old_fights_rest_leaves_a_character_that_has_moved_on(club):
    await set_up(club)
    await club.gm("encounter end", confirm=True)
    other = club.guild.create_text_channel("other")
    await club.bob("encounter start", channel=other)
    await club.ann("join", channel=other)
    await club.gm("rest")
    assert "23/30" in await kept(club.ann)


async def test_the_ending_is_refused_once_the_fight_is_on_again(club):
    await set_up(club, wheel="on")
    await club.gm("initiative", rolled="1 9")
    await club.gm("condition", target="Orc", condition="surrendered")
    offer = club.find("left standing")
    await club.gm("combatant add", name="Troll")
    assert "on again" in refused(await club.gm.press(offer, "GM: end the fight"))


async def test_undo_fix_and_export_keep_the_round(club):
    await set_up(club)
    await club.gm("initiative", rolled="2 5")
    await club.gm.press(await club.gm("fix", what="initiative", value="6"), "Apply")
    assert "Waiting for: Marra" in club.tracker
    await club.ann("next")
    await club.gm("next")
    assert "round 2" in club.tracker
    assert "goes back to round 1" in text(await club.gm("undo"))
    file = await attached(await club.gm("encounter export"))
    await club.gm("encounter end", confirm=True)
    await club.gm("encounter import", file=file)
    assert "round 1" in club.tracker and "Waiting for: Orc" in club.tracker
