"""Starting, pausing, resuming, moving and ending an encounter."""

from pydantic import Field

from bot.core.actions.base import ANYWHERE, Action, BookkeepingAction
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.narrate.endings import best_moments, verdict
from bot.core.narrate.notices import Notice, NoticeLine
from bot.core.resolve.aftermath import is_decided
from bot.core.rules.checks import Base
from bot.core.state import names, rights
from bot.core.state.cards import Offer
from bot.core.state.combatant import Combatant
from bot.core.state.table import Setup
from bot.core.views.table import health_word
from bot.core.words import plural


def how_to_join(base: Base) -> tuple[str, str]:
    if base is Base.EXALTED:
        return "Next", "everyone joins with /brawl add or /join, then /initiative"
    return "Next", (
        "everyone uses /join, which offers ready-made heroes and monsters beside saved ones, "
        "or /combatant add. Then /initiative"
    )


def _require_gm_or_manager(fight: Fight, to: str) -> None:
    if not fight.actor.manager:
        fight.user.require_gm(f"{to}, or someone with Manage Server")


def begin(fight: Fight, setup: Setup) -> None:
    """Make a new table an encounter, with the actor as its GM."""
    rights.require_may_run(fight.actor, fight.server)
    name = names.checked_name(setup.name) if setup.name.strip() else "Encounter"
    seats = fight.table.seats.but(gms=(fight.actor.id,))
    fight.table = fight.table.but(seats=seats, setup=setup.but(name=name))
    fight.emit(Notice(lines=[("GM", fight.actor.name)]))


class Start(Action):
    """The service gives it a new, empty table."""

    kind = "start"
    statuses = ANYWHERE

    name: str = ""
    base: Base = Base.CLASSIC

    def resolve(self, fight: Fight) -> None:
        begin(fight, Setup(name=self.name, base=self.base, rules=fight.server.rules))
        lines = [("Base", self.base.value), how_to_join(self.base)]
        fight.emit(Notice(f"{fight.table.setup.name} begins", lines))


class Pause(Action):
    kind = "pause"

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("pause it")
        fight.table = fight.table.but(seats=fight.table.seats.but(status="paused"))
        line = ("", "Everything is kept. The GM carries on with /encounter resume.")
        fight.emit(Notice(f"{fight.table.setup.name} is paused", [line]))


class Resume(Action):
    """Carry on after a pause, or take back an ending."""

    kind = "resume"
    statuses = ("paused", "ended")

    def resolve(self, fight: Fight) -> None:
        _require_gm_or_manager(fight, "resume it")
        fight.table = fight.table.but(
            seats=fight.table.seats.but(status="open", epoch=fight.table.seats.epoch + 1)
        )
        fight.emit(Notice(f"{fight.table.setup.name} is on again"))


class End(BookkeepingAction):
    kind = "end"

    if_decided: bool = False
    """From a button that was offered when a side was beaten."""

    def resolve(self, fight: Fight) -> None:
        _require_gm_or_manager(fight, "end it")
        if self.if_decided and not is_decided(fight.table):
            raise Refusal("The fight is on again. To end it anyway, use /encounter end.")
        seats = fight.table.seats
        fight.table = fight.table.but(seats=seats.but(status="ended", ended_after=seats.revision))
        lines: list[NoticeLine] = [("", f"{verdict(fight.table) or 'Nobody has won'}.")]
        if moments := best_moments(fight.table):
            lines.append(("Best moments", " ".join(moments)))
        if fight.table.clock.round:
            lines.append(("Length", plural(fight.table.clock.round, "round")))
        elif fight.table.brawl.turn:
            lines.append(("Length", plural(fight.table.brawl.turn, "turn")))
        elif fight.now:
            lines.append(("Length", f"{fight.now} segments"))
        for team in dict.fromkeys(who.team for who in fight.present()):
            everyone = [fight.stats(who.id) for who in fight.present() if who.team == team]
            standing = [each for each in everyone if not each.out]
            beaten: dict[str, list[Combatant]] = {}
            for each in everyone:
                if each.out:
                    how = each.prevented("fight")
                    how = how.capitalize() if how in (c.FLED, c.SURRENDERED) else "Fallen"
                    beaten.setdefault(how, []).append(each.who)
            lines.append((team, f"{len(standing)} of {len(everyone)} standing"))
            lines += [(how, names.group_name(members, 8)) for how, members in beaten.items()]
            for stats in (each for each in standing if each.who.player and not each.who.unit):
                lines.append((stats.who.name, health_word(stats, not stats.who.hidden)))
        lines.append(("", "Ended by mistake? /encounter resume takes it back."))
        can_rest = fight.base is not Base.EXALTED and any(who.in_party for who in fight.present())
        offers = [Offer(kind="rest")] if can_rest else []
        fight.emit(Notice(f"{fight.table.setup.name} is over", lines, offers=offers))


class Relocate(BookkeepingAction):
    kind = "relocate"

    channels: tuple[int, ...] = Field(min_length=1)
    """The new channel, then its parent if it is a thread."""
    channel_name: str

    def resolve(self, fight: Fight) -> None:
        _require_gm_or_manager(fight, "move it")
        rights.require_allowed(self.channels, fight.server)
        if self.channels[0] in (fight.table.seats.channel, fight.table.seats.screen):
            raise Refusal("Choose a channel other than this encounter's own or its GM screen.")
        fight.table = fight.table.but(
            seats=fight.table.seats.but(channel=self.channels[0], epoch=fight.table.seats.epoch + 1)
        )
        fight.emit(Notice(f"{fight.table.setup.name} moves to {self.channel_name}"))
