"""What each one at the table chooses to do."""

from tests.play.evening.fifth import Fifth
from tests.play.evening.paper import Move

_SMALL_FIRST = (
    "Orc",
    "Ghoul",
    "Giant Spider",
    "Wolf",
    "Skeleton",
    "Ettin",
    "Troll",
    "White Dragon",
)
PREY = {
    "Fighter": ("Troll", "White Dragon", "Ettin", "Giant Spider", "Ghoul", *_SMALL_FIRST),
    "Thief": _SMALL_FIRST,
    "Cleric": (
        "Skeleton",
        "Ghoul",
        "Giant Spider",
        "Troll",
        "White Dragon",
        "Ettin",
        "Wolf",
        "Orc",
    ),
    "Wizard": _SMALL_FIRST,
    "Orc": ("Wizard", "Fighter", "Cleric", "Thief"),
    "Wolf": ("Thief", "Cleric", "Fighter", "Wizard"),
    "Skeleton": ("Cleric", "Wizard", "Fighter", "Thief"),
    "Ghoul": ("Thief", "Cleric", "Fighter", "Wizard"),
    "Giant Spider": ("Thief", "Fighter", "Cleric", "Wizard"),
    "Ettin": ("Fighter", "Cleric", "Thief", "Wizard"),
    "Troll": ("Fighter", "Cleric", "Thief", "Wizard"),
    "White Dragon": ("Cleric", "Fighter", "Thief", "Wizard"),
}


def prey(paper, who):
    """A fallen troll is left until last."""
    units = paper.units(paper.foes_of(who))
    return min(units, key=lambda unit: (unit[0].out, PREY[who.kind].index(unit[0].kind)))


def next_move(paper):
    members = paper.units(paper.up)[0]
    who = members[0]
    if "prone" in who.effects and "restrained" not in who.effects and len(members) == 1:
        return Move(members, "stand up")
    if "disarmed" in who.effects:
        return Move(members, "pick it up")
    wishes = _fifth_wishes if isinstance(paper, Fifth) else _wishes
    too_shaken = not paper.wheel and who.wounded_in == paper.round
    for name, targets in wishes(paper, who):
        if targets and paper.uses_left(who, name) and not (too_shaken and name in paper.LEVELS):
            return Move(members, name, targets)
    able = [each for each in members if paper.wheel or "attack lost" not in each.effects]
    return Move(able, "attack", prey(paper, who)) if able else Move(members, "wait")


def _of_kind(kind, everyone):
    return [each for each in everyone if each.kind == kind]


def _worst_hurt(paper, share):
    heroes = [each for each in paper.cast if each.is_hero and "dead" not in each.state]
    hurt = [each for each in heroes if each.hp < each.max_hp * share]
    return sorted(hurt, key=lambda each: (each.can_act, each.hp))[:1]


def _breath(paper, who):
    if who.kind == "White Dragon" and len(who.done) % 3 == 0 and who.recharged_at <= paper.now:
        yield "breath", paper.foes_of(who)


def _wishes(paper, who):
    """Abilities and their targets, the most wanted first."""
    foes = paper.foes_of(who)
    party = [each for each in paper.cast if each.is_hero and not each.out]
    once = []
    if who.kind == "Cleric":
        once = [("hold person", _of_kind("Orc", foes)), ("bless", party)]
    elif who.kind == "Wizard":
        once = [("sleep", _of_kind("Orc", foes)), ("shield", [who]), ("haste", party)]
        once += [("magic missile", paper.units(foes)[-1]), ("fireball", foes)]
    yield from (wish for wish in once if wish[0] not in who.done)
    if who.kind == "Cleric":
        yield "cure light wounds", _worst_hurt(paper, 2 / 3) if who.done[-1:] == ["attack"] else []
    elif who.kind == "Wizard" and "the fallen troll regenerates" in paper.happened:
        yield "fireball", foes if _of_kind("Troll", foes) else []
    yield from _breath(paper, who)


def _fifth_wishes(paper, who):
    foes = paper.foes_of(who)
    party = [each for each in paper.cast if each.is_hero and not each.out]
    once, after = [], []
    if who.kind == "Fighter" and who not in paper.bonus_taken and who.hp * 2 <= who.max_hp:
        yield "second wind", [who]
    elif who.kind == "Cleric" and who in paper.bonus_taken:
        yield "sacred flame", prey(paper, who)  # The turn's one slot is spent.
    elif who.kind == "Cleric":
        yield "healing word", _worst_hurt(paper, 1 / 4)
        once = [("hold person", _of_kind("Orc", foes)), ("attack", _of_kind("Skeleton", foes))]
        lowest_slot = min(paper.slots(who, "bless"), default=1)
        once += [
            ("bless", party[-2 - lowest_slot :]),
            ("guiding bolt", _of_kind("White Dragon", foes)),
        ]
    elif who.kind == "Wizard":
        once = [("sleep", _of_kind("Wolf", foes)), ("fire bolt", prey(paper, who))]
        if _of_kind("White Dragon", foes):
            once = [("fireball", foes), ("haste", party[:1])]
        after = [("magic missile", paper.units(foes)[-1]), ("fire bolt", prey(paper, who))]
    elif who.kind == "Giant Spider":
        once = [("webbing", prey(paper, who))]
    yield from (wish for wish in once if wish[0] not in who.done)
    yield from after
    yield from _breath(paper, who)
