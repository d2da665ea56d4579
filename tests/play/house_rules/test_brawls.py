"""Turn order, the call's buttons, rights, secrets and undo, and a whole bar brawl."""

from tests.club import labels, refused, text
from tests.core.systems.exalted.brawl import pool, rolls
from tests.play.tavern import edit, last_card, tap, tavern
from tests.scenes import stage


def load(club, *pools):
    """Each pool is its dice and its successes."""
    for dice, successes in pools:
        club.dice.load(*[8] * successes, *[4] * (dice - successes))


def call(club):
    return club.find(" is up")


async def test_a_bar_brawl_by_buttons_alone(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    await stage("brawl", club.channel, {"GM": gm.member, "Ann": ann.member, "Bob": bob.member})
    assert "Swing: 3 dice (5 Dexterity +5 Brawl −2 Accuracy −2 Movement −3 split)" in text(
        call(club)
    )

    load(club, (8, 3), (4, 1), (3, 2))  # Ruby keeps hold of Bravo 1, and swings him.
    await tap(ann, "Swing at Landlady")
    load(club, (5, 1), (6, 3))  # 5 Strength + 3 + 1 success − 3 soak.
    await tap(gm, "Dodge")
    assert "Ruby swings Bravo 1 at Landlady and hits for 3 bashing" in text(
        club.find("Ruby swings")
    )

    load(club, (9, 4), (4, 1))  # Tam clinches Bravo 2, who is an extra and is not asked.
    await bob.choose(call(club), "Grab as a shield", "Bravo")
    assert "behind Bravo 2" in club.tracker

    load(club, (5, 1))  # The landlady is at −1, and her bottle falls on the shield.
    await tap(gm, "Attack Tam")
    await club.restart()
    load(club, (3, 1))
    await tap(bob, "Stay behind")
    assert "Bravo 2 takes 1 lethal as a shield" in text(club.find("Landlady attacks"))

    for struggle, hold in (((4, 1), (10, 1)), ((3, 0), (9, 2))):
        load(club, struggle, hold)
        await tap(gm, "Break free")
    club.dice.load(1, 1, 9, 8)
    await tap(gm, "Wait")
    assert "Order: Ruby (17), Tam (14), Landlady, Bravo ×3" in text(club.find("Turn 2\n"))

    load(club, (8, 2), (4, 0), (7, 3), (4, 0), (10, 3))
    await ann.press(await tap(ann, "Stunt +2"), "Throw at Bravo")
    assert "Ruby throws Bravo 1 at Bravo 3 and hits for 3 bashing. Bravo 3 falls" in text(
        club.find("throws")
    )

    load(club, (5, 1))  # Tam is mortal, and this is his second turn under a man.
    await tap(bob, "Swing at Landlady")
    assert club.find("Tam tires, drops Bravo 2 and stands panting")
    assert "Tam: 7/7 levels, winded" in club.tracker and "Unconscious: Bravo 3" in club.tracker
    assert "Ruby: 7/7 levels" in text(await gm("encounter end", confirm=True))
    assert not any("Wait" in labels(message) for message in club.public)


async def test_turns_are_taken_in_order_and_only_once(club):
    await tavern(club, held=False)
    assert "GM" in refused(await club.ann("initiative"))
    await club.gm("initiative", rolled="5 9 1")
    assert "Order: Mug (13), Ruby (12), Thug" in text(club.find("Order"))
    assert "Next for Ruby" in text(await club.ann("attack", target="Thug"))
    await club.ann("orders", do="ask")
    assert "waiting for Mug" in refused(await club.ann("next"))
    assert "Mug's turn" in refused(await tap(club.ann, "Wait"))
    await club.bob("next")
    assert "Ruby is up" in text(call(club))
    assert "▶ Ruby" in club.tracker and "✓ Mug" in club.tracker
    await club.gm("undo")
    assert "Mug is up" in text(call(club))
    await club.gm("initiative", combatant="Thug", segment=20)
    assert "Thug is up" in text(call(club))
    await club.gm("initiative", stop=True)
    assert not any("Wait" in labels(message) for message in club.public)


async def test_a_private_panel_goes_stale_with_its_turn(club):
    await tavern(club, held=False)
    await club.gm("initiative", rolled="9 1 1")
    panel = await tap(club.ann, "Stunt +1")
    assert "11 dice" in text(panel)
    await club.ann("brawl rest")
    assert "has been taken" in refused(await club.ann.press(panel, "Attack Thug"))


async def test_the_turn_can_go_on_when_the_last_to_act_leaves(club):
    await tavern(club, held=False)
    await club.gm("initiative", rolled="9 9 1")
    await club.gm("next")
    await club.gm("next")
    await club.gm("combatant remove", name="Thug")
    await tap(club.gm, "Next turn")
    assert "turn 2" in club.tracker


async def test_a_unit_attacks_on_one_card_and_the_defender_is_asked_once(club):
    await tavern(club, held=False)
    await club.gm("brawl add", name="Lout", count=3, extra=True)
    load(club, (3, 1))
    await club.gm("attack", attacker="Lout", target="Ruby")
    load(club, (6, 1), (3, 1), (5, 1), (3, 2), (4, 1), (1, 1))
    await tap(club.ann, "Dodge")
    assert "Lout ×3 attack Ruby and hit with 1 of 3 blows" in last_card(club)


async def test_nothing_is_done_past_a_waiting_blow(club):
    await tavern(club)
    await club.gm("attack", attacker="Thug", target="Ruby")
    assert "waiting for an answer" in refused(await club.ann("brawl drop"))
    assert "for Ruby to answer" in refused(await tap(club.bob, "Dodge"))
    await tap(club.gm, "GM: cancel")
    assert "Ruby drops Mug" in text(await club.ann("brawl drop"))


async def test_rights(club):
    await tavern(club)
    for command, options in (
        ("swing", {"attacker": "Ruby", "target": "Thug"}),
        ("throw", {"attacker": "Ruby", "target": "Thug", "preview": True}),
        ("attack", {"attacker": "Thug", "target": "Ruby"}),
        ("grab", {"attacker": "Thug", "target": "Ruby"}),
        *((name, {"combatant": "Ruby"}) for name in ("shield", "drop", "rest", "rise", "struggle")),
        ("defend", {"combatant": "Ruby", "how": "nothing"}),
    ):
        assert "is not yours" in refused(await club.bob(f"brawl {command}", **options))
    await club.ann("brawl drop")
    for command, options in (
        ("grab", {"target": "Thug", "held": True}),
        ("charm", {"combatant": "Ruby", "attack": 5}),
        ("set", {"combatant": "Ruby", "bashing": 0}),
    ):
        assert "GM" in refused(await club.ann(f"brawl {command}", **options))
    await club.gm("brawl defend", combatant="Thug", how="dodge")
    dice = rolls(attack=(10, 1), dodge=(3, 0))
    assert "Thug's roll" in refused(await club.ann("attack", target="Thug", rolled=dice))


async def test_a_hidden_combatants_numbers_reach_only_the_gm(club):
    await tavern(club, held=False)
    dots = dict.fromkeys(("strength", "dexterity", "stamina", "brawl", "dodge"), 13)
    await club.gm("brawl add", name="Brute", **dots)
    await club.gm("brawl charm", combatant="Brute", attack=11)
    await club.gm("initiative", rolled="9 1 1 9")
    assert "37 dice" in text(await tap(club.gm, "My pools"))
    assert "Brute's turn" in refused(await tap(club.ann, "My pools"))
    await club.gm("attack", target="Mug", rolled=rolls(attack=(37, 2), damage=(13, 1)))
    await tap(club.bob, "Take it")
    read = [await club.bob("details")]
    await club.ann("attack", target="Brute", rolled=pool("attack", 10, 5))
    assert labels(club.with_control("Dodge"))[:2] == ["Dodge", "Parry"]
    await club.gm("answer", choice="dodge", rolled=pool("dodge", 26, 1))
    assert "−13 soak" in text(await club.gm("details"))
    read += [await club.ann(name) for name in ("details", "tracker", "encounter log")]
    read.append(await club.ann("combatant show", name="Brute"))
    assert "hidden" in refused(await club.ann("brawl pools", combatant="Brute"))
    seen = text(*read, *club.ann.seen, *club.bob.seen)
    for secret in ("13 ", "37 dice", "26 dice", "11 Charm", "at the least", "Brute 24"):
        assert secret not in seen
    assert "Brute dodges: 1 success" in seen


async def test_the_shared_commands_mean_their_exalted_twins(club):
    await tavern(club, held=False)
    card = text(await club.ann("combatant add", name="Pip", strength=4, constitution=3))
    assert "Str 4, Dex 2, Sta 3" in card and "hp" not in card
    await club.gm("wound", target="Pip", damage="8")
    await tap(club.gm, "Bashing")
    assert "0/7 levels (6B 1L)" in last_card(club) and "Unconscious: Pip" in club.tracker
    await club.gm("heal", target="Pip", amount="3")
    assert "Pip: 3/7 levels (3B 1L, −2)" in club.tracker
    await club.gm("brawl set", combatant="Pip", winded=True)
    await club.gm("rest")
    assert "winded" not in club.tracker
    assert "/brawl set" in refused(await club.gm("combatant edit", name="Pip", hp=3))
    assert "no use for" in refused(
        await club.gm("attack", attacker="Pip", target="Mug", critical=2)
    )
    await club.gm("attack", attacker="Ruby", target="Thug", rolled=pool("attack", 10, 0))
    assert "Attack: " in await club.read(await club.gm("act again", combatant="Ruby"))


async def test_extra_health_levels_are_entered_on_the_sheet(club):
    await tavern(club, held=False)
    assert "each level" in refused(await edit(club, "Ruby", "Health", health_levels="lots"))
    await edit(club, "Ruby", "Health", health_levels="0, -1, -1, -1, -2, -2, -2, -4")
    await club.gm("brawl set", combatant="Ruby", bashing=4)
    assert "Ruby: 5/9 levels (4B, −1)" in club.tracker


async def test_a_swing_can_be_fixed_and_undone(club):
    await tavern(club)
    dice = rolls(fatigue=(5, 2), hold=(8, 1), struggle=(3, 0), attack=(3, 0))
    await club.gm("brawl swing", attacker="Ruby", target="Thug", rolled=dice)
    assert "each face" in refused(await club.gm("fix", what="attack", value="24"))
    load(club, (7, 2))
    await club.gm("fix", what="attack", value="8 4 4", confirm=True)
    assert "Thug: hurt" in club.tracker
    await club.gm("undo")
    assert "Thug: unhurt" in club.tracker


async def test_the_brawl_needs_an_exalted_encounter(club):
    await club.gm("encounter start")
    await club.gm("combatant add", name="Ogre")
    for command, options in (("add", {"name": "Ruby"}), ("grab", {"target": "Ogre"})):
        assert "base:exalted" in refused(await club.gm(f"brawl {command}", **options))


async def test_numbers_need_no_encounter_and_names_do(club):
    assert "3 successes" in text(await club.ann("roll", pool=4, rolled="10 7 1 6"))
    assert "Swing with a man" in text(await club.ann("brawl swing", dexterity=5, brawl=5))
    assert "no encounter" in refused(await club.ann("brawl swing", target="Thug"))


async def test_children_are_not_suggested_where_they_are_switched_off(club):
    await tavern(club, held=False)
    await club.gm("gm rules", rule="child_bodies", value="off")
    offered = await club.ann.suggestions("brawl swing", "body")
    assert len(offered) == 6 and not any("child" in name or "infant" in name for name in offered)
