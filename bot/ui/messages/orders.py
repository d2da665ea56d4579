"""What standing orders add to a turn call, and the private panel for declaring ahead."""

from collections.abc import Mapping, Sequence

from bot.core.auto.views import NextTurnView, RepeatableView
from bot.core.views.halts import HaltView
from bot.core.views.queries import AbilityOffer
from bot.core.views.turns import OrdersView
from bot.core.words import capitalised, plural
from bot.ui.discord_api.markup import mention, plain
from bot.ui.discord_api.message import (
    Control,
    Message,
    button,
    control_id,
    menu,
    option,
    packed_rows,
)
from bot.ui.messages.status import situation_lines

MAX_INVITED = 8


def call_note(view: OrdersView) -> str:
    """A line under the call, if its orders need a word."""
    if view.waiting:
        return "\nOrders are paused. **Go on**, or take this turn by hand."
    if not view.why_asked:
        return ""
    more = " Your next attack repeats too, until `/orders do:ask`." if view.repeats else ""
    return f"\n{plain(view.why_asked, 300)}{more}"


def call_buttons(view: OrdersView, table: int, token: str, can_attack: bool) -> list[Control]:
    if not can_attack:
        return []
    if view.waiting:
        return [button("Go on", control_id("go on", table, token), "success")]
    return [button("Keep attacking", control_id("keep", table, token), "primary")]


def halt_message(view: HaltView) -> Message:
    left = "More actions have yet to land" if view.landing else "Nobody is up yet"
    return Message(
        f"{mention(view.gm)} {view.when.capitalize()}: that was a lot at once, so the fight has "
        f"stopped here. {left}. **Go on** when you are ready.",
        rows=[[button("Go on", control_id("go on", view.table, view.token), "success")]],
        pings=[view.gm],
    )


def invite_to_choose(call: Message, table: int, names: Mapping[int, str]) -> None:
    """Add to a call the players, by user, whose orders will need a choice at their next turn."""
    users = list(names)[:MAX_INVITED]
    whom = ", ".join(f"{mention(user)} ({plain(names[user], 40)})" for user in users)
    call.content += f"\nAlso to choose, under **My next turn**: {whom}"
    call.rows, _ = packed_rows(call.rows, [button("My next turn", control_id("next turn", table))])
    call.pings = [*call.pings, *users]


def whom_to_keep_attacking(view: RepeatableView, token: str) -> Message:
    choices = (option(foe.name, foe.key) for foe in view.targets)
    return Message(
        "Keep attacking whom?",
        rows=[[menu("Foe…", control_id("keep", view.table, token), choices)]],
    )


def ability_name(offer: AbilityOffer, among: Sequence[AbilityOffer]) -> str:
    if any(each.owner != offer.owner for each in among):
        return f"{offer.owner}: {offer.name}"
    return capitalised(offer.name)


def ability_menu(
    offers: Sequence[AbilityOffer], custom_id: str, segments: Mapping[str, int]
) -> Control:
    choices = []
    for each in offers:
        left = "" if each.uses_left is None else f" ({each.uses_left} left)"
        time = f"{plural(segments[each.key], 'segment')}. " if each.key in segments else ""
        choices.append(option(ability_name(each, offers) + left, each.key, time + each.text))
    return menu("Cast or use…", custom_id, choices)


def next_turn_panel(views: list[NextTurnView]) -> Message:
    lines, rows = [], list[list[Control]]()
    for view in views:
        declared = f", and next is {plain(view.declared, 200)}" if view.declared else ""
        lines.append(f"**{plain(view.name)}**: orders are *{view.orders}*{declared}.")
        if view.why_asked:
            lines.append(plain(view.why_asked, 250))
        choices = [option(each.name, each.key) for each in view.targets]
        if choices:
            rows.append(
                [menu(f"{view.name} attacks…", control_id("ahead", view.table, view.id), choices)]
            )
    table = views[0].table
    if offers := [offer for view in views for offer in view.abilities]:
        speeds = {each.key: each.speed for each in offers if views[0].on_wheel}
        # With no call's token, it is declared ahead.
        rows.append([ability_menu(offers, control_id("ability", table, ""), speeds)])
    lines[0] += situation_lines(views[0].situation) if len(views) == 1 else ""
    lines.append("Any command, such as `/use` or `/move`, declares ahead too. Nobody else sees it.")
    if any(view.declared for view in views):
        rows.append([button("Withdraw", control_id("withdraw", table), "danger")])
    if len(views) == 1:
        others = (do for do in ("ask", "keep attacking", "auto") if do != views[0].orders)
        rows.append(
            [button(f"Orders: {do}", control_id("orders", table, views[0].id, do)) for do in others]
        )
    return Message("\n".join(lines), rows=rows)
