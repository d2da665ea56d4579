"""An ability in a line, for those who may know its user's numbers."""

from bot.core.fight.stats import Stats
from bot.core.narrate.effects import spec_text
from bot.core.state.abilities import OWN_HP, Ability, recharge_roll
from bot.core.systems.hit_points.abilities import figures
from bot.core.systems.hit_points.abilities.uses import uses_left
from bot.core.words import listed, plural, signed


def ability_text(user: Stats, ability: Ability) -> str:
    """`level 3 spell; 20 ft burst; 5d6 fire; Reflex DC 16 for half; 1 of 2 uses`."""
    kind = f"level {ability.level} spell" if ability.is_spell else ability.kind
    parts = [
        f"on a hit with {listed(ability.on_hit, last='or')}" if ability.on_hit else kind,
        "bonus action" if ability.bonus_action else "",
        _targets_text(user, ability),
        f"{ability.attack} attack" if ability.attack else "",
        result_text(user, ability),
        save_text(user, ability),
        "by the rule for turning" if ability.turning else "",
        "stays on the map" if ability.lingers else "",
        "concentration" if ability.concentration else "",
        _upcast_text(ability),
        _uses_text(user, ability),
        _recharge_text(ability.recharge),
    ]
    figures_text = "; ".join(filter(None, parts))
    return f"{figures_text}. {ability.note}" if ability.note else figures_text


def _upcast_text(ability: Ability) -> str:
    if ability.upcast is None:
        return ""
    more = ability.upcast
    if ability.upcast_adds_targets:
        more = plural(int(more), "missile" if ability.missiles else "target")
    return f"+{more} for each higher slot"


def _uses_text(user: Stats, ability: Ability) -> str:
    left = uses_left(user.who, ability)
    if left is None:
        return ""
    if ability.uses is None:
        return f"{plural(left, 'slot')} left"
    back = ", back after a short rest" if ability.short_rest else ""
    return f"{left} of {plural(ability.uses, 'use')} left{back}"


def _targets_text(user: Stats, ability: Ability) -> str:
    if ability.aim == "self":
        return "self"
    parts = [str(ability.area)] if ability.area else []
    if ability.area and ability.aim != "anyone":
        parts.append(f"{ability.aim} only")
    if ability.targets:
        parts.append(plural(figures.most_targets(user, ability) or 1, "target"))
    if ability.hit_dice:
        parts.append(f"{figures.scaled(user, ability, ability.hit_dice)} Hit Dice of creatures")
    if ability.max_level is not None:
        parts.append(f"none over {ability.max_level} Hit Dice")
    if ability.max_size:
        parts.append(f"none over {ability.max_size.label}")
    if ability.only:
        parts.append(f"{listed(ability.only, last='or')} only")
    if ability.stopped_by:
        parts.append(f"stopped by {listed(ability.stopped_by, last='or')}")
    if ability.range:
        parts.append(f"range {ability.range} ft")
    return ", ".join(parts)


def result_text(user: Stats, ability: Ability) -> str:
    """What it does, as in `3 × 1d4+1 force`."""
    amount, parts = figures.amount(user, ability), []
    if ability.healing:
        parts.append(f"heals {amount}")
    if ability.damage:
        times = f"{figures.most_targets(user, ability)} × " if ability.missiles else ""
        own = " (its hit points)" if ability.damage == OWN_HP else ""
        parts.append(f"{times}{amount} {ability.damage_type or 'damage'}{own}")
    if ability.effect:
        parts.append(spec_text(figures.effect_of(user, ability)))
    if ability.cures:
        parts.append(f"ends {listed(ability.cures)}")
    return ", ".join(parts) or "the GM rules on it"


def save_text(user: Stats, ability: Ability) -> str:
    if ability.save is None:
        return ""
    kind = user.game.nearest_save(ability.save)
    text = f"save vs {kind}"
    if user.game.saves_have_dc:
        text = f"{kind.capitalize()} DC {figures.save_dc(user, ability)}"
    if ability.save_bonus:
        text += f" at {signed(ability.save_bonus)}"
    if ability.save_advantage:
        text += " with advantage"
    text += " for half" if ability.halves else " to avoid"
    if ability.second_failure:
        return f"{text}, and again as its turn ends, or be {ability.second_failure}"
    return f"{text}, and again as each turn ends" if ability.save_ends else text


def _recharge_text(recharge: str | None) -> str:
    if recharge is None:
        return ""
    return f"recharges on {recharge}" if recharge_roll(recharge) else f"every {recharge} rounds"
