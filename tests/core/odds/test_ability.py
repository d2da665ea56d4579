"""The odds of abilities, against figures worked out by hand."""

from fractions import Fraction

import pytest

from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.odds.ability import Guesses, ability_chances, ability_odds
from bot.core.odds.attack import attack_chances
from bot.core.odds.outcomes import chance_of
from bot.core.odds.visible_table import visible_table
from bot.core.state.people import Server
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.attack import Attack
from bot.core.views.cards import Viewer
from tests.arena import ANN, BOB, GM
from tests.core.spells import FIREBALL, HOLD, MISSILE, SLEEP, table


def seen_by(arena, user):
    return visible_table(arena.table, Viewer.at(arena.table, user), Server())


def chances(ability, target="Ogre"):
    arena = table(ability)
    known, mage = seen_by(arena, GM), arena["Mage"]
    return ability_chances(known, known.table, mage.id, mage.sheet.abilities[0], arena[target].id)


def mean(found):
    return sum(result.amount * chance for result, chance in found.items())


def test_a_save_for_half():
    found = chances(FIREBALL)
    assert chance_of(found, lambda result: result.fails) == Fraction(15, 20)
    # 5d6 averages 17.5, and is odd half the time, so its half averages 8.5.
    assert mean(found) == Fraction(3, 4) * Fraction(35, 2) + Fraction(1, 4) * Fraction(17, 2)


def test_missiles_effects_hit_dice_and_touch_attacks():
    assert mean(chances(MISSILE)) == 3 * Fraction(7, 2)
    assert chance_of(chances(HOLD), lambda result: result.gains) == Fraction(13, 20)
    assert chance_of(chances(SLEEP), lambda result: result.gains) == Fraction(61, 64)
    ray = {"name": "ray", "attack": "ranged touch", "damage": "1d6"}
    assert chance_of(chances(ray), lambda result: result.hits) == Fraction(12, 20)
    # A third of its hits fell the orc, and five in six of its confirmed criticals.
    critical = Fraction(1, 20) * Fraction(11, 20)
    drops = (Fraction(11, 20) - critical) / 3 + critical * 5 / 6
    assert chance_of(chances(ray, "Orc 1"), lambda result: result.drops) == drops


def test_a_hidden_targets_numbers_play_no_part():
    answers = []
    for reflex in (0, 15):
        arena = table(FIREBALL)
        arena.add("Imp", reflex=reflex, traits="immune fire" if reflex else "")
        action = UseAbility(ability="fireball", targets=role("Imp"))
        answers.append(ability_odds(seen_by(arena, ANN), action, Guesses(save=5)))
    assert answers[0] == answers[1]
    assert ("Fails the save", "50%") in answers[0].card.lines


def test_a_hidden_combatants_abilities_are_not_told():
    action = UseAbility(who=role("Ogre"), ability="anything")
    with pytest.raises(Refusal, match="hidden"):
        ability_odds(seen_by(table(), BOB), action, Guesses())


def test_the_odds_of_an_attack_leave_its_rider_out():
    arena = table({"name": "venom", "on_hit": "any", "damage": "50"})
    odds = attack_chances(seen_by(arena, GM), Attack(who=role("Mage"), targets=(role("Ogre"),)))
    assert odds.trial.riders == ("venom",)
    assert max(result.damage for result in odds.plain) < 50
