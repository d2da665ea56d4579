"""Cards and command options for a user's saved characters, monsters and encounters."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from discord.app_commands import Transform

from bot.core.dice.notation import DICE_START
from bot.core.errors import Refusal
from bot.core.state.abilities import Ability
from bot.core.state.saved import Kind, Saved, SavedEncounter, SavedRoll
from bot.core.views.cards import CardView
from bot.core.views.recruits import saved_facts
from bot.core.words import clip, listed, plural
from bot.library.book_joining import BookJoining
from bot.library.lending import Lending
from bot.library.loading import Loading
from bot.library.saved_rolls import expanded, may_name_a_roll
from bot.library.saved_things import EVERYTHING, SHEETS, Kept, Library, Saving
from bot.ui.discord_api.message import Message, button, control_id, menu, option
from bot.ui.interactions.context import Context
from bot.ui.messages import cards
from bot.ui.options.suggestions import Suggested, Suggestions

Lines = list[tuple[str, str]]

MONSTERS_IN_FULL = 20
"""A list of more than this has only their names."""
NAMES_IN_A_LINE = 10
SHEETS_FOUND = 5


def library(ctx: Context) -> Library:
    return Library(ctx.service, ctx.request)


def lending(ctx: Context) -> Lending:
    return Lending(ctx.service, ctx.request)


def loading(ctx: Context) -> Loading:
    return Loading(ctx.service, ctx.request)


def book(ctx: Context) -> BookJoining:
    return BookJoining(ctx.service, ctx.request)


async def with_saved_rolls(ctx: Context, expression: str) -> str:
    """The expression, with the user's saved rolls written out."""
    if ctx.actor.guild is None or not may_name_a_roll(expression):
        return expression
    return expanded(expression, await library(ctx).rolls())


class _Everything(Suggested):
    kinds: tuple[Kind, ...] = EVERYTHING

    async def suggestions(self, ctx: Context) -> Suggestions:
        return [(name, key.kind) for name, key in (await library(ctx).names(self.kinds)).items()]


class _Sheets(_Everything):
    kinds = SHEETS


class _Characters(_Everything):
    kinds = ("character",)


class _Joinable(_Sheets):
    async def suggestions(self, ctx: Context) -> Suggestions:
        own = list(await super().suggestions(ctx))
        borrowed = [(name, "character") for name in await lending(ctx).borrowed()]
        # A long list of monsters must not push the characters off.
        found = sorted([*own, *borrowed], key=lambda each: each[1] == "monster")
        with suppress(Refusal):  # With no encounter there is no base to choose the book by.
            for name, each in (await book(ctx).offered()).items():
                hit_dice = "foe" if each.exalted else f"{each.sheet.level or '½'} HD"
                kind = "ready-made hero" if each.kind == "character" else hit_dice
                found.append((name, f"{kind}. {each.about}"))
        return found


class _Encounters(Suggested):
    async def suggestions(self, ctx: Context) -> Suggestions:
        offered = await loading(ctx).offered()
        return [(name, ready.about if ready else "encounter") for name, ready in offered.items()]


class _Rolls(Suggested):
    """They have no hints: a pasted label's dash and dice would be read as a subtraction."""

    async def suggestions(self, ctx: Context) -> Suggestions:
        return [(roll.name, "") for roll in await library(ctx).rolls()]

    def matching(self, typed: str, values: Iterable[str]) -> list[str]:
        return [] if DICE_START.match(typed) else super().matching(typed, values)


class _Savable(Suggested):
    async def suggestions(self, ctx: Context) -> Suggestions:
        fights = await library(ctx).savable_names()
        kept = (await library(ctx).names(SHEETS)).items()
        sheets = (name.removesuffix(f" ({key.kind})") for name, key in kept)
        return [(name, "") for names in (*fights.values(), sheets) for name in names]


SavableName = Transform[str, _Savable]
DiceOrSavedRoll = Transform[str, _Rolls]
SheetName = Transform[str, _Sheets]
AnySaved = Transform[str, _Everything]
JoinableName = Transform[str, _Joinable]
CharacterName = Transform[str, _Characters]
SavedEncounterName = Transform[str, _Encounters]

_NEXT = {
    "character": "/join brings it into any fight in this server. Its health and edits carry over.",
    "monster": "/join brings in a fresh one, or with a count a unit. Only you can see it.",
    "encounter": "/encounter load sets it up again. Only you can see it.",
    "roll": "Give its name to /roll or /odds roll, with any bonus after it. Only you can use it.",
    "ability": "Give its name to /ability add, with the combatant. Only you can see it.",
}


def difference(old: Saved, new: Saved) -> tuple[str, str]:
    """What only the old version has, and what only the new one has."""
    was, now = saved_facts(old), saved_facts(new)
    lost = ", ".join(fact for fact in was if fact not in now)
    gained = ", ".join(fact for fact in now if fact not in was)
    return lost, gained


def _contents(thing: Saved) -> str:
    if not isinstance(thing, SavedEncounter):
        return ", ".join(saved_facts(thing))
    held = plural(len(thing.combatants), "combatant") + " of the GM's, at full health"
    extras = ["the map", "the house rules"] if thing.grid else ["the house rules"]
    return f"{held}, with {listed(extras)}"


def _changes(old: Saved, new: Saved, loses: str, gains: str) -> Lines:
    lines = [line for line in zip((loses, gains), difference(old, new), strict=True) if line[1]]
    if lines or old == new:
        return lines
    if isinstance(new, SavedEncounter):
        return [("Differs", "in its map, places, house rules or other details")]
    return [("Differs", "only in details, such as the order of weapons or a behemoth's figures")]


def saving_message(
    saving: Saving, notes: Iterable[tuple[str, str]] = (), restored: bool = False
) -> Message:
    """What a save did, or the question that it asks."""
    old, new = saving.old, saving.new
    if old and saving.ticket:
        return _question(saving, old, saving.ticket, notes)
    lines = [*notes] or [("", _contents(new))]
    if old and old != new:
        lines += _changes(old, new, "Lost", "Gained")
        lines.append(("", "/character restore brings back the version that this replaced."))
    if saving.edit:
        lines.append(("In the fight", "it has the same change"))
    if saving.left_a_fight:
        lines.append(("A copy", "stays in the fight that it followed, and no longer changes it"))
    elif saving.namesake:
        hint = "To save that one, give /character save its name alone"
        lines.append(("A copy", f"the {new.name} in this channel's fight is separate. {hint}"))
    if saving.borrowed:
        lines.append(
            ("A copy", "only the owner's sheet follows this combatant, and yours does not")
        )
    lines.append(("", _NEXT[saving.kind]))
    verb = "restored" if restored else "updated" if old else "saved"
    article = "an" if saving.kind in ("encounter", "ability") else "a"
    card = CardView(f"{new.name} is {verb} as {article} {saving.kind}", tuple(lines), "good")
    return Message(embeds=[cards.embed(card, rest="left out")])


def _question(saving: Saving, old: Saved, ticket: int, notes: Iterable[tuple[str, str]]) -> Message:
    notes = list(notes)
    lines = [*notes[:1], *_changes(old, saving.new, "It would lose", "It would gain")]
    if saving.follows:
        lines.append(("It would follow", "this combatant, and no other"))
    lines += [("", "If you replace it, /character restore can bring it back."), *notes[1:]]
    card = CardView(f"Replace your saved {saving.kind} {old.name}?", tuple(lines), "waiting")
    answers = [
        button("Replace", control_id("replace", 0, ticket), "danger"),
        button("Keep the saved one", control_id("keep saved", 0, ticket)),
    ]
    return Message(embeds=[cards.embed(card, rest="left out")], rows=[answers])


def choice_message(table: int, names: Iterable[str]) -> Message:
    choices = menu("Save…", control_id("save chosen", table), (option(n, n) for n in names))
    return Message("Which one? /character save takes any name, too.", rows=[[choices]])


def abilities_card(abilities: Iterable[Ability]) -> CardView:
    lines = tuple((each.name, _contents(each)) for each in abilities)
    hint = "Name a combatant to see theirs. /ability save keeps one here."
    return CardView("Your saved abilities", (*lines, ("", hint)))


async def search_message(ctx: Context, typed: str) -> Message:
    sheets, others = await library(ctx).search(typed, SHEETS_FOUND)
    if not sheets:
        raise Refusal(f"You have no character or monster with “{clip(typed, 60)}” in its name.")
    shown = [
        CardView(each.sheet.name, ((each.kind.capitalize(), _contents(each.sheet)),))
        for each in sheets
    ]
    if others:
        shown.append(CardView(f"And {len(others):,} more", (("", listed(others, 40)),)))
    return Message(embeds=cards.embeds(shown))


def list_message(
    sheets: Sequence[Kept],
    monster_names: Sequence[str],
    encounters: Iterable[str],
    rolls: Iterable[SavedRoll],
    abilities: Iterable[Ability],
    page: int,
) -> Message:
    groups = {
        title: tuple(
            (each.sheet.name, _contents(each.sheet)) for each in sheets if each.kind == kind
        )
        for title, kind in (("Your characters", "character"), ("Your monsters", "monster"))
    } | {"Your encounters": tuple(("", name) for name in encounters)}
    groups["Your rolls"] = tuple((roll.name, roll.expression) for roll in rolls)
    groups["Your abilities"] = tuple((each.name, _contents(each)) for each in abilities)
    if monster_names:
        starts = range(0, len(monster_names), NAMES_IN_A_LINE)
        groups[f"Your {len(monster_names):,} monsters"] = (
            ("", "Give /character list a name, or part of one, to see figures."),
            *(("", " · ".join(monster_names[n : n + NAMES_IN_A_LINE])) for n in starts),
        )
    shown = [CardView(title, lines) for title, lines in groups.items() if lines]
    empty = CardView(
        "You have nothing saved in this server", (("", "Begin with /character save."),)
    )
    return cards.paged(shown or [empty], page, "saved", 0)
