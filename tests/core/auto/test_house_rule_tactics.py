"""How `auto` uses the house rules, what it holds back from, and the manoeuvre to offer."""

import pytest

from bot.core.actions.roles import role
from bot.core.auto.manoeuvres import best_manoeuvre
from bot.core.auto.orders import SetOrders
from bot.core.engine.loop import Loop
from bot.core.resolve.aftermath import ActionLost
from bot.core.resolve.blows import BlowBegan
from bot.core.rulesets.behemoths.events import LocationHit
from bot.core.state.people import Server
from bot.core.state.sheet import Sheet
from bot.core.systems.exalted.events import BrawlAttackBegan
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.timing import Initiative
from bot.core.views import table as table_views
from bot.core.views.queries import Hurt
from tests.arena import ANN, Arena, play_on
from tests.core.auto.fights import from_book, melee, seeded
from tests.core.auto.test_choices import change, chosen, facing
from tests.core.rulesets.behemoths.lair import create


def played(arena, rounds=30):
    arena.do(Initiative())
    return list(play_on(Loop(arena.table, Server(), seeded(1), rounds)))


def against_grond(damage, wheel=True, **sheet):
    """Its limb threshold is 8, and its weak spot is covered. It pins nobody to the ground."""
    arena = Arena(wheel=wheel, not_just_damage=False)
    arena.add("Kit", ANN, **{"attack": 12, "weapons": f"sword damage {damage}, sling"} | sheet)
    return create(arena, weak_spots="mid chest", damage="1")


@pytest.mark.parametrize("wheel", [True, False])
@pytest.mark.parametrize("mapped", [False, True])
def test_a_hero_too_weak_for_its_legs_climbs_to_its_weak_spot(mapped, wheel):
    arena = against_grond("1d6", wheel)
    if mapped:
        arena.on_map(Kit="A1", Grond="I9")
    hits = [event.place for event in played(arena) if isinstance(event, LocationHit)]
    assert [place.name for place in hits].count("mid chest") >= 3


def test_a_strong_hero_hacks_at_a_leg_until_a_good_blow_has_failed():
    arena = against_grond("1d8+4")
    assert chosen(arena).location == "left leg"
    arena = against_grond("1d8+4")
    change(arena, "Grond", behemoth=arena["Grond"].behemoth.but(threshold=30))
    arena.attack("Kit", "Grond", "attack 19, damage 8", location="left leg")
    assert chosen(arena).kind == "climb"


def test_a_poor_climber_shoots_at_what_is_in_the_open_even_if_a_covered_weak_spot_is_known():
    arena = against_grond("1d4", attack=0)
    giant = arena["Grond"].behemoth
    places = tuple(place.but(found=place.weak) for place in giant.locations)
    change(arena, "Grond", behemoth=giant.but(locations=places))
    attack = chosen(arena)
    assert (attack.weapon, attack.location) == ("sling", "torso")


@pytest.mark.parametrize(("square", "weapon"), [("A1", "sling"), ("G8", "sword")])
def test_from_more_than_a_move_away_it_tries_a_shot_at_the_neck_before_it_walks(square, weapon):
    arena = against_grond("1d8+4")
    arena.on_map(Kit=square, Grond="I9")
    attack = chosen(arena)
    assert (attack.weapon, attack.location == "neck") == (weapon, weapon == "sling")


def test_on_a_map_a_wizard_hastens_the_party_before_a_fireball_at_a_behemoth():
    arena = Arena()
    from_book(arena, "Wizard", player=ANN)
    from_book(arena, "Stone Colossus")
    arena.on_map(Wizard="A1", **{"Stone Colossus": "I9"})
    assert chosen(arena, "Wizard").ability in ("shield", "haste")


@pytest.mark.parametrize("traits", ["harmed only by silver", "immune slashing"])
@pytest.mark.parametrize(("has_failed", "weapon"), [(False, ""), (True, "silver dagger")])
def test_a_weapon_that_was_seen_to_do_nothing_is_put_away(traits, has_failed, weapon):
    arena = Arena()
    arena.add("Kit", ANN, weapons="long sword, silver dagger")
    arena.add("Thing", traits=traits)
    arena.attack("Kit", "Thing", "attack 19" if has_failed else "attack 1")
    assert chosen(arena).weapon == weapon


def test_a_poor_climber_whose_shots_do_nothing_climbs_after_all():
    arena = against_grond("1d4", attack=0, weapons="dagger +1, sling")
    proof = Sheet(traits="harmed only by magic").traits
    change(arena, "Grond", sheet=arena["Grond"].sheet.but(traits=proof))
    arena.attack("Kit", "Grond", "attack 19", weapon="sling", location="torso")
    assert chosen(arena).kind == "climb"


def test_once_it_has_fallen_they_try_the_covered_places():
    arena = against_grond("1d8+4")
    arena.condition("Grond", "prone")
    for place in ("neck", "lower back"):
        arena.attack("Kit", "Grond", "attack 19", location=place)
    assert chosen(arena).location == "mid chest"


def test_a_giant_with_several_attacks_sends_a_hero_flying():
    arena = Arena("d20")
    arena.add("Kit", ANN)
    from_book(arena, "Hill Giant")
    assert chosen(arena, "Hill Giant").kind == "knockback"


def test_one_member_of_a_unit_sends_a_hero_flying_and_the_rest_attack():
    arena = Arena()
    arena.add("Kit", ANN)
    from_book(arena, "Ogre", count=3)
    arena.start("10 1")
    arena.do(SetOrders(do="auto", name="Ogre"))
    kinds = [arena[f"Ogre {n}"].last_plan.order.kind for n in (1, 2, 3)]
    assert kinds == ["knockback", "attack", "attack"]


@pytest.mark.parametrize("mapped", [False, True])
def test_a_mighty_exalt_grabs_swings_and_throws(mapped):
    arena = melee("exalted", True, False)
    if mapped:  # Within the 20 ft that Strength 5 throws a man.
        arena.on_map(Fighter="C3", Orc="D3", Ogre="E5")
    events = played(arena)
    assert {"grab", "swing", "throw"} <= {e.move for e in events if isinstance(e, BrawlAttackBegan)}


@pytest.mark.parametrize(
    ("ability", "foe", "size"),
    [
        ("sleep", "Skeleton", "medium"),
        ("fireball", "Hell Hound", "medium"),
        ("sleep", "Ur", "huge"),
    ],
)
def test_it_does_not_cast_at_what_is_plainly_immune(ability, foe, size):
    arena = facing(ability, weapons="dagger")
    arena.condition("Orc", "dead")
    arena.add(foe, size=size)
    assert arena[foe].hidden and chosen(arena).kind == "attack"


@pytest.mark.parametrize("ability", ["fireball", "hold person"])
def test_it_does_not_cast_again_at_what_it_has_seen_to_be_immune(ability):
    arena = facing(ability, weapons="dagger")
    arena.condition("Orc", "dead")
    arena.add("Imp", traits="immune fire, paralysis")
    arena.do(UseAbility(who=role("Kit"), ability=ability, targets=role("Imp")))
    change(arena, "Kit", spent=())
    assert chosen(arena).kind == "attack"


@pytest.mark.parametrize("spells", [(), ("magic missile",), ("fireball",)])
def test_it_wakes_no_sleeper_while_another_foe_stands(spells):
    arena = facing(*spells, orcs=3, weapons="dagger")
    arena.on_map(Kit="A1", Pip="A2", **{"Orc 1": "B1", "Orc 2": "K11", "Orc 3": "K12"})
    for name in ("Orc 1", "Orc 2"):
        arena.condition(name, "asleep")
    action = chosen(arena)
    assert set(action.aimed_at()) <= {arena["Orc 3"].id}
    assert getattr(action, "ability", "") != "fireball"


def test_a_blow_at_a_foe_who_has_since_fallen_asleep_goes_to_another():
    arena = facing()
    arena.add("Ogre")
    assert chosen(arena).aimed_at() == (arena["Orc"].id,)
    arena.condition("Orc", "asleep")
    events = play_on(Loop(arena.table, Server(), seeded(1), rounds=1))
    blows = [e for e in events if isinstance(e, BlowBegan) and e.attacker.name == "Kit"]
    assert blows and {blow.targets[0].name for blow in blows} == {"Ogre"}


def test_it_strikes_a_sleeper_when_no_other_foe_is_left():
    arena = facing()
    arena.condition("Orc", "asleep")
    assert chosen(arena).aimed_at() == (arena["Orc"].id,)


def test_it_does_not_attack_while_charmed():
    arena = facing("magic missile")
    arena.condition("Kit", "charmed")
    arena.do(Initiative())
    arena.do(SetOrders(do="auto", name="Kit"))
    assert arena["Kit"].turn.plan is None and "Kit" not in arena.up


@pytest.mark.parametrize("wheel", [True, False])
@pytest.mark.parametrize(("hp", "fled"), [(1, False), (0, True)])
def test_a_hero_withdraws_at_0_hit_points(hp, fled, wheel):
    arena = Arena(wheel=wheel)
    arena.add("Kit", ANN)
    arena.add("Orc", attack=-30)
    change(arena, "Kit", hp=hp)
    arena.do(Initiative())
    arena.do(SetOrders(do="auto", name="Kit, Orc"))
    assert ("fled" in arena.conditions("Kit")) == fled


def test_a_hero_who_is_healed_while_withdrawing_stays():
    arena = facing()
    change(arena, "Kit", hp=0)
    assert chosen(arena).kind == "retreat"
    change(arena, "Kit", hp=50)
    loop = Loop(arena.table, Server(), seeded(1), rounds=1)
    assert any(isinstance(event, ActionLost) for event in play_on(loop))
    assert not loop.table.combatants[arena["Kit"].id].effect("fled")


def test_on_a_map_an_area_comes_before_help_while_it_is_clear_of_allies():
    arena = facing("haste", "fireball", orcs=2)
    arena.on_map(Kit="A1", Pip="A2", **{"Orc 1": "K11", "Orc 2": "K12"})
    assert chosen(arena).ability == "fireball"


def test_the_trackers_words_change_no_choice(monkeypatch):
    monkeypatch.setitem(table_views._HURT_WORDS, Hurt.BLOODIED, "battered")
    arena = facing("cure light wounds")
    change(arena, "Pip", hp=50)
    assert chosen(arena).kind == "use"


def offered(arena):
    arena.start("1 10 10")
    best = best_manoeuvre(arena.table, arena["Kit"])
    return best and best.kind


@pytest.mark.parametrize(
    ("sheet", "kind"),
    [({"strength": 18}, "send flying"), ({"strength": 16, "attack": 5}, "knock down"), ({}, None)],
)
def test_the_best_manoeuvre_is_one_with_a_fair_chance(sheet, kind):
    assert offered(facing(**sheet)) == kind


def test_exhaustion_counts_against_a_flight():
    arena = facing(strength=18)
    arena.condition("Kit", "exhausted")
    assert offered(arena) is None


@pytest.mark.parametrize("secret", [{"immune": True}, {"ac": 40}, {"weight": "huge"}])
@pytest.mark.parametrize(("hidden", "kind"), [(True, "send flying"), (False, None)])
def test_only_known_figures_make_a_manoeuvre_hopeless(secret, hidden, kind):
    arena = facing(strength=18)
    sheet = arena["Orc"].sheet
    change(arena, "Orc", hidden=hidden, sheet=sheet.model_validate(sheet.model_dump() | secret))
    assert offered(arena) == kind


def test_a_climb_is_offered_against_a_behemoth_and_a_grab_in_a_brawl():
    arena = against_grond("1d6")
    arena.add("Pip", ANN)
    assert offered(arena) == "climb"
    arena = melee("exalted", True, False)
    arena.do(Initiative(rolled="10 1 1"))
    assert best_manoeuvre(arena.table, arena["Fighter"]).kind == "grab"


def test_a_behemoth_that_has_thrown_something_still_slams_with_its_fists():
    arena = Arena("fifth")
    arena.add("Kit", ANN)
    arena.add("Pip", ANN)
    from_book(arena, "Walking Oak")
    arena.attack("Walking Oak", "Kit", "attack 1", weapon="bark")
    assert chosen(arena, "Walking Oak").kind == "slam"


def test_a_giant_that_has_thrown_a_rock_and_gone_back_to_its_club_sends_heroes_flying_again():
    arena = Arena("d20")
    arena.add("Kit", ANN)
    from_book(arena, "Hill Giant")
    arena.attack("Hill Giant", "Kit", "attack 1", weapon="rock")
    arena.attack("Hill Giant", "Kit", "attack 1, attack 1")
    assert chosen(arena, "Hill Giant").kind == "knockback"
