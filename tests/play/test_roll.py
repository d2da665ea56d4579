"""`/roll`."""

from tests.club import refused, text
from tests.play.ring import headline


async def test_the_total_comes_first_and_then_every_die(club):
    club.dice.load(2, 5, 1, 3)
    card = await club.ann("roll", expression="4D6k3 −2 for *luck* @everyone")
    assert not card.ephemeral
    assert text(card) == "Ann rolls 8: for *luck* @everyone\n4d6kh3 [2, 5, (1), 3] − 2 = 8"


async def test_repeats_give_a_result_each(club):
    club.dice.load(*(face for face in range(1, 7) for _ in range(4)))
    card = await club.ann("roll", expression="6#4d6kh3")
    assert headline(card) == "Ann rolls 3, 6, 9, 12, 15, 18"


async def test_hundreds_of_dice_fit_in_a_message(club):
    for expression, total in (("500d100", 50_000), ("20#50d100", 5000)):
        club.dice.faces.clear()
        club.dice.load(*[100] * 1000)
        (embed, *_) = (await club.ann("roll", expression=expression)).response.embeds
        assert embed.description.startswith(f"**Ann rolls {total}")
        assert len(embed.description) <= 4096


async def test_bad_dice_are_refused_privately(club):
    for expression in ("1d1!", "9999999d999999999", "1d0", "1/0", "(" * 400 + "1" + ")" * 400):
        refused(await club.ann("roll", expression=expression))
    assert not club.public


async def test_real_dice(club):
    assert "2d6 [9] + 1 (entered) = 10" in text(
        await club.ann("roll", expression="2d6+1", rolled="9")
    )
    assert "rolls 12, 15" in text(await club.ann("roll", expression="2#d20", rolled="12, roll 15"))
    assert "2–12" in refused(await club.ann("roll", expression="2d6+1", rolled="13"))


async def test_the_three_visibilities(club):
    assert "no GM" in refused(await club.ann("roll", visibility="me and the GM"))
    await club.gm("encounter start")
    for visibility, label in (("everyone", "open"), ("me", "mine"), ("me and the GM", "ours")):
        await club.ann("roll", expression=f"d20 {label} die", visibility=visibility)
    for person, known in ((club.ann, "open mine ours"), (club.gm, "open ours"), (club.bob, "open")):
        await person("encounter log")
        seen = text(*person.seen)
        assert [each for each in ("open", "mine", "ours") if f"{each} die" in seen] == known.split()


async def test_the_card_says_how_it_read_the_dice(club):
    for expression, faces, title, said in (
        ("6d10 t7", (3, 6, 7, 2, 9, 10), "3 successes", "counts each die that shows 7 or more"),
        ("4d6r1k3", (1, 5, 3, 4, 1, 6), "15", "rerolls 1 until it shows something else"),
        ("2d6ro<3", (1, 4, 1), "5", "rerolls 2 or less once"),
        ("1d20+5>=15", (10,), "15 (pass)", "the total needs 15 or more"),
        ("1d100<=45 spot", (46,), "46 (fail): spot", "the total needs 45 or less"),
        ("1d8[slashing]+2d6[fire]+3", (4, 2, 5), "14", "(7 slashing, 7 fire)"),
        ("1d20+5; 1d8+3", (11, 4), "16; 7", "1d8 [4] + 3 = 7"),
        ("4dF", (3, 3, 2, 1), "1", "4dF [+, +, 0, −]"),
    ):
        club.dice.load(*faces)
        card = await club.ann("roll", expression=expression)
        assert headline(card) == f"Ann rolls {title}"
        assert said in text(card)


async def test_the_longest_rerolls_fit_in_a_message(club):
    for expression in ("20#50d10000r<9000", "1000d10e>1", "+".join(["40d10r<10"] * 20)):
        (embed, *_) = (await club.ann("roll", expression=expression)).response.embeds
        assert embed.description.startswith("**Ann rolls") and len(embed.description) <= 4096


async def test_real_dice_for_several_rolls(club):
    card = await club.ann("roll", expression="1d20+5; 2d6ro1", rolled="11, 1 4 2")
    assert headline(card) == "Ann rolls 16; 6"
    assert headline(await club.ann("roll", expression="2#d6", rolled="5 2")) == "Ann rolls 5, 2"


async def test_a_saved_roll_stands_for_its_dice(club):
    saving = await club.ann("roll", expression="d20+5 vs 15", save_as="Stealth")
    assert "Stealth is saved as a roll" in text(saving)
    assert saving.ephemeral and not club.public
    await club.ann("roll", expression="2d6+3", save_as="Stealth bomb")
    await club.ann("roll", expression="5", save_as="Five")
    await club.restart()
    for expression, faces, title in (
        ("five", (), "5: Five"),
        ("stealth", (10,), "15 (pass): Stealth"),
        ("Stealth-1", (10,), "14 (fail): Stealth"),
        ("Stealth +1d4 adv vs 20 # in fog", (3, 10, 4), "19 (fail): in fog"),
        ("2#Stealth", (1, 20), "6 (fail), 25 (pass): Stealth"),
        ("d4; Stealth bomb/2", (1, 3, 4), "1; 5: Stealth bomb"),
    ):
        club.dice.load(*faces)
        assert headline(await club.ann("roll", expression=expression)) == f"Ann rolls {title}"
    assert "65% to roll 15 or more" in text(await club.ann("odds roll", expression="Stealth+2"))
    assert "sign" in refused(await club.ann("roll", expression="Stealth d6"))
    assert "saved rolls" in refused(await club.ann("roll", expression="Stealthy"))
    assert "Dice or a number" in refused(await club.bob("roll", expression="Stealth"))


async def test_saved_rolls_are_suggested_to_their_owner_unless_dice_are_being_typed(club):
    await club.ann("roll", expression="d20; d8", save_as="Sword 2")
    for command in ("roll", "odds roll"):
        assert len(await club.ann.suggestions(command, "expression", "sw")) == 1
        assert not await club.ann.suggestions(command, "expression", "2")
        assert not await club.bob.suggestions(command, "expression")
    assert "several rolls" in refused(await club.ann("roll", expression="Sword 2+1"))


async def test_a_saved_roll_is_kept_like_any_saved_thing(club):
    await club.ann("roll", expression="1d8+1", save_as="Sword")
    question = await club.ann("roll", expression="1d8+2", save_as="sword")
    assert "1d8+1" in text(await club.ann("character list"))
    await club.ann.press(question.response, "Replace")
    assert "1d8+2" in text(await club.ann("character list"))
    await club.ann("character restore", name="Sword")
    assert "1d8+1" in text(await club.ann("character list"))
    await club.ann("character delete", name="Sword")
    refused(await club.ann("roll", expression="Sword"))
    await club.ann("roll", expression="1d8", save_as="Axe")
    await club.ann.press(await club.ann("forget-me"), "Forget me")
    assert "nothing saved" in text(await club.ann("character list"))


async def test_what_could_not_be_rolled_is_not_saved(club):
    for name in ("d20", "2 swords", "Sword +1", "a;b", "adv", "#x"):
        assert "taken for dice" in refused(await club.ann("roll", expression="d6", save_as=name))
    refused(await club.ann("roll", expression="d6r<7", save_as="Sword"))
    refused(await club.ann("roll", pool=5, save_as="Sword"))
    assert "nothing saved" in text(await club.ann("character list"))


async def test_fix_takes_the_faces_of_rerolled_counted_and_fudge_dice(club):
    await club.gm("encounter start")
    await club.ann("combatant add", name="Marra", hp=100)
    for damage, faces, value, left in (
        ("2d6ro<3", (3, 4), "1 4 6", 90),
        ("6d10>=7", (1, 2, 3, 4, 5, 7), "7 8 9 1 1 1", 87),
        ("4dF+5", (1, 1, 1, 1), "+ + 0 0", 80),
    ):
        club.dice.load(*faces)
        await club.gm("wound", target="Marra", damage=damage)
        await club.gm("fix", what="damage", value=value, confirm=True)
        assert f"{left}/100" in text(await club.ann("combatant show", name="Marra"))
    for damage in ("1d8[cold]+1d6[fire]", "10+1d8-1d4"):
        await club.gm("wound", target="Marra", damage=damage)
        assert "each face" in refused(await club.gm("fix", what="damage", value="9", confirm=True))


async def test_words_that_may_be_a_new_target_for_a_saved_roll_are_refused(club):
    await club.ann("roll", expression="d20+5 vs 15", save_as="Stealth")
    assert "new target" in refused(await club.ann("roll", expression="Stealth vs 2 guards"))
