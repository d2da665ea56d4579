"""What the table reads when an ability is used."""

from bot.core.views.cards import EVERYONE, Viewer, see_card
from tests.arena import ANN
from tests.core.spells import FIREBALL, HOLD, MISSILE, SLEEP, table, use


def told(done):
    card = see_card(done.step.cards[0], EVERYONE)
    return [card.headline, *(text for _, text in card.lines[: card.sentences])]


def test_the_sentences_give_the_result():
    arena = table(FIREBALL, HOLD, MISSILE)
    assert told(use(arena, "hold", "Ogre", "save 20")) == ["Mage casts hold at Ogre", "Ogre saves."]
    assert told(use(arena, "magic", "Ogre"))[1] == "Ogre takes 9."
    done = use(arena, "fireball", "Ogre, Orc 1", "damage 17, save 20 1")
    assert told(done) == [
        "Mage casts fireball at Ogre and Orc 1. Orc 1 fails to save, takes 17 and goes down",
        "Ogre saves and takes 8.",
    ]


def test_sleepers_share_a_sentence_however_long_each_sleeps_and_are_not_too_strong_for_more():
    arena = table(SLEEP | {"lasts": "4d4 * 60", "note": "A slap wakes them"})
    first = told(use(arena, "sleep", "Orc"))
    assert first == ["Mage casts sleep at Orc ×3", "Orc ×3 fall asleep."]
    assert told(use(arena, "sleep", "Orc"))[1] == "Orc ×3 are already under it."


def test_a_hidden_users_dc_dice_uses_and_recharge_show_nowhere():
    seen = []
    for figures in (
        {"dc": 17, "damage": "5d6", "uses": 3, "recharge": "1d4", "note": "Its last trick"},
        {"dc": 12, "damage": "2d8+6"},
    ):
        arena = table()
        breath = {"name": "breath", "kind": "breath", "save": "reflex"}
        arena.add("Drake", abilities=[breath | figures])
        arena.start("10 10 10 1")
        landed = use(arena, "breath", "Mage", who="Drake")
        viewer = Viewer.at(arena.table, ANN)
        seen.append([see_card(card, viewer, details=True) for card in landed.step.cards])
        assert arena["Mage"].hp == 90
    assert seen[0] == seen[1]
