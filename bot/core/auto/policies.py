"""What playing by orders needs to know of a game: who is up, and what `auto` would do."""

from collections.abc import Callable
from typing import NamedTuple

from bot.core.actions.base import Action
from bot.core.actions.roles import Role
from bot.core.auto import exalted, hit_points
from bot.core.auto.outlook import Outlook
from bot.core.rules.checks import Base
from bot.core.state.combatant import Combatant
from bot.core.state.table import Table
from bot.core.turns.current import order_of


class Policy(NamedTuple):
    is_still_up: Callable[[Table, Combatant], bool]
    """Of someone who was up before the others of the same moment took their turns."""
    choose: Callable[[Outlook, list[Combatant]], Action | None]
    wait: Callable[[Outlook, Role], Action]


_HIT_POINTS = Policy(
    lambda table, who: order_of(table).is_up(table, who), hit_points.choose, hit_points.wait
)
# Only one group is up at a time, so no other turn comes between.
_EXALTED = Policy(lambda table, who: True, exalted.choose, exalted.wait)


def policy_of(table: Table) -> Policy:
    return _EXALTED if table.setup.base is Base.EXALTED else _HIT_POINTS
