"""Which messages a step makes due. Each has a key, and is rendered from the state when sent.

card:N      the public cards of log entry N        ask:B      the questions of one batch of jobs
whisper:N:U its GM-only cards, to one GM           dm:U       one user's secret picks
secrets:N   its secret side, to the GM screen      call:K     the call to whoever is up
halt:K      the call to tap Go on                  tracker, screen
"""

from typing import NamedTuple

from bot.core.engine.step import Step
from bot.core.resolve.aftermath import is_decided
from bot.core.state.cards import FOR_GMS
from bot.core.state.table import Differences, Table
from bot.core.systems.exalted.turn_order import owed_calls
from bot.core.views import turns
from bot.core.views.cards import has_secrets
from bot.core.views.halts import halt_token
from bot.core.views.picks import open_turn_picks
from bot.core.views.prompts import batch_of, questions_of

TRACKER, SCREEN = "tracker", "screen"
Calls = dict[str, list[int]]
"""By token, the ids of those who are called."""


class Due(NamedTuple):
    keys: list[str]
    """Of the messages to send or update, in the order that they should appear."""
    calls_still_open: frozenset[str] = frozenset()
    """The keys of the calls that the step can only have brought up to date."""


def messages_due(before: Table, after: Table, step: Step, changes: Differences) -> Due:
    if not step.logged:
        return Due([])
    seats = after.seats
    keys = []
    if any(card.audience == "table" for card in step.cards):
        keys.append(f"card:{seats.revision}")
    moved = (before.seats.channel, before.seats.status) != (seats.channel, seats.status)
    old, new = _prompts(before), _prompts(after)
    keys += [key for key in new if new[key] != old.get(key) or (moved and key.startswith("ask"))]
    old_calls, new_calls = _calls(before), _calls(after)
    if after.clock.running or before.clock.running:
        tokens = _calls_changed(before, after, old_calls, new_calls, changes)
        keys += [f"call:{token}" for token in tokens]
        halts = halt_token(after), halt_token(before)
        keys += [f"halt:{token}" for token in halts if token and halts[0] != halts[1]]
    keys += [key for key in old if key not in new]
    keys += step.owed
    keys += owed_calls(before, after)
    if any(card.audience in FOR_GMS for card in step.cards) and step.order.user not in seats.gms:
        keys += [f"whisper:{seats.revision}:{gm}" for gm in seats.gms]
    if seats.screen and any(map(has_secrets, step.cards)):
        keys.append(f"secrets:{seats.revision}")
    if after.is_encounter:
        shown = moved or before.seats.gms != seats.gms or changes.keys() - {"seats"}
        keys += [TRACKER] if shown else []
        keys += [SCREEN] if (shown and seats.screen) or before.seats.screen != seats.screen else []
    still_open = frozenset(f"call:{token}" for token in old_calls if token in new_calls)
    return Due(list(dict.fromkeys(keys)), still_open)


def _calls(table: Table) -> Calls:
    return {token: [who.id for who in group] for token, (_, group) in turns.calls(table).items()}


def _calls_changed(
    before: Table, after: Table, old: Calls, new: Calls, changes: Differences
) -> list[str]:
    """The turn calls that are new, are over, or may show something that has changed."""
    over = [token for token in old if token not in new]
    if len(new) > 1 and is_decided(after):
        # They are called one at a time, since the GM will most likely end the fight instead.
        posted = () if is_decided(before) else old
        return [next(iter(new)), *(token for token in new if token in posted), *over]
    if any(key.startswith(("combatants", "setup", "grid")) for key in changes):
        return [*new, *over]
    return [token for token in new if new[token] != old.get(token)] + over


def _prompts(table: Table) -> dict[str, list[object]]:
    """Each prompt's key, with all that its message depends on."""
    found: dict[str, list[object]] = {}
    for job in table.pending.values() if table.seats.status != "ended" else ():
        for asked in questions_of(table, job):
            facts = job.ticket, asked.index, asked.user, asked.answered
            found.setdefault(f"ask:{batch_of(job)}", []).append(facts)
            if asked.question.secret and asked.user is not None and not asked.answered:
                found.setdefault(f"dm:{asked.user}", []).append(facts)
    for user, who, picks in open_turn_picks(table):
        wanted = who, picks.at, picks.strikes_wanted, picks.guards_wanted
        found.setdefault(f"dm:{user}", []).append(wanted)
    return found
