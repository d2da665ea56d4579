"""`/behemoth convert`: a monster that is in the fight already becomes a behemoth."""

from collections.abc import Collection
from typing import ClassVar

from bot.core.actions.base import BookkeepingAction
from bot.core.actions.roles import find_own
from bot.core.dice import Labels
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight, require_module
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.narrate.notices import Notice
from bot.core.rules.sizes import Size
from bot.core.rulesets.behemoths import arithmetic as rules
from bot.core.rulesets.behemoths.making import chosen_weak_spots, new_behemoth, report
from bot.core.rulesets.behemoths.switches import DIVIDE_POOLS, RULES
from bot.core.state import names
from bot.core.state.combatant import Combatant
from bot.core.state.sheet import max_hp_of
from bot.core.state.table import Table
from bot.core.views.cards import Viewer
from bot.core.words import fold, match


def _why_not(who: Combatant) -> str:
    if who.behemoth:
        return "is a behemoth already. /behemoth edit changes its figures"
    if who.sheet.size.above(Size.LARGE) < 0:
        return "is smaller than Large. Change its size first, with /combatant edit"
    return "has no hit points left" if (who.hp or 0) <= 0 else ""


def see_convertible(table: Table, viewer: Viewer, named: Collection[str]) -> dict[str, int]:
    """Those of the named monsters and units that the viewer can convert, with an id for each."""
    if not (viewer.gm and table.setup.base in HIT_POINT_BASES and table.setup.rules[RULES.module]):
        return {}
    return {
        name: who.id
        for who in table.combatants.values()
        for name in (who.name, who.unit)
        if name in named and not (who.player or _why_not(who))
    }


class ConvertToBehemoth(BookkeepingAction):
    kind = "convert to behemoth"
    bases = HIT_POINT_BASES
    labels: ClassVar[Labels] = {"spot": "1d4"}

    name: str = ""
    id: int | None = None
    """From a button, in place of the name."""
    whole_unit: bool = False
    type: str = ""
    weak_spots: str = ""

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("make a behemoth")
        require_module(fight, RULES.module)
        named = find_own(fight, self._name(fight), "change")
        members = [who for who in named if not _why_not(who)]
        if not members:
            raise Refusal(f"{named[0].name} {_why_not(named[0])}.")
        for who in members:
            self._convert(fight, who)
        fight.reply.discreet = True
        seen = names.seen(members)
        fight.emit(
            Notice(
                names.sentence(seen, "is now a behemoth" if len(seen) == 1 else "are now behemoths")
            )
        )
        few = f"a behemoth should have at least {rules.MIN_HIT_DICE} Hit Dice"
        for who in members[:3]:
            report(fight, who.id, (few,) if who.sheet.level < rules.MIN_HIT_DICE else ())

    def _name(self, fight: Fight) -> str:
        if self.id is None:
            return self.name
        who = fight.table.combatants.get(self.id)
        if who is None:
            raise Refusal("That combatant is no longer in the encounter.")
        return who.unit if self.whole_unit and who.unit else who.name

    def _convert(self, fight: Fight, who: Combatant) -> None:
        typed = self.type or rules.type_by_name(fold(who.name))
        kind = match(typed, {kind: kind for kind in rules.HIT_DICE}, "behemoth type")
        giant = new_behemoth(kind, who.sheet.size, chosen_weak_spots(fight, self.weak_spots))
        if any(each.kind == "spell" for each in who.sheet.abilities):
            giant = giant.but(casting="full")
        most = max_hp_of(who.sheet)
        pool = max(1, most // giant.pools) if fight.rules[DIVIDE_POOLS] else most
        immune = who.sheet.immune or kind in rules.IMMUNE_TYPES
        sheet = who.sheet.but(max_hp=pool, minion=None, immune=immune)
        lost = min(most - (who.hp or 0), pool * giant.pools - 1)
        hp, spare = rules.drain_pools(pool, giant.spare_pools, pool, lost, overflow=True)
        fight.update(who.id, behemoth=giant.but(spare_pools=spare), sheet=sheet, hp=hp)
