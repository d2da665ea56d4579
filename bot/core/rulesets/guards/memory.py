"""What each duellist's reveals have shown, so that an opponent has something to read."""

from collections.abc import Iterable

from bot.core.fight.fight import Fight, Recording
from bot.core.rulesets.guards.events import Revealed
from bot.core.rulesets.guards.switches import RULES
from bot.core.state.combatant import Combatant
from bot.core.state.picks import Pick, Reveals, Shown
from bot.core.state.table import Table

PICKS_KEPT, DUELLISTS_KEPT = 6, 16


def _key(who: Combatant) -> int:
    """A stand-in is known by its user, or else not at all."""
    return (who.player or 0) if who.stand_in else who.id


def of(table: Table, foes: Iterable[Combatant]) -> list[tuple[Combatant, Shown]]:
    shown, each_once = table.reveals.by, {_key(foe): foe for foe in foes}
    return [(foe, shown[key]) for key, foe in each_once.items() if key in shown]


@RULES.before(Recording)
def remember_reveals(fight: Fight, recording: Recording) -> None:
    table = fight.table
    for event in fight.events:
        if not isinstance(event, Revealed):
            continue
        both = event.attacker, event.defender
        if any(who.unit for who in both) or all(who.orders == "auto" for who in both):
            continue
        strike = event.strike if event.feint else Pick(event.strike.line)
        table = _with_more(table, event.attacker, Shown(strikes=(str(strike),)))
        if not event.spoiled:
            table = _with_more(table, event.defender, Shown(guards=(str(event.guard_shown),)))
    fight.table = table


def _with_more(table: Table, who: Combatant, more: Shown) -> Table:
    if not _key(who):
        return table
    everyone = dict(table.reveals.by)
    old = everyone.pop(_key(who), Shown())
    everyone[_key(who)] = Shown(
        strikes=(*old.strikes, *more.strikes)[-PICKS_KEPT:],
        guards=(*old.guards, *more.guards)[-PICKS_KEPT:],
    )
    return table.but(reveals=Reveals(by=dict(list(everyone.items())[-DUELLISTS_KEPT:])))
