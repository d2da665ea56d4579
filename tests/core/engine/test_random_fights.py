"""Random fights through the real service and its storage. Set FIGHTS=500 for a long run."""

import asyncio
import os
import random
import tempfile
from itertools import count
from pathlib import Path
from unittest.mock import patch

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.core.actions.answers import GiveAnswer, Hurry
from bot.core.actions.combatants.roster import Add, Assign, Conceal, Recruit, Remove
from bot.core.actions.combatants.set_condition import SetCondition
from bot.core.actions.encounters.lifecycle import Pause, Resume, Start
from bot.core.actions.encounters.settings import SeatGm, SetRules
from bot.core.actions.maps import NewMap
from bot.core.actions.roles import Role, role
from bot.core.errors import Refusal
from bot.core.fight.stats import Stats
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.rulesets.behemoths.area_attacks import Slam, Sweep
from bot.core.rulesets.behemoths.climbing import ClimbBehemoth
from bot.core.rulesets.behemoths.making import CreateBehemoth
from bot.core.rulesets.guards.actions import SetGuard, StrikeGuard
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.shoves.actions import ShoveAttack
from bot.core.rulesets.wounds.actions import Wound
from bot.core.state.people import Actor
from bot.core.state.sheet import Sheet
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.acts import Abort, Again, Deed, Recover, Wait, Walk
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.group_saves import CrowdSave
from bot.core.systems.hit_points.health.actions import Heal
from bot.core.systems.hit_points.morale import CheckMorale
from bot.core.systems.hit_points.move import Move, Place
from bot.core.systems.hit_points.timing import Initiative, Next
from bot.core.turns.current import order_of
from bot.core.turns.order import is_held
from bot.core.views import turns
from bot.core.views.cards import EVERYONE
from bot.core.views.prompts import open_questions
from bot.core.views.rulings import roll_choices
from bot.core.views.table import see_table
from bot.service import Request, Service
from bot.storage import tables
from bot.storage.database import Database
from tests.core.spells import CURE, FIREBALL, HOLD, MISSILE, SLEEP

GM, ANN, BOB, OTHER_GM = 1, 2, 3, 4
TABLE = 1000
SHEETS = (
    {"max_hp": 20, "level": 3, "warrior": True, "shield": 1, "weapons": "long sword, sling"},
    {"max_hp": 8, "dexterity": 18, "attacks": 2, "weapons": "dagger"},
    {
        "max_hp": 12,
        "dexterity": 3,
        "ac": 19,
        "weapons": "longspear",
        "own_dice": True,
        "slots": "2, 1",
    },
    {"max_hp": 3, "size": "small", "backlash": "1d4", "weapons": "club"},
    {"max_hp": 30, "size": "huge", "level": 6, "strength": 24, "weapons": "greatclub 4d8+12"},
)
ABILITIES = (
    *(CURE, FIREBALL, HOLD, MISSILE, SLEEP, {"name": "wish"}),
    {"name": "breath", "kind": "breath", "area": "cone 15", "damage": "hp", "recharge": "5-6"},
    {"name": "venom", "on_hit": "dagger", "save": "death", "damage": "1d6", "uses": 2},
    {"name": "word", "healing": "1d4 + modifier", "bonus_action": True, "upcast": "1d4"},
    {"name": "grip", "save": "wisdom", "effect": {"name": "paralysed"}}
    | {"concentration": True, "save_ends": True},
)
SWITCHES = ("wounds", "guards", "brutality", "free_strikes", "trade_damage", "any_guard", "reach")
CONDITIONS = ("stunned", "dazed", "prone", "nauseated", "disarmed", "dead", "disabled", "blessed")
choices = st.integers(0, 2**32).map(random.Random)


def any_square(rng):
    return rng.choice("ABCDEFG") + rng.choice("1234567")


def able(table):
    everyone = table.combatants.values()
    return [who for who in everyone if not who.staged and Stats(who, table.setup).can_act]


def undone_part(table):
    """All that undo gives back. Plans stay, tickets are new, and questions are reopened."""
    pending = {
        key: job.but(ticket=0, drafts={}, entries=(), answers={})
        for key, job in table.pending.items()
    }
    everyone = {key: who.but(standing=None) for key, who in table.combatants.items()}
    return table.but(seats=None, pending=pending, combatants=everyone)


class Fights(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.loop = tempfile.TemporaryDirectory(), asyncio.new_event_loop()
        self.run = self.loop.run_until_complete
        self.database = self.run(Database.open(Path(self.folder.name, "fight.sqlite3")))
        self.run(self.database.execute("PRAGMA synchronous = OFF"))
        self.requests, self.names = count(TABLE), count(1)
        self.earlier, self.just_undone = [], False

    def teardown(self):
        self.run(self.database.close())
        self.loop.close()
        self.folder.cleanup()

    @property
    def table(self):
        return self.run(self.service.peek(TABLE, lambda table: table))

    def stored(self):
        return self.run(self.database.read(tables.load, TABLE))

    def request(self, user=None):
        user = user or self.table.seats.gms[0]
        return Request(next(self.requests), Actor(user, f"User {user}", 1, (1,)))

    def attempt(self, change):
        """The outcome, or None after checking that the refusal changed nothing."""
        before = self.table
        try:
            return self.run(change)
        except Refusal:
            assert self.table == before == self.stored()
            return None

    def act(self, action, user=None):
        before, order = self.table, order_of(self.table)
        with patch.object(order, "tick", wraps=order.tick) as tick:
            outcome = self.attempt(self.service.act(self.request(user), action))
        if outcome is None:
            return
        after, last = self.table, self.run(self.database.read(tables.last_undoable, TABLE))
        if last and last.entry.number > before.seats.revision:
            self.earlier.append(before)
        else:
            assert undone_part(after) == undone_part(before)
        self.just_undone &= after.seats.status != "open"
        assert after.clock.now >= before.clock.now
        # A short stun can begin and run out within one action, and rightly costs a turn.
        segments = [call.args[0].start for call in tick.call_args_list]
        stopped = {
            who.id for at in segments for who in at.combatants.values() if who not in able(at)
        }
        self.assert_nobody_skipped(before, after, stopped)
        self.the_wheel_waits_for_someone()

    @staticmethod
    def assert_nobody_skipped(before, after, stopped):
        """Whoever could have declared on a segment that has gone by has done so."""
        for who in able(after):
            was = before.combatants.get(who.id)
            if (
                who.id not in stopped
                and was in able(before)
                and was.turn
                and not order_of(before).is_passing(before, was)
            ):
                gone_by = max(was.turn.at, before.clock.now) < after.clock.now
                interrupted = was.turn.plan and who.turn and not who.turn.plan
                if after.clock.round:  # Their place may come later in the round.
                    gone_by = (
                        was.turn.at < after.clock.now and before.clock.round < after.clock.round
                    )
                    # Whoever lost a turn and then shook off its cause waits with the same `turn`.
                    length = after.setup.rules[ROUND_SEGMENTS]
                    this_round = was.turn.at // length == after.clock.now // length
                    gone_by &= not (this_round and who.turn.began >= after.clock.place)
                assert not gone_by or interrupted or who.turn != was.turn

    def anyone(self, rng):
        names = [who.name for who in self.table.combatants.values()]
        units = [who.unit for who in self.table.combatants.values() if who.unit]
        return rng.choice([*names, *dict.fromkeys(units), "Nobody"])

    @initialize(rng=choices, base=st.sampled_from(["classic", "d20", "fifth"]), wheel=st.booleans())
    def begin(self, rng, base, wheel):
        dice = random.Random(rng.random())
        self.service = Service(self.database, lambda sides: dice.randint(1, sides))
        self.run(self.service.start(self.request(GM), Start(base=base)))
        self.act(SetRules(changes={"wheel": wheel}))
        if rng.random() < 0.3:
            self.act(NewMap(width=7, height=7))
        for player in (ANN, BOB, None, None):
            self.enlist(rng, player)
        self.act(Initiative(surprised=rng.choice(["", "", "roll"])))

    def enlist(self, rng, player):
        recruit = Recruit(
            name=f"Fighter {next(self.names):03}",
            sheet=Sheet.model_validate(rng.choice(SHEETS) | {"abilities": ABILITIES}),
            player=player,
            count=rng.choice([1, 1, 3]),
            block=rng.choice(["", "", f"Band {player}"]),
            staged=rng.random() < 0.1,
        )
        self.act(Add(recruits=(recruit,)))
        if self.table.grid:
            self.act(Place(who=role(recruit.name), to=any_square(rng)))

    @rule(rng=choices)
    def join(self, rng):
        if rng.random() < 0.3:
            name = f"Giant {next(self.names):03}"
            self.act(CreateBehemoth(name=name, size="huge", type="beast", hit_dice=4))
            assert name in [who.name for who in self.table.combatants.values()]
        else:
            self.enlist(rng, rng.choice([ANN, BOB, None, None]))
        self.play(rng)

    @rule(rng=choices)
    def leave(self, rng):
        name = self.anyone(rng)
        self.act(rng.choice([Remove(name=name), Conceal(name=name, staged=True)]))
        self.play(rng)

    def deed(self, rng, call):
        foe = Role(ids=rng.choice(call.targets).ids) if call.targets else role("Nobody")
        at = {"targets": (foe,)}
        return rng.choice(
            [
                *[Attack(**at), Again()] * 4,
                *[ShoveAttack(**at, shove=rng.choice(["back", "down"]))] * 2,
                Attack(targets=(foe, role(self.anyone(rng))), cleave=rng.random() < 0.5),
                Attack(**at, count=1),
                Attack(**at, move=20, charge=rng.random() < 0.5),
                Attack(**at, weapon=rng.choice(["sling", "unarmed"])),
                *(Knockback(**at), StrikeGuard(**at), Slam(), Sweep(), ClimbBehemoth(host=foe)),
                *(Deed(sort="spell", lasts=1), Walk(feet=10), Wait(), Wait(segments=3)),
                *[UseAbility(ability=rng.choice(ABILITIES)["name"], targets=foe)] * 3,
                UseAbility(ability=rng.choice(["fireball", "breath"]), at=any_square(rng)),
                *(Recover(what="stand"), Recover(what="pick up"), Move(to=any_square(rng))),
            ]
        )

    def answer(self, rng, asked):
        question, where = asked.question, {"ticket": asked.ticket, "index": asked.index}
        if rng.random() < 0.1:
            self.act(Hurry(ticket=asked.ticket, how=rng.choice(["random", "cancel", "nudge"])))
            return
        if question.kind == "choice":
            reply = GiveAnswer(**where, value=rng.choice(question.options).value)
        elif question.kind == "ruling":
            roll = rng.choice(roll_choices(self.table.setup.base))
            form = {
                "needs": "10" if roll.has_difficulty else "",
                "for": str(rng.choice(list(self.table.combatants))),
                "damage": rng.choice(["", "2d6"]),
                "condition": rng.choice(["", "prone", "stunned 1"]),
                "move": rng.choice(["", "push 10", "flight 20"]),
            }
            reply = GiveAnswer(**where, value=rng.choice([roll.key, roll.key, "refuse"]), form=form)
        elif question.kind == "ticks":
            reply = GiveAnswer(
                **where, typed=rng.choice(["all", "none", question.options[0].label])
            )
        else:
            lines = " ".join(rng.choices(["high", "low", "left", "right"], k=question.count))
            reply = GiveAnswer(**where, typed=lines if question.secret else "10")
        self.act(reply, asked.user)

    @rule(rng=choices)
    def play(self, rng):
        """A few people take their turns or give their answers."""
        for _ in range(rng.randrange(8)):
            table = self.table
            if table.seats.status == "paused":
                self.act(Resume())
            elif asked := list(open_questions(table)):
                self.answer(rng, rng.choice(asked))
            elif tokens := list(turns.calls(table)):
                call = turns.see_call(table, rng.choice(tokens))
                action = self.deed(rng, call).but(who=Role(ids=call.ids), turn=call.token)
                self.act(action, call.user)
            else:
                self.act(Next() if table.clock.running else Initiative())

    @rule(rng=choices)
    def meddle(self, rng):
        """Anything else, mostly by the GM."""
        name, segment = self.anyone(rng), self.table.clock.now + rng.randrange(-1, 4)
        condition = {"name": name, "condition": rng.choice(CONDITIONS)}
        actions = [
            *[SetCondition(**condition, segments=rng.choice([None, 2, 7]))] * 3,
            SetCondition(**condition, clear=True),
            Attack(who=role(self.anyone(rng)), targets=(role(name),), now=True),
            Wound(target=role(name), damage="3d10"),
            CrowdSave(caught=role(name), needs=12, damage="2d6", condition="prone"),
            Heal(target=role(name), amount="30"),
            SetGuard(name=name, plan=rng.choice(["random", "ask", "high low"])),
            SetGuard(name=name, give_ground=2),
            SetRules(changes={rng.choice(SWITCHES): rng.random() < 0.5}),
            Assign(name=name, player=rng.choice([ANN, BOB, None])),
            SeatGm(how="hand over", user=rng.choice([GM, OTHER_GM]), user_name="A GM"),
            Initiative(name=name, segment=max(0, segment)),
            *(Initiative(stop=True), Conceal(name=name), Abort(name=name), Next(), Pause()),
            *(CheckMorale(name=name), SetRules(changes={"wheel": rng.random() < 0.5})),
        ]
        for action in rng.sample(actions, 2):
            self.act(action, rng.choice([None] * 5 + [ANN]))

    @rule(depth=st.integers(1, 3))
    def undo(self, depth):
        for _ in range(depth):
            outcome = self.attempt(self.service.undo(self.request()))
            assert bool(outcome) == bool(self.earlier)
            if outcome:
                assert undone_part(self.table) == undone_part(self.earlier.pop())
                self.just_undone = True

    @rule(rng=choices)
    def fix(self, rng):
        self.play(rng)
        last = self.run(self.database.read(tables.last_undoable, TABLE))
        if not (last and last.entry.rolls):
            return
        before, numbers = self.table, self.run(self.service.fixable(self.request()))
        what = rng.choice(list(numbers)[: len(last.entry.rolls)])
        value = rng.choice(["1", "3", "20"])
        preview = self.attempt(self.service.preview_fix(self.request(), what, value))
        assert undone_part(self.table) == undone_part(before)
        if preview:
            self.run(self.service.apply_fix(self.request(), preview.ticket))
            _, entry = self.run(self.service.details(self.request(), self.table.seats.revision))
            said = [card.headline for card in entry.cards]
            said += [f"{a}: {b}" if a else b for card in entry.cards for a, b in card.lines]
            shown = [text for label, text in preview.private[0].lines if label == "Becomes"]
            # A typed number that changes no card yet is shown by itself.
            assert set(shown) <= set(said) or shown == [f"{what} {value}"]

    @rule()
    def reload(self):
        before, self.service = self.table, Service(self.database, self.service.draw)
        assert self.table == before

    @invariant()
    def the_wheel_waits_for_someone(self):
        table = self.table
        see_table(table, EVERYONE)
        assert all(job.unanswered for job in table.pending.values())
        if not table.clock.running:
            return
        for who in able(table):
            assert who.turn and (not who.turn.plan or who.turn.at > table.clock.now)
        # Undo can go back to a moment in a pause, from which /next carries on.
        if able(table) and table.seats.status == "open" and not self.just_undone:
            assert turns.calls(table) or is_held(table)


TestFights = Fights.TestCase
TestFights.settings = settings(
    max_examples=int(os.environ.get("FIGHTS", "20")),
    stateful_step_count=30,
    phases=[Phase.generate],  # Shrinking a fight takes minutes.
)
