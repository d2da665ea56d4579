"""An Exalted combatant in words: for the tracker, the sheet, and the pools before a turn."""

from math import ceil

from bot.core.rules.checks import Modifiers, total
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.state.exalted import EXALTED_FORMS, ExaltedSheet, Harm
from bot.core.systems.exalted import bodies, levels, pools
from bot.core.systems.exalted.bodies import Life
from bot.core.systems.exalted.fighter import Fighter
from bot.core.systems.exalted.switches import RULES
from bot.core.systems.exalted.turn_order import those_up, yet_to_act
from bot.core.systems.exalted.words import health_text, pool_text
from bot.core.views.queries import (
    Deadline,
    HealthLeft,
    HealthText,
    HoldNotes,
    HowHurt,
    Hurt,
    SheetPage,
    SheetSummary,
    TurnPlaces,
)
from bot.core.views.sheet import other_fields
from bot.core.words import signed

Lines = list[tuple[str, str]]
_LISTED = {
    *(field for form in ("Attributes", "Abilities", "Health") for field in EXALTED_FORMS[form]),
    *(field for fields in EXALTED_FORMS.values() for field in fields if field.startswith("body")),
}
"""The fields that a sheet's own lines account for."""


_HURT_WORDS = {Hurt.UNHURT: "unhurt", Hurt.HURT: "hurt", Hurt.BLOODIED: "badly hurt"}


def _hurt(me: Fighter) -> Hurt:
    lost = sum(me.state.injuries)
    if not lost:
        return Hurt.UNHURT
    return Hurt.HURT if lost * 2 < levels.length(me.track) else Hurt.BLOODIED


@RULES.modifies(HowHurt)
def _how_hurt(query: HowHurt) -> None:
    query.level = _hurt(Fighter.alone(query.stats.who))


@RULES.modifies(HealthLeft)
def _health_left(query: HealthLeft) -> None:
    me = Fighter.alone(query.stats.who)
    query.share = 1 - sum(me.state.injuries) / levels.length(me.track)


@RULES.modifies(HealthText)
def _health(query: HealthText) -> None:
    me = Fighter.alone(query.stats.who)
    if query.numbers:
        query.text = health_text(me.who)
    elif me.out:
        query.text = ""
    else:
        query.text = _HURT_WORDS[_hurt(me)]


@RULES.modifies(HoldNotes)
def _hold_notes(query: HoldNotes) -> None:
    query.notes += notes(Fighter(query.table, query.who))


@RULES.modifies(TurnPlaces)
def _turn_places(query: TurnPlaces) -> None:
    """They never give away the scores behind them."""
    table = query.table
    query.turn, query.up = table.brawl.turn, {who.id for who in those_up(table)}
    places: dict[object, int] = {}
    for who in yet_to_act(table):
        group = who.unit or who.id, table.brawl.scores.get(who.id), who.id in query.up
        query.places[who.id] = places.setdefault(group, len(places))


@RULES.modifies(Deadline)
def _deadline(query: Deadline) -> None:
    table = query.table
    turns = ceil((query.number - table.clock.now) / table.setup.rules[ROUND_SEGMENTS])
    query.number, query.unit = (table.brawl.turn or 1) + turns, "turn"


@RULES.modifies(SheetSummary)
def _summary(query: SheetSummary) -> None:
    who, dots = query.stats.who, query.stats.who.dots
    query.text = (
        f"{_kind(dots)} ({dots.body}), {_attributes(dots)}, Brawl {dots.brawl}, {health_text(who)}"
    )


@RULES.modifies(SheetPage)
def _sheet_page(page: SheetPage) -> None:
    me, dots = Fighter.alone(page.who), page.who.dots
    abilities = (
        f"Brawl {dots.brawl}, Athletics {dots.athletics}, Endurance {dots.endurance}, "
        f"Dodge {dots.dodge}, Melee {dots.melee}"
    )
    page.looks, page.public_lines, page.forms = [], [_body_line(me)], EXALTED_FORMS
    page.known_lines = [
        ("Is", f"{_kind(dots)}, Compassion {dots.compassion}"),
        ("Attributes", _attributes(dots)),
        ("Abilities", abilities),
        ("Soak", f"{me.soak(Harm.BASHING)} bashing, {me.soak(Harm.LETHAL)} lethal"),
        ("Levels", ", ".join(f"−{each}" for each in me.track) + ", Incapacitated"),
        *other_fields(dots, _LISTED),
    ]


def notes(me: Fighter) -> list[str]:
    """What anyone in the room can see."""
    holder, victim = me.holder, me.victim
    facts = (
        victim and f"{'behind' if me.shield else 'wielding'} {victim.name}",
        holder and f"held by {holder.name}",
        holder and me.state.guarding and "intercepting",
        me.under and f"under {me.under.name}",
        me.state.winded and "winded (−2)",
        me.state.ruined and "no use as a shield",
        me.sheet.spikes and "spiked",
        me.anima and "anima flaring",
    )
    return [fact for fact in facts if isinstance(fact, str)]


def _attributes(dots: ExaltedSheet) -> str:
    return (
        f"Str {dots.strength_dots}, Dex {dots.dexterity_dots}, Sta {dots.stamina}, Wits {dots.wits}"
    )


def _kind(dots: ExaltedSheet) -> str:
    kind = "Exalt" if dots.exalt else "Mortal"
    return f"{kind}, extra" if dots.extra else kind


def _body_line(me: Fighter) -> tuple[str, str]:
    """Public, as size is: whoever picks them up has to know it."""
    body = me.body
    flying = f" ({signed(body.flying)} while it can fly)" if body.flying else ""
    facts = (
        f"{me.sheet.body}; Strength {body.lift} to lift, {body.throw} to throw",
        f"Dexterity {body.dexterity} to hold" if body.dexterity else "",
        f"Accuracy {signed(body.accuracy)}{flying}, Movement {signed(body.movement)}",
        f"{signed(body.swung)}B swung, {signed(body.thrown)}B thrown",
        f"Defensive Bonus {signed(body.cover)}",
        f"Defense {signed(body.melee)} melee, {signed(body.ranged)} ranged",
        f"Fatigue {body.fatigue}",
    )
    return "As a weapon", "; ".join(filter(None, facts))


def turn_lines(me: Fighter, extras: Modifiers = ()) -> Lines:
    """Each thing that they could do now, with its pool and every penalty."""
    if me.under:
        might = me.sheet.strength_dots + me.sheet.athletics + total(extras)
        return [("Get up", f"Strength + Athletics is {might}, and it takes {me.under.body.lift}")]
    if me.prone:
        return []
    if me.victim:
        return _wielding_lines(me, me.victim, extras)
    attack = (
        "Attack",
        pool_text(me.attack_pool() + extras) + _dealing(me.own_damage(), me.weapon[1]),
    )
    if me.holder:
        free = "no roll" if me.life is Life.WILLING else pool_text(me.clinch_pool() + extras)
        return [attack] if me.state.aborted else [("Break free", free), attack]
    return [attack, ("Grab", pool_text(me.grab_pool() + extras))]


def _dealing(damage: Modifiers, harm: Harm) -> str:
    return f"; damage {total(damage)}{harm[0].upper()}"


def _wielding_lines(me: Fighter, victim: Fighter, extras: Modifiers) -> Lines:
    lines, body = [], victim.body
    if me.tires:
        lines.append(("Fatigue", f"{pool_text(me.fatigue_pool())}, needing {body.fatigue}"))
    if me.must_keep_hold:
        lines.append(("Hold, to attack", pool_text(me.clinch_pool() + pools.split(2, 1))))
    harm = Harm.LETHAL if victim.sheet.spikes else Harm.BASHING
    swing, throw = (
        pool_text(me.wielding_pool(thrown) + extras) + _dealing(me.body_damage(thrown), harm)
        for thrown in (False, True)
    )
    feet = bodies.throwing_range(body, me.sheet.strength_dots)
    lines += [("Swing", swing)]
    lines += [(f"Throw, {feet} ft", throw) if feet else ("Throw", f"takes Strength {body.throw}")]
    if bodies.can_fly_off(body, victim.life):
        lines.append(("Wings", f"on a miss, or with no dice, {victim.name} flies free"))
    return lines


def defence_lines(me: Fighter) -> Lines:
    return [("Dodge", pool_text(me.dodge_pool())), ("Parry", pool_text(me.parry_pool(False)))]
