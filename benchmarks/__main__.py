import argparse
import asyncio
import json
import subprocess
import sys
from itertools import cycle, islice
from statistics import median
from time import process_time

from benchmarks import battle, playtests, random_tables, storage, wire, worst_cases
from benchmarks.fights import Plan
from bot.core.reading.collection import MAX_BLOCKS, read_blocks
from bot.core.rules.checks import Base
from tests.core.reading.blocks import EVERY


def row(measure, figures, value, most=None, least=None):
    holds, target = (
        (value <= most, f"at most {most}") if most else (value >= least, f"at least {least}")
    )
    verdict = "holds" if holds else "MISSED"
    print(f"| {measure} | {figures} | {value:.2f} | {target} | {verdict} |", flush=True)


def compare(measure, ours, theirs, unit, most):
    row(measure, f"{ours:.3g} against {theirs:.3g} {unit}", ours / theirs, most)


def answers(_):
    ms = asyncio.run(wire.answers())
    floor = ms["floor", "wound"]
    for command, most in (("wound", 3), ("attack", 2.2)):
        base = ms["30", command]
        compare(f"/{command}, 30 combatants, to the floor", base, floor, "ms", most)
        compare(f"/{command}, 10,000 logged actions to 100", ms["10,000", command], base, "ms", 1.2)
        compare(f"/{command}, 300 combatants to 30", ms["300", command], base, "ms", 4)
    compare("/wound beside a flood, to none", ms["flood", "wound"], ms["30", "wound"], "ms", 1.2)
    base = ms["30, wheel", "wound"]
    compare("/wound on the wheel, 30 combatants, to the floor", base, floor, "ms", 3)
    compare("/wound on the wheel, 300 combatants to 30", ms["300, wheel", "wound"], base, "ms", 4)


def beside(_):
    compare("/wound beside a playtest, to none", *asyncio.run(wire.beside_a_playtest()), "ms", 1.2)


def crowd(_):
    for name, plan in (("9 sheets", Plan(units=True)), ("30 sheets", Plan())):
        (floor, floor_memory), (ours, memory) = asyncio.run(wire.crowd(plan))
        row(f"500 tables at once, {name}, the slowest answer", "seconds", max(ours), 3)
        compare(f"500 tables at once, {name}, to the floor", median(ours), median(floor), "s", 3.5)
        compare(f"Peak memory, {name}, to the floor", memory, floor_memory, "MB", 2.5)


def requests(_):
    counted, actions, _ = asyncio.run(battle.requests())
    figures = f"{len(counted)} in {actions} actions"
    row("Globally limited requests an action, big battle", figures, len(counted) / actions, 1)


def stored(_):
    for measure, size, most in asyncio.run(storage.sizes()):
        row(f"Stored for {measure}", "kB", size / 1000, most / 1000)


def dice(args):
    def timed(python, library):
        return json.loads(subprocess.check_output([python, "-m", "benchmarks.dice", library]))

    theirs, ours = timed(args.d20, "d20"), timed(sys.executable, "battlewheel")
    for text in ours:
        for how, mine, other in zip(
            ("cached", "parsed anew"), ours[text], theirs[text], strict=True
        ):
            compare(f"`{text}`, {how}, to d20", mine, other, "µs", 1)


def reading(_):
    texts = islice(cycle(EVERY.values()), MAX_BLOCKS)
    # A number of its own in each keeps the caches of weapons and traits from flattering it.
    text = "\n\n".join(each.replace("1d", f"{1 + n % 70}d") for n, each in enumerate(texts))
    began = process_time()
    count = len(read_blocks(text, Base.D20))
    row(f"Reading a file of {count:,} stat blocks", "CPU seconds", process_time() - began, 3)


def imports(_):
    async def steps():
        return [step async for step in worst_cases.measure(["bestiary"])]

    name, figures = asyncio.run(steps())[0]
    row(f"{name}, to its answer", "seconds", figures.own_ms / 1000, 3)


def playtest(args):
    us = playtests.each_attack_roll(args.battler)
    for orcs, few, many in (("in units", "unit", "ten units"), ("apart", "apart", "sixty apart")):
        compare(f"An attack roll, orcs {orcs}, to DnD-battler", us[few], us["battler"], "µs", 9)
        compare(f"An attack roll, orcs {orcs}, 100 combatants to 10", us[many], us[few], "µs", 2)
    two, one = asyncio.run(playtests.two_workers_and_one())
    figures = f"{two:.3g} against {one:.3g} fights a second"
    row("Two workers to one", figures, two / one, least=1.7)
    compare("A worker's memory, 3,000 fights to 300", *asyncio.run(playtests.memory()), "MB", 1.05)


def worst(_):
    print()
    asyncio.run(worst_cases.report())
    print()
    random_tables.report()


PARTS = {
    part.__name__: part
    for part in (answers, beside, crowd, requests, stored, dice, reading, imports, playtest, worst)
}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", choices=PARTS, help="one part, in place of all")
parser.add_argument("--d20", metavar="PYTHON", help="a Python that has d20 1.1.2 installed")
parser.add_argument("--battler", metavar="FOLDER", help="a checkout of matteoferla/DnD-battler")
args = parser.parse_args()
if not args.battler and args.only in (None, "playtest"):
    parser.error("playtests are compared with a peer, so give --battler; see docs/performance.md")
if not args.d20 and args.only in (None, "dice"):
    parser.error("the dice are compared with d20, so give --d20; see docs/performance.md")
print("| Measure | Figures | Result | Target | |\n|---|---|---|---|---|")
for part in [PARTS[args.only]] if args.only else PARTS.values():
    part(args)
