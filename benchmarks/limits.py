"""Tables at the documented limits.

Each case sets its tables up by commands, and returns the steps to measure, by name. A step is the
interactions to send at one instant.
"""

import asyncio
import io
import json
from functools import partial

import openpyxl

from bot.core.state.sheet import Sheet
from bot.core.state.snapshot import FORMAT

STURDY = {"hp": 5000, "constitution": 99, "ac": 10}
CASES = []


def case(function):
    CASES.append(function)
    return function


async def _mapped(table):
    await table.do("map new", width=52, height=52)


async def _unit(table, name, count, at=None, **sheet):
    await table.do("combatant add", name=name, count=count, **STURDY | sheet)
    if at:
        await table.do("move", name=name, to=at)


async def _archers(table):
    await _mapped(table)
    await table.do("map wall", at="Z1-Z52")
    await _unit(table, "Archer", 70, "A1-W50", size="Huge", weapons="longbow", side="Archers")
    await _unit(table, "Foe", 70, "AB1-AX50", size="Huge")
    return table.slash("attack", attacker="Archer", target="Foe", refused="behind a wall")


async def _horde(table):
    await _mapped(table)
    await _unit(table, "Hero", 12, "Z20-Z31", side="Heroes")
    await _unit(table, "Goblin", 400, "A1-T20", speed=300)
    return table.slash("attack", attacker="Goblin", target="Hero")


async def _armies(table):
    await _unit(table, "Red", 250, side="Reds", attacks="2", damage="30d6")
    await _unit(table, "Blue", 250, hp=100_000)
    return table.slash("attack", attacker="Red", target="Blue")


def _workbook(rows, corner=None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "HP", *(f"Note {n}" for n in range(248))])
    for row in range(rows):
        book.active.append([f"Orc {row}", 5, *[1] * 248])
    if corner:
        book.active[corner] = 1
    book.save(content)
    return content.getvalue()


def _odds(table):
    return table.slash("odds roll", expression="100d100")


@case
async def sight(new_table):
    yield "70 Huge archers against 70 behind a wall", [await _archers(await new_table())]


@case
async def tokens(new_table):
    table = await new_table()
    await _mapped(table)
    await _unit(table, "Rat", 499)
    yield "Placing 499 tokens", [table.slash("move", name="Rat", to="Z26")]
    yield "Resizing 499 placed tokens", [table.slash("combatant edit", name="Rat", size="Large")]
    yield "Drawing them on 52 × 52", [table.slash("map show")]
    yield "499 saves", [table.slash("save", targets="Rat", damage="8d6", condition="prone")]
    yield "Undoing 499 saves", [table.slash("undo")]


@case
async def horde(new_table):
    yield "400 attackers on a map", [await _horde(await new_table())]


@case
async def walls(new_table):
    table = await new_table()
    await _mapped(table)
    yield "Building 2,600 squares of wall", [table.slash("map wall", at="A1-AZ50")]
    await table.do("map door", at="Z50")
    yield "Opening a door among them", [table.slash("map open")]
    table = await new_table()
    await _mapped(table)
    await table.do("map wall", at="Z1-Z52")
    await _unit(table, "Titan", 16, "A1-S46", size="Colossal", weapons="longspear", side="Titans")
    await _unit(table, "Giant", 8, "AA1, AA7, AA13, AA19, AA25, AA31, AA37, AA43", size="Colossal")
    attack = table.slash("attack", attacker="Titan", target="Giant", refused="behind a wall")
    yield "16 Colossals look for a way to 8 behind a wall", [attack]
    table = await new_table()
    await _mapped(table)
    for row in range(12, 50, 4):
        await table.do("map wall", at=f"A{row}-AY{row}, B{row + 2}-AZ{row + 2}")
    await _unit(table, "Rat", 500, "A1-AZ10")
    yield "500 run through a maze", [table.slash("move", name="Rat", to="Z52", run=True)]
    await table.do("initiative")
    yield "500 walk through it, on the wheel", [table.slash("move", name="Rat", to="Z52")]


@case
async def landing(new_table):
    table = await new_table()
    for number in range(8):
        await _unit(table, f"Band{number}", 61, attacks="8", side=f"Side {number % 2}")
    await table.do("initiative", rolled="1 1 1 1 1 1 1 1")
    for number in range(7):
        await table.do("attack", attacker=f"Band{number}", target=f"Band{number + 1}")
    last = table.slash("attack", attacker="Band7", target="Band0")
    yield "8 units of 61 land 8 blows each on one segment", [last]
    yield "Previewing a fix of that segment", [table.slash("fix", what="bonus", value="3")]


@case
async def log(new_table):
    table = await new_table()
    yield "500 blows of 30 dice each", [await _armies(table)]
    yield "Previewing a fix of them", [table.slash("fix", what="bonus", value="1")]
    yield "Their details, 15 at once", [table.slash("details") for _ in range(15)]
    await asyncio.sleep(5)  # Wait for the GM's throttle to reset.
    for _ in range(20):
        await table.do("attack", attacker="Red", target="Blue")
    yield "A log of 21 such actions", [table.slash("encounter log")]
    yield "Exporting that log", [table.slash("encounter export", what="log")]


@case
async def files(new_table):
    table = await new_table()
    rows = (f'Orc {n},{n + 1},"spear, dagger, long sword, mace"' for n in range(500))
    roster = "\n".join(("Name,HP,Weapons", *rows)).encode()
    yield "A roster of 500 different sheets", [table.upload("combatant import", roster)]
    yield "Initiative for 500", [table.slash("initiative")]
    yield "Their tracker, with the wheel drawn", [table.slash("tracker", picture=True)]
    yield (
        "Suggestions among 500, 20 at once",
        [table.typing("knockback", "in_the_way") for _ in range(20)],
    )
    yield "Their tracker, 10 at once", [table.slash("tracker") for _ in range(10)]
    yield "Exporting 500", [table.slash("encounter export")]
    yield "Saving 500", [table.slash("encounter save", name="Orcs")]
    yield "Loading 500", [(await new_table(table)).slash("encounter load", name="Orcs")]
    sheet = Sheet(weapons="spear, dagger, long sword, mace").model_dump(
        mode="json", exclude_defaults=True
    )
    everyone = [{"id": n, "name": f"Orc {n}", "hp": 1, "sheet": sheet} for n in range(1, 501)]
    export = json.dumps(
        {"format": FORMAT, "version": 1, "setup": {}, "combatants": everyone}
    ).encode()
    yield "Importing 500", [(await new_table()).upload("encounter import", export)]
    rows = b"Name,HP\nOrc,5" + b"\n" * 990_000
    yield "A roster of 990,000 rows", [(await new_table()).upload("combatant import", rows)]
    book = _workbook(1, corner="IP1990")
    yield (
        "A workbook that spans 497,500 cells",
        [(await new_table()).upload("combatant import", book)],
    )
    book = _workbook(500)
    yield "A workbook of 125,000 cells", [(await new_table()).upload("combatant import", book)]


def _bestiary(count, bonus=7):
    """Blocks in the d20 form, each with a description."""
    return "\n".join(
        f"## Cave brute no{n}\nLarge Giant\n**Hit Dice:** 4d8+{n + 1} ({n + 19} hp)\n"
        "**Initiative:** +2\n**Speed:** 30 ft. (6 squares)\n"
        "**Armor Class:** 14 (-1 size, +2 Dex, +3 natural), touch 11, flat-footed 12\n"
        f"**Full Attack:** 2 claws +{bonus} melee (1d6+5) and bite +2 melee (1d6+2)\n"
        "**Special Qualities:** Darkvision 60 ft., regeneration 3, resistance to cold 5\n"
        "**Saves:** Fort +6, Ref +6, Will +2\n"
        "**Abilities:** Str 21, Dex 15, Con 14, Int 2, Wis 12, Cha 7\n\n"
        f"{'It sleeps by day and hunts along the river by night. ' * 10}\n"
        for n in range(count)
    ).encode()


@case
async def bestiary(new_table):
    table = await new_table(base="d20")

    def saving(content, **options):
        file = table.discord.attach("file", content)
        return [table.slash("combatant import", file=file, into="my saved monsters", **options)]

    yield "Saving a file of 1,000 stat blocks", saving(_bestiary(1000))
    yield "Replacing those 1,000", saving(_bestiary(1000, bonus=8), replace=True)
    rows = (f'Orc {n},{n + 1},"spear, dagger, long sword, mace"' for n in range(1000))
    yield "Saving a roster of 1,000", saving("\n".join(("Name,HP,Weapons", *rows)).encode())
    yield "Listing 2,000 saved monsters", [table.slash("character list")]
    typing = table.discord.typing(table.gm, table.channel, "join", "name", "orc")
    yield "Suggestions among those 2,000", [typing]
    yield "Joining one of them", [table.slash("join", name="Orc 777")]
    table = await new_table(base="d20")
    yield "500 stat blocks into a fight", [table.upload("combatant import", _bestiary(500))]


@case
async def dice(new_table):
    table = await new_table()
    yield "1,000 dice", [table.slash("roll", expression="20#50d10000")]
    yield "The odds of 100d100", [_odds(table)]
    yield "The odds of 40d20kh20", [table.slash("odds roll", expression="40d20kh20")]
    await _unit(table, "Red", 19, side="Reds", damage="999d2")
    await _unit(table, "Blue", 19, hp=100_000)
    attack = table.slash("attack", attacker="Red", target="Blue", bonus=50)
    yield "A small table's 19 blows of 999 dice", [attack]


@case
async def conditions(new_table):
    table = await new_table()
    await _unit(table, "A goblin with a name as long as names can be", 500)
    for number in range(20):
        await table.do("condition", target="A goblin", condition=f"{number} {'cursed ' * 8}")
    yield "Initiative for 500 with 20 conditions each", [table.slash("initiative")]
    yield "Wounding them all", [table.slash("save", targets="A goblin", damage="1d4")]
    yield "Undoing that", [table.slash("undo")]
    yield "Ending that fight", [table.slash("encounter end", confirm=True)]


async def _held_kit(table):
    await _unit(table, "Kit", 1, side="Heroes")
    await _unit(table, "Orc", 1)
    await table.do("initiative", rolled="1 2")
    await table.do("condition", target="Kit", condition="itching", each_round="1")
    await table.do("condition", target="Kit", condition="mending", each_round="heal 1")
    await table.do("condition", target="Orc", condition="asleep")
    return table.slash("condition", target="Kit", condition="held", rounds=10_000)


async def _with_effects(table, count):
    """Two units with as many effects as they can have. One has yet to wait."""
    for side in ("Red", "Blue"):
        await _unit(table, side, count, side=side)
    for number in range(20):
        await table.do("condition", target="Red, Blue", condition=f"itch {number}", each_round="1")
    await table.do("initiative", rolled="1 1")
    await table.do("act wait", combatant="Red", segments=1000)
    return table.slash("act wait", combatant="Blue", segments=1000)


@case
async def clock(new_table):
    table = await new_table()
    yield "Held for 10,000 rounds, with two effects in each", [await _held_kit(table)]
    yield "Going on ten times", [table.slash("next") for _ in range(10)]
    for count in (20, 250):
        waiting = await _with_effects(await new_table(), count)
        yield f"Two units of {count} with 20 effects each wait 100 rounds", [waiting]


@case
async def riders(new_table):
    table = await new_table()
    await _unit(table, "Imp", 38, side="Imps")
    await _unit(table, "Ogre", 1, hp=100_000)
    for number in range(25):
        rider = {"name": f"burn {number}", "on_hit": "any", "damage": "1d6"}
        await table.do("ability add", combatant="Imp", **rider)
    attack = table.slash("attack", attacker="Imp", target="Ogre", bonus=50)
    yield "38 attackers with 25 riders each", [attack]


async def _casters(table, bursts):
    await _mapped(table)
    await table.do("map wall", at="Z20-Z30")
    for side, squares in (("Red", "K21-K30"), ("Blue", "AO21-AO30")):
        await _unit(table, side, 10, squares, side=side)
        for number in range(bursts):
            burst = {"name": f"blast {number}", "area": "burst 100", "damage": "3d6"}
            await table.do("ability add", combatant=side, **burst)
    await table.do("initiative")
    return table.slash("orders", do="auto", combatant="Red, Blue")


@case
async def areas(new_table):
    yield "Ten against ten on auto, with a 100 ft burst", [await _casters(await new_table(), 1)]
    yield "The same, with eight such bursts each", [await _casters(await new_table(), 8)]


@case
async def servers(new_table):
    builders = (_archers, _horde, _armies, _held_kit, partial(_casters, bursts=1), _horde)
    heavy = [await build(await new_table(own_server=True)) for build in builders]
    yield "Six such tables in six servers at once", heavy


@case
async def brawl(new_table):
    table = await new_table(base="exalted")
    await table.do("brawl add", name="Thug", count=500)
    yield "Initiative for 500 in Exalted", [table.slash("initiative")]


@case
async def together(new_table):
    heavy = [await build(await new_table()) for build in (_archers, _horde, _armies) * 2]
    table = await new_table()
    book = table.upload("combatant import", _workbook(500))
    yield "Six such tables, odds and a workbook at once", [*heavy, _odds(table), book]
