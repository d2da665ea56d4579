"""The private step of using an ability: its targets, or its area on the map."""

from collections.abc import Collection, Sequence

import discord

from bot.core.state.grid import square_name
from bot.core.state.names import group_name
from bot.core.systems.hit_points.abilities.aiming import Groups
from bot.core.systems.hit_points.abilities.choices import AimChoice, TargetChoice, UseChoices
from bot.core.views.cards import CardView
from bot.core.words import capitalised, plural
from bot.ui.discord_api.message import (
    MAX_OPTIONS,
    Control,
    Message,
    button,
    control_id,
    form,
    menu,
    option,
)
from bot.ui.messages import cards
from bot.ui.pictures.attach import add_map

NOW = "now"
"""In the place of a call's token: the GM is acting out of turn."""
EVERYONE, NO_TARGET = "all", "none"
TARGET_BUTTONS = 4


def _ids(view: UseChoices) -> tuple[int, str, str]:
    return view.table.id, NOW if view.use.now else view.use.turn, view.key


async def choices_message(view: UseChoices, changed: bool = False) -> Message:
    """`changed` is for a preview that takes the place of one that no longer holds."""
    if view.aim:
        return await _area_message(view, view.aim, changed)
    card = CardView(f"{view.user}: {view.ability.name}", (("", view.text),), "waiting")
    return Message(embeds=[cards.embed(card)], rows=_target_rows(view))


def _target_rows(view: UseChoices) -> list[list[Control]]:
    """A button for each of a few targets, and a menu for more, several, or a unit's members."""
    ids, ability = _ids(view), view.ability
    meant = [each for each in view.targets if each.meant]
    style = "primary" if ability.aim == "allies" or ability.needs_ruling else "danger"
    offered = list(view.targets)
    offered += [member for each in view.targets for member in each.members]
    buttons = []
    if len(meant) <= TARGET_BUTTONS:
        buttons = [
            button(_button_label(view, each), control_id("use on", *ids, each.key), style)
            for each in meant
        ]
    if ability.needs_ruling:
        buttons.append(button("No target", control_id("use on", *ids, NO_TARGET)))
    elif len(meant) > 1 and (view.most is None or sum(len(t.ids) for t in meant) <= view.most):
        buttons.append(button("All foes", control_id("use on", *ids, EVERYONE), style))
    most = view.most or MAX_OPTIONS
    if len(offered) <= min(len(meant), TARGET_BUTTONS) and min(most, len(offered)) <= 1:
        return [buttons]
    prompt = "Choose a target…" if most == 1 else "Tick its targets…"
    if 1 < most < min(len(offered), MAX_OPTIONS):
        prompt = f"Tick up to {most} targets…"
    choices = (
        option(each.name if each.meant else f"{each.name} (ally)", each.key, each.hint)
        for each in offered
    )
    return [buttons, [menu(prompt, control_id("use on", *ids), choices, most=most)]]


def _button_label(view: UseChoices, target: TargetChoice) -> str:
    """A healer needs to see who is hurt."""
    if (view.ability.healing or view.ability.cures) and target.hint:
        return f"{target.name} ({target.hint})"
    return target.name


def chosen_targets(view: UseChoices, keys: Collection[str]) -> Groups:
    if EVERYONE in keys:
        return tuple(each.ids for each in view.targets if each.meant)
    offered = {each.key: each.ids for unit in view.targets for each in (unit, *unit.members)}
    return tuple(offered[key] for key in keys if key in offered)


def _place(aim: AimChoice) -> str:
    if aim.square is None:
        return ""
    square = square_name(aim.square)
    return f"{aim.direction}, towards {square}" if aim.direction else f"at {square}"


def _aim_option(aim: AimChoice) -> discord.SelectOption:
    assert aim.square
    counts = [plural(len(aim.foes), "foe")] if aim.foes else []
    if aim.allies:
        counts.append(plural(len(aim.allies), "ally", "allies"))
    place = _place(aim)
    label = f"{capitalised(place)}: {' and '.join(counts) or 'nobody'}"
    return option(label, square_name(aim.square), group_name(aim.foes + aim.allies, 6))


async def _area_message(view: UseChoices, aim: AimChoice, changed: bool) -> Message:
    ids, ability = _ids(view), view.ability
    endangered = bool(aim.allies) and ability.aim != "allies" and not ability.healing
    lines = [("Foes caught", group_name(aim.foes, 20))] if aim.foes else []
    if aim.allies:
        lines.append(("⚠ Allies caught" if endangered else "Allies", group_name(aim.allies, 20)))
    lines = lines or [("Catches", "nobody as things stand")]
    if changed:
        lines.insert(0, ("", "It now catches others than it did, so nothing was done yet."))
    card = CardView(
        f"{view.user}: {ability.name} {_place(aim)}".strip(),
        (*lines, ("", view.text)),
        "grave" if endangered else "waiting",
        sketch=view.sketch,
    )
    verb = "Cast it" if ability.kind == "spell" else "Use it"
    square = square_name(aim.square) if aim.square else ""
    buttons = [button(verb, control_id("use at", *ids, square, aim.key), "danger")]
    others = []
    if aim.square:
        buttons.append(button("Type a square", control_id("type aim", *ids)))
    if view.other_aims:
        choices = map(_aim_option, view.other_aims)
        others = [menu("Aim elsewhere…", control_id("aim at", *ids), choices)]
    message = Message(embeds=[cards.embed(card)], rows=[buttons, others])
    await add_map(message, view.table, [card])
    return message


def square_form(view: UseChoices) -> discord.ui.Modal:
    square: Control = discord.ui.TextInput(custom_id="at", placeholder="C4", max_length=12)
    asked = [discord.ui.Label(text="Aim at which square?", component=square)]
    return form(f"{view.user}: {view.ability.name}", control_id("aim at", *_ids(view)), asked)


def gift_step(table: int, token: str, gifts: Sequence[tuple[str, str, TargetChoice]]) -> Message:
    choices = (
        option(f"{friend.name}: {potion}", f"{key} {friend.key}", friend.hint)
        for key, potion, friend in gifts
    )
    chosen = control_id("give", table, token)
    return Message("Who is to drink what?", rows=[[menu("Give a potion…", chosen, choices)]])
