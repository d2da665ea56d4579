"""Rolls, attacks and damage in words."""

from bot.core.effects import conditions as c
from bot.core.narrate import rolls
from bot.core.narrate.attacks import share
from bot.core.narrate.writer import CardWriter, secret, shared_secret, tells
from bot.core.rules.checks import total
from bot.core.systems.exalted import events as e
from bot.core.systems.exalted.words import (
    dice,
    entered_mark,
    faces_text,
    health_text,
    pool_text,
    successes_text,
)
from bot.core.words import listed, plural

_OWN_ROLLS = {"dodge": "Defence", "balance": "Footing"}
_REACTIONS = {
    "dodge": " dodges",
    "parry": " parries",
    "intercept": " intercepts",
    "hold": " holds",
    "struggle": " struggles",
    "balance": "'s footing",
}
_TOPICS = {"fatigue": "fatigue", "hold": "clinch", "intercept": "human-shields"}
_DAMAGE = {
    "blow": ("Damage", "health-levels"),
    "shield": ("On {}", "human-shields"),
    "parry": ("Parry on {}", "parried-bodies"),
    "anima": ("Anima on {}", "spikes-and-anima"),
    "spikes": ("Spikes on {}", "spikes-and-anima"),
}


_HARMED_BY: dict[e.HarmCause, str] = {
    "blow": "",
    "shield": " as a shield",
    "parry": " from the parry",
    "anima": " from the anima",
    "spikes": " from the spikes",
}
LANDS = "lands prone"
_DEFENCES = {"dodged": "dodges", "parried": "parries"}


class _Tally:
    began: e.BrawlAttackBegan
    blows: list[e.Exchanged]
    harm_rolled = False


@tells(e.PoolRolled)
def _pool_rolled(card: CardWriter, event: e.PoolRolled) -> None:
    purpose, result = event.purpose, event.result
    card.cite("exalted-dice", _TOPICS.get(purpose, "exalted-dice"))
    title = _OWN_ROLLS.get(purpose, purpose.capitalize())
    card.detail(
        event.who.name + _REACTIONS[purpose] if event.reacting else title,
        secret(event.who, f"{pool_text(event.pool)}{faces_text(result)}: "),
        successes_text(result) + entered_mark(result),
    )
    if event.difficulty and not result.botch:
        card.extend_line(f" of {event.difficulty} needed")
    name = f"{event.who.name}'s {purpose}" if event.reacting else purpose
    size = secret(event.who, f" from {dice(len(result.faces))}")
    card.dice(f"{name} {successes_text(result)}", size, entered_mark(result))


@tells(e.PoolCounted)
def _pool_counted(card: CardWriter, event: e.PoolCounted) -> None:
    result = event.result
    card.cite("exalted-dice")
    counted = plural(result.successes, "level") if event.damage else successes_text(result)
    card.headline, card.shows_sums = f"{event.roller} rolls {counted}", True
    thrown = dice(event.size) + faces_text(result) + entered_mark(result)
    card.detail("", f"{thrown}: 7 and up count, tens {'once' if event.damage else 'twice'}")
    if event.difficulty:
        enough = result.successes >= event.difficulty
        card.tone = "good" if enough else "miss"
        card.headline += f": {'enough for' if enough else 'short of'} difficulty {event.difficulty}"


@tells(e.DamageDiceAdded)
def _damage_dice_added(card: CardWriter, event: e.DamageDiceAdded) -> None:
    card.line("Real dice", "too few were entered for damage, so the bot rolled the rest")


def _cite_wielding(card: CardWriter, move: e.BrawlMove) -> None:
    card.cite("throwing-people" if move == "throw" else "wielding", "bodies")


@tells(e.BrawlAttackBegan)
def _attack_began(card: CardWriter, event: e.BrawlAttackBegan) -> None:
    card.cite("exalted-dice")
    tally = card.notes(_Tally)
    tally.began, tally.blows = event, []
    if event.body:
        _cite_wielding(card, event.move)
        card.moment = event.move == "throw"
    elif event.move == "grab":
        card.cite("clinch")
    card.opening(event.attackers, _attempt(event))


def _outcome_words(outcome: e.BlowOutcome) -> str:
    kind, lost, harm, by = outcome
    if by and kind == "shielded":
        return f"{by.name} takes it, for {lost} {harm}"
    if by:
        return f"{by.name} deflects it"
    if kind == "hit":
        return f"{lost} {harm}" if lost else "a hit, but no harm done"
    return f"a {kind}" if kind in ("miss", "botch") else kind


@tells(e.Exchanged)
def _exchanged(card: CardWriter, event: e.Exchanged) -> None:
    tally, outcome = card.notes(_Tally), event.outcome
    tally.blows.append(event)
    if len(tally.began.attackers) > 1:
        card.detail(f"{event.attacker.name} at {event.target.name}", _outcome_words(outcome))
    elif outcome.kind in _DEFENCES:
        card.befalls(event.target, _DEFENCES[outcome.kind])
    elif outcome.kind == "deflected" and outcome.by:
        card.befalls(outcome.by, "deflects it")


@tells(e.Flattened)
def _flattened(card: CardWriter, event: e.Flattened) -> None:
    card.leaves(event.who, c.PRONE, "is knocked prone")


@tells(e.BrawlAttackEnded)
def _attack_ended(card: CardWriter, event: e.BrawlAttackEnded) -> None:
    tally = card.notes(_Tally)
    began, blows = tally.began, tally.blows
    hits = sum(blow.outcome.hit for blow in blows)
    card.tone = "hit" if hits else "miss"
    if len(blows) != 1:
        result = f"hits{share(hits, len(blows))}" if hits else "lands no blow"
        if hits and not any(blow.outcome.lost for blow in blows):
            result += ", for no damage"
        card.opening(began.attackers, _attempt(began), result)
        return
    outcome, target = blows[0].outcome, blows[0].target
    result = {"miss": "misses", "botch": "botches it"}.get(outcome.kind, "")
    cost = ""
    if outcome.hit:
        del card.experience(target).losses[str(outcome.harm)]
        result, cost = (
            "hits",
            f" for {outcome.lost} {outcome.harm}" if outcome.lost else " for no damage",
        )
    if began.move == "attack" and outcome.kind in ("hit", "miss"):
        card.opening(began.attackers, f"{result} {target.name}{cost}")
    else:
        card.opening(began.attackers, _attempt(began), result + cost)


@tells(e.PoolsPreviewed)
def _previewed(card: CardWriter, event: e.PoolsPreviewed) -> None:
    card.shows_sums = True
    if event.who:
        card.headline = f"{event.who.name}'s pool"
    for pool in event.pools:
        card.detail(event.move.capitalize(), pool_text(pool))
    card.detail("Damage", f"{pool_text(event.damage)} {event.harm}, plus successes, less soak")


@tells(e.CoverCounted)
def _covered(card: CardWriter, event: e.CoverCounted) -> None:
    card.cite("human-shields")
    card.detail("Shield", f"{event.shield.name} adds {event.cover} to the difficulty")


@tells(e.BodyParried)
def _body_parried(card: CardWriter, event: e.BodyParried) -> None:
    card.cite("parried-bodies")
    if event.spared:
        card.befalls(event.body, "comes to no harm from the parry")


@tells(e.BodyLanded)
def _body_landed(card: CardWriter, event: e.BodyLanded) -> None:
    card.leaves(event.body, c.PRONE, LANDS)
    if event.mapped_feet is not None:
        card.detail("Range", f"{event.mapped_feet} ft, by the map")
    card.line("Landing", f"any harm to {event.body.name} is the Storyteller's call", folded=True)


@tells(e.FlewOff)
def _flew_off(card: CardWriter, event: e.FlewOff) -> None:
    card.experience(event.body).clauses.pop(LANDS, None)
    card.befalls(event.body, "flies free")


@tells(e.CompassionRolled)
def _compassion_rolled(card: CardWriter, event: e.CompassionRolled) -> None:
    who, result = event.witness, event.result
    card.cite("compassion")
    roll = f"{dice(len(result.faces))} ({who.dots.compassion} Compassion){faces_text(result)}"
    verdict = "must step in against" if result.successes else "looks away from"
    # That they rolled at all would tell of their Compassion.
    text = secret(who, f"{roll}{entered_mark(result)}: {verdict} {event.culprit.name}")
    card.line(who.name, text, folded=event.witnesses > 3)


@tells(e.BareBlowBegan)
def _bare_blow_began(card: CardWriter, event: e.BareBlowBegan) -> None:
    _cite_wielding(card, event.move)
    card.headline, card.shows_sums = f"{event.move.capitalize()} with {event.body}", True
    if event.move == "throw":
        card.detail("Range", f"{event.feet} ft at Strength {event.strength}")


@tells(e.BareBlowEnded)
def _bare_blow_ended(card: CardWriter, event: e.BareBlowEnded) -> None:
    outcome = event.outcome
    card.tone = "hit" if outcome and outcome.hit else "miss"
    card.headline += f": {_outcome_words(outcome) if outcome else 'the hold is lost'}"
    if event.flew_off:
        card.headline += ", and it flies free"
    if event.footing:
        card.detail("Footing", f"Strength + Athletics at difficulty {event.footing}, or fall")
    if event.pinned_by is not None:
        card.headline += ", and the target goes down"
        card.detail(
            "Down", f"getting up takes a turn, and Strength + Athletics of {event.pinned_by}"
        )
    if least := event.compassion:
        card.cite("compassion")
        card.detail("Compassion", f"witnesses with {least} or more roll it; a success compels")


@tells(e.HarmRolled)
def _damage_rolled(card: CardWriter, event: e.HarmRolled) -> None:
    """The number of dice would tell both the blow and the soak."""
    source, victim, raw, result = event.source, event.victim, event.raw, event.result
    title, topic = _DAMAGE[event.cause]
    card.cite(topic, "health-levels")
    card.notes(_Tally).harm_rolled = True
    if result.successes and not victim.stand_in:
        card.experience(victim).losses[f"{event.harm}{_HARMED_BY[event.cause]}"] += result.successes
    count = len(result.faces)
    thrown = dice(count) + (" at the least" if count > max(0, total(raw) - event.soak) else "")
    unseen = "" if source.hidden else "less soak: "
    card.detail(
        title.format(victim.name),
        secret(source, f"{raw[0].value} {raw[0].name}{rolls.added(raw[1:])} "),
        shared_secret(f"−{event.soak} soak = " if event.soak else "= ", "", source, victim),
        shared_secret(f"{thrown}{faces_text(result)}: ", unseen, source, victim),
        f"{result.successes} {event.harm}{entered_mark(result)}",
    )


@tells(e.LevelsChanged)
def _levels_changed(card: CardWriter, event: e.LevelsChanged) -> None:
    # With no damage rolled, it is `/wound` or `/heal`, whose answer this is.
    card.shows_sums |= not card.notes(_Tally).harm_rolled
    card.detail(event.who.name, secret(event.who, health_text(event.who)))


@tells(e.ShieldRuined)
def _shield_ruined(card: CardWriter, event: e.ShieldRuined) -> None:
    why = "has fallen apart" if event.worn_out else "took a blow that could kill outright"
    card.close_with(f"{event.body.name} {why}, and is no more use as a shield")


def _attempt(event: e.BrawlAttackBegan) -> str:
    targets = listed(event.targets, 3)
    if event.body:
        return f"{event.move}s {event.body.name} at {targets}"
    return f"grabs at {targets}" if event.move == "grab" else f"attacks {targets}"
