import random
from contextlib import suppress

import pytest

from bot.core.actions.combatants.roster import Add
from bot.core.errors import Refusal
from bot.core.reading.collection import read_blocks
from bot.core.reading.statline import read_recruit
from bot.core.resolve.blows import AttackRolled, DamageRolled
from bot.core.rules.checks import Base, total
from bot.core.rules.traits import read_traits
from bot.core.state.recruit import Recruit
from bot.core.state.sheet import SCORES
from tests.arena import Arena
from tests.core.reading import blocks


def read(text, base=Base.D20, **options):
    return read_recruit(text, base, options, None)


def sheet_of(text, base=Base.D20):
    return read(text, base).recruit.sheet


def blows(text, base=Base.D20, weapon="", **options):
    """The bonus and dice of each blow that /attack rolls."""
    arena = Arena(base.value, wheel=False, not_just_damage=False, knockback=False)
    arena.add("Post", max_hp=10_000, ac=-20, constitution=999, size="colossal", side="Posts")
    arena.do(Add(recruits=(read(text, base, **options).recruit.but(name="It"),)))
    happened = arena.attack("It", "Post", weapon=weapon)
    rolls = zip(happened.all(AttackRolled), happened.all(DamageRolled), strict=True)
    return [f"{total(hit.check.modifiers):+} {damage.formula.dice}" for hit, damage in rolls]


def d20_saves(sheet):
    return sheet.fortitude, sheet.reflex, sheet.will


def old_saves(sheet):
    return sheet.death_save, sheet.wands_save, sheet.save, sheet.breath, sheet.spells_save


def scores(sheet):
    return [getattr(sheet, score) for score in SCORES]


def figures(ability):
    return ability.model_dump(exclude_defaults=True, exclude={"name", "kind"})


AS_PRINTED = [
    ("FEN_STALKER", "d20", "Fen Stalker large 6 45 18 40", "+8 1d8+4, +8 1d6+4, +8 1d6+4"),
    ("GATE_CAPTAIN", "d20", "Gate Captain medium 8 72 21 20", "+14 1d10+8, +9 1d10+8"),
    ("MARSH_CAT", "classic", "marsh cat medium 3 13 13 50", "+2 1d3, +2 1d3, +2 1d8"),
    ("BOG_BOAR", "classic", "Bog Boar medium 3 13 13 50", "+3 2d4"),
    ("CAVE_HYDRA", "classic", "Cave Hydra medium 5 22 14 30", "+4 1d10"),
    ("TUNNEL_CHIEF", "d20", "Tunnel Chief medium 6 33 16 30", "+5 1d8+3, +5 1d8+3"),
    ("CINDER_DRAKE", "d20", "CINDER DRAKE large 8 68 19 20", "+12 2d6+5, +7 1d8+2"),
    ("TOLL_KEEPER", "d20", "Toll Keeper medium 5 38 18 30", "+8 1d6+2"),
    ("CRYPT_APE", "d20", "Crypt Ape, Large large 6 42 16 30", "+7 1d6+5, +7 1d6+5, +2 1d8+2"),
    ("RIME_WYRM", "d20", "Rime Wyrm huge 12 126 17 60", "+9 2d10+6, +9 2d6+6, +9 2d6+6"),
    ("ASH_WARDEN", "d20", "Ash Warden medium 8 52 16 30", "+5 1d8+3, +5 1d8+3"),
    ("MOSS_OGRE", "classic", "MOSS OGRE large 6 29 15 40", "+6 1d4+1, +6 1d4+1, +6 2d6"),
    ("REED_WYVERN", "classic", "Reed Wyvern medium 6 27 17 30", "+6 1d4, +6 1d4, +6 2d6, +6 1d6"),
    ("PIT_GNOLL", "d20", "Pit Gnoll medium 2 11 17 20", "+3 1d4+2, +3 1d4+2, -2 1d6+1"),
]


@pytest.mark.parametrize("line_break", ["\n", " ", "\r\n"])
@pytest.mark.parametrize(("block", "base", "basics", "routine"), AS_PRINTED)
def test_a_block_fights_as_printed(block, base, basics, routine, line_break):
    text = blocks.EVERY[block].replace("\n", line_break)
    recruit = read(text, Base(base)).recruit
    it = recruit.sheet
    assert f"{recruit.name} {it.size} {it.level} {it.max_hp} {it.ac} {it.speed}" == basics
    assert ", ".join(blows(text, Base(base))) == routine


def test_pathfinder_from_the_web():
    sheet = sheet_of(blocks.FEN_STALKER)
    assert (sheet.touch_ac, d20_saves(sheet), sheet.base_attack) == (12, (5, 5, 6), 4)
    assert set(sheet.traits) == set(read_traits("DR 5/cold iron, immune poison, resist acid 10"))
    assert scores(sheet) == [19, 16, 16, 6, 13, 9]
    assert [weapon.critical.threat for weapon in sheet.weapons] == [19, 20]
    assert [(each.name, each.on_hit) for each in sheet.abilities] == [("poison", ("bite",))]
    assert "darkvision 60 ft" in sheet.notes
    assert read(blocks.FEN_STALKER).warnings == ()


def test_each_alternative_is_a_routine():
    sheet = sheet_of(blocks.GATE_CAPTAIN)
    assert len(sheet.routines) == 3 and sheet.weapons[0].critical.multiplier == 3
    assert "magic" in sheet.weapons[0].materials
    assert blows(blocks.GATE_CAPTAIN, weapon="dagger") == ["+12 1d4+4", "+7 1d4+4"]
    assert blows(blocks.GATE_CAPTAIN, weapon="longbow") == ["+9 1d8", "+4 1d8"]
    assert blows(blocks.ASH_WARDEN, weapon="sling") == ["+4 1d4+2"] * 2


def test_one_weapon_of_a_routine_keeps_its_own_bonus():
    assert blows(blocks.CRYPT_APE, weapon="bite") == ["+2 1d8+2"]


def test_options_overrule_a_printed_routine():
    assert blows(blocks.GATE_CAPTAIN, attack=10) == ["+10 1d10+8", "+5 1d10+8"]
    assert blows(blocks.GATE_CAPTAIN, weapons="club 1d6") == ["+14 1d6"]


@pytest.mark.parametrize("name", ["Fifi la Rue", "Orc_Chief", "A|B", "Hydra, 5 HD", "#1 Fan"])
def test_a_name_is_not_taken_for_markup(name):
    assert read(f"{name} Armor Class: 15 Hit Dice: 2").recruit.name == name


def test_an_old_school_line_may_have_a_d20_figure():
    line = "Imp: AC 15, touch 13, HD 3, Att 1 x sting (1d4), MV 20'"
    assert blows(line, Base.CLASSIC) == ["+2 1d4"]


def test_figures_with_no_label():
    sheet = sheet_of(blocks.MARSH_CAT, Base.CLASSIC)
    assert (old_saves(sheet), sheet.morale) == ((12, 13, 14, 15, 16), 8)
    assert "pounce" in sheet.notes


def test_a_label_with_no_figure_is_not_part_of_the_name():
    reading = read(blocks.MIRE_MOULD.replace("\n", " "), Base.CLASSIC)
    assert (reading.recruit.name, reading.recruit.sheet.max_hp) == ("Mire Mould", 9)


def test_pathfinder_from_a_pdf():
    sheet = sheet_of(blocks.CINDER_DRAKE)
    assert scores(sheet) == [21, 13, 14, 9, 10, 11]
    assert set(sheet.traits) == set(
        read_traits(
            "regeneration 2 stopped by cold or acid, immune fire, paralysis, sleep, "
            "resist lightning 5, vulnerable cold"
        )
    )
    bite = sheet.weapons[0]
    assert (bite.critical.threat, bite.extra[0].dice, bite.extra[0].type) == (19, "1d6", "fire")
    assert list(map(figures, sheet.abilities)) == [
        {"on_hit": ("bite",), "save": "fortitude", "dc": 15}
        | {"effect": {"name": "paralysed"}, "lasts": "1d4"},
        {"area": {"shape": "cone", "feet": 30}, "save": "reflex", "dc": 16}
        | {"damage": "5d6", "damage_type": "fire", "recharge": "1d4"},
    ]


def test_hero_lab():
    sheet = sheet_of(blocks.TOLL_KEEPER)
    assert (d20_saves(sheet), sheet.shield) == ((6, 6, 1), 1)
    assert sheet.traits == read_traits("evasion, sneak attack 2d6")
    assert [(w.critical.threat, w.critical.multiplier, w.melee) for w in sheet.weapons] == [
        (18, 2, True),
        (20, 2, True),
        (20, 3, False),
    ]


def test_the_d20_srd():
    sheet = sheet_of(blocks.CRYPT_APE)
    assert (d20_saves(sheet), scores(sheet)) == ((2, 4, -1), [21, 15, 10, 10, 12, 7])
    assert sheet.mindless and "Rend 2d6+7" in sheet.notes
    expected = read_traits("DR 5/silver or good, fast healing 1, resist cold 10, resist fire 5")
    *others, immune = sheet.traits
    assert set(others) == set(expected) and {"poison", "criticals"} <= set(immune.words)


def test_fifth_edition_in_markdown():
    sheet = sheet_of(blocks.RIME_WYRM)
    assert (d20_saves(sheet), scores(sheet)) == ((7, 3, 1), [22, 10, 18, 8, 12, 11])
    expected = "vulnerable fire, harmed only by magic or silver, immune cold, charm, grappling"
    assert set(sheet.traits) == set(read_traits(expected))
    assert list(map(figures, sheet.abilities)) == [
        {"area": {"shape": "cone", "feet": 30}, "save": "constitution", "dc": 15}
        | {"damage": "8d8", "damage_type": "cold", "recharge": "5-6"},
        {"on_hit": ("claw",), "save": "strength", "dc": 16, "effect": {"name": "prone"}},
    ]
    assert all(words in sheet.notes for words in ("Ice Walk", "Tail Sweep"))


def test_an_action_with_a_loosely_printed_title_or_damage():
    spike = "Tail spike. Melee Weapon Attack: +4 to hit. Hit: (1d4 + 2) piercing damage"
    text = blocks.TUNNEL_CHIEF.replace("Actions", f"Actions\n{spike}")
    assert blows(text) == ["+5 1d8+3"] * 2 and blows(text, weapon="tail spike") == ["+4 1d4+2"]


def test_fifth_edition_of_2024():
    sheet = sheet_of(blocks.ASH_WARDEN)
    assert (d20_saves(sheet), scores(sheet)) == ((2, 4, 3), [16, 14, 14, 10, 12, 9])
    assert set(sheet.traits) == set(read_traits("resist fire, immune poison, fear"))
    assert list(map(figures, sheet.abilities)) == [
        {"area": {"shape": "cone", "feet": 15}, "save": "dexterity", "dc": 12}
        | {"damage": "3d6", "damage_type": "fire", "uses": 1}
    ]


def test_old_school_tables():
    assert sheet_of(blocks.MOSS_OGRE, Base.CLASSIC).traits == read_traits("harmed only by magic")
    wyvern = sheet_of(blocks.REED_WYVERN, Base.CLASSIC)
    assert wyvern.traits == read_traits("harmed only by silver or magic")
    assert (old_saves(wyvern), wyvern.morale) == ((9, 10, 12, 14, 12), 9)


@pytest.mark.parametrize(
    ("printed", "dice"),
    [
        ("Att 1 × talons or beak (1d6)", "1d6"),
        ("Att 10 × bite (1d4)", " ".join(["1d4"] * 10)),
        ("Att 1 × spit (blindness) or 1 × bite (1d3 + poison)", "1d3"),
        ("#At 2 bites, Dam 1d6 per bite", "1d6 1d6"),
        ("#At 1 bite, 2 fins, Dam 1d4+poison fin, 2d8 bite", "2d8 1d4 1d4"),
        ("#At 2 claws, 1 bite + hug, Dam 1d4 claw, 1d8 bite, 2d8 hug", "1d4 1d4 1d8"),
        ("#AT 1 or 2, D 2-8 or 1-4/1-4", "2d4"),
        ("#AT 3/2, D 1-8", "1d8"),
        ("#At 1 bite + hold, Dam 1d6 bite + 1d6/round hold", "1d6"),
        ("Att 2 × limb (1d6 + 1d6/round strangle)", "1d6 1d6"),
        ("bite 1d6", "1d6"),
    ],
)
def test_old_school_routines(printed, dice):
    rolled = blows(f"Beast: HD 1, AC 7 [12], {printed}, ML 8", Base.CLASSIC)
    assert " ".join(each.split()[1] for each in rolled) == dice


@pytest.mark.parametrize(
    ("printed", "rolled"),
    [
        ("2 swords +5 (1d6+2/19–20, 1d6+1/19–20)", ["+5 1d6+2", "+5 1d6+1"]),
        ("2 claws +5/+5 (1d4)", ["+5 1d4"] * 2),
        ("bite +4 (1d3–4)", ["+4 1d3-4"]),
        ("axe +6 (1d8/×3) and Melee bite +1 (1d4)", ["+6 1d8", "+1 1d4"]),
        ("tail (in water) +6 (1d8 plus 1d4 Con)", ["+6 1d8"]),
    ],
)
def test_d20_routines(printed, rolled):
    assert blows(f"Beast CR 1 AC 12, touch 10 hp 9 (2d8) Melee {printed}") == rolled


def test_a_touch_with_no_damage_only_carries_its_rider():
    arena = Arena(wheel=False, not_just_damage=False)
    arena.add("Post", ac=0, side="Posts")
    worm = read("Worm: AC 7, HD 3, Att 2 × tentacle (paralysis)", Base.CLASSIC).recruit
    arena.do(Add(recruits=(worm,)))
    arena.attack("Worm", "Post")
    assert (arena["Post"].hp, arena.conditions("Post")) == (100, {"paralysed"})


def test_a_hit_with_dice_that_never_reach_one_deals_one():
    arena = Arena("d20", wheel=False, not_just_damage=False)
    arena.add("Post", ac=0, side="Posts")
    arena.do(Add(recruits=(read("Vole CR 1 AC 12, touch 12 hp 1 Melee bite +4 (1d3–4)").recruit,)))
    arena.attack("Vole", "Post")
    assert arena["Post"].hp == 99


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (blocks.CAVE_HYDRA, "Hit Dice are 5 to 8. I took 5"),
        (blocks.MIRE_MOULD, "no roll to be hit"),
        (blocks.MIRE_MOULD, "no attack"),
        ("Orc: HD 1, D 1-6", "no AC"),
        ("Orc: AC 6, D 1-6", "no hit points"),
        ("Orc: AC 6 [13] or 4 [15], HD 1", "more than one AC"),
        ("Orc: AC 10, HD 1", "either way"),
        ("Orc: AC 6, HD 1, Att 1 × blow (1d8 / 2d8)", "more than one damage"),
        ("Orc: AC 6, HD 1, Att 1 to 3 canes (1d6)", "number of attacks varies"),
        ("Orc: AC 6, HD 1, Att 20 × bite (1d6)", "12 of its 20"),
        ("Orc: AC 6, HD 1, #At 2 claws/1 bite, Dam 1d4", "“bite” has no damage"),
        (blocks.FEN_STALKER.replace("cold iron", "epic"), "DR 5/epic"),
        (blocks.FEN_STALKER.replace("(1d6+4)", "(1d6 Str)"), "no damage to hit points"),
        (blocks.TUNNEL_CHIEF.replace("two pick attacks", "as many attacks as"), "Multiattack"),
        (
            blocks.TUNNEL_CHIEF.replace("attacks.", "attacks. At bay it makes three."),
            "Multi",
        ),
        (blocks.REED_WYVERN, "breath has no damage"),
        (blocks.CRYPT_APE, "d20 block in a classic fight"),
        (blocks.TUNNEL_CHIEF, "here it plays by the classic rules"),
    ],
)
def test_what_is_missing_or_ambiguous_comes_first_on_the_card(text, warning):
    reading = read(text, Base.CLASSIC)
    assert warning in " ".join(reading.warnings)
    assert reading.notes[0] == ("Check", " ".join(reading.warnings))


@pytest.mark.parametrize("block", ["FEN_STALKER", "TUNNEL_CHIEF", "BOG_BOAR", "CRYPT_APE"])
def test_two_creatures_in_one_paste_are_refused(block):
    with pytest.raises(Refusal, match="more than one creature"):
        read(f"{blocks.EVERY[block]}\n{blocks.EVERY[block]}")


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\n---\n\n"])
@pytest.mark.parametrize("seed", range(8))
def test_a_file_reads_as_its_blocks_do_alone(between, seed):
    texts = random.Random(seed).sample([*blocks.EVERY.values()], len(blocks.EVERY))
    together = read_blocks(f"# Bestiary\n\n{between.join(texts)}", Base.D20)
    assert [each.recruit for each in together] == [read(text).recruit for text in texts]
    assert "Bestiary" in together[0].notes[-1][1]


def test_a_file_of_blocks_on_one_line_each():
    texts = [text.replace("\n", " ") for text in blocks.EVERY.values()]
    together = read_blocks("\n".join(texts), Base.D20)
    assert [each.recruit for each in together] == [read(text).recruit for text in texts]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Orc: AC 6, HD 1\nImp: AC 2, hp 0\nRat: AC 7, HD 1", r"Block 2 \(Imp.*Maximum hp"),
        ("Just some words", "no stat block"),
        ("Orc: AC 6, HD 1\n" * 1001, "1,000 stat blocks"),
    ],
    ids=["bad figure", "no block", "too many"],
)
def test_a_file_is_refused_whole(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_blocks(text, Base.CLASSIC)


@pytest.mark.parametrize("seed", range(4))
def test_mangled_blocks_are_read_or_refused(seed):
    draw = random.Random(seed)
    for _ in range(150):
        text = blocks.mangled(draw)
        with suppress(Refusal):
            recruit = read(text, draw.choice([Base.D20, Base.CLASSIC])).recruit
            assert Recruit.model_validate_json(recruit.model_dump_json()) == recruit
        with suppress(Refusal):
            read_blocks(text, Base.D20)
