"""Fights that are set up by typed commands, with fixed dice, for tests that need their figures."""

import tomllib
from pathlib import Path


def steps(scene):
    """Who types, the command, and its options."""
    listed = tomllib.loads(Path(__file__).with_name(f"{scene}.toml").read_text("utf-8"))["step"]
    return [(step.pop("by", "GM"), step.pop("command"), step) for step in listed]


async def stage(scene, channel, people):
    for by, command, options in steps(scene):
        await people[by].slash(channel, command, **options)
