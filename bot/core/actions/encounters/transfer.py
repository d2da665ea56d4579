"""Whole encounters coming in: from an exported file, or from those that a GM has saved."""

from collections import Counter

from bot.core.actions.base import BookkeepingAction, load
from bot.core.actions.combatants.arrivals import Names, gather_party
from bot.core.actions.combatants.roster import Add, announce_arrivals
from bot.core.actions.encounters.lifecycle import begin, how_to_join
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.narrate.notices import Notice
from bot.core.rules.checks import Base
from bot.core.space import positions
from bot.core.state import names
from bot.core.state.cards import Offer
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Sketch
from bot.core.state.prompts import Order
from bot.core.state.recruit import require_room
from bot.core.state.saved import IMPORT, SavedEncounter
from bot.core.state.snapshot import Declared, Snapshot
from bot.core.state.table import Job
from bot.core.turns.current import seat_latecomers
from bot.core.words import listed, plural

MOST_HEROES_OFFERED = 4


class Import(BookkeepingAction):
    """The snapshot has been through `bot.core.reading.snapshots`. All in it become the GM's."""

    kind = IMPORT

    snapshot: Snapshot
    serial: int
    """Above every id that the file mentions, so that no newcomer is taken for someone who left."""

    def resolve(self, fight: Fight) -> None:
        file, seats = self.snapshot, fight.table.seats
        if not seats.gms:
            begin(fight, file.setup)
        fight.user.require_gm("import into it")
        table = fight.table
        if table.combatants or table.grid or table.pending or table.has_turn_order:
            raise Refusal(
                "This encounter is already in use, and an import would replace it. "
                "End it first, or import in another channel or a thread."
            )
        seats = table.seats.but(serial=max(self.serial, seats.serial))
        everyone = {who.id: who for who in sorted(file.combatants, key=lambda who: who.id)}
        fight.table = fight.table.but(
            seats=seats,
            setup=file.setup,
            clock=file.clock,
            brawl=file.brawl,
            grid=file.grid,
            combatants=everyone,
        )
        for action in file.actions:
            _restore(fight, action)
        seat_latecomers(fight, list(everyone))
        fight.reply.discreet = True
        lines = [
            ("Here", names.group_name(fight.present(), 12) or "nobody yet"),
            ("Next", "everyone is the GM's until handed to a player with /gm assign"),
        ]
        fight.emit(Notice(f"{file.setup.name} is imported", lines))


def _restore(fight: Fight, action: Declared) -> None:
    actor = fight.actor
    order = Order(kind=action.kind, options=action.options, user=actor.id, user_name=actor.name)
    plan = load(order).as_plan(fight.new_id(), action.text, order)
    for who in map(fight.get, action.winding_up):
        fight.put(who.but(turn=who.turn and who.turn.but(plan=plan)))
    for who in map(fight.get, action.same_again):
        fight.put(who.but(last_plan=plan))
    if action.landing:
        fight.next_jobs.append((None, Job(order=order, landing=action.landing, holds_wheel=True)))


class LoadSaved(BookkeepingAction):
    """Starts an encounter, or joins the one that is here."""

    kind = "load"
    labels = Add.labels

    saved: SavedEncounter

    def resolve(self, fight: Fight) -> None:
        saved, new = self.saved, not fight.table.seats.gms
        if new:
            begin(fight, saved.setup.but(name=saved.name))
        fight.user.require_gm("load a saved encounter into it")
        if (saved.setup.base is Base.EXALTED) != (fight.table.setup.base is Base.EXALTED):
            raise Refusal(f"That was saved for the {saved.setup.base} base. Load it elsewhere.")
        require_room(len(fight.table.combatants) + len(saved.combatants))
        mapped = saved.grid is not None and fight.table.grid is None
        if mapped:
            fight.table = fight.table.but(grid=saved.grid)
        added = self._bring_in(fight, placed=fight.table.grid == saved.grid)
        if mapped:
            gather_party(fight, list(fight.table.combatants))
        arrivals = [fight.get(who) for who in added]
        if saved.scene:
            fight.emit(self._opening(arrivals, mapped))
            return
        announce_arrivals(fight, arrivals)
        fight.reply.discreet = True
        if new or mapped:
            fight.reply.audience = "table"
        if new:
            here = ("Here", plural(len(fight.present()), "combatant"))
            fight.emit(Notice(f"{saved.name} begins", [here, how_to_join(saved.setup.base)]))
        elif mapped and all(who.staged for who in saved.combatants):
            fight.emit(Notice("The map is laid out"))

    def _opening(self, foes: list[Combatant], mapped: bool) -> Notice:
        party = Counter(self.saved.party)
        suits = listed(name if count == 1 else f"{name} ×{count}" for name, count in party.items())
        lines = [
            ("", self.saved.scene),
            ("Foes", f"{names.group_name(foes, 12)}, on auto"),
            ("Players", f"/join with your own heroes or the book's. It suits {suits}"),
            ("GM", "/initiative once they are in. To play the foes yourself, use /orders"),
        ]
        heroes = (Offer(kind="join", name=name) for name in list(party)[:MOST_HEROES_OFFERED])
        offers = [*heroes, Offer(kind="initiative")]
        return Notice(self.saved.name, lines, sketch=Sketch() if mapped else None, offers=offers)

    def _bring_in(self, fight: Fight, placed: bool) -> list[int]:
        taken, added = Names(fight), []
        for unit in dict.fromkeys(who.unit for who in self.saved.combatants if who.unit):
            taken.claim(unit)
        for who in self.saved.combatants:
            added.append(fight.new_id())
            square = who.square if placed else None
            fight.put(who.but(id=added[-1], name=taken.claim(who.name), square=square))
        if any(who.square for who in fight.start.combatants.values()):
            positions.make_room(fight, added)
        seat_latecomers(fight, added)
        return added
