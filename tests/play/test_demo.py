"""The demo as a visitor finds it."""

import re
from pathlib import Path

import pytest

from bot.core.errors import Refusal
from bot.library.ready_fights import ready_fights
from bot.subcommands.pasted_commands import read_command, run_pasted_commands
from tests.club import labels, text
from tests.play.visitor import open_demo, people_of, visit

SEEDS = 4


def test_the_released_samples_keep_their_names():
    assert {"behemoth", "brawl", "bridge", "map", "siege", "spells"} <= set(ready_fights())


@pytest.mark.parametrize("fight", ready_fights())
async def test_a_fight_opens_on_its_scene_and_the_call_to_ann(club, fight):
    await open_demo(club, fight)
    assert not club.env.errors
    assert "You are Ann" in text(club.find(ready_fights()[fight].scene))
    assert "joins the fight" not in text(*club.public)
    assert text(*club.public).count(ready_fights()[fight].name) == 1
    assert club.find(ready_fights()[fight].scene).attachments
    assert f"<@{club.gm.id}>" not in text(await club.gm("waiting"))
    assert f"<@{club.ann.id}>" in club.public[-1].content


@pytest.mark.parametrize("fight", ["bridge", "behemoth"])
async def test_a_visitor_who_reads_nothing_mostly_wins(club, fight):
    """The dice are fair, so some visits fall short."""
    visits = [await visit(club, fight, seed) for seed in range(SEEDS)]
    outcomes = [outcome for outcome, _ in visits]
    assert "stuck" not in outcomes and outcomes.count("won") >= SEEDS / 2, visits


async def test_the_wizard_casts_a_spell_from_the_book_by_tapping(club):
    await open_demo(club, "spells")
    call = club.with_control("Cast or use")
    step = await club.ann.choose(call, "Cast or use", "Sleep (3 left)")
    await club.ann.press(step, next(each for each in labels(step) if "Goblin" in each))
    assert club.find("sleep")


async def test_a_pasted_command_is_run_and_chat_is_not(club):
    run_pasted_commands(club.env, club.env.bot, people_of(club))
    club.dice.load(3, 4)
    await club.ann.member.send(club.channel, "`/roll expression:2d6 + 1`")
    assert "Ann rolls 8" in text(club.public[-1])
    await club.ann.member.send(club.channel, "roll expression:2d6")
    assert club.public[-1].author.id == club.ann.id
    await club.ann.member.send(club.channel, "/combatant add hp:3")
    refusal = text(club.ann.seen[-1])
    assert "That was not run" in refusal and "name" in refusal


async def test_a_pasted_line_is_read_or_refused_with_its_cause(club):
    def read(line):
        return read_command(line, club.env.bot, people_of(club))

    assert read("/combatant add name: Old Slate hp:12 warrior:true player:@bob") == (
        "combatant add",
        {"name": "Old Slate", "hp": 12, "warrior": True, "player": club.bob.member},
    )
    assert read("/roll 1d20+5") == ("roll", {"expression": "1d20+5"})
    for line, cause in {
        "/rol 1d6": "no command",
        "/roll expression:1d6 loud:yes": "no option loud",
        "/roll expression:1d6 expression:1d8": "twice",
        "/combatant add name:Rat level:high": "whole number",
        "/next now": "takes no options",
        "/combatant import file:rats.csv": "can't be pasted",
    }.items():
        with pytest.raises(Refusal, match=cause):
            read(line)


async def test_every_command_in_the_readme_can_be_pasted(club):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    lines = re.findall(r"`(/[a-z][^`]*)`", readme)
    assert lines
    for line in lines:
        name, _ = read_command(line, club.env.bot, people_of(club))
        assert line.startswith(f"/{name}")
