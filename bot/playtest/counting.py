"""Which events show that a rule came into play.

Every event that a rule set defines is counted under the name of its class, so a new rule set needs
nothing here. One that has rows in `_NAMED` is counted by those alone.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from bot.core.fight.hooks import Event, RuleSet
from bot.core.resolve.aftermath import Interrupted
from bot.core.resolve.blows import AttackRolled, Threatened
from bot.core.rulesets.behemoths import events as behemoths
from bot.core.rulesets.guards import events as guards
from bot.core.rulesets.knockback import events as knockback
from bot.core.rulesets.massive import events as massive
from bot.core.rulesets.reach.hooks import FreeAttack
from bot.core.rulesets.shoves import events as shoves
from bot.core.rulesets.wounds import events as wounds
from bot.core.systems.exalted import events as exalted
from bot.core.systems.hit_points.morale import MoraleChecked


class Counted(NamedTuple):
    rule: str
    what: str


BLOWS = Counted("", "attack rolls")
_EXALTED_ATTACKS = ("attack", "swing", "throw", "grab")


class _Count(NamedTuple):
    counted: Counted
    times: Callable[[Any], int]


def _count(rule: str, what: str, times: Callable[[Any], int] = lambda event: 1) -> _Count:
    return _Count(Counted(rule, what), times)


_NAMED: dict[type[Event], _Count] = {
    AttackRolled: _Count(BLOWS, lambda event: 1),
    exalted.PoolRolled: _Count(BLOWS, lambda event: event.purpose in _EXALTED_ATTACKS),
    guards.Revealed: _count("guards", "blows stopped", lambda event: event.stopped),
    Threatened: _count(
        "criticals", "critical hits", lambda e: bool(e.confirmation and e.confirmation.passed)
    ),
    knockback.StrengthChecked: _count("knockback", "attempts"),
    knockback.FlightBegan: _count("knockback", "flights"),
    massive.MassiveTested: _count("massive", "massive blows", lambda event: not event.unmet),
    massive.ThrownBack: _count("massive", "thrown back"),
    shoves.ShoveTriggered: _count("not_just_damage", "shoves", lambda event: not event.immune),
    shoves.Pushed: _count("not_just_damage", "pushed back"),
    shoves.KnockedDown: _count("not_just_damage", "knocked down"),
    behemoths.LocationHit: _count("behemoths", "hits on a location"),
    behemoths.AreaAttackBegan: _count("behemoths", "slams and sweeps"),
    behemoths.PoolLost: _count("behemoths", "pools lost"),
    wounds.Wounded: _count("wounds", "wounds dealt", lambda event: event.wounds),
    FreeAttack: _count("reach", "free attacks"),
    Interrupted: _count("wheel", "actions interrupted"),
    MoraleChecked: _count("morale", "checks"),
    exalted.Grabbed: _count("people as weapons", "grabs"),
    exalted.BodyLanded: _count("people as weapons", "bodies thrown"),
    exalted.BodyParried: _count("people as weapons", "bodies parried"),
    exalted.ShieldRaised: _count("people as weapons", "human shields"),
}


Counting = Callable[[Event, Counter[Counted]], None]


class _Counters(dict[type[Event], Counting | None]):
    def __missing__(self, kind: type[Event]) -> Counting | None:
        self[kind] = _counter_for(kind)
        return self[kind]


COUNTERS = _Counters()
"""By its class, the function that adds an event to the counts, if it is counted at all."""


def _counter_for(kind: type[Event]) -> Counting | None:
    found = _NAMED.get(kind) or _by_class_name(kind)
    if found is None:
        return None
    counted, times = found

    def count(event: Event, counts: Counter[Counted]) -> None:
        if number := times(event):
            counts[counted] += number

    return count


def _by_class_name(kind: type[Event]) -> _Count | None:
    """A rule set is the `RULES` of the event's module, or of the package that holds it."""
    named = {each.counted.rule for each in _NAMED.values()}
    for module in (kind.__module__, kind.__module__.rpartition(".")[0]):
        rules = vars(sys.modules[module]).get("RULES") if module else None
        if isinstance(rules, RuleSet) and rules.module.description:
            words = re.sub(r"(?<=.)(?=[A-Z])", " ", kind.__name__).lower()
            return None if rules.module.name in named else _count(rules.module.name, words)
    return None
