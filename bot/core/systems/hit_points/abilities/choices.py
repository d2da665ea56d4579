"""What is left to choose before an ability is used: its targets, or where its area goes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.space import areas, positions
from bot.core.state import names
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.grid import COMPASS, FEET, Sketch, Square, read_square
from bot.core.state.table import Table
from bot.core.systems.hit_points.abilities import aiming, figures
from bot.core.systems.hit_points.abilities.shown import ability_text
from bot.core.systems.hit_points.abilities.use import UseAbility, as_given
from bot.core.systems.hit_points.abilities.views import ability_key, checksum, fight_to_look_at
from bot.core.views.cards import Viewer
from bot.core.views.table import TableView, health_word, knows, see_table
from bot.core.views.turns import calls, see_own_call

MAX_AIMS = 12
_FOES_AIMED_AT = 10
_FOES_AIMED_AROUND = 3


@dataclass(frozen=True, slots=True)
class TargetChoice:
    key: str
    """For a control's id. A unit's holds while the unit thins."""
    name: str
    ids: tuple[int, ...]
    hint: str
    meant: bool
    """False for an ally that a harmful area may catch too."""
    members: tuple["TargetChoice", ...] = ()
    """Of a unit."""


@dataclass(frozen=True, slots=True)
class AimChoice:
    square: Square | None
    """None for a burst around its user."""
    direction: str
    """Of a cone or a line."""
    foes: tuple[Combatant, ...]
    allies: tuple[Combatant, ...]

    @property
    def caught(self) -> tuple[int, ...]:
        return tuple(sorted(who.id for who in self.foes + self.allies))

    @property
    def key(self) -> str:
        """For a control's id, so that a press can tell whether its preview still holds."""
        return checksum(str(self.caught))


@dataclass(frozen=True, slots=True)
class UseChoices:
    table: TableView
    use: UseAbility
    """With its users' ids and the ability's whole name."""
    key: str
    user: str
    ability: Ability
    text: str
    most: int | None
    """How many targets it takes. None is as many as it catches."""
    obvious: bool = False
    """There is nothing to choose."""
    targets: tuple[TargetChoice, ...] = ()
    aim: AimChoice | None = None
    """For an area on the map: the one that was asked for, or else the best."""
    other_aims: tuple[AimChoice, ...] = ()
    sketch: Sketch | None = None


def see_choices(table: Table, viewer: Viewer, use: UseAbility) -> UseChoices:
    """Refuses as `/use` would, except that it needs no targets yet."""
    fight = fight_to_look_at(table, viewer)
    use = use.by_those_able(fight, use.users(fight))
    user = fight.get(use.who.ids[0])
    if not (use.turn or use.now):
        # With the turn's token, a second tap on the private step does nothing.
        tokens = (token for token, (_, group) in calls(table).items() if user in group)
        use = use.but(turn=next(tokens, ""))
    ability, stats = figures.ability_named(user, use.ability), fight.stats(user.id)
    most = figures.most_targets(stats, ability)
    key, text = ability_key(user, ability, len(use.who.ids) > 1), ability_text(stats, ability)
    view = UseChoices(see_table(table, viewer), use, key, user.name, ability, text, most)
    if ability.aim == "self":
        return replace(view, obvious=True)
    if aiming.is_mapped(fight, user, ability):
        return _with_aims(fight, user, view)
    groups = aiming.candidates(fight, user, ability)
    everyone_fits = most is None or sum(map(len, groups)) <= most
    whole_party = ability.aim == "allies" and everyone_fits
    if (whole_party or not groups) and not ability.needs_ruling:
        return replace(view, obvious=True)
    targets = [_target(fight, viewer, user, ids, meant=True) for ids in groups]
    if ability.area and ability.aim == "anyone":
        others = aiming.candidates(fight, user, ability.but(affects="allies"))
        targets += [_target(fight, viewer, user, i, meant=False) for i in others if i not in groups]
    return replace(view, targets=tuple(targets))


def see_gifts(table: Table, viewer: Viewer, token: str) -> list[tuple[str, str, TargetChoice]]:
    """Each potion of whoever is up, by its key and its name, with each friend who is in reach."""
    call, fight = see_own_call(table, viewer, token), fight_to_look_at(table, viewer)
    user, usable = fight.get(call.ids[0]), {each.name for each in call.abilities}
    potions = (each for each in user.sheet.abilities if each.kind == "potion")
    gifts = [
        (ability_key(user, potion, False), potion.name, _target(fight, viewer, user, (who,), True))
        for potion in potions
        if potion.name in usable
        for ids in aiming.candidates(fight, user, as_given(potion))
        for who in ids
        if who != user.id and fight.get(who).team == user.team
    ]
    if not gifts:
        raise Refusal(f"No friend is within {user.name}'s reach. Move closer first.")
    return gifts


def _target(
    fight: Fight, viewer: Viewer, user: Combatant, ids: tuple[int, ...], meant: bool
) -> TargetChoice:
    members = [fight.get(who) for who in ids]
    first = members[0]
    if len(members) > 1:
        each = tuple(_target(fight, viewer, user, (who,), meant) for who in ids)
        key = f"u{checksum(first.unit)}"
        return TargetChoice(key, names.group_name(members), ids, "", meant, each)
    stats, feet = fight.stats(first.id), positions.gap(user, first) if first != user else 0
    hints = (
        health_word(stats, knows(viewer, first)),
        *stats.conditions,
        f"{feet} ft" if feet else "",
    )
    return TargetChoice(str(first.id), first.name, ids, ", ".join(filter(None, hints)), meant)


def _with_aims(fight: Fight, user: Combatant, view: UseChoices) -> UseChoices:
    ability, use = view.ability, view.use
    named = use.aim(fight, user, ability) if use.at or use.targets.named else None
    aims = [] if aiming.is_centred_on_user(ability) else _best_aims(fight, user, view)
    square = aims[0].square if aims else None
    if named and aims:
        ids = named.aimed_at()
        square = read_square(named.at) if named.at else aiming.best_aim(fight, user, ability, ids)
    aim = _aim(fight, user, view, square)
    party = {who for ids in aiming.candidates(fight, user, ability) for who in ids}
    sketch = Sketch(
        area=tuple(sorted(aiming.caught_at(fight, user, ability, square)[0])),
        allies=tuple(who.square for who in aim.allies if who.square),
        focus=tuple(positions.footprint(user)),
    )
    return replace(
        view,
        obvious=ability.aim == "allies" and party == {w.id for w in aim.allies} and not aims,
        aim=aim,
        other_aims=tuple(each for each in aims if each.square != square),
        sketch=sketch,
    )


def _aim(fight: Fight, user: Combatant, view: UseChoices, square: Square | None) -> AimChoice:
    assert view.ability.area
    caught = aiming.those_caught(fight, user, view.ability, square)[: view.most]
    direction = ""
    if square and view.ability.area.shape != "burst":
        direction = positions.compass_name(positions.heading(user, user.but(square=square)))
    allies = tuple(who for who in caught if who.team == user.team)
    return AimChoice(square, direction, tuple(w for w in caught if w.team != user.team), allies)


def _best_aims(fight: Fight, user: Combatant, view: UseChoices) -> list[AimChoice]:
    """One for each different catch. Those that harm no ally come first, then the fullest."""
    ability, grid = view.ability, positions.require_map(fight)
    by_catch: dict[frozenset[int], AimChoice] = {}
    for square in dict.fromkeys(_likely_squares(fight, user, ability)):
        if grid.holds(square) and not aiming.aim_problem(fight, user, ability, square):
            aim = _aim(fight, user, view, square)
            by_catch.setdefault(frozenset(who.id for who in aim.foes + aim.allies), aim)
    helps = ability.aim == "allies" or bool(ability.healing)

    def rank(aim: AimChoice) -> tuple[bool, int, int]:
        wanted, unwanted = (aim.allies, aim.foes) if helps else (aim.foes, aim.allies)
        return not wanted, len(unwanted), -len(wanted)

    ranked = sorted(by_catch.values(), key=rank)
    useful = [aim for aim in ranked if (aim.allies if helps else aim.foes)]
    if len(useful) > MAX_AIMS:
        fullest = min(useful[MAX_AIMS - 1 :], key=lambda aim: rank(aim)[2])
        useful = [*useful[: MAX_AIMS - 1], fullest]
    return useful or ranked[:1]


def _likely_squares(fight: Fight, user: Combatant, ability: Ability) -> Iterator[Square]:
    """The middle of each unit, the nearest targets, places around them, and each direction."""
    assert ability.area
    assert user.square
    candidates = aiming.candidates(fight, user, ability)
    groups = [[who for who in map(fight.get, ids) if who.square] for ids in candidates]
    placed = sorted((w for each in groups for w in each), key=lambda w: positions.gap(user, w) or 0)
    middles = [_middle(each) for each in (placed, *groups[:_FOES_AIMED_AT]) if each]
    nearest = [areas.nearest_square(who, user.square) for who in placed[:_FOES_AIMED_AT]]
    yield from (*nearest, *middles)
    if ability.area.shape == "burst":
        grid, reach = positions.require_map(fight), ability.area.feet // FEET
        for x, y in (*nearest[:_FOES_AIMED_AROUND], *middles[:1]):
            for east, south in COMPASS.values():
                column = max(0, min(grid.width - 1, x + east * reach))
                yield column, max(0, min(grid.height - 1, y + south * reach))
        yield user.square
    side = user.sheet.size.squares
    for step in COMPASS.values():
        east, south = ({-1: -1, 0: side // 2, 1: side}[each] for each in step)
        yield user.square[0] + east, user.square[1] + south


def _middle(members: list[Combatant]) -> Square:
    columns, rows = zip(*(who.square for who in members if who.square), strict=True)
    return (min(columns) + max(columns)) // 2, (min(rows) + max(rows)) // 2
