"""`/strike-guard` and `/guard`."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from bot.core.actions.base import AnywhereAction, BookkeepingAction
from bot.core.actions.roles import Role, find_own
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight, require_module
from bot.core.rulesets.guards import turn_picks
from bot.core.rulesets.guards.arithmetic import guards_held
from bot.core.rulesets.guards.choosing import picks_lines
from bot.core.rulesets.guards.events import PlanSet
from bot.core.rulesets.guards.switches import RULES
from bot.core.state.combatant import Combatant, PickHabit
from bot.core.state.picks import read_picks
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.events import GroundOffered
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.words import fold

USUAL = ("usual", "clear", "off", "none")
"""The words that drop a plan."""


class StrikeGuard(Attack):
    """An attack in which both sides are asked for their picks, the weakest too."""

    kind = "strike-guard"
    statuses = AnywhereAction.statuses
    formal = True
    stand_in = "Attacker"

    def default_actor(self, fight: Fight) -> Role:
        if not any(role.named for role in self.targets):
            return self.who.but(alias=fight.actor.name, player=fight.actor.id)
        return TurnAction.default_actor(self, fight)  # Never a stand-in: it could not pick.

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        require_module(fight, RULES.module)
        if not all(role.named or role.player for role in self.targets):
            raise Refusal("Name an opponent for a duel, or a defender in the encounter.")
        if any(role.player == fight.actor.id for role in self.targets):
            raise Refusal("A duel needs two people. Name someone else as your opponent.")
        unjudged = members[0].stand_in and "attack" not in self.who.numbers
        if unjudged and any("ac" in role.numbers for role in self.targets):
            raise Refusal("To judge a strike against ac, give attack too: its bonus, or 0.")
        if not self.arm(fight, members[0], members).melee:
            raise Refusal("Strikes and guards are for melee. Name a melee weapon, or use /attack.")
        return super().check(fight, members)


class SetGuard(BookkeepingAction):
    """A standing secret plan. Only its author ever sees the card."""

    kind = "guard"

    name: str = ""
    plan: str = ""
    strikes: str = ""
    feint: bool | None = None
    give_ground: int | None = Field(default=None, ge=0, le=20)

    def resolve(self, fight: Fight) -> None:
        members = find_own(fight, self.name, "plan for")
        fight.reply.audience = "actor"
        if self.give_ground:
            fight.propose(GroundOffered())
        guards = _habit(self.plan)
        if isinstance(guards, tuple) and any(pick.feint for pick in guards):
            raise Refusal("A guard has no feint. Put that in strikes.")
        strikes = _habit(self.strikes) or (guards if isinstance(guards, str) else None)
        usual_guards = fold(self.plan) in USUAL
        usual_strikes = fold(self.strikes or self.plan) in USUAL
        if "ask" in (guards, strikes) and any(who.unit for who in members):
            raise Refusal("A unit is never asked for picks. Give it a plan, or random.")
        for who in members:
            old = who.standing
            standing = old.but(
                guards=None if usual_guards else guards or old.guards,
                strikes=None if usual_strikes else strikes or old.strikes,
                feint=old.feint if self.feint is None else self.feint,
                give_ground=old.give_ground if self.give_ground is None else self.give_ground,
            )
            fight.update(who.id, standing=standing)
            turn_picks.drop_picks_made_by_plan(fight, fight.get(who.id))
        first = fight.stats(members[0].id)
        # A GM may set a player's plan, but is not shown the one that the player made.
        theirs, plan = first.who.player in (None, fight.actor.id), first.who.standing
        usual: PickHabit = None if picks_lines(first) else "random"
        if theirs:
            guards, strikes = plan.guards or usual, plan.strikes or usual
        shown = plan.but(guards=guards, strikes=strikes, feint=plan.feint if theirs else self.feint)
        fight.emit(PlanSet(members, shown, guards_held(first), theirs))


def _habit(typed: str) -> PickHabit:
    word = fold(typed)
    if word == "random":
        return "random"
    if word in ("ask", "ask me", "always"):
        return "ask"
    if word in USUAL:
        return None
    picks = read_picks(typed)
    if len(picks) > 8:
        raise Refusal("A plan holds 8 picks at most.")
    return picks or None
