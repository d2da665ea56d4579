"""What all the actions that take an Exalted turn share."""

from math import inf
from typing import ClassVar, Self

from pydantic import Field

from bot.core.actions.base import Action
from bot.core.actions.roles import Role, ids_of, own
from bot.core.dice import parse_rolled
from bot.core.effects import conditions as c
from bot.core.errors import NotUp, Refusal
from bot.core.fight.fight import Fight
from bot.core.resolve.landing import those_still_able
from bot.core.rules.checks import Base, Modifiers, modifiers
from bot.core.space import positions
from bot.core.state import names
from bot.core.state.combatant import Combatant
from bot.core.state.exalted import MAX_BONUS
from bot.core.state.grid import FEET
from bot.core.state.names import group_name
from bot.core.systems.exalted import pools, upkeep
from bot.core.systems.exalted.fighter import Fighter
from bot.core.systems.exalted.holds import fighter
from bot.core.systems.exalted.rolling import POOL_LABELS
from bot.core.systems.exalted.turn_order import call_token, those_up
from bot.core.systems.exalted.words import pool_text
from bot.core.views.turns import OVER

NOT_EXALTED = (
    "That is for an Exalted fight. Begin one with /encounter start base:exalted, "
    "or give /brawl swing or throw numbers in place of names."
)


def require_current_call(fight: Fight, token: str) -> None:
    """Refuse a button of an earlier turn. A typed command has no token."""
    if token and token != call_token(fight.table):
        raise Refusal(OVER)


class PoolAction(Action):
    labels = POOL_LABELS

    stunt: int = Field(default=0, ge=0, le=pools.MAX_STUNT)
    bonus: int = Field(default=0, ge=-MAX_BONUS, le=MAX_BONUS)
    preview: bool = False
    """Show the pool in private, and roll nothing."""

    @property
    def extras(self) -> Modifiers:
        return modifiers((self.stunt, "stunt"), (self.bonus, "bonus"))

    def check_faces(self) -> None:
        """Now, since a roll that comes after a question can no longer be refused."""
        for entry in parse_rolled(self.rolled, self.labels):
            if wrong := [face for face in entry.values if not 1 <= face <= pools.SIDES]:
                raise Refusal(
                    f"{entry.label} {wrong[0]} is impossible: a d10 shows 1–10. "
                    f"Give each face, as in {entry.label} 7 10 3."
                )


def require_dice(pool: Modifiers) -> None:
    if not pools.size(pool):
        raise Refusal(f"That leaves {pool_text(pool)}. It takes a stunt or a Charm to try it.")


def require_exalted(fight: Fight) -> None:
    if fight.base is not Base.EXALTED:
        raise Refusal(NOT_EXALTED)


def require_settled(fight: Fight, members: list[Combatant]) -> None:
    for job in fight.table.pending.values():
        concerned = fight.table.brawl.turn or set(job.cast) & set(ids_of(members))
        if job.cast and concerned:
            raise Refusal("A blow is waiting for an answer. Settle or cancel it: see /waiting.")


def acting(fight: Fight, who: Role) -> list[Combatant]:
    """Those named; or else the user's who is up, or their only combatant."""
    require_exalted(fight)
    if not who.named:
        mine = [each for each in those_up(fight.table) if fight.user.controls(each)] or own(fight)
        if not names.are_one(mine):
            hint = "" if mine or fight.user.is_gm else " You have none here: /brawl add or /join."
            raise Refusal(f"Name the combatant who acts.{hint}")
        who = who.but(ids=ids_of(mine))
    members = [fight.get(each) for each in who.bound(fight).cast(fight)]
    if not members:
        raise Refusal("They are no longer in the encounter.")
    for each in members:
        fight.user.require_control(each)
    require_settled(fight, members)
    return members


class BrawlTurn(PoolAction):
    together: ClassVar[bool] = False
    """A unit does it all at once. Otherwise its next member does."""
    on_foot: ClassVar[bool] = True
    idle: ClassVar[bool] = False
    """It counts as rest, for someone with empty hands."""

    who: Role = Role()
    count: int | None = Field(default=None, ge=1)
    now: bool = False
    """The GM acts for them without using their turn."""
    turn: str = ""
    """The token of the call that was answered, so that a double tap counts once."""

    @property
    def takes_turn(self) -> bool:
        return not (self.now or self.preview)

    def hindrance(self, me: Fighter) -> str:
        """Why they can't, as the rest of a sentence about them."""
        if not me.can_act:
            state = min(me.conditions & c.CANNOT_ACT, default="out of sight")
            return f"is {state}. The GM can change that with /condition"
        if me.prone and self.on_foot:
            return "is off their feet, and must first get up with /brawl rise"
        return ""

    def lapse(self, fight: Fight, me: Fighter) -> str:
        """What they are, that stops it as it lands, which may be after a wait for a defence."""
        if not self.hindrance(me):
            return ""
        return min(me.conditions & {*c.CANNOT_ACT, c.PRONE}, default="no longer able to")

    def check(self, fight: Fight, members: list[Fighter]) -> Self:
        """The rest of `prepare`, once it is known who acts."""
        return self

    def act(self, fight: Fight, members: list[Fighter]) -> None:
        raise NotImplementedError

    def repeat(self, fight: Fight) -> str:
        """What "same again" would be called after this, if it can be done again."""
        return ""

    def caption(self, fight: Fight) -> str:
        return self.repeat(fight)

    def prepare(self, fight: Fight) -> Action:
        require_current_call(fight, self.turn)
        self.check_faces()
        if self.now:
            fight.user.require_gm("act out of turn")
        named = [fighter(fight, each.id) for each in acting(fight, self.who)]
        able = [each for each in named if not self.hindrance(each)]
        if not able:
            first = next((each for each in named if each.can_act), named[0])
            raise Refusal(f"{first.name} {self.hindrance(first)}.")
        up = those_up(fight.table)
        ready = [each for each in able if each.id in ids_of(up)]
        if fight.table.brawl.turn and not (ready or fight.user.is_gm or self.preview):
            now = f"It is the turn of {group_name(up)}" if up else "This turn is over"
            raise NotUp(f"{now}. Only the GM can act out of turn.", tuple(f.id for f in able))
        members = (ready or able)[: self.count if self.together else 1]
        who = self.who.but(name="", ids=tuple(each.id for each in members))
        return self.but(who=who, turn="").check(fight, members)

    def resolve(self, fight: Fight) -> None:
        present = [*map(fight.get, self.who.cast(fight))]
        if not present:
            raise Refusal("Nobody is left to do it.")
        able = those_still_able(
            fight,
            present,
            lambda who: self.lapse(fight, fighter(fight, who.id)),
            lambda _: self.kind.removeprefix("brawl "),
        )
        members = [fighter(fight, who.id) for who in able]
        if not members:
            return
        fit = [each.id for each in members if self.now or upkeep.begin_turn(fight, each.id)]
        if fit:
            self.act(fight, [fighter(fight, who) for who in fit])
        if not self.now:
            self._end_turns(fight, members, fit)

    def _end_turns(self, fight: Fight, members: list[Fighter], fit: list[int]) -> None:
        text = self.repeat(fight)
        plan = self.as_plan(0, text, fight.job.order) if text else None
        for each in members:
            spent = each.id not in fit
            carried = each.victim.id if each.victim and not spent else None
            upkeep.end_turn(fight, each.id, carried, idle=self.idle and not (spent or carried))
            fight.update(each.id, last_plan=plan)
        upkeep.move_on(fight, (each.id for each in members))


def out_of_reach(fight: Fight, me: Combatant, foe: Combatant, ranged: bool = False) -> str:
    """Where they are, if they can't get at the foe. Distance on the level does not limit melee."""
    grid = fight.table.grid
    if not positions.in_sight(fight, me, foe):
        return f"cut off from {foe.name}"
    if ranged or positions.rise(grid, me, foe) <= FEET:
        return ""
    up = positions.height(grid, me) - positions.height(grid, foe)
    return f"{abs(up)} ft {'above' if up > 0 else 'below'} {foe.name}"


def require_reach(fight: Fight, me: Combatant, foe: Combatant, ranged: bool = False) -> None:
    if not positions.in_sight(fight, me, foe):
        raise Refusal(f"Something solid is between {me.name} and {foe.name}.")
    if place := out_of_reach(fight, me, foe, ranged):
        raise Refusal(f"{me.name} is {place}, who is out of reach.")


def nearness(fight: Fight, me: Combatant, foe: Combatant) -> float:
    """Sorts a unit's members: the nearest first, and those off the map last."""
    feet = positions.feet_between(fight.table.grid, me, foe)
    return inf if feet is None else feet
