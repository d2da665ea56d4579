"""A command that is pasted into the demo is as private as the real one."""

import pytest

from bot.subcommands.pasted_commands import read_command, run_pasted_commands
from tests.club import text
from tests.play.visitor import people_of

BLOCK = "Zorblat: AC 6, HD 2, hp 9, attacks: 2 claws (1d3)"


@pytest.fixture
def paste(club):
    run_pasted_commands(club.env, club.env.bot, people_of(club))

    async def send(person, line):
        returned = await person.member.send(club.channel, line)
        # The page refuses to go on unless it gets a message of the channel.
        assert club.env.backend.get_message(club.channel.id, returned.id)

    return send


async def test_a_pasted_pick_is_made_and_not_shown(club, paste):
    await club.ann("strike-guard", opponent=club.bob)
    await paste(club.ann, "/answer choice:high")
    assert "high" not in text(*club.public).lower()
    await paste(club.bob, "/answer choice:high")
    assert "high" in text(*club.public).lower()


async def test_a_pasted_block_is_staged_and_not_shown(club, paste):
    await club.gm("encounter start")
    await paste(club.gm, f"/combatant add name:{BLOCK} staged:True")
    assert "Zorblat" not in text(*club.ann.seen)
    assert "claw" in text(await club.gm("combatant show", name="Zorblat"))


async def test_a_mistyped_line_is_refused_to_its_sender_alone(club, paste):
    await paste(club.ann, "/answr choice:high")
    assert "That was not run" in text(*club.ann.seen)
    assert not club.bob.seen


async def test_options_are_told_from_a_blocks_labels(club):
    def options(line):
        return read_command(line, club.env.bot, people_of(club))[1]

    assert options(f"/combatant add name:{BLOCK} count:2") == {"name": BLOCK, "count": 2}
    assert options("/combatant add name:Rat attacks:2") == {"name": "Rat", "attacks": "2"}
    assert options("/combatant add name: Rat attacks: 2") == {"name": "Rat", "attacks": "2"}
