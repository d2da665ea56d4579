"""What changed in stored JSON from format 2 to format 3.

`walk2` calls each function in `UPGRADES` wherever its kind of value is stored, innermost first.
A function may change its argument. Format 2 left out every field that held its default, and those
defaults are listed in tests/storage/formats/2.schema.json.
"""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

ACCOUNTED_FOR: tuple[str, ...] = ("rules.massive_min_size",)
"""The paths in the schema whose changes the functions below deal with."""


def upgrade_setup(setup: Json) -> Json:
    """An encounter keeps the rules that it began with, where the default has changed."""
    return setup | {"rules": {"massive_min_size": "fine"} | setup.get("rules", {})}


def upgrade_export(export: Json) -> Json:
    return export | {"version": 3}


UPGRADES: dict[str, Callable[[Json], Json]] = {
    "export": upgrade_export,
    "setup": upgrade_setup,
}
"""By the kind of value, as `walk2` names it."""
