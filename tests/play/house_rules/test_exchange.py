"""`/strike-guard`: secret picks by direct message, and all that can befall them."""

import pytest

from tests.club import controls, labels, refused, text
from tests.play.ring import edit, finger_on, headline, last_card, sheet, start_fight


@pytest.fixture
async def duel(club):
    await club.ann("strike-guard", opponent=club.bob, bluff_defense=13, deception=2)
    return club


@pytest.fixture
async def fight(club):
    return await start_fight(club, guards=True)


def waiting(club):
    return club.with_control("Make my pick")


def reveals(channel):
    return [
        text(each)
        for each in channel.history()
        if "Strike " in text(each) and "Details" in labels(each)
    ]


def close_dms(club, person):
    path = f"/channels/{person.user.dm_channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50007, times=None)


async def offers_a_feint(person):
    """Feints are offered once there is a strike for them to go with."""
    assert "Feint low" not in labels(person.dms[-1])
    await person.press(person.dms[-1], "High")
    return "Feint low" in labels(person.dms[-1])


async def test_each_side_gets_a_picker_and_one_card_reveals_both(duel):
    assert labels(duel.bob.dms[-1]) == ["High", "Low", "Left", "Right", "Lock in"]
    assert await offers_a_feint(duel.ann)
    await duel.ann.pick("High", "Left")
    assert "Ann has locked in.\nBob is choosing" in text(waiting(duel))
    assert not reveals(duel.channel)
    await duel.bob.pick("Left")
    assert reveals(duel.channel) == [
        "Bob stops Ann's strike\nAnn strikes left, and Bob guards there.\n"
        "Strike left: Bob guards left: stopped"
    ]
    assert not any(controls(each) for each in (*duel.ann.dms, *duel.bob.dms))


async def test_what_is_left_out_is_not_judged(club):
    for options, outcome, line in [
        ({}, "Ann gets past Bob's guard", "Attack: d20 [12] (entered)"),
        ({"attack": 7}, "Ann gets past Bob's guard", "Attack: d20 [12] (entered) +7 attack = 19"),
        ({"attack": 7, "ac": 20}, "Ann misses Bob", "vs AC 20: miss"),
        ({"attack": 7, "ac": 19}, "Ann hits Bob", "vs AC 19: hit"),
        ({"attack": 7, "ac": 19, "damage": "30"}, "Ann hits Bob for 30", "Damage: 30"),
    ]:
        await club.ann("strike-guard", opponent=club.bob, **options, rolled="attack 12")
        await club.ann("answer", choice="high")
        await club.bob("answer", choice="low")
        assert headline(last_card(club)) == outcome
        assert text(last_card(club)).endswith(line)


@pytest.mark.parametrize(
    ("die", "strike"),
    [(11, "Bob is drawn from left to high: open"), (10, "Bob guards left: stopped")],
)
async def test_a_feint_against_bluff_defense(duel, die, strike):
    await duel.ann.pick("Left", "Feint high")
    duel.dice.load(die)
    await duel.bob.pick("Left")
    assert f"Strike left: {strike}" in text(last_card(duel))


async def test_a_feint_needs_a_bluff_defense_and_a_guard_has_none(club):
    await club.ann("strike-guard", opponent=club.bob)
    assert not await offers_a_feint(club.ann)
    assert "bluff_defense" in refused(await club.ann("answer", choice="left feint high"))
    assert "no feint" in refused(await club.bob("answer", choice="left feint high"))
    assert "Choose 1 guard" in refused(await club.bob("answer", choice="left, high"))


async def test_several_strikes_meet_the_guards_in_order_and_all_are_revealed(club):
    await club.ann("strike-guard", opponent=club.bob, attacks=4)
    await club.ann.pick("High", "Right", "Back", "Low", "Low", "High", "Left")
    await club.bob.pick("Low", "Low", "Left", "Left")
    assert [line for line in text(last_card(club)).splitlines() if line.startswith("Strike")] == [
        "Strike high: Bob guards low: open",
        "Strike low: Bob guards low: stopped",
        "Strike low: Bob guards left: open",
        "Strike left: Bob guards left: stopped",
    ]


async def test_a_pick_can_be_changed_until_it_is_locked_in(duel):
    for label, shown in [
        ("Left", "left"),
        ("Feint high", "left feint high"),
        ("Low", "low feint high"),
        ("High", "high"),
        ("Feint low", "high feint low"),
        ("Feint low", "high"),
    ]:
        await duel.ann.press(duel.ann.dms[-1], label)
        assert f"Strike: {shown}\n" in text(duel.ann.dms[-1])
    change = finger_on(duel.ann, duel.ann.dms[-1], "Low")
    await duel.ann.pick()
    assert "already locked in" in text(await change())


async def test_a_double_tap_counts_once(club):
    await club.ann("strike-guard", opponent=club.bob, attacks=2, bluff_defense=30)
    await club.bob.pick("Low", "Low")
    for label in ("High", "Feint low", "Left", "Back", "Right"):
        tap = finger_on(club.ann, club.ann.dms[-1], label)
        await tap(), await tap()
    assert "Strike 1: high feint low\nStrike 2: right" in text(club.ann.dms[-1])
    lock = finger_on(club.ann, club.ann.dms[-1], "Lock in")
    await lock()
    assert "does nothing now" in text(await lock())
    assert len(reveals(club.channel)) == 1


async def test_a_restart_between_two_picks(duel):
    await duel.ann.pick("Left")
    await duel.bob.press(duel.bob.dms[-1], "Left")
    await duel.restart()
    await duel.bob.pick()
    assert headline(last_card(duel)) == "Bob stops Ann's strike"
    assert len(duel.bob.dms) == 1


async def test_closed_dms_fall_back_to_the_private_picker(club):
    close_dms(club, club.bob)
    await club.ann("strike-guard", opponent=club.bob)
    assert "Bob is choosing where to guard… I can't DM them" in text(waiting(club))
    picker = await club.bob.press(waiting(club), "Make my pick")
    assert picker.ephemeral
    await club.bob.press(picker, "High")
    await club.bob.press(club.bob.seen[-1], "Lock in")
    await club.ann.pick("High")
    assert headline(last_card(club)) == "Bob stops Ann's strike"


async def test_a_strangers_press_says_why_it_did_nothing(duel):
    for label, why in (
        ("Make my pick", "no part"),
        ("Withdraw", "two sides"),
        ("Nudge", "two sides"),
    ):
        assert why in refused(await duel.boss.press(waiting(duel), label))
    assert "Nothing is waiting for you" in refused(await duel.boss("answer", choice="high"))
    assert "for Bob to answer" in refused(await duel.ann("answer", choice="high", question="Bob"))
    assert "no GM" in refused(await duel.ann("waiting", do="random"))
    assert "Ann is choosing where to strike…\nBob is choosing where to guard…" in text(
        waiting(duel)
    )


@pytest.mark.parametrize("side", ["ann", "bob"])
async def test_either_side_can_withdraw_and_nothing_is_revealed(duel, side):
    await duel.ann.pick("Left")
    stale = finger_on(duel.bob, duel.bob.dms[-1], "High")
    await getattr(duel, side).press(waiting(duel), "Withdraw")
    assert headline(last_card(duel)) == f"{side.title()} withdraws"
    assert "does nothing now" in text(await stale())
    assert "left" not in text(*duel.bob.seen)


async def test_a_nudge_pings_only_those_who_are_late(duel):
    await duel.ann("waiting", do="nudge")
    assert text(last_card(duel)) == f"<@{duel.bob.id}>\nStill waiting for Bob"


async def test_a_deleted_prompt_comes_back(duel):
    await duel.ann.pick("Left")
    deleted = waiting(duel)
    await deleted.delete()
    await duel.env.settle()
    assert waiting(duel).id != deleted.id and "Ann has locked in." in text(waiting(duel))
    await duel.bob.dms[-1].delete()
    await duel.bob("answer", choice="left")
    assert headline(last_card(duel)) == "Bob stops Ann's strike"


async def test_a_typed_answer_is_confirmed_as_typed(duel):
    await duel.ann.pick("Left")
    await duel.bob.press(duel.bob.dms[-1], "High")
    answer = await duel.bob("answer", choice="Low")
    assert answer.ephemeral and text(answer) == "Bob has locked in\nGuard: low"


async def test_several_exchanges_at_once(duel):
    await duel.gm("strike-guard", opponent=duel.bob)
    assert "2 actions are waiting" in text(await duel.bob("waiting"))
    assert "question option" in refused(await duel.bob("answer", choice="low"))
    against_ann, against_gwen = await duel.bob.suggestions("answer", "question", "guarding")
    await duel.bob("answer", choice="low", question=against_gwen)
    await duel.bob("answer", choice="high", question=against_ann)
    await duel.gm.pick("High")
    await duel.ann.pick("High")
    outcomes = [card.splitlines()[0] for card in reveals(duel.channel)]
    assert outcomes == ["Gwen gets past Bob's guard", "Bob stops Ann's strike"]


async def test_one_player_in_two_exchanges_in_two_servers(duel):
    guild = duel.env.create_guild("The Annex")
    channel = guild.create_text_channel("yard")
    gwen, bob = guild.add_member(duel.gm.user), guild.add_member(duel.bob.user)
    await gwen.slash(channel, "strike-guard", opponent=bob)
    assert ["The Club" in text(dm) for dm in duel.bob.dms] == [True, False]
    assert f"<#{channel.id}>, The Annex" in text(duel.bob.dms[1])
    for number, line in enumerate(("High", "Low")):
        await duel.bob.press(duel.bob.dms[number], line)
    for number in (1, 0):
        await duel.bob.press(duel.bob.dms[number], "Lock in")
    await duel.ann.pick("Left")
    await duel.gm.pick("Left")
    assert "Bob guards high" in reveals(duel.channel)[0]
    assert "Bob guards low" in reveals(channel)[0]


async def test_refusals(club):
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    for options, mend in [
        ({}, "Name an opponent"),
        ({"opponent": club.ann}, "two people"),
        ({"opponent": robot}, "A bot"),
        ({"opponent": club.bob, "defender": "Ogre"}, "not both"),
        ({"opponent": club.bob, "damage": "1d8", "rolled": "damage 9"}, "1–8"),
    ]:
        assert mend in refused(await club.ann("strike-guard", **options))
    assert "Nothing is waiting" in refused(await club.ann("waiting"))
    assert not club.bob.dms


async def test_steffans_feint_and_cleave(club):
    await club.gm("encounter start")
    await club.ann("combatant add", name="Steffan", attack=7, damage="1d8+8")
    await edit(club.gm, "Steffan", "Skills", deception=12, cleave="yes")
    for name in ("Hob", "Wat"):
        await club.gm("combatant add", name=name, hp=17, ac=19, constitution=13, armor=2)
        await edit(club.gm, name, "Mind", intelligence=12, wisdom=9)
    rolled = "feint 9, feint 6, attack 12, damage 8"
    await club.ann("strike-guard", defender="Hob", second_defender="Wat", rolled=rolled)
    await club.ann.pick("Left", "Feint high")
    for name in ("Hob", "Wat"):
        await club.gm("answer", choice="left", question=name)
    card = text(await club.gm.press(last_card(club), "Details"))
    assert "= 21 vs Bluff Defense 13: it works" in card and "= 18 vs Bluff Defense 13" in card
    assert card.count("is drawn from left to high: open") == 2
    assert card.count("= 19 vs AC 19: hit") == 2 and card.count("Damage:") == 1
    assert card.count("takes 16, hp 17 → 1; 1 wound at threshold 16") == 2
    assert "Hob and Wat suffer a wound and are now fatigued and sickened" in card


async def test_a_cleave_meets_each_guard_apart_and_is_the_gms_to_grant(fight):
    blow = {"attacker": "Zidi", "defender": "Giant", "second_defender": "Léonard"}
    assert "GM's to grant" in refused(await fight.bob("strike-guard", **blow))
    assert "GM" in refused(await fight.bob("strike-guard", defender="Giant", crushing_blow=5))
    await fight.gm("strike-guard", **blow, damage="4", crushing_blow=5, rolled="attack 19")
    for person, line in ((fight.bob, "Low"), (fight.gm, "Low"), (fight.ann, "High")):
        await person.pick(line)
    assert "173/173" in await sheet(fight.gm, "Giant")
    assert "31/40" in await sheet(fight.ann, "Léonard")


async def test_the_gms_random_pick_for_an_absent_player_leaves_the_gms_own_alone(fight):
    await fight.gm("strike-guard", attacker="Giant", defender="Léonard")
    await fight.ann.press(fight.ann.dms[-1], "High")
    assert "GM" in refused(await fight.bob.press(waiting(fight), "GM: random"))
    await fight.gm.press(waiting(fight), "GM: random")
    assert "Giant is choosing where to strike…\nLéonard has locked in." in text(waiting(fight))
    assert not fight.ann.dms
    fight.dice.load(2)
    await fight.gm.pick("Low")
    assert headline(last_card(fight)) == "Léonard stops Giant's strike."


async def test_a_player_who_has_left_the_server_does_not_stall_the_fight(fight):
    close_dms(fight, fight.ann)
    fight.guild.remove_member(fight.ann.member)
    await fight.gm("strike-guard", attacker="Giant", defender="Léonard")
    assert "I can't DM them" in text(waiting(fight))
    await fight.gm.pick("Low")
    await fight.gm("waiting", do="random")
    told = text(last_card(fight))
    assert "Giant strikes low, past Léonard's" in told or "low, and Léonard guards there" in told


async def test_only_the_gm_cancels_in_an_encounter(fight):
    await fight.ann("strike-guard", defender="Giant")
    assert "GM" in refused(await fight.ann("waiting", do="cancel"))
    await fight.gm("waiting", do="cancel")
    assert headline(last_card(fight)) == "Gwen calls it off"
    assert not fight.ann.dms


async def test_units_and_those_with_a_plan_are_not_asked(fight):
    await fight.ann("strike-guard", defender="Goblin")
    assert "Strike " in await fight.read(last_card(fight))
    await fight.gm("guard", combatant="Giant", plan="left, high")
    await fight.ann("strike-guard", defender="Giant")
    await fight.ann.pick("Left")
    assert headline(last_card(fight)) == "Giant stops Léonard's strike."
    assert not fight.gm.dms


async def test_the_helpless_do_not_guard_and_the_mindless_cannot_be_feinted(fight):
    await edit(fight.gm, "Giant", "Mind", mindless="yes")
    await fight.gm("gm reveal", name="Giant")
    await fight.ann("strike-guard", defender="Giant")
    assert not await offers_a_feint(fight.ann)
    await fight.gm("condition", target="Zidi", condition="helpless")
    card = await fight.ann("strike-guard", defender="Zidi", rolled="damage 2")
    assert headline(card).startswith("Léonard hits Zidi")


async def test_with_the_switch_either_guard_counts(fight):
    await fight.gm("gm rules", rule="any_guard", value="on")
    await fight.ann("strike-guard", defender="Zidi")
    await fight.ann.pick("Left")
    await fight.bob.pick("High", "Left")
    assert headline(last_card(fight)) == "Zidi stops Léonard's strike."
