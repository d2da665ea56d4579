"""`/odds` through the real bot."""

import io
import threading

import pytest
from PIL import Image

from bot.core.odds.roll import dice_odds
from bot.ui.pictures import chart
from cogs.blows import Blows
from cogs.odds import Odds
from tests.club import refused, text


def pictures(result):
    return result.response.message.attachments


async def test_every_kind_works_from_numbers_privately_with_a_chart(club):
    asked = [
        ("roll", {"expression": "2d6+3", "at_least": 10}, "58.3% (7/12) to roll 10 or more"),
        # d20 + 10 against DC 20 moves on a 10, and goes 10 ft on a 15.
        ("knockback", {"strength": 30, "wall": 10}, "Reaches the wall at 10 ft: 30%"),
        # 4 × 18 − 4 × 5 = 52 to stay up, and the next ten fall where they stand.
        (
            "massive",
            {"damage": "30", "strength": 18},
            "stays up 52% of the time\nKnocked down: 10%",
        ),
        ("attack", {"attack": 4, "ac": 15, "free": True}, "Attacker hits Target: 50%"),
    ]
    for command, options, words in asked:
        result = await club.ann(f"odds {command}", **options)
        assert result.ephemeral and words in text(result)
        assert pictures(result)[0].description.startswith("Bar chart.")
    assert not club.public


async def test_a_sure_thing_has_no_chart_and_bad_input_is_refused(club):
    assert not pictures(await club.ann("odds roll", expression="7"))
    assert "too long" in refused(await club.ann("odds roll", expression="900d900"))
    assert "Dice or a number" in refused(await club.ann("odds roll", expression="lots"))
    assert "Give the blow's damage" in refused(await club.ann("odds massive"))
    assert "Names need an encounter" in refused(await club.ann("odds attack", target="Ogre"))
    assert "20 damage is under 25" in text(await club.ann("odds massive", damage="20"))


async def test_odds_in_an_encounter_need_no_turn_and_change_nothing(club):
    await club.gm("encounter start")
    await club.gm("combatant add", name="Ogre", hp=40, ac=19, level=6)
    await club.ann("combatant add", name="Marra", hp=30, ac=16, attack=5)
    club.dice.load(1, 10)
    await club.gm("initiative")
    before = text(*club.public)
    blind = text(await club.ann("odds attack", target="ogre", free=True))
    assert "Marra hits Ogre: 80%" in blind and "Assumed for Ogre: by default ac 10" in blind
    seen = await club.gm("odds attack", attacker="marra", target="ogre", free=True)
    assert "Marra hits Ogre: 35%" in text(seen)
    feared = await club.ann("odds attack", attacker="ogre", target="marra", attack=7, free=True)
    assert "Ogre hits Marra: 60%" in text(feared)
    assert text(*club.public) == before
    await club.gm("encounter pause")
    assert text(await club.ann("odds attack", target="ogre", free=True)) == blind


async def test_the_chart_is_drawn_off_the_event_loop(club, monkeypatch):
    threads, draw = [], chart.draw_chart
    monkeypatch.setattr(
        chart, "draw_chart", lambda each: threads.append(threading.current_thread()) or draw(each)
    )
    await club.ann("odds roll")
    assert threads and threading.main_thread() not in threads


def test_bars_are_as_long_as_their_chances_and_marked_from_the_number_asked():
    image = Image.open(io.BytesIO(chart.draw_chart(dice_odds("2d2", 4).chart)))

    def length(row, colour):
        y = chart.MARGIN + chart.ROW * row + chart.ROW // 2
        wanted = tuple(bytes.fromhex(colour[1:]))
        return sum(image.getpixel((x, y)) == wanted for x in range(image.width))

    assert length(1, chart.BAR) == length(3, chart.MARKED) > 100
    assert abs(length(2, chart.BAR) - 2 * length(1, chart.BAR)) <= 2


async def test_pools_and_brawls(club):
    pool = text(await club.ann("odds roll", pool=2, difficulty=4))
    assert "1% for at least 4 successes" in pool and "Botch: 11%" in pool
    assert "not both" in refused(await club.ann("odds roll", pool=2, expression="d6"))
    bare = await club.ann("odds brawl", dexterity=3, brawl=2, state="dead")
    assert "A swing with a dead man hits: 64%" in text(bare) and bare.ephemeral and pictures(bare)
    assert "dexterity and brawl" in refused(await club.ann("odds brawl"))
    assert "Exalted" in refused(await club.ann("odds brawl", target="Thug"))

    await club.gm("encounter start", base="exalted")
    await club.gm("brawl add", name="Thug", dexterity=5, dodge=5)
    await club.ann("brawl add", name="Ox", strength=4, dexterity=1, brawl=1)
    guessed = text(await club.ann("odds brawl", move="attack", target="thug", dodge=0, soak=3))
    assert "Ox hits Thug: 64%" in guessed and "Thug, assumed: dodge 0, soak 3" in guessed
    assert "holds nobody" in refused(await club.ann("odds brawl", target="thug"))
    assert "Leave out body" in refused(await club.ann("odds brawl", target="thug", body="cow"))
    assert "/odds brawl" in refused(await club.ann("odds attack", target="thug"))
    assert "Attacker hits" in text(await club.ann("odds attack"))


@pytest.mark.parametrize(
    ("command", "left_out"),
    [
        (
            "knockback",
            {"damage", "bystander", "bystander_at"},
        ),  # A command holds 25 options at most.
        ("massive", set()),
        ("attack", {"count", "attempts", "move", "strike", "wall", "in_the_way"}),
    ],
)
def test_odds_take_the_options_of_the_command_itself(command, left_out):
    real, odds = ({each.name for each in getattr(cog, command).parameters} for cog in (Blows, Odds))
    assert real - odds == left_out | {"now", "rolled"}
