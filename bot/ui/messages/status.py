"""How combatants are, in the words and bars that the tracker and the calls share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from statistics import fmean

from bot.core.views.situation import FoeView, Situation
from bot.core.views.table import CombatantView
from bot.core.words import plural
from bot.ui.discord_api.markup import plain

BAR_CELLS = 6
ROOM = 650
"""Characters. A message has 2,000, which these lines share with the call and its notes."""
ROOM_FOR_A_FOE = 125
FULL, EMPTY = "▰", "▱"


def named(members: Sequence[CombatantView]) -> str:
    return members[0].name if len(members) == 1 else f"{members[0].unit} ×{len(members)}"


def bar(members: Sequence[CombatantView]) -> str:
    """It is full only for the unhurt, and empty only for those with nothing left."""
    left = fmean(who.health_left for who in members)
    cells = BAR_CELLS if left >= 1 else min(BAR_CELLS - 1, ceil(left * BAR_CELLS))
    return FULL * cells + EMPTY * (BAR_CELLS - cells)


def _tally(words: Iterable[str], among: int) -> list[str]:
    counts = Counter(filter(None, words))
    return [word if count == among else f"{word} ×{count}" for word, count in counts.items()]


def facts(members: Sequence[CombatantView]) -> str:
    """Health, then conditions."""
    health = _tally((who.health for who in members), len(members))
    return ", ".join(health + _tally((note for who in members for note in who.notes), len(members)))


def doing(who: CombatantView, now: int) -> str:
    """What it will do on the wheel, and in how many segments."""
    if who.at is None or who.up:
        return ""
    when = f"in {who.at - now}" if who.at > now else "now"
    if who.plan:
        return f"{who.plan} {when}"
    return f"up {when}" if who.at > now else ""


def situation_lines(view: Situation) -> str:
    """The lines under a call. They are clipped, so that the call fits whatever the names."""
    lines = [f"{bar(view.own)} **{plain(view.name, 50)}:** {plain(facts(view.own), 150)}"]
    for line in (_foe_line(foe, view.now) for foe in view.foes):
        if sum(map(len, lines)) + len(line) > ROOM:
            break
        lines.append(line)
    if more := view.more + len(view.foes) + 1 - len(lines):
        lines.append(f"*…and {plural(more, 'more foe')} on the tracker*")
    return "".join(f"\n{line}" for line in lines)


def _foe_line(foe: FoeView, now: int) -> str:
    soonest = foe.soonest
    state = facts(foe.members)
    if len(state) > ROOM_FOR_A_FOE:
        state = state[:ROOM_FOR_A_FOE].rsplit(", ", 1)[0] + "…"
    state += f", {foe.feet} ft off" if foe.feet else ""
    coming = "up now" if soonest.up else doing(soonest, now)
    if not coming and soonest.place is not None:
        coming = "yet to act"
    line = f"{bar(foe.members)} **{plain(named(foe.members), 50)}:** {plain(state, 150)}"
    if foe.threatens and coming:
        return f"{line}\n⚠ **{plain(coming, 90)}**"
    return f"{line} · {plain(coming, 90)}" if coming else line
