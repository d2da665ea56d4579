"""An encounter with no Discord and no storage, for tests of the wheel and its blows."""

import os

from bot.core.actions.answers import GiveAnswer
from bot.core.actions.combatants.roster import Add, Recruit
from bot.core.actions.combatants.set_condition import SetCondition
from bot.core.actions.encounters.lifecycle import Start
from bot.core.actions.encounters.settings import SetRules
from bot.core.actions.maps import NewMap
from bot.core.actions.roles import role
from bot.core.engine import run
from bot.core.fight.stats import Stats
from bot.core.rulesets.shoves.actions import attack_with
from bot.core.state.people import Actor, Server
from bot.core.state.sheet import Sheet
from bot.core.state.table import Seats, Table
from bot.core.systems.hit_points.move import Place
from bot.core.systems.hit_points.timing import Initiative
from bot.core.turns.current import order_of
from bot.core.views.cards import GM_SCREEN, see_card
from bot.core.views.prompts import open_questions
from tests.club import LoadedDice

GM, ANN, BOB = 1, 2, 3


def _is_a_test_of_wording():
    return "test_wording.py" in os.environ["PYTEST_CURRENT_TEST"]


def play_on(loop):
    """The events of a `Loop`, as far as it can go."""
    while loop.advance():
        yield from loop.events
        loop.events.clear()


class Happened:
    """The result of one action. Tests of rules read its events, and tests of wording its words."""

    def __init__(self, step):
        self.step, self.events = step, step.events

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def one(self, kind):
        (event,) = self.all(kind)
        return event

    def has(self, kind):
        return bool(self.all(kind))

    @property
    def words(self):
        """The cards, as the GM reads them."""
        assert _is_a_test_of_wording(), "Assert on events, or move this test to test_wording.py."
        views = [see_card(card, GM_SCREEN, details=True) for card in self.step.cards]
        lines = ([view.headline, *(f"{a}: {b}" for a, b in view.lines)] for view in views)
        return "\n".join(line for card in lines for line in card)


class Arena:
    """Guards are off unless asked for. A die that is not entered shows 2, or what is loaded."""

    def __init__(self, base="classic", **rules):
        self.table = Table(seats=Seats(id=1, guild=1, channel=1, status="open"))
        self.dice = LoadedDice()
        self.do(Start(base=base))
        self.do(SetRules(changes={"guards": False} | rules))

    def _draw(self, sides):
        return self.dice(sides) if self.dice.faces else 2

    def do(self, action, user=GM):
        """Returns what happened."""
        step = run.apply(self.table, action, Actor(user, "Someone", 1, (1,)), Server(), self._draw)
        self.table = step.table
        return Happened(step)

    def add(self, name, player=None, count=1, block="", side="", rolled="", **sheet):
        sheet = Sheet.model_validate({"max_hp": 100, "constitution": 40, "fortitude": 0} | sheet)
        recruit = Recruit(
            name=name, sheet=sheet, player=player, count=count, block=block, side=side
        )
        return self.do(Add(recruits=(recruit,), rolled=rolled))

    def start(self, rolled):
        return self.do(Initiative(rolled=rolled))

    def attack(self, attacker, target, rolled="", user=GM, **options):
        action = attack_with(who=role(attacker), targets=(role(target),), rolled=rolled, **options)
        return self.do(action, user)

    def condition(self, name, condition, user=GM, **options):
        return self.do(SetCondition(name=name, condition=condition, **options), user)

    def answer(self, typed, dice=""):
        """Type picks, a die, `all` or `none`, for the first open question."""
        asked = self.questions[0]
        by_label = asked.question.kind == "choice"
        assert not by_label or _is_a_test_of_wording(), "Labels are wording, so use `choose`."
        return self.do(GiveAnswer(ticket=asked.ticket, index=asked.index, typed=typed, dice=dice))

    def tick(self, name, dice=""):
        """One combatant, of those that the first open question lists."""
        labels = {option.value: option.label for option in self.questions[0].question.options}
        return self.answer(labels[str(self[name].id)], dice)

    def choose(self, value, dice=""):
        """An option of the first open question, by its value."""
        asked = self.questions[0]
        return self.do(
            GiveAnswer(ticket=asked.ticket, index=asked.index, value=str(value), dice=dice)
        )

    def on_map(self, **squares):
        """A small map, with these combatants on these squares."""
        self.do(NewMap(width=12, height=12))
        for name, square in squares.items():
            self.do(Place(who=role(name), to=square))

    def stats(self, name):
        return Stats(self[name], self.table.setup)

    def __getitem__(self, name):
        return next(who for who in self.table.combatants.values() if who.name == name)

    def conditions(self, name):
        return set(self.stats(name).conditions)

    @property
    def now(self):
        return self.table.clock.now

    @property
    def up(self):
        return [who.name for group in order_of(self.table).up_groups(self.table) for who in group]

    @property
    def questions(self):
        return list(open_questions(self.table))

    @property
    def offered(self):
        return [option.value for asked in self.questions for option in asked.question.options]
