"""All that differs between the hit-point games. Each folder of `bases/` fills in one `BaseGame`.

Nothing else asks which of them is in play. It asks `stats.game`, `fight.game` or `game_of(base)`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from bot.core.rules.checks import Base, Modifier, Modifiers, SaveKind

if TYPE_CHECKING:
    from bot.core.effects.definitions import Definition, Stacking
    from bot.core.fight.fight import Fight
    from bot.core.fight.hooks import RuleSet
    from bot.core.fight.stats import Stats
    from bot.core.resolve.attack_rolls import AttackTest
    from bot.core.resolve.blows import DamageBoost
    from bot.core.rules.classes import CharacterClass, Row
    from bot.core.rules.creature_types import CreatureType
    from bot.core.rules.traits import Trait
    from bot.core.rules.weapons import Weapon
    from bot.core.state.abilities import Ability
    from bot.core.state.combatant import Combatant
    from bot.core.state.sheet import Sheet
    from bot.core.systems.hit_points.abilities.turning import Turning
    from bot.core.turns.rounds import Rounds


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class BaseGame:
    """No field has a default, so a game that leaves one out fails the type check."""

    title: str
    rules: "RuleSet"
    """Hooks for the rules that it alone has. They run before those of the house rules."""
    ignores: tuple[str, ...]
    """The names of rule sets that mean nothing in it."""
    stat_blocks: Literal["old", "d20", "fifth"]
    """The family of printed stat blocks that is written for it."""

    # Classes
    classes: Mapping[str, "CharacterClass"]
    """By each of their names."""
    class_figures: Callable[["Sheet", "Row"], dict[str, Any]]
    """What a class's row for one level gives a sheet: fields, and the book's abilities by name."""
    higher_slots: bool
    """A class may spend a slot on a spell of a lower level."""

    # Modifiers
    modifier: Callable[[int], int]
    """An ability score's."""
    base_attack: Callable[["Stats"], int]
    """What an attack adds besides an ability score, where the sheet does not say."""
    finesse: Callable[["Stats", "Weapon"], Modifiers]
    """What a weapon that may use another score changes in an attack bonus that is not given."""
    damage_bonus: Callable[["Stats", "Weapon"], Modifier]
    """What an ability score adds to a weapon's damage."""
    least_damage: int
    """Of a hit, whatever its penalties."""
    monster_attack: Callable[[int, int], int]
    """A made-up monster's attack bonus, from its Hit Dice and its Strength modifier."""
    armor_effects: Callable[["Stats", bool, bool, bool], Modifiers]
    """What effects add to AC, given whether the attack is melee, a touch, and unforeseen."""
    decisive_tests: tuple[str, ...]
    """The kinds of d20 test that a natural 1 always fails, and a natural 20 always passes."""
    touch_attacks: bool
    """A touch attack ignores armour."""
    descending_ac: bool
    """Its books print an AC that is better the lower it is."""
    hits_helpless: bool
    """A melee blow at the helpless needs no roll."""
    percent_skills: bool
    """Acrobatics is a percentage. Otherwise it is a bonus to a d20."""
    vulnerable: Callable[[int], int]
    """Damage, as it is taken by someone vulnerable to it."""

    # Saves
    saves: Mapping[SaveKind, str]
    """Each with the sheet's field for it, in the order that its books print them."""
    nearest_saves: Mapping[SaveKind, SaveKind]
    """For each save of the other games, its own that stands for it."""
    stun_save: SaveKind
    """Against a behemoth's slam."""
    save_modifiers: Callable[["Stats", SaveKind], Modifiers]
    save_needs: Callable[["Stats", SaveKind], int] | None
    """The saver's own number to reach. None if a save is against its cause's DC."""
    reflex: Callable[["Stats"], Modifiers]
    """For the house rules that give a DC of their own to get out of the way."""
    strength_dc: Callable[["Stats"], int]
    """Of a save against this combatant's bodily force."""
    ability_dc: Callable[["Stats", "Ability"], int]
    """For an ability that gives none."""
    evasion_halves_failure: bool
    """Evasion also halves the damage of a save that fails."""

    # Creature types
    traits_of_type: Mapping["CreatureType", tuple["Trait", ...]]
    """What every creature of a type is immune to."""
    turning: Callable[["Fight", "Stats", int, Sequence["Combatant"]], "Turning"] | None
    """What a cleric of that level does to these undead. None if each of them makes a save."""

    # Criticals
    critical: Callable[["Fight", "DamageBoost"], None]
    """Decides whether a hit is a critical, and changes its damage if so."""
    weapon_criticals: bool
    """Each weapon has its own threat range and multiplier."""

    # Conditions and stacking
    conditions: Mapping[str, "Definition"]
    """What each known name does."""
    stacking_group: Callable[[str, "Stacking"], str]
    """By an effect's name and type. Of one group only the best counts. With none, it adds."""
    feet_to_stand: Callable[[int], int]
    """How much of a speed it takes to get up, in ordinary rounds."""
    temp_hp_adds: bool
    """Temporary hit points from different effects add up."""

    # Initiative, surprise and dying
    rounds: "Rounds"
    """The turn order with the wheel off."""
    roll_surprise: Callable[["Fight"], list["Combatant"]]
    """Who is caught unready."""
    surprise_costs_round: bool
    """Otherwise the surprised only roll initiative with disadvantage."""
    dying: Callable[["Stats", int], tuple[str, ...]]
    """The conditions of someone with so many hit points, where the wound rules give none."""
    round_of_dying: Callable[["Fight", "Stats"], None]
    """What each round does to someone who is dying."""

    # On a map
    long_range: Callable[["AttackTest", int], None]
    """Hampers a missile's attack, given how many feet it has to fly."""
    cover: int
    """What cover adds to AC."""
    safe_withdrawal: int | None
    """The most feet that one can walk out of a foe's reach with no free attack. None is any."""

    @property
    def saves_have_dc(self) -> bool:
        return self.save_needs is None

    def nearest_save(self, kind: SaveKind) -> SaveKind:
        return kind if kind in self.saves else self.nearest_saves[kind]


GAMES: dict[Base, BaseGame] = {}
"""Filled in when the rule sets are installed."""
DEFAULT_BASE = Base.CLASSIC


def game_of(base: Base) -> BaseGame:
    """An Exalted fight has no hit points, but its combatants' sheets are read as by default."""
    return GAMES[DEFAULT_BASE if base is Base.EXALTED else base]
