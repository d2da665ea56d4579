"""Agrippa's behemoths: pools, limbs, weak spots, slams, sweeps and climbing."""

from bot.core.rulesets.behemoths import (
    area_attacks,
    climbing,
    converting,
    hooks,
    limbs,
    making,
    pools,
    resizing,
    shown,
    wording,
)
from bot.core.rulesets.behemoths.switches import RULES

__all__ = [
    "RULES",
    "area_attacks",
    "climbing",
    "converting",
    "hooks",
    "limbs",
    "making",
    "pools",
    "resizing",
    "shown",
    "wording",
]
