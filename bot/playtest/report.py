"""A playtest's results in words, and as JSON."""

from collections import Counter
from typing import Any

from bot.core.rule_order import RULE_ORDER
from bot.core.rules.checks import Base
from bot.core.views.cards import CardView
from bot.core.words import listed, plural
from bot.playtest.counting import BLOWS
from bot.playtest.running import Cause, Playtest
from bot.playtest.scenario import Scenario, Variant
from bot.playtest.simulator import MAX_ROUNDS
from bot.playtest.statistics import SIGNIFICANT, margin, mean, p_value, quantile
from bot.playtest.tally import Results, Tally
from bot.playtest.unplayed import unplayed

MAX_SIDES, MAX_HEROES, MAX_UNPLAYED = 6, 8, 8
CAVEAT = (
    "Everyone was on auto, and people play better than auto does. "
    "Take this as a guide, and not as a forecast."
)
CUT_SHORT: dict[Cause | None, str] = {
    "budget": "The time for a playtest ran out",
    "stopped": "It was stopped",
    "too long": "It went on for as long as Discord will wait",
    "restart": "The bot had to restart",
    "worker died": "Its worker process died twice",
    "fault": "It met a fault of the bot's, which is in the log,",
}

FIGHTING_ON = (
    "With wounds on, a hero stays up at 0 hp and withdraws, so most who drop are those who die."
)

Line = tuple[str, str]


def share(times: int, among: int) -> str:
    """0% and 100% are kept for never and always."""
    percent = 100 * times / among
    if 0 < percent < 1 or 99 < percent < 100:
        return f"{min(max(percent, 0.1), 99.9):.1f}%"
    return f"{percent:.0f}%"


def chance(times: int, among: int) -> str:
    points = 100 * margin(times, among)
    return (
        f"{share(times, among)} ± {points:.0f}"
        if points >= 1
        else (f"{share(times, among)} ± {max(points, 0.1):.1f}")
    )


def fights_text(count: int) -> str:
    return "1 fight" if count == 1 else f"{count:,} fights"


def _figure(value: float) -> str:
    return f"{value:.1f}" if value >= 0.095 else f"{max(value, 0.01):.2f}"


def _usual(sample: Counter[int]) -> str:
    """The median, and the span of eight fights in ten."""
    low, middle, high = (quantile(sample, each) for each in (0.1, 0.5, 0.9))
    return str(middle) if low == high else f"{middle} ({low} to {high})"


def leading_sides(scenario: Scenario, results: Results) -> list[str]:
    """The party's side, and those that won most."""
    first, *others = scenario.sides
    others.sort(key=lambda side: -sum(tally.wins(side) for tally in results.tallies))
    return [first, *others[: MAX_SIDES - 1]]


def report(playtest: Playtest) -> list[CardView]:
    scenario, results = playtest.scenario, playtest.results
    if not results.fights:
        why = f"{CUT_SHORT[playtest.cause]} before one fight was over. Nothing was changed."
        return [CardView("No result", (("", why),))]
    cards = [
        _variant_card(scenario, results, variant, tally)
        for variant, tally in zip(scenario.variants, results.tallies, strict=True)
    ]
    if len(cards) > 1:
        cards.insert(0, _comparison(scenario, results))
    return [*cards, _how_to_read(playtest)]


def _variant_card(scenario: Scenario, results: Results, variant: Variant, tally: Tally) -> CardView:
    fights, first = tally.fights, scenario.sides[0]
    lines = [(side, chance(tally.wins(side), fights)) for side in leading_sides(scenario, results)]
    if both_fell := tally.wins(None) - tally.unfinished:
        lines.append(("Draw, with nobody left", share(both_fell, fights)))
    if tally.unfinished:
        lines.append((f"Draw, undecided in {MAX_ROUNDS} rounds", share(tally.unfinished, fights)))
    lines.append(("Rounds", _usual(tally.rounds)))
    if names := unplayed(variant.table):
        lines.append(("Not played", f"{listed(names, MAX_UNPLAYED)}, which only a GM can rule on"))
    lines.append(("", "— Heroes —"))
    heroes = list(scenario.heroes.items())
    lines += [(name, _fate(scenario, tally, hero)) for hero, name in heroes[:MAX_HEROES]]
    if more := [hero for hero, _ in heroes[MAX_HEROES:]]:
        lines.append((f"{len(more)} more", f"on average, {_risks(tally, more)}"))
    if rules := _rule_lines(variant, tally):
        lines += [("", "— House rules, in an average fight —"), *rules]
    headline = f"{first} won {share(tally.wins(first), fights)} of {fights_text(fights)}"
    return CardView(f"With {variant.label}" if variant.label else headline, tuple(lines))


def _fate(scenario: Scenario, tally: Tally, hero: int) -> str:
    text, wounds = _risks(tally, [hero]), tally.wounds_of(hero)
    if not any(wounds):
        return text
    if not quantile(wounds, 0.5):
        return f"{text}, wounded {share(tally.fights - wounds[0], tally.fights)}"
    harm = "levels lost" if scenario.base is Base.EXALTED else "wounds"
    return f"{text}, {harm} {_usual(wounds)}"


def _risks(tally: Tally, heroes: list[int]) -> str:
    def part(counts: Counter[int]) -> str:
        return share(sum(counts[hero] for hero in heroes), len(heroes) * tally.fights)

    risks = [f"drops {part(tally.dropped)}", f"dies {part(tally.died)}"]
    for words, counts in (("ends standing at 0 hp or less", tally.at_zero), ("flees", tally.fled)):
        if any(counts[hero] for hero in heroes):
            risks.append(f"{words} {part(counts)}")
    return ", ".join(risks)


def _rule_lines(variant: Variant, tally: Tally) -> list[Line]:
    lines = []
    for rule in sorted(tally.fights_with, key=lambda rule: (-tally.fights_with[rule], rule)):
        counts = sorted((-n, each.what) for each, n in tally.counts.items() if each.rule == rule)
        each = ", ".join(f"{_figure(-n / tally.fights)} {what}" for n, what in counts)
        lines.append(
            (rule, f"{each} (in {share(tally.fights_with[rule], tally.fights)} of fights)")
        )
    setup = variant.table.setup
    modules = (each.module for each in RULE_ORDER if each.applies_on(setup.base))
    on = (each.name for each in modules if each.description and setup.rules[each])
    if unused := [name for name in on if name not in tally.fights_with]:
        lines.append(("Never came up", listed(unused)))
    return lines


def _comparison(scenario: Scenario, results: Results) -> CardView:
    side, fights = scenario.sides[0], results.fights
    first, second = (each.label for each in scenario.variants)
    wins = [share(tally.wins(side), fights) for tally in results.tallies]
    rounds = [f"{mean(tally.rounds):.2f}" for tally in results.tallies]
    drops = [f"{tally.dropped.total() / fights:.2f}" for tally in results.tallies]
    deaths = [f"{tally.died.total() / fights:.2f}" for tally in results.tallies]
    lines = [
        (label, f"{one} against {other}: {_verdict(changes)}")
        for label, (one, other), changes in (
            (f"Wins for {side}", wins, results.win_changes),
            ("Rounds, on average", rounds, results.round_changes),
            ("Heroes who drop", drops, results.drop_changes),
            ("Heroes who die", deaths, results.death_changes),
        )
    ]
    about = "", f"{first} against {second}, {fights_text(fights)} each, on the same seeds"
    if p_value(results.win_changes) >= SIGNIFICANT:
        return CardView("No clear difference in who wins", (about, *lines))
    better = first if mean(results.win_changes) > 0 else second
    return CardView(f"{side} won more with {better}", (about, *lines))


def _verdict(changes: Counter[int]) -> str:
    if not any(changes):
        return "the same in every fight"
    return "more than noise" if p_value(changes) < SIGNIFICANT else "could be noise"


def _how_to_read(playtest: Playtest) -> CardView:
    lines = [CAVEAT, *playtest.scenario.notes]
    if any(tally.at_zero for tally in playtest.results.tallies):
        lines.append(FIGHTING_ON)
    if playtest.results.fights < playtest.fights:
        lines.append(
            f"{CUT_SHORT[playtest.cause]} after {playtest.results.fights:,} of "
            f"{fights_text(playtest.fights)}, so the margins are wider."
        )
    lines.append(
        "± is the margin of error in points, 19 times in 20. "
        f"Brackets span 8 fights in 10. A fight is a draw after {plural(MAX_ROUNDS, 'round')}."
    )
    return CardView("How to read this", tuple(("", line) for line in lines), "miss")


def as_json(playtest: Playtest) -> dict[str, Any]:
    """With a comparison, the top level is the fight under the rules that the file has."""
    scenario, results = playtest.scenario, playtest.results
    tallies = [_tally_json(scenario, tally) for tally in results.tallies]
    data = {"seed": playtest.seed, **tallies[scenario.as_it_stands], "notes": scenario.notes}
    data["not_played"] = unplayed(scenario.variants[0].table)
    if len(tallies) > 1:
        data["compare"] = {
            "variants": {v.label: each for v, each in zip(scenario.variants, tallies, strict=True)},
            "side": scenario.sides[0],
            "wins": _change_json(results.win_changes),
            "rounds": _change_json(results.round_changes),
            "heroes_dropped": _change_json(results.drop_changes),
            "heroes_died": _change_json(results.death_changes),
        }
    return data


def _tally_json(scenario: Scenario, tally: Tally) -> dict[str, Any]:
    return {
        "fights": tally.fights,
        "draws": tally.wins(None),
        "unfinished": tally.unfinished,
        "blows": tally.counts[BLOWS],
        "wins": {side: tally.wins(side) for side in scenario.sides},
        "margins": {s: round(margin(tally.wins(s), tally.fights), 4) for s in scenario.sides},
        "rounds": dict(sorted(tally.rounds.items())),
        "heroes": {
            name: {
                "dropped": tally.dropped[hero],
                "died": tally.died[hero],
                "fled": tally.fled[hero],
                "standing_at_zero": tally.at_zero[hero],
                "wounds": dict(sorted(tally.wounds_of(hero).items())),
            }
            for hero, name in scenario.heroes.items()
        },
        "rules": {
            rule: {
                "fights": fights,
                "counts": {c.what: n for c, n in sorted(tally.counts.items()) if c.rule == rule},
            }
            for rule, fights in sorted(tally.fights_with.items())
        },
    }


def _change_json(changes: Counter[int]) -> dict[str, Any]:
    p = p_value(changes)
    return {"difference": round(mean(changes), 4), "p": round(p, 6), "significant": p < SIGNIFICANT}
