"""`/use`: a spell, breath, potion or power from the sheet."""

import re
from collections import ChainMap
from collections.abc import Sequence
from itertools import cycle, islice
from typing import ClassVar, Self

from pydantic import Field

from bot.core.actions.roles import Role
from bot.core.dice import Entry, Labels, parse
from bot.core.dice.entered import faces_for, shared_out
from bot.core.effects import conditions as c
from bot.core.errors import NotUp, Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.reruns import opening_stats, with_opening_hp
from bot.core.fight.stats import Stats
from bot.core.resolve import approach, landing
from bot.core.resolve.effects import end_effects
from bot.core.rules import initiative
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.rules.weapons import UNARMED
from bot.core.space import positions
from bot.core.space.pathfinding import feet_along
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant, Purpose
from bot.core.state.grid import FEET, Square, read_square, square_name
from bot.core.state.names import target_name
from bot.core.systems.hit_points.abilities import aiming, figures, slots, targeting, uses
from bot.core.systems.hit_points.abilities import events as e
from bot.core.systems.hit_points.abilities.affecting import Casting, amount_label
from bot.core.systems.hit_points.abilities.aiming import Groups
from bot.core.systems.hit_points.permissions import require_own_dice
from bot.core.systems.hit_points.stunts import RULING_LABELS, play_ruling
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.turns.current import order_of
from bot.core.turns.order import Movement
from bot.core.words import listed

MAX_USERS_TIMES_TARGETS = 5000
_PART_OF_UNIT = re.compile(r"(.+?)\s*(?:\sx|×)\s?([1-9]\d{0,2})\s*", re.I)


def as_given(potion: Ability) -> Ability:
    """For one friend within arm's length, unless its own figures say whom else it reaches."""
    return potion.but(affects="allies", range=FEET) if potion.aim == "self" else potion


class UseAbility(TurnAction):
    kind = "use"
    labels: ClassVar[Labels] = ChainMap(
        {"healing": None, "hd": None, "recharge": None}, RULING_LABELS
    )

    ability: str
    targets: Role = Role()
    """Names with commas between, where `Goblin x3` is part of a unit, or else ids."""
    at: str = ""
    """The square that an area is aimed at."""
    aimed: Groups = ()
    """Set by `prepare`, from `targets`."""
    slot: int | None = Field(default=None, ge=1, le=9)
    """The level of the slot to spend, in place of the lowest that will do."""
    spell: bool = False
    """Set by `prepare`."""
    spares_allies: bool = False
    """It is held back, and no use is spent, if it would catch an ally when it lands."""
    previewed: tuple[int, ...] | None = None
    """Whom its area was shown to catch. None if there was no preview."""
    given: bool = False
    """Set by `prepare`: it is a potion, and someone else is to drink it."""

    def _on_sheet(self, user: Combatant) -> Ability:
        ability = figures.ability_named(user, self.ability)
        return as_given(ability) if self.given else ability

    def purpose(self) -> Purpose:
        return "spell" if self.spell else "other"

    def as_cast(self, fight: Fight, user: Combatant) -> Ability:
        """With what the slot that it would spend now adds."""
        ability = self._on_sheet(user)
        return slots.from_slot(fight.stats(user.id), ability, self.slot)

    def aimed_at(self) -> tuple[int, ...]:
        return tuple(who for ids in self.aimed for who in ids)

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        feet = self.movement(fight, members).feet
        walking = initiative.move_speed(feet, fight.stats(members[0].id).speed)
        return walking + figures.speed(self._on_sheet(members[0]))

    def movement(self, fight: Fight, members: Sequence[Combatant]) -> Movement:
        user = members[0]
        ability = self._on_sheet(user)
        targets = self.caught(fight, user, ability)[1] if ability.is_touch else []
        route = aiming.way_to_touch(fight, user, ability, targets[0]) if targets else None
        return Movement(feet_along(route) if route else 0)

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        groups = ([*map(fight.get, filter(fight.is_present, ids))] for ids in self.aimed)
        names = dict.fromkeys(target_name(group) for group in groups if group)
        if self.at or not names or self.aimed_at() == self.who.ids:
            return f"{self.ability} at {self.at}" if self.at else self.ability
        friendly = all(
            fight.get(who).team == members[0].team
            for who in filter(fight.is_present, self.aimed_at())
        )
        return f"{self.ability} {'on' if friendly else 'at'} {listed(names, 3)}"

    def deed(self, fight: Fight, members: Sequence[Combatant]) -> str:
        verb = "cast" if self._on_sheet(members[0]).is_spell else "use"
        return f"{verb} {self.intent(fight, members)}"

    # Declaring

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        use = self.by_those_able(fight, members)
        user = fight.get(use.who.ids[0])
        if use._on_sheet(user).kind == "potion" and use.targets.named:
            named = {who for ids in use._named(fight) for who in ids}
            use = use.but(given=not named.issubset(use.who.ids))
        ability = use.as_cast(fight, user)
        if ability.bonus_action and use.takes_turn:
            use = use.but(timed=False, in_round=False, as_bonus=True)
        most = _most_users(fight, user, ability)
        if len(use.who.ids) > most:
            if not (use.timed or use.in_round):
                raise Refusal(
                    f"Here, {most} at most can use {ability.name} at once. Name one of them, "
                    f"or wait for their turn, when they go {most} at a time."
                )
            use = use.but(who=use.who.but(ids=use.who.ids[:most]))  # The others are still up.
        use = use.aim(fight, user, ability)
        if use.as_bonus and use.movement(fight, [user]).feet:
            raise Refusal(f"{ability.name} is a bonus action, and needs a touch. Move there first.")
        return use

    def users(self, fight: Fight) -> list[Combatant]:
        """Those who are named and may act now, or else may declare it ahead."""
        self.require_turn(fight)
        who = self.bound_actor(fight)
        try:
            return self._those_acting(fight, [*map(fight.get, who.cast(fight))])[0]
        except NotUp as early:
            return [*map(fight.get, early.ids)]

    def by_those_able(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        """With the ability's whole name, and only the members who have a use of it."""
        owners = [who for who in members if figures.is_on_sheet(who, self.ability)]
        owner = next((who for who in (*owners, *members) if who.sheet.abilities), members[0])
        ability = figures.ability_named(owner, self.ability)
        if ability.on_hit:
            raise Refusal(f"{ability.name} happens by itself on a hit. Attack instead.")
        having = [who for who in members if ability in who.sheet.abilities]
        reasons = [
            uses.unavailable(fight.table, fight.stats(who.id), ability, self.slot) for who in having
        ]
        able = [who for who, reason in zip(having, reasons, strict=True) if not reason]
        if not able:
            raise Refusal(f"{having[0].name}'s {ability.name} {reasons[0]}.")
        return self.but(
            who=self.who.but(name="", ids=tuple(who.id for who in able)),
            ability=ability.name,
            spell=ability.is_spell,
        )

    def aim(self, fight: Fight, user: Combatant, ability: Ability) -> Self:
        """With its targets or its square checked and filled in."""
        named = self._named(fight) if self.targets.named else self.aimed
        if self.at:
            if named:
                raise Refusal("Give targets or a square, and not both.")
            return self.but(at=square_name(aiming.require_aim(fight, user, ability, self.at)))
        if ability.aim == "self":
            if any(who not in self.who.ids for ids in named for who in ids):
                raise Refusal(f"{ability.name} affects only its user. Leave out the targets.")
            return self.but(targets=Role(), aimed=())
        mapped = aiming.is_mapped(fight, user, ability)
        if mapped and not named and aiming.is_centred_on_user(ability):
            return self
        groups = named or targeting.obvious_targets(fight, user, ability)
        targeting.require_reach(fight, user, ability, groups)
        aimed = self.but(targets=Role(), aimed=aiming.still_reached(fight, user, ability, groups))
        if groups and not aimed.caught(fight, user, ability)[1]:
            raise Refusal(f"{ability.name} would catch none of them from where {user.name} is.")
        return aimed

    def _named(self, fight: Fight) -> Groups:
        if self.targets.ids:
            present = [*map(fight.get, filter(fight.is_present, self.targets.ids))]
            return aiming.grouped(present) or (self.targets.ids,)
        pieces = self.targets.name.split(",")
        if not any(map(_PART_OF_UNIT.fullmatch, pieces)):
            named = ([*map(fight.get, role.ids)] for role in self.targets.each_bound(fight))
            return tuple(ids for members in named for ids in aiming.grouped(members))
        groups = []
        for piece in filter(str.strip, pieces):
            part = _PART_OF_UNIT.fullmatch(piece)
            ids = Role(name=(part[1] if part else piece).strip()).bound(fight).ids
            ranked = sorted(ids, key=lambda who: fight.stats(who).target_rank)
            groups.append(tuple(ranked[: int(part[2])]) if part else ids)
        return tuple(groups)

    def caught(
        self, fight: Fight, user: Combatant, ability: Ability
    ) -> tuple[set[Square], list[Combatant]]:
        """The squares that it would cover now, and whom it would affect."""
        most, squares = figures.most_targets(fight.stats(user.id), ability), set[Square]()
        ids = aiming.in_turn(aiming.best_first(fight, user, ability, self.aimed))
        found = [user] if ability.aim == "self" else [*map(fight.get, ids)]
        if aiming.is_mapped(fight, user, ability) and all(who.square for who in found):
            if aiming.is_centred_on_user(ability):
                squares, found = aiming.caught_at(fight, user, ability, None)
            else:
                aim = (
                    read_square(self.at) if self.at else aiming.best_aim(fight, user, ability, ids)
                )
                if aim is None or aiming.aim_problem(fight, user, ability, aim):
                    return squares, []
                squares, found = aiming.caught_at(fight, user, ability, aim)
            return squares, found[:most]
        # As they were named, which is the order of any saves that are entered.
        places = {who: place for place, who in enumerate(self.aimed_at())}
        return squares, sorted(found[:most], key=lambda who: places.get(who.id, 0))

    def ready(self, fight: Fight, members: Sequence[Combatant]) -> None:
        """Real dice that could not be used are refused now, and not when it lands."""
        if self.rolled:
            ability = self.as_cast(fight, members[0])
            entered = {entry.label for entry in fight.dice.entries}
            require_own_dice(fight, entered, self.caught(fight, members[0], ability)[1], ())
            user = fight.stats(members[0].id)
            for entry in _one_for_each_missile(fight, user, ability):
                if entry.label == amount_label(ability) and figures.amount(user, ability):
                    faces_for(entry, parse(figures.amount(user, ability)))

    # Landing

    def lapse(self, fight: Fight, who: Combatant) -> str:
        if cause := super().lapse(fight, who):
            return cause
        ability = next((each for each in who.sheet.abilities if each.name == self.ability), None)
        user = opening_stats(fight, who.id)
        if ability is None or uses.unavailable(fight.table, user, ability, self.slot):
            return "no longer able to use that"
        return ""

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        fight.cast += filter(fight.is_present, self.aimed_at())
        if self.as_bonus:  # If it has to wait for an answer, nobody acts meanwhile.
            fight.job = fight.job.but(holds_wheel=True)
        first = self._on_sheet(members[0])
        fight.emit(e.AbilityBegan(members, first))
        for who in members:
            ability = self.as_cast(fight, who)
            user = with_opening_hp(fight, opening_stats(fight, who.id))
            if self._use(fight, user, ability):
                spend(fight, who.id, ability, self.slot)
        fight.emit(e.AbilityEnded(first))
        if self.as_bonus:
            _spend_bonus_action(fight, members, first)
        if first.needs_ruling:
            reached = {it.who.id: it.who for it in fight.events if isinstance(it, e.Affected)}
            came_to_nothing = (first.attack or first.save) and self.aimed and not reached
            if not came_to_nothing:
                play_ruling(fight, members[0], list(reached.values()))

    def _use(self, fight: Fight, user: Stats, ability: Ability) -> bool:
        """Whether it was used. If not, an event says why."""
        action, meant_for = self, [*map(fight.get, filter(fight.is_present, self.aimed_at()))]
        squares, targets = action.caught(fight, user.who, ability)
        if not (targets or ability.needs_ruling or (squares and ability.lingers)):
            action = self.but(
                at="", aimed=targeting.other_target(fight, user.who, ability), previewed=()
            )
            squares, targets = action.caught(fight, user.who, ability)
            if not targets:
                fight.emit(e.NoTargetLeft(user.who, meant_for))
                return False
        if self.spares_allies and (allies := [w for w in targets if w.team == user.who.team]):
            fight.emit(e.HeldBack(user.who, allies))
            return False
        if squares and not action._is_agreed(fight, user.who, ability, targets, squares):
            fight.emit(e.HeldBack(user.who, [w for w in targets if w.team == user.who.team]))
            return False
        if targets and not _walk_to_touch(fight, fight.get(user.who.id), ability, targets[0]):
            fight.emit(e.NoTargetLeft(user.who, meant_for))
            return False
        fight.emit(e.AbilityAimed(user.who, ability, targets, sorted(squares)))
        if ability.aim != "allies" and any(who.team != user.who.team for who in targets):
            end_effects(fight, user.who.id, "attacks")
        casting = Casting(fight, user, ability)
        if not ability.missiles:
            casting.affect(targets)
            return True
        fight.dice.entries[:] = _one_for_each_missile(fight, user, ability)
        for ids in islice(cycle(action.aimed), figures.most_targets(user, ability)):
            # A missile whose target has fallen goes to the next of those named.
            if left := aiming.best_first(fight, user.who, ability, (ids, *action.aimed)):
                casting.affect([fight.get(left[0][0])])
        return True

    def _is_agreed(
        self,
        fight: Fight,
        user: Combatant,
        ability: Ability,
        caught: Sequence[Combatant],
        area: set[Square],
    ) -> bool:
        if self.previewed is None:
            return True
        shown = self.previewed
        if shown and user.id != self.who.ids[0]:
            # A unit's preview is of its first member. The rest ask only about a further ally.
            shown = tuple(who.id for who in caught if who.team != user.team or who.id in shown)
        harmful = ability.aim != "allies" and not ability.healing
        return landing.is_agreed(fight, user, ability.name, shown, caught, area, harmful)


def _spend_bonus_action(fight: Fight, members: Sequence[Combatant], ability: Ability) -> None:
    """Until the round is over. On the wheel, declaring an action ends the turn sooner."""
    until = initiative.end_of_round(fight.now, fight.rules[ROUND_SEGMENTS])
    if order_of(fight.table).winds_up:
        until = fight.after_rounds(1)
    for who in members:
        fight.impose(who.id, c.BONUS_SPENT, until)
        if slots.takes_slot(who, ability):
            fight.impose(who.id, c.SLOT_SPENT, until)
    fight.emit(e.BonusActionTaken(members))


def spend(fight: Fight, who: int, ability: Ability, slot: int | None) -> None:
    """Spend a use. "Same again" is not offered for what cannot be used again.

    It never is for a hidden combatant's ability, since that would tell whether any use is left.
    """
    uses.spend(fight, who, ability, slot)
    last = fight.get(who).last_plan
    was_a_use = last is not None and last.order.kind == UseAbility.kind
    user = fight.stats(who)
    if was_a_use and (user.who.hidden or uses.unavailable(fight.table, user, ability)):
        fight.update(who, last_plan=None)


def _walk_to_touch(fight: Fight, user: Combatant, ability: Ability, target: Combatant) -> bool:
    """False if a foe stops them on the way."""
    route = aiming.way_to_touch(fight, user, ability, target)
    paths = positions.pathfinder_for(fight) if route else None
    if not (route and paths):
        return True
    closed_in = approach.walk(fight, paths, user, UNARMED, route)
    fight.emit(approach.Approached(user, feet_along(route), route[-1]))
    return not approach.announce(fight, [closed_in])


def _one_for_each_missile(fight: Fight, user: Stats, ability: Ability) -> list[Entry]:
    """The real dice, with a list such as `damage 3 1 4` shared out between the missiles."""
    entries: list[Entry] = []
    for entry in fight.dice.entries:
        if ability.missiles and entry.label == "damage":
            dice = parse(figures.amount(user, ability))
            entries += shared_out(entry, [dice] * max(1, figures.most_targets(user, ability) or 0))
        else:
            entries.append(entry)
    return entries


def _most_users(fight: Fight, user: Combatant, ability: Ability) -> int:
    """One action can't stop halfway. An area may catch anyone by the time it lands."""
    most = None if ability.area else figures.most_targets(fight.stats(user.id), ability)
    return max(1, MAX_USERS_TIMES_TARGETS // (most or len(fight.present())))
