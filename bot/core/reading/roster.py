"""Rows of text, read as combatants. All of them, or a refusal that names the row and column."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from bot.core.errors import Refusal
from bot.core.fields import changed, refusal_for
from bot.core.reading.arms import MOST_PLAIN_ATTACKS, PrintedArms
from bot.core.reading.attacks import range_as_dice, read_attacks
from bot.core.reading.columns import is_vague, meaning
from bot.core.reading.figures import READERS, Figures, both_ways, looks_descending
from bot.core.reading.labels import plain_signs
from bot.core.rules.checks import Base, flip_ac
from bot.core.state.classes import require_class
from bot.core.state.creature import SHEET_FIELDS
from bot.core.state.names import checked_name
from bot.core.state.recruit import Recruit, require_room
from bot.core.state.sheet import Sheet, max_hp_of
from bot.core.words import clip, fold, listed, one_line

HEADER_WITHIN = 50
MAX_ROWS = 1000
MAX_CELL = 500
Rows = Sequence[Sequence[str]]

_BLANKS = {"", "-", "--", "n/a", "na", "none", "null", "nan"}
_TICKS = {"x", "✓", "✔"}
_RECRUIT_FIELDS = ("count", "wounds", "side", "block", "staged")
_REMARK = re.compile(r"#|//|```|\* |(source|notes?|exported|generated|printed|page)\b.*[:\d]", re.I)
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.I)


@dataclass(frozen=True, slots=True)
class Roster:
    recruits: tuple[Recruit, ...]
    notes: tuple[tuple[str, str], ...]
    """What was decided and what was not used, each with a label."""

    def noting(self, label: str, text: str) -> "Roster":
        return Roster(self.recruits, (*self.notes, (label, text)))


def find_header(rows: Rows) -> tuple[int, int]:
    """How many of the likeliest header's columns are understood, and its index. 0 with none."""
    best = (0, 0)
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        known = {meaning(cell) for cell in row if cell} - {None}
        if "name" in known and len(known) > best[0]:
            best = len(known), index
    return best


def read_roster(rows: Rows, base: Base, for_fight: bool = True) -> Roster:
    """Those for a fight must fit in one, and have names that differ."""
    known, top = find_header(rows)
    if not known:
        raise Refusal(
            f"None of the first {HEADER_WITHIN} rows is a header with a Name column. "
            "/combatant import with no file gives a template."
        )
    reader = _RosterReader([one_line(cell) for cell in rows[top]], base)
    reader.skipped += [n for n, row in enumerate(rows[:top], 1) if "".join(row).strip()]
    body = reader.body(rows, top + 1)
    if not body:
        raise Refusal(f"There is a header in row {top + 1}, and no combatant under it.")
    reader.settle_ac(body)
    recruits = tuple(reader.recruit(number, cells) for number, cells in body.items())
    if for_fight:
        require_room(sum(each.count for each in recruits))
        _require_distinct(dict(zip(body, recruits, strict=True)))
    return Roster(recruits, tuple(reader.notes()))


def _require_distinct(recruits: dict[int, Recruit]) -> None:
    rows: dict[str, int] = {}
    for number, recruit in recruits.items():
        for name in (recruit.name, *recruit.member_names()):
            if (first := rows.setdefault(fold(name), number)) != number:
                raise Refusal(
                    f"Rows {first} and {number} both have {name}. Rename one, or use one row "
                    "with a Count."
                )


def _tidied(text: str) -> str:
    """A figure without what spreadsheets add to it: `'12`, `="12"`, `12.00`, `1,200`."""
    text = re.sub(r"""^'|^="(.*)"$""", r"\1", plain_signs(text))
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    text = re.sub(r"^([-+]?\d+)[.,]00?$", r"\1", text)
    if re.fullmatch(r"[-+]?\d(\.\d{1,15})?[eE][-+]\d\d", text):
        return f"{float(text):.15g}"
    if re.fullmatch(r"[1-9]\d{0,2}[,. ']\d{3}", text) and not text.endswith(".000"):
        return re.sub(r"\D", "", text)
    return text


_ORDER = {"hit_dice": -3, "damage": -2, "attacks": -1, "routines": 1}
_OFTEN_PROSE = ("character_class", "traits", "morale", "notes")
"""A cell of these that can't be read is listed as not used, and refuses nothing."""


class _RosterReader:
    def __init__(self, header: list[str], base: Base) -> None:
        self.header, self.base = header, base
        self.columns: dict[str, int] = {}
        self.skipped: list[int] = []
        self.bare: list[int] = []
        self.unused: list[str] = []
        self.doubts: list[str] = []
        self.decided: dict[str, str] = {}
        self.descending = False
        self.stray: set[int] = set()
        for index in sorted(range(len(header)), key=lambda n: is_vague(header[n])):
            key = meaning(header[index])
            if key in self.columns and not is_vague(header[index]):
                first = header[self.columns[key]]
                raise Refusal(f"Columns “{first}” and “{header[index]}” mean the same. Keep one.")
            if key:
                self.columns.setdefault(key, index)

    def body(self, rows: Rows, first: int) -> dict[int, dict[str, str]]:
        """The cells that say something, by row number and meaning."""
        body: dict[int, dict[str, str]] = {}
        for number, row in enumerate(rows[first:], first + 1):
            if not "".join(row).strip():
                continue
            cells = {key: row[n].strip() for key, n in self.columns.items() if n < len(row)}
            cells = {
                key: text
                for key, text in cells.items()
                if text and (key == "name" or plain_signs(text).lower() not in _BLANKS)
            }
            name = cells.get("name", "")
            repeated = [one_line(cell) for cell in row[: len(self.header)]] == self.header
            remark = _REMARK.match(name) and len(cells) == 1
            if repeated or remark or not cells or _TOTAL.fullmatch(name):
                self.skipped.append(number)
                continue
            if "".join(row[len(self.header) :]).strip():
                raise Refusal(
                    f"Row {number} has more cells than the header. Put quotes around any text "
                    "that holds the separator, or give the last column a header."
                )
            self.stray |= {n for n, cell in enumerate(row) if cell.strip() and not self.header[n]}
            if len(cells) == 1 < len(self.columns):
                self.bare.append(number)
            body[number] = cells
            if len(body) > MAX_ROWS:
                raise Refusal(f"A roster can have {MAX_ROWS:,} rows at most.")
        self._drop_row_numbers(body)
        return body

    def _drop_row_numbers(self, body: dict[int, dict[str, str]]) -> None:
        """A column called No. or Number that runs 1, 2, 3 is not a count."""
        counts = [_tidied(cells.get("count", "")) for cells in body.values()]
        vague = "count" in self.columns and is_vague(self.header[self.columns["count"]])
        if vague and counts == [str(n) for n in range(1, len(body) + 1)]:
            del self.columns["count"]
            for cells in body.values():
                del cells["count"]

    def settle_ac(self, body: dict[int, dict[str, str]]) -> None:
        """A plain AC column runs one way throughout."""
        texts = (_tidied(cells.get("ac", "")) for cells in body.values())
        bare = [int(text) for text in texts if re.fullmatch(r"[-+]?\d{1,3}", text)]
        self.descending = looks_descending(bare, self.base)
        if bare:
            how, other = ("descending", "Ascending")
            if not self.descending:
                how, other = ("ascending", "Descending")
            self.decided["AC"] = f"read as {how}. If it is not, head the column {other} AC"

    @contextmanager
    def _cell(self, number: int, key: str) -> Iterator[None]:
        try:
            yield
        except (Refusal, ValidationError) as error:
            cause = error if isinstance(error, Refusal) else refusal_for(Recruit, error)
            column = clip(self.header[self.columns[key]], 40)
            raise Refusal(f"Row {number}, column {column}: {cause}") from None

    def recruit(self, number: int, cells: dict[str, str]) -> Recruit:
        with self._cell(number, "name"):
            if "name" not in cells:
                raise Refusal("it is blank. Give a name, or delete the row.")
            recruit = Recruit(name=checked_name(cells["name"]))
        # What is worked out comes first, so that a column that states it has the last word.
        for key in sorted(cells, key=lambda key: _ORDER.get(key, 0)):
            if key in _OFTEN_PROSE:
                recruit = self._with_readable(number, recruit, key, cells[key])
                continue
            with self._cell(number, key):
                if len(cells[key]) > MAX_CELL:
                    raise Refusal(f"a cell can have {MAX_CELL} characters at most.")
                text = (
                    cells[key]
                    if key in ("weapons", "routines", "side", "block")
                    else _tidied(cells[key])
                )
                if key in _RECRUIT_FIELDS:
                    if key in ("side", "block"):
                        text = checked_name(text)
                    recruit = changed(recruit, {key: "yes" if _is_tick(key, text) else text})
                elif key not in ("name", "hp", "current_hp"):
                    recruit = recruit.with_numbers(self._numbers(number, key, text, cells))
        return self._with_hit_points(number, recruit, cells)

    def _with_readable(self, number: int, recruit: Recruit, key: str, text: str) -> Recruit:
        try:
            if key == "character_class":
                require_class(text, self.base)
            typed = _tidied(text) if key == "morale" else text
            return recruit.with_numbers({key: typed}, self.base)
        except Refusal:
            title = "class" if key == "character_class" else key
            self.unused.append(f"{title} “{clip(one_line(text), 40)}” in row {number}")
            return recruit

    def _with_hit_points(self, number: int, recruit: Recruit, cells: dict[str, str]) -> Recruit:
        """HP is the maximum, unless there is a maximum beside it or it is written `7/12`."""
        for key in (key for key in ("hp", "current_hp") if key in cells):
            with self._cell(number, key):
                text = _tidied(cells[key])
                pair = re.fullmatch(r"(-?\d+) ?/ ?(\d+)", text)
                now, most = pair.groups() if pair else (text, "")
                if not most and key == "hp" and "max_hp" not in cells:
                    now, most = "", now
                if most:
                    recruit = recruit.but(sheet=changed(recruit.sheet, {"max_hp": most}))
                if now:
                    recruit = changed(recruit, {"hp": now})
                if (recruit.hp or 0) > (limit := max_hp_of(recruit.sheet)):
                    raise Refusal(f"{recruit.hp} hp is more than its maximum of {limit}.")
        return recruit

    def _numbers(self, number: int, key: str, text: str, cells: dict[str, str]) -> dict[str, Any]:
        """The sheet fields that one cell gives."""
        if key in ("ac", "ascending_ac", "descending_ac"):
            return self._armor_class(key, text, cells)
        if key == "damage":
            if re.search(r"[/,]| or ", text) or not cells.get("attacks", "1").isdigit():
                return {} if "attacks" in cells else self._routine(number, "", text, cells)
            span = re.fullmatch(r"(\d{1,3}) ?- ?(\d{1,3})", text)
            return {key: range_as_dice(int(span[1]), int(span[2])) or text if span else text}
        if key == "attack" and re.match(r"[^-+].*[^\W\d]", text):
            return self._routine(number, text, "", cells)
        if key == "attacks" and re.fullmatch(r"[-+]\d+", text):
            return {"attack": text}
        if key == "attacks":
            damage = _tidied(cells.get("damage", ""))
            if not re.fullmatch(r"[-+]?[\d.,]+", text) or re.search(r"[/,]| or ", damage):
                return self._routine(number, text, damage, cells)
        plain = re.fullmatch(r"[-+]?[\d.,]+", text)
        if key in ("hit_dice", "thac0") or (key in ("speed", "save") and not plain):
            figures = Figures(self.base)
            if rest := READERS[key](figures, text).strip():
                if key in ("hit_dice", "thac0"):
                    raise Refusal(f"I can't read “{clip(text, 40)}”. Write it as in 2 or 3+1.")
                self.unused.append(f"{clip(rest, 40)} in row {number}")
            if key == "hit_dice" and "attack" in figures.numbers:
                self.decided["Hit Dice"] = "give hit points and an attack bonus to rows with none"
            return figures.numbers
        return {key: "yes" if _is_tick(key, text) else text}

    def _routine(
        self, number: int, attacks: str, damage: str, cells: dict[str, str]
    ) -> dict[str, Any]:
        arms = PrintedArms()
        arms.take(read_attacks(attacks, damage, False, arms.unused))
        numbers = arms.numbers()
        self.unused += [f"{clip(x, 40)} in row {number}" for x in dict.fromkeys(arms.unused)]
        self.doubts += [f"Row {number}: {each}" for each in dict.fromkeys(arms.warnings)]
        if "weapons" in cells and (routines := numbers.pop("routines", None)):
            numbers["attacks"] = min(len(routines[0].attacks), MOST_PLAIN_ATTACKS)
        return numbers

    def _armor_class(self, key: str, text: str, cells: dict[str, str]) -> dict[str, Any]:
        if key != "ascending_ac" and "ascending_ac" in cells:
            return {}
        if (pair := both_ways(text)) and not pair[1]:
            return {"ac": pair[0]}
        number = changed(Sheet(), {"ac": text}).ac or 0
        descending = key == "descending_ac" or (key == "ac" and self.descending)
        return {"ac": flip_ac(number) if descending else number}

    def notes(self) -> Iterator[tuple[str, str]]:
        if self.doubts:
            yield "Check", clip(" ".join(self.doubts), 1000)
        yield from self.decided.items()
        columns = [
            clip(name, 40) or f"column {index + 1} (no header)"
            for index, name in enumerate(self.header)
            if index not in self.columns.values() and (name or index in self.stray)
        ]
        if columns:
            yield "Columns not used", listed(columns, 30)
        if self.bare:
            yield "Rows with only a name, given defaults", listed(map(str, self.bare), 30)
        if self.skipped:
            yield "Rows not used", listed(map(str, self.skipped), 30)
        if self.unused:
            yield "Not used", listed(self.unused, 20)


def _is_tick(key: str, text: str) -> bool:
    field = SHEET_FIELDS.get(key) or Recruit.model_fields.get(key)
    return text.lower() in _TICKS and field is not None and field.annotation in (bool, bool | None)
