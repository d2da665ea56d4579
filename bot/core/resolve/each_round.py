"""Effects that deal damage or heal each round. They follow the clock, under any turn order."""

from collections.abc import Sequence

from bot.core import work
from bot.core.dice import Roll
from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats
from bot.core.resolve.damage import Damage, deal
from bot.core.resolve.healing import Healing, heal
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.state.combatant import Combatant
from bot.core.state.effects import HEALING, EachRound, Effect


class RoundEffectBegan(Event):
    """One effect's damage or healing for one round. Those who have it share the roll."""

    effect: Effect
    each_round: EachRound
    members: Sequence[Combatant]
    roll: Roll


class RoundEffectEnded(Event):
    began: RoundEffectBegan


def run_until(fight: Fight, before: int, now: int) -> None:
    """All that is due after `before`, in order. An effect's last round counts."""
    due: dict[tuple[int, str, EachRound], list[int]] = {}
    step = fight.rules[ROUND_SEGMENTS]
    for who in fight.table.combatants.values():
        for effect in who.effects:
            if effect.each_round and effect.next_at is not None and effect.next_at <= now:
                last = min(now, effect.until or now)
                times = range(max(effect.next_at, before + 1), last + 1, step)
                if _has_rounds(fight.stats(who.id)):
                    work.spend(len(times))
                    for time in times:
                        due.setdefault((time, effect.name, effect.each_round), []).append(who.id)
                if times:
                    fight.put_effect(who.id, effect.but(next_at=times[-1] + step))
    for (_, name, each_round), ids in sorted(due.items(), key=lambda item: item[0][0]):
        work.spend(len(ids))
        members = [fight.get(who) for who in ids if _is_affected(fight, who, name, each_round)]
        if members and (first := members[0].effect(name)):
            roll = fight.dice.roll("each_round", each_round.amount)
            began, amount = RoundEffectBegan(first, each_round, members, roll), max(0, roll.total)
            fight.emit(began)
            for who in members:
                if each_round.type == HEALING:
                    heal(fight, Healing(who.id, amount, magic=False))
                else:
                    deal(fight, Damage(who.id, amount, each_round.type, by_type=roll.by_type))
            fight.emit(RoundEffectEnded(began))


def _has_rounds(stats: Stats) -> bool:
    """The clock skips the rounds of the staged and the dead, whose effects do nothing."""
    return not (stats.who.staged or c.DEAD in stats.conditions)


def _is_affected(fight: Fight, who: int, name: str, each_round: EachRound) -> bool:
    stats = fight.stats(who)
    return bool(stats.who.effect(name)) and would_affect(stats, each_round)


def would_affect(stats: Stats, each_round: EachRound) -> bool:
    if not _has_rounds(stats):
        return False
    if each_round.type == HEALING:
        return (stats.who.hp or 0) < stats.max_hp
    return c.DOWN not in stats.conditions
