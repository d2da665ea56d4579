"""The GM changes conditions and places tokens between choosing an action and its landing.

With no Discord, it plays far more of such moves than the monkey's commands come to.
"""

import random
from contextlib import suppress
from itertools import count

import pytest

from bot.core.actions.answers import GiveAnswer, Hurry
from bot.core.actions.combatants.roster import Add, Recruit
from bot.core.actions.combatants.set_condition import SetCondition
from bot.core.actions.encounters.lifecycle import Start
from bot.core.actions.encounters.settings import SetRules
from bot.core.actions.maps import Build, NewMap
from bot.core.actions.roles import role
from bot.core.auto.orders import SetOrders, groups_up
from bot.core.errors import Refusal
from bot.core.fight.stats import Stats
from bot.core.rulesets.behemoths.area_attacks import Slam, Sweep
from bot.core.rulesets.behemoths.climbing import ClimbBehemoth
from bot.core.rulesets.behemoths.making import CreateBehemoth
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.shoves.actions import ShoveAttack
from bot.core.state.people import Actor
from bot.core.systems.exalted.actions.choosing import blow_from
from bot.core.systems.exalted.actions.order import RollOrder
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.acts import Deed, Recover
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.move import Move, Place
from bot.core.systems.hit_points.timing import Initiative, Next
from bot.core.views.prompts import open_questions
from bot.service import Request, Service
from bot.storage.database import Database
from tests.arena import ANN, BOB, GM
from tests.core.spells import CURE, FIREBALL, MISSILE
from tests.monkey.fixing_back import fix_and_fix_back
from tests.monkey.table import SEEDS

MOVES = 150
SQUARES = [f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 9)]
CONDITIONS = ("blinded", "nauseated", "silenced", "grappled", "fatigued", "stunned", "disarmed")
BREATH = {"name": "breath", "kind": "breath", "area": "cone 15", "damage": "1d4"}
ABILITIES = [each | {"uses": None} for each in (CURE, MISSILE, BREATH, FIREBALL | {"range": 20})]
ADVENTURER = {"max_hp": 300, "constitution": 40, "strength": 24, "attack": 9, "level": 3}
BRAWLER = {"strength_dots": 6, "dexterity_dots": 5, "brawl": 5, "stamina": 15, "endurance": 5}


class Meddler:
    def __init__(self, database, seed):
        self.random, self.requests = random.Random(seed), count(1000)
        dice = random.Random(seed)
        self.service = Service(database, lambda sides: dice.randint(1, sides))
        self.played, self.fixes = [], 0

    def request(self, user=GM):
        return Request(next(self.requests), Actor(user, f"User {user}", 1, (1,)))

    async def table(self):
        return await self.service.peek(1000, lambda table: table)

    async def do(self, action, user=GM):
        await self.service.act(self.request(user), action)
        self.played.append(repr(action.order(Actor(user))))

    async def fix(self, what, value):
        preview = await self.service.preview_fix(self.request(), what, value)
        await self.service.apply_fix(self.request(), preview.ticket)

    async def begin(self, base, wheel):
        self.exalted = base == "exalted"
        await self.service.start(self.request(), Start(base=base))
        await self.do(NewMap(width=8, height=8))
        await self.do(Build(what="ledge", at="G1:H3", drop=40))
        numbers = BRAWLER
        if not self.exalted:
            await self.do(SetRules(changes={"wheel": wheel}))
            numbers = ADVENTURER | {"weapons": "sword, sling, longspear", "abilities": ABILITIES}
            giant = {"size": "Huge", "type": "beast", "hit_dice": 8, "numbers": {"max_hp": 300}}
            await self.do(CreateBehemoth(name="Grond", **giant))
            await self.do(Place(who=role("Grond"), to="C3"))
        cast = (("Kit", ANN, 1, "B3"), ("Bo", BOB, 1, "B4"), ("Orc", None, 2, "B5"))
        for name, player, many, square in cast:
            recruit = Recruit(name=name, player=player, count=many).with_numbers(numbers)
            await self.do(Add(recruits=(recruit,)))
            await self.do(Place(who=role(name), to=square))
        await self.do(RollOrder() if self.exalted else Initiative())

    async def step(self):
        table, draw, choose = await self.table(), self.random.random(), self.random.choice
        everyone = [*table.combatants.values()]
        up = [who for group in groups_up(table) for who in group]
        if draw < 0.25:
            await self.do(self.meddling(table, choose(everyone)))
        elif draw < 0.35:
            self.fixes += await fix_and_fix_back(
                self.service, self.request(), self.fix, self.random
            )
        elif draw < 0.45:  # If it is not their turn, this declares ahead.
            who = choose([each for each in everyone if each.player])
            await self.do(self.turn_of(who, everyone), who.player)
        elif asked := [*open_questions(table)]:
            await self.do(self.answer(choose(asked)))
        elif up and draw < 0.93:
            await self.do(self.turn_of(up[0], everyone), up[0].player or GM)
        else:
            await self.do(Next())

    def meddling(self, table, who):
        choose, draw = self.random.choice, self.random.random()
        if draw < 0.45:
            return Place(who=role(who.name), to=choose(SQUARES))
        if draw < 0.5:
            return SetOrders(do=choose(("auto", "ask", "ask")), name="Orc")
        if conditions := Stats(who, table.setup).conditions:
            return SetCondition(name=who.name, condition=choose(conditions), clear=True)
        return SetCondition(name=who.name, condition=choose(CONDITIONS), rounds=1)

    def answer(self, asked):
        if asked.question.kind != "choice":
            return Hurry(ticket=asked.ticket, how="random")
        value = self.random.choice(asked.question.options).value
        return GiveAnswer(ticket=asked.ticket, index=asked.index, value=value)

    def turn_of(self, who, everyone):
        choose, me = self.random.choice, role(who.name)
        foe = choose([each.unit or each.name for each in everyone if each.team != who.team])
        if self.exalted:
            moves = ("swing", "swing", "throw") if who.brawl_state.hold else ("grab", "attack")
            return choose([blow_from(choose(moves), who.name, foe)] * 5 + [Move(who=me, to="D4")])
        at = {"who": me, "targets": (role(foe),)}
        if who.effect("prone"):
            return Recover(who=me, what="stand")
        own = (Slam(who=me), Sweep(who=me)) if who.behemoth else [ClimbBehemoth(who=me)] * 3
        return choose(
            [
                *own,
                *(Attack(**at), Attack(**at, weapon="sling"), Attack(**at, weapon="longspear")),
                *(Attack(**at, charge=True), Knockback(**at), ShoveAttack(**at, shove="down")),
                UseAbility(who=me, ability=choose(ABILITIES)["name"], targets=role(foe)),
                UseAbility(who=me, ability=choose(("fireball", "breath")), at=choose(SQUARES)),
                Move(who=me, to=choose(SQUARES), running=self.random.random() < 0.3),
                Deed(who=me, sort="spell", lasts=1),
            ]
        )


@pytest.mark.parametrize(
    ("base", "wheel"), [("classic", True), ("d20", True), ("classic", False), ("exalted", None)]
)
@pytest.mark.parametrize("seed", SEEDS)
async def test_what_lands_is_still_possible(tmp_path, referee, base, wheel, seed):
    database = await Database.open(tmp_path / "fight.sqlite3")
    try:
        await database.execute("PRAGMA synchronous = OFF")
        meddler = Meddler(database, f"{base} {wheel} {seed}")
        await meddler.begin(base, wheel)
        for _ in range(MOVES):
            with suppress(Refusal):
                await meddler.step()
            assert not referee.faults, "\n".join(meddler.played[-12:])
    finally:
        await database.close()
    assert referee.seen and meddler.fixes
