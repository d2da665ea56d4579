"""Keeps a fight's best moments from its events, as it is played."""

from collections import Counter

from bot.core.fight.fight import Fight
from bot.core.resolve.blows import BlowBegan
from bot.core.resolve.damage import Damaged, Felled
from bot.core.resolve.forced_moves import Displaced
from bot.core.state.combatant import Combatant
from bot.core.state.highlights import Feat

SHORTEST_FLIGHT = 11
"""In feet. A push of 10 ft is no flight."""
Tally = Counter[tuple[str, str]]


def keep(fight: Fight) -> None:
    """Only what was done in public, by one combatant in sight to a foe in sight."""
    if not (fight.table.is_encounter and fight.reply.audience == "table" and fight.cast):
        return
    before, doer = fight.table.highlights, fight.table.combatants.get(fight.cast[0])
    damage, feet, felled_by = Tally(), Tally(), dict(before.felled_by)
    for event in fight.events:
        if isinstance(event, BlowBegan):
            doer = event.attacker
        elif doer is None:
            continue
        elif isinstance(event, Damaged) and _are_foes(doer, event.before):
            if event.before.behemoth and event.before.hidden:
                continue  # What it loses would give away the size of its pools.
            damage[doer.name, event.before.name] += event.damage.amount + event.damage.on_temp_hp
        elif isinstance(event, Displaced) and event.feet >= SHORTEST_FLIGHT:
            if _are_foes(doer, event.who):
                feet[doer.name, event.who.name] += event.feet
        elif isinstance(event, Felled) and _are_foes(doer, event.who):
            felled_by.setdefault(event.who.id, doer.name)
    hardest, farthest = _best(before.hardest, damage), _best(before.farthest, feet)
    after = before.but(hardest=hardest, farthest=farthest, felled_by=felled_by)
    if after != before:
        fight.table = fight.table.but(highlights=after)


def _are_foes(one: Combatant, other: Combatant) -> bool:
    return one.team != other.team and not any(who.staged or who.stand_in for who in (one, other))


def _best(so_far: Feat | None, tally: Tally) -> Feat | None:
    for (doer, victim), amount in tally.most_common(1):
        if amount > (so_far.amount if so_far else 0):
            return Feat(doer=doer, victim=victim, amount=amount)
    return so_far
