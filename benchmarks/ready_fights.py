"""Playtests of the ready-made fights: `python -m benchmarks.ready_fights 200 bridge duel`."""

import argparse

from bot.core.rules.checks import Base
from bot.library.ready_fights import ready_fights
from bot.playtest.scenario import scenario_of
from bot.playtest.simulator import play
from tests.library.ready import with_its_party


def row(key, base, count, seed):
    fight = ready_fights()[key]
    scenario = scenario_of(with_its_party(fight, base))
    results = [play(scenario.variants[0].table, seed, number) for number in range(count)]
    wins = sum(each.winner == scenario.sides[0] for each in results)
    draws = sum(each.winner is None for each in results)
    shown = sum(any(c.what == fight.shows for c in each.counts) for each in results)
    rounds = sum(each.rounds for each in results) / count
    rule = f"{fight.shows} in {shown / count:.0%}" if fight.shows else ""
    return f"| {fight.name} | {rule} | {wins / count:.0%} | {draws / count:.0%} | {rounds:.1f} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("fights", nargs="*", default=list(ready_fights()))
    parser.add_argument("--base", type=Base, help="default: each fight's own")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    print("| Fight | Its rule | Heroes win | Draws | Rounds |\n|---|---|---|---|---|")
    for name in given.fights:
        if not (given.base and ready_fights()[name].base is Base.EXALTED):
            print(row(name, given.base, given.count, given.seed), flush=True)
