"""Behemoths in words."""

from bot.core.narrate import rolls
from bot.core.narrate.damage import note_damage
from bot.core.narrate.saves import SaveLayout, name_the_fallen
from bot.core.narrate.writer import BlowSummary, CardWriter, Wording, asks, secret, tells
from bot.core.rulesets.behemoths import events as e
from bot.core.rulesets.behemoths.arithmetic import SLAM_RECHARGE_ROUNDS, limb_state
from bot.core.space.positions import footprint
from bot.core.state.grid import Sketch
from bot.core.words import plural


@tells(e.LocationMissed)
def _location_missed(card: CardWriter, event: e.LocationMissed) -> None:
    card.line("Out of reach", "the place that was aimed at can no longer be reached")
    card.blow.damage = 0


@tells(e.LocationHit)
def _location_hit(card: CardWriter, event: e.LocationHit) -> None:
    card.cite("behemoth-damage")
    place = event.place
    if place.weak:
        found = "a weak spot" if place.found else "a weak spot is found"
        text = f"{found}: {event.damage} × {place.multiplier} = {event.result}"
    else:
        text = "full damage" if event.full else f"a fifth of {event.damage} is {event.result}"
    card.line(place.name.capitalize(), text)


@tells(e.CutToAFifth)
def _cut_to_a_fifth(card: CardWriter, event: e.CutToAFifth) -> None:
    card.cite("behemoth-damage")
    card.line(event.who.name, f"a fifth of {event.damage} is {event.result}")


@tells(e.LimbHit)
def _limb_hit(card: CardWriter, event: e.LimbHit) -> None:
    card.cite("behemoth-damage", "limbs")
    limb, state = event.limb, limb_state(event.limb.wounds)
    card.line(
        limb.name.capitalize(),
        f"{event.damage}",
        secret(event.who, f" vs threshold {event.threshold}"),
        f": {plural(event.wounds, 'wound')}, {state}" if event.wounds else ": no wound",
        ". Limbs cost no hit points",
    )
    card.blow.damage = event.damage
    card.blow.note = f"its {limb.name} is {state if event.wounds else 'unharmed'}"


@tells(e.Lamed)
def _lamed(card: CardWriter, event: e.Lamed) -> None:
    card.cite("limbs")
    card.line("", f"{event.who.name} is lamed: it moves at half speed and can't run.", major=True)


@tells(e.Toppled)
def _toppled(card: CardWriter, event: e.Toppled) -> None:
    card.cite("limbs")
    down = f"for {plural(event.rounds.total, 'round')}" if event.rounds else "for good"
    falls = f"{event.who.name}'s leg gives way, and it falls {down}. All of its body is in reach."
    card.line("", falls, major=True)


@tells(e.ArmRuined)
def _arm_ruined(card: CardWriter, event: e.ArmRuined) -> None:
    card.cite("limbs")
    left = plural(event.arms_left, "arm") if event.arms_left else "no arm"
    card.line("", f"{event.who.name} loses that arm's blow, and has {left} left.", major=True)


@tells(e.PoolDrained)
def _pool_drained(card: CardWriter, event: e.PoolDrained) -> None:
    before, after = event.before, event.after
    note_damage(card, event.damage)
    card.track_health(before, after)
    left = f", hp {before.hp} → {after.hp}, {plural(event.spare_pools, 'more pool')}"
    card.line(before.name, f"takes {event.damage.amount}", secret(before, left))


@tells(e.PoolLost)
def _pool_lost(card: CardWriter, event: e.PoolLost) -> None:
    card.cite("pools")
    card.line("Pool lost", f"dazed for {event.daze.text} = {plural(event.daze.total, 'round')}")
    if event.headline:
        card.blow.note = "it loses a pool and is dazed"


@tells(e.AreaAttackBegan)
def _area_attack_began(card: CardWriter, event: e.AreaAttackBegan) -> None:
    card.cite(event.kind)
    card.headline, card.prefix = f"{event.giant.name} {event.kind}s", f"{event.kind.title()}! "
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
    if saves is None:
        card.headline += ", and catches nobody"
    elif not saves.failed:
        card.headline += ": everyone saves"
    else:
        card.headline += f": {len(saves.failed)} of {event.caught} fail and take {event.damage}"
        name_the_fallen(card)


@tells(e.Swept)
def _swept(card: CardWriter, event: e.Swept) -> None:
    if card.blow.outcome:
        card.line(event.who.name, card.blow.outcome)
    card.blow = BlowSummary()


@tells(e.Floored)
def _floored(card: CardWriter, event: e.Floored) -> None:
    rounds = event.rounds
    card.line(event.who.name, f"prone for {rounds.text} = {plural(rounds.total, 'round')}")


@tells(e.SlamUntimed)
def _slam_untimed(card: CardWriter, event: e.SlamUntimed) -> None:
    card.line("Then", f"no other attack this round, and no slam for {SLAM_RECHARGE_ROUNDS} rounds")


@tells(e.ClimbChosen)
def _climb_chosen(card: CardWriter, event: e.ClimbChosen) -> None:
    card.headline = f"{event.climber.name} {'lets go' if event.lets_go else 'climbs on'}"


@tells(e.Grappled)
def _grappled(card: CardWriter, event: e.Grappled) -> None:
    card.cite("climbing")
    ours, theirs = rolls.rolled(event.climber, event.ours), rolls.rolled(event.host, event.theirs)
    card.line("Grapple", *ours, " vs ", *theirs, ": won" if event.won else ": lost")


@tells(e.Unresisting)
def _unresisting(card: CardWriter, event: e.Unresisting) -> None:
    card.cite("climbing")
    card.line("", f"{event.host.name} is {event.condition}, so it can't resist.")


@tells(e.ClimbAimed)
def _climb_aimed(card: CardWriter, event: e.ClimbAimed) -> None:
    place = event.place
    card.line("", f"{event.climber.name} makes for its {place.name}, {place.height} ft up.")


@tells(e.ClimbSkillRolled)
def _climb_skill_rolled(card: CardWriter, event: e.ClimbSkillRolled) -> None:
    needs = f" vs {event.chance}% ({event.skill} − {event.skill - event.chance} Strength)"
    keeper = event.host if event.host.hidden else event.climber
    verdict = ": passed" if event.roll.total <= event.chance else ": failed"
    card.line("Climb Sheer Surfaces", event.roll.text, secret(keeper, needs), verdict)


@tells(e.HoldTried)
def _hold_tried(card: CardWriter, event: e.HoldTried) -> None:
    name, host, aboard, rounds = (
        event.climber.name,
        event.host.name,
        event.climber.climb,
        event.rounds,
    )
    if rounds is None:
        card.headline = f"{name} falls from {host}" if aboard else f"{name} finds no hold"
        return
    card.line("Climb", f"{event.feet_a_round} ft a round for {rounds.text} = {rounds.total} rounds")
    card.headline = f"{name} {'keeps climbing' if aboard else 'climbs'} {host}"


@tells(e.Climbed)
def _climbed(card: CardWriter, event: e.Climbed) -> None:
    card.line("Climb", f"{event.climber.name} is {event.height} ft up")


@tells(e.RodeDown)
def _rode_down(card: CardWriter, event: e.RodeDown) -> None:
    card.line("Climb", f"{event.climber.name} rides it down")


@tells(e.ClimbEnded)
def _climb_ended(card: CardWriter, event: e.ClimbEnded) -> None:
    card.befalls(event.climber, f"is no longer climbing {event.host.name}")


@tells(e.SweepHeldBack)
def _sweep_held_back(card: CardWriter, event: e.SweepHeldBack) -> None:
    card.opening([event.giant], "holds back its sweep")
