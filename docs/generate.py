"""Writes the pages that come from the code and from data/rules/: `python -m docs.generate`."""

import asyncio
import importlib
import pkgutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.rulebook.tables import TABLES
from bot.core.rulebook.topics import RULE_SETS, TOPICS, Chapter, Topic
from bot.core.rules.sizes import Size
from bot.core.rules.switches import SWITCHES, switch_form
from bot.core.views.house_rules import rule_value
from docs import book_page

DOCS = Path(__file__).parent
Command = app_commands.Command[Any, ..., Any]


def _page(source: str, *blocks: str) -> str:
    notice = f"<!-- Made from {source} by `python -m docs.generate`. Edit that, not this. -->"
    return "\n\n".join(filter(None, (notice, *blocks))) + "\n"


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    header = [name[:1].upper() + name[1:] for name in columns]
    lines = (header, ["---"] * len(columns), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _section(heading: str, points: Iterable[str]) -> str:
    lines = "\n".join(f"- {point}" for point in points)
    return f"**{heading}**\n\n{lines}" if lines else ""


def _figures(name: str) -> str:
    if not name:
        return ""
    title, columns, rows = TABLES[name]()
    return f"**{title}**\n\n{_table(columns, rows)}"


def _link(topic: Topic, folder: str = "") -> str:
    return f"[{topic.title}]({folder}{topic.rule_set}.md#{topic.id})"


def _default(switch: str) -> str:
    return rule_value(SWITCHES[switch].default)


def _topic(topic: Topic) -> list[str]:
    switches = (
        f"`{name}` ({_default(name)} by default): {SWITCHES[name].description}"
        for name in topic.switches
    )
    commands = ", ".join(f"`{each}`" for each in (*topic.commands, f"/rules topic:{topic.id}"))
    related = ", ".join(_link(TOPICS[key]) for key in topic.see)
    return [
        f'<a id="{topic.id}"></a>',
        f"## {topic.title}",
        _section(f"The rule: {topic.credit}", topic.rule),
        _figures(topic.figures),
        *(_section(heading, points) for heading, points in topic.commentary()),
        _figures(topic.appendix),
        _section("Switches", switches),
        f"In Discord: {commands}." + (f" See also: {related}." if related else ""),
    ]


def _rule_set(rule_set: Chapter) -> str:
    switch = f" The [switch](../house-rules.md) `{rule_set.module}` turns it all off."
    return _page(
        f"data/rules/{rule_set.id}.toml",
        f"# {rule_set.title}",
        f"**Source:** {rule_set.credit}.",
        rule_set.intro + (switch if rule_set.module else ""),
        *(block for topic in rule_set.topics for block in _topic(topic)),
    )


def _contents() -> str:
    sets = [(f"[{s.title}]({s.id}.md)", s.credit) for s in RULE_SETS.values()]
    calls = [(_link(topic), " ".join(topic.gm)) for topic in TOPICS.values() if topic.gm]
    return _page(
        "data/rules/",
        "# The rules",
        "The rules are their authors', retold in our words. Where a source is silent or at odds "
        "with itself, what the bot does is listed apart, under **Our rulings**. `/rules` shows the "
        "same text in Discord, and [switches](../house-rules.md) change some of it.",
        _table(("Rule set", "Source"), sets),
        "## Left to the GM",
        _table(("Topic", "The GM's call"), calls),
    )


def _values(switch: str) -> str:
    field = SWITCHES[switch]
    if field.annotation is bool:
        return "on, off"
    if field.annotation is Size:
        return "a size"
    limits = switch_form().model_json_schema()["properties"][switch]
    return ", ".join(limits.get("enum", ())) or "{minimum} to {maximum}".format(**limits)


def _house_rules() -> str:
    rows = []
    for name, field in SWITCHES.items():
        links = [f"[{s.title}](rules/{s.id}.md)" for s in RULE_SETS.values() if s.module == name]
        links += [_link(topic, "rules/") for topic in TOPICS.values() if name in topic.switches]
        where = ", ".join(links)
        rows.append((f"`{name}`", field.description, _default(name), _values(name), where))
    return _page(
        "each rule set's switches.py",
        "# House-rule switches",
        "A GM changes these for an encounter with `/gm rules`. A server's own settings hold where "
        "there is no encounter, and new ones start with them. `/rules` shows what is changed.",
        _table(("Switch", "Meaning", "Default", "Values", "Rule"), rows),
    )


def _starter_book() -> str:
    blocks = ["# The starter book", book_page.INTRO]
    for base in HIT_POINT_BASES:
        blocks += [
            f"## On `{base}`",
            "**Heroes**",
            _table(book_page.CREATURE_COLUMNS, book_page.creature_rows("character", base)),
            "**Monsters.** AC is ascending.",
            _table(book_page.CREATURE_COLUMNS, book_page.creature_rows("monster", base)),
            "**Spells and potions**",
            _table(book_page.SPELL_COLUMNS, book_page.spell_rows(base)),
        ]
    blocks += [
        "## On `exalted`",
        _table(book_page.BRAWLER_COLUMNS, book_page.brawler_rows()),
    ]
    return _page("data/book/", *blocks, "## Sources and departures", book_page.CREDITS)


async def every_command() -> dict[str, Command]:
    """The commands that the cogs register, by their full names."""
    bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True))
    for module in pkgutil.iter_modules(cogs.__path__, "cogs."):
        await importlib.import_module(module.name).setup(bot)
    found = (each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command))
    return {each.qualified_name: each for each in found}


def command_page(every: dict[str, Command]) -> str:
    rows = []
    for name, command in sorted(every.items()):
        needed = "".join(f" {each.display_name}:" for each in command.parameters if each.required)
        others = ", ".join(each.display_name for each in command.parameters if not each.required)
        rows.append((f"`/{name}{needed}`", command.description, others))
    return _page(
        "cogs/",
        "# Commands",
        "Each is shown with the options that it needs. Discord describes every option as you type, "
        "and [Dice](dice.md) explains `rolled`.",
        _table(("Command", "What it does", "Optional"), rows),
    )


def rule_pages() -> dict[str, str]:
    pages = {f"rules/{name}.md": _rule_set(rule_set) for name, rule_set in RULE_SETS.items()}
    pages["starter-book.md"] = _starter_book()
    return pages | {"rules/README.md": _contents(), "house-rules.md": _house_rules()}


if __name__ == "__main__":
    made = rule_pages() | {"commands.md": command_page(asyncio.run(every_command()))}
    for path, text in made.items():
        (DOCS / path).write_text(text, encoding="utf-8", newline="\n")
