"""`/knockback`, from numbers alone and in an encounter."""

import pytest

from tests.club import labels, refused, text
from tests.play.ring import edit, finger_on, headline, last_card, sheet, start_fight

DRAGON = {"strength": 47, "size": "Colossal", "target_size": "Small"}
# Zidi hits, and her check of 31 sends a goblin 20 ft.
PUNCH = {"attacker": "Zidi", "target": "Goblin 1", "rolled": "attack 15, damage 2, check 12"}


@pytest.fixture
async def fight(club):
    return await start_fight(club)


async def test_kobold_golf(club):
    card = await club.ann("knockback", **DRAGON, rolled="check 4, landing 3")
    assert text(card).splitlines() == [
        "Attacker sends Target flying 21 ft. Target takes 3 from the landing and lands prone.",
        "Effective Strength: 67 (47 Strength +20 Colossal)",
        "Check: d20 [4] (entered) +28 effective Strength = 32 vs DC 16 (Small): success",
        "Flight: 5 + 16 = 21 ft, apex 5.25 ft",
        "Landing: 1d6 [3] (entered) = 3 damage",
    ]
    card = await club.ann("knockback", **DRAGON, rolled="check 18")
    assert headline(card).startswith("Attacker sends Target flying 35 ft.")


async def test_zidis_goblins_from_numbers_alone(club):
    card = await club.bob(
        "knockback",
        strength=23,
        size="Small",
        lifting=27,
        target_size="Small",
        in_the_way="small goblin at 5, small guard at 15 blocks",
        rolled="check 12, dodge 2, push 10, push 3, block 19, landing 2, landing 6",
    )
    assert headline(card).startswith("Attacker sends Target flying 15 ft into Small guard.")
    assert "Small goblin fails to dodge, is swept along" in headline(card)
    assert "Target lands: 1d6 [2] (entered) +5 collision = 7 damage" in text(card)
    assert "Small goblin lands: 1d6 [6] (entered) +5 collision = 11 damage" in text(card)
    assert "holds, unhurt" in text(card)


async def test_each_option_from_numbers_alone(club):
    for options, words in [
        ({"distance": 8}, "5 + 16 = 21 ft, held to 8 ft, apex 2 ft"),
        ({"distance": 8, "wall": 6}, "2 ft left, so 2 damage to both"),
        ({"distance": 99}, "flying 21 ft"),
        ({"weight": "Gargantuan"}, "flying 5 ft"),
        ({"weight": "Colossal"}, "fails the Strength check"),
        ({"damage": "7"}, "Damage: 7"),
        ({"wall": 0}, "slams Target into the wall"),
        ({"wall": 22}, "Not reached: wall at 22 ft"),
        ({"wall": 1, "wall_of": "door"}, "flying 6 ft through the door"),
        ({"wall": 7, "wall_of": "door"}, "Door holds: 9 past hardness 5, of 10 hp"),
        ({"bystander_at": 5}, "Bystander dodges at 5 ft"),
        ({"in_the_way": "ledge at 15 drop 30"}, "flying 15 ft off a 30 ft drop"),
        ({"aim_ac": 15, "aim_distance": 25}, "25 ft away, beyond the flight"),
        ({"aim_ac": 15, "aim_distance": 21}, "with 0 ft left"),
    ]:
        assert words in text(await club.ann("knockback", **DRAGON, **options, rolled="check 4"))


async def test_aiming_from_numbers_alone(club):
    shot = DRAGON | {"aim_at": "Boss", "aim_distance": 10, "aim_ac": 15, "aim_touch_ac": 11}
    for options, die, words in [
        ({"ranged": 5}, 16, "hit, 11 damage to both"),
        ({"ranged": 5}, 15, "only a touch"),
        ({"ranged": 5}, 11, "flying 21 ft"),
        ({"proficient": True}, 17, "hit, 11 damage to both"),
        ({"ranged": 5, "in_the_way": "guard at 5 blocks"}, 19, "AC 19, touch 15"),
    ]:
        card = await club.ann("knockback", **shot, **options, rolled=f"check 4, aim {die}")
        assert words in text(card)


async def test_refusals_name_the_mend(club):
    for options, mend in [
        ({"target": "Ogre"}, "/encounter start"),
        ({"in_the_way": "a door"}, "door at 10"),
        ({"aim_at": "Boss"}, "aim_ac"),
        ({"aim_touch_ac": 10}, "aim_ac"),
        ({"aim_ac": 10}, "aim_distance"),
        ({"damage": "lots"}, "2d6+3"),
        ({"rolled": "check 21"}, "1–20"),
        ({"rolled": "luck 3"}, "check"),
    ]:
        assert mend in refused(await club.ann("knockback", **options))
    assert not club.public


async def test_a_label_that_is_never_reached_is_ignored(club):
    card = await club.ann("knockback", rolled="check 3, landing 6, attack 20")
    assert headline(card).endswith("fails the Strength check to send Target flying.")


async def test_in_an_encounter_strength_is_left_out_of_the_damage_and_all_is_applied(fight):
    fight.dice.load(3)
    card = await fight.bob("knockback", **PUNCH, wall=15)
    assert headline(card).startswith("Zidi sends Goblin 1 flying 15 ft into the wall.")
    goblin = await sheet(fight.gm, "Goblin 1")
    assert f"{20 - 2 - (3 + 5)}/20" in goblin and "prone" in goblin


async def test_a_failed_check_leaves_the_damage_and_a_miss_leaves_nothing(fight):
    card = await fight.ann("knockback", target="giant", rolled="attack 19, damage 5, check 20")
    assert "hits Giant for 5" in headline(card) and "fails the Strength check" in headline(card)
    assert "1d8 [5] + 2 (entered) −2 Strength left out = 5" in await fight.read(card)
    card = await fight.ann("knockback", target="giant", rolled="attack 13, check 20")
    assert text(card).startswith("Léonard misses Giant") and "Check" not in await fight.read(card)
    assert "168/173" in await sheet(fight.gm, "Giant")


async def test_it_is_one_blow_whoever_strikes(fight):
    await fight.gm("combatant edit", name="Goblin", attacks=3)
    card = await fight.gm("knockback", attacker="Goblin", target="Zidi")
    assert (await fight.read(card)).count("Attack:") == 1 and headline(card).startswith("Goblin 1 ")
    assert "single target" in refused(await fight.bob("knockback", target="Giant, Goblin"))


async def test_a_foe_killed_by_the_blow_still_flies(fight):
    card = await fight.bob("knockback", **PUNCH, damage="40")
    assert "Goblin 1 flying 20 ft" in headline(card) and headline(card).endswith("falls dead")


async def test_the_immune_and_missiles_are_refused_before_any_roll(fight):
    await edit(fight.gm, "Giant", "Knock-back", immune="yes")
    assert "immune" in refused(await fight.gm("knockback", attacker="Zidi", target="Giant"))
    await fight.bob("combatant edit", name="Zidi", weapons="sling")
    assert "melee" in refused(await fight.bob("knockback", target="Goblin"))


async def test_landing_prone_can_be_switched_off(fight):
    await fight.gm("gm rules", rule="landing_prone", value="off")
    told = headline(await fight.bob("knockback", **PUNCH))
    assert "Goblin 1 flying 20 ft" in told and "prone" not in told


async def test_a_player_in_the_path_is_asked_and_the_dice_so_far_are_kept(fight):
    fight.dice.load(15, 2, 12)
    await fight.bob("knockback", target="Goblin 1", bystander="leo", bystander_at=10)
    asking = fight.with_control("Dodge")
    assert labels(asking)[:2] == ["Dodge", "Block"] and "10 ft left" in await fight.read(asking)
    assert "20/20" in await sheet(fight.gm, "Goblin 1")
    assert "for Léonard to answer" in refused(await fight.bob.press(asking, "Block"))
    await fight.restart()
    fight.dice.load(5, 10, 4)
    block = finger_on(fight.ann, asking, "Block")
    await block()
    refused(await block())
    card = await fight.read(last_card(fight))
    assert card.startswith("Zidi sends Goblin 1 flying 10 ft into Léonard")
    assert all(die in card for die in ("Attack: d20 [15]", "1d4 [2]", "Check: d20 [12]"))
    assert "d20 [5] +10 feet left −4 Small = 11" in card and "+3 Strength = 13: holds" in card
    assert f"{20 - 2 - (4 + 10)}/20" in await sheet(fight.gm, "Goblin 1")
    assert "40/40" in await sheet(fight.ann, "Léonard")


async def test_zidis_goblins_in_an_encounter(fight):
    fight.dice.load(15, 2, 12)
    await fight.bob("knockback", target="Goblin", in_the_way="goblin at 5, goblin at 15")
    fight.dice.load(2, 10)
    await fight.gm.press(fight.with_control("Dodge"), "Dodge")
    fight.dice.load(3, 19, 2, 6)
    await fight.gm.press(fight.with_control("Block"), "Block")
    assert not fight.dice.faces
    assert headline(last_card(fight)).startswith("Zidi sends Goblin 1 flying 15 ft into Goblin 3")
    for name, hp in (("Goblin 1", 20 - 2 - 7), ("Goblin 2", 20 - 11), ("Goblin 3", 20)):
        assert f"{hp}/20" in await sheet(fight.gm, name)


async def test_on_the_wheel_it_is_wound_up_and_the_question_holds_the_segment(fight):
    await fight.gm("initiative", rolled="10, 10, 10, 1")
    await fight.bob("knockback", **PUNCH, in_the_way="Léonard at 10")
    assert "Zidi sends Goblin 1 flying 20 ft" in await fight.read(fight.with_control("Dodge"))
    assert "Next for Zidi" in await fight.read(await fight.bob("knockback", target="Giant"))
    await fight.bob("orders", do="ask")
    await fight.ann("answer", choice="dodge", rolled="15")
    assert "Check: d20 [12] (entered)" in await fight.read(fight.find("Goblin 1 flying 20 ft"))


async def test_the_answer_can_be_typed_with_a_real_die(fight):
    await fight.bob("knockback", **PUNCH, in_the_way="Léonard at 10")
    assert "1–20" in refused(await fight.ann("answer", choice="dodge", rolled="25"))
    assert "along with rolled" in refused(await fight.ann("answer", rolled="10"))
    await fight.ann("answer", choice="dod", rolled="10")
    assert "d20 [10] (entered) vs DC 10: clear" in await fight.read(last_card(fight))


async def test_a_standing_choice_is_not_asked_for(fight):
    await edit(fight.ann, "Léonard", "Knock-back", reaction="block")
    card = await fight.bob("knockback", **PUNCH, in_the_way="Léonard at 10")
    assert "Léonard blocks" in await fight.read(card)


async def test_the_gm_can_choose_at_random_or_call_it_off(fight):
    await fight.bob("knockback", **PUNCH, in_the_way="Léonard at 10")
    assert "GM" in refused(await fight.bob.press(fight.with_control("Dodge"), "GM: cancel"))
    await fight.gm.press(fight.with_control("Dodge"), "GM: cancel")
    assert "20/20" in await sheet(fight.gm, "Goblin 1")
    await fight.bob("knockback", **PUNCH, in_the_way="Léonard at 10")
    fight.dice.load(2)
    await fight.gm.press(fight.with_control("Dodge"), "GM: random")
    assert "Léonard blocks" in await fight.read(last_card(fight))


async def test_the_blow_goes_on_when_whoever_was_in_the_way_leaves(fight):
    await fight.bob("knockback", **PUNCH, in_the_way="Léonard at 10")
    await fight.ann("combatant remove", name="Léonard")
    assert "Goblin 1 flying 20 ft" in text(last_card(fight))


async def test_an_aimed_goblin_hurts_the_combatant_that_it_hits(fight):
    shot = PUNCH | {"aim_at": "Giant", "aim_distance": 5}
    await fight.bob("knockback", **shot | {"rolled": PUNCH["rolled"] + ", aim 20"})
    assert f"{173 - 15}/173" in await sheet(fight.gm, "Giant")
    assert "not yours" in refused(await fight.bob("knockback", **shot, aim_ac=1))
    shot |= {"target": "Goblin 2", "rolled": PUNCH["rolled"] + ", aim 10"}
    assert (await fight.gm("knockback", **shot, aim_ac=1)).ephemeral
    assert f"{173 - 30}/173" in await sheet(fight.gm, "Giant")


async def test_a_shot_that_would_deal_nothing_is_queried_before_the_roll(fight):
    await fight.bob("knockback", **PUNCH, aim_at="Giant", aim_distance=20)
    assert "0 ft left, and deal nothing" in text(fight.with_control("Aim anyway"))
    await fight.bob.press(fight.with_control("Aim anyway"), "Just send")
    assert headline(last_card(fight)).startswith("Zidi sends Goblin 1 flying 20 ft.")


async def test_a_player_acts_only_through_their_own(fight):
    for options, cause in [
        ({"attacker": "Giant", "target": "Zidi"}, "not yours"),
        ({"target": "Goblin", "target_size": "Fine"}, "not yours"),
        ({"target": "Goblin", "in_the_way": "Zidi at 5 blocks"}, "not yours"),
        ({"target": "Goblin", "now": True}, "GM"),
        ({"strength": 999, "in_the_way": "Giant at 5"}, "name your own combatant"),
        ({"target": "Léonard", "aim_at": "Giant", "aim_distance": 5}, "name your own combatant"),
        ({"target": "Giant", "in_the_way": "Goblin 2"}, "How far along"),
        ({"target": "Giant", "in_the_way": "Giant at 5"}, "already part"),
        ({"target": "Giant", "in_the_way": "Gobbo at 5"}, "no combatant called"),
    ]:
        assert cause in refused(await fight.ann("knockback", **options))


async def test_players_enter_only_their_own_dice_and_the_gm_can_turn_that_off(fight):
    blow = {"target": "Goblin 1", "in_the_way": "Léonard at 5", "rolled": "attack 15, dodge 1"}
    assert "Léonard's roll" in refused(await fight.bob("knockback", **blow))
    await fight.gm("gm rules", rule="player_dice", value="off")
    assert "turned off real dice" in refused(await fight.bob("knockback", **PUNCH))
    assert "flying 20 ft" in text(await fight.gm("knockback", **PUNCH))


@pytest.mark.parametrize("command", ["knockback", "odds knockback"])
async def test_the_card_says_when_a_word_was_taken_for_a_creature(club, command):
    card = text(await club.ann(command, in_the_way="Loom at 15"))
    assert "Loom is taken for a creature. For a thing, write Loom at 15 hardness 5 hp 20" in card
    card = text(await club.ann(command, in_the_way="Loom at 15 hardness 5 hp 20"))
    assert "taken for" not in card
