"""What reaches those who are down, and how they get up again."""

import pytest

from bot.core.actions.roles import role
from bot.core.resolve.blows import AttackRolled
from bot.core.resolve.saves import Saved
from bot.core.rules.checks import total
from bot.core.rulesets.wounds.actions import Wound
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.group_saves import CrowdSave
from bot.core.systems.hit_points.health.actions import Heal
from tests.arena import ANN, BOB, Arena

BLAST = {"name": "blast", "kind": "breath", "area": "cone 30", "damage": "4"}


def party(base, **rules):
    arena = Arena(base, wounds=False, not_just_damage=False, **rules)
    arena.add("Kit", ANN, max_hp=20, ac=10, dexterity=14, reflex=2)
    arena.add("Pip", BOB)
    arena.add("Orc", damage="3", attacks=2, abilities=[BLAST])
    return arena


def hurt(arena, name, damage):
    return arena.do(Wound(target=role(name), damage=str(damage)))


@pytest.mark.parametrize(
    "action",
    [
        CrowdSave(
            caught=role("Kit, Pip"), against="wisdom", needs=40, damage="4", rolled="save 2 2"
        ),
        UseAbility(who=role("Orc"), ability="blast", targets=role("Kit, Pip")),
    ],
    ids=["save", "area"],
)
@pytest.mark.parametrize(("base", "hp", "failures"), [("d20", -5, 0), ("fifth", 0, 1)])
def test_a_blast_catches_the_dying(action, base, hp, failures):
    arena = party(base)
    hurt(arena, "Kit", 21)
    arena.do(action)
    assert (arena["Kit"].hp, arena["Kit"].dying.failed, arena["Pip"].hp) == (hp, failures, 96)


def test_on_d20_the_dying_have_dexterity_0_for_reflex():
    arena = party("d20")
    hurt(arena, "Kit", 21)
    check = arena.do(CrowdSave(caught=role("Kit"), against="reflex", needs=15)).one(Saved).check
    assert total(check.modifiers) == -5


@pytest.mark.parametrize(("base", "state"), [("fifth", {"prone"}), ("d20", set())])
def test_on_fifth_whoever_comes_round_in_a_fight_is_prone(base, state):
    arena = party(base)
    arena.start("1 1 1")
    arena.condition("Orc", "asleep")
    hurt(arena, "Kit", 21)
    hurt(arena, "Orc", 1)
    arena.do(Heal(target=role("Kit"), amount="5"))
    assert arena.conditions("Kit") == arena.conditions("Orc") == state


def test_a_blow_on_the_segment_of_a_fall_is_no_critical_and_so_one_failure():
    arena = party("fifth")
    arena.add("Imp", damage="3")
    hurt(arena, "Kit", 19)
    arena.start("9 9 1 1")
    arena.attack("Orc", "Kit", "attack 15, attack 1")
    arena.attack("Imp", "Kit", "attack 15")
    assert (arena["Kit"].hp, arena["Kit"].dying.failed) == (0, 1)


def test_an_ally_who_falls_on_the_same_segment_still_counts_for_pack_tactics():
    arena = Arena("fifth", not_just_damage=False)
    arena.add("Kit", ANN, damage="9")
    arena.add("Wolf", count=2, max_hp=5, damage="1", traits="pack tactics")
    arena.start("1 1")
    arena.attack("Kit", "Wolf 1", "attack 19")
    blows = arena.attack("Wolf", "Kit").all(AttackRolled)
    assert arena.stats("Wolf 1").out
    assert [each.check.edge.advantage for each in blows[1:]] == [("pack tactics",)] * 2
