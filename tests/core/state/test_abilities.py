"""Whom an ability is for, when `affects` is not given."""

import pytest

from bot.core.state.abilities import Ability


@pytest.mark.parametrize(
    ("effect", "alone", "as_an_area"),
    [
        ({"name": "blinded"}, "foes", "anyone"),
        ({"name": "blind"}, "foes", "anyone"),
        ({"name": "confused"}, "foes", "anyone"),
        ({"name": "curse", "bonuses": {"attack": -2}}, "foes", "anyone"),
        ({"name": "acid", "each_round": {"amount": "1d6", "type": "acid"}}, "foes", "anyone"),
        ({"name": "hasted"}, "allies", "allies"),
        ({"name": "invisible"}, "allies", "allies"),
        ({"name": "rage", "bonuses": {"attack": 1, "ac": -2}}, "allies", "allies"),
        ({"name": "light"}, "allies", "allies"),
    ],
)
def test_what_only_hinders_is_not_for_allies(effect, alone, as_an_area):
    assert Ability(name="it", effect=effect).aim == alone
    assert Ability(name="it", effect=effect, area="burst 15").aim == as_an_area


def test_a_potion_or_a_cure_with_a_drawback_is_for_allies():
    assert Ability(name="it", kind="potion", effect={"name": "asleep"}).aim == "allies"
    assert Ability(name="it", healing="1d8", effect={"name": "fatigued"}).aim == "allies"
