"""What a playtest has to leave out, since there is no GM to rule on it."""

from bot.core.base_game import BaseGame, game_of
from bot.core.effects.definitions import known_name
from bot.core.effects.stacking import combine
from bot.core.state.abilities import Ability
from bot.core.state.table import Table


def unplayed(table: Table) -> list[str]:
    """Each as `Wight's energy drain`."""
    names = (
        f"{who.unit or who.name}'s {ability.name}"
        for who in table.combatants.values()
        for ability in who.sheet.abilities
        if ability.needs_ruling
        or ability.lingers
        or _leaves_only_a_note(ability, game_of(table.setup.base))
    )
    return list(dict.fromkeys(names))


def _leaves_only_a_note(ability: Ability, game: BaseGame) -> bool:
    """Its effect changes no roll and prevents nothing, as `charmed` does."""
    effect = ability.effect
    if effect is None or effect.has_figures:
        return False
    known = combine((known_name(effect.name) or effect.name,), game)
    return not (known.sources or known.prevented)
