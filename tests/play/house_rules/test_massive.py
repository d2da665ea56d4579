"""`/massive`, from numbers alone and in an encounter."""

import pytest

from tests.club import refused, text
from tests.play.ring import edit, headline, last_card, sheet, start_fight

SMASH = {"attacker": "Giant", "target": "Léonard"}


@pytest.fixture
async def fight(club):
    return await start_fight(club)


async def test_a_hit_from_numbers_alone(club):
    for options, rolled, outcome in [
        ({}, "strength 8", "stays up"),
        ({}, "strength 18", "is knocked prone"),
        ({}, "strength 19, distance 11", "is thrown 11 ft and lands prone"),
        ({"strength": 16}, "strength 32", "stays up"),
        ({"prot": 20}, "strength 9", "is knocked prone"),
        ({"target_size": "Small", "size": "Large"}, "strength 8", "stays up"),
        (
            {"acrobatics": 40},
            "strength 18, acrobatics 40",
            "reels from the force of the blow without falling",
        ),
        (
            {"acrobatics": 40},
            "strength 19, acrobatics 40, distance 4 5",
            "is thrown 9 ft and lands upright",
        ),
        (
            {"wall": 11},
            "strength 99, distance 11",
            "is thrown 11 ft into the wall, takes",
        ),
        ({"wall": 12}, "strength 99, distance 11", "is thrown 11 ft and lands prone"),
    ]:
        card = await club.ann("massive", damage="33", **options, rolled=rolled)
        assert outcome in headline(card)


async def test_prot_comes_off_the_impact_and_a_bystander_shares_it(club):
    rolled = "damage 28, strength 99, distance 11, impact 9"
    card = text(await club.ann("massive", damage="6d10+5", prot=2, bystander_at=5, rolled=rolled))
    assert "33 damage, 8 over" in card
    assert "= 9, against Bystander at 5 ft\nPROT of Target: 9 − 2 = 7" in card


async def test_the_card_says_which_test_failed(club):
    for options, failed in [
        ({"damage": "24"}, "24 damage is under 25"),
        ({"damage": "24", "deflected": True}, "24 damage is under 25"),
        ({"size": "Large"}, "Large is not two sizes larger than Medium"),
        ({"target_size": "Gargantuan"}, "Colossal is not two sizes larger than Gargantuan"),
        ({"melee": False}, "it is not a normal melee attack"),
        ({"kinetic": False}, "it is not kinetic"),
    ]:
        card = await club.ann("massive", **{"damage": "25"} | options)
        assert headline(card).endswith(f"Not massive: {failed}.")
        assert "d100" not in text(card)


async def test_a_deflected_blow_from_numbers_alone(club):
    for options, rolled, outcome in [
        ({}, "shield 11", "breaks"),
        ({}, "shield 12, grip 66", "holds"),
        ({}, "shield 12, grip 65, distance 7", "is torn away and flies 7 ft"),
        ({"shield": "metal"}, "shield 9, grip 99", "holds"),
        ({"shield_magic": 1}, "shield 11, grip 99", "holds"),
        ({"shield_save": 19}, "shield 20", "breaks"),
        ({"defender": "master"}, "shield 20, grip 58", "holds"),
        (
            {"defender": "master guarding another"},
            "shield 20, grip 73, distance 2",
            "is torn away and flies 2 ft",
        ),
    ]:
        card = await club.ann("massive", damage="33", deflected=True, **options, rolled=rolled)
        assert headline(card).endswith(f"Target's shield {outcome}.")


async def test_refusals(club):
    assert "damage:30" in refused(await club.ann("massive"))
    assert "6–60" in refused(await club.ann("massive", damage="6d10", rolled="damage 61"))
    skilled = {"damage": "33", "acrobatics": 40, "rolled": "strength 99, acrobatics 101"}
    assert "1–100" in refused(await club.ann("massive", **skilled))


async def test_the_roll_uses_the_strength_from_before_the_blow_wounded_him(fight):
    await fight.gm("massive", **SMASH, rolled="damage 14, strength 60")
    card = await fight.read(last_card(fight))
    assert "stays up under the force" in card and "vs 60 (4 × 17 − 4 × 2)" in card
    assert "1 wound" in card and "fatigued and sickened" in card


async def test_a_collision_is_applied_to_both_and_only_the_thrown_one_falls(fight):
    await edit(fight.bob, "Zidi", "Armour", prot=3)
    rolled = "strength 99, distance 11, impact 9"
    await fight.gm("massive", **SMASH, damage="25", bystander="Zidi", bystander_at=5, rolled=rolled)
    leonard, zidi = await sheet(fight.ann, "Léonard"), await sheet(fight.bob, "Zidi")
    assert "6/40" in leonard and "prone" in leonard
    assert "24/30" in zidi and "prone" not in zidi


async def test_a_blow_that_is_not_massive_still_hurts(fight):
    await fight.gm("massive", **SMASH, damage="10")
    assert headline(last_card(fight)).startswith("Giant hits Léonard for 10.")
    assert "Not massive: 10 damage is under 25" in text(last_card(fight))


async def test_a_hero_who_hits_a_giant_hard_is_told_it_is_not_massive_only_in_details(fight):
    card = await fight.ann("attack", target="Giant", damage="30", rolled="attack 19")
    assert "Not massive" not in text(card)
    assert "Not massive" in text(await fight.ann.press(card, "Details"))


async def test_a_player_can_take_a_blow_from_a_giant_who_is_not_listed(fight):
    card = await fight.ann("massive", target="Léonard", damage="25", rolled="strength 70")
    assert "Léonard is knocked prone" in headline(card)


@pytest.mark.parametrize(
    ("rolled", "condition"), [("shield 2", "shield broken"), ("shield 20, grip 1", "shield lost")]
)
async def test_a_lost_shield_stays_off_ac_until_it_is_recovered(fight, rolled, condition):
    await fight.gm("attack", **SMASH, rolled=f"attack 5, damage 16, {rolled}")
    assert "a massive blow, Léonard's shield" in headline(last_card(fight))
    assert "40/40" in await sheet(fight.ann, "Léonard")
    assert "no shield" in refused(await fight.gm("massive", **SMASH, deflected=True))
    await fight.ann("rest", length="long")
    stab = {"attacker": "Goblin 1", "target": "Léonard", "rolled": "attack 17"}
    assert "vs AC 16 (18 −2 no shield): hit" in await fight.read(await fight.gm("attack", **stab))
    await fight.ann("condition", target="Léonard", condition=condition, clear=True)
    assert "vs AC 18: miss" in await fight.read(await fight.gm("attack", **stab))


async def test_in_d20_acrobatics_is_a_tumble_check(club):
    await start_fight(club, base="d20")
    blow = {"damage": "25", "acrobatics": 5, "rolled": "strength 70, acrobatics 10"}
    await club.gm("massive", **SMASH, **blow)
    assert "+5 vs DC 15: keeps their feet" in await club.read(last_card(club))
