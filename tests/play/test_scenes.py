import pytest

from bot.ui.interactions import context
from tests.scenes import stage


@pytest.mark.parametrize("fight", ["behemoth", "brawl", "bridge", "map", "siege"])
async def test_every_scene_is_staged_without_a_refusal(club, monkeypatch, fight):
    refusals = []

    async def note(interaction, error):
        refusals.append(error)

    monkeypatch.setattr(context, "explain", note)
    people = {"GM": club.gm.member, "Ann": club.ann.member, "Bob": club.bob.member}
    await stage(fight, club.channel, people)
    assert not refusals
    assert "Nobody is here" not in club.tracker
