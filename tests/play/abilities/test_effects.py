"""Effects as the GM and the players see them."""

import pytest

from tests.club import labels, refused, text


def headline(card):
    return text(card).splitlines()[0]


@pytest.fixture
async def fight(club):
    await club.gm("encounter start", base="d20")
    await club.ann("combatant add", name="Kit", hp=30, ac=15, attack=3, damage="1d8")
    await club.bob("combatant add", name="Bran", hp=30, ac=14)
    await club.gm("combatant add", name="Ogre", hp=60, ac=15)
    await club.gm("gm rules", rule="guards", value="off")
    return club


async def test_a_side_is_blessed_on_one_card_and_the_roll_names_it(fight):
    card = await fight.gm("condition", target="Players", condition="Bless", rounds=6)
    assert headline(card) == "Kit and Bran are blessed"
    assert "Kit and Bran, for 6 rounds: +1 to attacks" in text(card)
    assert "+1 blessed" in await fight.read(
        await fight.ann("attack", target="Ogre", rolled="attack 5")
    )
    await fight.gm("initiative")
    assert "blessed (6 rounds)" in fight.tracker
    assert "GM" in refused(
        await fight.ann("condition", target="Kit", condition="bless", clear=True)
    )


async def test_an_unknown_word_says_that_it_is_a_note(fight):
    assert "only a note" in text(await fight.gm("condition", target="Kit", condition="soggy"))
    assert "note" not in text(await fight.gm("condition", target="Kit", condition="ward", ac=1))


async def test_a_hidden_combatants_figures_reach_no_player(fight):
    async def odds():
        return headline(await fight.ann("odds attack", target="Ogre", ac=15))

    before = await odds()
    await fight.gm("condition", target="Ogre", condition="ward", ac=7, temp_hp="47")
    await fight.ann("attack", target="Ogre", rolled="attack 19, damage 4")
    sheet = await fight.ann("combatant show", name="Ogre")
    seen = "\n".join([*map(text, fight.public), text(sheet)])
    assert "ward" in seen and not any(secret in seen for secret in ("+7", "47", "43"))
    assert await odds() == before
    assert "43 temporary hp" in text(await fight.gm("combatant show", name="Ogre"))
    await fight.gm("condition", target="Ogre", condition="held")
    assert "45%" in before and "90%" in await odds()


async def test_the_odds_count_bonuses_and_unseen_targets(fight):
    await fight.ann("condition", target="Kit", condition="aiming", attack=3, temp_hp="4")
    assert "60%" in headline(await fight.ann("odds attack", target="Ogre", ac=15))
    await fight.gm("condition", target="Ogre", condition="invisible")
    assert "30%" in headline(await fight.ann("odds attack", target="Ogre", ac=15))
    assert "Damage" in text(await fight.gm("odds attack", attacker="Bran", target="Kit"))


async def test_a_players_own_bonus_is_public_even_when_they_are_hidden(fight):
    await fight.gm("gm hide", name="Kit")
    await fight.ann("condition", target="Kit", condition="lucky", attack=9)
    assert "+9 to attacks" in text(fight.public[-1])
    assert "+9 to attacks" in text(await fight.bob("combatant show", name="Kit"))


async def test_each_rounds_damage_has_a_card_and_can_be_undone(fight):
    await fight.gm("initiative")
    await fight.gm("condition", target="Kit", condition="burning", each_round="3 fire", rounds=1)
    for _ in range(20):
        if "burning" in fight.tracker:
            await fight.gm("next")
    assert any("Kit takes 3 from burning" in text(card) for card in fight.public)
    assert "27/30" in fight.tracker
    await fight.gm("undo")
    assert "27/30" not in fight.tracker and "burning (1 round)" in fight.tracker


async def test_a_list_is_healed_and_sides_are_suggested(fight):
    await fight.gm("wound", target="Kit", damage="5")
    card = await fight.ann("heal", target="Players", amount="3", healer="Kit")
    assert headline(card) == "Kit and Bran are healed for 3" and "25 → 28" in text(card)
    offered = await fight.gm.suggestions("condition", "target", "Ogre, pl")
    assert "Ogre, Players" in str(offered)
    assert "paralysed" in str(await fight.gm.suggestions("condition", "condition", "paralyz"))


async def test_with_no_turn_order_a_daze_names_no_segment_and_its_card_ends_it(club):
    await club.gm("encounter start")
    await club.gm("combatant add", name="Ogre")
    card = await club.gm("condition", target="Ogre", condition="dazed", rounds=1)
    tracker = text(await club.gm("tracker"))
    assert "dazed" in tracker and "to 10" not in tracker and "10" not in text(card)
    assert "not yours" in refused(await club.ann.press(card, "End dazed"))
    assert "no longer dazed" in text(await club.gm.press(card, "End dazed"))
    assert "ended already" in refused(await club.gm.press(card, "End dazed"))


async def test_on_the_wheel_there_is_no_button(club):
    await club.gm("encounter start")
    await club.gm("combatant add", name="Ogre")
    await club.gm("initiative")
    card = await club.gm("condition", target="Ogre", condition="sickened", rounds=1)
    assert "for 1 round" in text(card) and "End sickened" not in labels(card)
