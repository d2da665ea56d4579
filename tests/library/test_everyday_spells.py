"""Turning, charms, and the areas that linger, on every base."""

import pytest

from bot.core.actions.combatants.roster import Remove
from bot.core.actions.combatants.set_condition import SetCondition
from bot.core.actions.maps import NewMap
from bot.core.actions.roles import role
from bot.core.auto import abilities, targets
from bot.core.auto.hit_points import choose
from bot.core.auto.outlook import outlook_of
from bot.core.auto.retreat import Retreat
from bot.core.errors import Refusal
from bot.core.resolve.blows import AttackRolled
from bot.core.resolve.helpless_and_unseen import UnseenRolled
from bot.core.resolve.saves import Saved
from bot.core.rules.checks import total
from bot.core.systems.hit_points.acts import Wait
from bot.core.systems.hit_points.move import Move, Place
from bot.core.views.cards import GM_SCREEN
from bot.core.views.table import see_table
from tests.core.auto.fights import from_book
from tests.library.casting import BASES, cast, with_caster


def fate(arena, name):
    return next(iter(arena.conditions(name) & {"turned", "dead"}), "")


@pytest.mark.parametrize(
    ("level", "foe", "roll", "result"),
    [
        (1, "Skeleton", 7, "turned"),
        (1, "Skeleton", 6, ""),
        (1, "Zombie", 9, "turned"),
        (1, "Zombie", 8, ""),
        (1, "Ghoul", 11, "turned"),
        (1, "Ghoul", 10, ""),
        (1, "Wight", 12, ""),
        (2, "Skeleton", 2, "turned"),
        (4, "Skeleton", 2, "dead"),
        (4, "Wight", 7, "turned"),
        (7, "Spectre", 7, "turned"),
        (7, "Spectre", 6, ""),
        (14, "Orc", 12, ""),
    ],
)
def test_the_old_school_table(level, foe, roll, result):
    arena = with_caster("classic", "turn undead", foe, level=level)
    cast(arena, foe, rolled=f"turning {roll // 2} {roll - roll // 2}")
    assert fate(arena, foe) == result


@pytest.mark.parametrize(
    ("level", "foe", "roll", "result"),
    [
        (4, "Wight", 10, "turned"),
        (4, "Wight", 9, ""),
        # The ghoul's 2 Hit Dice and the spectre's 7 each count as 2 more.
        (6, "Spectre", 19, "turned"),
        (6, "Spectre", 18, ""),
        (4, "Ghoul", 10, "turned"),
        (4, "Ghoul", 9, ""),
        (7, "Ghoul", 10, "turned"),
        (8, "Ghoul", 10, "dead"),
        (4, "Zombie", 4, "dead"),
        (4, "Zombie", 3, ""),
        (3, "Zombie", 10, "turned"),
    ],
)
def test_the_d20_turning_check(level, foe, roll, result):
    arena = with_caster("d20", "turn undead", foe, level=level)
    cast(arena, foe, rolled=f"turning {roll}")
    assert fate(arena, foe) == result


def test_turn_resistance_uses_up_hit_dice_too():
    arena = with_caster("d20", "turn undead", level=5)
    from_book(arena, "Ghoul", count=6)
    cast(arena, "Ghoul", rolled="turning 10, hd 3 4")
    assert [fate(arena, f"Ghoul {n}") for n in range(1, 7)].count("turned") == (7 + 5) // 4


@pytest.mark.parametrize(("base", "turned"), [("classic", 7 // 2), ("d20", (7 + 3) // 2)])
def test_turning_affects_so_many_hit_dice(base, turned):
    arena = with_caster(base, "turn undead", level=3)
    from_book(arena, "Zombie", count=6)
    cast(arena, "Zombie", rolled="hd 3 4" + (", turning 10" if base == "d20" else ""))
    assert [fate(arena, f"Zombie {n}") for n in range(1, 7)].count("turned") == turned


def test_on_fifth_a_failed_save_turns_until_it_is_hurt():
    arena = with_caster("fifth", "turn undead", "Wight", "Orc", attack=50)
    cast(arena, "Wight, Orc")
    assert (fate(arena, "Wight"), fate(arena, "Orc")) == ("turned", "")
    with pytest.raises(Refusal, match="turned"):
        arena.attack("Wight", "Caster", now=True)
    arena.attack("Caster", "Wight", now=True)
    assert fate(arena, "Wight") == ""


def test_on_fifth_the_dc_of_turning_is_that_of_a_spell():
    arena = with_caster("fifth", "turn undead", "Wight", wisdom=18)
    assert cast(arena, "Wight").one(Saved).save.needs == 8 + 3 + 4


def up(arena, name):
    return outlook_of(arena.table, arena[name])


@pytest.mark.parametrize("base", BASES)
def test_on_auto_the_turned_flee(base):
    arena = with_caster(base, "turn undead", "Wight")
    arena.condition("Wight", "turned")
    assert isinstance(choose(up(arena, "Wight"), [arena["Wight"]]), Retreat)


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(
    ("spell", "foe", "used"),
    [
        ("turn undead", "Skeleton", True),
        ("turn undead", "Orc", False),
        ("hold person", "Wolf", False),
        ("web", "Orc", False),
        ("darkness", "Orc", False),
        ("silence", "Orc", False),
    ],
)
def test_auto_casts_only_what_should_work(base, spell, foe, used):
    arena = with_caster(base, spell)
    from_book(arena, foe, count=4)
    view = up(arena, "Caster")
    assert bool(abilities.choose(view, targets.ranked(view, [view.me]))) == used


@pytest.mark.parametrize("base", BASES)
def test_the_charmed_cannot_attack_the_charmer_until_hurt(base):
    arena = with_caster(base, "charm person", "Orc", wisdom=20, attack=50, damage="1")
    cast(arena, "Orc")
    with pytest.raises(Refusal, match="charmed"):
        arena.attack("Orc", "Caster", now=True)
    arena.attack("Caster", "Orc", now=True)
    assert arena.attack("Orc", "Caster", now=True).has(AttackRolled)


def move(arena, name, square):
    return arena.do(Place(who=role(name), to=square))


def lay(base, spell, orc, **rules):
    """Its centre is beside the caster, who has since stepped out of it."""
    arena = with_caster(base, spell, "Orc", rules=rules)
    arena.on_map(Caster="A1", Orc=orc)
    cast(arena, at="B2")
    move(arena, "Caster", "L1")
    return arena


LINGERING = [("web", "restrained"), ("darkness", "in darkness"), ("silence", "silenced")]


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(("spell", "effect"), LINGERING)
@pytest.mark.parametrize("start", ["C3", "L12"])
def test_an_area_that_lingers_affects_whoever_is_in_it(base, spell, effect, start):
    arena = lay(base, spell, start)
    assert (effect in arena.conditions("Orc")) == (start == "C3")
    assert effect not in arena.conditions("Caster")
    move(arena, "Orc", "K12")
    assert effect not in arena.conditions("Orc")
    move(arena, "Orc", "B3")
    assert effect in arena.conditions("Orc")
    assert (1, 2) in see_table(arena.table, GM_SCREEN).zones

    (zone,) = (each for each in arena["Caster"].effects if each.zone)
    arena.do(SetCondition(name="Caster", condition=zone.name, clear=True))
    assert not arena["Orc"].effects
    assert not arena["Caster"].effects


def test_a_web_can_be_laid_where_nobody_stands():
    arena = with_caster("fifth", "web", "Orc")
    arena.on_map(Caster="A1", Orc="L12")
    cast(arena, at="F6")
    assert not arena.questions
    move(arena, "Orc", "G7")
    assert arena.conditions("Orc") == {"restrained"}


def webbed_floor(height):
    """A web covers columns F to J of rows 1 to 5, between the Caster and the Orc."""
    arena = with_caster("fifth", "web", "Orc", wisdom=20)
    arena.do(NewMap(width=12, height=height))
    move(arena, "Caster", "E3")
    move(arena, "Orc", "L3")
    cast(arena, at="H3")
    arena.start("10 1")
    return arena


def wait_for_the_orc(arena):
    while "Orc" not in arena.up:
        arena.do(Wait(who=role("Caster"), segments=30))


@pytest.mark.parametrize("attacks", [False, True])
@pytest.mark.parametrize(("height", "caught"), [(5, True), (6, False)])
def test_a_web_stops_whoever_cannot_go_round_it(attacks, height, caught):
    arena = webbed_floor(height)
    if attacks:
        arena.attack("Orc", "Caster")
    else:
        arena.do(Move(who=role("Orc"), to="D3"))
    wait_for_the_orc(arena)
    assert ("restrained" in arena.conditions("Orc")) == caught
    column = "ABCDEFGHIJKL"[arena["Orc"].square[0]]
    assert column == "J" if caught else column in "DE"


def test_nobody_charges_through_a_web():
    with pytest.raises(Refusal, match="straight, clear line"):
        webbed_floor(6).attack("Orc", "Caster", charge=True)


def test_an_area_goes_with_its_caster():
    arena = lay("d20", "darkness", "C3")
    arena.do(Remove(name="Caster"))
    assert not arena.conditions("Orc")


def test_an_area_ends_when_its_time_is_up():
    arena = with_caster("d20", "silence", "Orc", level=1)
    arena.on_map(Caster="A1", Orc="H8")
    arena.start("")
    cast(arena, at="H8")
    ends = arena.now + 10 * 10
    while arena.now < ends:
        assert "silenced" in arena.conditions("Orc")
        arena.do(Wait(who=role(arena.up[0]), segments=30))
    assert not arena.conditions("Orc")


def test_a_save_keeps_one_out_of_a_web():
    arena = lay("fifth", "web", "L12")
    arena.dice.faces += [20]
    move(arena, "Orc", "B3")
    assert not arena.conditions("Orc")


def test_an_area_ends_with_its_casters_concentration():
    arena = lay("fifth", "darkness", "C3")
    arena.condition("Caster", "stunned")
    assert not arena.conditions("Orc")
    assert not see_table(arena.table, GM_SCREEN).zones


@pytest.mark.parametrize("base", BASES)
def test_with_no_map_the_silenced_cannot_cast(base):
    arena = with_caster(base, "silence", "Wizard")
    cast(arena, "Wizard")
    with pytest.raises(Refusal, match="silenced"):
        cast(arena, "Caster", who="Wizard", ability="magic missile")


def test_old_school_darkness_is_four_off_an_attack():
    arena = with_caster("classic", "darkness", "Ogre")
    cast(arena, "Ogre")
    rolled = arena.attack("Ogre", "Caster", now=True).one(AttackRolled)
    assert total(rolled.check.modifiers) == 4 - 4


@pytest.mark.parametrize(("roll", "missed"), [(20, True), (21, False)])
def test_d20_darkness_hides_from_one_hit_in_five(roll, missed):
    arena = with_caster("d20", "darkness", "Ogre", attack=50)
    cast(arena, "Ogre")
    happened = arena.attack("Caster", "Ogre", f"unseen {roll}", now=True)
    assert happened.one(UnseenRolled).missed == missed


def test_fifth_edition_darkness_cancels_any_advantage():
    arena = with_caster("fifth", "darkness", "Ogre")
    cast(arena, "Ogre")
    arena.condition("Ogre", "prone")
    assert arena.attack("Caster", "Ogre", now=True).one(AttackRolled).check.edge.dice == 1
