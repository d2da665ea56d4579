"""Bringing combatants into an encounter: their names, sides, blocks and places on the wheel."""

from collections.abc import Sequence
from itertools import count as count_from

from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.space import positions
from bot.core.state import names
from bot.core.state.cards import Card, CardLine
from bot.core.state.classes import on_base
from bot.core.state.combatant import Combatant, StandingOrder
from bot.core.state.exalted import BrawlState
from bot.core.state.recruit import Recruit, require_players_room, require_room
from bot.core.state.sheet import max_hp_of
from bot.core.turns.current import seat_latecomers
from bot.core.turns.order import sides_of
from bot.core.words import fold


def enlist(fight: Fight, recruits: Sequence[Recruit]) -> list[Combatant]:
    """Add every recruit, or refuse and add none."""
    more = sum(each.count for each in recruits)
    if not fight.user.is_gm:
        require_players_room(fight.present(), fight.actor.id, more)
    require_room(len(fight.table.combatants) + more)
    taken, on_auto = Names(fight), sides_on_auto(fight)
    added: list[int] = []
    blocks: dict[int, str] = {}
    for recruit in recruits:
        sheet = on_base(recruit.sheet, fight.table.setup.base)
        recruit = recruit.but(name=names.checked_name(recruit.name), sheet=sheet)
        player = _player_for(fight, recruit)
        model = Combatant(
            id=0,
            name=recruit.name,
            wounds=recruit.wounds,
            spent=recruit.spent,
            player=player,
            hidden=player is None,
            staged=recruit.staged and player is None,
            side=side_named(fight, recruit.side),
            unit=taken.claim(recruit.name) if recruit.count > 1 else "",
            behemoth=recruit.behemoth,
            exalted=recruit.exalted,
            brawl=BrawlState(injuries=recruit.injuries) if any(recruit.injuries) else None,
        )
        model = model.but(orders=orders_on_joining(model, on_auto))
        for name, sheet in zip(recruit.member_names(), recruit.member_sheets(), strict=True):
            most = max_hp_of(sheet)
            hp = most if recruit.hp is None else min(recruit.hp, most)
            added.append(fight.new_id())
            fight.put(model.but(id=added[-1], name=taken.claim(name), sheet=sheet, hp=hp))
        if recruit.block:
            blocks[added[-1]] = recruit.block
    # Blocks are formed once everyone is here, since a row may name a later one.
    for who, typed in blocks.items():
        key = block_key(fight, typed)
        group = fight.get(who).initiative_group
        for member in added:
            if fight.get(member).initiative_group == group:
                fight.update(member, block=key)
    gather_party(fight, added)
    seat_latecomers(fight, added)
    return [fight.get(who) for who in added]


def gather_party(fight: Fight, ids: Sequence[int]) -> None:
    """If the map has a starting square, put those of the party who are off the map round it."""
    grid = fight.table.grid
    if grid and grid.start and grid.holds(grid.start):
        waiting = [who.id for who in map(fight.get, ids) if who.in_party and not who.square]
        for who in waiting:
            fight.update(who, square=grid.start)
        positions.make_room(fight, waiting)


def sides_on_auto(fight: Fight) -> set[str]:
    """Those whose members all are. The staged count only if nobody else is on their side."""
    sides = map(names.seen, sides_of(fight.table.combatants.values()))
    return {side[0].team for side in sides if all(who.orders == "auto" for who in side)}


def orders_on_joining(who: Combatant, on_auto: set[str]) -> StandingOrder:
    """A foe follows its side onto `auto`, whether it is added, revealed or changes sides."""
    return "auto" if who.player is None and who.team in on_auto else who.orders


def _player_for(fight: Fight, recruit: Recruit) -> int | None:
    if fight.user.is_gm:
        return recruit.player
    if recruit.player not in (None, fight.actor.id) or recruit.staged:
        fight.user.require_gm("stage a combatant or add one for someone else")
    if recruit.behemoth:
        fight.user.require_gm("add a behemoth")
    if recruit.sheet.cleave:
        fight.user.require_gm("grant Cleave")
    return fight.actor.id


class Names:
    """The names in use, so that no two combatants or units share one."""

    def __init__(self, fight: Fight, renaming: tuple[int, ...] = ()) -> None:
        self.fight = fight
        self.owners: dict[str, list[int]] = {}
        for who in fight.table.combatants.values():
            if who.id not in renaming:
                self._register(who)

    def _register(self, who: Combatant) -> None:
        for name in {fold(who.name), fold(who.unit)} - {""}:
            self.owners.setdefault(name, []).append(who.id)

    def claim(self, name: str) -> str:
        owners = [self.fight.get(who) for who in self.owners.get(fold(name), ())]
        if owners and not self.fight.user.is_gm and all(who.staged for who in owners):
            self._rename_staged(owners[0], name)
        elif fold(name) in self.owners:
            raise Refusal(f"There is already a combatant called {name}. Nothing was changed.")
        self.owners[fold(name)] = []
        return name

    def _rename_staged(self, first: Combatant, name: str) -> None:
        """Free a staged combatant's name, since a refusal would tell the player that it exists."""
        fight = self.fight
        unit = [fight.get(who) for who in self.owners[fold(first.unit)]] if first.unit else [first]
        members = [who for who in unit if who.staged]
        old = {each for who in members for each in (who.name, who.unit)} - {""}
        marks = (f" ({n})" for n in count_from(2))
        mark = next(m for m in marks if all(fold(each + m) not in self.owners for each in old))
        for each in old:
            self.owners[fold(each)] = [i for i in self.owners[fold(each)] if fight.is_present(i)]
            if not self.owners[fold(each)]:
                del self.owners[fold(each)]
        for who in members:
            fight.update(who.id, name=who.name + mark, unit=who.unit and who.unit + mark)
            self._register(fight.get(who.id))
        was = first.unit or first.name
        _free_block_key(fight, was)
        why = CardLine(label="", parts=(f"{fight.actor.name} took the name {name}.",))
        headline = f"The staged {was} is now called {was}{mark}"
        fight.reply.extra_cards.append(Card(headline=headline, lines=(why,), audience="gms only"))


def side_named(fight: Fight, typed: str) -> str:
    if not typed.strip():
        return ""
    known = {fold(who.team): who.team for who in fight.present()}
    return known.get(fold(typed)) or names.checked_name(typed, "A side").capitalize()


def block_key(fight: Fight, typed: str) -> str:
    """The block of the named combatant or unit, or a new block of that name."""
    wanted = fold(typed)
    if not wanted:
        return ""
    known = fight.table.combatants.values() if fight.user.is_gm else fight.present()
    others = [who for who in known if wanted in (fold(who.name), fold(who.unit))]
    # The key of one of the GM's blocks may be a staged combatant's name.
    others += [
        who for who in known if fold(who.block) == wanted and (fight.user.is_gm or who.player)
    ]
    if not others:
        key = names.checked_name(typed, "A block")
        _free_block_key(fight, key)
        return key
    key = others[0].block or others[0].unit or others[0].name
    for who in [each for each in known if each.initiative_group == others[0].initiative_group]:
        fight.user.require_control(who, "form a block with")
        fight.update(who.id, block=key)
        fight.reply.discreet |= who.staged
    return key


def _free_block_key(fight: Fight, key: str) -> None:
    """Give another key to those who share a clock under this one."""
    everyone = fight.table.combatants.values()
    used = {who.initiative_group for who in everyone}
    fresh = next(f"{key} #{n}" for n in count_from(2) if f"{key} #{n}" not in used)
    for who in everyone:
        if who.initiative_group == key:
            fight.update(who.id, block=fresh)
