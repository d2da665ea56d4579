"""The turn call: how things stand for whoever is up, and what they can do about it."""

from collections.abc import Sequence

import discord

from bot.core.auto.call import AtFoe, Choices
from bot.core.rules.switches import WHEEL
from bot.core.views.queries import AbilityOffer
from bot.core.views.turns import CallView
from bot.core.words import capitalised, clip, listed, plural
from bot.ui.discord_api.markup import mention, plain
from bot.ui.discord_api.message import (
    BUTTONS_IN_A_ROW,
    MAX_OPTIONS,
    MAX_ROWS,
    Control,
    Message,
    button,
    control_id,
    form,
    menu,
    option,
)
from bot.ui.messages import orders
from bot.ui.messages.cards import decided_call, dim, end_button
from bot.ui.messages.rulings import TRY_ANYTHING
from bot.ui.messages.status import situation_lines

TARGET_BUTTONS = 4
ABILITY_BUTTONS = 3
FEET = (5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120)
LEGEND = "\n*Times are in segments. Lower is sooner.*"
AT_A_FOE = {
    "attack": "Attack {}",
    "weapon": "Attack {}",
    "charge": "Charge {}",
    "hurl": "Send {} flying",
    "back": "Push {}",
    "down": "Knock {} down",
    "climb": "Climb {}",
    "towards": "Move towards {}",
}
OTHERS = {
    "weapon": ("Another weapon", "Attack with something else that you carry"),
    "charge": ("Charge", "Run at a foe and strike on arrival"),
    "hurl": ("Send flying", "A hit, then a Strength check for the distance"),
    "back": ("Push", "−2 to hit, 1 damage, 10 ft back"),
    "down": ("Knock down", "−4 to hit, half damage, prone"),
    "slam": ("Slam", "Everyone near saves or falls"),
    "sweep": ("Sweep", "One blow across a cone"),
    "climb": ("Climb", "Scale a behemoth"),
    "spell": ("Cast a spell", "One from the sheet, or another for the GM to rule on"),
    "give": ("Give a potion", "To a friend within reach, who drinks it"),
    "move": ("Move", "Up to your speed, and you can still act"),
    "run": ("Run", "Up to twice your speed, as your whole turn"),
    "withdraw": ("Withdraw", "Up to your speed, as your whole turn, with no free attack at you"),
    "take off": ("Take off", "Go 20 ft up, out of a sword's reach"),
    "land": ("Land", "Come down to the ground"),
    "other": ("Try anything", "Describe it, and the GM says what comes of it"),
    "flee": ("Flee", "Leave the fight"),
    "surrender": ("Surrender", "Give up, at once"),
}
RECOVERIES = {"stand": "Stand up", "pick up": "Pick it up", "climb out": "Climb out"}
ON_THE_WHEEL = {
    "move": "10 segments for your whole speed",
    "run": "Twice as fast",
    "withdraw": "5 segments more than a move, with no free attack at you",
}


def _timed(label: str, segments: int | None) -> str:
    return label if segments is None else f"{clip(label, 70)} ({segments})"


def _hint(segments: int | None, *facts: str) -> str:
    time = "" if segments is None else plural(segments, "segment")
    return ", ".join(filter(None, (time, *facts)))


def call_message(view: Choices) -> Message:
    call = view.call
    up = f"**{plain(call.name, 200)}** {'is' if len(call.ids) == 1 else 'are'} up"
    content = f"{mention(call.user)} {call.when.capitalize()}: {up}."
    content += situation_lines(view.situation)
    if view.others.get("other") is not None:
        content += LEGEND
    content += _bonus_note(call.abilities) + orders.call_note(call.orders)
    attack, quick = _attack_row(view), _quick_row(view)
    if call.decided:
        content = decided_call(call.decided, call.name)
        quick = [end_button(call.table, call.token), *quick][:BUTTONS_IN_A_ROW]
    abilities = _ability_controls(view, [each for each in call.abilities if not each.needless])
    if call.hidden and call.can_strike:
        # Whether or not it has any, which is a secret too.
        powers = control_id("powers", call.table, call.token)
        abilities = [button("Routines and abilities", powers, "primary")]
    others = menu("Something else…", control_id("other", call.table, call.token), _others(view))
    rows = [attack, *_routine_rows(view, 1), abilities]
    # The first button is the one to tap when in doubt.
    rows.insert(0 if call.decided or _must_recover(view) else len(rows), quick)
    last_resorts = _last_resorts(view)  # They are in the menu too, for when there is no room.
    if len(quick + last_resorts) <= BUTTONS_IN_A_ROW:
        quick += last_resorts
    elif sum(map(bool, rows)) < MAX_ROWS - 1:
        rows.append(last_resorts)
    rows.append([others] if _others(view) else [])
    message = Message(content, rows=rows, pings=[call.user] if call.ping else [])
    if call.decided:
        dim(message)
    return message


def _must_recover(view: Choices) -> bool:
    stranded = view.stranded and "climb out" in view.others
    return stranded or view.call.can_stand or view.call.can_pick_up


def _bonus_note(offers: Sequence[AbilityOffer]) -> str:
    names = listed((each.name for each in offers if each.bonus_action), 3, "or")
    return f"\n*Any bonus action goes before your action: {plain(names, 130)}.*" if names else ""


def _attacks_are_buttons(view: Choices) -> bool:
    return _fit_on_buttons(view.call, view.attacks)


def _best_button(view: Choices) -> list[Control]:
    if view.best is None:
        return []
    return [_aim_button(view.call, view.best.how, "", view.best.aim, "primary")]


def _attack_row(view: Choices) -> list[Control]:
    """The attacks, with the best manoeuvre before them if it is the better choice."""
    call = view.call
    row = target_controls(call, "attack", view.attacks)
    if view.towards:
        row = [_aim_button(call, "towards", "", view.towards, "primary")]
    if _attacks_are_buttons(view):
        first = view.best and view.best.beats_attack
        row = [*_best_button(view), *row] if first else [*row, *_best_button(view)]
        for giant in view.giants[: BUTTONS_IN_A_ROW - len(row)]:
            places = control_id("places", call.table, call.token, giant.key)
            row.append(button(f"Aim at {giant.name}…", places, "primary"))
    return row


def _quick_row(view: Choices) -> list[Control]:
    call, ids = view.call, (view.call.table, view.call.token)
    labels = RECOVERIES | {"again": f"Same again: {view.again}"}
    row = [
        button(
            _timed(label, view.others[do]),
            control_id("turn", *ids, do),
            "success" if do == "again" else "primary",
        )
        for do, label in labels.items()
        if do in view.others
    ]
    if not (_attacks_are_buttons(view) or _must_recover(view)):
        row += _best_button(view)
    can_attack = bool(view.attacks) or (bool(call.targets) and call.orders.waiting)
    row += orders.call_buttons(call.orders, *ids, can_attack)
    helping = [
        button(_timed(f"Help {name}", segments), control_id("tend", *ids, who), "danger")
        for who, name, segments in view.dying
    ]
    row = [*helping, *row][: BUTTONS_IN_A_ROW - 1]
    return [*row, button("Wait", control_id("turn", *ids, "wait"))]


def _last_resorts(view: Choices) -> list[Control]:
    """Trying anything, and for those who are losing, giving up."""
    labels = {"other": TRY_ANYTHING}
    if view.losing:
        labels |= {"flee": "Flee", "surrender": "Surrender"}
    ids = view.call.table, view.call.token
    return [
        button(_timed(label, view.others[how]), control_id("other", *ids, how))
        for how, label in labels.items()
        if how in view.others and not view.call.decided
    ]


def _others(view: Choices) -> list[discord.SelectOption]:
    hints = ON_THE_WHEEL if view.call.rules[WHEEL] else {}
    offered = [
        option(label, how, ". ".join(filter(None, (_hint(view.others[how]), hints.get(how, hint)))))
        for how, (label, hint) in OTHERS.items()
        if how in view.others
    ]
    aiming = (
        option(f"Aim at {each.name}", f"places {each.key}", "Choose a place on it")
        for each in view.giants
    )
    return [*offered, *aiming]


def hidden_choices(view: Choices) -> Message:
    """The private step that holds a hidden combatant's routines, abilities and best manoeuvre."""
    rows = [
        *_routine_rows(view, 3),
        _ability_controls(view, view.call.abilities),
        _best_button(view),
    ]
    if not any(rows):
        return Message(f"**{plain(view.call.name)}**: no routine or ability to use now.")
    return Message(f"**{plain(view.call.name)}**", rows=rows)


def _routine_rows(view: Choices, room: int) -> list[list[Control]]:
    """One tap for a routine and its target, if that fits in so many rows."""
    call, routines = view.call, [each for each in view.routines if each[2]]
    rows = [
        target_controls(call, "weapon", aims, place, f"{capitalised(name)} at")
        for place, name, aims in routines
    ]
    if all(len(aims) == 1 for _, _, aims in routines):
        buttons = [row[0] for row in rows]
        rows = [buttons[n : n + BUTTONS_IN_A_ROW] for n in range(0, len(rows), BUTTONS_IN_A_ROW)]
    if len(rows) <= room:
        return rows
    choices = (option(name, place, _hint(aims[0].segments)) for place, name, aims in routines)
    return [[menu("Routine…", control_id("amount", call.table, call.token, "weapon"), choices)]]


def _ability_controls(view: Choices, offers: Sequence[AbilityOffer]) -> list[Control]:
    ids, times = (view.call.table, view.call.token), view.ability_segments
    if len(offers) > ABILITY_BUTTONS:
        return [orders.ability_menu(offers, control_id("ability", *ids), times)]
    buttons = []
    for each in offers:
        label = _timed(orders.ability_name(each, offers), times.get(each.key))
        label += "" if each.uses_left is None else f" · {each.uses_left} left"
        buttons.append(button(label, control_id("ability", *ids, each.key), "primary"))
    return buttons


def spell_step(view: Choices) -> Message:
    """The spells on the sheet, and below them any other, which the GM will rule on."""
    call = view.call
    spells = [each for each in call.abilities if each.is_spell]
    levels = (option(f"Level {n}", n, "Not on the sheet: the GM rules on it") for n in range(10))
    other = menu("Spell level…", control_id("amount", call.table, call.token, "spell"), levels)
    about = "one from the sheet, or the level of another" if spells else "the level of the spell"
    rows = [_ability_controls(view, spells), [other]]
    return Message(f"**{plain(call.name)}**: choose {about}.", rows=rows)


def amount_step(call: CallView, how: str) -> Message:
    """The private second question of a turn: with what, or how far."""
    chosen = control_id("amount", call.table, call.token, how)
    row = menu("How far…", chosen, (option(f"{feet} ft", feet) for feet in FEET))
    if how == "weapon":
        row = menu("Weapon…", chosen, (option(name, n) for n, name in enumerate(call.weapons)))
    return Message(f"**{plain(call.name)}**", rows=[[row]])


def target_step(call: CallView, how: str, detail: str, aims: Sequence[AtFoe]) -> Message:
    return Message(f"**{plain(call.name)}**", rows=[target_controls(call, how, aims, detail)])


def square_form(view: CallView, how: str) -> discord.ui.Modal:
    square: Control = discord.ui.TextInput(custom_id="to", placeholder="C4", max_length=12)
    asked = [discord.ui.Label(text="To which square?", component=square)]
    return form(f"{view.name}: {how}", control_id("square", view.table, view.token, how), asked)


def _fit_on_buttons(call: CallView, aims: Sequence[AtFoe]) -> bool:
    return len(aims) <= (TARGET_BUTTONS if len(call.ids) == 1 else 1)


def _aim_button(
    call: CallView, how: str, detail: object, aim: AtFoe, style: str = "danger", verb: str = ""
) -> Control:
    name = clip(aim.target.name, 50)
    label = f"{verb} {name}" if verb else AT_A_FOE[how].format(name)
    if aim.instead:
        label += f": {aim.instead}"
    pressed = control_id("aim", call.table, call.token, how, detail, aim.target.key)
    return button(_timed(label, aim.segments), pressed, style)


def target_controls(
    call: CallView, how: str, aims: Sequence[AtFoe], detail: object = "", verb: str = ""
) -> list[Control]:
    """Buttons for a few foes, or a menu in which a group can tick several to spread its blows."""
    if _fit_on_buttons(call, aims):
        return [_aim_button(call, how, detail, aim, verb=verb) for aim in aims]
    choices = (
        option(
            target.name,
            target.key,
            _hint(
                segments,
                instead,
                f"{len(target.ids)} standing" if len(target.ids) > 1 else "",
                f"{target.feet} ft" if target.feet else "",
            ),
        )
        for target, segments, instead in aims
    )
    verb = verb or " ".join(AT_A_FOE[how].format("").split())
    chosen = control_id("aim", call.table, call.token, how, detail)
    return [menu(f"{verb}…", chosen, choices, most=min(len(call.ids), MAX_OPTIONS))]
