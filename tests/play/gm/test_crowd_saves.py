"""`/save`: one action and one card for everyone who is caught."""

from tests.club import refused, text
from tests.play.skirmish import skirmish


async def test_a_fireball_among_twelve_is_one_card(club):
    await skirmish(club, count=12, hp=6)
    rolled = f"save {'14 ' * 4}{'13 ' * 8} 1, damage 11"  # At first level a save needs 14.
    card = text(await club.gm("save", targets="Orc, Kit", damage="3d6", rolled=rolled))
    assert card.startswith("Of Orc ×12 and Kit, 4 save.")
    assert "Orc ×8 fail to save, take 11 each and go down" in card and "takes 11" in card
    details = await club.read(club.find("4 save"))
    assert "or 5 on a save" in details and "hp 200 → 189" in details
    assert "Orc 1:" not in card and len(card.splitlines()) < 10
    assert "Orc ×4: 1/6 hp" in text(await club.gm("tracker"))


async def test_those_who_fail_take_the_condition_for_its_time(club):
    await skirmish(club, count=5)
    options = {"condition": "daze", "rounds": 2, "count": 3, "needs": 10, "bonus": -2}
    card = text(await club.gm("save", targets="Orc", rolled="save 11 12 11", **options))
    assert "1 saves" in card and "Orc ×2 fail to save and are dazed for 2 rounds" in card
    assert "dazed (2 rounds)" in club.tracker


async def test_a_hidden_sheets_number_stays_hidden_and_a_save_can_spare_all(club):
    await skirmish(club)
    options = {"damage": "9", "on_a_save": "no damage", "rolled": "save 14 14"}
    card = text(await club.gm("save", targets="Orc, Kit", **options))
    assert card.count("vs 14") == 1 and "takes" not in card


async def test_only_the_gm_rolls_for_others_and_in_d20_needs_a_dc(club):
    await club.gm("encounter start", base="d20")
    await club.ann("combatant add", name="Kit", dexterity=16)
    assert "GM" in refused(await club.bob("save", targets="Kit", needs=15))
    assert "DC" in refused(await club.gm("save", targets="Kit"))
    options = {"needs": 15, "against": "breath", "rolled": "save 12"}
    assert "+3 Dexterity = 15 vs 15: saves" in await club.read(
        await club.gm("save", targets="Kit", **options)
    )
