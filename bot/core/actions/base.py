"""What every action is. Defining a subclass with a `kind` is all it takes to add one."""

from typing import Any, ClassVar

from bot.core.dice import Labels
from bot.core.fight.fight import Fight
from bot.core.model import Frozen
from bot.core.rules.checks import Base
from bot.core.state.combatant import Plan, Purpose
from bot.core.state.people import Actor
from bot.core.state.prompts import Order

_KINDS: dict[str, type["Action"]] = {}

ANYWHERE = ("loose", "open", "paused")
"""The statuses of a channel's current table, with an encounter or without."""


class Action(Frozen):
    kind: ClassVar[str]
    """Its name in storage."""
    labels: ClassVar[Labels] = {}
    bases: ClassVar[tuple[Base, ...]] = tuple(Base)
    statuses: ClassVar[tuple[str, ...]] = ("open",)
    """The states of a table in which it can be used. `loose` is a channel with no encounter."""
    moves_on: ClassVar[bool] = False
    """Offers that are still open lapse."""
    by_direct_message: ClassVar[bool] = False
    logged: ClassVar[bool] = True
    always_used: ClassVar[tuple[str, ...]] = ()
    """Options that can't go unused, so the action is not run again without them to find out."""

    rolled: str = ""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "kind" in vars(cls):
            if cls.kind in _KINDS:
                raise ValueError(f"two actions are of the kind {cls.kind}")
            _KINDS[cls.kind] = cls

    def prepare(self, fight: Fight) -> "Action":
        """Check rights and input, and turn names into ids. Runs once, and changes nothing."""
        return self

    def resolve(self, fight: Fight) -> None:
        """Do it. Runs again from the top after each question, and for `/fix`."""
        raise NotImplementedError

    def in_effect(self, fight: Fight) -> "Action":
        """Without the options that can have no bearing whatever the dice, which are then named.

        Its author is told, so it may depend on no number that is hidden from them.
        """
        return self

    def caption(self, fight: Fight) -> str:
        """What everyone sees while it is wound up, or offered as "same again"."""
        return ""

    def purpose(self) -> Purpose:
        """It decides what interrupts the action: a push an attack, and a wound a spell."""
        return "other"

    def aimed_at(self) -> tuple[int, ...]:
        return ()

    def as_plan(self, ticket: int, text: str, order: Order) -> Plan:
        purpose, targets = self.purpose(), self.aimed_at()
        return Plan(ticket=ticket, text=text, order=order, purpose=purpose, targets=targets)

    def without_picks(self) -> "Action":
        """With no secret picks given beforehand, so that they are asked for again."""
        return self

    def without_secrets(self) -> "Action":
        """Without what only its author may know before it lands."""
        return self.without_picks().but(rolled="")

    def order(self, actor: Actor) -> Order:
        options = self.model_dump(mode="json", exclude_defaults=True)
        return Order(kind=self.kind, options=options, user=actor.id, user_name=actor.name)


class AnywhereAction(Action):
    """Works from numbers alone, with or without an encounter."""

    statuses: ClassVar[tuple[str, ...]] = ANYWHERE


class BookkeepingAction(Action):
    """Works in a paused encounter too."""

    statuses = ("open", "paused")


def load(order: Order) -> Action:
    return _KINDS[order.kind].model_validate(order.options)
