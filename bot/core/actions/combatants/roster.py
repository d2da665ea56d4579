"""Adding, removing, assigning and hiding combatants."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import Field

from bot.core.actions.base import BookkeepingAction
from bot.core.actions.combatants.arrivals import enlist, orders_on_joining, sides_on_auto
from bot.core.actions.roles import find_own, ids_of
from bot.core.dice import ONE_DIE, Labels
from bot.core.errors import Refusal
from bot.core.fight import pending
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.narrate.notices import Notice, NoticeLine
from bot.core.narrate.writer import secret
from bot.core.resolve import aftermath
from bot.core.rules.checks import Base, flip_ac
from bot.core.space import positions
from bot.core.state import names
from bot.core.state.cards import Card, CardLine
from bot.core.state.combatant import Combatant
from bot.core.state.recruit import Recruit as Recruit
from bot.core.state.recruit import handed_to
from bot.core.state.saved import JOIN
from bot.core.state.sheet import max_hp_of
from bot.core.turns.current import seat_latecomers
from bot.core.views.sheet import filled_text, summary
from bot.core.words import fold, listed, plural


def sheet_numbers(descending_ac: int | None = None, **options: Any) -> dict[str, Any]:
    """A command's options as sheet fields, without those that were not given."""
    numbers = {field: value for field, value in options.items() if value is not None}
    if isinstance(attacks := numbers.get("attacks"), str) and any(map(str.isalpha, attacks)):
        numbers["routines"] = numbers.pop("attacks")
    if descending_ac is not None:
        if "ac" in numbers:
            raise Refusal("Give ac or descending_ac, not both.")
        numbers["ac"] = flip_ac(descending_ac)
    return numbers


class Add(BookkeepingAction):
    kind = "add"
    labels: ClassVar[Labels] = {"initiative": ONE_DIE}

    recruits: tuple[Recruit, ...] = Field(min_length=1)
    notes: tuple[tuple[str, str], ...] = ()
    """How a stat line or a file was read, for whoever gave it."""

    def resolve(self, fight: Fight) -> None:
        are_monsters = fight.user.is_gm and fight.table.setup.base in HIT_POINT_BASES
        recruits = [
            each.with_type_by_name() if are_monsters and each.player is None else each
            for each in self.recruits
        ]
        announce_arrivals(fight, enlist(fight, recruits))
        if self.notes:
            lines = tuple(CardLine(label=label, parts=(text,)) for label, text in self.notes)
            fight.reply.extra_cards.append(
                Card(headline="How I read it", lines=lines, audience="actor")
            )


class Join(Add):
    """From a saved sheet or the starter book."""

    kind = JOIN

    character: str = ""
    """The saved character that this combatant is made from. Empty for a monster."""
    owner: int | None = None
    """Whose character it is, if it is lent to the GM who brings it in."""
    ready_made: bool = False
    """The character is from the starter book, and is saved as it joins."""
    twin: bool = False
    """The character already follows another combatant here, and goes on doing so."""
    elsewhere: bool = False
    """The character has been following another fight that is not over."""

    def resolve(self, fight: Fight) -> None:
        recruit = self.recruits[0]
        if self.owner:
            fight.user.require_gm("bring in a character that is lent to them")
        if self.character and (recruit.count > 1 or recruit.staged):
            raise Refusal(f"{self.character} is a character. Only a monster takes count or staged.")
        if any(fold(recruit.name) in (fold(who.name), fold(who.unit)) for who in fight.present()):
            raise Refusal(
                f"There is already a combatant called {recruit.name}. "
                "Give this one another name with called."
            )
        ungranted = recruit.sheet.cleave and not fight.user.is_gm
        if ungranted:
            recruit = recruit.but(sheet=recruit.sheet.but(cleave=False))
        added = enlist(fight, [recruit])
        announce_arrivals(fight, added)
        first = added[0]
        lines: list[NoticeLine] = []
        if (first.hp or 0) < max_hp_of(first.sheet) or first.wounds or any(recruit.injuries):
            wounds = [plural(first.wounds, "wound")] if first.wounds else []
            state = listed([*wounds, *fight.stats(first.id).conditions])
            advice = "If time has passed, use /rest or /heal"
            lines.append(("Still hurt", f"{state}. {advice}" if state else advice))
        if self.owner:
            lines.append(("On loan", "the GM plays it, and its owner's sheet follows this fight"))
        refilled = self.ready_made or first.sheet.from_class != recruit.sheet.from_class
        if refilled and not first.hidden and (filled := filled_text(first.sheet)):
            lines.append(("From its class", filled))
        made_for = first.sheet.from_class.base if first.sheet.from_class else None
        if made_for and fight.table.setup.base not in (made_for, Base.EXALTED) and not first.hidden:
            kept = f"is not in this game, so it keeps its {made_for} figures, except for saves"
            lines.append(("Its class", f"{kept}. The form Kind takes another class"))
        if self.ready_made:
            lines.append(("Can use", listed(each.name for each in first.sheet.abilities)))
            lines.append(("Saved", "as your character, so /join brings it to your next fight"))
        if self.twin:
            lines.append(
                ("A copy", f"the saved {self.character} follows the one who was here first")
            )
        if self.elsewhere:
            lines.append(("Saved sheet", "follows this fight now. The other fight keeps a copy"))
        if ungranted:
            lines.append(("Cleave", "is for this GM to grant again, with /combatant edit"))
        fight.emit(Notice(lines=lines))


def announce_arrivals(fight: Fight, added: list[Combatant]) -> None:
    seen = [who for who in added if not who.staged]
    fight.reply.discreet |= any(who.hidden for who in added)
    fight.reply.audience = "table" if seen else "gms"
    verb = ("joins" if len(seen) == 1 else "join") if seen else "staged for"
    lines: list[NoticeLine] = []
    for members in names.groups(who.but(block="") for who in added).values():
        first = members[0]
        line = summary(fight.stats(first.id))
        if first.hidden or len(added) > len(members):
            line += ", staged" if first.staged else ""
            lines.append((names.group_name(members), secret(first, line)))
        else:
            lines.append(("", line))
    fight.emit(Notice(f"{names.group_name(seen or added)} {verb} the fight", lines))


class Remove(BookkeepingAction):
    kind = "remove"

    name: str

    def resolve(self, fight: Fight) -> None:
        members = find_own(fight, self.name, "remove")
        gone = set(ids_of(members))
        for who in members:
            fight.emit(aftermath.Departed(who))
        staying = {key: who for key, who in fight.table.combatants.items() if key not in gone}
        fight.table = fight.table.but(combatants=staying)
        pending.forget(fight, gone)
        seen = names.seen(members)
        fight.emit(
            Notice(f"{names.group_name(seen)} {'leaves' if len(seen) == 1 else 'leave'} the fight")
        )


class Assign(BookkeepingAction):
    """Hand a combatant to a player, or with none take it back."""

    kind = "assign"

    name: str
    player: int | None = None
    player_name: str = "the GM"

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("hand a combatant to someone")
        members = find_own(fight, self.name, "hand over")
        if self.player and any(who.staged for who in members):
            raise Refusal("A staged combatant can't be a player's. Bring it in with /gm reveal.")
        for who in members:
            if who.player != self.player:
                fight.update(who.id, **handed_to(who, self.player), hidden=self.player is None)
                picks = {key: each for key, each in fight.table.picks.items() if key != who.id}
                fight.table = fight.table.but(picks=picks)
        pending.readdress(fight)
        group = names.group_name(names.seen(members))
        fight.emit(Notice(f"{self.player_name} now plays {group}"))


class Conceal(BookkeepingAction):
    """Hide or show a combatant's numbers; stage it, or bring it in."""

    kind = "conceal"
    labels = Add.labels

    name: str
    hidden: bool | None = None
    """With None, a staged combatant enters with its numbers hidden, and any other is shown."""
    staged: bool = False

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("hide or reveal combatants")
        members = find_own(fight, self.name, "hide")
        group = names.group_name(names.seen(members))
        entering = [who for who in members if who.staged and not self.staged and not self.hidden]
        if self.staged:
            if any(who.player for who in members):
                raise Refusal("A player's combatant can't be staged.")
            for who in members:
                fight.emit(aftermath.Departed(who))
                fight.update(who.id, staged=True, hidden=True, turn=None)
            pending.forget(fight, set(ids_of(members)))
            fight.emit(Notice(f"{group} slips out of sight"))
        elif entering:
            bring_in(fight, ids_of(entering), hidden=self.hidden is None)
            fight.reply.audience = "table"
            fight.emit(Notice(f"{names.sentence(entering, 'enters')}!"))
        else:
            for who in members:
                fight.update(who.id, hidden=bool(self.hidden))
            shown = "hidden" if self.hidden else "shown to everyone"
            fight.emit(Notice(f"{group}: numbers {shown}"))


def bring_in(fight: Fight, staged: Sequence[int], hidden: bool = True) -> None:
    on_auto = sides_on_auto(fight)
    for who in map(fight.get, staged):
        fight.update(who.id, staged=False, hidden=hidden, orders=orders_on_joining(who, on_auto))
    positions.make_room(fight, staged)
    seat_latecomers(fight, staged)
