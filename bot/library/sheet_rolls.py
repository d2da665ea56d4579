"""Writing out what a `/roll` names: saved rolls, and the figures of the roller's sheet."""

import re

from bot.core.actions.base import ANYWHERE
from bot.core.dice.notation import NumberExpected, parse_requests, tidied
from bot.core.errors import Refusal
from bot.core.fight.stats import Stats
from bot.core.views import figures
from bot.core.words import signed
from bot.library.saved_rolls import expanded, may_name_a_roll
from bot.library.saved_things import Library

_FIGURE = re.compile(rf"({'|'.join(figures.FIGURE_WORDS)})\b( save\b)?", re.I)


async def written_out(
    library: Library, typed: str, combatant: str, public: bool
) -> tuple[str, str]:
    """The roll in plain notation, and a sentence that says which figures it took."""
    typed, roller, taken = tidied(typed), None, {}
    rolls = await library.rolls() if may_name_a_roll(typed) else []
    while True:
        try:
            expression = expanded(typed, rolls) if rolls else typed
            parse_requests(expression or "d20")
            break
        except NumberExpected as stop:
            word = _FIGURE.match(stop.rest)
            place = word and re.search(rf"([-+*×x/÷(,]) ?{re.escape(word[0])}\b", typed)
            if not (word and place):
                raise
        roller = roller or await _roller(library, combatant, public)
        name, value = figures.figure(roller, word[1].lower(), is_save=bool(word[2]))
        taken[name] = value
        typed = typed[: place.start()] + _term(place[1], value) + typed[place.end() :]
    if roller is None:
        if combatant:
            raise Refusal("combatant says whose figures to use. Name one too, as in d20+str.")
        return expression, ""
    parts = (f"{name} {signed(value)}" for name, value in taken.items())
    return expression, f"{roller.who.name}: {', '.join(parts)}"


def _term(sign: str, value: int) -> str:
    if value < 0 and sign in "+-":
        return f"{'-' if sign == '+' else '+'}{-value}"
    return f"{sign}{value}"


async def _roller(library: Library, typed: str, public: bool) -> Stats:
    """A combatant in the channel's encounter, or else a saved character."""
    look, request = library.service.look, library.request
    stats = await look(
        request,
        lambda table, me: figures.roller_in(table, me, typed) if table.is_encounter else None,
        ANYWHERE,
    )
    if stats is None:
        if not typed and len(await library.names(("character",))) != 1:
            raise Refusal(
                "I can't tell whose figure that is. Name a combatant or a saved character of "
                "yours in combatant, or give the number."
            )
        saved = (await library.sheet(typed)).sheet
        return await look(request, lambda table, _: figures.stats_of_saved(table, saved), ANYWHERE)
    if public and (stats.who.hidden or stats.who.staged):
        raise Refusal(f"{stats.who.name}'s numbers are hidden. Roll it with visibility:me.")
    return stats
