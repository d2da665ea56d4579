"""What is offered after a knock-down or a push."""

from bot.core.actions.base import Action
from bot.core.actions.roles import Role
from bot.core.effects import conditions as c
from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import BLOW_LABELS
from bot.core.fight.reruns import Pins, opening_stats
from bot.core.fight.stats import Stats
from bot.core.resolve import approach, attacks
from bot.core.resolve.blows import Blow
from bot.core.rules.weapons import Weapon
from bot.core.rulesets.shoves import arithmetic
from bot.core.rulesets.shoves import events as e
from bot.core.rulesets.shoves.switches import FREE_STRIKES
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET


def _is_ready(stats: Stats) -> bool:
    return not stats.prevented("act", "walk", "attack")


class FollowUpOffer(Action):
    attacker: int
    foe: int

    def parties(self, fight: Fight) -> tuple[Combatant, Combatant]:
        return Role(ids=(self.attacker,)).one(fight), Role(ids=(self.foe,)).one(fight)


class FollowUp(FollowUpOffer):
    """Free strikes at a fallen foe, and standing over it."""

    kind = "follow up"
    labels = BLOW_LABELS

    def resolve(self, fight: Fight) -> None:
        attacker, foe = self.parties(fight)
        options = self._options(fight, attacker, foe)
        if not options:
            return
        fight.emit(e.FoeIsDown(foe))
        choice = questions.choose(
            fight, "follow up", attacker, e.HowToFollowUp(foe), (*options, "pass")
        )
        if choice not in options:  # The two may have been parted since it was offered.
            choice = options[0] if choice == "both" else "pass"
        if choice in ("strike", "both"):
            self._strike(fight, attacker, foe)
        else:
            fight.emit(e.FollowedUp(attacker, foe, "stand" if choice == "stand" else "pass"))
        if choice in ("stand", "both") and not fight.stats(foe.id).out:
            fight.impose(foe.id, e.STOOD_OVER, source=attacker.id)
            fight.emit(e.StoodOver(attacker, foe))

    def _options(self, fight: Fight, attacker: Combatant, foe: Combatant) -> list[str]:
        fallen, options = fight.stats(foe.id), []
        if (
            not _is_ready(fight.stats(attacker.id))
            or fallen.out
            or c.PRONE not in fallen.conditions
        ):
            return []
        protector = _protector(fight, foe, positions.neighbours(fight, foe) or [])
        stats = fight.stats(attacker.id)
        in_reach = approach.can_strike(fight, attacker, foe, stats.reach(stats.weapon()))
        if fight.rules[FREE_STRIKES] and in_reach and not protector:
            options.append("strike")
        near = positions.within(fight, attacker, foe, FEET)
        if near and arithmetic.can_stand_over(attacker.sheet.size, foe.sheet.size):
            options.append("stand")
        return [*options, "both"] if len(options) == 2 else options

    def _strike(self, fight: Fight, attacker: Combatant, foe: Combatant) -> None:
        adjacent = positions.neighbours(fight, foe)
        if adjacent is None:
            others = [
                who
                for who in fight.present()
                if who.id not in (attacker.id, foe.id) and _is_ready(fight.stats(who.id))
            ]
            prompt = e.WhoIsAdjacent(attacker, foe, others)
            adjacent = questions.tick(fight, "adjacent", prompt, others)
        if protector := _protector(fight, foe, adjacent):
            fight.emit(e.Covered(protector, foe))
            return
        allies = [who for who in adjacent if who.team == attacker.team and who.id != attacker.id]
        strikers = [fight.stats(who.id) for who in (attacker, *allies)]
        blows = [
            Blow(stats.who.id, ((foe.id,),), stats.weapon(), guarded=False, free=True)
            for stats in strikers
            if _is_ready(stats) and stats.weapon().melee
        ]
        fight.emit(e.FollowedUp(attacker, foe, "strike"))
        attacks.volley(fight, blows)


def _protector(fight: Fight, foe: Combatant, adjacent: list[Combatant]) -> Combatant | None:
    standing = (who for who in adjacent if c.PRONE not in fight.stats(who.id).conditions)
    return next((w for w in standing if w.team == foe.team and not fight.stats(w.id).out), None)


class Follow(FollowUpOffer):
    """On a map, going after a foe who was pushed."""

    kind = "follow"

    def resolve(self, fight: Fight) -> None:
        attacker, foe = self.parties(fight)
        follow(fight, attacker, foe, fight.stats(attacker.id).weapon())


def follow(
    fight: Fight, attacker: Combatant, foe: Combatant, weapon: Weapon, between_blows: bool = False
) -> bool:
    """Ask whether they go after a foe whom they pushed. Between blows, a unit always does."""
    stats, square = opening_stats(fight, attacker.id), None
    if not _is_ready(stats):
        return False
    if attacker.square and foe.square:
        route = positions.approach(fight, attacker, foe, stats.reach(weapon))
        if not (route and 0 < route[1] <= arithmetic.FEET):
            return False
        square = route[0]
    fight.emit(e.FoeIsBack(foe))
    follows = between_blows and bool(attacker.unit)
    if not follows:
        key = (
            f"follow {foe.id} after {len(fight.notes(Pins).targets)}" if between_blows else "follow"
        )
        prompt = e.WhetherToFollow(between_blows)
        follows = questions.choose(fight, key, attacker, prompt, ("follow", "pass")) == "follow"
    if follows:
        positions.walk_to(fight, attacker.id, square)
    fight.emit(e.Followed(attacker, follows, square, between_blows))
    return follows
