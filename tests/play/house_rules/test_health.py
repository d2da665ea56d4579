"""`/wound`, `/heal` and `/rest`, from numbers alone and in an encounter."""

import pytest

from tests.club import refused, text
from tests.play.ring import headline, last_card, sheet, start_fight

BODY = {"constitution": 14, "level": 4, "warrior": True}


@pytest.fixture
async def fight(club):
    return await start_fight(club)


async def test_leonards_threshold(club):
    card = await club.ann("wound", **BODY, armor=6)
    assert headline(card) == "Target's damage threshold is 27"
    assert "27 (14 Con +4 level +3 warrior +6 armour)" in text(card)
    assert "dies at −21 hp" in text(card)


async def test_wounds_from_numbers_alone(club):
    for options, outcome, state in [
        ({"damage": "26"}, "26 damage and no wound", "give hp and max_hp"),
        ({"damage": "27", "hp": 60}, "27 damage and 1 wound", "fatigued"),
        ({"damage": "54", "hp": 60}, "54 damage and 2 wounds", "fatigued and sickened"),
        ({"damage": "27", "bracers": 7, "max_hp": 60}, "27 damage and no wound", "fine"),
        ({"damage": "27", "rings": 1, "max_hp": 54}, "27 damage and no wound", "fatigued"),
        ({"damage": "27", "hp": 27, "wounds": 13}, "27 damage and 1 wound", "disabled"),
        ({"damage": "27", "wounds": 14}, "27 damage and 1 wound", "unconscious"),
        (
            {"damage": "5", "hp": -15, "max_hp": 40},
            "5 damage and no wound",
            "fatigued and sickened",
        ),
        (
            {"damage": "6", "hp": -15, "max_hp": 40},
            "6 damage and no wound. Target falls dead",
            "dead",
        ),
        ({"damage": "4d8+3", "rolled": "24", "hp": 60}, "27 damage and 1 wound", "fatigued"),
    ]:
        card = await club.ann("wound", **BODY, armor=6, **options)
        assert headline(card).startswith(f"Target takes {outcome}")
        assert text(card).splitlines()[-1].removesuffix(" to see it") == f"State: {state}"


async def test_healing_from_numbers_alone(club):
    for options, outcome, why_not in [
        ({"amount": "25", "hp": 30}, "regains 10 hp and heals 1 wound", ""),
        ({"amount": "25", "hp": -15}, "regains 25 hp", "hit points must be full first"),
        ({"amount": "10"}, "heals 1 wound", ""),
        ({"amount": "2d8+1", "rolled": "healing 10"}, "heals 2 wounds", ""),
        ({"amount": "99"}, "heals 4 wounds", ""),
        ({"amount": "9", "magic": False}, "is already at full hit points", "only magic heals"),
    ]:
        card = await club.ann("heal", **BODY, max_hp=40, wounds=4, **options)
        assert headline(card) == f"Target {outcome}"
        assert why_not in text(card) and ("No wound heals" in text(card)) == bool(why_not)


async def test_rests_from_numbers_alone(club):
    for options, outcome in [
        ({}, "short rest heals 1 wound"),
        ({"care": "triple"}, "short rest heals 3 wounds"),
        ({"length": "long"}, "long rest heals 3 wounds"),
        ({"length": "long", "care": "double"}, "long rest heals 6 wounds"),
        ({"length": "long", "hp": -20}, "long rest heals 60 hp"),
        ({"hp": 39, "amount": "1d8", "rolled": "5"}, "short rest heals 1 hp"),
        ({"hp": 39}, "short rest heals nothing"),
    ]:
        card = await club.ann("rest", **BODY, max_hp=40, wounds=7, **options)
        assert headline(card) == f"Target: a {outcome}"
        assert ("begins at full hit points" in text(card)) == ("hp" in options)


async def test_refusals(club):
    for command, options, mend in [
        ("wound", {"damage": "5", "hp": 0}, "Give max_hp"),
        ("wound", {"damage": "5", "hp": 9, "max_hp": 8}, "more than max_hp"),
        ("wound", {"damage": "-5"}, "between 0 and"),
        ("wound", {"rolled": "damage 9"}, "Give damage"),
        ("heal", {"amount": "5"}, "Name a target"),
        ("heal", {"amount": "5", "hp": -15, "max_hp": 40}, "give constitution"),
        ("heal", {"amount": "8", "hp": 10, "wounds": 1}, "Give max_hp"),
        ("rest", {"hp": 10, "wounds": 1}, "Give max_hp"),
        ("rest", {}, "Name who rests"),
    ]:
        assert mend in refused(await club.ann(command, **options))


async def test_leonard_is_wounded_healed_and_rested(fight):
    card = await fight.gm("wound", target="leonard", damage="27")
    assert headline(card).startswith("Léonard takes 27 damage and 1 wound")
    assert "Léonard is now fatigued and sickened" in text(card)
    card = await fight.bob("heal", target="Léonard", healer="Zidi", amount="36")
    assert headline(card).startswith("Léonard regains 27 hp") and "keeps 1 wound" in text(card)
    card = await fight.ann("rest")
    assert headline(card).startswith("Léonard: a short rest heals 1 wound")
    assert "no longer fatigued" in text(card)


async def test_a_player_fights_on_at_0_and_a_minion_drops(fight):
    assert "goes down" in text(await fight.gm("wound", target="Goblin", damage="20"))
    assert "Goblin 2 takes 5" in text(await fight.gm("wound", target="Goblin", damage="5"))
    await fight.gm("wound", target="Léonard", damage="60")
    assert "Léonard misses" in text(await fight.ann("attack", target="Giant", rolled="attack 2"))
    assert "falls dead" in headline(await fight.gm("wound", target="Léonard", damage="1"))
    assert "is dead" in refused(await fight.ann("heal", target="Léonard", amount="50"))
    assert headline(await fight.gm("rest", length="long")).startswith("Zidi: a long rest")


async def test_healing_a_unit_goes_to_the_worst_hurt(fight):
    await fight.gm("wound", target="Goblin 3", damage="9")
    await fight.gm("heal", target="Goblin", amount="4")
    assert "15/20" in await sheet(fight.gm, "Goblin 3")


async def test_a_typed_number_overrides_the_sheet_for_that_roll_alone(fight):
    assert "1 wound" in headline(await fight.ann("wound", target="Léonard", damage="21", armor=0))
    assert "threshold is 27" in text(await fight.ann("wound", target="Léonard"))


async def test_typed_hit_points_are_shown_and_never_pass_the_maximum(fight):
    card = await fight.ann("wound", target="Léonard", hp=10, damage="1")
    assert "Léonard is set to: 10 hp" in text(card)
    for options in ({"hp": 41}, {"max_hp": 99}):
        assert "40 hp at most" in refused(
            await fight.ann("heal", target="Leo", amount="9", **options)
        )


async def test_the_switches(fight):
    await fight.gm("gm rules", rule="one_wound", value="on")
    await fight.gm("gm rules", rule="armor_delays_death", value="on")
    card = await fight.gm("wound", target="Léonard", damage="66")
    assert headline(card).startswith("Léonard takes 66 damage and 1 wound.")
    await fight.gm("gm rules", rule="wounds", value="off")
    card = await fight.gm("wound", target="Zidi", damage="30")
    assert headline(card) == "Zidi takes 30 damage. Zidi falls dead"


async def test_who_may_wound_heal_and_rest(fight):
    for command, options, mend in [
        ("wound", {"target": "Zidi", "damage": "5"}, "not yours"),
        ("wound", {"target": "Giant"}, "not yours"),
        ("heal", {"target": "Zidi", "amount": "5"}, "as healer"),
        ("heal", {"target": "Léonard", "healer": "Zidi", "amount": "5"}, "not yours"),
        ("heal", {"target": "Giant", "healer": "Léonard", "amount": "0", "hp": 1}, "not yours"),
        (
            "heal",
            {"target": "Giant", "healer": "Léonard", "amount": "0", "max_hp": 999},
            "not yours",
        ),
        ("rest", {"target": "Zidi"}, "not yours"),
        ("rest", {"care": "double"}, "GM"),
    ]:
        assert mend in refused(await fight.ann(command, **options))
    await fight.gm("initiative")
    assert "middle of a fight" in refused(await fight.ann("rest"))


async def test_only_the_gm_is_told_why_a_hidden_wound_did_not_heal(fight):
    await fight.gm("wound", target="Giant", damage="45")
    await fight.gm("heal", target="Giant", amount="5")
    card = last_card(fight)
    assert text(card) == "Giant is healed for 5"
    assert "keeps 1 wound" in text(await fight.gm.press(card, "Details"))


async def test_the_cards_say_when_armour_was_worked_out_from_ac(club):
    await club.gm("encounter start")
    joined = await club.ann("combatant add", name="Léonard", descending_ac=3, **BODY)
    assert "armour 6 (from AC)" in text(joined)
    assert "27 (14 Con +4 level +3 warrior +6 armour from AC)" in text(await club.ann("wound"))
