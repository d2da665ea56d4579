"""When morale is offered, and what a check does."""

import pytest

from bot.core.engine.loop import Loop
from bot.core.errors import Refusal
from bot.core.resolve.aftermath import SideLeftStanding
from bot.core.state.people import Actor, Server
from bot.core.state.table import Job
from bot.core.systems.hit_points.morale import CheckMorale, MoraleDue
from tests.arena import ANN, Arena
from tests.core.auto.fights import seeded


def warband(wheel=True, **sheet):
    arena = Arena(wheel=wheel)
    arena.add("Ann", ANN)
    arena.add("Orc", count=6, **sheet)
    arena.start("1 6" if wheel else "6 1")
    return arena


@pytest.mark.parametrize("wheel", [True, False])
@pytest.mark.parametrize("morale", [None, 8, 12])
def test_it_is_offered_at_the_first_loss_and_at_half_whatever_the_score(wheel, morale):
    arena = warband(wheel, morale=morale)
    due = [n for n in range(1, 7) if arena.condition(f"Orc {n}", "dead").has(MoraleDue)]
    assert due == [1, 3]
    assert arena.up == ["Ann"]


def test_the_score_passes_and_one_more_fails_and_beats_the_side():
    arena = warband(morale=8)
    arena.do(CheckMorale(rolled="8"))
    assert arena.conditions("Orc 1") == set()
    broken = arena.do(CheckMorale(rolled="9"))
    assert arena.conditions("Orc 6") == {"fled"}
    assert broken.one(SideLeftStanding).side == "Players"


def test_two_passes_end_the_checks():
    arena = warband(morale=8)
    assert [len(arena.do(CheckMorale()).step.rolls) for _ in range(3)] == [1, 1, 0]


@pytest.mark.parametrize("sheet", [{"morale": 12}, {"morale": 2, "mindless": True}])
def test_some_never_check(sheet):
    assert not warband(**sheet).do(CheckMorale(bonus=-12)).step.rolls


def test_those_who_cannot_walk_surrender_and_the_sleeping_do_not_check():
    arena = warband(morale=8)
    arena.condition("Orc", "prone")
    arena.condition("Orc 1", "asleep")
    arena.do(CheckMorale(name="Foes", bonus=-2, rolled="7"))
    assert "surrendered" in arena.conditions("Orc 2") - arena.conditions("Orc 1")


def test_an_offer_counts_once():
    arena = warband(morale=8)
    due = arena.condition("Orc 1", "dead").one(MoraleDue)
    tap = CheckMorale(side_of=due.member.id, fallen=due.fallen)
    arena.do(tap)
    with pytest.raises(Refusal, match="has been made"):
        arena.do(tap)


def test_whoever_falls_while_a_check_is_queued_does_not_flee():
    arena = warband(morale=2)
    ids = arena["Orc 1"].id, arena["Orc 2"].id
    order = CheckMorale(ids=ids, bonus=-12).order(Actor(1, "GM", 1))
    arena.condition("Orc 1", "dead")
    loop = Loop(arena.table, Server(), seeded(1), rounds=0)
    loop.queue.append((None, Job(order=order, optional=True)))
    loop.advance()
    assert [bool(loop.table.combatants[who].effect("fled")) for who in ids] == [False, True]
