"""Long range and cover on a map, by the base game's figures."""

from bot.core import work
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event, RuleSet
from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve.attack_rolls import AttackTest
from bot.core.rules.checks import Modifier
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Grid, Square, line

RULES = RuleSet("terrain")


class TookCover(Event):
    target: Combatant
    behind: str


@RULES.before(AttackTest)
def hamper_missile(fight: Fight, test: AttackTest) -> None:
    grid, blow = fight.table.grid, test.blow
    if grid is None or blow.weapon.melee or test.label != "attack":
        return
    attacker, target = test.roller.who, test.target.who
    feet = positions.feet_between(grid, attacker, target)
    if not feet:
        return
    if not blow.ability:
        fight.game.long_range(test, feet)
    if fight.game.cover and (behind := cover_of(fight, grid, attacker, target)):
        test.armor += (Modifier(fight.game.cover, "cover"),)
        test.needs += fight.game.cover
        fight.emit(TookCover(target, behind))


def cover_of(fight: Fight, grid: Grid, attacker: Combatant, target: Combatant) -> str:
    """The name of what is in the way, if anything is. Nothing is, between different heights."""
    if positions.height(grid, attacker) or positions.height(grid, target):
        return ""
    start = _nearest_square(attacker, target)
    way = line(start, _nearest_square(target, attacker))
    if len(way) < 3:
        return ""
    (x, y), (last_x, last_y) = way[-2:]
    beside_the_last_step = [(x, last_y), (last_x, y)]
    for square in (*way[1:-1], *beside_the_last_step):
        if (feature := grid.at(square)) and feature.opaque:
            return f"the {feature.name}"
    # Furniture next to the attacker is shot over, and hides nothing that is Huge.
    if target.sheet.size.squares <= 2:
        for square in way[2:-1]:
            if (feature := grid.at(square)) and feature.solid:
                return f"the {feature.name}"
    between, everyone = set(way[1:-1]), fight.present()
    work.spend(len(everyone))
    for who in everyone:
        in_the_way = who.id not in (attacker.id, target.id) and between & positions.footprint(who)
        if in_the_way and target.sheet.size.above(who.sheet.size) <= 1:
            standing = not (fight.stats(who.id).out or positions.height(grid, who))
            if standing:
                return who.name
    return ""


def _nearest_square(who: Combatant, other: Combatant) -> Square:
    assert who.square and other.square
    (left, top), (x, y), extra = who.square, other.square, who.sheet.size.squares - 1
    return min(max(x, left), left + extra), min(max(y, top), top + extra)


@tells(TookCover)
def _took_cover(card: CardWriter, event: TookCover) -> None:
    card.cite("cover")
    card.say(f"{event.target.name} has cover behind {event.behind}.")
