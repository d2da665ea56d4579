"""Whom a blow is really at, when the fight has moved on since its target was chosen."""

from itertools import count

from bot.core.actions.roles import Role, ids_of
from bot.core.errors import Refusal
from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.reruns import opening_stats
from bot.core.resolve.approach import Targets
from bot.core.resolve.effects import ends_when
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.events import WhomToStrike


def can_be_struck(fight: Fight, ids: tuple[int, ...]) -> bool:
    """Blows of one segment are simultaneous, so all that are aimed at one foe reach it."""
    if len(ids) == 1:
        return not opening_stats(fight, ids[0]).beaten
    return not all(fight.stats(who).beaten for who in ids)


def would_wake(who: Combatant) -> bool:
    """A blow would end its sleep, or whatever else keeps it from acting until it is hurt."""
    return "hurt" in map(ends_when, who.effects)


def is_fighting(fight: Fight, who: int) -> bool:
    """One who is turned until hurt can act, but is no more of a threat than a sleeper."""
    return fight.stats(who).can_act and not would_wake(fight.get(who))


def without_sleepers(fight: Fight, attacker: Combatant, targets: Targets) -> Targets:
    """They are left in if no other foe is fighting."""
    asleep = {who for ids in targets for who in ids if would_wake(fight.get(who))}
    if asleep and any(is_fighting(fight, who) for ids in foes_of(fight, attacker) for who in ids):
        awake = (tuple(who for who in ids if who not in asleep) for ids in targets)
        return [ids for ids in awake if ids]
    return targets


def foes_of(fight: Fight, attacker: Combatant) -> list[tuple[int, ...]]:
    """Those not yet beaten, with each unit together."""
    foes: dict[str | int, list[Combatant]] = {}
    for who in fight.present():
        if who.team != attacker.team and not fight.stats(who.id).beaten:
            foes.setdefault(who.unit or who.id, []).append(who)
    return [ids_of(group) for group in foes.values()]


def still_standing(fight: Fight, attacker: Combatant, roles: list[Role]) -> list[Role]:
    """Targets that come from a button or an earlier action may have fallen since."""
    standing = [
        role
        for role in roles
        if not role.ids or not all(fight.stats(who).beaten for who in role.cast(fight))
    ]
    if standing:
        return standing
    foes = foes_of(fight, attacker)
    if len(foes) != 1:
        raise Refusal("That target has fallen or left." + (" Choose another." if foes else ""))
    return [Role(ids=foes[0])]


def choose_foe(fight: Fight, attacker: Combatant, foes: Targets) -> tuple[int, ...]:
    """Asks again if the foe that was chosen has fallen too by the time that the blow is rolled."""
    options = [*(str(ids[0]) for ids in foes), "none"]
    prompt = WhomToStrike([[*map(fight.get, ids)] for ids in foes])
    for attempt in count():
        key = f"retarget {attempt}"
        if len(foes) < 2 and key not in fight.job.answers:
            break
        answer = questions.choose(fight, key, attacker, prompt, options)
        if answer == "none":
            return ()
        chosen = fight.table.combatants.get(int(answer))
        for ids in foes:
            if chosen and (chosen.id in ids or "" != chosen.unit == fight.get(ids[0]).unit):
                return ids
    return foes[0] if foes else ()
