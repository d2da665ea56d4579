"""`/morale`, and noticing when a check is due."""

from collections import Counter
from typing import ClassVar, Literal

from pydantic import Field

from bot.core.actions.base import Action
from bot.core.actions.roles import find_several, ids_of
from bot.core.dice import Labels, Roll
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import HIT_POINT_BASES, Event, RuleSet
from bot.core.resolve.aftermath import ConditionsChanged, Departed
from bot.core.resolve.approach import cannot_walk
from bot.core.rules.checks import Modifiers, modifiers, total
from bot.core.state.combatant import PLAYERS_SIDE, Combatant
from bot.core.turns.order import Members

RULES = RuleSet("morale")
DEFAULT_SCORE = 7
FEARLESS = 12
PASSES_NEEDED = 2
NOBODY_ABLE = "None of them is in a state to flee or surrender."


class MoraleDue(Event):
    """It depends on who has fallen alone, so it gives no score away."""

    member: Combatant
    """One of the side."""
    fallen: int


class MoraleChecked(Event):
    members: Members
    roll: Roll | None
    """None if they are past checking."""
    score: int
    modifiers: Modifiers
    fate: str
    """The condition that they gain, if they fail."""


class MoraleSettled(Event):
    checks: list[MoraleChecked]


@RULES.after(ConditionsChanged)
def offer_morale(fight: Fight, event: ConditionsChanged) -> None:
    """When a side of the GM's loses its first member, and when half of it is out."""
    lost = Counter(
        who.team
        for who, was, now in event.changes
        if c.OUT.isdisjoint(was) and not c.OUT.isdisjoint(now) and who.team != PLAYERS_SIDE
    )
    for team, newly in lost.items() if fight.table.clock.running else ():
        side = [who for who in fight.present() if who.team == team]
        standing = [who for who in side if not fight.stats(who.id).out]
        fallen = len(side) - len(standing)
        due = fallen == newly or (fallen - newly) * 2 < len(side) <= fallen * 2
        if due and (left := [who for who in standing if who.player is None]):
            fight.emit(MoraleDue(left[0], fallen))


def flee(fight: Fight, who: Combatant) -> None:
    fight.emit(Departed(who))
    fight.update(who.id, square=None)
    fight.impose(who.id, c.FLED)


class CheckMorale(Action):
    kind = "morale"
    bases = HIT_POINT_BASES
    labels: ClassVar[Labels] = {"morale": "2d6"}

    name: str = ""
    """Sides, units or combatants. With none, all the GM's foes."""
    bonus: int = Field(default=0, ge=-12, le=12)
    outcome: Literal["flee", "surrender"] = "flee"
    side_of: int | None = None
    fallen: int = 0
    """With `side_of`: the offer that is taken up, so that a double tap counts once."""
    ids: tuple[int, ...] = ()
    """Set by `prepare`."""

    def prepare(self, fight: Fight) -> Action:
        fight.user.require_gm("check morale")
        members = [who for who in fight.present() if who.player is None]
        if self.name:
            members = find_several(fight, self.name)
        elif self.side_of:
            members = [who for who in members if who.team == fight.get(self.side_of).team]
            if any(who.morale.fallen >= self.fallen for who in members):
                raise Refusal("That morale check has been made. /morale makes another.")
        else:
            members = [who for who in members if who.team != PLAYERS_SIDE]
        if not (able := [who for who in members if fight.stats(who.id).can_act]):
            raise Refusal(NOBODY_ABLE)
        fight.reply.discreet |= bool(self.rolled or self.bonus)
        return self.but(ids=ids_of(able))

    def resolve(self, fight: Fight) -> None:
        groups: dict[str | int, list[Combatant]] = {}
        for who in map(fight.get, filter(fight.is_present, self.ids)):
            if fight.stats(who.id).can_act:  # Some may have fallen since the check was queued.
                groups.setdefault(who.unit or who.id, []).append(who)
        if not groups:
            raise Refusal(NOBODY_ABLE)
        fallen = Counter(who.team for who in fight.present() if fight.stats(who.id).out)
        checks = [self._check(fight, group, fallen[group[0].team]) for group in groups.values()]
        fight.emit(MoraleSettled(checks))

    def _check(self, fight: Fight, members: Members, fallen: int) -> MoraleChecked:
        first, roll, fate = members[0], None, ""
        score, passes = first.sheet.morale or DEFAULT_SCORE, first.morale.passes
        terms = modifiers((self.bonus, "")) + fight.stats(first.id).bonuses("morale")
        if not (first.sheet.mindless or score == FEARLESS or passes >= PASSES_NEEDED):
            roll = fight.dice.roll("morale", "2d6", first.id)
            if roll.total <= score + total(terms):
                passes += 1
            elif self.outcome == "surrender" or all(cannot_walk(fight, who) for who in members):
                fate = c.SURRENDERED
            else:
                fate = c.FLED
        for who in members:
            fight.update(who.id, morale=who.morale.but(passes=passes, fallen=fallen))
            if fate == c.FLED:
                flee(fight, who)
            elif fate:
                fight.impose(who.id, fate)
        event = MoraleChecked(members, roll, score, terms, fate)
        fight.emit(event)
        return event
