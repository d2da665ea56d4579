"""Agrippa's wounds: the damage threshold, the twelve states, and healing."""

from functools import lru_cache

from bot.core.effects import conditions as c
from bot.core.rules.checks import Modifier, Modifiers, modifiers
from bot.core.systems.hit_points.health.events import RestLength

WARRIOR_BONUS = 3

# A state is its hit point band (0–2) plus its wound band (0–3). The last is in `state`.
_STATES: tuple[tuple[str, ...], ...] = (
    (),
    (c.FATIGUED,),
    (c.FATIGUED, c.SICKENED),
    (c.SICKENED, c.EXHAUSTED),
    (c.EXHAUSTED, c.NAUSEATED),
)


@lru_cache(maxsize=1024)
def threshold(
    constitution: int,
    level: int,
    warrior: bool,
    armor: int = 0,
    bracers: int = 0,
    rings: int = 0,
    from_ac: bool = False,
) -> Modifiers:
    """Leave out what is worn for the base threshold, which decides death."""
    label = "armour from AC" if from_ac else "armour"
    worn = (bracers, "bracers") if bracers > armor else (armor, label)
    return (
        Modifier(constitution, "Con"),
        *modifiers((level, "level"), (WARRIOR_BONUS * warrior, "warrior"), worn, (rings, "rings")),
    )


def state(
    hp: int,
    max_hp: int,
    wounds: int,
    constitution: int,
    death_threshold: int,
    *,
    minion: bool = False,
    harsh: bool = False,
) -> tuple[str, ...]:
    if hp <= -death_threshold:
        return (c.DEAD,)
    if minion and hp <= 0:
        return (c.DOWN,)
    if wounds > constitution:
        return (c.UNCONSCIOUS,)
    half = -(-constitution // 2)
    hp_band = (hp < max_hp if harsh else hp * 2 <= max_hp) + (hp <= 0)
    steps = (1, min(2, half), half + 1) if harsh else (1, half, constitution)
    wound_band = 3 if wounds >= constitution else sum(wounds >= step for step in steps)
    if hp_band + wound_band < len(_STATES):
        return _STATES[hp_band + wound_band]
    return (c.DISABLED,) if hp == 0 else (c.UNCONSCIOUS,)


def healed_by_rest(rest: RestLength, care: int = 1) -> int:
    return (3 if rest == "long" else 1) * care


def healed_by_magic(healing: int) -> int:
    return -(-healing // 10)


def healed_by_surplus(surplus: int) -> int:
    """By what is left of a cure that had hit points to restore first."""
    return surplus // 10
