"""The referee's guards, wounds, pushes and massive blows, with no map.

Everyone picks at random, follows a push, and takes a free strike with nobody else near.
"""

from math import inf

from tests.play.evening.sheets import LARGE

LOST_SHIELD = {"shield lost", "shield broken"}
ARMED = ("Fighter", "Thief", "Cleric", "Wizard", "Orc", "Skeleton", "Ettin")
WOUND_STATES = (
    set(),
    {"fatigued"},
    {"fatigued", "sickened"},
    {"sickened", "exhausted"},
    {"exhausted", "nauseated"},
)
MASSIVE = 25
THICK_WOOD = 10


# Strikes and guards


def is_guarded(paper, who, target):
    guards = max(2, len(paper.routine(target)))
    if not paper.opening.get(target, target).can_act or target.guards_used >= guards:
        return False
    target.guards_used += 1
    strike = paper.roll("line", who, 1, 4)
    guard = paper.roll("line", target, 1, 4)
    if who.is_hero:
        paper.roll("false", who, 1, 3)
        if "mindless" not in target.traits and _fools(paper, who, target):
            paper.happened.add("a feint")
            return False
    if strike == guard:
        paper.happened.add("a guard")
    return strike == guard


def _fools(paper, who, target):
    best = max(who.score(name) for name in ("charisma", "dexterity", "intelligence"))
    bonus = paper.modifier(best) + who.level + paper.figure(who, "checks")
    defence = target.level + max(target.score("wisdom"), target.score("intelligence"))
    return paper.check(paper.roll("feint", who, 1, 20), bonus, defence, decisive=False).passed


# Wounds


def _base_threshold(who):
    return who.score("constitution") + who.level + (3 if who.kind == "Fighter" else 0)


def wound(paper, who, damage):
    if wounds := damage // (_base_threshold(who) + who.armour):
        paper.happened.add("a wound")
        who.wounds += wounds
        who.wounded_in = paper.round
        if who.plan and who.plan.what in paper.LEVELS:
            paper.interrupt(who)


def wound_state(paper, who):
    if who.hp <= -_base_threshold(who):
        return {"dead"}
    if who.hp <= 0 and not who.is_hero:
        return {"down"}
    count = 2 if who.hp <= 0 else 1 if who.hp * 2 <= who.max_hp else 0
    if who.wounds:
        count += 2 if who.wounds * 2 >= who.score("constitution") else 1
    state = WOUND_STATES[count]
    if "undead" in who.traits:
        state = state - {"fatigued", "exhausted"} - paper.UNDEAD_IGNORE
    paper.happened |= state
    return state


# Massive blows


def _may_be_massive(who, target):
    return who.size >= target.size + 2


def _has_shield(who):
    return who.shield and not who.conditions & LOST_SHIELD


def hits_shield(paper, target, attack):
    return _has_shield(target) and attack.die + attack.bonus + target.shield >= attack.needs


def massive_blow_stopped(paper, who, swing, target):
    if not _may_be_massive(who, target):
        return None
    damage = paper.roll_damage(who, swing, target, False)
    if damage < MASSIVE:
        return None
    if not _has_shield(target):
        return _stay_up(paper, target, damage)
    paper.happened.add("a shield is tested")
    over = damage - MASSIVE
    if not paper.check(paper.roll("shield", target, 1, 20), -(over // 4), THICK_WOOD, False).passed:
        target.effects["shield broken"] = inf
    elif paper.roll("grip", target, 1, 100) <= 25 + 5 * over:
        target.effects["shield lost"] = inf
        paper.roll("distance", None, 2, 10)
        paper.roll("direction", None, 1, 8)
    return None


def _stay_up(paper, who, damage):
    paper.happened.add("a massive blow")
    strength = who.score("strength") + paper.figure(who, "strength score")
    short_by = paper.roll("strength", who, 1, 100) - 4 * (strength - (damage - MASSIVE))
    if short_by <= 0:
        return None
    if short_by > 10:
        paper.roll("distance", None, 2, 10)
        if who.plan and who.plan.what not in paper.LEVELS:
            paper.interrupt(who)
    if not paper.tumbles(who):
        paper.give(who, "prone")
    return "thrown" if short_by > 10 else "toppled"


# Pushes and knock-downs


def force(paper, who, target, damage, attack):
    """How a hit moves its target, if it does."""
    massive = _may_be_massive(who, target) and damage >= MASSIVE
    if massive and (moved := _stay_up(paper, target, damage)):
        return moved
    if not attack:
        return None
    needed = min(20, max(2, attack.needs - attack.bonus))
    fells = attack.die == 20 and needed < 20
    if not fells and attack.die != needed:
        return None
    if needed == 20 or target.level >= who.level:
        bonus = 2 if needed == 20 and target.level > who.level else 0
        save = paper.resist_shove(who, target, bonus + (4 if target.size >= LARGE else 0))
        if save.passed:
            return None
        if save.die == 1 and fells:
            target.effects["stunned"] = (paper.round + 2) * 10
        elif save.die == 1 and target.kind in ARMED:
            paper.give(target, "disarmed")
    if fells:
        paper.give(target, "prone")
        paper.interrupt(target)  # Even one who was getting up.
        return "felled"
    paper.happened.add("a push")
    if target.attacked_in != paper.round:
        if target.plan and target.plan.what == "attack":
            paper.interrupt(target)
        else:
            target.effects["attack lost"] = (paper.round + 1) * 10
    return "pushed"


def free_strike(paper, who, target):
    if who.can_act and not target.out:
        paper.happened.add("a free strike")
        paper.blow(who, who.routine[who.in_hand], target, free=True)
