"""The form in which a player describes a stunt, and the controls and form that rule on it."""

from collections.abc import Iterator, Sequence

import discord

from bot.core.state.names import MAX_STUNT_LENGTH
from bot.core.state.rulings import REFUSED, WORKS
from bot.core.views.rulings import RollChoice, RulingForm
from bot.ui.discord_api.message import (
    BUTTONS_IN_A_ROW,
    MAX_OPTIONS,
    Control,
    button,
    control_id,
    form,
    menu,
    option,
)

TRY_ANYTHING = "Try anything…"
USUAL_DIFFICULTY, USUAL_SUCCESSES = 12, 1
DIFFICULTIES = {5: "Very easy", 8: "", 10: "Easy", 11: "", 12: "Fair", 13: "", 14: "", 15: "Hard"}
DIFFICULTIES |= {16: "", 17: "", 18: "", 19: "", 20: "Very hard", 22: "", 25: "Heroic", 30: ""}
SUCCESSES = {1: "Ordinary", 2: "Hard", 3: "Very hard", 4: "Heroic", 5: "Legendary"}
PUSHES, FLIGHTS = (5, 10, 15, 20, 30), (10, 15, 20, 30, 40, 60)
_WHO_ROLLS = {
    "check": "Whoever tries it rolls",
    "save": "Those whom you choose roll",
    "attack": "One roll, at those whom you choose",
}
_WHEN = {
    None: "It befalls these",
    "check": "It befalls these if the check succeeds",
    "save": "These save, and it befalls those who fail",
    "attack": "It befalls those of these who are hit",
}


def stunt_form(name: str, submit: str) -> discord.ui.Modal:
    what: Control = discord.ui.TextInput(
        custom_id="what",
        style=discord.TextStyle.paragraph,
        placeholder="kick the campfire into the goblins",
        max_length=MAX_STUNT_LENGTH,
    )
    about = "Everyone sees it, and the GM says what comes of it"
    asked = discord.ui.Label(text="What do you try?", description=about, component=what)
    return form(f"{name}: try anything", submit, [asked])


def ruling_rows(
    ids: tuple[int, ...], rolls: Sequence[RollChoice], private: bool = False
) -> list[list[Control]]:
    """A private message has buttons for the rolls, since its menu could not be used twice."""
    verdicts = [
        button("It works", control_id("reply", *ids, WORKS), "success"),
        button("It works, and…", control_id("ruling", *ids, WORKS), "primary"),
        button("Refuse", control_id("reply", *ids, REFUSED), "danger"),
    ]
    if not private:
        choices = (option(each.label, each.key, _WHO_ROLLS[each.kind]) for each in rolls)
        return [verdicts, [menu("Call for a roll…", control_id("ruling", *ids), choices)]]
    buttons = [button(each.label, control_id("ruling", *ids, each.key)) for each in rolls]
    starts = range(0, len(buttons), BUTTONS_IN_A_ROW)
    return [verdicts, *(buttons[start : start + BUTTONS_IN_A_ROW] for start in starts)]


def ruling_form(view: RulingForm, ids: tuple[int, ...]) -> discord.ui.Modal:
    title, key = (view.roll.label, view.roll.key) if view.roll else ("It works, and…", WORKS)
    return form(title, control_id("ruled", *ids, key), _fields(view))


def _fields(view: RulingForm) -> Iterator[Control]:
    kind = view.roll.kind if view.roll else None
    if view.roll and view.roll.has_difficulty:
        steps, usual = (
            (SUCCESSES, USUAL_SUCCESSES) if view.has_levels else (DIFFICULTIES, USUAL_DIFFICULTY)
        )
        levels = (option(str(n), n, hint, ticked=n == usual) for n, hint in steps.items())
        yield _field("Difficulty", "What the roll needs", menu("Difficulty", "needs", levels))
    targets = (option(each.name, each.key, each.hint, each.suggested) for each in view.targets)
    least = 1 if kind in ("save", "attack") else 0
    yield _field("For whom", _WHEN[kind], menu("Choose…", "for", targets, least, MAX_OPTIONS))
    if view.has_levels:
        yield _field(
            "Health levels lost", "Past soak. Bashing by default", _text("damage", "2 lethal")
        )
    else:
        about = "Half on a save, unless you end with “or none”" if kind == "save" else None
        yield _field("Damage", about, _text("damage", "2d6 fire"))
    about = "Any name will do. With no rounds, it lasts until lifted"
    yield _field("Condition", about, _text("condition", "prone, blinded for 2 rounds"))
    moves = [option(f"Pushed {feet} ft", f"push {feet}") for feet in PUSHES]
    if not view.has_levels:
        moves += (option(f"Sent flying {feet} ft", f"flight {feet}") for feet in FLIGHTS)
    yield _field("Moved", "Away from whoever tries it", menu("Not moved", "move", moves, least=0))


def _field(title: str, about: str | None, control: Control) -> Control:
    return discord.ui.Label(text=title, description=about, component=control)


def _text(name: str, example: str) -> Control:
    return discord.ui.TextInput(
        custom_id=name, required=False, placeholder=f"Such as {example}", max_length=200
    )
