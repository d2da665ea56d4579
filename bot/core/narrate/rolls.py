"""Rolls in words: every die shown, every modifier named, and hidden numbers kept hidden."""

from dataclasses import replace

from bot.core.dice import Roll
from bot.core.dice.cup import ENTERED_MARK
from bot.core.narrate.writer import CardWriter, secret
from bot.core.resolve.d20_tests import NO_ROLL
from bot.core.rules.checks import Check, Modifiers, modifiers, total
from bot.core.rules.traits import TraitKind
from bot.core.state.cards import Part
from bot.core.state.combatant import Combatant
from bot.core.words import listed, plural, signed

HIDDEN_BONUS = " + hidden bonus"
"""Every hidden combatant's roll says so, or a low die that hits would look like a fault."""
MOST_FACES = 8


def number(value: int) -> str:
    return signed(value).removeprefix("+")


def added(terms: Modifiers) -> str:
    """` +3 attack −1 fatigued`."""
    return "".join(f" {signed(value)} {name}".rstrip() for value, name in terms)


def summed(terms: Modifiers) -> str:
    """`27 (14 Con +4 level +3 warrior +6 armour)`."""
    (value, name), rest = terms[0], terms[1:]
    sums = f"{number(total(terms))} ({f'{number(value)} {name}'.rstrip()}{added(rest)})"
    return sums if rest else number(value)


def edge_text(check: Check, names_traits: bool = True) -> str:
    """`, with advantage (prone target): 17`. A trait may be a secret, and no other cause is."""
    sides = []
    for name, causes in zip(("advantage", "disadvantage"), check.edge, strict=True):
        named = listed(each for each in causes if names_traits or not isinstance(each, TraitKind))
        if causes:
            sides.append(f"{name} ({named})" if named else name)
    if len(sides) == 2:
        return f", as {listed(sides)} cancel"
    return f", with {sides[0]}: {check.natural}" if sides else ""


def rolled(who: Combatant, check: Check) -> tuple[Part, ...]:
    """The die is public. The modifiers and the total are the roller's."""
    sums = f"{added(check.modifiers)} = {number(check.total)}" if check.modifiers else ""
    if check.roll is NO_ROLL:
        return (f"no roll ({check.fails})",)
    edge = edge_text(check)
    return check.roll.text, secret(who, edge + sums, edge_text(check, False) + HIDDEN_BONUS)


def against(
    who: Combatant, check: Check, owner: Combatant | None, needs: str, verdict: str
) -> tuple[Part, ...]:
    """A whole check. `owner` is whose number it is rolled against, if anybody's."""
    target = secret(owner, f" vs {needs}") if owner else f" vs {needs}"
    # Even where the total would have done the same, or it would give away a hidden number.
    if check.decisive and not check.fails and check.natural in (1, 20):
        verdict += f" (natural {check.natural})"
    return *rolled(who, check), target, f": {verdict}"


def amount(who: Combatant, roll: Roll, terms: Modifiers, result: int) -> Part:
    """Damage or healing. For a hidden combatant only the result is public."""
    arithmetic = f"{roll.text}{added(terms)}"
    full = arithmetic if arithmetic == str(result) else f"{arithmetic} = {result}"
    return secret(who, full, f"{result} {ENTERED_MARK}" if roll.entered else str(result))


def note_check(
    card: CardWriter,
    name: str,
    who: Combatant,
    check: Check,
    owner: Combatant | None,
    needs: str = "",
) -> None:
    """For the line of dice, with the modifiers as one: `d20 [17] +11 = 28 vs AC 15`."""
    bonus = total(check.modifiers)
    short = replace(check, modifiers=modifiers((bonus, "")))
    target = f" vs {needs}{check.target}" if check.target else ""
    card.dice(f"{name} ", *rolled(who, short), secret(owner, target) if owner else target)


def note_amount(
    card: CardWriter, name: str, who: Combatant, roll: Roll, result: int, then: str = ""
) -> None:
    """For the line of dice: `damage 1d8 [5] +4 = 9`."""
    if who.hidden or not roll.faces:
        return
    if len(roll.faces) > MOST_FACES:
        roll = roll._replace(text=plural(len(roll.faces), "die", "dice"))
    elif roll.text.endswith(flat := f" + {roll.total - sum(roll.faces)}"):
        # The weapon's own bonus joins the others.
        roll = roll._replace(text=roll.text.removesuffix(flat), total=sum(roll.faces))
    card.dice(f"{name} ", amount(who, roll, modifiers((result - roll.total, "")), result), then)
