"""An encounter as one viewer may see it. It holds only the fields that are safe to show."""

from dataclasses import dataclass, replace

from bot.core.effects import conditions as c
from bot.core.effects.definitions import COOLDOWNS
from bot.core.fight import arms
from bot.core.fight.hooks import hooks_for
from bot.core.fight.stats import Stats, remembered, reserves, stats_of
from bot.core.narrate.effects import LONGEST_COUNTDOWN, time_left
from bot.core.resolve.aftermath import is_decided
from bot.core.rules.checks import Base
from bot.core.rules.sizes import Size
from bot.core.rules.switches import HouseRules
from bot.core.space import positions
from bot.core.state import names
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Grid, Square
from bot.core.state.table import Status, Table
from bot.core.turns.current import order_of
from bot.core.views.cards import Viewer
from bot.core.views.prompts import QuestionView, open_questions
from bot.core.views.queries import (
    HealthLeft,
    HealthText,
    HoldNotes,
    HowHurt,
    Hurt,
    TrackerNotes,
    TurnPlaces,
)
from bot.core.words import plural


@dataclass(frozen=True, slots=True)
class CombatantView:
    id: int
    name: str
    unit: str
    block: str
    team: str
    player: int | None
    size: Size
    square: Square | None
    height: int
    """Feet above the ground. Negative at the foot of a drop."""
    mine: bool
    staged: bool
    out: bool
    health: str
    """Numbers for those who may know them, and a word for the rest."""
    health_left: float
    """From 0 to 1. For the rest it says no more than the word does."""
    conditions: tuple[str, ...]
    notes: tuple[str, ...]
    """Conditions with their ends, limbs and heights, for the tracker."""
    at: int | None
    plan: str
    up: bool
    weapons: tuple[str, ...]
    locations: tuple[tuple[str, str], ...]
    place: int | None = None
    """In a round or an Exalted turn, its place in the order. None for those who are done."""

    @property
    def prone(self) -> bool:
        return c.PRONE in self.conditions


@dataclass(frozen=True, slots=True)
class TableView:
    id: int
    channel: int
    name: str
    status: Status
    base: Base
    rules: HouseRules
    gms: tuple[int, ...]
    running: bool
    """The wheel is."""
    now: int
    wheel_picture: bool
    grid: Grid | None
    zones: frozenset[Square]
    """The squares of the areas that linger."""
    combatants: tuple[CombatantView, ...]
    waiting: tuple[QuestionView, ...]
    turn: int = 0
    """Of an Exalted turn order, if one is running."""
    round: int = 0
    """Of ordinary rounds, if they are running."""
    decided: bool = False

    @property
    def has_turn_order(self) -> bool:
        return bool(self.running or self.round or self.turn)


@dataclass(frozen=True, slots=True)
class SeatsView:
    channel: int
    status: Status
    gms: tuple[int, ...]
    screen: int | None


def see_seats(table: Table) -> SeatsView:
    seats = table.seats
    return SeatsView(seats.channel, seats.status, seats.gms, seats.screen)


def knows(viewer: Viewer, who: Combatant) -> bool:
    return not who.hidden or viewer.keeps(who.player)


def visible(table: Table, viewer: Viewer) -> list[Combatant]:
    everyone = (who for who in table.combatants.values() if viewer.gm or not who.staged)
    return [who if viewer.keeps(who.player) else _without_plans(who) for who in everyone]


def _without_plans(who: Combatant) -> Combatant:
    """These stay secret even when a combatant's numbers are shown."""
    if who.behemoth:
        who = who.but(behemoth=who.behemoth.as_found())
    return who.with_dots(who.dots.but(defends=None)) if who.dots.defends else who


_HURT_WORDS = {
    Hurt.UNHURT: "unhurt",
    Hurt.HURT: "hurt",
    Hurt.BLOODIED: "bloodied",
    Hurt.NEAR_DEATH: "near death",
}


_HURT_SHARES = {Hurt.UNHURT: 1, Hurt.HURT: 2 / 3, Hurt.BLOODIED: 1 / 3, Hurt.NEAR_DEATH: 0}


def _max_hp_in_all(stats: Stats) -> int:
    return stats.max_hp + reserves(stats).most


def _health_left(stats: Stats, numbers: bool) -> float:
    if stats.out:
        return 0
    if not numbers:
        return _HURT_SHARES[how_hurt(stats)]
    return max(0, stats.ask(HealthLeft(stats, stats.hp_in_all / _max_hp_in_all(stats))).share)


@remembered
def how_hurt(stats: Stats) -> Hurt:
    who, hp, whole = stats.who, stats.hp_in_all, _max_hp_in_all(stats)
    if hp >= whole:
        level = Hurt.HURT if who.wounds else Hurt.UNHURT
    elif hp * 2 > whole:
        level = Hurt.HURT
    else:
        level = Hurt.BLOODIED if hp > 0 else Hurt.NEAR_DEATH
    return stats.ask(HowHurt(stats, level)).level


def health_word(stats: Stats, numbers: bool) -> str:
    return stats.ask(HealthText(stats, numbers, _hit_points(stats, numbers))).text


def _hit_points(stats: Stats, numbers: bool) -> str:
    who, hp = stats.who, stats.who.hp or 0
    if numbers:
        wounds = f", {plural(who.wounds, 'wound')}" if who.wounds else ""
        temporary = f" +{who.temp_hp} temp" if who.temp_hp else ""
        return f"{hp}/{stats.max_hp} hp{temporary}{wounds}"
    if stats.out:
        return ""
    only_wounded = who.wounds and hp >= stats.max_hp and not reserves(stats).most
    return "wounded" if only_wounded else _HURT_WORDS[how_hurt(stats)]


def _with_end(table: Table, name: str, until: int | None) -> str:
    rounds = table.rounds_until(until)
    if not rounds or rounds > LONGEST_COUNTDOWN:
        return name
    return f"{name} ({time_left(rounds, table.setup.base)})"


def _notes(table: Table, stats: Stats, extras: list[str]) -> list[str]:
    who = stats.who
    seen = stats.ask(HoldNotes(table, who, [])).notes
    if stats.out:
        rising = [] if stats.beaten else ["may rise again"]
        return [name for name in stats.conditions if name in c.OUT][:1] + rising + seen
    ends = {each.name: each.until for each in who.effects} if table.has_turn_order else {}
    named = {name: _with_end(table, name, ends.get(name)) for name in stats.conditions}
    notes = [note for name, note in named.items() if name not in COOLDOWNS]
    if who.climb:
        notes.append(f"{who.climb.height} ft up {table.combatants[who.climb.host].name}")
    elif depth := -positions.height(table.grid, who):
        notes.append(f"{depth} ft down")
    return notes + extras + seen + [note for name, note in named.items() if name in COOLDOWNS]


def see_combatant(table: Table, who: Combatant, viewer: Viewer, block: str = "") -> CombatantView:
    stats, known, turn = stats_of(who, table.setup), knows(viewer, who), who.turn
    extras = stats.ask(TrackerNotes(stats, [], []))
    return CombatantView(
        id=who.id,
        name=who.name,
        unit=who.unit,
        block=block,
        team=who.team,
        player=who.player,
        size=who.sheet.size,
        square=who.square,
        height=positions.height(table.grid, who),
        mine=viewer.keeps(who.player),
        staged=who.staged,
        out=stats.out,
        health=health_word(stats, known),
        health_left=_health_left(stats, known),
        conditions=stats.conditions,
        notes=tuple(_notes(table, stats, extras.notes)),
        at=turn.at if turn and stats.can_act and not table.clock.round else None,
        place=turn.began if turn and table.clock.round and turn.at <= table.clock.now else None,
        plan=turn.plan.text if turn and turn.plan else "",
        up=order_of(table).is_up(table, who),
        weapons=arms.choices(stats) if known else (),
        locations=tuple(extras.locations),
    )


def _turn_places(table: Table) -> TurnPlaces:
    return hooks_for(table.setup.base, table.setup.rules).ask(TurnPlaces(table, {}, set()))


def see_combatants(table: Table, seen: list[Combatant], viewer: Viewer) -> list[CombatantView]:
    """Some of those who are `visible`, each with its place in the order."""
    blocks = {members[0].block: name for name, members in names.blocks(seen).items()}
    everyone = [see_combatant(table, who, viewer, blocks.get(who.block, "")) for who in seen]
    order = _turn_places(table)
    if order.turn:
        everyone = [replace(w, place=order.places.get(w.id), up=w.id in order.up) for w in everyone]
    return everyone


def see_table(table: Table, viewer: Viewer) -> TableView:
    seats, setup = table.seats, table.setup
    everyone = see_combatants(table, visible(table, viewer), viewer)
    over = seats.status == "ended"
    return TableView(
        id=seats.id,
        channel=seats.channel,
        name=setup.name,
        status=seats.status,
        base=setup.base,
        rules=setup.rules,
        gms=seats.gms,
        running=table.clock.running and not table.clock.round,
        now=table.clock.now,
        wheel_picture=setup.wheel_picture,
        grid=table.grid,
        zones=_zone_squares(table),
        combatants=tuple(replace(who, up=False) for who in everyone) if over else tuple(everyone),
        waiting=() if over else tuple(open_questions(table)),
        turn=_turn_places(table).turn,
        round=table.clock.round,
        decided=is_decided(table),
    )


def _zone_squares(table: Table) -> frozenset[Square]:
    casters = (who for who in table.combatants.values() if table.grid and not who.staged)
    zones = (each.zone for who in casters for each in who.effects if each.zone)
    return frozenset(square for zone in zones for square in zone.squares)
