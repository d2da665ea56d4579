"""`/ability add` and `/ability remove`."""

from bot.core.actions.base import BookkeepingAction
from bot.core.actions.roles import find_own
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.narrate.notices import Notice
from bot.core.rules.weapons import PLAIN
from bot.core.state import names
from bot.core.state.abilities import MAX_ABILITIES, Ability
from bot.core.state.classes import with_class
from bot.core.state.combatant import Combatant
from bot.core.state.creature import Creature
from bot.core.state.names import sentence
from bot.core.state.sheet import Sheet
from bot.core.systems.hit_points.abilities.figures import ability_named
from bot.core.systems.hit_points.abilities.hooks import names_weapon
from bot.core.systems.hit_points.abilities.shown import ability_text
from bot.core.words import fold, listed


def _owners(fight: Fight, name: str) -> list[Combatant]:
    members = find_own(fight, name, "edit")
    if any(who.hidden for who in members):
        fight.reply.discreet, fight.reply.audience = True, "gms"
    return members


def with_ability(owner: Creature, name: str, new: Ability | None) -> Sheet:
    """Its sheet with `new` in the place of the ability of that name, or last."""
    sheet = owner.sheet
    weapons = sheet.weapons or (PLAIN,)
    for each in new.on_hit if new else ():
        if not any(names_weapon(each, weapon) for weapon in weapons):
            choices = listed((*(weapon.name for weapon in weapons), "any"), last="or")
            raise Refusal(f"{owner.name} has no weapon called “{each}”. Choose {choices}.")
    by_name: dict[str, Ability | None] = {fold(each.name): each for each in sheet.abilities}
    abilities = tuple(filter(None, (by_name | {fold(name): new}).values()))
    if len(abilities) > MAX_ABILITIES:
        raise Refusal(f"{owner.name} has {MAX_ABILITIES} abilities already. Remove one first.")
    return with_class(sheet.but(abilities=abilities), sheet, {})


def _replace(fight: Fight, who: Combatant, name: str, new: Ability | None) -> None:
    """The new one has all its uses."""
    spent = tuple(each for each in who.spent if fold(each.name) != fold(name))
    fight.update(who.id, sheet=with_ability(who, name, new), spent=spent)


class AddAbility(BookkeepingAction):
    """It replaces one of the same name."""

    kind = "add-ability"
    bases = HIT_POINT_BASES

    name: str = ""
    """The combatant or unit. Empty for the user's own."""
    ability: Ability

    def resolve(self, fight: Fight) -> None:
        members, ability = _owners(fight, self.name), self.ability
        for who in members:
            _replace(fight, who, ability.name, ability)
        headline = f"{sentence(names.seen(members), 'gains')} {ability.name}"
        fight.emit(Notice(headline, [("", ability_text(fight.stats(members[0].id), ability))]))


class RemoveAbility(BookkeepingAction):
    kind = "remove-ability"
    bases = HIT_POINT_BASES

    name: str = ""
    ability: str

    def resolve(self, fight: Fight) -> None:
        members = _owners(fight, self.name)
        owner = next((who for who in members if who.sheet.abilities), members[0])
        ability = ability_named(owner, self.ability)
        for who in members:
            _replace(fight, who, ability.name, None)
        fight.emit(Notice(f"{sentence(names.seen(members), 'loses')} {ability.name}"))
