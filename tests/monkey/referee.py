"""What must hold of every action, checked as it happens. Distances are worked out afresh here."""

from itertools import product

from bot.core.engine.loop import Loop
from bot.core.fight.stats import Stats
from bot.core.resolve.approach import Approached, Moved
from bot.core.resolve.blows import BlowBegan
from bot.core.resolve.rulings import StuntTried
from bot.core.rulesets.behemoths.events import AreaAttackBegan, HoldTried
from bot.core.systems.exalted.events import BrawlAttackBegan, Exchanged, Grabbed, Strode
from bot.core.systems.hit_points.abilities.events import AbilityAimed
from bot.core.systems.hit_points.events import DeedDone, WalkedWithoutMap


class Referee:
    """It watches every run of the rules, in live play and in playtests."""

    def __init__(self, monkeypatch):
        self.faults = []
        self.seen = set()
        """The kinds of event that it has judged."""
        finish = Loop.finish

        def watched(loop, fight, resolve):
            emit, faults = fight.emit, []

            def judged(event):
                faults.extend(self._judge(fight, event))
                emit(event)

            fight.emit = judged
            try:
                finish(loop, fight, resolve)
            finally:
                del fight.emit
            self.faults += [*faults, *_parted(fight.table)]

        monkeypatch.setattr(Loop, "finish", watched)

    def _judge(self, fight, event):
        for who, activities in _actors(event):
            self.seen.add(type(event))
            if cause := _prevented(fight, who, ("act", *activities)):
                yield f"{type(event).__name__}: {who.name} acts while {cause}"
        for who, target, across, up in _touches(fight, event):
            self.seen.add(type(event))
            if not _was_within(fight, who, target, across, up):
                places = f"{who.name} on {who.square} touches {target.name} on {target.square}"
                yield f"{type(event).__name__}: {places}, in {fight.job.order}"


def _actors(event):
    """Who acts, and what they must be able to do."""
    match event:
        case BlowBegan(attacker=who) | AreaAttackBegan(giant=who):
            return [(who, ("attack",))]
        case AbilityAimed(user=who, ability=ability):
            return [(who, ("attack", "cast") if ability.is_spell else ("attack",))]
        case DeedDone(members=members, sort=sort):
            return [(w, ("attack", "cast") if sort == "spell" else ("attack",)) for w in members]
        case StuntTried(members=members):
            return [(who, ()) for who in members]
        case Approached(who=who):
            return [(who, ("walk",))]
        case Moved(routes=routes, running=running):
            return [(who, ("walk", "run") if running else ("walk",)) for who, _ in routes]
        case WalkedWithoutMap(members=members, running=running):
            return [(who, ("walk", "run") if running else ("walk",)) for who in members]
        case HoldTried(climber=who) if not who.climb:
            return [(who, ("attack",))]
        case BrawlAttackBegan(attackers=members):
            return [(who, ()) for who in members]
        case Strode(routes=routes):
            return [(who, ()) for who, _ in routes]
    return []


def _prevented(fight, who, activities):
    """By the conditions that the run began with, or the segment, whose blows are simultaneous."""
    start = fight.start.combatants.get(who.id)
    if start is None:
        return ""
    opening = fight.start.clock.opening.get(who.id) if fight.job.landing else None
    return Stats(start, fight.start.setup, opening).prevented(*activities)


def _touches(fight, event):
    """Who touches whom, and from how far at most: across, and up or down. None is any way."""
    match event:
        case BlowBegan(attacker=who, targets=targets, blow=blow):
            feet = blow.weapon.range or fight.stats(who.id).reach(blow.weapon)
            return [(who, each, feet, feet) for each in targets]
        case AbilityAimed(user=who, ability=ability, targets=targets) if ability.range is not None:
            if ability.area and not event.squares:
                return []  # With no map, its user says whom it catches.
            feet = max(5, ability.range) + (ability.area.feet if ability.area else 0)
            return [(who, each, feet, feet) for each in targets]
        case AbilityAimed(user=who, ability=ability, targets=targets) if event.squares:
            feet = None if ability.area.shape == "burst" else ability.area.feet
            return [(who, each, feet, feet) for each in targets]
        case HoldTried(climber=who, host=host):
            return [(who, host, 5, 5)]
        case Exchanged(attacker=who, target=target):
            ranged = who.dots.weapon_ranged or fight.job.order.kind == "brawl throw"
            return [] if ranged else [(who, target, None, 5)]
        case Grabbed(who=who, victim=target):
            return [(who, target, None, 5)]
    return []


def _was_within(fight, who, target, across, up):
    """A unit's blows are simultaneous, as a segment's are, so a push during them saves nobody."""
    pairs = product(_places(fight, who), _places(fight, target))
    return any(_within(fight.table.grid, *pair, across, up) for pair in pairs)


def _places(fight, who):
    """Where they are, and where they were as the run and a landing's segment began."""
    now = fight.get(who.id)
    places = [now, fight.start.combatants.get(who.id, now)]
    if fight.job.landing and now.left and now.left[0] == fight.now:
        places.append(now.but(square=now.left[1]))
    return places


def _within(grid, one, other, across, up):
    if one.stand_in or other.stand_in or one.climbs(other) or other.climbs(one):
        return True
    near = across is None or _feet_across(one, other) <= across
    return near and (up is None or _between(_heights(grid, one), _heights(grid, other)) <= up)


def _between(one, other):
    """The feet between two spans."""
    return max(0, one[0] - other[1], other[0] - one[1])


def _span(who, start):
    return start, start + 5 * (who.sheet.size.squares - 1)


def _feet_across(one, other):
    if not (one.square and other.square):
        return 0
    axes = zip(one.square, other.square, strict=True)
    return max(_between(_span(one, 5 * ours), _span(other, 5 * theirs)) for ours, theirs in axes)


def _heights(grid, who):
    depth = grid.drop_under(who.square, who.sheet.size.squares) if grid and who.square else 0
    return _span(who, (who.climb.height if who.climb else 0) - depth)


def _parted(table):
    """A climber or a holder is beside what they hold."""
    for who in table.combatants.values():
        if who.climb:
            host = table.combatants.get(who.climb.host)
            if host is None or _feet_across(who, host) > 5:
                yield f"{who.name} is climbing what is not there"
        if hold := who.brawl_state.hold:
            victim = table.combatants.get(hold.victim)
            placed = victim and who.square and victim.square
            if victim is None or (placed and not _within(table.grid, who, victim, 5, 5)):
                yield f"{who.name} is holding someone who is not there"
