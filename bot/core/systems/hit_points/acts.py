"""`/act`: everything but attacks that a combatant can do with a turn."""

from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from pydantic import Field

from bot.core.actions.base import Action, load
from bot.core.actions.roles import Role, find_own
from bot.core.dice import Labels
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.reruns import opening_stats
from bot.core.resolve import approach
from bot.core.resolve.rulings import StuntTried
from bot.core.rules import initiative
from bot.core.space import positions
from bot.core.state.combatant import Combatant, Purpose
from bot.core.state.names import MAX_NAME, checked_name, checked_stunt
from bot.core.systems.hit_points import events as e
from bot.core.systems.hit_points.abilities.figures import is_on_sheet
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.stunts import RULING_LABELS, play_ruling
from bot.core.systems.hit_points.turn import TurnAction, not_up
from bot.core.turns.current import order_of
from bot.core.turns.order import Movement
from bot.core.views.queries import deadline
from bot.core.words import clip


class Deed(TurnAction):
    """A stunt, a spell, a mutation or anything else whose effect is the GM's to tell."""

    kind = "deed"
    labels: ClassVar[Labels] = RULING_LABELS

    sort: Literal["spell", "mutation", "other"] = "other"
    what: str = ""
    level: int = Field(default=1, ge=0, le=20)
    segments: int | None = Field(default=None, ge=1, le=1000)
    lasts: int | None = Field(default=None, ge=1, le=1000)
    """Rounds for which it stays on the tracker."""

    @property
    def is_stunt(self) -> bool:
        """It says what is tried, and nothing of what comes of it."""
        return self.sort == "other" and bool(self.what) and not self.lasts

    def prepare(self, fight: Fight) -> Action:
        """A spell or a mutation that is on the sheet is used as `/use` would."""
        if self.sort != "other" and self.what:
            who = self.bound_actor(fight)
            user = who.one(fight)
            if fight.user.controls(user) and is_on_sheet(user, self.what):
                if self.segments or self.lasts:
                    raise Refusal("That is on the sheet, which says how long it takes and lasts.")
                shared = self.model_dump(include=set(TurnAction.model_fields))
                return UseAbility(ability=self.what, **shared).prepare(fight)
        return super().prepare(fight)

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        if self.segments and self.segments < initiative.OTHER:
            fight.user.require_gm("allow an action that quick")
        if self.is_stunt:
            return self.but(what=checked_stunt(self.what))
        return self.but(what=checked_name(self.what, "An action") if self.what else "")

    def hindrance(self, fight: Fight, who: Combatant) -> str:
        """Whoever can act at all may try a stunt, such as breaking free."""
        if self.is_stunt:
            return opening_stats(fight, who.id).prevented("act")
        return super().hindrance(fight, who)

    def purpose(self) -> Purpose:
        return "spell" if self.sort == "spell" else "other"

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        by_sort = {"spell": initiative.spell_speed(self.level), "mutation": initiative.MUTATION}
        return self.segments or by_sort.get(self.sort, initiative.OTHER)

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        plain = {"spell": f"a level {self.level} spell", "mutation": "a mutation"}
        return clip(self.what, MAX_NAME) or plain.get(self.sort, "something else")

    def deed(self, fight: Fight, members: Sequence[Combatant]) -> str:
        what = self.intent(fight, members)
        if self.sort == "other":
            return f"try “{what}”" if self.what else "do something else"
        return f"{'cast' if self.sort == 'spell' else 'use'} {what}"

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        what = self.intent(fight, members)
        if self.is_stunt:
            fight.emit(StuntTried(members, self.what))
        else:
            fight.emit(e.DeedDone(members, self.sort, what))
        if self.is_stunt or (self.sort == "spell" and not self.lasts and fight.table.clock.running):
            play_ruling(fight, members[0])
        if self.lasts:
            for who in members:
                fight.impose(who.id, f"{what} active", fight.after_rounds(self.lasts))


class Walk(TurnAction):
    """So many feet, with no map."""

    kind = "walk"
    strenuous = False

    feet: int = Field(ge=1, le=10_000)
    running: bool = False

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        if any(who.square for who in members):
            raise Refusal("On the map, name a square with /move.")
        approach.check_movement(fight, members, (), self.feet, self.running)
        return self

    def lapse(self, fight: Fight, who: Combatant) -> str:
        return super().lapse(fight, who) or approach.cannot_go(fight, who, self.running)

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        return approach.segments_to_move(fight, members, self.feet, self.running)

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return f"{'run' if self.running else 'move'} {self.feet} ft"

    def movement(self, fight: Fight, members: Sequence[Combatant]) -> Movement:
        return Movement(self.feet, self.running, alone=True)

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        for who in members:
            positions.walk_to(fight, who.id, None)
        fight.emit(e.WalkedWithoutMap(members, self.feet, self.running))


class Recover(TurnAction):
    """Stand up, or pick up what was dropped."""

    kind = "recover"
    repeatable = False
    strenuous = False
    labels: ClassVar[Labels] = {"save": "d20"}

    what: Literal["stand", "pick up"]

    def _needs(self, who: Combatant) -> bool:
        names = (c.PRONE,) if self.what == "stand" else (c.DISARMED, c.SHIELD_LOST)
        return any(who.effect(name) for name in names)

    def hindrance(self, fight: Fight, who: Combatant) -> str:
        if not self._needs(who):
            return "not prone" if self.what == "stand" else "holding everything already"
        pinned = fight.stats(who.id).prevented("stand") if self.what == "stand" else ""
        return pinned or super().hindrance(fight, who)

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        return initiative.OTHER

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return "stand up" if self.what == "stand" else "pick up what was dropped"

    def caption_if_lost(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return self.intent(fight, members)

    def movement(self, fight: Fight, members: Sequence[Combatant]) -> Movement:
        """It takes the place of a move, or of the part of one that the game asks for getting up."""
        speed = min(fight.stats(who.id).speed for who in members)
        return Movement(
            fight.game.feet_to_stand(speed) if self.what == "stand" else speed, alone=True
        )

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        # A blow on the same segment may have felled them.
        members = [who for who in members if not fight.stats(who.id).out]
        if not members:
            return
        if self.what == "pick up":
            for who in members:
                fight.lift(who.id, c.DISARMED, c.SHIELD_LOST)
            fight.emit(e.PickedUp(members))
            return
        risen = [fight.get(who.id) for who in members if self._rises(fight, who)]
        fight.emit(e.TriedToStand(members, risen))

    def _rises(self, fight: Fight, who: Combatant) -> bool:
        if fight.stats(who.id).prevented("stand"):
            return False
        fight.lift(who.id, c.PRONE)
        if who.square:
            fight.update(
                who.id, square=positions.nearest_free(fight, who, who.square) or who.square
            )
        return True


class Wait(TurnAction):
    kind = "wait"
    strenuous = False

    segments: int | None = Field(default=None, ge=1, le=1000)
    """With None, until the next thing happens."""

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        if not self.takes_turn:
            running = fight.table.clock.running
            raise Refusal(not_up(fight, members[0]) if running else "Roll /initiative first.")
        return self

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return "wait"

    def resolve(self, fight: Fight) -> None:
        let_pass(fight, [fight.get(who) for who in self.who.ids], self.segments)


def let_pass(fight: Fight, members: Sequence[Combatant], segments: int | None = None) -> None:
    until = order_of(fight.table).postpone(fight, members, segments or 0)
    for who in members:
        fight.update(who.id, why_asked="")
    fight.emit(e.Waited(members, deadline(fight.table, until) if until else None))


class Again(TurnAction):
    """The same action as last time."""

    kind = "again"

    def prepare(self, fight: Fight) -> Action:
        self.require_turn(fight)
        who = self.bound_actor(fight)
        order = order_of(fight.table)
        up = (each for each in map(fight.get, who.cast(fight)) if order.is_up(fight.table, each))
        first = next(up, None) or who.one(fight)
        fight.user.require_control(first)
        last = load(first.last_plan.order) if first.last_plan else None
        repeat = last.again() if isinstance(last, TurnAction) and last.repeatable else None
        if repeat is None:
            raise Refusal(f"{first.name} has no earlier action to repeat.")
        return repeat.but(who=Role(ids=who.ids), count=None, rolled=self.rolled).prepare(fight)


class Abort(Action):
    """Drop what is being wound up. The time spent on it is lost."""

    kind = "abort"

    name: str = ""

    def resolve(self, fight: Fight) -> None:
        order = order_of(fight.table)
        busy = [
            who
            for who in find_own(fight, self.name, "act for")
            if who.turn and (who.turn.plan or order.is_passing(fight.table, who))
        ]
        if not busy:
            raise Refusal("Nothing is being wound up, so there is nothing to abort.")
        for who in busy:
            order.call_up(fight, who, fight.now)
        fight.emit(e.Aborted(busy))
