"""The evening's cast on paper: each printed stat block, with its figures added up by hand."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Swing(NamedTuple):
    to_hit: int
    dice: int
    sides: int
    plus: int = 0
    threat: int = 20


@dataclass(eq=False)
class Creature:
    kind: str
    max_hp: int
    ac: int
    dexterity: int
    speed: int
    """Of its attack, in segments."""
    routine: list[Swing]
    saves: dict[str, int]
    """On classic the number to reach, and on d20 the bonus."""
    uses: dict[str, int] = field(default_factory=dict)
    morale: int = 0
    name: str = ""
    hp: int = 0
    effects: dict[str, float] = field(default_factory=dict)
    """Each with the segment on which it ends."""
    burnt: bool = False
    stabilised: bool = False
    recharged_at: int = 0
    turns: int = 0
    done: list[str] = field(default_factory=list)
    up_at: int = 0
    first_action: bool = True
    plan: object = None

    @property
    def is_hero(self):
        return not self.morale

    @property
    def conditions(self):
        return {*self.effects, *([self._fall] if self.hp <= 0 else [])}

    @property
    def _fall(self):
        d20 = "will" in self.saves
        if self.is_hero and not d20:
            if self.hp <= -DEATH_THRESHOLDS[self.kind]:
                return "dead"
            return "stabilised" if self.stabilised else "dying"
        if self.hp <= -10 or not (d20 or (self.kind == "Troll" and not self.burnt)):
            return "dead"
        if not self.is_hero:
            return "down"
        return "disabled" if self.hp == 0 else "stabilised" if self.stabilised else "dying"

    @property
    def out(self):
        return bool(self.conditions & {*FALLEN, "dead", "fled"})

    @property
    def can_act(self):
        return not (self.out or self.conditions & HELPLESS)

    @property
    def beaten(self):
        rises = self.kind == "Troll" and not (self.burnt or self.conditions & {"fled", "dead"})
        return self.out and not rises


DEATH_THRESHOLDS = {"Fighter": 14 + 7 + 3, "Thief": 13 + 7, "Cleric": 14 + 7, "Wizard": 13 + 7}
"""On classic, which is played with `dying` on: Constitution, level, and 3 for a warrior."""
FALLEN = {"down", "dying", "stabilised"}
HELPLESS = {*FALLEN, "asleep", "held", "paralysed"}


def _old(paralysis, breath, spells):
    return {"paralysis": paralysis, "breath": breath, "spells": spells}


def _new(fortitude, reflex, will):
    return {"fortitude": fortitude, "reflex": reflex, "will": will}


def classic():
    """A hero's weapon is +1, and its damage has Strength: +2 for 16, and +1 for 13."""
    prayers = {"bless": 1, "cure light wounds": 2, "hold person": 1}
    spells = {"magic missile": 1, "sleep": 1, "shield": 1, "haste": 1, "fireball": 1}
    troll = [Swing(6, 1, 6), Swing(6, 1, 6), Swing(6, 1, 10)]
    dragon = [Swing(5, 1, 4), Swing(5, 1, 4), Swing(5, 2, 8)]
    return [
        Creature("Fighter", 38, 17, 12, 5, [Swing(7 + 1, 1, 8, 1 + 2)], _old(10, 10, 12)),
        Creature("Thief", 24, 14, 16, 3, [Swing(2 + 1, 1, 6, 1)], _old(11, 14, 13)),
        Creature("Cleric", 31, 17, 10, 4, [Swing(3 + 1, 1, 6, 1 + 1)], _old(12, 14, 12), prayers),
        Creature("Wizard", 24, 10, 12, 3, [Swing(2, 1, 4)], _old(11, 14, 12), spells),
        Creature("Orc", 4, 13, 10, 4, [Swing(0, 1, 6)], _old(14, 15, 16), morale=6),
        Creature("Ghoul", 9, 13, 10, 4, [Swing(1, 1, 3)] * 3, _old(14, 15, 16), morale=9),
        Creature("Troll", 30, 15, 10, 4, troll, _old(12, 13, 14), morale=10),
        Creature("White Dragon", 27, 16, 10, 4, dragon, _old(12, 13, 14), {"breath": 3}, 8),
    ]


def d20():
    """Strength is +4 for 18, +1 for 12, +2 for 14 and −1 for 8."""
    prayers = {"bless": 2, "cure light wounds": 3, "hold person": 2}
    spells = {"magic missile": 3, "sleep": 1, "shield": 1, "haste": 1, "fireball": 2}
    fighter = [Swing(11 + 1, 1, 8, 1 + 4, 19), Swing(11 + 1 - 5, 1, 8, 1 + 4, 19)]
    ghoul = [Swing(2, 1, 6, 1), *[Swing(2 - 2, 1, 3)] * 2]
    troll = [*[Swing(9, 1, 6, 6)] * 2, Swing(9 - 5, 1, 6, 3)]
    dragon = [Swing(11, 1, 8, 2), *[Swing(11 - 5, 1, 6, 1)] * 2, *[Swing(11 - 5, 1, 4, 1)] * 2]
    return [
        Creature("Fighter", 57, 21, 13, 5, fighter, _new(7, 3, 3)),
        Creature("Thief", 34, 17, 18, 3, [Swing(9 + 1, 1, 6, 1 + 1, 19)], _new(3, 9, 2)),
        Creature("Cleric", 49, 20, 10, 4, [Swing(7 + 1, 1, 6, 1 + 2)], _new(7, 2, 9), prayers),
        Creature("Wizard", 26, 12, 14, 3, [Swing(2, 1, 4, -1, 19)], _new(3, 4, 6), spells),
        Creature("Orc", 5, 13, 11, 4, [Swing(4, 2, 4, 4, 18)], _new(3, 0, -2), morale=6),
        Creature("Ghoul", 13, 14, 15, 4, ghoul, _new(0, 2, 5), morale=9),
        Creature("Troll", 63, 16, 14, 4, troll, _new(11, 4, 3), morale=10),
        Creature("White Dragon", 76, 18, 10, 4, dragon, _new(8, 6, 6), {"breath": 99}, 8),
    ]
