"""Actions that take time: wound up on a running wheel, and otherwise done at once."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, Self

from pydantic import Field

from bot.core.actions.base import Action
from bot.core.actions.roles import Role, ids_of, own
from bot.core.effects import conditions as c
from bot.core.errors import NotUp, Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.fight.reruns import opening_stats
from bot.core.resolve.damage import EXACT, Damage, deal
from bot.core.resolve.landing import lost_caption, those_still_able
from bot.core.state.combatant import Combatant
from bot.core.state.names import sentence
from bot.core.systems.hit_points.events import ActedOutOfTurn, Exerted, LandedAnyway, WoundUp
from bot.core.turns import rounds, wheel
from bot.core.turns.current import order_of
from bot.core.turns.order import Movement, is_held
from bot.core.views import turns
from bot.core.views.queries import time_left


class TurnAction(Action):
    bases = HIT_POINT_BASES
    strenuous: ClassVar[bool] = True
    """More than moving: the nauseated cannot, and it costs the disabled a hit point."""
    repeatable: ClassVar[bool] = True
    """It is offered as "same again" afterwards."""
    stand_in: ClassVar[str] = ""
    """What to call the actor if it can work from numbers alone."""

    who: Role = Role()
    count: int | None = Field(default=None, ge=1)
    now: bool = False
    """The GM acts out of turn, at no cost in time."""
    turn: str = ""
    """The token of the call that was answered, so that a double tap counts once."""
    timed: bool = False
    """Set by `prepare`: it goes on the wheel."""
    in_round: bool = False
    """Set by `prepare`: it is their turn in an ordinary round."""
    as_bonus: bool = False
    """Set by `prepare`: it is a bonus action, done at once, which leaves them their turn."""

    @property
    def takes_turn(self) -> bool:
        return self.timed or self.in_round

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        """The rest of `prepare`, once it is known who acts."""
        return self

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        raise NotImplementedError

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        """What everyone sees being wound up: `long sword at Ogre`."""
        raise NotImplementedError

    def deed(self, fight: Fight, members: Sequence[Combatant]) -> str:
        """The intent as the words after `starts to`: `attack Ogre with the long sword`."""
        return self.intent(fight, members)

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        raise NotImplementedError

    def movement(self, fight: Fight, members: Sequence[Combatant]) -> Movement:
        return Movement()

    def ready(self, fight: Fight, members: Sequence[Combatant]) -> None:
        """Whatever changes as soon as it is declared."""

    def again(self) -> Self:
        """What "same again" does after this."""
        return self.but(rolled="")

    def caption(self, fight: Fight) -> str:
        members = [fight.get(who) for who in self.who.cast(fight)]
        return self.intent(fight, members) if members else ""

    def caption_if_lost(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return lost_caption(fight, members)

    def require_turn(self, fight: Fight) -> None:
        if self.turn and self.turn not in turns.calls(fight.table):
            raise Refusal(turns.OVER)

    def lands_on(self, fight: Fight, members: Sequence[Combatant]) -> int | None:
        """The segment, if it goes on the wheel."""
        if not self.timed:
            return None
        speed = self.speed(fight, members) + self._lost_time(fight, members)
        return wheel.landing_segment(fight, members, speed)

    def _lost_time(self, fight: Fight, members: Sequence[Combatant]) -> int:
        """Whoever has lost an attack spends its time before making the next."""
        if self.purpose() != "attack":
            return 0
        losers = [who for who in members if who.effect(c.ATTACK_LOST)]
        return max(fight.stats(who.id).weapon().speed for who in losers) if losers else 0

    def prepare(self, fight: Fight) -> Action:
        self.require_turn(fight)
        who = self.bound_actor(fight)
        members = [fight.get(each) for each in who.cast(fight, self.stand_in)]
        up = False
        if who.named:
            members, up = self._those_acting(fight, members)
            who = who.but(ids=ids_of(members))
        winds_up = order_of(fight.table).winds_up
        action = self.but(who=who, timed=up and winds_up, in_round=up and not winds_up, turn="")
        action = action.check(fight, members)
        if charmed := [who for who in members if action._turns_on_charmer(fight, who)]:
            raise Refusal(
                f"{sentence(charmed, 'is')} charmed, and can't harm the charmer. "
                "Choose another target, or ask the GM to lift the charm."
            )
        if action.in_round:
            rounds.require_time(fight, members, action.movement(fight, members))
        return action

    def bound_actor(self, fight: Fight) -> Role:
        """Whoever was named, or else the default."""
        return self.who.bound(fight) if self.who.named else self.default_actor(fight)

    def default_actor(self, fight: Fight) -> Role:
        """Whoever of the user's is up, or their only combatant."""
        player = None if fight.user.is_gm else fight.actor.id
        up = order_of(fight.table).up_groups(fight.table)
        groups = [group for group in up if group[0].player in (player, fight.actor.id)]
        mine = groups[0] if groups else own(fight)
        if len({who.initiative_group for who in mine}) != 1:
            hint = (
                "" if mine or fight.user.is_gm else " You have none here: /combatant add or /join."
            )
            raise Refusal(f"Name the combatant who acts.{hint}")
        return self.who.but(ids=ids_of(mine)).bound(fight)

    def _those_acting(self, fight: Fight, members: list[Combatant]) -> tuple[list[Combatant], bool]:
        if not members:
            raise Refusal("They are no longer in the encounter.")
        for who in members:
            fight.user.require_control(who)
        if self.now:
            fight.user.require_gm("act out of turn")
        able = [who for who in members if not self.hindrance(fight, who)]
        if not able:
            raise Refusal(
                f"{sentence(members, 'is')} {self.hindrance(fight, members[0])} "
                "and can't do that. The GM can change it with /condition or /combatant edit."
            )
        order = order_of(fight.table)
        up = [] if self.now else [who for who in able if order.is_up(fight.table, who)]
        if fight.table.clock.running and not up and not fight.user.is_gm:
            raise NotUp(not_up(fight, able[0]), ids_of(able))
        if not (up or self.now) and self.purpose() == "attack":
            _require_unoccupied(fight, able)
        free = [who for who in up if not order.hindrance(who, self.purpose())]
        if up and not free:
            raise Refusal(order.hindrance(up[0], self.purpose()))
        acting = free or able
        if self.count and self.count > len(acting):
            raise Refusal(f"Only {len(acting)} of them can act now. Give a lower count.")
        return acting[: self.count], bool(up)

    def hindrance(self, fight: Fight, who: Combatant) -> str:
        """What they are, that keeps them from choosing this. Empty if nothing does."""
        stats = opening_stats(fight, who.id)
        if self.purpose() == "spell":
            return stats.prevented("act", "attack", "cast")
        return stats.prevented("act", "attack") if self.strenuous else stats.prevented("act")

    def lapse(self, fight: Fight, who: Combatant) -> str:
        """As `hindrance`, when it lands. A subclass adds what its `check` needed and may be lost.

        Everyone is told, so it may depend on no hidden number.
        """
        return c.CHARMED if self._turns_on_charmer(fight, who) else self.hindrance(fight, who)

    def _turns_on_charmer(self, fight: Fight, who: Combatant) -> bool:
        charm = who.effect(c.CHARMED)
        if not (charm and charm.source and charm.source in self.aimed_at()):
            return False
        return fight.is_present(charm.source) and fight.get(charm.source).team != who.team

    def resolve(self, fight: Fight) -> None:
        ids = self.who.cast(fight, self.stand_in)
        if fight.job.landing:
            ids = tuple(who for who in ids if who in fight.job.landing)
        members = [fight.get(who) for who in ids]
        if not members:
            raise Refusal("Nobody is left to do it.")
        if self.timed and not fight.job.landing:
            self._wind_up(fight, members)
            return
        members = those_still_able(
            fight, members, partial(self.lapse, fight), partial(self.caption_if_lost, fight)
        )
        if not members:
            return
        spent = [
            who.id
            for who in members
            if self.strenuous and c.DISABLED in opening_stats(fight, who.id).conditions
        ]
        if self.in_round:
            self._spend_turn(fight, members)
        stopped = [who for who in members if _was_just_stopped(fight, who.id)]
        if stopped and fight.job.landing:
            fight.emit(LandedAnyway(stopped))
        self.land(fight, members)
        for who in spent:
            fight.emit(Exerted(fight.get(who)))
            deal(fight, Damage(who, 1, EXACT))
        if (
            fight.table.clock.running
            and members[0].turn
            and not (self.in_round or self.as_bonus or fight.job.landing)
        ):
            fight.emit(ActedOutOfTurn(order_of(fight.table).winds_up))

    def _spend_turn(self, fight: Fight, members: list[Combatant]) -> None:
        # If it has to wait for an answer, nobody else acts meanwhile.
        fight.job = fight.job.but(holds_wheel=True)
        plan = self.as_plan(fight.new_id(), self.intent(fight, members), fight.job.order)
        rounds.spend_turn(fight, members, plan, self.movement(fight, members))
        for who in members if self.repeatable else ():
            fight.update(who.id, last_plan=plan)

    def _wind_up(self, fight: Fight, members: list[Combatant]) -> None:
        speed, text = self.speed(fight, members), self.intent(fight, members)
        lost = self._lost_time(fight, members)
        lands = wheel.landing_segment(fight, members, speed + lost)
        plan = self.as_plan(fight.new_id(), text, fight.job.order)
        wheel.declare(fight, members, lands, plan, self.repeatable)
        for who in members if lost else ():
            fight.lift(who.id, c.ATTACK_LOST)
        self.ready(fight, members)
        fight.emit(WoundUp(members, self.deed(fight, members), fight.now, speed, lands, lost))
        fight.reply.discreet |= bool(self.rolled)
        fight.dice.entries.clear()  # They are read again when it lands.


def _require_unoccupied(fight: Fight, members: Sequence[Combatant]) -> None:
    """An attack that the GM sends twice must not land as an extra one."""
    busy = [who for who in members if who.turn and who.turn.plan]
    if fight.table.clock.round:
        busy = [who for who in members if who.turn]
    if busy or is_held(fight.table):
        raise Refusal(f"{not_up(fight, (busy or members)[0])} For an extra attack, add now:True.")


def not_up(fight: Fight, who: Combatant) -> str:
    if is_held(fight.table):
        return "The last blows are not settled yet. Someone still has to answer: see /waiting."
    turn = who.turn
    if turn and turn.plan:
        left = time_left(fight.table, turn.at)
        return f"{who.name} is busy for another {left}. To drop that, use /act abort."
    if order_of(fight.table).is_passing(fight.table, who):
        return f"{who.name} is waiting for the next thing to happen. To act now, use /act abort."
    if turn and fight.table.clock.round:
        when = (
            f"in {time_left(fight.table, turn.at)}" if turn.at > fight.now else "later this round"
        )
        return f"{who.name} is up {when}. The GM can act out of turn."
    wait = time_left(fight.table, turn.at) if turn else "moment"
    return f"{who.name} is not up for another {wait}. The GM can act out of turn."


def _was_just_stopped(fight: Fight, who: int) -> bool:
    """A segment sooner, it would have cost them their action."""
    stats = fight.stats(who)
    if c.PRONE in stats.conditions and c.PRONE not in opening_stats(fight, who).conditions:
        return True
    return not stats.can_act
