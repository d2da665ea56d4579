"""How `auto` and `keep attacking` answer what is put to a combatant."""

from bot.core.auto.outlook import side_of
from bot.core.auto.retreat import wants_to_leave
from bot.core.fight.fight import Fight
from bot.core.fight.questions import Ask
from bot.core.resolve.landing import GO_AHEAD, HOLD_BACK, CatchChanged
from bot.core.rulesets.behemoths.events import WhoIsCaught
from bot.core.rulesets.knockback.events import DodgeOrBlock
from bot.core.rulesets.shoves.events import HowToFollowUp, WhoIsAdjacent
from bot.core.state.combatant import Combatant
from bot.core.state.prompts import AT_RANDOM, Answer
from bot.core.systems.exalted import pools
from bot.core.systems.exalted.events import (
    BrawlDefence,
    WhetherToIntercept,
    WhichDefence,
    WhichHarm,
)
from bot.core.systems.hit_points.abilities.events import OtherTarget

CAUGHT_BY_SLAM, CAUGHT_BY_SWEEP = 4, 3
_PREFERRED = ("both", "strike", "stand", "follow", "aim")


def concerns(fight: Fight, ask: Ask) -> Combatant | None:
    """Whose orders decide it. The GM's questions of position go by whoever caused them.

    A GM who has left a fallen foe to `auto` is not asked who is next to it.
    """
    match ask.prompt:
        case WhichHarm():
            return None
        case WhoIsCaught(giant=giant):
            return giant
        case WhoIsAdjacent(attacker=attacker, foe=foe):
            return foe if foe.player is None and foe.orders == "auto" else attacker
    return ask.who


def answer_when_repeating(fight: Fight, ask: Ask, who: Combatant) -> Answer | None:
    """Real dice, the GM's questions, and picks that they have asked to make are left to people."""
    asked_for = {"guards": who.standing.guards, "strikes": who.standing.strikes}.get(ask.kind)
    if ask.kind in ("die", "ticks") or asked_for == "ask":
        return None
    if isinstance(ask.prompt, OtherTarget | CatchChanged):
        return None
    if isinstance(ask.prompt, WhichDefence) and who.dots.defends == "ask":
        return None
    return answer(fight, ask, who)


def answer(fight: Fight, ask: Ask, who: Combatant) -> Answer:
    if ask.kind in ("strikes", "guards", "die"):
        return AT_RANDOM
    match ask.prompt:
        case WhoIsCaught(kind=kind, others=others):
            foes = [each for each in others if each.team != who.team]
            foes.sort(key=lambda foe: not foe.last_attacked(who))
            most = CAUGHT_BY_SLAM if kind == "slam" else CAUGHT_BY_SWEEP
            return tuple(str(foe.id) for foe in foes[:most])
        case WhoIsAdjacent(attacker=attacker, foe=foe, others=others):
            near = [w for w in others if w.team == attacker.team and w.last_attacked(foe)]
            return tuple(str(each.id) for each in near[:2])
        case HowToFollowUp(foe=foe) if not _is_worth_pinning(fight, who, foe):
            return ("strike" if "strike" in ask.options else "pass",)
        case DodgeOrBlock(flyer=flyer):
            bigger = who.sheet.size.above(flyer.sheet.size) > 0
            return ("block" if bigger and flyer.team == who.team else "dodge",)
        case WhichDefence() as prompt:
            return (_defence(fight, prompt),)
        case WhetherToIntercept(costs_escape=costs_escape):
            return ("no" if costs_escape else "yes",)
        case CatchChanged(allies=allies, harmful=harmful):
            return (HOLD_BACK if allies and harmful else GO_AHEAD,)
        case OtherTarget() as prompt:
            return (_other_target(fight, who, prompt),)
    return (next((each for each in _PREFERRED if each in ask.options), ask.options[0]),)


def _is_worth_pinning(fight: Fight, who: Combatant, foe: Combatant) -> bool:
    """Not one who only wants to leave, nor while another foe is attacking."""
    others = (w for w in fight.present() if w.team != who.team and w.id != foe.id)
    beset = any(w.last_attacked(who) and fight.stats(w.id).can_act for w in others)
    return not (beset or wants_to_leave(foe))


def _defence(fight: Fight, prompt: WhichDefence) -> str:
    """The bigger pool, but a shield's cover is kept, and a friend who is swung is not cut at."""
    sizes = {how: pools.size(pool) for how, pool in prompt.pools.items()}
    swung, me = prompt.swung, prompt.who
    if prompt.shielded or (swung and (swung.team == me.team or not side_of(me).knows(swung))):
        sizes.pop(BrawlDefence.PARRY, None)
    best = max(sizes, key=sizes.__getitem__)
    return best if sizes[best] else BrawlDefence.NOTHING


def _other_target(fight: Fight, who: Combatant, prompt: OtherTarget) -> str:
    """What was meant for a friend is kept, and so is an area that might now catch one."""
    ability = prompt.ability
    if ability.aim == "allies" or (ability.aim == "anyone" and who.square):
        return "none"
    return str(max(prompt.groups, key=len)[0].id)
