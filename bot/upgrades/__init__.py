"""Upgrades of stored JSON. They work on plain dicts, so they outlive the models that wrote them."""

from typing import Any

from bot.upgrades import walk1, walk2

EXPORTS = {1: walk1.export, 2: walk2.export}
"""By version: what takes an exported encounter to the next version."""


def upgraded_export(export: dict[str, Any]) -> dict[str, Any]:
    """An exported encounter of any version, as the newest."""
    while upgrade := EXPORTS.get(export["version"]):
        export = upgrade(export)
    return export
