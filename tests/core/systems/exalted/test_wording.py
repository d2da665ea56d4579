from bot.core.actions.encounters.lifecycle import Start
from bot.core.systems.exalted.actions.choosing import blow_from
from bot.core.systems.exalted.actions.health import SetCharms
from bot.core.systems.exalted.actions.order import RollOrder
from bot.core.systems.exalted.actions.pool_roll import roll_from
from bot.core.systems.exalted.calls import see_pools
from bot.core.views.cards import EVERYONE, GM_SCREEN, see_card
from bot.core.views.table import see_table
from tests.arena import Arena
from tests.core.systems.exalted.brawl import FRESH, Brawl, pool, rolls


def labels(brawl):
    return [option.label for option in brawl.questions[0].question.options]


def notes(brawl):
    return {who.name: who.notes for who in see_table(brawl.table, EVERYONE).combatants}


def test_the_start_card_points_to_the_command_that_adds_a_brawler():
    words = Arena().do(Start(base="exalted")).words
    assert "/brawl add" in words and "/combatant add" not in words


def test_a_swing_shows_its_sums():
    words = Brawl().swing(rolled=rolls(**FRESH, attack=(3, 2), damage=(8, 3))).words
    assert "Ruby swings Mug at Thug and hits for 3 bashing" in words
    assert "3 dice (5 Dexterity +5 Brawl −2 Accuracy −2 Movement −3 split)" in words
    assert "5 Strength +3 body +2 successes −2 soak = 8 dice" in words
    assert "Thug: 4/7 levels (3B, −1)" in words


def test_a_throw_says_who_goes_down():
    brawl = Brawl()
    words = brawl.throw(rolled=rolls(**FRESH, attack=(5, 1), damage=(8, 1))).words
    assert "Ruby throws Mug at Thug and hits for 1 bashing" in words
    assert "Thug is knocked prone" in words
    assert notes(brawl)["Thug"] == ("prone", "under Mug")


def test_a_grab_offers_defences_with_their_dice():
    brawl = Brawl(held=False)
    brawl.blow("grab", "Ruby", "Mug", rolled=pool("attack", 10, 2))
    assert labels(brawl) == ["Dodge (3 dice)", "Parry (3 dice)", "Let them"]
    words = brawl.answer("dodge").words
    assert "Ruby clinches Mug" in words and "no stapling" in words
    assert notes(brawl) == {"Ruby": ("wielding Mug",), "Mug": ("held by Ruby",), "Thug": ()}


def test_a_shield_takes_the_blow():
    brawl = Brawl(shield=True)
    brawl.blow("attack", "Thug", "Ruby", rolled=rolls(attack=(3, 3), damage=(7, 1)))
    assert "Shove Mug into it (8 dice)" in labels(brawl)
    words = brawl.answer("shove", pool("parry", 8, 3)).words
    assert "Mug takes 1 lethal as a shield" in words and "could kill outright" in words
    assert "no use as a shield" in notes(brawl)["Mug"]


def test_a_hidden_witness_keeps_their_compassion_secret():
    brawl = Brawl({"body": "child"})
    brawl.enter("Nun", compassion=3)
    swing = brawl.swing(rolled=pool("compassion", 3, 1))
    public = str(see_card(swing.step.cards[0], EVERYONE, details=True).lines)
    assert "must step in against Ruby" in swing.words
    assert "Nun is bound to step in" in public and "Compassion" not in public


def test_the_pools_before_a_turn():
    lines = dict(see_pools(Brawl().table, GM_SCREEN, "Ruby", 0).lines)
    assert lines["Hold, to attack"].startswith("8 dice") and lines["Fatigue"].endswith("needing 2")
    assert lines["Swing"].startswith("3 dice") and lines["Swing"].endswith("damage 8B")


def test_charms_come_with_a_reminder():
    words = Brawl().do(SetCharms(name="Mug", numbers={"spikes": 1})).words
    assert "Spikes 1" in words and "only Brawl and Athletics Charms" in words


def test_a_timed_condition_is_counted_in_turns():
    brawl = Brawl(held=False)
    brawl.do(RollOrder())
    assert "for 2 turns" in brawl.condition("Mug", "dazed", rounds=2).words
    assert notes(brawl)["Mug"] == ("dazed (2 turns)",)


def test_rolls_from_numbers():
    arena = Arena()
    words = arena.do(roll_from("", 4, 3, False, rolled="10 7 1 6")).words
    assert "3 successes: enough for difficulty 3" in words and "[10, 7, 1, 6] (entered)" in words
    words = arena.do(blow_from("swing", None, None, dexterity=5, brawl=5, body="north")).words
    assert "no dice (5 Dexterity +5 Brawl −8 Accuracy" in words and "flies free" in words
