"""`/move`: walking on the map, and putting tokens on it by hand."""

from collections.abc import Sequence
from math import dist
from typing import ClassVar, Self

from bot.core.actions.base import Action, BookkeepingAction
from bot.core.actions.roles import Role, find_own, ids_of, require_open
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import BLOW_LABELS
from bot.core.fight.reruns import opening_stats
from bot.core.resolve import approach
from bot.core.resolve.aftermath import ActionLost
from bot.core.rules import initiative
from bot.core.rules.checks import Base
from bot.core.space import positions
from bot.core.space.pathfinding import Pathfinder, Route, feet_along
from bot.core.space.positions import require_map
from bot.core.state import names
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Square, area_name, square_name
from bot.core.systems.hit_points.climbing_out import depth_of
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.turns.current import order_of
from bot.core.turns.order import Movement
from bot.core.words import fold

OFF = "off"


def _pathfinder(fight: Fight) -> Pathfinder:
    return positions.pathfinder_for(fight) or Pathfinder(require_map(fight), ())


def _goals(paths: Pathfinder, members: Sequence[Combatant], to: str) -> list[Square]:
    """A square for each to make for. A unit gathers round one square, or spreads over several."""
    area = paths.grid.read_area(to)
    side = min(who.sheet.size.squares for who in members)
    if roomy := [square for square in area if paths.fits(side, square)]:
        return [roomy[number % len(roomy)] for number in range(len(members))]
    name, feature = square_name(area[0]), paths.grid.at(area[0])
    if feature and feature.solid:
        raise Refusal(f"The {feature.name} fills {name}. Name another square.")
    raise Refusal(
        f"{members[0].name} fills {side} × {side} squares, and has no room with {name} "
        "as the top left one. Name another square."
    )


def _chosen(fight: Fight, who: Role) -> list[Combatant]:
    """Staged ones too, for the GM."""
    return [fight.get(each) for each in who.ids] or find_own(fight, who.name, "move")


class Place(BookkeepingAction):
    """A token is picked up and put down: no time passes, and nothing is in the way."""

    kind = "place"

    who: Role = Role()
    to: str
    count: int | None = None

    def prepare(self, fight: Fight) -> Action:
        require_map(fight)
        members = _chosen(fight, self.who)
        for who in members:
            fight.user.require_control(who, "move")
        if any(who.square for who in members) or fold(self.to) == OFF:
            fight.user.require_gm("pick up a token. Leave out place, and give a square to walk to")
        if fold(self.to) != OFF:
            members = [who for who in members if not fight.stats(who.id).out] or members
        # One card can't be both public and secret, so the staged wait for a move of their own.
        members = names.seen(members)
        if self.count:
            members.sort(key=lambda who: who.square is not None)
        return self.but(who=Role(ids=ids_of(members[: self.count])))

    def resolve(self, fight: Fight) -> None:
        members, paths = [fight.get(who) for who in self.who.ids], _pathfinder(fight)
        if members[0].staged:
            fight.reply.audience = "gms"
            for who in fight.table.combatants.values():
                if who.staged:
                    paths.put(who, who.square)
        if fold(self.to) == OFF:
            for who in members:
                positions.relocate(fight, who.id, None)
            fight.emit(approach.Placed(members, [], self.to))
            return
        for who in members:
            paths.put(who, None)
        squares = []
        for who, goal in zip(members, _goals(paths, members, self.to), strict=True):
            square = paths.nearest_free(who, goal)
            if square is None:
                raise Refusal(f"There is no room for {who.name} around {square_name(goal)}.")
            paths.put(who, square)
            if square != who.square:
                fight.emit(positions.Walked(who.id))
            positions.relocate(fight, who.id, square)
            squares.append(square)
        fight.emit(approach.Placed(members, squares, self.to))


class Move(TurnAction):
    """A walk or a run to a square. Where no walk is called for, it becomes a `Place`."""

    kind = "move"
    repeatable = False
    bases: ClassVar[tuple[Base, ...]] = tuple(Base)  # type: ignore[assignment]
    statuses = BookkeepingAction.statuses
    labels = BLOW_LABELS
    strenuous = False

    to: str
    running: bool = False
    withdraws: bool = False
    """It takes their action too, and leaves a foe's reach with no free attack."""
    feet: int = 0
    """Set by `check`: the longest way that any of them has to go."""

    def prepare(self, fight: Fight) -> Action:
        self.require_turn(fight)
        require_map(fight)
        if self.withdraws and fight.game.safe_withdrawal is None:
            raise Refusal("In this game leaving a foe draws no free attack. Leave out withdraw.")
        if self.withdraws and self.running:
            raise Refusal("A withdrawal is at a walk. Choose run or withdraw, and not both.")
        who = self.who if self.who.named else self.default_actor(fight)
        members = _chosen(fight, who)
        up = not self.now and any(
            order_of(fight.table).is_up(fight.table, each) for each in members
        )
        by_hand = fight.user.is_gm and not up and not (self.running or self.withdraws)
        if by_hand or fold(self.to) == OFF or not any(each.square for each in members):
            return Place(who=who, to=self.to, count=self.count).prepare(fight)
        require_open(fight)
        if all(map(fight.user.controls, members)):
            approach.require_mobile(fight, members)
        return super().prepare(fight)

    def hindrance(self, fight: Fight, who: Combatant) -> str:
        if who.square is None:
            return "off the map"
        return super().hindrance(fight, who) or approach.cannot_walk(fight, who)

    def lapse(self, fight: Fight, who: Combatant) -> str:
        return super().lapse(fight, who) or approach.cannot_go(fight, who, self.running)

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        routes = self._routes(fight, members, None)
        feet = max((feet_along(route) for _, route in routes), default=0)
        if len(members) == 1 or not feet:
            self._require_arrival(fight, members, routes)
        approach.check_movement(fight, members, (), feet, self.running)
        return self.but(feet=feet)

    def _require_arrival(
        self, fight: Fight, members: Sequence[Combatant], routes: list[tuple[Combatant, Route]]
    ) -> None:
        paths, who = _pathfinder(fight), members[0]
        goal = _goals(paths, members, self.to)[0]
        name, feature = square_name(goal), paths.grid.at(goal)
        if who.square == goal and not routes:
            raise Refusal(f"{who.name} is on {name} already.")
        if routes and routes[0][1][-1] == goal:
            return
        wanted = positions.footprint(who, goal)
        for other in fight.present():
            there = other.id != who.id and wanted & positions.footprint(other)
            if there and not fight.stats(other.id).out:
                raise Refusal(f"{other.name} is in the way on {name}. Name a free square.")
        if depth := depth_of(fight, who):
            raise Refusal(
                f"{who.name} is at the foot of a {depth} ft drop, with no way to {name}. "
                "Tap Climb out on their turn, or ask the GM to place them."
            )
        if feature and feature.kind == "ledge":
            raise Refusal(f"{name} is a {feature.drop} ft drop. The GM can place someone there.")
        if self.running:
            raise Refusal(f"A run needs a straight, clear line to {name}. Walk instead.")
        raise Refusal(f"{who.name} has no way to {name}. A shut door opens with /map open.")

    def _routes(
        self, fight: Fight, members: Sequence[Combatant], within: int | None
    ) -> list[tuple[Combatant, Route]]:
        """For those who get anywhere. The front rank goes first, and frees its squares."""
        paths, routes = _pathfinder(fight), []
        goals = _goals(paths, members, self.to)
        for who, goal in zip(
            sorted(members, key=lambda who: dist(who.square or goals[0], goals[0])),
            goals,
            strict=True,
        ):
            free = who.square and not approach.cannot_walk(fight, who)
            route = paths.route(who, goal, self.running, within) if free else None
            if route and feet_along(route):
                if within is not None:  # It is landing.
                    route = paths.until_snared(who, route)
                paths.put(who, route[-1])
                routes.append((who, route))
        return routes

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        walk = approach.segments_to_move(fight, members, self.feet, self.running)
        return walk + initiative.OTHER if self.withdraws else walk

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        how = "withdraw" if self.withdraws else "run" if self.running else "move"
        return f"{how} {self.feet} ft to {area_name(self.to)}"

    def movement(self, fight: Fight, members: Sequence[Combatant]) -> Movement:
        return Movement(self.feet, self.running, alone=not self.withdraws)

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        try:
            routes = self._routes(fight, members, self.feet)
        except Refusal:  # There is no longer room there.
            what, cause = "run" if self.running else "move", f"blocked from {area_name(self.to)}"
            fight.emit(ActionLost(members, what, cause, whole=True))
            return
        paths, closers = _pathfinder(fight), []
        for who, route in routes:
            weapon = opening_stats(fight, who.id).weapon()
            closers.append(approach.walk(fight, paths, who, weapon, route))
            closers[-1].withdraws = self.withdraws
        approach.announce(fight, closers)
        # Whoever was cut off on the way has been told of already.
        arrived = [
            pair for pair, walk in zip(routes, closers, strict=True) if walk.route is pair[1]
        ]
        if arrived or not routes:
            fight.emit(approach.Moved(members, arrived, self.to, self.running))
