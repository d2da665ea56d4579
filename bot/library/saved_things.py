"""A user's saved sheets, encounters, rolls and abilities. Nobody else can see or use them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.core.actions.combatants.editing import Edit
from bot.core.actions.combatants.roster import Join
from bot.core.engine.exalted_commands import in_exalted
from bot.core.errors import Refusal
from bot.core.fight.stats import Stats
from bot.core.reading.statline import Reading, read_recruit
from bot.core.rules.checks import Base
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.names import checked_name
from bot.core.state.recruit import Recruit
from bot.core.state.saved import Kind, Saved, SavedEncounter, SavedRoll, SavedSheet
from bot.core.state.table import Setup
from bot.core.systems.exalted.fighter import track_of
from bot.core.systems.exalted.levels import is_incapacitated
from bot.core.views.recruits import (
    Presence,
    Savable,
    see_prepared,
    see_presence,
    see_savable,
    see_savable_names,
)
from bot.core.words import fold, match
from bot.library.saved_rolls import checked_roll
from bot.service import ENCOUNTER, Outcome, Request, Service
from bot.storage import links, replacing, saved, tables
from bot.storage.links import CombatantRef
from bot.storage.replacing import Stored
from bot.storage.saved import Key, ReplacementOffer

SHEETS: tuple[Kind, ...] = ("character", "monster")
EVERYTHING: tuple[Kind, ...] = (*SHEETS, "encounter", "roll", "ability")


class Kept(NamedTuple):
    kind: Kind
    sheet: SavedSheet


@dataclass(frozen=True, slots=True)
class Saving:
    """The result of a save. With a `ticket`, what the save will do if its owner agrees."""

    kind: Kind
    old: Saved | None
    new: Saved
    ticket: int | None = None
    follows: bool = False
    """The saved character is linked to a combatant."""
    left_a_fight: bool = False
    borrowed: bool = False
    """The combatant stays linked to another user's character."""
    namesake: bool = False
    """A combatant of this name in the channel's fights was neither read nor changed."""
    edit: Outcome | None = None
    """The matching edit to the linked combatant. The caller delivers it."""


class Library:
    """One user's saved items in one server."""

    def __init__(self, service: Service, request: Request) -> None:
        if request.actor.guild is None:
            raise Refusal("Saved sheets and rolls belong to a server. Use this command there.")
        self.service, self.database, self.request = service, service.database, request
        self.owner = request.actor.guild, request.actor.id

    async def _admit(self) -> None:
        await self.service.look(self.request, lambda table, viewer: None, ("loose", *ENCOUNTER))

    def _key(self, kind: Kind, name: str) -> Key:
        return Key(*self.owner, kind, fold(name))

    def _at(self, table: int) -> Request:
        return replace(self.request, table=table)

    # Reading

    async def names(self, kinds: tuple[Kind, ...]) -> dict[str, Key]:
        """The keys of the saved items, by the name that selects each."""
        await self._admit()
        found = await self.database.read(saved.names, *self.owner, kinds)
        times = Counter(key.name for key, _ in found)
        return {f"{name} ({key.kind})" if times[key.name] > 1 else name: key for key, name in found}

    async def _open(self, key: Key) -> Kept:
        sheet = await self.database.read(saved.get, key)
        if not isinstance(sheet, SavedSheet):
            raise Refusal("That has just been deleted.")
        return Kept(key.kind, sheet)

    async def sheets(self, kinds: tuple[Kind, ...] = SHEETS) -> list[Kept]:
        return [await self._open(key) for key in (await self.names(kinds)).values()]

    async def search(self, typed: str, most: int) -> tuple[list[Kept], list[str]]:
        """The first sheets with that in their names, shortest name first, and the others' names."""
        keys, wanted = await self.names(SHEETS), fold(typed)
        found = sorted((name for name in keys if wanted in fold(name)), key=len)
        return [await self._open(keys[name]) for name in found[:most]], found[most:]

    async def sheet(self, typed: str) -> Kept:
        """The named character or monster, or with no name the only character."""
        found = await self.names(SHEETS)
        if not found:
            raise Refusal(
                "You have no sheet saved in this server. Give /join a name from the starter book, "
                "such as Fighter, or make a sheet with /character save or /combatant add."
            )
        characters = [key for key in found.values() if key.kind == "character"]
        if not typed.strip() and len(characters) != 1:
            raise Refusal("Name the saved sheet that you mean. /character list shows them.")
        return await self._open(
            match(typed, found, "saved sheet") if typed.strip() else characters[0]
        )

    async def encounter(self, typed: str) -> SavedEncounter:
        key = match(typed, await self.names(("encounter",)), "saved encounter of yours")
        found = await self.database.read(saved.get, key)
        if not isinstance(found, SavedEncounter):
            raise Refusal("That has just been deleted.")
        return found

    async def rolls(self) -> list[SavedRoll]:
        await self._admit()
        found = await self.database.read(saved.all_of, *self.owner, "roll")
        return [each for each in found if isinstance(each, SavedRoll)]

    async def abilities(self) -> list[Ability]:
        await self._admit()
        found = await self.database.read(saved.all_of, *self.owner, "ability")
        return [each for each in found if isinstance(each, Ability)]

    # Fights

    async def joining(self, typed: str, called: str = "", rolled: str = "", **options: Any) -> Join:
        """The action that brings a saved sheet into this fight. `options` are a recruit's."""
        here, setup = await self.service.look(self.request, lambda t, _: (t.seats.id, t.setup))
        kind, sheet = await self.sheet(typed)
        recruit = sheet.recruit(name=called or sheet.name, **options)
        if kind == "monster":
            return Join(recruits=(recruit,), rolled=rolled)
        if fold(recruit.name) != fold(sheet.name) and _has_fallen(sheet, setup):
            unhurt = SavedSheet(name=recruit.name, sheet=sheet.sheet, exalted=sheet.exalted)
            return await self.new_hero(unhurt.recruit(**options), rolled)
        place, _ = await self._followed(self._key(kind, sheet.name)) or (None, None)
        return Join(
            recruits=(recruit.but(player=self.request.actor.id),),
            character=sheet.name,
            twin=place is not None and place.table == here,
            elsewhere=place is not None and place.table != here,
            rolled=rolled,
        )

    async def new_hero(self, recruit: Recruit, rolled: str) -> Join:
        """It is saved as the user's character as it joins, and never replaces one."""
        name = checked_name(recruit.name)
        if self._key("character", name) in (await self.names(SHEETS)).values():
            raise Refusal(
                f"You have a saved character called {name} already. Bring it in with "
                f"/join name:{name}, or give the new one another name with called."
            )
        hero = recruit.but(name=name, player=self.request.actor.id)
        return Join(recruits=(hero,), character=name, ready_made=True, rolled=rolled)

    async def _followed(self, key: Key) -> tuple[CombatantRef, Presence] | None:
        """The combatant that a character is linked to, if its fight has not ended."""
        place = await self.database.read(links.place_of, key)
        if place is None or not await self.database.read(tables.is_on, place.table):
            return None
        user = self.request.actor.id
        presence = await self.service.peek(place.table, lambda t: see_presence(t, place.who, user))
        return (place, presence) if presence else None

    async def savable_names(self) -> dict[int, list[str]]:
        """The user's combatants, by fight: the request's, or the channel's present one and last."""
        if self.request.table is None:
            fights = await self.database.read(
                tables.present_and_last, self.request.actor.channels[0]
            )
        else:
            fights = [self.request.table]
        return {each: await self.service.look(self._at(each), see_savable_names) for each in fights}

    async def _find(self, typed: str) -> Savable:
        """Find the user's combatant by name, in the newest fight that has one."""
        fights = await self.savable_names()
        if not fights:
            raise Refusal(
                "There is no fight here to save from. Give a name and numbers, such as hp."
            )
        wanted = fold(typed)
        likely = (t for t, own in fights.items() if any(fold(n).startswith(wanted) for n in own))
        return await self._savable(next(likely, next(iter(fights))), typed)

    async def _savable(self, table: int, typed: str) -> Savable:
        return await self.service.look(self._at(table), lambda t, me: see_savable(t, me, typed))

    async def _namesake(self, name: str) -> Savable | None:
        with suppress(Refusal):
            found = await self._find(name)
            if fold(found.name) == fold(name):
                return found
        return None

    async def read_unless_known(self, text: str, base: Base, numbers: dict[str, Any]) -> Reading:
        """A name of the user's, such as `Dwarf Cleric 2`, is not read as a class and level."""
        reading = read_recruit(text, base, numbers, None)
        if reading.notes and reading.recruit.name == text.strip():
            saved_names = (key.name for key in (await self.names(SHEETS)).values())
            if fold(text) in saved_names or await self._namesake(text):
                return Reading(Recruit(name=text))
        return reading

    # Saving

    async def _save(
        self,
        key: Key,
        new: Saved,
        place: CombatantRef | None = None,
        agreed: ReplacementOffer | None = None,
    ) -> Saving:
        done = await self.database.write(replacing.save, key, new, place, self.request.id, agreed)
        return _saving(done, follows=place is not None)

    async def save_combatant(
        self, typed: str, kind: Kind | None = None, agreed: ReplacementOffer | None = None
    ) -> Saving:
        table = (await self._find(typed)).table
        # Without the lock, a blow could land between reading the combatant and linking it.
        async with self.service.holding_table(table):
            found = await self._savable(table, typed)
            kind, name = kind or found.kind, checked_name(found.name)
            if kind == "monster":
                return await self._save(self._key(kind, name), SavedSheet.of(found.who, kind, name))
            if found.kind != kind:
                raise Refusal(
                    f"{name} is not a character that you play, so it can only be saved as a "
                    "monster. The GM hands one over with /gm assign."
                )
            place = CombatantRef.of(table, found.who.id)
            follower = await self.database.read(links.follower_of, place)
            borrowed = follower is not None and follower.user != self.request.actor.id
            if follower and not borrowed:
                name = (await self._open(follower)).sheet.name
            key, sheet = self._key(kind, name), SavedSheet.of(found.who, kind, name)
            done = await self._save(key, sheet, None if borrowed else place, agreed)
            return replace(done, borrowed=borrowed)

    async def save_typed(self, name: str, numbers: Mapping[str, Any], kind: Kind | None) -> Saving:
        """Update a saved sheet, or create one.

        A new sheet starts as a copy of the combatant with the same name in a fight that has not
        ended.
        """
        fresh = SavedSheet(name=checked_name(name)).edited(numbers)
        known = [key for key in (await self.names(SHEETS)).values() if key.name == fold(name)]
        key = self._key(kind or (known[0].kind if known else "character"), name)
        namesake = await self._namesake(name)
        if key in known:
            done = await self._amend(key, numbers)
        elif namesake and not namesake.over:
            first = await self.save_combatant(name, kind)
            done = await self._amend(self._key(first.kind, first.new.name), numbers)
            return replace(done, old=first.old, borrowed=first.borrowed)
        else:
            done = await self.save_sheet(fresh, key.kind)
        missed = namesake is not None and key.kind == "character" and not done.follows
        return replace(done, namesake=missed)

    async def _amend(self, key: Key, numbers: Mapping[str, Any]) -> Saving:
        """Edit a saved sheet and its linked combatant.

        If the user can't edit the combatant, it is unlinked and stays as it is.
        """
        old = (await self._open(key)).sheet
        place, presence = await self._followed(key) or (None, None)
        if not (place and presence and presence.editable):
            return _saving(await self.database.write(replacing.amend, key, old, numbers, None))
        edit = Edit(ids=(place.who,), numbers=dict(numbers))
        outcome = await self.service.act(self._at(place.table), edit)
        if presence.exalted:
            numbers = in_exalted(edit).order(self.request.actor).options["numbers"]
        done = await self.database.write(replacing.amend, key, old, numbers, place)
        return replace(_saving(done, follows=True), edit=outcome)

    async def save_sheet(self, sheet: SavedSheet, kind: Kind) -> Saving:
        await self._admit()
        sheet = sheet.with_type_by_name() if kind == "monster" else sheet
        return await self._save(self._key(kind, checked_name(sheet.name)), sheet)

    async def save_encounter(self, name: str) -> Saving:
        prepared = await self.service.look(self.request, see_prepared)
        prepared = prepared.but(name=checked_name(name or prepared.name))
        return await self._save(self._key("encounter", prepared.name), prepared)

    async def save_roll(self, name: str, expression: str) -> Saving:
        await self._admit()
        roll = checked_roll(name, expression)
        return await self._save(self._key("roll", roll.name), roll)

    async def save_ability(self, ability: Ability) -> Saving:
        await self._admit()
        return await self._save(self._key("ability", ability.name), ability)

    async def set_abilities(self, kept: Kept, abilities: Iterable[Ability]) -> Saving:
        stored = [each.model_dump(mode="json", exclude_defaults=True) for each in abilities]
        return await self._amend(self._key(kept.kind, kept.sheet.name), {"abilities": stored})

    # Replacing and deleting

    async def _offer(self, ticket: int) -> ReplacementOffer:
        await self._admit()
        offer = await self.database.read(saved.offer, ticket)
        if offer is None:
            raise Refusal("That question is no longer open, so this did nothing.")
        if offer.key[:2] != self.owner:
            raise Refusal("That saved sheet is not yours.")
        return offer

    async def accept(self, ticket: int) -> Saving:
        """Confirm a replacement. Asks again if either version has changed since it was offered."""
        offer = await self._offer(ticket)
        if offer.table is None:
            return await self._save(offer.key, offer.new, agreed=offer)
        there = Library(self.service, self._at(offer.table))
        return await there.save_combatant(offer.new.name, offer.key.kind, offer)

    async def decline(self, ticket: int) -> str:
        """Cancel a replacement, and return the name of the item that is kept."""
        offer = await self._offer(ticket)
        await self.database.write(saved.drop_offer, offer.key)
        return offer.old.name

    async def restore(self, typed: str, back: int = 1) -> Saving:
        key = match(typed, await self.names(EVERYTHING), "saved thing of yours")
        return _saving(await self.database.write(replacing.restore, key, back))

    async def delete(self, typed: str) -> str:
        """Delete an item and return its name.

        The whole name is required, since there is no undo.
        """
        found = await self.names(EVERYTHING)
        name = match(typed, {name: name for name in found}, "saved thing of yours")
        if fold(name) != fold(typed):
            raise Refusal(f"To delete {name}, give its whole name.")
        await self.database.erase(saved.delete, [found[name]])
        return name

    async def delete_everything(self) -> int:
        keys = list((await self.names(EVERYTHING)).values())
        await self.database.erase(saved.delete, keys)
        return len(keys)


def _has_fallen(saved: SavedSheet, setup: Setup) -> bool:
    """Whether its hurts would keep it out of this fight."""
    if setup.base is Base.EXALTED:
        return is_incapacitated(track_of(saved.dots), saved.injuries)
    who = Combatant(id=0, name=saved.name, sheet=saved.sheet, hp=saved.hp, wounds=saved.wounds)
    return Stats(who.but(player=0), setup).out


def _saving(done: Stored | ReplacementOffer, follows: bool = False) -> Saving:
    saving = Saving(done.key.kind, done.old, done.new, follows=follows)
    if isinstance(done, ReplacementOffer):
        return replace(saving, ticket=done.ticket)
    return replace(saving, left_a_fight=done.left_a_fight)
