"""The special rules of the book follow their sources, or say what is left out."""

import pytest

from bot.core.base_game import game_of
from bot.core.reading.statline import read_recruit
from bot.core.resolve.blows import AttackRolled, DamageRolled
from bot.core.resolve.helpless_and_unseen import UnseenRolled
from bot.core.rules.checks import Base, total
from bot.core.systems.hit_points.abilities.lasting import SaveAgain
from bot.library import starter_book
from tests.arena import ANN, Arena
from tests.core.auto.fights import from_book
from tests.library.casting import cast, with_caster


def against(base, name, **victim):
    arena = Arena(base)
    from_book(arena, name)
    arena.add("Victim", player=ANN, **{"max_hp": 900, "constitution": 900, "ac": -50} | victim)
    return arena


def sheet(base, name):
    return starter_book.creatures(Base(base))[name].sheet


def lost(arena, name):
    return arena[name].sheet.max_hp - arena[name].hp


@pytest.mark.parametrize("base", ["classic", "d20"])
@pytest.mark.parametrize(("name", "levels"), [("Wight", 1), ("Spectre", 2)])
def test_every_hit_drains(base, name, levels):
    arena = against(base, name)
    for _ in range(3):
        arena.attack(name, "Victim", now=True)
    assert total(arena.stats("Victim").bonuses("attack")) == -3 * levels


def test_a_d20_spectres_touch_ignores_armour():
    arena = against("d20", "Spectre", ac=20, touch_ac=11)
    assert arena.attack("Spectre", "Victim", now=True).one(AttackRolled).armor[0].value == 11


@pytest.mark.parametrize(("roll", "missed"), [(50, True), (51, False)])
def test_half_of_the_hits_on_a_d20_spectre_fail(roll, missed):
    arena = against("d20", "Spectre", attack=50, weapons="long sword +1")
    happened = arena.attack("Victim", "Spectre", f"unseen {roll}", now=True)
    assert happened.one(UnseenRolled).missed == missed
    assert bool(lost(arena, "Spectre")) != missed


def test_an_old_school_basilisks_bite_petrifies():
    arena = against("classic", "Basilisk")
    arena.attack("Basilisk", "Victim", now=True)
    assert "petrified" in arena.conditions("Victim")


@pytest.mark.parametrize(
    ("spell", "foe"), [("fireball", "Red Dragon"), ("lightning bolt", "Mummy")]
)
def test_old_school_half_damage(spell, foe):
    arena = with_caster("classic", spell, foe)
    cast(arena, foe)
    assert lost(arena, foe) == 7 * 2 // 2


@pytest.mark.parametrize(("name", "needs"), [("Harpy", 16), ("Medusa", 14), ("Cleric", 12)])
def test_old_school_saves_against_spells_that_are_two_better(name, needs):
    arena = against("classic", name)
    terms, target = arena.stats(name).save("spells")
    assert target - total(terms) == needs - 2


def test_an_old_school_green_dragon_breathes_a_cloud_that_spares_itself():
    arena = against("classic", "Green Dragon")
    arena.on_map(**{"Green Dragon": "A5", "Victim": "C5"})
    cast(arena, "Victim", who="Green Dragon")
    assert sheet("classic", "Green Dragon").abilities[0].area.shape == "burst"
    assert (lost(arena, "Victim"), lost(arena, "Green Dragon")) == (36, 0)


def test_a_d20_kraken_makes_all_nine_attacks_at_once():
    arena = against("d20", "Kraken", immune=True, max_hp=9000)
    assert len(arena.attack("Kraken", "Victim", now=True).all(DamageRolled)) == 2 + 6 + 1


@pytest.mark.parametrize(
    ("base", "save", "damage"),
    [("d20", 20, 0), ("d20", 1, 7 * 2), ("fifth", 20, 0), ("fifth", 1, 8 * 2 // 2)],
)
def test_the_thief_evades(base, save, damage):
    arena = with_caster(base, "fireball", "Thief")
    cast(arena, "Thief", rolled=f"save {save}")
    assert lost(arena, "Thief") == damage


def test_an_old_school_wizard_has_only_knives():
    assert [each.name for each in sheet("classic", "Wizard").weapons] == [
        "dagger",
        "throwing knife",
    ]


@pytest.mark.parametrize(("base", "stopped"), [("classic", False), ("d20", True), ("fifth", True)])
def test_shield_stops_magic_missiles(base, stopped):
    arena = with_caster(base, "magic missile", "Wizard")
    cast(arena, who="Wizard", ability="shield")
    cast(arena, "Wizard")
    assert (lost(arena, "Wizard") == 0) == stopped


def test_half_of_a_fifth_edition_flame_strike_is_not_fire():
    arena = with_caster("fifth", "flame strike", "Red Dragon", wisdom=20)
    cast(arena, "Red Dragon")
    assert lost(arena, "Red Dragon") == 5 * 2


@pytest.mark.parametrize(("level", "temp_hp"), [(3, 2 + 3), (7, 2 + 7), (15, 2 + 10)])
def test_aid_grows_with_level(level, temp_hp):
    arena = with_caster("d20", "aid", level=level)
    cast(arena, "Caster")
    assert arena["Caster"].temp_hp == temp_hp


def test_mage_armour_lasts_an_hour_for_each_level():
    arena = with_caster("d20", "mage armour")
    cast(arena, "Caster")
    assert arena.table.rounds_until(arena["Caster"].effect("mage armour").until) == 7 * 600


@pytest.mark.parametrize("condition", ["frightened", "panicked", "shaken"])
def test_remove_fear_ends_any_fear(condition):
    arena = with_caster("d20", "remove fear")
    arena.add("Friend", player=ANN)
    arena.condition("Friend", condition)
    cast(arena, "Friend")
    assert not arena.conditions("Friend")


def test_an_old_school_potion_of_healing_ends_paralysis():
    assert starter_book.spell("potion of healing", Base.CLASSIC).cures == ("paralysed",)


@pytest.mark.parametrize(("base", "ends"), [("classic", True), ("d20", False), ("fifth", True)])
def test_any_spell_ends_invisibility_except_on_d20(base, ends):
    arena = with_caster(base, "shield")
    arena.condition("Caster", "invisible")
    cast(arena)
    assert ("invisible" not in arena.conditions("Caster")) == ends


@pytest.mark.parametrize(("size", "prone"), [("medium", True), ("large", False)])
def test_a_fifth_edition_wolf_knocks_down_nobody_large(size, prone):
    arena = against("fifth", "Wolf", size=size)
    arena.attack("Wolf", "Victim", now=True)
    assert ("prone" in arena.conditions("Victim")) == prone


@pytest.mark.parametrize(("roll", "after"), [(20, set()), (1, {"petrified"})])
def test_a_fifth_edition_gaze_petrifies_on_a_second_failure(roll, after):
    arena = against("fifth", "Medusa", constitution_save=0)
    cast(arena, "Victim", who="Medusa")
    assert arena.conditions("Victim") == {"restrained"}
    arena.do(SaveAgain(effects=((arena["Victim"].id, "restrained"),), rolled=f"save {roll}"))
    assert arena.conditions("Victim") == after


@pytest.mark.parametrize(("foe", "after"), [("Orc", {"asleep"}), ("Zombie", set())])
def test_fifth_edition_sleep_takes_two_failures(foe, after):
    arena = with_caster("fifth", "sleep", foe)
    cast(arena, foe)
    assert "asleep" not in arena.conditions(foe)
    arena.do(SaveAgain(effects=((arena[foe].id, "drowsy"),)))
    assert arena.conditions(foe) == after


def test_a_pasted_caster_gets_the_books_spells():
    block = (
        "Hedge Priest\nMedium Humanoid, Neutral\nArmor Class 13\nHit Points 27 (5d8 + 5)\n"
        "Speed 30 ft.\nSTR DEX CON INT WIS CHA\n10 (+0) 10 (+0) 12 (+1) 13 (+1) 16 (+3) 13 (+1)\n"
        "Challenge 2 (450 XP)\nSpellcasting. He is a 5th-level spellcaster "
        "(spell save DC 13). Cantrips (at will): sacred flame 1st level (4 slots): cure wounds, "
        "guiding bolt 2nd level (3 slots): hold person, silence"
    )
    found = read_recruit(block, Base.FIFTH, {}, None).recruit.sheet.abilities
    wanted = {"sacred flame", "cure wounds", "guiding bolt", "hold person", "silence"}
    assert {each.name for each in found} == wanted


@pytest.mark.parametrize(
    ("base", "name", "word"),
    [
        ("d20", "Troll", "rends"),
        ("classic", "Bear", "hugs"),
        ("d20", "Wolf", "trip"),
        ("d20", "Dire Wolf", "trip"),
        ("d20", "Lion", "pounces"),
        ("fifth", "Orc", "own"),
        ("fifth", "Cyclops", "own"),
    ],
)
def test_a_monster_says_what_is_left_out_or_ours(base, name, word):
    assert word in sheet(base, name).notes


@pytest.mark.parametrize(
    ("base", "name", "words"),
    [
        ("d20", "flame strike", "not fire"),
        ("d20", "searing light", "undead"),
        ("d20", "cause fear", "shaken"),
        ("classic", "sleep", "4+1"),
        ("classic", "lightning bolt", "180 ft"),
        ("classic", "potion of heroism", "levels"),
    ],
)
def test_a_spell_says_what_is_left_out(base, name, words):
    note = starter_book.spell(name, Base(base)).note
    assert note.startswith("Left out") and words in note


@pytest.mark.parametrize(("name", "word"), [("prone", "bow"), ("stunned", "drops")])
def test_a_d20_condition_says_what_is_the_gms(name, word):
    assert word in game_of(Base.D20).conditions[name].note
