"""Fifth-edition blocks of our own making, read for their own base."""

import pytest

from bot.core.reading.statline import read_recruit
from bot.core.rules.checks import Base
from bot.core.rules.traits import read_traits
from bot.core.state.sheet import save_fields
from tests.core.reading import blocks

BOG_WITCH = """Bog Witch
Medium humanoid, neutral evil
Armor Class 12
Hit Points 40 (9d8)
Speed 30 ft.
STR DEX CON INT WIS CHA
9 (-1) 14 (+2) 11 (+0) 17 (+3) 12 (+1) 11 (+0)
Saving Throws Int +6, Wis +4
Senses passive Perception 11
Challenge 6 (2,300 XP)
Magic Resistance. The witch has advantage on saving throws against spells.
Pack Tactics. She has advantage on an attack if a friend is within 5 ft. of the foe.
Spellcasting. The witch is a 9th-level spellcaster (spell save DC 14). She knows these:
Cantrips (at will): marsh light
1st level (4 slots): shield of reeds, magic missile
3rd level (2 slots): counterspell, fireball
Actions
Nails. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) slashing damage. \
The target must succeed on a DC 11 Constitution saving throw or be paralyzed for 1 minute. \
It can repeat the saving throw at the end of each of its turns, ending the effect on a success.
Shriek (Recharges after a Short or Long Rest). Each creature within 10 feet of her must succeed \
on a DC 13 Charisma saving throw or be frightened for 1 minute.
Bonus Actions
Evil Eye. One creature must succeed on a DC 13 Wisdom saving throw or be poisoned for 1 minute."""


def read(text, base=Base.FIFTH):
    return read_recruit(text, base, {}, None)


def abilities(text):
    return {each.name: each for each in read(text).recruit.sheet.abilities}


@pytest.mark.parametrize(
    ("block", "saves", "proficiency"),
    [
        (BOG_WITCH, [None, None, None, 6, 4, None], 3),
        (blocks.RIME_WYRM, [None, 3, 7, None, None, None], 3),
        (blocks.ASH_WARDEN, [None, 4, None, None, 3, None], 2),
    ],
    ids=["2014", "markdown", "2024"],
)
def test_its_saves_and_proficiency(block, saves, proficiency):
    sheet = read(block).recruit.sheet
    assert [getattr(sheet, field) for field in save_fields(Base.FIFTH)] == saves
    assert (sheet.proficiency, sheet.fortitude) == (proficiency, None)


@pytest.mark.parametrize("text", [BOG_WITCH, BOG_WITCH.replace("\n", " ")], ids=["lines", "flat"])
def test_its_traits_slots_and_abilities(text):
    sheet, found = read(text).recruit.sheet, abilities(text)
    assert set(sheet.traits) == set(read_traits("magic resistance, pack tactics"))
    assert sheet.slots == (4, 0, 2)
    assert found.keys() == {"magic missile", "fireball", "nails effect", "shriek", "evil eye"}
    fire, nails = found["fireball"], found["nails effect"]
    assert (fire.dc, fire.uses, fire.caster_level) == (14, None, 9)
    assert (nails.save, nails.save_ends) == ("constitution", True)
    assert (found["shriek"].save, found["shriek"].short_rest) == ("charisma", True)
    assert found["evil eye"].bonus_action and not found["shriek"].bonus_action
    assert "counterspell" in sheet.notes


def test_spells_by_the_day_at_a_higher_level():
    casting = (
        "Spellcasting. It casts one of these (spell save DC 15): At Will: Marsh Light "
        "2/Day Each: Magic Missile (level 3 version), Fireball (level 4 version)"
    )
    found = abilities(f"{blocks.ASH_WARDEN}\n{casting}")
    dart, fire = found["magic missile"], found["fireball"]
    assert (dart.missiles, fire.damage, fire.uses, fire.dc) == ("5", "9d6", 2, 15)


@pytest.mark.parametrize("base", [Base.CLASSIC, Base.D20, Base.FIFTH])
def test_another_base_says_that_the_block_is_not_its_own(base):
    says_so = any("base:fifth" in each for each in read(blocks.RIME_WYRM, base).warnings)
    assert says_so == (base is not Base.FIFTH)


def test_what_was_read_is_not_flagged_as_a_rule_left_out():
    warnings = " ".join(read(BOG_WITCH).warnings)
    assert not any(words in warnings for words in ("repeat", "advantage", "saves"))


def cudgel(after):
    """The rider of a weapon whose hit goes on in these words, and the warnings."""
    hit = f"Cudgel. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Bludgeoning damage{after}."
    reading = read(f"{blocks.ASH_WARDEN}\n{hit}")
    rider = next(each for each in reading.recruit.sheet.abilities if each.on_hit == ("cudgel",))
    return rider, " ".join(reading.warnings)


IF_LARGE = ". If the target is a Large or smaller creature"


@pytest.mark.parametrize(
    ("after", "figures"),
    [
        (f"{IF_LARGE}, it has the Prone condition", ("prone", None, "large")),
        (
            ", and the target has the Paralyzed condition until the end of its next turn",
            ("paralysed", "1", None),
        ),
    ],
)
def test_a_hit_gives_a_condition_with_no_save(after, figures):
    rider, warnings = cudgel(after)
    assert (rider.effect.name, rider.lasts, rider.max_size, rider.save) == (*figures, None)
    assert "condition" not in warnings


@pytest.mark.parametrize(
    "after",
    [
        f"{IF_LARGE}, it has the Grappled condition (escape DC 12)",
        f"{IF_LARGE} and the warden ran at it, it has the Prone condition",
        ", and the target has the Poisoned condition. It lasts until a cure is found",
    ],
)
def test_a_condition_that_hangs_on_more_is_the_gms(after):
    assert cudgel(after)[0].needs_ruling


@pytest.mark.parametrize(
    ("title", "worse", "becomes", "rounds"),
    [
        ("Stare", "Petrified condition", "petrified", None),
        ("Sleep Dust", "Unconscious condition for 1 minute", "asleep", "1*10"),
    ],
)
def test_a_second_failure_makes_it_worse(title, worse, becomes, rounds):
    power = abilities(
        f"{blocks.ASH_WARDEN}\n{title}. Constitution Saving Throw: DC 13, each creature in a "
        "30-foot Cone. A mirror turns it back. First Failure: The target has the Restrained "
        f"condition and saves again. Second Failure: The target has the {worse}."
    )[title.lower()]
    assert (power.effect.name, power.save_ends) == ("restrained", True)
    assert (power.second_failure, power.lasts) == (becomes, rounds)


def test_initiative_flight_sneak_attack_and_immunity_to_prone():
    text = BOG_WITCH.replace("Armor Class 12", "AC 12 Initiative +8 (18)").replace(
        "Speed 30 ft.", "Speed 30 ft., Fly 50 ft. (hover)"
    )
    text = text.replace("Senses", "Immunities Prone\nSenses").replace(
        "Pack Tactics.",
        "Sneak Attack (1/Turn). She deals an extra 7 (2d6) damage.\nPack Tactics.",
    )
    sheet = read(text).recruit.sheet
    assert set(read_traits("improved initiative 6, sneak attack 2d6, immune prone")) < set(
        sheet.traits
    )
    assert sheet.fly == 50


def test_check_does_not_call_applied_spellcasting_unapplied():
    warnings = " ".join(read(BOG_WITCH).warnings)
    assert "only notes" in warnings and "Spellcasting" not in warnings
