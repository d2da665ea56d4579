"""The house rules that a player meets with the defaults, and no command."""

import pytest

from tests.club import labels, text
from tests.core.reading import blocks
from tests.play.turns.test_call import begin, call, field


async def on_the_bridge(club, **squares):
    await club.gm("encounter load", name="The toll bridge")
    await club.ann("join", name="Titan", called="Marra")
    for name, square in squares.items():
        await club.gm("move", name=name, to=square)
    await club.gm("initiative", rolled="10 10 1")
    return call(club)


async def test_the_titans_first_button_sends_a_foe_off_the_bridge(club):
    first = await on_the_bridge(club)
    assert labels(first)[0].startswith("Send Bugbear flying")
    assert "Not used" not in text(*club.public)
    preview = await club.ann.press(first, "Send Bugbear flying")
    assert labels(preview)[0].startswith("North")


async def test_the_first_button_at_the_foot_of_a_drop_climbs_out(club):
    await field(club, Kit="A1", Orc="T10")
    await club.gm("map ledge", at="A1-B2", drop=15)
    first = await begin(club)
    assert labels(first)[0] == "Climb out (5)"
    await club.ann.press(first, "Climb out")
    assert club.find("Kit climbs out of the drop to")


@pytest.mark.parametrize(
    ("base", "block"),
    [
        ("classic", "Troll: AC 4, HD 6+3, Att 2 claws (1d6), bite (1d10)"),
        ("d20", blocks.CINDER_DRAKE),
        ("fifth", blocks.RIME_WYRM),
    ],
)
async def test_a_pasted_boss_is_picked_against_and_never_called_a_minion(club, base, block):
    await club.gm("encounter start", base=base)
    await club.ann("join", name="Fighter")
    added = await club.gm("combatant add", name=" ".join(block.split()))
    (boss,) = set(await club.gm.suggestions("attack", "target")) - {"Fighter"}
    sheet = await club.gm("combatant show", name=boss)
    await club.ann.press(await begin(club), "Attack")
    assert {"High", "Guard high"} <= set(labels(club.ann.dms[-1]))
    assert "minion" not in text(added, sheet, *club.gm.seen).lower()


async def test_a_hidden_foes_attack_from_too_far_is_a_walk_towards_its_target(club):
    await field(club, Kit="A1", Orc="T1")
    await club.gm("gm rules", rule="wheel", value="off")
    await club.gm("initiative", rolled="1 6")
    await club.gm.press(call(club), "Attack Kit")
    assert club.find("Orc moves 30 ft to N1")


async def test_two_blows_that_roll_the_same_both_show_their_die(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("combatant add", name="Kit", attacks="2")
    await club.gm("combatant add", name="Orc", ac=18)
    club.dice.load(3, 3)
    assert text(await club.ann("attack", target="Orc")).count("attack d20 [3]") == 2
