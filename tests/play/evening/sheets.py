"""The evening's cast on paper: each printed stat block, with its figures added up by hand."""

from dataclasses import dataclass, field
from typing import NamedTuple

HEROES = ("Fighter", "Thief", "Cleric", "Wizard")
SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
OUT = {"down", "dying", "stabilised", "dead", "fled", "surrendered"}
HELPLESS = {"down", "dying", "stabilised", "asleep", "held", "paralysed"}
MEDIUM, LARGE, HUGE = range(3)


class Swing(NamedTuple):
    to_hit: int
    dice: int
    sides: int
    plus: int = 0
    threat: int = 20
    type: str = ""
    extra: tuple = ()
    """The count, sides and type of any further dice."""


@dataclass(eq=False)
class Creature:
    kind: str
    level: int
    max_hp: int
    ac: int
    scores: tuple
    speed: int
    """Of its attack, in segments."""
    routine: list[Swing]
    saves: dict[str, int]
    """On classic the number to reach, and otherwise the bonus."""
    uses: dict[str, int] = field(default_factory=dict)
    slots: tuple = ()
    morale: int = 0
    size: int = MEDIUM
    armour: int = 0
    shield: int = 0
    traits: tuple = ()
    hit_die: int = 8
    initiative: int = 0
    in_hand: int = 0
    """The place in the routine of the first weapon on its sheet."""

    name: str = ""
    hp: int = 0
    wounds: int = 0
    spent: list = field(default_factory=list)
    """The abilities and the levels of the slots that it has used, and "hit die" for each."""
    state: set[str] = field(default_factory=set)
    """The conditions that come of its hit points and wounds."""
    effects: dict[str, float] = field(default_factory=dict)
    """Each with the segment on which it ends."""
    death_saves: list[bool] = field(default_factory=list)
    stable: bool = False
    burnt: bool = False
    recharged_at: int = 0

    done: list[str] = field(default_factory=list)
    up_at: int = 0
    first_action: bool = True
    plan: object = None
    latest_targets: tuple = ()
    guards_used: int = 0
    attacked_in: int | None = None
    """This and the next are the number of a round."""
    wounded_in: int | None = None

    def score(self, name):
        return self.scores[SCORES.index(name)]

    @property
    def is_hero(self):
        return self.kind in HEROES

    @property
    def conditions(self):
        return {*self.effects, *self.state}

    @property
    def out(self):
        return bool(self.conditions & OUT)

    @property
    def can_act(self):
        return not self.conditions & {*OUT, *HELPLESS, "drowsy", "stunned"}

    @property
    def beaten(self):
        rises = self.kind == "Troll" and not self.burnt and self.conditions & OUT == {"down"}
        return self.out and not rises


def _scores(strength=10, dexterity=10, constitution=10, intelligence=10, wisdom=10, charisma=10):
    return strength, dexterity, constitution, intelligence, wisdom, charisma


def _old(paralysis, breath, spells):
    return {"paralysis": paralysis, "breath": breath, "spells": spells}


def _new(fortitude, reflex, will):
    return {"fortitude": fortitude, "reflex": reflex, "will": will}


def _six(*bonuses):
    return dict(zip(SCORES, bonuses, strict=True))


ETTIN = {"name": "Ettin", "size": "Huge", "level": 8, "hp": 30, "ac": 12, "attack": 8}
ETTIN |= {"weapons": "club 4d6+12"}
"""The book has nobody who often deals a massive blow to these heroes, so the GM types one in."""


def _ettin(saves):
    club = [Swing(8, 4, 6, 12)]
    return Creature("Ettin", 8, 30, 12, _scores(), 4, club, saves, morale=7, size=HUGE, armour=2)


# fmt: off
def classic():
    """A hero's weapon is +1, and its damage has Strength: +2 for 16, and +1 for 13."""
    troll = [Swing(6, 1, 6), Swing(6, 1, 6), Swing(6, 1, 10)]
    dragon = [Swing(5, 1, 4), Swing(5, 1, 4), Swing(5, 2, 8)]
    return [
        Creature("Fighter", 7, 38, 17, (16, 12, 14, 10, 12, 8), 5, [Swing(7 + 1, 1, 8, 1 + 2)],
                 _old(10, 10, 12), armour=6, shield=1),
        Creature("Thief", 7, 24, 14, (12, 16, 13, 12, 10, 12), 3, [Swing(2 + 1, 1, 6, 1)],
                 _old(11, 14, 13), armour=2),
        Creature("Cleric", 7, 31, 17, (13, 10, 14, 10, 16, 12), 4, [Swing(3 + 1, 1, 6, 1 + 1)],
                 _old(12, 14, 10), slots=(2, 2, 2, 1, 1), armour=6, shield=1),
        Creature("Wizard", 7, 24, 10, (9, 12, 13, 17, 12, 10), 3, [Swing(2, 1, 4)],
                 _old(11, 14, 12), slots=(3, 2, 2, 1)),
        Creature("Orc", 1, 4, 13, _scores(), 4, [Swing(0, 1, 6)],
                 _old(14, 15, 16), morale=6, armour=3),
        Creature("Ghoul", 2, 9, 13, _scores(), 4, [Swing(1, 1, 3)] * 3,
                 _old(14, 15, 16), morale=9, armour=3, traits=("undead",)),
        Creature("Troll", 6, 30, 15, _scores(23), 4, troll,
                 _old(12, 13, 14), morale=10, size=LARGE, armour=5),
        Creature("White Dragon", 6, 27, 16, _scores(), 4, dragon,
                 _old(12, 13, 14), {"breath": 3}, morale=8, size=LARGE, armour=6, in_hand=2),
        _ettin(_old(14 - 4, 14 - 4, 16 - 4)),
    ]


def d20():
    """Strength is +4 for 18, +1 for 12, +2 for 14 and −1 for 8."""
    fighter = [Swing(11 + 1, 1, 8, 1 + 4, 19), Swing(11 + 1 - 5, 1, 8, 1 + 4, 19)]
    ghoul = [Swing(2, 1, 6, 1), *[Swing(2 - 2, 1, 3)] * 2]
    troll = [*[Swing(9, 1, 6, 6)] * 2, Swing(9 - 5, 1, 6, 3)]
    dragon = [Swing(11, 1, 8, 2), *[Swing(11 - 5, 1, 6, 1)] * 2, *[Swing(11 - 5, 1, 4, 1)] * 2]
    return [
        Creature("Fighter", 7, 57, 21, (18, 13, 14, 10, 12, 8), 5, fighter,
                 _new(7, 3, 3), armour=8, shield=2),
        Creature("Thief", 7, 34, 17, (12, 18, 12, 12, 10, 12), 3, [Swing(9 + 1, 1, 6, 1 + 1, 19)],
                 _new(3, 9, 2), armour=3, traits=("evasion",)),
        Creature("Cleric", 7, 49, 20, (14, 10, 14, 10, 18, 12), 4, [Swing(7 + 1, 1, 6, 1 + 2)],
                 _new(7, 2, 9), slots=(6, 5, 4, 3), armour=8, shield=2),
        Creature("Wizard", 7, 26, 12, (8, 14, 12, 18, 12, 10), 3, [Swing(2, 1, 4, -1, 19)],
                 _new(3, 4, 6), slots=(5, 4, 3, 2)),
        Creature("Orc", 1, 5, 13, (17, 11, 12, 8, 7, 6), 4, [Swing(4, 2, 4, 4, 18)],
                 _new(3, 0, -2), morale=6, armour=3),
        Creature("Ghoul", 2, 13, 14, (13, 15, 10, 13, 14, 12), 4, ghoul,
                 _new(0, 2, 5), morale=9, armour=2, traits=("undead",)),
        Creature("Troll", 6, 63, 16, (23, 14, 23, 6, 9, 6), 4, troll,
                 _new(11, 4, 3), morale=10, size=LARGE, armour=4),
        Creature("White Dragon", 9, 76, 18, (15, 10, 15, 6, 11, 6), 4, dragon,
                 _new(8, 6, 6), morale=8, armour=8, traits=("vulnerable fire",)),
        _ettin(_new(0, 0, 0)),
    ]


FIFTH_TRAITS = {"Fighter": "resist cold, necrotic", "Orc": "resist fire, magic resistance"}
"""The GM gives these, since no blow or spell of this cast meets a resistance that the book has."""


def fifth():
    """A hero's proficiency bonus is +3. The wizard's dagger is a finesse weapon."""
    slots = (4, 3, 3, 1)
    mace = Swing(3 + 2 + 1, 1, 6, 2 + 1, type="bludgeoning")
    return [
        Creature("Fighter", 7, 60, 20, (18, 12, 14, 10, 12, 8), 5, [Swing(3 + 4 + 1, 1, 8, 5)] * 2,
                 _six(7, 1, 5, 0, 1, -1), {"second wind": 3}, armour=8, shield=2, hit_die=10,
                 traits=("resist cold", "resist necrotic")),
        Creature("Thief", 7, 45, 16, (12, 18, 12, 12, 10, 12), 3, [Swing(3 + 4 + 1, 1, 6, 4 + 1)],
                 _six(1, 7, 1, 4, 0, 1), armour=2, traits=("evasion",)),
        Creature("Cleric", 7, 52, 17, (14, 10, 14, 10, 18, 12), 4, [mace],
                 _six(2, 0, 2, 0, 7, 4), slots=slots, armour=5, shield=2),
        Creature("Wizard", 7, 37, 12, (8, 14, 12, 18, 12, 10), 3, [Swing(3 + 2, 1, 4, 2)],
                 _six(-1, 2, 1, 7, 4, 0), slots=slots, hit_die=6),
        Creature("Orc", 2, 13, 13, (16, 12, 14, 8, 10, 9), 5, [Swing(5, 1, 10, 3)],
                 _six(3, 1, 2, -1, 0, -1), morale=6, armour=2,
                 traits=("resist fire", "magic resistance")),
        Creature("Wolf", 2, 11, 12, (14, 15, 12, 3, 12, 6), 4, [Swing(4, 1, 6, 2)],
                 _six(2, 2, 1, -4, 1, -2), morale=6, traits=("pack tactics",)),
        Creature("Skeleton", 2, 13, 14, (10, 16, 15, 6, 8, 5), 3, [Swing(5, 1, 6, 3)],
                 _six(0, 3, 2, -2, -1, -3), morale=12, armour=1,
                 traits=("undead", "mindless", "vulnerable bludgeoning")),
        Creature("Ghoul", 5, 22, 12, (13, 15, 10, 7, 10, 6), 4,
                 [Swing(4, 1, 6, 2, extra=(1, 6, "necrotic"))] * 2,
                 _six(1, 2, 0, -2, 0, -2), morale=9, traits=("undead",)),
        Creature("Giant Spider", 4, 26, 14, (14, 16, 12, 2, 11, 4), 4,
                 [Swing(5, 1, 8, 3, extra=(2, 6, "poison"))],
                 _six(2, 3, 1, -4, 0, -3), morale=8, size=LARGE, armour=1, traits=("mindless",)),
        Creature("White Dragon", 13, 123, 17, (18, 10, 18, 6, 11, 12), 4,
                 [Swing(7, 2, 4, 4, extra=(1, 4, "cold"))] * 3,
                 _six(4, 3, 4, -2, 3, 1), morale=8, size=LARGE, armour=7, initiative=3),
        _ettin(_six(0, 0, 0, 0, 0, 0)),
    ]
# fmt: on
