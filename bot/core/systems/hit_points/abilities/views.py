"""A combatant's abilities, for those who may know them."""

from collections.abc import Iterable
from zlib import crc32

from bot.core.actions.roles import Role, ids_of
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.rules.checks import Base
from bot.core.state import names
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.people import Actor, Server
from bot.core.state.prompts import Order
from bot.core.state.saved import SavedSheet
from bot.core.state.table import Job, Setup, Table
from bot.core.systems.hit_points.abilities import figures, uses
from bot.core.systems.hit_points.abilities.shown import ability_text
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.turns.current import order_of
from bot.core.views.cards import CardView, Viewer
from bot.core.views.queries import AbilityOffer, Hurt
from bot.core.views.table import how_hurt, knows, visible

Lines = tuple[tuple[str, str], ...]


def _no_dice(sides: int) -> int:
    raise AssertionError("a view rolls no dice")


def fight_to_look_at(table: Table, viewer: Viewer) -> Fight:
    job = Job(order=Order(kind=UseAbility.kind, options={}, user=0))
    return Fight(table, Actor(viewer.user or 0), Server(), Dice(_no_dice), job)


def checksum(name: str) -> str:
    """A name is too long for a control's id, and a place in a list may change."""
    return f"{crc32(name.encode()):x}"


def ability_key(who: Combatant, ability: Ability, whole_unit: bool) -> str:
    """Whose ability and which, for a control's id. `use_of` reads it."""
    return f"{who.id}.{int(whole_unit)}.{checksum(ability.name)}"


def use_of(table: Table, viewer: Viewer, key: str) -> UseAbility:
    first, whole_unit, name = key.split(".")
    user = table.combatants.get(int(first))
    if user is None or user.staged:
        raise Refusal("Whoever had that ability is no longer in the encounter.")
    if not viewer.keeps(user.player):
        raise Refusal(f"That is {user.name}'s to use, so your press did nothing.")
    ability = next((each for each in user.sheet.abilities if checksum(each.name) == name), None)
    if ability is None:
        raise Refusal(f"{user.name} no longer has that ability.")
    members = [user]
    if user.unit and whole_unit == "1":
        alike = (who for who in table.combatants.values() if who.unit == user.unit)
        members = [who for who in alike if who.player == user.player and not who.staged]
    return UseAbility(who=Role(ids=ids_of(members)), ability=ability.name)


def usable(table: Table, user: Stats) -> list[AbilityOffer]:
    """Those that it can be told to use now, so no riders and none that is spent."""
    who = user.who
    no_spells = order_of(table).hindrance(who, "spell")
    return [
        AbilityOffer(
            key=ability_key(who, each, bool(who.unit)),
            name=each.name,
            owner=who.unit or who.name,
            uses_left=uses.uses_left(who, each),
            text=ability_text(user, each),
            speed=figures.speed(each),
            is_spell=each.is_spell,
            bonus_action=each.bonus_action,
            needless=_is_needless(user, each),
        )
        for each in who.sheet.abilities
        if not (each.on_hit or (each.is_spell and no_spells) or uses.unavailable(table, user, each))
    ]


def _is_needless(user: Stats, ability: Ability) -> bool:
    if ability.kind != "potion" or not ability.healing or user.who.unit:
        return False
    return how_hurt(user) is Hurt.UNHURT and set(ability.cures).isdisjoint(user.conditions)


def see_usable(table: Table, viewer: Viewer, typed: str) -> list[AbilityOffer]:
    """The named combatant's, or else those of the viewer's who are up, or else of all theirs."""
    everyone = table.present()
    named = names.find(everyone, typed) if typed else everyone
    own = [who for who in named if viewer.keeps(who.player) and who.sheet.abilities]
    up = [who for who in own if order_of(table).is_up(table, who)]
    return [each for who in up or own for each in usable(table, Stats(who, table.setup))]


def see_holders(table: Table, viewer: Viewer) -> dict[str, Combatant]:
    """Units and combatants by name, without the abilities that the viewer may not know."""
    found: dict[str, Combatant] = {}
    for who in visible(table, viewer):
        known = who if knows(viewer, who) else who.but(sheet=who.sheet.but(abilities=()))
        found.setdefault(who.unit or who.name, known)
        found[who.name] = known
    return found


def ability_list(name: str, lines: Lines) -> CardView:
    return CardView(f"{name}'s abilities", lines or (("", "None yet: /ability add"),))


def see_ability_list(table: Table, viewer: Viewer, typed: str) -> CardView:
    members = names.find(visible(table, viewer), typed)
    who = members[0]
    if not knows(viewer, who):
        raise Refusal(f"{who.name}'s abilities are hidden.")
    stats = Stats(who, table.setup)
    lines = tuple((each.name, ability_text(stats, each)) for each in who.sheet.abilities)
    return ability_list(names.target_name(members), lines)


def saved_ability_lines(saved: SavedSheet, abilities: Iterable[Ability], base: Base) -> Lines:
    """As the saved sheet would use them."""
    who = Combatant(
        id=1,
        name=saved.name,
        sheet=saved.sheet,
        hp=saved.hp,
        spent=saved.spent,
        behemoth=saved.behemoth,
    )
    stats = Stats(who, Setup(base=base))
    return tuple((each.name, ability_text(stats, each)) for each in abilities)
