"""Who won a fight, and its best moments."""

from collections import Counter

from bot.core.fight.stats import stats_of
from bot.core.resolve.aftermath import is_decided, sides_standing
from bot.core.state.cards import Card, CardLine
from bot.core.state.combatant import GM_SIDE, PLAYERS_SIDE
from bot.core.state.table import Table


def verdict(table: Table) -> str:
    """Empty while the fight is undecided."""
    if not is_decided(table):
        return ""
    side = next(iter(sides_standing(table)), None)
    if side is None:
        return "Every side has fallen, so nobody wins"
    if side in (PLAYERS_SIDE, GM_SIDE):
        return f"The {side.lower()} win the fight"
    return f"The {side} side wins the fight"


def best_moments(table: Table) -> list[str]:
    """A sentence for each."""
    kept, told = table.highlights, []
    if feat := kept.farthest:
        told.append(f"{feat.doer} sent {feat.victim} flying {feat.amount} ft.")
    # Blows on a hidden behemoth are not kept, so the hardest may be among them.
    all_kept = not any(w.behemoth and w.hidden and not w.staged for w in table.combatants.values())
    if all_kept and (feat := kept.hardest):
        told.append(f"{feat.doer} hit hardest, dealing {feat.amount} to {feat.victim} at one go.")
    fallen = (who for who in table.combatants.values() if who.id in kept.felled_by)
    still_out = [who for who in fallen if not who.staged and stats_of(who, table.setup).out]
    for doer, count in Counter(kept.felled_by[who.id] for who in still_out).most_common(1):
        if count > 1:
            told.append(f"{doer} felled {count} foes.")
        else:
            biggest = max(still_out, key=lambda who: who.sheet.size.squares)
            told.append(f"{kept.felled_by[biggest.id]} felled {biggest.name}.")
    return told


def verdict_card(table: Table) -> Card:
    """It closes the step that decides a fight."""
    lines = (CardLine(label="", parts=(text,), major=True) for text in best_moments(table))
    return Card(headline=verdict(table), lines=tuple(lines), vital=True, moment=True)
