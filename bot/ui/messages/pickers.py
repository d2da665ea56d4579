"""The private pickers of strikes and guards: for a turn, and for a blow that is waiting."""

from collections.abc import Callable
from functools import partial

from bot.core.state.picks import Line, Pick, read_picks
from bot.core.state.prompts import AT_RANDOM
from bot.core.views.cards import CardView
from bot.core.views.picks import TurnPickerView
from bot.core.views.prompts import PickerView
from bot.ui.discord_api.message import Control, button, control_id

MAX_LATER = 5
HELP = "A guard on the line of a strike stops it."
FEINT_HELP = " A feint may draw the guard away."

Picker = tuple[CardView, list[list[Control]]]
TapId = Callable[[int, object, object], str]
"""A button's id, from how many picks it keeps, the pick that follows, and what tells it apart."""


def question_picker(view: PickerView) -> Picker:
    ids = view.table, view.asked.ticket, view.asked.index
    question, noun = view.asked.question, view.asked.question.kind[:-1]
    picks = () if view.draft == AT_RANDOM else read_picks(" ".join(view.draft))
    labels = [noun.capitalize()]
    if question.count > 1:
        labels = [f"{noun.capitalize()} {n + 1}" for n in range(question.count)]
    chosen = [str(pick) for pick in picks] + ["not chosen yet"] * question.count
    lines = tuple(zip(labels, chosen, strict=False))
    if view.asked.answered:
        otherwise = "At random." if view.draft else "Someone else made this pick."
        locked = lines if picks else (("", otherwise),)
        return CardView(f"{question.name} has locked in", locked, "good"), []
    hint = f"Tap {question.count} lines in order" if question.count > 1 else "Tap a line"
    hint = f"{HELP}{FEINT_HELP if question.feints else ''} {hint}, then lock in."
    later = [("After this", f"{each.name}, {each.text}") for each in view.later[:MAX_LATER]]
    lines = (*question.notes, *lines, ("", hint), *later)
    card = CardView(f"{question.name}, {question.text}", lines, "waiting")
    tap = partial(control_id, "tap", *ids)
    done = [
        button("Lock in", control_id("reply", *ids, ""), "success", len(picks) < question.count)
    ]
    if question.count > 1:
        done.append(button("Back", tap(max(0, len(picks) - 1), "", "back"), disabled=not picks))
    feints = _feint_buttons(tap, picks) if question.feints else []
    return card, [_line_buttons(tap, picks, question.count), feints, done]


def turn_picker(view: TurnPickerView) -> Picker:
    picks, ids = view.picks, (view.table, view.who, view.picks.at)
    chosen = [
        (label, _in_order(made, wanted))
        for label, made, wanted in (
            (
                "Your strikes" if picks.strikes_wanted > 1 else "Your strike",
                picks.strikes,
                picks.strikes_wanted,
            ),
            ("Your guards", picks.guards, picks.guards_wanted),
        )
        if wanted
    ]
    if picks.locked:
        if view.stopped_asking:
            chosen.append(("", "From now on the dice pick. To be asked again: /guard plan:usual"))
        return CardView(f"{view.name} has locked in", tuple(chosen), "good"), []
    revealed = [
        (f"{name} has {did}", " → ".join(lines))
        for name, shown in view.foes
        for did, lines in (("guarded", shown.guards), ("struck", shown.strikes))
        if lines
    ]
    hint = HELP + (FEINT_HELP if picks.strikes_wanted and picks.feints else "")
    hint += " Tap your lines, or just lock in."
    hint += " A blow is waiting for you." if view.awaited else ""
    strike, guard = (partial(control_id, "pick", *ids, of) for of in ("strikes", "guards"))
    rows = []
    if picks.strikes_wanted:
        rows.append(_line_buttons(strike, picks.strikes, picks.strikes_wanted))
        rows.append(_feint_buttons(strike, picks.strikes) if picks.feints else [])
    if picks.guards_wanted:
        rows.append(_line_buttons(guard, picks.guards, picks.guards_wanted, "Guard "))
    last, made = (guard, picks.guards) if picks.guards else (strike, picks.strikes)
    rows.append(
        [
            button("Lock in", control_id("lock", *ids, ""), "success"),
            *([button("Back", last(len(made) - 1, "", "back"))] if made else []),
            button("Always at random", control_id("lock", *ids, "always")),
        ]
    )
    what = "strike and guard" if len(chosen) > 1 else "guard" if picks.guards_wanted else "strike"
    lines = (*revealed, *chosen, ("", hint))
    return CardView(f"{view.name}: where do you {what}?", lines, "waiting"), rows


def _in_order(picks: tuple[Pick, ...], wanted: int) -> str:
    rest = ["at random"] if len(picks) < wanted else []
    return ", then ".join([*map(str, picks), *rest])


def _line_buttons(tap: TapId, picks: tuple[Pick, ...], count: int, verb: str = "") -> list[Control]:
    """A button for each line. It fills the next empty pick, or else replaces the last."""
    last = picks[-1] if len(picks) == count else None
    buttons = []
    for line in Line:
        pick = Pick(line, last.feint if last and last.feint is not line else None)
        pressed = tap(min(len(picks), count - 1), pick, "line")
        buttons.append(button(f"{verb}{line}".capitalize(), pressed, _lit(pick == last)))
    return buttons


def _feint_buttons(tap: TapId, picks: tuple[Pick, ...]) -> list[Control]:
    """A button for each feint. It sets the last strike's feint, or removes it if already set."""
    if not picks:
        return []
    last, buttons = picks[-1], []
    for line in Line:
        lit, unusable = last.feint is line, last.line is line
        pressed = tap(len(picks) - 1, Pick(last.line, None if lit or unusable else line), line)
        buttons.append(button(f"Feint {line}", pressed, _lit(lit), unusable))
    return buttons


def _lit(chosen: bool) -> str:
    return "primary" if chosen else "secondary"
