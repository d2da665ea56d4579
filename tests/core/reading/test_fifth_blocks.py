"""Fifth-edition blocks of our own making, read for their own base."""

import pytest

import data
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
Cantrips (at will): light
1st level (4 slots): shield of reeds, marsh dart
3rd level (2 slots): counterspell, marsh fire
Actions
Nails. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) slashing damage. \
The target must succeed on a DC 11 Constitution saving throw or be paralyzed for 1 minute. \
It can repeat the saving throw at the end of each of its turns, ending the effect on a success.
Shriek (Recharges after a Short or Long Rest). Each creature within 10 feet of her must succeed \
on a DC 13 Charisma saving throw or be frightened for 1 minute.
Bonus Actions
Evil Eye. One creature must succeed on a DC 13 Wisdom saving throw or be poisoned for 1 minute."""

SPELLS = {
    "marsh dart": {"fifth": {"damage": "1d4+1", "missiles": "3", "upcast": "1"}},
    "marsh fire": {"level": 3, "fifth": {"damage": "8d6", "save": "dexterity", "upcast": "1d6"}},
    "shield": {"fifth": {"effect": {"name": "shield", "bonuses": {"ac": 5}}}},
    "light": {"d20": {"level": 0}},
}


@pytest.fixture(autouse=True)
def small_book(monkeypatch):
    load = data.load
    monkeypatch.setattr(data, "load", lambda name: SPELLS if name == "book/spells" else load(name))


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
    assert found.keys() == {"marsh dart", "marsh fire", "nails effect", "shriek", "evil eye"}
    fire, nails = found["marsh fire"], found["nails effect"]
    assert (fire.dc, fire.uses, fire.caster_level) == (14, None, 9)
    assert (nails.save, nails.save_ends) == ("constitution", True)
    assert (found["shriek"].save, found["shriek"].short_rest) == ("charisma", True)
    assert found["evil eye"].bonus_action and not found["shriek"].bonus_action
    assert "counterspell" in sheet.notes


def test_spells_by_the_day_at_a_higher_level():
    casting = (
        "Spellcasting. It casts one of these (spell save DC 15): At Will: Light "
        "2/Day Each: Marsh Dart (level 3 version), Marsh Fire (level 4 version)"
    )
    found = abilities(f"{blocks.ASH_WARDEN}\n{casting}")
    dart, fire = found["marsh dart"], found["marsh fire"]
    assert (dart.missiles, fire.damage, fire.uses, fire.dc) == ("5", "9d6", 2, 15)


@pytest.mark.parametrize("base", [Base.CLASSIC, Base.D20, Base.FIFTH])
def test_another_base_says_that_the_block_is_not_its_own(base):
    says_so = any("base:fifth" in each for each in read(blocks.RIME_WYRM, base).warnings)
    assert says_so == (base is not Base.FIFTH)


def test_what_was_read_is_not_flagged_as_a_rule_left_out():
    warnings = " ".join(read(BOG_WITCH).warnings)
    assert not any(words in warnings for words in ("repeat", "advantage", "saves"))
