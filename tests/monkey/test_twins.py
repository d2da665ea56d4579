"""Two tables differ only in their secrets, and get the same random moves with the same dice.

Whatever a player receives must be the same at both, unless it tells of a logged roll. The GM takes
such a roll back at both tables, so that they are twins again.
"""

import difflib
import re
from dataclasses import dataclass, field, replace

import pytest

from tests.monkey.fights import SECRETS, begin, each_kind_of_table
from tests.monkey.moves import Moves
from tests.monkey.table import (
    SEEDS,
    Command,
    Press,
    Table,
    Typing,
    controls_of,
    label_of,
    looks_of,
    words_of,
)

MOVES = 50
PLAYERS = ("ann", "bob")
# The GM gives secrets away with these, or changes what is kept outside the two tables.
TELLING = ("gm reveal", "gm assign", "gm rules", "undo", "fix", "character", "encounter save")
BACKSTAGE = ("combatant", "condition", "move", "gm hide", "wound", "heal", "attack")
ACTING = ("It will take", "is choosing where to strike")
HISTORY = ("Details", "Download", "Earlier", "details", "encounter log", "encounter export")


class Diverged(Exception):
    """A roll came out differently, and undo did not make the tables alike again."""


@dataclass
class Received:
    """What came of one move at one table."""

    rolled: bool
    carded: bool
    """Somebody got a card, so the fight may have changed."""
    posted: bool = False
    """Every player got something."""
    shown: list[str] = field(default_factory=list)
    """All that the players got."""


class Twins:
    def __init__(self, club, moves, secrets):
        self.club, self.moves, self.secrets = club, moves, secrets
        self.tables = [Table(club, "fight"), Table(club, "fight")]
        self.same_history = True
        self.compared = 0
        self.exports = None
        self.taken_back = set()
        """The messages that tell of what was undone. They differ, and may yet be edited."""

    async def play(self, move):
        if isinstance(move, Command) and "save_as" in move.options:
            return  # A saved roll is its user's, at both tables.
        pair = [await self.for_table(move, side) for side in (0, 1)]
        name = label_of(move.control) if isinstance(move, Press) else move.name
        if None in pair or (name.startswith(HISTORY) and not self.same_history):
            return
        before = self.exports or [await table.export("gm") for table in self.tables]
        seed, earlier = self.moves.random.random(), self.message_ids()
        one, other = [
            await self.receive(*each, seed) for each in zip(self.tables, pair, strict=True)
        ]
        self.exports = None if one.carded or other.carded else before
        if one.shown == other.shown and one.posted == other.posted:
            self.compared += bool(one.shown)
            self.same_history &= not (one.rolled or other.rolled)
            if not (one.rolled or other.rolled) or await self.look_alike():
                return
        else:
            by_orders = one.posted and other.posted and foes_have_orders(before[0])
            assert by_orders or self.is_outcome(move, one, other), self.report(one, other)
        self.same_history = False
        await self.take_back(before)
        if (
            one.shown != other.shown
            and "is choosing where" in str(one.shown)
            and await self.asked(0)
        ):
            raise Diverged  # Picks are still open, for a different number of blows at each.
        self.taken_back |= self.message_ids() - earlier
        for table in self.tables:
            resent = [table.messages[key] for key in self.taken_back & table.messages.keys()]
            if any(m.channel_id != table.channel.id and controls_of(m) for m in resent):
                raise Diverged  # Its later edits would be passed over at this table alone.

    def message_ids(self):
        return {key for table in self.tables for key in table.messages}

    def is_outcome(self, move, one, other):
        """The GM's combatants also show their weapons and times by acting, as they are meant to."""
        aims = isinstance(move, Press) and move.control["custom_id"].startswith(("aim|", "keep|"))
        acts = aims or any(words in str(one.shown + other.shown) for words in ACTING)
        if move.who == "gm" and (one.posted != other.posted or acts):
            return True
        return one.posted and other.posted and (one.rolled or other.rolled)

    async def for_table(self, move, side):
        """The move as it is made at one table, or None if that table has no such control."""
        table = self.tables[side]
        if isinstance(move, Press):
            return move if side == 0 else same_press(move, *self.tables)
        typed = [key for key, value in move.options.items() if value in SECRETS["staged"]]
        if move.who != "gm" or not typed:
            return move
        # Players guess at both names. The GM means whoever is staged here, or is not played.
        if not move.name.startswith(BACKSTAGE) or {*typed} - {"name", "target", "block"}:
            return None
        if move.name == "combatant add" and "name" in typed:
            return None
        public = await table.suggestions("ann", "combatant show", "name")
        for name in await table.suggestions("gm", "combatant show", "name"):
            if name not in public and name.startswith(SECRETS["staged"]):
                return replace(move, options=move.options | dict.fromkeys(typed, name))
        return None

    async def receive(self, table, move, seed):
        dice = self.club.dice.random
        dice.seed(seed)
        unused = dice.getstate()
        # A further edit that only gives a menu a new id can't be seen.
        edited = {
            key: looks_of(message)
            for key, message in table.messages.items()
            if message.edited_timestamp and not message.attachments
        }
        result, changed = await table.play(move)
        carded = any(message.embeds for message in changed)
        changed = [
            message
            for message in changed
            if message.id not in self.taken_back and edited.get(message.id) != looks_of(message)
        ]
        entered = any("(entered)" in words_of(message) for message in changed)
        received = Received(rolled=entered or dice.getstate() != unused, carded=carded)
        if isinstance(move, Typing) and move.who in PLAYERS:
            received.shown.append(without_tickets(str(result)))
        elif not isinstance(move, Typing) and move.who in PLAYERS and result.modal:
            received.shown.append(re.sub(r"'custom_id': '[^']*'", "", str(result.modal)))
        for message in changed:
            if readers := [who for who in PLAYERS if table.can_see(who, message)]:
                files = [re.sub(rb"\d{16,}", b"", each) for each in await table.files_of(message)]
                received.shown.append(f"{readers} {without_tickets(looks_of(message))}")
                received.shown += [f"file {hash(each)}" for each in files]
                received.posted |= len(readers) == len(PLAYERS)
        # Discord shows a command's options along with a public answer.
        if isinstance(move, Command) and not result.ephemeral:
            received.shown.append(str(move))
        return received

    async def look_alike(self):
        one, other = [[await table.export(who) for who in PLAYERS] for table in self.tables]
        return one == other

    async def asked(self, side):
        return await self.tables[side].suggestions("gm", "waiting", "question")

    async def take_back(self, before):
        for table, earlier in zip(self.tables, before, strict=True):
            if await table.export("gm") != earlier:
                await table("gm", "undo")
        asked = [await self.asked(side) for side in (0, 1)]
        if without_tickets(str(asked[0])) != without_tickets(str(asked[1])):
            raise Diverged
        if not await self.look_alike():
            raise Diverged

    def report(self, one, other):
        lines = ("\n".join(each.shown).replace("\\n", "\n").splitlines() for each in (one, other))
        difference = "\n".join(difflib.unified_diff(*lines, lineterm="", n=2))
        differing = [
            name for name, value in self.secrets[0].items() if value != self.secrets[1][name]
        ]
        return f"{self.tables[0].story(8)}\nSecrets that differ: {differing}\n{difference}"


def foes_have_orders(export):
    """If so they act, and show their weapons and times, on a player's move too."""
    return any(who.get("orders") and not who.get("player") for who in export["combatants"])


def without_tickets(text):
    """Questions are numbered, and a roll that was taken back may have used up a number."""
    return re.sub(r" \(\d+\): ", ": ", text)


def same_press(press, table, twin):
    """The control in the same place at the twin."""

    def alike(one, message):
        if press.who == "gm" and not table.can_see("ann", one):
            return [*map(label_of, controls_of(one))] == [*map(label_of, controls_of(message))]
        return looks_of(one) == looks_of(message)

    pressed = table.messages[press.message]
    here, there = ([m for m in t.seen_by(press.who) if alike(pressed, m)] for t in (table, twin))
    if len(here) != len(there):
        return None
    message = there[here.index(pressed)]
    control = controls_of(message)[controls_of(pressed).index(press.control)]
    if len(control.get("options", ())) != len(press.control.get("options", ())):
        return None
    options = zip(press.control.get("options", ()), control.get("options", ()), strict=True)
    values = {one["value"]: other["value"] for one, other in options}
    return Press(press.who, message.id, control, tuple(values[each] for each in press.values))


async def new_twins(club, moves, base, mapped, wheel):
    """Most secrets differ. If all did, nearly every roll would be taken back."""
    choose = moves.random.choice
    first = {name: choose(values) for name, values in SECRETS.items()}
    other = {name: next(v for v in values if v != first[name]) for name, values in SECRETS.items()}
    second = {name: choose((first[name], other[name], other[name])) for name in SECRETS}
    twins = Twins(club, moves, (first, second))
    for table, secrets in zip(twins.tables, twins.secrets, strict=True):
        club.dice.random.seed(0)
        await begin(table, base, mapped, secrets)
        await table("gm", "gm rules", rule="wheel", value=wheel)
    return twins


def prying(base):
    """What a curious player tries first, which chance would seldom hit on."""
    for name in ("Ogre", "Grond", "Lurker"):
        yield Command("ann", "combatant show", {"name": name})
        yield Command("ann", "ability list", {"combatant": name})
        yield Command("ann", "use", {"ability": "fireball", "combatant": name})
        yield Command("ann", "odds ability", {"ability": "fireball", "combatant": name})
        yield Command("ann", "odds ability", {"ability": "sleep", "target": name})
        yield Typing("ann", "ability save", "name", "", {"combatant": name})
        yield Command("ann", "combatant edit", {"name": "Kit", "block": name})
        for kind in ("brawl",) if base == "exalted" else ("attack", "knockback", "massive"):
            yield Command("ann", f"odds {kind}", {"attacker": "Kit", "target": name})
    yield Command("bob", "combatant add", {"name": "Stalker"})
    yield Command("bob", "combatant remove", {"name": "Stalker"})
    yield Command("ann", "encounter log", {})
    yield Typing("ann", "attack", "location", "", {"target": "Grond"})
    yield Command("ann", "attack", {"target": "Goblin", "manoeuvre": "knock down", "attempts": 2})


@each_kind_of_table
@pytest.mark.parametrize("seed", SEEDS)
async def test_players_cannot_tell_twin_tables_apart(club, base, mapped, seed):
    await compare_twins(club, base, mapped, seed, "on")


@pytest.mark.parametrize(("base", "mapped"), [("classic", False), ("d20", True)])
@pytest.mark.parametrize("seed", SEEDS)
async def test_nor_can_they_in_ordinary_rounds(club, base, mapped, seed):
    await compare_twins(club, base, mapped, seed, "off")


async def compare_twins(club, base, mapped, seed, wheel):
    moves = Moves(
        club, f"twins {base} {mapped} {seed}", base, mapped, leave_out=(*TELLING, "encounter pause")
    )
    twins, compared = await new_twins(club, moves, base, mapped, wheel), 0
    start = Command("gm", "initiative", {})
    for planned in (*prying(base), *[None] * (MOVES // 3), start, *[None] * (MOVES * 2 // 3)):
        move = planned or moves.next(twins.tables[0])
        try:
            await twins.play(move)
        except Diverged:
            compared += twins.compared
            twins = await new_twins(club, moves, base, mapped, wheel)
    assert compared + twins.compared > MOVES // 4
