"""A table's own characters, one command each. The figures are typed from the three SRDs."""

import pytest

from tests.club import Person, refused, text

# Each is what a player pastes, and then what the sheet must say.
PARTIES = {
    "classic": [
        (
            "Osric, Fighter 5: AC 3, hp 30, mace",
            "level 5 fighter",
            "mace +2 (1d6,",
            "death 10, wands 11, paralysis 12, breath 13, spells 14",
            "warrior",
        ),
        (
            "Pell, a 5th-level thief: AC 7, hp 15, Dex 16, short sword, sling, 2 healing potions",
            "short sword +2 (1d6,",
            "sling +4 (1d4,",
            "death 12, wands 13, paralysis 11, breath 14, spells 13",
            "backstab x2",
            "climb sheer surfaces 91",
            "2 of 2 uses left",
        ),
        (
            "Name: Anselm Class: Cleric Level: 5 AC: 2 HP: 24 Str: 13 Weapons: war hammer "
            "Spells: cure light wounds, hold person",
            "war hammer +3 (1d8+1,",
            "death 9, wands 10, paralysis 12, breath 14, spells 12",
            "level 1: 2 of 2, level 2: 2 of 2\n",
            "turn undead",
            "heals 1d6+1",
        ),
        (
            "Ilse, Magic-User 5, AC 9, hp 13, dagger, Str 8, Int 17, Wis 10, Dex 12, Con 11, "
            "Cha 12. Spells: sleep, web, fireball, floating disc",
            "dagger −1 (1d4−1,",
            "death 13, wands 14, paralysis 13, breath 16, spells 15",
            "level 1: 2 of 2, level 2: 2 of 2, level 3: 1 of 1\n",
            "5d6 fire",
            "web",
            "floating disc",
        ),
    ],
    "d20": [
        (
            "Osric, Human Fighter 5: AC 19, hp 44, Str 16, Dex 12, Con 14, longsword +1, longbow",
            "long sword +1 at +9 (1d8+4",
            "longbow +6",
            "fortitude +6, reflex +2, will +1",
            "warrior",
        ),
        (
            "Pell (Rogue 5) AC 17 HP 25 DEX 18 Weapons: short sword, shortbow",
            "short sword +3",
            "short bow +7",
            "fortitude +1, reflex +8, will +1",
            "sneak attack 3d6",
        ),
        (
            "Anselm, level 5 cleric: AC 19, hp 33, Wis 16, Cha 12, mace. "
            "Spells prepared: 1st: bless, cure light wounds; 2nd: hold person",
            "mace +3",
            "fortitude +4, reflex +1, will +7",
            # 3, 2 and 1 a day, a domain spell of each level, and a bonus spell of each for Wisdom.
            "level 1: 5 of 5, level 2: 4 of 4, level 3: 3 of 3\n",
            "turn undead (4 uses)",
        ),
        (
            "Ilse - Elf Wizard 5 | AC 12 | HP 14 | Int 15 | dagger | Spells: sleep, fireball",
            "dagger +2",
            "fortitude +1, reflex +1, will +4",
            # 3, 2 and 1 a day, and bonus spells of the first two levels for Intelligence.
            "level 1: 4 of 4, level 2: 3 of 3, level 3: 1 of 1\n",
            "Reflex DC 15",
        ),
    ],
    "fifth": [
        (
            "Osric, Level 5 Hill Dwarf Fighter (Champion) AC 18 HP 49 STR 16 (+3) DEX 12 (+1) "
            "CON 16 (+3) Attacks: Warhammer +6 (1d8+3), Longbow +4 (1d8+1) "
            "Equipment: Potion of Healing (2)",
            "war hammer +6 (1d8+3,",
            "longbow +4 (1d8+1,",
            "strength +6, dexterity +1, constitution +6, intelligence +0, wisdom +0, charisma +0",
            "attacks 2",
            "2 of 2 uses left",
        ),
        (
            "Pell, Rogue 5: AC 15, 33 hp, Dex 18, Int 12, shortsword, shortbow",
            "short sword +7 (1d6+4,",
            "short bow +7 (1d6+4,",
            "strength +0, dexterity +7, constitution +0, intelligence +4, wisdom +0, charisma +0",
            "sneak attack 3d6",
        ),
        (
            "Anselm the 5th-level cleric, AC 18, HP 38, Str 14, Wis 18, mace. Spells: bless",
            "mace +5 (1d6+2,",
            "strength +2, dexterity +0, constitution +0, intelligence +0, wisdom +7, charisma +3",
            "level 1: 4 of 4, level 2: 3 of 3, level 3: 2 of 2\n",
            "turn undead (2 uses)",
        ),
        (
            "Ilse, Wizard 5: AC 12, HP 27, Int 18, quarterstaff. Cantrips: Fire Bolt, Mage Hand. "
            "Spells: Magic Missile, Mage Armor, Fireball",
            "quarterstaff +3",
            "strength +0, dexterity +0, constitution +0, intelligence +7, wisdom +3, charisma +0",
            "level 1: 4 of 4, level 2: 3 of 3, level 3: 2 of 2\n",
            "2d10 fire",
            "8d6 fire; Dexterity DC 15",
        ),
    ],
}


async def sheet(person, name):
    return text(await person("combatant show", name=name)).replace("-", "−")


@pytest.mark.parametrize("base", PARTIES)
async def test_four_characters_arrive_with_the_figures_of_the_srd(club, base):
    await club.gm("encounter start", base=base)
    players = club.ann, club.bob, Person(club, "Cy"), Person(club, "Di")
    names = "Osric", "Pell", "Anselm", "Ilse"
    for player, name, (pasted, *figures) in zip(players, names, PARTIES[base], strict=True):
        added = await player("combatant add", name=pasted)
        assert club.find(f"{name} joins") and "Check" not in text(added)
        shown = await sheet(player, name)
        assert [each for each in figures if each not in shown] == [], shown


@pytest.fixture
async def fight(club):
    await club.gm("encounter start")
    return club


async def test_the_card_says_what_was_filled_in(fight):
    card = text(await fight.ann("combatant add", name="Osric, Fighter 5: AC 3, hp 30, mace"))
    assert "Filled in" in card and "base attack +2" in card and "Check" not in card
    assert "maximum hp" not in card


async def test_a_new_level_moves_the_saved_character_too(fight):
    await fight.ann("join", name="Thief", level=3, called="Pell")
    assert "short sword +1 at +1" in await sheet(fight.ann, "Pell")
    assert "89 → 91" in text(await fight.ann("combatant edit", name="Pell", level=5))
    await fight.restart()
    await fight.gm("encounter end", confirm=True)
    await fight.gm("encounter start", base="d20")
    assert "sneak attack 3d6" in text(await fight.ann("join"))
    await fight.ann("combatant edit", name="Pell", level=9)
    await fight.gm("encounter end", confirm=True)
    await fight.gm("encounter start")
    await fight.ann("join")
    shown = await sheet(fight.ann, "Pell")
    assert "death 10, wands 11, paralysis 9" in shown and "short sword +1 at +6" in shown
    assert "sneak attack" not in shown and "Iterative" not in shown


async def test_a_book_hero_has_only_the_spells_of_its_level(fight):
    await fight.ann("join", name="Wizard", level=1)
    shown = await sheet(fight.ann, "Wizard")
    assert "sleep" in shown and "fireball" not in shown and "level 1: 1 of 1\n" in shown


async def test_only_a_book_hero_takes_a_level(fight):
    assert "Only a hero" in refused(await fight.gm("join", name="Orc", level=3))
    assert "Only a hero" in refused(await fight.ann("join", level=3))
    assert "nothing saved" in text(await fight.ann("character list"))


async def test_a_pasted_character_is_saved_as_one_and_its_name_is_then_only_a_name(fight):
    await fight.ann("character save", name="Dwarf Fighter 5: AC 3, hp 30, mace")
    await fight.ann("character save", name="Dwarf Fighter 5", level=7)
    assert "30/30 hp, AC 16 [3], level 7 fighter, Medium, mace +5" in text(await fight.ann("join"))


async def test_a_class_is_given_in_a_form(fight):
    await fight.ann("combatant add", name="Pell", level=6)
    wrong = await fight.ann.fill_in("Pell", "Kind", character_class="jester")
    assert "no class called “jester”" in refused(wrong) and "magic-user" in refused(wrong)
    await fight.ann.fill_in("Pell", "Kind", character_class="Thief")
    assert "weapon +2" in await sheet(fight.ann, "Pell")


@pytest.mark.parametrize(
    ("pasted", "left"),
    [("Ilse", "1 of 1 use left"), ("Ilse, Magic-User 6", "2 slots left")],
)
async def test_a_spell_added_by_name_runs_out(fight, pasted, left):
    await fight.ann("combatant add", name=pasted)
    await fight.gm("combatant add", name="Ogre", hp=900)
    assert left in text(await fight.ann("ability add", name="fireball"))
    for _ in range(int(left[0])):
        await fight.ann("use", ability="fireball", targets="Ogre")
    assert " left" in refused(await fight.ann("use", ability="fireball", targets="Ogre"))


async def test_a_spell_can_be_given_no_limit(fight):
    await fight.ann("combatant add", name="Ilse")
    assert " left" not in text(await fight.ann("ability add", name="fireball", uses=0))
    assert " left" not in text(await fight.ann("ability add", name="fireball", damage="4d6"))


async def test_a_second_attack_is_rolled_at_five_less(club):
    await club.gm("encounter start", base="d20")
    for rule in ("guards", "not_just_damage"):
        await club.gm("gm rules", rule=rule, value="off")
    await club.ann("combatant add", name="Osric, Fighter 6: AC 19, hp 50, mace")
    await club.gm("combatant add", name="Ogre", hp=90, ac=16, constitution=99)
    await club.ann("attack", target="Ogre", rolled="attack 10, attack 14, damage 3")
    assert "87/90" in await sheet(club.gm, "Ogre")  # 10 + 6 hits, and 14 + 1 misses.


async def test_spells_from_the_book_follow_a_character_to_another_base(fight):
    pasted = "Ilse, Elf 5: AC 4, Int 16. Spells: fireball, web. Potions: healing x2"
    await fight.ann("character save", name=pasted)
    await fight.ann("ability add", name="web", range=40)
    await fight.gm("encounter end", confirm=True)
    await fight.gm("encounter start", base="fifth")
    assert "keeps its classic figures" in text(await fight.ann("join"))
    shown = await sheet(fight.ann, "Ilse")
    assert "8d6 fire; Dexterity DC" in shown and "heals 2d4+2" in shown and "2 of 2 uses" in shown
    assert "5 ft burst, range 40 ft" in shown  # She had made this one her own.
    await fight.ann("ability remove", name="web")
    await fight.gm("encounter end", confirm=True)
    await fight.gm("encounter start")
    await fight.ann("join")
    assert "5d6 fire" in await sheet(fight.ann, "Ilse")


async def test_a_new_monster_has_the_type_of_its_name_and_a_character_does_not(fight):
    await fight.gm("character save", name="Pale Ghost: AC 5, HD 2")
    await fight.ann("character save", name="Ghost", hp=9)
    assert "Medium undead" in text(await fight.gm("join", name="Pale Ghost"))
    assert "undead" not in text(await fight.ann("join"))
