"""Shadowdark's talents, and its attacks with their ranges in words: `1 spear (close/near) +2`."""

import re
from dataclasses import replace

from bot.core.reading.attacks import Choices, PrintedAttack
from bot.core.reading.figures import DISTANCE
from bot.core.reading.labels import TABLE

_TITLE = re.compile(r"\b([A-Z][a-z]+(?: [A-Z][a-z]+){0,2})\. ")


def talents(text: str) -> dict[str, str]:
    """The text of each, by name: `Paralyze. DC 12 CON or paralyzed 1d4 rounds.`"""
    _, *parts = _TITLE.split(text)
    return dict(zip(map(str.lower, parts[::2]), parts[1::2], strict=True))


def with_distances(choices: Choices, unused: list[str]) -> Choices:
    """A weapon that is both close and near can also be thrown. A spell is only a note."""
    routines: Choices = []
    thrown: Choices = []
    for attacks in choices:
        routines.append([])
        for attack in attacks:
            if attack.name.lower() == "spell":
                unused.append(f"spells: {attack.count} at {sum(attack.bonuses):+}")
                continue
            usual, *at_range = _ways(attack)
            routines[-1].append(usual)
            thrown += [[each] for each in at_range]
    return routines + thrown


def _ways(attack: PrintedAttack) -> list[PrintedAttack]:
    words = DISTANCE.findall(attack.remark.lower())
    feet = max((TABLE["distances"][word] for word in words if word != "close"), default=0)
    if feet and "close" in words:
        return [replace(attack, range=0), attack.thrown(feet)]
    return [replace(attack, range=feet)]
