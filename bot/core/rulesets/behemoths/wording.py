"""Behemoths in words."""

from bot.core.effects import conditions as c
from bot.core.narrate import rolls
from bot.core.narrate.damage import note_loss
from bot.core.narrate.saves import SaveLayout
from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, Wording, asks, secret, tells
from bot.core.rulesets.behemoths import events as e
from bot.core.rulesets.behemoths.arithmetic import SLAM_RECHARGE_ROUNDS, limb_state
from bot.core.space.positions import footprint
from bot.core.state.grid import Sketch
from bot.core.state.names import group_name
from bot.core.state.sheet import max_hp_of
from bot.core.words import plural


class LimbClauses(dict[tuple[int, str], str]):
    """By behemoth and limb, the clause for its latest wound."""


@tells(e.LocationMissed)
def _location_missed(card: CardWriter, event: e.LocationMissed) -> None:
    card.say("The place that was aimed at can no longer be reached, so no harm is done.")


@tells(e.LocationHit)
def _location_hit(card: CardWriter, event: e.LocationHit) -> None:
    card.cite("behemoth-damage")
    place, text = event.place, "full damage"
    if place.weak:
        text = f"a weak spot: {event.damage} × {place.multiplier} = {event.result}"
        card.dice(f"weak spot ×{place.multiplier} = {event.result}")
        card.moment |= not place.found
        if not place.found:
            card.say(f"The blow finds a weak spot, the {place.name}!")
    elif not event.full:
        text = f"a fifth of {event.damage} is {event.result}"
        card.dice(f"a fifth = {event.result}")
        card.say("It is no weak spot, so it takes only a fifth of the damage.")
    card.detail(place.name.capitalize(), text)
    if card.blow:
        card.blow.place = place.name


@tells(e.CutToAFifth)
def _cut_to_a_fifth(card: CardWriter, event: e.CutToAFifth) -> None:
    card.cite("behemoth-damage")
    card.detail(event.who.name, f"a fifth of {event.damage} is {event.result}")


@tells(e.LimbHit)
def _limb_hit(card: CardWriter, event: e.LimbHit) -> None:
    card.cite("behemoth-damage", "limbs")
    who, limb, state = event.who, event.limb, limb_state(event.limb.wounds)
    card.detail(
        limb.name.capitalize(),
        f"{event.damage}",
        secret(who, f" vs threshold {event.threshold}"),
        f": {plural(event.wounds, 'wound')}, {state}" if event.wounds else ": no wound",
        ". Limbs cost no hit points",
    )
    if card.blow:
        card.blow.place = limb.name
    key, told = (who.id, limb.name), card.notes(LimbClauses)
    if event.wounds:
        card.experience(who).clauses.pop(told.get(key, ""), None)
        told[key] = f"has its {limb.name} {state}"
        card.befalls(who, told[key])
        card.say("Blows to a limb cost it no hit points.", key=key)
    elif key not in told:
        card.say(f"It takes a heavier blow to wound the {limb.name}, so no harm is done.", key=key)


@tells(e.Lamed)
def _lamed(card: CardWriter, event: e.Lamed) -> None:
    card.cite("limbs")
    card.leaves(event.who, e.LAMED, "is lamed to half speed")


@tells(e.Toppled)
def _toppled(card: CardWriter, event: e.Toppled) -> None:
    card.cite("limbs")
    card.moment = True
    card.experience(event.who).conditions.add(e.FLOORED)
    down = f"for {plural(event.rounds.total, 'round')}" if event.rounds else "for good"
    card.leaves(event.who, c.PRONE, f"crashes to the ground {down}")
    card.say(f"All of {event.who.name} is now in reach.")


@tells(e.ArmRuined)
def _arm_ruined(card: CardWriter, event: e.ArmRuined) -> None:
    card.cite("limbs")
    left = plural(event.arms_left, "arm") if event.arms_left else "no arm"
    card.befalls(event.who, f"loses that arm's blow, with {left} left", Stage.STANDING)


@tells(e.PoolDrained)
def _pool_drained(card: CardWriter, event: e.PoolDrained) -> None:
    before, after, amount = event.before, event.after, event.damage.amount
    assert before.behemoth
    pools = before.behemoth.spare_pools - event.spare_pools
    lost = (before.hp or 0) - (after.hp or 0) + pools * max_hp_of(before.sheet)
    # What an emptied pool had left would tell its size.
    is_secret = before.hidden and (pools or not after.hp)
    note_loss(card, before, event.damage, None if is_secret else lost + event.damage.on_temp_hp)
    left = f", hp {before.hp} → {after.hp}, {plural(event.spare_pools, 'more pool')}"
    card.detail(before.name, f"takes {amount}", secret(before, left))


@tells(e.PoolLost)
def _pool_lost(card: CardWriter, event: e.PoolLost) -> None:
    card.cite("pools")
    rounds, card.moment = plural(event.daze.total, "round"), True
    card.detail("Pool lost", f"dazed for {event.daze.text} = {rounds}")
    card.befalls(event.who, "loses a whole pool of hit points", Stage.STATE)
    card.leaves(event.who, c.DAZED, f"is dazed for {rounds}")


@tells(e.AreaAttackBegan)
def _area_attack_began(card: CardWriter, event: e.AreaAttackBegan) -> None:
    card.cite(event.kind)
    card.lead = "slams the ground" if event.kind == "slam" else "sweeps"
    card.opening([event.giant])
    if event.area:
        card.draw(Sketch(area=tuple(event.area), focus=tuple(footprint(event.giant))))


@asks(e.WhoIsCaught)
def _who_is_caught(prompt: e.WhoIsCaught) -> Wording:
    where = f"within {prompt.feet} ft of {prompt.giant.name}"
    if prompt.kind == "sweep":
        where = f"in {prompt.giant.name}'s {prompt.feet} ft cone"
    labels = {str(who.id): who.name for who in prompt.others}
    return Wording(f"who is {where}? Allies count too.", labels)


@tells(e.AreaAttackEnded)
def _area_attack_ended(card: CardWriter, event: e.AreaAttackEnded) -> None:
    saves = card.notes(SaveLayout).result
    card.headline += f" and catches {group_name(saves.caught, 3) if saves else 'nobody'}"


@tells(e.Floored)
def _floored(card: CardWriter, event: e.Floored) -> None:
    who, rounds = event.who, plural(event.rounds.total, "round")
    card.detail(who.name, f"prone for {event.rounds.text} = {rounds}")
    card.leaves(who, c.PRONE, f"is knocked prone for {rounds}")
    card.experience(who).conditions.add(e.FLOORED)


@tells(e.SlamUntimed)
def _slam_untimed(card: CardWriter, event: e.SlamUntimed) -> None:
    card.line("Then", f"no other attack this round, and no slam for {SLAM_RECHARGE_ROUNDS} rounds")


@tells(e.ClimbChosen)
def _climb_chosen(card: CardWriter, event: e.ClimbChosen) -> None:
    card.opening([event.climber], "lets go" if event.lets_go else "climbs on")


@tells(e.Grappled)
def _grappled(card: CardWriter, event: e.Grappled) -> None:
    card.cite("climbing")
    ours, theirs = rolls.rolled(event.climber, event.ours), rolls.rolled(event.host, event.theirs)
    card.detail("Grapple", *ours, " vs ", *theirs, ": won" if event.won else ": lost")
    rolls.note_check(card, "grapple", event.climber, event.ours, None)
    rolls.note_check(card, event.host.name, event.host, event.theirs, None)


@tells(e.Unresisting)
def _unresisting(card: CardWriter, event: e.Unresisting) -> None:
    card.cite("climbing")
    card.say(f"{event.host.name} is {event.condition}, so it can't resist.")


@tells(e.ClimbAimed)
def _climb_aimed(card: CardWriter, event: e.ClimbAimed) -> None:
    place = event.place
    card.befalls(event.climber, f"sets out for the {place.name}, which is {place.height} ft up")


@tells(e.ClimbSkillRolled)
def _climb_skill_rolled(card: CardWriter, event: e.ClimbSkillRolled) -> None:
    needs = f" vs {event.chance}% ({event.skill} − {event.skill - event.chance} Strength)"
    keeper = event.host if event.host.hidden else event.climber
    verdict = ": passed" if event.roll.total <= event.chance else ": failed"
    card.detail("Climb Sheer Surfaces", event.roll.text, secret(keeper, needs), verdict)
    card.dice(f"climb {event.roll.text}", secret(keeper, f" vs {event.chance}%"))


@tells(e.HoldTried)
def _hold_tried(card: CardWriter, event: e.HoldTried) -> None:
    who, host, rounds = event.climber, event.host.name, event.rounds
    card.experience(who)  # Their place has changed, or might have.
    if rounds is None:
        card.opening([who], f"loses hold of {host}" if who.climb else f"finds no hold on {host}")
        return
    climbs = f"{event.feet_a_round} ft a round for {rounds.text} = {rounds.total} rounds"
    card.detail("Climb", climbs)
    card.opening([who], f"{'keeps climbing' if who.climb else 'climbs'} {host}")


@tells(e.Climbed)
def _climbed(card: CardWriter, event: e.Climbed) -> None:
    card.befalls(event.climber, f"is {event.height} ft up", Stage.STANDING)


@tells(e.RodeDown)
def _rode_down(card: CardWriter, event: e.RodeDown) -> None:
    card.befalls(event.climber, "rides it down")


@tells(e.ClimbEnded)
def _climb_ended(card: CardWriter, event: e.ClimbEnded) -> None:
    card.befalls(event.climber, f"is no longer climbing {event.host.name}")


@tells(e.SweepHeldBack)
def _sweep_held_back(card: CardWriter, event: e.SweepHeldBack) -> None:
    card.opening([event.giant], "holds back its sweep")
