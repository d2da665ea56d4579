"""`/initiative` and `/next` in an `exalted` encounter."""

from typing import ClassVar

from bot.core.actions.base import Action
from bot.core.actions.roles import find, ids_of
from bot.core.dice import Labels
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.narrate.notices import Notice
from bot.core.state.combatant import Combatant
from bot.core.state.exalted import BrawlRound
from bot.core.state.names import group_name, sentence
from bot.core.systems.exalted import upkeep
from bot.core.systems.exalted.actions.holds import Pass
from bot.core.systems.exalted.actions.turn import require_current_call, require_settled
from bot.core.systems.exalted.events import OrderRolled
from bot.core.systems.exalted.holds import amend, fighter
from bot.core.systems.exalted.turn_order import those_up
from bot.core.turns import clock


def roll_order(fight: Fight, turn: int) -> None:
    """A unit or block shares its die, and each adds their own Dexterity and Wits."""
    blocks: dict[str | int, list[Combatant]] = {}
    for who in fight.present():
        if not fighter(fight, who.id).out:
            blocks.setdefault(who.initiative_group, []).append(who)
    rolls = [(each, fight.dice.roll("initiative", "1d10", each[0].id)) for each in blocks.values()]
    scores = {
        who.id: roll.total + who.dots.dexterity_dots + who.dots.wits
        for block, roll in rolls
        for who in block
    }
    fight.table = fight.table.but(brawl=BrawlRound(turn=turn, scores=scores))
    fight.emit(OrderRolled(turn, rolls, scores))


class RollOrder(Action):
    kind = "brawl initiative"
    labels: ClassVar[Labels] = {"initiative": "1d10"}

    stop: bool = False
    name: str = ""
    score: int | None = None

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("run initiative")
        order, by_hand = fight.table.brawl, bool(self.name) or self.score is not None
        if not order.turn and (self.stop or by_hand):
            raise Refusal("There is no turn order yet. Start one with a plain /initiative.")
        if self.stop:
            fight.table = fight.table.but(brawl=BrawlRound())
            fight.emit(Notice("The turn order ends"))
        elif by_hand:
            if not self.name or self.score is None:
                raise Refusal("Give a combatant, and as segment their initiative.")
            members = find(fight, self.name)
            scores = order.scores | dict.fromkeys(ids_of(members), self.score)
            fight.table = fight.table.but(brawl=order.but(scores=scores))
            fight.reply.discreet |= any(who.hidden for who in members)
            fight.emit(Notice(sentence(members, "changes place in the order")))
        elif order.done:
            raise Refusal("This turn is under way. Initiative is rolled again when it ends.")
        elif all(fighter(fight, who.id).out for who in fight.present()):
            raise Refusal("Nobody is here to fight. Add someone with /brawl add.")
        else:
            require_settled(fight, [])
            roll_order(fight, order.turn or 1)


class NewTurn(Action):
    kind = upkeep.NEW_TURN
    labels = RollOrder.labels

    def resolve(self, fight: Fight) -> None:
        order = fight.table.brawl
        for who in fight.present():
            if who.id not in order.done:
                amend(fight, who.id, defences=0)
        clock.advance(fight, fight.after_rounds(1))
        roll_order(fight, order.turn + 1)


class NextUp(Action):
    """Whoever is up passes. If the last to act has left the fight, the next turn begins."""

    kind = "brawl next"

    turn: str = ""

    def prepare(self, fight: Fight) -> Action:
        if not fight.table.brawl.turn:
            raise Refusal("There is no turn order yet. The GM starts one with /initiative.")
        up = those_up(fight.table)
        if up and not fight.user.controls(up[0]):
            raise Refusal(f"We are waiting for {group_name(up)}. Only the GM can move on.")
        if up:
            return Pass(turn=self.turn).prepare(fight)
        require_current_call(fight, self.turn)
        fight.user.require_gm("begin the next turn")
        require_settled(fight, [])
        return NewTurn()
