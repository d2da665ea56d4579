"""Number and grammar, and the sentences made of what befell each combatant."""

import pytest

from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter
from bot.core.state.combatant import Combatant
from bot.core.state.names import sentence
from bot.core.views.cards import EVERYONE, see_card
from bot.core.words import agree

KIT = Combatant(id=100, name="Kit", player=2)
ORCS = [Combatant(id=n, name=f"Orc {n}", unit="Orc") for n in range(1, 41)]


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("runs 60 ft", "run 60 ft"),
        ("is prone", "are prone"),
        ("has fled", "have fled"),
        ("flies 10 ft", "fly 10 ft"),
        ("dies", "die"),
        ("misses Kit", "miss Kit"),
        ("catches nobody", "catch nobody"),
        ("goes down", "go down"),
        ("does no harm", "do no harm"),
        ("loses its grip", "lose its grip"),
        ("cannot reach Kit", "cannot reach Kit"),
        ("no longer has shield", "no longer have shield"),
        ("so loses the attack", "so lose the attack"),
    ],
)
def test_a_verb_agrees_with_its_subject(one, many):
    assert (agree(one, 1), agree(one, 3)) == (one, many)


def test_every_clause_of_a_sentence_agrees():
    assert sentence(ORCS[:3], "takes 5", "", "goes down") == "Orc ×3 take 5 and go down"
    assert sentence([KIT, ORCS[0]], "runs") == "Kit and Orc 1 run"


def told(card):
    view = see_card(card.card(), EVERYONE)
    return " ".join([view.headline, *(text for _, text in view.lines)])


def test_what_befalls_one_combatant_is_one_sentence_in_the_order_of_cause_and_effect():
    card = CardWriter(in_fight=True)
    card.headline = "Crash!"
    card.befalls(KIT, "so loses the attack", Stage.UPSHOT)
    card.befalls(KIT, "lands prone", Stage.STATE)
    card.experience(KIT).losses["from the fall"] += 7
    card.befalls(KIT, "drops 20 ft")
    card.detail("Fall", "2d6 [3, 4] = 7")
    assert told(card) == (
        "Crash! Kit drops 20 ft, takes 7 from the fall, lands prone and so loses the attack."
    )


def test_a_crowd_is_summed_up_but_for_its_falls_and_its_players():
    card = CardWriter(in_fight=True)
    card.headline = "Boom!"
    for who in (*ORCS, KIT):
        card.experience(who).losses[""] += who.id
    for orc in ORCS[-3:]:
        card.experience(orc).fall = "goes down"
    assert told(card) == "Boom! Orc ×40 take from 1 to 40 each. Orc ×3 go down. Kit takes 100."
