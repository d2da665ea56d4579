"""`/initiative` and `/next`."""

from typing import ClassVar

from pydantic import Field

from bot.core.actions.base import Action
from bot.core.actions.roles import find
from bot.core.dice import ONE_DIE, Labels
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.narrate.notices import Notice
from bot.core.state.names import group_name, sentence
from bot.core.systems.hit_points import events as e
from bot.core.systems.hit_points.acts import let_pass
from bot.core.systems.hit_points.surprise import start_with_surprise
from bot.core.turns.current import order_of, start_order, stop_order
from bot.core.turns.order import is_held
from bot.core.views.queries import deadline

MAX_AHEAD = 1000


class Initiative(Action):
    kind = "initiative"
    bases = HIT_POINT_BASES
    labels: ClassVar[Labels] = {"initiative": ONE_DIE, "surprise": ONE_DIE}

    stop: bool = False
    name: str = ""
    segment: int | None = Field(default=None, ge=0, le=1_000_000)
    """With `name`: set their time by hand."""
    surprised: str = ""
    """Sides or names, or `roll`."""

    def prepare(self, fight: Fight) -> Action:
        unlabelled = self.rolled.strip()[:1].isdigit()
        return self.but(rolled=f"initiative {self.rolled}") if unlabelled else self

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("run initiative")
        by_hand = bool(self.name) or self.segment is not None
        if not fight.table.clock.running:
            if self.stop or by_hand:
                raise Refusal("No turn order is running. Start one with a plain /initiative.")
            if not fight.present():
                raise Refusal("Nobody is here yet. Add someone with /combatant add.")
            if self.surprised:
                start_with_surprise(fight, self.surprised)
            else:
                start_order(fight)
        elif self.surprised:
            raise Refusal("Surprise comes as a fight begins. Now, set it with /condition.")
        elif self.stop:
            stop_order(fight)
            fight.emit(e.OrderStopped(order_of(fight.table).winds_up))
        elif by_hand:
            self._set_time(fight)
        else:
            raise Refusal("Initiative is rolled already, and latecomers are seated as they join.")

    def _give_turn(self, fight: Fight) -> None:
        if not self.name or self.segment is not None:
            raise Refusal("Rounds have no segments. Name a combatant alone, to give it a turn.")
        members = find(fight, self.name)
        for who in members:
            order_of(fight.table).call_up(fight, who, fight.now)
        fight.emit(Notice(sentence(members, "is up now")))

    def _set_time(self, fight: Fight) -> None:
        if fight.table.clock.round:
            self._give_turn(fight)
            return
        if not self.name or self.segment is None:
            raise Refusal("Give both a combatant and a segment.")
        if self.segment > fight.now + MAX_AHEAD:
            raise Refusal(f"A time can be set {MAX_AHEAD:,} segments ahead at most.")
        members = find(fight, self.name)
        for who in members:
            if self.segment < fight.now:
                raise Refusal(f"It is segment {fight.now}, and time only runs backward by /undo.")
            if not (who.turn and who.turn.plan):
                order_of(fight.table).call_up(fight, who, self.segment)
            elif self.segment > fight.now:
                fight.update(who.id, turn=who.turn.but(at=self.segment))
            else:
                raise Refusal(
                    f"{who.name} is winding up, and this segment's blows have landed. "
                    "Give a later one, or drop the action with /act abort."
                )
        fight.emit(e.TimeSet(members, deadline(fight.table, self.segment)))


class Next(Action):
    """Move on without those who are up. They are asked again when the next thing happens."""

    kind = "next"
    bases = HIT_POINT_BASES

    def resolve(self, fight: Fight) -> None:
        if not fight.table.clock.running:
            raise Refusal("No turn order is running. The GM starts one with /initiative.")
        if is_held(fight.table):
            self._pass_offers(fight)
            return
        up = [who for group in order_of(fight.table).up_groups(fight.table) for who in group]
        if not (passing := [who for who in up if fight.user.controls(who)]):
            raise Refusal(
                f"We are waiting for {group_name(up)}. Only the GM can move on without them."
                if up
                else "Nobody is able to act. Heal or add someone, or use /encounter end."
            )
        let_pass(fight, passing)

    def _pass_offers(self, fight: Fight) -> None:
        pending = fight.table.pending
        if any(job.holds_wheel and not job.optional for job in pending.values()):
            raise Refusal("A blow is waiting for an answer. Nudge, pick or cancel with /waiting.")
        fight.user.require_gm("move on while something is on offer")
        fight.table = fight.table.but(
            pending={key: job for key, job in pending.items() if not job.optional}
        )
        fight.emit(Notice("The moment passes"))
