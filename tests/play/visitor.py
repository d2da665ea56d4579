"""A newcomer to the demo who reads nothing, and taps the first button that is offered.

`python -m tests.play.visitor bridge 100` plays that many seeds, and counts the outcomes.
"""

import asyncio
import sys
import tempfile
from pathlib import Path
from statistics import median

from bot.subcommands import demo
from tests.club import Person, controls, labels, open_club, text

MAX_TAPS = 300
END = "GM: end the fight"
VERDICTS = {"The players win the fight": "won", "The foes win the fight": "lost"}
ONLY_FOR_READING = {"Details", "Later details", "Nudge", "My view", "My next turn"}


def people_of(club):
    return {"GM": club.gm.member, "Ann": club.ann.member, "Bob": club.bob.member}


async def open_demo(club, fight):
    await demo.open_demo(fight, club.env.bot, club.channel, people_of(club))
    await club.env.settle()


def _choices(message):
    return [
        each
        for each in controls(message)
        if not each.disabled and _is_for_a_player(getattr(each, "label", ""))
    ]


def _is_for_a_player(label):
    return label not in ONLY_FOR_READING and not label.startswith("GM:")


class Visitor:
    def __init__(self, club):
        self.club, self.ann, self.taps = club, club.ann, 0

    async def play(self):
        """Until nothing more is asked of Ann. That alone is no ending: see `visit`."""
        while self.taps < MAX_TAPS and (asking := self._asking()):
            await self._tap_first(asking)

    def _asking(self):
        """The newest message with a choice that names Ann, or that she alone can see."""
        for message in reversed(self.club.channel.history(viewer=self.ann.member)):
            if END in labels(message):
                return None
            is_hers = message.flags.ephemeral or f"<@{self.ann.id}>" in message.content
            if is_hers and _choices(message):
                return message
        return None

    async def _tap_first(self, message):
        self.taps += 1
        if any(getattr(each, "label", "") == "Lock in" for each in _choices(message)):
            return await self.ann.press(message, "Lock in")
        first = _choices(message)[0]
        if hasattr(first, "options"):
            return await self.ann.choose(message, first.placeholder, first.options[0].label)
        return await self.ann.press(message, first.label)


async def visit(club, fight, seed):
    """Play in a new channel, as new people. Returns the outcome and the taps.

    It is `stuck` unless the channel's last message says who won.
    """
    club.channel = club.guild.create_text_channel(f"table-{seed}")
    club.ann, club.bob = Person(club, "Ann"), Person(club, "Bob")
    club.dice.random.seed(seed)
    await open_demo(club, fight)
    visitor = Visitor(club)
    await visitor.play()
    last = text(club.public[-1])
    outcome = next((each for words, each in VERDICTS.items() if words in last), "stuck")
    await club.gm("encounter end", confirm=True)
    return outcome, visitor.taps


async def measure(fight, count):
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder, "club.sqlite3")) as club:
            visits = [await visit(club, fight, seed) for seed in range(count)]
    taps = [taps for _, taps in visits]
    for outcome in ("won", "lost", "stuck"):
        print(f"{outcome}: {sum(each == outcome for each, _ in visits)} of {count}")
    print(f"taps: median {median(taps)}, most {max(taps)}")


if __name__ == "__main__":
    asyncio.run(measure(sys.argv[1], int(sys.argv[2])))
