"""Rules about the source itself, checked on its syntax trees."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from bot.core.bases import BASE_GAMES

ROOT = Path(__file__).parent.parent
CHECKED = ("bot/**/*.py", "cogs/**/*.py", "benchmarks/**/*.py", "docs/*.py")


@pytest.fixture(scope="module")
def trees():
    paths = sorted({path for pattern in CHECKED for path in ROOT.glob(pattern)})
    return {path.relative_to(ROOT): ast.parse(path.read_text("utf-8")) for path in paths}


def is_sequence(node):
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str | bytes)
    return isinstance(node, ast.JoinedStr | ast.List | ast.ListComp | ast.Tuple)


def is_condition(node):
    match node:
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.Call(func=ast.Name(id="bool" | "any" | "all" | "isinstance")):
            return True
    return False


def is_count(node):
    """A tree has no types, so a name passes only if it is a constant or is named as a count."""
    match node:
        case ast.Constant(value=value):
            return type(value) is int
        case ast.Call(func=ast.Name(id="len" | "min" | "max" | "int")) | ast.BinOp():
            return True
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name.isupper() or name.endswith("count") or name in ("sides", "attacks")
    return False


def multiplied_by_condition(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            for one, other in ((node.left, node.right), (node.right, node.left)):
                if is_condition(other) or (is_sequence(one) and not is_count(other)):
                    yield node.lineno
                    break


def repeated_classes(trees):
    places = defaultdict(list)
    for path, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(f"{path}:{node.lineno}")
    return {name: found for name, found in places.items() if len(found) > 1}


def names_a_hit_point_base(node):
    match node:
        case ast.Attribute(value=ast.Name(id="Base"), attr=name):
            return name.lower() in BASE_GAMES
        case ast.Constant(value=str(text)):
            return text in BASE_GAMES
    return False


def asks_which_base(tree):
    """By comparing, by `match`, or in a list or table of them. A default value asks nothing."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare | ast.MatchValue):
            if any(map(names_a_hit_point_base, ast.walk(node))):
                yield node.lineno
        elif isinstance(node, ast.Dict | ast.Set | ast.List | ast.Tuple):
            members = (
                each for each in ast.iter_child_nodes(node) if isinstance(each, ast.Attribute)
            )
            if any(map(names_a_hit_point_base, members)):
                yield node.lineno


def test_nothing_asks_which_hit_point_base_is_in_play(trees):
    # An upgrade reads an old format as it was, and the list of bases has to name them.
    exempt = ("bot/upgrades/", "bot/core/bases/__init__.py")
    product = {
        path: tree
        for path, tree in trees.items()
        if path.parts[0] in ("bot", "cogs") and not path.as_posix().startswith(exempt)
    }
    found = [f"{path}:{line}" for path, tree in product.items() for line in asks_which_base(tree)]
    assert found == [], "Add a field to BaseGame, and ask `stats.game` or `game_of(base)`."


@pytest.mark.parametrize(
    ("source", "is_flagged"),
    [
        ("base is Base.D20", True),
        ('fight.base in ("classic", "exalted")', True),
        ("{Base.CLASSIC: 1}[base]", True),
        ("match base:\n case Base.D20: ...", True),
        ("base is Base.EXALTED", False),
        ("base: Base = Base.CLASSIC", False),
        ('{"save": "d20"}', False),
    ],
)
def test_the_check_tells_a_question_from_a_default(source, is_flagged):
    assert bool(list(asks_which_base(ast.parse(source)))) == is_flagged


def test_every_pattern_matches_a_file():
    assert [pattern for pattern in CHECKED if not any(ROOT.glob(pattern))] == []


def test_nothing_is_multiplied_by_a_condition(trees):
    found = [f"{path}:{n}" for path, tree in trees.items() for n in multiplied_by_condition(tree)]
    assert found == [], "Use `if`. To repeat a sequence, multiply by a name that ends in `count`."


def imported_by(tree):
    """Even for types alone. A name that is imported may be a module or something in one."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{each.name}" for each in node.names)


def test_no_modules_of_the_ui_import_each_other_in_a_circle(trees):
    modules = {".".join(path.with_suffix("").parts): tree for path, tree in trees.items()}
    ui = {name: set(imported_by(tree)) for name, tree in modules.items() if "bot.ui." in name}
    assert set(ui) <= set(TopologicalSorter(ui).static_order())  # It raises on a circle.


def test_no_class_name_is_defined_twice(trees):
    product = {path: tree for path, tree in trees.items() if path.parts[0] in ("bot", "cogs")}
    assert repeated_classes(product) == {}


@pytest.mark.parametrize(
    ("source", "is_flagged"),
    [
        ('"text" * undone', True),
        ('entry.undone * f"{text}"', True),
        ("[x] * (n > 1)", True),
        ("(x,) * ready()", True),
        ("text * bool(x)", True),
        ('"-" * 3', False),
        ("[x] * len(rows)", False),
        ("[x] * question.count", False),
        ("width * height", False),
    ],
)
def test_the_check_tells_a_condition_from_a_count(source, is_flagged):
    assert bool(list(multiplied_by_condition(ast.parse(source)))) == is_flagged


def test_the_check_finds_a_repeated_class():
    trees = {"a": ast.parse("class One: ...\nclass Two: ..."), "b": ast.parse("class Two: ...")}
    assert repeated_classes(trees) == {"Two": ["a:2", "b:1"]}
