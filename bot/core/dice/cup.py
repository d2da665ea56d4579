"""Labelled rolls. Faces come from an earlier run, from real dice, or from the generator."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from bot.core import work
from bot.core.dice.entered import Entry, check_summable, faces_for
from bot.core.dice.notation import Expression, parse
from bot.core.dice.pool import Draw, Pool
from bot.core.errors import Refusal
from bot.core.words import signed

__all__ = ["ENTERED_MARK", "Dice", "Draw", "Hand", "Roll", "Spare", "Tape", "Thrown"]

ENTERED_MARK = "(entered)"
MAX_DICE_AN_ACTION = 20_000
_OF_A_BLOW = ("damage", "confirm", "extra", "sneak")


class Thrown(NamedTuple):
    """The record of one roll."""

    label: str
    roller: int | None
    dice: str
    faces: tuple[int, ...]
    entered: bool = False
    summed: bool = False


class Roll(NamedTuple):
    total: int
    text: str
    faces: tuple[int, ...] = ()
    entered: bool = False
    by_type: tuple[tuple[str, int], ...] = ()
    """Each damage type with its share of the total, if the dice name any."""


class Spare(NamedTuple):
    """A roll apart from its run. For damage, `blow` counts its roller's attack rolls until then."""

    blow: int
    thrown: Thrown


class Tape:
    """Earlier rolls, each handed back once to the same roller for the same purpose.

    Damage stays with its blow, so making one blow miss does not pass its dice on to the next.
    """

    def __init__(self, rolls: Iterable[Thrown] = (), spare: Iterable[Spare] = ()) -> None:
        self._attacks: Counter[int | None] = Counter()
        self._rolls: defaultdict[tuple[object, ...], deque[Spare]] = defaultdict(deque)
        numbered = [Spare(self._blow(each.label, each.roller), each) for each in rolls]
        for each in (*numbered, *spare):
            thrown = each.thrown
            self._rolls[thrown.label, thrown.roller, thrown.dice, each.blow].append(each)
        self._attacks.clear()

    def _blow(self, label: str, roller: int | None) -> int:
        if label == "attack":
            self._attacks[roller] += 1
        return self._attacks[roller] if label in _OF_A_BLOW else 0

    def take(self, label: str, roller: int | None, dice: str) -> Thrown | None:
        if not self._rolls:
            return None
        queue = self._rolls.get((label, roller, dice, self._blow(label, roller)))
        return queue.popleft().thrown if queue else None

    def left_after(self, used: Iterable[Thrown]) -> tuple[Spare, ...]:
        for thrown in used:
            self.take(thrown.label, thrown.roller, thrown.dice)
        return tuple(each for queue in self._rolls.values() for each in queue)


class Dice:
    """The dice of one run of an action.

    `kept` are its own rolls from before it stopped to ask someone, and `fixed` those of an action
    that is being corrected. An unusable entry is refused if `strict`. Otherwise it is set aside,
    because a refusal would reveal the picks, or how a roll against a hidden number came out.
    """

    def __init__(
        self,
        draw: Draw,
        entries: Iterable[Entry] = (),
        *,
        kept: Sequence[Thrown] = (),
        fixed: Tape | None = None,
        strict: bool = True,
    ) -> None:
        self.entries = list(entries)
        self.thrown: list[Thrown] = []
        self.set_aside: list[str] = []
        self.check_entry: Callable[[Entry, int | None], None] = lambda entry, roller: None
        self.strict = strict
        self.limited = True
        """Whether too many dice are refused."""
        self._drawn = 0
        self._draw, self._kept, self._fixed = draw, Tape(kept) if kept else None, fixed

    def of(self, roller: int | None) -> "Hand":
        """Rolls that belong to one combatant, or with None to anybody."""
        return Hand(self, roller)

    @contextmanager
    def interrupted(self) -> Iterator[None]:
        """While another combatant cuts in, what was entered for the action itself is kept back."""
        kept_back = [entry for entry in self.entries if entry.roller is None]
        self.entries = [entry for entry in self.entries if entry.roller is not None]
        try:
            yield
        finally:
            self.entries[:0] = kept_back

    def roll(self, label: str, dice: str | Expression, roller: int | None = None) -> Roll:
        expression = parse(dice) if isinstance(dice, str) else dice
        if not expression.pools:
            total, text = expression.root.roll(self._draw, False)
            return Roll(total, text, by_type=expression.by_type((), False))
        known = self._kept and self._kept.take(label, roller, expression.dice)
        if self.entries and not known:
            known = self._entered(label, expression, roller)
        if self._fixed:
            known = self._fixed.take(label, roller, expression.dice) or known
        if known:
            if known.summed:
                check_summable(label, expression)
            work.spend(len(known.faces))
            self.thrown.append(known)
            return _read(expression, known.faces, known.entered, known.summed)
        if expression.few_dice and isinstance(dice, str):
            roll = _read_few(dice, tuple(map(self._draw, expression.few_dice)))
        else:
            roll = self._throw(expression)
        self._drawn += len(roll.faces)
        work.spend(len(roll.faces))
        if self.limited and self._drawn > MAX_DICE_AN_ACTION:
            raise Refusal(f"One action rolls {MAX_DICE_AN_ACTION:,} dice at most.")
        self.thrown.append(Thrown(label, roller, expression.dice, roll.faces))
        return roll

    def _throw(self, expression: Expression) -> Roll:
        drawn: list[int] = []

        def draw(sides: int) -> int:
            drawn.append(self._draw(sides))
            return drawn[-1]

        total, text = expression.root.roll(draw, False)
        return Roll(total, text, tuple(drawn), False, expression.by_type(drawn, False))

    def add_up(self, amounts: Iterable[int]) -> int:
        """Amounts from separate rolls, which the rules will not look at separately again."""
        return sum(amounts)

    def _entered(self, label: str, expression: Expression, roller: int | None) -> Thrown | None:
        for entry in self.entries:
            if entry.label != label or entry.roller not in (None, roller):
                continue
            try:
                self.check_entry(entry, roller)
                faces, summed = faces_for(entry, expression)
            except Refusal:
                if self.strict:
                    raise
                self.set_aside.append(label)
            else:
                self.entries.remove(entry)
                return Thrown(label, roller, expression.dice, faces, True, summed)
        return None


def _read(expression: Expression, faces: tuple[int, ...], entered: bool, summed: bool) -> Roll:
    """What these faces come to."""
    left = iter(faces)
    total, text = expression.root.roll(lambda sides: next(left), summed)
    if summed and len(expression.pools) > 1:
        text = _as_one_sum(expression, total)
    text = f"{text} {ENTERED_MARK}" if entered else text
    return Roll(total, text, faces, entered, expression.by_type(faces, summed))


@lru_cache(maxsize=2048)
def _read_few(dice: str, faces: tuple[int, ...]) -> Roll:
    """A few dice fall the same ways again and again, so each way is read once."""
    return _read(parse(dice), faces, entered=False, summed=False)


def _as_one_sum(expression: Expression, total: int) -> str:
    """`1d8+1d6 [9] +2`. How the sum was shared between unlike dice is not known."""
    rest = [(sign, term) for sign, term in expression.terms() if not isinstance(term, Pool)]
    flat = sum(sign * term.bounds()[0] for sign, term in rest)
    dice = "+".join(map(str, expression.pools))
    return f"{dice} [{total - flat}]" + (f" {signed(flat)}" if flat else "")


class Hand(NamedTuple):
    dice: Dice
    roller: int | None

    def roll(self, label: str, dice: str | Expression = "d20") -> Roll:
        return self.dice.roll(label, dice, self.roller)
