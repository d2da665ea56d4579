"""The tracker: the time, who acts when, health, conditions, and whom we are waiting for."""

from collections.abc import Iterable

import discord

from bot.core.views.cards import CardView
from bot.core.views.table import CombatantView, TableView
from bot.core.words import listed, plural
from bot.ui.discord_api.message import Message, button, control_id
from bot.ui.messages import cards
from bot.ui.messages.status import bar, doing, facts, named
from bot.ui.pictures.attach import add_wheel


def _by_unit(everyone: Iterable[CombatantView]) -> list[list[CombatantView]]:
    """Group combatants into rows. A unit's members share a row while their timing is the same."""
    rows: dict[tuple[object, ...], list[CombatantView]] = {}
    for who in everyone:
        rows.setdefault((who.unit or who.id, who.at, who.place, who.plan, who.staged), []).append(
            who
        )
    return list(rows.values())


def _row(view: TableView, members: list[CombatantView]) -> tuple[str, str]:
    first, label = members[0], named(members)
    state = f"staged, {facts(members)}" if first.staged else facts(members)
    if first.up:
        label = f"▶ {label}"
    elif (view.turn or view.round) and first.place is None and not first.staged:
        label = f"✓ {label}"
    coming = doing(first, view.now) if view.running and view.status != "ended" else ""
    return f"{bar(members)} {label}", f"{state} · {coming}" if coming else state


def _next_up(view: TableView, rows: list[list[CombatantView]]) -> str:
    """Who follows those who are up. The rows are in order."""

    def time(row: list[CombatantView]) -> int | None:
        return row[0].at if view.running else row[0].place

    later = [row for row in rows if not (row[0].up or row[0].staged) and time(row) is not None]
    if view.running:
        later = [row for row in later if (time(row) or 0) > view.now]
    if not later or view.decided or view.status == "ended":
        return ""
    names = listed((named(row) for row in later if time(row) == time(later[0])), 4)
    segments = plural((time(later[0]) or 0) - view.now, "segment")
    return f"{names}, in {segments}" if view.running else names


def tracker_card(view: TableView) -> CardView:
    """The tracker. Those we are waiting for come first, so that they are never cut off."""
    standing = _by_unit(who for who in view.combatants if not who.out)
    if view.running:
        standing.sort(key=lambda row: (not row[0].up, row[0].at is None, row[0].at or 0))
    elif view.turn or view.round:
        standing.sort(key=lambda row: (not row[0].up, row[0].place is None, row[0].place or 0))
    waiting = [asked.question.name for asked in view.waiting]
    up = [named(row) for row in standing if row[0].up]
    waiting += ["the GM, to end the fight"] if up and view.decided else up
    lines = [("Waiting for", listed(dict.fromkeys(waiting), 10))] if waiting else []
    if following := _next_up(view, standing):
        lines.append(("Next", following))
    lines += [_row(view, row) for row in standing]
    fallen: dict[str, list[CombatantView]] = {}
    for who in (each for each in view.combatants if each.out):
        fallen.setdefault(who.notes[0], []).append(who)
    lines += [(how.capitalize(), listed(map(named, _by_unit(who)))) for how, who in fallen.items()]
    if not view.combatants:
        lines.append(("", "Nobody is here yet. Use /combatant add or /join."))
    return CardView(f"{view.name}: {_state(view)}", tuple(lines))


def _state(view: TableView) -> str:
    if view.status in ("paused", "ended"):
        return "paused" if view.status == "paused" else "over"
    if view.turn:
        return f"turn {view.turn}"
    if view.round:
        return f"round {view.round}"
    return f"segment {view.now}" if view.running else "before initiative"


def tracker_embed(view: TableView) -> discord.Embed:
    return cards.embed(tracker_card(view), rest="under My view")


async def tracker_message(view: TableView) -> Message:
    mine = [button("My view", control_id("tracker", view.id, 0))]
    if view.status == "open" and view.has_turn_order:
        mine.append(button("My next turn", control_id("next turn", view.id)))
    message = Message(embeds=[tracker_embed(view)], rows=[mine])
    if view.wheel_picture and view.running:
        await add_wheel(message, view)
    return message
