"""A search for new worst cases: `python -m benchmarks.random_tables [first seed] [how many]`.

Each seed makes a table whose every size is small, middling or at its limit, and plays a few steps
on it. There is no Discord and no storage, and times are the processor's.
"""

import random
import resource
import sys
from contextlib import suppress
from itertools import pairwise
from time import thread_time
from typing import NamedTuple

from bot import workers
from bot.core import work
from bot.core.actions.combatants.roster import Add, Recruit
from bot.core.actions.combatants.set_condition import SetCondition
from bot.core.actions.encounters.lifecycle import Start
from bot.core.actions.encounters.settings import SetRules
from bot.core.actions.maps import Build, NewMap
from bot.core.actions.roles import role
from bot.core.auto.orders import SetOrders
from bot.core.engine import run
from bot.core.errors import Refusal
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.state.abilities import MAX_ABILITIES
from bot.core.state.effects import MAX_DICE_EACH_ROUND, MAX_EFFECTS, MAX_ROUNDS
from bot.core.state.grid import MAX_SIDE
from bot.core.state.people import Actor, Server
from bot.core.state.sheet import MAX_HP, Sheet
from bot.core.state.table import MAX_COMBATANTS, Seats, Table
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.acts import Wait
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.move import Move, Place
from bot.core.systems.hit_points.timing import Initiative, Next

GM = Actor(1, "GM", 1, (1,))
SIDES = {"Red": "A1-X52", "Blue": "AB1-AZ52"}
STEPS = 3
MOST_ON_THE_LOOP_MS = 100
SHOWN = 5


class Cost(NamedTuple):
    total_ms: float
    on_the_loop_ms: float
    stretch_ms: float
    """The longest that it ran without letting another long job have a turn."""
    units: int
    what: str


class RandomTable:
    def __init__(self, seed):
        self.seed, self.random = seed, random.Random(seed)
        self.table = Table(seats=Seats(id=1, guild=1, channel=1, status="open"))

    def up_to(self, most):
        return self.random.choice((1, self.random.randint(1, max(1, most // 5)), most))

    def do(self, action):
        """A refusal is a fair answer to a table at the limits."""
        with suppress(Refusal):
            self.table = run.apply(self.table, action, GM, Server(), self._draw).table

    def _draw(self, sides):
        return int(self.random.random() * sides) + 1

    def set_up(self):
        choice = self.random.choice
        self.do(Start(base=choice(HIT_POINT_BASES)))
        self.do(SetRules(changes={"wheel": choice((True, False)), "guards": False}))
        if choice((True, False)):
            self.do(NewMap(width=MAX_SIDE, height=MAX_SIDE))
            for row in range(2, self.up_to(MAX_SIDE - 2), 4):
                self.do(Build(what="wall", at=f"A{row}-AY{row}, B{row + 2}-AZ{row + 2}"))
        for side, squares in SIDES.items():
            self._add(side)
            self.do(Place(who=role(side), to=squares))
            for number in range(choice((0, self.up_to(MAX_EFFECTS - 1)))):
                dice = choice(("1", "heal 1", f"{self.up_to(MAX_DICE_EACH_ROUND)}d2"))
                self.do(SetCondition(name=side, condition=f"itch {number}", each_round=dice))
        self.do(Initiative())

    def _add(self, side):
        choice, count = self.random.choice, self.up_to(MAX_COMBATANTS // 2)
        area = f"{choice(('burst', 'cone', 'line'))} {5 * self.up_to(100)}"
        kind = choice(({"on_hit": "any"}, {"area": area}, {"missiles": "20"}))
        damage = choice(("1", "1d6", "30d6"))
        abilities = [
            {"name": f"power {number}", "damage": damage, **kind}
            for number in range(choice((0, self.up_to(MAX_ABILITIES))))
        ]
        sheet = Sheet(
            max_hp=choice((5, MAX_HP)),
            constitution=99,
            size=choice(("medium", "medium", "huge")),
            attacks=self.up_to(8),
            weapons=choice(("sword", "longbow")),
            traits=choice(("", "regeneration 1")),
            abilities=abilities,
        )
        if choice((True, False)):
            recruits = [Recruit(name=side, side=side, count=count, sheet=sheet)]
        else:
            recruits = [Recruit(name=f"{side}{n}", side=side, sheet=sheet) for n in range(count)]
        self.do(Add(recruits=tuple(recruits)))

    def any_action(self):
        ours, theirs = self.random.sample(list(SIDES), 2)
        actions = (
            SetOrders(do="auto", name=", ".join(SIDES)),
            SetOrders(do="auto", name=", ".join(SIDES)),
            SetCondition(name=", ".join(SIDES), condition="held", rounds=MAX_ROUNDS),
            Wait(who=role(ours), segments=1000),
            Attack(who=role(ours), targets=(role(theirs),), now=True),
            UseAbility(who=role(ours), ability="power 0", targets=role(theirs), now=True),
            Move(who=role(ours), to="Z52"),
            Next(),
        )
        return self.random.choice(actions)

    def cost_of(self, action):
        inline = workers.for_action(self.table, action) is workers.INLINE
        what = f"seed {self.seed}: {action.kind} among {len(self.table.combatants)}"
        count, times = work.WorkCount(), [thread_time()]
        with work.interrupted_every(workers.SLICE, lambda: times.append(thread_time())):
            self.do(action)
        times.append(thread_time())
        slices = [1000 * (end - start) for start, end in pairwise(times)]
        return Cost(sum(slices), slices[0] if inline else 0, max(slices), count.units, what)


def search(seeds):
    for seed in seeds:
        table = RandomTable(seed)
        table.set_up()
        for _ in range(STEPS):
            yield table.cost_of(table.any_action())


def report(first=0, count=100):
    costs = list(search(range(first, first + count)))
    print("| The worst by | Step | On the loop, ms | Longest slice, ms | In all, ms | Work |")
    print("|---|---|---|---|---|---|")
    for title, field in (("Loop", "on_the_loop_ms"), ("Slice", "stretch_ms"), ("All", "total_ms")):
        for each in sorted(costs, key=lambda cost: -getattr(cost, field))[:SHOWN]:
            figures = (each.on_the_loop_ms, each.stretch_ms, each.total_ms, each.units)
            print(f"| {title} | {each.what} | {' | '.join(f'{n:,.0f}' for n in figures)} |")
    holds = all(each.on_the_loop_ms <= MOST_ON_THE_LOOP_MS for each in costs)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\n{len(costs)} steps, peak memory {peak:.0f} MB: {'holds' if holds else 'MISSED'}")


if __name__ == "__main__":
    report(*map(int, sys.argv[1:]))
