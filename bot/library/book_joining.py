"""Bringing the starter book's heroes and monsters into a fight."""

from typing import Any

from bot.core.actions.combatants.roster import Join
from bot.core.errors import Refusal
from bot.core.state.names import checked_name
from bot.core.state.table import Setup
from bot.core.words import clip, fold, listed, match
from bot.library import starter_book
from bot.library.saved_things import SHEETS, Library
from bot.library.starter_book import BookCreature

MARK = " (book)"
"""It tells the book's creature from a saved sheet whose name begins the same way."""


class BookJoining(Library):
    """The book as one user is offered it. Their own saved sheets are matched first."""

    async def _setup(self) -> Setup:
        return await self.service.look(self.request, lambda table, _: table.setup)

    async def offered(self) -> dict[str, BookCreature]:
        """By the name that selects each."""
        # One search of all the names is far quicker than a comparison with each of thousands.
        own = "".join(f"\n{key.name}" for key in (await self.names(SHEETS)).values())
        return {
            name + MARK if f"\n{fold(name)}" in own else name: creature
            for name, creature in starter_book.creatures((await self._setup()).base).items()
        }

    async def bringing(self, typed: str, called: str, rolled: str, **options: Any) -> Join | None:
        """As `joining`. None if the name is left to the user's saved sheets."""
        setup, own = await self._setup(), await self.names(SHEETS)
        book = starter_book.creatures(setup.base)
        if not (book and fold(typed)) or _begins_any(typed, [*map(fold, own)]):
            return None
        wanted = fold(typed).removesuffix(MARK)
        creature = starter_book.creature_called(wanted, setup.base)
        if creature is None and not _begins_any(wanted, [*map(fold, book)]):
            raise Refusal(
                f"You have no sheet saved as “{clip(typed, 60)}”, and the starter book has "
                "none either. Choose from the suggestions, or use /combatant add."
            )
        creature = creature or match(wanted, book, "creature")
        name = checked_name(called or creature.name)
        recruit = creature.for_fight(setup).recruit(name=name, **options)
        if creature.kind == "monster":
            return Join(recruits=(recruit,), rolled=rolled)
        return await self.new_hero(recruit, rolled)

    async def hero_at(
        self, level: int, typed: str, called: str, rolled: str, **options: Any
    ) -> Join:
        """One of the book's heroes, at another level than its own."""
        setup, wanted = await self._setup(), fold(typed).removesuffix(MARK)
        book = starter_book.creatures(setup.base).items()
        heroes = {name: each for name, each in book if each.sheet.character_class}
        if not heroes:
            raise Refusal("Nobody has a level in this game. Leave that out.")
        if not (wanted and _begins_any(wanted, [*map(fold, heroes)])):
            raise Refusal(
                f"Only a hero from the starter book takes a level: {listed(heroes, last='or')}. "
                "Bring in anyone else without one, and change it with /combatant edit."
            )
        hero = match(wanted, heroes, "hero").at_level(level)
        recruit = hero.for_fight(setup).recruit(name=called or hero.name, **options)
        return await self.new_hero(recruit, rolled)


def _begins_any(typed: str, folded_names: list[str]) -> bool:
    wanted = fold(typed)
    return any(name.startswith(wanted) for name in folded_names)
