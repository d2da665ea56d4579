"""A combatant's numbers as they stand: the sheet, its defaults, and what effects do to it."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from bot.core.base_game import game_of
from bot.core.effects import conditions as c
from bot.core.effects.definitions import Activity, Selector
from bot.core.effects.stacking import combine, source, stacked
from bot.core.errors import Refusal
from bot.core.fight.hooks import Q, Query, hooks_for
from bot.core.rules import initiative, weapons
from bot.core.rules.checks import (
    Modifier,
    Modifiers,
    SaveKind,
    modifiers,
    total,
)
from bot.core.rules.creature_types import CreatureType, type_by_name
from bot.core.rules.traits import Trait, TraitKind, trait_of
from bot.core.rules.weapons import Weapon
from bot.core.state.combatant import Combatant
from bot.core.state.sheet import max_hp_of
from bot.core.state.table import Setup
from bot.core.words import match

DEFAULT_AC = 10
T = TypeVar("T")


class HealthState(Query):
    """The conditions that follow from being hurt."""

    stats: "Stats"
    hp: int
    conditions: tuple[str, ...]
    settled: bool = False
    """No later rule set changes them."""


class Reserves(Query):
    """Hit points that a rule set keeps beyond the sheet's."""

    stats: "Stats"
    left: int = 0
    most: int = 0


class Reach(Query):
    stats: "Stats"
    weapon: Weapon
    natural: int
    extra: int = 0
    """What a reach weapon adds."""


class InForce:
    """What has been worked out under one setup."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.base, self.game, self.rules = setup.base, game_of(setup.base), setup.rules
        self.hooks = hooks_for(setup.base, setup.rules)
        self.stats: dict[int, Stats] = {}
        """By combatant, the latest that were asked for."""


class _Latest(threading.local):
    in_force: InForce | None = None


_latest = _Latest()


def in_force(setup: Setup) -> InForce:
    """A thread works on one table at a time, so it keeps only the latest."""
    found = _latest.in_force
    if found is None or found.setup is not setup:
        found = _latest.in_force = InForce(setup)
    return found


def stats_of(who: Combatant, setup: Setup) -> "Stats":
    """They are worked out once for each change to the combatant."""
    latest = in_force(setup).stats
    stats = latest.get(who.id)
    if stats is None or stats.who is not who:
        stats = latest[who.id] = Stats(who, setup)
    return stats


def remembered(figure: Callable[["Stats"], T]) -> Callable[["Stats"], T]:
    """For a figure that follows from the stats alone. It is worked out once for each change."""

    @wraps(figure)
    def look_up(stats: "Stats") -> T:
        if figure not in stats.figures:
            stats.figures[figure] = figure(stats)
        found: T = stats.figures[figure]
        return found

    return look_up


class Stats:
    """It outlives changes to `turn`, `last_plan` and `closed_with`, so may not depend on those."""

    def __init__(
        self, who: Combatant, setup: Setup, conditions: tuple[str, ...] | None = None
    ) -> None:
        rules, sheet = in_force(setup), who.sheet
        self.base, self.rules, self._hooks = rules.base, rules.rules, rules.hooks
        self.game, self._setup = rules.game, setup
        self.who, self.sheet, self.max_hp = who, sheet, max_hp_of(sheet)
        self.conditions = self._conditions() if conditions is None else conditions
        self.effects = combine(self.conditions, self.game)
        if who.effects and (own := [each for each in who.effects if each.bonuses]):
            self.effects = self.effects.including(
                source(each.name, self.game, each.bonuses, each.stacking)
                for each in own
                if each.name in self.conditions
            )
        self.out = "fight" in self.effects.prevented
        self.can_act = "act" not in self.effects.prevented
        self.figures: dict[object, Any] = {}
        """What `remembered` functions have returned."""

    def __getstate__(self) -> object:
        """Odds compare pickles, which must not differ by what has been remembered."""
        return self.who, self.conditions

    def with_turn_of(self, who: Combatant) -> "Stats":
        """For a copy of the combatant that differs only in those three."""
        copy = object.__new__(Stats)
        copy.base, copy.rules, copy._hooks = self.base, self.rules, self._hooks
        copy.who, copy.sheet, copy.max_hp = who, self.sheet, self.max_hp
        copy.conditions, copy.effects, copy.figures = self.conditions, self.effects, self.figures
        copy._setup = self._setup
        copy.game, copy.out, copy.can_act = self.game, self.out, self.can_act
        return copy

    def ask(self, query: Q) -> Q:
        """The query, as the rule sets in force leave it."""
        for hook in self._hooks[type(query)]:
            hook(query)
        return query

    # Conditions

    def _conditions(self) -> tuple[str, ...]:
        injuries = self.injuries()
        if self.who.shrugged:
            injuries = tuple(name for name in injuries if name not in self.who.shrugged)
        if not self.who.effects:
            return injuries
        return tuple(dict.fromkeys((*injuries, *(each.name for each in self.who.effects))))

    def injuries(self) -> tuple[str, ...]:
        """The conditions that follow from hit points and wounds."""
        hp = self.who.hp
        if hp is None or (hp >= self.max_hp and not self.who.wounds):
            return ()
        return self.ask(HealthState(self, hp, self.game.dying(self, hp))).conditions

    def prevented(self, *activities: Activity) -> str:
        """The name of an effect that prevents one of these, if any does."""
        if prevented := self.effects.prevented:
            for activity in activities:
                if activity in prevented:
                    return prevented[activity]
        return ""

    @property
    def beaten(self) -> bool:
        """Out of the fight, and not regenerating its way back into it."""
        if not (self.out and trait_of(self.sheet.traits, TraitKind.REGENERATION)):
            return self.out
        if self.who.regeneration_stopped or c.DEAD in self.conditions:
            return True
        return Stats(self.who.but(hp=self.max_hp), self._setup).out

    @property
    def hp_in_all(self) -> int:
        """Those that it has left, with any in reserve."""
        return (self.max_hp if self.who.hp is None else self.who.hp) + reserves(self).left

    @property
    def unseen(self) -> bool:
        return any(name in c.INVISIBLE for name in self.conditions)

    @property
    def target_rank(self) -> tuple[bool, bool]:
        """Sorts a unit's members as targets: those who can act first, and the fallen last."""
        return self.out, not self.can_act

    def bonuses(self, *selectors: Selector) -> Modifiers:
        return stacked(self.effects.values(*selectors)) if self.effects.sources else ()

    # Defence

    @property
    def creature_type(self) -> CreatureType:
        """With none on its sheet, a player's is a humanoid, and the GM's goes by its name."""
        who = self.who
        if self.sheet.creature_type:
            return self.sheet.creature_type
        return type_by_name(who.unit or who.name) if who.player is None else CreatureType.HUMANOID

    @property
    def traits(self) -> tuple[Trait, ...]:
        """The sheet's, and the immunities of the type that it states. A name brings none."""
        sheet = self.sheet
        if sheet.creature_type is None:
            return sheet.traits
        return sheet.traits + self.game.traits_of_type.get(sheet.creature_type, ())

    @property
    def minion(self) -> bool:
        who, sheet = self.who, self.sheet
        if sheet.minion is not None:
            return sheet.minion
        return who.player is None and not (sheet.warrior or who.behemoth or who.stand_in)

    def modifier(self, score: int) -> int:
        return self.game.modifier(score)

    @property
    def casting_modifier(self) -> int:
        sheet = self.sheet
        return self.modifier(max(sheet.intelligence, sheet.wisdom, sheet.charisma))

    def given_or_score(self, given: int | None, name: str, score: str) -> Modifiers:
        """A bonus that the sheet gives under that name, or else the score's modifier."""
        if given is not None:
            return modifiers((given, name))
        return modifiers((self.modifier(getattr(self.sheet, score)), score.capitalize()))

    @property
    def sheet_ac(self) -> int:
        return DEFAULT_AC if self.sheet.ac is None else self.sheet.ac

    @property
    def shield(self) -> int:
        """The bonus of the shield, while it is in hand."""
        return 0 if self.prevented("shield") else self.sheet.shield

    @property
    def armor(self) -> int:
        """The armour's bonus. Unless given, it is what nothing else in the AC accounts for."""
        sheet = self.sheet
        if sheet.armor is not None or sheet.ac is None:
            return sheet.armor or 0
        rest = sheet.ac - DEFAULT_AC - sheet.shield - sheet.rings - self.modifier(sheet.dexterity)
        return rest if rest > sheet.bracers else 0

    def armor_class(self, melee: bool, touch: bool = False, unaware: bool = False) -> Modifiers:
        """Whoever is `unaware` of the attack has no Dexterity bonus against it."""
        sheet = self.sheet
        affected = unaware or self.effects.sources or self.effects.prevented
        effects = self.game.armor_effects(self, melee, touch, unaware) if affected else ()
        if not touch:
            lost = modifiers((self.shield - sheet.shield, "no shield")) if sheet.shield else ()
            return (Modifier(self.sheet_ac, ""), *lost, *effects)
        unarmored = self.sheet_ac - max(self.armor, sheet.bracers) - sheet.shield
        return (Modifier(unarmored if sheet.touch_ac is None else sheet.touch_ac, ""), *effects)

    @property
    def without_dexterity(self) -> Modifiers:
        """What takes the Dexterity bonus out of its AC."""
        return modifiers((-max(0, self.modifier(self.sheet.dexterity)), "no Dexterity"))

    @property
    def exertion(self) -> Modifiers:
        """What effects add to a Strength or Dexterity check."""
        return self.bonuses("exertion", "checks")

    @property
    def reflex(self) -> Modifiers:
        return self.game.reflex(self)

    def save(self, kind: SaveKind, dc: int = 0) -> tuple[Modifiers, int]:
        """A save's modifiers and the number to reach: the DC, or its own if the game has none."""
        game, kind = self.game, self.game.nearest_save(kind)
        needs = game.save_needs(self, kind) if game.save_needs else dc
        return game.save_modifiers(self, kind), needs

    @property
    def strength_dc(self) -> int:
        return self.game.strength_dc(self)

    # Attack

    @property
    def melee_bonus(self) -> int:
        sheet = self.sheet
        if sheet.attack is not None:
            return sheet.attack
        trained = self.game.base_attack(self) if sheet.base_attack is None else sheet.base_attack
        return trained + self.modifier(sheet.strength)

    @property
    def base_attack(self) -> int:
        if self.sheet.base_attack is not None:
            return self.sheet.base_attack
        return self.melee_bonus - self.modifier(self.sheet.strength)

    def attack(self, melee: bool, printed: int | None = None) -> Modifiers:
        """A routine's `printed` bonus takes the place of the sheet's."""
        if melee:
            own = self.melee_bonus if printed is None else printed
            return modifiers((own, "attack")) + self.bonuses("attack", "melee_attack")
        bonus = self.sheet.ranged if printed is None else printed
        if bonus is None:
            bonus = self.base_attack + self.modifier(self.sheet.dexterity)
        return modifiers((bonus, "attack")) + self.bonuses("attack")

    def weapon_bonus(self, weapon: Weapon, printed: int | None) -> Modifiers:
        """What the weapon itself adds to `attack`. A `printed` bonus has that in it already."""
        if printed is not None:
            return ()
        magic = modifiers((weapon.bonus, "weapon"))
        given = self.sheet.attack is not None or self.sheet.ranged is not None
        return magic if given or weapon.spell else magic + self.game.finesse(self, weapon)

    def extra_attacks(self, usual: int) -> Modifiers:
        """What effects add to the number of its attacks, or take from it."""
        if slowed := self.prevented("full attack"):
            return modifiers((1 - usual, slowed))
        return self.effects.added_to(usual, "extra_attacks") if self.effects.sources else ()

    @property
    @remembered
    def weapons(self) -> tuple[Weapon, ...]:
        first, *rest = self.sheet.weapons or (weapons.PLAIN,)
        if self.sheet.damage:
            first = first.but(damage=self.sheet.damage, complete=True)
        return (first, *rest)

    @property
    def dropped_weapon(self) -> str:
        dropped = self.who.effect(c.DISARMED) if c.DISARMED in self.conditions else None
        return (dropped.note or self.weapons[0].name) if dropped else ""

    def weapon(self, name: str = "") -> Weapon:
        """The named weapon, or else the one in hand."""
        lost = self.dropped_weapon
        carried = {weapon.name: weapon for weapon in self.weapons}
        carried.setdefault("unarmed", weapons.UNARMED)
        if not name:
            carried.pop(lost, None)
            return carried.get(self.who.wielding) or next(iter(carried.values()), weapons.UNARMED)
        weapon = match(name, carried, f"weapon of {self.who.name}")
        if weapon.name == lost:
            raise Refusal(f"{self.who.name} dropped that. Pick it up first, or clear “disarmed”.")
        return weapon

    def strength_damage(self, weapon: Weapon) -> int:
        """An ability score's share of a weapon's damage."""
        return self.game.damage_bonus(self, weapon).value

    def reach(self, weapon: Weapon) -> int:
        reach = self.ask(Reach(self, weapon, self.sheet.size.reach))
        return reach.natural + reach.extra

    def has_reach(self, weapon: Weapon) -> bool:
        """Whether it counts as a reach weapon at this table."""
        return self.ask(Reach(self, weapon, 0)).extra > 0

    # Movement

    @property
    def speed(self) -> int:
        flies = self.sheet.fly and c.AIRBORNE in self.conditions
        speed = self.sheet.fly if flies else self.sheet.speed
        if self.effects.sources:
            speed = max(1, speed + total(self.effects.added_to(speed, "speed")))
        return max(1, speed // 2) if self.prevented("full speed") else speed

    @property
    def initiative(self) -> int:
        if self.sheet.initiative is not None:
            return self.sheet.initiative
        return initiative.dexterity_adjustment(self.sheet.dexterity)


def reserves(stats: Stats) -> Reserves:
    return stats.ask(Reserves(stats))
