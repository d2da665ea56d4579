"""The turn call in an `exalted` encounter, with the combatant's pools and controls."""

from bot.core.auto.views import see_brawl_choices
from bot.core.systems.exalted.calls import BrawlCall, BrawlTarget
from bot.core.systems.exalted.pools import MAX_STUNT
from bot.core.views.cards import CardView
from bot.ui.discord_api.markup import mention, plain
from bot.ui.discord_api.message import (
    BUTTONS_IN_A_ROW,
    Control,
    Message,
    button,
    control_id,
    menu,
    option,
    packed_rows,
)
from bot.ui.messages import cards, orders
from bot.ui.messages.rulings import TRY_ANYTHING
from bot.ui.messages.status import situation_lines
from bot.ui.outbox.composers import Outgoing, TableReader, composes

TARGET_BUTTONS = 3
_ATTACKS = {"attack": "Attack", "swing": "Swing at", "throw": "Throw at"}
_GRABS = {"grab": "Grab", "cover": "Grab as a shield"}
_QUICK = {
    "rise": ("Get up", "primary"),
    "escape": ("Break free", "primary"),
    "intercept": ("Intercept blows", "secondary"),
    "shield": ("Use as a shield", "primary"),
    "drop": ("Drop", "secondary"),
    "keep": ("Just hold on", "secondary"),
    "rest": ("Rest", "primary"),
    "wait": ("Wait", "secondary"),
}


@composes("brawl")
async def _call(reader: TableReader, token: str) -> Outgoing:
    view = await reader.service.peek(reader.table, lambda table: see_brawl_choices(table, token))
    return Outgoing(call_message(view), (await reader.seats()).channel, live=True)


def call_message(view: BrawlCall) -> Message:
    ending = [cards.end_button(view.table, view.token)] if view.decided else []
    lead = f"{mention(view.user)} Turn {view.turn}:"
    if not view.ids:
        onward = button("Next turn", control_id("brawl", view.table, view.token, 0, "next"))
        rows = [[*ending, onward]]
        return Message(f"{lead} nobody is left to act.", rows=rows, pings=[view.user])
    if view.decided:
        message = _panel(view, 0, cards.decided_call(view.decided, view.name))
        message.embeds = []
        message.rows, _ = packed_rows(message.rows, ending)
        cards.dim(message)
        return message
    message = _panel(view, 0, f"{lead} **{plain(view.name, 200)}** is up.")
    message.content += situation_lines(view.situation) if view.situation else ""
    message.content += orders.call_note(view.orders)
    message.pings = [view.user]
    return message


def own_panel(view: BrawlCall, stunt: int) -> Message:
    """The same controls in private: with hidden pools shown, or with a stunt's dice added."""
    name = f"**{plain(view.name, 500)}**"
    return _panel(view, stunt, f"{name}, stunt +{stunt}" if stunt else name)


def _panel(view: BrawlCall, stunt: int, content: str) -> Message:
    def control(verb: str, *target: int) -> str:
        return control_id("brawl", view.table, view.token, stunt, verb, *target)

    def chooser(
        words: str, verb: str, marks: tuple[BrawlTarget, ...], hints: bool
    ) -> list[Control]:
        choices = (option(each.name, each.ids[0], each.hint if hints else "") for each in marks)
        return [menu(f"{words}…", control(verb), choices)] if marks else []

    few = len(view.foes) <= TARGET_BUTTONS
    rows = [
        [button(f"{words} {foe.name}", control(verb, foe.ids[0]), "danger") for foe in view.foes]
        if few
        else chooser(words, verb, view.foes, hints=False)
        for verb, words in _ATTACKS.items()
        if verb in view.offers
    ]
    grabs = []
    if view.best_grab:
        grab = button(
            f"Grab {view.best_grab.name}", control("grab", view.best_grab.ids[0]), "primary"
        )
        grabs.append(grab)
    if few and rows:
        rows[0], grabs = [*rows[0], *grabs], []
    rows += [chooser(w, v, view.bodies, hints=True) for v, w in _GRABS.items() if v in view.offers]
    quick = [button(w, control(v), style) for v, (w, style) in _QUICK.items() if v in view.offers]
    if view.again and not few:
        quick.insert(0, button(f"Same again: {view.again}", control("again"), "success"))
    more = [
        button(f"Stunt +{dice}", control_id("stunt", view.table, view.token, dice))
        for dice in range(1, MAX_STUNT + 1)
        if dice != stunt
    ]
    attacks = view.orders.waiting or not view.offers.isdisjoint(_ATTACKS)
    more += orders.call_buttons(view.orders, view.table, view.token, attacks and bool(view.foes))
    if not view.pools:
        more.append(button("My pools", control_id("stunt", view.table, view.token, 0)))
    shown = [cards.embed(CardView("Pools", view.pools, "waiting"))] if view.pools else []
    trying = button(TRY_ANYTHING, control("try"))
    if len(grabs + quick) < BUTTONS_IN_A_ROW:
        quick, extra = [*quick, trying], []
    else:
        extra = [trying]
    return Message(content, shown, packed_rows([*rows, grabs + quick, more], extra)[0])
