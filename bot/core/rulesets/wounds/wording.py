"""Wounds in words."""

from bot.core.effects import conditions as c
from bot.core.narrate import rolls
from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.resolve.damage import WoundThreshold
from bot.core.rules.checks import total
from bot.core.rulesets.wounds import events as e
from bot.core.rulesets.wounds.hooks import death_threshold
from bot.core.rulesets.wounds.switches import RULES
from bot.core.systems.hit_points.health.events import HealthShown
from bot.core.views.queries import SheetLines
from bot.core.words import counted, listed, plural

_RATES = {"magic": "one for each 10, rounded up", "surplus": "one for each full 10 left over"}
_WHY_KEPT = {
    "still hurt": "hit points must be full first, and then it takes 10 left over",
    "not magic": "only magic heals wounds, or a rest that begins at full hit points",
}


@tells(e.Wounded)
def _wounded(card: CardWriter, event: e.Wounded) -> None:
    card.cite("wounds")
    card.experience(event.before).wounds += event.wounds
    card.extend_line(
        f"; {plural(event.wounds, 'wound') if event.wounds else 'no wound'}",
        secret(event.before, f" at threshold {rolls.summed(event.threshold)}"),
    )


@tells(e.WoundDealt)
def _wound_dealt(card: CardWriter, event: e.WoundDealt) -> None:
    card.cite("wounds")
    experience, card.tone, card.shows_sums = card.experience(event.who), "hit", True
    lost, wounds = experience.losses.pop("", None), experience.wounds
    card.headline = f"{event.who.name} takes {event.damage if lost is None else lost} damage"
    if event.takes_wounds:
        card.headline += f" and {plural(wounds, 'wound') if wounds else 'no wound'}"
    experience.wounds = 0


@tells(e.ThresholdShown)
def _threshold_shown(card: CardWriter, event: e.ThresholdShown) -> None:
    card.cite("wounds")
    stats, name = event.stats, event.stats.who.name
    threshold = stats.ask(WoundThreshold(stats))
    if threshold.limbs:
        card.headline = f"{name}'s limbs have a damage threshold of {total(threshold.terms)}"
        return
    card.headline = f"{name}'s damage threshold is {total(threshold.terms)}"
    card.line("Threshold", rolls.summed(threshold.terms))
    _health_shown(card, HealthShown(stats))


@tells(HealthShown)
def _health_shown(card: CardWriter, event: HealthShown) -> None:
    """A combatant's new state is left to the card's last line."""
    stats, who = event.stats, event.stats.who
    hp = "" if who.hp is None else f"{rolls.number(who.hp)}/{stats.max_hp} hp, "
    wounds = f"{who.wounds} of {stats.sheet.constitution} wounds"
    track = f"{hp}{wounds}; dies at −{death_threshold(stats)} hp"
    card.line("Track", secret(who, track), folded=who.hidden)
    if who.stand_in and who.hp is None and who.wounds <= stats.sheet.constitution:
        card.line("State", "give hp and max_hp to see it")
    elif who.stand_in:
        card.line("State", c.UNCONSCIOUS if who.hp is None else listed(stats.injuries()) or "fine")


@tells(e.WoundsHealed)
def _wounds_healed(card: CardWriter, event: e.WoundsHealed) -> None:
    who, why = event.before, _RATES.get(event.by, f"{event.by} rest")
    if event.care > 1:
        why += f", care ×{event.care}"
    card.detail(who.name, secret(who, f"wounds {who.wounds} → {who.wounds - event.wounds} ({why})"))
    if not who.hidden:
        card.befalls(who, f"heals {counted(event.wounds, 'wound')}", Stage.STATE)


@tells(e.WoundsKept)
def _wounds_kept(card: CardWriter, event: e.WoundsKept) -> None:
    who = event.who
    kept = f"{who.name} keeps {plural(who.wounds, 'wound')}: {_WHY_KEPT[event.why]}"
    card.detail("No wound heals", secret(who, kept))


@RULES.modifies(SheetLines, "always")
def add_threshold(sheet: SheetLines) -> None:
    threshold = sheet.stats.ask(WoundThreshold(sheet.stats))
    if not threshold.limbs:
        text = f"{rolls.summed(threshold.terms)}; dies at −{threshold.death} hp"
        sheet.lines.append(("Threshold", text))


@tells(e.FightsOn)
def _fights_on(card: CardWriter, event: e.FightsOn) -> None:
    """It is said once. From then on the tracker shows it, even where numbers are hidden."""
    card.cite("wounds")
    if event.only_now:
        death = "" if event.who.hidden else f", with death at {rolls.number(event.dies_at)}"
        clause = f"fights on with no hit points left (as the wound rules allow{death})"
        card.befalls(event.who, clause, Stage.STANDING)
