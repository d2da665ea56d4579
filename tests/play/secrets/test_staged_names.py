"""Names that players must not learn, and names that could deceive."""

import pytest

from tests.club import labels, refused, text
from tests.play.skirmish import calls, skirmish
from tests.play.tavern import tavern


def read_by(person):
    return text(*person.seen) + " ".join(each for m in person.seen for each in labels(m))


async def lurking(club, **lurker):
    await skirmish(club, rolled="")
    await club.gm("gm reveal", name="Orc")
    await club.gm("combatant add", name="Lurker", staged=True, **lurker)


async def test_a_block_with_someone_staged_leaves_no_trace(club):
    await lurking(club)
    joined = await club.gm("combatant edit", name="Orc", block="Lurker")
    assert joined.ephemeral and "in a block with Lurker" in text(joined)
    assert (await club.gm("combatant add", name="Pet", block="Lurker", player=club.bob)).ephemeral
    assert (await club.gm("condition", target="Lurker block", condition="cursed")).ephemeral
    assert "in no block" in text(await club.gm("combatant edit", name="Orc", block="none"))
    await club.ann("encounter log")
    assert "Lurker" not in read_by(club.ann)


@pytest.mark.parametrize("count", [1, 3])
async def test_a_player_who_guesses_a_staged_block_gets_a_new_one(club, count):
    await lurking(club, count=count)
    await club.gm("combatant edit", name="Orc", block="Lurker")
    assert "in a new block" in text(await club.ann("combatant edit", name="Kit", block="Lurker"))
    await club.gm("gm reveal", name="Lurker")
    await club.gm("initiative", rolled="1 9")
    (call,) = calls(club)
    assert "**Kit** is up" in call.content and "then Orc and Lurker" in text(call)


@pytest.mark.parametrize(("staged", "added"), [(1, 1), (3, 1), (3, 2)])
async def test_the_gm_alone_is_told_once_when_a_player_takes_a_staged_name(club, staged, added):
    await lurking(club, count=staged)
    await club.bob("combatant add", name="Lurker", count=added)
    assert text(*club.gm.dms).count("The staged Lurker is now called Lurker (2)") == 1
    await club.bob("details")
    await club.bob("encounter log")
    await club.gm("undo")
    assert "(2)" not in read_by(club.bob)


async def test_a_wound_up_blow_names_its_target_as_it_is_now(club):
    await skirmish(club, "1 2")
    await club.ann("attack", target="Orc")
    await club.gm("combatant edit", name="Orc", rename="Chief")
    assert "sword at Chief" in club.tracker and "Orc" not in club.tracker
    await club.gm("combatant add", name="Rat", block="Chief")
    await club.gm("gm hide", name="Chief", stage=True)
    assert "sword at a foe" in club.tracker and "Chief" not in club.tracker
    await club.gm("gm reveal", name="Chief")
    assert "sword at Chief" in club.tracker


async def test_same_again_and_open_questions_follow_a_rename(club):
    await skirmish(club, guards=True, warrior=True)
    await club.ann("attack", target="Orc", strike="low")
    await club.gm("combatant edit", name="Orc", rename="Chief")
    assert "Waiting for: Chief" in club.tracker
    await club.gm.pick("Guard low")
    assert "sword at Chief" in " ".join(labels(calls(club)[0]))


async def test_an_exalted_same_again_follows_a_rename(club):
    await tavern(club, held=False)
    for name in ("Cur", "Lout", "Oaf"):
        await club.gm("brawl add", name=name)
    await club.gm("initiative")
    await club.gm("initiative", combatant="Ruby", segment=99)
    await club.ann("brawl attack", target="Thug", bonus=-9)
    await club.gm("combatant edit", name="Thug", rename="Chief")
    for _ in range(12):
        if "attack Chief" in read_by(club.ann):
            break
        await club.gm("next")
    assert "attack Chief" in read_by(club.ann) and "attack Thug" not in read_by(club.ann)


@pytest.mark.parametrize("name", ["\u3164", "\u200b\u2060", "\u2800 \ufe0f", "\u202e", "\u17b4"])
async def test_a_name_must_be_visible(club, name):
    await club.gm("encounter start")
    assert "visible" in refused(await club.ann("combatant add", name=name))


async def test_direction_controls_are_dropped_and_invisible_letters_make_no_new_name(club):
    await club.gm("encounter start")
    assert "Kit joins" in text(await club.ann("combatant add", name="\u202eK\u2066it"))
    assert "already" in refused(await club.bob("combatant add", name="Ki\u200bt\u3164"))
    assert "👩\u200d🚀 joins" in text(await club.bob("combatant add", name="👩\u200d🚀"))
