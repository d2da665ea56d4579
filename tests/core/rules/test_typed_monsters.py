"""Weapons, routines and traits as they are typed, and saves by level."""

import pytest

from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.rules.checks import SaveKind, total
from bot.core.rules.routines import write_routines
from bot.core.rules.traits import read_traits, write_traits
from bot.core.rules.weapons import read_weapon, write_weapon
from bot.core.state.sheet import Sheet
from tests.arena import Arena

OLDER_SAVES = [*SaveKind][:8]
"""Those of classic, and then those of d20."""


@pytest.mark.parametrize(
    ("typed", "damage", "kind", "threat", "multiplier", "materials", "extra"),
    [
        ("scimitar 1d6+2 18-20/x2", "1d6+2", "slashing", 18, 2, (), []),
        ("silver dagger", "1d4", "piercing", 19, 2, ("silver",), []),
        ("flaming axe 1d8+3 plus 1d6 fire", "1d8+3", "slashing", 20, 3, (), [("1d6", "fire")]),
        ("longbow +2", "1d8+2", "piercing", 20, 3, ("magic",), []),
        ("rapier x2", "1d6", "piercing", 20, 2, (), []),
        ("bite (1d8+2/19-20) magic reach", "1d8+2", "piercing", 19, 2, ("magic",), []),
        ("cold iron mace", "1d6", "bludgeoning", 20, 2, ("cold iron",), []),
        ("ray 2d6 cold range 30", "2d6", "cold", 20, 2, (), []),
        (
            "club plus 1d4 plus 2 acid",
            "1d4",
            "bludgeoning",
            20,
            2,
            (),
            [("1d4", None), ("2", "acid")],
        ),
    ],
)
def test_weapons(typed, damage, kind, threat, multiplier, materials, extra):
    weapon = read_weapon(typed)
    assert (weapon.damage, weapon.damage_type, weapon.materials) == (damage, kind, materials)
    assert (weapon.critical.threat, weapon.critical.multiplier) == (threat, multiplier)
    assert [(each.dice, each.type) for each in weapon.extra] == extra
    assert read_weapon(write_weapon(weapon)) == weapon


ARMED = Sheet(weapons="claw 1d4, bite 1d8, long sword +1, longbow")


@pytest.mark.parametrize(
    ("typed", "attacks"),
    [
        ("claw, claw, bite at −5", [("claw", 0, None)] * 2 + [("bite", -5, None)]),
        ("2 Claws +9 and bite +4", [("claw", 0, 9)] * 2 + [("bite", 0, 4)]),
        ("long sword +1 +11/+6", [("long sword +1", 0, 11), ("long sword +1", 0, 6)]),
        ("long sword +1", [("long sword +1", 0, None)]),
        ("sword 3/2", [("long sword +1", 0, None)] * 2),
        ("rapid: longbow x2 at -2", [("longbow", -2, None)] * 2),
        ("+6/+1", [("", 0, 6), ("", 0, 1)]),
        ("2 stings 1d6, dagger", [("sting", 0, None)] * 2 + [("dagger", 0, None)]),
        ("tail 1d6, tail 1d6", [("tail", 0, None)] * 2),
        ("tail 1d6 x2", [("tail", 0, None)] * 2),
        ("2 talons +9 1d6+4", [("talon", 0, 9)] * 2),
    ],
)
def test_routines(typed, attacks):
    sheet = changed(ARMED, {"routines": typed})
    (routine,) = sheet.routines
    assert [(each.weapon, each.adjust, each.printed) for each in routine.attacks] == attacks
    assert changed(sheet, {"routines": write_routines(sheet.routines)}) == sheet
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet


def test_traits_are_written_as_they_are_read():
    typed = (
        "Regeneration 5 (fire, acid), fast healing 2, resistance to fire 10, cold 5, resist acid, "
        "immune to poison, sleep, and paralyzation, vulnerable cold, DR 10/silver and magic, "
        "DR 2/—, harmed only by silver or magic weapons, backstab, sneak attack +3d6"
    )
    assert write_traits(read_traits(typed)) == (
        "regeneration 5 stopped by fire or acid, fast healing 2, resist fire 10, resist cold 5, "
        "resist acid, immune poison and sleep and paralysis, vulnerable cold, "
        "DR 10/silver and magic, DR 2/-, harmed only by silver or magic, backstab x2, "
        "sneak attack 3d6"
    )
    assert read_traits(write_traits(read_traits(typed))) == read_traits(typed)


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("traits", "darkvision", "not a trait"),
        ("traits", "immune poison, darkvision", "not a trait"),
        ("traits", "resist taxes 5", "can't take “taxes”"),
        ("traits", "regeneration", "not a trait"),
        ("routines", "claw, wing", "not among the weapons"),
        ("routines", "claw, longbow", "mixes melee and missiles"),
        ("routines", "13 claws", "from 1 to 12"),
        ("routines", "claw; claw, claw", "Two routines"),
        ("routines", "claw 9d9", "second time"),
        ("weapons", "axe 1d8 plus 1d6 jam", "no damage type"),
        ("weapons", "axe 1d8 x99", "multiplier"),
    ],
)
def test_refusals(field, typed, cause):
    with pytest.raises(Refusal, match=cause):
        changed(ARMED, {field: typed})


def test_a_weapon_in_a_routine_can_be_improved_but_not_removed():
    sheet = Sheet(routines="mace, mace")
    assert changed(sheet, {"weapons": "mace +1"}).routines == sheet.routines
    with pytest.raises(Refusal, match="routine uses mace"):
        changed(sheet, {"weapons": "dagger"})


@pytest.mark.parametrize(
    ("sheet", "needs"),
    [
        ({}, [12, 13, 14, 14, 16, 12, 14, 16]),
        ({"level": 7}, [8, 9, 10, 10, 12, 8, 10, 12]),
        ({"level": 40}, [4, 5, 6, 6, 8, 4, 6, 8]),
        ({"save": 11, "spells_save": 9}, [11, 11, 11, 11, 9, 11, 11, 9]),
    ],
)
def test_classic_saves(sheet, needs):
    arena = Arena()
    arena.add("Orc", **sheet)
    assert [arena.stats("Orc").save(kind)[1] for kind in OLDER_SAVES] == needs


def test_d20_saves():
    arena = Arena("d20")
    arena.add("Orc", level=6, fortitude=7, dexterity=12, wisdom=6)
    saves = [arena.stats("Orc").save(kind, 15) for kind in OLDER_SAVES]
    assert [total(terms) for terms, _ in saves] == [7, 1, 7, 1, -2, 7, 1, -2]
    assert {needs for _, needs in saves} == {15}
