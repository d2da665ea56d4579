"""What the tracker and the sheet say of a behemoth."""

from bot.core.fight.stats import Stats
from bot.core.rulesets.behemoths import areas, arithmetic, locations
from bot.core.rulesets.behemoths.limbs import limb_threshold, whole_threshold
from bot.core.rulesets.behemoths.switches import RULES
from bot.core.views.queries import SheetLines, TrackerNotes
from bot.core.words import signed


def behemoth_lines(stats: Stats) -> list[tuple[str, str]]:
    giant, sheet = stats.who.behemoth, stats.sheet
    if giant is None:
        return []
    scale, rows = arithmetic.scale(sheet.size), stats.reach(areas.melee_weapon(stats)) // 5
    squares = len(arithmetic.cone(sheet.size.squares, rows, (0, -1)))
    slam = f"{giant.slam_radius or scale.radius} ft, save {signed(scale.save)}, prone {scale.prone}"
    working = "" if giant.threshold else f", a third of {whole_threshold(stats)}"
    lines = [
        ("Behemoth", f"{giant.type}, {sheet.level}d{giant.hit_die}"),
        ("Pools", f"{giant.pools} of {stats.max_hp} hp, {giant.spare_pools} in reserve"),
        ("Limb threshold", f"{limb_threshold(stats)}{working}"),
        ("Slam", f"{slam} rounds"),
        ("Sweep", f"{rows * 5} ft cone, {squares} squares"),
    ]
    if sheet.immune:
        lines.append(("Immune", "to being knocked back. The sheet's Knock-back form changes it"))
    if giant.casting != "none":
        level = arithmetic.caster_level(giant.pseudo_level or sheet.level, giant.casting)
        lines.append(("Casting", f"{giant.casting}, as level {level}"))
    for place in giant.locations:
        if place.weak:
            state = "found" if place.found else "not found yet"
            lines.append(("Weak spot", f"{place.name} ×{place.multiplier}, {state}"))
    return lines


@RULES.modifies(SheetLines, "always")
def add_figures(sheet: SheetLines) -> None:
    sheet.lines += behemoth_lines(sheet.stats)


@RULES.modifies(TrackerNotes, "always")
def add_locations(tracker: TrackerNotes) -> None:
    who = tracker.stats.who
    for place in who.behemoth.locations if who.behemoth else ():
        if place.wounds:
            tracker.notes.append(f"{place.name} {arithmetic.limb_state(place.wounds)}")
        if place.known_weak:
            tracker.notes.append(f"weak spot: {place.name}")
        if place.known:
            tracker.locations.append((place.name, locations.meaning(place, who.sheet.size)))
