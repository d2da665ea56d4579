"""The arithmetic of the Strength check, and of the flight that follows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.core.dice import Dice, Roll
from bot.core.fight.hooks import Event
from bot.core.rules.checks import (
    Check,
    Modifier,
    Modifiers,
    d20_modifier,
    falling_dice,
    modifiers,
    total,
)
from bot.core.rules.sizes import Size
from bot.core.space.trajectory import Bystander, Ledge, Obstacle, Reaction, Solid

DODGE_DC = 10
STABILITY = 4
COVER = 4
NOT_PROFICIENT = -4


def effective_strength(strength: int, size: Size, lifting: int) -> Modifiers:
    return (
        Modifier(strength, "Strength"),
        *modifiers((size.strength, size.label), (lifting, "powers")),
    )


def strength_bonus(effective: int) -> Modifier:
    return Modifier(d20_modifier(effective), "effective Strength")


def distance(check: Check) -> int:
    return 5 + check.margin if check.passed else 0


def apex(feet: int) -> float:
    return feet / 4


def aim_penalties(feet: int, proficient: bool) -> Modifiers:
    increments = -(-feet // 5)
    return modifiers(
        (0 if proficient else NOT_PROFICIENT, "not proficient"),
        (-2 * max(0, increments - 1), "range"),
    )


def _bulk(size: Size) -> tuple[int, str]:
    return 4 * size.above(Size.MEDIUM), size.label


@dataclass(frozen=True, slots=True)
class Mark(Obstacle):
    """The creature that a flying foe is aimed at."""

    id: int
    attack: Modifiers
    ac: int
    touch_ac: int


class Crash(Event):
    solid: Solid
    left: int
    dealt: int
    broke: bool
    flies_on: int


class Block(Event):
    who: Bystander
    push: Check
    block: Check
    left: int
    flies_on: int
    """0 if the block held."""


class WentBy(Event):
    """A creature that the flight goes by, or reaches with nothing left."""

    who: Bystander
    why: Literal["helpless", "cover", "aside", "spent"]


class Shot(Event):
    mark: Mark
    attack: Check
    cover: int
    left: int
    result: Literal["hit", "touch", "miss"]


class Landing(Event):
    who: int
    roll: Roll
    collisions: int
    fall: Roll | None
    flown: int
    stopped_by: Obstacle | None

    @property
    def damage(self) -> int:
        return self.roll.total + self.collisions + (self.fall.total if self.fall else 0)


@dataclass
class Flight:
    """A body in the air. `events` plays it out, after which the other fields say how it ended."""

    dice: Dice
    attacker: int
    victim: int
    size: Size
    feet: int
    react: Callable[[Bystander], Reaction]
    dodges: Callable[[Bystander], bool]
    blocks: Callable[[Bystander, Modifiers], Check]
    shoots: Callable[[Mark, int], Check]
    """The attack roll at a mark that has so much cover."""
    stopped_by: Obstacle | None = None
    collisions: dict[int, int] = field(default_factory=dict)
    """Everyone in the air, with the collision damage that each has met."""

    @property
    def flown(self) -> int:
        return self.stopped_by.at if self.stopped_by else self.feet

    def events(self, obstacles: Sequence[Obstacle]) -> Iterator[Event]:
        self.collisions[self.victim] = 0
        aimed = any(isinstance(obstacle, Mark) for obstacle in obstacles)
        cover = 0
        for obstacle in sorted(obstacles, key=lambda each: each.at):
            left = self.feet - obstacle.at
            if left < 0 or self.stopped_by:
                break
            match obstacle:
                case Solid():
                    yield self._crash(obstacle, left)
                case Ledge():
                    self.stopped_by = obstacle
                case Mark():
                    yield self._shoot(obstacle, left, cover)
                case Bystander(helpless=True):
                    yield WentBy(obstacle, "helpless")
                case Bystander() if aimed:
                    ahead = any(isinstance(m, Mark) and m.at > obstacle.at for m in obstacles)
                    covers = ahead and self.react(obstacle) == "block"
                    cover = COVER if covers else cover
                    yield WentBy(obstacle, "cover" if covers else "aside")
                case Bystander() if left == 0:
                    yield WentBy(obstacle, "spent")
                case Bystander():
                    yield from self._meet(obstacle, left)
        for who, collisions in self.collisions.items():
            landing = self.dice.roll("landing", "1d6")
            ledge = self.stopped_by if isinstance(self.stopped_by, Ledge) else None
            fall = self.dice.roll("fall", falling_dice(ledge.drop)) if ledge else None
            yield Landing(who, landing, collisions, fall, self.flown, self.stopped_by)

    def _collide(self, left: int) -> None:
        for who in self.collisions:
            self.collisions[who] += left

    def _stop(self, obstacle: Obstacle) -> None:
        self.stopped_by, self.feet = obstacle, obstacle.at

    def _crash(self, solid: Solid, left: int) -> Crash:
        self._collide(left)
        dealt = max(0, left - solid.hardness)
        if solid.hp is None or dealt < solid.hp:
            self._stop(solid)
            return Crash(solid, left, dealt, broke=False, flies_on=0)
        self.feet = solid.at + dealt - solid.hp
        return Crash(solid, left, dealt, broke=True, flies_on=dealt - solid.hp)

    def _shoot(self, mark: Mark, left: int, cover: int) -> Shot:
        attack = self.shoots(mark, cover)
        touch = replace(attack, target=mark.touch_ac + cover)
        if not attack.passed and not touch.passed:
            return Shot(mark, attack, cover, left, "miss")
        self._collide(left)
        self._stop(mark)
        return Shot(mark, attack, cover, left, "hit" if attack.passed else "touch")

    def _meet(self, who: Bystander, left: int) -> Iterator[Event]:
        off_balance = self.react(who) == "dodge"
        if off_balance and self.dodges(who):
            return
        push, block = self._contest(who, left, off_balance)
        if (block.total, total(block.modifiers)) > (push.total, total(push.modifiers)):
            self._collide(left)
            self._stop(who)
            yield Block(who, push, block, left, flies_on=0)
            return
        flies_on = max(1, min(left, push.total - block.total))
        self.feet = who.at + flies_on
        self.collisions[who.id] = 0
        self.size = who.size if who.size.above(self.size) > 0 else self.size
        yield Block(who, push, block, left, flies_on)

    def _contest(self, who: Bystander, left: int, off_balance: bool) -> tuple[Check, Check]:
        pushing = modifiers((left, "feet left"), _bulk(self.size))
        blocking = who.exertion + modifiers(
            (d20_modifier(who.strength), "Strength"),
            _bulk(who.size),
            (STABILITY * who.stable, "stable"),
        )
        while True:
            push = Check(self.dice.roll("push", "d20", self.attacker), pushing, 0)
            if off_balance:
                block = Check(Roll(1, "1 (failed dodge)"), blocking, 0)
            else:
                block = self.blocks(who, blocking)
            if push.total != block.total or total(pushing) != total(blocking):
                return push, block
