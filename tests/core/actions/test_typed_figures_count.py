"""What is typed for damage, or in an edit, is what the rules then use."""

import pytest

from bot.core.actions.combatants.editing import Edit
from bot.core.actions.combatants.set_condition import SetCondition
from bot.core.actions.roles import role
from bot.core.narrate.notices import Notice
from bot.core.resolve.blows import AttackRolled
from bot.core.rules.checks import total
from bot.core.rulesets.wounds.actions import Wound
from bot.core.systems.hit_points.acts import Wait
from tests.arena import Arena


def after_a_round_of(each_round, traits):
    arena = Arena()
    arena.add("Beast", traits=traits, side="Beasts")
    arena.add("Kit", side="Heroes")
    arena.do(SetCondition(name="Beast", condition="burning", each_round=each_round))
    arena.start("")
    start = arena.now
    while arena.now < start + 25:
        arena.do(Wait(segments=10))
    return arena["Beast"].hp, arena["Beast"].regeneration_stopped


@pytest.mark.parametrize("traits", ["immune fire", "regeneration 3 stopped by fire"])
def test_a_type_in_brackets_counts_each_round(traits):
    in_brackets = after_a_round_of("6[fire]", traits)
    assert in_brackets == after_a_round_of("6 fire", traits) != after_a_round_of("6", traits)


@pytest.mark.parametrize(
    ("damage", "lost"), [("7 fire", 0), ("7 Fire damage", 0), ("3+4 cold", 3), ("16/2 cold", 4)]
)
def test_a_wound_takes_its_type_in_words(damage, lost):
    arena = Arena()
    arena.add("Imp", traits="immune fire, resist cold")
    arena.do(Wound(target=role("Imp"), damage=damage))
    assert arena["Imp"].hp == 100 - lost


def armed(**sheet):
    arena = Arena("d20", wheel=False, not_just_damage=False, knockback=False)
    arena.add("Post", max_hp=1000, side="Posts")
    arena.add("Bear", weapons="claw 1d6, bite 1d8", routines="claw +7, bite +2", **sheet)
    return arena


def bonuses(arena):
    return [total(each.check.modifiers) for each in arena.attack("Bear", "Post").all(AttackRolled)]


@pytest.mark.parametrize("sheet", [{"attack": 7}, {}])
@pytest.mark.parametrize(
    ("edit", "expected"),
    [({"weapons": "claw 1d6 hit +8, bite 1d8"}, [15, 2]), ({"attack": 10}, [10, 5])],
)
def test_a_routine_follows_an_edited_bonus(sheet, edit, expected):
    arena = armed(**sheet)
    arena.do(Edit(name="Bear", numbers=edit))
    assert bonuses(arena) == expected


def test_an_edit_of_attacks_names_the_routine_that_overrules_it():
    (notice,) = armed().do(Edit(name="Bear", numbers={"attacks": 3})).all(Notice)
    assert "claw +7, bite +2" in notice.lines[-1][1]
