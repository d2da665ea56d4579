"""The tables that the rule book prints, made from the figures that play uses."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import data
from bot.core.base_game import game_of
from bot.core.effects.definitions import CONDITIONS
from bot.core.narrate.effects import describe
from bot.core.rules import weapons
from bot.core.rules.checks import Base
from bot.core.rules.sizes import Size
from bot.core.rulesets.behemoths import arithmetic as behemoths
from bot.core.rulesets.massive import arithmetic as massive
from bot.core.rulesets.wounds import arithmetic as wounds
from bot.core.systems.exalted import bodies
from bot.core.words import listed, signed


class FigureTable(NamedTuple):
    title: str
    columns: tuple[str, ...]
    """The first names the row. An empty one needs no name before its cells."""
    rows: Sequence[tuple[object, ...]]


def _sizes() -> FigureTable:
    rows = [(size.label, signed(size.strength), size.knockback_dc) for size in Size]
    return FigureTable("Sizes", ("Size", "Strength", "DC"), rows)


def _objects() -> FigureTable:
    objects = data.load("materials")["objects"].items()
    rows = [(name, row["hardness"], row["hp"]) for name, row in objects]
    return FigureTable("Objects", ("Object", "hardness", "hp"), rows)


def _shields() -> FigureTable:
    return FigureTable("Shield saves", ("Material", "saves on"), [*massive.SHIELD_SAVES.items()])


def _slams() -> FigureTable:
    scales = [(size, behemoths.scale(size)) for size in Size if size.above(Size.MEDIUM) > 0]
    rows = [(size.label, f"{s.radius} ft", signed(s.save), s.prone) for size, s in scales]
    return FigureTable("Slams", ("Size", "radius", "save", "rounds prone"), rows)


def _wound_states() -> FigureTable:
    # Hit points out of 10, and wounds with Constitution 10, that make each count from 0 to 4.
    samples = enumerate([(10, 0), (5, 0), (0, 0), (0, 1), (0, 5)])
    rows = [(n, listed(wounds.state(hp, 10, hurt, 10, 10)) or "fine") for n, (hp, hurt) in samples]
    return FigureTable("Wound states", ("Count", ""), [*rows, (5, "disabled or unconscious")])


def _conditions(base: Base) -> FigureTable:
    rows = [(name, describe(name, base)) for name in CONDITIONS]
    return FigureTable("Conditions", ("Condition", ""), rows)


def _own_conditions(base: Base) -> FigureTable:
    """Only those that the game changes, since all of them would not fit one message."""
    own = game_of(base).conditions
    names: dict[str, list[str]] = {}
    for name, usual in CONDITIONS.items():
        if own[name] != usual:
            names.setdefault(describe(name, base), []).append(name)
    rows = [(", ".join(alike), text) for text, alike in names.items()]
    return FigureTable("Conditions that differ", ("Condition", ""), rows)


def _weapons() -> FigureTable:
    rows = [
        (name, w.damage, w.speed, f"range {w.range} ft" if w.range else "reach" if w.reach else "")
        for name, w in weapons.CATALOGUE.items()
    ]
    return FigureTable("The catalogue", ("Weapon", "damage", "speed", ""), rows)


def _bodies() -> FigureTable:
    rows = [
        (
            kind.title().replace(" Or ", " or "),
            *(body.lift, body.throw, signed(body.cover), signed(body.movement)),
            f"{signed(body.ranged)} ranged / {signed(body.melee)} melee",
            *(signed(body.accuracy), body.fatigue, f"+{body.swung}B", f"+{body.thrown}B"),
        )
        for kind, body in bodies.BODIES.items()
    ]
    handling = ("Lift", "Throw", "Defensive Bonus", "Movement", "Defense", "Accuracy", "Fatigue")
    return FigureTable("Ashande's figures", ("Body", *handling, "swung", "thrown"), rows)


TABLES: dict[str, Callable[[], FigureTable]] = {
    "sizes": _sizes,
    "objects": _objects,
    "shields": _shields,
    "slams": _slams,
    "wound-states": _wound_states,
    "conditions": partial(_conditions, Base.CLASSIC),
    "d20-conditions": partial(_own_conditions, Base.D20),
    "fifth-conditions": partial(_own_conditions, Base.FIFTH),
    "weapons": _weapons,
    "bodies": _bodies,
}
