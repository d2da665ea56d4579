"""What people see at a fifth-edition table."""

import pytest

from tests.club import labels, refused, text


@pytest.fixture
async def table(club):
    await club.gm("encounter start", base="fifth")
    for rule in ("guards", "wheel", "not_just_damage"):
        await club.gm("gm rules", rule=rule, value="off")
    await club.ann("combatant add", name="Marra", hp=40, ac=15, level=5, damage="1d8+3")
    await club.gm("combatant add", name="Witch", hp=40, ac=12)
    await club.ann.fill_in("Marra", "Special", slots="4, 2")
    await club.gm.fill_in("Witch", "Special", traits="magic resistance")
    return club


async def test_the_causes_of_advantage_are_named(table):
    await table.gm("condition", target="Witch", condition="prone")
    assert "with advantage" in text(await table.ann("odds attack", target="Witch"))
    await table.ann("attack", target="Witch", rolled="attack 3, attack 20, damage 5, damage 2")
    told = await table.read(table.public[-1])
    assert "advantage (prone target): 20" in told and "for 10 with a critical" in told
    await table.gm("condition", target="Marra", condition="poisoned")
    await table.ann("attack", target="Witch")
    assert "disadvantage (poisoned) cancel" in await table.read(table.public[-1])


async def test_a_hidden_trait_is_not_named_as_a_cause(table):
    await table.ann("ability add", name="flame", save="dexterity", damage="1d8")
    await table.ann("use", ability="flame", targets="Witch")
    card = table.public[-1]
    assert "with advantage" in text(card)
    assert "resistance" not in text(card, await table.ann.press(card, "Details"))
    assert "magic resistance" in text(await table.gm.press(card, "Details"))


async def test_a_spell_can_be_a_critical(table):
    await table.ann("ability add", name="bolt", level=0, attack="ranged", damage="1d10")
    await table.ann("use", ability="bolt", targets="Witch", rolled="attack 20, damage 4, damage 5")
    assert "critical" in text(table.public[-1])
    assert "31/40" in text(await table.gm("combatant show", name="Witch"))


async def test_a_save_needs_a_dc_and_real_dice_are_asked_for_twice(table):
    assert "needs" in refused(await table.gm("save", targets="Marra", against="wisdom"))
    await table.ann.fill_in("Marra", "Other", own_dice="yes")
    save = {"against": "wisdom", "needs": 12, "damage": "10", "roll_with": "disadvantage"}
    await table.gm("save", targets="Marra", **save)
    await table.ann("answer", choice="18")
    await table.ann("answer", choice="4")
    assert "30/40" in text(await table.ann("combatant show", name="Marra"))


async def test_marks_are_given_and_taken_off_in_more(table):
    hold = {"name": "grip", "save": "wisdom", "condition": "paralysed"}
    added = text(await table.ann("ability add", **hold, more="concentration, save ends; upcast 1"))
    assert all(words in added for words in ("concentration", "again as each", "+1 target"))
    changed = text(await table.ann("ability add", name="grip", more="concentration no"))
    assert "concentration" not in changed and "again as each" in changed
    assert "a save" in refused(
        await table.ann("ability add", name="zap", damage="1", more="save ends")
    )


async def test_slots_are_checked(table):
    assert "4, 3, 2" in refused(await table.ann.fill_in("Marra", "Special", slots="lots"))


async def test_a_bonus_action_by_a_tap_leaves_the_turn(table):
    await table.ann("ability add", name="word", healing="2d4 + modifier", more="bonus action")
    await table.gm("wound", target="Marra", damage="9")
    await table.gm("initiative", rolled="initiative 20 1")
    assert "Word · 6 left" in labels(table.public[-1])
    assert "goes before your action: word" in text(table.public[-1])
    await table.ann.press(table.public[-1], "Word · 6 left")
    call = table.public[-1]
    assert "Marra is up" in text(call) and "bonus action" in text(call)
    assert "Attack Witch" in labels(call) and not any("Word" in each for each in labels(call))
    assert "goes before" not in text(call)


async def test_a_withdrawal_by_taps_draws_no_free_attack(table):
    await table.gm("map new", width=8, height=8)
    await table.gm("move", name="Marra", to="B2")
    await table.gm("move", name="Witch", to="A2")
    await table.gm("initiative", rolled="initiative 20 1")
    form = await table.ann.choose(table.public[-1], "Something else", "Withdraw")
    await table.ann.submit(form, to="F2")
    told = text(table.public[-1])
    assert "to F2" in told and "Witch is up" in told and "free blow" not in told
    await table.gm("undo")
    await table.ann("move", to="F2")
    assert "free blow" in text(table.public[-1])
