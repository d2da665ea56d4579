"""Putting a whole file of monsters among a user's saved ones."""

from collections.abc import Sequence

from bot import workers
from bot.core.state.recruit import Recruit
from bot.core.state.saved import SavedSheet
from bot.library.saved_things import Library
from bot.storage import imports
from bot.storage.imports import Imported


def as_monster(recruit: Recruit) -> SavedSheet:
    return SavedSheet(name=recruit.name, sheet=recruit.sheet, exalted=recruit.exalted)


def unsaved_notes(recruits: Sequence[Recruit]) -> list[tuple[str, str]]:
    """A note, if they have anything that belongs to a fight and not to a saved monster."""
    if any(r.count > 1 or r.side or r.block or r.staged or r.wounds or r.hp for r in recruits):
        return [("Not saved", "counts, hurts, sides, blocks and staging, which belong to a fight")]
    return []


class Importing(Library):
    async def save_monsters(self, recruits: Sequence[Recruit], replace: bool | None) -> Imported:
        """With `replace` None, it asks before it replaces any."""
        await self._admit()
        sheets = (as_monster(each).with_type_by_name() for each in recruits)
        monsters = await workers.FILES_AND_ODDS.run(imports.written, sheets)
        return await self.database.write(
            imports.save, self.owner, monsters, replace, self.request.id
        )

    async def answer(self, ticket: int, replace: bool) -> Imported:
        await self._admit()
        return await self.database.write(imports.answer, self.owner, ticket, replace)

    async def cancel(self, ticket: int) -> None:
        await self._admit()
        await self.database.write(imports.take_question, self.owner, ticket)
