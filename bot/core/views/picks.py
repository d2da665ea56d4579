"""The picker of a turn, as the one who is to pick sees it. Nobody else may."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.core.errors import Refusal
from bot.core.fight.stats import stats_of
from bot.core.state.combatant import Combatant
from bot.core.state.picks import AHEAD, Shown, TurnPicks
from bot.core.state.table import Table
from bot.core.views.prompts import PickerView, open_questions, see_direct_picker

CLOSED = "Those picks are locked in or no longer needed, so this button does nothing now."


@dataclass(frozen=True, slots=True)
class TurnPickerView:
    table: int
    table_name: str
    guild: int
    channel: int
    who: int
    name: str
    picks: TurnPicks
    foes: tuple[tuple[str, Shown], ...]
    """By name, with what each has revealed."""
    awaited: bool
    """A blow is waiting for them."""
    stopped_asking: bool = False


def picks_of(table: Table, who: int, at: int | None = None) -> TurnPicks | None:
    """Those of its latest turn, or of the one that it has declared, which may have come since."""
    me = table.combatants.get(who)
    if at == AHEAD and me and me.declared:
        return me.standing.picks_ahead
    picks = table.picks.get(who)
    return picks if picks and at in (None, AHEAD, picks.at) else None


def _open(table: Table, who: int, at: int | None = None) -> TurnPicks | None:
    picks, me = picks_of(table, who, at), table.combatants.get(who)
    if picks is None or picks.locked or me is None or me.orders == "auto":
        return None
    fighting = table.seats.status == "open" and table.clock.running
    able = not me.staged and stats_of(me, table.setup).can_act
    wanted = picks.strikes_wanted or picks.guards_wanted
    return picks if fighting and able and wanted and any(_standing_foes(table, picks)) else None


def _standing_foes(table: Table, picks: TurnPicks) -> Iterator[Combatant]:
    for foe in map(table.combatants.get, picks.foes):
        if foe and not foe.staged and not stats_of(foe, table.setup).beaten:
            yield foe


def open_turn_picks(table: Table) -> Iterator[tuple[int, int, TurnPicks]]:
    """Each with its user and its combatant. The first GM makes the GM's."""
    declared = [(who.id, AHEAD) for who in table.combatants.values() if who.declared]
    for who, at in (*((who, None) for who in table.picks), *declared):
        if picks := _open(table, who, at):
            yield table.combatants[who].player or table.seats.gms[0], who, picks


def _controls(table: Table, user: int, who: int) -> bool:
    player = table.combatants[who].player
    return user == player if player else user in table.seats.gms


def own_open_picks(table: Table, user: int, who: int, at: int) -> TurnPicks:
    if who in table.combatants and not _controls(table, user, who):
        raise Refusal("Those picks are not yours, so your press did nothing.")
    if picks := _open(table, who, at):
        return picks
    raise Refusal(CLOSED)


def see_turn_picker(table: Table, user: int, who: int, at: int) -> TurnPickerView:
    picks, seats = own_open_picks(table, user, who, at), table.seats
    shown = table.reveals.by
    return TurnPickerView(
        table=seats.id,
        table_name=table.setup.name,
        guild=seats.guild,
        channel=seats.channel,
        who=who,
        name=table.combatants[who].name,
        picks=picks,
        foes=tuple((foe.name, shown.get(foe.id, Shown())) for foe in _standing_foes(table, picks)),
        awaited=picks.at != AHEAD
        and any(
            asked.question.who == who and picks.wanted(asked.question.kind)
            for asked in open_questions(table)
        ),
    )


def in_its_turn(table: Table, user: int, picker: PickerView) -> PickerView | TurnPickerView:
    """The picker of the turn takes the place of a question that it would answer."""
    question = picker.asked.question
    who = question.who or 0
    picks = None if picker.asked.answered else _open(table, who)
    if picks and picks.wanted(question.kind) and _controls(table, user, who):
        return see_turn_picker(table, user, who, picks.at)
    return picker


def see_own_turn_picker(table: Table, user: int) -> TurnPickerView | None:
    """The latest of this user's that is still open."""
    for _, who, picks in reversed(list(open_turn_picks(table))):
        if _controls(table, user, who):
            return see_turn_picker(table, user, who, picks.at)
    return None


def see_next_picker(table: Table, user: int) -> PickerView | TurnPickerView:
    """The next secret pick that is this user's to make, first any that a blow is waiting for."""
    try:
        return in_its_turn(table, user, see_direct_picker(table, user))
    except Refusal:
        if picker := see_own_turn_picker(table, user):
            return picker
        raise
