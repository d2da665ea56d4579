"""What the channel says, with nothing tapped, in cases where it once misled."""

import re

import pytest

from bot.core.actions.combatants.roster import Add, Recruit
from bot.core.actions.roles import Role, role
from bot.core.auto.orders import SetOrders
from bot.core.narrate.endings import best_moments
from bot.core.rules.checks import Base
from bot.core.rulesets.behemoths.making import CreateBehemoth
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.state.cards import Card, CardLine
from bot.core.state.sheet import Sheet
from bot.core.systems.hit_points.acts import Wait
from bot.core.systems.hit_points.group_saves import CrowdSave
from bot.core.views.cards import EVERYONE, see_card
from bot.library.starter_book import spell
from tests.arena import ANN, Arena
from tests.club import text
from tests.core.narrate.channel import message_of
from tests.core.spells import FIREBALL, table, use


def told(done):
    return text(message_of(done.step.cards))


def duel(**orc):
    arena = Arena()
    arena.add("Kit", player=ANN, ac=17, weapons="maul 1d8")
    arena.add("Orc", **orc)
    return arena


def test_a_blow_that_is_lost_to_a_knock_down_is_told_with_its_cause():
    arena = duel(weapons="dagger")
    arena.start("1 1")
    arena.attack("Kit", "Orc", user=ANN)
    words = told(arena.attack("Orc", "Kit", "attack 20, damage 4, save 2"))
    assert "Orc hits Kit for 4. Kit is knocked prone by a natural 20" in words
    assert "and loses the attack “maul at Orc”" in words


def test_a_knock_back_that_moves_nobody_gives_its_damage_its_reason_and_its_dice():
    blow = Knockback(who=role("Kit"), targets=(role("Orc"),), rolled="attack 15, damage 7, check 1")
    sentences, dice = told(duel().do(blow, ANN)).splitlines()
    assert sentences.startswith("Kit hits Orc for 7. Kit fails the Strength check")
    assert sentences.endswith("to send Orc flying.")
    assert all(die in dice for die in ("d20 [15]", "1d8 [7]", "Strength d20 [1]"))


def test_blows_on_a_behemoths_leg_give_no_figure():
    arena = Arena()
    arena.add("Kit", player=ANN, attacks=2, weapons="sword 1d8")
    arena.do(CreateBehemoth(name="Slate", size="colossal", type="beast", hit_dice=8))
    hp = arena["Slate"].hp
    done = arena.attack("Kit", "Slate", "attack 19, attack 19", location="left leg")
    assert told(done).startswith("Kit hits Slate's left leg with both blows. It takes a heavier")
    assert arena["Slate"].hp == hp


@pytest.mark.parametrize(("damage", "fights_on"), [("99", False), ("113", True)])
def test_whoever_fights_on_past_0_hp_is_said_to_and_why(damage, fights_on):
    words = told(
        duel(warrior=True, constitution=99).attack("Kit", "Orc", "attack 15", damage=damage)
    )
    assert ("fights on with no hit points left" in words) is fights_on
    assert ("as the wound rules allow" in words) is fights_on


@pytest.mark.parametrize("bonus", [0, 6])
def test_a_hidden_foes_roll_says_that_it_has_a_hidden_bonus_whatever_that_is(bonus):
    words = told(duel(attack=bonus).attack("Orc", "Kit", "attack 12"))
    assert "d20 [12] (entered) + hidden bonus vs AC 17" in words


def test_a_players_spell_keeps_one_line_of_dice_and_an_action_on_auto_has_none():
    words = told(use(table(FIREBALL), "fireball", "Ogre, Orc", "damage 17"))
    assert words.count("🎲") == 1 and "= 17" in words.splitlines()[-1]
    arena = duel()
    arena.do(SetOrders(name="Kit, Orc", do="auto"))
    assert told(arena.start("1 1")).count("🎲") == 1  # The GM's own, for initiative.


@pytest.mark.parametrize(
    ("name", "condition", "gained", "lost"),
    [
        ("Kit", "shield", "Kit gains the effect of shield", "Kit loses the effect of shield"),
        ("Kit", "fled", "Kit flees", "Kit comes back"),
        ("Orc", "asleep", "Orc ×3 fall asleep", "Orc ×3 wake"),
        ("Orc", "prone", "Orc ×3 are prone", "Orc ×3 are no longer prone"),
    ],
)
def test_a_condition_comes_and_goes_in_good_grammar(name, condition, gained, lost):
    arena = duel(count=3)
    figures = {"bonuses": {"ac": 2}} if condition == "shield" else {}
    assert told(arena.condition(name, condition, **figures)).splitlines()[0] == gained
    assert told(arena.condition(name, condition, clear=True)).splitlines()[0] == lost


@pytest.mark.parametrize("wheel", [True, False])
def test_a_round_is_named_once_when_something_ends_with_it(wheel):
    arena = Arena(wheel=wheel)
    arena.add("Kit", player=ANN)
    arena.add("Orc")
    arena.condition("Kit", "blessed", rounds=1)
    arena.do(SetOrders(name="Kit, Orc", do="auto"))
    words = told(arena.start(""))
    assert "Kit is no longer blessed" in words and words.count("Round 2") == 1


def test_cards_that_were_stored_before_they_had_sentences_still_show():
    lines = (
        CardLine(label="Attack", parts=("d20 [15] vs AC 12: hit",)),
        CardLine(label="Orc 2", parts=("d20 [3]",), folded=True),
        CardLine(label="Now", parts=("Orc: prone",), major=True),
    )
    cards = [
        Card(headline="Kit hits Orc for 6", lines=lines, tone="hit"),
        Card(headline="Segment 10", lines=lines[2:], kind="time"),
    ]
    assert text(message_of(cards)).splitlines() == [
        "Kit hits Orc for 6",
        "Attack: d20 [15] vs AC 12: hit",
        "Now: Orc: prone",
        "Now: Orc: prone",
    ]


@pytest.mark.parametrize("player", [None, ANN])
def test_a_blast_among_hundreds_with_long_names_fits_in_a_message(player):
    arena = Arena()
    names = [f"{number:03} {'_Grimbold_ ' * 5}".strip() for number in range(500)]
    sheets = (Sheet(max_hp=1 + number % 40, constitution=5) for number in range(500))
    arena.do(
        Add(recruits=tuple(Recruit(name=n, sheet=s) for n, s in zip(names, sheets, strict=True)))
    )
    everyone = {key: who.but(player=player) for key, who in arena.table.combatants.items()}
    arena.table = arena.table.but(combatants=everyone)
    done = arena.do(CrowdSave(caught=Role(ids=tuple(everyone)), damage="20"))
    embeds = message_of(done.step.cards).embeds
    assert sum(map(len, embeds)) <= 6000 and max(len(e.description) for e in embeds) <= 4096
    assert re.search("falls? dead", told(done))


def test_a_blow_that_lands_as_its_maker_falls_is_explained():
    arena = duel(max_hp=1, weapons="maul 1d8")
    arena.start("1 1")
    arena.attack("Kit", "Orc", "attack 15", user=ANN)
    words = told(arena.attack("Orc", "Kit", "attack 19"))
    assert words.index("Orc goes down") < words.index("Orc hits Kit")
    assert "happens at once, so Orc still acts" in words


def test_a_blow_that_lands_as_its_target_falls_is_explained():
    arena = duel(max_hp=1, weapons="pike 1d8 speed 9")
    arena.add("Bo", player=ANN, weapons="maul 1d8")
    arena.start("1 10 1")
    arena.attack("Kit", "Orc", "attack 15", user=ANN)
    words = told(arena.attack("Bo", "Orc", "attack 15", user=ANN))
    assert words.index("Orc goes down") < words.index("Bo hits Orc")
    assert "happens at once, so Bo still acts" in words


def test_so_is_one_at_the_only_member_of_a_unit_who_was_in_reach():
    arena = duel(count=2, max_hp=1, weapons="pike 1d8 speed 9")
    arena.add("Bo", player=ANN, weapons="maul 1d8")
    arena.on_map(Kit="A1", Bo="A2", **{"Orc 1": "B1", "Orc 2": "J10"})
    arena.start("1 10 1")
    arena.attack("Kit", "Orc", "attack 15", user=ANN)
    words = told(arena.attack("Bo", "Orc", "attack 15", user=ANN))
    assert "Bo hits Orc 1" in words and "happens at once, so Bo still acts" in words


def test_a_blow_that_lands_as_its_maker_is_knocked_down_is_explained():
    arena = duel(weapons="maul 1d8")
    arena.start("1 1")
    arena.attack("Kit", "Orc", "attack 20, save 1")
    words = told(arena.attack("Orc", "Kit", "attack 3"))
    assert "Orc is knocked prone" in words and "happens at once, so Orc still acts" in words


def test_a_fall_ends_its_sentence_though_it_costs_an_action():
    arena = duel(weapons="dagger 1d4+900")
    arena.start("1 1")
    arena.attack("Kit", "Orc", user=ANN)
    words = told(arena.attack("Orc", "Kit", "attack 19"))
    assert "loses the action “maul at Orc” and falls dead." in words


def test_the_line_of_dice_has_one_bonus_to_damage():
    arena = Arena()
    arena.add("Kit", player=ANN, strength=18, weapons="maul 1d8+1")
    arena.add("Orc")
    words = told(arena.attack("Kit", "Orc", "attack 15", user=ANN))
    assert re.search(r"damage 1d8 \[\d\] \+\d = \d+$", words)


def test_a_blow_on_a_behemoths_body_says_why_it_did_so_little_and_no_other_is_the_hardest():
    arena = Arena()
    arena.add("Kit", player=ANN, weapons="sling 1d4")
    arena.do(CreateBehemoth(name="Slate", size="huge", type="beast", hit_dice=8, weak_spots="none"))
    arena.attack("Slate", "Kit", "attack 19", damage="4")
    words = told(arena.attack("Kit", "Slate", "attack 19", damage="15", location="torso"))
    assert "torso for 3" in words and "only a fifth" in words and "a fifth = 3" in words
    assert arena.table.highlights.hardest and not best_moments(arena.table)


def test_a_long_account_of_one_action_has_a_line_for_each_sentence():
    arena = Arena()
    for number, name in enumerate(("Aldous", "Berengaria", "Cuthbert", "Drusilla", "Eadwine")):
        arena.add(name, player=ANN, max_hp=10 + 7 * number, constitution=3 + 4 * number)
    done = arena.do(CrowdSave(caught=Role(ids=tuple(arena.table.combatants)), damage="30"))
    assert told(done).count("\n• ") >= 3


def test_that_someone_fights_on_is_not_repeated_at_every_blow():
    arena = duel(warrior=True, constitution=99)
    arena.attack("Kit", "Orc", "attack 15", damage="113")
    again = told(arena.attack("Kit", "Orc", "attack 15", damage="2"))
    assert again.splitlines()[0] == "Kit hits Orc for 2."


def test_a_hit_from_afar_names_its_weapon():
    assert "hits Kit for 3 with the sling." in told(
        duel(weapons="sling").attack("Orc", "Kit", "attack 19", damage="3")
    )


def test_a_natural_20_reads_the_same_whether_or_not_the_total_would_have_hit():
    def details(ac):
        arena = Arena(not_just_damage=False)
        arena.add("Kit", player=ANN)
        arena.add("Orc", ac=ac)
        (card,) = arena.attack("Kit", "Orc", "attack 20", user=ANN).step.cards
        return see_card(card, EVERYONE, details=True).lines

    assert details(10) == details(30) and "hit (natural 20)" in str(details(10))


def test_an_intended_knock_down_is_named_as_the_cause_of_the_fall():
    knock_down = duel().attack("Kit", "Orc", "attack 19, damage 4", ANN, shove="down")
    assert told(knock_down).startswith("Kit hits Orc for 2 with a knock-down. Orc is knocked prone")


def test_a_player_who_fights_on_is_told_where_death_comes():
    arena = Arena(not_just_damage=False, massive=False)
    arena.add("Kit", player=ANN, max_hp=5, constitution=12, level=3)
    arena.add("Orc")
    assert "with death at −15" in told(arena.attack("Orc", "Kit", "attack 19", damage="6"))


def test_each_strike_that_passes_a_guard_says_if_it_then_missed():
    arena = Arena(guards=True, not_just_damage=False)
    arena.add("Kit", player=ANN, attacks=3)
    arena.add("Orc", level=3)
    arena.do(SetGuard(name="Orc", plan="high"))
    words = told(arena.attack("Kit", "Orc", "attack 2 19 19", ANN, picks="low left right"))
    assert "low, past Orc's high guard. The blow still misses. Kit strikes left, past" in words
    assert words.count("still misses") == 1 and "Orc has no guards left." in words


def test_one_who_stops_every_strike_is_the_subject():
    arena = Arena(guards=True)
    arena.add("Kit", player=ANN, attacks=2)
    arena.add("Orc", level=3)
    arena.do(SetGuard(name="Orc", plan="high"))
    words = told(arena.attack("Kit", "Orc", user=ANN, picks="high high"))
    assert words.startswith("Orc stops Kit's 2 strikes.")


@pytest.mark.parametrize("casts", [False, True])
def test_an_action_that_finds_its_target_fallen_names_them(casts):
    arena = Arena(not_just_damage=False)
    arena.add("Kit", player=ANN, abilities=[spell("magic missile", Base.CLASSIC)])
    arena.add("Orc")
    arena.start("1 2")
    if casts:
        use(arena, "magic missile", "Orc", who="Kit")
    else:
        arena.attack("Kit", "Orc", user=ANN)
    arena.add("Bo", player=ANN, rolled="initiative 1")
    arena.condition("Orc", "dead")
    words = told(arena.do(Wait(who=role("Bo"), segments=20)))
    assert ("It was meant for Orc" if casts else "with Orc no longer fighting") in words
