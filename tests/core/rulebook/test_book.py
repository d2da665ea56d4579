"""The rule book and the docs, held to the code that they describe."""

import re
from pathlib import Path

import pytest

import data
from bot.core.actions.base import Action
from bot.core.dice import Dice, notation, parse_requests
from bot.core.errors import Refusal
from bot.core.rulebook import topics as book
from bot.core.rulebook.tables import TABLES
from bot.core.rules.checks import Base
from bot.core.rules.switches import SWITCHES
from bot.ui.messages.help import PAGES
from docs import generate

ROOT = Path(generate.__file__).parent.parent
STALE = "run `python -m docs.generate`"
DICE_PAGE = (generate.DOCS / "dice.md").read_text(encoding="utf-8")


def read(path):
    return path.read_text(encoding="utf-8")


def test_every_topic_that_a_card_cites_exists():
    source = "".join(map(read, (ROOT / "bot").rglob("*.py")))
    calls = re.findall(r"(?:\.cite\(|\btopics=\()(.*)", source)
    cited = {name for call in calls for name in re.findall(r'(?<!== )"([\w-]+)"', call)}
    assert len(cited) > 15
    assert cited | {"slam", "sweep"} <= book.TOPICS.keys()


def test_every_file_is_read_and_no_topic_hides_another():
    files = {path.stem for path in Path(data.__file__).with_name("rules").glob("*.toml")}
    assert files == book.RULE_SETS.keys()
    assert len(book.TOPICS) == sum(len(each.topics) for each in book.RULE_SETS.values())


def test_topics_lead_only_to_topics_and_tables_that_exist():
    topics = book.TOPICS.values()
    assert {key for topic in topics for key in topic.see} <= book.TOPICS.keys()
    assert {name for t in topics for name in (t.figures, t.appendix) if name} == TABLES.keys()


def test_every_switch_is_explained():
    modules = {each.module for each in book.RULE_SETS.values() if each.module}
    switches = {name for topic in book.TOPICS.values() for name in topic.switches}
    assert modules | switches == SWITCHES.keys()


def test_every_topic_is_found_alone_by_its_id_and_its_title():
    for topic in book.TOPICS.values():
        assert book.find(topic.id) == book.find(topic.title.upper()) == [topic]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Feint", "feints"),
        ("wall", "collisions"),
        ("knock back", "knockback"),
        ("weak spot", "behemoth-damage"),
        ("LÉONARD", "wounds"),
        ("dragon king", "bodies"),
        ("trade_damage", "giving-ground"),
        ("bluff def", "feints"),
        ("long rest", "healing"),
        ("thac0", "attacks"),
        ("feinting", "feints"),
        ("resting", "healing"),
        ("guarding", "guards"),
        ("heal", "healing"),
        ("shoving", "shoves"),
        ("running", "moving"),
        ("dodging", "dodge-and-block"),
    ],
)
def test_search_puts_the_likeliest_topic_first(typed, first):
    assert book.find(typed)[0].id == first


@pytest.mark.parametrize(("typed", "first"), [("resting", "fatigue"), ("heal", "health-levels")])
def test_an_exalted_table_finds_its_own_rule_first(typed, first):
    assert book.find(typed, Base.EXALTED)[0].id == first


@pytest.mark.parametrize("typed", ["xylophone", "???", "火球"])
def test_a_search_that_finds_nothing_is_refused(typed):
    with pytest.raises(Refusal, match="No rule mentions"):
        book.find(typed)


def test_the_wound_count_gives_the_authors_states():
    assert [state for _, state in TABLES["wound-states"]().rows] == [
        "fine",
        "fatigued",
        "fatigued and sickened",
        "sickened and exhausted",
        "exhausted and nauseated",
        "disabled or unconscious",
    ]


async def test_every_command_and_option_that_is_named_exists():
    every = await generate.every_command()
    texts = [*generate.rule_pages().values(), *(page.text for page in PAGES.values())]
    named = {each for text in (*texts, DICE_PAGE) for each in re.findall(r"`/([^`]+)`", text)}
    assert len(named) > 30
    wrong = []
    for usage in named:
        command = every.get(re.split(r" [a-z]\w*:", usage)[0])
        options = set(re.findall(r" ([a-z]\w*):", usage))
        if not command or options - {each.display_name for each in command.parameters}:
            wrong.append(usage)
    assert not wrong


def test_the_rule_pages_are_up_to_date():
    pages = generate.rule_pages()
    for path, text in pages.items():
        assert read(generate.DOCS / path) == text, STALE
    assert {f"rules/{path.name}" for path in (generate.DOCS / "rules").iterdir()} <= pages.keys()


async def test_the_command_page_is_up_to_date():
    made = generate.command_page(await generate.every_command())
    assert read(generate.DOCS / "commands.md") == made, STALE


def test_the_dice_page_is_right_about_its_examples():
    rows = r"^\| `([^`]+)` \|.*\| ([-+\d ]+) \| ([\d, ]+?)(?: \((pass|fail)\))? \|$"
    examples = re.findall(rows, DICE_PAGE, re.M)
    assert len(examples) == 25
    for typed, faces, result, verdict in examples:
        left = ["-0+".index(face) + 1 if "dF" in typed else int(face) for face in faces.split()]
        dice, requests = Dice(lambda sides, left=left: left.pop(0)), parse_requests(typed)
        totals = [dice.roll("roll", r.expression).total for r in requests for _ in range(r.repeats)]
        assert (", ".join(map(str, totals)), left) == (result, [])
        target = requests[0].target
        assert (target and target.holds(totals[0])) == {"pass": True, "fail": False}.get(verdict)


def test_the_dice_page_gives_the_real_limits():
    printed = re.findall(r"^\| [^|`]+ \| ([\d,]+) \|$", DICE_PAGE, re.M)
    names = ("LENGTH", "DICE", "SIDES", "NUMBER", "REPEATS", "DEPTH", "AMOUNT")
    assert printed == [f"{getattr(notation, f'MAX_{name}'):,}" for name in names]


async def test_the_dice_page_lists_every_label():
    await generate.every_command()  # Imports every action.
    actions = [Action]
    for action in actions:
        actions += action.__subclasses__()
    rows = re.findall(r"^\| (`.*?`) \|", DICE_PAGE.partition("## Real dice")[2], re.M)
    assert set(re.findall(r"\w+", " ".join(rows))) == {x for each in actions for x in each.labels}
