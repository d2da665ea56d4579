"""The one d20 test, by which a combatant makes an attack roll, a save or a check."""

from dataclasses import KW_ONLY, field
from typing import Literal

from bot.core.dice import Roll
from bot.core.effects.definitions import NOTE
from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Intent
from bot.core.fight.stats import Stats
from bot.core.rules.checks import Check, Edge, Modifiers

NO_ROLL = Roll(0, "no roll")


class D20Test(Intent):
    """A d20 about to be rolled. Hooks may change its numbers, or add causes to its two lists."""

    roller: Stats
    kind: Literal["attack", "save", "check"]
    label: str
    """The die's name in `rolled`."""
    modifiers: Modifiers
    needs: int
    _: KW_ONLY
    score: str = ""
    """The ability score that a check uses, or which save it is."""
    advantage: list[str] = field(default_factory=list)
    disadvantage: list[str] = field(default_factory=list)
    fails: str = ""
    """What makes it fail with no roll, if anything does."""
    magical: bool = False
    """It is a save against a spell."""

    def weigh_conditions(self, fight: Fight) -> None:
        if self.roller.conditions:
            of_score = f"its {self.score.capitalize()} {self.kind}s"
            self.weigh(fight, self.roller, {f"its {self.kind}s", of_score, f"its {self.label}"})

    def weigh(self, fight: Fight, stats: Stats, rolls: set[str], whose: str = "") -> None:
        """Add each of a combatant's conditions that bears on one of these `Rolls`."""
        definitions = {name: stats.game.conditions.get(name, NOTE) for name in stats.conditions}
        for name, known in definitions.items():
            if any(name in other.replaces for other in definitions.values()):
                continue
            if known.ends_when == "attacks" and not fight.get(stats.who.id).effect(name):
                continue  # An earlier blow of this action has ended it.
            if not rolls.isdisjoint(known.advantage):
                self.advantage.append(name + whose)
            if not rolls.isdisjoint(known.disadvantage):
                self.disadvantage.append(name + whose)
            if not rolls.isdisjoint(known.fails):
                self.fails = name


def weigh_test(fight: Fight, test: D20Test) -> Edge:
    """Apply conditions and hooks. Returns the causes of advantage and of disadvantage."""
    test.weigh_conditions(fight)
    fight.propose(test)
    return Edge(tuple(test.advantage), tuple(test.disadvantage))


def roll_d20(fight: Fight, test: D20Test, shared: list[Roll] | None = None) -> Check:
    """Tests that are given the same `shared` list use the same dice, as one sweep's targets do."""
    edge = weigh_test(fight, test)
    if test.fails:
        return Check(NO_ROLL, test.modifiers, test.needs, fails=test.fails)
    dice = [] if shared is None else shared
    while len(dice) < edge.dice:
        if dice and dice[0].entered and test.kind == "save":
            occasion = f"second {len(fight.dice.thrown)}:"
            questions.ask_for_dice(fight, test.label, [test.roller.who], occasion)
        dice.append(fight.dice.roll(test.label, "d20", test.roller.who.id))
    roll = dice[0] if edge.dice == 1 else _one_of_two(dice[0], dice[1], edge)
    decisive = test.kind in test.roller.game.decisive_tests
    return Check(roll, test.modifiers, test.needs, decisive, edge)


def _one_of_two(first: Roll, second: Roll, edge: Edge) -> Roll:
    kept = (max if edge.advantage else min)(first.total, second.total)
    text = f"{first.text} and {second.text}"
    return Roll(kept, text, first.faces + second.faces, first.entered or second.entered)


def roll_check(
    fight: Fight, roller: Stats, label: str, score: str, terms: Modifiers, needs: int = 0
) -> Check:
    """An ability check. An opposed one `needs` nothing."""
    return roll_d20(fight, D20Test(roller, "check", label, terms, needs, score=score))
