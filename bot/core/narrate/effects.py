"""Effects in words: what one does, made from its data, and its events."""

from bot.core.base_game import game_of
from bot.core.effects import conditions as c
from bot.core.effects.definitions import DEFINITIONS, NOTE, Activity, Bonuses, Selector
from bot.core.effects.stacking import PERCENT_OF, source
from bot.core.narrate.conditions import gained
from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, secret, shared_secret, tells
from bot.core.resolve.each_round import RoundEffectBegan, RoundEffectEnded
from bot.core.resolve.effects import EffectApplied, EffectRolled, NoRoomForEffect
from bot.core.resolve.helpless_and_unseen import HelplessHit, UnseenRolled
from bot.core.rules.checks import Base
from bot.core.state.cards import Part
from bot.core.state.combatant import Combatant
from bot.core.state.effects import HEALING, MAX_EFFECTS, Effect, EffectSpec, write_each_round
from bot.core.state.names import group_name, seen
from bot.core.words import capitalised, listed, plural, signed

LONGEST_COUNTDOWN = 100
"""In rounds. An effect with longer to run outlasts the fight, so its end is not shown."""
_SELECTORS: dict[Selector, str] = {
    "attack": "attacks",
    "melee_attack": "melee attacks",
    "damage": "weapon damage",
    "melee_damage": "melee damage",
    "ac": "AC",
    "melee_ac": "AC in melee",
    "missile_ac": "AC against missiles",
    "saves": "saves",
    "checks": "checks",
    "exertion": "Strength and Dexterity rolls",
    "strength": "the Strength score",
    "reflex": "Reflex saves",
    "speed": "speed in feet",
    "speed_percent": "speed",
    "attacks_percent": "the number of attacks",
    "morale": "morale",
    "extra_attacks": "the number of attacks",
}
_PREVENTED: dict[Activity, str] = {
    "fight": "out of the fight",
    "act": "cannot act, guard, dodge or block",
    "attack": "can only move",
    "walk": "cannot walk",
    "run": "cannot run",
    "full speed": "half speed",
    "stand": "cannot get up until it ends",
    "dexterity": "no Dexterity bonus to AC",
    "shield": "no shield in AC",
    "full attack": "one attack only",
    "cast": "cannot cast spells",
    "defend": "easier to hit",
    "see": "half its hits miss",
    "be seen": "half the hits on it miss, and its targets lose their Dexterity bonus",
}
_ENDINGS = {"hurt": "ends when hurt", "attacks": "ends when it attacks", None: ""}
_IN_EXALTED = {c.PRONE: "can only defend, rest or get up", c.DISARMED: "fights unarmed"}
ONLY_A_NOTE = "only a note, which changes no roll"
_ROLLED = {"rounds": "Rounds", "temp_hp": "Temporary hp"}


def bonus_words(bonuses: Bonuses) -> str:
    """`−4 to melee attacks and AC in melee, +4 to AC against missiles`."""
    by_value: dict[str, list[str]] = {}
    limits = {percent for flat, percent in PERCENT_OF.items() if flat in bonuses}
    for selector, value in bonuses.items():
        if value and selector not in limits:
            unit = "%" if selector in PERCENT_OF.values() else ""
            by_value.setdefault(signed(value) + unit, []).append(_SELECTORS[selector])
    return ", ".join(f"{value} to {listed(names)}" for value, names in by_value.items())


def _figures(bonuses: Bonuses, effect: Effect | EffectSpec | None) -> list[str]:
    parts = [bonus_words(bonuses)]
    if effect and effect.bonuses and effect.stacking != "untyped":
        parts[0] += f" ({effect.stacking})"
    if effect and effect.temp_hp:
        parts.append(f"{effect.temp_hp} temporary hp")
    if effect and effect.each_round:
        parts.append(f"{write_each_round(effect.each_round)} each round")
    if effect and effect.ends_when_hurt:
        parts.append(_ENDINGS["hurt"])
    if isinstance(effect, Effect) and effect.zone:
        parts.append(f"whoever is in the area is {effect.zone.effect.name}")
    return parts


def spec_text(spec: EffectSpec) -> str:
    """`blessed for 6 rounds: +1 to attacks`. It gives only the figures that are its own."""
    text, rounds = spec.name, spec.rounds
    if rounds:
        text += f" for {rounds} {'round' if rounds == '1' else 'rounds'}"
    figures = ", ".join(filter(None, _figures(spec.bonuses, spec)))
    return f"{text}: {figures}" if figures else text


def describe(name: str, base: Base, effect: Effect | None = None) -> str:
    """What a known name does on this base, with the figures of the effect if one is given."""
    if base is Base.EXALTED:
        return _describe_in_exalted(name)
    game = game_of(base)
    known = game.conditions.get(name, NOTE)
    bonuses = source(name, game, effect.bonuses if effect else None).bonuses
    parts = _figures(bonuses, effect)
    # Where advantage is what makes the helpless easier to hit, it is said once.
    prevents = (each for each in known.prevents if each != "defend" or not known.advantage)
    parts += [_PREVENTED[each] for each in prevents]
    if known.concealment:
        parts.append(f"{known.concealment}% of the hits on it miss")
    if known.spells_end_it:
        parts.append("ends when it casts a spell")
    edges = {"advantage on": known.advantage, "disadvantage on": known.disadvantage}
    edges["fails"] = known.fails
    parts += [f"{words} {listed(rolls)}" for words, rolls in edges.items() if rolls]
    return "; ".join(filter(None, [*parts, _ENDINGS[known.ends_when], known.note]))


def _describe_in_exalted(name: str) -> str:
    """No condition changes a pool there."""
    known = DEFINITIONS.get(name, NOTE)
    parts = [_PREVENTED["fight"]] if name in c.OUT else []
    if "act" in known.prevents:
        parts += ["cannot act or defend", _ENDINGS[known.ends_when]]
    return "; ".join(filter(None, parts)) or _IN_EXALTED.get(name, ONLY_A_NOTE)


def time_left(rounds: int, base: Base) -> str:
    return plural(rounds, "turn" if base is Base.EXALTED else "round")


class Announced:
    """The effects that a card has described. Those who gained the same one share a line."""

    def __init__(self) -> None:
        self.lines: dict[tuple[str, tuple[Part, ...]], tuple[int, list[Combatant]]] = {}


@tells(EffectRolled)
def _effect_rolled(card: CardWriter, event: EffectRolled) -> None:
    text = secret(event.keeper, f"{event.roll.text} = {event.roll.total}")
    card.line(_ROLLED[event.label], text, folded=True)


def _what_it_does(event: EffectApplied) -> Part:
    name, effect = event.effect.name, event.effect
    usual = describe(name, event.base)
    text = describe(name, event.base, effect)
    if event.rivals:
        text = "; ".join(filter(None, (text, f"does not add to {listed(event.rivals, 3)}")))
    if name not in DEFINITIONS and not text:
        text = ONLY_A_NOTE
    if event.who.hidden and not (effect.public and not event.rivals):
        open_part = describe(name, event.base, effect) if effect.public else usual
        return secret(event.who, f": {text}", f": {open_part}" if open_part else "")
    return f": {text}" if text else ""


@tells(EffectApplied)
def _effect_applied(card: CardWriter, event: EffectApplied) -> None:
    who, name = event.who, event.effect.name
    card.cite("conditions")
    lasts = f" for {time_left(event.rounds, event.base)}" if event.rounds else ""
    if name not in c.OUT:
        # A card with no actor, such as that of `/condition`, confirms the time that was typed.
        outlasts = card.actors and (event.rounds or 0) > LONGEST_COUNTDOWN and not card.shows_sums
        card.leaves(who, name, gained(name) + ("" if outlasts else lasts))
    described, parts = card.notes(Announced).lines, (lasts and f",{lasts}", _what_it_does(event))
    if (name, parts) not in described:
        described[name, parts] = len(card.lines), []
        card.detail(capitalised(name))
    place, members = described[name, parts]
    members.append(who)
    card.lines[place] = card.lines[place].but(parts=(group_name(seen(members), 8), *parts))


@tells(NoRoomForEffect)
def _no_room(card: CardWriter, event: NoRoomForEffect) -> None:
    card.befalls(event.who, f"has {MAX_EFFECTS} effects already, too many to add {event.name}")


@tells(RoundEffectBegan)
def _round_effect_began(card: CardWriter, event: RoundEffectBegan) -> None:
    name, total = event.effect.name, max(0, event.roll.total)
    result = write_each_round(event.each_round.but(amount=str(total)))
    dice = f"{event.roll.text} = " if event.roll.faces else ""
    shown = dice if event.effect.public else shared_secret(dice, "", *event.members)
    card.detail(capitalised(name), shown, result)
    card.cause = f"being {name}" if name in DEFINITIONS or name.endswith("ed") else name


@tells(RoundEffectEnded)
def _round_effect_ended(card: CardWriter, event: RoundEffectEnded) -> None:
    heals = event.began.each_round.type == HEALING
    for who in event.began.members:
        if heals and who.hidden:
            card.befalls(who, f"heals from {card.cause}", Stage.STATE)
    card.cause, card.tone = "", "good" if heals else "hit"
    card.cite("effects")


@tells(HelplessHit)
def _helpless_hit(card: CardWriter, event: HelplessHit) -> None:
    card.say(f"No roll is needed, since {event.target.name} is {event.condition}.")
    card.cite("conditions")


@tells(UnseenRolled)
def _unseen_rolled(card: CardWriter, event: UnseenRolled) -> None:
    verdict = "miss" if event.missed else "hit"
    card.detail(
        "Unseen", f"{event.roll.text}, needs over {event.chance} ({event.condition}): {verdict}"
    )
    if event.missed:
        share = "half do" if event.chance == 50 else f"{event.chance} in 100 do"
        card.say(f"The hit goes astray, as {share} when one of the two is {event.condition}.")
    card.cite("conditions")
