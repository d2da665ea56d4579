"""What each one at the table chooses to do."""

from tests.play.evening.paper import Move

PREY = {
    "Fighter": ("White Dragon", "Troll", "Ghoul", "Orc"),
    "Thief": ("Orc", "Ghoul", "Troll", "White Dragon"),
    "Cleric": ("Ghoul", "Troll", "White Dragon", "Orc"),
    "Wizard": ("Orc", "Ghoul", "Troll", "White Dragon"),
    "Orc": ("Wizard", "Fighter", "Cleric", "Thief"),
    "Ghoul": ("Thief", "Cleric", "Fighter", "Wizard"),
    "Troll": ("Fighter", "Cleric", "Thief", "Wizard"),
    "White Dragon": ("Cleric", "Fighter", "Thief", "Wizard"),
}


def prey(paper, who):
    foes = paper.foes_of(who)
    return min(paper.units(foes), key=lambda unit: PREY[who.kind].index(unit[0].kind))


def next_move(paper):
    members = paper.units(paper.up)[0]
    who = members[0]
    for name, targets in _wishes(paper, who):
        if targets and who.uses[name]:
            return Move(members, name, targets)
    return Move(members, "attack", prey(paper, who))


def _wishes(paper, who):
    """Abilities and their targets, the most wanted first."""
    foes = paper.foes_of(who)
    party = [each for each in paper.cast if each.is_hero and not each.out]
    orcs = [each for each in foes if each.kind == "Orc"]
    once = []
    if who.kind == "Cleric":
        once = [("hold person", orcs), ("bless", party)]
    elif who.kind == "Wizard":
        once = [("sleep", orcs), ("shield", [who]), ("haste", party)]
        once.append(("magic missile", paper.units(foes)[-1]))
    yield from (wish for wish in once if wish[0] not in who.done)
    if who.kind == "Cleric":
        alive = [each for each in paper.cast if each.is_hero and "dead" not in each.conditions]
        hurt = [each for each in alive if each.hp < each.max_hp]
        yield "cure light wounds", sorted(hurt, key=lambda each: (each.can_act, each.hp))[:1]
    elif who.kind == "Wizard" and any(each.kind == "Troll" and each.out for each in foes):
        yield "fireball", foes
    elif who.kind == "White Dragon" and who.turns % 3 == 1 and who.recharged_at <= paper.now:
        yield "breath", foes
