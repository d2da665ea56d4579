"""`/help` and `/rules`, used as a player would use them."""

import re

from bot.core.rulebook.topics import RULE_SETS, TOPICS
from bot.core.rules.switches import HouseRules
from bot.ui.messages.help import PAGES
from bot.ui.messages.topics import appendix_message, topic_controls, topic_message
from tests.club import labels, refused, text

PHONE_COLUMNS = 38


def phone_lines(words):
    return sum(len(line) // PHONE_COLUMNS + 1 for line in re.sub("[*`]", "", words).splitlines())


def test_every_page_fits_a_phone():
    assert phone_lines(PAGES["start"].text) <= 20
    for key, page in PAGES.items():
        assert phone_lines(page.text) <= 26, key
    for topic in TOPICS.values():
        shown = topic_message(topic, HouseRules(), 0).embeds[0].description
        assert phone_lines(shown) <= 42, topic.id
        if topic.appendix:
            assert len(appendix_message(topic, 0).embeds[0].description) <= 4096


async def follow(club, page):
    """Type each command on a help page as it is written."""
    results = []
    for line in text(page).splitlines():
        for usage in re.findall(r"`/([^`]*[^`:])`(?!\.)", line):
            command, *pairs = re.split(r" (\w+):", usage)
            values = (int(each) if each.isdigit() else each for each in pairs[1::2])
            person = club.gm if "The GM:" in line else club.ann
            results.append(await person(command, **dict(zip(pairs[::2], values, strict=True))))
    return results


async def test_a_newcomer_who_types_what_help_says_gets_a_roll_and_a_turn(club):
    page = await club.ann("help")
    assert page.ephemeral
    club.dice.load(3, 4, 15, 2, 1, 9)
    assert len(await follow(club, page)) == 6
    club.find("Ann rolls 10")
    club.find("flying 10 ft into the wall")
    call = club.with_control("Attack Goblin")
    assert "Aria is up" in text(call)


async def test_the_examples_without_an_encounter_each_make_a_card(club):
    results = await follow(club, await club.ann("help", page="quick"))
    assert [bool(each.response.embeds) and not each.ephemeral for each in results] == [True] * 3


async def test_the_help_menu_reaches_every_page_and_the_rules(club):
    page = await club.ann("help")
    for title in [each.title for each in PAGES.values()][1:]:
        page = await club.ann.choose(page, "More help", title)
        assert text(page).startswith(title)
    assert "`/strike-guard`" in text(page) and "`/encounter` start" in text(page)
    assert "RangerWickett" in text(await club.ann.press(page, "The rules"))
    assert not club.public


async def test_a_rule_is_private_and_keeps_its_author_and_our_rulings_apart(club):
    shown = await club.ann("rules", topic="knockback")
    assert shown.ephemeral and not club.public
    rule, rulings = text(shown).split("Our rulings")
    assert "RangerWickett" in rule and "1d6" in rule and "prone" not in rule
    assert "Every landing is prone" in rulings


async def test_switches_are_shown_as_the_encounter_or_else_the_server_has_them(club):
    async def one_wound():
        found = re.search(r"(\w+) \(`one_wound`\)", text(await club.ann("rules", topic="wounds")))
        return found[1]

    assert await one_wound() == "off"
    await club.boss("gm rules", rule="one_wound", value="on", scope="server default")
    assert await one_wound() == "on"
    await club.gm("encounter start")
    await club.gm("gm rules", rule="one_wound", value="off")
    assert await one_wound() == "off"

    await club.gm("gm rules", rule="wounds", value="off")
    assert "Switched off here" in text(await club.ann("rules", topic="healing"))
    assert "Wounds: Agrippa (off here)" in text(await club.ann("rules"))


async def test_autocomplete_offers_every_rule_set_and_then_narrows(club):
    offered = await club.ann.suggestions("rules", "topic")
    assert {each.topics[0].title for each in RULE_SETS.values()} <= set(offered)
    assert (await club.ann.suggestions("rules", "topic", "decep"))[0] == "Feints"
    assert await club.ann.suggestions("rules", "topic", "xylophone") == []


async def test_a_loose_word_shows_the_best_match_and_offers_the_others(club):
    shown = await club.ann("rules", topic="shield")
    assert text(shown).startswith("Shields under a massive blow")
    assert "Ashande" in text(await club.ann.choose(shown, "Other matches", "Human shields"))


async def test_an_unknown_topic_is_refused_privately_even_when_shared(club):
    answer = refused(await club.ann("rules", topic="@everyone xylophone", share=True))
    assert "No rule mentions “@everyone xylophone”" in answer


async def test_browsing_reaches_a_table_and_comes_back_after_a_restart(club):
    shown = await club.ann.choose(await club.ann("rules"), "Rule set", "Knock-back")
    shown = await club.ann.choose(shown, "Topic", "Walls and breaking through")
    await club.restart()
    shown = await club.ann.press(shown, "Objects")
    assert "stone wall: hardness 8, hp 90" in text(shown)
    assert text(await club.ann.press(shown, "Back")).startswith("Walls and breaking through")


async def test_a_shared_rule_stays_put_when_someone_else_reads_on(club):
    shared = await club.gm("rules", topic="feints", share=True)
    assert not shared.ephemeral
    onward = await club.bob.choose(shared, "See also", "Strikes and guards")
    assert onward.ephemeral and text(onward).startswith("Strikes and guards")
    assert [text(each).splitlines()[0] for each in club.public] == ["Feints"]


async def test_outside_the_allowed_channels_rules_can_be_read_but_not_shared(club):
    elsewhere = club.guild.create_text_channel("general")
    await club.boss("gm channels", allow=club.channel)
    assert text(await club.ann("rules", channel=elsewhere, topic="slam")).startswith("Slam")
    refused(await club.ann("rules", channel=elsewhere, topic="slam", share=True))


async def test_details_lead_to_the_rules_that_the_card_used(club):
    club.dice.load(15, 2)
    card = await club.ann("knockback", strength=30, wall=5)
    details = await club.bob.press(card, "Details")
    assert "Rules used…" in labels(details)
    rule = await club.bob.choose(details, "Rules used", "Walls and breaking through")
    assert rule.ephemeral and "RangerWickett" in text(rule)
    assert rule.response.id != details.response.id


def test_a_card_that_cites_nothing_known_has_no_menu():
    assert topic_controls([]) == topic_controls(["renamed long ago"]) == []
