"""What `auto` does with one turn."""

import pytest

from bot.core.actions.base import load
from bot.core.actions.maps import Build, NewMap
from bot.core.actions.roles import role
from bot.core.auto.orders import GoOn, SetOrders
from bot.core.engine.loop import Loop
from bot.core.resolve.blows import BlowBegan
from bot.core.rules.checks import Base
from bot.core.rulesets.behemoths.events import Floored, LocationHit
from bot.core.state.behemoth import Climb
from bot.core.state.people import Server
from bot.core.systems.exalted.events import BrawlAttackBegan
from bot.core.systems.hit_points.abilities.events import HeldBack
from bot.core.systems.hit_points.acts import Wait
from bot.core.systems.hit_points.move import Place
from bot.core.systems.hit_points.timing import Initiative
from bot.library.starter_book import spell
from tests.arena import ANN, Arena, play_on
from tests.core.auto.fights import from_book, melee, seeded


def facing(*spells, orcs=1, **sheet):
    """Kit and Pip against orcs. Nobody has rolled initiative."""
    arena = Arena()
    abilities = [spell(name, Base.CLASSIC).but(uses=1) for name in spells]
    arena.add("Kit", player=ANN, **{"level": 5, "weapons": "sword", "abilities": abilities} | sheet)
    arena.add("Pip", player=ANN)
    arena.add("Orc", count=orcs)
    return arena


def change(arena, name, **fields):
    who = arena[name].but(**fields)
    arena.table = arena.table.but(combatants=arena.table.combatants | {who.id: who})


def chosen(arena, name="Kit"):
    """What it winds up, when everyone is up on the same segment."""
    arena.do(Initiative())
    arena.do(GoOn(once=(arena[name].id,)))
    return load(arena[name].turn.plan.order)


@pytest.mark.parametrize(("condition", "what"), [("prone", "stand"), ("disarmed", "pick up")])
def test_it_gets_up_and_picks_up_its_weapon(condition, what):
    arena = facing()
    arena.condition("Kit", condition)
    assert chosen(arena).what == what


def test_it_goes_for_the_worst_hurt_of_those_who_can_still_act():
    arena = facing()
    arena.add("Ogre")
    arena.add("Troll")
    change(arena, "Ogre", hp=40)
    change(arena, "Troll", hp=10)
    arena.condition("Troll", "asleep")
    assert chosen(arena).aimed_at() == (arena["Ogre"].id,)


@pytest.mark.parametrize(
    ("weapons", "orc", "weapon", "charge"),
    [
        ("sword", "L1", "", True),
        ("sword, sling", "L1", "sling", False),
        ("sling, sword", "B1", "sword", False),
    ],
)
def test_on_a_map_it_shoots_from_afar_or_closes_in(weapons, orc, weapon, charge):
    arena = facing(weapons=weapons)
    arena.on_map(Kit="A1", Orc=orc)
    attack = chosen(arena)
    assert (attack.kind, attack.weapon, attack.charge) == ("attack", weapon, charge)


def weapons_of_a_standoff(wheel, *spells, ravine=False):
    """Those of Kit's blows, against an orc who has only a bow and stands 100 ft off."""
    arena = Arena(wheel=wheel, not_just_damage=False)
    abilities = [spell(name, Base.CLASSIC).but(uses=1) for name in spells]
    arena.add("Kit", player=ANN, level=5, weapons="sword, longbow", abilities=abilities)
    arena.add("Orc", weapons="longbow")
    arena.do(NewMap(width=21, height=3))
    arena.do(Place(who=role("Kit"), to="A2"))
    arena.do(Place(who=role("Orc"), to="U2"))
    if ravine:
        arena.do(Build(what="ledge", at="K1-L3", drop=100))
    arena.do(Initiative())
    events = play_on(Loop(arena.table, Server(), seeded(1), rounds=6))
    blows = (each.blow for each in events if isinstance(each, BlowBegan))
    return [blow.weapon.name for blow in blows if blow.attacker == arena["Kit"].id]


@pytest.mark.parametrize("wheel", [True, False])
def test_a_swordsman_takes_an_opening_shot_and_then_closes_in(wheel):
    weapons = weapons_of_a_standoff(wheel)
    assert (weapons[0], weapons[-1]) == ("longbow", "sword")


@pytest.mark.parametrize("wheel", [True, False])
def test_a_caster_goes_on_shooting_and_so_does_one_with_no_way_across(wheel):
    assert set(weapons_of_a_standoff(wheel, "cure light wounds")) == {"longbow"}
    across = weapons_of_a_standoff(wheel, ravine=True)
    assert set(across) == {"longbow"} and len(across) >= 6


@pytest.mark.parametrize(("hp", "kind"), [(51, "attack"), (50, "use")])
def test_it_heals_an_ally_at_half_hit_points(hp, kind):
    arena = facing("cure light wounds")
    change(arena, "Pip", hp=hp)
    action = chosen(arena)
    assert (action.kind, action.aimed_at()) == (kind, (arena["Pip" if hp == 50 else "Orc"].id,))


@pytest.mark.parametrize(("hp", "kind"), [(100, "use"), (30, "attack")])
def test_it_buffs_only_early(hp, kind):
    arena = facing("haste")
    change(arena, "Orc", hp=hp)
    assert chosen(arena).kind == kind


@pytest.mark.parametrize(("pip", "kind"), [("A2", "use"), ("C1", "attack")])
def test_an_area_is_used_only_where_it_spares_its_allies(pip, kind):
    arena = facing("lightning bolt", orcs=2)
    arena.on_map(Kit="A1", Pip=pip, **{"Orc 1": "D1", "Orc 2": "E1"})
    assert chosen(arena).kind == kind


@pytest.mark.parametrize(("hidden", "kind"), [(True, "use"), (False, "attack")])
def test_it_keeps_a_spell_from_a_foe_that_it_knows_to_be_immune(hidden, kind):
    arena = facing("fireball")
    arena.add("Imp", traits="immune fire")
    change(arena, "Imp", hidden=hidden)
    arena.condition("Orc", "dead")
    assert chosen(arena).kind == kind


@pytest.mark.parametrize(("strength", "kind"), [(18, "attack"), (36, "knockback")])
def test_it_sends_a_foe_flying_when_the_check_is_likely(strength, kind):
    assert chosen(facing(strength=strength)).kind == kind


def test_it_pushes_a_foe_off_a_ledge():
    arena = facing(weapons="dagger")
    arena.on_map(Kit="A1", Orc="B1")
    arena.do(Build(what="ledge", at="C1", drop=30))
    assert chosen(arena).shove == "back"


def test_a_behemoth_slams_a_crowd_and_the_gm_is_not_asked_who_is_caught():
    arena = facing()
    from_book(arena, "Stone Colossus")
    arena.do(SetOrders(do="auto", name="Stone Colossus"))
    happened = arena.do(Initiative(rolled="10 10 10 1"))
    for name in ("Kit", "Pip", "Orc"):
        happened = happened if happened.has(Floored) else arena.do(Wait(who=role(name), segments=9))
    assert {event.who.name for event in happened.all(Floored)} == {"Kit", "Pip"}


def test_a_mighty_exalt_wields_a_body():
    arena = melee("exalted", True, False)
    arena.do(Initiative())
    events = play_on(Loop(arena.table, Server(), seeded(1), rounds=20))
    assert {"grab", "swing"} <= {e.move for e in events if isinstance(e, BrawlAttackBegan)}


def test_an_area_is_held_back_if_an_ally_has_moved_into_it():
    arena = facing("lightning bolt", orcs=2)
    arena.on_map(Kit="A1", Pip="A2", **{"Orc 1": "D1", "Orc 2": "E1"})
    assert chosen(arena).kind == "use"
    arena.do(Place(who=role("Pip"), to="C1"))
    arena.do(Wait(who=role("Pip"), segments=20))
    held = arena.do(Wait(who=role("Orc"), segments=20)).one(HeldBack)
    assert [who.name for who in held.allies] == ["Pip"]
    assert arena["Pip"].hp == 100 and not arena["Kit"].spent


def under_a_colossus(weapons, height=None, found=False):
    """Its weak spot is the mid chest, which only a climber can get at."""
    arena = Arena()
    arena.add("Kit", player=ANN, level=8, attack=12, strength=18, weapons=weapons)
    from_book(arena, "Stone Colossus")
    giant = arena["Stone Colossus"]
    places = tuple(
        place.but(multiplier=2, found=found)
        if place.name == "mid chest"
        else place.but(multiplier=1)
        for place in giant.behemoth.locations
    )
    change(arena, giant.name, behemoth=giant.behemoth.but(locations=places))
    if height is not None:
        climb = Climb(host=giant.id, height=height, feet_a_round=5, rounds_left=3, next_at=10)
        change(arena, "Kit", climb=climb)
    return arena


def test_in_melee_it_climbs_a_behemoth_whose_body_is_out_of_reach():
    assert chosen(under_a_colossus("dagger")).kind == "climb"


@pytest.mark.parametrize(("found", "place"), [(True, "mid chest"), (False, "lower back")])
def test_a_climber_aims_one_handed_at_a_weak_spot_only_once_it_is_found(found, place):
    attack = chosen(under_a_colossus("two-handed sword, dagger", height=15, found=found))
    assert (attack.weapon, attack.location) == ("dagger", place)


def test_an_archer_shoots_at_the_one_usual_weak_spot_that_is_in_the_open():
    assert chosen(under_a_colossus("short bow")).location == "neck"


def test_a_side_with_only_swords_climbs_and_finds_the_weak_spot():
    arena = under_a_colossus("sword")
    arena.condition("Stone Colossus", "paralysed")
    arena.do(Initiative())
    events = play_on(Loop(arena.table, Server(), seeded(1), rounds=60))
    assert any(event.place.weak for event in events if isinstance(event, LocationHit))
