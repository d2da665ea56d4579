"""The dice of a hit's damage, which a critical may roll twice."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.dice import Hand, Roll, parse
from bot.core.dice.tree import Node, Number, Operation, Typed
from bot.core.resolve.blows import DamageBoost


def roll_damage_dice(hand: Hand, label: str, dice: str, boost: DamageBoost | None) -> Roll:
    """The plain numbers among the dice count once, even where the dice are rolled twice."""
    roll = hand.roll(label, dice)
    if not (boost and boost.dice_twice and (expression := parse(dice)).pools):
        return roll
    dice_alone = replace(expression, root=_without_numbers(expression.root))
    return added_up([roll, hand.roll(label, dice_alone)])


def _without_numbers(node: Node) -> Node:
    match node:
        case Number():
            return Number(0)
        case Typed():
            return replace(node, inner=_without_numbers(node.inner))
        case Operation(sign="+" | "−", right=Number()):
            return _without_numbers(node.left)
        case Operation(sign="+" | "−"):
            return Operation(node.sign, _without_numbers(node.left), _without_numbers(node.right))
    return node


def added_up(rolls: Sequence[Roll]) -> Roll:
    if len(rolls) == 1:
        return rolls[0]
    by_type: dict[str, int] = {}
    for name, part in (each for roll in rolls for each in roll.by_type):
        by_type[name] = by_type.get(name, 0) + part
    return Roll(
        total=sum(roll.total for roll in rolls),
        text=" + ".join(roll.text for roll in rolls),
        entered=any(roll.entered for roll in rolls),
        by_type=tuple(by_type.items()),
    )
