"""What `/encounter load` offers one user: their saved encounters, then the ready-made fights."""

from bot.core.actions.base import ANYWHERE
from bot.core.state.saved import SavedEncounter
from bot.core.state.table import Setup
from bot.core.words import fold, match
from bot.library.book_joining import MARK
from bot.library.ready_fights import ReadyFight, ready_fights
from bot.library.saved_things import Library


class Loading(Library):
    async def offered(self) -> dict[str, ReadyFight | None]:
        """By the name that selects each. None stands for one of the user's own."""
        own = await self.names(("encounter",))
        taken = set(map(fold, own))
        return dict.fromkeys(own) | {
            each.name + MARK if fold(each.name) in taken else each.name: each
            for each in ready_fights().values()
        }

    async def loadable(self, typed: str) -> SavedEncounter:
        """The user's own are matched first."""
        offered, wanted = await self.offered(), fold(typed)
        own = [fold(name) for name, ready in offered.items() if ready is None]
        if any(name.startswith(wanted) for name in own):
            return await self.encounter(typed)
        ready = ready_fights().get(wanted) or match(typed, offered, "saved or ready-made fight")
        if ready is None:
            return await self.encounter(typed)
        is_open, setup = await self.service.look(
            self.request, lambda table, _: (table.is_encounter, table.setup), ANYWHERE
        )
        return ready.prepared(setup if is_open else Setup(base=ready.base, rules=setup.rules))
