"""`/encounter export` and `import`."""

import copy
import json
import random
from contextlib import suppress

import pytest
from hypothesis import settings

from bot.core.actions.roles import Role
from bot.core.engine import run
from bot.core.engine.export import see_export
from bot.core.errors import Refusal
from bot.core.reading.snapshots import read_snapshot
from bot.core.state.people import Actor, Server
from bot.core.state.table import Seats, Table
from bot.core.systems.hit_points.acts import Again
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.timing import Next
from bot.core.views.cards import GM_SCREEN
from bot.core.views.sheet import see_sheet_by_id
from tests.club import LoadedDice, labels, refused, text
from tests.files import as_file, attached, exported


@pytest.fixture
async def fight(club):
    """Marra is winding up a secret strike with real dice, and the ogre is up."""
    gm, ann = club.gm, club.ann
    await gm("encounter start", name="The Ford")
    await ann("combatant add", name="Marra", hp=20, weapons="mace")
    await gm("combatant add", name="Ogre", hp=173, ac=2, warrior=True)
    await gm("combatant add", name="Goblin", count=2, hp=61)
    await gm("combatant add", name="Wolf", staged=True)
    await gm(
        "behemoth create",
        name="Titan",
        size="Colossal",
        type="humanoid",
        hit_dice=20,
        weak_spots="gizzard",
    )
    await gm("map new", width=14, height=12)
    for name, square in (("Marra", "B2"), ("Ogre", "B3"), ("Wolf", "D9"), ("Titan", "G2")):
        await gm("move", name=name, to=square)
    await ann("guard", plan="left, left")
    await gm("guard", plan="high", combatant="Goblin")
    await gm("initiative", rolled="initiative 1, initiative 2, initiative 9, initiative 10")
    await gm("condition", target="Goblin 1", condition="sickened", rounds=3)
    await ann("attack", target="Ogre", strike="low", rolled="attack 17")
    club.other = club.guild.create_text_channel("other")
    return club


def named(data, name):
    return next(who for who in data["combatants"] if who["name"] == name)


async def test_a_round_trip_changes_nothing(fight):
    first = await exported(fight.gm)
    assert (first["version"], first["grid"]["width"], first["clock"]["running"]) == (3, 14, True)
    assert named(first, "Goblin 1")["effects"] and named(first, "Titan")["behemoth"]
    await fight.bob("encounter import", channel=fight.other, file=as_file(first))
    assert await exported(fight.bob, channel=fight.other) == first
    public = text(*fight.other.history(viewer=fight.ann.member))
    assert "mace at Ogre" in public and "173" not in public and "Wolf" not in public


async def test_exalted_state_makes_the_trip(club):
    await club.gm("encounter start", base="exalted")
    await club.gm("combatant add", name="Kesh", strength=5)
    await club.gm("combatant add", name="Mob", count=2)
    await club.gm("wound", target="Mob 2", damage="2")
    await club.gm.press(club.with_control("Lethal"), "Lethal")
    await club.gm("attack", attacker="Mob 1", target="Kesh")
    await club.gm.press(club.with_control("Dodge"), "Dodge")
    await club.gm("attack", attacker="Kesh", target="Mob 1")
    await club.gm("initiative")
    data = await exported(club.gm)
    assert data["brawl"]["scores"]
    assert sorted(action["same_again"] for action in data["actions"]) == [[1], [2]]
    assert sum(named(data, "Mob 2")["brawl"]["injuries"]) == 2
    named(data, "Kesh").setdefault("brawl", {})["hold"] = {"victim": 3}
    await club.gm("encounter end", confirm=True)
    await club.gm("encounter import", file=as_file(data))
    assert await exported(club.gm) == data


async def test_the_gms_file_holds_no_players_secret_and_no_user(fight):
    data = await exported(fight.gm)
    raw = json.dumps(data)
    assert named(data, "Goblin 1")["standing"] and "standing" not in named(data, "Marra")
    for secret in ("left", "low", "attack 17", fight.ann.id, fight.gm.id, fight.channel.id):
        assert f'"{secret}"' not in raw and f" {secret}," not in raw


async def test_a_players_file_holds_what_they_may_see(fight):
    mine, theirs = await exported(fight.ann), await exported(fight.bob)
    assert [pick[0] for pick in named(mine, "Marra")["standing"]["guards"]] == ["left", "left"]
    assert named(theirs, "Marra")["sheet"]["max_hp"] == 20
    assert named(theirs, "Ogre")["health"] == "unhurt"
    for secret in ("173", "61", "Wolf", "D9", "gizzard", '"high"', '"left"', '"low"', "attack 17"):
        assert secret not in json.dumps(theirs)
    answer = await fight.ann("encounter import", channel=fight.other, file=as_file(mine))
    assert "player's export" in refused(answer)


async def test_a_landed_blow_is_asked_again_without_its_picks(fight):
    for _ in range(5):
        if any("Make my pick" in labels(each) for each in fight.public):
            break
        await fight.gm("next")
    await fight.gm.press(fight.gm.dms[-1], "Guard right")
    data = await exported(fight.gm)
    assert any(action.get("landing") for action in data["actions"])
    assert '"right"' not in json.dumps(data) and '"low"' not in json.dumps(data)
    await fight.bob("encounter import", channel=fight.other, file=as_file(data))
    assert "Lock in" in " ".join(labels(fight.bob.dms[-1]))


async def test_a_file_grants_no_rights(fight):
    data = await exported(fight.gm)
    named(data, "Ogre")["player"] = fight.ann.id
    await fight.bob("encounter import", channel=fight.other, file=as_file(data))
    for person in (fight.ann, fight.gm):
        for name in ("Ogre", "Marra"):
            answer = await person("combatant edit", channel=fight.other, name=name, hp=1)
            assert "not yours" in refused(answer)
    assert "173" not in text(await fight.ann("combatant show", channel=fight.other, name="Ogre"))


async def test_import_fills_a_new_encounter_and_never_replaces_one(fight):
    file = await attached(await fight.gm("encounter export"))
    assert file[0] == "the-ford.json"
    assert "already in use" in refused(await fight.gm("encounter import", file=file))
    await fight.bob("encounter start", channel=fight.other)
    assert "Only this" in refused(
        await fight.ann("encounter import", channel=fight.other, file=file)
    )
    await fight.bob("encounter import", channel=fight.other, file=file)
    assert "173" in text(await fight.bob("combatant show", channel=fight.other, name="Ogre"))


async def test_an_import_that_was_undone_leaves_room_for_another(fight):
    file = await attached(await fight.gm("encounter export"))
    await fight.bob("encounter start", channel=fight.other)
    await fight.bob("encounter import", channel=fight.other, file=file)
    await fight.bob("undo", channel=fight.other)
    await fight.bob("encounter import", channel=fight.other, file=file)
    assert "173" in text(await fight.bob("combatant show", channel=fight.other, name="Ogre"))


async def test_a_saved_character_does_not_follow_an_import_that_reuses_its_id(club):
    await club.gm("encounter start")
    await club.gm("combatant add", name="Ogre", hp=173)
    file = await attached(await club.gm("encounter export"))
    await club.gm("encounter end", confirm=True)
    await club.gm("encounter start")
    await club.ann("character save", name="Marra", hp=20)
    await club.ann("join")
    await club.gm("combatant remove", name="Marra")
    await club.gm("encounter import", file=file)
    await club.gm("gm assign", name="Ogre", player=club.ann)
    await club.ann("combatant edit", name="Ogre", hp=7)
    assert text(await club.ann("character list")).endswith("Marra: 20 hp")


async def test_the_log_is_markdown_as_far_as_each_may_know(fight):
    await fight.ann("combatant add", name="*Imp* <b>")
    await fight.gm("undo")
    await fight.gm("encounter end", confirm=True)
    name, players = await attached(await fight.bob("encounter export", what="log"))
    _, gms = await attached(await fight.gm.press(await fight.gm("encounter log"), "Download"))
    assert name == "the-ford-log.md" and players.startswith(b"# The Ford\n\n## 1. Gwen\n")
    assert b"Ann (undone)\n\n### \\*Imp\\* \\<b> joins" in players
    for secret in (b"173", b"Wolf", b"gizzard"):
        assert secret in gms and secret not in players
    assert b"left, left" not in gms + players


def _seat_a_gm(data):
    data["actions"][0] |= {"kind": "seat", "options": {"how": "add", "user": 5, "user_name": "X"}}


FAULTS = {
    "version 99, from a newer": lambda data: data.update(version=99),
    "did not come from": lambda data: data.pop("format"),
    "at seats": lambda data: data.update(seats={"gms": [5]}),
    "not one that can be on this wheel": _seat_a_gm,
    "did not declare it": lambda data: data["actions"][0].update(winding_up=[2]),
    "an id of its own": lambda data: named(data, "Ogre").update(id=1),
    "two combatants are called": lambda data: named(data, "Ogre").update(name="MARRA"),
    "impossible hit points": lambda data: named(data, "Ogre").update(hp=174),
    "off the map": lambda data: named(data, "Ogre").update(square=[14, 0]),
    "far too big": lambda data: data["clock"].update(now=10**30),
    "empty standing plan": lambda data: named(data, "Ogre").update(standing={"guards": []}),
    "500 combatants": lambda data: data.update(combatants=[{"id": 1, "name": "A"}] * 501),
}


async def test_impossible_files_are_refused_with_the_cause(fight):
    good = await exported(fight.gm)
    for cause, spoil in FAULTS.items():
        data = copy.deepcopy(good)
        spoil(data)
        answer = await fight.bob("encounter import", channel=fight.other, file=as_file(data))
        assert cause in refused(answer)
    for content in (b"", b"Name,HP", b"[" * 100_000, b"\xff\xfe\x00", b'{"a": 1' + b"0" * 9000):
        answer = await fight.bob("encounter import", channel=fight.other, file=("a.json", content))
        assert "not a JSON file" in refused(answer)
    assert not [message for message in fight.other.history() if not message.flags.ephemeral]


async def test_a_combatant_deleted_from_the_file_leaves_no_loose_ends(fight):
    data = await exported(fight.gm)
    titan = named(data, "Titan")
    climb = {"host": titan["id"], "feet_a_round": 5, "rounds_left": 2, "next_at": 9}
    named(data, "Goblin 2")["climb"] = climb
    data["combatants"].remove(titan)
    content = json.dumps(data).encode("utf-16")
    await fight.bob("encounter import", channel=fight.other, file=("a.json", content))
    assert "climb" not in named(await exported(fight.bob, channel=fight.other), "Goblin 2")


def _places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def play_on(action):
    """Import, look at everything, take some turns, and export again."""
    gm, dice = Actor(1, guild=1), LoadedDice()
    table = Table(seats=Seats(id=1, guild=1, channel=1, status="open"))
    blows = [Attack(targets=(Role(name=name),)) for name in ("Goblin", "Titan", "Marra")]
    for step in (action, *[*blows, Again(), Next()] * 3):
        with suppress(Refusal):
            table = run.apply(table, step, gm, Server(), dice).table
    assert table.seats.gms == (1,) and not any(who.player for who in table.combatants.values())
    for who in table.combatants:
        see_sheet_by_id(table, GM_SCREEN, who, False)
    Table.model_validate_json(table.model_dump_json())
    read_snapshot(see_export(table, GM_SCREEN).as_json(10**6))


async def test_a_mangled_file_is_refused_or_can_be_played(fight):
    rounds = max(150, settings().max_examples)
    good, chance, accepted = await exported(fight.gm), random.Random(1), 0
    values = [None, 0, -1, 1, 2, 3, 7, 99, 10**9, True, "", "x", "1d0", [], {}, [1], [99, 99]]
    full = read_snapshot(as_file(good)[1]).snapshot.model_dump(mode="json")
    for who in full["combatants"]:
        who["sheet"] = named(good, who["name"]).get("sheet", {})
    for _ in range(rounds):
        data = copy.deepcopy(full)
        node, key = chance.choice(list(_places(data)))
        node[key] = chance.choice(values)
        try:
            action = read_snapshot(as_file(data)[1])
        except Refusal:
            continue
        accepted += 1
        play_on(action)
    assert 0 < accepted < rounds
