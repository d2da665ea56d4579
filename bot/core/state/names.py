"""Finding combatants by what was typed, and naming groups of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from bot.core.errors import Refusal
from bot.core.state.combatant import Combatant
from bot.core.words import agree, clip, fold, is_visible, listed, match, one_line

MAX_NAME = 60
MAX_STUNT_LENGTH = 150
MAX_LISTED = 50


def checked_name(text: str, what: str = "A name", most: int = MAX_NAME) -> str:
    name = one_line(text)
    if not is_visible(name) or len(name) > most:
        raise Refusal(f"{what} needs from 1 to {most} visible characters: “{clip(name, 70)}”.")
    return name


def checked_stunt(text: str) -> str:
    return checked_name(text, "An action", MAX_STUNT_LENGTH)


def blocks(everyone: Iterable[Combatant]) -> dict[str, list[Combatant]]:
    """Blocks by their first member's name, since a block's key may name someone staged."""
    by_key: dict[str, list[Combatant]] = {}
    for who in everyone:
        if who.block:
            by_key.setdefault(who.block, []).append(who)
    mixed = (each for each in by_key.values() if not are_one(each))
    return {members[0].unit or members[0].name: members for members in mixed}


def groups(everyone: Iterable[Combatant]) -> dict[str, list[Combatant]]:
    """Units, blocks and those in no unit, by the name that selects them."""
    everyone = list(everyone)
    found: dict[str, list[Combatant]] = {}
    for who in everyone:
        found.setdefault(who.unit or who.name, []).append(who)
    for name, members in blocks(everyone).items():
        found.setdefault(f"{name} block", members)
    return found


def find(everyone: list[Combatant], typed: str) -> list[Combatant]:
    """One combatant, a unit or a block."""
    wanted = fold(typed)
    if exact := [who for who in everyone if fold(who.name) == wanted]:
        return exact[:1]
    named = groups(everyone)
    starting = [name for name in named if fold(name).startswith(wanted)]
    if narrower := [name for name in starting if not name.endswith(" block")]:
        return match(typed, {name: named[name] for name in narrower}, "combatant")
    members = {who.name: [who] for who in everyone if fold(who.name).startswith(wanted)}
    return match(typed, members or named, "combatant")


def _side(everyone: list[Combatant], typed: str) -> list[Combatant]:
    """Named in full, as `Foes` or `Foes side`. A combatant or a unit of that name comes first."""
    wanted = fold(typed)
    if any(wanted in (fold(who.name), fold(who.unit)) for who in everyone):
        return []
    return seen(who for who in everyone if wanted in (fold(who.team), f"{fold(who.team)} side"))


def _find_or_side(everyone: list[Combatant], typed: str, apart: bool) -> list[list[Combatant]]:
    if side := _side(everyone, typed):
        return [[who] for who in side] if apart else [side]
    return [find(everyone, typed)]


def find_each(everyone: list[Combatant], typed: str, apart: bool = False) -> list[list[Combatant]]:
    """Several names or sides with commas between. A name may hold commas of its own.

    A side is one group, or with `apart` a group for each member.
    """
    with suppress(Refusal):
        return _find_or_side(everyone, typed, apart)
    whole = {
        fold(name) for who in everyone for name in (who.name, who.unit, who.side) if "," in name
    }
    pieces, found = [piece for piece in typed.split(",") if piece.strip()] or [typed], []
    if len(pieces) > MAX_LISTED:
        raise Refusal(f"A list holds {MAX_LISTED} names at most. Name whole units.")
    longest = max((name.count(",") + 1 for name in whole), default=1)
    while pieces:
        length = next((n for n in range(longest, 1, -1) if fold(",".join(pieces[:n])) in whole), 1)
        found += _find_or_side(everyone, ",".join(pieces[:length]), apart)
        pieces = pieces[length:]
    return found


def seen(members: Iterable[Combatant]) -> list[Combatant]:
    """The members who are not staged. If all are staged, all of them, for a GM-only card."""
    members = list(members)
    return [who for who in members if not who.staged] or members


def are_one(members: Iterable[Combatant]) -> bool:
    """Whether these are one combatant, or members of one unit."""
    return len({who.unit or who.id for who in members}) == 1


def group_name(members: Iterable[Combatant], most: int = 4) -> str:
    """`Knight and Goblin ×12`."""
    members = list(members)
    sizes = Counter(who.unit for who in members)
    names = (
        f"{who.unit} ×{sizes[who.unit]}" if who.unit and sizes[who.unit] > 1 else who.name
        for who in members
    )
    return listed(dict.fromkeys(names), most)


def target_name(members: Sequence[Combatant]) -> str:
    """Several members of a unit go by the unit's name."""
    return members[0].unit if len(members) > 1 and members[0].unit else members[0].name


def sentence(members: Sequence[Combatant], *clauses: str, most: int = 2) -> str:
    """`Orc ×3 take 5 and go down`, from clauses that are written for one."""
    said = listed(agree(clause, len(members)) for clause in clauses if clause)
    return f"{group_name(members, most)} {said}"
