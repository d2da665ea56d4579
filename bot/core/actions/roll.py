"""`/roll`."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from bot.core.actions.base import Action, AnywhereAction
from bot.core.dice import Labels, Roll, RollRequest, parse_requests
from bot.core.dice.entered import shared_out
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.state.cards import Audience

Visibility = Literal["everyone", "me", "me and the GM"]
_AUDIENCES: dict[Visibility, Audience] = {
    "everyone": "table",
    "me": "actor",
    "me and the GM": "gms",
}


class DiceRolled(Event):
    roller: str
    results: Sequence[tuple[RollRequest, Sequence[Roll]]]
    """Each part of the command, with a roll for each of its repeats."""
    figures: str


class RollDice(AnywhereAction):
    kind = "roll"
    labels: ClassVar[Labels] = {"roll": None}

    expression: str = ""
    visibility: Visibility = "everyone"
    figures: str = ""
    """Which numbers of the expression came from a sheet, and whose."""

    def prepare(self, fight: Fight) -> Action:
        if self.visibility == "me and the GM" and not fight.table.is_encounter:
            raise Refusal("There is no encounter here, so no GM to show. Choose me or everyone.")
        return self

    def resolve(self, fight: Fight) -> None:
        fight.reply.audience = _AUDIENCES[self.visibility]
        self.roll(fight)

    def roll(self, fight: Fight) -> None:
        requests, dice = parse_requests(self.expression or "d20"), fight.dice
        if len(dice.entries) == 1:
            every = [each.expression for each in requests for _ in range(each.repeats)]
            dice.entries = shared_out(dice.entries[0], every)
        results = [
            (each, [dice.roll("roll", each.expression) for _ in range(each.repeats)])
            for each in requests
        ]
        fight.emit(DiceRolled(fight.actor.name, results, self.figures))
